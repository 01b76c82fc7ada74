//! Finds the variables of several values that a CNF spells in Booleans, be it with one for each value or as the bits of a number.
//!
//! Such Booleans occur together. So groups are joined where they share many of the clauses that are over three groups or more,
//! as long as that leaves them few values.

use pleach_base::Map;
use pleach_core::Result;
use pleach_sat::{Lit, Solver};

use crate::pace::Pace;

/// The values of a group lie in one word, and so do its Booleans.
pub(super) const MOST_VALUES: usize = 64;

/// The most values of a group that has more than its two halves have together.
const MOST_COMBINATIONS: usize = 16;

/// Two groups are joined if one in so many of the clauses of either has both.
const CLOSENESS: usize = 6;

/// Booleans that are taken as one variable.
#[derive(Default)]
pub(super) struct Group {
    pub(super) vars: Vec<usize>,
    /// Each has a bit for each of the Booleans that is true. Propagation refutes all other assignments.
    pub(super) values: Vec<u64>,
}

impl Group {
    /// Decides the literals of a value, and returns whether that meets no conflict.
    fn assume(&self, value: u64, solver: &mut Solver) -> bool {
        let literals =
            self.vars.iter().zip(0..).map(|(&var, place)| Lit::new(var, value >> place & 1 == 1));
        let (trues, falses): (Vec<Lit>, Vec<Lit>) = literals.partition(|literal| literal.value());
        trues.into_iter().chain(falses).all(|literal| solver.decide(literal))
    }

    /// The group of both, unless it has more values than `most`.
    fn with(&self, other: &Self, most: usize, solver: &mut Solver) -> Option<Self> {
        let mut values = Vec::new();
        for &own in &self.values {
            solver.backtrack(0);
            if self.assume(own, solver) {
                let level = solver.trail().level();
                for &value in &other.values {
                    values.extend(
                        other.assume(value, solver).then_some(own | value << self.vars.len()),
                    );
                    solver.backtrack(level);
                }
            }
            if values.len() > most {
                return None;
            }
        }
        Some(Self { vars: [&self.vars[..], &other.vars].concat(), values })
    }
}

/// The pairs of groups that are close, from the closest on, each with the number of clauses that they share.
fn close_pairs(
    clauses: &[Vec<Lit>],
    homes: &[usize],
    pace: &mut Pace<'_>,
) -> Result<Vec<([usize; 2], usize)>> {
    let (mut uses, mut shared) = (vec![0; homes.len()], Map::<[usize; 2], usize>::default());
    for clause in clauses.iter().filter(|clause| (3..=MOST_VALUES).contains(&clause.len())) {
        let mut groups = Vec::from_iter(clause.iter().map(|literal| homes[literal.var()]));
        groups.sort_unstable();
        groups.dedup();
        pace.spend((groups.len() * groups.len()) as u64)?;
        for (place, &group) in groups.iter().enumerate().filter(|_| groups.len() > 2) {
            uses[group] += 1;
            groups[..place]
                .iter()
                .for_each(|&other| *shared.entry([other, group]).or_default() += 1);
        }
    }
    let either = |&([a, b], both): &([usize; 2], usize)| uses[a] + uses[b] - both;
    let mut pairs =
        Vec::from_iter(shared.into_iter().filter(|pair| CLOSENESS * pair.1 >= either(pair)));
    pairs.sort_unstable_by_key(|pair| (1000 * either(pair) / pair.1, pair.0));
    Ok(pairs)
}

/// Each of so many variables is in one group.
pub(super) fn find(
    variables: usize,
    clauses: &[Vec<Lit>],
    pace: &mut Pace<'_>,
) -> Result<Vec<Group>> {
    let mut solver = Solver::with_clauses(variables, clauses);
    let mut homes = Vec::from_iter(0..variables);
    let mut groups =
        Vec::from_iter(homes.iter().map(|&var| Group { vars: vec![var], values: vec![0, 1] }));
    let mut has_joined = true;
    while std::mem::take(&mut has_joined) {
        // A group is named by one of its variables, so the names of the pairs stay of use as groups are joined.
        for (pair, shared) in close_pairs(clauses, &homes, pace)? {
            let [a, b] = pair.map(|var| homes[var]);
            if a == b || groups[a].vars.len() + groups[b].vars.len() > MOST_VALUES {
                continue;
            }
            let sum = groups[a].values.len() + groups[b].values.len();
            let (most, before) = (
                (3 * sum / 2).clamp((2 * shared).min(MOST_COMBINATIONS), MOST_VALUES),
                solver.work(),
            );
            if let Some(both) = groups[a].with(&groups[b], most, &mut solver) {
                std::mem::take(&mut groups[b]).vars.iter().for_each(|&var| homes[var] = a);
                (groups[a], has_joined) = (both, true);
            }
            pace.spend(solver.work() - before)?;
        }
    }
    groups.retain(|group| !group.vars.is_empty());
    Ok(groups)
}
