//! The nodes and the labelled edges of a picture.

use std::ops::Range;

use pleach_base::{Map, Result};
use pleach_names::Values;

use super::Picture;
use crate::{Fill, Manager, NodeId, Snapshot};

/// The numbers of the terminals. Those of the other nodes follow.
pub(super) const REJECT: usize = 0;
pub(super) const ACCEPT: usize = 1;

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

impl Graph {
    pub(super) fn new(picture: &Picture, manager: &Manager) -> Result<Self> {
        let mut rows = std::collections::BTreeMap::<usize, Row>::new();
        let (mut known, mut roots, mut offset) = (Map::default(), Vec::new(), 0);
        for (name, root) in &picture.roots {
            let snapshot = root.snapshot()?;
            let mut numbers = vec![REJECT; 2 + snapshot.node_count()];
            numbers[NodeId::TRUE.index()] = ACCEPT;
            // Equal edges mean other things in a BDD and in a ZDD.
            let skips_freely = snapshot.fill() == Fill::Free;
            for (position, &var) in snapshot.variables().iter().enumerate().rev() {
                for node in snapshot.level(position) {
                    let label = picture.label(manager, var);
                    let runs = runs(&snapshot, node, picture.has_false_terminal).into_iter();
                    let numbered = runs.map(|(values, child)| (values, numbers[child.index()]));
                    let edges = edges(numbered, &label.values);
                    let entry = known.entry((position, skips_freely, edges.clone()));
                    numbers[node.index()] = *entry.or_insert_with(|| {
                        let empty = Row { name: label.name, nodes: Vec::new() };
                        rows.entry(position)
                            .or_insert(empty)
                            .nodes
                            .push((offset + node.index(), edges));
                        offset + node.index()
                    });
                }
            }
            offset += snapshot.node_count();
            roots.push((name.clone(), numbers[snapshot.root().index()]));
        }
        Ok(Self { rows: rows.into_values().collect(), roots })
    }

    /// Each edge, after its node.
    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        let nodes = self.rows.iter().flat_map(|row| &row.nodes);
        nodes.flat_map(|(node, edges)| edges.iter().map(|edge| (*node, edge)))
    }

    /// The terminals that are a root or that an edge leads to.
    pub(super) fn terminals(&self) -> Vec<usize> {
        let is_met = |&terminal: &usize| {
            self.roots.iter().any(|root| root.1 == terminal)
                || self.edges().any(|(_, edge)| edge.to == terminal)
        };
        [REJECT, ACCEPT].into_iter().filter(is_met).collect()
    }
}
