//! UVL as lines of tokens. A line goes on for as long as a bracket is open.

use crate::{Lines, Result, excerpt};

/// Longer ones come before those that they start with.
const SYMBOLS: [&str; 24] = [
    "<=>", "=>", "==", "!=", "<=", ">=", "..", "!", "&", "|", "<", ">", "+", "-", "*", "/", "(",
    ")", "[", "]", "{", "}", ",", ".",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name or a keyword.
    Word,
    /// A name in double quotes.
    Quoted,
    /// Text in single quotes.
    Text,
    Number,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// As it was written, with any quotes.
    pub(super) text: &'a str,
    pub(super) line: u64,
    /// Whether there is space before it.
    pub(super) is_spaced: bool,
}

impl<'a> Token<'a> {
    /// Without its quotes.
    pub(super) fn content(&self) -> &'a str {
        match self.kind {
            Kind::Quoted | Kind::Text => &self.text[1..self.text.len() - 1],
            _ => self.text,
        }
    }
}

pub(super) struct Line<'a> {
    /// The white space that it starts with.
    pub(super) indentation: &'a str,
    /// There is at least one.
    pub(super) tokens: Vec<Token<'a>>,
}

fn is_in_word(character: char) -> bool {
    // Combining marks are how some systems save accents.
    character.is_alphanumeric()
        || "_#§%?\\';\u{fffd}".contains(character)
        || ('\u{300}'..='\u{36f}').contains(&character)
}

/// The length of the number that a text starts with, if it does. Letters right after the digits are taken too.
fn number_length(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if !starts_with_digit(unsigned.strip_prefix('.').unwrap_or(unsigned)) {
        return None;
    }
    let goes_on = |&(at, character): &(usize, char)| match character {
        '.' => starts_with_digit(&text[at + 1..]),
        '-' | '+' => at == 0 || text[..at].ends_with(['e', 'E']),
        _ => is_in_word(character),
    };
    Some(text.char_indices().find(|pair| !goes_on(pair)).map_or(text.len(), |(at, _)| at))
}

/// The kind and the length of the token that a text starts with.
fn token(text: &str, first: char) -> Result<(Kind, usize), String> {
    if let '"' | '\'' = first {
        let end = text[1..].find([first, '\n']).filter(|&end| text[1 + end..].starts_with(first));
        let end = end.ok_or(format!("the quote {first} is not closed on its line"))?;
        Ok((if first == '"' { Kind::Quoted } else { Kind::Text }, end + 2))
    } else if let Some(length) = number_length(text) {
        Ok((Kind::Number, length))
    } else if first.is_alphabetic() || matches!(first, '_' | char::REPLACEMENT_CHARACTER) {
        Ok((Kind::Word, text.find(|c| !is_in_word(c)).unwrap_or(text.len())))
    } else {
        let symbol = SYMBOLS.iter().find(|symbol| text.starts_with(**symbol));
        let fault = || {
            format!(
                "{} has no meaning here: a name with it needs double quotes",
                excerpt(&first.to_string())
            )
        };
        symbol.map(|symbol| (Kind::Symbol, symbol.len())).ok_or_else(fault)
    }
}

fn indentation(text: &str) -> &str {
    &text[..text.find(|c: char| c == '\n' || !c.is_whitespace()).unwrap_or(text.len())]
}

/// The lines that have any token.
pub(super) fn lines<'a>(mut rest: &'a str, input: &Lines<'_>) -> Result<Vec<Line<'a>>> {
    let (mut lines, mut tokens, mut open) = (Vec::new(), Vec::new(), Vec::<Token<'_>>::new());
    let (mut line, mut indented, mut is_spaced, mut bytes) = (1, indentation(rest), false, 0);
    while let Some(first) = rest.chars().next() {
        let skipped = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            4 + comment
                .find("*/")
                .ok_or_else(|| input.fault_on(line, "the comment /* is not closed"))?
        } else if first.is_whitespace() || first == '\u{1a}' {
            first.len_utf8()
        } else {
            let (kind, length) = token(rest, first).map_err(|cause| input.fault_on(line, cause))?;
            let token = Token { kind, text: &rest[..length], line, is_spaced };
            match token.text {
                "(" | "[" | "{" => open.push(token),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
            tokens.push(token);
            bytes += 4 * size_of::<Token<'_>>();
            input.check_size(bytes)?;
            (rest, is_spaced) = (&rest[length..], false);
            continue;
        };
        line += rest[..skipped].matches('\n').count() as u64;
        (rest, is_spaced) = (&rest[skipped..], true);
        if first == '\n' && open.is_empty() {
            let ended = Line { indentation: indented, tokens: std::mem::take(&mut tokens) };
            lines.extend(Some(ended).filter(|line| !line.tokens.is_empty()));
            indented = indentation(rest);
        }
    }
    if let Some(Token { text, line, .. }) = open.first() {
        return Err(input.fault_on(*line, format!("the bracket {text} is not closed")));
    }
    lines.extend((!tokens.is_empty()).then_some(Line { indentation: indented, tokens }));
    Ok(lines)
}
