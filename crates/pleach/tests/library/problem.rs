//! `Problem`, against truth tables and published counts.

use std::collections::BTreeSet;
use std::time::Duration;

use pleach::problem::{DiagramKind, Engine, FamilyName, Solution, Subgraphs, Value};
use pleach::{BigUint, Budget, Error, Manager, Problem, ProblemError, Sense};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const VARS: usize = 6;

fn open(name: &str, text: &str) -> Result<Problem, ProblemError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    Problem::open(folder.path().join(name))
}

/// A CNF whose variables are named `v0`, `v1` and so on.
fn formula(clauses: &[Vec<(usize, bool)>]) -> Problem {
    let mut text: String = (0..VARS).map(|var| format!("c {} v{var}\n", var + 1)).collect();
    text += &format!("p cnf {VARS} {}\n", clauses.len());
    for clause in clauses {
        for &(var, is_true) in clause {
            text += &format!("{}{} ", if is_true { "" } else { "-" }, var + 1);
        }
        text += "0\n";
    }
    open("formula.cnf", &text).unwrap()
}

fn bits(solution: Result<Solution, ProblemError>) -> u32 {
    let solution = solution.unwrap();
    let is_true = |var: &usize| solution.get(&format!("v{var}")) == Some(Value::Bool(true));
    (0..VARS).filter(is_true).map(|var| 1 << var).sum()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_verb_matches_the_truth_table(
        clauses in vec(vec((0..VARS, any::<bool>()), 1..4), 0..8),
        assumed in btree_map(0..VARS, any::<bool>(), 0..3),
        shown in proptest::option::of(btree_set(0..VARS, 1..=VARS)),
    ) {
        let mut problem = formula(&clauses);
        for (var, value) in &assumed {
            problem = problem.assuming(format!("v{var}"), value);
        }
        if let Some(shown) = &shown {
            problem = problem.over(shown.iter().map(|var| format!("v{var}")));
        }
        let shown = shown.unwrap_or_else(|| (0..VARS).collect());
        let mask: u32 = shown.iter().map(|var| 1 << var).sum();
        let is_solution = |row: &u32| {
            let has = |var: usize, value: bool| (row >> var & 1 == 1) == value;
            clauses.iter().all(|clause| clause.iter().any(|&(var, value)| has(var, value)))
                && assumed.iter().all(|(&var, &value)| has(var, value))
        };
        let rows: BTreeSet<u32> = (0..1 << VARS).filter(is_solution).map(|row| row & mask).collect();

        assert_eq!(problem.count()?, rows.len().into());
        assert_eq!(problem.solutions()?.map(bits).collect::<BTreeSet<_>>(), rows);
        assert_eq!(problem.solve()?.map(|own| rows.contains(&bits(Ok(own)))), rows.first().map(|_| true));
        assert!(problem.samples(1)?.take(5).all(|own| rows.contains(&bits(own))));
        let marginals = problem.marginals()?;
        for var in &shown {
            let count = BigUint::from(rows.iter().filter(|&row| row >> var & 1 == 1).count());
            assert_eq!(marginals.get(&format!("v{var}"), Value::Bool(true)), Some(&count));
        }
        let by_place = problem.weighted(shown.iter().map(|var| (format!("v{var}"), f64::from(1 << var))));
        let costs = by_place.best(Some(Sense::Maximize))?.map(|own| own.unwrap().cost().unwrap() as u32);
        assert!(costs.eq(rows.iter().rev().copied()));
        let drawn = shown.iter().filter(|var| !assumed.contains_key(var)).count();
        assert_eq!(problem.probability(Some(0.5))?.to_f64(), rows.len() as f64 / f64::from(1 << drawn));
        let archive = problem.compile(Some(DiagramKind::Zdd), None)?;
        assert_eq!(archive.roots()[0].1.summary()?.count, rows.len().into());
    }
}

