//! From a task to its answer: by what is compiled already, or else by a plan.
//!
//! A question's assumptions, conditions and projection go in before the work. That would be paid again for each question, so at
//! the second, the fourth, the eighth and so on, the whole source gets a trial, with a budget like what those have cost.

use std::sync::{Arc, Mutex, OnceLock};

use pleach_base::{Setting, TURN, lock, work_done};
use pleach_formats::{Archive, DnnfArchive};
use pleach_frontier::Order;
use pleach_logic::Guarantee;
use pleach_solver::SweptModel;

use super::Problem;
use super::compiled::Compiled;
use super::engines::offer::{Answer, Case, Engine, HEAD_START, Task};
use super::error::{ProblemError, Result, misuse};
use super::kept::wait_for;
use super::plan::{Plan, Planned, plan};
use super::question::{Question, dimacs_literal};
use super::source::describe_roots;

/// A trial gets so many times the steps of the questions before it. As their number doubles, all trials together then cost a
/// small multiple of the better of the two ways.
const TRIAL_FACTOR: u64 = 2;

/// What is compiled of the whole source, which all problems that are narrowed from it share.
#[derive(Default)]
pub(super) struct Whole {
    /// It has only the solutions that meet so many of the problem's first conditions.
    pub(super) conditions: usize,
    /// Over all labels.
    diagram: OnceLock<Archive>,
    /// Over those that the source shows.
    dnnf: OnceLock<DnnfArchive>,
    swept: OnceLock<SweptModel>,
    /// Held by the thread that compiles.
    turn: Mutex<()>,
    /// The questions that nothing compiled could answer, and their steps.
    ledger: Mutex<(u64, u64)>,
}

impl Whole {
    pub(super) fn under(conditions: usize) -> Arc<Self> {
        Arc::new(Self { conditions, ..Self::default() })
    }

    pub(super) fn renewed(&self) -> Arc<Self> {
        Self::under(self.conditions)
    }

    pub(super) fn diagram(&self) -> Option<&Archive> {
        self.diagram.get()
    }

    fn keep(&self, answer: Answer) -> Result<()> {
        match answer {
            Answer::Built(archive) => drop(self.diagram.set(archive.decoded()?)),
            other => match &*other.compiled() {
                Compiled::Dnnf(dnnf) => drop(self.dnnf.set(dnnf.clone())),
                Compiled::Swept(swept) => drop(self.swept.set(swept.clone())),
                Compiled::Diagram(_) => {}
            },
        }
        Ok(())
    }
}

impl Problem {
    /// The assumptions and the projection by their places, with the conditions and the bounds.
    pub(super) fn question(&self) -> Result<&Question> {
        self.question.get_or(self.manager(), || {
            let (conditions, bounds) = (self.conditions.clone(), self.bounds.clone());
            let kept = self.source().shown.clone();
            let mut question = Question { conditions, bounds, kept, ..Question::default() };
            if let Some(lists) = &self.over {
                let mut kept = std::collections::BTreeSet::new();
                for list in lists {
                    let places = self.source_names()?.find_all(list);
                    kept.extend(places.map_err(ProblemError::unknown(Setting::Over))?);
                }
                (question.kept, question.is_projected) = (Some(kept.into_iter().collect()), true);
            }
            for (name, value) in &self.assumptions {
                let names = self.source_names()?;
                let found = names
                    .find(name)
                    .and_then(|place| Ok((place, names.labels()[place].number_named(value)?)));
                question.assumed.push(found.map_err(ProblemError::unknown(Setting::Assume))?);
            }
            question.assumed.extend(&self.literals);
            Ok(question)
        })
    }

