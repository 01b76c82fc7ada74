//! The CNF pipeline against brute force and against plain conjunction.

use pleach::cnf::{Cnf, CompiledCnf};
use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::{Bdd, BigUint, Manager, Order};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Clauses of one to `longest` literals, with many binary ones, so that there are equivalences.
fn random_cnf(
    rng: &mut Pcg64Mcg,
    variables: i32,
    clauses: usize,
    reach: i32,
    longest: usize,
) -> Cnf {
    let mut cnf = Cnf::new(variables as usize).unwrap();
    for _ in 0..clauses {
        let (near, length) = (
            rng.random_range(0..variables),
            if rng.random_bool(0.02) { 1 } else { rng.random_range(2..=longest) },
        );
        let mut literal = || {
            ((near + rng.random_range(0..reach)) % variables + 1) * [1, -1][rng.random_range(0..2)]
        };
        let clause: Vec<i32> = (0..length).map(|_| literal()).collect();
        cnf.add_clause(&clause).unwrap();
        if length == 2 && rng.random_bool(0.3) {
            cnf.add_clause(&[-clause[0], -clause[1]]).unwrap();
        }
    }
    cnf
}

fn assert_matches_truth_table<K: Kind>(cnf: &Cnf, order: Order) {
    let CompiledCnf { diagram, variables, .. } = cnf.compile::<K>(&Manager::new(), order).unwrap();
    assert!(order == Order::Auto || variables.is_sorted());
    for bits in 0..1u32 << cnf.variable_count() {
        let mut values = vec![0; variables.len()];
        for (place, var) in variables.iter().enumerate() {
            values[var.index()] = bits >> place & 1;
        }
        let is_true = |literal: &i32| (bits >> (literal.abs() - 1) & 1 == 1) == (*literal > 0);
        assert_eq!(
            diagram.evaluate(&values).unwrap(),
            cnf.clauses().all(|c| c.iter().any(is_true)),
            "{cnf:?}"
        );
    }
}

#[test]
fn small_formulas_keep_their_truth_tables() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for round in 0..400 {
        let cnf = random_cnf(rng, 9, round % 24, 9, 4);
        assert_matches_truth_table::<BddKind>(&cnf, Order::Auto);
        assert_matches_truth_table::<BddKind>(&cnf, Order::Input);
        assert_matches_truth_table::<ZddKind>(&cnf, Order::Auto);
        assert_matches_truth_table::<MddKind>(&cnf, Order::Auto);
    }
}

/// The pipeline must give the very handle that conjoining the clauses gives.
fn assert_matches_conjunction(cnf: &Cnf, threads: usize) -> usize {
    let dd = Manager::builder().threads(threads).build();
    let CompiledCnf { diagram, variables, .. } = cnf.compile::<BddKind>(&dd, Order::Auto).unwrap();
    let literal = |&l: &i32| {
        Bdd::literal(&dd, variables[l.unsigned_abs() as usize - 1], (l > 0).into()).unwrap()
    };
    let clauses = cnf.clauses().map(|clause| Bdd::or_all(&dd, clause.iter().map(literal)).unwrap());
    assert_eq!(diagram, Bdd::and_all(&dd, clauses).unwrap());
    diagram.node_count()
}

#[test]
fn larger_formulas_give_the_conjunction_for_any_number_of_threads() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for round in 0..16 {
        let cnf = random_cnf(rng, 200, 60 + round * 12, 20, 3 + round);
        assert_eq!(assert_matches_conjunction(&cnf, 1), assert_matches_conjunction(&cnf, 3));
    }
}

#[test]
fn a_long_chain_of_implications_compiles() {
    let mut cnf = Cnf::new(30_000).unwrap();
    for var in 1..30_000 {
        cnf.add_clause(&[-var, var + 1]).unwrap();
    }
    for order in [Order::Auto, Order::Input] {
        let compiled = cnf.compile::<BddKind>(&Manager::new(), order).unwrap();
        assert_eq!(compiled.diagram.count().unwrap(), BigUint::from(30_001u32));
    }
}

#[test]
fn a_formula_is_built_over_variables_in_any_order() {
    let rng = &mut Pcg64Mcg::seed_from_u64(8);
    for round in 0..40 {
        let dd = Manager::new();
        let mut vars = dd.add_vars(&[2; 8]).unwrap();
        vars.shuffle(rng);
        dd.reorder(&vars).unwrap();
        vars.shuffle(rng);
        let (mut cnf, mut expected) = (Cnf::new(6).unwrap(), dd.constant(true));
        for _ in 0..round / 3 {
            let literals =
                [0; 3].map(|_| rng.random_range(1..=6) * [-1, 1][rng.random_range(0..2)]);
            cnf.add_clause(&literals).unwrap();
            let truth =
                |l: i32| Bdd::literal(&dd, vars[l.unsigned_abs() as usize - 1], (l > 0).into());
            expected &= Bdd::or_all(&dd, literals.map(|l| truth(l).unwrap())).unwrap();
        }
        assert_eq!(cnf.build::<BddKind>(&dd, &vars[..6]).unwrap(), expected);
        let sets = cnf.build::<ZddKind>(&dd, &vars[..6]).unwrap();
        assert_eq!(sets.count().unwrap() * 4u8, expected.count().unwrap());
        assert!(cnf.build::<BddKind>(&dd, &vars[..5]).is_err());
        assert!(cnf.build::<BddKind>(&dd, &[vars[0]; 6]).is_err());
        assert!(cnf.build::<BddKind>(&Manager::new(), &vars[..6]).is_err());
    }
}
