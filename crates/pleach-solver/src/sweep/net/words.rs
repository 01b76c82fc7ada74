//! An automaton, unrolled to a position for each letter of its word and minimised there.

use std::sync::Arc;

use pleach_base::{Limits, Map, Ranges, Set};
use pleach_core::Result;

use crate::lists::sorted_set;
use crate::rule::{Automaton, Transition};

/// The transitions at one position. The states before it and those after it are each numbered from 0.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::sweep) struct Position {
    /// For each state: its values from the least, each with the state that follows.
    pub(in crate::sweep) arcs: Vec<Vec<(i64, u32)>>,
    pub(in crate::sweep) next_states: usize,
}

impl Position {
    pub(in crate::sweep) fn bytes(&self) -> usize {
        self.arcs.iter().map(|arcs| size_of_val(arcs) + size_of_val(&arcs[..])).sum()
    }
}

/// The automaton of a table's rows, which reads the columns in this order.
pub(in crate::sweep) fn trie_of(rows: &[Vec<i128>], columns: &[usize]) -> Automaton {
    let (mut children, mut accepting) = (Map::default(), Vec::new());
    for row in rows {
        accepting.push(columns.iter().fold(0, |state, &column| {
            let new = children.len() as u32 + 1;
            *children.entry((state, row[column])).or_insert(new)
        }));
    }
    let transition = |((from, value), to)| Transition { from, value, to };
    let transitions = sorted_set(children.into_iter().map(transition).collect());
    Automaton { start: 0, transitions, accepting }
}

/// The positions for a word whose letters have these values. Every state that is left can be completed, and no two have the
/// same completions. If there is no word, the first state has no transition.
pub(in crate::sweep) fn unroll(
    automaton: &Automaton,
    letters: &[Ranges],
    limits: &Limits,
) -> Result<Vec<Arc<Position>>> {
    let arcs_from = |state: u32, position: usize| {
        let all = &automaton.transitions;
        let from = all[all.partition_point(|arc| arc.from < state)..].iter();
        from.take_while(move |arc| arc.from == state)
            .filter(move |arc| letters[position].contains(arc.value))
    };
    let (mut reached, mut charge) = (vec![vec![automaton.start]], limits.memory().charge());
    for position in 0..letters.len() {
        let arcs = reached[position].iter().flat_map(|&state| arcs_from(state, position));
        let next = Vec::from_iter(arcs.map(|arc| arc.to));
        limits.spend(20 * next.len())?;
        charge.add(32 * next.len())?;
        reached.push(sorted_set(next));
    }
    let accepting = Set::from_iter(&automaton.accepting);
    let ends = reached.pop().into_iter().flatten().filter(|state| accepting.contains(state));
    let (mut numbers, mut next_states) = (Map::from_iter(ends.map(|state| (state, 0))), 1);
    let (mut positions, mut shared) = (Vec::new(), Set::default());
    while let Some(states) = reached.pop() {
        limits.check()?;
        let (mut classes, mut arcs, mut before) = (Map::default(), Vec::new(), Map::default());
        for state in states {
            let live = |arc: &Transition| Some((arc.value as i64, *numbers.get(&arc.to)?));
            let own = Vec::from_iter(arcs_from(state, reached.len()).filter_map(live));
            if !own.is_empty() || reached.is_empty() {
                let class = classes.entry(own).or_insert_with_key(|own: &Vec<_>| {
                    arcs.push(own.clone());
                    arcs.len() as u32 - 1
                });
                before.insert(state, *class);
            }
        }
        let position = Position { arcs, next_states };
        (numbers, next_states) = (before, position.arcs.len().max(1));
        positions.push(Arc::clone(shared.get_or_insert(Arc::new(position))));
    }
    positions.reverse();
    Ok(positions)
}
