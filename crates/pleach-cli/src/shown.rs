//! Users' text in a form that a terminal, a script or a spreadsheet takes as text.

use std::borrow::Cow;

use serde_json::Value;

/// Whether a character breaks a line, commands a terminal or turns the text after it round.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with an escape for each command that is not among `kept`.
fn escaped<'a>(text: &'a str, kept: &[char], escape: fn(char) -> String) -> Cow<'a, str> {
    let is_escaped = |character: char| is_command(character) && !kept.contains(&character);
    // Most text is printable ASCII, which a loop with no branch tells many bytes at a time.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_escaped) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_escaped(character) {
            shown += &escape(character);
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// `\t`, `\n`, `\r` or the like of `\u{1b}`.
fn rust_escape(character: char) -> String {
    character.escape_default().to_string()
}

/// One line, with tabs between its fields.
pub(crate) fn fields(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut line = String::new();
    for (place, field) in fields.into_iter().enumerate() {
        if place > 0 {
            line.push('\t');
        }
        line += &escaped(field.as_ref(), &[], rust_escape);
    }
    line
}

/// A warning or an error, which may have several lines.
pub(crate) fn message(text: &str) -> Cow<'_, str> {
    escaped(text, &['\n', '\t'], rust_escape)
}

/// JSON on one line. It allows some commands in its strings as they are, and those are escaped too.
pub(crate) fn json(value: &Value) -> String {
    escaped(&value.to_string(), &[], |character| format!("\\u{:04x}", u32::from(character))).into()
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite)
}

/// One cell of a CSV file, before it is quoted. An apostrophe keeps a spreadsheet from running what
/// looks like a formula, also after a semicolon, at which many spreadsheets split.
pub(crate) fn cell(text: &str) -> Cow<'_, str> {
    let text = escaped(text, &['\n'], rust_escape);
    if !text.split(';').any(is_formula) {
        return text;
    }
    let guarded = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    text.split(';').map(guarded).collect::<Vec<_>>().join(";").into()
}
