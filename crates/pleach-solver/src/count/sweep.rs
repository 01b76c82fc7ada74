//! A whole model as one spec, for a long model that few constraints cross anywhere. A state has the node of each
//! diagram that is under way, so a step costs the same however many variables are left.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use pleach_core::{Error, Layered, Result, Spec, Step, Var, Words};

use crate::domains::Domains;
use crate::engine::Engine;
use crate::network::{Body, Constraint};

/// The most words of a state. It is copied for each helper, and levels widen with every word.
const MAX_CELLS: usize = 64;

/// A level may take this many steps for each variable, as the search that is the other way pays for all variables
/// at each of its own. But it takes no more than the second number.
const STEPS_PER_VARIABLE: usize = 200;
const MAX_STEPS: usize = 1 << 22;

/// What a variable's slot does to the state.
enum Action<'a> {
    /// It is kept for a diagram that has yet to reach it.
    Hold(usize),
    /// It, or a slot that was held, moves a diagram's node on.
    Descend { node: usize, diagram: &'a Layered, held: Option<usize> },
    /// Its bit joins the values that an all-different has used. Only those of `wanted` can come again.
    Take { used: usize, bits: Vec<u64>, wanted: u64 },
    /// A word that nothing will read again becomes 0, so that it keeps no states apart.
    Clear(usize),
}

struct Place<'a> {
    var: u32,
    actions: Vec<Action<'a>>,
}

/// Hands out the words of a state, and takes them back for later use.
#[derive(Default)]
struct Cells {
    count: usize,
    free: Vec<usize>,
}

impl Cells {
    fn take(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.count += 1;
            self.count - 1
        })
    }

    fn clear(&mut self, cell: usize) -> Action<'static> {
        self.free.push(cell);
        Action::Clear(cell)
    }
}

pub(super) struct Sweep<'a> {
    domains: &'a Domains,
    places: Vec<Place<'a>>,
    /// The place of each variable that is shown, and the end. Helpers are set along with the one before them.
    shown: Vec<usize>,
    vars: Vec<Var>,
    cells: usize,
    steps: Vec<AtomicUsize>,
    max_steps: usize,
    is_too_wide: AtomicBool,
}

/// For each place: the constraints and their layers that can be taken there. That is at once for an all-different,
/// and once all layers before are known for a diagram.
fn turns(engine: &Engine, place_of: &[usize]) -> Option<Vec<Vec<(usize, usize)>>> {
    let mut turns = vec![Vec::new(); place_of.len()];
    for (index, constraint) in engine.network.constraints.iter().enumerate() {
        let mut latest = 0;
        for (layer, &var) in constraint.vars.iter().enumerate() {
            latest = match constraint.body {
                Body::Diagram(_) => latest.max(place_of[var as usize]),
                Body::Distinct(_) => place_of[var as usize],
                Body::Lazy { .. } | Body::Bounds(_) | Body::Global(_) => return None,
            };
            turns[latest].push((index, layer));
        }
    }
    Some(turns)
}

fn plan<'a>(engine: &'a Engine, order: &[u32]) -> Option<(Vec<Place<'a>>, usize)> {
    let (constraints, domains) = (&engine.network.constraints, &engine.domains);
    let mut place_of = vec![0; order.len()];
    for (place, &var) in order.iter().enumerate() {
        place_of[var as usize] = place;
    }
    let turns = turns(engine, &place_of)?;
    // For each variable: the layers that have yet to read it. For each constraint: those that it has yet to take.
    let mut readers = vec![0; order.len()];
    let mut layers_left = Vec::from_iter(constraints.iter().map(|each| each.vars.len()));
    for &var in constraints.iter().flat_map(|constraint| &constraint.vars) {
        readers[var as usize] += 1;
    }
    let (mut cells, mut places) = (Cells::default(), Vec::new());
    let (mut of_vars, mut of_constraints) =
        (vec![None; order.len()], vec![None; constraints.len()]);
    for (place, (&var, turns)) in order.iter().zip(turns).enumerate() {
        let mut actions = Vec::new();
        for (index, layer) in turns {
            let Constraint { vars, body } = &constraints[index];
            let cell = *of_constraints[index].get_or_insert_with(|| cells.take());
            let read = vars[layer] as usize;
            actions.push(match body {
                Body::Diagram(shape) => {
                    Action::Descend { node: cell, diagram: &shape.layered, held: of_vars[read] }
                }
                Body::Distinct(alignment) => {
                    let bit =
                        |layer, slot| 1u64.checked_shl(alignment.number(layer, slot as usize));
                    let slots = 0..engine.network.values[read].bits();
                    let bits = slots.map(|slot| bit(layer, slot)).collect::<Option<_>>()?;
                    let is_to_come =
                        |other: usize| (place_of[vars[other] as usize], other) > (place, layer);
                    let mut wanted = 0;
                    for other in (0..vars.len()).filter(|&other| is_to_come(other)) {
                        for slot in domains.slots(vars[other]) {
                            wanted |= bit(other, slot)?;
                        }
                    }
                    Action::Take { used: cell, bits, wanted }
                }
                Body::Lazy { .. } | Body::Bounds(_) | Body::Global(_) => return None,
            });
            (readers[read], layers_left[index]) = (readers[read] - 1, layers_left[index] - 1);
            if readers[read] == 0
                && let Some(held) = of_vars[read]
            {
                actions.push(cells.clear(held));
            }
            if layers_left[index] == 0 {
                actions.push(cells.clear(cell));
            }
        }
        if readers[var as usize] > 0 {
            actions.push(Action::Hold(*of_vars[var as usize].insert(cells.take())));
        }
        if cells.count > MAX_CELLS {
            return None;
        }
        places.push(Place { var, actions });
    }
    Some((places, cells.count))
}

