//! A picture as SVG.
//!
//! Ranks of nodes alternate with ranks of text, where each edge's label and each root's name has room of its own. The SVG uses
//! only plain shapes and text, which every renderer draws alike.

use pleach_base::{Limits, Map, Result};

use super::chart::{Bar, bar_chart, escape};
use super::graph::{Edge, Graph};
use super::layout::Layers;
use super::{Content, Picture};

/// The most nodes that are drawn, in all and on one level. 24 columns are about as wide as a screen.
const LIMITS: (usize, usize) = (300, 24);

/// Sizes, in pixels.
const CHARACTER: f64 = 7.5;
const MARGIN: f64 = 12.0;
const NODE_WIDTH: f64 = 62.0;
const PASSAGE_WIDTH: f64 = 18.0;
const NAMED_RADIUS: f64 = 17.0;
const PLAIN_RADIUS: f64 = 8.0;

/// The least and the most distance between two ranks. Within those, it keeps the edges at least so steep that the eye can follow them.
const RANK_GAP: (f64, f64) = (30.0, 150.0);
const LEAST_SLOPE: f64 = 0.45;

/// Names up to this wide fit into their nodes. If any is wider, all stand in the margin.
const WIDEST_INNER_NAME: f64 = 4.0 * CHARACTER;

/// Longer names and labels are cut, as the longest sets the width of the picture.
const LONGEST_TEXT: usize = 48;

enum Shape<'a> {
    Node(&'a str),
    Terminal(String),
    RootName(String),
    Label(String),
    /// A place that an edge passes through.
    Bend,
    /// The same between two ranks of nodes. An edge may miss it, unless there is text on its rank.
    Passage,
}

struct Spot<'a> {
    shape: Shape<'a>,
    rank: usize,
    /// Where its lines lead, and whether each is dashed.
    next: Vec<(usize, bool)>,
}

/// The spots have the numbers of their items in the layers.
struct Sketch<'a> {
    spots: Vec<Spot<'a>>,
    layers: Layers,
    /// Long edges to one node share their way. This has its spot for each rank, node and style.
    trunks: Map<(usize, usize, bool), usize>,
}

fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth(LONGEST_TEXT).map(|(end, _)| format!("{}…", &text[..end]));
    cut.unwrap_or_else(|| text.into())
}

/// An estimate, as the font is the renderer's. East Asian characters are twice as wide as others.
fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        '\u{2e80}'.. => 2.0,
        'A'..='Z' | 'm' | 'w' => 1.25,
        ' ' | ',' | '.' => 0.6,
        _ => 1.0,
    };
    CHARACTER * text.chars().map(width).sum::<f64>()
}

impl<'a> Sketch<'a> {
    fn new(graph: &'a Graph) -> Self {
        let bottom = 2 * graph.rows.len() + 1;
        let mut sketch =
            Self { spots: Vec::new(), layers: Layers::new(bottom + 1), trunks: Map::default() };
        let mut spot_of = Map::default();
        for (depth, row) in graph.rows.iter().enumerate() {
            for (node, _) in &row.nodes {
                spot_of.insert(*node, sketch.add(2 * depth + 1, Shape::Node(&row.name)));
            }
        }
        for (terminal, text) in &graph.terminals {
            spot_of.insert(*terminal, sketch.add(bottom, Shape::Terminal(shortened(text))));
        }
        for (name, node) in graph.roots.iter().filter(|root| !root.0.is_empty()) {
            let root = spot_of[node];
            let name = sketch.add(sketch.spots[root].rank - 1, Shape::RootName(shortened(name)));
            sketch.join(name, root, false);
        }
        for (node, edges) in graph.rows.iter().flat_map(|row| &row.nodes) {
            let are_twins = matches!(&edges[..], [low, high] if low.to == high.to);
            for edge in edges {
                sketch.add_edge(spot_of[node], spot_of[&edge.to], edge, are_twins);
            }
        }
        sketch
    }

    fn add(&mut self, rank: usize, shape: Shape<'a>) -> usize {
        let width = match &shape {
            Shape::Node(_) => NODE_WIDTH,
            Shape::Terminal(text) => NODE_WIDTH.max(text_width(text) + 2.0 * PASSAGE_WIDTH),
            Shape::RootName(text) | Shape::Label(text) => text_width(text) + PASSAGE_WIDTH,
            Shape::Bend | Shape::Passage => PASSAGE_WIDTH,
        };
        self.spots.push(Spot { shape, rank, next: Vec::new() });
        self.layers.add(rank, width)
    }

