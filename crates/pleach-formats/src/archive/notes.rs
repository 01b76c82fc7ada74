//! A `.pleach` file has only labels, named weights and notes. This is how it keeps the rest of a [`Names`] in those.

use std::collections::BTreeMap;

use pleach_base::{Factor, Map, Message, WideFloat};
use pleach_names::{
    Ends, FamilyName, Label, Meaning, Multiplier, Names, Objective, Sense, Values, Weights,
    WeightsUse,
};

/// The weights of a CNF's literals. One that no double holds is NaN there. Files of 0.2 have its digits and its exponent in two more.
const LITERAL_WEIGHTS: [&str; 3] = ["c p weight", "c p weight: digits", "c p weight: power of ten"];
/// Its note has a line for each weight that is not the shortest decimal of its double: the place, the value and the weight.
const EXACT_WEIGHTS: &str = "c p weight: exact";
const MULTIPLIER: &str = "c MUST MULTIPLY BY";
const USAGE: &str = "c t";
const USAGES: [(WeightsUse, &str); 3] =
    [(WeightsUse::Counted, "wmc"), (WeightsUse::Ignored, "mc"), (WeightsUse::Unstated, "")];

/// The objective's note has one of these, a space and the constant.
const SENSES: [(Sense, &str); 2] = [(Sense::Minimize, "minimize"), (Sense::Maximize, "maximize")];

/// Each of these notes is there if that holds.
const MEANINGS: [&str; 3] = ["has chances", "has tokens", "minimal solutions"];

const FAMILY: &str = "family";
const AMBIGUOUS_VERTEX: &str = "an id and a label";
/// The note of a directed graph in which this vertex has `->` or `#`, so that an arc's name may part in two ways.
const UNPARTED: &str = "a vertex with a mark of arcs";

/// These stand before the name of some weights, and before that of a variable.
const DOUBT: &str = "doubt about ";
const HAS_MORE_VALUES: &str = "narrowed ";
/// Its note has a line for each member.
const WHOLE_ENUM: &str = "enum of ";

/// The named weights and the notes of a file.
pub(super) fn untyped(names: &Names) -> (BTreeMap<String, Weights>, BTreeMap<String, String>) {
    let (mut weights, mut notes) = (names.attributes.clone(), names.notes.clone());
    let mut note = |key: &str, text: &str| drop(notes.insert(key.into(), text.into()));
    for (name, weights) in &names.attributes {
        if let Some(doubt) = &weights.doubt {
            note(&format!("{DOUBT}{name}"), &doubt.to_string());
        }
    }
    for Label { name, has_more_values, whole_enum, .. } in names.labels() {
        if *has_more_values {
            note(&format!("{HAS_MORE_VALUES}{name}"), "");
        } else if let Some(all) = whole_enum {
            let members = Vec::from_iter(all.numbers().map(|number| all.value(number).to_string()));
            note(&format!("{WHOLE_ENUM}{name}"), &members.join("\n"));
        }
    }
    let Meaning { has_chances, has_tokens, are_minimal } = names.meaning;
    for (key, holds) in MEANINGS.into_iter().zip([has_chances, has_tokens, are_minimal]) {
        if holds {
            note(key, "");
        }
    }
    if let Some(Objective { sense, costs: Some(costs), .. }) = &names.objective {
        note(Names::OBJECTIVE, &format!("{} {}", word_for(&SENSES, *sense), costs.constant));
        weights.insert(Names::OBJECTIVE.into(), costs.clone());
    }

    let literals = &names.literal_weights;
    let mut exact = String::new();
    for (&(place, number), factor) in &literals.entries {
        let nearest = factor.fine().rounded();
        let double = Some(nearest.to_f64())
            .filter(|double| double.is_normal() || nearest == WideFloat::ZERO)
            .unwrap_or(f64::NAN);
        weights
            .entry(LITERAL_WEIGHTS[0].into())
            .or_default()
            .entries
            .insert((place, number), double);
        if Factor::of_double(double, 0).as_ref() != Some(factor) {
            exact += &format!("{place} {number} {factor}\n");
        }
    }
    if !exact.is_empty() {
        note(EXACT_WEIGHTS, &exact);
    }
    if !literals.entries.is_empty() || literals.multiplier.is_some() {
        note(USAGE, word_for(&USAGES, literals.usage));
    }

    let arcs = names.ends.iter().filter(|ends| ends.is_directed).flat_map(|ends| &ends.vertices);
    let mut vertices = arcs.flat_map(|vertex| vertex.aliases.iter().chain([&vertex.name]));
    let others = [
        (MULTIPLIER, literals.multiplier.as_ref().map(Multiplier::to_string)),
        (FAMILY, names.family.map(|family| family.to_string())),
        (AMBIGUOUS_VERTEX, names.ambiguous_vertex.clone()),
        (UNPARTED, vertices.find(|name| name.contains("->") || name.contains('#')).cloned()),
    ];
    notes.extend(others.into_iter().filter_map(|(key, text)| Some((key.into(), text?))));
    (weights, notes)
}

