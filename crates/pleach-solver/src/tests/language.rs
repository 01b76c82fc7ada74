//! Random models over the whole language, with helpers, as diagrams and on bounds.

use std::collections::BTreeSet;

use pleach_core::{Manager, Result, Sense};
use pleach_frontier::Order;
use pleach_frontier::constraints::Relation;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{model_with, product};
use crate::network::Methods;
use crate::{Branching, Domain, IntVar, Model, ValueOrder, compile_with_costs};

/// The first variables are integers, and the others Booleans.
const INTEGERS: usize = 4;
const VARS: usize = 6;

/// A constraint on variables by their places.
#[derive(Clone, Debug)]
enum Said {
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
}

impl Said {
    fn post(&self, model: &mut Model, all: &[IntVar]) -> Result<()> {
        let of = |places: &[usize]| Vec::from_iter(places.iter().map(|&place| all[place]));
        let sum =
            |terms: &[(i64, usize)]| Vec::from_iter(terms.iter().map(|term| (term.0, all[term.1])));
        match self {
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
                let transitions = (0..).zip(*next).flat_map(from).filter(|own| own.2 < 2);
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

    fn holds(&self, row: &[i64]) -> bool {
        let of = |places: &[usize]| Vec::from_iter(places.iter().map(|&place| row[place]));
        let sum =
            |terms: &[(i64, usize)]| terms.iter().map(|term| term.0 * row[term.1]).sum::<i64>();
        match self {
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
            Self::Table(vars, rows) => rows.iter().any(|own| own[..] == of(vars)),
            Self::Automaton(vars, next) => {
                let step = |state: u32, value: i64| {
                    next.get(state as usize)?.get((value + 1) as usize).copied()
                };
                of(vars).into_iter().try_fold(0, step) == Some(0)
            }
            Self::Parity(bits) => of(bits).iter().sum::<i64>() % 2 == 1,
            Self::SlidingSum { vars, length, most } => {
                of(vars).windows(*length).all(|own| (-1..=*most).contains(&own.iter().sum()))
            }
            Self::Occurrences { vars, value, count } => {
                of(vars).iter().filter(|&own| own == value).count() as i64 == row[*count]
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

fn said() -> impl Strategy<Value = Said> {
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
    ]
}

#[derive(Clone, Debug)]
struct Case {
    /// Of each integer: its values, and whether it is declared with a slot for each.
    integers: Vec<(BTreeSet<i64>, bool)>,
    constraints: Vec<Said>,
    shown: BTreeSet<usize>,
    phase: (Vec<usize>, Branching, ValueOrder),
    seed: Option<u64>,
    methods: Methods,
}

fn case() -> impl Strategy<Value = Case> {
    let values = btree_set(prop_oneof![9 => -3..=4i64, 1 => Just(100)], 1..8);
    let branching =
        select(vec![Branching::InputOrder, Branching::LargestDomain, Branching::SmallestValue]);
    let order = select(vec![ValueOrder::Largest, ValueOrder::Median, ValueOrder::Random]);
    let methods = (select(vec![0, 3, 4096]), select(vec![0.0, 1e6]), select(vec![0, 1 << 21]));
    let methods = methods.prop_map(|(max_slots, max_edges, eager_steps)| Methods {
        max_slots,
        max_edges,
        eager_steps,
        ..Methods::default()
    });
    (
        vec((values, proptest::bool::weighted(0.3)), INTEGERS),
        vec(said(), 0..5),
        btree_set(0..VARS, 1..=VARS),
        (vec(0..VARS, 0..3), branching, order),
        proptest::option::of(0..9u64),
        methods,
    )
        .prop_map(|(integers, constraints, shown, phase, seed, methods)| Case {
            integers,
            constraints,
            shown,
            phase,
            seed,
            methods,
        })
}

impl Case {
    fn model(&self) -> Result<(Model, Vec<IntVar>)> {
        let mut model = model_with(self.methods);
        let mut vars = Vec::new();
        for (values, has_slots) in &self.integers {
            let values = values.iter().copied();
            vars.push(if *has_slots {
                model.int_var(values)?
            } else {
                model.var_in(Domain::from_iter(values))?
            });
        }
        vars.extend([model.bool_var()?, model.var_in(0..=1)?]);
        for constraint in &self.constraints {
            constraint.post(&mut model, &vars)?;
        }
        let (phased, branching, order) = &self.phase;
        model.branch_first(
            &Vec::from_iter(phased.iter().map(|&var| vars[var])),
            *branching,
            *order,
        )?;
        model.show_only(&Vec::from_iter(self.shown.iter().map(|&var| vars[var])))?;
        Ok((model, vars))
    }

    /// With the helpers' values.
    fn solutions(&self) -> Vec<Vec<i64>> {
        let mut domains =
            Vec::from_iter(self.integers.iter().map(|own| Vec::from_iter(own.0.clone())));
        domains.resize(VARS, vec![0, 1]);
        let mut rows = product(&domains);
        rows.retain(|row| self.constraints.iter().all(|constraint| constraint.holds(row)));
        rows
    }

    fn check(&self) -> Result<()> {
        let ((model, vars), whole) = (self.model()?, self.solutions());
        let shown = Vec::from_iter(self.shown.iter().map(|&var| vars[var]));
        let project = |row: &Vec<i64>| Vec::from_iter(self.shown.iter().map(|&var| row[var]));
        let expected = Vec::from_iter(BTreeSet::from_iter(whole.iter().map(project)));

        let mut solver = model.solver()?;
        if let Some(seed) = self.seed {
            solver.set_seed(seed);
        }
        let mut found = Vec::new();
        for solution in solver.solutions() {
            found.push(solution?.values().to_vec());
        }
        found.sort();
        assert_eq!(found, expected);
        assert_eq!(solver.count()?, expected.len().into());
        assert_eq!(model.count()?, expected.len().into());

        let (first, firsts) = (shown[0], || expected.iter().map(|row| row[0]));
        assert_eq!(solver.minimize(first)?.map(|best| best.solution[first]), firsts().min());
        assert_eq!(solver.maximize(first)?.map(|best| best.solution[first]), firsts().max());
        solver.exclude(first, 1)?;
        let left = firsts().filter(|&value| value != 1).count();
        assert_eq!((solver.count()?, solver.count_up_to(u64::MAX)?), (left.into(), left as u64));

        let compiled = model.compile(&Manager::new(), Order::Auto)?;
        let value = |var: IntVar, slots: &[u32]| {
            compiled.value(var, slots[compiled.var(var).unwrap().index()]).unwrap()
        };
        let query = compiled.diagram().query()?;
        let rows = query
            .solutions()
            .map(|slots| Vec::from_iter(shown.iter().map(|&var| value(var, &slots))));
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(rows)), expected);

        let (costed, costs) = compile_with_costs(&model, vars[0], &Manager::new(), Order::Input)?;
        let cost = |var, value| costs.values.get(&(var, value)).copied().unwrap_or(0.0);
        let cheapest = costed.diagram().query()?.cheapest(cost)?.next().transpose()?;
        let least = cheapest.map(|(cost, _)| cost as i64 + costs.constant);
        assert_eq!(least, whole.iter().map(|row| row[0]).min());
        Ok(())
    }
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn solutions_counts_optima_and_diagrams_match_brute_force(case in case()) {
        case.check()?;
    }
}

#[test]
fn a_billion_values_cost_no_more_than_ten() -> Result<()> {
    let mut model = Model::new();
    let [x, y] = [model.var_in(0..=1_000_000_000)?, model.var_in(0..=1_000_000_000)?];
    let area = model.var_in(..)?;
    model.product(x, y, area)?;
    model.sum_in(&[(1, x), (-1, y)], 0)?;
    model.restrict(area, ..=152_399_025_000_000)?;
    let mut solver = model.solver()?;
    assert_eq!(solver.maximize(x)?.map(|best| best.solution[x]), Some(12_345_000));
    assert!(solver.stats().nodes < 20_000, "{:?}", solver.stats());

    let mut model = Model::new();
    model.var_in(..)?;
    assert_eq!(model.count()?, (1u128 << 64).into());
    Ok(())
}

#[test]
fn bounds_that_creep_do_not_take_a_step_for_each_value() -> Result<()> {
    let mut model = Model::new();
    let [x, y] = [model.var_in(0..1 << 40)?, model.var_in(0..1 << 40)?];
    let flag = model.bool_var()?;
    model.sum_in(&[(1, x), (-1, y)], ..0)?;
    model.sum_iff(&[(1, y), (-1, x)], ..0, flag)?;
    let mut solver = model.solver()?;
    solver.assign(flag, 1)?;
    solver.propagate()?;
    assert!(solver.stats().propagations < 100_000);
    Ok(())
}

#[test]
fn an_objective_that_improves_one_value_at_a_time_is_galloped() -> Result<()> {
    let mut model = Model::new();
    let [x, y] = [model.var_in(0..=1 << 40)?, model.var_in(0..=1 << 40)?];
    model.sum_in(&[(3, x), (-1, y)], 0)?;
    model.branch_first(&[x], Branching::InputOrder, ValueOrder::Smallest)?;
    let (mut best, mut steps) = (0, 0);
    let is_proved = model.solver()?.branch_and_bound(y, Sense::Maximize, &mut |solution| {
        (best, steps) = (solution[y], steps + 1);
        steps < 5000
    })?;
    assert_eq!((best, is_proved), ((1 << 40) / 3 * 3, true));
    Ok(())
}

#[test]
fn an_operation_on_few_values_has_few_results_however_far_apart() -> Result<()> {
    let mut model = Model::new();
    let [x, y, z] = [model.var_in(2..=70)?, model.var_in(2..=70)?, model.var_in(..)?];
    model.power(x, y, z)?;
    let powers =
        Vec::from_iter((2..=70i64).flat_map(|x| (2..=70).filter_map(move |y| x.checked_pow(y))));
    let mut solver = model.solver()?;
    assert_eq!(solver.count_up_to(u64::MAX)?, powers.len() as u64);
    assert_eq!(solver.maximize(z)?.map(|best| best.solution[z]), powers.iter().copied().max());
    model.show_only(&[z])?;
    assert_eq!(model.count()?, BTreeSet::from_iter(powers).len().into());
    Ok(())
}

#[test]
fn wide_variables_take_no_quadratic_time_and_cancel_in_sums() -> Result<()> {
    let mut model = Model::new();
    let [x, seven, three] = [model.int_var(0..700_000)?, model.var_in(7)?, model.var_in(3)?];
    model.remainder(x, seven, three)?;
    let any = model.var_in(..)?;
    model.sum_in(&[(1, any), (-1, any)], 0)?;
    assert_eq!(model.count()?, (100_000u128 << 64).into());
    model.all_different([any, any])?;
    assert_eq!(model.solver()?.solve()?, None);
    Ok(())
}

#[test]
fn a_clone_shares_only_the_variables_from_before() -> Result<()> {
    let mut model = Model::new();
    let old = model.int_var(0..3)?;
    let mut clone = model.clone();
    let (own, other) = (clone.int_var(10..20)?, model.int_var(0..3)?);
    clone.sum_in(&[(1, old), (1, own)], 11)?;
    assert!(clone.restrict(other, 0).is_err() && model.solver()?.assign(own, 1).is_err());
    assert_eq!((clone.count()?, model.count()?), (2u8.into(), 9u8.into()));
    Ok(())
}
