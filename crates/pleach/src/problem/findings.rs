//! The values that every solution has or that none has, and the features that only seem optional.

use std::fmt;

use pleach_base::minimal_subset;
use pleach_core::BigUint;
use pleach_logic::Probe;
use pleach_names::Values;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::{Engine, Task};
use super::error::{ProblemError, Result};
use super::explain::Explanation;
use super::question::dimacs_literal;
use super::source::Literal;

/// A core, dead or false-optional feature, or the like of another source. It prints as its name, or as `name=value`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The variable's name.
    pub name: String,
    /// The value, unless the variable is Boolean.
    pub value: Option<String>,
    /// For a false-optional feature, the parent that it always comes with.
    pub parent: Option<String>,
    /// It holds because no solution has all values of any of these lists.
    impossible: Vec<Vec<Literal>>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.value.as_ref().map_or(Ok(()), |value| write!(f, "={value}"))
    }
}

fn foreign() -> ProblemError {
    ProblemError::misplaced("a reason", "the finding is that of another problem")
}

impl Problem {
    /// For each list of values, whether some solution has them all, if clauses can say all of the question.
    pub(super) fn possible_by_clauses(&self, cubes: &[Vec<Literal>]) -> Result<Option<Vec<bool>>> {
        let case = self.case(Task::Satisfy)?;
        if !case.has_one_form() || !clauses::takes_all(case)? {
            return Ok(None);
        }
        self.start(Engine::Search);
        let formula = clauses::formula(case.source, case.question, case.limits)?;
        let cubes =
            Vec::from_iter(cubes.iter().map(|cube| cube.iter().map(dimacs_literal).collect()));
        Ok(Some(Probe::new(case.limits.limits(), formula.cnf())?.possible(&cubes)?))
    }

    /// For each variable that is kept, its place in the source, and for each of its values whether some solution has it.
    fn possible_values(&self) -> Result<Vec<(usize, Vec<bool>)>> {
        self.check_one_root()?;
        let (question, count) = (self.question()?, self.names()?.len());
        let places = (0..count).map(|place| question.source_place(place));
        let cubes = Vec::from_iter(
            places.clone().flat_map(|place| [0, 1].map(|value| vec![(place, value)])),
        );
        let rows: Vec<Vec<bool>> = match self.possible_by_clauses(&cubes)? {
            Some(is_possible) => is_possible.chunks(2).map(Vec::from).collect(),
            None => {
                let compiled = self.named_solutions()?;
                let counts = compiled.marginals()?;
                let mut is_possible = (0..).map(|entry| counts[entry] != BigUint::ZERO);
                let labels = compiled.names().shown().iter();
                labels
                    .map(|label| is_possible.by_ref().take(label.values.size() as usize).collect())
                    .collect()
            }
        };
        if rows.first().is_some_and(|values| !values.contains(&true)) {
            self.warn("there is no solution");
        }
        Ok(places.zip(rows).collect())
    }

    /// The values that every solution has, or else those that none has. Of a Boolean, only true is looked at.
    fn findings(&self, is_core: bool) -> Result<Vec<Finding>> {
        let mut found = Vec::new();
        for (place, possible) in self.possible_values()? {
            let label = &self.source_names()?.labels()[place];
            let (is_boolean, count) =
                (label.values == Values::Boolean, possible.iter().filter(|&&is| is).count());
            for (number, is_possible) in
                label.values.numbers().zip(possible).skip(usize::from(is_boolean))
            {
                let lacking = match (is_core, is_possible) {
                    (true, true) if count == 1 => {
                        label.values.numbers().filter(|&other| other != number).collect()
                    }
                    (false, false) => vec![number],
                    _ => continue,
                };
                found.push(Finding {
                    name: label.name.clone(),
                    value: (!is_boolean).then(|| label.values.value(number).to_string()),
                    parent: None,
                    impossible: lacking.into_iter().map(|number| vec![(place, number)]).collect(),
                });
            }
        }
        Ok(found)
    }

    /// The Booleans that are true in every solution, such as core features, and the values that other variables always have.
    #[doc(alias = "backbone")]
    pub fn core(&self) -> Result<Vec<Finding>> {
        self.findings(true)
    }

    /// The Booleans that are true in no solution, such as dead features, and the values that other variables never have.
    pub fn dead(&self) -> Result<Vec<Finding>> {
        self.findings(false)
    }

