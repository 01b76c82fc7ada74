//! Each method that takes over from the search, on its own.

use std::time::Duration;

use pleach_base::count::Count;
use pleach_base::decimal::BigInt;
use pleach_core::{Budget, Error, Limits, Result};
use pleach_frontier::order::Decomposition;

use super::*;
use crate::cnf::project;
use crate::measure::Counting;
use crate::network::Listable;
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::Reduced;
use crate::tally::{ByWeights, Tally, Value};

type Method<'a> = &'a dyn Fn(&Manager) -> Result<Option<Count>>;

fn reduced(cnf: &Cnf, shown: &[usize], dd: &Manager) -> Reduced {
    let mut formula = Formula::new(cnf).over(shown.to_vec());
    formula.strategy = strategy(0);
    formula.fully_reduced(dd, |_| true, &mut Pace::new(dd.limits())).unwrap().0
}

fn whole_weights(rng: &mut Pcg64Mcg, count: usize) -> Vec<[BigInt; 2]> {
    (0..count).map(|_| [0; 2].map(|_| rng.random_range(-2..6).into())).collect()
}

fn weight_by_brute_force(cnf: &Cnf, shown: &[usize], pairs: &[[BigInt; 2]]) -> BigInt {
    let weight = |values: Vec<bool>| {
        values.iter().zip(pairs).map(|(&value, pair)| &pair[usize::from(value)]).product::<BigInt>()
    };
    projections(cnf, shown).into_iter().map(weight).sum()
}

fn by_projection<T: Tally>(prepared: &Prepared, tally: &T, dd: &Manager) -> Result<Value<T>> {
    let built = project(dd, &prepared.core, &prepared.hidden().collect())?;
    prepared.complete(&tally.measure(prepared), &tally.of_diagram(prepared, &built)?)
}

/// The weight of the solutions, from the diagram that the builders make.
fn weight_by_diagram(cnf: &Cnf, shown: &[usize], pairs: &[[BigInt; 2]]) -> BigInt {
    let compiled = cnf.compile::<BddKind>(&Manager::new(), Order::Auto).unwrap();
    let place = |var| shown.iter().position(|&shown| compiled.variables[shown] == var);
    let hidden =
        Vec::from_iter(compiled.variables.iter().copied().filter(|&var| place(var).is_none()));
    let weight = |var, value: u32| {
        place(var).map_or(value.into(), |place| pairs[place][value as usize].clone())
    };
    compiled.diagram.exists(&hidden).unwrap().query().unwrap().sum_of_products(weight).unwrap()
}

/// Variables of several values with random clashes, each spelt in one of three ways, and a few clauses across them.
pub(super) fn network(rng: &mut Pcg64Mcg, groups: usize, clashes: usize) -> Cnf {
    let (mut variables, mut clauses, mut values) = (0, Vec::new(), Vec::<Vec<Vec<i32>>>::new());
    for _ in 0..groups {
        let spelling = rng.random_range(0..3);
        let size = if spelling == 0 { rng.random_range(2..=3) } else { rng.random_range(3..=6) };
        let own = Vec::from_iter(variables + 1..=variables + size);
        variables += size;
        // For each value, the literals that are false where the variable has it.
        let as_bits = |value: i32| {
            own.iter().zip(0..).map(|(var, bit)| var * (1 - 2 * (value >> bit & 1))).collect()
        };
        let mut all: Vec<Vec<i32>> = if spelling == 0 {
            (0..1 << size).map(as_bits).collect()
        } else {
            own.iter().map(|var| vec![-var]).collect()
        };
        if spelling > 0 {
            clauses.extend(own.iter().flat_map(|&a| (own[0]..a).map(move |b| vec![-a, -b])));
            if spelling == 1 { clauses.push(own) } else { all.push(own) }
        }
        values.push(all);
    }
    for count in std::iter::repeat_n(2, clashes).chain([3; 2]) {
        let chosen = Vec::from_iter(values.choose_multiple(rng, count));
        clauses.push(
            chosen.into_iter().flat_map(|values| values.choose(rng).unwrap().clone()).collect(),
        );
    }
    let mut cnf = Cnf::new(variables as usize).unwrap();
    for clause in clauses {
        cnf.add_clause(&clause).unwrap();
    }
    cnf
}

