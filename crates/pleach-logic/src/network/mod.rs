//! Listing the solutions of a small, hard CNF as a *constraint network*: variables of several values, and pairs of values that
//! clash.
//!
//! Many formulas are such networks spelt in Booleans. Arc consistency then prunes more than unit propagation does, and on
//! bitsets it costs far less than a conflict of a clause solver.

mod arcs;
mod batch;
mod branching;
mod encoding;
mod groups;
mod listing;
mod search;

use std::sync::Mutex;

use batch::Boolean;
use encoding::{Encoding, MOST_WORDS};
use listing::Listing;
use pleach_base::{attempt, lock};
use pleach_core::{Charge, Limits, Result};
use pleach_sat::Lit;

use crate::measure::Measure;
use crate::pace::Pace;
use crate::prepared::Prepared;

/// A formula with more Booleans has no network that is small enough.
pub(crate) const MOST_BOOLEANS: usize = 64 * MOST_WORDS;

/// The search for groups is cut off after so many steps.
const GROUPING_STEPS: u64 = 100_000_000;

/// A forecast takes about so many steps, and is cut off at four times as many.
const FORECAST_STEPS: u64 = 5_000_000;

/// Gets some solutions: the literals that all have, the other counted variables, and the values of those as the bits of a number.
type Visit<'a> = &'a (dyn Fn(&[Lit], &[Lit], &[usize]) -> Result<()> + Sync);

/// A [`Listing`] of any number of words.
trait Lister: Send + Sync {
    /// Keeps `forecast` at its best guess of the steps of [`list`](Self::list).
    fn forecast(&self, steps: u64, pace: &mut Pace<'_>, forecast: &mut Option<f64>) -> Result<()>;

    fn list(&self, visit: Visit<'_>, pace: &mut Pace<'_>) -> Result<()>;
}

struct Network<'a> {
    encoding: Encoding,
    counted: Vec<Boolean>,
    batch: usize,
    charge: &'a mut Charge,
}

/// A formula that can be listed.
pub(crate) struct Listable {
    pub(crate) prepared: Prepared,
    lister: Box<dyn Lister>,
    _charge: Charge,
}

/// The measure of the sorted assignments to `literals`, of which the last is the highest bit.
fn measure_of<M: Measure>(
    measure: &M,
    literals: &[Lit],
    assignments: &[usize],
) -> Result<M::Value> {
    let Some((&last, others)) = literals.split_last() else {
        return measure.product(&[], &[], std::iter::empty());
    };
    let sides =
        assignments.split_at(assignments.partition_point(|&it| it >> others.len() & 1 == 0));
    let of_side = |literal: Lit, side: &[usize]| {
        measure.product(&[literal], &[], [&measure_of(measure, others, side)?].into_iter())
    };
    match sides {
        (falses, []) => of_side(!last, falses),
        ([], trues) => of_side(last, trues),
        (falses, trues) => measure.sum([of_side(!last, falses)?, of_side(last, trues)?].iter()),
    }
}

impl Listable {
    /// `None` unless the formula is a small network. One search settles up to `batch` counted variables.
    pub(crate) fn new(prepared: Prepared, batch: usize, limits: &Limits) -> Result<Option<Self>> {
        let (variables, clauses) = (prepared.counted.len(), &prepared.core.clauses);
        let groups =
            attempt(GROUPING_STEPS, || groups::find(variables, clauses, &mut Pace::new(limits)))?;
        let Some(encoding) = groups.and_then(|groups| Encoding::new(variables, clauses, &groups))
        else {
            return Ok(None);
        };
        let boolean = |var| Boolean {
            var,
            values: [false, true].map(|value| encoding.literals[Lit::new(var, value).index()]),
        };
        let counted =
            (0..prepared.counted.len()).filter(|&var| prepared.counted[var]).map(boolean).collect();
        let (words, mut charge) = (encoding.allowed.len(), limits.memory().charge());
        let network = Network { encoding, counted, batch, charge: &mut charge };
        let lister = match words {
            ..=6 => Listing::<6>::boxed(network),
            7..=12 => Listing::<12>::boxed(network),
            _ => Listing::<MOST_WORDS>::boxed(network),
        }?;
        Ok(Some(Self { prepared, lister, _charge: charge }))
    }

    /// About the steps of [`list`](Self::list), unless not one path to a solution can be finished quickly.
    pub(crate) fn forecast(&self, limits: &Limits) -> Result<Option<f64>> {
        let mut forecast = None;
        attempt(4 * FORECAST_STEPS, || {
            self.lister.forecast(FORECAST_STEPS, &mut Pace::new(limits), &mut forecast)
        })?;
        Ok(forecast)
    }

    /// The measure of the whole formula, unless it has no solution.
    pub(crate) fn list<M: Measure>(
        &self,
        measure: &M,
        pace: &mut Pace<'_>,
    ) -> Result<Option<M::Value>> {
        let sum = Mutex::new(None);
        let visit = |fixed: &[Lit], literals: &[Lit], assignments: &[usize]| {
            let value = measure.product(
                fixed,
                &[],
                [&measure_of(measure, literals, assignments)?].into_iter(),
            )?;
            let sum = &mut *lock(&sum);
            *sum = Some(measure.sum(sum.iter().chain([&value]))?);
            Ok(())
        };
        self.lister.list(&visit, pace)?;
        lock(&sum).take().map(|of_core| self.prepared.complete(measure, &of_core)).transpose()
    }
}
