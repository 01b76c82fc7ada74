//! Seeded random systems against a search of their states one by one.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use pleach_core::{BigUint, Budget, Error, Manager};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{States, System, Update};

type State = Vec<i64>;

/// The number of each event that can happen, and the state after it.
fn steps(system: &System, state: &State) -> Vec<(usize, State)> {
    let cases = system
        .events
        .iter()
        .enumerate()
        .flat_map(|(number, event)| event.cases.iter().map(move |case| (number, case)));
    let possible =
        cases.filter(|(_, case)| case.iter().all(|update| update.allows(state[update.variable])));
    let after = |case: &Vec<Update>| {
        let mut after = state.clone();
        for update in case {
            after[update.variable] = update.applied_to(state[update.variable]).unwrap();
        }
        after
    };
    possible.map(|(number, case)| (number, after(case))).collect()
}

/// The distance of each state from `start` through the states that are `allowed`, unless there are over 2,000.
fn search(
    system: &System,
    start: &State,
    allowed: impl Fn(&State) -> bool,
) -> Option<BTreeMap<State, usize>> {
    let mut distances = BTreeMap::from_iter(allowed(start).then(|| (start.clone(), 0)));
    let mut waiting = VecDeque::from_iter(distances.keys().cloned());
    while let Some(state) = waiting.pop_front() {
        for (_, next) in steps(system, &state) {
            if allowed(&next) && !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&state] + 1);
                waiting.push_back(next);
            }
        }
        if distances.len() > 2000 {
            return None;
        }
    }
    Some(distances)
}

/// A net with plain moves, forks, joins and weights, or else one that also has guards, assignments and relations.
fn random_system(rng: &mut Pcg64Mcg, is_net: bool) -> System {
    let (mut system, count) = (System::new(), rng.random_range(1..9));
    for place in 0..count {
        system
            .add_variable(format!("p{place}"), [0, 0, 0, 1, 1, 2, 7][rng.random_range(0..7)])
            .unwrap();
    }
    for event in 0..rng.random_range(0..11) {
        let (name, some) = (format!("t{event}"), (0..count).choose_multiple(rng, 2));
        let added = match rng.random_range(0..if is_net { 4 } else { 7 }) {
            4 => {
                let mut row = || Vec::from_iter(some.iter().map(|_| rng.random_range(-1..3)));
                system.add_relation(name, &some, Vec::from_iter((0..8).map(|_| (row(), row()))))
            }
            5 => system.add_event(
                name,
                [
                    Update::require(some[some.len() - 1], 1..3),
                    Update::set(some[0], rng.random_range(-1..3)),
                ],
            ),
            6 => system.add_event(name, [Update::require(some[0], ..2), Update::give(some[0], 1)]),
            kind => {
                let [taken, given] = if kind < 2 {
                    [1, 1]
                } else {
                    [rng.random_range(1..3), rng.random_range(0..3)]
                };
                let mut arc = || {
                    (rng.random_range(0..count), if kind == 3 { rng.random_range(1..3) } else { 1 })
                };
                let mut updates = Vec::from_iter(
                    (0..taken).map(|_| arc()).map(|(place, tokens)| Update::take(place, tokens)),
                );
                updates.extend(
                    (0..given).map(|_| arc()).map(|(place, tokens)| Update::give(place, tokens)),
                );
                system.add_event(name, updates)
            }
        };
        added.unwrap();
    }
    system.add_unit(&(0..count).choose_multiple(rng, 3)).unwrap();
    system
}

fn listed(states: &States) -> BTreeSet<State> {
    let (diagram, labels) = (states.diagram().unwrap(), states.labels().unwrap());
    let order = diagram.manager().variables();
    let state = |slots: Vec<u32>| {
        let mut state = vec![0; labels.len()];
        for var in &order {
            state[var.index()] =
                labels[var.index()].values.numbers().nth(slots[var.index()] as usize).unwrap();
        }
        state
    };
    diagram.query().unwrap().solutions().map(state).collect()
}

fn manager() -> Manager {
    Manager::builder().threads(1).build()
}

#[test]
fn every_answer_is_that_of_a_search_in_any_order() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(1), manager());
    for round in 0..600 {
        let system = random_system(rng, round % 2 == 0);
        let Some(distances) = search(&system, &system.initial, |_| true) else { continue };
        let mut order = Vec::from_iter(0..system.names.len());
        order.shuffle(rng);
        let levels = Vec::from_iter(order.chunks(rng.random_range(1..4)).map(<[usize]>::to_vec));
        let space =
            if round % 5 == 0 { system.explore(&dd) } else { system.explore_in(&dd, &levels) }
                .unwrap();
        let (all, initial, keys) =
            (space.reachable(), space.initial().unwrap(), || distances.keys().cloned());
        if round % 3 == 0 && distances.len() < 200 {
            space.collect_always();
        }
        assert_eq!(listed(&all), keys().collect(), "{system:?}");
        assert_eq!(
            (all.count(), system.count(&dd)),
            (Ok(distances.len().into()), Ok(distances.len().into())),
            "{system:?}"
        );
        assert_eq!(initial.forward(None).as_ref(), Ok(&all));
        assert_eq!(
            all.count_transitions(),
            Ok(keys().map(|state| steps(&system, &state).len()).sum::<usize>().into())
        );
        assert_eq!(
            all.greatest_sum(),
            Ok(keys().map(|state| state.iter().sum::<i64>().into()).max())
        );
        assert_eq!(
            listed(&initial.successors().unwrap()),
            steps(&system, &system.initial).into_iter().map(|step| step.1).collect()
        );

        let (dead, marked) = (all.deadlocks().unwrap(), all.having(order[0], 1..).unwrap());
        assert_eq!(
            listed(&dead),
            keys().filter(|state| steps(&system, state).is_empty()).collect()
        );
        assert_eq!(listed(&marked), keys().filter(|state| state[order[0]] > 0).collect());
        for target in [&dead, &all.minus(&marked).unwrap()] {
            let (ends, run) = (listed(target), initial.run_to(target).unwrap());
            assert_eq!(
                run.as_ref().map(|run| run.events.len()),
                ends.iter().map(|state| distances[state]).min()
            );
            if let Some(run) = run {
                assert!(
                    run.states[0] == system.initial && ends.contains(&run.states[run.events.len()])
                );
                assert!(run.states.windows(2).zip(run.events).all(|(pair, event)| {
                    steps(&system, &pair[0]).contains(&(event, pair[1].clone()))
                }));
            }
        }
        let within = |start: &State| {
            search(&system, start, |state| state[order[0]] > 0).unwrap().into_keys()
        };
        assert_eq!(
            listed(&initial.forward(Some(&marked)).unwrap()),
            within(&system.initial).collect()
        );
        if distances.len() < 100 {
            let is_dead = |state: State| steps(&system, &state).is_empty();
            assert_eq!(
                listed(&dead.backward(&marked).unwrap()),
                keys().filter(|state| within(state).any(is_dead)).collect()
            );
            let leads_there =
                |state: &State| steps(&system, state).into_iter().any(|step| is_dead(step.1));
            assert_eq!(
                listed(&dead.predecessors(&all).unwrap()),
                keys().filter(leads_there).collect()
            );
        }
    }
}

