//! The kernel for a spec that is too large to build.
//!
//! It follows the variables that are fixed from the top, then expands a few layers under the
//! present domains and filters those. Once the rest of the diagram fits, it is domain consistent.

use std::sync::Arc;

use hashbrown::HashTable;
use pleach_base::{Charge, Map, Memory, Set, hash_of};
use pleach_core::stepping::{Target, start, state_bytes};
use pleach_core::{Manager, Result, Spec};

use super::CHECK_EVERY;
use crate::domains::Domains;

pub(crate) const REJECTED: u32 = u32::MAX;

/// The bytes of known states and steps past which they are forgotten, unless they are pinned.
/// With no lookahead few are met twice, and a part that stays in the cache does better.
const REMEMBERED_BYTES: usize = 32 << 20;

/// An edge of one call, with its places in the sets of nodes and the room to grow.
const BYTES_PER_EDGE: usize = 48;

/// A spec of any type whose steps never skip.
pub(crate) trait LazySpec: Send + Sync {
    fn unfold(self: Arc<Self>) -> Result<Box<dyn Unfolding>>;
}

/// The states met so far, by number. The root is 0.
pub(crate) trait Unfolding: Send {
    fn child(&mut self, layer: usize, node: u32, slot: u32) -> Result<u32>;
    fn bytes(&self) -> usize;
}

struct States<S: Spec> {
    spec: Arc<S>,
    states: Vec<(usize, S::State)>,
    numbers: HashTable<u32>,
    steps: Map<(u32, u32), u32>,
    /// The next child's state, which is reused when that child is not new.
    child: S::State,
    state_bytes: usize,
}

impl<S: Spec + Send + 'static> LazySpec for S {
    fn unfold(self: Arc<Self>) -> Result<Box<dyn Unfolding>> {
        let root = start(&*self)?.0;
        let (states, numbers, steps) = (vec![(0, root.clone())], HashTable::new(), Map::default());
        Ok(Box::new(States { spec: self, states, numbers, steps, child: root, state_bytes: 0 }))
    }
}

impl<S: Spec + Send> States<S> {
    fn number(&mut self, layer: usize) -> u32 {
        let Self { states, numbers, child, .. } = self;
        let is_same =
            |&node: &u32| states[node as usize].0 == layer && states[node as usize].1 == *child;
        let entry = numbers
            .entry(hash_of(&(layer, &*child)), is_same, |&node| hash_of(&states[node as usize]));
        let node = *entry.or_insert(states.len() as u32).get();
        if node as usize == states.len() {
            self.state_bytes += 2 * state_bytes(child) + 32;
            states.push((layer, child.clone()));
        }
        node
    }
}

impl<S: Spec + Send> Unfolding for States<S> {
    fn child(&mut self, layer: usize, node: u32, slot: u32) -> Result<u32> {
        if let Some(&child) = self.steps.get(&(node, slot)) {
            return Ok(child);
        }
        self.child.clone_from(&self.states[node as usize].1);
        let step = self.spec.child(layer, &mut self.child, slot);
        let child = match Target::of(step, layer + 1, self.spec.variables().len())? {
            // Most values are rejected, and a spec is quick to say so.
            Target::Reject => return Ok(REJECTED),
            Target::Accept(_) => 0,
            Target::State { .. } => self.number(layer + 1),
        };
        self.steps.insert((node, slot), child);
        Ok(child)
    }

    fn bytes(&self) -> usize {
        self.state_bytes + self.steps.len() * 40
    }
}

/// How many variables are fixed from the top, and the node that they lead to.
type Prefix = (usize, u32);

struct Edge {
    from: u32,
    slot: u32,
    to: u32,
}

pub(crate) struct Lazy {
    spec: Arc<dyn LazySpec>,
    unfolding: Box<dyn Unfolding>,
    lookahead: usize,
    /// While set, a state keeps its number.
    pub(crate) is_pinned: bool,
    /// The slots of the first variables when they were last fixed, and the node after each.
    path: Vec<(u32, u32)>,
    /// The edges of one call, and where each layer's start.
    edges: Vec<Edge>,
    layers: Vec<usize>,
    nodes: [Set<u32>; 2],
    charge: Charge,
}

