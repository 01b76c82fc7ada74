//! Names that are near one that is unknown.

use pleach_base::{Error, Message, Setting, excerpt, message};

/// The most names that are suggested, so that the message stays one line.
const SUGGESTED: usize = 3;

/// How alike two names must be, from 0 to 1: at most half of the longer one may need an edit.
const LIKENESS: f64 = 0.5;

/// What to do about bytes that could not be decoded.
pub fn charset_advice() -> Message {
    message!("give its encoding, such as {}", Setting::Charset.to("windows-1252"))
}

/// Says that there is no `what` of this name, and which of `known` are near it.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
    let folded = |name: &str| name.chars().take(200).collect::<String>().to_lowercase();
    let wanted = folded(name);
    let likeness = |other: &str| {
        let other = folded(other);
        let is_part = other.contains(&wanted)
            || other.trim_start_matches('0') == wanted.trim_start_matches('0');
        let bonus = if is_part { LIKENESS } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&wanted, &other) + bonus
    };
    let mut near: Vec<_> = known.clone().map(|other| (likeness(other), other)).collect();
    near.retain(|&(likeness, _)| likeness >= LIKENESS);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near = Vec::from_iter(near.iter().take(SUGGESTED).map(|(_, other)| excerpt(other)));
    let some = Vec::from_iter(known.clone().take(SUGGESTED).map(excerpt));
    let is_undecoded = |name: &str| name.contains(char::REPLACEMENT_CHARACTER);
    let lack = format!("there is no {what} {}", excerpt(name));
    let hint = match (&near[..], &some[..]) {
        _ if !name.is_ascii() && known.clone().any(is_undecoded) => {
            let cause = "the file has names that could not be decoded";
            return Error::Unsettled(message!("{lack}; {cause}, so {}", charset_advice()));
        }
        ([], []) => String::new(),
        ([], _) => format!("; the names start {}", some.join(", ")),
        _ => format!("; did you mean {}?", near.join(" or ")),
    };
    Error::InvalidArgument(lack + &hint)
}
