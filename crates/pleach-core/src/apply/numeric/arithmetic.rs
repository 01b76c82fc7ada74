//! An operator on two numeric diagrams: a recursion, which gives up for a sweep if it is large and all variables are Boolean.

use pleach_base::{Arithmetic, Number, Result};

use super::Split;
use crate::apply::cache::Key;
use crate::apply::codes::ARITHMETIC;
use crate::apply::depth_first::{MORE_INNER_STEPS, MORE_STEPS, STEPS_PER_LEVEL};
use crate::apply::operator::{OnNumbers, Operands, Operator};
use crate::apply::recursion::{self, Glance, Next, Recursion};
use crate::apply::{Applier, Reach, top_level};
use crate::job::{AHEAD, Job};
use crate::kind::BddKind;
use crate::store::{Arena, BOTTOM, Edge, Leaves, View};
use crate::sweep::{Ascent, Band, Rows};

/// An operator, and what the leaves of its operands and its result are.
#[derive(Clone, Copy)]
pub(crate) struct Calculation {
    pub(crate) operator: Arithmetic,
    pub(crate) leaves: Leaves,
}

impl Calculation {
    /// The word of the result for two leaves, unless a number is too large for one.
    #[inline(always)]
    fn on_words(self, view: View<'_>, [f, g]: [Edge; 2]) -> Option<u64> {
        let (a, b) = (view.word(f)?, view.word(g)?);
        if self.leaves == Leaves::Exact {
            return self.operator.on_small(a as i64, b as i64).map(|small| small as u64);
        }
        let float = self.operator.on_floats(f64::from_bits(a), f64::from_bits(b));
        Some(Number::normal(float).to_bits())
    }

    #[inline(never)]
    fn on_fractions(self, job: &Job<'_>, arena: &mut Arena, leaves: [Edge; 2]) -> Result<Edge> {
        job.check()?;
        let [a, b] = leaves.map(|leaf| arena.view().fraction(leaf));
        arena.make_leaf(Leaves::Exact, &self.operator.on_fractions(&a, &b)?.into())
    }

    #[inline(always)]
    pub(super) fn on_leaves(
        self,
        job: &Job<'_>,
        arena: &mut Arena,
        leaves: [Edge; 2],
    ) -> Result<Edge> {
        match self.on_words(arena.view(), leaves) {
            Some(word) => arena.make_word(word),
            None => self.on_fractions(job, arena, leaves),
        }
    }

    /// Goes on with a call as long as it asks only about leaves. Those would crowd the cache, and gain nothing by it.
    #[inline(always)]
    fn past_leaves(
        self,
        applier: &mut Applier<'_>,
        key: Key,
        split: &mut Split,
        mut next: Next<[Edge; 2]>,
    ) -> Result<Next<[Edge; 2]>> {
        while let Next::Ask(children) = next
            && top_level(applier.arena.view(), Operands(children)) == BOTTOM
        {
            let answer = self.on_leaves(&applier.job, applier.arena, children)?;
            next = split.build(applier, key.operands, answer)?;
        }
        Ok(next)
    }
}

impl Recursion for Calculation {
    type Call = [Edge; 2];
    type Frame = Split;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, view: View<'_>, [f, g]: [Edge; 2]) -> Glance {
        let (one, sorted) = (self.leaves.one(), [f.min(g), f.max(g)]);
        let operands = match self.operator {
            Arithmetic::Add if sorted[0] == Edge::FALSE => return Glance::Known(sorted[1]),
            Arithmetic::Subtract if g == Edge::FALSE => return Glance::Known(f),
            Arithmetic::Multiply if f == Edge::FALSE || view.is_word(g, one) => {
                return Glance::Known(f);
            }
            Arithmetic::Multiply if g == Edge::FALSE || view.is_word(f, one) => {
                return Glance::Known(g);
            }
            Arithmetic::Min | Arithmetic::Max if f == g => return Glance::Known(f),
            Arithmetic::Subtract | Arithmetic::Divide => [f, g],
            _ => sorted,
        };
        let code = ARITHMETIC + 2 * self.operator as u32 + self.leaves as u32;
        Glance::Open(Key::new(code, operands), Edge::FALSE)
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Split, Next<[Edge; 2]>)> {
        let level = top_level(applier.arena.view(), Operands(key.operands));
        let (mut split, first) = Split::new(applier, key.operands, level);
        let next = self.past_leaves(applier, key, &mut split, Next::Ask(first))?;
        Ok((split, next))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        split: &mut Split,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        let next = split.build(applier, key.operands, answer)?;
        self.past_leaves(applier, key, split, next)
    }
}