    pub(super) fn check_one_root(&self) -> Result<()> {
        match self.source().root_names() {
            Some(names) if names.len() != 1 => {
                Err(misuse!("{}: choose one with {}", describe_roots(&names), Setting::Root))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn case<'a>(&'a self, task: Task<'a>) -> Result<Case<'a>> {
        let question = self.question()?;
        let has_more_conditions =
            question.conditions.len() > self.whole.conditions || !question.bounds.is_empty();
        let is_narrowed =
            has_more_conditions || question.is_projected || !question.assumed.is_empty();
        Ok(Case {
            source: self.source(),
            question,
            task,
            guarantee: None,
            order: self.order,
            is_ordered: self.order != Order::Auto || self.is_sifted,
            is_narrowed,
            limits: self.manager(),
            has_other_limits: self.manager.is_some(),
        })
    }

    /// If a decision-DNNF of the whole source can answer a case: the literals to assume in it.
    fn literals_in_dnnf(&self, case: Case<'_>) -> Option<Vec<i32>> {
        let Question { assumed, conditions, is_projected, .. } = case.question;
        let literal =
            |&(place, value): &_| Some(dimacs_literal(&(case.question.kept_place(place)?, value)));
        let fits = case.takes_dnnf() && !is_projected && conditions.len() == self.whole.conditions;
        assumed.iter().map(literal).collect::<Option<_>>().filter(|_| fits)
    }

    fn narrow(&self, archive: Archive) -> Result<Arc<Compiled>> {
        Ok(Arc::new(self.question()?.apply(archive)?.into()))
    }

    /// The question's compiled form, if that can be had from what is compiled already.
    fn recall(&self, case: Case<'_>) -> Result<Option<Arc<Compiled>>> {
        let saved = self.source().forms.dnnf.as_ref();
        let dnnf =
            saved.or(self.whole.dnnf.get().map(DnnfArchive::dnnf)).zip(self.literals_in_dnnf(case));
        let swept = self
            .whole
            .swept
            .get()
            .filter(|_| case.takes_sweep() && self.literals_in_dnnf(case).is_some());
        Ok(match (self.compiled.get(), dnnf, self.whole.diagram()) {
            _ if matches!(case.task, Task::Export(_)) => None,
            (Some(compiled), ..) if case.takes(compiled) => Some(Arc::clone(compiled)),
            (_, Some((dnnf, literals)), _) => {
                let whole = self.whole.dnnf.get();
                let names = whole.map_or_else(|| self.source_names(), |whole| Ok(whole.names()))?;
                let dnnf =
                    if literals.is_empty() { dnnf.clone() } else { dnnf.assuming(&literals)? };
                Some(Arc::new(Compiled::Dnnf(DnnfArchive::new(names.clone(), dnnf)?)))
            }
            _ if let Some(swept) = swept => {
                let kept = |&(place, number): &_| Some((case.question.kept_place(place)?, number));
                let assumed = Vec::from_iter(case.question.assumed.iter().filter_map(kept));
                Some(Arc::new(Compiled::Swept(swept.assuming(&assumed, case.limits)?)))
            }
            (_, _, Some(diagram)) => Some(self.narrow(diagram.clone())?),
            _ => None,
        })
    }

    /// Runs a plan and records it. It returns the winner's answer, and whether that is about the whole source.
    pub(super) fn run(&self, mut planned: Planned<'_>) -> Result<(Answer, bool)> {
        if let Some(place) = self.forced {
            planned.force(place);
        }
        let (candidates, engine) =
            (planned.candidates.clone(), planned.runners().next().map(|first| first.engine));
        *lock(&self.opened.last_plan) =
            Plan { candidates: candidates.clone(), winner: None, engine };
        let (winner, answer) = planned.run(self.manager())?;
        let (engine, is_whole) = (Some(candidates[winner].engine), candidates[winner].is_whole);
        *lock(&self.opened.last_plan) = Plan { candidates, winner: Some(winner), engine };
        Ok((answer, is_whole))
    }

    fn work_out(&self, case: Case<'_>) -> Result<Answer> {
        let is_export = matches!(case.task, Task::Export(_));
        let (conditions, kept) =
            (self.conditions[..self.whole.conditions].to_vec(), self.source().shown.clone());
        let question = &Question { conditions, kept, ..Question::default() };
        let task = match (case.task, self.literals_in_dnnf(case)) {
            (Task::Export(_), _) | (Task::Dnnf, Some(_)) => case.task,
            (_, Some(_)) if !case.needs_objective() => Task::Compile,
            _ => Task::Diagram,
        };
        let mut planned = plan(case, Case { question, task, is_narrowed: false, ..case })?;

        let compiles_whole = planned.runners().any(|runner| runner.is_whole);
        let _turn = (compiles_whole && !is_export)
            .then(|| wait_for(&self.whole.turn, case.limits))
            .transpose()?;
        if let Some(compiled) = self.recall(case)? {
            return Ok(Answer::Compiled(compiled));
        }
        let wants_compiled = case.task.is_for_solutions() || matches!(case.task, Task::Compile);
        // A search for one solution says little of what a diagram would cost.
        let is_search =
            !wants_compiled && planned.runners().any(|runner| runner.engine == Engine::Search);
        let keeps_modules = planned.runners().any(|runner| runner.engine == Engine::Modules);
        let is_sequel = matches!(case.task, Task::WeighLiterals { is_sequel: true, .. });
        let may_recur = (case.is_narrowed
            || matches!(case.task, Task::Weigh(_) | Task::WeighLiterals { .. }))
            && !(compiles_whole || is_export || is_search || keeps_modules || is_sequel);
        if may_recur {
            let (questions, steps) = *lock(&self.whole.ledger);
            let may_try = questions > 0 || wants_compiled;
            if may_try && (questions + 1).is_power_of_two() {
                planned.try_whole(HEAD_START + TRIAL_FACTOR * steps);
            }
        }
        let (start, trial) = (work_done(), planned.trial_steps());
        let (answer, is_whole) = self.run(planned)?;
        if may_recur {
            let (questions, steps) = &mut *lock(&self.whole.ledger);
            (*questions, *steps) =
                (*questions + 1, *steps + (work_done() - start).saturating_sub(trial).max(TURN));
        }
        Ok(match answer {
            answer if is_whole && !is_export => {
                self.whole.keep(answer)?;
                let compiled = self.recall(case)?;
                Answer::Compiled(
                    compiled.expect("the whole source was compiled to a form that fits"),
                )
            }
            Answer::Built(archive) => Answer::Compiled(self.narrow(archive)?),
            answer => answer,
        })
    }

    /// The answer of the task's own kind, or else the question's compiled form.
    pub(super) fn answer(&self, task: Task<'_>) -> Result<Answer> {
        self.answer_with(task, None)
    }

    /// The same, or an estimate with this guarantee.
    pub(super) fn answer_with(
        &self,
        task: Task<'_>,
        guarantee: Option<Guarantee>,
    ) -> Result<Answer> {
        let is_export = matches!(task, Task::Export(_));
        if !is_export {
            self.check_one_root()?;
        }
        let case = Case { guarantee, ..self.case(task)? };
        let answer = match self.recall(case)? {
            Some(compiled) => {
                *lock(&self.opened.last_plan) = Plan::default();
                Answer::Compiled(compiled)
            }
            None => self.work_out(case)?,
        };
        let Answer::Compiled(compiled) = &answer else { return Ok(answer) };
        let engine = match **compiled {
            Compiled::Diagram(_) => Engine::Diagram,
            Compiled::Dnnf(_) => Engine::Dnnf,
            Compiled::Swept(_) => Engine::Sweep,
        };
        lock(&self.opened.last_plan).engine = Some(engine);
        if !is_export && self.compiled.get().is_none() {
            if let (Compiled::Diagram(diagram), true) = (&**compiled, self.is_sifted) {
                diagram.archive.manager().sift()?;
            }
            drop(self.compiled.set(Arc::clone(compiled)));
        }
        Ok(answer)
    }

    /// The question's diagrams, for a task that gives those.
    pub(super) fn archive(&self, task: Task<'_>) -> Result<Archive> {
        let Compiled::Diagram(diagram) = &*self.answer(task)?.compiled() else {
            unreachable!("the task takes no decision-DNNF")
        };
        Ok(diagram.archive.clone())
    }

    /// All its roots, over the variables that its solutions show.
    pub(super) fn narrowed_roots(&self) -> Result<Archive> {
        let is_compiled = self.whole.diagram().is_some();
        self.shown_roots(if is_compiled { Task::Diagram } else { Task::Export(None) })
    }

    /// The same by a task that gives diagrams.
    pub(super) fn shown_roots(&self, task: Task<'_>) -> Result<Archive> {
        let archive = self.archive(task)?.decoded()?;
        let (shown, all) = (archive.names().shown().len(), archive.variables().len());
        Ok(if shown < all { archive.over(&Vec::from_iter(0..shown))? } else { archive })
    }
}
