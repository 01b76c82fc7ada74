//! Cheap perfect boards, from the priced source.

use pleach_core::{Manager, Mdd, Result};

use super::goals::items;
use crate::source::{Item, Priced, Source};
use crate::symmetry::Symmetry;
use crate::trees::{MeetingArms, Trees};
use crate::{Blank, Board};

const TEMPERATURE: f64 = 3.0;

/// About how long a node of the relaxed diagram takes to build and to price, in seconds.
const RELAXED_NODE: f64 = 1.5e-6;

/// The fewest and the most columns that it remembers.
const COLUMNS: (usize, usize) = (5, 11);

/// After a draw that comes up empty, the temperature rises by this factor.
const HEATING: f64 = 1.3;

pub(crate) struct PricedBoards {
    board: Board,
    priced: Priced<Trees>,
    temperature: f64,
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
    let own = manager.sibling();
    let trees = Trees::new(&own, board.size, Blank::Anywhere)?;
    let relaxed = Mdd::build(&own, &MeetingArms { trees: &trees, columns })?;
    Priced::new(manager, trees, &relaxed, items, temperature)
}

impl PricedBoards {
    /// Takes about `seconds` before its first draw.
    pub(crate) fn new(manager: &Manager, board: &Board, seconds: f64) -> Result<Self> {
        let priced = priced(manager, board, items(board, Symmetry::ALL[0]), TEMPERATURE, seconds)?;
        Ok(Self { board: board.clone(), priced, temperature: TEMPERATURE })
    }

    pub(crate) fn steps(&self) -> u64 {
        self.priced.steps()
    }

    /// Boards, cheapest first. Each of eight turns scans the board in another direction.
    pub(crate) fn draw(&mut self, turn: usize, steps: u64) -> Result<Vec<Board>> {
        let symmetry = Symmetry::ALL[turn % Symmetry::ALL.len()];
        self.priced.set_items(items(&self.board, symmetry))?;
        let turned_back =
            |tiles: Vec<u32>| Ok(symmetry.inverse().board(&Board::from_values(&tiles)?));
        let boards = self.priced.draw(steps).map(|tiles| turned_back(tiles?));
        let boards = boards.collect::<Result<Vec<_>>>()?;
        if boards.is_empty() {
            self.temperature = (self.temperature * HEATING).min(30.0 * TEMPERATURE);
            self.priced.set_temperature(self.temperature);
        }
        Ok(boards)
    }
}
