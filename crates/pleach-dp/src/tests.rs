//! Seeded random programs against brute force, for every search, width and number of threads.

use std::collections::BTreeSet;
use std::time::Duration;

use pleach_core::{Error, Fill, Manager, Mdd, Sense, Spec, Step, Var};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    BitSet, Children, Combine, Flaw, Method, Program, ReplayError, Search, Weighted, check, replay,
    states,
};

/// Items to take or leave, where some pairs clash and the weight is limited. It has each optional rule or lacks it.
#[derive(Clone, Debug)]
struct Packing {
    /// The costs of leaving and of taking each item.
    costs: Vec<[i64; 2]>,
    weights: Vec<i64>,
    clashes: Vec<u32>,
    capacity: i64,
    sense: Sense,
    combine: Combine,
    has_bound: bool,
    has_dominance: bool,
    chooses: bool,
    /// What is wrong on purpose.
    fault: &'static str,
}

/// The items that are open, those that may be taken, and the room that is left.
type Load = (u32, u32, i64);

impl Packing {
    fn random(rng: &mut Pcg64Mcg) -> Self {
        let items = rng.random_range(0..12);
        let mut clashes = vec![0; items];
        for (a, b) in
            (0..items).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| rng.random_bool(0.15))
        {
            (clashes[a], clashes[b]) = (clashes[a] | 1 << b, clashes[b] | 1 << a);
        }
        Self {
            costs: (0..items).map(|_| [rng.random_range(-2..3), rng.random_range(-6..7)]).collect(),
            weights: (0..items).map(|_| rng.random_range(0..5)).collect(),
            clashes,
            capacity: rng.random_range(-1..14),
            sense: if rng.random() { Sense::Minimize } else { Sense::Maximize },
            combine: if rng.random_bool(0.7) { Combine::Sum } else { Combine::Greatest },
            has_bound: rng.random_bool(0.8),
            has_dominance: rng.random(),
            chooses: rng.random_bool(0.3),
            fault: "",
        }
    }

    fn total(&self, costs: impl Iterator<Item = i64>) -> i64 {
        if self.combine == Combine::Sum { costs.sum::<i64>() - 3 } else { costs.fold(-3, i64::max) }
    }

    /// The cost and the items of each solution, from the best on.
    fn solutions(&self) -> Vec<(i64, u32)> {
        let items = 0..self.costs.len();
        let fits = |set: &u32| {
            let taken = items.clone().filter(|item| set >> item & 1 == 1);
            taken.clone().all(|item| self.clashes[item] & set == 0)
                && taken.map(|item| self.weights[item]).sum::<i64>() <= self.capacity
        };
        let priced = |set: u32| {
            (self.total(items.clone().map(|item| self.costs[item][set as usize >> item & 1])), set)
        };
        let mut all = Vec::from_iter((0..1 << items.len()).filter(fits).map(priced));
        all.sort_by_key(|&(cost, set)| {
            (if self.sense == Sense::Maximize { -cost } else { cost }, set)
        });
        all
    }
}

impl Program for Packing {
    type State = Load;
    type Move = (usize, bool);

    fn root(&self) -> Load {
        ((1 << self.costs.len()) - 1, (1 << self.costs.len()) - 1, self.capacity)
    }

    fn children(&self, state @ &(open, free, room): &Load, children: &mut Children<'_, Self>) {
        let item = if self.chooses { children.variable() } else { open.trailing_zeros() as usize };
        if open == 0 {
            return;
        } else if open >> item & 1 == 0 {
            return children.pass(state);
        }
        let left = open & !(1 << item);
        let may_take = free >> item & 1 == 1 && self.weights[item] <= room;
        if may_take {
            children.push(
                (item, true),
                self.costs[item][1],
                (left, free & left & !self.clashes[item], room - self.weights[item]),
            );
        }
        if self.fault != "omission" || !may_take || children.keeps_ties() {
            children.push((item, false), self.costs[item][0], (left, free & left, room));
        }
    }

    fn finish(&self, &(open, _, room): &Load) -> Option<i64> {
        (open == 0 && room >= 0).then_some(-3)
    }

    fn sense(&self) -> Sense {
        self.sense
    }

    fn combine(&self) -> Combine {
        self.combine
    }

