use pleach_base::hash_of;
use rand::seq::SliceRandom;

use super::*;
use crate::{BddKind, Fill, Intersection, Mdd, MddKind, Spec, Step, Union, Words, ZddKind};

/// A spec whose steps are pseudo-random, with every kind of step and states of varying size.
struct Arbitrary {
    vars: Vec<Var>,
    seed: u64,
}

impl Arbitrary {
    fn step(&self, next: usize, state: &mut Words, value: u32) -> Step {
        let dice = hash_of(&(self.seed, next, &*state, value));
        state.clear();
        state.resize((dice >> 8) as usize % 3, dice >> 16 & 1);
        let fill = if dice >> 20 & 1 == 0 { Fill::Free } else { Fill::Zero };
        match dice % 16 {
            0 => Step::Reject,
            1 => Step::Accept(fill),
            2..6 => Step::Skip { to: next + (dice >> 24) as usize % 4, fill },
            _ => Step::Next,
        }
    }

    /// Walks one assignment, as the documentation of `Step` says.
    fn accepts(&self, row: &[u32]) -> bool {
        let values: Vec<u32> = self.vars.iter().map(|var| row[var.index()]).collect();
        let (mut state, mut next) = (self.root(), 0);
        let mut step = self.start(&mut state);
        loop {
            let (to, fill) = match step {
                Step::Reject => return false,
                Step::Next => (next, Fill::Free),
                Step::Skip { to, fill } => (to.min(values.len()), fill),
                Step::Accept(fill) => (values.len(), fill),
            };
            if fill == Fill::Zero && values[next..to].iter().any(|&value| value != 0) {
                return false;
            }
            if to == values.len() {
                return true;
            }
            (step, next) = (self.child(to, &mut state, values[to]), to + 1);
        }
    }
}

impl Spec for Arbitrary {
    type State = Words;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Words {
        Words::default()
    }

    fn start(&self, root: &mut Words) -> Step {
        self.step(0, root, 0)
    }

    fn child(&self, position: usize, state: &mut Words, value: u32) -> Step {
        self.step(position + 1, state, value)
    }
}

fn arbitrary(rng: &mut impl Rng, vars: &[Var], shuffled: bool) -> Arbitrary {
    let mut vars: Vec<Var> = vars.iter().copied().filter(|_| rng.random_bool(0.8)).collect();
    if shuffled {
        vars.shuffle(rng);
    }
    Arbitrary { vars, seed: rng.random() }
}

/// Builds and counts `spec`, which should accept what `accepts` does.
fn assert_builds<K: Kind>(dd: &Manager, spec: &impl Spec, accepts: impl Fn(&[u32]) -> bool) {
    let (vars, listed) = (dd.variables(), spec.variables());
    let rows = assignments(&vars);
    let others_zero = |row: &[u32]| vars.iter().all(|v| listed.contains(v) || row[v.index()] == 0);
    let table = rows.iter().map(|row| accepts(row) && (!K::ZERO_SUPPRESSED || others_zero(row)));
    let diagram = Diagram::<K>::build(dd, spec).unwrap();
    assert_is(&diagram, &table.collect::<Vec<_>>());
    let count = rows.iter().filter(|row| accepts(row) && others_zero(row)).count();
    assert_eq!(dd.count(spec).unwrap(), count.into());
    assert_eq!(diagram.count_over(listed).unwrap(), count.into());
    assert_eq!(Diagram::build_restricted(dd, spec, usize::MAX, |_, _, _| 1.0).unwrap(), diagram);
    let narrow = Diagram::build_restricted(dd, spec, 2, |_, _, value| value.into()).unwrap();
    assert!(narrow.difference(&diagram).unwrap().is_empty());
}

fn random_specs<K: Kind>() {
    for (seed, dd) in (0..60).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, if K::BINARY { 7 } else { 5 })).unwrap();
        let [a, b, shuffled] = [false, false, true].map(|shuffled| arbitrary(rng, &vars, shuffled));
        assert_builds::<K>(&dd, &a, |row| a.accepts(row));
        assert_builds::<K>(&dd, &shuffled, |row| shuffled.accepts(row));
        let both = Intersection::new(&a, &b).unwrap();
        assert_builds::<K>(&dd, &both, |row| a.accepts(row) && b.accepts(row));
        assert_builds::<K>(&dd, &Union::new(&a, &b).unwrap(), |row| {
            a.accepts(row) || b.accepts(row)
        });
        let c = arbitrary(rng, &vars, false);
        let nested = Union::new(both, &c).unwrap();
        assert_builds::<K>(&dd, &nested, |row| a.accepts(row) && b.accepts(row) || c.accepts(row));

        let table = random_table(rng, &vars);
        let rows = assignments(&vars);
        for spec in [&a, &shuffled] {
            let kept: Vec<bool> =
                rows.iter().zip(&table).map(|(row, &b)| b && spec.accepts(row)).collect();
            assert_is(&from_table::<K>(&dd, &vars, &table).subset(spec).unwrap(), &kept);
        }
    }
}

