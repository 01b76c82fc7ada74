//! What is left of a formula once it is simplified.

use pleach_frontier::order::Hypergraph;
use pleach_sat::Lit;

use super::{Fate, variables_of};

/// The clauses that are left, over variables that are numbered anew.
pub(crate) struct Core {
    /// The original number, from 0, of each variable.
    pub(crate) variables: Vec<usize>,
    /// No clause has a variable twice.
    pub(crate) clauses: Vec<Vec<Lit>>,
}

impl Core {
    /// Over all variables, with their fates as clauses again.
    pub(super) fn whole(mut clauses: Vec<Vec<Lit>>, fates: &mut [Fate]) -> Self {
        for (var, fate) in fates.iter_mut().enumerate() {
            let this = Lit::new(var, true);
            match std::mem::replace(fate, Fate::Kept) {
                Fate::Kept => {}
                Fate::Fixed(value) => clauses.push(vec![this.signed(value)]),
                Fate::Equal(other) => clauses.extend([vec![other, !this], vec![!other, this]]),
            }
        }
        Self { variables: (0..fates.len()).collect(), clauses }
    }

    /// Over only the variables that the clauses have.
    pub(crate) fn renumbered(clauses: Vec<Vec<Lit>>, count: usize) -> Self {
        let variables = variables_of(&clauses).into_iter().map(|var| var as usize).collect();
        Self::over(clauses, count, variables)
    }

    fn over(mut clauses: Vec<Vec<Lit>>, count: usize, variables: Vec<usize>) -> Self {
        let mut numbers = vec![0; count];
        for (new, &old) in variables.iter().enumerate() {
            numbers[old] = new;
        }
        for literal in clauses.iter_mut().flatten() {
            *literal = Lit::new(numbers[literal.var()], literal.value());
        }
        Self { variables, clauses }
    }

    pub(crate) fn literal_count(&self) -> usize {
        self.clauses.iter().map(Vec::len).sum()
    }

    /// A net for each clause.
    pub(crate) fn hypergraph(&self) -> Hypergraph {
        let nets = self.clauses.iter().map(|clause| clause.iter().map(|lit| lit.var() as u32));
        Hypergraph::new(self.variables.len(), nets)
    }

    /// The variables are eliminated from the last to the first. For each: the earlier ones that it or those below it share a clause
    /// with, in order. The last is its parent. It is `None` if any has more than `most`. Each clause must have its last variable first.
    pub(crate) fn separators(&self, most: usize) -> Option<Vec<Vec<u32>>> {
        let mut separators = vec![Vec::new(); self.variables.len()];
        for (last, others) in self.clauses.iter().filter_map(|clause| clause.split_first()) {
            separators[last.var()].extend(others.iter().map(|literal| literal.var() as u32));
        }
        for var in (0..separators.len()).rev() {
            let (earlier, [own, ..]) = separators.split_at_mut(var) else {
                unreachable!("it has one")
            };
            own.sort_unstable();
            own.dedup();
            if own.len() > most {
                return None;
            } else if let Some((&parent, others)) = own.split_last() {
                earlier[parent as usize].extend(others);
            }
        }
        Some(separators)
    }

    /// The same clauses with the variables in `order`, and the deepest literal of each first.
    pub(crate) fn reordered(&self, order: &[u32]) -> Self {
        let order = order.iter().map(|&var| var as usize).collect();
        let mut core = Self::over(self.clauses.clone(), self.variables.len(), order);
        for var in core.variables.iter_mut() {
            *var = self.variables[*var];
        }
        for clause in core.clauses.iter_mut() {
            clause.sort_unstable_by(|a, b| b.cmp(a));
        }
        core
    }
}
