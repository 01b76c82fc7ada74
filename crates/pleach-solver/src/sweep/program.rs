//! A plan as a dynamic program, to optimise with diagrams of bounded width.
//!
//! A value costs what it adds to the objective beyond the best value of its variable. So no cost is negative, and 0 is a bound on
//! the rest. A state dominates another that differs only by partial sums which are nearer to their limits.

use std::sync::Mutex;

use pleach_base::{Set, hash_of, lock, mix};
use pleach_core::{Error, Result, Sense};
use pleach_dp::{Children, LARGEST, Outcome, Program, Search};
use pleach_frontier::Order;
use smallvec::{SmallVec, smallvec};

use super::answers::Variables;
use super::cells::Cell;
use super::layer::Transitions;
use super::net::{Meaning, Net, RankedValue};
use super::plan::{Action, Plan};
use super::strategy::{Prepared, Strategy};
use super::{Purpose, Request};
use crate::model::Model;
use crate::solution::Goal;

/// A model is left to the other methods if one of its states has more children than this.
const MAX_CHILDREN: usize = 4096;

/// What the search and its rivals tell each other between turns.
#[derive(Default)]
pub(crate) struct Exchange {
    /// The objective's best value so far.
    pub(crate) best: Option<i64>,
    /// Once it has a plan: about the logarithm of the most states that a proof could need at one depth.
    pub(crate) log_width: Option<f64>,
    /// The values of the shown variables in each new solution.
    pub(crate) found: Vec<Vec<i64>>,
}

type Words = SmallVec<[u64; 2]>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    stage: usize,
    words: Words,
}

struct Line<'a> {
    net: &'a Net,
    plan: Plan,
    /// −1 for a maximum.
    sign: i64,
    /// The least signed cost of each variable.
    least_costs: Vec<i64>,
    /// For each stage: the bits of its ordered cells.
    ordered_bits: Vec<Vec<u64>>,
}

impl<'a> Line<'a> {
    fn new(net: &'a Net, plan: Plan, sense: Sense) -> Self {
        let sign = if sense == Sense::Maximize { -1 } else { 1 };
        let least_costs = net.variables.iter().map(|variable| {
            variable.cost.as_ref().map_or(0, |cost| {
                cost.range(&variable.values).hull().scaled(sign.into()).least as i64
            })
        });
        let ordered_bits = plan.stages.iter().map(|stage| {
            let mut bits = Vec::new();
            stage.ordered.iter().for_each(|(cell, _)| plan.fields[cell.0].mark(&mut bits));
            bits
        });
        Self {
            net,
            sign,
            least_costs: least_costs.collect(),
            ordered_bits: ordered_bits.collect(),
            plan,
        }
    }

    fn cost(&self, meaning: &Meaning, choice: RankedValue) -> i64 {
        let Some((var, rank)) = meaning.of(choice.rank) else { return 0 };
        let variable = &self.net.variables[var];
        variable.cost.as_ref().map_or(0, |cost| {
            self.sign * cost.at(variable.values.of_rank(rank)) - self.least_costs[var]
        })
    }

    /// What a solution costs here if its objective has this value.
    fn cost_of_objective(&self, value: i64) -> i64 {
        let least: i128 = self.least_costs.iter().copied().map(i128::from).sum();
        (i128::from(self.sign) * (i128::from(value) - self.net.constant_cost) - least)
            .clamp(0, LARGEST.into()) as i64
    }

    /// The rank of each variable of the net after these moves.
    fn ranks(&self, moves: &[i64]) -> Vec<i64> {
        let mut ranks = vec![0; self.net.variables.len()];
        for (stage, &rank) in self.plan.stages.iter().zip(moves) {
            if let Action::Choice { meaning, .. } = &stage.action
                && let Some((var, rank)) = meaning.of(rank)
            {
                ranks[var] = rank;
            }
        }
        ranks
    }

    /// The words of a state without its ordered cells.
    fn unordered<'b>(&'b self, state: &'b State) -> impl Iterator<Item = u64> {
        let ordered = self.ordered_bits[state.stage].iter().chain(std::iter::repeat(&0));
        state.words.iter().zip(ordered).map(|(word, ordered)| word & !ordered)
    }
}

