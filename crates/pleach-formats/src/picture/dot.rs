//! A picture for Graphviz.

use pleach_core::Result;

use super::Picture;
use crate::Archive;

/// The most nodes that are written, in all and on one level. Graphviz takes minutes past that.
const LIMITS: (usize, usize) = (5000, 1000);

/// Any text as a label, in quotes. Graphviz reads backslashes and entities in those.
fn quoted(text: &str) -> String {
    let plain = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", plain.replace(char::is_control, "\u{fffd}"))
}

impl Archive {
    /// The diagrams in Graphviz's DOT language. Several share their nodes, and have their names above their roots.
    /// An edge for 0 is dashed, and those that reject are left out. Past 5,000 nodes, or 1,000 on a level, it is a column of widths.
    pub fn to_dot(&self) -> Result<String> {
        let mut lines = vec!["digraph diagram {".to_owned()];
        match Picture::new(self, LIMITS)? {
            Picture::Widths(heading, rows) => {
                let most = rows.iter().map(|row| row.1).max().unwrap_or(1) as f64;
                lines.push(format!("  label={}; labelloc=t; ranksep=0.02; node [shape=box, style=filled, height=0.2, fixedsize=shape, penwidth=0]; edge [style=invis];", quoted(&heading)));
                for (place, (name, width)) in rows.iter().enumerate() {
                    lines.push(format!(
                        "  r{place} [label={}, width={:.2}];",
                        quoted(&format!("{name}: {width}")),
                        0.01 + 8.0 * *width as f64 / most
                    ));
                    if place > 0 {
                        lines.push(format!("  r{} -> r{place};", place - 1));
                    }
                }
            }
            Picture::Nodes(graph) => {
                for terminal in graph.terminals() {
                    lines.push(format!("  n{terminal} [label=\"{terminal}\", shape=box];"));
                }
                let first_row = lines.len();
                for row in &graph.rows {
                    let ids: Vec<String> =
                        row.nodes.iter().map(|node| format!("n{}", node.0)).collect();
                    lines.push(format!(
                        "  {{ rank=same; node [label={}]; {}; }}",
                        quoted(&row.name),
                        ids.join("; ")
                    ));
                    for (id, edge) in ids
                        .iter()
                        .zip(&row.nodes)
                        .flat_map(|(id, node)| node.1.iter().map(move |edge| (id, edge)))
                    {
                        let style = if edge.is_dashed { "dashed" } else { "solid" };
                        lines.push(format!(
                            "  {id} -> n{} [style={style}, label={}];",
                            edge.to,
                            quoted(&edge.text)
                        ));
                    }
                }
                // A node takes its label when it is first named, so all rows come before the edges.
                lines[first_row..].sort_by_key(|line| !line.starts_with("  {"));
                for (place, (name, node)) in graph.roots.iter().enumerate() {
                    if let Some(name) = name {
                        lines
                            .push(format!("  r{place} [label={}, shape=plaintext];", quoted(name)));
                        lines.push(format!("  r{place} -> n{node} [color=gray];"));
                    }
                }
            }
        }
        Ok(lines.join("\n") + "\n}\n")
    }
}
