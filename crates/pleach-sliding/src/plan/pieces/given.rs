//! A route to a given board, which is long but certain.

use pleach_core::Budget;

use super::corner::{Corner, SOLVED};
use super::table::Table;
use super::{lines, near};
use crate::Move;
use crate::plan::goals::Goals;

/// Tiles that are named by their goals, and the moves so far.
struct Shuffle {
    size: usize,
    goals: Vec<usize>,
    blank: usize,
    moves: Vec<Move>,
}

impl Shuffle {
    fn follow(&mut self, route: impl IntoIterator<Item = Move>) {
        for way in route {
            let next = way.beside(self.blank, self.size).unwrap_or(self.blank);
            self.goals.swap(std::mem::replace(&mut self.blank, next), next);
            self.moves.push(way);
        }
    }

    fn cell_of(&self, tile: usize) -> usize {
        self.goals.iter().position(|&goal| goal == tile).unwrap_or(tile)
    }

    /// Takes `tiles` to `cells` through `region`, and then the blank to `rest` if it is given.
    fn bring(&mut self, region: &[usize], tiles: &[usize], cells: &[usize], rest: Option<usize>) {
        let table = Table::new(self.size, region, cells, rest);
        let from: Vec<usize> = tiles.iter().map(|&tile| self.cell_of(tile)).collect();
        self.follow(table.route(self.blank, &from));
    }
}

/// A route that takes every tile to its goal, unless the goals are odd or the budget ends.
pub(crate) fn route_to(goals: &Goals, budget: &Budget) -> Option<Vec<Move>> {
    let (size, blank) = (goals.board.size, goals.board.blank);
    // The blank has to end in the corner, so aim at the target with its blank slid there, and slide
    // it back afterwards.
    let (cells, home) = (Vec::from_iter(0..size * size), goals.goals[blank]);
    let mut target = Shuffle { size, goals: cells.clone(), blank: home, moves: Vec::new() };
    target.bring(&cells, &[], &[], Some(size * size - 1));
    let renamed = goals.goals.iter().map(|&goal| target.cell_of(goal)).collect();
    let (mut walk, mut free) = (Shuffle { size, goals: renamed, blank, moves: Vec::new() }, cells);
    for line in lines(size) {
        let &[.., first, last] = &line[..] else { continue };
        budget.check().ok()?;
        let centre = first + size + 1 - (last - first);
        let mut window = near(size, &free, centre, 1);
        for &cell in &line[..line.len() - 1] {
            walk.bring(&free, &[cell], &[cell], None);
            free.retain(|&other| other != cell);
        }
        if walk.cell_of(last) != last {
            window.retain(|cell| *cell == first || free.contains(cell));
            if !window.contains(&walk.blank) {
                walk.bring(&free, &[], &[], Some(centre));
            }
            if !window.contains(&walk.cell_of(last)) {
                walk.bring(&free, &[last], &[centre], None);
            }
            walk.bring(&window, &[first, last], &[first, last], None);
        }
        free.retain(|&other| other != last);
    }
    let (corner, mut order) = (Corner::new(size), SOLVED);
    for (goal, &cell) in order.iter_mut().zip(&corner.cells) {
        *goal = corner.place(walk.goals[cell])? as u8;
    }
    let blank = corner.place(walk.blank)?;
    corner.moves(order, blank)?;
    walk.follow(corner.route(order, blank));
    walk.follow(target.moves.iter().rev().map(|way| way.opposite()));
    Some(walk.moves)
}
