//! Every constraint of the language: how it is posted, what it means, and random ones.

use std::collections::BTreeSet;

use pleach_core::{Result, Var};
use pleach_frontier::constraints::{Linear, Relation};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::{Domain, IntVar, Model};

/// The first variables are integers, and the others Booleans.
pub(super) const INTEGERS: usize = 4;
pub(super) const VARS: usize = 6;

/// A constraint on variables by their places.
#[derive(Clone, Debug)]
pub(super) enum Said {
    Sum {
        terms: Vec<(i64, usize)>,
        listed: BTreeSet<i64>,
        is_negated: bool,
        bit: Option<usize>,
    },
    AtMost(Vec<(i64, usize)>, i64),
    Product([usize; 3]),
    Quotient([usize; 3]),
    Remainder([usize; 3]),
    Power([usize; 3]),
    Absolute([usize; 2]),
    Minimum(Vec<usize>, usize),
    Maximum(Vec<usize>, usize),
    Element {
        items: Vec<usize>,
        first: i64,
        index: usize,
        result: usize,
    },
    Table([usize; 2], Vec<[i64; 2]>),
    /// For each of two states and each of the values −1 to 2, the next state if it is below 2.
    Automaton(Vec<usize>, [[u32; 4]; 2]),
    Parity(Vec<usize>),
    SlidingSum {
        vars: Vec<usize>,
        length: usize,
        most: i64,
    },
    Occurrences {
        vars: Vec<usize>,
        value: i64,
        count: usize,
    },
    Inverse([usize; 2], [usize; 2]),
    AllDifferent(Vec<(usize, i64)>),
    AtMostIf(Vec<(i64, usize)>, i64, usize),
    WideTable([usize; 3], Vec<[i64; 3]>),
    /// A spec that is not built: the values are 0 to 3, and their weighted sum is not this.
    LazySum(Vec<(i64, usize)>, i64),
    /// Each task's start, duration and demand, and the capacity.
    Cumulative(Vec<[usize; 3]>, usize),
    Disjunctive(Vec<[usize; 2]>),
    /// The same with a Boolean for each task.
    OptionalCumulative(Vec<[usize; 4]>, usize),
    OptionalDisjunctive(Vec<[usize; 3]>),
    /// The corner, width and height of each.
    Rectangles(Vec<[usize; 4]>),
    /// Each item's bin and size, the loads, and the number of the first bin.
    BinPacking(Vec<(usize, i64)>, Vec<usize>, i64),
    Circuit {
        successors: Vec<usize>,
        first: i64,
        may_skip: bool,
    },
    AllDifferentExcept(Vec<usize>, i64),
    Cardinality(Vec<usize>, Vec<(i64, usize)>),
    Lexicographic(Vec<usize>, Vec<usize>, bool),
}

fn fits(tasks: Vec<[i64; 3]>, capacity: i64) -> bool {
    let need = |time: i64| {
        tasks
            .iter()
            .filter(|task| (task[0]..task[0] + task[1]).contains(&time))
            .map(|task| task[2])
            .sum::<i64>()
    };
    capacity >= 0
        && tasks.iter().all(|task| task[1] >= 0 && task[2] >= 0 && need(task[0]) <= capacity)
}

fn are_apart(rectangles: Vec<[i64; 4]>) -> bool {
    let meet = |a: [i64; 4], b: [i64; 4]| {
        (0..2).all(|axis| a[axis].max(b[axis]) < (a[axis] + a[axis + 2]).min(b[axis] + b[axis + 2]))
    };
    let is_clear = |(place, &a): (usize, &[i64; 4])| {
        a[2] >= 0 && a[3] >= 0 && !rectangles[..place].iter().any(|&b| meet(a, b))
    };
    rectangles.iter().enumerate().all(is_clear)
}

/// For each part of some items: the variables that they have there.
fn parts<const N: usize>(items: &[[usize; N]], all: &[IntVar]) -> [Vec<IntVar>; N] {
    std::array::from_fn(|part| items.iter().map(|item| all[item[part]]).collect())
}

fn is_one_cycle(next: Vec<i64>, may_skip: bool) -> bool {
    let nodes = 0..next.len() as i64;
    let moved = BTreeSet::from_iter(nodes.clone().filter(|&node| next[node as usize] != node));
    let walk = || std::iter::successors(moved.first().copied(), |&node| Some(next[node as usize]));
    BTreeSet::from_iter(next.clone()).into_iter().eq(nodes)
        && (may_skip || moved.len() == next.len())
        && BTreeSet::from_iter(walk().take(next.len())) == moved
}

