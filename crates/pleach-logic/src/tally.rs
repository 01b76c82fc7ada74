//! What a count adds up, on a formula that preprocessing has changed.

use pleach_base::count::Count;
use pleach_base::{Map, Packed, Semiring};
use pleach_core::{Bdd, BigUint, Limits, Result};
use pleach_sat::Lit;

use crate::cnf::Built;
use crate::contest::Planned;
use crate::measure::{Counting, Measure, Weighing};
use crate::prepared::Prepared;
use crate::tables::Tree;
use crate::weighted::weight_of;

pub(crate) type Value<T> = <<T as Tally>::Measure as Measure>::Value;

pub(crate) trait Tally: Sync {
    type Measure: Measure<Value: Packed>;

    /// Whether the result depends on the value of a shown variable, by its place.
    fn is_pinned(&self, place: usize) -> bool;

    /// The measure of the classes of a prepared formula.
    fn measure(&self, prepared: &Prepared) -> Self::Measure;

    /// That of its core, from a builder's diagram.
    fn of_diagram(&self, prepared: &Prepared, built: &Built) -> Result<Value<Self>>;

    /// That of its core by tables, with their forecast, if they fit.
    fn by_tables<'a>(
        &self,
        prepared: &'a Prepared,
        limits: &'a Limits,
    ) -> Option<Planned<'a, Value<Self>>>;
}

/// A builder's diagram with the hidden variables left free, and the class of each variable by its index.
fn projected(prepared: &Prepared, built: &Built) -> Result<(Bdd, Vec<usize>)> {
    let by_original: Map<usize, usize> = prepared.core.variables.iter().copied().zip(0..).collect();
    let classes: Vec<usize> = built.variables.iter().map(|var| by_original[var]).collect();
    let mut hidden = built.diagram.manager().variables();
    hidden.retain(|var| !prepared.counted[classes[var.index()]]);
    Ok((built.diagram.exists(&hidden)?, classes))
}

/// The tables of a core. `heap_bytes` is what an entry allocates, by the number of variables below it.
fn tables<'a, S: Semiring + PartialEq + 'a, T>(
    prepared: &'a Prepared,
    weighing: Weighing<S>,
    heap_bytes: impl Fn(usize) -> usize,
    finish: fn(S) -> T,
    limits: &'a Limits,
) -> Option<Planned<'a, T>>
where
    T: 'a,
{
    let tree = Tree::new(prepared)?;
    Some((
        tree.forecast::<S>(heap_bytes, limits)?,
        Box::new(move || tree.sum(&weighing, limits).map(finish)),
    ))
}

impl Tally for Counting {
    type Measure = Self;

    fn is_pinned(&self, _: usize) -> bool {
        false
    }

    fn measure(&self, _: &Prepared) -> Self {
        Self
    }

    fn of_diagram(&self, prepared: &Prepared, built: &Built) -> Result<Count> {
        let hidden = prepared.hidden().count();
        Ok((projected(prepared, built)?.0.count()? >> hidden).into())
    }

    fn by_tables<'a>(
        &self,
        prepared: &'a Prepared,
        limits: &'a Limits,
    ) -> Option<Planned<'a, Count>> {
        let variables = prepared.counted.len();
        if variables < u128::BITS as usize {
            let ones = Weighing::new((0..variables).map(|_| [1u128; 2]));
            return tables(prepared, ones, |_| 0, |count| BigUint::from(count).into(), limits);
        }
        let ones = Weighing::new((0..variables).map(|_| [Count::ONE; 2]));
        tables(
            prepared,
            ones,
            |below| if below < 64 { 0 } else { 64 + below / 8 },
            |count| count,
            limits,
        )
    }
}

/// The weights of false and true for the shown variables.
pub(crate) struct ByWeights<'a, S>(pub(crate) &'a [[S; 2]]);

impl<S: Semiring + Packed + PartialEq + 'static> Tally for ByWeights<'_, S> {
    type Measure = Weighing<S>;

    fn is_pinned(&self, place: usize) -> bool {
        self.0.get(place).is_some_and(|[low, high]| low != high)
    }

    fn measure(&self, prepared: &Prepared) -> Weighing<S> {
        let of_class = |members: &[Lit], value: bool| {
            let mut product = S::one();
            for member in members {
                product.multiply(&weight_of(self.0, member.var(), member.value() == value));
            }
            product
        };
        Weighing::new(
            prepared
                .members
                .iter()
                .map(|members| [of_class(members, false), of_class(members, true)]),
        )
    }

    fn of_diagram(&self, prepared: &Prepared, built: &Built) -> Result<S> {
        let (weighing, (diagram, classes)) = (self.measure(prepared), projected(prepared, built)?);
        diagram.query()?.sum_of_products(|var, value| {
            let class = classes[var.index()];
            let is_left_out = value == 1 && !prepared.counted[class];
            if is_left_out { S::ZERO } else { weighing.of(Lit::new(class, value == 1)) }
        })
    }

    fn by_tables<'a>(&self, prepared: &'a Prepared, limits: &'a Limits) -> Option<Planned<'a, S>> {
        let weighing = self.measure(prepared);
        // A product is as long as its factors together.
        let (least, variables) = (S::one().heap_bytes(), prepared.counted.len());
        let more: usize = (0..variables as u32)
            .map(|var| weighing.of_free(var).heap_bytes().saturating_sub(least))
            .sum();
        tables(
            prepared,
            weighing,
            |below| least + more * below / variables,
            |weight| weight,
            limits,
        )
    }
}
