//! The largest sets of vertices that share no edge, by branch and bound on relaxed diagrams.

use pleach::dp::{BitSet, Children, Program, Search};
use pleach::{Error, Sense};

/// The neighbours of each vertex.
pub(crate) struct IndependentSets<const WORDS: usize>(Vec<BitSet<WORDS>>);

impl<const WORDS: usize> IndependentSets<WORDS> {
    pub(crate) fn new(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut neighbours = vec![BitSet::EMPTY; vertices];
        for (a, b) in edges {
            (neighbours[a], neighbours[b]) = (neighbours[a].with(b), neighbours[b].with(a));
        }
        Self(neighbours)
    }
}

impl<const WORDS: usize> Program for IndependentSets<WORDS> {
    type State = BitSet<WORDS>; // The vertices that can still be taken.
    type Move = (u16, bool); // A vertex, and whether it is taken.

    fn root(&self) -> Self::State {
        (0..self.0.len()).collect()
    }

    fn children(&self, free: &Self::State, children: &mut Children<'_, Self>) {
        let vertex = children.variable();
        if !free.contains(vertex) {
            return children.pass(free);
        }
        children.push((vertex as u16, true), 1, free.without(vertex) - self.0[vertex]);
        children.push((vertex as u16, false), 0, free.without(vertex));
    }

    fn finish(&self, free: &Self::State) -> Option<i64> {
        free.is_empty().then_some(0)
    }

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn bound(&self, free: &Self::State) -> Option<i64> {
        Some(free.len() as i64)
    }

    /// With the vertices of both states, one can do all that either can.
    fn merge(&self, free: &mut Self::State, other: &Self::State) -> bool {
        *free = *free | *other;
        true
    }

    fn choose<'a>(&self, states: impl Iterator<Item = &'a Self::State>) -> Option<usize> {
        Some(BitSet::rarest(states).unwrap_or(0))
    }

    fn variable_of(&self, (vertex, _): Self::Move) -> usize {
        vertex.into()
    }
}

/// The squares of a chessboard, with an edge wherever a queen could move.
fn queens(side: usize) -> IndependentSets<2> {
    let pairs = (0..side * side).flat_map(|a| (0..a).map(move |b| (a, b)));
    let attacks = |&(a, b): &(usize, usize)| {
        let (rows, columns) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        rows == 0 || columns == 0 || rows == columns
    };
    IndependentSets::new(side * side, pairs.filter(attacks))
}

fn main() -> Result<(), Error> {
    let optima = Search::new(&queens(8)).within(0)?;
    println!("At most {} queens fit, in {} ways.", optima.optimum().unwrap_or(0), optima.count()?);
    Ok(())
}

#[test]
fn the_rules_are_right_and_seven_queens_fit_in_forty_ways() -> Result<(), Error> {
    assert_eq!(pleach::dp::check(&queens(4))?, None);
    let optima = Search::new(&queens(7)).within(0)?;
    assert_eq!((optima.optimum(), optima.count()?), (Some(7), 40u8.into()));
    Ok(())
}
