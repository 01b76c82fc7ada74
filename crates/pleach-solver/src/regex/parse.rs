//! The syntax of regular expressions over numbers, which is MiniZinc's.

use pleach_base::{Ranges, Span, excerpt};
use pleach_core::{Error, Result};

/// Deeper nesting is refused, as the tree is built and read by recursion.
const MAX_DEPTH: usize = 200;

pub(super) enum Pattern {
    /// One value of these.
    Values(Ranges),
    Sequence(Vec<Pattern>),
    Alternatives(Vec<Pattern>),
    /// The least and the most repetitions.
    Repeat(Box<Pattern>, usize, usize),
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    names: &'a [(&'a str, i64)],
}

pub(super) fn parse(text: &str, names: &[(&str, i64)]) -> Result<Pattern> {
    let mut parser = Parser { text, rest: text, names };
    let pattern = parser.alternatives(0)?;
    if parser.peek().is_some() { Err(parser.error("this `)` closes nothing")) } else { Ok(pattern) }
}

impl Parser<'_> {
    fn error(&self, cause: &str) -> Error {
        let place = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        Error::InvalidArgument(format!("at character {place} of the regular expression: {cause}"))
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let is_next = self.peek() == Some(symbol);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.error(&format!("expected `{symbol}`"))) }
    }

    fn alternatives(&mut self, depth: usize) -> Result<Pattern> {
        if depth > MAX_DEPTH {
            return Err(self.error(&format!("parentheses are nested over {MAX_DEPTH} deep")));
        }
        let mut all = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                let atom = self.atom(depth)?;
                sequence.push(self.repeated(atom)?);
            }
            all.push(Pattern::Sequence(sequence));
            if !self.eat('|') {
                return Ok(Pattern::Alternatives(all));
            }
        }
    }

    fn atom(&mut self, depth: usize) -> Result<Pattern> {
        if self.eat('(') {
            let inner = self.alternatives(depth + 1)?;
            self.expect(')').map(|()| inner)
        } else if self.eat('.') {
            Ok(Pattern::Values(Span::ENDLESS.into()))
        } else if self.eat('[') {
            self.class().map(Pattern::Values)
        } else {
            Ok(Pattern::Values(Span::of(self.value()?).into()))
        }
    }

    fn repeated(&mut self, atom: Pattern) -> Result<Pattern> {
        let (least, most) = if self.eat('*') {
            (0, usize::MAX)
        } else if self.eat('+') {
            (1, usize::MAX)
        } else if self.eat('?') {
            (0, 1)
        } else if self.eat('{') {
            self.counts()?
        } else {
            return Ok(atom);
        };
        Ok(Pattern::Repeat(Box::new(atom), least, most))
    }

    /// What follows the `{` of `{2}`, `{2,}` or `{2,5}`.
    fn counts(&mut self) -> Result<(usize, usize)> {
        let least = self.count()?;
        let most = if !self.eat(',') {
            least
        } else if self.peek() == Some('}') {
            usize::MAX
        } else {
            self.count()?
        };
        if most < least {
            return Err(self.error("the second count is less than the first"));
        }
        self.expect('}').map(|()| (least, most))
    }

    fn count(&mut self) -> Result<usize> {
        self.peek();
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = self.rest[..self.rest.len() - rest.len()].parse();
        let count = count.map_err(|_| self.error("expected a number of repetitions"))?;
        self.rest = rest;
        Ok(count)
    }

    /// What follows the `[` of `[1 3-5]` or `[^2]`.
    fn class(&mut self) -> Result<Ranges> {
        let (is_negated, mut spans) = (self.eat('^'), Vec::new());
        while spans.is_empty() || !self.eat(']') {
            if self.peek().is_none() {
                return Err(self.error("expected `]`"));
            }
            let first = self.value()?;
            // In `[1 -3]` the dash is a sign, and in `[1-3]` and `[1 - 3]` it makes a range.
            let is_sign = self.rest.starts_with(char::is_whitespace)
                && self
                    .rest
                    .trim_start()
                    .strip_prefix('-')
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            let last = if !is_sign && self.eat('-') { self.value()? } else { first };
            if last < first {
                return Err(self.error("the range ends below its start"));
            }
            spans.push(Span::new(first.into(), last.into()));
        }
        let values = Ranges::from_iter(spans);
        Ok(if is_negated { values.complement() } else { values })
    }

    /// A number or a name.
    fn value(&mut self) -> Result<i64> {
        self.peek();
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let rest = unsigned.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let word = &self.rest[..self.rest.len() - rest.len()];
        let named = self.names.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
        let Some(value) = named.or_else(|| word.parse().ok()) else {
            return Err(self.error(&match word {
                "" => "expected a value".into(),
                _ => format!(
                    "{} is neither a number nor one of the given names. Put spaces between values",
                    excerpt(word)
                ),
            }));
        };
        self.rest = rest;
        Ok(value)
    }
}
