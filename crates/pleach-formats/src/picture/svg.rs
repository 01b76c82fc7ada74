//! A picture as SVG, laid out here.

use std::collections::BTreeMap;

use pleach_base::Map;
use pleach_core::Result;

use super::chart::{Bar, bar_chart, escape};
use super::{ACCEPT, Graph, Picture};
use crate::Archive;

/// The most nodes that are drawn, in all and on one level. 24 columns are about as wide as a screen.
const LIMITS: (usize, usize) = (300, 24);

/// Sizes, in pixels.
const COLUMN: f64 = 64.0;
const ROW: f64 = 52.0;
const RADIUS: f64 = 9.0;
const CHARACTER: f64 = 8.0;
const TEXT_LINE: f64 = 16.0;

/// Longer names are cut, as the longest sets the margin of every row.
const LONGEST_NAME: usize = 48;

/// Centred text with a white rim, which keeps it readable over edges.
const RIMMED: &str = r#"text-anchor="middle" stroke="white" stroke-width="3" paint-order="stroke""#;

type Point = (f64, f64);

fn shortened(name: &str) -> String {
    let cut = name.char_indices().nth(LONGEST_NAME).map(|(end, _)| format!("{}…", &name[..end]));
    cut.unwrap_or_else(|| name.into())
}

fn text_width(text: &str) -> f64 {
    CHARACTER * text.chars().map(|c| if c < '\u{2e80}' { 1.0 } else { 2.0 }).sum::<f64>()
}

/// The lines of text at a node, which name the diagrams that start there. Only a terminal has room for several.
fn captions(graph: &Graph, node: usize) -> Vec<String> {
    let names = Vec::from_iter(graph.names_at(node).map(shortened));
    if node <= ACCEPT || names.is_empty() { names } else { vec![names.join(", ")] }
}

/// Where each node goes, around x = 0. A row is ordered by where the parents of its nodes are.
fn lay_out(graph: &Graph, column: f64) -> Map<usize, Point> {
    let (mut points, mut parents) = (Map::default(), Map::<usize, Vec<f64>>::default());
    let centred = |place: usize, count: usize| (place as f64 - (count - 1) as f64 / 2.0) * column;
    for (depth, row) in graph.rows.iter().enumerate() {
        let pull = |node: usize| {
            parents.get(&node).map_or(0.0, |xs| xs.iter().sum::<f64>() / xs.len() as f64)
        };
        let mut nodes: Vec<_> = row.nodes.iter().map(|node| (pull(node.0), node)).collect();
        nodes.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (place, (_, (node, edges))) in nodes.iter().enumerate() {
            let x = centred(place, nodes.len());
            points.insert(*node, (x, (depth as f64 + 0.5) * ROW));
            for edge in edges.iter() {
                parents.entry(edge.to).or_default().push(x);
            }
        }
    }
    let terminals = graph.terminals();
    let bottom = (graph.rows.len() as f64 + 0.5) * ROW;
    for (place, &terminal) in terminals.iter().enumerate() {
        points.insert(terminal, (centred(place, terminals.len()), bottom));
    }
    points
}

