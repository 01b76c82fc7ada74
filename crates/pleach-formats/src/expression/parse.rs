//! From text to postfix order, with a stack of operators and no recursion.

use std::iter::Peekable;

use pleach_core::BinaryOp;

use super::{Comparison, Expression, ExpressionError, Item, Word};
use crate::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Open,
    Close,
    OpenSet,
    CloseSet,
    Comma,
    In,
    Not,
    Apply(BinaryOp),
    Compare(Comparison),
}

const fn compare(less: bool, equal: bool, greater: bool) -> Sign {
    Sign::Compare(Comparison { less, equal, greater })
}

/// No spelling stands after one that it starts with.
const SIGNS: [(&[&str], Sign); 18] = [
    (&["<->", "<=>", "↔", "⇔"], Sign::Apply(BinaryOp::Iff)),
    (&["->", "=>", "→", "⇒"], Sign::Apply(BinaryOp::Implies)),
    (&["&&", "&", "/\\", "∧", "and"], Sign::Apply(BinaryOp::And)),
    (&["||", "|", "\\/", "∨", "or"], Sign::Apply(BinaryOp::Or)),
    (&["^", "⊕", "xor"], Sign::Apply(BinaryOp::Xor)),
    (&["!=", "<>", "≠"], compare(true, false, true)),
    (&["<=", "≤"], compare(true, true, false)),
    (&[">=", "≥"], compare(false, true, true)),
    (&["==", "="], compare(false, true, false)),
    (&["<"], compare(true, false, false)),
    (&[">"], compare(false, false, true)),
    (&["!", "~", "¬", "not"], Sign::Not),
    (&["in"], Sign::In),
    (&["("], Sign::Open),
    (&[")"], Sign::Close),
    (&["{"], Sign::OpenSet),
    (&["}"], Sign::CloseSet),
    (&[","], Sign::Comma),
];

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// A word, with the sign that it spells if it does. The last token is an empty word.
type Token = (Word, Option<Sign>);

fn spellings() -> impl Iterator<Item = (&'static str, Sign)> {
    SIGNS.iter().flat_map(|&(spellings, sign)| spellings.iter().map(move |&text| (text, sign)))
}

/// The sign that the text starts with, unless that is spelt with letters.
fn symbol(text: &str) -> Option<(&'static str, Sign)> {
    spellings().find(|(sign, _)| text.starts_with(sign) && !sign.starts_with(char::is_alphabetic))
}

/// The length of the plain word at the start. Anything may stand in its square brackets.
fn word_length(text: &str) -> usize {
    let mut depth = 0usize;
    for (place, character) in text.char_indices() {
        match character {
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 && (character.is_whitespace() || symbol(&text[place..]).is_some()) => {
                return place;
            }
            _ => {}
        }
    }
    text.len()
}

/// What stands before the closing quote, and the text after that.
fn unquote(mut text: &str, quote: char) -> Option<(String, &str)> {
    let mut name = String::new();
    loop {
        let (part, rest) = text.split_once(quote)?;
        name += part;
        let Some(rest) = rest.strip_prefix(quote) else { return Some((name, rest)) };
        name.push(quote);
        text = rest;
    }
}

/// How tightly an operator binds. An open bracket holds back all others.
fn tightness(sign: Sign) -> u8 {
    match sign {
        Sign::Not => 6,
        Sign::Apply(BinaryOp::And) => 5,
        Sign::Apply(BinaryOp::Xor) => 4,
        Sign::Apply(BinaryOp::Or) => 3,
        Sign::Apply(BinaryOp::Implies) => 2,
        Sign::Apply(_) => 1,
        _ => 0,
    }
}

struct Parser {
    parsed: Expression,
    tokens: Peekable<std::vec::IntoIter<Token>>,
    /// The operators and the brackets that wait, with their columns.
    waiting: Vec<(Sign, usize)>,
}

impl Parser {
    fn next(&mut self) -> Token {
        self.tokens.next().unwrap_or_else(|| {
            let column = self.parsed.text.chars().count() + 1;
            (Word { text: String::new(), column, is_quoted: false }, None)
        })
    }

    fn unexpected(&self, wanted: &str, found: &Word) -> ExpressionError {
        let text = if is_end(found) { "the end".into() } else { excerpt(&found.text) };
        self.parsed.fault(found.column, format!("expected {wanted}, found {text}"))
    }

    fn value(&mut self) -> Result<Word, ExpressionError> {
        match self.next() {
            (word, None) if !is_end(&word) => Ok(word),
            (word, _) => Err(self.unexpected("a value", &word)),
        }
    }

