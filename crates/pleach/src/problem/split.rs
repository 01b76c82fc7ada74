//! Cutting a problem into parts that have no solution in common.

use std::collections::VecDeque;

use pleach_base::{Set, attempt};
use pleach_names::Names;

use super::Problem;
use super::engines::clauses;
use super::error::Result;

/// A part that is not shown to be empty in so many steps is kept: about 200 ms, which is little beside counting a part.
const PROBE: u64 = 40_000_000;

/// A variable gives a part for each value, so it is used only if it has no more than this, or than parts are wanted.
const FEW_VALUES: usize = 64;

/// A part is left whole after so many variables in a row that do not cut it, as each costs a search for every value.
const MOST_IDLE_PIVOTS: usize = 256;

/// Names of variables and of their values.
type Assumptions = Vec<(String, String)>;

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
            None if source.task.is_some() => clauses::formula(source, question, dd)?.pivots(dd)?,
            None => (0..source.variables).collect(),
        };
        let labels = self.source_names()?.labels();
        let assumed = Set::from_iter(question.assumed.iter().map(|(place, _)| place));
        places.retain(|place| {
            let is_open = !assumed.contains(place) && question.kept_place(*place).is_some();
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

    /// The parts that the first useful pivot cuts a part into, and how many pivots that passes.
    fn cut(
        &self,
        part: &Assumptions,
        pivots: &[usize],
    ) -> Result<Option<(Vec<Assumptions>, usize)>> {
        for (passed, &place) in (1..).zip(pivots).take(MOST_IDLE_PIVOTS) {
            self.manager().limits().check()?;
            let Some(choices) = choices(place, self.source_names()?) else { continue };
            let mut children = Vec::new();
            for choice in choices {
                let child = [&part[..], &[choice]].concat();
                if self.may_have(&child)? {
                    children.push(child);
                }
            }
            match children.len() {
                0 => break,
                1 => {}
                _ => return Ok(Some((children, passed))),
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
        // Each part that is still open, with the number of pivots that it has passed.
        let (mut open, mut done) = (VecDeque::from([(Assumptions::new(), 0)]), Vec::new());
        while open.len() + done.len() < parts
            && let Some((part, passed)) = open.pop_front()
        {
            match self.cut(&part, &pivots[passed..])? {
                Some((children, more)) => {
                    open.extend(children.into_iter().map(|child| (child, passed + more)))
                }
                None => done.push(part),
            }
        }
        Ok(done.into_iter().chain(open.into_iter().map(|(part, _)| part)).collect())
    }
}
