//! A drawing has all outputs of a circuit.

use std::collections::BTreeMap;

use pleach::ProblemError;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Graph, open};

/// Follows the edges of a DOT file from the name of an output. `value` gives that of a variable.
fn follow(dot: &str, output: &str, value: impl Fn(&str) -> bool) -> bool {
    let (mut labels, mut edges) = (BTreeMap::new(), BTreeMap::new());
    for line in dot.lines().map(str::trim) {
        let label = line.split('"').nth(1);
        match Vec::from_iter(line.split([' ', ';']).filter(|word| !word.is_empty()))[..] {
            [from, "->", to, ..] => drop(edges.insert((from, !line.contains("dashed")), to)),
            ["{", _, _, _, ref nodes @ .., "}"] => {
                labels.extend(nodes.iter().map(|&node| (node, label)))
            }
            [node, ..] => drop(labels.insert(node, label)),
            [] => {}
        }
    }
    let (&name, _) = labels.iter().find(|(_, label)| **label == Some(output)).unwrap();
    let mut node = edges[&(name, true)];
    while let Some(&child) = edges.get(&(node, value(labels[node].unwrap()))) {
        node = child;
    }
    labels[node] == Some("1")
}

#[test]
fn each_output_can_be_read_from_the_drawing() -> Result<(), ProblemError> {
    let rng = &mut Pcg64Mcg::seed_from_u64(5);
    for _ in 0..40 {
        let graph = Graph::random(rng, 2);
        let archive = open(graph.aiger(false), None)?.compile(None, None)?;
        let (dot, svg) = (archive.to_dot()?, archive.to_svg()?);
        for (name, &literal) in ["o0", "o1"].into_iter().zip(&graph.outputs) {
            for row in 0..1 << graph.variables() {
                let value =
                    |label: &str| label[1..].parse().is_ok_and(|literal| graph.value(literal, row));
                assert_eq!(follow(&dot, name, value), graph.value(literal, row), "{dot}");
            }
            assert!(svg.contains(name), "{svg}");
        }
        assert_eq!(
            svg.matches("<circle").count(),
            archive.shared_nodes()?.widths.iter().sum::<usize>()
        );
    }
    Ok(())
}

#[test]
fn the_chart_of_a_large_circuit_counts_all_outputs() -> Result<(), ProblemError> {
    let wires = String::from_iter((0..400).map(|bit| format!("INPUT(x{bit})\nOUTPUT(x{bit})\n")));
    let svg = open(wires, None)?.compile(None, None)?.to_svg()?;
    assert!(svg.contains("400 nodes on 400 levels, in 400 diagrams"));
    let constants = format!("aag 0 0 0 400 0\n{}", "0\n".repeat(400));
    assert!(open(constants, None)?.compile(None, None)?.to_svg()?.contains("in 400 diagrams"));
    Ok(())
}
