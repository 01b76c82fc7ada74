//! Filling one table. It works on a block of entries at a time, so that each entry costs only its own arithmetic.

use std::sync::Mutex;

use pleach_base::{Semiring, Team, lock};
use pleach_core::{Charge, Limits, Result};
use pleach_sat::Lit;

use super::Tree;
use crate::measure::Weighing;
use crate::pace::Pace;

/// The entries of a block differ in the last so many variables of the separator.
pub(super) const BLOCK_VARS: usize = 7;

/// The value of a subtree for each assignment of its separator. The first variable is the highest bit of an entry's place.
pub(super) struct Table<S> {
    pub(super) entries: Vec<S>,
    _charge: Mutex<Charge>,
}

/// A clause is false where an assignment has just these bits of the mask, in the entries of a block that are listed.
struct Falsifier {
    mask: u32,
    bits: u32,
    entries: Vec<usize>,
}

/// A table from further down.
struct Reader<S> {
    table: Table<S>,
    /// What each variable outside a block adds to the place in it, with its bit of an assignment. Then what each entry does.
    outer: Vec<(u32, usize)>,
    inner: Vec<usize>,
}

/// What is summed over one variable.
struct Step<S> {
    bit: u32,
    /// Those of false and true, unless they are 1.
    weights: [Option<S>; 2],
    clauses: Vec<Falsifier>,
    tables: Vec<Reader<S>>,
}

/// Where each variable is in an assignment: those that are summed, then those of a block, then the rest of the separator.
struct Layout {
    /// In order, which is from the highest bit down.
    vars: Vec<usize>,
    summed: usize,
    block: usize,
}

impl Layout {
    fn bit(&self, var: usize) -> u32 {
        1 << (self.vars.len() - 1 - self.vars.partition_point(|&other| other < var))
    }

    /// The bits of each entry of a block.
    fn entries(&self) -> impl Iterator<Item = u32> {
        (0..self.block).map(|entry| (entry << self.summed) as u32)
    }

    fn is_inner(&self, bit: u32) -> bool {
        (1..self.block).contains(&(bit as usize >> self.summed))
    }

    fn falsifier(&self, clause: &[Lit]) -> Falsifier {
        let [(mask, bits), (inner_mask, inner_bits)] = [false, true].map(|is_inner| {
            let own = clause.iter().map(|literal| (self.bit(literal.var()), literal.value()));
            let own = own.filter(|&(bit, _)| self.is_inner(bit) == is_inner);
            own.fold((0, 0), |(mask, bits), (bit, value)| {
                (mask | bit, bits | if value { 0 } else { bit })
            })
        });
        let entries = self.entries().zip(0..).filter(|(entry, _)| entry & inner_mask == inner_bits);
        Falsifier { mask, bits, entries: entries.map(|(_, place)| place).collect() }
    }

    fn reader<S>(&self, table: Table<S>, separator: &[u32]) -> Reader<S> {
        let powers = separator
            .iter()
            .rev()
            .zip(0..)
            .map(|(&var, power)| (self.bit(var as usize), 1 << power));
        let (inner, outer): (Vec<_>, Vec<_>) = powers.partition(|&(bit, _)| self.is_inner(bit));
        Reader { table, outer, inner: self.entries().map(|entry| place(&inner, entry)).collect() }
    }
}

fn place(powers: &[(u32, usize)], assignment: u32) -> usize {
    powers.iter().map(|&(bit, power)| if assignment & bit == 0 { 0 } else { power }).sum()
}

impl Falsifier {
    fn rules_out_all(&self, assignment: u32, block: usize) -> bool {
        assignment & self.mask == self.bits && self.entries.len() == block
    }
}

