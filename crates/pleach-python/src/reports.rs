//! A problem's longer answers in plain types. `reports.py` has the classes that they become.

use pleach::problem::{self, Cover, Diff, DiffPart, Explanation, Finding, Importance};
use pleach::{BigUint, Problem, ProblemError};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::Object;
use crate::diagram::chance_object;
use crate::problem::{Pairs, named};

/// A file, a line and a text.
type Rule = (String, u64, String);

/// Assumptions, clauses after their numbers, rules, and whether it needs the narrowing too.
pub(crate) type Clash = (Pairs<String>, Vec<(usize, Pairs<bool>)>, Vec<Rule>, bool);

/// Each variable with any value, and the reason for each if those were asked for.
pub(crate) type Findings = (Pairs<Option<String>>, Vec<Clash>);

/// Each variable with any value, and its six figures.
pub(crate) type Importances = Vec<(String, Option<String>, Vec<Object>)>;

/// The rows, the lower bound, all combinations, and those of the given rows.
pub(crate) type Sample = (Vec<Pairs<Object>>, usize, u128, u128);

/// A count, an example, and a rule that it breaks.
type Part = (BigUint, Option<Pairs<Object>>, Option<Rule>);

/// The variables that were added and removed, and the solutions of only the first, of only the second and of both.
pub(crate) type Versions = (Vec<String>, Vec<String>, Vec<Part>);

fn rule(rule: problem::Rule) -> Rule {
    (rule.file.to_string(), rule.line, rule.text)
}

pub(crate) fn clash(found: Explanation) -> Clash {
    let clauses = found.clauses.into_iter().map(|clause| (clause.number, clause.literals));
    (
        found.assumptions,
        clauses.collect(),
        found.rules.into_iter().map(rule).collect(),
        found.needs_narrowing,
    )
}

pub(crate) fn findings(
    problem: &Problem,
    found: Vec<Finding>,
    why: bool,
) -> Result<Findings, ProblemError> {
    let reasons = if why { problem.reasons(&found)? } else { Vec::new() };
    let names = found.into_iter().map(|finding| (finding.name, finding.value));
    Ok((names.collect(), reasons.into_iter().map(clash).collect()))
}

pub(crate) fn importances(py: Python<'_>, found: problem::Importances) -> PyResult<Importances> {
    let plain = |event: Importance| {
        let figures = event.figures().into_iter();
        let object = |figure: Option<_>| {
            figure.map_or_else(|| f64::INFINITY.into_py_any(py), |figure| chance_object(py, figure))
        };
        Ok((event.name, event.value, figures.map(object).collect::<PyResult<_>>()?))
    };
    found.events.into_iter().map(plain).collect()
}

pub(crate) fn sample(py: Python<'_>, cover: &Cover) -> PyResult<Sample> {
    let rows = cover.rows().map(|row| named(py, &row)).collect::<PyResult<_>>()?;
    Ok((rows, cover.lower_bound(), cover.combinations(), cover.covered_by_given()))
}

pub(crate) fn versions(py: Python<'_>, diff: Diff) -> PyResult<Versions> {
    let plain = |part: DiffPart| {
        let example = part.example.map(|example| named(py, &example)).transpose()?;
        Ok((part.count, example, part.broken.map(rule)))
    };
    let parts = [diff.only_first, diff.only_second, diff.both].into_iter().map(plain);
    Ok((diff.added, diff.removed, parts.collect::<PyResult<_>>()?))
}