#[test]
fn a_problem_keeps_its_diagram_for_a_thousand_questions() {
    let dd = Manager::new();
    let latin = Problem::builder("latin:4").limits_of(&dd).open().unwrap();
    assert_eq!(
        (latin.count().unwrap(), latin.engine()),
        (576u32.into(), Some(Engine::ComponentSearch))
    );
    assert_eq!(latin.assuming("r1c1", 1).count().unwrap(), 144u32.into());
    assert_eq!(latin.engine(), Some(Engine::ComponentSearch));
    assert_eq!(latin.assuming("r1c1", 2).solutions().unwrap().count(), 144);
    let plan = latin.plan();
    assert!(plan.candidates[plan.winner.unwrap()].is_whole, "{plan}");
    // The diagram is in the manager's account, and nothing but the problem keeps it there.
    let kept = dd.stats().bytes;
    assert!(kept > 1000);
    for round in 0..1000 {
        let asked = latin.assuming("r1c1", round % 4 + 1).assuming("r2c2", 1);
        assert_eq!(asked.count().unwrap(), if round % 4 == 0 { 48u32 } else { 32 }.into());
    }
    assert_eq!(latin.engine(), Some(Engine::Diagram));
    drop(latin);
    assert!(dd.stats().bytes < kept);
}

#[test]
fn an_iterator_outlives_its_problem_on_another_thread() {
    let solutions = Problem::open("queens:6").unwrap().solutions().unwrap();
    let list = move || BTreeSet::from_iter(solutions.map(|own| own.unwrap().to_string()));
    let found = std::thread::spawn(list).join().unwrap();
    assert_eq!(found.len(), 4);
    assert!(found.contains("q[1]=2 q[2]=4 q[3]=6 q[4]=1 q[5]=3 q[6]=5"));
}

#[test]
fn a_graph_and_a_model_answer_in_their_own_names() {
    let paths = Subgraphs::new(FamilyName::Paths).from(1).to(16);
    let grid = Problem::builder("grid:4x4").subgraphs(paths).open().unwrap();
    assert_eq!(
        (grid.count().unwrap(), grid.engine()),
        (184u32.into(), Some(Engine::FrontierCount))
    );
    assert_eq!(grid.assuming("1--2", true).count().unwrap(), 92u32.into());
    assert_eq!(grid.best(None).unwrap().next().unwrap().unwrap().cost(), Some(6.0));

    let text = "var 1..9: a :: output_var; var 1..9: b :: output_var; constraint int_lt(a, b); solve maximize a;";
    let model = open("pair.fzn", text).unwrap();
    assert_eq!(model.solve().unwrap().unwrap().to_string(), "a=8 b=9");
    assert_eq!(model.assuming("b", 4).solve().unwrap().unwrap().to_string(), "a=3 b=4");
    assert_eq!(model.count().unwrap(), 36u32.into());
    assert_eq!(model.warnings().len(), 1);
}

#[test]
fn errors_have_kinds_to_match() {
    let queens = Problem::open("queens:4").unwrap();
    assert!(
        matches!(open("cut.cnf", "p cnf 2 1\n1 x 0\n"), Err(ProblemError::Read(error)) if error.line() == Some(2))
    );
    assert!(matches!(Problem::open("kings:4"), Err(ProblemError::UnknownSource(_))));
    assert!(matches!(Problem::open("grid:2x2"), Err(ProblemError::Misuse(_))));
    assert!(Problem::open("queens:999").unwrap_err().is_limit());
    let unknown = queens.assuming("q[9]", 1).count();
    assert!(matches!(
        unknown,
        Err(ProblemError::UnknownName { option: pleach::Setting::Assume, .. })
    ));
    assert!(matches!(
        queens.weighted([("q[1]=1", 2.0)]).probability(None),
        Err(ProblemError::BadWeights(_))
    ));
}

#[test]
fn a_question_that_ran_out_of_time_can_be_asked_again() {
    let queens = Problem::open("queens:9").unwrap();
    let hurried = Budget::new().time_limit(Duration::ZERO).scope(|| queens.marginals());
    assert!(matches!(hurried, Err(ProblemError::Engine(Error::Stopped(_)))));
    assert_eq!(*queens.marginals().unwrap().total(), 352u32.into());
}

#[test]
fn a_scope_does_not_stay_on_what_was_compiled_in_it() {
    let (problem, budget) = (formula(&[vec![(0, true), (1, true)]]), Budget::new());
    assert_eq!(budget.scope(|| problem.solutions()).unwrap().count(), 48);
    budget.cancel();
    assert_eq!(problem.assuming("v0", false).count().unwrap(), 16u8.into());
}

