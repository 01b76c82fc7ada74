//! One interface to what answers every question: a diagram, a decision-DNNF or the record of a model's sweep.

use std::sync::{Arc, OnceLock};

use pleach_base::Pooled;
use pleach_core::{AnyDiagram, BigUint, Query, Result, WideFloat};
use pleach_formats::{Archive, DnnfArchive};
use pleach_logic::{Weight, Weights};
use pleach_names::Names;
use pleach_solver::SweptModel;

use super::kept::once;

/// A number for the place of a label and the number of one of its values.
pub(super) type Table<'a, T> = &'a (dyn Fn(usize, i64) -> T + Sync);

/// Solutions as the number of each label's value, each after its cost if it has one.
pub(super) type Stream = Box<dyn Iterator<Item = Result<(Option<f64>, Vec<i64>)>> + Send + Sync>;

/// The solutions of a question. Marginals are by the place of a label, and then by the slot of a value.
pub(super) trait Queries: Send + Sync {
    fn names(&self) -> &Arc<Names>;
    fn count(&self) -> Result<BigUint>;
    fn weighted_count(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat>;
    /// They are in one list, and equal ones may be shared.
    fn marginals(&self) -> Result<Pooled<BigUint>>;
    fn weighted_marginals(&self, weight: Table<'_, WideFloat>) -> Result<Vec<Vec<WideFloat>>>;
    fn solutions(&self) -> Result<Stream>;
    fn samples(&self, seed: u64) -> Result<Stream>;
    fn cheapest(&self, cost: Table<'_, f64>) -> Result<Stream>;
}

pub(super) enum Compiled {
    Diagram(Diagram),
    Dnnf(DnnfArchive),
    Swept(SweptModel),
}

impl From<Archive> for Compiled {
    fn from(archive: Archive) -> Self {
        Self::Diagram(Diagram { archive, query: OnceLock::new() })
    }
}

impl Compiled {
    /// What its solutions weigh by the weights of a CNF.
    pub(super) fn weigh_literals(&self, weights: &Weights) -> Result<Weight> {
        match self {
            Self::Diagram(diagram) => weights.of_diagram(
                diagram.query()?,
                diagram.archive.by_variable(|place, number| (place, number)),
            ),
            Self::Dnnf(archive) => weights.of_dnnf(archive.dnnf()),
            Self::Swept(_) => unreachable!("a model has no such weights"),
        }
    }
}

impl std::ops::Deref for Compiled {
    type Target = dyn Queries;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Diagram(diagram) => diagram,
            Self::Dnnf(dnnf) => dnnf,
            Self::Swept(swept) => swept,
        }
    }
}

/// An archive that is not encoded, and has one root if it is to be queried.
pub(super) struct Diagram {
    pub(super) archive: Archive,
    query: OnceLock<Query>,
}

impl Diagram {
    pub(super) fn root(&self) -> &AnyDiagram {
        &self.archive.roots()[0].1
    }

    fn query(&self) -> Result<&Query> {
        once(&self.query, || self.root().query())
    }

    /// Rows by the index of a variable, in the order of the labels.
    fn by_place<T: Default>(&self, mut rows: Vec<T>) -> Vec<T> {
        self.archive.variables().iter().map(|var| std::mem::take(&mut rows[var.index()])).collect()
    }

    /// From a slot for each variable, by its index, to a number for each label.
    fn numbers(&self) -> impl Fn(Vec<u32>) -> Vec<i64> + use<> {
        let (names, vars) = (Arc::clone(self.names()), self.archive.variables().to_vec());
        move |slots| {
            let labelled = names.labels().iter().zip(&vars);
            labelled.map(|(label, var)| label.values.number(slots[var.index()])).collect()
        }
    }
}

impl Queries for Diagram {
    fn names(&self) -> &Arc<Names> {
        self.archive.names()
    }

    fn count(&self) -> Result<BigUint> {
        self.query.get().map_or_else(|| Ok(self.root().summary()?.count), Query::count)
    }

