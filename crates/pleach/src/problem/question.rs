//! A problem's diagram or circuit under its assumptions, over the variables that are asked about.

use std::sync::{Arc, OnceLock};

use pleach_base::{Map, Set};
use pleach_core::{BigUint, Query, Var, WideFloat};
use pleach_formats::{
    Archive, Expression, Finder, Label, expression_over, satisfying, value_named,
};
use pleach_logic::Dnnf;

use super::costs::CostBound;
use super::error::{ProblemError, Result};
use super::solution::{Column, Found, Marginals, Solution, Solutions};
use super::source::only_root;
use super::weights::Numbers;

/// Which solutions are asked about, and which of their variables.
#[derive(Clone, Debug, Default)]
pub(super) struct Narrowing {
    /// Names of variables, and of their values.
    pub(super) assumptions: Vec<(String, String)>,
    /// Each entry is a name, or several with commas between them.
    pub(super) over: Option<Vec<String>>,
    /// Those that the source has not taken in.
    pub(super) conditions: Vec<Expression>,
    pub(super) bounds: Vec<CostBound>,
}

impl Narrowing {
    pub(super) fn assumed(&self, finder: &Finder<'_>) -> Result<Vec<(Var, u32)>> {
        let mut assumed = Vec::new();
        for (name, value) in &self.assumptions {
            let label = finder.label(name).map_err(ProblemError::unknown("--assume"))?;
            assumed.push((
                label.var,
                value_named(label, value).map_err(ProblemError::unknown("--assume"))?,
            ));
        }
        Ok(assumed)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.assumptions.is_empty() && self.over.is_none() && !self.has_conditions()
    }

    pub(super) fn is_only_bounded(&self) -> bool {
        self.assumptions.is_empty() && self.over.is_none() && self.conditions.is_empty()
    }

    /// Whether it has what only a diagram takes.
    pub(super) fn has_conditions(&self) -> bool {
        !self.conditions.is_empty() || !self.bounds.is_empty()
    }

    /// The names as variables of `whole`. With no projection of its own, it keeps those that are `shown`.
    pub(super) fn resolve(&self, whole: &Archive, shown: Option<Vec<Var>>) -> Result<Resolved> {
        let mut resolved = Resolved { assumed: Vec::new(), kept: shown };
        if !self.is_empty() {
            let finder = whole.finder();
            if let Some(lists) = &self.over {
                let vars = resolved.kept.insert(Vec::new());
                for list in lists {
                    vars.extend(finder.variables(list).map_err(ProblemError::unknown("--over"))?);
                }
            }
            resolved.assumed = self.assumed(&finder)?;
        }
        Ok(resolved)
    }

    /// The archive under the assumptions, projected on the variables that were named, or else on `shown`.
    pub(super) fn apply(&self, whole: Arc<Archive>, shown: Option<Vec<Var>>) -> Result<Question> {
        let Resolved { assumed, kept } = self.resolve(&whole, shown)?;
        let mut archive = Archive::clone(&whole);
        if self.over.is_some() {
            // A multiplier stands for variables that are gone, so it is no part of a count of others.
            archive.notes.remove(Archive::MULTIPLIER);
        }
        if !assumed.is_empty() {
            archive = archive.assuming(&assumed)?;
        }
        for expression in &self.conditions {
            archive = satisfying(archive, &expression_over(expression, &whole)?)?;
        }
        for bound in &self.bounds {
            archive = bound.apply(archive)?;
        }
        let mut partners = None;
        if let Some(kept) = kept {
            archive = archive.over(&kept)?;
            let kept = Set::from_iter(kept);
            let before =
                whole.labels().iter().map(|label| label.var).filter(|var| kept.contains(var));
            partners = Some(before.zip(archive.labels().iter().map(|label| label.var)).collect());
        }
        let (query, columns) = (OnceLock::new(), OnceLock::new());
        Ok(Question { whole, archive, circuit: None, partners, assumed, query, columns })
    }
}

/// A narrowing in the variables of an archive.
#[derive(Default)]
pub(super) struct Resolved {
    pub(super) assumed: Vec<(Var, u32)>,
    pub(super) kept: Option<Vec<Var>>,
}

/// The DIMACS literal of a value, where variables are numbered as they were declared.
pub(super) fn literal_of(&(var, value): &(Var, u32)) -> i32 {
    (var.index() as i32 + 1) * if value == 1 { 1 } else { -1 }
}

fn numbers_of(solution: Vec<bool>) -> Vec<u32> {
    solution.into_iter().map(u32::from).collect()
}

type Stream = Box<dyn Iterator<Item = Found> + Send + Sync>;

pub(super) struct Question {
    /// What it was narrowed from.
    pub(super) whole: Arc<Archive>,
    pub(super) archive: Archive,
    /// It stands in for the archive's diagram. The variables are then declared in the order of the labels.
    pub(super) circuit: Option<Dnnf>,
    /// After a projection, the variable for each of the whole's that is left.
    partners: Option<Map<Var, Var>>,
    /// In the whole's variables.
    pub(super) assumed: Vec<(Var, u32)>,
    query: OnceLock<Query>,
    columns: OnceLock<Arc<[Column]>>,
}

