//! Formulas in conjunctive normal form.

use pleach_base::Setting::{Competition, IgnoreHeader, Project, Unweighted};
use pleach_formats::{Dimacs, Format};
use pleach_logic::Cnf;

use super::kind::Kind;
use crate::problem::error::{Result, misuse};
use crate::problem::source::{Forms, Lazy, Source};

pub(super) const KINDS: &[Kind] = &[Kind::file(
    Format::Cnf,
    "a CNF",
    &["cnf"],
    &[Unweighted, IgnoreHeader, Competition, Project],
    |input, _, _| source(Dimacs::read(input)?),
)
.or_called(&["dimacs"])];

pub(crate) fn source(mut dimacs: Dimacs) -> Result<Source> {
    let variables = dimacs.cnf.variable_count();
    if let Some(number) =
        dimacs.shown.iter().flatten().find(|number| !(1..=variables).contains(number))
    {
        return Err(misuse!(
            "the shown variable {number} is not among the {variables} of the formula"
        ));
    }
    let clauses = Some(Lazy::Ready(std::mem::replace(&mut dimacs.cnf, Cnf::new(variables)?)));
    let places = |numbers: Vec<usize>| {
        std::collections::BTreeSet::from_iter(numbers).iter().map(|number| number - 1).collect()
    };
    Ok(Source {
        literal_weights: dimacs.literal_weights(),
        shown: dimacs.shown.take().map(places),
        task: Some(dimacs.task),
        ..Source::unnamed(variables, move || dimacs.names(), Forms { clauses, ..Forms::default() })
    })
}
