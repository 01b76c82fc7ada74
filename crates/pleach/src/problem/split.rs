//! Cutting a problem into parts that have no solution in common.

use std::collections::VecDeque;
use std::time::Duration;

use pleach_base::Set;
use pleach_core::{Budget, Var};
use pleach_formats::{Finder, Label, value_named};

use super::Problem;
use super::clauses::formula;
use super::error::Result;
use super::question::Resolved;
use super::source::Source;

/// A part that is not shown to be empty in this time is kept.
const PROBE: Duration = Duration::from_millis(200);

/// A variable gives a part for each value, so it is used only if it has no more than this, or than parts are wanted.
const FEW_VALUES: usize = 64;

/// A part is left whole after so many variables in a row that do not cut it, as each costs a search for every value.
const MOST_IDLE_PIVOTS: usize = 256;

/// Names of variables and of their values.
type Assumptions = Vec<(String, String)>;

/// An assumption for each value of a variable, unless no plain names select them.
fn choices(label: &Label, finder: &Finder<'_>) -> Option<Assumptions> {
    let is_plain =
        |text: &str| !text.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
    let selects =
        |name: &&String| is_plain(name) && finder.label(name).is_ok_and(|own| own.var == label.var);
    let name = [&label.name].into_iter().chain(&label.aliases).find(selects)?;
    let choice = |value: u32| {
        let text = label.value_name(value);
        (is_plain(&text) && !text.contains('=') && value_named(label, &text) == Ok(value))
            .then(|| (name.clone(), text))
    };
    (0..label.var.size()).map(choice).collect()
}

impl Problem {
    /// The places of the labels, with the best to cut on first.
    fn pivots(&self, labels: &[Label], resolved: &Resolved) -> Result<Vec<usize>> {
        let dd = &self.manager().sibling();
        let mut places = match self.source() {
            Source::Cnf(dimacs) => formula(dimacs, resolved)?.pivots(dd)?,
            Source::Graph(own) => own.pivots(dd)?,
            _ => (0..labels.len()).collect(),
        };
        let assumed = Set::from_iter(resolved.assumed.iter().map(|own| own.0));
        let kept = resolved.kept.as_ref().map(Set::<&Var>::from_iter);
        let is_open = |var: &Var| {
            var.size() > 1
                && !assumed.contains(var)
                && kept.as_ref().is_none_or(|kept| kept.contains(var))
        };
        places.retain(|&place| is_open(&labels[place].var));
        Ok(places)
    }

    /// Whether a short search leaves it possible that a solution has these values too.
    fn may_have(&self, part: &Assumptions) -> Result<bool> {
        if matches!(self.source(), Source::Graph(_)) || self.narrowing.has_conditions() {
            return Ok(true);
        }
        match Budget::new()
            .time_limit(PROBE)
            .scope(|| self.has_solution(&[&self.narrowing.assumptions[..], part].concat()))
        {
            Err(error) if error.is_limit() => Ok(self.manager().limits().check().map(|()| true)?),
            answer => answer,
        }
    }

    /// The parts that the first useful pivot cuts a part into, and how many pivots that passes.
    fn cut(
        &self,
        part: &Assumptions,
        pivots: &[&Label],
        finder: &Finder<'_>,
    ) -> Result<Option<(Vec<Assumptions>, usize)>> {
        for (passed, label) in (1..).zip(pivots).take(MOST_IDLE_PIVOTS) {
            self.manager().limits().check()?;
            let Some(choices) = choices(label, finder) else { continue };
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
    ///     sum += part.iter().fold(queens.clone(), |own, (name, value)| own.assuming(name, value)).count()?;
    /// }
    /// assert_eq!(sum, 92u8.into());
    /// # Ok::<(), pleach::ProblemError>(())
    /// ```
    pub fn split(&self, parts: usize) -> Result<Vec<Vec<(String, String)>>> {
        self.source().check_one_root()?;
        let names = self.own_names()?;
        let (labels, finder) = (names.labels(), names.finder());
        let places = self.pivots(labels, &self.narrowing.resolve(&names, None)?)?;
        let mut pivots = Vec::from_iter(places.into_iter().map(|place| &labels[place]));
        pivots.retain(|label| label.var.size() as usize <= parts.max(FEW_VALUES));
        // Each part that is still open, with the number of pivots that it has passed.
        let (mut open, mut done) = (VecDeque::from([(Assumptions::new(), 0)]), Vec::new());
        while open.len() + done.len() < parts
            && let Some((part, passed)) = open.pop_front()
        {
            match self.cut(&part, &pivots[passed..], &finder)? {
                Some((children, more)) => {
                    open.extend(children.into_iter().map(|child| (child, passed + more)))
                }
                None => done.push(part),
            }
        }
        Ok(done.into_iter().chain(open.into_iter().map(|own| own.0)).collect())
    }
}
