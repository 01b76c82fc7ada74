//! Well-formed FlatZinc models, made from the bytes. Every answer must be that of brute force.
#![no_main]

use std::collections::BTreeSet;

use pleach::formats::Format;
use pleach::minizinc::SolveOptions;
use pleach_fuzz::{manager, open};

/// The first variables are Boolean, the next are 0 or 1, and the others are any integers.
const BOOLEANS: usize = 3;
const BITS: usize = 2;
const VARS: usize = 8;

const SIZES: [i128; 8] = [7, 64, 300, 5000, 1 << 20, 1 << 31, 1 << 40, 1 << 60];

/// A variable, or a constant.
#[derive(Clone, Copy)]
enum Term {
    Var(usize),
    Fixed(i128),
}

impl Term {
    fn of(self, values: &[i128]) -> i128 {
        match self {
            Self::Var(var) => values[var],
            Self::Fixed(value) => value,
        }
    }
}

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Var(var) => write!(f, "v{var}"),
            Self::Fixed(value) => write!(f, "{value}"),
        }
    }
}

/// Says whether a constraint holds, given the values of its five integers and three Booleans.
type Check = Box<dyn Fn([i128; 5], [bool; 3]) -> bool>;

fn rule(call: String, check: impl Fn([i128; 5], [bool; 3]) -> bool + 'static) -> (String, Check) {
    (call, Box::new(check))
}

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, end: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % end)
    }

    fn number(&mut self) -> i128 {
        match self.below(256) {
            small @ ..208 => small as i128 % 9 - 3,
            large => SIZES[large % 8] * [1, -1][large / 8 % 2] + self.below(3) as i128 - 1,
        }
    }

    fn term(&mut self) -> Term {
        match BOOLEANS + self.below(VARS - BOOLEANS + 1) {
            VARS => Term::Fixed(self.number()),
            var => Term::Var(var),
        }
    }

    fn constraint(&mut self, x: [Term; 5], [p, q, r]: [Term; 3]) -> (String, Check) {
        let ([a, b, c, d, e], [i, j, k, sum]) = (x, [(); 4].map(|()| self.number()));
        let relation = self.below(3);
        let (name, holds) =
            (["eq", "ne", "le"][relation], [i128::eq, i128::ne, i128::le][relation]);
        let linear = move |x: [i128; 5]| holds(&(i * x[0] + j * x[1] + k * x[2]), &sum);
        let terms = format!("[{i},{j},{k}],[{a:?},{b:?},{c:?}],{sum}");
        let item = |x: i128, items: [i128; 3]| (1..4).contains(&x).then(|| items[x as usize - 1]);
        let abc = format!("{a:?},{b:?},{c:?}");
        match self.below(20) {
            0 => rule(format!("int_lin_{name}({terms})"), move |x, _| linear(x)),
            1 => rule(format!("int_lin_{name}_reif({terms},{p:?})"), move |x, p| linear(x) == p[0]),
            2 => rule(format!("int_{name}({a:?},{b:?})"), move |x, _| holds(&x[0], &x[1])),
            3 => rule(format!("int_{name}_reif({a:?},{b:?},{p:?})"), move |x, p| {
                holds(&x[0], &x[1]) == p[0]
            }),
            4 => rule(format!("bool2int({p:?},{a:?})"), |x, p| x[0] == p[0].into()),
            5 => rule(format!("int_times({abc})"), |x, _| x[0] * x[1] == x[2]),
            6 => rule(format!("int_div({abc})"), |x, _| x[0].checked_div(x[1]) == Some(x[2])),
            7 => rule(format!("int_mod({abc})"), |x, _| x[0].checked_rem(x[1]) == Some(x[2])),
            8 => rule(format!("int_max({abc})"), |x, _| x[0].max(x[1]) == x[2]),
            9 => rule(format!("int_plus({abc})"), |x, _| x[0] + x[1] == x[2]),
            10 => rule(format!("int_abs({a:?},{b:?})"), |x, _| x[0].abs() == x[1]),
            11 => rule(format!("array_int_element({a:?},[{i},{j},{k}],{b:?})"), move |x, _| {
                item(x[0], [i, j, k]) == Some(x[1])
            }),
            12 => rule(format!("array_var_int_element({d:?},[{abc}],{e:?})"), move |x, _| {
                item(x[3], [x[0], x[1], x[2]]) == Some(x[4])
            }),
            13 => rule(format!("bool_clause([{p:?},{q:?}],[{r:?}])"), |_, p| p[0] | p[1] | !p[2]),
            14 => rule(format!("bool_xor({p:?},{q:?},{r:?})"), |_, p| p[0] ^ p[1] == p[2]),
            15 => rule(format!("array_bool_and([{p:?},{q:?}],{r:?})"), |_, p| p[0] & p[1] == p[2]),
            16 => rule(format!("set_in_reif({a:?},{{{i},{j},{k}}},{p:?})"), move |x, p| {
                [i, j, k].contains(&x[0]) == p[0]
            }),
            17 => rule(format!("fzn_all_different_int([{abc}])"), |x, _| {
                x[0] != x[1] && x[0] != x[2] && x[1] != x[2]
            }),
            18 => rule(format!("pleach_count([{abc}],{i},{d:?})"), move |x, _| {
                x[..3].iter().filter(|&&x| x == i).count() as i128 == x[3]
            }),
            _ => rule(format!("fzn_sliding_sum({i},{j},2,[{abc}])"), move |x, _| {
                x[..3].windows(2).all(|x| (i..=j).contains(&(x[0] + x[1])))
            }),
        }
    }
}