impl Said {
    pub(super) fn post(&self, model: &mut Model, all: &[IntVar]) -> Result<()> {
        let of = |places: &[usize]| Vec::from_iter(places.iter().map(|&place| all[place]));
        let sum =
            |terms: &[(i64, usize)]| Vec::from_iter(terms.iter().map(|term| (term.0, all[term.1])));
        match self {
            Self::AtMostIf(terms, most, bit) => model.sum_if(&sum(terms), ..=*most, all[*bit]),
            Self::WideTable(vars, rows) => model.table(&of(vars), rows),
            Self::LazySum(terms, value) => {
                let weighted = Vec::from_iter(
                    terms.iter().map(|term| term.0).zip(Var::list(vec![4; terms.len()])),
                );
                let spec = Linear::new(&weighted, Relation::NotEqual, *value);
                model.post_lazily(spec, sum(terms).into_iter().map(|term| term.1))
            }
            Self::Cumulative(tasks, capacity) => {
                let [starts, durations, demands] = parts(tasks, all);
                model.cumulative(&starts, &durations, &demands, all[*capacity])
            }
            Self::Disjunctive(tasks) => {
                let [starts, durations] = parts(tasks, all);
                model.disjunctive(&starts, &durations)
            }
            Self::OptionalCumulative(tasks, capacity) => {
                let [starts, durations, demands, presences] = parts(tasks, all);
                model.optional_cumulative(&starts, &durations, &demands, &presences, all[*capacity])
            }
            Self::OptionalDisjunctive(tasks) => {
                let [starts, durations, presences] = parts(tasks, all);
                model.optional_disjunctive(&starts, &durations, &presences)
            }
            Self::Rectangles(rectangles) => {
                let [xs, ys, widths, heights] = parts(rectangles, all);
                model.rectangles(&xs, &ys, &widths, &heights)
            }
            Self::BinPacking(items, loads, first) => {
                let (bins, sizes): (Vec<_>, Vec<_>) = items.iter().copied().unzip();
                model.bin_packing(&of(&bins), &sizes, &of(loads), *first)
            }
            Self::Circuit { successors, first, may_skip: true } => {
                model.subcircuit(&of(successors), *first)
            }
            Self::Circuit { successors, first, .. } => model.circuit(&of(successors), *first),
            Self::AllDifferentExcept(vars, spared) => {
                model.all_different_except(&of(vars), *spared)
            }
            Self::Cardinality(vars, counts) => model.global_cardinality(&of(vars), &sum(counts)),
            Self::Lexicographic(a, b, is_strict) => model.lexicographic(&of(a), &of(b), *is_strict),
            Self::Sum { terms, listed, is_negated, bit } => {
                let listed: Domain = listed.iter().copied().collect();
                let allowed = if *is_negated { listed.complement() } else { listed };
                match bit {
                    Some(bit) => model.sum_iff(&sum(terms), allowed, all[*bit]),
                    None => model.sum_in(&sum(terms), allowed),
                }
            }
            Self::AtMost(terms, most) => model.linear(&sum(terms), Relation::AtMost, *most),
            &Self::Product([a, b, c]) => model.product(all[a], all[b], all[c]),
            &Self::Quotient([a, b, c]) => model.quotient(all[a], all[b], all[c]),
            &Self::Remainder([a, b, c]) => model.remainder(all[a], all[b], all[c]),
            &Self::Power([a, b, c]) => model.power(all[a], all[b], all[c]),
            &Self::Absolute([a, b]) => model.absolute(all[a], all[b]),
            Self::Minimum(items, result) => model.minimum(&of(items), all[*result]),
            Self::Maximum(items, result) => model.maximum(&of(items), all[*result]),
            Self::Element { items, first, index, result } => {
                model.element(&of(items), *first, all[*index], all[*result])
            }
            Self::Table(vars, rows) => model.table(&of(vars), rows),
            Self::Automaton(vars, next) => {
                let from = |(state, row): (u32, [u32; 4])| {
                    (-1..).zip(row).map(move |(value, to)| (state, value, to))
                };
                let transitions = (0..).zip(*next).flat_map(from).filter(|arc| arc.2 < 2);
                model.automaton(&of(vars), 0, transitions, [0])
            }
            Self::Parity(bits) => model.parity(&of(bits)),
            Self::SlidingSum { vars, length, most } => {
                model.sliding_sum(&of(vars), *length, -1..=*most)
            }
            Self::Occurrences { vars, value, count } => {
                model.occurrences(&of(vars), *value, all[*count])
            }
            Self::Inverse(forward, back) => model.inverse(&of(forward), 0, &of(back), 1),
            Self::AllDifferent(terms) => {
                model.all_different(terms.iter().map(|&(var, more)| all[var] + more))
            }
        }
    }

