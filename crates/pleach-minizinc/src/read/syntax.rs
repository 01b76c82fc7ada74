//! FlatZinc's tokens and expressions.

use pleach_base::{Charge, Limits};
use pleach_core::Error;
use pleach_formats::{Lines, ReadError, excerpt};
use pleach_solver::Domain;

/// No real model nests deeper than this, and the parser recurses, so it bounds the stack.
const MAX_DEPTH: usize = 64;

const MARKS: &str = ",:;=()[]{}";

/// What a token takes once it is part of an expression, and that is evaluated. Half of all tokens are commas.
const TOKEN_BYTES: usize = 64;

/// The limits are looked at for each item, and within a long one after so many tokens. Those take 64 KiB, which is
/// all that can go uncharged.
const TOKENS_AT_ONCE: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Word(String),
    Number(i64),
    /// A float or a string, which only annotations may have.
    Other(&'static str),
    Mark(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Expr {
    Number(i64),
    Set(Domain),
    /// A range, which unlike a set keeps its ends when it is empty.
    Range(i64, i64),
    Name(String),
    /// An item of an array, from 1.
    Item(String, i64),
    List(Vec<Expr>),
    Call(String, Vec<Expr>),
    Other(&'static str),
}

pub(super) struct Parser<'a> {
    pub(super) input: Lines<'a>,
    used: usize,
    /// Those of the present item, and what they take.
    tokens: usize,
    charge: Charge,
    limits: Limits,
    /// The limit that ended the reading, if one did.
    pub(super) reached: Option<Error>,
    pub(super) next: Token,
}

fn number(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let based = |prefix, base| Some((digits.strip_prefix(prefix)?, base));
    let (digits, base) = based("0x", 16).or(based("0o", 8)).unwrap_or((digits, 10));
    i64::try_from(sign * i128::from_str_radix(digits, base).ok()?).ok()
}

/// The token at the start of `rest`, which is not empty, and its length.
fn token(rest: &str) -> Result<(Token, usize), String> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    let word_end = |from: usize| rest[from..].find(ends_word).map_or(rest.len(), |end| from + end);
    let mark = match rest.as_bytes() {
        [b':', b':', ..] => Some("::"),
        [b'.', b'.', ..] => Some(".."),
        bytes => MARKS.bytes().position(|mark| mark == bytes[0]).map(|place| &MARKS[place..=place]),
    };
    if let Some(mark) = mark {
        Ok((Token::Mark(mark), mark.len()))
    } else if rest.strip_prefix('-').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        let end = word_end(1);
        let (word, after) = rest.split_at(end);
        let has_point = after.starts_with('.') && !after.starts_with("..");
        if has_point || (!word.contains('x') && word.contains(['e', 'E'])) {
            let length = rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c));
            return Ok((Token::Other("float"), length.unwrap_or(rest.len())));
        }
        let fault = || format!("expected a number of up to 64 bits, found {}", excerpt(word));
        Ok((Token::Number(number(word).ok_or_else(fault)?), end))
    } else if let Some(text) = rest.strip_prefix('"') {
        let mut is_escaped = false;
        let end = text.find(|c: char| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && c == '\\';
            is_plain && c == '"'
        });
        Ok((Token::Other("string"), end.ok_or("a quotation mark is not closed")? + 2))
    } else if let Some((name, _)) = rest.strip_prefix('\'').and_then(|name| name.split_once('\'')) {
        Ok((Token::Word(rest[..name.len() + 2].into()), name.len() + 2))
    } else if word_end(0) > 0 {
        Ok((Token::Word(rest[..word_end(0)].into()), word_end(0)))
    } else {
        Err(format!("expected FlatZinc, found {}", excerpt(rest)))
    }
}

impl<'a> Parser<'a> {
    /// A parser before its first token.
    pub(super) fn new(input: Lines<'a>, limits: &Limits) -> Self {
        let (charge, limits) = (limits.memory().charge(), limits.clone());
        Self { input, used: 0, tokens: 0, charge, limits, reached: None, next: Token::End }
    }

    /// Ends the reading at a limit.
    pub(super) fn stop(&mut self, error: Error) -> ReadError {
        let cause = format!("{error} while reading");
        self.reached = Some(error);
        self.input.too_large(cause)
    }