    fn join(&mut self, upper: usize, lower: usize, is_dashed: bool) {
        self.spots[upper].next.push((lower, is_dashed));
        self.layers.link(upper, lower);
    }

    fn add_edge(&mut self, from: usize, to: usize, edge: &Edge, has_twin: bool) {
        let (first, is_dashed) = (self.spots[from].rank + 1, edge.is_dashed);
        let shape = match &*edge.text {
            "" if has_twin => Shape::Bend,
            "" => Shape::Passage,
            text => Shape::Label(shortened(text)),
        };
        let mut last = self.add(first, shape);
        self.join(from, last, is_dashed);
        for rank in first + 1..self.spots[to].rank {
            if let Some(&trunk) = self.trunks.get(&(rank, to, is_dashed)) {
                return self.join(last, trunk, is_dashed);
            }
            let spot = self.add(rank, if rank % 2 == 1 { Shape::Bend } else { Shape::Passage });
            self.trunks.insert((rank, to, is_dashed), spot);
            self.join(std::mem::replace(&mut last, spot), spot, is_dashed);
        }
        self.join(last, to, is_dashed);
    }
}

/// The lines to draw: from which spot to which, and whether each is dashed.
fn segments(spots: &[Spot<'_>]) -> Vec<(usize, usize, bool)> {
    let has_text = |spot: &&Spot<'_>| matches!(spot.shape, Shape::Label(_) | Shape::RootName(_));
    let crowded = pleach_base::Set::from_iter(spots.iter().filter(has_text).map(|spot| spot.rank));
    let is_missed =
        |spot: &Spot<'_>| matches!(spot.shape, Shape::Passage) && !crowded.contains(&spot.rank);
    let mut segments = Vec::new();
    for (from, spot) in spots.iter().enumerate().filter(|(_, spot)| !is_missed(spot)) {
        for &(to, is_dashed) in &spot.next {
            segments.push((
                from,
                if is_missed(&spots[to]) { spots[to].next[0].0 } else { to },
                is_dashed,
            ));
        }
    }
    segments
}

/// One curve for each segment. Where an edge passes a spot, its two curves have the same direction.
fn lines(spots: &[Spot<'_>], points: &[(f64, f64)]) -> String {
    let segments = segments(spots);
    // The lean of a line is how far it goes to the right for each step down. A spot takes the least of its lines' leans, and
    // none if they lean both ways.
    let mut leans = vec![(f64::INFINITY, f64::NEG_INFINITY); spots.len()];
    for &(from, to, _) in &segments {
        let lean = (points[to].0 - points[from].0) / (points[to].1 - points[from].1);
        for spot in [from, to] {
            leans[spot] = (leans[spot].0.min(lean), leans[spot].1.max(lean));
        }
    }
    let mut svg = String::new();
    for (from, to, is_dashed) in segments {
        let ((x, y), (to_x, to_y)) = (points[from], points[to]);
        let (across, down) = ((to_x - x) / 3.0, (to_y - y) / 3.0);
        let handle = |spot: usize| match spots[spot].shape {
            // A line that is nearly level would run behind the neighbours of its node, so it meets that more steeply.
            Shape::Node(_) | Shape::Terminal(_) if across.abs() > 2.0 * down => {
                (2.0 * down.copysign(across), 2.2 * down)
            }
            Shape::Node(_) | Shape::Terminal(_) => (across, down),
            Shape::Bend | Shape::Passage => (0f64.clamp(leans[spot].0, leans[spot].1) * down, down),
            Shape::Label(_) | Shape::RootName(_) => (0.0, down),
        };
        let (leaves, arrives) = (handle(from), handle(to));
        let dashes = if is_dashed { " stroke-dasharray=\"5 4\"" } else { "" };
        svg += &format!(
            "<path d=\"M{x} {y}C{:.0} {:.0} {:.0} {:.0} {to_x} {to_y}\"{dashes}/>\n",
            x + leaves.0,
            y + leaves.1,
            to_x - arrives.0,
            to_y - arrives.1
        );
    }
    svg
}

fn centred_text((x, y): (f64, f64), style: &str, text: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\"{style}>{}</text>\n",
        y + 4.0,
        escape(text)
    )
}

fn centred_box((x, y): (f64, f64), (width, height): (f64, f64), style: &str) -> String {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    format!(
        "<rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{height}\"{style}/>\n"
    )
}

fn shape(shape: &Shape<'_>, point @ (x, y): (f64, f64), has_inner_names: bool) -> String {
    let circle = |radius: f64| {
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"#dbe8f6\" stroke=\"#4477aa\"/>\n"
        )
    };
    let on_white = |text: &str, style: &str| {
        centred_box(point, (text_width(text) + 4.0, 16.0), " fill=\"white\"")
            + &centred_text(point, style, text)
    };
    match shape {
        Shape::Node(name) if has_inner_names => {
            circle(NAMED_RADIUS) + &centred_text(point, "", name)
        }
        Shape::Node(_) => circle(PLAIN_RADIUS),
        Shape::Terminal(value) => {
            let width = (text_width(value) + 12.0).max(26.0);
            centred_box(point, (width, 26.0), " fill=\"white\" stroke=\"#444\"")
                + &centred_text(point, "", value)
        }
        Shape::RootName(name) => on_white(name, " font-weight=\"bold\""),
        Shape::Label(values) => on_white(values, " fill=\"#a33\""),
        Shape::Bend | Shape::Passage => String::new(),
    }
}