    pub(super) fn holds(&self, row: &[i64]) -> bool {
        let of = |places: &[usize]| Vec::from_iter(places.iter().map(|&place| row[place]));
        let sum =
            |terms: &[(i64, usize)]| terms.iter().map(|term| term.0 * row[term.1]).sum::<i64>();
        match self {
            Self::AtMostIf(terms, most, bit) => row[*bit] == 0 || sum(terms) <= *most,
            Self::WideTable(vars, rows) => rows.iter().any(|listed| listed[..] == of(vars)),
            Self::LazySum(terms, value) => {
                terms.iter().all(|term| (0..4).contains(&row[term.1])) && sum(terms) != *value
            }
            Self::Cumulative(tasks, capacity) => {
                fits(tasks.iter().map(|task| task.map(|var| row[var])).collect(), row[*capacity])
            }
            Self::Disjunctive(tasks) => {
                fits(tasks.iter().map(|task| [row[task[0]], row[task[1]], 1]).collect(), 1)
            }
            Self::OptionalCumulative(tasks, capacity) => {
                let task = |&[start, duration, demand, bit]: &[usize; 4]| {
                    [row[start], row[duration], row[demand] * row[bit]]
                };
                tasks.iter().all(|task| row[task[2]] >= 0)
                    && fits(tasks.iter().map(task).collect(), row[*capacity])
            }
            Self::OptionalDisjunctive(tasks) => {
                fits(tasks.iter().map(|task| task.map(|var| row[var])).collect(), 1)
            }
            Self::Rectangles(all) => {
                are_apart(all.iter().map(|one| one.map(|var| row[var])).collect())
            }
            Self::BinPacking(items, loads, first) => {
                let load = |bin: i64| {
                    items.iter().filter(|item| row[item.0] == bin).map(|item| item.1).sum::<i64>()
                };
                let bins = *first..first + loads.len() as i64;
                items.iter().all(|item| bins.contains(&row[item.0])) && bins.map(load).eq(of(loads))
            }
            Self::Circuit { successors, first, may_skip } => {
                is_one_cycle(of(successors).iter().map(|node| node - first).collect(), *may_skip)
            }
            Self::AllDifferentExcept(vars, spared) => {
                let others = Vec::from_iter(of(vars).into_iter().filter(|value| value != spared));
                BTreeSet::from_iter(&others).len() == others.len()
            }
            Self::Cardinality(vars, counts) => counts.iter().all(|&(value, count)| {
                Self::Occurrences { vars: vars.clone(), value, count }.holds(row)
            }),
            Self::Lexicographic(a, b, is_strict) => of(a) < of(b) || (!is_strict && of(a) == of(b)),
            Self::Sum { terms, listed, is_negated, bit } => {
                (listed.contains(&sum(terms)) != *is_negated) == bit.is_none_or(|bit| row[bit] == 1)
            }
            Self::AtMost(terms, most) => sum(terms) <= *most,
            &Self::Product([a, b, c]) => row[a] * row[b] == row[c],
            &Self::Quotient([a, b, c]) => row[a].checked_div(row[b]) == Some(row[c]),
            &Self::Remainder([a, b, c]) => row[a].checked_rem(row[b]) == Some(row[c]),
            &Self::Power([a, b, c]) => (row[a] as f64).powi(row[b] as i32).trunc() == row[c] as f64,
            &Self::Absolute([a, b]) => row[a].abs() == row[b],
            Self::Minimum(items, result) => of(items).iter().min() == Some(&row[*result]),
            Self::Maximum(items, result) => of(items).iter().max() == Some(&row[*result]),
            Self::Element { items, first, index, result } => {
                (*first..).zip(of(items)).any(|pair| pair == (row[*index], row[*result]))
            }
            Self::Table(vars, rows) => rows.iter().any(|listed| listed[..] == of(vars)),
            Self::Automaton(vars, next) => {
                let step = |state: u32, value: i64| {
                    next.get(state as usize)?.get((value + 1) as usize).copied()
                };
                of(vars).into_iter().try_fold(0, step) == Some(0)
            }
            Self::Parity(bits) => of(bits).iter().sum::<i64>() % 2 == 1,
            Self::SlidingSum { vars, length, most } => {
                of(vars).windows(*length).all(|window| (-1..=*most).contains(&window.iter().sum()))
            }
            Self::Occurrences { vars, value, count } => {
                of(vars).iter().filter(|&item| item == value).count() as i64 == row[*count]
            }
            Self::Inverse(forward, back) => {
                let both = [of(forward), of(back)].concat();
                both == [1, 2, 0, 1] || both == [2, 1, 1, 0]
            }
            Self::AllDifferent(terms) => {
                BTreeSet::from_iter(terms.iter().map(|&(var, more)| row[var] + more)).len()
                    == terms.len()
            }
        }
    }
}

