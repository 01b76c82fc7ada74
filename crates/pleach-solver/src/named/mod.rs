//! A model whose shown variables have labels, and which answers in the order of those.

mod bottleneck;
mod compile;
mod ranked;
mod solve;
mod swept;
mod unbounded;

use std::ops::Range;
use std::sync::Arc;

use pleach_base::{Message, Span};
use pleach_core::{BigUint, Manager, Mdd, Result, Var};
use pleach_frontier::Order;
use pleach_names::{Array, Label, Names, Values};
pub use ranked::Ranking;
pub use solve::{SolveOptions, Verdict};
pub use swept::{Recorded, SweptModel};

use crate::branching::{Branching, ValueOrder};
use crate::domain::Domain;
use crate::lower::MAX_SHOWN_VALUES;
use crate::model::Model;
use crate::solution::{Goal, Solution};
use crate::variable::IntVar;

/// How the modeller wants some variables to be searched.
#[derive(Clone, Debug)]
pub struct Annotation {
    /// The variables.
    pub vars: Vec<IntVar>,
    /// Which of them comes next.
    pub branching: Branching,
    /// Which of its values comes first.
    pub values: ValueOrder,
}

/// A solution of a [`NamedModel`].
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The number of each label's value.
    pub values: Vec<i64>,
    /// The objective's value, if the model has one.
    pub objective: Option<i64>,
}

/// A model, whose solutions are the distinct assignments to the variables that have labels.
#[derive(Clone, Debug, Default)]
pub struct NamedModel {
    /// The constraints.
    pub model: Model,
    /// The labels.
    pub names: Arc<Names>,
    /// The variable of each label. Several may have the same.
    pub vars: Vec<IntVar>,
    /// The objective.
    pub goal: Option<Goal>,
    /// The search that the modeller wants.
    pub annotations: Vec<Annotation>,
    /// The integers that were declared without bounds, each with its name if the modeller gave it one.
    pub unbounded: Vec<(IntVar, Option<String>)>,
    /// Why its file leaves in doubt which variables tell solutions apart, if it does.
    pub doubt: Option<Message>,
    /// [`Order::Input`] if no order is better than that of the labels.
    pub order: Order,
}

/// The label of a variable that was declared with these values, and is known to lie within `left`.
pub fn label_of(name: String, declared: &Domain, left: &Domain) -> Label {
    let has_more_values = declared.0.size() > MAX_SHOWN_VALUES;
    let values = match (declared.0.spans(), if has_more_values { left } else { declared }.bounds())
    {
        ([_], Some((first, last))) => Values::Range(first, last),
        (_, Some((first, last))) if has_more_values => Values::Range(first, last),
        (_, Some(_)) => Values::of_numbers(declared.values().collect()),
        (_, None) => Values::of_numbers(Vec::new()),
    };
    let mut label = Label::new(name, values);
    label.has_more_values = has_more_values;
    label
}

impl NamedModel {
    /// A copy for one question, under the limits of `manager`.
    #[must_use]
    pub fn within(&self, manager: &Manager) -> Self {
        Self { model: self.model.within(manager), ..self.clone() }
    }

    /// Keeps the solutions in which the variable at a place has a number.
    pub fn assume(&mut self, place: usize, number: i64) -> Result<()> {
        self.model.restrict(self.vars[place], number)
    }

    /// Keeps the solutions of a diagram, each of whose variables has the slots of the label at a place.
    pub fn post(&mut self, condition: &Mdd, places: &[(Var, usize)]) -> Result<()> {
        // As a domain, a condition on one variable suits every engine.
        if let &[(_, place)] = places {
            let values = &self.names.labels()[place].values;
            if condition.top_var().is_some() {
                let runs = condition.runs()?.into_iter().filter(|(_, child)| !child.is_empty());
                let numbers = |(slots, _): (Range<u32>, _)| {
                    Span::new(
                        values.number(slots.start).into(),
                        values.number(slots.end - 1).into(),
                    )
                };
                return self.model.restrict(self.vars[place], Domain(runs.map(numbers).collect()));
            } else if !condition.is_empty() {
                return Ok(());
            }
        }
        let mut pairs = Vec::new();
        for &(level, place) in places {
            let (var, values) = (self.vars[place], &self.names.labels()[place].values);
            if let Values::Boolean | Values::Range(..) = values {
                pairs.push((level, var - values.number(0)));
                continue;
            }
            let slot = self.model.int_var(0..level.size().into())?;
            let rows = (0..).zip(values.numbers()).map(|(slot, number)| [slot, number]);
            self.model.table(&[slot, var], rows)?;
            pairs.push((level, slot.into()));
        }
        self.model.post(condition, pairs)
    }

    /// Offers the orders that take all arrays together, as those often share an index, such as the day: by their first index,
    /// and by their last. `vars` has one for each label.
    fn suggest_orders(&self, model: &mut Model, vars: &[IntVar]) -> Result<()> {
        let by_first = |array: &Array, cell: usize| cell as f64 / array.len as f64;
        let by_last = |array: &Array, cell: usize| {
            let len = array.dimensions.last().map_or(1, |(first, last)| last.abs_diff(*first) + 1);
            (cell as u64 % len) as f64 / len as f64
        };
        let cells = || {
            self.names.arrays.iter().flat_map(|array| (0..array.len).map(move |cell| (array, cell)))
        };
        for key in [by_first, by_last].into_iter().filter(|_| !self.names.arrays.is_empty()) {
            let mut keyed = Vec::from_iter(cells().map(|(array, cell)| key(array, cell)).zip(vars));
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            model.suggest_order(&Vec::from_iter(keyed.into_iter().map(|(_, &var)| var)))?;
        }
        Ok(())
    }

    /// The model to search, which shows the labels' variables and the objective.
    fn for_search(&self) -> Result<(Model, Vec<IntVar>)> {
        let (mut model, mut shown) = (self.model.clone(), self.vars.clone());
        self.suggest_orders(&mut model, &shown)?;
        shown.extend(self.goal.map(|goal| goal.objective));
        model.show_only(&shown)?;
        for Annotation { vars, branching, values } in &self.annotations {
            model.branch_first(vars, *branching, *values)?;
        }
        Ok((model, shown))
    }

    fn assignment(&self, solution: &Solution) -> Assignment {
        Assignment {
            values: self.vars.iter().map(|&var| solution[var]).collect(),
            objective: self.goal.map(|goal| solution[goal.objective]),
        }
    }

    /// The number of solutions, or of their values at the `kept` places. An objective is ignored.
    pub fn count(&self, kept: Option<&[usize]>) -> Result<BigUint> {
        self.check_bounded()?;
        let mut model = self.model.clone();
        self.suggest_orders(&mut model, &self.vars)?;
        model.show_only(&at(&self.vars, kept))?;
        model.count_in(self.order)
    }
}

/// The variables at the `kept` places, or all.
fn at(vars: &[IntVar], kept: Option<&[usize]>) -> Vec<IntVar> {
    kept.map_or_else(|| vars.to_vec(), |kept| kept.iter().map(|&place| vars[place]).collect())
}
