//! Improving an order on a smaller copy of the system. With many tokens, the work grows as a power of their number, and the order
//! sets the exponent. So an order that is quick with a few tokens is likely to be quick with many.

use pleach_base::{Limits, work_done};
use pleach_core::Result;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::relations::Layout;
use crate::space::started;
use crate::system::System;

/// The copy gets more tokens once the best order takes fewer steps than this, plus the second number for each update.
const LEAST_COST: [u64; 2] = [150_000, 300];

/// After so many changes for each level that gained nothing, those numbers double, as the copy may be too small to show more.
const PATIENCE: usize = 16;

/// An order is handed out once it takes only this part of the steps of the last one.
const GAIN: f64 = 0.8;

/// A change moves up to so many neighbouring levels.
const LONGEST_BLOCK: usize = 4;

pub(super) struct Tuner<'a> {
    system: &'a System,
    limits: &'a Limits,
    /// The greatest initial value, and what that is in the copy.
    most: u64,
    tokens: u64,
    copy: System,
    /// The orders of the recipes, and how many of them have run on this copy.
    given: Vec<Layout>,
    tried: usize,
    best: Layout,
    /// The steps of the best order, unless none has finished on this copy.
    cost: Option<u64>,
    least_cost: u64,
    /// The best order's steps over those of the last one that was handed out, and the changes since it last got better.
    ratio: f64,
    failures: usize,
    rng: Pcg64Mcg,
}

impl<'a> Tuner<'a> {
    /// There is none unless some variable starts high enough to be scaled down.
    pub(super) fn new(system: &'a System, limits: &'a Limits) -> Option<Self> {
        let most = system
            .initial
            .iter()
            .filter_map(|&tokens| u64::try_from(tokens).ok())
            .max()
            .filter(|&most| most > 2)?;
        let least_cost = LEAST_COST[0] + LEAST_COST[1] * system.size() as u64;
        let (copy, rng, (given, best)) =
            (system.clone(), Pcg64Mcg::seed_from_u64(0), Default::default());
        let mut tuner = Self {
            system,
            limits,
            most,
            tokens: 0,
            copy,
            given,
            tried: 0,
            best,
            cost: None,
            least_cost,
            ratio: 0.0,
            failures: 0,
            rng,
        };
        tuner.add_tokens();
        Some(tuner)
    }

    pub(super) fn add(&mut self, layout: Layout) {
        self.given.push(layout);
    }

    /// Each place keeps enough tokens for any one event, if it has those.
    fn add_tokens(&mut self) {
        self.tokens = (self.tokens + 1 + self.tokens / 4).min(self.most);
        let scaled = |tokens: i64| {
            (tokens as u128 * u128::from(self.tokens)).div_ceil(self.most.into()) as i64
        };
        self.copy.initial = self
            .system
            .initial
            .iter()
            .map(|&tokens| if tokens > 0 { scaled(tokens) } else { tokens })
            .collect();
        for update in self.system.events.iter().flat_map(|event| &event.cases).flatten() {
            let tokens = &mut self.copy.initial[update.variable];
            *tokens = update.least.min(self.system.initial[update.variable]).max(*tokens);
        }
        (self.cost, self.failures) = (None, 0);
    }

    /// The steps that an order takes on the copy, if they are no more than `most`.
    fn cost_of(&self, layout: &Layout, most: u64) -> Result<Option<u64>> {
        let start = work_done();
        let mut engine = started(&self.copy, layout, self.limits)?;
        while let Some(left @ 1..) = most.checked_sub(work_done() - start) {
            if engine.advance(left as usize)?.is_some() {
                return Ok(Some(work_done() - start).filter(|&cost| cost <= most));
            }
        }
        Ok(None)
    }

    /// The best order with a block of levels moved, and perhaps turned round. Half of the moves are short.
    fn changed(&mut self) -> Layout {
        let (mut layout, rng) = (self.best.clone(), &mut self.rng);
        let longest = [1, LONGEST_BLOCK, layout.len()][rng.random_range(0..3)].min(layout.len());
        let len = rng.random_range(1..=longest);
        let from = rng.random_range(0..=layout.len() - len);
        let mut block = Vec::from_iter(layout.drain(from..from + len));
        if rng.random() {
            block.reverse();
        }
        let reach = if rng.random() { LONGEST_BLOCK } else { layout.len() };
        let to = rng.random_range(from.saturating_sub(reach)..=layout.len().min(from + reach));
        layout.splice(to..to, block);
        layout
    }

    /// Tries one order. Returns the best one if that has got much better.
    pub(super) fn advance(&mut self) -> Result<Option<Layout>> {
        let layout = match self.cost {
            None if !self.best.is_empty() => self.best.clone(),
            _ if self.tried < self.given.len() => {
                self.tried += 1;
                self.given[self.tried - 1].clone()
            }
            None => {
                (self.tried, self.least_cost) = (0, 2 * self.least_cost);
                return Ok(None);
            }
            Some(_) => self.changed(),
        };
        self.failures += 1;
        match self.cost_of(&layout, self.cost.unwrap_or(4 * self.least_cost))? {
            Some(cost) => {
                let ratio = self.cost.map_or(1.0, |before| cost as f64 / before as f64);
                self.failures *= usize::from(ratio > 0.98);
                (self.best, self.cost, self.ratio) = (layout, Some(cost), self.ratio * ratio);
            }
            None if self.cost.is_none() && !self.best.is_empty() => self.least_cost *= 2,
            None => {}
        }
        if self.failures > PATIENCE * self.best.len() && self.cost.is_some() {
            (self.least_cost, self.failures, self.tried) = (2 * self.least_cost, 0, 0);
        }
        if self.cost.is_some_and(|cost| cost < self.least_cost)
            && self.tokens < self.most
            && self.tried == self.given.len()
        {
            self.add_tokens();
        }
        let is_news = self.cost.is_some() && self.ratio < GAIN;
        self.ratio = if is_news { 1.0 } else { self.ratio };
        Ok(is_news.then(|| self.best.clone()))
    }
}
