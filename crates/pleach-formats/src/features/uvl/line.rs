//! The parts of one line of UVL: names, cardinalities, attributes and constraints.

use std::sync::Arc;

use pleach_base::decimal::double;

use super::tokens::{Kind, Token};
use crate::error::mismatch;
use crate::features::{Choice, Constraint, Place, Step};
use crate::{Lines, ReadError, Result, excerpt};

/// Attributes are nested no deeper, as their parser recurses.
const DEEPEST: usize = 100;

/// From the one that binds the least. All group to the left, as in UVL's grammar.
const OPERATORS: [&str; 5] = ["<=>", "=>", "|", "&", "!"];

const ARITHMETIC: [&str; 10] = ["==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/"];

/// What the braces after a feature say.
#[derive(Default)]
pub(super) struct Attributes {
    /// A value that is text is NaN.
    pub(super) values: Vec<(String, f64)>,
    pub(super) constraints: Vec<Constraint>,
}

pub(super) struct Cursor<'a, 'i> {
    /// Those that are left.
    pub(super) tokens: &'a [Token<'a>],
    /// That of the last token that was taken, or else of the first.
    pub(super) line: u64,
    pub(super) file: &'a Arc<str>,
    /// What goes before the names of this file's features.
    pub(super) prefix: &'a str,
    pub(super) input: &'a Lines<'i>,
}

