//! Rows of fields, as people type them and spreadsheets save them.
//!
//! The `csv` crate splits them. What is here finds the separator, and makes plain CSV of what is not:
//! comments, spaces before a quote, and the tuples and dictionaries that Python writes unquoted.

use std::borrow::Cow;

use pleach_base::{Setting, message};

use crate::numbers::is_number;
use crate::{Lines, ReadError, Result, excerpt};

/// The bytes that a row takes beside its text, and each of its fields.
const ITEM_BYTES: usize = 64;

/// What stands in for each character that must not split a bracketed name. No row has these itself.
const STAND_INS: [(char, char); 4] =
    [(',', '\u{1}'), (';', '\u{2}'), (' ', '\u{3}'), ('"', '\u{4}')];

pub(crate) struct Row {
    /// The line on which it starts.
    pub(crate) line: u64,
    /// Trimmed, and with no empty ones at the end.
    pub(crate) fields: Vec<String>,
    /// The row as it was written.
    pub(crate) text: String,
}

pub(crate) struct Rows {
    pub(crate) rows: Vec<Row>,
    /// The comments, which have no fields.
    pub(crate) comments: Vec<Row>,
    /// What separates fields. A space stands for any white space.
    pub(crate) separator: char,
    /// The memory that all this takes.
    pub(crate) bytes: usize,
}

/// The length of the balanced brackets that `text` starts with.
fn bracketed_length(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 0usize;
    for (place, c) in text.char_indices() {
        if c == open {
            depth += 1;
        } else if c == close {
            depth -= 1;
            if depth == 0 {
                let has_whole_quotes = text[..place].matches('"').count().is_multiple_of(2);
                return has_whole_quotes.then_some(place + 1);
            }
        }
    }
    None
}

/// The text with [`STAND_INS`] inside each `(…)` and `{…}` that is not in quotes.
fn masked(mut text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte == b'(' || byte == b'{') {
        return text.into();
    }
    let mut masked = String::new();
    let mut is_quoted = false;
    while let Some(c) = text.chars().next() {
        if is_quoted || (c != '(' && c != '{') {
            is_quoted ^= c == '"';
            masked.push(c);
            text = &text[c.len_utf8()..];
            continue;
        }
        let Some(length) = bracketed_length(text, c, if c == '(' { ')' } else { '}' }) else {
            break;
        };
        let stand_in = |c: char| STAND_INS.iter().find(|&&(plain, _)| plain == c);
        masked.extend(text[..length].chars().map(|c| stand_in(c).map_or(c, |pair| pair.1)));
        text = &text[length..];
    }
    (masked + text).into()
}

fn unmasked(field: &str) -> String {
    if !field.bytes().any(|byte| byte.is_ascii_control()) {
        return field.to_owned();
    }
    let pair = |c: char| STAND_INS.iter().find(|&&(_, stand_in)| stand_in == c);
    field.chars().map(|c| pair(c).map_or(c, |&(plain, _)| plain)).collect()
}

/// Whether `separator` is in a masked row, outside quotes.
fn has(row: &str, separator: char) -> bool {
    row.split('"').step_by(2).any(|unquoted| unquoted.contains(separator))
}

/// The first of tab, semicolon and comma that most of the masked rows have, or else a space.
fn separator(rows: &[&str], names: usize) -> u8 {
    let is_decimal_comma = |row: &str| {
        let mut words = row.split_whitespace();
        !words.by_ref().take(names).any(|name| name.contains(',')) && words.all(is_number)
    };
    let splits = |separator: char| {
        let split = rows.iter().filter(|row| has(row, separator));
        2 * split.filter(|row| separator != ',' || !is_decimal_comma(row)).count() >= rows.len()
    };
    // Tabs and spaces may be mixed where no name has a space.
    let is_mixed = rows.iter().any(|row| !has(row, '\t'))
        && !rows.iter().any(|row| has(row, '\t') && (has(row, ' ') || row.contains("\t\t")));
    if !is_mixed && splits('\t') {
        return b'\t';
    }
    [b';', b','].into_iter().find(|&separator| splits(separator.into())).unwrap_or(b' ')
}

/// A masked row as CSV. A quote counts only at the very start of a field, so spaces before it go.
fn plain_csv(row: &str, separator: u8) -> Cow<'_, str> {
    if row.bytes().all(|byte| byte == separator || (byte.is_ascii_graphic() && byte != b'"')) {
        return row.into();
    }
    let mut parts = Vec::new();
    for (place, part) in row.split('"').enumerate() {
        let (is_quoted, unpadded) = (place % 2 == 1, part.trim_end_matches(' '));
        parts.push(match separator {
            _ if is_quoted => part.to_owned(),
            b' ' => part.replace(char::is_whitespace, " "),
            _ if unpadded.ends_with(char::from(separator)) => unpadded.to_owned(),
            _ => part.to_owned(),
        });
    }
    parts.join("\"").into()
}

