//! Names in an edge list that may not be what they seem: one that is typed in two ways, and the marks of a missing value.

use pleach_base::decimal::{double, is_whole};
use pleach_base::{Map, Setting, message};
use unicode_normalization::UnicodeNormalization;

use super::draft::Reader;
use crate::rows::Row;
use crate::{Result, excerpt};

/// Characters that take no room, and come along when a name is pasted.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// What programs write where a value is missing, in any letter case.
const MISSING: [&str; 11] =
    ["nan", "n/a", "null", "none", "<na>", "#n/a", "#ref!", "#name?", "#value!", "#div/0!", "\\n"];

/// The same, where another letter case would be an ordinary name.
const MISSING_AS_WRITTEN: [&str; 3] = ["NA", "-", "?"];

pub(super) fn marks_missing_value(field: &str) -> bool {
    MISSING.iter().any(|mark| field.eq_ignore_ascii_case(mark))
        || MISSING_AS_WRITTEN.contains(&field)
}

/// What is left of a name when the ways to type it are set aside. Single letters such as `a` and `A` are
/// meant to differ.
fn spelling_aside(name: &str) -> String {
    // A long number is an id, and a double would round it.
    if is_whole(name) && !name.starts_with('0') {
        return name.to_owned();
    } else if let Some(digits) = without_zero_fraction(name) {
        return spelling_aside(digits);
    } else if let Some(number) = double(name).filter(|number| number.abs() < 1e15) {
        return number.to_string();
    }
    let visible = name.replace(INVISIBLE, "");
    if visible.chars().count() == 1 {
        return visible.nfc().collect();
    }
    let words: Vec<&str> = visible.trim_end_matches('.').split_whitespace().collect();
    words.join(" ").replace('’', "'").nfkc().flat_map(char::to_lowercase).collect()
}

fn without_zero_fraction(name: &str) -> Option<&str> {
    name.strip_suffix(".0").filter(|digits| is_whole(digits))
}

/// Takes `.0` off the ids of one end if all have it, and those of the other end are whole numbers. That is how pandas
/// writes a column that once had a gap.
pub(super) fn mend_float_ids(rows: &mut [Row], [a, b]: [usize; 2]) {
    for (floats, wholes) in [(a, b), (b, a)] {
        let fits = |row: &Row| {
            let ends = row.fields.get(floats).zip(row.fields.get(wholes));
            ends.is_some_and(|(float, whole)| {
                without_zero_fraction(float).is_some() && is_whole(whole)
            })
        };
        if rows.iter().all(fits) {
            for row in rows.iter_mut() {
                let float = &mut row.fields[floats];
                float.truncate(float.len() - ".0".len());
            }
        }
    }
}

impl Reader<'_> {
    /// The vertex of a name in any of its Unicode forms, which are one text. It keeps the form that came first.
    pub(super) fn typed_vertex(&mut self, name: &str, line: u64) -> Result<usize> {
        if name.is_ascii() || self.input.options().exact_names {
            return self.vertex(name, line);
        }
        let composed: String = name.nfc().collect();
        if let Some(&vertex) = self.draft.vertices.get(&composed) {
            return Ok(vertex);
        }
        let vertex = self.vertex(name, line)?;
        self.draft.vertices.insert(composed, vertex);
        Ok(vertex)
    }

    /// Fails at a name that may be another's spelling, or may mark a missing value.
    pub(super) fn check_spellings(&self) -> Result<()> {
        let mut met = Map::default();
        for (vertex, name) in self.draft.names.iter().enumerate() {
            let cause = if marks_missing_value(name) {
                format!("{} may mark a missing value: if it is a vertex,", excerpt(name))
            } else if let Some(first) = met.insert(spelling_aside(name), name) {
                let doubt =
                    format!("{} may be another spelling of {}", excerpt(name), excerpt(first));
                format!("{doubt}: write them alike, or if they are two vertices")
            } else {
                continue;
            };
            let cause = message!("{cause} give {}", Setting::ExactNames);
            let edge =
                self.draft.edges.iter().find(|edge| edge.ends.0 == vertex || edge.ends.1 == vertex);
            return Err(self.input.fault_at(edge.map(|edge| edge.line), cause));
        }
        Ok(())
    }
}
