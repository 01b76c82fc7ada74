//! The table, and looking things up in it by the names that people give.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use pleach_base::{Error, ReadError, Result, Setting, excerpt, message, require};

use crate::family::{Ends, FamilyName};
use crate::index::{Index, Selection, Way};
use crate::label::{Label, Values};
use crate::suggest::unknown;
use crate::weights::{LiteralWeights, Objective, Weights};

/// No name is taken to have more commas than this, which bounds the time to split a list.
const MOST_COMMAS: usize = 64;

/// Neighbouring labels that a model declared together: an array, or with no dimension a single variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// Its name.
    pub name: String,
    /// The first and the last index of each dimension.
    pub dimensions: Vec<(i64, i64)>,
    /// The number of its labels.
    pub len: usize,
}

/// What the solutions stand for, where that decides how a question weighs them by default. A saved file keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meaning {
    /// The attribute [`Names::PROBABILITY`] has the chances that questions go by, as in a fault tree.
    pub has_chances: bool,
    /// The attribute [`Names::TOKENS`] has the sizes, as in a Petri net.
    pub has_tokens: bool,
    /// They are the minimal solutions of a problem, and so have no chance as a whole.
    pub are_minimal: bool,
}

/// A label for each variable of a source, and what else the source says of them.
#[derive(Clone, Debug, Default)]
pub struct Names {
    labels: Vec<Label>,
    /// It is made for the first look-up.
    index: OnceLock<Index>,
    /// Weights that have a name, such as the attributes of edges.
    pub attributes: BTreeMap<String, Weights>,
    /// Which of those count by default.
    pub meaning: Meaning,
    /// That of a model.
    pub objective: Option<Objective>,
    /// All labels of a MiniZinc model, in turn.
    pub arrays: Vec<Array>,
    /// Those of a CNF.
    pub literal_weights: LiteralWeights,
    /// Which sets of a graph the solutions are.
    pub family: Option<FamilyName>,
    /// If the variables are edges, their vertices.
    pub ends: Option<Ends>,
    /// A name that is one vertex's id and another's label. No name of an edge then wins over an alias.
    pub ambiguous_vertex: Option<String>,
    /// Why the names may not be those that the file's author meant. A count needs none, but they cannot be shown.
    pub doubt: Option<ReadError>,
    /// Any other text that a saved file is to keep.
    pub notes: BTreeMap<String, String>,
}

impl FromIterator<Label> for Names {
    fn from_iter<I: IntoIterator<Item = Label>>(labels: I) -> Self {
        Self { labels: labels.into_iter().collect(), ..Self::default() }
    }
}

impl Names {
    /// What selects the costs of an objective among the attributes.
    pub const OBJECTIVE: &str = "objective";

    /// The attribute that has the chances of a fault tree's basic events.
    pub const PROBABILITY: &str = "probability";

    /// The attribute that has the number of tokens for each value of a net's places.
    pub const TOKENS: &str = "tokens";

    /// The labels, in the source's order.
    #[inline]
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Those that an answer shows: all but one that stands for the objective.
    #[inline]
    pub fn shown(&self) -> &[Label] {
        let hidden = self.objective.as_ref().is_some_and(|objective| objective.has_own_label);
        &self.labels[..self.labels.len() - usize::from(hidden)]
    }

    /// The labels, to change.
    pub fn labels_mut(&mut self) -> &mut Vec<Label> {
        self.index.take();
        &mut self.labels
    }

    /// Adds a label, and keeps look-ups quick.
    pub fn push(&mut self, label: Label) {
        let by_alias = self.by_alias();
        if let Some(index) = self.index.get_mut() {
            index.add(self.labels.len(), &label, by_alias);
        }
        self.labels.push(label);
    }

    /// Whether every variable is Boolean.
    pub fn is_boolean(&self) -> bool {
        self.labels.iter().all(|label| label.values == Values::Boolean)
    }

    /// Fails with the [doubt](Self::doubt), if there is one.
    pub fn check(&self) -> Result<(), ReadError> {
        self.doubt.clone().map_or(Ok(()), Err)
    }

    /// The table of the variables at these places, which ascend. An objective stays only if all of its costs do.
    #[must_use]
    pub fn over(&self, kept: &[usize]) -> Self {
        let objective = self.objective.as_ref().and_then(|objective| {
            let costs =
                objective.costs.as_ref().filter(|costs| costs.first_lost(kept).is_none())?;
            let has_own_label = kept.last().is_some_and(|&last| last >= self.shown().len());
            Some(Objective { costs: Some(costs.over(kept)), has_own_label, ..*objective })
        });
        let attribute = |(name, weights): (&String, &Weights)| (name.clone(), weights.over(kept));
        let ends = |ends: &Ends| Ends {
            of_edges: kept.iter().map(|&place| ends.of_edges[place]).collect(),
            vertices: ends.vertices.clone(),
            ..*ends
        };
        Self {
            attributes: self.attributes.iter().map(attribute).collect(),
            meaning: self.meaning,
            objective,
            literal_weights: self.literal_weights.over(kept),
            family: self.family,
            ends: self.ends.as_ref().map(ends),
            ambiguous_vertex: self.ambiguous_vertex.clone(),
            doubt: self.doubt.clone(),
            notes: self.notes.clone(),
            ..kept.iter().map(|&place| self.labels[place].clone()).collect()
        }
    }

