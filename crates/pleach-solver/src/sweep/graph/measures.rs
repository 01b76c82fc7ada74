//! What the solutions add up to in a semiring: in all, and for each value of each variable.

use std::ops::{Deref, DerefMut};

use pleach_base::count::Count;
use pleach_base::{Charge, Limits, Semiring};
use pleach_core::{BigUint, Result};

use super::{Graph, Layer};
use crate::sweep::layer::Edges;

/// The steps after which a loop looks at the limits.
const STEPS_BETWEEN_CHECKS: usize = 20_000;

/// Reports work in portions.
struct Meter<'a> {
    limits: &'a Limits,
    steps: usize,
}

impl Meter<'_> {
    /// Pays for so many operations on numbers like this one.
    #[inline]
    fn spend(&mut self, operations: usize, number: &impl Semiring) -> Result<()> {
        self.steps += (1 + operations) * (1 + number.heap_bytes() / 32);
        if self.steps < STEPS_BETWEEN_CHECKS {
            Ok(())
        } else {
            self.limits.spend(std::mem::take(&mut self.steps))
        }
    }
}

/// A number for each state of a layer.
pub(in crate::sweep) struct Row<S> {
    numbers: Vec<S>,
    charge: Charge,
}

impl<S: Semiring> Row<S> {
    /// So many copies of a number, each of which may come to allocate about `heap_bytes`.
    pub(in crate::sweep) fn filled(
        count: usize,
        number: S,
        heap_bytes: usize,
        limits: &Limits,
    ) -> Result<Self> {
        let charge =
            limits.memory().reserve(size_of::<Self>() + count * (size_of::<S>() + heap_bytes))?;
        Ok(Self { numbers: vec![number; count], charge })
    }

    /// Charges what the numbers have come to take.
    fn settled(mut self) -> Result<Self> {
        let heap_bytes: usize = self.iter().map(S::heap_bytes).sum();
        self.charge.set(size_of::<Self>() + size_of_val(&self.numbers[..]) + heap_bytes)?;
        Ok(self)
    }

    /// The most that a number has allocated.
    fn widest(&self) -> usize {
        self.iter().map(S::heap_bytes).max().unwrap_or(0)
    }
}

impl<S> Deref for Row<S> {
    type Target = [S];

    fn deref(&self) -> &[S] {
        &self.numbers
    }
}

impl<S> DerefMut for Row<S> {
    fn deref_mut(&mut self) -> &mut [S] {
        &mut self.numbers
    }
}

fn times<S: Semiring>(number: &S, factor: &S) -> S {
    let mut product = number.clone();
    product.multiply(factor);
    product
}

/// The product of many factors, in pairs, so that few multiplications are long.
fn product_of<S: Semiring>(factors: &[&S]) -> S {
    match factors {
        [] => S::one(),
        [factor] => (*factor).clone(),
        _ => {
            let (first, second) = factors.split_at(factors.len() / 2);
            let mut product = product_of(first);
            product.multiply(&product_of(second));
            product
        }
    }
}

/// Adds so many times a count to another.
#[inline]
fn add_times(sum: &mut Count, count: &Count, so_many: usize) {
    if so_many == 1 { *sum += count } else { *sum += &times(count, &(so_many as u64).into()) }
}

/// How many ways there are to choose so many of so many things.
#[derive(Default)]
pub(in crate::sweep) struct Binomials(Vec<Row<Count>>);

impl Binomials {
    /// Works out Pascal's triangle for up to so many things.
    pub(in crate::sweep) fn extend_to(&mut self, things: usize, limits: &Limits) -> Result<()> {
        while self.0.len() <= things {
            let mut row = Row::filled(self.0.len() + 1, Count::ONE, 0, limits)?;
            for (entry, above) in
                row[1..].iter_mut().zip(self.0.last().iter().flat_map(|last| last.windows(2)))
            {
                *entry = Count::sum_of(above.iter().cloned());
            }
            limits.spend(20 * row.len())?;
            self.0.push(row.settled()?);
        }
        Ok(())
    }

    pub(in crate::sweep) fn of(&self, things: usize) -> &[Count] {
        &self.0[things]
    }
}

