//! Summing, minimising or maximising variables out of a product, without building that.

use num_bigint::BigUint;
use pleach_base::{Arithmetic, Number, Result};

use super::{Calculation, Split};
use crate::apply::cache::Key;
use crate::apply::codes::ELIMINATION;
use crate::apply::operator::Operands;
use crate::apply::recursion::{self, Glance, Next, Recursion};
use crate::apply::{Applier, Layout, Reach, top_level};
use crate::store::{Edge, Leaves, View};

/// A double is scaled by at most so many bits at a time, so that a factor is never infinite where the result is not.
const MOST_FLOAT_BITS: u64 = 960;

/// So many doublings take any double but zero to infinity.
const FLOAT_RANGE_BITS: usize = 2100;

/// `join` combines the values of the listed variables. It is a sum, a minimum or a maximum.
pub(crate) struct Elimination<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) join: Calculation,
}

/// A call that is under way.
#[derive(Clone, Copy, Default)]
pub(in crate::apply) struct Frame {
    split: Split,
    /// The first of the values that were asked about, and the level of that call.
    start: u32,
    below: u32,
    /// On a listed level, the answers so far, joined.
    so_far: Option<Edge>,
}

impl Elimination<'_> {
    #[inline(always)]
    fn times(&self) -> Calculation {
        Calculation { operator: Arithmetic::Multiply, ..self.join }
    }

    /// The sum of `answer` over `values` values of one variable, and over all of the listed ones on some levels.
    #[inline(always)]
    fn repeated(
        &self,
        applier: &mut Applier<'_>,
        answer: Edge,
        values: u32,
        levels: [u32; 2],
    ) -> Result<Edge> {
        let is_single = values == 1 && levels[0] >= levels[1].min(self.layout.end);
        if is_single || answer == Edge::FALSE || self.join.operator != Arithmetic::Add {
            return Ok(answer);
        }
        self.scaled(applier, answer, values, levels)
    }

    #[inline(never)]
    fn scaled(
        &self,
        applier: &mut Applier<'_>,
        mut answer: Edge,
        values: u32,
        levels: [u32; 2],
    ) -> Result<Edge> {
        let listed = &self.layout.levels;
        let [from, to] = levels.map(|level| listed.partition_point(|&above| above < level));
        let mut skipped = &listed[from..to];
        if self.join.leaves == Leaves::Exact && self.layout.is_boolean() && skipped.len() > 32 {
            return self.multiplied(
                applier,
                answer,
                (BigUint::from(values) << skipped.len()).into(),
            );
        } else if self.layout.is_boolean() {
            skipped = &skipped[..skipped.len().min(FLOAT_RANGE_BITS)];
        }
        let (mut small, mut large) = (u64::from(values), None::<BigUint>);
        for &level in skipped {
            if small > u32::MAX.into() {
                let product = large.take().map_or(small.into(), |large| large * small);
                small = 1;
                if self.join.leaves == Leaves::Float && product.bits() > MOST_FLOAT_BITS {
                    answer = self.multiplied(applier, answer, product.into())?;
                } else {
                    large = Some(product);
                }
            }
            small *= u64::from(applier.order.size(level));
        }
        let factor = match (large, i64::try_from(small)) {
            (None, Ok(1)) => return Ok(answer),
            (None, Ok(small)) => small.into(),
            (large, _) => (large.unwrap_or_else(|| 1u8.into()) * small).into(),
        };
        self.multiplied(applier, answer, factor)
    }

    fn multiplied(&self, applier: &mut Applier<'_>, f: Edge, factor: Number) -> Result<Edge> {
        let factor = applier.arena.make_leaf(self.join.leaves, &factor)?;
        applier.calculate_within(self.times(), [f, factor])
    }

    /// Takes the answer for the last values of a call.
    #[inline(always)]
    fn take(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut Frame,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        let (level, end) = (frame.split.fork.level, frame.split.fork.end);
        let is_listed = self.layout.role(level).is_listed();
        let values = if is_listed { end - std::mem::replace(&mut frame.start, end) } else { 1 };
        let answer = self.repeated(applier, answer, values, [level + 1, frame.below])?;
        if !is_listed {
            return frame.split.build(applier, key.operands, answer);
        }
        let all = match frame.so_far {
            Some(so_far) => applier.calculate_within(self.join, [so_far, answer])?,
            None => answer,
        };
        frame.so_far = Some(all);
        Ok(frame.split.next(applier, key.operands).map_or(Next::Done(all), Next::Ask))
    }

    /// Goes on with a call as long as its questions need no recursion of this operation.
    #[inline(always)]
    fn advance(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut Frame,
        mut answer: Option<Edge>,
        mut children: [Edge; 2],
    ) -> Result<Next<[Edge; 2]>> {
        loop {
            if let Some(answer) = answer {
                match self.take(applier, key, frame, answer)? {
                    Next::Ask(next) => children = next,
                    done => return Ok(done),
                }
            }
            if children.contains(&Edge::FALSE) {
                answer = Some(Edge::FALSE);
                continue;
            }
            frame.below = top_level(applier.arena.view(), Operands(children));
            if frame.below < self.layout.end {
                return Ok(Next::Ask(children));
            }
            answer = Some(applier.calculate_within(self.times(), children)?);
        }
    }
}

/// No call has a zero, or lies below all listed levels.
impl Recursion for Elimination<'_> {
    type Call = [Edge; 2];
    type Frame = Frame;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, _: View<'_>, [f, g]: [Edge; 2]) -> Glance {
        let code = ELIMINATION + 2 * self.join.operator as u32 + self.join.leaves as u32;
        Glance::Open(Key::new(self.layout.code + code, [f.min(g), f.max(g)]), Edge::FALSE)
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Frame, Next<[Edge; 2]>)> {
        let level = top_level(applier.arena.view(), Operands(key.operands));
        let (split, first) = Split::new(applier, key.operands, level);
        let mut frame = Frame { split, ..Frame::default() };
        let next = self.advance(applier, key, &mut frame, None, first)?;
        Ok((frame, next))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut Frame,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        self.advance(applier, key, frame, Some(answer), [Edge::FALSE; 2])
    }
}

impl Applier<'_> {
    /// The product of `operands`, with the variables of a set joined out.
    pub(crate) fn eliminate(
        &mut self,
        mut elimination: Elimination<'_>,
        operands: [Edge; 2],
    ) -> Result<Edge> {
        let top = top_level(self.arena.view(), Operands(operands));
        let answer = if top >= elimination.layout.end || operands.contains(&Edge::FALSE) {
            self.calculate(elimination.times(), operands)?
        } else {
            recursion::run(&mut elimination, self, operands)?
        };
        elimination.repeated(self, answer, 1, [0, top])
    }
}