impl<'a> Cursor<'a, '_> {
    pub(super) fn place(&self) -> Place {
        Place { file: self.file.clone(), line: self.line }
    }

    pub(super) fn fault(&self, cause: String) -> ReadError {
        self.input.fault_on(self.line, cause)
    }

    pub(super) fn unexpected(&self, expected: &str) -> ReadError {
        match self.tokens.first() {
            Some(found) => self.input.fault_on(found.line, mismatch(expected, found.text)),
            None => self.fault(format!("expected {expected}, but the line ends")),
        }
    }

    pub(super) fn beyond_boolean(&self, what: &str) -> ReadError {
        self.fault(format!("{what} is not supported: Pleach reads UVL's Boolean level"))
    }

    fn take_if(&mut self, suits: impl Fn(&Token<'_>) -> bool) -> Option<Token<'a>> {
        let (&token, rest) = self.tokens.split_first().filter(|(token, _)| suits(token))?;
        (self.tokens, self.line) = (rest, token.line);
        Some(token)
    }

    /// Takes a keyword or a symbol, if that comes next.
    pub(super) fn takes(&mut self, text: &str) -> bool {
        self.take_if(|token| token.text == text).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.takes(symbol) { Ok(()) } else { Err(self.unexpected(symbol)) }
    }

    pub(super) fn expect_end(&self) -> Result<()> {
        if self.tokens.is_empty() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    fn name(&mut self) -> Result<&'a str> {
        let is_name = |token: &Token<'_>| {
            matches!(token.kind, Kind::Word | Kind::Quoted) && !token.content().is_empty()
        };
        let name = self.take_if(is_name).map(|token| token.content());
        name.ok_or_else(|| {
            self.unexpected("a name that starts with a letter or is in double quotes")
        })
    }

    /// Names with dots between them.
    pub(super) fn reference(&mut self) -> Result<Vec<&'a str>> {
        let mut parts = vec![self.name()?];
        while self.takes(".") {
            parts.push(self.name()?);
        }
        Ok(parts)
    }

    fn bound(&mut self) -> Result<usize> {
        let number = self.take_if(|token| token.text.parse::<usize>().is_ok());
        number
            .and_then(|token| token.text.parse().ok())
            .ok_or_else(|| self.unexpected("a number of features"))
    }

    /// The keyword or the cardinality that starts a group.
    pub(super) fn group(&mut self) -> Result<Option<Choice>> {
        let keywords = [
            ("mandatory", Choice::Mandatory),
            ("optional", Choice::Optional),
            ("or", Choice::Or),
            ("alternative", Choice::Alternative),
        ];
        if let Some((_, choice)) = keywords.into_iter().find(|(keyword, _)| self.takes(keyword)) {
            return Ok(Some(choice));
        } else if !self.takes("[") {
            return Ok(None);
        }
        let least = self.bound()?;
        let most = match self.takes("..") {
            true if self.takes("*") => None,
            true => Some(self.bound()?),
            false => Some(least),
        };
        if let Some(most) = most.filter(|&most| most < least) {
            return Err(self.fault(format!("the cardinality [{least}..{most}] is empty")));
        }
        self.expect("]").map(|()| Some(Choice::Between(least, most)))
    }

    /// Entries with commas between them, up to a closing bracket.
    fn list(&mut self, end: &str, mut entry: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.takes(end) {
            entry(self)?;
            if !self.takes(",") && self.tokens.first().is_none_or(|token| token.text != end) {
                return Err(self.unexpected(&format!("a comma or {end}")));
            }
        }
        Ok(())
    }

    /// The value of the attribute `name`. One within another is named `outer.inner`.
    fn value(&mut self, name: &str, depth: usize, found: &mut Attributes) -> Result<()> {
        let value = if depth > DEEPEST {
            return Err(self.fault(format!("the attributes are nested over {DEEPEST} deep")));
        } else if self.takes("{") {
            return self.attributes(&format!("{name}."), depth + 1, found);
        } else if self.takes("[") {
            self.list("]", |cursor| cursor.value(name, depth + 1, &mut Attributes::default()))?;
            f64::NAN
        } else if let Some(token) = self.take_if(|token| token.kind != Kind::Symbol) {
            let text = token.content();
            text.parse::<bool>().ok().map(f64::from).or_else(|| double(text)).unwrap_or(f64::NAN)
        } else {
            1.0
        };
        if found.values.iter().any(|(other, _)| other == name) {
            return Err(self.fault(format!("the attribute {} is given twice", excerpt(name))));
        }
        found.values.push((name.into(), value));
        Ok(())
    }

    /// What follows an opening brace.
    pub(super) fn attributes(
        &mut self,
        prefix: &str,
        depth: usize,
        found: &mut Attributes,
    ) -> Result<()> {
        self.list("}", |cursor| {
            if cursor.takes("constraint") {
                found.constraints.push(cursor.constraint()?);
                Ok(())
            } else if cursor.takes("constraints") {
                cursor.expect("[")?;
                cursor
                    .list("]", |cursor| cursor.constraint().map(|one| found.constraints.push(one)))
            } else {
                let name = cursor.name()?;
                cursor.value(&format!("{prefix}{name}"), depth, found)
            }
        })
    }

    fn operand(&mut self) -> Result<Step> {
        if let Some(truth) = self.take_if(|token| matches!(token.text, "true" | "false")) {
            return Ok(Step::Constant(truth.text == "true"));
        } else if self.take_if(|token| matches!(token.kind, Kind::Number | Kind::Text)).is_some() {
            return Err(self.beyond_boolean("a constraint on numbers or strings"));
        }
        let name = self.reference()?.join(".");
        if self.takes("(") {
            return Err(self.beyond_boolean(&format!("the function {}", excerpt(&name))));
        } else if let Some(token) =
            self.take_if(|token| token.kind == Kind::Number || ARITHMETIC.contains(&token.text))
        {
            return Err(self.beyond_boolean(&format!("arithmetic such as {}", excerpt(token.text))));
        }
        Ok(Step::Feature(format!("{}{name}", self.prefix)))
    }

    /// A formula, up to the first token that cannot go on with it. It is parsed with a stack, so it may be nested to any depth.
    pub(super) fn constraint(&mut self) -> Result<Constraint> {
        let (all, mut steps, mut open) = (self.tokens, Vec::new(), 0);
        // Each waiting operator by its place in `OPERATORS`, with the number of its operands, or none for a bracket.
        let mut waiting: Vec<Option<(usize, usize)>> = Vec::new();
        let release = |waiting: &mut Vec<_>, steps: &mut Vec<Step>, from: usize| {
            let is_due = |top: &mut Option<(usize, usize)>| top.is_some_and(|top| top.0 >= from);
            while let Some((operator, count)) = waiting.pop_if(is_due).flatten() {
                let all = [Step::Iff, Step::Implies, Step::Or(count), Step::And(count), Step::Not];
                steps.push(all[operator].clone());
            }
        };
        loop {
            while let Some(token) = self.take_if(|token| matches!(token.text, "!" | "(")) {
                open += usize::from(token.text == "(");
                waiting.push((token.text == "!").then_some((OPERATORS.len() - 1, 1)));
            }
            steps.push(self.operand()?);
            while open > 0 && self.takes(")") {
                release(&mut waiting, &mut steps, 0);
                waiting.pop();
                open -= 1;
            }
            let Some(operator) = OPERATORS[..4].iter().position(|symbol| self.takes(symbol)) else {
                break;
            };
            let takes_many = matches!(OPERATORS[operator], "|" | "&");
            release(&mut waiting, &mut steps, operator + usize::from(takes_many));
            match waiting.last_mut() {
                Some(Some((same, count))) if *same == operator => *count += 1,
                _ => waiting.push(Some((operator, 2))),
            }
        }
        if open > 0 {
            return Err(self.unexpected("an operator or )"));
        }
        release(&mut waiting, &mut steps, 0);
        let written = all[..all.len() - self.tokens.len()].iter();
        let text = String::from_iter(
            written.flat_map(|token| [if token.is_spaced { " " } else { "" }, token.text]),
        );
        Ok(Constraint {
            steps,
            text: text.trim().into(),
            place: Place { line: all[0].line, ..self.place() },
        })
    }
}