/// Makes `sums` those over the variables of `steps`, for the block of an assignment. `scratch` has a block for each step.
fn sum_over<S: Semiring>(
    steps: &[Step<S>],
    assignment: u32,
    sums: &mut [S],
    scratch: &mut [S],
    pace: &mut Pace<'_>,
) -> Result<()> {
    let Some((step, later)) = steps.split_first() else {
        sums.fill(S::one());
        return Ok(());
    };
    let (second, scratch) = scratch.split_at_mut(sums.len());
    for (value, terms) in [&mut *sums, &mut *second].into_iter().enumerate() {
        let assignment = assignment | (step.bit * value as u32);
        if step.clauses.iter().any(|clause| clause.rules_out_all(assignment, terms.len())) {
            terms.fill(S::ZERO);
            continue;
        }
        let mut readers = step.tables.iter().map(|reader| {
            let entries = &reader.table.entries[place(&reader.outer, assignment)..];
            reader.inner.iter().map(move |&place| &entries[place])
        });
        match later.is_empty().then(|| readers.next()).flatten() {
            Some(first) => {
                terms.iter_mut().zip(first).for_each(|(term, entry)| term.clone_from(entry))
            }
            None => sum_over(later, assignment, terms, scratch, pace)?,
        }
        for clause in step.clauses.iter().filter(|clause| assignment & clause.mask == clause.bits) {
            clause.entries.iter().for_each(|&entry| terms[entry] = S::ZERO);
        }
        for entries in readers {
            terms.iter_mut().zip(entries).for_each(|(term, entry)| term.multiply(entry));
        }
        if let Some(weight) = &step.weights[value] {
            for term in terms.iter_mut() {
                term.multiply(weight);
            }
        }
    }
    sums.iter_mut().zip(&*second).for_each(|(sum, term)| sum.add(term));
    pace.spend((sums.len() as f64 * super::entry_steps::<S>(sums[0].heap_bytes())) as u64)
}

impl Tree<'_> {
    /// The table of `top`. It takes those below it out of `tables`.
    pub(super) fn table<S: Semiring + PartialEq>(
        &self,
        weighing: &Weighing<S>,
        top: usize,
        tables: &mut [Option<Table<S>>],
        limits: &Limits,
    ) -> Result<Table<S>> {
        let separator = &self.separators[top];
        let vars = Vec::from_iter(separator.iter().map(|&var| var as usize).chain(self.pass(top)));
        let (summed, block) = (vars.len() - separator.len(), 1 << separator.len().min(BLOCK_VARS));
        let layout = Layout { vars, summed, block };
        let mut reader =
            |&child: &usize| Some(layout.reader(tables[child].take()?, &self.separators[child]));
        let step = |var: usize| Step {
            bit: layout.bit(var),
            weights: [false, true].map(|value| {
                Some(weighing.of(Lit::new(var, value))).filter(|weight| *weight != S::one())
            }),
            clauses: self.clauses[var].iter().map(|clause| layout.falsifier(clause)).collect(),
            tables: self.children[var].iter().filter_map(&mut reader).collect(),
        };
        let steps = Vec::from_iter(self.pass(top).map(step));
        // An entry that breaks a clause further up counts for nothing there.
        let above = Vec::from_iter(self.within(separator).map(|clause| layout.falsifier(clause)));
        let charge = Mutex::new(limits.memory().reserve(size_of::<S>() << separator.len())?);
        let mut entries = vec![S::ZERO; 1 << separator.len()];
        let share = block.max(entries.len() >> 8);
        Team::of(limits).run(
            separator.len() + summed > 16,
            entries.chunks_mut(share).enumerate(),
            |(number, entries)| {
                let (pace, mut scratch) = (&mut Pace::new(limits), vec![S::ZERO; block * summed]);
                limits.check()?;
                for (sums, first) in
                    entries.chunks_mut(block).zip((number * share..).step_by(block))
                {
                    let assignment = (first << summed) as u32;
                    if !above.iter().any(|clause| clause.rules_out_all(assignment, block)) {
                        sum_over(&steps, assignment, sums, &mut scratch, pace)?;
                        let bytes = sums.iter().map(S::heap_bytes).sum();
                        if bytes > 0 {
                            lock(&charge).add(bytes)?;
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(Table { entries, _charge: charge })
    }
}
