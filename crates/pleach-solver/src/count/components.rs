//! Counting the solutions of a constraint model without enumerating: a search that splits what is left
//! into independent parts, and remembers the count of each.

use std::ops::Range;

use pleach_base::count::Count;
use pleach_base::{Buffer, Key, Memo, Ticket, report_work};
use pleach_core::{BigUint, Limits, Result};

use super::constraints::Remainder;

/// What it costs, in steps, to find the part of a variable and to describe it.
const VARIABLE_STEPS: u64 = 12;

/// The moves between two looks at the limits, beside which a look costs nothing.
const MOVES_AT_ONCE: usize = 64;

/// A part that is being counted.
struct Frame {
    /// Its variables in `Counter::vars`.
    vars: Range<usize>,
    ticket: Ticket,
    /// The next value of its first variable, and the sum over those before.
    next: u32,
    sum: Count,
    /// While a value is being tried, the product over the smaller parts that are done.
    product: Option<Count>,
    /// The lengths of `Counter::vars` and `Counter::parts` without those smaller parts.
    floor: (usize, usize),
}

/// A count that is under way.
pub(super) struct Counter<'a> {
    problem: Remainder<'a>,
    limits: &'a Limits,
    memo: Memo<Count>,
    frames: Vec<Frame>,
    vars: Buffer<u32>,
    /// The parts that wait to be counted.
    parts: Vec<Range<usize>>,
    /// For each variable, the last part that it was found in. Parts are numbered on and on.
    labels: Vec<u64>,
    last_label: u64,
    queue: Vec<u32>,
    key: Key,
}

impl<'a> Counter<'a> {
    pub(super) fn new(problem: Remainder<'a>, limits: &'a Limits) -> Result<Self> {
        let variables = problem.order.len();
        let mut vars = Buffer::new(limits.memory());
        vars.extend(0..variables as u32)?;
        let mut counter = Self {
            problem,
            limits,
            memo: Memo::new(limits.memory()),
            frames: Vec::new(),
            vars,
            parts: Vec::new(),
            labels: vec![0; variables],
            last_label: 0,
            queue: Vec::new(),
            key: Key::default(),
        };
        counter.open(0..variables, Ticket::default());
        counter.frames[0].product = Some(counter.split(0..variables)?);
        Ok(counter)
    }

    fn open(&mut self, vars: Range<usize>, ticket: Ticket) {
        let floor = (self.vars.len(), self.parts.len());
        self.frames.push(Frame { vars, ticket, next: 0, sum: Count::ZERO, product: None, floor });
    }

    /// Queues the parts that the open variables of `whole` fall into. Returns the number of
    /// assignments to those that are a part on their own.
    fn split(&mut self, whole: Range<usize>) -> Result<Count> {
        let Self { problem, labels, queue, .. } = self;
        let (mut alone, stale, first_part) = (Count::ONE, self.last_label, self.parts.len());
        let mut end = self.vars.len();
        report_work(VARIABLE_STEPS * whole.len() as u64);
        problem.start_pass();
        for place in whole.clone() {
            let var = self.vars[place];
            if labels[var as usize] > stale || problem.size(var) < 2 {
                continue;
            }
            let joins_last = !problem.shortcuts.split && self.parts.len() > first_part;
            let label = self.last_label + u64::from(!joins_last);
            labels[var as usize] = label;
            queue.clear();
            queue.push(var);
            let mut next = 0;
            while let Some(&var) = queue.get(next) {
                next += 1;
                problem.link(var, |other| {
                    if std::mem::replace(&mut labels[other as usize], label) != label {
                        queue.push(other);
                    }
                })?;
            }
            if queue.len() == 1
                && problem.shortcuts.split
                && let Some(count) = problem.count_alone(var)?
            {
                if problem.is_counted(var) {
                    alone *= &count;
                }
                labels[var as usize] = 0;
                continue;
            }
            if !joins_last {
                self.parts.push(end..end);
            }
            (self.last_label, end) = (label, end + queue.len());
        }
        // A second walk in the old order fills the parts, which keeps each of them sorted.
        self.vars.grow_to(end)?;
        for place in whole {
            let var = self.vars[place];
            if let Some(part) = labels[var as usize].checked_sub(stale + 1) {
                let part = &mut self.parts[first_part + part as usize];
                self.vars[part.end] = var;
                part.end += 1;
            }
        }
        debug_assert!(self.parts[first_part..].iter().all(|part| !part.is_empty()));
        Ok(alone)
    }

    fn multiply(frames: &mut [Frame], factor: &Count) {
        if let Some(Frame { product: Some(product), .. }) = frames.last_mut() {
            *product *= factor;
        }
    }

    /// Takes the count of a part from the memo, or starts on it.
    fn visit(&mut self, part: Range<usize>) -> Result<()> {
        if !self.problem.shortcuts.merge {
            self.open(part, Ticket::default());
            return Ok(());
        }
        self.key.clear();
        self.problem.describe(&self.vars[part.clone()], &mut self.key)?;
        match self.memo.find(&self.key.words)? {
            Ok(count) => Self::multiply(&mut self.frames, &count),
            Err(ticket) => self.open(part, ticket),
        }
        Ok(())
    }

    /// Works for a short while, and returns the count once it is known.
    pub(super) fn advance(&mut self) -> Result<Option<BigUint>> {
        self.problem.engine.report_work();
        self.limits.check()?;
        for _ in 0..MOVES_AT_ONCE {
            let depth = self.frames.len() - 1;
            let frame = &mut self.frames[depth];
            if let Some(product) = &frame.product {
                let waiting = self.parts.len() > frame.floor.1 && *product != Count::ZERO;
                if let Some(part) = self.parts.pop_if(|_| waiting) {
                    self.visit(part)?;
                } else if depth == 0 {
                    return Ok(Some(product.clone().into()));
                } else {
                    frame.sum += product;
                    frame.product = None;
                    self.vars.truncate(frame.floor.0);
                    self.parts.truncate(frame.floor.1);
                    self.problem.leave();
                }
                continue;
            }
            let var = self.vars[frame.vars.start];
            let has_witness = !self.problem.is_counted(var) && frame.sum != Count::ZERO;
            let branch = if has_witness { None } else { self.problem.enter(var, frame.next)? };
            if let Some((number, is_consistent)) = branch {
                frame.next = number + 1;
                let rest = frame.vars.clone();
                self.frames[depth].product =
                    Some(if is_consistent { self.split(rest)? } else { Count::ZERO });
            } else if let Some(Frame { ticket, sum, .. }) = self.frames.pop() {
                Self::multiply(&mut self.frames, &sum);
                if self.problem.shortcuts.merge {
                    self.memo.insert(ticket, &sum)?;
                }
            }
        }
        Ok(None)
    }
}
