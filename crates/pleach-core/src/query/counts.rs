//! The exact count below every node, and what follows from it: ranks and marginals.

use num_bigint::BigUint;
use pleach_base::{Charge, Result, Semiring, require};

use super::Query;
use crate::diagram::NodeId;
use crate::spec::Fill;
use crate::sweep::Assignments;

pub(super) struct Counts {
    /// For each node, the solutions from its own position down.
    of_nodes: Vec<BigUint>,
    /// The assignments to skipped variables, unless those are zero.
    free: Option<Assignments>,
    _charge: Charge,
}

impl Counts {
    /// `number` times the ways to fill the positions `from..to`.
    fn filled(&self, number: &BigUint, from: usize, to: usize) -> BigUint {
        self.free.as_ref().map_or_else(|| number.clone(), |free| free.times(number, from, to))
    }
}

impl Query {
    pub(super) fn counts(&self) -> Result<&Counts> {
        if let Some(counts) = self.counts.get() {
            return Ok(counts);
        }
        let snapshot = &self.snapshot;
        let free = (snapshot.fill() == Fill::Free).then(|| Assignments::new(snapshot.variables()));
        let mut counts =
            Counts { of_nodes: Vec::new(), free, _charge: self.manager.job().memory().charge() };
        (counts.of_nodes, counts._charge) = self.evaluate(|position, values, child, below| {
            counts.filled(below, position + 1, snapshot.position(child)) * values.len()
        })?;
        Ok(self.counts.get_or_init(|| counts))
    }

    /// The solutions from `position` down, on a path that comes to `node` there or later.
    pub(super) fn below(&self, counts: &Counts, position: usize, node: NodeId) -> BigUint {
        counts.filled(&counts.of_nodes[node.index()], position, self.snapshot.position(node))
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<BigUint> {
        Ok(self.below(self.counts()?, 0, self.snapshot.root()))
    }

    /// The value at `position` and the next node of the solution that has `rank` below `node`, and
    /// its rank below that.
    pub(super) fn step_by_rank(
        &self,
        counts: &Counts,
        position: usize,
        node: NodeId,
        mut rank: BigUint,
    ) -> Option<(u32, NodeId, BigUint)> {
        for (values, child) in self.runs_at(position, node) {
            let each = self.below(counts, position + 1, child);
            let all = &each * values.len();
            if rank < all {
                let steps = u32::try_from(&rank / &each).ok()?;
                return Some((values.start + steps, child, rank - each * steps));
            }
            rank -= all;
        }
        None
    }

    /// The solution that has `rank` before it, if there are so many.
    pub fn nth(&self, rank: &BigUint) -> Result<Option<Vec<u32>>> {
        if *rank >= self.count()? {
            return Ok(None);
        }
        let (counts, mut node, mut rank, mut values) =
            (self.counts()?, self.snapshot.root(), rank.clone(), Vec::new());
        for position in 0..self.len() {
            self.manager.job().check()?;
            let Some((value, child, rest)) = self.step_by_rank(counts, position, node, rank) else {
                return Ok(None);
            };
            (node, rank) = (child, rest);
            values.push(value);
        }
        Ok(Some(self.arrange(values)))
    }

    /// How many solutions come before this one, if it is one.
    pub fn rank(&self, solution: &[u32]) -> Result<Option<BigUint>> {
        let (given, wanted) = (solution.len(), self.len());
        require!(given == wanted, "{given} values were given for {wanted} variables");
        let (counts, mut node, mut rank) = (self.counts()?, self.snapshot.root(), BigUint::ZERO);
        for (position, &place) in self.places.iter().enumerate() {
            self.manager.job().check()?;
            let (value, mut next) = (solution[place], NodeId::FALSE);
            self.snapshot.variables()[position].check_value(value)?;
            for (values, child) in
                self.runs_at(position, node).take_while(|run| run.0.start <= value)
            {
                rank += self.below(counts, position + 1, child)
                    * (values.end.min(value) - values.start);
                next = if values.contains(&value) { child } else { next };
            }
            node = next;
        }
        Ok((node == NodeId::TRUE).then_some(rank))
    }

    /// For each variable and each of its values, the solutions that have it.
    pub fn marginals(&self) -> Result<Vec<Vec<BigUint>>> {
        let (counts, total, snapshot) = (self.counts()?, self.count()?, &self.snapshot);
        let values: usize = (0..self.len()).map(|position| self.size(position) as usize).sum();
        let each = size_of::<BigUint>() + total.heap_bytes();
        let mut charge = self.manager.job().memory().reserve(values.saturating_mul(2 * each))?;
        charge.add(size_of_val(&counts.of_nodes[..]))?;
        // A run adds its solutions from its first value on, and takes them off again at its end.
        let row = |position: usize| vec![[BigUint::ZERO; 2]; self.size(position) as usize + 1];
        let mut changes: Vec<_> = (0..self.len()).map(row).collect();
        let (mut above, root) = (vec![BigUint::ZERO; counts.of_nodes.len()], snapshot.root());
        above[root.index()] = counts.filled(&1u8.into(), 0, snapshot.position(root));
        self.for_each_node(false, |position, node| {
            let paths = std::mem::take(&mut above[node.index()]);
            for (values, child) in snapshot.runs(node) {
                let each = counts.filled(&paths, position + 1, snapshot.position(child));
                let solutions = &each * &counts.of_nodes[child.index()];
                changes[position][values.start as usize][0] += &solutions;
                changes[position][values.end as usize][1] += solutions;
                let before = above[child.index()].bits() as usize / 8;
                above[child.index()] += each * values.len();
                charge.add(above[child.index()].bits() as usize / 8 - before)?;
            }
            charge.set(charge.bytes().saturating_sub(paths.bits() as usize / 8))
        })?;
        let finish = |changes: Vec<[BigUint; 2]>| {
            let mut running = BigUint::ZERO;
            let add = |[start, end]: [BigUint; 2]| {
                running = &running + start - end;
                running.clone()
            };
            let mut row: Vec<BigUint> = changes.into_iter().map(add).collect();
            row.pop();
            // The other solutions skip this position.
            let sharing = if counts.free.is_some() { row.len() } else { 1 };
            let skipping = (&total - row.iter().sum::<BigUint>()) / sharing;
            for count in row[..sharing].iter_mut() {
                *count += &skipping;
            }
            row
        };
        Ok(self.arrange(changes.into_iter().map(finish)))
    }
}