#[test]
fn a_network_is_listed_as_its_diagram_weighs() {
    let (rng, mut listed) = (&mut Pcg64Mcg::seed_from_u64(3), 0);
    for round in 0..120 {
        let dd = Manager::builder().threads(1 + round % 2).build();
        let groups = rng.random_range(4..10);
        let clashes = groups * rng.random_range(5..14);
        let cnf = network(rng, groups, clashes);
        let shown = Vec::from_iter(
            (0..cnf.variable_count()).filter(|_| rng.random_bool([1.0, 0.6, 0.2][round % 3])),
        );
        let (prepared, pairs) =
            (Prepared::plain(&reduced(&cnf, &shown, &dd)), whole_weights(rng, shown.len()));
        let Some(listable) =
            Listable::new(prepared, [0, 3, 8, 10][round / 6 % 4], dd.limits()).unwrap()
        else {
            continue;
        };
        let found = listable
            .list(&ByWeights(&pairs).measure(&listable.prepared), &mut Pace::new(dd.limits()))
            .unwrap();
        assert_eq!(
            found.clone().unwrap_or_default(),
            weight_by_diagram(&cnf, &shown, &pairs),
            "round {round}"
        );
        listed += usize::from(found.is_some());
    }
    assert!(listed > 40, "{listed}");
}

#[test]
fn networks_of_every_size_are_listed() {
    // A ring of variables of four values, in which each is one more than the last, or 0 after 3.
    for groups in [40, 160, 320] {
        let mut cnf = Cnf::new(2 * groups).unwrap();
        let not = |group: usize, value: usize| {
            [0, 1].map(|bit| (2 * (group % groups) + bit + 1) as i32 * [1, -1][value >> bit & 1])
        };
        let steps =
            (0..groups).flat_map(|group| (0..16).map(move |pair| (group, pair / 4, pair % 4)));
        for (group, from, to) in steps.filter(|&(_, from, to)| to != (from + 1) % 4) {
            cnf.add_clause(&[not(group, from), not(group + 1, to)].concat()).unwrap();
        }
        let (dd, clauses) = (Manager::new(), cnf.clauses().map(crate::cnf::literals).collect());
        let (core, all) =
            (crate::cnf::Core::renumbered(clauses, 2 * groups), Vec::from_iter(0..2 * groups));
        let reduced = Reduced::new(
            &core,
            &vec![crate::cnf::Fate::Kept; all.len()],
            vec![crate::reduce::Role::Counted; all.len()],
            all,
        );
        let listable = Listable::new(Prepared::plain(&reduced), 8, dd.limits()).unwrap().unwrap();
        assert!(listable.forecast(dd.limits()).unwrap().is_some());
        assert_eq!(
            listable.list(&Counting, &mut Pace::new(dd.limits())).unwrap(),
            Some(Count::from(4))
        );
    }
}

#[test]
fn tables_weigh_as_the_diagram_does() {
    let rng = &mut Pcg64Mcg::seed_from_u64(4);
    for round in 0..60 {
        let dd = Manager::builder().threads(1 + round % 2).build();
        let (variables, items, reach) = [(12, 9, 12), (160, 110, 9), (27, 34, 27)][round % 3];
        let (cnf, all) =
            (formula(rng, variables, items, reach), Vec::from_iter(0..variables as usize));
        let prepared =
            Prepared::new(&reduced(&cnf, &all, &dd), Decomposition::quick, dd.limits()).unwrap();
        let Some((_, count)) = Counting.by_tables(&prepared, dd.limits()) else { continue };
        let ones = vec![[1.into(), 1.into()]; all.len()];
        let count = BigUint::from(prepared.complete(&Counting, &count().unwrap()).unwrap());
        assert_eq!(BigInt::from(count), weight_by_diagram(&cnf, &all, &ones), "round {round}");
        let pairs = whole_weights(rng, all.len());
        let weight = ByWeights(&pairs).by_tables(&prepared, dd.limits()).unwrap().1().unwrap();
        let weight = prepared.complete(&ByWeights(&pairs).measure(&prepared), &weight).unwrap();
        assert_eq!(weight, weight_by_diagram(&cnf, &all, &pairs), "round {round}");
    }
}

#[test]
fn wide_tables_are_fused_and_shared_by_threads() {
    // No two neighbours are true in a complete bipartite graph.
    let (mut cnf, dd) = (Cnf::new(34).unwrap(), Manager::builder().threads(2).build());
    (1..=17).for_each(|a| (18..=34).for_each(|b| cnf.add_clause(&[-a, -b]).unwrap()));
    let prepared = Prepared::new(
        &reduced(&cnf, &Vec::from_iter(0..34), &dd),
        Decomposition::quick,
        dd.limits(),
    )
    .unwrap();
    let count = Counting.by_tables(&prepared, dd.limits()).unwrap().1().unwrap();
    assert_eq!(count, Count::from((1 << 18) - 1));
    assert!(Counting.by_tables(&prepared, &Limits::new(1, 1 << 20)).is_none());
}

