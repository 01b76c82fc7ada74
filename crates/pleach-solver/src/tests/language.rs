//! Random models over the whole language, with helpers, as diagrams and on bounds.

use std::collections::BTreeSet;

use pleach_core::{Manager, Result, Sense};
use pleach_frontier::Order;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::optima::check_each_method;
use super::said::{INTEGERS, Said, VARS, said};
use super::{model_with, product};
use crate::costs::compile_with_costs;
use crate::learn::replay::{replay, replay_bound};
use crate::network::Methods;
use crate::portfolio::{Wanted, search};
use crate::{Branching, Domain, Goal, IntVar, Model, SearchStats, Solver, ValueOrder};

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
    let values = prop_oneof![3 => values, 1 => (-1..2i64, 2..6i64).prop_map(|(least, most)| (least..=most).collect())];
    let branching = {
        use Branching::*;
        select(vec![
            InputOrder,
            LargestDomain,
            SmallestValue,
            MostConstraints,
            LargestRegret,
            FailureWeighted,
        ])
    };
    let order = {
        use ValueOrder::*;
        select(vec![
            Largest,
            Median,
            Random,
            Middle,
            LowerHalf,
            UpperHalf,
            RandomHalf,
            FirstRange,
            NotSmallest,
            NotMedian,
            NotRandom,
        ])
    };
    let sizes = (select(vec![0, 3, 4096]), select(vec![0.0, 1e6]), select(vec![0, 1 << 21]));
    let methods =
        (sizes, any::<[bool; 4]>()).prop_map(|((max_slots, max_edges, eager_steps), forced)| {
            Methods {
                max_slots,
                max_edges,
                eager_steps,
                max_pairs: if forced[2] { 0 } else { usize::MAX },
                spells_out: forced[0],
                plain_failures: if forced[1] { 0 } else { u64::MAX },
                sweeps: false,
                clause_delay: if forced[3] { 1e9 } else { -1e9 },
                ..Methods::default()
            }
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
            Vec::from_iter(self.integers.iter().map(|integer| Vec::from_iter(integer.0.clone())));
        domains.resize(VARS, vec![0, 1]);
        let mut rows = product(&domains);
        rows.retain(|row| self.constraints.iter().all(|constraint| constraint.holds(row)));
        rows
    }

    fn check_clash(
        &self,
        solver: &mut Solver,
        shown: &[IntVar],
        solutions: &[Vec<i64>],
    ) -> Result<()> {
        solver.reset();
        let mut made = Vec::new();
        for (place, &var) in shown.iter().enumerate() {
            solver.exclude(var, 2)?;
            solver.assign(var, place as i64 % 2)?;
            made.extend([(var, 2, false), (var, place as i64 % 2, true)]);
        }
        let has_solution = |choices: &[(IntVar, i64, bool)]| {
            let place = |var: IntVar| shown.iter().position(|&other| other == var).unwrap();
            solutions.iter().any(|row| {
                choices.iter().all(|&(var, value, is_taken)| (row[place(var)] == value) == is_taken)
            })
        };
        let Some(clash) = solver.explain()? else {
            assert!(has_solution(&made));
            return Ok(());
        };
        let clash =
            Vec::from_iter(clash.iter().map(|choice| (choice.var, choice.value, choice.is_taken)));
        assert!(!has_solution(&clash) && clash.iter().all(|choice| made.contains(choice)));
        assert!(
            (0..clash.len())
                .all(|spared| has_solution(&[&clash[..spared], &clash[spared + 1..]].concat()))
        );
        Ok(())
    }

    fn check_optimum(&self, factors: &[i64]) -> Result<()> {
        let (mut model, vars) = self.model()?;
        let objective = model.var_in(..)?;
        let terms = factors.iter().copied().zip(vars.clone()).chain([(-1, objective)]);
        model.sum_in(&Vec::from_iter(terms), 0)?;
        let shown = self.shown.iter().map(|&var| vars[var]).chain([objective]);
        model.show_only(&Vec::from_iter(shown))?;
        let answer = |row: Vec<i64>| {
            let value = factors.iter().zip(&row).map(|(factor, value)| factor * value).sum();
            Vec::from_iter(self.shown.iter().map(|&var| row[var]).chain([value]))
        };
        let goal = Goal {
            objective,
            sense: if self.seed.is_some() { Sense::Maximize } else { Sense::Minimize },
        };
        replay_bound(&model, goal, 4)?;
        check_each_method(&model, goal, &self.solutions().into_iter().map(answer).collect(), 0)
            .map(drop)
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
        if let Some((mut learnt, _)) = replay(&model, 8)? {
            learnt.sort();
            assert_eq!(learnt, expected);
        }
        let mut listed = Vec::new();
        let wanted = Wanted { goal: None, is_free: self.seed.is_some(), seed: self.seed };
        assert!(search(&model, wanted, &mut SearchStats::default(), &mut |solution| {
            listed.push(solution.values().to_vec());
            true
        })?);
        listed.sort();
        assert_eq!(listed, expected);
        let (goal, mut last) = (Some(Goal { objective: shown[0], sense: Sense::Maximize }), None);
        assert!(search(
            &model,
            Wanted { goal, ..wanted },
            &mut SearchStats::default(),
            &mut |solution| { last.replace(solution[shown[0]]) < last }
        )?);
        assert_eq!(last, expected.iter().map(|row| row[0]).max());
        assert_eq!(solver.count()?, expected.len().into());
        assert_eq!(model.count()?, expected.len().into());

        let (first, firsts) = (shown[0], || expected.iter().map(|row| row[0]));
        assert_eq!(solver.minimize(first)?.map(|best| best.solution[first]), firsts().min());
        assert_eq!(solver.maximize(first)?.map(|best| best.solution[first]), firsts().max());
        solver.exclude(first, 1)?;
        let left = firsts().filter(|&value| value != 1).count();
        assert_eq!((solver.count()?, solver.count_up_to(u64::MAX)?), (left.into(), left as u64));

        self.check_clash(&mut solver, &shown, &expected)?;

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

    #[test]
    fn each_reason_follows_from_its_own_constraint(case in case(), constraint in said()) {
        let case = Case { constraints: vec![constraint], shown: (0..VARS).collect(), ..case };
        let mut found = replay(&case.model()?.0, 24)?.unwrap_or_default().0;
        found.sort();
        assert_eq!(found, case.solutions());
    }

    #[test]
    fn each_method_reaches_the_optimum_of_a_sum(case in case(), factors in vec(-9..=9i64, VARS)) {
        case.check_optimum(&factors)?;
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
    let is_proved = model.solver()?.search(
        Some(Goal { objective: y, sense: Sense::Maximize }),
        &mut |solution| {
            (best, steps) = (solution[y], steps + 1);
            steps < 5000
        },
    )?;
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
    let (newer, other) = (clone.int_var(10..20)?, model.int_var(0..3)?);
    clone.sum_in(&[(1, old), (1, newer)], 11)?;
    assert!(clone.restrict(other, 0).is_err() && model.solver()?.assign(newer, 1).is_err());
    assert_eq!((clone.count()?, model.count()?), (2u8.into(), 9u8.into()));
    Ok(())
}
