//! What a user states: variables, and the events that change them.

use std::ops::{Bound, RangeBounds};

use pleach_base::{Set, excerpt};
use pleach_core::{Error, MAX_VARS, Result, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Effect {
    Add(i64),
    Set(i64),
}

/// What an event asks of one variable, or does to it. Every condition of an event is about the state before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Update {
    pub(crate) variable: usize,
    pub(crate) least: i64,
    pub(crate) most: i64,
    pub(crate) effect: Effect,
}

/// The least and the greatest number of a range. The first is greater if it has none.
pub(crate) fn ends_of(range: impl RangeBounds<i64>) -> (i64, i64) {
    let end = |bound: Bound<&i64>, inward: i64, open: i64| match bound {
        Bound::Included(&end) => Some(end),
        Bound::Excluded(end) => end.checked_add(inward),
        Bound::Unbounded => Some(open),
    };
    end(range.start_bound(), 1, i64::MIN)
        .zip(end(range.end_bound(), -1, i64::MAX))
        .unwrap_or((1, 0))
}

pub(crate) fn overflow() -> Error {
    Error::too_large("bits in the value of a variable", 64)
}

impl Update {
    /// The variable must be in a range, and stays as it is.
    pub fn require(variable: usize, range: impl RangeBounds<i64>) -> Self {
        let (least, most) = ends_of(range);
        Self { variable, least, most, effect: Effect::Add(0) }
    }

    /// The variable must be at least `tokens`, and loses so many.
    pub fn take(variable: usize, tokens: i64) -> Self {
        Self { effect: Effect::Add(tokens.saturating_neg()), ..Self::require(variable, tokens..) }
    }

    /// The variable gains so many.
    pub fn give(variable: usize, tokens: i64) -> Self {
        Self { effect: Effect::Add(tokens), ..Self::require(variable, ..) }
    }

    /// The variable gets a value.
    pub fn set(variable: usize, value: i64) -> Self {
        Self { effect: Effect::Set(value), ..Self::require(variable, ..) }
    }

    #[inline]
    pub(crate) fn allows(&self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    #[inline]
    pub(crate) fn applied_to(&self, value: i64) -> Result<i64> {
        match self.effect {
            Effect::Add(more) => value.checked_add(more).ok_or_else(overflow),
            Effect::Set(new) => Ok(new),
        }
    }

    /// What it adds, if more of the variable never keeps it from doing so, as in a Petri net.
    pub(crate) fn plain_change(&self) -> Option<i64> {
        let Effect::Add(change) = self.effect else { return None };
        (self.most == i64::MAX).then_some(change)
    }
}

/// One way for an event to happen: an update for each of some variables, which ascend.
pub(crate) type Case = Vec<Update>;

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub(crate) name: String,
    /// They are distinct, and all have the same variables.
    pub(crate) cases: Vec<Case>,
}

impl Event {
    pub(crate) fn variables(&self) -> impl Iterator<Item = usize> {
        self.cases.iter().take(1).flatten().map(|update| update.variable)
    }

    /// Whether it can lead from one state to another, where those differ in so many variables.
    pub(crate) fn leads(&self, before: &[i64], after: &[i64], changes: usize) -> bool {
        let does = |update: &Update| {
            let value = before[update.variable];
            update.allows(value) && update.applied_to(value) == Ok(after[update.variable])
        };
        self.variables().filter(|&variable| before[variable] != after[variable]).count() == changes
            && self.cases.iter().any(|case| case.iter().all(does))
    }
}

/// Integer variables with their first values, and events that happen one at a time. No variable needs a bound. A Petri net has
/// a variable for each place, and an event for each transition.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_states::{System, Update};
/// // Five jobs are started one by one, and there are two machines.
/// let mut shop = System::new();
/// let [waiting, running, done] = [("waiting", 5), ("running", 0), ("done", 0)].map(|(name, start)| shop.add_variable(name, start).unwrap());
/// shop.add_event("start", [Update::take(waiting, 1), Update::require(running, ..2), Update::give(running, 1)])?;
/// shop.add_event("end", [Update::take(running, 1), Update::give(done, 1)])?;
///
/// let reachable = shop.explore(&Manager::new())?.reachable();
/// assert_eq!(reachable.count()?, 15u8.into());
/// assert_eq!(reachable.deadlocks()?.any(), Some(vec![0, 0, 5]));
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct System {
    pub(crate) names: Vec<String>,
    taken_names: Set<String>,
    pub(crate) initial: Vec<i64>,
    pub(crate) events: Vec<Event>,
    pub(crate) units: Vec<Vec<usize>>,
}