#[test]
fn plain_listing_weighs_as_brute_force_does_and_leaves_where_solutions_are_many() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(6), Manager::new());
    for round in 0..200 {
        let cnf = formula(rng, 12, 12, 12);
        let shown = Vec::from_iter((0..12).filter(|_| rng.random_bool(0.6)).take(7));
        let (prepared, pairs) =
            (Prepared::plain(&reduced(&cnf, &shown, &dd)), whole_weights(rng, shown.len()));
        let found = prepared
            .list(&ByWeights(&pairs).measure(&prepared), &mut Pace::new(dd.limits()))
            .unwrap();
        assert_eq!(
            found.unwrap_or_default(),
            weight_by_brute_force(&cnf, &shown, &pairs),
            "round {round}"
        );
    }
    let mut loose = Cnf::new(30).unwrap();
    loose.add_clause(&Vec::from_iter(1..=30)).unwrap();
    let prepared = Prepared::plain(&reduced(&loose, &Vec::from_iter(0..30), &dd));
    assert!(prepared.list(&Counting, &mut Pace::new(dd.limits())).unwrap_err().is_size());
}

#[test]
fn a_projected_diagram_weighs_as_brute_force_does() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(7), Manager::new());
    for round in 0..200 {
        let cnf = formula(rng, 12, 4 + round % 10, 12);
        let shown = Vec::from_iter((0..12).filter(|_| rng.random_bool(0.5)));
        let (reduced, pairs) = (reduced(&cnf, &shown, &dd), whole_weights(rng, shown.len()));
        let prepared = Prepared::new(&reduced, Decomposition::quick, dd.limits()).unwrap();
        let found = by_projection(&prepared, &ByWeights(&pairs), &dd).unwrap();
        assert_eq!(found, weight_by_brute_force(&cnf, &shown, &pairs), "round {round}");
    }
}

#[test]
fn a_projection_passes_over_an_order_in_which_the_diagram_is_huge() {
    // Each of the first 40 variables implies one of the next through a hidden one, so the formula's own order has 2^40 nodes.
    let (mut cnf, dd) = (Cnf::new(120).unwrap(), Manager::new());
    for var in 1..=40 {
        cnf.add_clause(&[-var, var + 80]).unwrap();
        cnf.add_clause(&[-(var + 80), var + 40]).unwrap();
    }
    let prepared = Prepared::plain(&reduced(&cnf, &Vec::from_iter(0..80), &dd));
    assert_eq!(prepared.hidden().count(), 40);
    let expected = Count::from(pleach_core::BigUint::from(3u8).pow(40));
    assert_eq!(by_projection(&prepared, &Counting, &dd).unwrap(), expected);
}

#[test]
fn each_method_gives_the_count_or_stops_at_a_limit() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    let (loose, tight) = (formula(rng, 30, 30, 30), network(rng, 9, 50));
    let dd = Manager::new();
    let tree = Prepared::new(
        &reduced(&loose, &Vec::from_iter(0..30), &dd),
        Decomposition::quick,
        dd.limits(),
    )
    .unwrap();
    let few = reduced(&tight, &Vec::from_iter(0..7), &dd);
    let many = reduced(&tight, &Vec::from_iter(0..tight.variable_count()), &dd);
    let methods: [Method<'_>; 4] = [
        &|dd| Counting.by_tables(&tree, dd.limits()).ok_or(Error::OutOfMemory)?.1().map(Some),
        &|dd| Prepared::plain(&few).list(&Counting, &mut Pace::new(dd.limits())),
        &|dd| by_projection(&Prepared::plain(&few), &Counting, dd).map(Some),
        &|dd| {
            let limits = dd.limits();
            let listable =
                Listable::new(Prepared::plain(&many), 4, limits)?.ok_or(Error::OutOfMemory)?;
            listable.forecast(limits)?;
            listable.list(&Counting, &mut Pace::new(limits))
        },
    ];
    for (number, method) in methods.into_iter().enumerate() {
        let (expected, mut stops) = (method(&dd).unwrap(), 0);
        for point in 0..14 {
            let (threads, cancelled) = (1 + point % 2, Budget::new());
            cancelled.cancel();
            let roomy = Manager::builder().threads(threads).build();
            for limited in [
                Manager::builder().threads(threads).memory_limit(1 << (8 + point)).build(),
                roomy.within(&Budget::new().time_limit(Duration::from_micros(4 << point))),
                roomy.within(&cancelled),
            ] {
                let used = limited.limits().memory().used();
                match method(&limited) {
                    Ok(count) => assert_eq!(count, expected, "method {number}"),
                    Err(error) if error.is_limit() => stops += 1,
                    Err(error) => panic!("method {number}: {error}"),
                }
                assert_eq!(limited.limits().memory().used(), used, "method {number}");
            }
        }
        assert!(stops > 0, "method {number}");
    }
}
