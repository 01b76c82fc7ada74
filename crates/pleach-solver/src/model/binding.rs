//! A spec over terms, as a spec over the slots of distinct variables.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::Map;
use pleach_core::stepping::{Both, Stepwise};
use pleach_core::{Spec, Step, Var, Words};

use super::Term;
use super::variable::Slots;

/// One position of the spec.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Use {
    /// The place of its variable among the distinct ones.
    layer: usize,
    offset: i128,
    /// Where the state holds the variable's slot, if it has several uses.
    cell: Option<usize>,
    is_last: bool,
}

/// How terms fill a spec's positions. Equal bindings of one spec give the same diagram.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Binding {
    uses: Vec<Use>,
    /// For each layer, and the end: its first position.
    firsts: Vec<usize>,
    slots: Vec<Slots>,
    cells: usize,
}

impl Binding {
    /// The binding, and the distinct variables in the order of their first use.
    pub(super) fn new(terms: &[Term], slots: &[Slots]) -> (Self, Vec<u32>) {
        let (mut vars, mut firsts, mut uses) = (Vec::new(), Vec::new(), Vec::<Use>::new());
        let (mut latest, mut cells) = (Map::default(), 0);
        for (position, term) in terms.iter().enumerate() {
            let (mut layer, mut cell) = (vars.len(), None);
            if let Some(before) = latest.insert(term.var, position) {
                let before = &mut uses[before];
                cell = before.cell.or(Some(cells));
                cells += usize::from(before.cell.is_none());
                (before.cell, before.is_last, layer) = (cell, false, before.layer);
            } else {
                vars.push(term.var.index);
                firsts.push(position);
            }
            uses.push(Use { layer, offset: term.offset, cell, is_last: true });
        }
        firsts.push(terms.len());
        let slots = vars.iter().map(|&var| slots[var as usize].clone()).collect();
        (Self { uses, firsts, slots, cells }, vars)
    }
}

/// A variable that appears again is remembered in the state until its last use, so the diagram is
/// exact and propagation on it is domain consistent.
pub(super) struct Bound<S: Spec> {
    spec: Stepwise<S>,
    binding: Binding,
    vars: Vec<Var>,
}

impl<S: Spec> Bound<S> {
    pub(super) fn new(spec: S, binding: Binding) -> Self {
        let vars = Var::list(binding.slots.iter().map(Slots::len));
        Self { spec: Stepwise::new(spec), binding, vars }
    }

    /// The spec's value at `position` for a slot of its variable, if it has one.
    #[inline]
    fn value(&self, position: usize, slot: u32) -> Option<u32> {
        let Use { layer, offset, .. } = self.binding.uses[position];
        let value = i128::from(self.binding.slots[layer].value(slot)) + offset;
        u32::try_from(value).ok().filter(|&value| value < self.spec.variables()[position].size())
    }
}

impl<S: Spec> Spec for Bound<S> {
    type State = Both<<Stepwise<S> as Spec>::State, Words>;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Self::State {
        Both(self.spec.root(), vec![0; self.binding.cells].into())
    }

    fn start(&self, root: &mut Self::State) -> Step {
        self.spec.start(&mut root.0)
    }

    fn child(&self, layer: usize, Both(state, cells): &mut Self::State, slot: u32) -> Step {
        for position in self.binding.firsts[layer]..self.binding.firsts[layer + 1] {
            let this = &self.binding.uses[position];
            let mut slot = slot;
            if let Some(cell) = this.cell {
                slot = if this.layer == layer { slot } else { cells[cell] as u32 };
                cells[cell] = if this.is_last { 0 } else { slot.into() };
            }
            let value = self.value(position, slot);
            match value.map_or(Step::Reject, |value| self.spec.child(position, state, value)) {
                Step::Next => {}
                other => return other,
            }
        }
        Step::Next
    }

    fn same_until(&self, layer: usize, state: &Self::State, slot: u32) -> u32 {
        let position = self.binding.firsts[layer];
        let is_plain = matches!(self.binding.slots[layer], Slots::Range { .. });
        match self.value(position, slot) {
            Some(value) if is_plain && self.binding.uses[position].cell.is_none() => {
                let size = self.spec.variables()[position].size();
                let end = self.spec.same_until(position, &state.0, value).clamp(value, size);
                slot.saturating_add(end - value)
            }
            _ => slot + 1,
        }
    }
}

/// A spec that rejects everything once it has taken too many steps.
pub(super) struct Capped<'a, S> {
    spec: &'a S,
    steps: AtomicUsize,
    cap: usize,
}

impl<'a, S> Capped<'a, S> {
    pub(super) fn new(spec: &'a S, cap: usize) -> Self {
        Self { spec, steps: 0.into(), cap }
    }

    pub(super) fn was_cut(&self) -> bool {
        self.steps.load(Relaxed) > self.cap
    }
}

impl<S: Spec> Spec for Capped<'_, S> {
    type State = S::State;

    fn variables(&self) -> &[Var] {
        self.spec.variables()
    }

    fn root(&self) -> S::State {
        self.spec.root()
    }

    fn start(&self, root: &mut S::State) -> Step {
        self.spec.start(root)
    }

    fn child(&self, position: usize, state: &mut S::State, value: u32) -> Step {
        let within = self.steps.fetch_add(1, Relaxed) < self.cap;
        if within { self.spec.child(position, state, value) } else { Step::Reject }
    }

    fn same_until(&self, position: usize, state: &S::State, value: u32) -> u32 {
        if self.was_cut() { u32::MAX } else { self.spec.same_until(position, state, value) }
    }
}
