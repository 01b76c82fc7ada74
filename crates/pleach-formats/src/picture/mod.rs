//! Pictures of a diagram: its nodes, or its width by level if it is too large to read.

pub(crate) mod chart;
mod dot;
mod svg;

use std::ops::Range;

use pleach_base::Map;
use pleach_core::{Error, NodeId, Result, Snapshot};

use crate::{Archive, Label, Values};

/// The most rows of a picture of widths. Each then stands for several levels.
const MAX_WIDTH_ROWS: usize = 100;

struct Edge {
    to: NodeId,
    /// Its values, unless the variable is Boolean.
    text: String,
    is_dashed: bool,
}

/// The nodes of one variable, each with its edges. Those to the rejecting terminal are left out.
struct Row {
    name: String,
    nodes: Vec<(NodeId, Vec<Edge>)>,
}

enum Picture {
    /// The rows that have nodes, and the root.
    Nodes(Vec<Row>, NodeId),
    /// A heading, and the most nodes on each stretch of levels.
    Widths(String, Vec<(String, usize)>),
}

fn edges(snapshot: &Snapshot, node: NodeId, label: Option<&Label>) -> Vec<Edge> {
    let label = label.filter(|label| label.values != Values::Boolean);
    let mut edges: Vec<Edge> = Vec::new();
    for (Range { start, end }, to) in snapshot.runs(node) {
        let Some(label) = label else {
            edges.extend((start..end).map(|value| Edge {
                to,
                text: String::new(),
                is_dashed: value == 0,
            }));
            continue;
        };
        let (first, last) = (label.value_name(start), label.value_name(end - 1));
        let text = if end - start == 1 {
            first
        } else {
            format!("{first}{}{last}", if end - start == 2 { "," } else { ".." })
        };
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.text = format!("{},{text}", edge.text),
            None => edges.push(Edge { to, text, is_dashed: false }),
        }
    }
    edges
}

impl Picture {
    /// The first diagram of an archive. It is drawn whole up to so many nodes, in all and on a level.
    fn new(archive: &Archive, (max_nodes, max_width): (usize, usize)) -> Result<Self> {
        let (_, root) = archive
            .roots()
            .first()
            .ok_or(Error::InvalidArgument("there is no diagram to draw".into()))?;
        let (names, summary) = (Map::from_iter(archive.variable_names()?), root.summary()?);
        if summary.nodes() > max_nodes || summary.width() > max_width {
            let levels: Vec<_> = archive
                .manager()
                .variables()
                .into_iter()
                .zip(summary.widths.iter().copied())
                .collect();
            let row = |levels: &[(_, usize)]| {
                let (first, last) = (&names[&levels[0].0], &names[&levels[levels.len() - 1].0]);
                let name =
                    if levels.len() == 1 { first.clone() } else { format!("{first} … {last}") };
                (name, levels.iter().map(|level| level.1).max().unwrap_or(0))
            };
            let heading =
                format!("Width by level: {} nodes on {} levels", summary.nodes(), levels.len());
            return Ok(Self::Widths(
                heading,
                levels.chunks(levels.len().div_ceil(MAX_WIDTH_ROWS)).map(row).collect(),
            ));
        }
        let labels = archive.labels().iter().filter(|_| archive.encoding().is_none());
        let (snapshot, labels) =
            (root.snapshot()?, Map::from_iter(labels.map(|label| (label.var, label))));
        let row = |(position, var)| Row {
            name: names[var].clone(),
            nodes: snapshot
                .level(position)
                .map(|node| (node, edges(&snapshot, node, labels.get(var).copied())))
                .collect(),
        };
        let rows =
            snapshot.variables().iter().enumerate().map(row).filter(|row| !row.nodes.is_empty());
        Ok(Self::Nodes(rows.collect(), snapshot.root()))
    }
}
