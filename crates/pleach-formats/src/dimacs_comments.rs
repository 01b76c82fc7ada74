//! The comments of a CNF file that mean something: names, and the model counters' conventions.

use std::collections::{BTreeMap, BTreeSet};

use pleach_logic::Cnf;

use crate::factor::Factor;
use crate::{Dimacs, Lines, Multiplier, ReadError, Task, excerpt};

/// What an entry of a map takes, beside any text.
const ENTRY_BYTES: usize = 64;

#[derive(Default)]
pub(crate) struct Comments {
    names: BTreeMap<usize, String>,
    /// The variables of both `c p show` and `c ind`.
    shown: Option<Vec<usize>>,
    has_show_line: bool,
    /// How many variables the header says are shown, and its line.
    pub(crate) promised_shown: Option<(usize, u64)>,
    /// What a `c t` line asks for, and its number.
    task: Option<(Task, u64)>,
    weights: BTreeMap<i32, Factor>,
    multiplier: Option<Multiplier>,
    /// The greatest variable that is shown or weighted, and its line.
    greatest: (usize, u64),
    bytes: usize,
}

/// Some tools mark a helper variable with a `$` after its number.
fn variable(word: &str) -> Option<usize> {
    word.trim_end_matches('$').parse().ok()
}

fn unexpected(input: &Lines<'_>, expected: &str) -> ReadError {
    input.fault(format!("expected {expected}, found {}", excerpt(input.line())))
}

impl Comments {
    /// Takes in the present line, which is a comment.
    pub(crate) fn read(&mut self, input: &Lines<'_>) -> Result<(), ReadError> {
        let line = input.line();
        if !line[1..].starts_with(char::is_whitespace) {
            return Ok(());
        }
        let lower = line[1..].to_ascii_lowercase();
        let mut words = lower.split_whitespace();
        match [words.next(), words.next()].map(Option::unwrap_or_default) {
            ["p", "show"] => {
                self.has_show_line = true;
                self.show(input, words)?;
            }
            ["ind", first] if variable(first).is_some() => {
                self.show(input, std::iter::once(first).chain(words))?;
            }
            ["t", name @ ("mc" | "wmc" | "pmc" | "pwmc" | "wpmc")] => {
                let task =
                    Task { is_projected: name.contains('p'), is_weighted: name.contains('w') };
                self.task = Some((task, input.number()));
            }
            ["p", "weight"] => self.weigh(input, words)?,
            ["must", "multiply"] if words.next() == Some("by") => self.multiply(input, words)?,
            [first, second]
                if !second.is_empty()
                    && let Some(variable) = variable(first) =>
            {
                let name = line[1..].trim_start()[first.len()..].trim_start();
                // Prose such as "c 3 features" tends to come before the list of names.
                self.names.insert(variable, name.replace('\t', " "));
            }
            _ => return Ok(()),
        }
        self.bytes += ENTRY_BYTES + 8 * line.len();
        input.check_size(self.bytes)
    }

    fn show<'a>(
        &mut self,
        input: &Lines<'_>,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<(), ReadError> {
        let shown = self.shown.get_or_insert_default();
        for word in words {
            let variable =
                variable(word).ok_or_else(|| unexpected(input, "variables and then 0"))?;
            self.greatest = self.greatest.max((variable, input.number()));
            if variable > 0 {
                shown.push(variable);
            }
        }
        Ok(())
    }

    fn weigh<'a>(
        &mut self,
        input: &Lines<'_>,
        mut words: impl Iterator<Item = &'a str>,
    ) -> Result<(), ReadError> {
        let fault =
            || unexpected(input, "`c p weight LITERAL NUMBER 0`, with an exponent under a million");
        let literal: i32 = words.next().and_then(|word| word.parse().ok()).ok_or_else(fault)?;
        let weight = words.next().and_then(Factor::parse).ok_or_else(fault)?;
        if literal == 0 || words.any(|word| word != "0") {
            return Err(fault());
        }
        self.greatest = self.greatest.max((literal.unsigned_abs() as usize, input.number()));
        if self.weights.insert(literal, weight).is_some_and(|before| before != weight) {
            return Err(input.fault(format!("the literal {literal} has a second weight")));
        }
        Ok(())
    }

    fn multiply<'a>(
        &mut self,
        input: &Lines<'_>,
        mut words: impl Iterator<Item = &'a str>,
    ) -> Result<(), ReadError> {
        let multiplier = words.next().and_then(Multiplier::parse);
        if multiplier.is_none() || words.any(|word| word != "0") {
            return Err(unexpected(input, "`c MUST MULTIPLY BY` and a number such as 16 or 2**4"));
        }
        if self.multiplier.is_some() {
            return Err(unexpected(input, "one multiplier line at most"));
        }
        self.multiplier = multiplier;
        Ok(())
    }

    /// The variables to project on. Beside `c t mc`, `c ind` is only a hint that they decide the rest.
    fn projection(&mut self, input: &mut Lines<'_>, variables: usize) -> Option<Vec<usize>> {
        let shown = self.shown.take()?;
        if let Some(project) = input.options().project {
            return project.then_some(shown);
        }
        let unprojected = self.task.filter(|(task, _)| !task.is_projected).map(|(_, line)| line);
        if unprojected.is_some() && input.options().follow_task {
            return None;
        } else if unprojected.is_none() || BTreeSet::from_iter(&shown).len() == variables {
            return Some(shown);
        }
        let outcome = if self.has_show_line {
            "but `c p show` asks for one, and is followed"
        } else {
            "so `c ind` is passed over"
        };
        input.warn(
            unprojected,
            format!(
                "this `c t` line asks for no projection, {outcome}: give --project yes or --project no"
            ),
        );
        self.has_show_line.then_some(shown)
    }

    pub(crate) fn finish(mut self, input: &mut Lines<'_>, cnf: Cnf) -> Result<Dimacs, ReadError> {
        let ((greatest, line), last) = (self.greatest, cnf.variable_count());
        if greatest > last {
            return Err(input.fault_at(
                Some(line),
                format!("the variable {greatest} is past the header's {last} variables"),
            ));
        }
        let listed = BTreeSet::from_iter(self.shown.iter().flatten()).len();
        if let Some((promised, line)) = self.promised_shown
            && promised != listed
            && !(self.shown.is_none() && promised == last)
        {
            input.warn(
                Some(line),
                format!("the header says {promised} shown variables, but {listed} are listed"),
            );
        }
        let shown = self.projection(input, last);
        let is_weighted = self.task.map_or(!self.weights.is_empty(), |(task, _)| task.is_weighted);
        let is_projected = shown.is_some() || self.task.is_some_and(|(task, _)| task.is_projected);
        self.names.retain(|variable, _| (1..=last).contains(variable));
        for (literal, weight) in self.weights.clone() {
            if let Some(rest) = weight.complement() {
                self.weights.entry(-literal).or_insert(rest);
            }
        }
        let weights = self.weights.iter().map(|(&literal, own)| (literal, own.double())).collect();
        self.weights.retain(|_, weight| weight.tens != 0);
        Ok(Dimacs {
            cnf,
            names: self.names,
            shown,
            weights,
            multiplier: self.multiplier.filter(|own| own.whole() != Some(&1u8.into())),
            task: Task { is_projected, is_weighted },
            warnings: input.take_warnings(),
            wide_weights: self.weights,
        })
    }
}
