//! What one line of a puzzle file is.

use std::ops::Range;

use crate::grid::{box_rows, size_with};

/// The characters of a 9×9 candidate grid on one line: nine for each cell.
pub(super) const PENCIL_MARKS: usize = 729;

/// No grid has more cells in a row.
pub(super) const WIDEST: usize = 25;

/// A field this long that is mostly cells was meant as a puzzle, whatever is wrong with it. No
/// row has so many cells, and a 6×6 puzzle has more.
const PUZZLE_LIKE: usize = 30;

pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '·')
}

/// A blank too, but in a 25×25 grid that is written from A.
fn is_cross(c: char) -> bool {
    matches!(c, 'x' | 'X')
}

fn is_plain_cell(c: char) -> bool {
    c.is_ascii_digit() || is_blank_mark(c)
}

fn is_border(c: char) -> bool {
    matches!(
        c,
        '|' | '!' | '+' | '/' | '[' | ']' | '{' | '}' | '"' | '\'' | '\u{2500}'..='\u{257f}'
    )
}

/// A field of a spreadsheet. Programs write `7.0` in a column of numbers that has gaps.
fn field(text: &str) -> &str {
    let whole = text.trim().strip_suffix(".0").filter(|number| number.parse::<u8>().is_ok());
    whole.unwrap_or(text.trim())
}

/// The cells of a row of a grid, or of a whole puzzle, as they were written.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    /// The words, with a space after each. An empty field of a spreadsheet is a dot.
    text: String,
    /// Whether the words were fields, so that each is surely one cell.
    pub(super) has_fields: bool,
    /// The fields from the first that is not empty to the last, and whether any between them is empty.
    pub(super) filled: Range<usize>,
    pub(super) has_holes: bool,
    /// Into how many parts upright bars split it.
    parts: usize,
    /// Whether a rule or a blank line comes just before it.
    pub(super) follows_break: bool,
    /// Whether it holds nothing but dashes, or nothing but empty fields, so may be no row at all.
    pub(super) is_dashes: bool,
    pub(super) is_empty: bool,
}

impl Row {
    fn new(line: u64, text: &str) -> Self {
        let plain: String = text.chars().map(|c| if is_border(c) { ' ' } else { c }).collect();
        let separator = [',', ';', '\t'].into_iter().find(|&c| plain.matches(c).count() >= 3);
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let mut words: Vec<&str> = match separator {
            Some(separator) => plain.split(separator).map(field).collect(),
            None => plain.split(is_gap).filter(|word| !word.is_empty()).collect(),
        };
        let is_empty = words.iter().all(|word| word.is_empty());
        // A separator at the end of a whole puzzle, or fields past the widest grid, make no cells.
        while words.last() == Some(&"") && words.len() > WIDEST && !is_width(words.len()) {
            words.pop();
        }
        let first = words.iter().position(|word| !word.is_empty()).unwrap_or(0);
        let end = words.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1);
        let has_holes = words[first..end].contains(&"");
        let is_bar = |c: char| matches!(c, '|' | '!' | '│' | '┃' | '║');
        let has_cells =
            |part: &&str| part.contains(|c: char| c.is_alphanumeric() || is_blank_mark(c));
        let parts = text.split(is_bar).filter(has_cells).count();
        let has_fields = separator.is_some()
            && (words.len() <= WIDEST || is_width(words.len()))
            && !words.iter().any(|word| word.contains(' '));
        let text = words
            .iter()
            .flat_map(|&word| [if word.is_empty() && has_fields { "." } else { word }, " "])
            .collect();
        let is_dashes = !is_empty && plain.chars().all(|c| c == '-' || c.is_whitespace());
        Self {
            line,
            text,
            has_fields,
            filled: first..end,
            has_holes,
            parts,
            follows_break: false,
            is_dashes,
            is_empty,
        }
    }

    /// Keeps only these fields of a spreadsheet's row, which has nothing in the others.
    pub(super) fn crop(&mut self, columns: Range<usize>) {
        let fields =
            self.words().chain(std::iter::repeat(".")).take(columns.end).skip(columns.start);
        self.text = fields.flat_map(|field| [field, " "]).collect();
        self.filled = self.filled.start.saturating_sub(columns.start)
            ..self.filled.end.saturating_sub(columns.start);
    }

    /// Drops empty fields from the end of a spreadsheet's row until a grid could have it.
    pub(super) fn trim(&mut self) {
        if self.has_fields
            && let Some(width) = (self.filled.end..=self.width()).rfind(|&width| is_width(width))
        {
            self.crop(0..width);
        }
    }

    /// Into how many boxes it is split, by bars or by spaces.
    pub(super) fn boxes(&self) -> usize {
        if self.parts == 1 && self.is_grouped() { self.words().count() } else { self.parts }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split_whitespace()
    }

    pub(super) fn chars(&self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|c| !c.is_whitespace())
    }

    /// Whether the words are groups of cells, such as the three boxes of a row.
    fn is_grouped(&self) -> bool {
        let (words, chars) = (self.words().count(), self.chars().count());
        let are_alike = self.words().all(|word| word.chars().count() * words == chars);
        let is_marks = words > 5 && self.words().all(is_candidates);
        !self.has_fields
            && are_alike
            && is_width(chars)
            && !(is_marks && chars > words && (words.is_multiple_of(3) || words == 8))
    }

    /// The number of cells that the row seems to have.
    pub(super) fn width(&self) -> usize {
        let words = self.words().count();
        let words_are_cells = self.has_fields || is_width(words) && !self.is_grouped();
        if words_are_cells { words } else { self.chars().count() }
    }

    /// The cells, if the row can be read as having that many.
    pub(super) fn cells(&self, width: usize) -> Option<Vec<&str>> {
        if self.words().count() == width {
            return Some(self.words().collect());
        }
        (self.chars().count() == width && !self.has_fields)
            .then(|| self.words().flat_map(characters).collect())
    }

    /// Whether it is a row of a spreadsheet with nothing but one word, however short beside the empty fields.
    fn is_caption(&self) -> bool {
        let is_word = |field: &str| field.chars().filter(|c| c.is_alphabetic()).count() > 1;
        self.has_fields && self.filled.len() == 1 && self.words().any(is_word)
    }

    /// Whether it is a row with letters as values or `x` as blanks, and not a few words.
    fn has_letters_for_cells(&self) -> bool {
        let crosses = self.chars().all(|c| is_plain_cell(c) || is_cross(c));
        let letters = || self.chars().filter(|&c| c.is_alphabetic() && !is_cross(c));
        let one_case =
            letters().all(|c| c.is_ascii_uppercase()) || letters().all(|c| c.is_ascii_lowercase());
        let last = if self.width() > 16 { 'y' } else { 'p' };
        let in_range = letters().all(|c| c.to_ascii_lowercase() <= last);
        let is_regular = self.is_grouped() || self.words().count() == self.width();
        let has_blanks = self.chars().filter(|&c| c == '.' || c == '0').count() >= 4;
        crosses && self.width() >= 4
            || self.width() >= 12 && one_case && in_range && (is_regular || has_blanks)
    }
}