fn draw(graph: &Graph) -> String {
    let (rows, terminals) = (&graph.rows, graph.terminals());
    let captions =
        BTreeMap::from_iter(graph.roots.iter().map(|root| (root.1, captions(graph, root.1))));
    let column =
        captions.values().flatten().map(|text| text_width(text) + CHARACTER).fold(COLUMN, f64::max);
    let points = lay_out(graph, column);
    let names = Vec::from_iter(rows.iter().map(|row| shortened(&row.name)));
    let widest = rows.iter().map(|row| row.nodes.len()).fold(terminals.len() - 1, usize::max);
    let half = (widest as f64 + 1.0) * column / 2.0;
    let left =
        half + names.iter().map(|name| text_width(name)).fold(0.0, f64::max) + 2.0 * CHARACTER;
    let lines_below = captions.range(..=ACCEPT).map(|(_, lines)| lines.len()).max().unwrap_or(0);
    let width = left + half;
    let height = (rows.len() as f64 + 1.0) * ROW + lines_below as f64 * TEXT_LINE;
    let [mut guides, mut lines, mut shapes] = [const { String::new() }; 3];
    for (row, name) in rows.iter().zip(&names) {
        let y = points[&row.nodes[0].0].1;
        guides += &format!(
            "<path d=\"M{} {y}H{half}\" stroke=\"#eee\"/><text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n",
            -half,
            -half - CHARACTER,
            y + 4.0,
            escape(name)
        );
        for (node, edges) in &row.nodes {
            let x = points[node].0;
            shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{RADIUS}\" fill=\"#4477aa\"/>\n");
            for edge in edges {
                // An edge bends away from the rows that it passes, and from a twin.
                let (to_x, to_y) = points[&edge.to];
                let passed = ((to_y - y) / ROW - 1.0).min(4.0);
                let is_twin = edges.iter().filter(|other| other.to == edge.to).count() > 1;
                let bend = if edge.is_dashed { -1.0 } else { 1.0 }
                    * (passed.sqrt() * 0.5 * COLUMN + if is_twin { 14.0 } else { 0.0 });
                let (via_x, via_y) = ((x + to_x) / 2.0 + bend, (y + to_y) / 2.0);
                let dashes = if edge.is_dashed { " stroke-dasharray=\"4 3\"" } else { "" };
                lines +=
                    &format!("<path d=\"M{x} {y}Q{via_x:.0} {via_y} {to_x} {to_y}\"{dashes}/>\n");
                if !edge.text.is_empty() {
                    let along = 0.45 * ROW / (to_y - y);
                    let x =
                        x + 2.0 * along * (1.0 - along) * (via_x - x) + along * along * (to_x - x);
                    let (y, text) = (y + 0.5 * ROW, escape(&shortened(&edge.text)));
                    shapes += &format!(
                        "<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"10\" {RIMMED}>{text}</text>\n"
                    );
                }
            }
        }
    }
    for terminal in terminals {
        let (x, y) = points[&terminal];
        let shift = if x == 0.0 { String::new() } else { format!(" x=\"{x}\"") };
        shapes += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"22\" height=\"22\" fill=\"white\" stroke=\"#555\"/><text{shift} y=\"{}\" text-anchor=\"middle\">{terminal}</text>\n",
            x - 11.0,
            y - 11.0,
            y + 5.0
        );
    }
    for (node, texts) in &captions {
        let (x, y) = points[node];
        let first = if *node <= ACCEPT { y + RADIUS + TEXT_LINE } else { y - RADIUS - 4.0 };
        for (line, text) in texts.iter().enumerate() {
            let (y, text) = (first + line as f64 * TEXT_LINE, escape(text));
            shapes +=
                &format!("<text x=\"{x}\" y=\"{y}\" font-weight=\"bold\" {RIMMED}>{text}</text>\n");
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{0} 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect x=\"{0}\" width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{guides}<g fill=\"none\" stroke=\"#555\">\n{lines}</g>\n{shapes}</svg>\n",
        -left
    )
}

impl Archive {
    /// The diagrams as SVG. Several share their nodes, and have their names at their roots. An edge for 0 is dashed,
    /// and those that reject are left out. Past 300 nodes, or 24 on a level, it is a chart of the width by level.
    pub fn to_svg(&self) -> Result<String> {
        Ok(match Picture::new(self, LIMITS)? {
            Picture::Nodes(graph) => draw(&graph),
            Picture::Widths(heading, rows) => {
                let bars = rows.iter().map(|(name, width)| Bar {
                    label: shortened(name),
                    value: Ok(*width),
                    colour: 0,
                });
                bar_chart(&[(heading, bars.collect())])
            }
        })
    }
}