impl<'a> Sweep<'a> {
    /// The spec for the variables in `order`, if the model has diagrams and all-different alone, no witness,
    /// and narrow cuts. `vars` gives the spec's variables for the sizes of those that are shown.
    pub(super) fn new(
        engine: &'a Engine,
        order: &[u32],
        vars: impl FnOnce(Vec<u32>) -> Vec<Var>,
    ) -> Option<Self> {
        let network = &engine.network;
        let has_intervals = network.values.iter().any(|values| values.slots().is_none());
        if network.has_witnesses || network.shown.is_empty() || has_intervals {
            return None;
        }
        let (places, cells) = plan(engine, order)?;
        let mut shown = Vec::from_iter((0..order.len()).filter(|&at| network.is_shown(order[at])));
        let size = |&place: &usize| network.values[order[place] as usize].bits();
        let vars = vars(shown.iter().map(size).collect());
        shown.push(order.len());
        Some(Self {
            domains: &engine.domains,
            places,
            shown,
            steps: vars.iter().map(|_| AtomicUsize::new(0)).collect(),
            vars,
            cells,
            max_steps: (STEPS_PER_VARIABLE * order.len()).min(MAX_STEPS),
            is_too_wide: false.into(),
        })
    }

    /// The result of a job on the spec, unless a level was too wide.
    pub(super) fn attempt<T>(&self, job: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        match job(self) {
            Err(Error::MemoryLimit { .. }) => Ok(None),
            done => done.map(|result| (!self.is_too_wide.load(Relaxed)).then_some(result)),
        }
    }

    /// Returns whether no constraint fails.
    #[inline]
    fn set(place: &Place<'_>, cells: &mut [u64], slot: u32) -> bool {
        for action in &place.actions {
            match *action {
                Action::Hold(cell) => cells[cell] = slot.into(),
                Action::Clear(cell) => cells[cell] = 0,
                Action::Descend { node, diagram, held } => {
                    let slot = held.map_or(slot, |cell| cells[cell] as u32);
                    let Some(child) = diagram.child(cells[node] as u32, slot) else { return false };
                    cells[node] = child.into();
                }
                Action::Take { used, ref bits, .. } if cells[used] & bits[slot as usize] != 0 => {
                    return false;
                }
                Action::Take { used, ref bits, wanted } => {
                    cells[used] = (cells[used] | bits[slot as usize]) & wanted
                }
            }
        }
        true
    }

    /// Gives each helper the one slot that fits, and counts the tries. Returns whether each has one.
    #[inline]
    fn set_helpers(&self, helpers: &[Place<'_>], cells: &mut [u64], tries: &mut usize) -> bool {
        helpers.iter().all(|helper| {
            let mut before = [0; MAX_CELLS];
            before[..cells.len()].copy_from_slice(cells);
            self.domains.slots(helper.var).any(|slot| {
                *tries += 1;
                cells.copy_from_slice(&before[..cells.len()]);
                Self::set(helper, cells, slot)
            })
        })
    }
}

impl Spec for Sweep<'_> {
    type State = Words;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Words {
        vec![0; self.cells].into()
    }

    fn start(&self, cells: &mut Words) -> Step {
        Step::next_if(self.set_helpers(&self.places[..self.shown[0]], cells, &mut 0))
    }

    fn child(&self, level: usize, cells: &mut Words, slot: u32) -> Step {
        let places = &self.places[self.shown[level]..self.shown[level + 1]];
        let Some((shown, helpers)) = places.split_first() else { return Step::Reject };
        let mut tries = 1;
        let fits = !self.is_too_wide.load(Relaxed)
            && self.domains.has(shown.var, slot)
            && Self::set(shown, cells, slot)
            && self.set_helpers(helpers, cells, &mut tries);
        if self.steps[level].fetch_add(tries, Relaxed) > self.max_steps {
            self.is_too_wide.store(true, Relaxed);
        }
        Step::next_if(fits)
    }
}
