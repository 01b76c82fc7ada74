//! Fault trees in Open-PSA's format against brute force and formulas.

use std::collections::BTreeSet;

use pleach::problem::{Solution, Value};
use pleach::{Manager, Problem, ProblemError};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::brute_force::{Row, minimal};

fn try_open(body: &str, hours: Option<f64>) -> Result<Problem, ProblemError> {
    let builder = Problem::builder("tree.xml").content(format!("<opsa-mef>\n{body}</opsa-mef>"));
    let builder = builder.limits_of(&Manager::builder().threads(1).build());
    hours.into_iter().fold(builder, |builder, hours| builder.mission_time(hours)).open()
}

fn probability(body: &str) -> f64 {
    try_open(body, Some(100.0)).unwrap().probability(None).unwrap().to_f64()
}

fn is_near(found: f64, wanted: f64) -> bool {
    (found - wanted).abs() <= 1e-11 * wanted.abs()
}

fn row_of(solution: Solution) -> Row {
    solution.iter().map(|(_, value)| (value == Value::Bool(true)).into()).collect()
}

fn float(value: f64) -> String {
    format!("<float value='{value}'/>")
}

fn event(name: &str, expression: &str) -> String {
    format!("<define-basic-event name='{name}'>{expression}</define-basic-event>\n")
}

fn gate(name: &str, formula: &str) -> String {
    format!("<define-gate name='{name}'>{formula}</define-gate>\n")
}

fn uses(names: &str) -> String {
    names.split(' ').map(|name| format!("<event name='{name}'/>")).collect()
}

#[test]
fn random_trees_have_the_probability_and_the_cut_sets_of_brute_force() {
    const EVENTS: usize = 7;
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for round in 0..200 {
        let chances = [0; EVENTS].map(|_| [0.1, 0.01, 0.5, 0.002][rng.random_range(0..4)]);
        let mut text = String::from_iter(
            chances
                .iter()
                .enumerate()
                .map(|(at, &chance)| event(&format!("n{at}"), &float(chance))),
        );
        // Each gate takes the one before it, and the first seven each take an event, so that the top has all events.
        let mut gates = Vec::new();
        for number in EVENTS..2 * EVENTS + 2 {
            let operands =
                BTreeSet::from([number - 1, number % EVENTS, rng.random_range(0..number)]);
            let kind = ["or", "and", "or", "atleast", "xor", "nand", "nor"]
                [rng.random_range(0..4 + round % 2 * 3)];
            let names = Vec::from_iter(operands.iter().map(|at| format!("n{at}"))).join(" ");
            text += &gate(
                &format!("n{number}"),
                &format!("<{kind} min='{}'>{}</{kind}>", operands.len().min(2), uses(&names)),
            );
            gates.push((kind, operands));
        }
        let occurs = |row: &Row| {
            let mut values = row.clone();
            for (kind, operands) in &gates {
                let (count, all) =
                    (operands.iter().filter(|&&at| values[at] == 1).count(), operands.len());
                let truths = [
                    ("or", count > 0),
                    ("and", count == all),
                    ("atleast", count >= all.min(2)),
                    ("xor", count % 2 == 1),
                    ("nand", count < all),
                    ("nor", count == 0),
                ];
                values.push(truths.contains(&(kind, true)).into());
            }
            values[values.len() - 1] == 1
        };
        let rows = BTreeSet::from_iter(
            (0..1 << EVENTS)
                .map(|set| (0..EVENTS).map(|at| set >> at & 1).collect())
                .filter(occurs),
        );
        let product = |row: &Row, otherwise: fn(f64) -> f64| -> f64 {
            row.iter()
                .zip(chances)
                .map(|(&value, chance)| if value == 1 { chance } else { otherwise(chance) })
                .product()
        };
        let tree = try_open(&text, None).unwrap();
        assert!(is_near(
            tree.probability(None).unwrap().to_f64(),
            rows.iter().map(|row| product(row, |p| 1.0 - p)).sum()
        ));
        assert_eq!(tree.count().unwrap(), rows.len().into());

        let (mut wanted, cut_sets) = (minimal(&rows), tree.minimal().unwrap());
        let ranked = Vec::from_iter(cut_sets.best(None).unwrap().map(Result::unwrap));
        assert!(ranked.is_sorted_by(|a, b| a.cost().unwrap() >= b.cost().unwrap() * (1.0 - 1e-9)));
        assert!(
            ranked
                .iter()
                .all(|set| is_near(set.cost().unwrap(), product(&row_of(set.clone()), |_| 1.0)))
        );
        assert_eq!(BTreeSet::from_iter(ranked.into_iter().map(row_of)), wanted);
        // Many sets are exactly as probable as this cutoff.
        wanted.retain(|row| product(row, |_| 1.0) > 0.000_999_999 && row.iter().sum::<i64>() <= 2);
        let limited = cut_sets.with_min_probability(0.001).unwrap().with_max_size(2).unwrap();
        assert_eq!(
            BTreeSet::from_iter(limited.best(None).unwrap().map(|set| row_of(set.unwrap()))),
            wanted
        );
        for candidate in 0..2 {
            let limited = tree
                .minimal()
                .unwrap()
                .with_min_probability(0.001)
                .unwrap()
                .with_max_size(2)
                .unwrap();
            let found = limited.forcing_candidate(candidate).solutions().unwrap();
            assert_eq!(BTreeSet::from_iter(found.map(|set| row_of(set.unwrap()))), wanted);
        }
    }
}

