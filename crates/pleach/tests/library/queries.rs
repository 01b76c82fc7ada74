//! Queries, quantifiers, family algebra and reordering against brute force, on seeded random sets.

use std::collections::{BTreeSet, HashSet};

use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::{Bdd, BigUint, Budget, Diagram, Fill, Manager, Mdd, Var, Zdd};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

type Set = BTreeSet<Vec<u32>>;

struct World {
    dd: Manager,
    vars: Vec<Var>,
    all: Set,
    rng: Pcg64Mcg,
}

impl World {
    fn new(seed: u64, largest: u32) -> Self {
        let (dd, mut rng) = (Manager::builder().threads(1).build(), Pcg64Mcg::seed_from_u64(seed));
        let sizes: Vec<u32> =
            (0..seed % 6).map(|_| rng.random_range(4 - largest.min(3)..=largest)).collect();
        let extend = |all: Set, &size: &u32| {
            all.iter().flat_map(|row| (0..size).map(move |v| [&row[..], &[v]].concat())).collect()
        };
        Self {
            vars: dd.add_vars(&sizes).unwrap(),
            all: sizes.iter().fold([vec![]].into(), extend),
            dd,
            rng,
        }
    }

    /// Some variables are ignored and some are zero, so that every kind skips levels.
    fn random_set(&mut self) -> Set {
        let share = [0.0, 1.0, 0.2, 0.5, 0.5, 0.8][self.rng.random_range(0..6)];
        let roles: Vec<u8> = self.vars.iter().map(|_| self.rng.random_range(0..6)).collect();
        let chosen: Set =
            self.all.iter().filter(|_| self.rng.random_bool(share)).cloned().collect();
        let seen = |row: &Vec<u32>| {
            row.iter()
                .zip(&roles)
                .map(|(&v, &role)| if role == 0 { 0 } else { v })
                .collect::<Vec<_>>()
        };
        let is_zero =
            |row: &Vec<u32>| row.iter().zip(&roles).all(|(&v, &role)| role != 1 || v == 0);
        self.all.iter().filter(|row| chosen.contains(&seen(row)) && is_zero(row)).cloned().collect()
    }

    fn diagram<K: Kind>(&self, set: &Set) -> Diagram<K> {
        let cube = |row: &Vec<u32>| {
            Diagram::cube(
                &self.dd,
                &Vec::from_iter(self.vars.iter().copied().zip(row.iter().copied())),
            )
        };
        Diagram::or_all(&self.dd, set.iter().map(|row| cube(row).unwrap())).unwrap()
    }

    fn having<K: Kind>(&self, holds: impl Fn(&Vec<u32>) -> bool) -> Diagram<K> {
        self.diagram(&self.all.iter().filter(|row| holds(row)).cloned().collect())
    }

    fn shuffle(&mut self) {
        let mut order = self.vars.clone();
        order.shuffle(&mut self.rng);
        self.dd.reorder(&order).unwrap();
        assert_eq!(self.dd.variables(), order);
    }
}

macro_rules! on_every_kind {
    ($check:ident) => {
        for seed in 0..240 {
            $check::<BddKind>(World::new(seed, 2));
            $check::<ZddKind>(World::new(seed, 2));
            $check::<MddKind>(World::new(seed, 4));
        }
    };
}

fn check_queries<K: Kind>(mut world: World) {
    world.shuffle();
    let set = world.random_set();
    let (query, order) = (world.diagram::<K>(&set).query().unwrap(), world.dd.variables());
    let mut sorted = Vec::from_iter(set.clone());
    sorted.sort_by_key(|row| order.iter().map(|var| row[var.index()]).collect::<Vec<_>>());
    assert!(query.solutions().eq(sorted.clone()) && query.count().unwrap() == set.len().into());
    for rank in 0..=set.len() {
        assert_eq!(query.nth(&rank.into()).unwrap().as_ref(), sorted.get(rank));
    }
    for row in &world.all {
        assert_eq!(
            query.rank(row).unwrap(),
            sorted.iter().position(|own| own == row).map(BigUint::from)
        );
    }
    let having =
        |var: &Var, value: u32| set.iter().filter(|row| row[var.index()] == value).count().into();
    let marginals: Vec<Vec<BigUint>> =
        world.vars.iter().map(|var| (0..var.size()).map(|v| having(var, v)).collect()).collect();
    assert_eq!(query.marginals().unwrap(), marginals);
    let samples: Vec<_> = query.samples(1).unwrap().take(20).collect();
    assert!(samples.iter().all(|row| set.contains(row)) && samples.is_empty() == set.is_empty());

    let numbers: Vec<Vec<f64>> = world
        .vars
        .iter()
        .map(|_| (0..4).map(|_| world.rng.random_range(-2..4).into()).collect())
        .collect();
    let number = |var: Var, value: u32| numbers[var.index()][value as usize];
    let of = |row: &Vec<u32>| {
        Vec::from_iter(world.vars.iter().map(|&var| number(var, row[var.index()])))
    };
    let weight: f64 = set.iter().map(|row| of(row).iter().product::<f64>()).sum();
    assert!((query.weighted_count(number).unwrap().to_f64() - weight).abs() < 1e-9);
    let uniform = query.probability(|var, _| 1.0 / f64::from(var.size())).unwrap().to_f64();
    assert!((uniform - set.len() as f64 / world.all.len() as f64).abs() < 1e-12);
    let ranked: Vec<_> = query.cheapest(number).unwrap().map(Result::unwrap).collect();
    assert!(
        ranked.is_sorted_by_key(|best| best.0)
            && ranked.iter().all(|(cost, row)| *cost == of(row).iter().sum::<f64>())
    );
    assert!(
        ranked.len() == set.len() && ranked.into_iter().map(|best| best.1).collect::<Set>() == set
    );
}