#[test]
fn an_objective_that_is_no_output_tells_no_solutions_apart() {
    let text = "var 1..3: x :: output_var; var 1..3: y :: output_var; var 0..9: bound;
        constraint int_lin_le([1, 1, -1], [x, y, bound], 0); constraint int_ne(x, y); solve minimize bound;";
    let model = open("bound.fzn", text).unwrap();
    assert_eq!(model.assuming("x", 1).count().unwrap(), 2u8.into());
    assert_eq!(model.count().unwrap(), 6u8.into());
    let costs = model.best(None).unwrap().map(|own| own.unwrap().cost().unwrap());
    assert_eq!(Vec::from_iter(costs), [3.0, 3.0, 4.0, 4.0, 5.0, 5.0]);
}

#[test]
fn narrowed_counts_with_no_diagram_agree_with_the_diagram() {
    let model = "var 1..9: a :: output_var; var {2,4,7}: b :: output_var; var bool: c :: output_var; \
                 constraint int_lt_reif(a, b, c); solve satisfy;";
    let family =
        |name| Problem::builder("grid:3x4").subgraphs(Subgraphs::new(name)).open().unwrap();
    let named = |source: &str| Problem::open(source).unwrap();
    let sources: [&dyn Fn() -> Problem; 8] = [
        &|| named("latin:4"),
        &|| named("queens:7"),
        &|| named("alldiff:5"),
        &|| named("trees:3"),
        &|| family(FamilyName::Paths),
        &|| family(FamilyName::SpanningTrees),
        &|| family(FamilyName::Matchings),
        &|| open("model.fzn", model).unwrap(),
    ];
    for source in sources {
        let compiled = source();
        let solutions = Vec::from_iter(compiled.samples(1).unwrap().take(24).map(Result::unwrap));
        for (round, pair) in solutions.chunks(2).enumerate() {
            let narrow = |mut problem: Problem| {
                for (place, solution) in
                    [&pair[0], &pair[0], &pair[1]].iter().enumerate().take(1 + round % 3)
                {
                    let (name, value) = solution.iter().cycle().nth(round * (place + 1)).unwrap();
                    problem = problem.assuming(name, value);
                }
                if round % 4 == 3 {
                    problem.over(pair[0].iter().skip(1).map(|own| own.0))
                } else {
                    problem
                }
            };
            let fresh = narrow(source());
            assert_eq!(
                fresh.count().unwrap(),
                narrow(compiled.clone()).count().unwrap(),
                "{fresh:?}"
            );
            assert!(round % 4 == 3 || fresh.engine() != Some(Engine::Diagram));
        }
    }
}

/// Proper colourings of a random tree with 3 colours. It is too large for the builders to go first.
fn coloured_tree(vertices: usize) -> Problem {
    let mut clauses = Vec::new();
    for vertex in 0..vertices {
        let [a, b, c] = [1, 2, 3].map(|colour| 3 * vertex + colour);
        clauses.extend([
            format!("{a} {b} {c} 0"),
            format!("-{a} -{b} 0"),
            format!("-{a} -{c} 0"),
            format!("-{b} -{c} 0"),
        ]);
        for colour in (1..=3).filter(|_| vertex > 0) {
            clauses.push(format!("-{} -{} 0", 3 * vertex + colour, 3 * (7919 % vertex) + colour));
        }
    }
    open("tree.cnf", &format!("p cnf {} {}\n{}\n", 3 * vertices, clauses.len(), clauses.join("\n")))
        .unwrap()
}

#[test]
fn a_large_formula_is_answered_by_its_circuit() {
    let (tree, total) = (coloured_tree(400), BigUint::from(3u8) << 399);
    let red = tree.assuming("1", true);
    assert_eq!((red.count().unwrap(), red.engine()), (&total / 3u8, Some(Engine::ComponentSearch)));
    let solution = red.solve().unwrap().unwrap();
    assert_eq!((solution.get("1"), red.engine()), (Some(Value::Bool(true)), Some(Engine::Search)));
    let marginals = red.marginals().unwrap();
    assert_eq!(red.engine(), Some(Engine::Dnnf));
    assert_eq!(marginals.get("5", Value::Bool(true)), Some(&(&total / 6u8)));
    assert_eq!(tree.count().unwrap(), total);
    assert_eq!(tree.over(["1,2,3,4"]).count().unwrap(), 5u8.into());
    let cheapest =
        tree.weighted([("1", -2.0), ("4", -3.0), ("5", -2.0)]).best(None).unwrap().next();
    assert_eq!(cheapest.unwrap().unwrap().cost(), Some(-4.0));
    for sample in red.samples(1).unwrap().take(20).map(Result::unwrap) {
        assert_eq!(sample.iter().filter(|own| own.1 == Value::Bool(true)).count(), 400);
    }
    let chance = tree.probability(Some(0.5)).unwrap().ln();
    assert!((chance - (3f64.ln() - 801.0 * 2f64.ln())).abs() < 1e-9);
}

