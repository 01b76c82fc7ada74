//! Models that are large enough for learning, restarts and the sweep to matter.

use std::collections::HashMap;
use std::sync::{Condvar, LazyLock, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pleach_base::lock;
use pleach_core::{BigUint, Manager, Result, Sense};
use pleach_frontier::Order;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{model_with, product};
use crate::learn::replay::{replay, solutions_while_freeing};
use crate::network::Methods;
use crate::portfolio::{Wanted, search};
use crate::{Branching, Domain, Goal, IntVar, Model, SearchStats, Solution, ValueOrder};

fn both_ways() -> [Methods; 2] {
    [true, false].map(|spells_out| Methods { spells_out, ..Methods::default() })
}

/// The learner finds as many solutions as the plain count, and gives enough reasons that hold.
fn assert_replayed(model: &Model, total: &mut usize) -> Result<()> {
    let (solutions, checked) = replay(model, 60)?.unwrap_or_default();
    assert_eq!(model.count()?, solutions.len().into());
    *total += checked;
    Ok(())
}

#[test]
fn the_reasons_of_schedules_hold() -> Result<()> {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    for (round, methods) in both_ways().into_iter().cycle().take(60).enumerate() {
        let mut model = model_with(methods);
        let mut some = |least: i64, most: i64, width: i64| {
            let first = rng.random_range(least..=most);
            model.var_in(first..=first + i64::from(rng.random_ratio(1, 5)) * width).unwrap()
        };
        let (mut durations, demands) =
            ([(); 4].map(|()| some(0, 3, 1)), [(); 4].map(|()| some(1, 3, 1)));
        let capacity = some(3, 4, 1);
        let mut starts = [(); 4].map(|()| model.var_in(0..4).unwrap());
        if round % 3 == 0 {
            // One task is far longer than another that has room to pass it.
            (durations[0], starts[0], starts[1]) = (
                model.var_in(40)?,
                model.var_in(3..5)?,
                model.var_in(Domain::from_iter((0..4).chain(42..46)))?,
            );
        }
        model.cumulative(&starts, &durations, &demands, capacity)?;
        assert_replayed(&model, &mut checked)?;
    }
    assert!(checked > 3000, "{checked}");
    Ok(())
}

#[test]
fn the_reasons_of_tours_hold_and_their_numbers_are_the_known_ones() -> Result<()> {
    let mut checked = 0;
    for methods in both_ways() {
        let mut model = model_with(methods);
        let successors = model.int_vars(6, 1..=6)?;
        let mut whole = model.clone();
        whole.circuit(&successors, 1)?;
        model.subcircuit(&successors, 1)?;
        // 5!, and 1 plus the sum over k from 2 to 6 of C(6, k) (k − 1)!.
        assert_eq!((whole.count()?, model.count()?), (120u8.into(), 410u16.into()));
        assert_replayed(&whole, &mut checked)?;
        assert_replayed(&model, &mut checked)?;
    }
    assert!(checked > 200, "{checked}");
    Ok(())
}

#[test]
fn the_reasons_of_automata_hold_whether_they_are_built_or_not() -> Result<()> {
    let (rng, mut checked) = (&mut Pcg64Mcg::seed_from_u64(2), 0);
    for eager_steps in [0, 1 << 21].repeat(15) {
        let mut model = model_with(Methods { eager_steps, ..Methods::default() });
        let word = model.int_vars(7, 0..3)?;
        let all = (0..12).map(|step| (step / 3, i64::from(step % 3), rng.random_range(0..6)));
        model.automaton(&word, 0, Vec::from_iter(all), [0, 1])?;
        assert_replayed(&model, &mut checked)?;
    }
    assert!(checked > 2000, "{checked}");
    Ok(())
}

/// The shortest Golomb ruler, with all distances times `scale`.
fn golomb(model: &mut Model, marks: usize, scale: i64) -> Result<IntVar> {
    let places = (0..marks).map(|_| model.var_in(0..=64 * scale)).collect::<Result<Vec<_>>>()?;
    let (mut distances, one) = (Vec::new(), model.var_in(scale)?);
    for (later, &to) in places.iter().enumerate() {
        for &from in &places[..later] {
            distances.push(model.var_in(scale..=64 * scale)?);
            model.sum_in(&[(1, to), (-1, from), (-1, distances[distances.len() - 1])], 0)?;
        }
    }
    model.disjunctive(&distances, &vec![one; distances.len()])?;
    Ok(places[marks - 1])
}

/// For each thread that has had a turn: the most nodes of a method that it ran.
static NODES: LazyLock<Mutex<HashMap<ThreadId, u64>>> = LazyLock::new(Mutex::default);

/// Notes a turn, and holds it up until a second thread has one too. Otherwise the first could take them all.
fn meet_another_thread(stats: SearchStats) {
    static ARRIVAL: Condvar = Condvar::new();
    let mut nodes = lock(&NODES);
    let most = nodes.entry(thread::current().id()).or_default();
    *most = stats.nodes.max(*most);
    ARRIVAL.notify_all();
    let waited =
        ARRIVAL.wait_timeout_while(nodes, Duration::from_secs(60), |nodes| nodes.len() < 2);
    assert!(!waited.unwrap().1.timed_out(), "no second thread took a turn");
}

/// The ever better solutions of a portfolio that runs to its end, and the work of its searches.
fn improvements(model: &Model, goal: Goal) -> Result<(Vec<Solution>, SearchStats)> {
    let wanted = Wanted { goal: Some(goal), is_free: true, seed: None };
    let (mut solutions, mut stats) = (Vec::new(), SearchStats::default());
    assert!(search(model, wanted, &mut stats, &mut |solution| {
        solutions.push(solution.clone());
        true
    })?);
    Ok((solutions, stats))
}

#[test]
fn any_number_of_threads_prove_the_known_optimum_however_wide_the_values() -> Result<()> {
    for (threads, scale) in [(1, 1), (3, 1), (1, 1_000_000), (2, 1_000_000)] {
        let mut model = Model::with_limits_of(&Manager::builder().threads(threads).build());
        if threads > 1 {
            model.methods.solo_steps = 0;
            model.methods.watch_turn = meet_another_thread;
        }
        let objective = golomb(&mut model, 6, scale)?;
        let (solutions, _) = improvements(&model, Goal { objective, sense: Sense::Minimize })?;
        assert!(solutions.is_sorted_by(|a, b| a[objective] > b[objective]));
        assert_eq!(solutions.last().map(|best| best[objective]), Some(17 * scale));
        // The root is a node too, so it takes more to show a decision.
        let searchers = lock(&NODES).drain().filter(|&(_, nodes)| nodes > 1).count();
        assert_eq!(searchers > 1, threads > 1, "{searchers} of {threads} threads searched");
    }
    Ok(())
}

#[test]
fn no_solution_is_lost_or_found_twice_when_learnt_literals_are_freed() -> Result<()> {
    let (mut model, lengths) =
        (Model::new(), [1_000_003, 2_000_000, 3_500_000, 700_001, 1_900_000, 2_600_000]);
    let (mut starts, mut durations) = (Vec::new(), Vec::new());
    for length in lengths {
        starts.push(model.var_in(0..=lengths.iter().sum::<i64>() - length)?);
        durations.push(model.var_in(length)?);
    }
    model.disjunctive(&starts, &durations)?;
    model.show_only(&starts)?;
    // The tasks fill all the time that there is, so each order of them is one schedule.
    let (solutions, freed) = solutions_while_freeing(&model)?;
    assert_eq!(
        (solutions.len(), std::collections::BTreeSet::from_iter(&solutions).len()),
        (720, 720)
    );
    assert!(freed > 0);
    Ok(())
}

#[test]
fn the_diagram_alone_finds_the_optimum_of_brute_force() -> Result<()> {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    let rows = product(&vec![vec![0, 1, 2, 3]; 5]);
    let dot =
        |factors: &[i64], row: &[i64]| factors.iter().zip(row).map(|(a, b)| a * b).sum::<i64>();
    for round in 0..24 {
        let weights = [(); 5].map(|()| rng.random_range(1..=5));
        let prices = [(); 5].map(|()| rng.random_range(-6..=6));
        // There is always a solution, as 0, 1, 2, 0, 0 weighs no more than 15.
        let capacity = rng.random_range(15..=25);
        // A sum becomes costs on the edges, and a maximum a level of its own.
        let is_sum = round % 4 < 2;
        let sense = [Sense::Minimize, Sense::Maximize][round % 2];

        let (diagram_head_start, beams_head_start) =
            if round < 12 { (1e18, 0.0) } else { (0.0, 1e18) };
        let mut model =
            model_with(Methods { diagram_head_start, beams_head_start, ..Methods::default() });
        let (vars, objective) = (model.int_vars(5, 0..4)?, model.var_in(-100..=100)?);
        let terms = |factors: [i64; 5]| Vec::from_iter(factors.into_iter().zip(vars.clone()));
        model.all_different(&vars[..3])?;
        model.sum_in(&terms(weights), ..=capacity)?;
        if is_sum {
            model.sum_in(&[terms(prices), vec![(-1, objective)]].concat(), 0)?;
        } else {
            model.maximum(&vars, objective)?;
        }

        let is_solution = |row: &[i64]| {
            row[0] != row[1]
                && row[0] != row[2]
                && row[1] != row[2]
                && dot(&weights, row) <= capacity
        };
        let value =
            |row: &[i64]| if is_sum { dot(&prices, row) } else { *row.iter().max().unwrap() };
        let values = rows.iter().filter(|row| is_solution(row)).map(|row| value(row));
        let expected = if sense == Sense::Minimize { values.min() } else { values.max() };

        let (solutions, stats) = improvements(&model, Goal { objective, sense })?;
        // A learner or a plain search counts a node as soon as it starts.
        assert_eq!(stats.nodes, 0, "another method than the diagram searched");
        let best = solutions.last().unwrap();
        let row = Vec::from_iter(vars.iter().map(|&var| best[var]));
        assert!(is_solution(&row));
        assert_eq!((Some(best[objective]), Some(value(&row))), (expected, expected));
    }
    Ok(())
}

#[test]
fn a_solver_learns_what_backtracking_would_meet_again_and_again() -> Result<()> {
    let mut model = Model::new();
    let (free, pigeons) = (model.int_vars(60, 0..2)?, model.int_vars(4, 0..3)?);
    let escape = model.bool_var()?;
    for (place, &pigeon) in pigeons.iter().enumerate() {
        for &other in &pigeons[..place] {
            model.sum_if(&[(1, pigeon), (-1, other)], Domain::from(0).complement(), escape)?;
        }
    }
    let mut solver = model.solver()?.branching(Branching::InputOrder);
    solver.assign(free[7], 1)?;
    solver.assign(escape, 1)?;
    assert_eq!(solver.solve()?, None);
    let clash = solver.explain()?.unwrap();
    assert_eq!(Vec::from_iter(clash.iter().map(|choice| choice.var)), [escape]);
    solver.pop();
    assert_eq!(solver.count()?, BigUint::from(81u8) << 60);
    Ok(())
}

#[test]
fn both_searches_take_the_values_in_each_stated_order() -> Result<()> {
    use ValueOrder::*;
    let cases = [
        (Smallest, [1, 2, 3, 7, 12]),
        (Largest, [12, 7, 3, 2, 1]),
        (Median, [3, 2, 7, 1, 12]),
        (Middle, [7, 3, 2, 1, 12]),
        (LowerHalf, [1, 2, 3, 7, 12]),
        (UpperHalf, [12, 7, 3, 2, 1]),
        (FirstRange, [1, 2, 3, 7, 12]),
        (NotSmallest, [12, 7, 3, 2, 1]),
        (NotLargest, [1, 2, 3, 7, 12]),
    ];
    for (order, expected) in cases {
        let mut model = Model::new();
        let var = model.int_var([1, 2, 3, 7, 12])?;
        model.branch_first(&[var], Branching::InputOrder, order)?;
        let plain = model
            .solver()?
            .solutions()
            .map(|solution| Ok(solution?[var]))
            .collect::<Result<Vec<_>>>()?;
        let (wanted, mut learnt) = (Wanted { goal: None, is_free: false, seed: None }, Vec::new());
        search(&model, wanted, &mut SearchStats::default(), &mut |solution| {
            learnt.push(solution[var]);
            true
        })?;
        assert_eq!((&plain[..], &learnt[..]), (&expected[..], &expected[..]), "{order:?}");
    }
    Ok(())
}

#[test]
fn long_chains_and_long_sums_are_counted_in_little_memory() -> Result<()> {
    let mut chain = Model::with_limits_of(&Manager::builder().memory_limit(64 << 20).build());
    let bits = chain.int_vars(10_000, 0..2)?;
    let mut pairs = chain.clone();
    for pair in bits.windows(2) {
        chain.sum_in(&[(1, pair[0]), (-1, pair[1])], ..=0)?;
    }
    pairs.sum_in(&Vec::from_iter(bits.iter().map(|&bit| (1, bit))), 2)?;
    assert_eq!((chain.count()?, pairs.count()?), (10_001u32.into(), 49_995_000u32.into()));
    assert_eq!(chain.compile(&Manager::new(), Order::Auto)?.diagram().count()?, 10_001u32.into());
    Ok(())
}

#[test]
fn a_chain_that_was_declared_out_of_order_is_counted() -> Result<()> {
    let mut model = Model::new();
    let vars = model.int_vars(401, 0..3)?;
    for place in 0..400 {
        model.sum_in(&[(1, vars[place * 150 % 401]), (-1, vars[(place + 1) * 150 % 401])], ..=0)?;
    }
    // The lists that never fall are the ways to place two steps.
    assert_eq!(model.count()?, (403u32 * 402 / 2).into());
    Ok(())
}
