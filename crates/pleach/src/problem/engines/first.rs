//! What the searches for a few solutions share, and the search that serves clauses and models.

use pleach_core::{Manager, Result, Sense, Stop};
use pleach_names::Values;
use pleach_solver::{Domain, Goal, Model, NamedModel, SolveOptions};

use super::offer::{Answer, Case, Engine, Fit, Offer, RIVAL, Task, offer};
use super::{clauses, model};
use crate::problem::prices::Prices;
use crate::problem::source::Literal;

/// The greatest sum of prices that a model's objective may have, which is what a ranking takes.
const MOST_PRICE: u128 = 1 << 53;

/// A solution as the places whose numbers are not zero, which ascend. A route has few of a large graph's edges.
pub(crate) type Sparse = Vec<Literal>;

/// Further solutions, each found only when it is asked for.
pub(crate) type Rest = Box<dyn Iterator<Item = Result<Sparse>> + Send + Sync>;

pub(crate) fn sparse(numbers: &[i64]) -> Sparse {
    numbers.iter().copied().enumerate().filter(|&(_, number)| number != 0).collect()
}

/// The solution in which just these Booleans are true.
pub(super) fn of_set(mut places: Vec<usize>) -> Sparse {
    places.sort_unstable();
    places.into_iter().map(|place| (place, 1)).collect()
}

pub(crate) fn dense(solution: &Sparse, variables: usize) -> Vec<i64> {
    let mut numbers = vec![0; variables];
    for &(place, number) in solution {
        numbers[place] = number;
    }
    numbers
}

/// So many solutions, which are the cheapest in order if there are prices.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub(crate) count: usize,
    pub(crate) prices: Option<&'a Prices>,
}

impl<'a> Case<'a> {
    /// What a search that cannot project is to find, if the task is for one.
    pub(super) fn wanted(self) -> Option<Wanted<'a>> {
        match self.task {
            Task::Satisfy | Task::Solve => Some(Wanted { count: 1, prices: None }),
            Task::First(wanted) if self.question.kept.is_none() => Some(wanted),
            _ => None,
        }
    }

    /// The answer of such a search. It has a `rest` if that has all further solutions, and is quick.
    pub(super) fn searched(self, found: Vec<Sparse>, rest: Option<Rest>) -> Answer {
        match self.task {
            Task::First(_) => Answer::First(found, rest),
            _ => Answer::found(found.first().map(|found| dense(found, self.source.variables))),
        }
    }

    /// `fit`, unless the user has asked for the order of a diagram.
    pub(super) fn unless_ordered(self, fit: Fit) -> Fit {
        if self.is_ordered { Fit::Possible } else { fit }
    }
}

/// The question as a model with no objective, over the labels that are kept.
fn as_model(case: Case<'_>, limits: &Manager) -> Result<NamedModel> {
    let Case { source, question, .. } = case;
    let mut named = if source.forms.model.is_some() {
        model::narrowed(source, question, limits)?
    } else {
        let (formula, mut model) =
            (clauses::formula(source, question, limits)?, Model::with_limits_of(limits));
        let mut vars = model.int_vars(formula.cnf().variable_count(), 0..=1)?;
        for clause in formula.cnf().clauses() {
            limits.limits().spend(100 * clause.len())?;
            let term = |&literal: &i32| {
                (i64::from(literal.signum()), vars[literal.unsigned_abs() as usize - 1])
            };
            let negated = clause.iter().filter(|&&literal| literal < 0).count() as i64;
            model.sum_in(&Vec::from_iter(clause.iter().map(term)), 1 - negated..)?;
        }
        vars.truncate(source.variables);
        NamedModel { model, vars, ..NamedModel::default() }
    };
    if let Some(kept) = &question.kept {
        named.vars = kept.iter().map(|&place| named.vars[place]).collect();
    }
    Ok(NamedModel { names: question.names(source.names.get(limits)?), goal: None, ..named })
}

/// Gives a model the sum of the prices as its objective.
fn minimize(named: &mut NamedModel, prices: &Prices) -> Result<()> {
    let (model, mut terms) = (&mut named.model, Vec::new());
    for &((place, number), price) in prices.entries.iter().filter(|entry| entry.1 != 0) {
        let mut has_value = named.vars[place];
        if named.names.labels()[place].values != Values::Boolean || number != 1 {
            has_value = model.bool_var()?;
            model.sum_iff(&[(1, named.vars[place])], Domain::from(number), has_value)?;
        }
        terms.push((price as i64, has_value));
    }
    let [least, most] =
        [i64::min, i64::max].map(|bound| terms.iter().map(|term| bound(term.0, 0)).sum::<i64>());
    let objective = model.var_in(least..=most)?;
    terms.push((-1, objective));
    named.goal = Some(Goal { objective, sense: Sense::Minimize });
    model.sum_in(&terms, 0)
}

fn first_of_model(case: Case<'_>, wanted: Wanted<'_>, limits: &Manager) -> Result<Vec<Sparse>> {
    let (mut named, mut found) = (as_model(case, limits)?, Vec::new());
    let (mut charge, mut charged) = (limits.limits().memory().charge(), Ok(()));
    let mut keep = |numbers: &[i64]| {
        let solution = found.push_mut(sparse(numbers));
        charged = charge.add(size_of::<Sparse>() + size_of_val(&solution[..]));
        charged.is_ok() && found.len() < wanted.count
    };
    if let Some(prices) = wanted.prices {
        minimize(&mut named, prices)?;
        let mut ranking = named.ranking()?.expect("the objective has bounds");
        while ranking.next_best()?.is_some_and(|best| keep(&best.values)) {}
    } else {
        let mut options = SolveOptions::default();
        options.is_free = true;
        let verdict = named.solve(&options, &mut |solution| keep(&solution.values))?;
        if verdict.was_stopped {
            return Err(limits.limits().check().err().unwrap_or(Stop::Deadline.into()));
        }
        verdict.check_bounded()?;
    }
    charged.map(|()| found)
}

pub(super) fn search_model(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Task::First(wanted) = case.task else { return Ok(None) };
    let is_model = case.source.forms.model.is_some() && case.question.bounds.is_empty();
    if wanted.prices.map_or(0, Prices::total) > MOST_PRICE
        || !(is_model || clauses::takes_all(case)?)
    {
        return Ok(None);
    }
    let reason = "it propagates and learns, and stops at the solutions that are asked for";
    Ok(offer(Engine::Search, case.unless_ordered(Fit::Rival(RIVAL)), reason, move |dd| {
        Ok(Answer::First(first_of_model(case, wanted, dd)?, None))
    }))
}
