//! What is left of a constraint model under some assignments: its parts, and their keys.

use std::mem::take;
use std::sync::Arc;

use pleach_base::count::Count;
use pleach_base::{Key, Span, hash_of};
use pleach_core::Result;

use super::Shortcuts;
use super::symmetry::Symmetry;
use crate::engine::{Engine, Kernel};
use crate::network::{Body, Constraint, Network, Role};

/// An engine in the midst of a count. Dropping it puts the engine back as it was.
pub(super) struct Remainder<'a> {
    pub(super) engine: &'a mut Engine,
    network: Arc<Network>,
    pub(super) shortcuts: Shortcuts,
    /// The variables in the order to branch on. The counter knows them by their places in it.
    pub(super) order: Vec<u32>,
    places: Vec<u32>,
    /// The constraints on each place.
    constraints: Vec<Vec<u32>>,
    /// For each constraint, the last pass that met it.
    passes: Vec<u64>,
    pass: u64,
    /// The trail's mark at the start, and before each assignment.
    marks: Vec<usize>,
    has_diagrams: bool,
    symmetry: Option<Symmetry>,
    /// Scratch: a part's live diagrams, and for each slot the variables that have it.
    live: Vec<u32>,
    holders: Vec<u64>,
}

impl<'a> Remainder<'a> {
    /// The variables are branched on in `order`.
    pub(super) fn new(engine: &'a mut Engine, order: Vec<u32>, shortcuts: Shortcuts) -> Self {
        let network = Arc::clone(&engine.network);
        let mut places = vec![0; order.len()];
        for (place, &var) in (0..).zip(&order) {
            places[var as usize] = place;
        }
        let mut constraints = vec![Vec::new(); order.len()];
        for (index, constraint) in (0..).zip(&network.constraints) {
            for &var in &constraint.vars {
                constraints[places[var as usize] as usize].push(index);
            }
        }
        let mut remainder = Self {
            marks: vec![engine.domains.mark()],
            engine,
            order,
            places,
            constraints,
            passes: vec![0; network.constraints.len()],
            pass: 0,
            has_diagrams: network.constraints.iter().any(|c| !matches!(c.body, Body::Distinct(_))),
            shortcuts,
            symmetry: shortcuts.symmetry.then(|| Symmetry::find(&network)).flatten(),
            network,
            live: Vec::new(),
            holders: Vec::new(),
        };
        remainder.pin(true);
        remainder
    }

    /// Keys hold the numbers of lazy states, so those must last.
    fn pin(&mut self, is_pinned: bool) {
        for kernel in &mut self.engine.kernels {
            if let Kernel::Lazy(lazy) = kernel {
                lazy.is_pinned = is_pinned;
            }
        }
    }

    /// For a diagram: how many variables are fixed from its top, and the node that they lead to once
    /// `rename` has had their slots. `None` if the constraint can no longer fail.
    fn prefix(&mut self, index: u32, rename: impl Fn(u32) -> u32) -> Result<Option<(usize, u32)>> {
        let Constraint { vars, body } = &self.network.constraints[index as usize];
        let Engine { domains, kernels, scratch, steps, .. } = &mut *self.engine;
        *steps += 2 + vars.len() as u64;
        match (body, &mut kernels[index as usize]) {
            (_, Kernel::Lazy(lazy)) => lazy.prefix(vars, domains),
            (Body::Diagram(shape), _) => {
                let fixed = vars.iter().take_while(|&&var| !domains.is_open(var)).count();
                let step = |node, &var: &u32| shape.layered.child(node, rename(domains.first(var)));
                let node = vars[..fixed].iter().try_fold(0, step);
                let has_two_open = vars.iter().skip(fixed + 1).any(|&var| domains.is_open(var));
                let live = node.filter(|&node| has_two_open && !shape.layered.is_true(node));
                Ok(live.map(|node| (fixed, node)))
            }
            (Body::Bounds(bounds), _) if bounds.is_entailed(vars, domains, scratch) => Ok(None),
            _ => Ok(Some((0, 0))),
        }
    }

    fn is_new_in_pass(&mut self, index: u32) -> bool {
        std::mem::replace(&mut self.passes[index as usize], self.pass) != self.pass
    }