#[test]
fn queries_agree_with_brute_force() {
    on_every_kind!(check_queries);
}

fn check_logic<K: Kind>(mut world: World) {
    let (a, b) = (world.random_set(), world.random_set());
    let (f, g) = (world.diagram::<K>(&a), world.diagram::<K>(&b));
    let some: Vec<Var> = world.vars.iter().copied().filter(|_| world.rng.random()).collect();
    let is_left_out =
        |row: &Vec<u32>| K::FILL == Fill::Free || some.iter().all(|var| row[var.index()] == 0);
    let variants = |row: &Vec<u32>| {
        let agrees = |other: &&Vec<u32>| {
            world
                .vars
                .iter()
                .all(|var| some.contains(var) || row[var.index()] == other[var.index()])
        };
        world.all.iter().filter(agrees).cloned().collect::<Set>()
    };
    assert_eq!(
        f.exists(&some).unwrap(),
        world.having(|row| is_left_out(row) && !variants(row).is_disjoint(&a))
    );
    assert_eq!(
        f.forall(&some).unwrap(),
        world.having(|row| is_left_out(row) && variants(row).is_subset(&a))
    );
    assert_eq!(f.and_exists(&g, &some).unwrap(), (&f & &g).exists(&some).unwrap());
    let values: Vec<(Var, u32)> =
        some.iter().map(|&var| (var, var.index() as u32 % var.size())).collect();
    let agrees = |row: &Vec<u32>| values.iter().all(|&(var, value)| row[var.index()] == value);
    assert_eq!(f.assume(&values).unwrap(), world.having(|row| a.contains(row) && agrees(row)));
    let with = |row: &Vec<u32>, var: Var, value: u32| {
        [&row[..var.index()], &[value], &row[var.index() + 1..]].concat()
    };
    let matters = |&var: &Var| {
        a.iter().any(|row| match K::FILL {
            Fill::Free => (0..var.size()).any(|value| !a.contains(&with(row, var, value))),
            Fill::Zero => row[var.index()] == 1,
        })
    };
    assert!(f.support().unwrap().into_iter().eq(world.vars.iter().copied().filter(matters)));

    let booleans: Vec<Var> = world.vars.iter().copied().filter(|var| var.size() == 2).collect();
    for &var in &booleans {
        let is_left_out = |row: &Vec<u32>| K::FILL == Fill::Free || row[var.index()] == 0;
        let holds = |row: &Vec<u32>| {
            is_left_out(row) && a.contains(&with(row, var, b.contains(row).into()))
        };
        assert_eq!(f.compose(var, &g).unwrap(), world.having(holds));
        assert!(f.assume(&[(var, 0), (var, 1)]).unwrap().is_empty());
    }
    let mut partners = booleans.clone();
    partners.shuffle(&mut world.rng);
    let pairs: Vec<(Var, Var)> = booleans.into_iter().zip(partners).collect();
    let before = |row: &Vec<u32>| {
        pairs.iter().fold(row.clone(), |old, &(var, new)| with(&old, var, row[new.index()]))
    };
    assert_eq!(f.rename(&pairs).unwrap(), world.having(|row| a.contains(&before(row))));
}

#[test]
fn quantifiers_and_substitutions_agree_with_brute_force() {
    on_every_kind!(check_logic);
}

#[test]
fn family_algebra_agrees_with_brute_force() {
    for mut world in (0..400).map(|seed| World::new(seed, 2)) {
        let (a, b) = (world.random_set(), world.random_set());
        let (f, g): (Zdd, Zdd) = (world.diagram(&a), world.diagram(&b));
        let within = |x: &Vec<u32>, y: &Vec<u32>| x.iter().zip(y).all(|(x, y)| x <= y);
        let unions = a
            .iter()
            .flat_map(|x| b.iter().map(move |y| x.iter().zip(y).map(|(x, y)| x | y).collect()));
        assert_eq!(f.join(&g).unwrap(), world.diagram(&unions.collect()));
        let own = |holds: &dyn Fn(&Vec<u32>) -> bool| world.having(|x| a.contains(x) && holds(x));
        assert_eq!(f.subsets_of(&g).unwrap(), own(&|x| b.iter().any(|y| within(x, y))));
        assert_eq!(f.supersets_of(&g).unwrap(), own(&|x| b.iter().any(|y| within(y, x))));
        assert_eq!(f.minimal().unwrap(), own(&|x| a.iter().all(|y| x == y || !within(y, x))));
        assert_eq!(f.maximal().unwrap(), own(&|x| a.iter().all(|y| x == y || !within(x, y))));
        assert_eq!(f.with_sizes(1..3).unwrap(), own(&|x| (1..3).contains(&x.iter().sum::<u32>())));
        assert_eq!(f.with_sizes(2..).unwrap() | f.with_sizes(..=1).unwrap(), f);
    }
}

