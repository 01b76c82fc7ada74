//! AIGER's constraints and its properties of endless runs.

use std::collections::BTreeSet;

use pleach::ProblemError;
use pleach::problem::Matching;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Graph, INPUTS, differing_output, open, refusal};

/// The graph with its first output as a bad state, and its second as a constraint.
fn constrained(graph: &Graph) -> String {
    let (text, gates) = (String::from_utf8(graph.aiger(false)).unwrap(), graph.gates.len());
    text.replacen(&format!(" 2 {gates}\n"), &format!(" 0 {gates} 1 1\n"), 1)
}

/// A literal's value in each row that the constraint allows.
fn allowed_values(graph: &Graph, literal: usize) -> Vec<Option<bool>> {
    let value = |row| graph.value(graph.outputs[1], row).then(|| graph.value(literal, row));
    (0..1 << graph.variables()).map(value).collect()
}

#[test]
fn constraints_bind_states_and_roots() -> Result<(), ProblemError> {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for latches in [1, 2, 3, 4].repeat(25) {
        let graph = Graph::random(rng, latches);
        let bad = allowed_values(&graph, graph.outputs[0])
            .into_iter()
            .filter(|&value| value == Some(true));
        assert_eq!(open(constrained(&graph), Some("b0"))?.count()?, bad.count().into());

        let rows = Vec::from_iter(
            (0..1 << graph.variables()).filter(|&row| graph.value(graph.outputs[1], row)),
        );
        let possible = BTreeSet::from_iter(rows.iter().map(|row| row >> INPUTS));
        let mut states =
            BTreeSet::from_iter(possible.iter().copied().filter(|&state| graph.is_initial(state)));
        let mut depth = 0;
        loop {
            let steps = rows.iter().filter(|&row| states.contains(&(row >> INPUTS)));
            let next = &BTreeSet::from_iter(steps.map(|&row| graph.step(row))) & &possible;
            if next.is_subset(&states) {
                break;
            }
            (states, depth) = (&states | &next, depth + 1);
        }
        let reachable = open(constrained(&graph), None)?.reach()?;
        assert_eq!((reachable.states.count()?, reachable.depth), (states.len().into(), depth));
    }
    Ok(())
}

#[test]
fn circuits_are_compared_where_their_constraints_hold() -> Result<(), ProblemError> {
    let (rng, mut excused) = (&mut Pcg64Mcg::seed_from_u64(4), 0);
    for round in 0..300 {
        let first = Graph::random(rng, round % 3);
        let mut second = first.clone();
        second.gates[rng.random_range(0..14)][0] ^= 1;
        let literals = || first.latches.iter().map(|latch| latch.0).chain([first.outputs[0]]);
        let is_alike = literals()
            .all(|literal| allowed_values(&first, literal) == allowed_values(&second, literal));
        let [a, b] = [&first, &second].map(|graph| open(constrained(graph), None).unwrap());
        for a in [a.satisfying("true")?, a] {
            assert_eq!(a.difference(&b, Matching::Auto)?.is_none(), is_alike);
        }
        let differs =
            |row| literals().any(|literal| first.value(literal, row) != second.value(literal, row));
        excused += usize::from(is_alike && (0..1 << first.variables()).any(differs));
    }
    assert!(excused > 5, "{excused}");

    let as_two = "aag 2 2 0 1 0 0 2\n2\n4\n2\n2\n4\n";
    assert_eq!(differing_output(as_two, "aag 3 2 0 1 1 0 1\n2\n4\n4\n6\n6 2 4\n")?, None);
    assert_eq!(
        differing_output(as_two, "aag 3 2 0 1 1\n2\n4\n6\n6 2 4\n")?.as_deref(),
        Some("all constraints")
    );
    Ok(())
}

#[test]
fn justice_properties_stop_only_a_comparison_of_whole_circuits() -> Result<(), ProblemError> {
    let toggle = |justice: u8| format!("aag 1 0 1 1 0 0 0 1\n2 3\n2\n1\n{justice}\n");
    assert!(refusal(differing_output(&toggle(2), &toggle(0))).contains("justice"));
    let [first, second] = [2, 0].map(|justice| open(toggle(justice), Some("o0")).unwrap());
    assert_eq!(first.difference(&second, Matching::Auto)?, None);
    assert_eq!((first.reach()?.states.count()?, first.warnings()), (2u8.into(), vec![]));
    Ok(())
}
