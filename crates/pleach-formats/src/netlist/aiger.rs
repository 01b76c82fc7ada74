//! AIGER up to version 1.9, as text or binary.

use std::io::ErrorKind;
use std::ops::RangeInclusive;

use leb128::read::Error::IoError;
use pleach_base::Set;
use pleach_logic::netlist::Start;

use super::clocks::Trigger;
use super::draft::{Definition, Draft, Operand};
use crate::error::mismatch;
use crate::{Lines, ReadError, Result};

/// The sections whose entries can have names, by their letters in the table of symbols.
const SECTIONS: [char; 7] = ['i', 'l', 'o', 'b', 'c', 'j', 'f'];

struct Reader<'a, 'b> {
    lines: &'a mut Lines<'b>,
    draft: Draft,
    /// The greatest variable.
    most: u64,
    is_binary: bool,
    /// Whether binary data has been read, after which lines cannot be counted.
    is_past_lines: bool,
}

fn whole_numbers(text: &str) -> Option<Vec<u64>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

impl Reader<'_, '_> {
    fn fault(&self, cause: impl Into<pleach_base::Message>) -> ReadError {
        self.lines.fault_at(Some(self.lines.number()).filter(|_| !self.is_past_lines), cause)
    }

    /// The numbers of the next line, which has `what`.
    fn row(&mut self, what: &str, counts: RangeInclusive<usize>) -> Result<Vec<u64>> {
        if !self.lines.advance()? {
            return Err(self.fault(format!("the file is cut: expected {what} after this line")));
        }
        self.draft.line = Some(self.lines.number());
        let row = whole_numbers(self.lines.line()).filter(|row| counts.contains(&row.len()));
        let may_go_on = |&last: &u64| last > 0 && last.saturating_mul(5) <= self.most;
        let may_be_cut =
            |row: &Vec<u64>| row.len() < *counts.end() || row.last().is_some_and(may_go_on);
        if self.lines.is_open_ended() && row.as_ref().is_some_and(may_be_cut) {
            let cause =
                "the last line has no end, so it may be cut: if it is whole, add a line break";
            return Err(self.fault(cause));
        }
        row.ok_or_else(|| self.fault(mismatch(what, self.lines.line())))
    }

    fn operand(&mut self, literal: u64) -> Result<Operand> {
        if literal / 2 > self.most {
            let cause =
                format!("the literal {literal} is past the header's {} variables", self.most);
            return Err(self.fault(cause));
        }
        let plain = self.draft.signal(&(literal & !1).to_string());
        Ok(Operand { is_negated: literal & 1 == 1, ..plain })
    }

    fn define(&mut self, literal: u64, definition: Definition) -> Result<()> {
        if self.operand(literal)?.is_negated || literal == 0 {
            let cause = format!("expected an even literal above 0 to be defined, found {literal}");
            return Err(self.fault(cause));
        }
        self.draft.define(&literal.to_string(), definition, self.lines)
    }

    /// In a binary file, this defines `implied`.
    fn latch(&mut self, implied: u64) -> Result<()> {
        let mut row = self.row("a latch", if self.is_binary { 1..=2 } else { 2..=3 })?;
        let literal = if self.is_binary { implied } else { row.remove(0) };
        let start = match row.get(1) {
            None | Some(0) => Start::At(false),
            Some(1) => Start::At(true),
            Some(&other) if other == literal => Start::Either,
            Some(other) => {
                let cause =
                    format!("expected a latch to start at 0, 1 or {literal}, found {other}");
                return Err(self.fault(cause));
            }
        };
        let next = self.operand(row[0])?;
        self.define(literal, Definition::Latch { next, start, trigger: Trigger::Implicit })
    }

    /// The literal that lies so far below `above` as the next number of the binary data says.
    fn below(&mut self, above: u64, gate: u64) -> Result<u64> {
        let read = leb128::read::unsigned(self.lines.bytes()?);
        let fault = |what: &str| {
            self.lines.fault(format!("the binary data after this line {what} at the gate {gate}"))
        };
        let gap = read.map_err(|error| match error {
            IoError(error) if error.kind() == ErrorKind::UnexpectedEof => fault("is cut"),
            IoError(error) => self.lines.unreadable(&error),
            _ => fault("is damaged"),
        })?;
        above.checked_sub(gap).ok_or_else(|| fault("is damaged"))
    }

    fn gate(&mut self, implied: u64) -> Result<()> {
        let row = if self.is_binary {
            (self.draft.line, self.is_past_lines) = (None, true);
            let first = self.below(implied, implied)?;
            vec![implied, first, self.below(first, implied)?]
        } else {
            self.row("a gate of three literals", 3..=3)?
        };
        let cube = vec![self.operand(row[1])?, self.operand(row[2])?];
        self.define(row[0], Definition::cover(vec![cube]))
    }

