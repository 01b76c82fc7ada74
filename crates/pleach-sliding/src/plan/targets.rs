//! Cheap perfect boards, from the priced source.

use pleach_core::{Manager, Mdd, Result};

use super::goals::{items, squared};
use crate::source::{Item, Priced};
use crate::symmetry::Symmetry;
use crate::trees::{MeetingArms, Trees};
use crate::{Blank, Board};

const TEMPERATURE: f64 = 3.0;

/// About how long a node of the relaxed diagram takes to build and to price, in seconds.
const RELAXED_NODE: f64 = 1.5e-6;

/// The fewest and the most columns that it remembers. Each one more doubles the diagram.
const COLUMNS: (usize, usize) = (5, 11);

/// After a draw that comes up empty, the temperature rises by this factor.
const HEATING: f64 = 1.3;

pub(super) struct PricedBoards {
    board: Board,
    priced: Priced<Trees>,
}

/// The priced source for a board's size. Its relaxed diagram remembers as many columns as can be
/// built and priced in `seconds`.
pub(crate) fn priced(
    manager: &Manager,
    board: &Board,
    items: Vec<Item>,
    temperature: f64,
    seconds: f64,
) -> Result<Priced<Trees>> {
    let nodes = seconds / RELAXED_NODE / board.tiles.len() as f64;
    let columns = (nodes.log2() as usize).saturating_sub(1).clamp(COLUMNS.0, COLUMNS.1);
    let sibling = manager.sibling();
    let trees = Trees::new(&sibling, board.size, Blank::Anywhere)?;
    let relaxed = Mdd::build(&sibling, &MeetingArms { trees: &trees, columns })?;
    Priced::new(manager, trees, &relaxed, items, temperature)
}

impl PricedBoards {
    /// Takes about `seconds` before its first draw.
    pub(super) fn new(manager: &Manager, board: &Board, seconds: f64) -> Result<Self> {
        let items = items(board, Symmetry::ALL[0], squared);
        let priced = priced(manager, board, items, TEMPERATURE, seconds)?;
        Ok(Self { board: board.clone(), priced })
    }

    pub(super) fn steps(&self) -> u64 {
        self.priced.steps()
    }

    /// Boards, cheapest first. Each of eight turns scans the board in another direction.
    pub(super) fn draw(&mut self, turn: usize, steps: u64) -> Result<Vec<Board>> {
        let symmetry = Symmetry::ALL[turn % Symmetry::ALL.len()];
        self.priced.set_items(items(&self.board, symmetry, squared))?;
        let drawn = self.priced.draw(steps)?;
        if drawn.is_empty() {
            self.priced.heat(HEATING, 30.0 * TEMPERATURE);
        }
        let back = symmetry.inverse();
        drawn.iter().map(|tiles| Ok(back.board(&Board::from_values(tiles)?))).collect()
    }
}
