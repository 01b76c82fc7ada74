//! FeatureIDE's XML.

use std::sync::Arc;

use pleach_base::decimal::double;

use super::{Choice, Constraint, Draft, FeatureModel, Place, Step};
use crate::error::mismatch;
use crate::xml::Element;
use crate::{Input, Lines, ReadError, Result};

/// What says nothing about the configurations, in a model, a feature or a rule.
const REMARKS: &[&str] = &[
    "calculations",
    "comments",
    "description",
    "featureOrder",
    "graphics",
    "properties",
    "property",
    "tags",
];

struct Reader<'a> {
    input: Lines<'a>,
    file: Arc<str>,
    draft: Draft,
}

/// A name as UVL would have it in a constraint.
fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain { name.into() } else { format!("\"{name}\"") }
}

impl Reader<'_> {
    fn place(&self, element: &Element) -> Place {
        Place { file: self.file.clone(), line: element.tag.line }
    }

    fn unsupported(&self, element: &Element, within: &str) -> ReadError {
        self.place(element).fault(format!("<{}> is not supported in {within}", element.name()))
    }

    fn name<'e>(&self, element: &'e Element) -> Result<&'e str> {
        let name = element.tag.get("name").map(str::trim).filter(|name| !name.is_empty());
        name.ok_or_else(|| self.place(element).fault(format!("<{}> has no name", element.name())))
    }

    fn attribute(&mut self, feature: usize, element: &Element) -> Result<()> {
        let Some(text) = element.tag.get("value").map(str::trim).filter(|text| !text.is_empty())
        else {
            return Ok(());
        };
        let truth = text.parse::<bool>().ok().map(f64::from);
        let value = truth.or_else(|| double(text)).unwrap_or(f64::NAN);
        self.draft.set_attribute(feature, self.name(element)?.into(), value);
        Ok(())
    }

    fn is_set(&self, element: &Element, flag: &str) -> Result<bool> {
        let text = element.tag.get(flag).unwrap_or("false");
        let fault =
            |_| self.place(element).fault(mismatch(&format!("true or false for {flag}"), text));
        text.trim().to_lowercase().parse().map_err(fault)
    }

    fn feature(&mut self, element: &Element) -> Result<usize> {
        let choice = match element.name() {
            "and" | "feature" => None,
            "or" => Some(Choice::Or),
            "alt" => Some(Choice::Alternative),
            _ => return Err(self.unsupported(element, "the tree of features")),
        };
        let (place, mut shared) = (self.place(element), None);
        let feature =
            self.draft.add_feature(self.name(element)?.into(), place.clone(), &self.input)?;
        for flag in ["abstract", "hidden"] {
            if self.is_set(element, flag)? {
                self.draft.set_attribute(feature, flag.into(), 1.0);
            }
        }
        for child in element.children_except(REMARKS) {
            if child.name() == "attribute" {
                self.attribute(feature, child)?;
                continue;
            }
            let alone =
                if self.is_set(child, "mandatory")? { Choice::Mandatory } else { Choice::Optional };
            let mut new_group = |choice| self.draft.add_group(feature, choice, place.clone());
            let group = match choice {
                Some(choice) => *shared.get_or_insert_with(|| new_group(choice)),
                None => new_group(alone),
            };
            let child = self.feature(child)?;
            self.draft.groups[group].children.push(child);
        }
        Ok(feature)
    }

    /// Adds the steps of a formula, and returns it as UVL would have it.
    fn formula(&self, element: &Element, steps: &mut Vec<Step>) -> Result<String> {
        let (operands, name) = (&element.children, element.name());
        let (step, symbol, wanted) = match name {
            "var" => (Step::Feature(element.text.trim().into()), "", Some(0)),
            "not" => (Step::Not, "", Some(1)),
            "conj" => (Step::And(operands.len()), " & ", None),
            "disj" => (Step::Or(operands.len()), " | ", None),
            "imp" => (Step::Implies, " => ", Some(2)),
            "eq" => (Step::Iff, " <=> ", Some(2)),
            "atmost1" => (Step::AtMostOne(operands.len()), ", ", None),
            _ => return Err(self.unsupported(element, "a constraint")),
        };
        if wanted.map_or(operands.is_empty(), |wanted| wanted != operands.len()) {
            return Err(self
                .place(element)
                .fault(format!("<{name}> cannot have {} operands", operands.len())));
        }
        let mut texts = Vec::new();
        for operand in operands {
            let text = self.formula(operand, steps)?;
            let is_bare =
                operand.children.len() < 2 || (operand.name() == name && wanted.is_none());
            texts.push(if is_bare { text } else { format!("({text})") });
        }
        Ok(match steps.push_mut(step) {
            Step::Feature(name) => quoted(name),
            Step::Not => format!("!{}", texts[0]),
            Step::AtMostOne(_) => format!("at most one of {}", texts.join(symbol)),
            _ => texts.join(symbol),
        })
    }

    fn rule(&mut self, rule: &Element) -> Result<()> {
        if rule.name() != "rule" {
            return Err(self.unsupported(rule, "<constraints>"));
        }
        for formula in rule.children_except(REMARKS) {
            let mut steps = Vec::new();
            let (text, place) = (self.formula(formula, &mut steps)?, self.place(rule));
            self.draft.add_constraint(Constraint { steps, text, place }, &self.input)?;
        }
        Ok(())
    }
}

/// Reads a feature model in FeatureIDE's XML, with or without attributes.
pub fn read_feature_ide(input: Input<'_>) -> Result<FeatureModel, ReadError> {
    let (file, mut input) = (input.name().into(), Lines::new(input));
    let model = Element::read(&mut input, &["featureModel", "extendedFeatureModel"])?;
    let mut reader = Reader { input, file, draft: Draft::default() };
    for section in model.children_except(REMARKS) {
        for element in section.children_except(REMARKS) {
            match section.name() {
                "struct" if reader.draft.places.is_empty() => drop(reader.feature(element)?),
                "struct" => return Err(reader.place(element).fault("a model has only one root")),
                "constraints" => reader.rule(element)?,
                _ => return Err(reader.unsupported(section, "a model")),
            }
        }
    }
    if reader.draft.places.is_empty() {
        return Err(reader.place(&model).fault("the model has no <struct> with a feature in it"));
    }
    reader.draft.finish(&reader.input)
}
