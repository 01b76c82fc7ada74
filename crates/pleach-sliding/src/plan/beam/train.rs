//! Learns the beam's weights from its own routes on generated instances.
//!
//! At each depth of a run that finishes, the state on the winning route is set against a few others
//! of that depth. A step of gradient descent on the softmax of their ranks makes it likelier to come
//! first. The next runs use the new weights.

use pleach_core::{Manager, Result};
use pleach_search::Space;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::features::{
    self, BLANK, ODD, OUTER_SQUARE, OUTER_STEPS, SQUARE, STEPS, WINDOW_CODES, WINDOWS,
};
use super::slides::{Layout, Slides, State};
use super::weights::{PHASES, RANK_SCALE, Tables, Weights, blank_feature, tether_feature};
use super::{BLANK_SHARE, Run};
use crate::Instance;
use crate::plan::goals::Goals;
use crate::plan::targets::PricedBoards;

/// The contest's sizes.
const SIZES: [usize; 5] = [6, 7, 8, 9, 10];

/// The instances of each size, and the steps of each of the draws that find their targets.
const INSTANCES: u64 = 120;
const DRAW_STEPS: u64 = 60_000;

const WIDTH: usize = 1000;

/// The size of a step in the first round. It falls to 0 by the last.
const FIRST_RATE: f32 = 0.01;

/// The states that a winner is set against.
const RIVALS: usize = 7;

/// The runs of each size in a round.
const RUNS: usize = 2;

/// Keeps a feature that is seldom met from taking large steps.
const DAMPING: f32 = 2.0;

type Sample = State<100, 136>;

/// The weights that training starts from: squares and steps that count more towards the edge, and
/// the border between tiles that are home and tiles that are not.
fn first_weights() -> Weights {
    let mut weights = Weights(vec![0.0; Weights::start_of(PHASES)]);
    let set = [(SQUARE, 1.0), (OUTER_SQUARE, 0.7), (STEPS, 0.38), (OUTER_STEPS, 0.26), (ODD, 2.0)];
    for (feature, weight) in set {
        weights.0[feature] = weight;
    }
    for (code, numbers) in &WINDOWS.features {
        let [a, b, c, d] = features::looks_of(*code).map(|look| (1..=BLANK).contains(&look));
        let border = [(a, b), (a, c), (b, d), (c, d)].iter().filter(|(x, y)| x != y).count();
        weights.0[usize::from(numbers[1])] = 0.44 * border as f32;
    }
    weights
}

/// The slope of the loss by each entry of one phase's tables.
struct Slopes {
    windows: Vec<f32>,
    /// By goal, then by cell.
    errands: Vec<f32>,
    features: Vec<f32>,
}

impl Slopes {
    fn new() -> Self {
        let features = vec![0.0; WINDOWS.wholes.end];
        Self { windows: vec![0.0; WINDOW_CODES], errands: vec![0.0; 100 * 100], features }
    }

    fn add(&mut self, slides: &Slides<'_, 100, 136>, state: &Sample, slope: f32) {
        for code in slides.windows(state) {
            self.windows[usize::from(code)] += slope;
        }
        let steps = |from: u8, to: u8| usize::from(slides.tables.errand(to, from).steps);
        for (cell, goal) in slides.tiles(state).filter(|(cell, goal)| cell != goal) {
            self.errands[usize::from(goal) * 100 + usize::from(cell)] += slope;
            self.features[tether_feature(steps(goal, state.home), steps(cell, goal))] += slope;
        }
        self.features[blank_feature(steps(state.blank, state.home))] += slope;
        self.features[ODD] += if state.is_odd { slope } else { 0.0 };
    }

    fn by_feature(mut self, size: usize) -> Vec<f32> {
        for (code, numbers) in &WINDOWS.features {
            let slope = self.windows[usize::from(*code)];
            if slope != 0.0 {
                for &feature in numbers {
                    self.features[usize::from(feature)] += slope;
                }
            }
        }
        for (entry, &slope) in self.errands.iter().enumerate().filter(|entry| *entry.1 != 0.0) {
            for (feature, amount) in features::of_tile(size, entry % 100, entry / 100) {
                self.features[feature] += slope * amount;
            }
        }
        self.features
    }
}