    /// Lists the constraints of a part that its domains do not describe: all but all-different.
    fn find_live_diagrams(&mut self, part: &[u32]) -> Result<()> {
        self.live.clear();
        self.start_pass();
        for &place in if self.has_diagrams { part } else { &[] } {
            for at in 0..self.constraints[place as usize].len() {
                let index = self.constraints[place as usize][at];
                if !matches!(self.network.constraints[index as usize].body, Body::Distinct(_))
                    && self.is_new_in_pass(index)
                    && self.prefix(index, |slot| slot)?.is_some()
                {
                    self.live.push(index);
                }
            }
        }
        Ok(())
    }

    /// Writes the part's domains with the slots in a canonical order, and returns each one's new
    /// name. Slots are sorted by the variables that have them, then by where they are taken.
    fn describe_symmetric(&mut self, part: &[u32], key: &mut Key) -> Option<[u8; 64]> {
        let (symmetry, domains) = (self.symmetry.as_ref()?, &self.engine.domains);
        let (size, words) = (symmetry.size, part.len().div_ceil(64));
        let holders = &mut self.holders;
        holders.clear();
        holders.resize((words + 1) * size, 0);
        let (sets, uses) = holders.split_at_mut(words * size);
        for (places, sets) in part.chunks(64).zip(sets.chunks_mut(size)) {
            for &place in places {
                let domain = domains.of(self.order[place as usize])[0];
                for (slot, set) in sets.iter_mut().enumerate() {
                    *set = *set << 1 | (domain >> slot & 1);
                }
            }
        }
        for index in &self.live {
            let vars = &self.network.constraints[*index as usize].vars;
            for &var in vars.iter().filter(|&&var| !domains.is_open(var)) {
                uses[domains.first(var) as usize] += hash_of(index) >> 32;
            }
        }
        let (mut sources, mut names) = ([0; 64], [0; 64]);
        let column = |slot: usize| holders[slot..].iter().step_by(size);
        symmetry.sort(&mut sources, |a, b| {
            holders[a].cmp(&holders[b]).then_with(|| column(a).cmp(column(b)))
        });
        for (places, sets) in part.chunks(64).zip(holders.chunks(size)) {
            for &source in &sources[..size] {
                key.push(sets[source as usize], places.len() as u32);
            }
        }
        for slot in 0..size {
            names[sources[slot] as usize] = slot as u8;
        }
        Some(names)
    }

    /// An interval's holes stay as they are during a count, so its bounds describe it.
    fn describe_domain(&self, var: u32, key: &mut Key) {
        let domains = &self.engine.domains;
        let Some(slots) = self.network.values[var as usize].slots() else {
            let Span { least, most } = domains.bounds(var);
            key.push(least as u64, 64);
            key.push(most as u64, 64);
            return;
        };
        for (at, &word) in (0..).zip(domains.of(var)) {
            key.push(word, (slots.len() - 64 * at).min(64));
        }
    }

    /// Narrows a variable to its first branch from `least` on, which is a slot or half of an interval.
    /// Returns the branch, and whether it has any value.
    #[inline]
    fn branch(&mut self, var: u32, least: u32) -> Option<(u32, bool)> {
        // The engine's own steps take each domain to be one word.
        self.engine.steps += self.network.words.len().saturating_sub(self.order.len()) as u64;
        let domains = &mut self.engine.domains;
        if !domains.is_interval(var) {
            let slot = domains.slot_from(var, least)?;
            return Some((slot, domains.keep_range(var, slot..slot + 1, true)));
        }
        let bounds = domains.bounds(var);
        let middle = (bounds.least + bounds.most).div_euclid(2);
        let half = *[Span::at_most(middle), Span::at_least(middle + 1)].get(least as usize)?;
        Some((least, domains.keep_span(var, half)))
    }

    #[inline]
    pub(super) fn size(&self, place: u32) -> u32 {
        self.engine.domains.size(self.order[place as usize])
    }