    /// Reads names up to the comments. `counts` has the size of each section.
    fn symbols(&mut self, counts: &[u64]) -> Result<()> {
        while self.lines.advance()? && self.lines.line() != "c" {
            let text = self.lines.line();
            if text.is_empty() {
                continue;
            }
            let (key, name) = text.split_once([' ', '\t']).unwrap_or((text, ""));
            let section = SECTIONS.iter().position(|&letter| key.starts_with(letter));
            let place = section.and_then(|section| {
                key[1..].parse::<u64>().ok().filter(|&place| place < counts[section])
            });
            let Some((section, place)) = section.zip(place) else {
                // Some programs start their comments on the line of the mark.
                let is_word = key.starts_with('c') && !key[1..].starts_with(char::is_numeric);
                if key == "c" || (self.is_binary && is_word) {
                    break;
                }
                return Err(self.fault(mismatch("a name such as `i0 reset`, or `c`", text)));
            };
            if name.is_empty() {
                return Err(self.fault(format!("the file is cut: {key} has no name")));
            }
            let (draft, name) = (&mut self.draft, name.trim().to_owned());
            match section {
                0 => draft.rename(draft.inputs[place as usize], name),
                1 => draft.rename(draft.latches[place as usize], name),
                _ => {
                    let place = place + counts[2..section].iter().sum::<u64>();
                    if let Some(output) = draft.outputs.get_mut(place as usize) {
                        output.0 = name;
                    }
                }
            }
        }
        Ok(())
    }

    /// Passes over the properties of endless runs, which bear on no output and on no reachable state.
    fn skip_liveness(&mut self, justice: u64, fairness: u64) -> Result<()> {
        let mut literals = fairness;
        for _ in 0..justice {
            let size = self.row("the size of a justice property", 1..=1)?[0];
            literals = literals.saturating_add(size);
        }
        for _ in 0..literals {
            self.row("a literal", 1..=1)?;
        }
        self.draft.has_liveness = justice > 0 || fairness > 0;
        Ok(())
    }
}

/// Makes each word of a latch's symbol an alias, since Yosys lists there every wire that the latch drives. The first word
/// becomes the name, unless some word is repeated: the symbols are then phrases, such as `bit 0` and `bit 1`.
fn split_latch_symbols(draft: &mut Draft) {
    let symbols =
        Vec::from_iter(draft.latches.iter().map(|&latch| (latch, draft.name(latch).to_owned())));
    let inputs = draft.inputs.iter().map(|&input| draft.name(input));
    let words = inputs.chain(symbols.iter().flat_map(|(_, symbol)| symbol.split_whitespace()));
    let are_lists = Set::from_iter(words.clone()).len() == words.count();
    for (latch, symbol) in &symbols {
        let mut names = Vec::from_iter(symbol.split_whitespace().map(String::from));
        if names.len() > 1 {
            if are_lists {
                draft.rename(*latch, std::mem::replace(&mut names[0], symbol.clone()));
            }
            draft.aliases.insert(*latch, names);
        }
    }
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Draft> {
    while lines.advance()? && lines.line().is_empty() {}
    let (word, rest) = lines.line().split_once([' ', '\t']).unwrap_or_default();
    let are_sizes = |sizes: &Vec<u64>| {
        (5..=9).contains(&sizes.len()) && sizes.iter().all(|&size| size <= u32::MAX.into())
    };
    let sizes =
        whole_numbers(rest).filter(|sizes| matches!(word, "aag" | "aig") && are_sizes(sizes));
    let mut sizes = sizes.ok_or_else(|| lines.unexpected("`aag` or `aig` and five sizes"))?;
    sizes.resize(9, 0);
    let (is_binary, most, gates) = (word == "aig", sizes[0], sizes[4]);
    let counts = [&sizes[1..4], &sizes[5..]].concat();
    let mut draft = Draft::default();
    draft.define("0", Definition::cover(Vec::new()), lines)?;
    let mut reader = Reader { lines, draft, most, is_binary, is_past_lines: false };
    let mut implied = (2..).step_by(2);
    for literal in implied.by_ref().take(counts[0] as usize) {
        let literal = if is_binary { literal } else { reader.row("an input", 1..=1)?[0] };
        reader.define(literal, Definition::Input)?;
    }
    for literal in implied.by_ref().take(counts[1] as usize) {
        reader.latch(literal)?;
    }
    for section in 2..5 {
        for place in 0..counts[section] {
            let literal = reader.row("an output", 1..=1)?[0];
            let operand = reader.operand(literal)?;
            let name = format!("{}{place}", SECTIONS[section]);
            reader.draft.add_output(name, operand, reader.lines)?;
        }
    }
    let outputs = reader.draft.outputs.len();
    reader.draft.constraints = outputs - counts[4] as usize..outputs;
    reader.skip_liveness(counts[5], counts[6])?;
    for literal in implied.take(gates as usize) {
        reader.gate(literal)?;
    }
    let draft = &mut reader.draft;
    for (letter, signals) in [('i', draft.inputs.clone()), ('l', draft.latches.clone())] {
        for (place, signal) in signals.into_iter().enumerate() {
            draft.rename(signal, format!("{letter}{place}"));
        }
    }
    draft.hide_names();
    reader.symbols(&counts)?;
    split_latch_symbols(&mut reader.draft);
    Ok(reader.draft)
}
