//! Each builtin against its definition, by brute force, with negative values, holes and repeats.

use std::collections::BTreeSet;

use pleach::minizinc::SolveOptions;
use pleach::{Manager, Problem, ProblemError};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// `i`, `j`, `k` and `l` stand for integers, and `p`, `q` and `r` for Booleans.
type Case = (&'static str, fn([i64; 4], [bool; 3]) -> bool);

fn power(base: i64, exponent: i64) -> Option<i64> {
    let size =
        base.checked_pow(exponent.unsigned_abs().min(1000 + exponent.unsigned_abs() % 2) as u32);
    if exponent < 0 { size.map_or(Some(0), |size| 1i64.checked_div(size)) } else { size }
}

const CASES: &[Case] = &[
    ("int_eq($i, $j)", |[i, j, ..], _| i == j),
    ("int_ne($i, $j)", |[i, j, ..], _| i != j),
    ("int_le($i, $j)", |[i, j, ..], _| i <= j),
    ("int_lt($i, $j)", |[i, j, ..], _| i < j),
    ("int_eq_reif($i, $j, $p)", |[i, j, ..], [p, ..]| (i == j) == p),
    ("int_ne_reif($i, $j, $p)", |[i, j, ..], [p, ..]| (i != j) == p),
    ("int_le_reif($i, $j, $p)", |[i, j, ..], [p, ..]| (i <= j) == p),
    ("int_lt_reif($i, $j, $p)", |[i, j, ..], [p, ..]| (i < j) == p),
    ("int_lin_eq([2, -3, 1], [$i, $j, $k], 1)", |[i, j, k, _], _| 2 * i - 3 * j + k == 1),
    ("int_lin_ne([-1, 1], [$i, $j], 2)", |[i, j, ..], _| j - i != 2),
    ("int_lin_le([2, 0, -1], [$i, $j, $k], -1)", |[i, _, k, _], _| 2 * i - k <= -1),
    ("int_lin_eq_reif([1, 1], [$i, $j], 0, $p)", |[i, j, ..], [p, ..]| (i + j == 0) == p),
    ("int_lin_ne_reif([1, 2], [$i, $j], 1, $p)", |[i, j, ..], [p, ..]| (i + 2 * j != 1) == p),
    ("int_lin_le_reif([3, -2], [$i, $j], 1, $p)", |[i, j, ..], [p, ..]| (3 * i - 2 * j <= 1) == p),
    ("int_plus($i, $j, $k)", |[i, j, k, _], _| i + j == k),
    ("int_times($i, $j, $k)", |[i, j, k, _], _| i.checked_mul(j) == Some(k)),
    ("int_div($i, $j, $k)", |[i, j, k, _], _| i.checked_div(j) == Some(k)),
    ("int_mod($i, $j, $k)", |[i, j, k, _], _| i.checked_rem(j) == Some(k)),
    ("int_pow($i, $j, $k)", |[i, j, k, _], _| power(i, j) == Some(k)),
    ("int_abs($i, $j)", |[i, j, ..], _| i.abs() == j),
    ("int_max($i, $j, $k)", |[i, j, k, _], _| i.max(j) == k),
    ("int_min($i, $j, $k)", |[i, j, k, _], _| i.min(j) == k),
    ("array_int_maximum($l, [$i, $j, $k])", |[i, j, k, l], _| i.max(j).max(k) == l),
    ("array_int_minimum($l, [$i, $j, $k])", |[i, j, k, l], _| i.min(j).min(k) == l),
    ("array_int_element($i, [2, -1, 2], $j)", |[i, j, ..], _| {
        [(1, 2), (2, -1), (3, 2)].contains(&(i, j))
    }),
    ("array_var_int_element($i, [$k, 0, $l], $j)", |[i, j, k, l], _| {
        [(1, k), (2, 0), (3, l)].contains(&(i, j))
    }),
    ("array_bool_element($i, [true, false], $p)", |[i, ..], [p, ..]| {
        [(1, true), (2, false)].contains(&(i, p))
    }),
    ("array_var_bool_element($i, [$q, $r], $p)", |[i, ..], [p, q, r]| {
        [(1, q), (2, r)].contains(&(i, p))
    }),
    ("set_in($i, {-2, 0, 1})", |[i, ..], _| [-2, 0, 1].contains(&i)),
    ("set_in_reif($i, -1..1, $p)", |[i, ..], [p, ..]| (i.abs() < 2) == p),
    ("bool2int($p, $i)", |[i, ..], [p, ..]| i == i64::from(p)),
    ("bool_eq($p, $q)", |_, [p, q, _]| p == q),
    ("bool_not($p, $q)", |_, [p, q, _]| p != q),
    ("bool_xor($p, $q)", |_, [p, q, _]| p != q),
    ("bool_le($p, $q)", |_, [p, q, _]| !p | q),
    ("bool_lt($p, $q)", |_, [p, q, _]| !p & q),
    ("bool_eq_reif($p, $q, $r)", |_, [p, q, r]| (p == q) == r),
    ("bool_le_reif($p, $q, $r)", |_, [p, q, r]| (!p | q) == r),
    ("bool_lt_reif($p, $q, $r)", |_, [p, q, r]| (!p & q) == r),
    ("bool_and($p, $q, $r)", |_, [p, q, r]| (p & q) == r),
    ("bool_or($p, $q, $r)", |_, [p, q, r]| (p | q) == r),
    ("bool_xor($p, $q, $r)", |_, [p, q, r]| (p ^ q) == r),
    ("array_bool_and([$p, $q], $r)", |_, [p, q, r]| (p & q) == r),
    ("array_bool_or([$p, $q], $r)", |_, [p, q, r]| (p | q) == r),
    ("array_bool_or([], $r)", |_, [_, _, r]| !r),
    ("array_bool_xor([$p, $q, $r])", |_, [p, q, r]| p ^ q ^ r),
    ("bool_clause([$p], [$q, $r])", |_, [p, q, r]| p | !q | !r),
    ("bool_clause_reif([$p], [$q], $r)", |_, [p, q, r]| (p | !q) == r),
    ("bool_lin_eq([2, -1], [$p, $q], $i)", |[i, ..], [p, q, _]| {
        2 * i64::from(p) - i64::from(q) == i
    }),
    ("bool_lin_le([2, -1], [$p, $q], 0)", |_, [p, ..]| !p),
    ("fzn_all_different_int([$i, $j, $k, 1])", |[i, j, k, _], _| {
        BTreeSet::from([i, j, k, 1]).len() == 4
    }),
    ("pleach_table_int([$i, $j], [1, 2, -1, 0, 1, 1, 0, 0])", |[i, j, ..], _| {
        [(1, 2), (-1, 0), (1, 1), (0, 0)].contains(&(i, j))
    }),
    ("pleach_regular([$i, $j, $k], 0, 2, [1, 2, 1, 0], 1, 1..2)", |[i, j, k, _], _| {
        [i, j, k].iter().all(|v| [0, 1].contains(v)) && i * j + j * k == 0
    }),
    (
        "pleach_mdd([$i, $j], [1, 1, 2, 3], [-1..0, {2}, 1..3, {0}], [2, 3, 0, 0])",
        |[i, j, ..], _| ([-1, 0].contains(&i) && (1..4).contains(&j)) || (i, j) == (2, 0),
    ),
    ("pleach_count([$i, $j, $k], 1, $l)", |[i, j, k, l], _| {
        [i, j, k].iter().filter(|&&v| v == 1).count() as i64 == l
    }),
    ("fzn_global_cardinality([$i, $j], [0, 1], [$k, $l])", |[i, j, k, l], _| {
        [0, 1].map(|v| i64::from(i == v) + i64::from(j == v)) == [k, l]
    }),
    ("fzn_global_cardinality_low_up([$i, $j, $k], [0], [1], [2])", |[i, j, k, _], _| {
        [i, j, k].contains(&0) && [i, j, k] != [0; 3]
    }),
    ("fzn_sliding_sum(-1, 2, 2, [$i, $j, $k, $l])", |[i, j, k, l], _| {
        [i + j, j + k, k + l].iter().all(|sum| (-1..3).contains(sum))
    }),
    ("pleach_inverse([$i, $j], 0, [$k, $l], 1)", |values, _| {
        [[1, 2, 0, 1], [2, 1, 1, 0]].contains(&values)
    }),
];

fn read_within(text: &str, limits: &Manager) -> Result<Problem, ProblemError> {
    Problem::builder("f")
        .format(pleach::formats::Format::FlatZinc)
        .content(text)
        .limits_of(limits)
        .open()
}

fn read(text: &str) -> Result<Problem, String> {
    read_within(text, &Manager::builder().threads(1).build()).map_err(|error| error.to_string())
}

/// Posts some cases on four integers and two Booleans, of which some are helpers and some are wide.
fn check(cases: &[Case], rng: &mut Pcg64Mcg) {
    let mut text = String::new();
    let (mut domains, shown) = (Vec::<Vec<i64>>::new(), [(); 6].map(|()| rng.random_bool(0.75)));
    for (var, is_shown) in shown.into_iter().enumerate() {
        let far = (var < 4 && rng.random_bool(0.1)).then_some(1 << 40);
        domains.push(if var < 4 {
            (-2..4).filter(|_| rng.random_bool(0.7)).chain(far).collect()
        } else {
            vec![0, 1]
        });
        let kind = if var < 4 {
            format!("{:?}", BTreeSet::from_iter(&domains[var]))
        } else {
            "bool".into()
        };
        text += &format!(
            "var {kind}: v{var} :: {};\n",
            if is_shown { "output_var" } else { "var_is_introduced" }
        );
    }
    let picks: Vec<[usize; 7]> = cases
        .iter()
        .map(|_| std::array::from_fn(|place| rng.random_range(if place < 4 { 0..4 } else { 4..6 })))
        .collect();
    for (case, vars) in cases.iter().zip(&picks) {
        let call = "ijklpqr".chars().zip(vars).fold(case.0.to_owned(), |call, (name, var)| {
            call.replace(&format!("${name}"), &format!("v{var}"))
        });
        text += &format!("constraint {call};\n");
    }
    let extend = |rows: Vec<Vec<i64>>, domain: &Vec<i64>| {
        rows.iter().flat_map(|row| domain.iter().map(move |&v| [&row[..], &[v]].concat())).collect()
    };
    let mut all: Vec<Vec<i64>> = domains.iter().fold(vec![vec![]], extend);
    all.retain(|row| {
        cases.iter().zip(&picks).all(|(case, v)| {
            case.1([0, 1, 2, 3].map(|p| row[v[p]]), [4, 5, 6].map(|p| row[v[p]] == 1))
        })
    });
    let wanted: BTreeSet<Vec<i64>> = all
        .iter()
        .map(|row| (0..6).filter(|&var| shown[var]).map(|var| row[var]).collect())
        .collect();

    let model = read(&format!("{text}solve satisfy;")).unwrap();
    assert_eq!(model.count().unwrap(), wanted.len().into(), "{text}");
    let mut found = Vec::new();
    let verdict = model.search(&SolveOptions::default(), &mut |answer| {
        found.push(Vec::from_iter(
            answer.iter().map(|(_, value)| value.to_string().parse::<i64>().unwrap()),
        ));
        true
    });
    found.sort();
    assert!(verdict.unwrap().is_complete && found.iter().eq(&wanted), "{text}");
    match model.compile(None, None) {
        Ok(archive) => {
            assert_eq!(archive.roots()[0].1.summary().unwrap().count, wanted.len().into(), "{text}")
        }
        Err(error) => assert!(error.is_limit() && text.contains("1099511627776"), "{text}"),
    }
    let mut values = Vec::new();
    let verdict = read(&format!("{text}solve maximize v0;"))
        .unwrap()
        .search(&SolveOptions::default(), &mut |answer| {
            values.extend(answer.objective());
            true
        })
        .map(|verdict| verdict.is_complete);
    assert!(
        verdict.unwrap()
            && values.is_sorted_by(|a, b| a < b)
            && values.last() == all.iter().map(|row| &row[0]).max(),
        "{text}"
    );
}

#[test]
fn each_builtin_has_the_solutions_of_its_definition() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for case in CASES.iter() {
        for _ in 0..15 {
            check(&[*case], rng);
        }
    }
}

