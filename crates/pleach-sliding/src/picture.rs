//! A route as an SVG that plays it, and colours the largest tree as it grows.

use crate::{Board, IllegalRoute, Move};

const CELL: usize = 40;
const IN_TREE: &str = "#228833";
const OUTSIDE: &str = "#a9a59a";

/// The seconds that the picture rests before the first move and after the last.
const REST: f64 = 1.5;

/// What happens to one tile, by the number of moves made.
struct Track {
    cells: Vec<(usize, usize)>,
    colours: Vec<(usize, &'static str)>,
}

/// The track of the tile that starts on each cell.
fn tracks(start: &Board, moves: &[Move]) -> Result<Vec<Track>, IllegalRoute> {
    let mut board = start.clone();
    let mut origins = Vec::from_iter(0..board.tiles.len());
    let unmoved = |&cell: &usize| Track { cells: vec![(0, cell)], colours: Vec::new() };
    let mut tracks: Vec<Track> = origins.iter().map(unmoved).collect();
    for made in 0..=moves.len() {
        let mut colours = vec![OUTSIDE; tracks.len()];
        for cell in board.largest_tree_cells() {
            colours[cell] = IN_TREE;
        }
        for (&origin, colour) in origins.iter().zip(colours) {
            let shown = &mut tracks[origin].colours;
            if shown.last().is_none_or(|last| last.1 != colour) {
                shown.push((made, colour));
            }
        }
        let (to, Some(&way)) = (board.blank, moves.get(made)) else { break };
        if !board.slide(way) {
            return Err(IllegalRoute::OffBoard(made));
        }
        tracks[origins[board.blank]].cells.extend([(made, board.blank), (made + 1, to)]);
        origins.swap(board.blank, to);
    }
    Ok(tracks)
}

/// The attributes of an animation of `seconds` that has each value at its share of that time.
fn keyframes(frames: impl Iterator<Item = (f64, String)>, seconds: f64) -> String {
    let (times, values): (Vec<String>, Vec<String>) =
        frames.map(|(time, value)| (format!("{time:.6}"), value)).unzip();
    let (times, values) = (times.join(";"), values.join(";"));
    format!(r#"keyTimes="{times}" values="{values}" dur="{seconds:.3}s" repeatCount="indefinite""#)
}

impl Board {
    /// An SVG of the board that plays `moves` over and over, with the largest tree in green.
    pub fn to_svg(&self, moves: &[Move]) -> Result<String, IllegalRoute> {
        let step = (20.0 / moves.len() as f64).clamp(0.05, 0.3);
        let seconds = 2.0 * REST + step * moves.len() as f64;
        let time = |frame: usize, made: usize| {
            if frame == 0 { 0.0 } else { (REST + step * made as f64) / seconds }
        };
        let centre = |cell: usize| {
            format!("{} {}", cell % self.size * CELL + CELL / 2, cell / self.size * CELL + CELL / 2)
        };
        let (side, half) = (self.size * CELL, CELL / 2);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{side}\" height=\"{side}\" viewBox=\"0 0 {side} {side}\">\n\
             <rect width=\"{side}\" height=\"{side}\" fill=\"#3b3a36\"/>\n"
        );
        let tracks = tracks(self, moves)?.into_iter().zip(&self.tiles);
        for (Track { cells, colours }, &tile) in tracks.filter(|(_, tile)| **tile != 0) {
            let (start, end) = (centre(cells[0].1), centre(cells[cells.len() - 1].1));
            svg += &format!(r#"<g transform="translate({start})" stroke="{}">"#, colours[0].1);
            if cells.len() > 1 {
                let frames = cells.iter().enumerate();
                let frames = frames.map(|(frame, &(made, cell))| (time(frame, made), centre(cell)));
                let frames = keyframes(frames.chain([(1.0, end)]), seconds);
                svg += &format!(
                    r#"<animateTransform attributeName="transform" type="translate" {frames}/>"#
                );
            }
            if colours.len() > 1 {
                let frame = |(frame, (made, colour))| (time(frame, made), String::from(colour));
                let frames = keyframes(colours.into_iter().enumerate().map(frame), seconds);
                svg +=
                    &format!(r#"<animate attributeName="stroke" calcMode="discrete" {frames}/>"#);
            }
            let lines = Move::ALL.into_iter().zip(["h-", "v-", "h", "v"]);
            let arms = lines.filter(|(way, _)| tile & way.arm() != 0);
            let path: String = arms.map(|(_, line)| format!("M0 0{line}{half}")).collect();
            let (corner, inner) = (half - 1, CELL - 2);
            svg += &format!(
                "<rect x=\"-{corner}\" y=\"-{corner}\" width=\"{inner}\" height=\"{inner}\" rx=\"3\" fill=\"#f4f1e8\" stroke=\"none\"/>\
                 <path d=\"{path}\" stroke-width=\"6\"/><circle r=\"3\" stroke-width=\"6\"/></g>\n"
            );
        }
        Ok(svg + "</svg>\n")
    }
}