    /// The features that the tree lets a configuration leave out, but that every one with their parent has. Dead features are not
    /// among them. The source must be a feature model.
    pub fn false_optional(&self) -> Result<Vec<Finding>> {
        let Some(rules) = &self.source().rules else {
            return Err(ProblemError::misplaced(
                "a false-optional feature",
                "it needs all configurations of a feature model",
            ));
        };
        let question = self.question()?;
        let optional = Vec::from_iter(
            rules.optional.iter().filter(|pair| question.kept_place(pair[0]).is_some()),
        );
        let cases =
            |&&[child, parent]: &&[usize; 2]| [vec![(parent, 1), (child, 0)], vec![(child, 1)]];
        let cubes = Vec::from_iter(optional.iter().flat_map(cases).chain([Vec::new()]));
        let (possible, labels) = (self.possible(&cubes)?, self.source_names()?.labels());
        if possible.last() == Some(&false) {
            self.warn("there is no solution");
        }
        let found = optional
            .iter()
            .zip(possible.chunks(2))
            .filter(|(_, possible)| **possible == [false, true]);
        let finding = |(pair, _): (&&[usize; 2], _)| Finding {
            name: labels[pair[0]].name.clone(),
            value: None,
            parent: Some(labels[pair[1]].name.clone()),
            impossible: cases(pair)[..1].to_vec(),
        };
        Ok(found.map(finding).collect())
    }

    /// For each list of values, whether some solution has them all.
    pub(super) fn possible(&self, cubes: &[Vec<Literal>]) -> Result<Vec<bool>> {
        let one_by_one =
            || cubes.iter().map(|cube| self.has_solution_with(&self.assumptions, cube)).collect();
        self.possible_by_clauses(cubes)?.map_or_else(one_by_one, Ok)
    }

    /// Whether a solution has these values, under these assumptions in place of its own.
    fn has_solution_with(
        &self,
        assumptions: &[(String, String)],
        values: &[Literal],
    ) -> Result<bool> {
        let labels = self.source_names()?.labels();
        let named = |&(place, number): &Literal| {
            (labels[place].name.clone(), labels[place].values.value(number).to_string())
        };
        self.has_solution(&Vec::from_iter(
            assumptions.iter().cloned().chain(values.iter().map(named)),
        ))
    }

    /// Why each of this problem's findings holds: the assumptions that it needs, and a feature model's rules or a CNF's clauses.
    pub fn reasons(&self, findings: &[Finding]) -> Result<Vec<Explanation>> {
        if self.conditions.is_empty() && self.bounds.is_empty() {
            let needs_narrowing = self.source().forms.minimal_of.is_some();
            let found = self.reasons_if_any(findings)?.into_iter();
            return found
                .map(|reason| Ok(Explanation { needs_narrowing, ..reason.ok_or_else(foreign)? }))
                .collect();
        }
        let (conditions, bounds, whole) = Default::default();
        let plain = Self { conditions, bounds, whole, ..self.asked_anew() };
        let mut reasons = if self.source().has_own_clauses() {
            plain.reasons_if_any(findings)?
        } else {
            vec![None; findings.len()]
        };
        let others = findings.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
        let narrowed =
            self.reasons_if_any(&Vec::from_iter(others.map(|(finding, _)| finding.clone())))?;
        for (reason, narrowed) in reasons.iter_mut().filter(|reason| reason.is_none()).zip(narrowed)
        {
            *reason = narrowed.map(|reason| Explanation { needs_narrowing: true, ..reason });
        }
        reasons.into_iter().map(|reason| reason.ok_or_else(foreign)).collect()
    }

    /// Clauses give none for a finding that does not hold.
    fn reasons_if_any(&self, findings: &[Finding]) -> Result<Vec<Option<Explanation>>> {
        let labels = self.source_names()?.labels();
        let is_known = |finding: &Finding| {
            let mut literals = finding.impossible.iter().flatten();
            literals.all(|&(place, number)| {
                labels.get(place).is_some_and(|label| label.values.slot(number).is_some())
            })
        };
        if !findings.iter().all(is_known) {
            return Err(foreign());
        } else if self.can_name_clauses()? {
            let literals = |finding: &Finding| {
                finding.impossible.iter().flatten().map(dimacs_literal).collect()
            };
            return self.explain_clauses(&Vec::from_iter(findings.iter().map(literals)));
        }
        let reason = |finding: &Finding| {
            let holds = |some: &[(String, String)]| -> Result<bool> {
                let mut cases =
                    finding.impossible.iter().map(|values| self.has_solution_with(some, values));
                Ok(cases.find(|has| !matches!(has, Ok(false))).transpose()?.is_none())
            };
            Ok(Explanation {
                assumptions: minimal_subset(self.assumptions.clone(), holds)?,
                ..Explanation::default()
            })
        };
        findings.iter().map(|finding| reason(finding).map(Some)).collect()
    }
}