#[test]
fn the_importance_of_a_rare_branch_keeps_its_digits_beside_a_likely_one() {
    let events = [("a", 0.5), ("b", 1e-20), ("c", 1e-25)]
        .map(|(name, chance)| event(name, &float(chance)))
        .concat();
    let tree = try_open(
        &(events + &gate("top", &format!("<or>{}<and>{}</and></or>", uses("a"), uses("b c")))),
        None,
    )
    .unwrap();
    let found = tree.importance(None).unwrap().events;
    assert!(is_near(found[0].reduction_worth.unwrap().to_f64(), 0.5e45));
    assert!(
        is_near(found[1].birnbaum.to_f64(), 0.5e-25)
            && is_near(found[2].birnbaum.to_f64(), 0.5e-20)
    );
    assert!(is_near(tree.assuming("a", false).probability(None).unwrap().to_f64(), 1e-45));
    assert!(is_near(
        tree.weighted([("b", 1.0)]).assuming("a", false).probability(None).unwrap().to_f64(),
        1e-25
    ));
    assert_eq!(
        tree.assuming("a", false).assuming("a", true).probability(None).unwrap().to_f64(),
        0.0
    );
}

#[test]
fn parameters_laws_house_events_and_private_names_are_followed() {
    let top = gate("top", &uses("a"));
    let rate = format!(
        "<define-parameter name='rate'><mul>{}<int value='2'/></mul></define-parameter>",
        float(1e-15)
    );
    let law =
        event("a", "<exponential><parameter name='rate'/><system-mission-time/></exponential>");
    assert!(is_near(probability(&format!("{top}{rate}{law}")), 2e-13));
    let timeless = try_open(&format!("{top}{rate}{law}"), None).unwrap();
    assert_eq!(timeless.minimal().unwrap().count().unwrap(), 1u8.into());
    assert!(timeless.probability(None).unwrap_err().to_string().contains("mission_time"));

    let part = |name: &str, chance| {
        format!(
            "<define-component name='{name}' role='private'>{}{}</define-component>",
            gate("g", &uses("a")),
            event("a", &float(chance))
        )
    };
    let switch = "<define-house-event name='on'><constant value='true'/></define-house-event><define-house-event name='off'/>";
    let top =
        gate("top", &format!("<and>{}<not>{}</not></and>", uses("x.g T.y.g on"), uses("off")));
    let tree = format!(
        "<define-fault-tree name='T'>{top}{}{}</define-fault-tree>{switch}",
        part("x", 0.1),
        part("y", 0.2)
    );
    assert!(is_near(probability(&tree), 0.02));
    assert_eq!(try_open(&tree, None).unwrap().names().unwrap(), ["T.x.a", "T.y.a"]);
}