fn word_for<T: PartialEq>(words: &[(T, &'static str)], meaning: T) -> &'static str {
    words.iter().find(|(other, _)| *other == meaning).map_or("", |(_, word)| word)
}

fn meaning_of<T: Copy>(words: &[(T, &str)], word: &str) -> Option<T> {
    words.iter().find(|(_, other)| *other == word).map(|(meaning, _)| *meaning)
}

/// Takes a note out of the table, if `parse` understands it.
fn take<T>(names: &mut Names, key: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    parse(names.notes.get(key)?).inspect(|_| drop(names.notes.remove(key)))
}

/// The reverse of [`untyped`], for a table that has just what the file has. A note that is not understood stays one.
pub(super) fn typed(mut names: Names) -> Names {
    let Names { attributes, notes, .. } = &mut names;
    for (name, weights) in attributes {
        weights.doubt =
            notes.remove(&format!("{DOUBT}{name}")).as_deref().map(Message::from_printed);
    }
    let mut notes = std::mem::take(notes);
    for label in names.labels_mut() {
        label.has_more_values = notes.remove(&format!("{HAS_MORE_VALUES}{}", label.name)).is_some();
        let members = notes.remove(&format!("{WHOLE_ENUM}{}", label.name));
        label.whole_enum = members.map(|all| Values::of_names(all.lines().map(Into::into)));
    }
    let [has_chances, has_tokens, are_minimal] = MEANINGS.map(|key| notes.remove(key).is_some());
    (names.meaning, names.notes) = (Meaning { has_chances, has_tokens, are_minimal }, notes);
    let objective = |note: &str| {
        let (word, constant) = note.split_once(' ').unwrap_or((note, "0"));
        let constant = constant.parse().ok().filter(|constant: &f64| constant.is_finite());
        meaning_of(&SENSES, word).zip(constant)
    };
    if let Some((sense, constant)) = take(&mut names, Names::OBJECTIVE, objective) {
        let costs =
            Weights { constant, ..names.attributes.remove(Names::OBJECTIVE).unwrap_or_default() };
        let has_own_label = names.labels().last().is_some_and(|last| last.name == Objective::LABEL);
        names.objective = Some(Objective { sense, costs: Some(costs), has_own_label });
    }

    let exact = |note: &str| {
        let entry = |line: &str| {
            let [place, number, factor] = line.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(((place.parse().ok()?, number.parse().ok()?), Factor::parse(factor)?))
        };
        note.lines().map(entry).collect::<Option<Map<(usize, i64), Factor>>>()
    };
    let exact = take(&mut names, EXACT_WEIGHTS, exact).unwrap_or_default();
    let [doubles, digits, tens] = LITERAL_WEIGHTS.map(|name| names.attributes.get(name));
    let factor = |(&(place, number), &double): (&(usize, i64), &f64)| {
        let factor =
            match (exact.get(&(place, number)), digits.zip(tens).filter(|_| double.is_nan())) {
                (Some(exact), _) => Some(exact.clone()),
                (None, Some((digits, tens))) => {
                    Factor::of_double(digits.of(place, number), tens.of(place, number) as i64)
                }
                (None, None) => Factor::of_double(double, 0),
            };
        Some(((place, number), factor?))
    };
    if let Some(entries) = doubles.and_then(|doubles| doubles.entries.iter().map(factor).collect())
    {
        names.literal_weights.entries = entries;
        names.attributes.retain(|name, _| !LITERAL_WEIGHTS.contains(&&**name));
    }
    names.literal_weights.multiplier = take(&mut names, MULTIPLIER, Multiplier::parse);
    // The files of releases 0.1 and 0.2 have no such note, and keep the count that they had there.
    names.literal_weights.usage =
        take(&mut names, USAGE, |word| meaning_of(&USAGES, word)).unwrap_or_default();

    names.family = take(&mut names, FAMILY, FamilyName::named);
    names.ambiguous_vertex = names.notes.remove(AMBIGUOUS_VERTEX);
    let is_of_edges = names.family.is_some_and(|family| !family.is_of_vertices());
    if is_of_edges && !names.notes.contains_key(UNPARTED) {
        names.ends = ends(names.labels());
    }
    names
}

/// The two vertices in one name of an edge, and whether it is an arc. An edge has its name both ways round, which shows where
/// it parts. A parallel one has a number after `#`.
fn parted<'a>(name: &'a str, label: &Label) -> Option<([&'a str; 2], bool)> {
    let numbered = name.rfind('#').map(|mark| name.split_at(mark));
    let numbered = numbered.filter(|(_, number)| number[1..].parse::<u32>().is_ok());
    for (stem, number) in [(name, "")].into_iter().chain(numbered) {
        for (mark, _) in stem.match_indices('-') {
            let (a, Some(b)) = (&stem[..mark], stem[mark..].strip_prefix("--")) else { continue };
            if label.aliases.contains(&format!("{b}--{a}{number}")) {
                return Some(([a, b], false));
            }
        }
    }
    Some((numbered.map_or(name, |(stem, _)| stem).split_once("->")?.into(), true))
}

/// The vertices of edges, which a file has only in their names: first by the vertices' ids, and then perhaps by their labels.
fn ends(edges: &[Label]) -> Option<Ends> {
    let (mut ends, mut places) = (Ends::default(), Map::default());
    for edge in edges {
        let (ids, is_arc) = parted(&edge.name, edge)?;
        let pair = ids.map(|id| {
            *places.entry(id).or_insert_with(|| {
                ends.vertices.push(Label::new(id, Values::Boolean));
                ends.vertices.len() - 1
            })
        });
        let labels = edge.aliases.get(usize::from(!is_arc)).and_then(|alias| parted(alias, edge));
        for (&vertex, label) in pair.iter().zip(labels.into_iter().flat_map(|(labels, _)| labels)) {
            ends.vertices[vertex].aliases = vec![label.into()];
        }
        ends.of_edges.push(pair);
        ends.is_directed = is_arc;
    }
    Some(ends)
}