/// The fields of a record, up to any comment.
fn fields(record: &csv::StringRecord, separator: u8) -> Vec<String> {
    let mut fields = Vec::with_capacity(record.len());
    for field in record.iter().map(str::trim) {
        if !fields.is_empty() && (field == "#" || field.starts_with("# ")) {
            break;
        }
        if separator != b' ' || !field.is_empty() {
            fields.push(unmasked(field));
        }
    }
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

fn unclosed(input: &Lines<'_>, line: u64, text: &str) -> ReadError {
    let first = excerpt(text.lines().next().unwrap_or_default());
    input.fault_on(line, format!("a quotation mark is not closed in {first}"))
}

fn check_text(input: &Lines<'_>) -> Result<()> {
    if !input.line().contains(|c: char| c.is_control() && c != '\t') {
        return Ok(());
    }
    let found = excerpt(input.line());
    let advice = if found.contains("\\0") {
        message!(": for UTF-16, give {} or utf-16be", Setting::Charset.to("utf-16le"))
    } else {
        "".into()
    };
    Err(input.fault(message!("expected text, found control characters in {found}{}", advice)))
}

/// The row that starts on the present line. It goes on over the next ones while a quote is open.
fn row_text(input: &mut Lines<'_>) -> Result<String> {
    check_text(input)?;
    let line = input.number();
    let is_indented = input.raw_line().trim_start_matches(' ').starts_with('\t');
    let mut text = format!("{}{}", if is_indented { "\t" } else { "" }, input.line());
    let mut quotes = text.matches('"').count();
    while quotes % 2 == 1 {
        if !input.advance()? {
            return Err(unclosed(input, line, &text));
        }
        check_text(input)?;
        // A quote before a word opens a field, so the one above was left open by mistake.
        let after_quote = input.line().replace("\"\"", "").split('"').nth(1).map(str::to_owned);
        if after_quote.is_some_and(|rest| rest.starts_with(char::is_alphanumeric)) {
            return Err(unclosed(input, line, &text));
        }
        quotes += input.line().matches('"').count();
        text.push('\n');
        text.push_str(input.line());
        input.check_size(3 * text.len())?;
    }
    Ok(text)
}

impl Rows {
    /// Reads to the end. A row starts with so many `names`, and any numbers come after them.
    /// `is_comment` says which lines to pass over.
    pub(crate) fn read(
        input: &mut Lines<'_>,
        names: usize,
        is_comment: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut table = Self { rows: Vec::new(), comments: Vec::new(), separator: ' ', bytes: 0 };
        let mut declared = None;
        while input.advance()? {
            let (line, text) = (input.number(), input.line());
            let mut length = text.len();
            if let [key @ .., separator] = text.trim_matches('"').as_bytes()
                && key.eq_ignore_ascii_case(b"sep=")
            {
                declared = Some(*separator);
            } else if is_comment(text) || text.starts_with("\"# ") {
                table.comments.push(Row { line, fields: Vec::new(), text: text.to_owned() });
            } else if !text.chars().all(|c| ",;\t \"".contains(c)) {
                let text = row_text(input)?;
                length = text.len();
                table.rows.push(Row { line, fields: Vec::new(), text });
            }
            table.bytes += 3 * length + 2 * ITEM_BYTES;
            input.check_size(table.bytes)?;
        }
        table.split(input, names, declared)?;

        // A sheet may start in a later column.
        let empty = |row: &Row| row.fields.iter().take_while(|field| field.is_empty()).count();
        let margin = table.rows.iter().map(empty).min().unwrap_or(0);
        for row in &mut table.rows {
            row.fields.drain(..margin);
        }
        Ok(table)
    }

    /// Gives each row its fields.
    fn split(&mut self, input: &Lines<'_>, names: usize, declared: Option<u8>) -> Result<()> {
        let masked: Vec<_> = self.rows.iter().map(|row| masked(&row.text)).collect();
        let trimmed = || Vec::from_iter(masked.iter().map(|row| row.trim()));
        let separator = declared.unwrap_or_else(|| separator(&trimmed(), names));
        self.separator = separator.into();
        let (mut text, mut ends) = (String::new(), Vec::new());
        for row in masked {
            text += &plain_csv(&row, separator);
            text.push('\n');
            ends.push(text.len() as u64);
        }
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        for (row, end) in self.rows.iter_mut().zip(ends) {
            let read = reader.read_record(&mut record);
            read.map_err(|error| input.fault_on(row.line, error.to_string()))?;
            // A quote in the middle of a field protects nothing.
            if reader.position().byte() != end {
                return Err(unclosed(input, row.line, &row.text));
            }
            self.bytes += record.len() * ITEM_BYTES;
            input.check_size(self.bytes)?;
            row.fields = fields(&record, separator);
            if row.text.starts_with('\t') {
                row.text.remove(0);
            }
        }
        Ok(())
    }
}
