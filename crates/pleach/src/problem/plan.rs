//! From a question and a source's forms to the engines that run. It knows no kind of source.
//!
//! A plan has three stages, and ends at the first in which some engine suits best:
//!
//! 1. the engines that answer just this question;
//! 2. the builders that gain from its assumptions, conditions or projection;
//! 3. the builders of the whole source, whose result serves later questions too.

use std::fmt;

use pleach_base::{Race, attempt, job};
use pleach_core::{Error, Manager, Result};

use super::engines::offer::{Answer, Case, Engine, Fit, HEAD_START, Offer, Task};
use super::engines::{BUILDERS, SEARCHES};

/// An engine that could answer a question.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Which it is.
    pub engine: Engine,
    /// What speaks for it.
    pub reason: &'static str,
    /// Whether it compiles the whole source, to keep that for later questions.
    pub is_whole: bool,
    /// Its part of the work, in proportion to those of the others. It is 0 if another is known to suit better.
    pub share: f64,
    /// The steps that it gets before the others start.
    pub head_start: u64,
}

/// The engines that could answer a question, and which of them did. It prints as `--stats` shows it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// There is none if the answer came from what was compiled before.
    pub candidates: Vec<Candidate>,
    /// The place of the one that finished first, if any did.
    pub winner: Option<usize>,
    /// What gave the answer, or else the first that was at work.
    pub engine: Option<Engine>,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: f64 = self.candidates.iter().map(|candidate| candidate.share).sum();
        for (place, candidate) in self.candidates.iter().enumerate() {
            let Candidate { engine, reason, is_whole, share, head_start } = candidate;
            let role = match (*share > 0.0, *head_start > 0) {
                (true, _) => format!("{:.0}% of the work", 100.0 * share / total),
                (false, true) => "a short trial".into(),
                (false, false) => "not run".into(),
            };
            let of = if *is_whole { " of the whole source" } else { "" };
            let won = if self.winner == Some(place) { ", won" } else { "" };
            writeln!(f, "candidate: {engine}{of} ({role}{won}): {reason}")?;
        }
        self.engine.map_or(Ok(()), |engine| writeln!(f, "engine: {engine}"))
    }
}

/// A plan, with the work of each candidate.
#[derive(Default)]
pub(super) struct Planned<'a> {
    pub(super) candidates: Vec<Candidate>,
    offers: Vec<Offer<'a>>,
}

/// The candidates for `case`. `whole` is the same about the whole source.
pub(super) fn plan<'a>(case: Case<'a>, whole: Case<'a>) -> Result<Planned<'a>> {
    let narrowed = if case.is_narrowed { BUILDERS } else { &[] };
    let (mut planned, mut is_settled, mut has_search) = (Planned::default(), false, false);
    let stages = [(SEARCHES, case), (narrowed, case), (BUILDERS, whole)];
    for (stage, (engines, asked)) in (1..).zip(stages) {
        let mut has_best = false;
        for engine in engines {
            let Some(offer) = engine(asked)? else { continue };
            has_best |= offer.fit == Fit::Best;
            // A builder that is only a rival would do what a search of the first stage does, and with more memory.
            let is_idle = is_settled || (has_search && offer.fit != Fit::Best);
            planned.add(offer, stage == 3, is_idle);
        }
        has_search |=
            stage == 1 && !case.task.is_for_solutions() && planned.runners().next().is_some();
        is_settled |= has_best;
    }
    let wants_one = matches!(case.task, Task::Solve | Task::Satisfy);
    if has_search && wants_one && !case.wants_first_in_order() {
        planned.candidates.iter_mut().for_each(|candidate| candidate.head_start = 0);
    }
    debug_assert!(planned.runners().next().is_some(), "every form has a builder");
    Ok(planned)
}

impl<'a> Planned<'a> {
    pub(super) fn add(&mut self, offer: Offer<'a>, is_whole: bool, is_idle: bool) {
        let share = match offer.fit {
            Fit::Best if !is_idle => 1.0,
            Fit::Rival(share) if !is_idle => share,
            _ => 0.0,
        };
        let head_start = if share > 0.0 && offer.fit == Fit::Best { HEAD_START } else { 0 };
        let Offer { engine, reason, .. } = offer;
        self.candidates.push(Candidate { engine, reason, is_whole, share, head_start });
        self.offers.push(offer);
    }

    /// The candidates that have a share.
    pub(super) fn runners(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.share > 0.0)
    }

    /// Gives the best builder of the whole source so many steps before the others start, unless it runs anyway.
    pub(super) fn try_whole(&mut self, steps: u64) {
        let mut all = self.candidates.iter_mut().zip(&self.offers);
        if let Some((candidate, _)) =
            all.find(|(candidate, offer)| candidate.is_whole && offer.fit == Fit::Best)
        {
            candidate.head_start = steps;
        }
    }

    /// The steps of that trial, if there is one.
    pub(super) fn trial_steps(&self) -> u64 {
        let idle = self.candidates.iter().filter(|candidate| candidate.share == 0.0);
        idle.map(|candidate| candidate.head_start).sum()
    }

    /// Leaves all work to one candidate, or to the last if there are fewer.
    pub(super) fn force(&mut self, place: usize) {
        let forced = place.min(self.candidates.len() - 1);
        for (place, candidate) in self.candidates.iter_mut().enumerate() {
            (candidate.share, candidate.head_start) = (f64::from(place == forced), 0);
        }
    }

    /// The place of the candidate that finishes first, and its answer.
    pub(super) fn run(self, limits: &Manager) -> Result<(usize, Answer)> {
        let mut runners = Vec::new();
        for (place, (candidate, offer)) in self.candidates.into_iter().zip(self.offers).enumerate()
        {
            let work = move || Ok((place, (offer.work)(&limits.sibling())?));
            if candidate.share > 0.0 {
                runners.push((candidate, work));
            } else if candidate.head_start > 0 {
                match attempt(candidate.head_start, work) {
                    Ok(Some(won)) => return Ok(won),
                    Err(error @ Error::Stopped(_)) => return Err(error),
                    // The whole source may have a fault that the question has not, such as an integer without bounds.
                    _ => {}
                }
            }
        }
        if runners.len() == 1 {
            return runners.remove(0).1();
        }
        let greatest = runners.iter().map(|(candidate, _)| candidate.share).fold(0.0, f64::max);
        std::thread::scope(|scope| {
            let mut race = Race::of_steppers(limits.limits().memory());
            for (Candidate { share, head_start, .. }, work) in runners {
                let entrant = race.enter(job(scope, work), share);
                (entrant.head_start, entrant.is_dispensable) =
                    (head_start as f64, share < greatest);
            }
            race.run()
        })
    }
}
