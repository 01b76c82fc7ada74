//! The learned weights, and the tables that a beam reads in their place.

use super::features::{self, BLANK_STEPS, FAR, ODD, TETHERS, WINDOW_CODES, WINDOWS};
use crate::plan::goals::{manhattan, offset};

/// A route has three phases, each with weights of its own for all but the whole windows.
pub(super) const PHASES: usize = 3;

/// The units of a rank in a weight of 1, which makes a state e times less likely to win.
pub(super) const RANK_SCALE: f32 = 48.0;

/// The units of a saved `i16` in a weight of 1, so that rounding loses far less than a unit of rank.
const SAVED_SCALE: f32 = 500.0;

/// The phase of a state whose tiles are `distance` steps from their goals in all.
pub(super) fn phase(size: usize, distance: usize) -> usize {
    usize::from(5 * distance < 3 * size * size) + usize::from(distance < 2 * size)
}

/// A weight for each feature, then what each phase adds to those that are not whole windows.
pub(super) struct Weights(pub(super) Vec<f32>);

impl Weights {
    /// Those that `examples/train.rs` wrote.
    pub(super) fn learned() -> Self {
        let lines = include_str!("weights.txt").lines().filter(|line| !line.starts_with('#'));
        let saved = lines.flat_map(str::split_whitespace).filter_map(|n| n.parse::<i16>().ok());
        Self(saved.map(|number| f32::from(number) / SAVED_SCALE).collect())
    }

    pub(super) fn to_text(&self) -> String {
        let header = "# Written by examples/train.rs. features.rs says what they weigh.\n";
        let saved = |weight: &f32| ((weight * SAVED_SCALE).round() as i16).to_string();
        let line = |weights: &[f32]| Vec::from_iter(weights.iter().map(saved)).join(" ") + "\n";
        header.to_owned() + &self.0.chunks(24).map(line).collect::<String>()
    }

    /// Where a phase's additions start.
    pub(super) fn start_of(phase: usize) -> usize {
        WINDOWS.wholes.end + phase * WINDOWS.wholes.start
    }

    /// The weight of each feature in a phase, in units of rank.
    fn in_phase(&self, phase: usize) -> Vec<f32> {
        let added = self.0[Self::start_of(phase)..Self::start_of(phase + 1)].iter();
        let sums = self.0[..WINDOWS.wholes.end].iter().zip(added.chain(std::iter::repeat(&0.0)));
        sums.map(|(shared, added)| (shared + added) * RANK_SCALE).collect()
    }

    pub(super) fn tables(&self, size: usize) -> [Tables; PHASES] {
        std::array::from_fn(|phase| Tables::new(&self.in_phase(phase), size))
    }
}

/// A tile on one cell with its goal on another.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Errand {
    pub(super) rank: i16,
    pub(super) look: u8,
    pub(super) steps: u8,
}

/// One phase's weights for one size.
pub(super) struct Tables {
    pub(super) windows: Box<[i16; WINDOW_CODES]>,
    /// By goal, then by cell.
    errands: Box<[[Errand; 256]; 256]>,
    /// By the steps from a tile's goal to the blank's, then by those from the tile to its goal.
    tethers: [[i32; 32]; 32],
    blank: [i32; 32],
    pub(super) odd: i32,
}

fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

pub(super) fn tether_feature(between_goals: usize, steps: usize) -> usize {
    TETHERS + between_goals.min(FAR - 1) * 4 + steps.min(3)
}

pub(super) fn blank_feature(steps: usize) -> usize {
    BLANK_STEPS + steps.min(FAR - 1)
}

impl Tables {
    fn new(weights: &[f32], size: usize) -> Self {
        let mut windows = boxed(0);
        for (code, features) in &WINDOWS.features {
            let sum: f32 = features.iter().map(|&feature| weights[usize::from(feature)]).sum();
            windows[usize::from(*code)] = sum as i16;
        }
        let mut errands = boxed([Errand::default(); 256]);
        let cells = 0..size * size;
        for (goal, cell) in cells.clone().flat_map(|goal| cells.clone().map(move |c| (goal, c))) {
            if goal != cell {
                let features = features::of_tile(size, cell, goal);
                let rank: f32 = features.iter().map(|&(of, amount)| weights[of] * amount).sum();
                let look = features::look(offset(size, cell, goal));
                let steps = manhattan(size, cell, goal) as u8;
                errands[goal][cell] = Errand { rank: rank as i16, look, steps };
            }
        }
        let tether = |far, steps| i32::from(steps > 0) * weights[tether_feature(far, steps)] as i32;
        let tethers = std::array::from_fn(|far| std::array::from_fn(|steps| tether(far, steps)));
        let blank = std::array::from_fn(|steps| weights[blank_feature(steps)] as i32);
        Self { windows, errands, tethers, blank, odd: weights[ODD] as i32 }
    }

    #[inline(always)]
    pub(super) fn errand(&self, goal: u8, cell: u8) -> Errand {
        self.errands[usize::from(goal)][usize::from(cell)]
    }

    /// What a tile adds to a rank by itself, where the blank's goal is `home`.
    #[inline(always)]
    pub(super) fn tile(&self, goal: u8, cell: u8, home: u8) -> i32 {
        let (errand, far) = (self.errand(goal, cell), self.errand(goal, home).steps);
        i32::from(errand.rank) + self.tethers[usize::from(far % 32)][usize::from(errand.steps % 32)]
    }

    #[inline(always)]
    pub(super) fn blank(&self, home: u8, cell: u8) -> i32 {
        self.blank[usize::from(self.errand(home, cell).steps % 32)]
    }
}
