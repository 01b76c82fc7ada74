//! A spec over operands, as a spec over the slots of distinct variables.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::Map;
use pleach_core::stepping::{Both, Stepwise};
use pleach_core::{Spec, Step, Var, Words};

use crate::kernel::Shifted;
use crate::slots::Slots;

/// What gives one position of a spec its value. A value that the spec lacks there is no solution.
pub(crate) enum Operand<'a> {
    Fixed(Option<u32>),
    Shifted(Shifted<'a>),
    /// A variable, and a value for each of its slots.
    Coded(u32, Arc<[Option<u32>]>),
}

/// From the slot of a position's variable to the spec's value.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Coding {
    Fixed(Option<u32>),
    Offset(i128),
    Table(Arc<[Option<u32>]>),
}

/// One position of the spec.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Use {
    /// The place of its variable among the distinct ones.
    layer: usize,
    coding: Coding,
    /// Where the state holds the variable's slot, if it has several uses.
    cell: Option<usize>,
    is_last: bool,
}

/// How operands fill a spec's positions. Equal bindings of one spec give the same diagram.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    uses: Vec<Use>,
    /// For each layer, and the end: its first position.
    firsts: Vec<usize>,
    sizes: Vec<u32>,
    cells: usize,
}

impl Binding {
    /// The binding, and the distinct variables in the order of their first use.
    pub(crate) fn new<'a>(operands: impl IntoIterator<Item = Operand<'a>>) -> (Self, Vec<u32>) {
        let mut binding = Self::default();
        let mut vars = Vec::new();
        let mut latest: Map<u32, usize> = Map::default();
        for (position, operand) in operands.into_iter().enumerate() {
            let (var, size, coding) = match operand {
                Operand::Fixed(value) => {
                    let coding = Coding::Fixed(value);
                    binding.uses.push(Use { layer: 0, coding, cell: None, is_last: true });
                    continue;
                }
                Operand::Shifted(term @ Shifted { slots: Slots::Range { len, .. }, .. }) => {
                    (term.var, *len, Coding::Offset(term.hull().least))
                }
                Operand::Shifted(term) => {
                    let codes = term.values().map(|value| u32::try_from(value).ok());
                    (term.var, term.slots.len(), Coding::Table(codes.collect()))
                }
                Operand::Coded(var, codes) => (var, codes.len() as u32, Coding::Table(codes)),
            };
            let mut next = Use { layer: vars.len(), coding, cell: None, is_last: true };
            if let Some(before) = latest.insert(var, position) {
                let before = &mut binding.uses[before];
                if before.cell.is_none() {
                    before.cell = Some(binding.cells);
                    binding.cells += 1;
                }
                before.is_last = false;
                (next.layer, next.cell) = (before.layer, before.cell);
            } else {
                vars.push(var);
                binding.sizes.push(size);
                binding.firsts.push(position);
            }
            binding.uses.push(next);
        }
        binding.firsts.push(binding.uses.len());
        (binding, vars)
    }
}

/// A variable that appears again is remembered in the state until its last use, so the diagram is
/// exact and propagation on it is domain consistent.
pub(crate) struct BoundSpec<S: Spec> {
    spec: Stepwise<S>,
    binding: Binding,
    vars: Vec<Var>,
}

impl<S: Spec> BoundSpec<S> {
    pub(crate) fn new(spec: S, binding: Binding) -> Self {
        let vars = Var::list(binding.sizes.iter().copied());
        Self { spec: Stepwise::new(spec), binding, vars }
    }

    /// The spec's value at `position` for a slot of its variable, if it has one.
    #[inline]
    fn value(&self, position: usize, slot: u32) -> Option<u32> {
        let value = match &self.binding.uses[position].coding {
            Coding::Fixed(value) => *value,
            Coding::Offset(offset) => u32::try_from(i128::from(slot) + offset).ok(),
            Coding::Table(codes) => codes[slot as usize],
        };
        value.filter(|&value| value < self.spec.variables()[position].size())
    }

    #[inline]
    fn step(&self, position: usize, state: &mut <Stepwise<S> as Spec>::State, slot: u32) -> Step {
        match self.value(position, slot) {
            Some(value) => self.spec.child(position, state, value),
            None => Step::Reject,
        }
    }
}

impl<S: Spec> Spec for BoundSpec<S> {
    type State = Both<<Stepwise<S> as Spec>::State, Words>;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Self::State {
        Both(self.spec.root(), vec![0; self.binding.cells].into())
    }

    fn start(&self, Both(state, _): &mut Self::State) -> Step {
        let mut step = self.spec.start(state);
        for position in 0..self.binding.firsts[0] {
            if step == Step::Next {
                step = self.step(position, state, 0);
            }
        }
        step
    }

    fn child(&self, layer: usize, Both(state, cells): &mut Self::State, slot: u32) -> Step {
        for position in self.binding.firsts[layer]..self.binding.firsts[layer + 1] {
            let this = &self.binding.uses[position];
            let mut slot = slot;
            if let Some(cell) = this.cell {
                slot = if this.layer == layer { slot } else { cells[cell] as u32 };
                cells[cell] = if this.is_last { 0 } else { slot.into() };
            }
            match self.step(position, state, slot) {
                Step::Next => {}
                other => return other,
            }
        }
        Step::Next
    }

    fn same_until(&self, layer: usize, state: &Self::State, slot: u32) -> u32 {
        let position = self.binding.firsts[layer];
        match (&self.binding.uses[position], self.value(position, slot)) {
            (Use { coding: Coding::Offset(_), cell: None, .. }, Some(value)) => {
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

    pub(super) fn is_exceeded(&self) -> bool {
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
        if self.is_exceeded() { u32::MAX } else { self.spec.same_until(position, state, value) }
    }
}