/// Turns each row of two leaves into one whose edges both lead to the result, and which therefore needs no node.
pub(super) struct AtLeaves<'a>(pub(super) Calculation, pub(super) Job<'a>);

impl Ascent for AtLeaves<'_> {
    fn combine(&mut self, arena: &mut Arena, bands: &[Band], rows: &mut [Rows]) -> Result<u32> {
        let Self(calculation, job) = self;
        if bands[0].level != BOTTOM {
            return Ok(bands[0].level);
        }
        for (band, rows) in bands.iter().zip(rows) {
            let pairs = rows.edges[band.first_link as usize..].as_chunks_mut::<2>().0;
            for stretch in pairs.chunks_mut(8 * AHEAD) {
                job.check()?;
                stretch.as_flattened().iter().for_each(|&leaf| arena.view().prefetch(leaf));
                for word in
                    stretch.iter().filter_map(|&pair| calculation.on_words(arena.view(), pair))
                {
                    arena.prefetch_word(word);
                }
                for pair in stretch {
                    *pair = [calculation.on_leaves(job, arena, *pair)?; 2];
                }
            }
        }
        Ok(0)
    }
}

impl Applier<'_> {
    pub(crate) fn calculate(
        &mut self,
        calculation: Calculation,
        operands: [Edge; 2],
    ) -> Result<Edge> {
        self.calculate_in(calculation, operands, MORE_STEPS)
    }

    /// The same, as a step of another operation.
    #[inline(always)]
    pub(super) fn calculate_within(
        &mut self,
        calculation: Calculation,
        operands: [Edge; 2],
    ) -> Result<Edge> {
        self.calculate_in(calculation, operands, MORE_INNER_STEPS)
    }

    /// The recursion may take `more` times the first steps of an apply.
    #[inline(always)]
    fn calculate_in(
        &mut self,
        calculation: Calculation,
        operands: [Edge; 2],
        more: usize,
    ) -> Result<Edge> {
        match calculation.glance(self.arena.view(), operands) {
            Glance::Known(answer) => Ok(answer),
            _ if top_level(self.arena.view(), Operands(operands)) == BOTTOM => {
                calculation.on_leaves(&self.job, self.arena, operands)
            }
            Glance::Open(key, _) => self.calculate_open(calculation, key, more),
        }
    }

    #[inline(never)]
    fn calculate_open(
        &mut self,
        mut calculation: Calculation,
        key: Key,
        more: usize,
    ) -> Result<Edge> {
        self.workspace.far.prepare()?;
        if let Some(answer) = self.workspace.far.get(key) {
            return Ok(answer);
        }
        let (tuning, levels) = (self.job.tuning, self.order.by_level().len());
        let steps = match tuning.steps {
            _ if !tuning.sweeps || !self.order.is_boolean() => usize::MAX,
            0 => 0,
            first => first.saturating_mul(more).saturating_add(STEPS_PER_LEVEL * levels),
        };
        let first_pause = steps.min(tuning.steps).min(crate::job::BLOCK);
        let descend =
            |applier: &mut Self| recursion::descend(&mut calculation, applier, key, first_pause);
        if let Some(answer) = self.attempt(steps, descend)?.flatten() {
            return Ok(answer);
        }
        let answer = match calculation.operator {
            Arithmetic::Add => self.sweep_numbers::<OnNumbers<true, false>>(calculation, key),
            Arithmetic::Multiply => self.sweep_numbers::<OnNumbers<false, true>>(calculation, key),
            _ => self.sweep_numbers::<OnNumbers<false, false>>(calculation, key),
        }?;
        self.workspace.far.set(key, answer);
        Ok(answer)
    }

    fn sweep_numbers<O: Operator<2>>(
        &mut self,
        calculation: Calculation,
        key: Key,
    ) -> Result<Edge> {
        self.sweep::<BddKind, O, 2>(
            O::call(key.operands),
            Some(&mut AtLeaves(calculation, self.job)),
        )
    }
}