/// Runs the beam once and adds the slopes. Returns the route's share of the move limit.
fn learn_from_run(
    tables: &[Tables; PHASES],
    roots: &[Goals],
    slopes: &mut [Slopes; PHASES],
    rng: &mut Pcg64Mcg,
) -> f64 {
    let size = roots[0].board.size;
    let (layout, limit) = (Layout::new(size, roots), size.pow(3));
    let mut run = Run::<100, 136>::new(&layout, tables, roots, BLANK_SHARE);
    let mut depths: Vec<(usize, Vec<Sample>)> = Vec::new();
    while run.beam.goal().is_none() && depths.len() < limit && run.step(WIDTH) {
        let rivals = run.beam.states().choose_multiple(rng, RIVALS);
        depths.push((run.phase, rivals.cloned().collect()));
    }
    if let Some(route) = run.route() {
        let mut winner = run.slides(0, true).root(route.root, &roots[route.root]);
        for ((phase, states), way) in depths.iter_mut().zip(route.moves) {
            let slides = run.slides(*phase, true);
            slides.apply(&mut winner, way, 0);
            states.push(winner.clone());
            let least = states.iter().map(|state| state.rank).min().unwrap_or(0);
            let odds = |state: &Sample| ((least - state.rank) as f32 / RANK_SCALE).exp();
            let total: f32 = states.iter().map(odds).sum();
            for s in states.iter() {
                slopes[*phase].add(&slides, s, -odds(s) / total);
            }
            slopes[*phase].add(&slides, &winner, 1.0);
        }
    }
    depths.len() as f64 / (2 * limit) as f64
}

/// A few targets from each of four scan directions.
fn targets(size: usize, seed: u64) -> Result<Vec<Goals>> {
    let instance = Instance::generate(size, seed)?;
    let mut priced =
        PricedBoards::new(&Manager::builder().threads(1).build(), instance.board(), f64::INFINITY)?;
    let mut roots = Vec::new();
    for turn in 0..4 {
        let boards = priced.draw(turn, DRAW_STEPS)?;
        roots.extend(boards.iter().step_by(10).filter_map(|to| Goals::new(instance.board(), to)));
    }
    Ok(roots)
}

/// Trains for `rounds`, and returns the text of `weights.txt`. After each round, `report` gets the
/// mean share of the move limit that its routes took. The same arguments give the same weights.
pub fn train(seed: u64, rounds: usize, mut report: impl FnMut(f64)) -> Result<String> {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut pools = Vec::new();
    for size in SIZES {
        let pool = (0..INSTANCES.min(rounds as u64)).map(|_| targets(size, rng.random()));
        let mut pool = pool.collect::<Result<Vec<_>>>()?;
        pool.retain(|roots| !roots.is_empty());
        pools.push(pool);
    }
    let mut weights = first_weights();
    let mut squares = vec![0.0f32; weights.0.len()];
    for round in 0..rounds {
        let (mut gradient, mut shares) = (vec![0.0f32; weights.0.len()], 0.0);
        for (size, pool) in SIZES.into_iter().zip(&pools) {
            let (tables, mut slopes) = (weights.tables(size), [(); PHASES].map(|()| Slopes::new()));
            for _ in 0..RUNS {
                let Some(all) = pool.choose(rng) else { continue };
                let roots: Vec<Goals> = all.choose_multiple(rng, 6).cloned().collect();
                shares += learn_from_run(&tables, &roots, &mut slopes, rng);
            }
            for (phase, slopes) in slopes.into_iter().enumerate() {
                let slopes = slopes.by_feature(size);
                let additions = Weights::start_of(phase)..Weights::start_of(phase + 1);
                for range in [0..slopes.len(), additions] {
                    for (sum, slope) in gradient[range].iter_mut().zip(&slopes) {
                        *sum += slope;
                    }
                }
            }
        }
        let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32);
        let memory = (round as f32 / (round + 1) as f32).min(0.99);
        for ((weight, square), slope) in weights.0.iter_mut().zip(&mut squares).zip(gradient) {
            *square = memory * *square + (1.0 - memory) * slope * slope;
            *weight -= rate * slope / (square.sqrt() + DAMPING);
        }
        report(shares / (RUNS * SIZES.len()) as f64);
    }
    Ok(weights.to_text())
}

#[cfg(test)]
mod tests {
    #[test]
    fn training_gives_as_many_weights_as_are_saved() {
        let weights = super::train(1, 0, |_| ()).unwrap();
        let saved = include_str!("weights.txt");
        assert_eq!(weights.split_whitespace().count(), saved.split_whitespace().count());
    }
}