impl Program for Line<'_> {
    type State = State;
    /// The rank of a value.
    type Move = i64;

    fn root(&self) -> State {
        State { stage: 0, words: smallvec![0] }
    }

    fn children(&self, state: &State, children: &mut Children<'_, Self>) {
        let Action::Choice { values, meaning, trackers, kept, .. } =
            &self.plan.stages[state.stage].action
        else {
            return;
        };
        let by = Transitions { values, trackers, kept, fields: &self.plan.fields };
        let (mut scratch, mut error, mut work, mut count, mut least) =
            (Vec::new(), None, 0, 0, i64::MIN);
        let mut words: Words = smallvec![0; kept.len()];
        while let Some((choice, _)) = values.at_least(least).filter(|_| error.is_none()) {
            let verdict =
                by.step(&state.words, choice, &mut words, (&mut scratch, &mut error), &mut work);
            least = if verdict.holds { choice.value + 1 } else { verdict.until.saturating_add(1) };
            (work, count) = (work + 1 + kept.len(), count + 1);
            if count > MAX_CHILDREN {
                error = Some(Error::too_large("values to try", MAX_CHILDREN as u64));
            } else if let Some(cost) = verdict
                .holds
                .then(|| self.cost(meaning, choice))
                .filter(|&cost| children.admits(cost, 0))
            {
                children.push_bounded(
                    choice.rank,
                    cost,
                    State { stage: state.stage + 1, words: SmallVec::from_slice(&words) },
                    0,
                );
            }
        }
        children.spend(work);
        if let Some(error) = error {
            children.fail(error);
        }
    }

    fn finish(&self, state: &State) -> Option<i64> {
        (state.stage + 1 == self.plan.stages.len()).then_some(0)
    }

    fn bound(&self, _: &State) -> Option<i64> {
        Some(0)
    }

    fn dominates(&self, state: &State, other: &State) -> bool {
        let is_safer = |&(cell, side): &(Cell, _)| {
            let order = self.plan.fields[cell.0]
                .get(&state.words)
                .cmp(&self.plan.fields[cell.0].get(&other.words));
            order.is_eq() || order == side
        };
        self.unordered(state).eq(self.unordered(other))
            && self.plan.stages[state.stage].ordered.iter().all(is_safer)
    }

    fn key(&self, state: &State) -> u64 {
        self.unordered(state).fold(hash_of(&state.stage), |key, word| mix(key ^ word))
    }

    fn heap_bytes(&self, state: &State) -> usize {
        if state.words.spilled() { 16 + size_of_val(&state.words[..]) } else { 0 }
    }
}

fn log_width(plan: &Plan) -> f64 {
    plan.stages.iter().map(|stage| stage.log_width).fold(0.0, f64::max)
}

/// The narrowest of the plans that are lines and are quick to make.
fn narrowest_line(prepared: &Prepared, forced: Option<Strategy>) -> Result<Plan> {
    let (mut tried, mut narrowest) = (Set::default(), Err(Error::too_large("lines to plan", 0)));
    for strategy in prepared.strategies(false) {
        if matches!(strategy, Strategy::Decomposition | Strategy::Bisection | Strategy::Reversed) {
            continue;
        }
        match prepared.plan(strategy, &mut tried) {
            Ok(Some(plan)) if forced == Some(strategy) => return Ok(plan),
            Ok(Some(plan))
                if narrowest
                    .as_ref()
                    .ok()
                    .is_none_or(|other| log_width(&plan) < log_width(other)) =>
            {
                narrowest = Ok(plan)
            }
            Err(error) if !error.is_size() => return Err(error),
            Err(error) => narrowest = narrowest.or(Err(error)),
            _ => {}
        }
    }
    narrowest
}

/// Hands ever better solutions to `exchange`, and returns once there is none that beats its best.
pub(crate) fn optimize(model: &Model, goal: Goal, exchange: &Mutex<Exchange>) -> Result<()> {
    let (shown, limits) = (&model.shown, model.manager.limits());
    let objective =
        shown.iter().position(|&var| var == goal.objective).expect("the objective is shown");
    let prepared =
        Prepared::new(model, &Request::new(shown, Purpose::Ranking { objective }, Order::Auto))?;
    if prepared.net.is_refuted {
        return Ok(());
    }
    let line = Line::new(
        &prepared.net,
        narrowest_line(&prepared, model.methods.forced_sweep)?,
        goal.sense,
    );
    if line.plan.is_refuted {
        return Ok(());
    }
    lock(exchange).log_width = Some(log_width(&line.plan));
    let (variables, mut last) = (Variables::of(line.net, shown.len()), None);
    let rival = || {
        lock(exchange).best.map(|best| line.cost_of_objective(best)).filter(|&cost| cost < LARGEST)
    };
    let hand_over = |outcome: &Outcome<i64>| {
        if let Some(best) =
            outcome.best.as_ref().filter(|best| last.replace(best.cost) != Some(best.cost))
        {
            let values = variables.solution(line.ranks(&best.moves));
            debug_assert_eq!(line.cost_of_objective(values[objective]), best.cost);
            lock(exchange).found.push(values);
        }
        true
    };
    let outcome = Search::new(&line).under(limits).beside(&rival).on_progress(hand_over).run()?;
    if outcome.is_proved {
        Ok(())
    } else {
        Err(limits.check().err().unwrap_or(limits.memory().exceeded()))
    }
}
