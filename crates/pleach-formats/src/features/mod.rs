//! Feature models. A reader fills in a [`Draft`], which becomes clauses with a rule for each thing that the file says.

mod feature_ide;
mod uvl;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use feature_ide::read_feature_ide;
use pleach_base::{Message, excerpt};
use pleach_logic::Cnf;
use pleach_logic::netlist::{Gates, Wire};
use pleach_names::{Label, Names, Values, Weights};
pub use uvl::read_uvl;

use crate::{Lines, ReadError, Result};

/// About what a feature or a name in a constraint takes, with its gates, rules and clauses.
const ITEM_BYTES: usize = 700;

/// A rule names at most so many of a group's features.
const MOST_NAMED: usize = 8;

/// One thing that a feature model says. It prints as `file:line: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// The file that says it, which may be an imported one.
    pub file: Arc<str>,
    /// The line, counted from 1.
    pub line: u64,
    /// A constraint as it was written, or what the tree says in words, such as `Frame is mandatory under Bike`.
    pub text: String,
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.text)
    }
}

/// A feature model as clauses.
pub struct FeatureModel {
    /// A Boolean for each feature, and the numeric attributes.
    pub names: Names,
    /// Its first variables are the features, and they define the others.
    pub cnf: Cnf,
    /// What the clauses say.
    pub rules: Vec<Rule>,
    /// For each rule, the number of clauses up to its last. The clauses after those define the helpers.
    pub ends: Vec<usize>,
    /// Each feature that its parent does not require by the tree alone, and that parent.
    pub optional: Vec<[usize; 2]>,
}

#[derive(Clone)]
struct Place {
    file: Arc<str>,
    line: u64,
}

impl Place {
    fn fault(&self, cause: impl Into<Message>) -> ReadError {
        ReadError::new(&self.file, Some(self.line), cause.into(), false)
    }

    fn rule(&self, text: String) -> Rule {
        Rule { file: self.file.clone(), line: self.line, text }
    }
}

/// How many of a group's features go with their parent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Mandatory,
    Optional,
    Or,
    Alternative,
    /// From the first to the second, which `*` leaves open.
    Between(usize, Option<usize>),
}

struct Group {
    parent: usize,
    choice: Choice,
    children: Vec<usize>,
    place: Place,
}

/// A step of a formula in postfix form. A number is that of the operands.
#[derive(Clone, PartialEq, Eq)]
enum Step {
    Feature(String),
    Constant(bool),
    Not,
    And(usize),
    Or(usize),
    Implies,
    Iff,
    AtMostOne(usize),
}

struct Constraint {
    steps: Vec<Step>,
    text: String,
    place: Place,
}

/// The first feature is the root.
#[derive(Default)]
struct Draft {
    names: Names,
    places: Vec<Place>,
    groups: Vec<Group>,
    constraints: Vec<Constraint>,
    /// A value that is text is NaN.
    attributes: BTreeMap<String, Weights>,
    bytes: usize,
}

impl Draft {
    fn charge(&mut self, bytes: usize, input: &Lines<'_>) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        input.check_size(self.bytes)
    }

    fn add_feature(&mut self, name: String, place: Place, input: &Lines<'_>) -> Result<usize> {
        input.check_name(&name, Some(place.line))?;
        self.charge(ITEM_BYTES + 8 * name.len(), input)?;
        if let Some(first) = self.names.place_named(&name) {
            let (name, line) = (excerpt(&name), self.places[first].line);
            return Err(place.fault(format!("there is a feature {name} on line {line} already")));
        }
        self.names.push(Label::new(name, Values::Boolean));
        self.places.push(place);
        Ok(self.places.len() - 1)
    }

    fn add_group(&mut self, parent: usize, choice: Choice, place: Place) -> usize {
        self.groups.push(Group { parent, choice, children: Vec::new(), place });
        self.groups.len() - 1
    }

    fn add_constraint(&mut self, constraint: Constraint, input: &Lines<'_>) -> Result<()> {
        self.charge(ITEM_BYTES * constraint.steps.len(), input)?;
        self.constraints.push(constraint);
        Ok(())
    }

    fn set_attribute(&mut self, feature: usize, name: String, value: f64) {
        self.attributes.entry(name).or_default().entries.insert((feature, 1), value);
    }

    fn name(&self, feature: usize) -> &str {
        &self.names.labels()[feature].name
    }

