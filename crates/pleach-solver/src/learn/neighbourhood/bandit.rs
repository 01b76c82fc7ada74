//! A choice among a few options, by their gains for each step of late.

use rand::Rng;

/// What is left of the past after each try.
const MEMORY: f64 = 0.997;

/// Each option counts as having had so many gains more, so that none is forgotten. While none gains, all get equal steps.
const HOPE: f64 = 0.5;

#[derive(Clone, Copy, Default)]
struct Arm {
    gains: f64,
    steps: f64,
}

pub(super) struct Bandit(Vec<Arm>);

impl Bandit {
    pub(super) fn new(arms: usize) -> Self {
        Self(vec![Arm::default(); arms])
    }

    pub(super) fn note(&mut self, arm: usize, has_gained: bool, steps: u64) {
        for Arm { gains, steps } in &mut self.0 {
            (*gains, *steps) = (*gains * MEMORY, *steps * MEMORY);
        }
        self.0[arm].gains += f64::from(has_gained);
        self.0[arm].steps += steps as f64;
    }

    /// The first option is always possible.
    pub(super) fn choose(&self, rng: &mut impl Rng, is_possible: impl Fn(usize) -> bool) -> usize {
        let prior = 1.0 + self.0.iter().map(|arm| arm.steps).sum::<f64>() / 50.0;
        let rate = |arm: &Arm| (arm.gains + HOPE) / (arm.steps + prior);
        let weight = |(place, arm)| if is_possible(place) { rate(arm).powi(2) } else { 0.0 };
        let weights = Vec::from_iter(self.0.iter().enumerate().map(weight));
        let mut left = rng.random::<f64>() * weights.iter().sum::<f64>();
        let is_reached = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_reached).unwrap_or(0)
    }
}