    fn check_limits(&mut self) -> Result<(), ReadError> {
        let checked = self.limits.check().and_then(|()| self.charge.set(self.tokens * TOKEN_BYTES));
        checked.map_err(|error| self.stop(error))
    }

    pub(super) fn start_item(&mut self) -> Result<(), ReadError> {
        self.tokens = 0;
        self.check_limits()
    }

    pub(super) fn take(&mut self) -> Result<Token, ReadError> {
        self.tokens += 1;
        if self.tokens.is_multiple_of(TOKENS_AT_ONCE) {
            self.check_limits()?;
        }
        loop {
            let rest = self.input.line()[self.used..].trim_start();
            if !rest.is_empty() && !rest.starts_with('%') {
                let (token, length) = token(rest).map_err(|cause| self.input.fault(cause))?;
                self.used = self.input.line().len() - rest.len() + length;
                if let Token::Word(name) = &token {
                    self.input.check_name(name, Some(self.input.number()))?;
                }
                return Ok(std::mem::replace(&mut self.next, token));
            }
            self.used = 0;
            if !self.input.advance()? {
                return Ok(std::mem::replace(&mut self.next, Token::End));
            }
        }
    }

    pub(super) fn unexpected(&self, expected: &str) -> ReadError {
        let found = match &self.next {
            Token::Word(word) => excerpt(word),
            Token::Number(number) => number.to_string(),
            Token::Other(kind) => format!("a {kind}"),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the file".into(),
        };
        self.input.fault(format!("expected {expected}, found {found}"))
    }

    /// Takes the next token if it is this word or mark.
    pub(super) fn accept(&mut self, text: &str) -> Result<bool, ReadError> {
        let is_next = matches!(&self.next, Token::Word(word) if word == text)
            || matches!(self.next, Token::Mark(mark) if mark == text);
        if is_next { self.take().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), ReadError> {
        if self.accept(text)? { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub(super) fn word(&mut self) -> Result<String, ReadError> {
        let Token::Word(word) = self.next.clone() else { return Err(self.unexpected("a name")) };
        self.take().map(|_| word)
    }

    fn integer(&mut self) -> Result<i64, ReadError> {
        let Token::Number(number) = self.next else {
            return Err(self.unexpected("a whole number"));
        };
        self.take().map(|_| number)
    }

    fn list(&mut self, close: &str, depth: usize) -> Result<Vec<Expr>, ReadError> {
        let mut items = Vec::new();
        while !self.accept(close)? {
            items.push(self.nested(depth + 1)?);
            if !self.accept(",")? {
                return self.expect(close).map(|()| items);
            }
        }
        Ok(items)
    }

    pub(super) fn expr(&mut self) -> Result<Expr, ReadError> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Expr, ReadError> {
        if depth > MAX_DEPTH {
            let cause = format!("the limit of {MAX_DEPTH} levels of nesting was reached");
            return Err(self.input.too_large(cause));
        } else if matches!(self.next, Token::End | Token::Mark(_))
            && !matches!(self.next, Token::Mark("[" | "{"))
        {
            return Err(self.unexpected("a value"));
        }
        Ok(match self.take()? {
            Token::Number(first) if self.accept("..")? => Expr::Range(first, self.integer()?),
            Token::Number(number) => Expr::Number(number),
            Token::Word(word) if word == "true" || word == "false" => {
                Expr::Number((word == "true").into())
            }
            Token::Word(name) if self.accept("(")? => Expr::Call(name, self.list(")", depth)?),
            Token::Word(name) if self.accept("[")? => {
                Expr::Item(name, self.integer().and_then(|index| self.expect("]").map(|()| index))?)
            }
            Token::Word(name) => Expr::Name(name),
            Token::Mark("[") => Expr::List(self.list("]", depth)?),
            Token::Other(kind) => Expr::Other(kind),
            _ => {
                let number = |item| if let Expr::Number(value) = item { Some(value) } else { None };
                let members: Option<_> = self.list("}", depth)?.into_iter().map(number).collect();
                members.map_or(Expr::Other("float"), Expr::Set)
            }
        })
    }

    pub(super) fn annotations(&mut self) -> Result<Vec<Expr>, ReadError> {
        let mut annotations = Vec::new();
        while self.accept("::")? {
            annotations.push(self.expr()?);
        }
        Ok(annotations)
    }
}
