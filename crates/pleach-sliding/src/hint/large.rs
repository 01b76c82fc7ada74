//! The bound past 4×4: the cheapest path of the relaxed diagram, in Manhattan distance.
//!
//! Each cell takes the tile of its kind that is nearest, less that tile's price, and the prices of
//! all tiles are added. A real route uses each tile once, so the bound holds for any prices.

use std::hash::{Hash, Hasher};

use pleach_core::{Manager, Result};

use super::Distance;
use crate::plan::goals::{items, manhattan};
use crate::plan::targets::priced;
use crate::source::Priced;
use crate::symmetry::Symmetry;
use crate::trees::Trees;
use crate::{Board, Move};

/// Low, so that the prices suit the cheapest path and not the typical one.
const TEMPERATURE: f64 = 0.3;

/// The share of the time for building and pricing the relaxed diagram, which leaves most to B*.
const SET_UP_SHARE: f64 = 0.25;

/// A sum of prices may be off by this much, through rounding.
const ROUNDING: f64 = 1e-6;

/// A board, and the price of each cell's tile. Only the board tells states apart.
#[derive(Clone)]
pub(super) struct PricedBoard(Board, Vec<f32>);

impl PartialEq for PricedBoard {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for PricedBoard {}

impl Hash for PricedBoard {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

pub(super) struct Relaxation {
    priced: Priced<Trees>,
    /// By cell, then by cell.
    steps: Vec<Vec<f64>>,
}

impl Relaxation {
    pub(super) fn new(manager: &Manager, board: &Board) -> Result<(Self, PricedBoard)> {
        let left = manager.limits().budget().remaining();
        let seconds = left.map_or(0.0, |left| SET_UP_SHARE * left.as_secs_f64());
        let items = items(board, Symmetry::ALL[0], manhattan);
        // The smallest relaxed diagram takes no time to speak of, and a hint needs some bound.
        let unhurried = manager.within(&pleach_core::Budget::new());
        let mut priced = priced(&unhurried, board, items, TEMPERATURE, seconds)?;
        let prices = priced.prices()?.iter().map(|&price| price as f32).collect();
        let cells = 0..board.tiles.len();
        let from = |from| cells.clone().map(|to| manhattan(board.size, from, to).into()).collect();
        let steps = cells.clone().map(from).collect();
        Ok((Self { priced, steps }, PricedBoard(board.clone(), prices)))
    }
}

impl Distance for Relaxation {
    type State = PricedBoard;

    fn after(&self, state: &PricedBoard, way: Move) -> Option<PricedBoard> {
        let mut after = PricedBoard(state.0.after(&[way]).ok()?, state.1.clone());
        after.1.swap(state.0.blank, after.0.blank);
        Some(after)
    }

    fn least_moves(&self, PricedBoard(board, prices): &PricedBoard) -> i32 {
        let weights = |cell: usize, weights: &mut [f64]| {
            for ((&tile, &price), &steps) in board.tiles.iter().zip(prices).zip(&self.steps[cell]) {
                let weight = &mut weights[usize::from(tile)];
                *weight = weight.min(if tile == 0 { 0.0 } else { steps } - f64::from(price));
            }
        };
        let sum =
            self.priced.least_relaxed(weights) + prices.iter().copied().map(f64::from).sum::<f64>();
        let least = (sum - ROUNDING).ceil().min(1e6) as i32;
        if least > 0 { least } else { i32::from(!board.is_perfect()) }
    }

    fn heap_bytes(&self) -> usize {
        5 * self.steps.len() + 32
    }
}
