//! Which label a text selects.

use pleach_base::Map;

use crate::label::Label;

/// How a text selects a label, from the strongest way on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Name,
    Alias,
    FirstWord,
}

/// The strongest way in which a text selects any label, and the places of the first two that it selects so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    pub(crate) way: Way,
    pub(crate) place: usize,
    pub(crate) rival: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Index(Map<Box<str>, Selection>);

impl Index {
    /// Its aliases count as `by_alias`.
    pub(crate) fn add(&mut self, place: usize, label: &Label, by_alias: Way) {
        let aliases = label.aliases.iter().map(|alias| (by_alias, alias.as_str()));
        let first_word = label.name.split_whitespace().next().map(|word| (Way::FirstWord, word));
        let ways = [(Way::Name, &*label.name)].into_iter().chain(aliases).chain(first_word);
        for (way, text) in ways {
            match self.0.get_mut(text) {
                Some(known) if way == known.way && place != known.place => {
                    known.rival.get_or_insert(place);
                }
                Some(known) if way >= known.way => {}
                _ => drop(self.0.insert(text.into(), Selection { way, place, rival: None })),
            }
        }
    }

    pub(crate) fn get(&self, text: &str) -> Option<Selection> {
        self.0.get(text).copied()
    }
}