pub(super) fn said() -> impl Strategy<Value = Said> {
    let (var, bit, value) = (|| 0..VARS, || INTEGERS..VARS, || -2..=3i64);
    let (vars, three) = (|| vec(var(), 0..5), || [var(), var(), var()]);
    let terms = || vec((value(), var()), 0..4);
    let sum = (terms(), btree_set(-4..=6i64, 0..4), any::<bool>(), proptest::option::of(bit()));
    let states = || [0..3u32, 0..3, 0..2, 0..2];
    prop_oneof![
        5 => sum.prop_map(|(terms, listed, is_negated, bit)| Said::Sum { terms, listed, is_negated, bit }),
        1 => (terms(), value()).prop_map(|(terms, most)| Said::AtMost(terms, most)),
        1 => three().prop_map(Said::Product),
        1 => three().prop_map(Said::Quotient),
        1 => three().prop_map(Said::Remainder),
        1 => three().prop_map(Said::Power),
        1 => [var(), var()].prop_map(Said::Absolute),
        1 => (vars(), var()).prop_map(|(items, result)| Said::Minimum(items, result)),
        1 => (vars(), var()).prop_map(|(items, result)| Said::Maximum(items, result)),
        2 => (vars(), -1..=1i64, var(), var())
            .prop_map(|(items, first, index, result)| Said::Element { items, first, index, result }),
        2 => ([var(), var()], vec([value(), value()], 0..20)).prop_map(|(vars, rows)| Said::Table(vars, rows)),
        1 => (vars(), [states(), states()]).prop_map(|(vars, next)| Said::Automaton(vars, next)),
        1 => vec(bit(), 0..4).prop_map(Said::Parity),
        1 => (vars(), 1..4usize, 0..5i64).prop_map(|(vars, length, most)| Said::SlidingSum { vars, length, most }),
        1 => (vars(), value(), var()).prop_map(|(vars, value, count)| Said::Occurrences { vars, value, count }),
        1 => ([var(), var()], [var(), var()]).prop_map(|(forward, back)| Said::Inverse(forward, back)),
        2 => vec((var(), -1..=1i64), 0..4).prop_map(Said::AllDifferent),
        1 => (terms(), value(), bit()).prop_map(|(terms, most, bit)| Said::AtMostIf(terms, most, bit)),
        1 => (three(), vec([0..3i64, -1..2, 0..2], 0..20)).prop_map(|(vars, rows)| Said::WideTable(vars, rows)),
        1 => (terms(), value()).prop_map(|(terms, value)| Said::LazySum(terms, value)),
        2 => (vec(three(), 0..4), var()).prop_map(|(tasks, capacity)| Said::Cumulative(tasks, capacity)),
        1 => vec([var(), var()], 0..4).prop_map(Said::Disjunctive),
        1 => (vec([var(), var(), var(), bit()], 0..4), var()).prop_map(|(tasks, capacity)| Said::OptionalCumulative(tasks, capacity)),
        1 => vec([var(), var(), bit()], 0..4).prop_map(Said::OptionalDisjunctive),
        1 => vec([var(), var(), var(), var()], 0..4).prop_map(Said::Rectangles),
        1 => (vec((var(), 0..3i64), 0..4), vec(var(), 0..3), -1..=1i64).prop_map(|(items, loads, first)| Said::BinPacking(items, loads, first)),
        2 => (proptest::sample::subsequence(Vec::from_iter(0..VARS), 0..=VARS), -1..=1i64, any::<bool>())
            .prop_map(|(successors, first, may_skip)| Said::Circuit { successors, first, may_skip }),
        1 => (vars(), value()).prop_map(|(vars, spared)| Said::AllDifferentExcept(vars, spared)),
        1 => (vars(), vec((value(), var()), 0..3)).prop_map(|(vars, counts)| Said::Cardinality(vars, counts)),
        1 => (vars(), vars(), any::<bool>()).prop_map(|(a, b, is_strict)| Said::Lexicographic(a, b, is_strict)),
    ]
}
