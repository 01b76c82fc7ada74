//! A picture for Graphviz.

use pleach_base::Result;

use super::graph::{Edge, Graph};
use super::{Content, Picture};

/// The most nodes that are written, in all and on one level. Graphviz takes minutes past that.
const LIMITS: (usize, usize) = (5000, 1000);

/// Any text as a label, in quotes. Graphviz reads backslashes and entities in those.
fn quoted(text: &str) -> String {
    let plain = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", plain.replace(char::is_control, "\u{fffd}"))
}

fn width_lines(heading: &str, rows: &[(String, usize)]) -> Vec<String> {
    let most = rows.iter().map(|row| row.1).max().unwrap_or(1) as f64;
    let mut lines = vec![format!(
        "  label={}; labelloc=t; ranksep=0.02; node [shape=box, style=filled, height=0.2, fixedsize=shape, penwidth=0]; edge [style=invis];",
        quoted(heading)
    )];
    for (place, (name, width)) in rows.iter().enumerate() {
        let label = quoted(&format!("{name}: {width}"));
        let inches = 0.01 + 8.0 * *width as f64 / most;
        lines.push(format!("  r{place} [label={label}, width={inches:.2}];"));
        if place > 0 {
            lines.push(format!("  r{} -> r{place};", place - 1));
        }
    }
    lines
}

fn node_lines(graph: &Graph) -> Vec<String> {
    let terminal =
        |(node, text): &(usize, String)| format!("  n{node} [label={}, shape=box];", quoted(text));
    let mut lines = Vec::from_iter(graph.terminals.iter().map(terminal));
    // A node takes its label when it is first named, so all rows come before the edges.
    for row in &graph.rows {
        let ids = Vec::from_iter(row.nodes.iter().map(|node| format!("n{}", node.0))).join("; ");
        lines.push(format!("  {{ rank=same; node [label={}]; {ids}; }}", quoted(&row.name)));
    }
    for (node, Edge { to, text, is_dashed }) in graph.edges() {
        let style = if *is_dashed { "dashed" } else { "solid" };
        // Graphviz sets a label right against its edge and its neighbours.
        let label = if text.is_empty() { quoted("") } else { quoted(&format!(" {text}  ")) };
        lines.push(format!("  n{node} -> n{to} [style={style}, label={label}];"));
    }
    for (place, (name, node)) in graph.roots.iter().enumerate() {
        if !name.is_empty() {
            lines.push(format!("  r{place} [label={}, shape=plaintext];", quoted(name)));
            lines.push(format!("  r{place} -> n{node} [color=gray];"));
        }
    }
    lines
}

impl Picture {
    /// The picture in Graphviz's DOT language. Past 5,000 nodes, or 1,000 on one level, it is a column of the levels' widths.
    pub fn to_dot(&self) -> Result<String> {
        let lines = match self.content(LIMITS)? {
            Content::Widths(heading, rows) => width_lines(&heading, &rows),
            Content::Nodes(graph) => node_lines(&graph),
        };
        Ok(format!("digraph diagram {{\n{}\n}}\n", lines.join("\n")))
    }
}