#[test]
fn weighted_marginals_of_each_kind_agree_with_their_solutions() {
    let cycles = Problem::builder("grid:3x3")
        .subgraphs(Subgraphs::new(FamilyName::Matchings))
        .open()
        .unwrap();
    let loose = formula(&[vec![(0, true), (4, false)], vec![(2, true), (5, true)]]);
    let rows = (1..=4).flat_map(|row| {
        (1..=4).map(move |value| (format!("x[{row}]={value}"), f64::from(value) / 10.0))
    });
    let ranks = Problem::open("alldiff:4").unwrap().weighted(rows);
    for (problem, each) in [(cycles, Some(0.3)), (loose, Some(0.3)), (ranks, None)] {
        let chance = |value: Value<'_>| match value {
            Value::Int(number) => number as f64 / 10.0,
            _ => {
                if value == Value::Bool(true) {
                    0.3
                } else {
                    0.7
                }
            }
        };
        let solutions = Vec::from_iter(problem.solutions().unwrap().map(Result::unwrap));
        for (name, values) in problem.weighted_marginals(each).unwrap().iter() {
            for (value, weight) in values {
                let having = solutions.iter().filter(|own| own.get(name) == Some(value));
                let expected: f64 =
                    having.map(|own| own.iter().map(|own| chance(own.1)).product::<f64>()).sum();
                assert!((weight.to_f64() - expected).abs() <= 1e-12 * expected, "{name}={value}");
            }
        }
    }
}

#[test]
fn a_circuit_whose_diagram_is_too_large_is_solved_by_the_search() {
    // Bit 23 of a product of two 24-bit numbers, by shifting and adding.
    let (mut text, mut sum) = (String::from("OUTPUT(y)\n"), Vec::<String>::new());
    for row in 0..24 {
        text += &format!("INPUT(a{row})\nINPUT(b{row})\nc{row}_{row} = XOR(a0, a0)\n");
        for bit in row..24 {
            let (at, old) = (format!("{row}_{bit}"), sum.get(bit).map_or("c0_0", |old| old));
            text += &format!(
                "p{at} = AND(a{row}, b{})\nh{at} = XOR(p{at}, {old})\ns{at} = XOR(h{at}, c{at})\n",
                bit - row
            );
            text += &format!(
                "g{at} = AND(p{at}, {old})\nk{at} = AND(h{at}, c{at})\nc{row}_{} = OR(g{at}, k{at})\n",
                bit + 1
            );
            sum.resize(sum.len().max(bit + 1), String::new());
            sum[bit] = format!("s{at}");
        }
    }
    let circuit = open("product.bench", &format!("{text}y = BUFF({})\n", sum[23])).unwrap();
    let found = circuit.solve().unwrap().unwrap();
    let number = |letter: char| {
        (0..24)
            .map(|bit| {
                u64::from(found.get(&format!("{letter}{bit}")) == Some(Value::Bool(true))) << bit
            })
            .sum::<u64>()
    };
    assert_eq!(
        ((number('a') * number('b')) >> 23 & 1, circuit.engine()),
        (1, Some(Engine::Search))
    );
}

#[test]
fn one_thread_makes_the_same_choices_however_busy_the_machine_is() {
    let run = || {
        let tree = coloured_tree(150).with_limits_of(&Manager::builder().threads(1).build());
        let first = |vertex: usize| {
            let asked = tree.assuming((3 * vertex + 1).to_string(), true);
            (asked.samples(7).unwrap().next().unwrap().unwrap().to_string(), asked.plan())
        };
        [1, 2, 3, 4].map(first)
    };
    let alone = run();
    std::thread::scope(|scope| {
        for crowded in [(); 3].map(|()| scope.spawn(run)) {
            assert_eq!(crowded.join().unwrap(), alone);
        }
    });
}
