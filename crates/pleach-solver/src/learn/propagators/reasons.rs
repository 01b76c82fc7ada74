//! Why a diagram or a spec has no solution with some value, or none at all.

use std::sync::Arc;

use pleach_core::Layered;
use pleach_sat::Lit;

use super::{Fact, History};
use crate::kernel::{LazySpec, REJECTED, Unfolding};

/// The steps of a spec that one attempt to refute it may take. One reason makes up to `MAX_TRIES` attempts.
const MAX_STEPS: usize = 1 << 11;

/// How many of a spec's variables, from the last, are tried for being left out of a reason. Each try expands it anew.
const MAX_TRIES: usize = 64;

/// The domains of a constraint as they were, with one variable fixed to the slot that was then removed.
pub(super) struct Past<'a> {
    pub(super) history: History<'a>,
    pub(super) literals: &'a [Vec<Lit>],
    pub(super) vars: &'a [u32],
    pub(super) assumed: Option<(u32, u32)>,
}

impl Past<'_> {
    fn literals(&self, layer: usize) -> &[Lit] {
        &self.literals[self.vars[layer] as usize]
    }

    /// The slot that a layer is assumed to have.
    fn assumed(&self, layer: usize) -> Option<u32> {
        self.assumed.filter(|pair| pair.0 == self.vars[layer]).map(|pair| pair.1)
    }

    /// Whether a layer had each of its slots.
    fn live(&self, layer: usize) -> impl Iterator<Item = bool> {
        let assumed = self.assumed(layer);
        (0..).zip(self.literals(layer)).map(move |(slot, &literal)| match assumed {
            Some(assumed) => slot == assumed,
            None => !self.history.is_true(!literal),
        })
    }

    /// The slot that a layer's variable was fixed to.
    fn fixed(&self, layer: usize) -> Option<usize> {
        self.literals(layer).iter().position(|&literal| self.history.is_true(literal))
    }
}

/// Working space.
#[derive(Default)]
pub(super) struct Explainer {
    /// For each slot of each layer in turn: whether a path may use it.
    is_open: Vec<bool>,
    starts: Vec<usize>,
    /// For each node: whether live slots lead from it to the sink.
    leads_out: Vec<bool>,
    is_reached: Vec<bool>,
}

impl Explainer {
    /// Marks the nodes that lead to the sink. Then it walks down from the root along all edges, and blames only
    /// the slots that would lead into a marked node. None of those can be left out.
    pub(super) fn of_diagram(&mut self, diagram: &Layered, past: &Past<'_>, facts: &mut Vec<Fact>) {
        let Self { is_open, starts, leads_out, is_reached } = self;
        is_open.clear();
        starts.clear();
        for layer in 0..past.vars.len() {
            starts.push(is_open.len());
            is_open.extend(past.live(layer));
        }
        for marks in [&mut *leads_out, &mut *is_reached] {
            marks.clear();
            marks.resize(diagram.node_count(), false);
        }
        leads_out[diagram.node_count() - 1] = true;
        for (layer, &start) in starts.iter().enumerate().rev() {
            let (is_open, mut any) = (&is_open[start..], false);
            for edge in &diagram.edges()[diagram.layer(layer)] {
                let leads = is_open[edge.value as usize] & leads_out[edge.to as usize];
                leads_out[edge.from as usize] |= leads;
                any |= leads;
            }
            if !any {
                break;
            }
        }

        is_reached[0] = true;
        for (layer, &start) in starts.iter().enumerate() {
            let (literals, edges) = (past.literals(layer), &diagram.edges()[diagram.layer(layer)]);
            let is_open = &mut is_open[start..][..literals.len()];
            if past.assumed(layer).is_none() && is_open.contains(&false) {
                is_open.fill(true);
                for edge in edges {
                    is_open[edge.value as usize] &=
                        !(is_reached[edge.from as usize] & leads_out[edge.to as usize]);
                }
                let needed = is_open.iter().filter(|&&is_open| !is_open).count();
                if let Some(slot) = (needed > 1).then(|| past.fixed(layer)).flatten() {
                    is_open.fill(false);
                    is_open[slot] = true;
                    facts.push(Fact::True(literals[slot]));
                } else {
                    let dead = literals.iter().zip(&*is_open).filter(|slot| !*slot.1);
                    facts.extend(dead.map(|slot| Fact::True(!*slot.0)));
                }
            }
            let mut any = false;
            for edge in edges {
                let goes_on = is_reached[edge.from as usize] & is_open[edge.value as usize];
                is_reached[edge.to as usize] |= goes_on;
                any |= goes_on;
            }
            if !any {
                break;
            }
        }
    }

    /// Blames the variables up to the layer at which the spec has no state left, but for those without which a
    /// short expansion still ends so.
    pub(super) fn of_spec(spec: &Arc<dyn LazySpec>, past: &Past<'_>, facts: &mut Vec<Fact>) {
        let is_free = |&layer: &usize| past.assumed(layer).is_none();
        let mut is_blamed = vec![true; past.vars.len()];
        if let Ok(mut unfolding) = Arc::clone(spec).unfold()
            && let Some(depth) = refute(&mut *unfolding, past, &is_blamed)
        {
            is_blamed.truncate(depth);
            for layer in (0..depth).rev().filter(is_free).take(MAX_TRIES) {
                is_blamed[layer] = false;
                is_blamed[layer] = refute(&mut *unfolding, past, &is_blamed).is_none();
            }
        }
        for layer in (0..is_blamed.len()).filter(|layer| is_blamed[*layer] && is_free(layer)) {
            let literals = past.literals(layer);
            let dead = literals.iter().filter(|&&literal| past.history.is_true(!literal));
            match past.fixed(layer) {
                Some(slot) => facts.push(Fact::True(literals[slot])),
                None => facts.extend(dead.map(|&literal| Fact::True(!literal))),
            }
        }
    }
}

/// The number of layers after which no state is left, where only those that are blamed have lost slots.
fn refute(unfolding: &mut dyn Unfolding, past: &Past<'_>, is_blamed: &[bool]) -> Option<usize> {
    let (mut states, mut steps) = (vec![0], 0);
    for (layer, &is_blamed) in is_blamed.iter().enumerate() {
        let mut next = Vec::new();
        for (slot, _) in (0..).zip(past.live(layer)).filter(|&(_, is_live)| is_live || !is_blamed) {
            steps += states.len();
            if steps > MAX_STEPS + layer {
                return None;
            }
            for &state in &states {
                next.push(unfolding.child(layer, state, slot).ok()?);
            }
        }
        next.retain(|&state| state != REJECTED);
        next.sort_unstable();
        next.dedup();
        if next.is_empty() {
            return Some(layer + 1);
        }
        states = next;
    }
    None
}