/// The paths to each of so many next states, from those to the states that have these edges. If `factors` gives a list for a
/// state, each of its edges stands for as many paths as that says for its rank.
pub(in crate::sweep) fn carry_forward<'a>(
    paths: &Row<Count>,
    edges: &Edges,
    states: usize,
    factors: impl Fn(usize) -> Option<&'a [Count]>,
    limits: &Limits,
) -> Result<Row<Count>> {
    let (mut meter, widest) = (Meter { limits, steps: 0 }, paths.widest());
    let zeros = |count| Row::filled(count, Count::ZERO, widest, limits);
    // The paths that join and that leave the tracks at each place.
    let (mut next, mut joining, mut leaving) =
        (zeros(states)?, zeros(edges.tracks.len())?, zeros(edges.tracks.len())?);
    for (state, count) in paths.iter().enumerate() {
        meter.spend(2 * edges.of(state).len(), count)?;
        let factors = factors(state);
        for &edge in edges.of(state) {
            if let Some(factors) = factors {
                next[edge.to as usize] += &times(count, &factors[edge.rank as usize]);
            } else if edge.is_diagonal() {
                joining[edge.to as usize] += count;
                leaving[edge.to as usize + edge.len() - 1] += count;
            } else {
                add_times(&mut next[edge.to as usize], count, edge.len());
            }
        }
    }
    let mut on_track = Count::ZERO;
    for (place, &state) in edges.tracks.iter().enumerate() {
        meter.spend(4, &on_track)?;
        on_track += &joining[place];
        next[state as usize] += &on_track;
        on_track -= &leaving[place];
    }
    limits.spend(meter.steps)?;
    next.settled()
}

/// The count of each state that has these edges, from those of the next states.
fn count_back(
    edges: &Edges,
    below: &Row<Count>,
    row: &mut [Count],
    meter: &mut Meter<'_>,
) -> Result<()> {
    let mut before =
        Row::filled(edges.tracks.len() + 1, Count::ZERO, below.widest(), meter.limits)?;
    for (place, &state) in edges.tracks.iter().enumerate() {
        meter.spend(4, &before[place])?;
        before[place + 1] = before[place].clone();
        before[place + 1] += &below[state as usize];
    }
    for (state, count) in row.iter_mut().enumerate() {
        for &edge in edges.of(state) {
            if edge.is_diagonal() {
                *count += &before[edge.to as usize + edge.len()];
                *count -= &before[edge.to as usize];
            } else {
                add_times(count, &below[edge.to as usize], edge.len());
            }
        }
        meter.spend(2 * edges.of(state).len(), count)?;
    }
    Ok(())
}

/// The weight of a variable's value, by its rank. With none, the value does not change a product.
pub(in crate::sweep) type Weight<'a, S> = &'a dyn Fn(usize, i64) -> Option<S>;