    fn bound(&self, &(open, ..): &Load) -> Option<i64> {
        let better = if (self.sense == Sense::Maximize) != (self.fault == "bound") {
            i64::max
        } else {
            i64::min
        };
        let open = self.costs.iter().enumerate().filter(|(item, _)| open >> item & 1 == 1);
        self.has_bound.then(|| self.total(open.map(|(_, costs)| better(costs[0], costs[1]))))
    }

    fn dominates(&self, a: &Load, b: &Load) -> bool {
        a == b
            || (self.has_dominance
                && a.0 == b.0
                && b.1 & !a.1 == 0
                && (a.2 >= b.2 || self.fault == "dominance"))
    }

    fn key(&self, state: &Load) -> u64 {
        if self.has_dominance { state.0.into() } else { pleach_base::hash_of(state) }
    }

    fn merge(&self, state: &mut Load, other: &Load) -> bool {
        *state = (
            state.0,
            state.1 | other.1,
            if self.fault == "merge" { state.2.min(other.2) } else { state.2.max(other.2) },
        );
        true
    }

    fn choose<'a>(&self, states: impl Iterator<Item = &'a Load>) -> Option<usize> {
        let (open, rooms) =
            states.fold((0, 0), |(open, rooms), state| (open | state.0, rooms + state.2.abs()));
        let items = Vec::from_iter((0..32).filter(|item| open >> item & 1 == 1));
        // The choice depends on the states, but not on a check's, which merges those of different ways.
        let place = if self.fault.is_empty() { rooms as usize % items.len().max(1) } else { 0 };
        self.chooses.then(|| items.get(place).copied().unwrap_or(0))
    }

    fn variable_of(&self, (item, _): (usize, bool)) -> usize {
        item
    }
}

fn set_of(moves: &[(usize, bool)]) -> u32 {
    moves.iter().map(|&(item, is_taken)| u32::from(is_taken) << item).sum()
}

fn programs(count: usize) -> impl Iterator<Item = Packing> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    (0..count).map(move |_| Packing::random(&mut rng))
}

#[test]
fn every_search_proves_the_optimum_and_never_claims_too_much() {
    let managers = [1, 2].map(|threads| Manager::builder().threads(threads).build());
    for (case, program) in programs(400).enumerate() {
        let optimum = program.solutions().first().map(|best| best.0);
        for method in [Method::Auto, Method::Beams, Method::BestFirst, Method::Relaxation] {
            for width in [1, 2, 3, 8] {
                let is_sound = |bound: i64| {
                    optimum.is_none_or(|optimum| {
                        if program.sense == Sense::Minimize {
                            bound <= optimum
                        } else {
                            bound >= optimum
                        }
                    })
                };
                let mut search = Search::new(&program)
                    .limits_of(&managers[case % 2])
                    .method(method)
                    .width(width)
                    .on_progress(|outcome| {
                        assert!(outcome.bound.is_none_or(is_sound), "{program:?}");
                        true
                    });
                search.tuning.shared_width = 0;
                let outcome = search.run().unwrap();
                let found =
                    (outcome.is_proved, outcome.best.as_ref().map(|best| best.cost), outcome.bound);
                assert_eq!(found, (true, optimum, optimum), "{method:?} {width} {program:?}");
                assert_eq!(
                    outcome.best.map(|best| replay(&program, &best.moves).unwrap()),
                    optimum
                );
            }
        }
    }
}

#[test]
fn no_tie_and_no_dominated_solution_is_lost() {
    let manager = Manager::builder().threads(1).build();
    for (case, program) in programs(200).enumerate() {
        let (all, gap) = (program.solutions(), case as u64 % 5);
        let best = Search::new(&program).limits_of(&manager).best(12).unwrap();
        assert!(
            best.iter().map(|found| found.cost).eq(all.iter().take(12).map(|known| known.0)),
            "{program:?}"
        );
        let distinct =
            BTreeSet::from_iter(best.iter().map(|found| (found.cost, set_of(&found.moves))));
        assert!(distinct.len() == best.len() && distinct.iter().all(|found| all.contains(found)));

        let near = Search::new(&program).limits_of(&manager).within(gap).unwrap();
        let expected = BTreeSet::from_iter(
            all.iter().copied().filter(|known| known.0.abs_diff(all[0].0) <= gap),
        );
        assert_eq!(
            (near.count().unwrap(), near.optimum()),
            (expected.len().into(), all.first().map(|best| best.0))
        );
        assert_eq!(
            BTreeSet::from_iter(near.solutions().map(|found| (found.cost, set_of(&found.moves)))),
            expected
        );
        assert!(
            near.samples(1)
                .unwrap()
                .take(5)
                .all(|found| expected.contains(&(found.cost, set_of(&found.moves))))
        );
    }
}

