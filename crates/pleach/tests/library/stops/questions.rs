//! The jobs of feature models, fault trees, circuits, graphs and sweeps, asked through a [`Problem`].

use pleach::graph::Graph;
use pleach::problem::{CoverOptions, FamilyName, Matching, Subgraphs};
use pleach::solver::Model;
use pleach::{Problem, ProblemError, Sense};

use super::{Given, Job, answered, ask, open, ring, text};

/// Ten groups of three alternatives, with so many constraints across them.
fn feature_model(constraints: usize) -> String {
    let group = |i| {
        format!("\t\t\tG{i}\n\t\t\t\talternative\n\t\t\t\t\tA{i}\n\t\t\t\t\tB{i}\n\t\t\t\t\tC{i}\n")
    };
    let constraint = |i| format!("\tA{} => !B{} & G{}\n", i % 10, i * i % 10, (3 * i + 1) % 10);
    format!(
        "features\n\tRoot\n\t\toptional\n{}constraints\n\tG0\n\tC3 => A3\n{}",
        String::from_iter((0..10).map(group)),
        String::from_iter((0..constraints).map(constraint))
    )
}

/// Any of twelve gates fails, each of which needs two of three events. Some events are shared.
fn fault_tree() -> String {
    let event = |i: usize| format!("<basic-event name='e{}'/>", i % 29);
    let gate = |i: usize| {
        format!(
            "<atleast min='2'>{}{}{}</atleast>",
            event(3 * i),
            event(3 * i + 1),
            event(3 * i + 8)
        )
    };
    let chance = |i| {
        format!("<define-basic-event name='e{i}'><float value='0.0{i}1'/></define-basic-event>")
    };
    format!(
        "<opsa-mef><define-fault-tree name='t'><define-gate name='top'><or>{}</or></define-gate></define-fault-tree>\
         <model-data>{}</model-data></opsa-mef>",
        String::from_iter((0..12).map(gate)),
        String::from_iter((0..29).map(chance))
    )
}

/// An adder of 40 bits, whose carries are spelt in one of two ways.
fn adder(carry: fn(usize) -> String) -> String {
    let bit = |i| {
        format!(
            "INPUT(a{i})\nINPUT(b{i})\nOUTPUT(s{i})\np{i} = XOR(a{i}, b{i})\ng{i} = AND(a{i}, b{i})\ns{i} = XOR(p{i}, c{i})\n{}\n\
             c{} = OR(g{i}, t{i})\n",
            carry(i),
            i + 1
        )
    };
    format!("INPUT(c0)\n{}", String::from_iter((0..40).map(bit)))
}

fn family(given: &Given, graph: Graph, subgraphs: Subgraphs) -> Result<Problem, ProblemError> {
    Problem::builder("graph").limits_of(&given.dd).subgraphs(subgraphs).open_graph(graph)
}

fn with_lengths(problem: &Problem) -> Result<Problem, ProblemError> {
    let lengths = (1..).map(|edge: u32| f64::from(edge * edge % 17 + 1));
    Ok(problem.weighted(problem.names()?.into_iter().zip(lengths)))
}

fn costs(problem: &Problem, sense: Sense) -> Result<Vec<Option<f64>>, ProblemError> {
    problem.best_solutions(3, Some(sense))?.take(3).map(|solution| Ok(solution?.cost())).collect()
}

pub(super) const JOBS: &[(&str, Job)] = &[
    ("anomalies", |g| {
        ask(g, &feature_model(12), |model| {
            let reasons = model.reasons(&model.dead()?)?.len();
            Ok(format!("{:?}", (model.core()?.len(), model.false_optional()?.len(), reasons)))
        })
    }),
    ("a pairwise sample", |g| {
        ask(g, &feature_model(12), |model| {
            Ok(model.cover(&CoverOptions::default().effort(0.05))?.combinations().to_string())
        })
    }),
    ("two versions", |g| {
        answered(open(g, &feature_model(8)).and_then(|first| {
            let diff = first.diff(&open(g, &feature_model(12))?, Matching::default())?;
            Ok([diff.only_first.count, diff.only_second.count, diff.both.count])
        }))
    }),
    ("importance", |g| ask(g, &fault_tree(), |tree| Ok(format!("{:?}", tree.importance(None)?)))),
    ("cut sets", |g| {
        ask(g, &fault_tree(), |tree| Ok(format!("{:?}", tree.minimal()?.count_by_size()?)))
    }),
    ("SAT sweeping", |g| {
        let by_sum = adder(|i| format!("t{i} = AND(p{i}, c{i})"));
        let by_either = adder(|i| format!("o{i} = OR(a{i}, b{i})\nt{i} = AND(o{i}, c{i})"));
        answered(
            open(g, &by_sum)
                .and_then(|first| first.difference(&open(g, &by_either)?, Matching::default())),
        )
    }),
    ("shortest routes", |g| {
        let routes = Subgraphs::new(FamilyName::Paths).from(0).to(143);
        answered(
            family(g, Graph::grid(12, 12)?, routes)
                .and_then(|routes| costs(&with_lengths(&routes)?, Sense::Minimize)),
        )
    }),
    ("a determinant and random walks", |g| {
        let trees = Subgraphs::new(FamilyName::SpanningTrees);
        answered(family(g, ring(28, &[1, 3, 7, 10, 13])?, trees).and_then(|trees| {
            Ok((trees.count()?, trees.samples(1)?.take(2).collect::<Result<Vec<_>, _>>()?.len()))
        }))
    }),
    ("a tree decomposition", |g| {
        let mut tree = Graph::new(500)?;
        for child in 1..500 {
            tree.add_edge((child - 1) / 3, child)?;
        }
        answered(family(g, tree, Subgraphs::new(FamilyName::Matchings)).and_then(|it| it.count()))
    }),
    ("independent sets of a dense graph", |g| {
        let sets = Subgraphs::new(FamilyName::IndependentSets);
        answered(
            family(g, ring(36, &[1, 3, 7, 12, 16])?, sets)
                .and_then(|sets| costs(&with_lengths(&sets)?, Sense::Maximize)),
        )
    }),
    ("a sweep of a wide sum", |g| {
        let mut model = Model::with_limits_of(&g.dd);
        let terms = Vec::from_iter((1..).zip(model.int_vars(10, 0..30)?));
        model.sum_in(&terms, 400)?;
        text(model.solver()?.count()?)
    }),
];
