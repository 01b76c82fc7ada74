//! What the value of a state is a weighted sum of.
//!
//! Each cell has a *look*: which way its tile has to go, or that it is the blank or a wall. The
//! features are the looks in each 2×2 window, each tile's offset from its goal, and the distance
//! from the blank's goal. All are the same under the eight symmetries, and serve every size.

use std::ops::Range;
use std::sync::LazyLock;

use crate::plan::goals::offset;
use crate::symmetry::Symmetry;

/// An offset for each look of a tile: home, one step, further along an axis, and aslant.
const OFFSETS: [(i32, i32); 13] = [
    (0, 0),
    (0, -1),
    (-1, 0),
    (0, 1),
    (1, 0),
    (0, -2),
    (-2, 0),
    (0, 2),
    (2, 0),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];
pub(super) const BLANK: u8 = 13;
pub(super) const WALL: u8 = 14;

/// Stands for a cell that a feature ignores, or for any tile that is not home.
const ANY: u8 = 15;

pub(super) fn look((rows, columns): (i32, i32)) -> u8 {
    let reach = if rows != 0 && columns != 0 { 1 } else { 2 };
    let near = (rows.clamp(-reach, reach), columns.clamp(-reach, reach));
    OFFSETS.iter().position(|&offset| offset == near).unwrap_or(0) as u8
}

/// A window is four looks of four bits: top left, bottom left, top right, bottom right.
pub(super) const WINDOW_CODES: usize = 1 << 16;

/// The features of single tiles and of the blank come first among the weights.
pub(super) const SQUARE: usize = 0;
pub(super) const OUTER_SQUARE: usize = 1;
pub(super) const STEPS: usize = 2;
pub(super) const OUTER_STEPS: usize = 3;
pub(super) const ODD: usize = 4;
const SHAPES: usize = 5;
const AXES: usize = SHAPES + 7 * 7;
const GOAL_RINGS: usize = AXES + 5 * 10;
const CELL_RINGS: usize = GOAL_RINGS + 5 * 5 * 3;
const BY_SIZE: usize = CELL_RINGS + 5 * 5 * 3;
pub(super) const BLANK_STEPS: usize = BY_SIZE + 5 * 2;
pub(super) const TETHERS: usize = BLANK_STEPS + FAR;
const PARTS: usize = TETHERS + FAR * 4;

/// Distances from the blank's goal count up to this.
pub(super) const FAR: usize = 16;

/// A tile's features, and how much it has of each. It must not be home.
pub(super) fn of_tile(size: usize, cell: usize, goal: usize) -> [(usize, f32); 11] {
    let (rows, columns) = offset(size, cell, goal);
    let [short, long] = [rows.abs().min(columns.abs()), rows.abs().max(columns.abs())];
    let (steps, square) = ((short + long) as f32, (rows * rows + columns * columns) as f32 / 4.0);
    let outward = |place: usize| (2 * place) as f32 / (size - 1) as f32 - 1.0;
    let outer = outward(goal / size).powi(2) + outward(goal % size).powi(2);
    let edge = |place: usize| place.min(size - 1 - place).min(4);
    let axis = |place: usize, to_go: i32| {
        let inwards = if 2 * place < size { -to_go } else { to_go };
        let inwards = if 2 * place + 1 == size { inwards.abs() } else { inwards };
        AXES + edge(place) * 10 + (inwards.clamp(-4, 5) + 4) as usize
    };
    let ring = |at: usize| {
        let (a, b) = (edge(at / size), edge(at % size));
        (a.min(b) * 5 + a.max(b)) * 3 + (short + long).min(3) as usize - 1
    };
    let by_size = BY_SIZE + 2 * (size.clamp(6, 10) - 6);
    [
        (SQUARE, square),
        (OUTER_SQUARE, square * outer),
        (STEPS, steps),
        (OUTER_STEPS, steps * outer),
        (SHAPES + (short.min(6) * 7 + long.min(6)) as usize, 1.0),
        (axis(goal / size, rows), 1.0),
        (axis(goal % size, columns), 1.0),
        (GOAL_RINGS + ring(goal), 1.0),
        (CELL_RINGS + ring(cell), 1.0),
        (by_size, 1.0),
        (by_size + 1, square),
    ]
}

/// The features of the windows.
pub(super) struct Windows {
    /// Each code that can occur, and its features: the whole, which cells are home, and six pairs.
    pub(super) features: Vec<(u16, [u16; 8])>,
    /// The features that are whole windows. They come last.
    pub(super) wholes: Range<usize>,
}

pub(super) static WINDOWS: LazyLock<Windows> = LazyLock::new(Windows::new);

pub(super) fn looks_of(code: u16) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (code >> shift) as u8 & 15)
}

/// For each code, the least that a symmetry makes of it.
fn least_images() -> Vec<u16> {
    let mut least = Vec::from_iter(0..=u16::MAX);
    for symmetry in Symmetry::ALL {
        // Windows go column by column, and cells row by row.
        let transposed = |corner: usize| corner / 2 + corner % 2 * 2;
        let image = |corner: usize, old: usize| {
            let turned = OFFSETS.get(old).map_or(old as u8, |&to_go| look(symmetry.offset(to_go)));
            u16::from(turned) << (4 * transposed(symmetry.cell(transposed(corner), 2)))
        };
        let [low, high]: [[u16; 256]; 2] = [0, 2].map(|corner| {
            std::array::from_fn(|byte| image(corner, byte % 16) | image(corner + 1, byte / 16))
        });
        for (codes, high) in least.chunks_mut(256).zip(high) {
            for (code, low) in codes.iter_mut().zip(low) {
                *code = (*code).min(high | low);
            }
        }
    }
    least
}

impl Windows {
    fn new() -> Self {
        let can_occur = |&code: &u16| {
            let looks = looks_of(code);
            let [walls, blanks] =
                [WALL, BLANK].map(|is| looks.iter().filter(|&&l| l == is).count());
            let is_side = walls == 2 && (looks[0] == WALL) != (looks[3] == WALL);
            !looks.contains(&ANY) && blanks < 2 && (walls == 0 || walls == 3 || is_side)
        };
        let mut features: Vec<_> = (0..=u16::MAX).filter(can_occur).map(|c| (c, [0; 8])).collect();
        let (least, mut count) = (least_images(), PARTS as u16);
        let mut number = |names: &mut [u16], code: u16| {
            let name = &mut names[usize::from(least[usize::from(code)])];
            if *name == 0 {
                (*name, count) = (count, count + 1);
            }
            *name
        };
        let [mut homes, mut pairs, mut wholes] = [0; 3].map(|_| vec![0; WINDOW_CODES]);
        for (code, numbers) in &mut features {
            let blur = |look| u16::from(if (1..BLANK).contains(&look) { ANY } else { look });
            let blurred = looks_of(*code).into_iter().rfold(0, |all, look| all << 4 | blur(look));
            numbers[1] = number(&mut homes, blurred);
            let masks = [0x00ff, 0x0f0f, 0x0ff0, 0xf00f, 0xf0f0, 0xff00];
            numbers[2..].copy_from_slice(&masks.map(|ignored| number(&mut pairs, *code | ignored)));
        }
        for (code, numbers) in features.iter_mut() {
            numbers[0] = number(&mut wholes, *code);
        }
        Self { wholes: usize::from(features[0].1[0])..usize::from(count), features }
    }
}
