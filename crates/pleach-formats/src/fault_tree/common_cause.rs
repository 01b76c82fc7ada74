//! Common-cause groups. Each set of members that can fail together gets a basic event of its own, such as `[pump_a pump_b]`, and
//! a member fails if any event that has it occurs.

use pleach_base::{excerpt, ones};

use super::definitions::{Definition, Definitions, Kind, REMARKS};
use super::expressions::{Number, Numbers};
use crate::Result;
use crate::xml::Element;

/// A group of so many members has 65,535 sets of them. Only the beta-factor model, which has few sets, may have more members.
const MOST_MEMBERS: usize = 16;

/// Measured bytes for each such set, with its name, its gates and its chance.
const CAUSE_BYTES: usize = 2000;

/// By how much phi factors may miss a sum of 1, as when they are rounded to four digits.
const PHI_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Model {
    Beta,
    GreekLetters,
    Alpha,
    Phi,
}

/// A group as its element has it.
struct Group<'a> {
    model: Model,
    members: Vec<&'a Element>,
    /// The chance that one member fails, from any cause.
    distribution: &'a Element,
    /// The factor of each level from the model's first.
    factors: Vec<&'a Element>,
}

impl<'a> Group<'a> {
    fn of(group: &'a Definition) -> Result<Self> {
        let element = &group.element;
        let fault = |at: &Element, cause: &str| {
            group.fault(at, format!("the common-cause group {} {cause}", excerpt(&group.name)))
        };
        let model = match element.tag.get("model").map(str::trim) {
            Some("beta-factor") => Model::Beta,
            Some("MGL") => Model::GreekLetters,
            Some("alpha-factor") => Model::Alpha,
            Some("phi-factor") => Model::Phi,
            _ => {
                return Err(fault(
                    element,
                    "needs the model beta-factor, MGL, alpha-factor or phi-factor",
                ));
            }
        };
        let (members, distribution, mut listed) = match element.children_except(REMARKS)[..] {
            [members, distribution, factors]
                if members.name() == "members" && distribution.name() == "distribution" =>
            {
                let listed = if factors.name() == "factor" {
                    vec![factors]
                } else {
                    factors.children_except(REMARKS)
                };
                (members.children_except(REMARKS), distribution, listed)
            }
            _ => {
                return Err(fault(
                    element,
                    "needs <members>, <distribution> and its factors, in that order",
                ));
            }
        };
        let expression = |parent: &'a Element| match parent.children_except(REMARKS)[..] {
            [only] => Ok(only),
            _ => Err(fault(parent, &format!("needs one expression in <{}>", parent.name()))),
        };
        let first = match model {
            Model::Beta => members.len(),
            Model::GreekLetters => 2,
            Model::Alpha | Model::Phi => 1,
        };
        // A factor with no level follows the one before it.
        if listed.iter().all(|factor| factor.tag.get("level").is_some()) {
            listed.sort_by_key(|factor| factor.tag.get("level")?.trim().parse::<usize>().ok());
        }
        let mut factors = Vec::new();
        for (level, factor) in (first..).zip(listed) {
            if level > members.len()
                || factor.tag.get("level").is_some_and(|text| text.trim().parse() != Ok(level))
            {
                return Err(fault(
                    factor,
                    &format!(
                        "needs one factor for each level from {first} on, up to at most {}",
                        members.len()
                    ),
                ));
            }
            factors.push(expression(factor)?);
        }
        if members.len() < 2 || factors.is_empty() {
            return Err(fault(element, "needs two members and a factor"));
        } else if members.len() > MOST_MEMBERS && model != Model::Beta {
            return Err(fault(
                element,
                &format!("has over {MOST_MEMBERS} members, which is not supported"),
            ));
        }
        Ok(Self { model, members, distribution: expression(distribution)?, factors })
    }

    /// The sets of members that can fail together.
    fn sets(&self) -> Vec<Vec<usize>> {
        let count = self.members.len();
        if self.model == Model::Beta {
            return (0..count).map(|member| vec![member]).chain([(0..count).collect()]).collect();
        }
        let most = self.factors.len() + usize::from(self.model == Model::GreekLetters);
        let sets =
            (1u64..1 << count).map(|set| Vec::from_iter(ones(set).map(|member| member as usize)));
        let mut sets = Vec::from_iter(sets.filter(|set| set.len() <= most));
        sets.sort_by_key(Vec::len);
        sets
    }
}

impl Definitions {
    pub(super) fn add_group(&mut self, definition: Definition, is_private: bool) -> Result<()> {
        let (group, line) = (Group::of(&definition)?, definition.element.tag.line);
        let mut members = Vec::new();
        for member in &group.members {
            let name = definition.name_of(member)?.into();
            members.push(
                self.add(definition.implied(Kind::Member, name, member.tag.line), is_private)?,
            );
        }
        let sets = group.sets();
        let number = self.all.len() + sets.len();
        for set in sets {
            let names = Vec::from_iter(set.iter().map(|&member| &*self.all[members[member]].name));
            let mut cause =
                definition.implied(Kind::Cause(set.len()), format!("[{}]", names.join(" ")), line);
            cause.uses.push(number);
            let cause = self.add(cause, false)?;
            for member in set {
                self.all[members[member]].uses.push(cause);
            }
            self.check_size(self.all.len() * CAUSE_BYTES, &definition)?;
        }
        self.all.push(definition);
        Ok(())
    }
}

impl Numbers<'_> {
    /// The chance that just one given set of so many members of a group fails together.
    pub(super) fn of_cause(&self, definition: &Definition, size: usize) -> Number {
        let Group { model, members, distribution, factors } = Group::of(definition)?;
        let factors = factors.into_iter().map(|factor| self.chance(factor, definition));
        let factors = factors.collect::<Result<Vec<f64>, _>>()?;
        if model == Model::Phi && (factors.iter().sum::<f64>() - 1.0).abs() > PHI_TOLERANCE {
            return Err(definition
                .fault(&definition.element, "the phi factors do not add up to 1")
                .into());
        }
        // The sets of this size that one member is in.
        let sets =
            (1..size).fold(1.0, |sets, taken| sets * (members.len() - taken) as f64 / taken as f64);
        let share = match model {
            Model::Beta if size == 1 => 1.0 - factors[0],
            Model::Beta => factors[0],
            Model::GreekLetters => {
                factors[..size - 1].iter().product::<f64>()
                    * (1.0 - factors.get(size - 1).unwrap_or(&0.0))
                    / sets
            }
            Model::Alpha => {
                let mean: f64 =
                    (1u8..).zip(&factors).map(|(size, alpha)| f64::from(size) * alpha).sum();
                size as f64 * factors[size - 1] / mean / sets
            }
            Model::Phi => factors[size - 1],
        };
        Ok(share * self.chance(distribution, definition)?)
    }
}
