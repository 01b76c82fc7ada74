//! Petri nets, and other systems of events.

use std::sync::{Arc, OnceLock};

use pleach_base::Setting::{self, Deadlocks, Root};
use pleach_core::Manager;
use pleach_formats::{Format, Input, PetriNet, read_pnml};
use pleach_names::{Meaning, Names};

use super::kind::Kind;
use crate::problem::error::{Result, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Forms, Lazy, Source, describe_roots, names_of_roots};
use crate::problem::system::SystemForm;

pub(super) const KINDS: &[Kind] =
    &[Kind::file(Format::Pnml, "a Petri net", &["pnml"], &[Deadlocks, Root, Setting::Names], read)];

fn read(input: Input<'_>, _: Format, options: &ProblemBuilder) -> Result<Source> {
    let nets = options.chosen(&read_pnml(input)?)?;
    match <[_; 1]>::try_from(nets) {
        Ok([(_, net)]) => Ok(source(net, options)),
        Err(nets) => Err(misuse!(
            "{}, each a net: choose one with {}",
            describe_roots(&names_of_roots(&nets)),
            Root
        )),
    }
}

/// A place has the values that occur, so the names need the reachable states.
pub(crate) fn source(PetriNet { system, aliases }: PetriNet, options: &ProblemBuilder) -> Source {
    let form = Arc::new(SystemForm {
        system,
        wants_deadlocks: options.wants_deadlocks,
        space: OnceLock::new(),
    });
    let (variables, forms) =
        (aliases.len(), Forms { system: Some(Arc::clone(&form)), ..Forms::default() });
    let meaning = Meaning { has_tokens: true, ..Meaning::default() };
    let names = move |limits: &Manager| {
        let labels = form.space(limits)?.reachable().labels()?;
        let values = labels
            .iter()
            .enumerate()
            .flat_map(|(place, label)| label.values.numbers().map(move |number| (place, number)));
        let tokens =
            values.filter(|value| value.1 != 0).map(|value| (value, value.1 as f64)).collect();
        let mut names = Names::from_iter(
            labels
                .into_iter()
                .zip(&aliases)
                .map(|(label, aliases)| label.with_aliases(aliases.clone())),
        );
        names.attributes.insert(Names::TOKENS.into(), tokens);
        names.meaning = meaning;
        Ok(names.into())
    };
    Source { is_boolean: false, meaning, ..Source::with_names(variables, Lazy::new(names), forms) }
}
