//! Which solutions are asked about, and which of their variables, by the places and numbers of the source's names.

use std::sync::{Arc, OnceLock};

use pleach_base::Setting;
use pleach_core::{BddKind, BigUint, Manager, Mdd, Result, Snapshot, Var};
use pleach_formats::{Archive, Condition, Expression};
use pleach_names::{Label, Names, Weights};

use super::kept::once;
use super::source::Literal;
use super::units::Units;

/// A condition of more clauses than this would slow a search more than it costs to apply it to a diagram.
const MOST_CLAUSES: u32 = 100_000;

/// The literal of DIMACS for a Boolean's value.
pub(super) fn dimacs_literal(&(place, value): &Literal) -> i32 {
    (place as i32 + 1) * if value == 1 { 1 } else { -1 }
}

/// An expression that every solution has to satisfy.
pub(super) struct Constraint {
    pub(super) expression: Expression,
    pub(super) condition: Condition,
    clauses: OnceLock<Option<Vec<Vec<i32>>>>,
}

impl Constraint {
    pub(super) fn new(
        expression: Expression,
        names: &Names,
        limits: &Manager,
    ) -> super::error::Result<Arc<Self>> {
        let condition = Condition::new(&expression, names, limits)?;
        Ok(Arc::new(Self { expression, condition, clauses: OnceLock::new() }))
    }

    /// If all variables are Boolean: its clauses, unless those are too many.
    pub(super) fn clauses(&self, limits: &Manager) -> Result<Option<&Vec<Vec<i32>>>> {
        let clauses = once(&self.clauses, || -> Result<_> {
            let (diagram, places) = self.condition.alone(limits)?;
            let failures = diagram.not()?.convert::<BddKind>(&diagram.support()?)?.cover()?;
            let negated = |&(var, value): &(Var, u32)| {
                -dimacs_literal(&(places[var.index()].1, value.into()))
            };
            let is_small = failures.total() <= BigUint::from(MOST_CLAUSES);
            Ok(is_small.then(|| failures.map(|cube| cube.iter().map(negated).collect()).collect()))
        });
        Ok(clauses?.as_ref())
    }
}

/// The most that a solution may cost.
pub(super) struct Bound {
    /// The option that asked for it.
    pub(super) setting: Setting,
    pub(super) costs: Weights,
    pub(super) most: f64,
    pub(super) units: Units,
}

impl Bound {
    pub(super) fn new(
        setting: Setting,
        costs: Weights,
        most: f64,
        names: &Names,
    ) -> super::error::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            units: Units::new(&costs, names.labels(), Some(most))?,
            setting,
            costs,
            most,
        }))
    }
}

#[derive(Clone, Default)]
pub(super) struct Question {
    pub(super) assumed: Vec<Literal>,
    pub(super) conditions: Vec<Arc<Constraint>>,
    pub(super) bounds: Vec<Arc<Bound>>,
    /// The places that it is projected on, which ascend.
    pub(super) kept: Option<Vec<usize>>,
    /// Whether those are its own choice, and not the source's.
    pub(super) is_projected: bool,
}

impl Question {
    /// The source's place for one among those that are kept.
    pub(super) fn source_place(&self, place: usize) -> usize {
        self.kept.as_ref().map_or(place, |kept| kept[place])
    }

    /// The reverse of that, unless the variable is projected away.
    pub(super) fn kept_place(&self, place: usize) -> Option<usize> {
        self.kept.as_ref().map_or(Some(place), |kept| kept.binary_search(&place).ok())
    }

    /// The names of its answers. A multiplier stands for variables that are gone, so it is no part of a question about others.
    pub(super) fn names(&self, of_source: &Arc<Names>) -> Arc<Names> {
        let Some(kept) = &self.kept else { return Arc::clone(of_source) };
        let mut names = of_source.over(kept);
        names.literal_weights.multiplier.take_if(|_| self.is_projected);
        names.into()
    }

    /// The assignments that meet its assumptions and conditions, over the variables that `dd` has for `labels`.
    pub(super) fn diagram(&self, dd: &Manager, vars: &[Var], labels: &[Label]) -> Result<Mdd> {
        let literal = |&(place, number): &Literal| {
            let slot = labels[place].values.slot(number);
            slot.map_or(Ok(Mdd::empty(dd)), |slot| Mdd::literal(dd, vars[place], slot))
        };
        let conditions =
            self.conditions.iter().map(|constraint| constraint.condition.diagram(dd, vars, labels));
        let parts = self.assumed.iter().map(literal).chain(conditions);
        Mdd::and_all(dd, parts.collect::<Result<Vec<_>>>()?)
    }

    /// The same as a snapshot.
    pub(super) fn filter(&self, dd: &Manager, vars: &[Var], labels: &[Label]) -> Result<Snapshot> {
        self.diagram(dd, vars, labels)?.snapshot()
    }

    /// What is left of diagrams over all labels of the source.
    pub(super) fn apply(&self, mut archive: Archive) -> Result<Archive> {
        if !self.assumed.is_empty() {
            archive = archive.assuming(&self.assumed)?;
        }
        for constraint in &self.conditions {
            archive = archive.satisfying(&constraint.condition)?;
        }
        for bound in &self.bounds {
            let cost = |place, number| bound.units.of(place, number);
            archive = archive.costing_at_most(&cost, bound.units.most)?;
        }
        let Some(kept) = &self.kept else { return Ok(archive) };
        archive = archive.over(kept)?;
        archive.names_mut().literal_weights.multiplier.take_if(|_| self.is_projected);
        Ok(archive)
    }
}
