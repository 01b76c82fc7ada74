//! Finding variables and values by the names that people give.

use pleach_base::Map;
use pleach_core::{Error, Result, Var};

use super::{Archive, Label, Values};
use crate::excerpt;
use crate::suggest::unknown;

/// The note of a graph in which this name is one vertex's id and another's label. The name of an edge,
/// which is made of ids, then does not win over an alias that is made of labels.
pub(super) const IDS_AND_LABELS: &str = "an id and a label";

/// Looks up the labels of an archive: by name, then by alias, then by a name's first word.
#[derive(Debug)]
pub struct Finder<'a> {
    labels: &'a [Label],
    /// For each text: how it matches, from 0 for a name, and the first two labels that it matches so.
    matches: Map<&'a str, (u8, &'a Label, Option<&'a Label>)>,
    mixes_ids_and_labels: bool,
}

impl Archive {
    /// An index of the labels.
    pub fn finder(&self) -> Finder<'_> {
        let mut matches = Map::default();
        let mixes_ids_and_labels = self.notes.contains_key(IDS_AND_LABELS);
        let by_alias = if mixes_ids_and_labels { 0 } else { 1 };
        for label in &self.labels {
            let aliases = label.aliases.iter().map(|alias| (by_alias, alias.as_str()));
            let first_word = label.name.split_whitespace().next().map(|word| (2, word));
            for (way, text) in
                [(0, label.name.as_str())].into_iter().chain(aliases).chain(first_word)
            {
                let known = matches.entry(text).or_insert((way, label, None));
                if way < known.0 {
                    *known = (way, label, None);
                } else if way == known.0 && known.1.var != label.var {
                    known.2.get_or_insert(label);
                }
            }
        }
        Finder { labels: &self.labels, matches, mixes_ids_and_labels }
    }
}

/// The value of a label that `text` names. A Boolean value is 0, 1, false or true.
pub fn value_named(label: &Label, text: &str) -> Result<u32> {
    let text = text.trim();
    let value = match &label.values {
        Values::Boolean => ["0", "1", "false", "true"]
            .iter()
            .position(|own| own.eq_ignore_ascii_case(text))
            .map(|place| place % 2),
        Values::From(first) => text
            .parse::<i128>()
            .ok()
            .and_then(|number| number.checked_sub((*first).into())?.try_into().ok()),
        Values::Named(names) => names
            .iter()
            .position(|own| own == text)
            .or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(text))),
    };
    let value = value.filter(|&value| value < label.var.size() as usize).ok_or_else(|| {
        let (first, last) = (label.value_name(0), label.value_name(label.var.size() - 1));
        Error::InvalidArgument(format!(
            "{} has no value {}: they go from {first} to {last}",
            excerpt(&label.name),
            excerpt(text)
        ))
    })?;
    Ok(value as u32)
}

impl<'a> Finder<'a> {
    pub(super) fn knows(&self, name: &str) -> bool {
        self.matches.contains_key(name.trim())
    }

    /// The label that `name` selects. The error suggests names that are near.
    pub fn label(&self, name: &str) -> Result<&'a Label> {
        match self.matches.get(name).or_else(|| self.matches.get(name.trim())) {
            Some(&(_, label, None)) => Ok(label),
            Some(&(_, first, Some(second))) => {
                let [first, second] = [first, second].map(|label| {
                    format!("{} ({})", excerpt(&label.name), label.aliases.join(", "))
                });
                let mut cause = format!("{} may be {first} or {second}", excerpt(name));
                if self.mixes_ids_and_labels {
                    cause += ": read the graph with --names id or --names label";
                }
                Err(Error::InvalidArgument(cause))
            }
            None => Err(Error::InvalidArgument(unknown(
                "variable",
                name,
                self.labels.iter().map(|label| label.name.as_str()),
            ))),
        }
    }

    /// The variable and the value of `NAME=VALUE`, which is split at its last `=`. A Boolean value is
    /// 0, 1, false or true.
    pub fn assignment(&self, text: &str) -> Result<(Var, u32)> {
        let expected =
            || Error::InvalidArgument(format!("expected NAME=VALUE, found {}", excerpt(text)));
        let (name, text) = text.rsplit_once('=').ok_or_else(expected)?;
        let label = self.label(name)?;
        Ok((label.var, value_named(label, text)?))
    }

    /// The variables of names with commas between them. Where names have commas too, the longest wins.
    pub fn variables(&self, mut list: &str) -> Result<Vec<Var>> {
        /// No name is taken to have more commas than this.
        const COMMAS: usize = 64;
        let mut vars = Vec::new();
        while !list.is_empty() {
            let ends: Vec<usize> = list
                .match_indices(',')
                .map(|comma| comma.0)
                .take(COMMAS)
                .chain([list.len()])
                .collect();
            let end = ends
                .iter()
                .rfind(|&&end| self.matches.contains_key(list[..end].trim()))
                .unwrap_or(&ends[0]);
            vars.push(self.label(&list[..*end])?.var);
            list = list.get(end + 1..).unwrap_or("");
        }
        Ok(vars)
    }
}