/// The middle of each rank, from the top of the picture.
fn heights(spots: &[Spot<'_>], xs: &[f64], ranks: usize) -> Vec<f64> {
    // Labels need more room than the edges of Booleans do.
    let has_labels = spots.iter().any(|spot| matches!(spot.shape, Shape::Label(_)));
    let mut gaps = vec![RANK_GAP.0 * if has_labels { 1.4 } else { 1.0 }; ranks];
    for (spot, x) in spots.iter().zip(xs) {
        for &(to, _) in &spot.next {
            let wanted = ((xs[to] - x).abs() * LEAST_SLOPE).min(RANK_GAP.1);
            gaps[spot.rank] = gaps[spot.rank].max(wanted);
        }
    }
    let top_rank = spots.iter().map(|spot| spot.rank).min().unwrap_or(0);
    gaps[..top_rank].fill(0.0);
    let next = |y: &mut f64, gap: f64| Some(std::mem::replace(y, *y + gap.round()));
    gaps.into_iter().scan(MARGIN + NAMED_RADIUS, next).collect()
}

fn draw(graph: &Graph, limits: &Limits) -> Result<String> {
    let Sketch { spots, layers, .. } = Sketch::new(graph);
    let (xs, inner_width) = layers.place(limits)?;
    let names = Vec::from_iter(graph.rows.iter().map(|row| shortened(&row.name)));
    let widest_name = names.iter().map(|name| text_width(name)).fold(0.0, f64::max).ceil();
    let has_inner_names = widest_name <= WIDEST_INNER_NAME;
    let left = if has_inner_names { MARGIN } else { widest_name + 2.0 * MARGIN };

    let ys = heights(&spots, &xs, 2 * names.len() + 2);
    let y_of = |rank: usize| ys[rank];
    let points = Vec::from_iter(spots.iter().zip(xs).map(|(spot, x)| (left + x, y_of(spot.rank))));
    let width = left + inner_width + MARGIN;
    let height = y_of(2 * names.len() + 1) + NAMED_RADIUS + MARGIN;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
    );
    for (depth, name) in names.iter().enumerate().filter(|_| !has_inner_names) {
        let y = y_of(2 * depth + 1);
        svg += &format!(
            "<path d=\"M{left} {y}h{inner_width}\" stroke=\"#e8e8e8\"/><text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n",
            left - MARGIN / 2.0,
            y + 4.0,
            escape(name)
        );
    }
    svg += &format!("<g fill=\"none\" stroke=\"#444\">\n{}</g>\n", lines(&spots, &points));
    svg.extend(
        spots.iter().zip(points).map(|(spot, point)| shape(&spot.shape, point, has_inner_names)),
    );
    Ok(svg + "</svg>\n")
}

impl Picture {
    /// The picture as SVG. Past 300 nodes, or 24 on one level, it is a chart of the number of nodes on each level.
    pub fn to_svg(&self) -> Result<String> {
        match self.content(LIMITS)? {
            Content::Nodes(graph) => draw(&graph, self.roots[0].1.manager().limits()),
            Content::Widths(heading, rows) => {
                let bars = rows.iter().map(|(name, width)| Bar {
                    label: shortened(name),
                    value: Ok(*width),
                    colour: 0,
                });
                Ok(bar_chart(&[(heading, bars.collect())]))
            }
        }
    }
}
