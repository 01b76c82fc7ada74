//! A search that finds a few solutions of a spec, where its diagram would take too long to build.

use pleach_base::{Charge, Limits, Result, Set};

use super::state::{State, state_bytes};
use super::{Spec, Stepwise, Target, start};

/// What it costs to copy, step and look up a small state, as measured on the families of grids.
const STATE_STEPS: usize = 50;

/// A solution, as each position whose value is not zero, with that value.
pub type Nonzeros = Vec<(usize, u32)>;

/// What a state takes in a table or a queue, which may be half empty.
fn bytes_of(state: &impl State) -> usize {
    state_bytes(state) + size_of_val(state) + 64
}

/// The first state, unless the spec has no solution.
fn root<S: Spec>(spec: &Stepwise<S>) -> Result<Option<<Stepwise<S> as Spec>::State>> {
    start(spec).map(|(state, target)| (target != Target::Reject).then_some(state))
}

/// The state after a value, unless the spec rejects that.
fn child<S: Spec>(
    spec: &S,
    (position, state): &(usize, S::State),
    value: u32,
    limits: &Limits,
) -> Result<Option<(usize, S::State)>> {
    limits.spend(STATE_STEPS + state_bytes(state) / 16)?;
    let (mut state, next) = (state.clone(), position + 1);
    let step = spec.child(*position, &mut state, value);
    Ok((Target::of(step, next, spec.variables().len())? != Target::Reject).then_some((next, state)))
}

/// A state on the path of a depth-first walk.
struct Frame<T> {
    /// Its position and the state.
    node: (usize, T),
    /// How many of its values have been tried.
    tried: u32,
    /// How many solutions had been found when it was entered.
    found_before: usize,
}

struct DepthFirst<'a, S: Spec> {
    spec: &'a S,
    is_descending: bool,
    path: Vec<Frame<S::State>>,
    found: Vec<Nonzeros>,
}

impl<S: Spec> DepthFirst<'_, S> {
    /// The value that a frame tried last.
    fn value(&self, frame: &Frame<S::State>) -> u32 {
        let size = self.spec.variables()[frame.node.0].size();
        if self.is_descending { size - frame.tried } else { frame.tried - 1 }
    }

    /// Tries one more value, or steps back. The path is not empty. `dead` has the states that lead to no solution.
    fn step(
        &mut self,
        dead: &mut Set<(usize, S::State)>,
        charge: &mut Charge,
        limits: &Limits,
    ) -> Result<()> {
        let depth = self.path.len() - 1;
        let var = self.spec.variables().get(depth);
        if var.is_some_and(|var| self.path[depth].tried < var.size()) {
            self.path[depth].tried += 1;
            let frame = &self.path[depth];
            let node = child(self.spec, &frame.node, self.value(frame), limits)?;
            if let Some(node) = node.filter(|node| !dead.contains(node)) {
                charge.add(bytes_of(&node.1))?;
                self.path.push(Frame { node, tried: 0, found_before: self.found.len() });
            }
            return Ok(());
        }
        let Frame { node, found_before, .. } = self.path.remove(depth);
        charge.set(charge.bytes() - bytes_of(&node.1))?;
        if var.is_none() {
            limits.spend(depth)?;
            let values = self.path.iter().map(|frame| (frame.node.0, self.value(frame)));
            let solution = Vec::from_iter(values.filter(|&(_, value)| value > 0));
            charge.add(size_of::<Nonzeros>() + size_of_val(&solution[..]))?;
            self.found.push(solution);
        } else if self.found.len() == found_before {
            charge.add(bytes_of(&node.1))?;
            dead.insert(node);
        }
        Ok(())
    }
}

/// So many solutions of `spec`, or all if it has fewer.
///
/// Two walks take turns: one tries the least value first, and the other the greatest. Either may be far the quicker, as
/// a cycle needs few of a graph's edges, and a spanning tree takes each that it can. They share a memo of dead states.
pub fn depth_first(spec: impl Spec, count: usize, limits: &Limits) -> Result<Vec<Nonzeros>> {
    let spec = &Stepwise::new(spec);
    let Some(state) = root(spec)? else { return Ok(Vec::new()) };
    let (mut dead, mut charge) = (Set::default(), limits.memory().reserve(2 * bytes_of(&state))?);
    let mut walks = [false, true].map(|is_descending| {
        let path = vec![Frame { node: (0, state.clone()), tried: 0, found_before: 0 }];
        DepthFirst { spec, is_descending, path, found: Vec::new() }
    });
    limits.report("searching", 0, 0);
    loop {
        for walk in &mut walks {
            if walk.found.len() >= count || walk.path.is_empty() {
                return Ok(std::mem::take(&mut walk.found));
            }
            walk.step(&mut dead, &mut charge, limits)?;
        }
    }
}