impl Graph {
    /// The measure of each state, from the last layer up. `choose` fills the row of a choice from that below it. Unless
    /// all rows are to be kept, only the first is.
    fn upwards<S: Semiring>(
        &self,
        keeps_all: bool,
        choose: impl Fn(&Layer, &Edges, &Row<S>, &mut [S], &mut Meter<'_>) -> Result<()>,
    ) -> Result<Vec<Row<S>>> {
        let (limits, layers) = (&self.limits, self.layers());
        let (mut meter, empty) =
            (Meter { limits, steps: 0 }, || Row::filled(0, S::ZERO, 0, limits));
        let mut rows = layers.iter().map(|_| empty()).collect::<Result<Vec<_>>>()?;
        for (place, layer) in layers.iter().enumerate().rev() {
            limits.report("querying", layers.len() - place, layers.len());
            let children =
                if let Layer::Split { parts, .. } = layer { &parts[..] } else { &[place + 1] };
            let heap_bytes = children.iter().map(|&child| rows[child].widest()).sum();
            let mut row = Row::filled(layer.states(), S::ZERO, heap_bytes, limits)?;
            if let Layer::Choice { edges, .. } = layer {
                choose(layer, edges, &rows[place + 1], &mut row, &mut meter)?;
            } else {
                for (state, product) in row.iter_mut().enumerate() {
                    *product = product_of(&Vec::from_iter(
                        layer.parts_of(state).map(|(part, state)| &rows[part][state]),
                    ));
                    meter.spend(children.len().min(64), product)?;
                }
            }
            rows[place] = row.settled()?;
            for &child in children.iter().filter(|_| !keeps_all) {
                rows[child] = empty()?;
            }
        }
        Ok(rows)
    }

    fn count_rows(&self, keeps_all: bool) -> Result<Vec<Row<Count>>> {
        self.upwards(keeps_all, |_, edges, below, row, meter| count_back(edges, below, row, meter))
    }

    /// The solutions of each state.
    pub(super) fn counts(&self) -> Result<&[Row<Count>]> {
        if let Some(counts) = self.shared.counts.get() {
            return Ok(counts);
        }
        let counts = self.count_rows(true)?;
        Ok(self.shared.counts.get_or_init(|| counts))
    }

    pub(in crate::sweep) fn count(&self) -> Result<BigUint> {
        let total = |rows: &[Row<Count>]| rows[0].first().cloned().unwrap_or(Count::ZERO).into();
        self.shared
            .counts
            .get()
            .map_or_else(|| Ok(total(&self.count_rows(false)?)), |rows| Ok(total(rows)))
    }

    /// For each state, the sum over its solutions of the product of their values' weights.
    pub(super) fn weigh_rows<S: Semiring>(
        &self,
        weight: Weight<'_, S>,
        keeps_all: bool,
    ) -> Result<Vec<Row<S>>> {
        self.upwards(keeps_all, |layer, edges, below, row: &mut [S], meter| {
            let Layer::Choice { meaning, .. } = layer else { unreachable!("it has edges") };
            for (state, sum) in row.iter_mut().enumerate() {
                for (rank, to) in edges.ways(state, 0) {
                    match meaning.of(rank).and_then(|(var, rank)| weight(var, rank)) {
                        Some(weight) => sum.add(&times(&weight, &below[to])),
                        None => sum.add(&below[to]),
                    }
                    meter.spend(2, sum)?;
                }
            }
            Ok(())
        })
    }

    pub(in crate::sweep) fn weigh<S: Semiring>(&self, weight: Weight<'_, S>) -> Result<S> {
        Ok(self.weigh_rows(weight, false)?[0].first().cloned().unwrap_or(S::ZERO))
    }

    /// Adds to `sums`, by variable and rank, the measure of the solutions that have each value. A variable with no list is
    /// passed over. `inside` has the measure of each state, and the same pass down finds that of all outside it.
    fn share_out<S: Semiring>(
        &self,
        inside: &[Row<S>],
        weight: Weight<'_, S>,
        sums: &mut [Vec<S>],
    ) -> Result<()> {
        let (limits, layers) = (&self.limits, self.layers());
        let (mut meter, widest) = (Meter { limits, steps: 0 }, inside[0].widest());
        let _sums = limits.memory().reserve(sums.iter().map(Vec::len).sum::<usize>() * widest)?;
        let zeros = |layer: usize| Row::filled(layers[layer].states(), S::ZERO, widest, limits);
        let mut waiting = pleach_base::Map::from_iter([(
            0,
            Row::filled(layers[0].states(), S::one(), 0, limits)?,
        )]);
        for (place, layer) in layers.iter().enumerate() {
            limits.report("querying", place, layers.len());
            let outside = waiting.remove(&place).expect("a layer comes after its parent");
            match layer {
                Layer::Choice { meaning, edges } => {
                    let mut next = zeros(place + 1)?;
                    for (state, above) in outside.iter().enumerate() {
                        for (rank, to) in edges.ways(state, 0) {
                            let meant = meaning.of(rank);
                            let weighed = meant
                                .and_then(|(var, rank)| weight(var, rank))
                                .map(|weight| times(above, &weight));
                            let through = weighed.as_ref().unwrap_or(above);
                            next[to].add(through);
                            if let Some(sum) = meant
                                .and_then(|(var, rank)| sums.get_mut(var)?.get_mut(rank as usize))
                            {
                                sum.add(&times(through, &inside[place + 1][to]));
                            }
                            meter.spend(4, through)?;
                        }
                    }
                    waiting.insert(place + 1, next.settled()?);
                }
                Layer::Split { parts, .. } => {
                    let mut rows =
                        parts.iter().map(|&part| zeros(part)).collect::<Result<Vec<_>>>()?;
                    let _products = limits.memory().reserve(parts.len() * widest)?;
                    for (state, above) in outside.iter().enumerate() {
                        // For each part from the last: the product of those after it.
                        let mut later = vec![S::one()];
                        for (part, target) in layer.parts_of(state).rev() {
                            meter.spend(2, &later[later.len() - 1])?;
                            later.push(times(&later[later.len() - 1], &inside[part][target]));
                        }
                        let mut earlier = above.clone();
                        for ((row, (part, target)), later) in rows
                            .iter_mut()
                            .zip(layer.parts_of(state))
                            .zip(later.iter().rev().skip(1))
                        {
                            meter.spend(8, &earlier)?;
                            row[target].add(&times(&earlier, later));
                            earlier.multiply(&inside[part][target]);
                        }
                    }
                    waiting.extend(parts.iter().copied().zip(rows));
                }
            }
        }
        Ok(())
    }

    /// For each of the first variables, which have so many values: the solutions that have each of those.
    pub(in crate::sweep) fn marginals(&self, sizes: &[usize]) -> Result<Vec<Vec<Count>>> {
        let mut sums = Vec::from_iter(sizes.iter().map(|&size| vec![Count::ZERO; size]));
        self.share_out(self.counts()?, &|_, _| None, &mut sums).map(|()| sums)
    }

    /// The same for the solutions' weights.
    pub(in crate::sweep) fn weighted_marginals<S: Semiring>(
        &self,
        sizes: &[usize],
        weight: Weight<'_, S>,
    ) -> Result<Vec<Vec<S>>> {
        let mut sums = Vec::from_iter(sizes.iter().map(|&size| vec![S::ZERO; size]));
        self.share_out(&self.weigh_rows(weight, true)?, weight, &mut sums).map(|()| sums)
    }
}