fn run(bytes: &[u8]) -> Option<()> {
    let (mut choices, mut text) = (Choices(bytes.iter()), String::new());
    let (mut solutions, mut shown) = (vec![Vec::new()], Vec::new());
    for var in 0..VARS {
        let domain = match var < BOOLEANS + BITS {
            true => BTreeSet::from([0, 1]),
            false => (0..4).map(|_| choices.number()).collect(),
        };
        let kind = if var < BOOLEANS { "bool".into() } else { format!("{domain:?}") };
        let role = choices.below(3);
        shown.extend((role == 0).then_some(var));
        let note = ["output_var", "var_is_introduced", "is_defined_var"][role];
        text += &format!("var {kind}: v{var} :: {note};\n");
        solutions = solutions
            .iter()
            .flat_map(|start| domain.iter().map(|value| [&start[..], &[*value]].concat()))
            .collect();
    }
    for _ in 0..choices.below(8) {
        let x = [(); 5].map(|()| choices.term());
        let p = [(); 3].map(|()| Term::Var(choices.below(BOOLEANS)));
        let (call, check) = choices.constraint(x, p);
        text += &format!("constraint {call};\n");
        solutions.retain(|own| check(x.map(|x| x.of(own)), p.map(|p| p.of(own) == 1)));
    }
    let (goal, objective) = (choices.below(3), VARS - 1 - choices.below(VARS - BOOLEANS));
    text += &[
        "solve satisfy;".into(),
        format!("solve minimize v{objective};"),
        format!("solve maximize v{objective};"),
    ][goal];
    let model = open(text.as_bytes(), Format::FlatZinc)?;

    let project = |own: &Vec<i128>| Vec::from_iter(shown.iter().map(|&var| own[var] as i64));
    let wanted: BTreeSet<Vec<i64>> = solutions.iter().map(project).collect();
    let (mut found, mut best) = (Vec::new(), None);
    let verdict = model.search(&SolveOptions::default(), &mut |answer| {
        found.push(Vec::from_iter(
            answer.iter().flat_map(|(_, value)| value.to_string().parse::<i64>()),
        ));
        best = answer.objective();
        true
    });
    assert!(found.iter().all(|own| wanted.contains(own)), "{text}");
    if verdict.is_ok_and(|verdict| verdict.is_complete && !verdict.was_clamped) {
        let values = solutions.iter().map(|own| own[objective] as i64);
        match goal {
            0 => assert_eq!(found.len(), wanted.len(), "{text}"),
            1 => assert_eq!(best, values.min(), "{text}"),
            _ => assert_eq!(best, values.max(), "{text}"),
        }
    }
    assert_eq!(model.with_limits_of(&manager()).count().ok()?, wanted.len().into(), "{text}");
    let archive =
        model.with_limits_of(&manager()).compile(None, None).ok().filter(|_| goal == 0)?;
    assert_eq!(archive.roots()[0].1.summary().ok()?.count, wanted.len().into(), "{text}");
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});
