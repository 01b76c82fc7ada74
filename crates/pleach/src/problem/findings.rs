//! The values that every solution has or that none has, and the features that only seem optional.

use std::fmt;

use pleach_base::{Setting, excerpt, minimal_subset};
use pleach_core::BigUint;
use pleach_logic::Probe;
use pleach_names::{Label, Value, Values, distinct};

use super::Problem;
use super::engines::clauses;
use super::engines::offer::{Engine, Task};
use super::error::{ProblemError, Result, misuse};
use super::explain::Explanation;
use super::question::dimacs_literal;
use super::source::Literal;

/// A variable with more dead values than this is as good as unbounded, and a list of them helps no one.
const MOST_DEAD_VALUES: u128 = 1 << 20;

/// A finding, with what it allocates for short names.
const FINDING_BYTES: usize = size_of::<Finding>() + 96;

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
    claim: Claim,
}

/// What a finding says of the solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Claim {
    /// None has all these values.
    Never(Vec<Literal>),
    /// All have this value, of a variable that is not Boolean.
    Always(Literal),
}

impl Claim {
    fn literals(&self) -> &[Literal] {
        match self {
            Self::Never(literals) => literals,
            Self::Always(literal) => std::slice::from_ref(literal),
        }
    }

    /// The literals of DIMACS that no solution has together, if the variables are Boolean.
    fn impossible(&self) -> Vec<i32> {
        let sign = if matches!(self, Self::Never(_)) { 1 } else { -1 };
        self.literals().iter().map(|literal| sign * dimacs_literal(literal)).collect()
    }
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
        if case.source.forms.clauses.is_none() || !clauses::takes_all(case)? {
            return Ok(None);
        }
        self.start(Engine::Search);
        let formula = clauses::formula(case.source, case.question, case.limits)?;
        let cubes =
            Vec::from_iter(cubes.iter().map(|cube| cube.iter().map(dimacs_literal).collect()));
        Ok(Some(Probe::new(case.limits.limits(), formula.cnf())?.possible(&cubes)?))
    }

    /// For each variable that is kept, the numbers of the values that some solution has. They ascend.
    fn possible_values(&self) -> Result<Vec<Vec<i64>>> {
        self.check_one_root()?;
        let (question, count) = (self.question()?, self.names()?.len());
        let places = (0..count).map(|place| question.source_place(place));
        let cubes =
            Vec::from_iter(places.flat_map(|place| [0, 1].map(|value| vec![(place, value)])));
        let rows = match self.possible_by_clauses(&cubes)? {
            Some(is_possible) => {
                let row = |pair: &[bool]| (0..2).filter(|&value| pair[value as usize]).collect();
                Vec::<Vec<i64>>::from_iter(is_possible.chunks(2).map(row))
            }
            None => {
                // The compiled labels lack the values of a wide domain that presolve has removed.
                let compiled = self.named_solutions()?;
                let counts = compiled.marginals()?;
                let mut is_possible = (0..).map(|entry| counts[entry] != BigUint::ZERO);
                let row = |label: &Label| {
                    label.values.numbers().filter(|_| is_possible.next() == Some(true)).collect()
                };
                compiled.names().shown().iter().map(row).collect()
            }
        };
        if rows.first().is_some_and(Vec::is_empty) {
            self.warn("there is no solution");
        }
        Ok(rows)
    }

    /// The values that every solution has, or else those that none has. Of a Boolean, only true is looked at.
    fn findings(&self, is_core: bool) -> Result<Vec<Finding>> {
        let (mut found, mut charge) = (Vec::new(), self.manager().limits().memory().charge());
        let rows = self.possible_values()?.into_iter().zip(distinct(self.names()?));
        for (kept_place, (possible, name)) in rows.enumerate() {
            self.manager().limits().check()?;
            let place = self.question()?.source_place(kept_place);
            let values = &self.source_names()?.labels()[place].values;
            let is_boolean = *values == Values::Boolean;
            let mut numbers = match (is_core, possible.len()) {
                (true, 1) => possible,
                (true, _) => continue,
                (false, count) if values.size() - count as u128 > MOST_DEAD_VALUES => {
                    return Err(misuse!(
                        "{} has too many dead values to list: leave it out with {}",
                        excerpt(&name),
                        Setting::Over
                    ));
                }
                (false, _) => values
                    .numbers()
                    .filter(|number| possible.binary_search(number).is_err())
                    .collect(),
            };
            numbers.retain(|&number| number == 1 || !is_boolean);
            charge.set((found.len() + numbers.len()) * FINDING_BYTES)?;
            found.extend(numbers.into_iter().map(|number| Finding {
                name: name.clone(),
                value: (!is_boolean).then(|| values.value(number).to_string()),
                parent: None,
                claim: match (is_core, is_boolean) {
                    (true, true) => Claim::Never(vec![(place, 0)]),
                    (true, false) => Claim::Always((place, number)),
                    (false, _) => Claim::Never(vec![(place, number)]),
                },
            }));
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
                "it needs the tree of a feature model, as the model's own file has it",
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
            claim: Claim::Never(cases(pair)[0].clone()),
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
        Self { literals: values.to_vec(), ..self.clone() }.has_solution(assumptions)
    }

    /// Whether a claim holds under these assumptions in place of its own.
    fn holds(&self, claim: &Claim, assumptions: &[(String, String)]) -> Result<bool> {
        Ok(!match claim {
            Claim::Never(values) => self.has_solution_with(assumptions, values)?,
            &Claim::Always((place, number)) => {
                let label = &self.source_names()?.labels()[place];
                // No condition takes so many values, but a diagram has only those that presolve leaves.
                if label.values.size() > u32::MAX.into() {
                    let other =
                        Self { assumptions: assumptions.to_vec(), ..self.over([&label.name]) };
                    return Ok(other.possible_values()?[0].iter().all(|&value| value == number));
                }
                let quoted = |text: &str| format!("'{}'", text.replace('\'', "''"));
                let value = match label.values.value(number) {
                    Value::Int(number) => number.to_string(),
                    name => quoted(&name.to_string()),
                };
                let other = self.satisfying(&format!("{} != {value}", quoted(&label.name)))?;
                other.has_solution(assumptions)?
            }
        })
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
            finding.claim.literals().iter().all(|&(place, number)| {
                labels.get(place).is_some_and(|label| !label.values.slots_at(number).is_empty())
            })
        };
        if !findings.iter().all(is_known) {
            return Err(foreign());
        } else if self.can_name_clauses()? {
            let cases = Vec::from_iter(findings.iter().map(|finding| finding.claim.impossible()));
            return self.explain_clauses(&cases);
        }
        let reason = |finding: &Finding| {
            let holds = |some: &[(String, String)]| self.holds(&finding.claim, some);
            Ok(Explanation {
                assumptions: minimal_subset(self.assumptions.clone(), holds)?,
                ..Explanation::default()
            })
        };
        findings.iter().map(|finding| reason(finding).map(Some)).collect()
    }
}
