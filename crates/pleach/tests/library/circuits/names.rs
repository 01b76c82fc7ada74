//! Which variables of two sources stand for each other.

use pleach::ProblemError;
use pleach::problem::Matching;

use super::{differing_output, open, refusal};

#[test]
fn a_latch_is_paired_and_selected_by_any_of_its_names() -> Result<(), ProblemError> {
    let aiger = |symbols: &str| format!("aag 3 1 2 1 0\n2\n4 6\n6 2\n4\ni0 d\no0 out\n{symbols}");
    let blif = ".model m\n.inputs d\n.outputs out\n.latch d early 0\n.latch early late 0\n.conn late out\n.end\n";
    for symbols in ["l0 late out\nl1 early\n", "l0 a out z\nl1 b early\n", "l0 out\nl1 early\n"] {
        assert_eq!(differing_output(blif, &aiger(symbols))?, None);
        assert_eq!(differing_output(&aiger(symbols), blif)?, None);
        let [first, second] =
            [blif, &aiger(symbols)].map(|text| open(text, None).unwrap().assuming("out", 1));
        assert_eq!(first.difference(&second, Matching::Auto)?, None);
        assert_eq!(second.reach()?.states.count()?, 2u8.into());
    }
    assert!(differing_output(blif, &aiger("l0 early\nl1 late out\n"))?.is_some());
    assert_eq!(open(aiger("l0 late out\n"), None)?.names()?, ["d", "late", "l1"]);
    assert_eq!(open(aiger("l0 bit 0\nl1 bit 1\n"), None)?.names()?, ["d", "bit 0", "bit 1"]);
    // A word that both latches have pairs neither.
    let message = refusal(differing_output(blif, &aiger("l0 early 0\nl1 early 1\n")));
    assert!(
        message.contains("a latch \"early\"") && message.contains("`by_position`"),
        "{message}"
    );
    Ok(())
}

#[test]
fn latches_within_instances_are_paired_in_any_order_of_lines() -> Result<(), ProblemError> {
    let lines = [".subckt delay d=a y=x\n.cname left\n", ".subckt delay d=b y=y\n.cname right\n"];
    let part =
        ".model delay\n.inputs d\n.outputs y\n.latch d hidden 0\n.names hidden y\n0 1\n.end\n";
    let circuit = |first: usize| {
        format!(
            ".model m\n.inputs a b\n.outputs x y\n{}{}.end\n{part}",
            lines[first],
            lines[1 - first]
        )
    };
    assert_eq!(differing_output(&circuit(0), &circuit(1))?, None);
    Ok(())
}

#[test]
fn a_difference_that_may_be_a_renaming_needs_a_choice() -> Result<(), ProblemError> {
    let bench = |name: &str| format!("INPUT(a)\nINPUT({name})\nOUTPUT(y)\ny = OR(a, {name})\n");
    let cnf = |name: &str| format!("c 1 a\nc 2 {name}\np cnf 2 1\n1 2 0\n");
    for texts in [[bench("b"), bench("c")], [cnf("b"), cnf("c")], [bench("b"), cnf("c")]] {
        let [first, second] = texts.map(|text| open(text, None).unwrap());
        for first in [first.satisfying("true")?, first] {
            let message = refusal(first.difference(&second, Matching::Auto));
            assert!(message.contains("\"b\"") && message.contains("`by_name`"), "{message}");
            assert!(first.difference(&second, Matching::ByName)?.is_some());
            assert_eq!(first.difference(&second, Matching::ByPosition)?, None);
        }
    }
    // No pairing changes these answers.
    let unused = |name: &str| format!("INPUT(a)\nINPUT({name})\nOUTPUT(y)\ny = BUFF(a)\n");
    assert_eq!(differing_output(&unused("b"), &unused("c"))?, None);
    assert!(differing_output(&bench("b"), &unused("c"))?.is_some());
    assert!(differing_output(&cnf("b"), "c 1 a\np cnf 1 1\n1 0\n")?.is_some());
    Ok(())
}

#[test]
fn a_circuit_with_latches_meets_another_source_only_by_a_root() -> Result<(), ProblemError> {
    let (circuit, cnf) = ("INPUT(a)\nOUTPUT(q)\nq = DFF(a)\n", "c 1 a\nc 2 q\np cnf 2 1\n2 0\n");
    assert!(refusal(differing_output(circuit, cnf)).contains("`root`"));
    assert!(
        refusal(differing_output(cnf, circuit)).contains("only the second source is a circuit")
    );
    assert_eq!(open(circuit, Some("q"))?.difference(&open(cnf, None)?, Matching::Auto)?, None);
    Ok(())
}
