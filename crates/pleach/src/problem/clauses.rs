//! The questions that a CNF answers with no diagram, and those that a circuit answers.

use std::sync::Arc;

use pleach_core::{Var, WideFloat};
use pleach_formats::{Archive, Dimacs, LiteralWeights};
use pleach_logic::{Compiled, Dnnf, Formula};

use super::error::Result;
use super::question::{Question, Resolved, literal_of};
use super::solution::Solution;
use super::source::Source;
use super::{Engine, Problem};

fn literals(assumed: &[(Var, u32)]) -> Vec<i32> {
    assumed.iter().map(literal_of).collect()
}

/// With no projection of its own, it is over the variables that the file shows.
pub(super) fn formula<'a>(dimacs: &'a Dimacs, resolved: &Resolved) -> Result<Formula<'a>> {
    let formula = Formula::new(&dimacs.cnf).assuming(&literals(&resolved.assumed))?;
    Ok(match (&resolved.kept, &dimacs.shown) {
        (Some(kept), _) => formula.over(kept.iter().map(|var| var.index()).collect()),
        (None, Some(shown)) => formula.over(shown.iter().map(|number| number - 1).collect()),
        (None, None) => formula,
    })
}

impl Problem {
    /// The narrowing in the variables of the source's [names](Self::own_names).
    pub(super) fn resolved(&self) -> Result<Resolved> {
        if self.narrowing.is_empty() {
            return Ok(Resolved::default());
        }
        self.narrowing.resolve(&*self.own_names()?, None)
    }

    /// The question with its names, and nothing yet to answer it.
    pub(super) fn bare_question(&self) -> Result<Question> {
        let names = self.own_names()?;
        let shown = self.source().shown(&names);
        self.narrowing.apply(names, shown)
    }

    /// Compiles the whole CNF and keeps the result, unless that takes the search over `most` steps.
    pub(super) fn compile_whole(&self, dimacs: &Dimacs, most: u64) -> Result<()> {
        let dd = self.manager().sibling();
        let whole = formula(dimacs, &Resolved::default())?;
        match if most == u64::MAX {
            Some(whole.compile(&dd)?)
        } else {
            pleach_base::attempt(most + 10_000_000, || whole.compile(&dd))?
        } {
            Some(Compiled::Diagram(compiled)) => drop(
                self.whole
                    .get_or(self.manager(), || Ok(Archive::of_dimacs(dimacs, compiled, &dd)?))?,
            ),
            Some(Compiled::Circuit(circuit)) => {
                drop(self.circuit.get_or(self.manager(), || Ok(circuit))?)
            }
            None => {}
        }
        Ok(())
    }

    /// The circuit of the whole source, if that is there and has all the variables that the narrowing needs.
    pub(super) fn fitting_circuit(&self) -> Result<Option<Arc<Dnnf>>> {
        let circuit = match self.source() {
            _ if self.narrowing.over.is_some() => None,
            Source::Dnnf(saved) => Some(Arc::new(saved.dnnf().clone())),
            _ => self.circuit.get(),
        };
        if circuit.is_some()
            && let Source::Cnf(Dimacs { shown: Some(shown), .. }) = self.source()
        {
            let is_shown = |own: &(Var, u32)| shown.contains(&(own.0.index() + 1));
            return Ok(self.resolved()?.assumed.iter().all(is_shown).then_some(circuit).flatten());
        }
        Ok(circuit)
    }

    /// The question of a CNF or a saved circuit, unless the whole diagram is there to answer it.
    pub(super) fn question_of_clauses(&self) -> Result<Option<Question>> {
        self.start(Engine::Dnnf);
        let mut question = self.bare_question()?;
        if let Source::Cnf(dimacs) = self.source()
            && self.fitting_circuit()?.is_none()
        {
            if self.narrowing.is_empty() {
                self.compile_whole(dimacs, u64::MAX)?;
            } else {
                self.consider_compiling(false)?;
            }
        }
        let circuit = match (self.fitting_circuit()?, self.source()) {
            (Some(whole), _) if question.assumed.is_empty() => Dnnf::clone(&whole),
            (Some(whole), _) => {
                whole.assuming(&literals(&Vec::from_iter(question.own_assumed())))?
            }
            (None, Source::Cnf(dimacs)) if !self.whole.is_there() => {
                let dd = self.manager().sibling();
                match Some(formula(dimacs, &self.resolved()?)?.compile(&dd)?) {
                    Some(Compiled::Circuit(circuit)) => circuit,
                    Some(Compiled::Diagram(compiled)) => {
                        return self
                            .question_of(Archive::of_dimacs(dimacs, compiled, &dd)?.into())
                            .map(Some);
                    }
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        question.circuit = Some(circuit);
        Ok(Some(question))
    }

    pub(super) fn weigh_clauses(&self, dimacs: &Dimacs) -> Result<WideFloat> {
        self.start(Engine::ComponentSearch);
        let archive = self.bare_question()?.archive;
        let weights = LiteralWeights::new(&archive)?;
        let table = Vec::from_iter(
            archive.labels().iter().map(|label| [0, 1].map(|value| weights.of(label.var, value))),
        );
        let weight = formula(dimacs, &self.resolved()?)?
            .weighted_count(&self.manager().sibling(), &table)?;
        Ok(weight * weights.multiplier)
    }

    pub(super) fn solve_clauses(&self, dimacs: &Dimacs) -> Result<Option<Solution>> {
        self.start(Engine::Search);
        let question = self.bare_question()?;
        let found = pleach_logic::solve(
            self.manager().limits(),
            &dimacs.cnf,
            &literals(&question.assumed),
        )?;
        Ok(found.map(|values| {
            let kept = question
                .whole
                .labels()
                .iter()
                .filter(|label| question.partner(label.var).is_some());
            let numbers = kept.map(|label| values[label.var.index()].into()).collect();
            Solution { columns: question.columns(), numbers, cost: None }
        }))
    }
}