#[test]
fn a_check_passes_right_rules_and_finds_each_kind_of_wrong_one() {
    let mut found = BTreeSet::new();
    for program in programs(60) {
        assert_eq!(check(&Packing { fault: "none", ..program.clone() }), Ok(None), "{program:?}");
        for fault in ["bound", "dominance", "merge", "omission"] {
            let kind =
                check(&Packing { fault, ..program.clone() }).unwrap().map(|flaw| match flaw {
                    Flaw::Bound { .. } => "bound",
                    Flaw::Dominance { .. } => "dominance",
                    Flaw::Merge { .. } => "merge",
                    Flaw::Omission { .. } => "omission",
                });
            assert!(kind.is_none_or(|kind| kind == fault));
            found.extend(kind);
        }
    }
    assert_eq!(found.len(), 4);
}

/// Walks on a ring, by steps of 2 and 5 in either direction, to a place. It has cycles.
struct Ring(i64, i64);

impl Program for Ring {
    type State = i64;
    type Move = i64;

    fn root(&self) -> i64 {
        0
    }

    fn children(&self, at: &i64, children: &mut Children<'_, Self>) {
        for step in [2, -2, 5, -5] {
            children.push(step, 1, (at + step).rem_euclid(self.0));
        }
    }

    fn finish(&self, at: &i64) -> Option<i64> {
        (*at == self.1).then_some(0)
    }

    fn bound(&self, _: &i64) -> Option<i64> {
        Some(0)
    }
}

#[test]
fn a_program_with_cycles_ends() {
    let outcome = Search::new(&Ring(1000, 501)).run().unwrap();
    assert_eq!((outcome.is_proved, outcome.bound), (true, Some(101)));
    let outcome = Search::new(&Ring(1000, 1000)).run().unwrap();
    assert_eq!((outcome.is_proved, outcome.best), (true, None));
    let costs = Search::new(&Ring(100, 7)).best(4).unwrap().into_iter().map(|found| found.cost);
    assert_eq!(Vec::from_iter(costs), [2, 2, 4, 4]);
    assert_eq!(Search::new(&Ring(100, 7)).within(0).unwrap().count(), Ok(2u8.into()));
}

/// Walks from state 0 to the last along some arcs, each with its cost and whether it is forced. Of two states whose numbers agree
/// but for the last bit, the even one dominates.
#[derive(Debug)]
struct Digraph {
    arcs: Vec<(u8, u8, i64, bool)>,
    last: u8,
    combine: Combine,
    bound: Option<i64>,
}

impl Program for Digraph {
    type State = u8;
    type Move = usize;

    fn root(&self) -> u8 {
        0
    }

    fn children(&self, &at: &u8, children: &mut Children<'_, Self>) {
        let forced = self
            .arcs
            .iter()
            .position(|arc| arc.0 == at && arc.3)
            .filter(|_| !children.keeps_ties());
        for (place, &(from, to, cost, _)) in self.arcs.iter().enumerate() {
            if from == at && forced.is_none_or(|forced| forced == place) {
                children.push(place, cost, to);
            }
        }
    }

    fn finish(&self, &at: &u8) -> Option<i64> {
        (at == self.last).then_some(0)
    }

    fn combine(&self) -> Combine {
        self.combine
    }

    fn bound(&self, _: &u8) -> Option<i64> {
        self.bound
    }

    fn dominates(&self, a: &u8, b: &u8) -> bool {
        a / 2 == b / 2 && a <= b
    }

    fn key(&self, at: &u8) -> u64 {
        (at / 2).into()
    }
}

