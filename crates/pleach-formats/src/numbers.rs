//! Numbers as people and spreadsheets write them.
//!
//! Most say by themselves what their point or comma is. `1,200` and `1.200` do not, so they are
//! read with the rest of their column.

use pleach_base::decimal::{double, is_whole};
use pleach_base::{Setting, message};

use crate::options::either;
use crate::{DecimalMark, Lines, Result, excerpt};

/// What may group thousands under either decimal mark.
const NEUTRAL_GROUPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A text that may be a number, and its line.
pub(crate) struct Cell {
    pub(crate) line: u64,
    pub(crate) text: String,
}

/// What a text is under each decimal mark.
#[derive(Clone, Copy)]
struct Readings {
    point: Option<f64>,
    comma: Option<f64>,
}

/// A number with `mark` before any fraction, whose thousands `group` may set apart.
fn read_as(text: &str, mark: char, group: char) -> Option<f64> {
    let (whole, fraction) = text.split_at(text.find(mark).unwrap_or(text.len()));
    let is_group = |c: char| c == group || NEUTRAL_GROUPS.contains(&c);
    if whole.contains(is_group) {
        let mut groups = whole.trim_start_matches(['-', '+']).split(is_group);
        let first = groups.next()?;
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
        if !starts_well || !groups.all(|group| group.len() == 3 && is_digits(group)) {
            return None;
        }
    }
    double(&(whole.replace(is_group, "") + &fraction.replacen(mark, ".", 1)))
}

impl Readings {
    fn of(text: &str) -> Self {
        // Most numbers are digits with perhaps a point, which can group thousands only before three digits.
        match text.split_once('.') {
            None if is_whole(text) => return Self { point: double(text), comma: double(text) },
            Some((whole, fraction))
                if is_whole(whole) && is_whole(fraction) && fraction.len() != 3 =>
            {
                return Self { point: double(text), comma: None };
            }
            _ => {}
        }
        let text = text.replace('−', "-");
        Self { point: read_as(&text, '.', ','), comma: read_as(&text, ',', '.') }
    }

    fn under(self, mark: DecimalMark) -> Option<f64> {
        match mark {
            DecimalMark::Point => self.point.or(self.comma),
            DecimalMark::Comma => self.comma.or(self.point),
        }
    }

    fn is_doubtful(self) -> bool {
        self.point.is_some() && self.comma.is_some() && self.point != self.comma
    }

    /// The decimal mark, if only one makes this a number.
    fn only_mark(self) -> Option<DecimalMark> {
        match (self.point, self.comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    Readings::of(text).under(DecimalMark::Point).is_some()
}

/// A number of a format whose decimal mark is a point. A comma is taken where it can be nothing else.
pub(crate) fn pointed_number(text: &str) -> Option<f64> {
    let readings = Readings::of(text);
    if readings.is_doubtful() && text.contains(',') {
        return None;
    }
    readings.under(DecimalMark::Point)
}

/// The numbers of a column, with NaN for other text, in a file whose fields `separator` parts. It fails at the first
/// that the column leaves in doubt.
pub(crate) fn read_column(input: &Lines<'_>, cells: &[Cell], separator: char) -> Result<Vec<f64>> {
    let readings: Vec<Readings> = cells.iter().map(|cell| Readings::of(&cell.text)).collect();
    let shows = |mark| readings.iter().any(|readings| readings.only_mark() == Some(mark));
    let shown = match (shows(DecimalMark::Point), shows(DecimalMark::Comma)) {
        (true, false) => Some(DecimalMark::Point),
        (false, true) => Some(DecimalMark::Comma),
        _ => None,
    };
    let marks = |cell: &Cell| cell.text.matches(['.', ',']).count();
    let has_groups = cells.iter().any(|cell| marks(cell) > 1 && is_number(&cell.text));
    let has_whole = cells.iter().any(|cell| is_whole(&cell.text));
    let given = input.options().decimal;

    let mut numbers = Vec::new();
    for (cell, readings) in cells.iter().zip(&readings) {
        let written = if cell.text.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
        numbers.push(readings.under(given.or(shown).unwrap_or(written)).unwrap_or(f64::NAN));
        if given.is_some() || !readings.is_doubtful() {
            continue;
        }
        let is_sure = match (shown, written) {
            (Some(mark), _) => mark == written || has_groups,
            (None, DecimalMark::Comma) => false,
            // Semicolons come with decimal commas, and tabs may. What writes 1.200 for 1.2 writes 9.000 for 9.
            (None, DecimalMark::Point) => {
                separator != ';' && !(has_whole && (separator == '\t' || cell.text.ends_with('0')))
            }
        };
        if !is_sure {
            let mark = if written == DecimalMark::Comma { "comma" } else { "point" };
            let cause = message!(
                "{} has a {mark} that may group thousands or start a fraction: give {}",
                excerpt(&cell.text),
                either(Setting::Decimal, "point", "comma")
            );
            return Err(input.fault_on(cell.line, cause));
        }
    }
    Ok(numbers)
}
