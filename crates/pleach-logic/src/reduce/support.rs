//! An independent support: counted variables that determine all the other counted ones.

use pleach_core::Result;
use pleach_sat::{Goal, Lit, Outcome};

use super::occurrences::Occurrences;
use super::{Reduced, Role, gate};
use crate::pace::Pace;
use crate::parity::solver_of;

/// The steps of the question about one variable.
const QUESTION_STEPS: u64 = 200_000;

impl Reduced {
    /// Takes out the outputs of gates whose inputs stay, from the last variable to the first.
    fn without_outputs(
        &self,
        support: &mut Vec<usize>,
        clauses: &Occurrences,
        pace: &mut Pace<'_>,
    ) -> Result<()> {
        let mut is_in = vec![false; self.roles.len()];
        for &var in support.iter() {
            is_in[var] = true;
        }
        for &var in support.iter().rev().filter(|&&var| self.roles[var] == Role::Counted) {
            let (is_known, mut work) =
                (|clause: &[Lit]| clause.iter().all(|literal| is_in[literal.var()]), 0);
            let is_output =
                gate::find(var, clauses.of(var).filter(|(_, clause)| is_known(clause)), &mut work)
                    .is_some();
            is_in[var] = !is_output;
            pace.spend(work)?;
        }
        support.retain(|&var| is_in[var]);
        Ok(())
    }

    /// Variables of the clauses, in order, with all the pinned ones. A variable is left out if no two solutions differ on it that
    /// agree on the others (Padoa's method). The rarest are tried first, as far as the steps reach.
    pub(crate) fn support(&self, pace: &mut Pace<'_>) -> Result<Vec<usize>> {
        let (count, mut variables) = (self.roles.len(), self.variables());
        let mut doubtful = Vec::from_iter(
            variables
                .iter()
                .map(|&var| var as usize)
                .filter(|&var| self.roles[var] >= Role::Counted),
        );
        let occurrences = Occurrences::new(count, self.clauses.clone());
        self.without_outputs(&mut doubtful, &occurrences, pace)?;
        doubtful.sort_by_cached_key(|&var| {
            std::cmp::Reverse((self.roles[var], occurrences.of(var).count()))
        });

        // The second solution has a copy of each variable, and a switch makes the two agree on it.
        let [copy, switch] = [1, 2].map(|shift| {
            move |literal: Lit| Lit::new(shift * count + literal.var(), literal.value())
        });
        let copies = self.clauses.iter().map(|clause| clause.iter().copied().map(copy).collect());
        let mut solver =
            solver_of(3 * count, &Vec::from_iter(self.clauses.iter().cloned().chain(copies)));
        variables.extend(variables.clone().into_iter().map(|var| var + count as u32));
        let switch_of = |var: usize| switch(Lit::new(var, true));
        for literal in
            doubtful.iter().flat_map(|&var| [false, true].map(|value| Lit::new(var, value)))
        {
            solver.add_clause(&[literal, !copy(literal), !switch_of(literal.var())]);
        }
        for &var in &doubtful {
            if !solver.decide(switch_of(var)) {
                return Ok(Vec::new());
            }
        }
        let (mut support, mut end) = (Vec::new(), pace.steps() + self.steps() / 8);
        while pace.steps() < end
            && let Some(var) = doubtful.pop_if(|var| self.roles[*var] == Role::Counted)
        {
            solver.backtrack(doubtful.len());
            let differ = [Lit::new(var, true), copy(Lit::new(var, false))];
            let assumptions =
                Vec::from_iter(support.iter().map(|&var| switch_of(var)).chain(differ));
            let goal =
                Goal { variables: &variables, assumptions: &assumptions, steps: QUESTION_STEPS };
            if pace.search(&mut solver, goal)? == Outcome::Unsatisfiable {
                end += QUESTION_STEPS;
            } else {
                support.push(var);
            }
        }
        support.append(&mut doubtful);
        support.sort_unstable();
        Ok(support)
    }
}
