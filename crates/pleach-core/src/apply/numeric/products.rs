//! A large product of matrices: a sweep down the product of the operands, with one sweep for all sums of each level.

use pleach_base::{Arithmetic, Buffer, Error, Result};

use super::arithmetic::AtLeaves;
use super::{Calculation, Elimination};
use crate::apply::operator::{Call, OnNumbers, Operator};
use crate::apply::{Applier, Layout, Workspace};
use crate::job::Job;
use crate::kind::BddKind;
use crate::store::{Arena, Edge};
use crate::sweep::{Ascent, Band, Rows};
use crate::var::Order;

/// The sweep has a row on each summed level that a path skips, where the recursion scales once. Up to so many levels,
/// which is more than any matrix has, that costs less than the sweep gains.
const MOST_SUMMED: usize = 64;

type Plus = OnNumbers<true, false>;
type Times = OnNumbers<false, true>;

/// The way up.
struct Sums<'a> {
    layout: &'a Layout,
    plus: Calculation,
    order: &'a Order,
    job: Job<'a>,
    ceiling: usize,
    workspace: Workspace,
    /// The sums of a level that are open, and their results.
    calls: Buffer<Call<2>>,
    results: Buffer<Edge>,
}

fn pairs_of<'a>(band: &Band, rows: &'a mut Rows) -> &'a mut [[Edge; 2]] {
    rows.edges[band.first_link as usize..].as_chunks_mut().0
}

impl Ascent for Sums<'_> {
    fn combine(&mut self, arena: &mut Arena, bands: &[Band], rows: &mut [Rows]) -> Result<u32> {
        let level = bands[0].level;
        if !self.layout.role(level).is_listed() {
            let times = Calculation { operator: Arithmetic::Multiply, ..self.plus };
            return AtLeaves(times, self.job).combine(arena, bands, rows);
        }
        self.calls.clear();
        for (band, rows) in bands.iter().zip(&mut *rows) {
            let mut open = pairs_of(band, rows)
                .iter()
                .map(|&pair| Plus::call(pair))
                .filter(|call| call.is_open);
            open.try_for_each(|call| self.calls.push(call))?;
        }
        self.results.reset(self.calls.len())?;
        if !self.calls.is_empty() {
            let mut applier = Applier::on(arena, self.order, &mut self.workspace, self.job);
            applier.ceiling = self.ceiling;
            let at_leaves = &mut AtLeaves(self.plus, self.job);
            applier.sweep_all::<BddKind, Plus, 2>(
                &self.calls,
                &mut self.results,
                Some(at_leaves),
            )?;
        }
        let mut results = self.results.iter().copied();
        for (band, rows) in bands.iter().zip(rows) {
            for pair in pairs_of(band, rows) {
                let call = Plus::call(*pair);
                let sum = if call.is_open { results.next() } else { None };
                *pair = [sum.unwrap_or(call.edge); 2];
            }
        }
        Ok(level)
    }

    fn stops(&self) -> &[u32] {
        &self.layout.levels
    }
}

impl Applier<'_> {
    fn sweep_products(
        &mut self,
        layout: &Layout,
        plus: Calculation,
        operands: [Edge; 2],
    ) -> Result<Edge> {
        let (order, job, ceiling, memory) = (self.order, self.job, self.ceiling, self.job.memory());
        let workspace =
            Workspace { sweep: self.workspace.inner_sweep.take(), ..Workspace::new(memory) };
        let (calls, results) = (Buffer::new(memory), Buffer::new(memory));
        let mut sums = Sums { layout, plus, order, job, ceiling, workspace, calls, results };
        let answer = self.sweep::<BddKind, Times, 2>(Times::call(operands), Some(&mut sums))?;
        self.workspace.inner_sweep = sums.workspace.sweep;
        Ok(answer)
    }

    /// The product of `operands`, summed over the variables of a set: depth first, or by a sweep if that takes long.
    pub(crate) fn sum_of_products(
        &mut self,
        layout: &Layout,
        plus: Calculation,
        operands: [Edge; 2],
    ) -> Result<Edge> {
        let recurse =
            |applier: &mut Self| applier.eliminate(Elimination { layout, join: plus }, operands);
        let may_sweep =
            self.job.tuning.sweeps && self.order.is_boolean() && !operands.contains(&Edge::FALSE);
        if !may_sweep || !(1..=MOST_SUMMED).contains(&layout.levels.len()) {
            return recurse(self);
        } else if let Some(answer) = self.attempt(self.job.tuning.product_steps, recurse)? {
            return Ok(answer);
        }
        match self.sweep_products(layout, plus, operands) {
            // The recursion needs less memory.
            Err(Error::MemoryLimit { .. } | Error::OutOfMemory) => recurse(self),
            outcome => outcome,
        }
    }
}
