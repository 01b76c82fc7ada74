//! Counts, and when to stop answering narrowed questions one by one.

use std::time::{Duration, Instant};

use pleach_base::lock;
use pleach_core::{BigUint, Budget, WideFloat};
use pleach_formats::{LiteralWeights, Multiplier, WeightsUse};
use pleach_minizinc::count_narrowed;

use super::clauses::formula;
use super::error::{ProblemError, Result};
use super::question::Resolved;
use super::source::Source;
use super::{Engine, Problem, engine};

/// The steps of the search that a try at a whole CNF gets for each narrowed question before it. Steps are counted,
/// not timed, so the same questions meet the same circuit in every run.
const STEPS_PER_QUESTION: u64 = 20_000_000;

/// A try at any other source gets this long, and so many times what its narrowed counts have taken.
const LEAST_TIME: Duration = Duration::from_millis(100);
const TIME_FACTOR: u32 = 2;

/// The narrowed questions that nothing compiled could answer, and the time of those that were counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger {
    questions: u64,
    time: Duration,
}

impl Problem {
    /// Notes a narrowed question, and tries to compile the whole source if it is time for that.
    pub(super) fn consider_compiling(&self, is_count: bool) -> Result<()> {
        let Ledger { questions, time } = {
            let mut ledger = lock(&self.ledger);
            ledger.questions += 1;
            *ledger
        };
        if !questions.is_power_of_two() || (is_count && questions == 1) || self.circuit.is_there() {
            return Ok(());
        }
        let tried = match self.source() {
            Source::Cnf(_) if self.situation().needs_diagram => Ok(()),
            Source::Cnf(dimacs) => self.compile_whole(dimacs, (questions - 1) * STEPS_PER_QUESTION),
            _ => Budget::new()
                .time_limit(LEAST_TIME + TIME_FACTOR * time)
                .scope(|| self.whole().map(drop)),
        };
        match tried {
            Err(error) if error.is_limit() => Ok(self.manager().limits().check()?),
            tried => tried,
        }
    }

    fn has_answers(&self) -> Result<bool> {
        let is_saved = matches!(self.source(), Source::Saved(_) | Source::Dnnf(_));
        Ok(is_saved
            || self.whole.is_there()
            || self.question.is_there()
            || self.fitting_circuit()?.is_some())
    }

    /// Whether a count is to be worked out on its own.
    fn counts_afresh(&self) -> Result<bool> {
        if self.narrowing.has_conditions() || self.has_answers()? {
            return Ok(false);
        } else if self.narrowing.is_empty() {
            return Ok(true);
        }
        self.consider_compiling(true)?;
        Ok(!self.has_answers()?)
    }

    /// The count with no diagram, if there is a way to that.
    fn count_alone(&self) -> Result<Option<BigUint>> {
        if !self.narrowing.is_empty() && self.source_names()?.is_none() {
            return Ok(None);
        }
        let resolved @ Resolved { assumed, kept } = &self.resolved()?;
        let engine = engine::for_count(self.source(), assumed, kept.is_some());
        self.start(engine);
        let (dd, is_whole) = (&self.manager().sibling(), self.narrowing.is_empty());
        Ok(Some(match self.source() {
            _ if engine == Engine::Diagram => return Ok(None),
            Source::Cnf(dimacs) => formula(dimacs, resolved)?.count(dd)?,
            Source::Graph(own) => own.count(dd, assumed)?,
            Source::Puzzle(puzzle) if is_whole => puzzle.count(dd)?,
            Source::Puzzle(puzzle) => puzzle.count_assuming(dd, assumed)?,
            Source::Model(model) if is_whole => model.count(dd)?,
            Source::Model(model) => count_narrowed(model, dd, assumed, kept.as_deref())?,
            Source::Saved(_) | Source::Dnnf(_) | Source::Netlist(_) => return Ok(None),
        }))
    }

    /// A multiplier stands for variables that are gone, so it is no part of a question about others.
    pub(super) fn multiplier(&self) -> Result<Option<Multiplier>> {
        Ok(self.source().multiplier()?.filter(|_| self.narrowing.over.is_none()))
    }

    /// The whole number that each count is to be multiplied by.
    pub(super) fn factor(&self) -> Result<BigUint> {
        Ok(self
            .multiplier()?
            .and_then(|multiplier| multiplier.whole().cloned())
            .unwrap_or(1u8.into()))
    }

    /// What the source says of its weights, if it has any and the options do not set them aside. A multiplier that is
    /// no whole number is a weight.
    fn weights_use(&self) -> Result<WeightsUse> {
        let has_fraction =
            self.source().multiplier()?.is_some_and(|multiplier| multiplier.whole().is_none());
        if self.opened.options.reading.unweighted
            || !(self.source().has_literal_weights() || has_fraction)
        {
            return Ok(WeightsUse::Ignored);
        }
        // The files of releases 0.1 and 0.2 do not record it, and keep the count that they had there.
        Ok(self.source().weights_use().unwrap_or(WeightsUse::Ignored))
    }

    /// Whether the source asks for its [`weighted_count`](Self::weighted_count), as a CNF does by `c t wmc`.
    pub fn is_weighted(&self) -> bool {
        self.weights_use().is_ok_and(|weights_use| weights_use == WeightsUse::Counted)
    }

    /// Fails if `answer`, which takes all solutions alike, would pass over weights that may be meant.
    pub(super) fn check_unweighted(&self, answer: &str) -> Result<()> {
        let reason = match self.weights_use()? {
            WeightsUse::Ignored => return Ok(()),
            WeightsUse::Counted => "the file's `c t` line asks for weights",
            WeightsUse::Unstated => "the file has weights and no `c t` line",
        };
        Err(ProblemError::Misuse(format!(
            "{reason}, but {answer} would leave them out: if that is meant, give --unweighted"
        )))
    }

    /// The exact number of solutions. It fails for a CNF that has weights, unless its `c t` line or
    /// [`ReadOptions::unweighted`](crate::formats::ReadOptions::unweighted) sets them aside.
    pub fn count(&self) -> Result<BigUint> {
        self.check_unweighted("a count that is not --weighted")?;
        self.warn_of_objective();
        let count = self.count.get_or(self.manager(), || {
            if let Some(count) = self.count_within_bound()? {
                return Ok(count);
            } else if self.counts_afresh()? {
                let start = Instant::now();
                if let Some(count) = self.count_alone()? {
                    lock(&self.ledger).time += start.elapsed();
                    return Ok(count);
                }
            }
            self.question()?.count()
        })?;
        Ok(&*count * self.factor()?)
    }

    /// The sum over the solutions of the product of their literals' weights, by a CNF's `c p weight` lines.
    pub fn weighted_count(&self) -> Result<WideFloat> {
        let is_asked = self
            .task()
            .is_some_and(|task| task.is_weighted && self.opened.options.reading.follow_task);
        if !self.source().has_literal_weights()
            && self.source().multiplier()?.is_none()
            && !is_asked
        {
            return Err(ProblemError::misplaced(
                "--weighted",
                "the source has no `c p weight` lines",
            ));
        }
        self.check_weights_are_used("a weighted count is by the `c p weight` lines")?;
        if let Source::Cnf(dimacs) = self.source()
            && self.counts_afresh()?
        {
            return self.weigh_clauses(dimacs);
        }
        let question = self.question()?;
        let weights = LiteralWeights::new(&question.archive)?;
        Ok(question.weighted_count(|var, value| weights.of(var, value))? * weights.multiplier)
    }
}
