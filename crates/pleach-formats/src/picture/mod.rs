//! Pictures of an archive's diagrams: their nodes, or their width by level if they are too large to read.

pub(crate) mod chart;
mod dot;
mod svg;

use std::ops::Range;

use pleach_base::Map;
use pleach_core::{Error, Fill, NodeId, Result, Snapshot};
use pleach_names::{Label, Values};

use crate::Archive;

/// The most rows of a picture of widths. Each then stands for several levels, so that it fits about two screens.
const MAX_WIDTH_ROWS: usize = 100;

/// The numbers of the terminals. Those of the other nodes follow.
const REJECT: usize = 0;
const ACCEPT: usize = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Edge {
    to: usize,
    /// Its values, unless the variable is Boolean.
    text: String,
    is_dashed: bool,
}

/// The nodes of one variable, each with its edges. Those to the rejecting terminal are left out.
struct Row {
    name: String,
    nodes: Vec<(usize, Vec<Edge>)>,
}

/// All diagrams of an archive. A node that several have is there once.
struct Graph {
    /// Those that have nodes.
    rows: Vec<Row>,
    /// The node of each diagram, with the name to show. One that is alone needs none.
    roots: Vec<(Option<String>, usize)>,
}

enum Picture {
    Nodes(Graph),
    /// A heading, and the most nodes on each stretch of levels.
    Widths(String, Vec<(String, usize)>),
}

/// `numbers` has the number in the picture of each node below this one.
fn edges(snapshot: &Snapshot, node: NodeId, label: Option<&Label>, numbers: &[usize]) -> Vec<Edge> {
    let label = label.filter(|label| label.values != Values::Boolean);
    let mut edges: Vec<Edge> = Vec::new();
    for (Range { start, end }, to) in snapshot.runs(node) {
        let to = numbers[to.index()];
        let Some(label) = label else {
            let edge = |value| Edge { to, text: String::new(), is_dashed: value == 0 };
            edges.extend((start..end).map(edge));
            continue;
        };
        let (first, last) = (label.values.text(start), label.values.text(end - 1));
        let text = match end - start {
            1 => first,
            2 => format!("{first},{last}"),
            _ => format!("{first}..{last}"),
        };
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.text = format!("{},{text}", edge.text),
            None => edges.push(Edge { to, text, is_dashed: false }),
        }
    }
    edges
}

impl Graph {
    fn new(archive: &Archive) -> Result<Self> {
        let names = Map::from_iter(archive.variable_names()?);
        let labels = archive.variables().iter().zip(archive.names().labels());
        let labels = Map::from_iter(labels.filter(|_| archive.encoding().is_none()));
        let row = |var| Row { name: names[&var].clone(), nodes: Vec::new() };
        let mut rows = Vec::from_iter(archive.manager().variables().into_iter().map(row));
        let (mut known, mut roots, mut offset) = (Map::default(), Vec::new(), 0);
        for (name, root) in archive.roots() {
            let snapshot = root.snapshot()?;
            let mut numbers = vec![REJECT; 2 + snapshot.node_count()];
            numbers[NodeId::TRUE.index()] = ACCEPT;
            // Equal edges mean other things in a BDD and in a ZDD.
            let skips_freely = snapshot.fill() == Fill::Free;
            for (position, var) in snapshot.variables().iter().enumerate().rev() {
                for node in snapshot.level(position) {
                    let edges = edges(&snapshot, node, labels.get(var).copied(), &numbers);
                    let entry = known.entry((position, skips_freely, edges.clone()));
                    numbers[node.index()] = *entry.or_insert_with(|| {
                        rows[position].nodes.push((offset + node.index(), edges));
                        offset + node.index()
                    });
                }
            }
            offset += snapshot.node_count();
            let name = if name.is_empty() { format!("#{}", roots.len() + 1) } else { name.clone() };
            let shown = (archive.roots().len() > 1).then_some(name);
            roots.push((shown, numbers[snapshot.root().index()]));
        }
        rows.retain(|row| !row.nodes.is_empty());
        Ok(Self { rows, roots })
    }

    /// The terminals to draw. No edge leads to the rejecting one, so it is there only as a root.
    fn terminals(&self) -> Vec<usize> {
        let is_met =
            |&terminal: &usize| self.roots.iter().any(|root| root.1.min(ACCEPT) == terminal);
        [REJECT, ACCEPT].into_iter().filter(is_met).collect()
    }

    /// The names of the diagrams that start at a node.
    fn names_at(&self, node: usize) -> impl Iterator<Item = &str> {
        self.roots.iter().filter(move |root| root.1 == node).filter_map(|root| root.0.as_deref())
    }
}

impl Picture {
    /// The diagrams of an archive. They are drawn whole up to so many nodes, in all and on a level.
    fn new(archive: &Archive, (max_nodes, max_width): (usize, usize)) -> Result<Self> {
        let diagrams = archive.roots().len();
        if diagrams == 0 {
            return Err(Error::InvalidArgument("there is no diagram to draw".into()));
        }
        let widths = archive.shared_nodes()?.widths;
        let nodes: usize = widths.iter().sum();
        if nodes.max(diagrams) <= max_nodes && widths.iter().all(|&width| width <= max_width) {
            return Graph::new(archive).map(Self::Nodes);
        }
        let names = Map::from_iter(archive.variable_names()?);
        let levels = Vec::from_iter(archive.manager().variables().into_iter().zip(widths));
        let row = |levels: &[(_, usize)]| {
            let (first, last) = (&names[&levels[0].0], &names[&levels[levels.len() - 1].0]);
            let name =
                if levels.len() == 1 { first.clone() } else { format!("{first} … {last}") };
            (name, levels.iter().map(|level| level.1).max().unwrap_or(0))
        };
        let shared = if diagrams > 1 { format!(", in {diagrams} diagrams") } else { String::new() };
        let heading = format!("Width by level: {nodes} nodes on {} levels{shared}", levels.len());
        let levels_in_row = levels.len().div_ceil(MAX_WIDTH_ROWS).max(1);
        Ok(Self::Widths(heading, levels.chunks(levels_in_row).map(row).collect()))
    }
}
