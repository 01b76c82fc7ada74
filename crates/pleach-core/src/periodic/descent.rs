//! The way down: the states that each level reaches, and the matrices between them.

use std::hash::Hash;
use std::ops::Range;

use num_bigint::BigUint;
use pleach_base::{Buffer, Charge, Memory, Result, default_memory_limit, members, report_work};

use super::Stretch;
use super::walks::Walks;
use crate::job::{BLOCK, Job};
use crate::spec::{Fill, Step};
use crate::sweep::{Numbering, Request};

/// The first numbers of every position are for walks that have ended: rejected, accepted with zeros below, and accepted with
/// free variables below. These are their children.
pub(super) const ENDED: [[u32; 2]; 3] = [[0, 0], [1, 0], [2, 2]];

/// The number of the first state.
const GOES_ON: u32 = ENDED.len() as u32;

/// A count holds a whole period of states where the sweep holds a few levels. Past one part in so many of the memory, it
/// leaves the job to the sweep.
const COUNTING_SHARE: usize = 4;

/// A build counts as it goes while a count has no more words than this. Longer ones would cost more than the nodes.
const MAX_SPARE_WORDS: usize = 8;

/// What a state costs in steps of work when it is new, and a level of its own.
const NEW_STATE_STEPS: usize = 6;
const LEVEL_STEPS: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Count,
    Diagram,
}

/// The number of a walk that ends with this step, or [`GOES_ON`].
#[inline(always)]
pub(super) fn outcome(step: Step) -> u32 {
    match step {
        Step::Accept(Fill::Zero) => 1,
        Step::Accept(Fill::Free) => 2,
        _ => GOES_ON * u32::from(step != Step::Reject),
    }
}

/// Steps pairs of states at a position, with the values 0 and 1, and writes each [`outcome`].
type StepAll<'a, S> = dyn Fn(usize, &mut [[S; 2]], &mut [[u32; 2]]) + 'a;

/// The numbers of the two children of each state that has been stepped.
pub(super) struct Matrix {
    pub(super) children: Buffer<[u32; 2]>,
    /// A bit for each such state.
    stepped: Buffer<u64>,
}

pub(super) struct Level {
    /// Its part of [`Levels::reached`].
    pub(super) reached: Range<usize>,
    /// How much of its matrix the levels above it need.
    pub(super) needed_above: usize,
}

/// What the way down leaves.
pub(super) struct Levels {
    pub(super) stretch: Stretch,
    /// By position. Only the first position with a matrix has it.
    pub(super) matrices: Vec<Matrix>,
    pub(super) levels: Buffer<Level>,
    /// For each level, a bit for each number, which says whether a walk from the root has it.
    pub(super) reached: Buffer<u64>,
    /// How many numbers there are past the last position.
    pub(super) last_numbers: usize,
    pub(super) count: Option<BigUint>,
    _charge: Charge,
}

/// Working space for stepping a block of states.
struct Block<S: Copy> {
    numbers: Vec<usize>,
    states: Vec<[S; 2]>,
    outcomes: Vec<[u32; 2]>,
    /// Each carries the place of its edge in the matrix.
    requests: Vec<Request<S, u32>>,
}

impl Matrix {
    fn new(memory: &Memory) -> Self {
        Self { children: Buffer::new(memory), stepped: Buffer::new(memory) }
    }

    /// Makes room for so many numbers. Returns the reached ones that have no children yet, and notes them as stepped.
    fn take_new(&mut self, len: usize, reached: &[u64]) -> Result<Buffer<u64>> {
        if self.children.is_empty() {
            self.children.extend(ENDED.into_iter())?;
            self.stepped.push((1 << ENDED.len()) - 1)?;
        }
        self.children.grow_to(len)?;
        self.stepped.grow_to(reached.len())?;
        let mut new = Buffer::new(self.stepped.memory());
        new.extend(
            reached.iter().zip(self.stepped.iter_mut()).map(|(reached, stepped)| {
                reached & !std::mem::replace(stepped, *stepped | reached)
            }),
        )?;
        Ok(new)
    }