    fn set(&mut self) -> Result<Vec<Word>, ExpressionError> {
        let is_braced = self.tokens.next_if(|token| token.1 == Some(Sign::OpenSet)).is_some();
        let mut values = vec![self.value()?];
        while is_braced
            && let (word, sign) = self.next()
            && sign != Some(Sign::CloseSet)
        {
            if sign != Some(Sign::Comma) {
                return Err(self.unexpected("a comma or }", &word));
            }
            values.push(self.value()?);
        }
        Ok(values)
    }

    /// Any signs that open an operand, and then a name with any comparison.
    fn operand(&mut self) -> Result<(), ExpressionError> {
        let name = loop {
            match self.next() {
                (word, Some(sign @ (Sign::Open | Sign::Not))) => {
                    self.waiting.push((sign, word.column))
                }
                (word, None) if !is_end(&word) => break word,
                (word, _) => return Err(self.unexpected("a name", &word)),
            }
        };
        let sign = self.tokens.next_if(|next| matches!(next.1, Some(Sign::Compare(_) | Sign::In)));
        let item = match (sign, name.text.to_lowercase().parse()) {
            (Some((_, Some(Sign::Compare(comparison)))), _) => {
                Item::Compared(name, comparison, self.value()?)
            }
            (Some(_), _) => Item::Among(name, self.set()?),
            (None, Ok(constant)) if !name.is_quoted => Item::Constant(constant),
            (None, _) => Item::Boolean(name),
        };
        self.parsed.items.push(item);
        Ok(())
    }

    /// Applies the operators that bind more tightly than `least`.
    fn settle(&mut self, least: u8) {
        while let Some((sign, _)) = self.waiting.pop_if(|(sign, _)| tightness(*sign) > least) {
            let item = if let Sign::Apply(op) = sign { Item::Apply(op) } else { Item::Not };
            self.parsed.items.push(item);
        }
    }

    fn run(mut self) -> Result<Expression, ExpressionError> {
        self.operand()?;
        loop {
            match self.next() {
                (word, Some(sign @ Sign::Apply(op))) => {
                    self.settle(tightness(sign) - u8::from(op != BinaryOp::Implies));
                    self.waiting.push((sign, word.column));
                    self.operand()?;
                }
                (word, Some(Sign::Close)) => {
                    self.settle(0);
                    let fault = || self.parsed.fault(word.column, "this bracket closes none");
                    self.waiting.pop().ok_or_else(fault)?;
                }
                (word, _) if is_end(&word) => break,
                (word, _) => {
                    return Err(self.unexpected("an operator, or a whole name in quotes", &word));
                }
            }
        }
        self.settle(0);
        match self.waiting.pop() {
            Some((_, column)) => Err(self.parsed.fault(column, "this bracket is never closed")),
            None => Ok(self.parsed),
        }
    }
}

fn is_end(word: &Word) -> bool {
    word.text.is_empty() && !word.is_quoted
}

impl Expression {
    fn tokens(&self) -> Result<Vec<Token>, ExpressionError> {
        let (mut tokens, mut rest, mut column) = (Vec::new(), &self.text[..], 1);
        while let Some(first) = rest.chars().next() {
            let word = |text: &str| Word { text: text.into(), column, is_quoted: false };
            let after = if first.is_whitespace() {
                &rest[first.len_utf8()..]
            } else if let Some((text, sign)) = symbol(rest) {
                tokens.push((word(text), Some(sign)));
                &rest[text.len()..]
            } else if let Some(&(_, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
                let quoted = unquote(&rest[first.len_utf8()..], close);
                let (text, after) =
                    quoted.ok_or_else(|| self.fault(column, "this quote is never closed"))?;
                tokens.push((Word { text, column, is_quoted: true }, None));
                after
            } else {
                let (text, after) = rest.split_at(word_length(rest));
                let sign = spellings().find(|(spelling, _)| spelling.eq_ignore_ascii_case(text));
                tokens.push((word(text), sign.map(|(_, sign)| sign)));
                after
            };
            column += rest[..rest.len() - after.len()].chars().count();
            rest = after;
        }
        Ok(tokens)
    }

    /// Reads an expression. Its names are looked up when it is built.
    pub fn parse(text: &str) -> Result<Self, ExpressionError> {
        let parsed = Self { text: text.into(), items: Vec::new() };
        let tokens = parsed.tokens()?.into_iter().peekable();
        Parser { tokens, parsed, waiting: Vec::new() }.run()
    }
}