impl Digraph {
    /// For each cost up to `most`: how many solutions of fewer than so many moves have it.
    fn walks(&self, moves: usize, most: usize) -> Vec<u64> {
        let (mut ways, mut all) = (vec![vec![0u64; most + 1]; 8], vec![0u64; most + 1]);
        ways[0][0] = 1;
        for _ in 0..moves {
            let mut next = vec![vec![0u64; most + 1]; 8];
            for spent in 0..=most {
                all[spent] = all[spent].saturating_add(ways[self.last as usize][spent]);
                for &(from, to, cost, _) in &self.arcs {
                    let total = if self.combine == Combine::Sum {
                        spent + cost as usize
                    } else {
                        spent.max(cost as usize)
                    };
                    if let Some(count) = next[to as usize].get_mut(total) {
                        *count = count.saturating_add(ways[from as usize][spent]);
                    }
                }
            }
            ways = next;
        }
        all
    }
}

#[test]
fn programs_with_cycles_that_pass_the_check_get_right_answers() {
    let (rng, manager) = (&mut Pcg64Mcg::seed_from_u64(5), Manager::builder().threads(1).build());
    let (mut endless, mut counted) = (0, 0);
    for _ in 0..400 {
        let last = rng.random_range(2..6);
        let mut arc = |_| {
            (
                rng.random_range(0..=last),
                rng.random_range(0..=last),
                rng.random_range(0..3),
                rng.random_bool(0.1),
            )
        };
        let arcs = (0..2 * last).map(&mut arc).collect();
        let combine = if rng.random_bool(0.7) { Combine::Sum } else { Combine::Greatest };
        let program = Digraph { arcs, last, combine, bound: rng.random_bool(0.5).then_some(0) };
        if check(&program).unwrap().is_some() {
            continue;
        }
        let (walks, search) = (program.walks(80, 40), || {
            Search::new(&program).limits_of(&manager).method(Method::BestFirst)
        });
        let costs = (0..)
            .zip(&walks)
            .flat_map(|(cost, &count)| std::iter::repeat_n(cost, count.min(3) as usize));
        let best = search().best(3).unwrap();
        assert!(best.iter().map(|found| found.cost).eq(costs.take(3)), "{program:?}");
        assert!(best.iter().all(|found| replay(&program, &found.moves) == Ok(found.cost)));
        let within = best.first().map_or(0, |best| best.cost as usize + 2);
        if walks[..within] == program.walks(160, 40)[..within]
            && !walks[..within].contains(&u64::MAX)
        {
            assert_eq!(
                search().within(1).unwrap().count(),
                Ok(walks[..within].iter().sum::<u64>().into()),
                "{program:?}"
            );
            counted += 1;
        } else {
            assert!(matches!(search().within(1), Err(Error::InvalidArgument(_))), "{program:?}");
            endless += 1;
        }
    }
    assert!(endless > 10 && counted > 10);
}

#[test]
fn a_cycle_that_gains_is_an_error() {
    let arcs = vec![(0, 2, 1, false), (2, 0, -2, false), (2, 4, 0, false)];
    let program = Digraph { arcs, last: 4, combine: Combine::Sum, bound: None };
    assert_eq!(Search::new(&program).run(), Err(crate::costs::gaining_cycle()));
}

#[test]
fn a_replay_names_the_step_that_fails_and_a_start_must_be_a_solution() {
    let ring = Ring(100, 7);
    assert_eq!(replay(&ring, &[5, 2]), Ok(2));
    assert_eq!(replay(&ring, &[5, 3]), Err(ReplayError::NoSuchMove { place: 1, step: 3 }));
    assert_eq!(states(&ring, &[5, -2, 3, 2]), [0, 5, 3]);
    assert_eq!(replay(&ring, &[5]), Err(ReplayError::Unfinished));
    assert!(matches!(Search::new(&ring).start_from(&[5]).run(), Err(Error::InvalidArgument(_))));
    let stopped =
        Search::new(&ring).start_from(&[5, 2, 2, -2]).time_limit(Duration::ZERO).run().unwrap();
    assert_eq!((stopped.is_proved, stopped.best.unwrap().cost, stopped.bound), (false, 4, Some(0)));
}

/// Subsets of weights with a limit, whose value is the weight. Every weight is a state of one key, and none dominates another.
struct Filling(Vec<i64>, i64);

impl Program for Filling {
    type State = (usize, i64);
    type Move = bool;

    fn root(&self) -> (usize, i64) {
        (0, self.1)
    }