#[test]
fn a_spec_means_the_same_set_in_every_kind_order_and_mode() {
    random_specs::<BddKind>();
    random_specs::<ZddKind>();
    random_specs::<MddKind>();
}

/// Accepts everything, and keeps every prefix apart.
struct Prefixes(Vec<Var>);

impl Spec for Prefixes {
    type State = u32;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> u32 {
        0
    }

    fn child(&self, _: usize, prefix: &mut u32, value: u32) -> Step {
        *prefix = *prefix * 3 + value;
        Step::Next
    }
}

#[test]
fn a_restricted_diagram_keeps_the_cheapest_states() {
    let dd = Manager::new();
    let spec = Prefixes(dd.add_vars(&[3; 3]).unwrap());
    let price = |position: usize, _: &u32, value: u32| {
        [[5.0, 1.0, 2.0], [0.0, 3.0, 0.5], [0.0; 3]][position][value as usize]
    };
    let kept = Mdd::build_restricted(&dd, &spec, 2, price).unwrap();
    let table: Vec<bool> =
        assignments(&spec.0).iter().map(|row| row[0] == 1 && row[1] != 1).collect();
    assert_is(&kept, &table);
    assert!(Mdd::build_restricted(&dd, &spec, 0, price).unwrap().is_empty());
    assert!(Mdd::build_restricted(&dd, &spec, 2, |_, _, _| f64::NAN).is_err());
}

fn costs<K: Kind>() {
    for (seed, dd) in (0..20).flat_map(|seed| managers().map(|dd| (seed, dd))) {
        let rng = &mut seeded(seed);
        let vars = dd.add_vars(&random_sizes::<K>(rng, 6)).unwrap();
        let (table, rows) = (random_table(rng, &vars), assignments(&vars));
        let prices = [[0; 4]; 6].map(|row| row.map(|_| rng.random_range(0..4u64)));
        let price = |var: Var, value: u32| prices[var.index()][value as usize];
        let sums = Vec::from_iter(
            rows.iter()
                .map(|row| vars.iter().map(|&var| price(var, row[var.index()])).sum::<u64>()),
        );
        let (diagram, most) = (from_table::<K>(&dd, &vars, &table), rng.random_range(4..14));
        let kept =
            Vec::from_iter(table.iter().zip(&sums).map(|(&holds, &sum)| holds && sum <= most));
        assert_is(
            &diagram
                .costing_at_most(|var, value| price(var, value) as i64 - 2, most as i64 - 12)
                .unwrap(),
            &kept,
        );
        let mut counts = dd.count_by_cost(&diagram.snapshot().unwrap(), price, most).unwrap();
        assert!(counts.len() <= most as usize + 1);
        counts.resize(20, 0u8.into());
        for (cost, count) in (0..).zip(counts) {
            assert_eq!(
                count,
                kept.iter().zip(&sums).filter(|pair| *pair.0 && *pair.1 == cost).count().into()
            );
        }
    }
}

#[test]
fn counts_by_cost_and_bounds_on_cost_match_brute_force() {
    costs::<crate::BddKind>();
    costs::<crate::ZddKind>();
    costs::<crate::MddKind>();
}

#[test]
fn counts_by_cost_outgrow_any_number_of_words() {
    let dd = Manager::new();
    let all = crate::Mdd::all(&dd, &dd.add_vars(&[1000; 60]).unwrap()).unwrap().snapshot().unwrap();
    let counts = dd.count_by_cost(&all, |_, value| (value > 0).into(), u64::MAX).unwrap();
    let mut expected = crate::BigUint::from(1u8);
    assert_eq!(counts.len(), 61);
    for (chosen, count) in (0u32..).zip(counts) {
        assert_eq!(count, expected);
        expected = expected * (60 - chosen) * 999u32 / (chosen + 1);
    }
}
