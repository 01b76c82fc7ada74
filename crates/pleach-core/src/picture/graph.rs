//! The nodes and the labelled edges of a picture.

use std::collections::BTreeMap;
use std::ops::Range;

use pleach_base::{Map, Number, Result, Set};
use pleach_names::Values;

use super::{Drawn, Picture};
use crate::{AnyDiagram, Fill, Listed, Manager, Mtdd, NodeId, Snapshot, Var};

/// The numbers of the terminals. Those of the other nodes follow.
const REJECT: usize = 0;
const ACCEPT: usize = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) to: usize,
    /// Its values, unless the variable is Boolean.
    pub(super) text: String,
    pub(super) is_dashed: bool,
}

/// The nodes of one variable, each with its edges.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) nodes: Vec<(usize, Vec<Edge>)>,
}

/// All diagrams of a picture. A node that several have is there once.
pub(super) struct Graph {
    /// Those that have nodes, from the top.
    pub(super) rows: Vec<Row>,
    /// The name and the node of each diagram.
    pub(super) roots: Vec<(String, usize)>,
    /// The terminals that are a root or that an edge leads to, with their texts, from the least.
    pub(super) terminals: Vec<(usize, String)>,
}

/// The runs of a node, with those that lead to the false terminal if they are wanted.
fn runs(snapshot: &Snapshot, node: NodeId, has_false: bool) -> Vec<(Range<u32>, NodeId)> {
    let size = snapshot.variables()[snapshot.position(node)].size();
    let (mut all, mut end) = (Vec::new(), 0);
    for (values, child) in snapshot.runs(node) {
        all.push((std::mem::replace(&mut end, values.end)..values.start, NodeId::FALSE));
        all.push((values, child));
    }
    all.push((end..size, NodeId::FALSE));
    all.retain(|(values, child)| !values.is_empty() && (has_false || *child != NodeId::FALSE));
    all
}

/// One edge for each value of a Boolean, and otherwise one for each child.
fn edges(runs: impl Iterator<Item = (Range<u32>, usize)>, values: &Values) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    for (Range { start, end }, to) in runs {
        if *values == Values::Boolean {
            let edge = |value| Edge { to, text: String::new(), is_dashed: value == 0 };
            edges.extend((start..end).map(edge));
            continue;
        }
        let (first, last) = (values.text(start), values.text(end - 1));
        let text = match end - start {
            1 => first,
            2 => format!("{first}, {last}"),
            _ => format!("{first}..{last}"),
        };
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.text += &format!(", {text}"),
            None => edges.push(Edge { to, text, is_dashed: false }),
        }
    }
    edges
}

/// A graph that diagrams are added to.
struct Draft<'a> {
    picture: &'a Picture,
    manager: &'a Manager,
    rows: BTreeMap<usize, Row>,
    /// The number of each node, by its position, by whether it skips freely, and by its edges. Equal edges mean other things
    /// in a BDD and in a ZDD.
    known: Map<(usize, bool, Vec<Edge>), usize>,
    leaves: Vec<(usize, Number)>,
    /// The first number that no diagram so far could have used.
    offset: usize,
}

impl Draft<'_> {
    /// The number of a node, which is `fresh` unless it is there already.
    fn node(
        &mut self,
        (position, var): (usize, Var),
        skips_freely: bool,
        runs: impl Iterator<Item = (Range<u32>, usize)>,
        fresh: usize,
    ) -> usize {
        let label = self.picture.label(self.manager, var);
        let edges = edges(runs, &label.values);
        *self.known.entry((position, skips_freely, edges.clone())).or_insert_with(|| {
            let empty = Row { name: label.name, nodes: Vec::new() };
            self.rows.entry(position).or_insert(empty).nodes.push((fresh, edges));
            fresh
        })
    }

    fn add_set(&mut self, diagram: &AnyDiagram) -> Result<usize> {
        let snapshot = diagram.snapshot()?;
        let mut numbers = vec![REJECT; 2 + snapshot.node_count()];
        numbers[NodeId::TRUE.index()] = ACCEPT;
        for place in snapshot.variables().iter().copied().enumerate().rev() {
            for node in snapshot.level(place.0) {
                let runs = runs(&snapshot, node, self.picture.has_false_terminal).into_iter();
                let numbered = runs.map(|(values, child)| (values, numbers[child.index()]));
                let fresh = self.offset + node.index();
                numbers[node.index()] =
                    self.node(place, snapshot.fill() == Fill::Free, numbered, fresh);
            }
        }
        self.offset += snapshot.node_count();
        Ok(numbers[snapshot.root().index()])
    }

    fn add_numbers(&mut self, diagram: &Mtdd) -> Result<usize> {
        let positions = Map::<Var, usize>::from_iter(self.manager.variables().into_iter().zip(0..));
        let mut numbers = Vec::new();
        for item in diagram.listing()?.items() {
            let fresh = self.offset + 2 + numbers.len();
            numbers.push(match item {
                Listed::Leaf(number) => {
                    let is_same = |leaf: &&(usize, Number)| {
                        leaf.1.is_exact() == number.is_exact() && leaf.1.total_cmp(number).is_eq()
                    };
                    self.leaves.iter().find(is_same).map(|leaf| leaf.0).unwrap_or_else(|| {
                        self.leaves.push((fresh, number.clone()));
                        fresh
                    })
                }
                Listed::Node(var, runs) => {
                    let starts = [0].into_iter().chain(runs.iter().map(|run| run.0));
                    let numbered = starts
                        .zip(runs)
                        .map(|(start, &(end, child))| (start..end, numbers[child as usize]));
                    self.node((positions[&var], var), true, numbered, fresh)
                }
            });
        }
        self.offset += numbers.len();
        Ok(numbers[numbers.len() - 1])
    }
}

impl Graph {
    pub(super) fn new(picture: &Picture, manager: &Manager) -> Result<Self> {
        let (rows, known, mut roots) = (BTreeMap::new(), Map::default(), Vec::new());
        let leaves = vec![(REJECT, 0.into()), (ACCEPT, 1.into())];
        let mut draft = Draft { picture, manager, rows, known, leaves, offset: 0 };
        for (name, root) in &picture.roots {
            let number = match root {
                Drawn::Set(diagram) => draft.add_set(diagram),
                Drawn::Numbers(diagram) => draft.add_numbers(diagram),
            };
            roots.push((name.clone(), number?));
        }
        let mut graph =
            Self { rows: draft.rows.into_values().collect(), roots, terminals: Vec::new() };
        let children = graph.edges().map(|(_, edge)| edge.to);
        let met = Set::from_iter(graph.roots.iter().map(|root| root.1).chain(children));
        draft.leaves.retain(|leaf| met.contains(&leaf.0));
        draft.leaves.sort_by(|a, b| a.1.total_cmp(&b.1));
        graph
            .terminals
            .extend(draft.leaves.iter().map(|(leaf, number)| (*leaf, number.to_string())));
        Ok(graph)
    }

    /// Each edge, after its node.
    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        let nodes = self.rows.iter().flat_map(|row| &row.nodes);
        nodes.flat_map(|(node, edges)| edges.iter().map(|edge| (*node, edge)))
    }
}