    /// The table with its variables named `x1`, `x2` and so on.
    #[must_use]
    pub fn anonymous(&self) -> Self {
        let (doubt, ends, ambiguous_vertex, arrays) = Default::default();
        let mut names = Self { doubt, ends, ambiguous_vertex, arrays, ..self.clone() };
        for (number, label) in (1..).zip(names.labels_mut()) {
            (label.name, label.aliases) = (format!("x{number}"), Vec::new());
        }
        names
    }

    fn by_alias(&self) -> Way {
        if self.ambiguous_vertex.is_some() { Way::Name } else { Way::Alias }
    }

    fn selection(&self, text: &str) -> Option<Selection> {
        let index = self.index.get_or_init(|| {
            let mut index = Index::default();
            for (place, label) in self.labels.iter().enumerate() {
                index.add(place, label, self.by_alias());
            }
            index
        });
        index.get(text).or_else(|| index.get(text.trim()))
    }

    /// The place of the first label that has just this name.
    pub fn place_named(&self, name: &str) -> Option<usize> {
        let place = self.selection(name)?.place;
        (self.labels[place].name == name).then_some(place)
    }

    /// The same, with an error that suggests names that are near. `what` is what a label stands for, such as `feature`.
    pub fn find_exactly(&self, what: &str, name: &str) -> Result<usize> {
        let all = self.labels.iter().map(|label| &*label.name);
        self.place_named(name).ok_or_else(|| unknown(what, name, all))
    }

    /// Whether a text selects some label.
    pub fn knows(&self, text: &str) -> bool {
        self.selection(text).is_some()
    }

    /// The place of the label that a text selects: by its name, or else an alias, or else the first word of its name. The
    /// error suggests names that are near.
    pub fn find(&self, text: &str) -> Result<usize> {
        let Some(Selection { place, rival, .. }) = self.selection(text) else {
            return Err(unknown("variable", text, self.labels.iter().map(|label| &*label.name)));
        };
        let Some(rival) = rival else { return Ok(place) };
        let [first, second] = [place, rival].map(|place| {
            let Label { name, aliases, .. } = &self.labels[place];
            format!("{} ({})", excerpt(name), aliases.join(", "))
        });
        let cause = format!("{} may be {first} or {second}", excerpt(text));
        Err(match self.ambiguous_vertex {
            Some(_) => ids_or_labels(&cause),
            None => Error::InvalidArgument(cause),
        })
    }

    /// The places of names with commas between them. Where names have commas too, the longest wins.
    pub fn find_all(&self, mut list: &str) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        while !list.is_empty() {
            let commas = list.match_indices(',').map(|(at, _)| at).take(MOST_COMMAS);
            let ends = Vec::from_iter(commas.chain([list.len()]));
            let end = *ends.iter().rfind(|&&end| self.knows(&list[..end])).unwrap_or(&ends[0]);
            places.push(self.find(&list[..end])?);
            list = list.get(end + 1..).unwrap_or("");
        }
        Ok(places)
    }

    /// The place and the number that a weight is for. The text is a Boolean's name, or `NAME=VALUE`, split at its last `=`.
    pub fn find_weighed(&self, text: &str) -> Result<(usize, i64)> {
        let (name, value) = match (self.find(text), text.rsplit_once('=')) {
            (Ok(place), _) => {
                let is_boolean = self.labels[place].values == Values::Boolean;
                require!(is_boolean, "{} has many values: expected NAME=VALUE", excerpt(text));
                return Ok((place, 1));
            }
            (Err(error), parts) => parts.ok_or(error)?,
        };
        let place = self.find(name)?;
        let (label, number) = (&self.labels[place], self.labels[place].number_named(value)?);
        let is_declared = label.has_more_values || !label.values.slots_at(number).is_empty();
        if is_declared { Ok((place, number)) } else { Err(label.lacks(value)) }
    }

    /// The weights of this name, in any letter case.
    pub fn attribute(&self, name: &str) -> Option<&Weights> {
        let alike = || self.attributes.iter().find(|(title, _)| title.eq_ignore_ascii_case(name));
        let objective =
            self.objective.as_ref().filter(|_| name.eq_ignore_ascii_case(Self::OBJECTIVE));
        let costs = objective.and_then(|objective| objective.costs.as_ref());
        costs.or(self.attributes.get(name)).or_else(|| alike().map(|(_, weights)| weights))
    }

    /// The places of the edges at a vertex. There is at least one.
    pub fn edges_at(&self, vertex: &str) -> Result<Vec<usize>> {
        if let Some(name) = &self.ambiguous_vertex {
            let cause = format!("{} is one vertex's id and another's label", excerpt(name));
            return Err(ids_or_labels(&cause));
        }
        let lack = "the saved edges have no names, or ambiguous ones: filter the graph itself";
        let ends = self.ends.as_ref().ok_or(Error::InvalidArgument(lack.into()))?;
        let is_named = |end: &usize| {
            let Label { name, aliases, .. } = &ends.vertices[*end];
            name == vertex || aliases.iter().any(|alias| alias == vertex)
        };
        let is_at = |edge: &usize| ends.of_edges[*edge].iter().any(is_named);
        let edges = Vec::from_iter((0..ends.of_edges.len()).filter(is_at));
        require!(!edges.is_empty(), "no saved edge has the vertex {}", excerpt(vertex));
        Ok(edges)
    }
}

fn ids_or_labels(cause: &str) -> Error {
    let [ids, labels] = ["id", "label"].map(|names| Setting::Names.to(names));
    Error::Unsettled(message!("{cause}: read the graph with {} or {}", ids, labels))
}
