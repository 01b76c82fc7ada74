//! The gates, events and parameters of a model, and which each refers to.

use std::sync::Arc;

use pleach_base::{Map, Message, Set, excerpt};

use crate::error::mismatch;
use crate::xml::{Element, Tag};
use crate::{Input, Lines, ReadError, Result};

/// What any element may have, and what changes no answer.
pub(super) const REMARKS: &[&str] = &["label", "attributes"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Gate,
    Basic,
    House,
    Parameter,
    /// A common-cause group.
    Group,
    /// A basic event of such a group. It occurs if any of its causes does.
    Member,
    /// The failure of so many members of a group together.
    Cause(usize),
}

pub(super) struct Definition {
    pub(super) kind: Kind,
    /// For a private one, that is its path.
    pub(super) name: String,
    /// The names of its fault tree and of the components around it, with dots between them.
    pub(super) scope: Arc<str>,
    pub(super) file: Arc<str>,
    pub(super) element: Element,
    /// The definitions that it refers to.
    pub(super) uses: Vec<usize>,
}

impl Definition {
    /// One that its file only implies, on this line.
    pub(super) fn implied(&self, kind: Kind, name: String, line: u64) -> Self {
        let tag = Tag { name: String::new(), attributes: Map::default(), line };
        let element = Element { tag, children: Vec::new(), text: String::new() };
        Self {
            kind,
            name,
            scope: self.scope.clone(),
            file: self.file.clone(),
            element,
            uses: Vec::new(),
        }
    }

    pub(super) fn is_variable(&self) -> bool {
        matches!(self.kind, Kind::Basic | Kind::Cause(_))
    }

    pub(super) fn fault(&self, element: &Element, cause: impl Into<Message>) -> ReadError {
        ReadError::new(&self.file, Some(element.tag.line), cause.into(), false)
    }

    /// Its formula or its expression, if it has one.
    pub(super) fn body(&self) -> Result<Option<&Element>> {
        match self.element.children_except(REMARKS)[..] {
            _ if self.kind == Kind::Group => Ok(None),
            [] => Ok(None),
            [body] => Ok(Some(body)),
            [_, second, ..] => {
                Err(self.fault(second, format!("{} is defined by two things", excerpt(&self.name))))
            }
        }
    }

    /// The `value` of an element within it.
    pub(super) fn truth(&self, element: &Element) -> Result<bool> {
        match element.tag.get("value").unwrap_or_default().trim() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            other => Err(self.fault(element, mismatch("true or false as the value", other))),
        }
    }

    pub(super) fn name_of<'e>(&self, element: &'e Element) -> Result<&'e str> {
        let name = element.tag.get("name").map(str::trim).filter(|name| !name.is_empty());
        name.ok_or_else(|| self.fault(element, format!("<{}> has no name", element.name())))
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    pub(super) all: Vec<Definition>,
    /// By whether it is a parameter, and by its public name or its path.
    numbers: [Map<String, usize>; 2],
    memory_limit: usize,
}

/// Why an element of a model or a fault tree is refused.
fn refusal(name: &str) -> String {
    let what = match name {
        "define-event-tree" | "define-initiating-event" | "define-rule" => "event trees",
        "define-substitution" => "substitutions",
        "define-alignment" => "alignments and their phases",
        "define-extern-library" | "define-extern-function" => "external functions",
        "include" => {
            return "<include> is not supported: give the files together, one after the other"
                .into();
        }
        _ => return format!("<{name}> is not supported here"),
    };
    format!("{what} are not supported, and <{name}> could change the answer")
}

impl Definitions {
    pub(super) fn read(inputs: Vec<Input<'_>>) -> Result<Self> {
        let (mut model, first) = (Self::default(), inputs[0].name().to_owned());
        for input in inputs {
            let (file, mut input) = (input.name().into(), Lines::new(input));
            model.memory_limit = input.memory_limit();
            let root = Element::read(&mut input, &["opsa-mef", "open-psa"])?;
            model.add_children(root, (&file, &"".into()), false, &input)?;
        }
        if model.all.iter().all(|definition| definition.kind != Kind::Gate) {
            return Err(ReadError::new(&first, None, "no gate is defined".into(), false));
        }
        model.link()?;
        model.in_order(0..model.all.len())?;
        Ok(model)
    }

    pub(super) fn check_size(&self, bytes: usize, within: &Definition) -> Result<()> {
        if bytes <= self.memory_limit {
            return Ok(());
        }
        let cause = "the memory limit was reached while reading".into();
        Err(ReadError::new(&within.file, Some(within.element.tag.line), cause, true))
    }

    /// Adds a definition under its path, and if it is public under its name too.
    pub(super) fn add(&mut self, mut definition: Definition, is_private: bool) -> Result<usize> {
        let Definition { name, scope, kind, .. } = &definition;
        let path = Some(format!("{scope}.{name}")).filter(|_| !scope.is_empty());
        let (numbers, number) =
            (&mut self.numbers[usize::from(*kind == Kind::Parameter)], self.all.len());
        definition.name = path.clone().filter(|_| is_private).unwrap_or(definition.name);
        for key in path.into_iter().chain([definition.name.clone()]) {
            if let Some(first) = numbers.insert(key, number).filter(|&first| first != number) {
                let (Definition { file, element, .. }, name) =
                    (&self.all[first], excerpt(&definition.name));
                let cause = format!("{name} is defined at {file}:{} already", element.tag.line);
                return Err(definition.fault(&definition.element, cause));
            }
        }
        self.all.push(definition);
        Ok(number)
    }

