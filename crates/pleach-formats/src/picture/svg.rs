//! A picture as SVG, laid out here.

use pleach_base::Map;
use pleach_core::{NodeId, Result};

use super::chart::{Bar, bar_chart, escape};
use super::{Picture, Row};
use crate::Archive;

/// The most nodes that are drawn, in all and on one level.
const LIMITS: (usize, usize) = (300, 24);

/// Sizes, in pixels.
const COLUMN: f64 = 64.0;
const ROW: f64 = 52.0;
const RADIUS: f64 = 9.0;
const CHARACTER: f64 = 8.0;

/// Longer names are cut.
const LONGEST_NAME: usize = 48;

type Point = (f64, f64);

fn shortened(name: &str) -> String {
    let cut = name.char_indices().nth(LONGEST_NAME).map(|(end, _)| format!("{}…", &name[..end]));
    cut.unwrap_or_else(|| name.into())
}

/// Where each node goes, around x = 0. A row is ordered by where the parents of its nodes are.
fn lay_out(rows: &[Row]) -> Map<NodeId, Point> {
    let (mut points, mut parents) = (Map::default(), Map::<NodeId, Vec<f64>>::default());
    for (depth, row) in rows.iter().enumerate() {
        let pull = |node: NodeId| {
            parents.get(&node).map_or(0.0, |xs| xs.iter().sum::<f64>() / xs.len() as f64)
        };
        let mut nodes: Vec<_> = row.nodes.iter().map(|node| (pull(node.0), node)).collect();
        nodes.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (place, (_, (node, edges))) in nodes.iter().enumerate() {
            let x = (place as f64 - (nodes.len() - 1) as f64 / 2.0) * COLUMN;
            points.insert(*node, (x, (depth as f64 + 0.5) * ROW));
            for edge in edges.iter() {
                parents.entry(edge.to).or_default().push(x);
            }
        }
    }
    points.insert(NodeId::TRUE, (0.0, (rows.len() as f64 + 0.5) * ROW));
    points
}

fn draw(rows: &[Row], root: NodeId) -> String {
    let (points, names) =
        (lay_out(rows), Vec::from_iter(rows.iter().map(|row| shortened(&row.name))));
    let half =
        (rows.iter().map(|row| row.nodes.len()).max().unwrap_or(0) as f64 + 1.0) * COLUMN / 2.0;
    let name_width =
        |name: &String| name.chars().map(|c| if c < '\u{2e80}' { 1.0 } else { 2.0 }).sum::<f64>();
    let left = half + CHARACTER * (names.iter().map(name_width).fold(0.0, f64::max) + 2.0);
    let (width, height) = (left + half, (rows.len() as f64 + 1.0) * ROW);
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
            let from = points[node];
            shapes += &format!(
                "<circle cx=\"{}\" cy=\"{y}\" r=\"{RADIUS}\" fill=\"#4477aa\"/>\n",
                from.0
            );
            for edge in edges {
                // An edge bends away from the rows that it passes, and from a twin.
                let to = points[&edge.to];
                let passed = ((to.1 - y) / ROW - 1.0).min(4.0);
                let is_twin = edges.iter().filter(|other| other.to == edge.to).count() > 1;
                let bend = if edge.is_dashed { -1.0 } else { 1.0 }
                    * (passed.sqrt() * 0.5 * COLUMN + if is_twin { 14.0 } else { 0.0 });
                let middle = ((from.0 + to.0) / 2.0 + bend, (y + to.1) / 2.0);
                let dashes = if edge.is_dashed { " stroke-dasharray=\"4 3\"" } else { "" };
                lines += &format!(
                    "<path d=\"M{} {y}Q{:.0} {} {} {}\"{dashes}/>\n",
                    from.0, middle.0, middle.1, to.0, to.1
                );
                if !edge.text.is_empty() {
                    let along = 0.45 * ROW / (to.1 - y);
                    let x = from.0
                        + 2.0 * along * (1.0 - along) * (middle.0 - from.0)
                        + along * along * (to.0 - from.0);
                    let style = "font-size=\"10\" text-anchor=\"middle\" stroke=\"white\" stroke-width=\"3\" paint-order=\"stroke\"";
                    shapes += &format!(
                        "<text x=\"{x:.0}\" y=\"{:.0}\" {style}>{}</text>\n",
                        y + 0.5 * ROW,
                        escape(&shortened(&edge.text))
                    );
                }
            }
        }
    }
    let (y, terminal) = (points[&NodeId::TRUE].1, u8::from(root != NodeId::FALSE));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{0} 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect x=\"{0}\" width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{guides}<g fill=\"none\" stroke=\"#555\">\n{lines}</g>\n{shapes}\
         <rect x=\"-11\" y=\"{1}\" width=\"22\" height=\"22\" fill=\"white\" stroke=\"#555\"/><text y=\"{2}\" text-anchor=\"middle\">{terminal}</text>\n</svg>\n",
        -left,
        y - 11.0,
        y + 5.0
    )
}

impl Archive {
    /// The first diagram as SVG. An edge for 0 is dashed, and those that reject are left out. Past 300
    /// nodes, or 24 on a level, it is a chart of the width by level.
    pub fn to_svg(&self) -> Result<String> {
        Ok(match Picture::new(self, LIMITS)? {
            Picture::Nodes(rows, root) => draw(&rows, root),
            Picture::Widths(heading, rows) => {
                let bar = |(name, width): (String, usize)| Bar {
                    label: shortened(&name),
                    value: Ok(width),
                    colour: 0,
                };
                bar_chart(&[(heading, rows.into_iter().map(bar).collect())])
            }
        })
    }
}
