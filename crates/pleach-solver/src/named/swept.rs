//! The record of a model's sweep, asked in terms of its labels.

use std::sync::Arc;

use pleach_core::{BigUint, Manager, Mdd, Result, Var, WideFloat};
use pleach_frontier::Order;
use pleach_names::{Names, Values};

use super::{NamedModel, at};
use crate::sweep::{self, Answers};

/// A number for the place of a label and the number of one of its values.
type Table<'a, T> = &'a dyn Fn(usize, i64) -> T;

/// All solutions of a model, as the states and edges of a dynamic program. That may follow a tree, or ask which variable has each
/// value, and so can be far smaller than any diagram. A solution has the number of each label's value.
#[derive(Clone)]
pub struct SweptModel {
    answers: Answers,
    names: Arc<Names>,
}

impl std::fmt::Debug for SweptModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SweptModel").finish_non_exhaustive()
    }
}

/// What answers every question about a model's solutions.
#[derive(Debug)]
pub enum Recorded {
    /// As [`NamedModel::compile`] gives it.
    Diagram(Mdd, Vec<Var>, Box<Names>),
    /// It knows no objective.
    Swept(SweptModel),
}

impl NamedModel {
    /// The solutions, or their values at the `kept` places, in whichever form is finished first.
    pub fn record(&self, kept: Option<&[usize]>) -> Result<Recorded> {
        self.check_bounded()?;
        let mut model = self.model.clone();
        let all = self.distinct_vars(&mut model)?;
        self.suggest_orders(&mut model, &all)?;
        let search = || {
            let (diagram, vars, names) = self.compile(kept, Order::Auto)?;
            Ok(Recorded::Diagram(diagram, vars, names.into()))
        };
        sweep::record(&model, &at(&all, kept), self.order, search, |answers| {
            let mut names =
                kept.map_or_else(|| Names::clone(&self.names), |kept| self.names.over(kept));
            for (place, label) in names.labels_mut().iter_mut().enumerate() {
                if label.has_more_values || label.values.size() == 0 {
                    let left = answers.values(place).hull();
                    label.values = Values::Range(left.least as i64, left.most as i64);
                }
            }
            Ok(Recorded::Swept(SweptModel { answers, names: names.into() }))
        })
    }
}

impl SweptModel {
    /// The labels.
    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }

    /// Those of the solutions in which the label at each place has the number beside it, to be asked under the limits of `manager`.
    pub fn assuming(&self, assumed: &[(usize, i64)], manager: &Manager) -> Result<Self> {
        let answers = self.answers.within(manager.limits());
        let answers = if assumed.is_empty() { answers } else { answers.assuming(assumed)? };
        Ok(Self { answers, names: Arc::clone(&self.names) })
    }

    /// The exact number of solutions.
    pub fn count(&self) -> Result<BigUint> {
        self.answers.count()
    }

    /// The sum over the solutions of the product of their values' weights.
    pub fn weighted_count(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat> {
        self.answers.weighted_count(&self.within_labels(weight))
    }

    /// A model with no solution may be left with a value that its label lacks.
    fn within_labels<T: Default>(&self, table: Table<'_, T>) -> impl Fn(usize, i64) -> T {
        move |place, number| {
            let is_known = !self.names.labels()[place].values.slots_at(number).is_empty();
            if is_known { table(place, number) } else { T::default() }
        }
    }

    /// From a number for each value that presolve has left, to one for each slot of its label.
    fn by_slot<T: Clone + Default>(&self, rows: Vec<Vec<T>>) -> Result<Vec<Vec<T>>> {
        let mut by_slot = Vec::new();
        for (place, (row, label)) in rows.into_iter().zip(self.names.labels()).enumerate() {
            let (size, values) = (label.values.slot_count()? as usize, self.answers.values(place));
            let _row = self.answers.limits().memory().reserve(size * size_of::<T>())?;
            let slots = by_slot.push_mut(vec![T::default(); size]);
            for (number, value) in row.into_iter().zip(values.values()) {
                if let Some(slot) = label.values.slot(value as i64) {
                    slots[slot as usize] = number;
                }
            }
        }
        Ok(by_slot)
    }

    /// By the place of a label and the slot of a value: the solutions that have it.
    pub fn marginals(&self) -> Result<Vec<Vec<BigUint>>> {
        self.by_slot(self.answers.marginals()?)
    }

    /// The same for the solutions' weights.
    pub fn weighted_marginals(&self, weight: Table<'_, WideFloat>) -> Result<Vec<Vec<WideFloat>>> {
        self.by_slot(self.answers.weighted_marginals(&self.within_labels(weight))?)
    }

    /// Every solution, each found only when it is asked for.
    pub fn solutions(&self) -> Result<impl Iterator<Item = Vec<i64>> + Send + Sync + use<>> {
        self.answers.solutions()
    }

    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is none.
    pub fn samples(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Vec<i64>> + Send + Sync + use<>> {
        self.answers.samples(seed)
    }

    /// Every solution after its cost, from the cheapest up. An error is the last item.
    pub fn cheapest(
        &self,
        cost: Table<'_, f64>,
    ) -> Result<impl Iterator<Item = Result<(f64, Vec<i64>)>> + Send + Sync + use<>> {
        self.answers.cheapest(&self.within_labels(cost))
    }
}