    fn weighted_count(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat> {
        self.query()?.wide_weighted_count(self.archive.by_variable(weight))
    }

    fn marginals(&self) -> Result<Pooled<BigUint>> {
        Ok(Pooled::of_rows(self.by_place(self.query()?.marginals()?)))
    }

    fn weighted_marginals(&self, weight: Table<'_, WideFloat>) -> Result<Vec<Vec<WideFloat>>> {
        Ok(self.by_place(self.query()?.weighted_marginals(self.archive.by_variable(weight))?))
    }

    fn solutions(&self) -> Result<Stream> {
        Ok(unpriced(self.query()?.solutions().map(self.numbers())))
    }

    fn samples(&self, seed: u64) -> Result<Stream> {
        Ok(unpriced(self.query()?.samples(seed)?.map(self.numbers())))
    }

    fn cheapest(&self, cost: Table<'_, f64>) -> Result<Stream> {
        let (vars, cost, numbers) =
            (self.archive.variables(), self.archive.by_variable(cost), self.numbers());
        let mut rows = vec![Vec::new(); vars.len()];
        for &var in vars {
            rows[var.index()] = (0..var.size()).map(|slot| cost(var, slot)).collect();
        }
        let cheapest = self.query()?.cheapest(move |var, slot| rows[var.index()][slot as usize])?;
        let priced = move |(cost, slots)| (Some(cost), numbers(slots));
        Ok(Box::new(cheapest.map(move |found| found.map(&priced))))
    }
}

fn unpriced(solutions: impl Iterator<Item = Vec<i64>> + Send + Sync + 'static) -> Stream {
    Box::new(solutions.map(|numbers| Ok((None, numbers))))
}

pub(super) fn numbers_of(booleans: Vec<bool>) -> Vec<i64> {
    booleans.into_iter().map(i64::from).collect()
}

fn by_literal<T>(table: impl Fn(usize, i64) -> T) -> impl Fn(i32) -> T {
    move |literal| table(literal.unsigned_abs() as usize - 1, (literal > 0).into())
}

impl Queries for DnnfArchive {
    fn names(&self) -> &Arc<Names> {
        self.names()
    }

    fn count(&self) -> Result<BigUint> {
        self.dnnf().count()
    }

    fn weighted_count(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat> {
        self.dnnf().weighted_count(by_literal(weight))
    }

    fn marginals(&self) -> Result<Pooled<BigUint>> {
        self.dnnf().pooled_marginals()
    }

    fn weighted_marginals(&self, weight: Table<'_, WideFloat>) -> Result<Vec<Vec<WideFloat>>> {
        Ok(self.dnnf().weighted_marginals(by_literal(weight))?.into_iter().map(Vec::from).collect())
    }

    fn solutions(&self) -> Result<Stream> {
        Ok(unpriced(self.dnnf().solutions().map(numbers_of)))
    }

    fn samples(&self, seed: u64) -> Result<Stream> {
        Ok(unpriced(self.dnnf().samples(seed)?.map(numbers_of)))
    }

    fn cheapest(&self, cost: Table<'_, f64>) -> Result<Stream> {
        let row = |place| [cost(place, 0), cost(place, 1)];
        let rows = Vec::from_iter((0..self.dnnf().variable_count()).map(row));
        let cost = by_literal(move |place, value| rows[place][value as usize]);
        let priced = |(cost, values)| (Some(cost), numbers_of(values));
        Ok(Box::new(self.dnnf().cheapest(cost)?.map(move |found| found.map(priced))))
    }
}

impl Queries for SweptModel {
    fn names(&self) -> &Arc<Names> {
        self.names()
    }

    fn count(&self) -> Result<BigUint> {
        self.count()
    }

    fn weighted_count(&self, weight: Table<'_, WideFloat>) -> Result<WideFloat> {
        self.weighted_count(weight)
    }

    fn marginals(&self) -> Result<Pooled<BigUint>> {
        self.marginals().map(Pooled::of_rows)
    }

    fn weighted_marginals(&self, weight: Table<'_, WideFloat>) -> Result<Vec<Vec<WideFloat>>> {
        self.weighted_marginals(weight)
    }

    fn solutions(&self) -> Result<Stream> {
        Ok(unpriced(self.solutions()?))
    }

    fn samples(&self, seed: u64) -> Result<Stream> {
        Ok(unpriced(self.samples(seed)?))
    }

    fn cheapest(&self, cost: Table<'_, f64>) -> Result<Stream> {
        let priced = |(cost, numbers)| (Some(cost), numbers);
        Ok(Box::new(self.cheapest(cost)?.map(move |found| found.map(priced))))
    }
}
