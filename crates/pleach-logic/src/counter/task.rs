//! The stack of a search. It is a value, so that it can be put aside and go on in another thread.

use std::ops::Range;

use pleach_base::{Buffer, Memory};
use pleach_core::Result;
use pleach_sat::{Lit, Trail};

/// Names work that one task has lent to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Loan(pub(super) u64);

/// Where a branch stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Due,
    /// It is split, and its parts are being counted.
    Open,
    Lent(Loan),
}

/// The lengths of a task's stacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Heights {
    pub(super) words: usize,
    pub(super) waiting: usize,
    pub(super) literals: usize,
    pub(super) free: usize,
    pub(super) values: usize,
}

/// A part that is being counted.
pub(super) struct Frame<V> {
    /// Its place in [`Task::words`].
    pub(super) part: Range<usize>,
    /// What the present branch makes true. The first frame of a task may have none.
    pub(super) literal: Option<Lit>,
    pub(super) stage: Stage,
    /// The branch of the opposite literal, if that is still to come.
    pub(super) next: Option<Stage>,
    /// The value of the branches so far, unless they have no solution.
    pub(super) sum: Option<V>,
    /// The solver's level before the branch. While the task is put aside, the length of the trail there.
    pub(super) level: usize,
    /// Whether the branch was split on the present trail. Otherwise the solver may have given values to
    /// variables of its parts, and has no witness of those.
    pub(super) is_fresh: bool,
    /// The changes of the witness before the branch.
    pub(super) changes: usize,
    /// The stacks without the branch.
    pub(super) floor: Heights,
    /// Parts of the branch that other tasks count.
    pub(super) lent: Vec<Loan>,
}

pub(super) struct Task<V> {
    /// What its value is for. The first task has no loan.
    pub(super) loan: Option<Loan>,
    pub(super) frames: Vec<Frame<V>>,
    /// The parts of the frames, and those that wait.
    pub(super) words: Buffer<u64>,
    /// A part that is lent is left empty.
    pub(super) waiting: Vec<Range<usize>>,
    /// The factors of the open branches.
    pub(super) literals: Vec<Lit>,
    pub(super) free: Vec<u32>,
    pub(super) values: Vec<V>,
    /// The trail, while it is put aside.
    pub(super) trail: Vec<Lit>,
}

impl<V> Task<V> {
    /// A task that is put aside, for the solutions of a part under `trail` and `literal`.
    pub(super) fn new(
        memory: &Memory,
        part: &[u64],
        trail: &[Lit],
        literal: Option<Lit>,
    ) -> Result<Self> {
        let mut task = Self {
            loan: None,
            frames: Vec::new(),
            words: Buffer::new(memory),
            waiting: Vec::new(),
            literals: Vec::new(),
            free: Vec::new(),
            values: Vec::new(),
            trail: trail.to_vec(),
        };
        task.words.extend(part.iter().copied())?;
        task.open(0..part.len(), literal, trail.len());
        Ok(task)
    }

    /// Starts on a part. Each frame but the first has the opposite branch still to come.
    #[inline]
    pub(super) fn open(&mut self, part: Range<usize>, literal: Option<Lit>, level: usize) {
        let floor = Heights {
            words: self.words.len(),
            waiting: self.waiting.len(),
            literals: self.literals.len(),
            free: self.free.len(),
            values: self.values.len(),
        };
        let frame = Frame {
            part,
            literal,
            stage: Stage::Due,
            next: (!self.frames.is_empty()).then_some(Stage::Due),
            sum: None,
            level,
            is_fresh: false,
            changes: 0,
            floor,
            lent: Vec::new(),
        };
        self.frames.push(frame);
    }

    #[inline]
    pub(super) fn truncate(&mut self, heights: Heights) {
        self.words.truncate(heights.words);
        self.waiting.truncate(heights.waiting);
        self.literals.truncate(heights.literals);
        self.free.truncate(heights.free);
        self.values.truncate(heights.values);
    }

    /// Takes with it what another solver needs to go on.
    pub(super) fn put_aside(&mut self, trail: &Trail) {
        self.trail = trail.literals().to_vec();
        for frame in &mut self.frames {
            frame.level = trail.up_to(frame.level).len();
            frame.is_fresh = false;
        }
    }

    /// Gives the work that is nearest the root, and not yet begun, to a new task.
    pub(super) fn lend(&mut self, trail: &Trail, loan: Loan) -> Result<Option<Self>> {
        for depth in 1..self.frames.len() {
            let (above, frame) = (&self.frames[depth - 1], &self.frames[depth]);
            let waiting = above.floor.waiting..frame.floor.waiting;
            let sibling = waiting.into_iter().find(|&place| !self.waiting[place].is_empty());
            let (part, literal) = match (sibling, frame.next) {
                (Some(place), _) => {
                    self.frames[depth - 1].lent.push(loan);
                    (std::mem::take(&mut self.waiting[place]), None)
                }
                (None, Some(Stage::Due)) => {
                    let branch = (frame.part.clone(), frame.literal.map(|literal| !literal));
                    self.frames[depth].next = Some(Stage::Lent(loan));
                    branch
                }
                _ => continue,
            };
            let given = trail.up_to(self.frames[depth].level);
            let task = Self::new(self.words.memory(), &self.words[part], given, literal)?;
            return Ok(Some(Self { loan: Some(loan), ..task }));
        }
        Ok(None)
    }
}