    /// Writes the children of a block that has been stepped. `below` numbers those that are states.
    fn enter<S: Copy + Eq + Hash>(
        &mut self,
        block: &mut Block<S>,
        below: &mut Numbering<S>,
    ) -> Result<()> {
        let Block { numbers, states, outcomes, requests } = block;
        requests.resize(2 * BLOCK, Request { key: states[0][0], payload: 0 });
        let (children, mut len) = (&mut *self.children, 0);
        for ((&number, states), &outcomes) in numbers.iter().zip(states).zip(outcomes.iter()) {
            children[number] = outcomes;
            for value in 0..2 {
                requests[len] =
                    Request { key: states[value], payload: (2 * number + value) as u32 };
                len += usize::from(outcomes[value] == GOES_ON);
            }
        }
        let (edges, requests) = (children.as_flattened_mut(), &requests[..len]);
        for (request, number) in requests.iter().zip(below.number(requests)?) {
            edges[request.payload as usize] += number;
        }
        Ok(())
    }
}

/// Walks down `len` positions from `root`.
pub(super) fn descend<S: Copy + Eq + Hash>(
    job: &Job<'_>,
    len: usize,
    stretch: Stretch,
    root: S,
    step_all: &StepAll<'_, S>,
    goal: Goal,
) -> Result<Levels> {
    let memory = job.memory();
    let _charge = memory.reserve((len + 1) * (size_of::<Matrix>() + size_of::<Numbering<S>>()))?;
    let mut matrices = Vec::from_iter((0..len).map(|_| Matrix::new(memory)));
    let mut numberings = Vec::from_iter((0..=len).map(|_| Numbering::new(memory)));
    let (mut levels, mut reached) = (Buffer::new(memory), Buffer::new(memory));
    let mut block = Block { numbers: vec![], states: vec![], outcomes: vec![], requests: vec![] };
    numberings[0].number(&[Request { key: root, payload: 0 }])?;
    let mut walks = Walks::new(memory, ENDED.len())?;
    let most_to_count =
        memory.used() + memory.available().min(default_memory_limit()) / COUNTING_SHARE;

    for position in 0..len {
        job.check()?;
        job.limits.report(if goal == Goal::Count { "counting" } else { "building" }, position, len);
        let [here, below] = [position, position + 1].map(|own| stretch.numbered_like(own));
        let matrix = &mut matrices[stretch.stepped_like(position)];
        let needed_above = matrix.children.len();
        let width = numberings[here].keys().len();
        let new = matrix.take_new(ENDED.len() + width, walks.reached())?;
        let new_count = new.iter().map(|word| word.count_ones() as usize).sum();
        numberings[below].expect(width.max(new_count))?;
        let mut new = members(&new).peekable();
        while new.peek().is_some() {
            job.check()?;
            if goal == Goal::Count && memory.used() > most_to_count {
                return Err(memory.exceeded());
            }
            let Block { numbers, states, outcomes, .. } = &mut block;
            numbers.clear();
            numbers.extend(new.by_ref().take(BLOCK));
            let keys = numberings[here].keys();
            states.clear();
            states.extend(numbers.iter().map(|number| [keys[number - ENDED.len()]; 2]));
            outcomes.resize(states.len(), [0; 2]);
            step_all(position, states, outcomes);
            matrix.enter(&mut block, &mut numberings[below])?;
        }

        if goal == Goal::Diagram {
            let start = reached.len();
            reached.extend(walks.reached().iter().copied())?;
            levels.push(Level { reached: start..reached.len(), needed_above })?;
            if walks.words() > MAX_SPARE_WORDS {
                walks.stop_counting();
            }
        }
        walks.advance(&matrix.children, ENDED.len() + numberings[below].keys().len())?;
        report_work(
            LEVEL_STEPS + (NEW_STATE_STEPS * new_count + width * (1 + walks.words()) / 4) as u64,
        );
        if !stretch.recurs(position) {
            numberings[here] = Numbering::new(memory);
            if goal == Goal::Count {
                *matrix = Matrix::new(memory);
            }
        }
    }
    // Every walk that passes the last position is accepted.
    let last_numbers = ENDED.len() + numberings[stretch.numbered_like(len)].keys().len();
    let count = members(walks.reached()).map(|number| walks.count(number)).sum();
    Ok(Levels { stretch, matrices, levels, reached, last_numbers, count, _charge })
}
