//! Reading instances and routes.

use pleach_formats::{Input, Lines, ReadError, excerpt};

use crate::board::{SIZES, check_size};
use crate::{Board, Instance, Move};

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Moves to the next line that holds more than gaps or a comment.
fn advance(lines: &mut Lines<'_>) -> Result<bool, ReadError> {
    while lines.advance()? {
        if !lines.line().starts_with('#') && !lines.line().chars().all(is_gap) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The size and the move limit, if the first of these lines is `N T`. In a file of two lines, two
/// single digits are a row.
fn header(rows: &[(u64, String)]) -> Option<[usize; 2]> {
    let words: Vec<&str> = rows.first()?.1.split(is_gap).filter(|word| !word.is_empty()).collect();
    let [size, limit] = words[..] else { return None };
    let is_row = rows.len() == 2 && size.len() == 1 && limit.len() == 1;
    Some([size.parse().ok()?, limit.parse().ok()?]).filter(|_| !is_row)
}

fn tiles(lines: &Lines<'_>, size: usize, rows: &[(u64, String)]) -> Result<Vec<u8>, ReadError> {
    let mut tiles = Vec::new();
    for (row, (line, text)) in rows.iter().enumerate() {
        let fault = |cause: String| Err(lines.fault_at(Some(*line), cause));
        for (column, digit) in (1..).zip(text.chars().filter(|&c| !is_gap(c))) {
            let Some(tile) = digit.to_digit(16) else {
                return fault(format!(
                    "expected a hexadecimal digit in column {column}, found {digit:?}"
                ));
            };
            if tile == 0 && tiles.contains(&0) {
                return fault(format!("expected one blank, found a second in column {column}"));
            }
            tiles.push(tile as u8);
        }
        let found = tiles.len() - row * size;
        if found != size {
            return fault(format!("expected a row of {size} tiles, found {found}"));
        }
    }
    Ok(tiles)
}

impl Instance {
    /// Reads the line `N T`, which may be missing, then N rows of N hexadecimal digits in either
    /// case, with or without spaces between them.
    pub fn read(input: Input<'_>) -> Result<Self, ReadError> {
        let (mut lines, mut rows) = (Lines::new(input), Vec::new());
        while rows.len() < SIZES.end() + 2 && advance(&mut lines)? {
            rows.push((lines.number(), lines.line().to_owned()));
        }
        let Some((first_line, first)) = rows.first() else {
            return Err(lines.fault_at(None, "expected a board, but found none"));
        };
        let header = header(&rows);
        let width = first.chars().filter(|&c| !is_gap(c)).count();
        let size = header.map_or(width, |[size, _]| size);
        let fault = |line: u64, cause: String| lines.fault_at(Some(line), cause);
        check_size(size)
            .map_err(|error| fault(*first_line, format!("{error}: found {}", excerpt(first))))?;
        if header.is_some_and(|[_, limit]| limit == 0) {
            return Err(fault(*first_line, "expected a move limit of at least 1".into()));
        }
        let rows = &rows[usize::from(header.is_some())..];
        let tiles = tiles(&lines, size, &rows[..size.min(rows.len())])?;
        if rows.len() != size {
            let extra = rows.get(size).map(|row| (row.0, "more".into()));
            let (line, found) = extra.unwrap_or((lines.number(), rows.len().to_string()));
            return Err(fault(line, format!("expected {size} rows, found {found}")));
        }
        let board = Board::new(&tiles).map_err(|error| lines.fault_at(None, error.to_string()))?;
        let instance = Self::new(board);
        Ok(Self { move_limit: header.map_or(instance.move_limit, |[_, limit]| limit), ..instance })
    }
}

/// Reads a route: the letters `U`, `D`, `L` and `R` in either case, with any spaces between them.
pub fn read_moves(input: Input<'_>) -> Result<Vec<Move>, ReadError> {
    let (mut lines, mut moves) = (Lines::new(input), Vec::new());
    while advance(&mut lines)? {
        for letter in lines.line().chars().filter(|&c| !is_gap(c)) {
            let way = Move::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase());
            let number = moves.len() + 1;
            let cause = || format!("expected U, D, L or R as move {number}, found {letter:?}");
            moves.push(way.ok_or_else(|| lines.fault(cause()))?);
        }
        lines.check_size(2 * moves.len())?;
    }
    Ok(moves)
}