impl System {
    /// A system with no variable and no event.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable, under a name that no other has. Returns its number, from 0.
    pub fn add_variable(&mut self, name: impl Into<String>, initial: i64) -> Result<usize> {
        let name = name.into();
        if self.names.len() == MAX_VARS {
            return Err(Error::too_large("variables", MAX_VARS as u64));
        }
        require!(
            self.taken_names.insert(name.clone()),
            "there is a variable named {} already",
            excerpt(&name)
        );
        self.names.push(name);
        self.initial.push(initial);
        Ok(self.names.len() - 1)
    }

    pub(crate) fn check_variable(&self, variable: usize) -> Result<()> {
        require!(
            variable < self.names.len(),
            "there is no variable {variable}: the system has {}",
            self.names.len()
        );
        Ok(())
    }

    /// One update for each variable.
    fn case_of(&self, updates: impl IntoIterator<Item = Update>) -> Result<Case> {
        let (mut updates, mut case) = (Vec::from_iter(updates), Case::new());
        updates.sort_unstable();
        for update in updates {
            self.check_variable(update.variable)?;
            let Some(joint) = case.last_mut().filter(|last| last.variable == update.variable)
            else {
                case.push(update);
                continue;
            };
            (joint.least, joint.most) =
                (joint.least.max(update.least), joint.most.min(update.most));
            joint.effect = match (joint.effect, update.effect) {
                (Effect::Add(0), only) | (only, Effect::Add(0)) => only,
                (Effect::Add(a), Effect::Add(b)) => {
                    Effect::Add(a.checked_add(b).ok_or_else(overflow)?)
                }
                _ => {
                    let name = excerpt(&self.names[update.variable]);
                    return Err(Error::InvalidArgument(format!(
                        "an event that sets {name} cannot also change it in another way"
                    )));
                }
            };
        }
        Ok(case)
    }

    /// Adds an event that can happen wherever all its updates can be made. Returns its number, from 0.
    pub fn add_event(
        &mut self,
        name: impl Into<String>,
        updates: impl IntoIterator<Item = Update>,
    ) -> Result<usize> {
        let cases = vec![self.case_of(updates)?];
        self.events.push(Event { name: name.into(), cases });
        Ok(self.events.len() - 1)
    }

    /// Adds an event that is any relation on some variables. Each row has their values before it, and their values after it.
    pub fn add_relation<R: AsRef<[i64]>>(
        &mut self,
        name: impl Into<String>,
        variables: &[usize],
        rows: impl IntoIterator<Item = (R, R)>,
    ) -> Result<usize> {
        require!(
            Set::from_iter(variables).len() == variables.len(),
            "a relation has a variable twice"
        );
        variables.iter().try_for_each(|&variable| self.check_variable(variable))?;
        let mut cases = Vec::new();
        for (before, after) in rows {
            let (before, after, count) = (before.as_ref(), after.as_ref(), variables.len());
            require!(
                before.len() == count && after.len() == count,
                "row {} of a relation must have {count} values on each side",
                cases.len() + 1
            );
            let update = |(place, &variable): (usize, &usize)| Update {
                variable,
                least: before[place],
                most: before[place],
                effect: Effect::Set(after[place]),
            };
            cases.push(self.case_of(variables.iter().enumerate().map(update))?);
        }
        cases.sort_unstable();
        cases.dedup();
        self.events.push(Event { name: name.into(), cases });
        Ok(self.events.len() - 1)
    }

    /// Says that some variables have few joint values, as the places of one process do. It is a hint for the order, and changes no
    /// answer.
    pub fn add_unit(&mut self, variables: &[usize]) -> Result<()> {
        variables.iter().try_for_each(|&variable| self.check_variable(variable))?;
        self.units.push(variables.to_vec());
        Ok(())
    }

    /// The name of each variable.
    pub fn variables(&self) -> &[String] {
        &self.names
    }

    /// The first value of each variable.
    pub fn initial(&self) -> &[i64] {
        &self.initial
    }

    /// The name of each event.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &str> {
        self.events.iter().map(|event| &*event.name)
    }

    /// The variables of each unit.
    pub fn units(&self) -> &[Vec<usize>] {
        &self.units
    }

    /// For each update of an event of a Petri net: the place, and the tokens that it takes and gives.
    #[doc(hidden)]
    pub fn arcs(&self, event: usize) -> Option<Vec<(usize, i64, i64)>> {
        let [case] = &self.events[event].cases[..] else { return None };
        let arc = |update: &Update| {
            let taken = update.least.max(0);
            Some((
                update.variable,
                taken,
                taken.checked_add(update.plain_change()?).filter(|&given| given >= 0)?,
            ))
        };
        case.iter().map(arc).collect()
    }

    /// Its variables and updates.
    pub(crate) fn size(&self) -> usize {
        self.names.len()
            + self
                .events
                .iter()
                .flat_map(|event| &event.cases)
                .map(|case| 1 + case.len())
                .sum::<usize>()
    }
}