#[test]
fn common_causes_have_the_chances_of_their_models() {
    let both_fail = |model: &str, factors: &[f64]| {
        let factors = String::from_iter(
            factors.iter().map(|&factor| format!("<factor>{}</factor>", float(factor))),
        );
        let members = "<members><basic-event name='a'/><basic-event name='b'/></members>";
        let group = format!(
            "<define-CCF-group name='g' model='{model}'>{members}<distribution>{}</distribution><factors>{factors}</factors></define-CCF-group>",
            float(0.1)
        );
        probability(&(group + &gate("top", &format!("<and>{}</and>", uses("a b")))))
    };
    let wanted = |alone: f64, together: f64| together + (1.0 - together) * alone * alone;
    assert!(is_near(both_fail("beta-factor", &[0.2]), wanted(0.08, 0.02)));
    assert!(is_near(both_fail("MGL", &[0.2]), wanted(0.08, 0.02)));
    assert!(is_near(both_fail("phi-factor", &[0.8, 0.2]), wanted(0.08, 0.02)));
    assert!(is_near(both_fail("alpha-factor", &[0.8, 0.2]), wanted(0.08 / 1.2, 0.04 / 1.2)));
}

#[test]
fn factors_may_be_in_any_order_or_leave_their_levels_out() {
    let all_fail = |factors: [(&str, f64); 2]| {
        let factors =
            factors.map(|(level, factor)| format!("<factor {level}>{}</factor>", float(factor)));
        let parts = format!(
            "<members>{}</members><distribution>{}</distribution>",
            uses("a b c"),
            float(0.1)
        );
        let group = format!(
            "<define-CCF-group name='g' model='MGL'>{parts}<factors>{}</factors></define-CCF-group>",
            factors.concat()
        );
        probability(&(group + &gate("top", &format!("<and>{}</and>", uses("a b c")))))
    };
    let wanted = all_fail([("level='2'", 0.2), ("level='3'", 0.1)]);
    assert_eq!(all_fail([("level='3'", 0.1), ("level='2'", 0.2)]), wanted);
    assert_eq!(all_fail([("level='2'", 0.2), ("", 0.1)]), wanted);
}

#[test]
fn what_would_change_the_answer_is_refused_by_name() {
    let (top, a) = (gate("top", &uses("a")), event("a", &float(0.1)));
    let yearly =
        format!("<define-parameter name='r' unit='years-1'>{}</define-parameter>", float(0.1));
    let cases = [
        (format!("{top}{a}<define-event-tree name='e'/>"), ":4: event trees"),
        (format!("{top}{a}<define-substitution name='s'/>"), ":4: substitutions"),
        (format!("{top}{}", event("a", "<periodic-test/>")), ":3: <periodic-test>"),
        (format!("{top}{}", event("a", &float(1.5))), ":3: the probability 1.5"),
        (
            format!(
                "{top}{}{yearly}",
                event(
                    "a",
                    "<exponential><parameter name='r'/><system-mission-time/></exponential>"
                )
            ),
            "years-1 and hours",
        ),
        (format!("{top}{a}{a}"), ":4: \"a\" is defined at tree.xml:3"),
        (format!("{top}{}", gate("a", &uses("top"))), "depends on itself"),
        (format!("{a}{}", gate("top", &uses("b"))), ":3: no event \"b\""),
        (
            format!("{a}{}", gate("top", &format!("<atleast min='2'>{}</atleast>", uses("a a")))),
            "counted twice",
        ),
        (format!("{top}{a}{}", gate("other", &uses("a"))), "2 roots"),
    ];
    for (body, wanted) in cases {
        let error = try_open(&body, Some(1.0))
            .and_then(|tree| tree.probability(None))
            .unwrap_err()
            .to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_long_chain_of_gates_needs_no_deep_stack() {
    let link = |at: usize| {
        let kind = ["or", "and"][at % 2];
        gate(
            &format!("g{at}"),
            &format!("<{kind}><basic-event name='e{at}'/><gate name='g{}'/></{kind}>", at + 1),
        )
    };
    let text =
        String::from_iter((0..20_000).map(link)) + &gate("g20000", "<constant value='false'/>");
    // The chance x of an `or` meets x = 1/2 + x/4.
    assert!(is_near(
        try_open(&text, None).unwrap().probability(Some(0.5)).unwrap().to_f64(),
        2.0 / 3.0
    ));
}
