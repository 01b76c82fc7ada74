//! The comments of a CNF file that mean something: names, and the model counters' conventions.

use std::collections::{BTreeMap, BTreeSet};
use std::str::SplitWhitespace;

use pleach_base::{Factor, Setting, message};
use pleach_logic::Cnf;
use pleach_names::{LiteralWeights, Multiplier, WeightsUse};

use super::names::{Numbered, names};
use super::{Dimacs, Task};
use crate::options::either;
use crate::{Lines, Result};

/// What an entry of a map takes, beside any text.
const ENTRY_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Comments {
    numbered: Vec<Numbered>,
    /// The variables of both `c p show` and `c ind`.
    shown: Option<Vec<usize>>,
    /// Those of `c p show` alone, if there is such a line.
    of_show_lines: Option<BTreeSet<usize>>,
    /// How many variables the header says are shown, and its line.
    pub(super) promised_shown: Option<(usize, u64)>,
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

impl Comments {
    /// Takes in the present line, which is a comment.
    pub(super) fn read(&mut self, input: &Lines<'_>) -> Result<()> {
        let line = input.line();
        if !line[1..].starts_with(char::is_whitespace) {
            return Ok(());
        }
        let lower = line[1..].to_ascii_lowercase();
        let mut words = lower.split_whitespace();
        match [words.next(), words.next()].map(Option::unwrap_or_default) {
            ["p", "show"] => {
                let before = self.shown.as_ref().map_or(0, Vec::len);
                self.show(input, words)?;
                let added = self.shown.iter().flatten().skip(before);
                self.of_show_lines.get_or_insert_default().extend(added);
            }
            ["ind", first] if variable(first).is_some() => {
                self.show(input, std::iter::once(first).chain(words))?;
            }
            ["t", name @ ("mc" | "wmc" | "pmc" | "pwmc" | "wpmc")] => {
                let task =
                    Task { is_projected: name.contains('p'), is_weighted: name.contains('w') };
                let first = self.task.replace((task, input.number()));
                if let Some((_, line)) = first.filter(|first| first.0 != task) {
                    let cause = format!("this `c t` line contradicts that on line {line}");
                    return Err(input.fault(cause));
                }
            }
            ["p", "weight"] => self.weigh(input, words)?,
            ["must", "multiply"] if words.next() == Some("by") => self.multiply(input, words)?,
            [first, second]
                if !second.is_empty()
                    && let Some(variable) = variable(first) =>
            {
                let name = line[1..].trim_start()[first.len()..].trim_start();
                let text = name.replace('\t', " ");
                self.numbered.push(Numbered { number: variable, text, line: input.number() });
            }
            _ => return Ok(()),
        }
        self.bytes += ENTRY_BYTES + 8 * line.len();
        input.check_size(self.bytes)
    }

    fn show<'a>(&mut self, input: &Lines<'_>, words: impl Iterator<Item = &'a str>) -> Result<()> {
        let shown = self.shown.get_or_insert_default();
        for word in words {
            let variable =
                variable(word).ok_or_else(|| input.unexpected("variables and then 0"))?;
            self.greatest = self.greatest.max((variable, input.number()));
            if variable > 0 {
                shown.push(variable);
            }
        }
        Ok(())
    }

    fn weigh(&mut self, input: &Lines<'_>, mut words: SplitWhitespace<'_>) -> Result<()> {
        let fault = || {
            input.unexpected("`c p weight LITERAL NUMBER 0`, with a decimal or a fraction, and an exponent under a million")
        };
        let literal: i32 = words.next().and_then(|word| word.parse().ok()).ok_or_else(fault)?;
        let text = words.next().ok_or_else(fault)?;
        let weight = Factor::parse(text).ok_or_else(fault)?;
        if literal == 0 || words.any(|word| word != "0") {
            return Err(fault());
        }
        self.greatest = self.greatest.max((literal.unsigned_abs() as usize, input.number()));
        if self.weights.get(&literal).is_some_and(|before| *before != weight) {
            return Err(input.fault(format!("the literal {literal} has a second weight")));
        }
        self.weights.insert(literal, weight);
        Ok(())
    }

    fn multiply(&mut self, input: &Lines<'_>, mut words: SplitWhitespace<'_>) -> Result<()> {
        let multiplier = words.next().and_then(Multiplier::parse);
        if multiplier.is_none() || words.any(|word| word != "0") {
            return Err(input.unexpected("`c MUST MULTIPLY BY` and a number such as 16 or 2**4"));
        }
        if self.multiplier.is_some() {
            return Err(input.unexpected("one multiplier line at most"));
        }
        self.multiplier = multiplier;
        Ok(())
    }

    /// The variables to project on. Beside `c t mc`, `c ind` is only a hint that they decide the rest.
    fn projection(&mut self, input: &Lines<'_>, variables: usize) -> Result<Option<Vec<usize>>> {
        let Some(shown) = self.shown.take() else { return Ok(None) };
        if input.options().project != Some(false)
            && let Some(listed) = &self.of_show_lines
            && let Some(stray) = shown.iter().find(|variable| !listed.contains(variable))
        {
            let cause = format!(
                "`c ind` lists the variable {stray} and `c p show` does not: remove one of the two"
            );
            return Err(input.fault_at(None, cause));
        } else if let Some(project) = input.options().project {
            return Ok(project.then_some(shown));
        }
        let Some((_, line)) = self.task.filter(|(task, _)| !task.is_projected) else {
            return Ok(Some(shown));
        };
        if self.of_show_lines.is_some()
            && !input.options().follow_task
            && BTreeSet::from_iter(&shown).len() < variables
        {
            let cause = message!(
                "this `c t` line asks for no projection, but `c p show` asks for one: give {}",
                either(Setting::Project, "yes", "no")
            );
            return Err(input.fault_on(line, cause));
        }
        Ok(None)
    }

    /// `clauses` is the number that the header has.
    pub(super) fn finish(
        mut self,
        input: &mut Lines<'_>,
        cnf: Cnf,
        clauses: usize,
    ) -> Result<Dimacs> {
        let ((greatest, line), last) = (self.greatest, cnf.variable_count());
        if greatest > last {
            let cause = format!("the variable {greatest} is past the header's {last} variables");
            return Err(input.fault_on(line, cause));
        }
        let listed = BTreeSet::from_iter(self.shown.iter().flatten()).len();
        if let Some((promised, line)) = self.promised_shown
            && promised != listed
            && !(self.shown.is_none() && promised == last)
            && !input.options().ignore_header
        {
            let cause = message!(
                "the header says {promised} shown variables, but {listed} are listed: if the list is right, give {}",
                Setting::IgnoreHeader
            );
            return Err(input.fault_on(line, cause));
        }
        let shown = self.projection(input, last)?;
        let is_weighted = self.task.map_or(!self.weights.is_empty(), |(task, _)| task.is_weighted);
        let is_projected = shown.is_some() || self.task.is_some_and(|(task, _)| task.is_projected);
        let usage = match self.task {
            _ if input.options().unweighted => WeightsUse::Ignored,
            Some(_) if is_weighted => WeightsUse::Counted,
            Some(_) => WeightsUse::Ignored,
            None => WeightsUse::Unstated,
        };
        let names = names(&self.numbered, last, clauses);
        let undecoded = |name: &&Numbered| input.check_name(&name.text, Some(name.line)).err();
        let undecoded = names.values().find_map(undecoded);
        let lacks_other = |literal: &i32| !self.weights.contains_key(&-literal);
        for literal in Vec::from_iter(self.weights.keys().copied().filter(lacks_other)) {
            let Some(rest) = self.weights[&literal].complement() else { continue };
            self.bytes += rest.heap_bytes();
            input.check_size(self.bytes)?;
            self.weights.insert(-literal, rest);
        }
        let by_place = |(literal, weight): (i32, Factor)| {
            ((literal.unsigned_abs() as usize - 1, i64::from(literal > 0)), weight)
        };
        let entries = self.weights.into_iter().map(by_place).collect();
        Ok(Dimacs {
            cnf,
            shown,
            weights: LiteralWeights { entries, multiplier: None, usage },
            multiplier: self.multiplier.and_then(Multiplier::unless_one),
            task: Task { is_projected, is_weighted },
            warnings: input.take_warnings(),
            named: names.iter().map(|(&variable, name)| (variable, name.text.clone())).collect(),
            undecoded,
            is_determined: false,
        })
    }
}