#[test]
fn chains_of_builtins_fold_to_the_same_solutions() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for count in (2..5).cycle().take(900) {
        check(&Vec::from_iter((0..count).map(|_| *CASES.choose(rng).unwrap())), rng);
    }
}

#[test]
fn wide_and_unbounded_integers_get_bounds_reasoning() {
    let factors = "var 2..2000000: a :: output_var; var 2..2000000: b :: output_var;\nconstraint int_times(a, b, 3000030); solve satisfy;";
    let divisors = (2..=2_000_000).filter(|a| 3_000_030 % a == 0 && 3_000_030 / a > 1).count();
    assert_eq!(read(factors).unwrap().count().unwrap(), divisors.into());
    let wraps = "var {4294967296, 3}: a :: output_var; var int: b :: output_var; constraint int_times(a, a, b); solve satisfy;";
    let mut squares = String::new();
    read(&wraps.replace("a, a, b)", "a, a, b); constraint int_le(b, 100)"))
        .unwrap()
        .search(&SolveOptions::default(), &mut |answer| {
            squares += &answer.to_flatzinc();
            true
        })
        .unwrap();
    assert_eq!(squares, "a = 3;\nb = 9;\n");
    assert!(
        read("var int: x :: output_var; solve satisfy;")
            .unwrap()
            .count()
            .unwrap_err()
            .to_string()
            .contains("x has no bounds")
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let cases = [
        ("var float: x;", "f:1: floats are not"),
        ("\nvar 0.0..1.5: x;", "f:2: floats are not"),
        ("var set of 1..3: s;", "f:1: set variables are not"),
        ("var 1..2: x;\nconstraint circuit([x]);", "f:2: circuit: this constraint"),
        ("constraint int_eq(y, 1);", "f:1: int_eq: \"y\" is not declared"),
        ("var 1..99999999999999999999: x;", "f:1: expected a number of up to 64 bits"),
        ("var 1..2: x;", "f:1: expected a solve item"),
        ("array [1..2] of int: a = [1];", "f:1: \"a\" does not have as many"),
    ];
    for (text, start) in cases {
        assert!(read(text).unwrap_err().starts_with(start), "{text}: {:?}", read(text).err());
    }
    assert!(read(&format!("solve :: {}", "[".repeat(1000))).unwrap_err().contains("nesting"));
}

/// The last objective of a search, and whether that is complete.
#[test]
fn an_integer_with_a_bound_in_each_case_is_bounded_only_if_some_case_holds() {
    let cases = "var 1..3: a :: output_var; var int: x :: output_var; var bool: low; var bool: p; var bool: q;
        constraint int_le_reif(a, 1, low); constraint int_eq_reif(x, -7, p); constraint int_lin_eq_reif([1, -5], [x, a], 0, q);
        constraint bool_clause([p], [low]);";
    let whole = format!("{cases} constraint bool_clause([q, low], []);");
    assert_eq!(optimum(&format!("{whole} solve maximize x;")), (Some(15), true));
    assert_eq!(optimum(&format!("{whole} solve minimize x;")), (Some(-7), true));
    assert!(!optimum(&format!("{cases} solve maximize x;")).1);
}

#[test]
fn a_constant_that_a_constraint_rules_out_is_still_a_number() {
    let model = "var 1..2: b :: output_var; constraint pleach_circuit([b, 0], 1); constraint int_lin_le([1], [b], 0); solve satisfy;";
    assert_eq!(read(model).unwrap().count().unwrap(), 0u8.into());
}

fn optimum(text: &str) -> (Option<i64>, bool) {
    let mut best = None;
    let verdict = read(text).unwrap().search(&SolveOptions::default(), &mut |answer| {
        best = answer.objective();
        true
    });
    (best, verdict.unwrap().is_complete)
}

#[test]
fn an_optimum_near_the_ends_of_64_bits_is_proved() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    let kinds = [
        "int",
        "-9223372036854775808..9223372036854775807",
        "-9223372036854775807..9223372036854775807",
    ];
    for _ in 0..150 {
        // The objective is 3 * (factor * a) + b or its product form, which stays just within 64 bits.
        let values = BTreeSet::from([
            2,
            (1 << 31) - rng.random_range(1..9),
            -(1 << 31) - rng.random_range(0..9i64),
        ]);
        let factor = rng.random_range(1i64 << 30..1_400_000_000) * [1, -1].choose(rng).unwrap();
        let scaling = if rng.random() {
            format!("int_lin_eq([{factor}, -1], [a, scaled], 0)")
        } else {
            format!("int_times(a, {factor}, scaled)")
        };
        let [scaled, sum, top] = [(); 3].map(|()| kinds.choose(rng).unwrap());
        let text = format!(
            "var {values:?}: a :: output_var; var -1..3: b :: output_var; var {scaled}: scaled :: output_var;
            var {sum}: sum :: output_var; var {top}: top :: output_var; constraint int_max(sum, a, top);
            constraint int_lin_eq([3, 1, -1], [scaled, b, sum], 0); constraint {scaling};"
        );
        let sums = || values.iter().flat_map(|a| [-1, 3].map(|b| 3 * factor * a + b));
        assert_eq!(optimum(&format!("{text} solve maximize sum;")), (sums().max(), true), "{text}");
        assert_eq!(optimum(&format!("{text} solve minimize sum;")), (sums().min(), true), "{text}");
        let count = read(&format!("{text} solve satisfy;")).unwrap().count();
        assert_eq!(count.unwrap(), 15u8.into(), "{text}");
    }
    let widest = "var 0..9223372036854775807: x :: output_var; solve maximize x;";
    assert_eq!(optimum(widest), (Some(i64::MAX), true));
}