#[test]
#[expect(clippy::mutable_key_type, reason = "a handle's hash never changes, which this tests")]
fn handles_keep_their_meaning_equality_and_hash_through_reordering() {
    for seed in 0..200 {
        let (mut world, mut many) = (World::new(seed, 2), World::new(seed, 4));
        let (sets, others) =
            ([(); 3].map(|()| world.random_set()), [(); 3].map(|()| many.random_set()));
        let make = |world: &World, many: &World, place: usize| -> (Bdd, Zdd, Mdd, Mdd) {
            let set = &sets[place];
            (
                !world.diagram(set),
                world.diagram(set),
                world.diagram(set),
                !many.diagram(&others[place]),
            )
        };
        let kept: HashSet<_> = (0..3).map(|place| make(&world, &many, place)).collect();
        for round in 0..3 {
            for world in [&mut world, &mut many] {
                world.dd.collect_garbage();
                let before = world.dd.stats().nodes;
                if round == 1 {
                    world.dd.sift().unwrap()
                } else {
                    world.shuffle()
                }
                assert!(round != 1 || world.dd.stats().nodes <= before);
            }
            assert!((0..3).all(|place| kept.contains(&make(&world, &many, place))));
        }
    }
}

#[test]
fn sifting_pairs_the_variables_of_a_sum_of_products() {
    let dd = Manager::new();
    let vars = dd.bool_vars(32).unwrap();
    let sum = Bdd::or_all(&dd, (0..16).map(|i| &vars[i] & &vars[i + 16])).unwrap();
    let (count, order, ended) = (sum.count().unwrap(), dd.variables(), Budget::new());
    ended.cancel();
    assert!(
        dd.within(&ended).sift().is_err()
            && dd.reorder(&order[1..]).is_err()
            && dd.variables() == order
    );
    assert_eq!(sum.node_count(), 131_070);
    dd.sift().unwrap();
    assert_eq!((sum.node_count(), sum.count().unwrap()), (32, count));
}

#[test]
fn sampling_is_uniform_also_past_2_to_the_128() {
    let dd = Manager::new();
    let x = dd.bool_vars(200).unwrap();
    let query = (&x[0] | (&x[100] & &x[199])).query().unwrap();
    let (total, mut tenths) = (query.count().unwrap(), [0.0f64; 10]);
    for sample in query.samples(7).unwrap().take(5000) {
        tenths[usize::try_from(query.rank(&sample).unwrap().unwrap() * 10u8 / &total).unwrap()] +=
            1.0;
    }
    // With 9 degrees of freedom, one seed in a thousand passes 27.9.
    assert!(tenths.iter().map(|count| (count - 500.0).powi(2) / 500.0).sum::<f64>() < 27.9);
    assert!(query.samples(7).unwrap().take(3).eq(query.samples(7).unwrap().take(3)));
}

#[test]
fn weights_neither_overflow_nor_underflow_and_depth_is_no_limit() {
    let dd = Manager::new();
    let vars = dd.add_vars(&vec![2; 100_000]).unwrap();
    let ones = Bdd::cube(&dd, &Vec::from_iter(vars.iter().map(|&var| (var, 1)))).unwrap();
    let query = ones.query().unwrap();
    // The digits of 2^100000 and its inverse are from exact arithmetic.
    let digits = (BigUint::from(1u8) << 100_000u32).to_string();
    assert!(
        query
            .weighted_count(|_, _| 2.0)
            .unwrap()
            .to_string()
            .starts_with(&format!("9.{}", &digits[1..13]))
    );
    assert!(query.probability(|_, _| 0.5).unwrap().to_string().ends_with("e-30103"));
    assert!(
        query.probability(|_, _| 0.6).is_err() && query.weighted_count(|_, _| f64::NAN).is_err()
    );
    assert_eq!(ones.exists(&vars[1..]).unwrap(), Bdd::literal(&dd, vars[0], 1).unwrap());
    let small = dd.constant(true).query_over(&vars[..1]).unwrap();
    for (weight, text) in
        [(0.05, "0.1"), (0.0, "0"), (-4e-7, "-8e-7"), (1e308, "2e308"), (21.0, "42")]
    {
        assert_eq!(small.weighted_count(|_, _| weight).unwrap().to_string(), text);
    }
}
