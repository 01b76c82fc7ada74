//! An automaton, a table or a spec remembers its state. It reads its arguments in its own order, and holds any that come early.

use std::sync::{Arc, Mutex};

use pleach_base::{Charge, Span, lock};
use pleach_core::Result;

use super::only;
use crate::kernel::{LazySpec, REJECTED, Unfolding};
use crate::sweep::cells::{Cell, Operand, Step, Tracker, Verdict};
use crate::sweep::net::{Argument, Position, trie_of, unroll};
use crate::sweep::plan::Planner;

/// A node at which some arguments can be read, with their places and operands.
type Reading = (usize, Vec<(usize, Operand)>);

fn readings(planner: &mut Planner<'_>, args: &[Argument]) -> Result<Vec<Reading>> {
    let mut readings: Vec<Reading> = Vec::new();
    for (place, known) in planner.nodes_of(args).into_iter().enumerate() {
        if readings.last().is_none_or(|last| last.0 < known) {
            readings.push((known, Vec::new()));
        }
        let (node, operands) = readings.last_mut().expect("there is one by now");
        operands.push((place, planner.operand(*node, &args[place])?));
    }
    Ok(readings)
}

struct Read {
    from: Cell,
    letters: Vec<(Operand, Arc<Position>)>,
    to: Cell,
}

impl Tracker for Read {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let mut state = step.get(self.from) as usize;
        for (read, (operand, position)) in self.letters.iter().enumerate() {
            let (arcs, letter) = (&position.arcs[state], step.read(operand));
            match arcs.binary_search_by_key(&letter, |arc| arc.0) {
                Ok(place) => state = arcs[place].1 as usize,
                Err(place) => {
                    let least = place.checked_sub(1).map_or(i64::MIN, |last| arcs[last].0 + 1);
                    let most = arcs.get(place).map_or(i64::MAX, |next| next.0 - 1);
                    return step.verdict_by(
                        false,
                        operand.varying().filter(|_| read == 0),
                        least,
                        most,
                    );
                }
            }
        }
        step.set(self.to, state as i64);
        let image = only(self.letters.iter().filter_map(|letter| letter.0.varying()));
        let letter = image.map_or(0, |image| image.at(step.choice));
        step.verdict_by(true, image, letter, letter)
    }

    fn cost(&self) -> usize {
        1 + 2 * self.letters.len()
    }
}

pub(super) fn plan(
    planner: &mut Planner<'_>,
    args: &[Argument],
    positions: &[Arc<Position>],
) -> Result<()> {
    let mut cell = Cell::ZERO;
    for (node, operands) in readings(planner, args)? {
        let states = operands.last().map_or(1, |&(place, _)| positions[place].next_states);
        let letters =
            operands.into_iter().map(|(place, operand)| (operand, Arc::clone(&positions[place])));
        let from = planner.read(node, cell);
        cell = planner.write(node, Span::new(0, states as i128 - 1), states as f64);
        planner.add(node, Read { from, letters: letters.collect(), to: cell })?;
    }
    Ok(())
}

/// A table reads its columns as they come.
pub(super) fn plan_table(
    planner: &mut Planner<'_>,
    args: &[Argument],
    rows: &[Vec<i128>],
) -> Result<()> {
    let _trie = planner.net.limits.memory().reserve(128 * rows.len() * args.len())?;
    planner.spend(20 * rows.len() * args.len(), 0)?;
    let columns = Vec::from_iter(planner.by_node(args).into_iter().flat_map(|(_, places)| places));
    let args = Vec::from_iter(columns.iter().map(|&column| args[column].clone()));
    let letters = Vec::from_iter(args.iter().map(|arg| planner.net.range(arg)));
    let positions = unroll(&trie_of(rows, &columns), &letters, &planner.net.limits)?;
    planner.spend(0, positions.iter().map(|position| position.bytes()).sum())?;
    plan(planner, &args, &positions)
}

/// The states of a spec get numbers as they are met.
struct Unfold {
    states: Arc<Mutex<(Box<dyn Unfolding>, Charge)>>,
    from: Cell,
    slots: Vec<(usize, Operand)>,
    to: Cell,
}

impl Unfold {
    fn follow(&self, step: &Step<'_>) -> Result<u32> {
        let (states, charge) = &mut *lock(&self.states);
        let mut state = step.get(self.from) as u32;
        for (layer, slot) in &self.slots {
            if state != REJECTED {
                state = states.child(*layer, state, step.read(slot) as u32)?;
            }
        }
        charge.set(states.bytes()).map(|()| state)
    }
}

impl Tracker for Unfold {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let state = self.follow(step).unwrap_or_else(|error| {
            *step.error = Some(error);
            REJECTED
        });
        step.set(self.to, state.into());
        step.verdict(state != REJECTED)
    }

    fn cost(&self) -> usize {
        20 * self.slots.len()
    }
}

pub(super) fn plan_spec(
    planner: &mut Planner<'_>,
    args: &[Argument],
    spec: &Arc<dyn LazySpec>,
) -> Result<()> {
    let states =
        Arc::new(Mutex::new((Arc::clone(spec).unfold()?, planner.net.limits.memory().charge())));
    let mut cell = Cell::ZERO;
    for (node, slots) in readings(planner, args)? {
        let from = planner.read(node, cell);
        cell = planner.write(node, Span::new(0, u32::MAX.into()), f64::INFINITY);
        planner.add(node, Unfold { states: Arc::clone(&states), from, slots, to: cell })?;
    }
    Ok(())
}