    fn add_children(
        &mut self,
        parent: Element,
        (file, scope): (&Arc<str>, &Arc<str>),
        is_private: bool,
        input: &Lines<'_>,
    ) -> Result<()> {
        for element in parent.children.into_iter().filter(|child| !REMARKS.contains(&child.name()))
        {
            let is_private =
                element.tag.get("role").map_or(is_private, |role| role.trim() == "private");
            let kind = match element.name() {
                "define-gate" => Some(Kind::Gate),
                "define-basic-event" => Some(Kind::Basic),
                "define-house-event" => Some(Kind::House),
                "define-parameter" => Some(Kind::Parameter),
                "define-CCF-group" => Some(Kind::Group),
                "define-fault-tree" | "define-component" => None,
                "model-data" => {
                    self.add_children(element, (file, scope), is_private, input)?;
                    continue;
                }
                other => return Err(input.fault_on(element.tag.line, refusal(other))),
            };
            let (file, scope, uses) = (file.clone(), scope.clone(), Vec::new());
            let mut definition = Definition {
                kind: kind.unwrap_or(Kind::Gate),
                name: String::new(),
                scope,
                file,
                element,
                uses,
            };
            definition.name = definition.name_of(&definition.element)?.into();
            input.check_name(&definition.name, Some(definition.element.tag.line))?;
            match kind {
                Some(Kind::Group) => self.add_group(definition, is_private)?,
                Some(_) => drop(self.add(definition, is_private)?),
                None => {
                    let Definition { name, scope, file, element, .. } = definition;
                    let inner = if scope.is_empty() { name } else { format!("{scope}.{name}") };
                    self.add_children(element, (&file, &inner.into()), is_private, input)?;
                }
            }
        }
        Ok(())
    }

    /// The definition that a name stands for within a scope.
    pub(super) fn find(&self, is_parameter: bool, name: &str, scope: &str) -> Option<usize> {
        let numbers = &self.numbers[usize::from(is_parameter)];
        numbers.get(&format!("{scope}.{name}")).or_else(|| numbers.get(name)).copied()
    }

    /// The definition that an element refers to, if it is a reference.
    pub(super) fn referred_to(
        &self,
        element: &Element,
        within: &Definition,
    ) -> Result<Option<usize>> {
        let what = element
            .tag
            .get("type")
            .map(str::trim)
            .filter(|_| element.name() == "event")
            .unwrap_or(element.name());
        let kinds: &[Kind] = match what {
            "event" => &[Kind::Gate, Kind::Basic, Kind::Member, Kind::House],
            "gate" => &[Kind::Gate],
            "basic-event" => &[Kind::Basic, Kind::Member],
            "house-event" => &[Kind::House],
            "parameter" => &[Kind::Parameter],
            _ => return Ok(None),
        };
        let name = within.name_of(element)?;
        let found = self.find(what == "parameter", name, &within.scope);
        found.filter(|&number| kinds.contains(&self.all[number].kind)).map(Some).ok_or_else(|| {
            let advice = if found.is_none() {
                ": if another file defines it, give that too"
            } else {
                ", but something else of that name is"
            };
            within.fault(
                element,
                format!("no {} {} is defined{advice}", what.replace('-', " "), excerpt(name)),
            )
        })
    }

    /// Fails if two operands are one event, which could be meant to count once or twice.
    pub(super) fn check_distinct(&self, operands: &[&Element], within: &Definition) -> Result<()> {
        let mut met = Set::default();
        for operand in operands {
            if let Some(number) =
                self.referred_to(operand, within)?.filter(|&number| !met.insert(number))
            {
                let name = excerpt(&self.all[number].name);
                return Err(within.fault(operand, format!("{name} is counted twice by one gate")));
            }
        }
        Ok(())
    }

    /// Finds what each definition refers to. A model that defines no basic event at all has those that it mentions.
    fn link(&mut self) -> Result<()> {
        let has_events = self.all.iter().any(Definition::is_variable);
        let mut implied = Vec::new();
        for gate in self.all.iter().filter(|_| !has_events) {
            for element in
                descendants(&gate.element).filter(|element| element.name() == "basic-event")
            {
                implied.push(gate.implied(
                    Kind::Basic,
                    gate.name_of(element)?.into(),
                    element.tag.line,
                ));
            }
        }
        for event in implied {
            if self.find(false, &event.name, &event.scope).is_none() {
                self.add(event, false)?;
            }
        }
        for number in 0..self.all.len() {
            let definition = &self.all[number];
            let uses = descendants(&definition.element)
                .map(|element| self.referred_to(element, definition));
            let uses = uses.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
            self.all[number].uses.extend(uses);
        }
        Ok(())
    }

    /// The roots and all that they use, each after what it uses.
    pub(super) fn in_order(&self, roots: impl Iterator<Item = usize>) -> Result<Vec<usize>> {
        let (mut is_met, mut is_done) = (vec![false; self.all.len()], vec![false; self.all.len()]);
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(roots.map(|root| (root, false))));
        while let Some((number, is_leaving)) = stack.pop() {
            let definition = &self.all[number];
            if is_leaving {
                is_done[number] = true;
                order.push(number);
            } else if !std::mem::replace(&mut is_met[number], true) {
                stack.push((number, true));
                stack.extend(definition.uses.iter().rev().map(|&used| (used, false)));
            } else if !is_done[number] {
                let cause = format!("{} depends on itself", excerpt(&definition.name));
                return Err(definition.fault(&definition.element, cause));
            }
        }
        Ok(order)
    }
}

/// The elements within one, in the order of the file, without remarks and without the members of a group.
fn descendants(element: &Element) -> impl Iterator<Item = &Element> {
    let mut stack = vec![element];
    let all = std::iter::from_fn(move || {
        let next = stack.pop()?;
        let is_read =
            |child: &&Element| !REMARKS.contains(&child.name()) && child.name() != "members";
        stack.extend(next.children.iter().rev().filter(is_read));
        Some(next)
    });
    all.skip(1)
}