impl Question {
    /// The variable for one of the whole's, unless it was projected away.
    pub(super) fn partner(&self, var: Var) -> Option<Var> {
        self.partners.as_ref().map_or(Some(var), |partners| partners.get(&var).copied())
    }

    /// The assumptions that are left, in its own variables.
    pub(super) fn own_assumed(&self) -> impl Iterator<Item = (Var, u32)> {
        self.assumed.iter().filter_map(|&(var, value)| Some((self.partner(var)?, value)))
    }

    fn query(&self) -> Result<&Query> {
        if let Some(query) = self.query.get() {
            return Ok(query);
        }
        let query = only_root(&self.archive)?.query()?;
        Ok(self.query.get_or_init(|| query))
    }

    pub(super) fn columns(&self) -> Arc<[Column]> {
        Arc::clone(self.columns.get_or_init(|| Column::of(self.archive.labels())))
    }

    /// A function of variables and values, as one of the circuit's literals.
    fn by_literal<T>(&self, number: impl Fn(Var, u32) -> T) -> impl Fn(i32) -> T {
        let labels = self.archive.labels();
        move |literal| {
            number(labels[literal.unsigned_abs() as usize - 1].var, u32::from(literal > 0))
        }
    }

    fn listing(&self, found: Stream) -> Solutions {
        let columns = self.columns();
        let variables = columns.len();
        let named =
            move |(cost, numbers)| Solution { columns: Arc::clone(&columns), numbers, cost };
        Solutions { variables, found: Box::new(found.map(move |own| Ok(own.map(&named)?))) }
    }

    pub(super) fn count(&self) -> Result<BigUint> {
        Ok(match &self.circuit {
            Some(circuit) => circuit.count()?,
            None => only_root(&self.archive)?.summary()?.count,
        })
    }

    pub(super) fn weighted_count(
        &self,
        weight: impl Fn(Var, u32) -> WideFloat,
    ) -> Result<WideFloat> {
        Ok(match &self.circuit {
            Some(circuit) => circuit.weighted_count(self.by_literal(weight))?,
            None => self.query()?.wide_weighted_count(weight)?,
        })
    }

    pub(super) fn solutions(&self) -> Result<Solutions> {
        Ok(self.listing(match &self.circuit {
            Some(circuit) => Box::new(circuit.solutions().map(|own| Ok((None, numbers_of(own))))),
            None => Box::new(self.query()?.solutions().map(|numbers| Ok((None, numbers)))),
        }))
    }

    pub(super) fn samples(&self, seed: u64) -> Result<Solutions> {
        Ok(self.listing(match &self.circuit {
            Some(circuit) => {
                Box::new(circuit.samples(seed)?.map(|own| Ok((None, numbers_of(own)))))
            }
            None => Box::new(self.query()?.samples(seed)?.map(|numbers| Ok((None, numbers)))),
        }))
    }

    /// From the least `sign` times the cost on. A solution's cost has `constant` added.
    pub(super) fn best(&self, costs: Numbers, sign: f64, constant: f64) -> Result<Solutions> {
        let cost = move |var: Var, value: u32| sign * costs.get(&(var, value)).unwrap_or(&0.0);
        let priced =
            move |(cost, numbers): (f64, Vec<u32>)| (Some(sign * cost + constant), numbers);
        let Some(circuit) = &self.circuit else {
            return Ok(self.listing(Box::new(
                self.query()?.cheapest(cost)?.map(move |found| found.map(priced)),
            )));
        };
        let table = Vec::from_iter(
            self.archive.labels().iter().map(|label| [0, 1].map(|value| cost(label.var, value))),
        );
        let cheapest = circuit.cheapest(move |literal| {
            table[literal.unsigned_abs() as usize - 1][usize::from(literal > 0)]
        })?;
        Ok(self.listing(Box::new(
            cheapest.map(move |found| found.map(|(cost, own)| priced((cost, numbers_of(own))))),
        )))
    }

    pub(super) fn marginals(&self) -> Result<Marginals> {
        let (counts, total) = match &self.circuit {
            Some(circuit) => {
                (circuit.marginals()?.into_iter().map(Vec::from).collect(), circuit.count()?)
            }
            None => (self.query()?.marginals()?, self.query()?.count()?),
        };
        Ok(Marginals { columns: self.columns(), counts, total })
    }

    pub(super) fn weighted_marginals(
        &self,
        weight: impl Fn(Var, u32) -> WideFloat,
    ) -> Result<Marginals<WideFloat>> {
        for Label { var, name, .. } in self.archive.labels() {
            if (0..var.size()).any(|value| weight(*var, value).to_f64().is_sign_negative()) {
                return Err(ProblemError::BadWeights(format!(
                    "marginals need weights of 0 or more, and {name:?} has a negative one"
                )));
            }
        }
        let counts = match &self.circuit {
            Some(circuit) => circuit
                .weighted_marginals(self.by_literal(&weight))?
                .into_iter()
                .map(Vec::from)
                .collect(),
            None => self.query()?.weighted_marginals(&weight)?,
        };
        Ok(Marginals { columns: self.columns(), counts, total: self.weighted_count(weight)? })
    }
}