#[test]
fn a_result_past_64_bits_loses_no_solution_in_silence() {
    for operation in
        ["int_times(a, a, b)", "int_pow(a, 5, b)", "int_lin_eq([4294967296, -1], [a, b], 0)"]
    {
        let text = format!(
            "var {{3, 4294967296}}: a :: output_var; var int: b :: is_defined_var; constraint {operation};"
        );
        let error = read(&format!("{text} solve satisfy;")).unwrap().count().unwrap_err();
        assert!(error.to_string().contains("b may not fit in 64 bits"), "{error}");
        assert_eq!(optimum(&format!("{text} solve maximize a;")), (Some(3), false), "{text}");
        assert_eq!(optimum(&format!("{text} solve minimize a;")), (Some(3), true), "{text}");
        let capped = format!("{text} constraint int_le(b, 99999999999); solve satisfy;");
        assert_eq!(read(&capped).unwrap().count().unwrap(), 1u8.into(), "{text}");
    }
}

#[test]
fn reading_keeps_to_the_limits() {
    let vars: String = (1..=2000).map(|var| format!("var 1..2000: x{var};")).collect();
    let all = Vec::from_iter((1..=2000).map(|var| format!("x{var}"))).join(",");
    let counts: String =
        (1..=2000).map(|value| format!("constraint pleach_count(x, {value}, 1);")).collect();
    let text = format!("{vars} array [1..2000] of var int: x = [{all}]; {counts} solve satisfy;");
    assert!(
        read_within(&text, &Manager::builder().memory_limit(8 << 20).build())
            .unwrap_err()
            .is_limit()
    );
    let hurried = Manager::new()
        .within(&pleach::Budget::new().time_limit(std::time::Duration::from_millis(20)));
    let error = read_within(&text, &hurried).unwrap_err();
    assert!(matches!(error, ProblemError::Engine(pleach::Error::Stopped(_))), "{error}");
}

#[test]
fn a_refutation_by_presolve_ends_a_search_that_backtracking_would_not() {
    let free = Vec::from_iter((0..40).map(|number| format!("f{number}")));
    let vars = free.iter().map(String::as_str).chain(["a", "b", "c"]);
    let model = format!(
        "{}var 1..3000002: z :: output_var;\n\
         constraint set_in_reif(z, 1000000..1000002, false);\n\
         constraint set_in_reif(z, 2000001..2000003, false);\n\
         constraint int_lin_eq([1000000, 1000001, 1000002, -1], [a, b, c, z], 0);\n\
         solve :: int_search([{}], input_order, indomain_min, complete) satisfy;",
        String::from_iter(vars.map(|name| format!("var 0..1: {name} :: output_var;\n"))),
        free.join(", ")
    );
    let problem = pleach::Problem::builder("m.fzn").content(model).open().unwrap();
    let mut solutions = 0;
    let visit = &mut |_| {
        solutions += 1;
        false
    };
    problem.search(&Default::default(), visit).unwrap();
    assert_eq!(solutions, 0);
}