    /// Whether its values tell solutions apart. Those that do come before all that do not.
    #[inline]
    pub(super) fn is_counted(&self, place: u32) -> bool {
        self.network.roles[self.order[place as usize] as usize] != Role::Witness
    }

    /// Propagation leaves a last open variable with just its solutions, unless it is an interval.
    #[inline]
    pub(super) fn count_alone(&mut self, place: u32) -> Result<Option<Count>> {
        let var = self.order[place as usize];
        if self.engine.domains.is_interval(var) {
            for at in 0..self.constraints[place as usize].len() {
                if self.prefix(self.constraints[place as usize][at], |slot| slot)?.is_some() {
                    return Ok(None);
                }
            }
        }
        // There can be 2^64 values.
        let mut count = Count::from((self.engine.domains.count(var) - 1) as u64);
        count += &Count::ONE;
        Ok(Some(count))
    }

    /// Starts a pass, in which [`link`](Self::link) goes through each constraint only once.
    pub(super) fn start_pass(&mut self) {
        self.pass += 1;
    }

    /// Calls `visit` on the open variables that a live constraint ties to this one.
    #[inline]
    pub(super) fn link(&mut self, place: u32, mut visit: impl FnMut(u32)) -> Result<()> {
        for at in 0..self.constraints[place as usize].len() {
            let index = self.constraints[place as usize][at];
            if self.is_new_in_pass(index)
                && (!self.has_diagrams || self.prefix(index, |slot| slot)?.is_some())
            {
                for &var in &self.network.constraints[index as usize].vars {
                    if self.engine.domains.is_open(var) {
                        visit(self.places[var as usize]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes a key such that parts with equal keys have equal counts: the variables and their domains; then for each live diagram, the node below its fixed top,
    /// and the slots of its other fixed variables.
    pub(super) fn describe(&mut self, part: &[u32], key: &mut Key) -> Result<()> {
        key.push_set(part);
        self.find_live_diagrams(part)?;
        let is_constrained = |place: &u32| !self.constraints[*place as usize].is_empty();
        let names =
            if part.iter().all(is_constrained) { self.describe_symmetric(part, key) } else { None };
        if names.is_none() {
            for &place in part {
                self.describe_domain(self.order[place as usize], key);
            }
        }
        let rename = |slot: u32| names.as_ref().map_or(slot, |names| names[slot as usize].into());
        for at in 0..self.live.len() {
            let index = self.live[at];
            let Some((fixed, node)) = self.prefix(index, rename)? else { continue };
            key.push(u64::from(index + 1) << 32 | u64::from(node), 64);
            let Engine { domains, kernels, .. } = &mut *self.engine;
            let mut later = &self.network.constraints[index as usize].vars[fixed..];
            match &mut kernels[index as usize] {
                Kernel::Cardinality(kernel) => kernel.describe(take(&mut later), domains, key),
                Kernel::Inverse(_) => later = &[],
                _ => {}
            }
            for &var in later.iter().filter(|&&var| !domains.is_open(var)) {
                match self.network.values[var as usize].slots() {
                    Some(slots) => {
                        key.push(rename(domains.first(var)).into(), slots.len().ilog2() + 1)
                    }
                    None => key.push(domains.least(var) as u64, 64),
                }
            }
        }
        Ok(())
    }

    /// Takes the first branch from number `least` on, and propagates. A branch is a value or a share of the values. Returns
    /// its number and whether it left no conflict, unless there is none.
    #[inline]
    pub(super) fn enter(&mut self, place: u32, least: u32) -> Result<Option<(u32, bool)>> {
        let mark = self.engine.domains.mark();
        let Some((number, has_values)) = self.branch(self.order[place as usize], least) else {
            return Ok(None);
        };
        self.marks.push(mark);
        let is_consistent = has_values && self.engine.propagate()?;
        self.engine.stats.nodes += 1;
        self.engine.stats.failures += u64::from(!is_consistent);
        Ok(Some((number, is_consistent)))
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        if let Some(mark) = self.marks.pop() {
            self.engine.domains.undo(mark);
        }
    }
}

impl Drop for Remainder<'_> {
    fn drop(&mut self) {
        self.engine.domains.undo(self.marks[0]);
        self.pin(false);
    }
}