    fn wire_of(
        &self,
        Constraint { steps, place, .. }: &Constraint,
        gates: &mut Gates,
    ) -> Result<Wire> {
        let mut stack: Vec<Wire> = Vec::new();
        for step in steps {
            let count = match *step {
                Step::Feature(_) | Step::Constant(_) => 0,
                Step::Not => 1,
                Step::Implies | Step::Iff => 2,
                Step::And(count) | Step::Or(count) | Step::AtMostOne(count) => count,
            };
            let operands = stack.split_off(stack.len() - count);
            stack.push(match step {
                Step::Feature(name) => gates.variable(
                    self.names.find_exactly("feature", name).map_err(|error| place.fault(error))?,
                ),
                Step::Constant(value) => Wire::FALSE ^ *value,
                Step::Not => !operands[0],
                Step::And(_) => gates.and(operands),
                Step::Or(_) => gates.or(operands),
                Step::Implies => gates.or([!operands[0], operands[1]]),
                Step::Iff => !gates.xor(operands[0], operands[1]),
                Step::AtMostOne(_) => gates.at_most_one(&operands),
            });
        }
        Ok(stack[0])
    }

    /// What a group says beyond that each child needs the parent, if it is neither mandatory nor optional.
    fn rule_of(
        &self,
        group: &Group,
        gates: &mut Gates,
        input: &Lines<'_>,
    ) -> Result<Option<(Wire, Rule)>> {
        let (what, least, most) = match group.choice {
            Choice::Mandatory | Choice::Optional => return Ok(None),
            Choice::Or => ("at least one".into(), 1, None),
            Choice::Alternative => ("exactly one".into(), 1, Some(1)),
            Choice::Between(least, None) => (format!("at least {least}"), least, None),
            Choice::Between(least, Some(most)) if least == most => {
                (format!("exactly {least}"), least, Some(most))
            }
            Choice::Between(least, Some(most)) => (format!("{least} to {most}"), least, Some(most)),
        };
        let children = Vec::from_iter(group.children.iter().map(|&child| gates.variable(child)));
        let depth = |bound: usize| bound.min(children.len().saturating_sub(bound));
        let counters = children.len().saturating_mul(depth(least) + most.map_or(0, depth));
        input.check_size(counters.saturating_mul(ITEM_BYTES).saturating_add(self.bytes))?;
        let enough = gates.at_least(least, &children);
        let enough = gates.or([!gates.variable(group.parent), enough]);
        let few_enough = match most {
            Some(1) => gates.at_most_one(&children),
            Some(most) => !gates.at_least(most.saturating_add(1), &children),
            None => Wire::TRUE,
        };
        let named =
            Vec::from_iter(group.children.iter().take(MOST_NAMED).map(|&child| self.name(child)));
        let more = match children.len() - named.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let text =
            format!("{} needs {what} of {}{more}", self.name(group.parent), named.join(", "));
        Ok(Some((gates.and([enough, few_enough]), group.place.rule(text))))
    }

    fn finish(mut self, input: &Lines<'_>) -> Result<FeatureModel> {
        let (mut gates, mut optional) = (Gates::new(self.places.len()), Vec::new());
        let root = self.places[0].rule(format!("{} is the root", self.name(0)));
        let mut rules = vec![(gates.variable(0), root)];
        for group @ Group { parent, choice, children, .. } in &self.groups {
            rules.extend(self.rule_of(group, &mut gates, input)?);
            let are_required = match *choice {
                Choice::Mandatory => true,
                Choice::Optional => false,
                Choice::Or | Choice::Alternative => children.len() == 1,
                Choice::Between(least, _) => children.len() == least,
            };
            for &child in children {
                let ([above, below], place) =
                    ([*parent, child].map(|at| gates.variable(at)), &self.places[child]);
                let (name, parent_name) = (self.name(child), self.name(*parent));
                rules.push((
                    gates.or([!below, above]),
                    place.rule(format!("{name} is a child of {parent_name}")),
                ));
                if *choice == Choice::Mandatory {
                    let text = format!("{name} is mandatory under {parent_name}");
                    rules.push((gates.or([!above, below]), place.rule(text)));
                }
                optional.extend((!are_required).then_some([child, *parent]));
            }
        }
        for constraint in &self.constraints {
            let rule = constraint.place.rule(constraint.text.clone());
            rules.push((self.wire_of(constraint, &mut gates)?, rule));
        }
        let (wires, rules): (Vec<_>, _) = rules.into_iter().unzip();
        let (cnf, ends) =
            gates.rules_to_cnf(&wires).map_err(|error| input.engine_fault(None, error))?;
        optional.sort_unstable();
        self.attributes
            .retain(|_, weights| weights.entries.values().any(|number| !number.is_nan()));
        self.names.attributes = self.attributes;
        Ok(FeatureModel { names: self.names, cnf, rules, ends, optional })
    }
}