/// Whether a word is digits from 1 in increasing order, as the candidates of a cell are written.
fn is_candidates(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) && word.bytes().is_sorted_by(|a, b| a < b)
}

/// Each character of a text, as a text.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.char_indices().map(|(start, c)| &text[start..start + c.len_utf8()])
}

/// Whether a row or a whole grid can have this many cells.
fn is_width(cells: usize) -> bool {
    box_rows(cells).is_some() || size_with(cells).is_some()
}

pub(super) enum Line<'a> {
    /// A border between rows.
    Rule,
    Blank,
    /// A comment, a title or a header.
    Title,
    /// A heading in brackets, and whether puzzles follow it.
    Section(bool),
    /// The characters of a whole puzzle, or of what was meant as one.
    Puzzle(&'a str),
    Row(Row),
}

/// The field that holds a puzzle, on a line that may also have an id, a rating or the solution.
fn puzzle_field(text: &str) -> Option<&str> {
    let fields =
        text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '"' | '\'' | '#'));
    let rank = |field: &str| {
        let length = field.chars().count();
        let plain = field.chars().filter(|&c| is_plain_cell(c)).count();
        let are_cells = field.chars().all(|c| c.is_alphanumeric() || is_blank_mark(c));
        let has_blanks = field.contains(|c| c == '0' || is_blank_mark(c));
        let is_small = length == 16
            && field.len() < text.len()
            && field.chars().all(|c| is_plain_cell(c) && !('5'..='9').contains(&c));
        let is_rule = field.chars().all(|c| c == '-');
        let is_long = length >= PUZZLE_LIKE
            && (length > 200 || plain * 2 > length || field.contains(is_cross) && plain > 16);
        // The longest wins over an id, and one with blanks over its solution.
        (are_cells && !is_rule && (is_long || is_small)).then_some((length.div_ceil(8), has_blanks))
    };
    let ranked =
        fields.filter(|field| field.len() >= 16).filter_map(|field| Some((rank(field)?, field)));
    ranked.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, field)| field)
}

impl<'a> Line<'a> {
    /// Classifies a line. `raw` keeps the tabs at its ends, which `text` has lost.
    pub(super) fn new(number: u64, text: &'a str, raw: &str) -> Self {
        let name = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) = name.filter(|name| name.starts_with(char::is_alphabetic)) {
            let others = ["state", "solution", "pencilmarks", "colours", "colors", "properties"];
            return Self::Section(!others.iter().any(|other| name.eq_ignore_ascii_case(other)));
        }
        if text.starts_with(['#', '%']) || text.starts_with("//") {
            return Self::Title;
        }
        if let Some(field) = puzzle_field(text) {
            return Self::Puzzle(field);
        }
        let row = Row::new(number, if raw.matches('\t').count() >= 3 { raw } else { text });
        let length = row.chars().count();
        let plain = row.chars().filter(|&c| is_plain_cell(c)).count();
        let is_drawn = text.contains(['-', '=', '\u{2500}', '\u{2501}', '\u{2550}', '+']);
        let shows_nothing = text.is_empty() || row.is_empty && !is_drawn && !text.contains('|');
        if length == 0 && shows_nothing {
            Self::Blank
        } else if row.is_dashes && is_width(length) && !text.contains('+') {
            Self::Row(row)
        } else if length == 0 || is_drawn && !text.contains(char::is_alphanumeric) {
            Self::Rule
        } else if row.is_caption() {
            Self::Title
        } else if length >= 3 && plain * 3 >= length * 2 || row.has_letters_for_cells() {
            Self::Row(row)
        } else {
            Self::Title
        }
    }
}
