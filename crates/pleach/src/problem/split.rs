//! Cutting a problem into parts that have no solution in common.

use std::collections::VecDeque;

use pleach_base::{Set, attempt};
use pleach_logic::Probe;
use pleach_names::Names;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::Task;
use super::error::Result;
use super::question::dimacs_literal;

/// A part that is not shown to be empty in so many steps is kept: about 200 ms, which is little beside counting a part.
const PROBE: u64 = 40_000_000;

/// A variable gives a part for each value, so it is used only if it has no more than this, or than parts are wanted.
const FEW_VALUES: usize = 64;

/// A part is left whole after so many variables in a row that do not cut it, as each costs a search for every value.
const MOST_IDLE_PIVOTS: usize = 256;

/// Names of variables and of their values.
type Assumptions = Vec<(String, String)>;

#[derive(Clone, Default)]
struct Part {
    assumptions: Assumptions,
    /// The same as literals, which only a probe of clauses reads.
    literals: Vec<i32>,
    /// How many of the pivots it has passed.
    passed: usize,
}

/// An assumption for each value of a variable, unless no plain names select them.
fn choices(place: usize, names: &Names) -> Option<Assumptions> {
    let label = &names.labels()[place];
    let is_plain =
        |text: &str| !text.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
    let mut spellings = [&label.name].into_iter().chain(&label.aliases);
    let name = spellings.find(|name| is_plain(name) && names.find(name) == Ok(place))?;
    let choice = |number: i64| {
        let text = label.values.value(number).to_string();
        (is_plain(&text) && !text.contains('=') && label.number_named(&text) == Ok(number))
            .then(|| (name.clone(), text))
    };
    label.values.numbers().map(choice).collect()
}

impl Problem {
    /// The places of the labels that have a choice among at most so many values, with the best to cut on first.
    fn pivots(&self, most_values: usize) -> Result<Vec<usize>> {
        let (source, question, dd) = (self.source(), self.question()?, &self.manager().sibling());
        let mut places = match source.forms.spec.as_ref().and_then(|spec| spec.pivots()) {
            Some(pivots) => pivots(dd)?,
            None if source.has_own_clauses() => {
                clauses::formula(source, question, dd)?.pivots(dd)?
            }
            None => (0..source.variables).collect(),
        };
        let labels = self.source_names()?.labels();
        let assumed = Set::from_iter(question.assumed.iter().map(|(place, _)| place));
        places.retain(|place| {
            let is_open = *place < labels.len()
                && !assumed.contains(place)
                && question.kept_place(*place).is_some();
            is_open && (2..=most_values as u128).contains(&labels[*place].values.size())
        });
        Ok(places)
    }

    /// Whether a short search leaves it possible that a solution has these values too.
    fn may_have(&self, part: &Assumptions) -> Result<bool> {
        // Without a search, each probe would start on the same diagram.
        let (spec, is_bounded) = (self.source().forms.spec.as_deref(), !self.bounds.is_empty());
        if is_bounded || spec.is_some_and(|spec| spec.pivots().is_some()) {
            return Ok(true);
        }
        let probed =
            attempt(PROBE, || Ok(self.has_solution(&[&self.assumptions[..], part].concat())))?;
        match probed.transpose() {
            Err(error) if error.is_limit() => Ok(self.manager().limits().check().map(|()| true)?),
            answer => Ok(answer?.unwrap_or(true)),
        }
    }

    /// A solver that serves all parts, if the source is a CNF whose clauses can say all of the question.
    fn probe(&self) -> Result<Option<Probe<'_>>> {
        let case = self.case(Task::Satisfy)?;
        if !case.source.has_own_clauses() || !clauses::takes_all(case)? {
            return Ok(None);
        }
        let formula = clauses::formula(case.source, case.question, case.limits)?;
        Ok(Some(Probe::new(self.manager().limits(), formula.cnf())?))
    }

    /// The parts that the first useful pivot cuts a part into.
    fn cut(
        &self,
        part: &Part,
        pivots: &[usize],
        probe: &mut Option<Probe<'_>>,
    ) -> Result<Option<Vec<Part>>> {
        let is_open = probe.as_mut().map(|probe| probe.open_variables(&part.literals));
        let left = (1..).zip(pivots).skip(part.passed);
        let open =
            left.filter(|&(_, &place)| is_open.as_ref().is_none_or(|is_open| is_open[place]));
        for (passed, &place) in open.take(MOST_IDLE_PIVOTS) {
            self.manager().limits().check()?;
            let Some(choices) = choices(place, self.source_names()?) else { continue };
            let mut children = Vec::new();
            for (value, choice) in (0..).zip(choices) {
                let mut child = Part { passed, ..part.clone() };
                child.assumptions.push(choice);
                child.literals.push(dimacs_literal(&(place, value)));
                let may_have = match probe {
                    Some(probe) => probe.may_have(&child.literals, PROBE)?,
                    None => self.may_have(&child.assumptions)?,
                };
                children.extend(may_have.then_some(child));
            }
            match children.len() {
                0 => break,
                1 => {}
                _ => return Ok(Some(children)),
            }
        }
        Ok(None)
    }

    /// About so many parts whose counts add up to this problem's, each as the names and values to
    /// [assume](Self::assuming). There are fewer if it has little left to choose, but always one.
    ///
    /// ```
    /// let queens = pleach::Problem::open("queens:8")?;
    /// let mut sum = pleach::BigUint::ZERO;
    /// for part in queens.split(20)? {
    ///     sum += part.iter().fold(queens.clone(), |problem, (name, value)| problem.assuming(name, value)).count()?;
    /// }
    /// assert_eq!(sum, 92u8.into());
    /// # Ok::<(), pleach::ProblemError>(())
    /// ```
    pub fn split(&self, parts: usize) -> Result<Vec<Vec<(String, String)>>> {
        self.check_one_root()?;
        let pivots = self.pivots(parts.max(FEW_VALUES))?;
        let mut probe = self.probe()?;
        let (mut open, mut done) = (VecDeque::from([Part::default()]), Vec::new());
        while open.len() + done.len() < parts
            && let Some(part) = open.pop_front()
        {
            match self.cut(&part, &pivots, &mut probe)? {
                Some(children) => open.extend(children),
                None => done.push(part),
            }
        }
        Ok(done.into_iter().chain(open).map(|part| part.assumptions).collect())
    }
}