#[test]
fn a_reduced_net_has_the_count_of_the_whole_and_an_unbounded_one_has_none() {
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(2), manager());
    let mut unbounded = 0;
    for _ in 0..1500 {
        let system = random_system(rng, true);
        match (system.count(&dd), search(&system, &system.initial, |_| true)) {
            (count, Some(distances)) => assert_eq!(count, Ok(distances.len().into()), "{system:?}"),
            (Ok(count), None) => assert_eq!(
                system.explore(&dd).unwrap().reachable().count(),
                Ok(count),
                "{system:?}"
            ),
            (Err(error), None) => {
                assert!(error.to_string().contains("is unbounded"), "{error}");
                unbounded += 1;
            }
        }
    }
    assert!(unbounded > 50);
}

/// Tokens that go round so many places. If they go in pairs, no rule of the reduction applies.
fn ring(places: usize, tokens: i64, at_once: i64) -> System {
    let mut system = System::new();
    for place in 0..places {
        system.add_variable(format!("p{place}"), if place == 0 { tokens } else { 0 }).unwrap();
    }
    for place in 0..places {
        system
            .add_event(
                format!("t{place}"),
                [Update::take(place, at_once), Update::give((place + 1) % places, at_once)],
            )
            .unwrap();
    }
    system
}

fn binomial(n: u64, k: u64) -> BigUint {
    (0..k).fold(BigUint::from(1u8), |product, i| product * (n - i) / (i + 1))
}

#[test]
fn many_tokens_are_counted_by_a_formula_or_in_a_tuned_order() {
    assert_eq!(ring(6, 4_000_000_007, 1).count(&manager()), Ok(binomial(4_000_000_012, 5)));
    assert_eq!(ring(9, 200, 2).count(&manager()), Ok(binomial(108, 8)));
}

#[test]
fn a_hundred_thousand_levels_need_no_stack() {
    let (mut system, dd) = (System::new(), manager());
    for place in 0..100_000 {
        system.add_variable(format!("p{place}"), 1).unwrap();
    }
    system.add_event("all", (0..100_000).map(|place| Update::take(place, 1))).unwrap();
    system.add_event("ends", [0, 99_999].map(|place| Update::take(place, 1))).unwrap();
    let space = system.explore(&dd).unwrap();
    let dead = space.reachable().deadlocks().unwrap();
    assert_eq!((space.reachable().count(), dead.count()), (Ok(3u8.into()), Ok(2u8.into())));
    assert_eq!(space.initial().unwrap().run_to(&dead).unwrap().unwrap().events.len(), 1);
    assert_eq!(dead.diagram().unwrap().count(), Ok(2u8.into()));
}

#[test]
fn the_limits_end_it() {
    let (system, small) =
        (ring(12, 2_000_000, 2), Manager::builder().threads(1).memory_limit(4 << 20).build());
    assert!(matches!(system.count(&small), Err(Error::MemoryLimit { .. })));
    let short = manager().within(&Budget::new().time_limit(Duration::from_millis(20)));
    assert!(matches!(system.explore(&short), Err(Error::Stopped(_))));
}

#[test]
fn a_space_can_be_used_after_a_limit() {
    let mut system = System::new();
    system.add_variable("x", 0).unwrap();
    system.add_event("double", [Update::take(0, 1), Update::give(0, 2)]).unwrap();
    let space =
        system.explore(&Manager::builder().threads(1).memory_limit(4 << 20).build()).unwrap();
    let [one, five] = [1, 5].map(|tokens| space.state(&[tokens]).unwrap());
    for _ in 0..2 {
        assert!(matches!(one.forward(None), Err(Error::MemoryLimit { .. })));
        assert_eq!(one.run_to(&five).unwrap().unwrap().events.len(), 4);
    }
}

#[test]
fn a_system_with_no_variable_has_one_state() {
    let mut system = System::new();
    system.add_event("idle", []).unwrap();
    let all = system.explore(&manager()).unwrap().reachable();
    assert_eq!(
        [system.count(&manager()), all.count(), all.count_transitions()],
        [(); 3].map(|()| Ok(1u8.into()))
    );
    assert!(all.deadlocks().unwrap().is_empty());
}