impl Lazy {
    pub(crate) fn new(spec: &Arc<dyn LazySpec>, lookahead: usize, memory: &Memory) -> Result<Self> {
        Ok(Self {
            spec: Arc::clone(spec),
            unfolding: Arc::clone(spec).unfold()?,
            lookahead,
            is_pinned: false,
            path: Vec::new(),
            edges: Vec::new(),
            layers: Vec::new(),
            nodes: Default::default(),
            charge: memory.charge(),
        })
    }

    /// The prefix that is fixed, unless the spec rejects it.
    pub(crate) fn prefix(&mut self, vars: &[u32], domains: &Domains) -> Result<Option<Prefix>> {
        let mut node = 0;
        for (layer, &var) in vars.iter().enumerate() {
            if domains.is_open(var) {
                return Ok(Some((layer, node)));
            }
            let slot = domains.first(var);
            if self.path.get(layer).is_none_or(|step| step.0 != slot) {
                self.path.truncate(layer);
                self.path.push((slot, self.unfolding.child(layer, node, slot)?));
            }
            node = self.path[layer].1;
            if node == REJECTED {
                return Ok(None);
            }
        }
        Ok(Some((vars.len(), node)))
    }

    /// Expands from `node` for as many layers as the lookahead allows, and at least up to the
    /// second open variable, so that a last open one is filtered exactly. The nodes of the last
    /// layer are left in `nodes[0]`.
    fn expand(
        &mut self,
        manager: &Manager,
        (first, node): Prefix,
        vars: &[u32],
        domains: &Domains,
    ) -> Result<()> {
        let [nodes, next] = &mut self.nodes;
        self.edges.clear();
        self.layers.clear();
        nodes.clear();
        nodes.insert(node);
        let (mut tried, mut steps) = (0, 0u64);
        for (layer, &var) in vars.iter().enumerate().skip(first) {
            tried += nodes.len() * domains.size(var) as usize;
            if layer > first && tried > self.lookahead && domains.is_open(var) {
                break;
            }
            self.layers.push(self.edges.len());
            next.clear();
            for (&from, slot) in
                nodes.iter().flat_map(|from| domains.slots(var).map(move |slot| (from, slot)))
            {
                steps += 1;
                if steps.is_multiple_of(CHECK_EVERY) {
                    manager.limits().check()?;
                    self.charge.set(self.unfolding.bytes() + self.edges.len() * BYTES_PER_EDGE)?;
                }
                let to = self.unfolding.child(layer, from, slot)?;
                if to != REJECTED {
                    self.edges.push(Edge { from, slot, to });
                    next.insert(to);
                }
            }
            std::mem::swap(nodes, next);
        }
        Ok(())
    }

    pub(crate) fn propagate(
        &mut self,
        manager: &Manager,
        vars: &[u32],
        domains: &mut Domains,
    ) -> Result<bool> {
        let most = if self.lookahead == 0 { REMEMBERED_BYTES / 32 } else { REMEMBERED_BYTES };
        let room = most.min(self.charge.bytes() + self.charge.memory().available() / 2);
        if !self.is_pinned && self.unfolding.bytes() > room {
            (self.unfolding, self.path) = (Arc::clone(&self.spec).unfold()?, Vec::new());
        }
        loop {
            self.charge.set(self.unfolding.bytes())?;
            let Some((first, node)) = self.prefix(vars, domains)? else { return Ok(false) };
            self.expand(manager, (first, node), vars, domains)?;
            let (before, reaches_end) = (domains.mark(), first + self.layers.len() == vars.len());
            let [alive, above] = &mut self.nodes;
            for (&start, &var) in self.layers.iter().zip(&vars[first..]).rev() {
                let mut supported = vec![0; domains.span(var).len()];
                above.clear();
                for edge in self.edges.drain(start..).filter(|edge| alive.contains(&edge.to)) {
                    supported[edge.slot as usize / 64] |= 1 << (edge.slot % 64);
                    above.insert(edge.from);
                }
                if !domains.keep(var, |word| supported[word]) {
                    return Ok(false);
                }
                std::mem::swap(alive, above);
            }
            if reaches_end || domains.mark() == before {
                return Ok(true);
            }
        }
    }
}
