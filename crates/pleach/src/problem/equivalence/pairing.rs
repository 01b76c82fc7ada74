//! Which variables and outputs of two problems stand for each other.

use pleach_base::{Map, Setting, excerpt};

use super::Difference;
use crate::problem::Problem;
use crate::problem::error::{Result, misuse};

/// How the variables and the outputs of two problems are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matching {
    /// By their names. If each problem has a variable that the other lacks, those may be one variable that was renamed,
    /// so a difference is then an error.
    #[default]
    Auto,
    /// By their names, where variables with other names are other variables.
    ByName,
    /// In the order of their sources. Both must have as many.
    ByPosition,
}

pub(super) const SIDES: [&str; 2] = ["first", "second"];

/// The names that either of two lists has: those of the first, and then the others.
pub(super) struct Union {
    pub(super) names: Vec<String>,
    /// For each list, the place of each of its names.
    pub(super) places: [Vec<usize>; 2],
}

impl Union {
    fn of(what: &str, lists: &[Vec<String>; 2], matching: Matching) -> Result<Self> {
        let [first, second] = lists.each_ref().map(Vec::len);
        if matching == Matching::ByPosition && first != second {
            return Err(misuse!(
                "{} needs as many {what}s in both, but they have {first} and {second}",
                Setting::ByPosition
            ));
        } else if matching == Matching::ByPosition || lists[0] == lists[1] {
            let places = [0; 2].map(|_| (0..first).collect());
            return Ok(Self { names: lists[0].clone(), places });
        }
        let mut union = Self { names: Vec::new(), places: Default::default() };
        // Each name's place, and the last list that had it.
        let mut known: Map<&str, (usize, Option<usize>)> = Map::default();
        for (side, list) in lists.iter().enumerate() {
            for name in list {
                let (place, last) = known.entry(name).or_insert_with(|| {
                    union.names.push(name.clone());
                    (union.names.len() - 1, None)
                });
                if last.replace(side) == Some(side) {
                    return Err(misuse!(
                        "the {} source has two {what}s named {}: add {}",
                        SIDES[side],
                        excerpt(name),
                        Setting::ByPosition
                    ));
                }
                union.places[side].push(*place);
            }
        }
        Ok(union)
    }

    /// It fails if no variable is paired.
    pub(super) fn of_variables(lists: &[Vec<String>; 2], matching: Matching) -> Result<Self> {
        let union = Self::of("variable", lists, matching)?;
        let shares_none = union.names.len() == lists[0].len() + lists[1].len();
        if shares_none && lists.iter().all(|list| !list.is_empty()) {
            return Err(misuse!(
                "the sources have no variable's name in common: add {}",
                Setting::ByPosition
            ));
        }
        Ok(union)
    }

    /// The places of the names that only this list has.
    pub(super) fn unpaired(&self, side: usize) -> Vec<usize> {
        let mut is_shared = vec![false; self.names.len()];
        for &place in &self.places[1 - side] {
            is_shared[place] = true;
        }
        self.places[side].iter().copied().filter(|&place| !is_shared[place]).collect()
    }

    /// Passes on the result of a comparison, unless it is a difference that pairing two more variables might remove.
    /// `is_used` says whether the variable at a place can bear on what was compared.
    ///
    /// Equivalent problems depend on no unpaired variable, so that answer stands under any pairing of those.
    pub(super) fn unless_renamed(
        &self,
        difference: Option<Difference>,
        matching: Matching,
        is_used: impl Fn(usize) -> bool,
    ) -> Result<Option<Difference>> {
        let suspect = |side| self.unpaired(side).into_iter().find(|&place| is_used(place));
        if difference.is_some()
            && matching == Matching::Auto
            && let [Some(first), Some(second)] = [0, 1].map(suspect)
        {
            let [first, second] = [first, second].map(|place| excerpt(&self.names[place]));
            return Err(misuse!(
                "only the first source has the variable {first} and only the second has {second}, so they may differ \
                 just in names: add {} to pair variables by their order, or {} if these are not the same",
                Setting::ByPosition,
                Setting::ByName
            ));
        }
        Ok(difference)
    }
}

/// For each output of the first: the place of its partner. Two that are alone are partners under any names.
pub(super) fn of_outputs(lists: &[Vec<String>; 2], matching: Matching) -> Result<Vec<usize>> {
    let is_single = lists.iter().all(|list| list.len() == 1);
    let union =
        Union::of("output", lists, if is_single { Matching::ByPosition } else { matching })?;
    for (side, source) in SIDES.into_iter().enumerate() {
        if let Some(name) = union.unpaired(side).first().map(|&place| &union.names[place]) {
            return Err(misuse!(
                "only the {source} source has an output {}: add {}, or choose one with {}",
                excerpt(name),
                Setting::ByPosition,
                Setting::Root
            ));
        }
    }
    let mut partners = vec![0; union.names.len()];
    for (partner, &place) in union.places[1].iter().enumerate() {
        partners[place] = partner;
    }
    Ok(partners)
}

impl Problem {
    /// The variables of two problems. It warns of those that are not paired, and fails if none is.
    pub(super) fn union(&self, lists: [Vec<String>; 2], matching: Matching) -> Result<Union> {
        let union = Union::of_variables(&lists, matching)?;
        for (side, source) in SIDES.into_iter().enumerate() {
            if let [place, others @ ..] = &union.unpaired(side)[..] {
                let name = excerpt(&union.names[*place]);
                let more = match others.len() {
                    0 => String::new(),
                    count => format!(" and {count} more"),
                };
                self.warn(format_args!("only the {source} source has the variable {name}{more}"));
            }
        }
        Ok(union)
    }
}