    fn children(&self, &(item, room): &(usize, i64), children: &mut Children<'_, Self>) {
        for weight in self
            .0
            .get(item)
            .into_iter()
            .flat_map(|&weight| [0, weight])
            .filter(|&weight| weight <= room)
        {
            children.push(weight > 0, weight + weight % 3, (item + 1, room - weight));
        }
    }

    fn finish(&self, state: &(usize, i64)) -> Option<i64> {
        (state.0 == self.0.len()).then_some(0)
    }

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn dominates(&self, a: &(usize, i64), b: &(usize, i64)) -> bool {
        a.1 >= b.1
    }

    fn key(&self, _: &(usize, i64)) -> u64 {
        0
    }
}

#[test]
fn crowded_keys_are_sorted_and_a_beam_narrows_to_the_memory_limit() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    let program = Filling((0..14).map(|_| rng.random_range(1..50_000)).collect(), 150_000);
    let subsets = (0..1 << 14).map(|set| {
        program
            .0
            .iter()
            .enumerate()
            .filter(move |(item, _)| set >> item & 1 == 1)
            .map(|item| *item.1)
    });
    let fitting = subsets.filter(|set| set.clone().sum::<i64>() <= program.1);
    let optimum = fitting.map(|set| set.map(|weight| weight + weight % 3).sum()).max();
    for method in [Method::Beams, Method::BestFirst] {
        assert_eq!(Search::new(&program).method(method).run().unwrap().bound, optimum);
    }
    let large = Filling((0..60).map(|_| rng.random_range(1..1 << 40)).collect(), 1 << 44);
    let small = Manager::builder().threads(1).memory_limit(2 << 20).build();
    let outcome = Search::new(&large).limits_of(&small).run().unwrap();
    assert!(
        !outcome.is_proved
            && outcome.best.is_some_and(|best| replay(&large, &best.moves) == Ok(best.cost))
    );
    assert!(matches!(
        Search::new(&large).limits_of(&small).best(2),
        Err(Error::MemoryLimit { .. })
    ));
}

/// Takes its steps from a table, by position, state and value.
struct Tabled(Vec<Var>, Vec<[[(Step, u32); 3]; 2]>);

impl Spec for Tabled {
    type State = u32;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> u32 {
        0
    }

    fn child(&self, position: usize, state: &mut u32, value: u32) -> Step {
        let step;
        (step, *state) = self.1[position][*state as usize][value as usize];
        step
    }
}

#[test]
fn a_spec_with_weights_has_the_solutions_of_its_diagram() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for _ in 0..100 {
        let dd = Manager::builder().threads(1).build();
        let mut step = |position: usize| {
            let fill = if rng.random() { Fill::Free } else { Fill::Zero };
            let steps =
                [Step::Reject, Step::Accept(fill), Step::Skip { to: 5.min(position + 3), fill }];
            (
                steps.get(rng.random_range(0..7)).copied().unwrap_or(Step::Next),
                rng.random_range(0..2),
            )
        };
        let table =
            (0..5).map(|position| [[(); 3]; 2].map(|row| row.map(|()| step(position)))).collect();
        let (spec, cost) =
            (Tabled(dd.add_vars(&[3; 5]).unwrap(), table), |position: usize, value: u32| {
                (position as i64 * 3 + i64::from(value) * 5) % 7 - 3
            });
        let query = Mdd::build(&dd, &spec).unwrap().query().unwrap();
        let expected = query
            .cheapest(|var, value| cost(var.index(), value) as f64)
            .unwrap()
            .map(|found| found.unwrap().0 as i64);
        let best = Search::new(&Weighted::new(&spec, Sense::Minimize, cost))
            .limits_of(&dd)
            .best(300)
            .unwrap();
        assert!(best.iter().map(|found| found.cost).eq(expected));
    }
}

#[test]
fn the_rarest_member_is_in_the_fewest_sets() {
    let rng = &mut Pcg64Mcg::seed_from_u64(4);
    for count in [0, 1, 2, 9, 500] {
        let sets = Vec::from_iter(
            (0..count).map(|_| BitSet::<2>::from_iter((0..100).filter(|_| rng.random_bool(0.6)))),
        );
        let counts =
            (0..128).map(|member| (sets.iter().filter(|set| set.contains(member)).count(), member));
        assert_eq!(
            BitSet::rarest(sets.iter()),
            counts.filter(|found| found.0 > 0).min().map(|found| found.1)
        );
    }
}
