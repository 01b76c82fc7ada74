//! The BENCH format of the ISCAS circuits, with the forms that ABC writes.

use pleach_logic::netlist::Start;

use super::clocks::Trigger;
use super::draft::{Definition, Draft, Logic, Operand};
use crate::error::mismatch;
use crate::{InitialValue, Lines, Result, excerpt};

/// The most inputs of a `LUT`. Each row of its table may become a cube, and 16 give 65,536 rows.
const MAX_TABLE_INPUTS: usize = 16;

/// The word before the brackets, and the names within them. A constant has none.
fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    let Some((word, rest)) = text.split_once('(') else { return Some((text.trim(), Vec::new())) };
    let names = Vec::from_iter(rest.strip_suffix(')')?.split(',').map(str::trim));
    names.iter().all(|name| is_name(name)).then_some((word.trim(), names))
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c == '=' || c == ',')
}

/// A truth table in hexadecimal digits. The first operand is the lowest bit of a row's number.
fn table(digits: &str, operands: &[Operand]) -> Option<Logic> {
    let digits = digits.trim().strip_prefix("0X")?;
    if digits.is_empty() || operands.len() > MAX_TABLE_INPUTS {
        return None;
    }
    let mut cubes = Vec::new();
    for (place, digit) in digits.chars().rev().enumerate() {
        let digit = digit.to_digit(16)?;
        for row in (0..4).filter(|bit| digit >> bit & 1 == 1).map(|bit| 4 * place + bit) {
            // With one input, a table is written twice over to fill its digit.
            if row >> operands.len() == 0 {
                let literal = |(bit, &input): (usize, &Operand)| input ^ (row >> bit & 1 == 0);
                cubes.push(operands.iter().enumerate().map(literal).collect());
            } else if place > 0 {
                return None;
            }
        }
    }
    Some(Logic::Cover(cubes))
}

fn definition(word: &str, names: &[&str], start: Start, draft: &mut Draft) -> Option<Definition> {
    let word = word.to_uppercase();
    if let ("DFF", [next]) | ("DFFRSE", [next, "gnd", "gnd", "gnd", "gnd"]) = (&*word, names) {
        let next = draft.signal(next);
        return Some(Definition::Latch { next, start, trigger: Trigger::Implicit });
    }
    let operands = Vec::from_iter(names.iter().map(|name| draft.signal(name)));
    let logic = match (&*word, operands.len()) {
        ("AND" | "NAND", 1..) | ("BUF" | "BUFF" | "NOT" | "INV", 1) | ("VDD", 0) => {
            Logic::Cover(vec![operands])
        }
        ("OR" | "NOR", 1..) | ("GND", 0) => {
            Logic::Cover(operands.into_iter().map(|input| vec![input]).collect())
        }
        ("XOR" | "XNOR" | "NXOR", 1..) => Logic::Parity(operands),
        _ => table(word.strip_prefix("LUT")?, &operands)?,
    };
    let is_negated = matches!(&*word, "NAND" | "NOR" | "NOT" | "INV" | "XNOR" | "NXOR");
    Some(Definition::Gate { logic, is_negated })
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Draft> {
    let mut draft = Draft::default();
    // The format has no initial values, and the published results for its benchmarks start from 0.
    let is_free = lines.options().initial == Some(InitialValue::Any);
    let start = if is_free { Start::Either } else { Start::At(false) };
    while lines.advance()? {
        let text = lines.line().split('#').next().unwrap_or_default().trim_end();
        if text.is_empty() {
            continue;
        }
        draft.line = Some(lines.number());
        let (target, right) =
            text.split_once('=').map_or((None, text), |(name, right)| (Some(name.trim()), right));
        let expected = "INPUT(name), OUTPUT(name) or name = GATE(names)";
        let unexpected = || lines.fault(mismatch(expected, text));
        let (word, names) = call(right).ok_or_else(unexpected)?;
        match (target, &names[..]) {
            (None, [name]) if word.eq_ignore_ascii_case("input") => {
                draft.define(name, Definition::Input, lines)?
            }
            (None, [name]) if word.eq_ignore_ascii_case("output") => {
                let signal = draft.signal(name);
                draft.add_output((*name).into(), signal, lines)?;
            }
            (Some(name), _) if is_name(name) => {
                let Some(gate) = definition(word, &names, start, &mut draft) else {
                    let known = "AND, NAND, OR, NOR, XOR, XNOR, NOT, BUFF, DFF and LUT";
                    let (word, inputs) = (excerpt(word), names.len());
                    let cause = format!(
                        "there is no gate {word} of {inputs} inputs: the gates are {known}"
                    );
                    return Err(lines.fault(cause));
                };
                draft.define(name, gate, lines)?;
            }
            _ => return Err(unexpected()),
        }
    }
    Ok(draft)
}
