//! All the all-different constraints of a small, dense model at once, each in a lane of a vector.
//!
//! Each constraint is a clique: a set of cells that must all differ.
//!
//! It has three rules. A fixed cell's value is in no other cell of its cliques. A value that a clique
//! needs goes to the only cell that has it. And one that it has only where it overlaps another clique
//! is nowhere else in that other. They miss what several values show together, which the exact kernels
//! find, but a round of them over a whole model costs about as much as one call of those.

mod blocks;
mod dive;
mod gather;
mod layout;
mod plan;
mod rules;

use blocks::{Block, Blocks, LANES, Work};
use dive::{Dive, Stack};
pub(crate) use dive::{EXACT_AFTER, Surfaced};
use plan::{Clique, Plan};
use pleach_base::ones;
use rules::{Conflict, Sets};

use super::Vectors;
use crate::domains::Domains;
use crate::engine::SearchStats;
use crate::lists::sorted_set;

/// With more blocks of cells or more cliques than these, a round over all costs more than calls where
/// something changed.
const MAX_BLOCKS: usize = 8;
const MAX_CLIQUES: usize = 128;

/// It pays only with at least so many cliques that need all their values, as two of its rules rest on those.
const MIN_PERMUTATIONS: usize = 4;

pub(crate) struct Cliques {
    vectors: Option<Vectors>,
    plan: Plan,
    /// Each cell's lane and the word of its domain, and those words by lane.
    cells: Vec<(u8, u32)>,
    words: Vec<u32>,
    /// The constraint of each clique, and one of each cell.
    constraints: Vec<u32>,
    constraints_of_cells: Vec<u32>,
    /// A bit for each of those constraints.
    pub(crate) covered: Vec<u64>,
    sets: Box<Sets>,
    stack: Stack,
}

struct Propagation<'a>(&'a mut Cliques, &'a mut Domains);

impl Work for Propagation<'_> {
    type Output = Result<(), Conflict>;

    #[inline(always)]
    fn on<B: Blocks>(self, b: B) -> Result<(), Conflict> {
        let Self(cliques, domains) = self;
        cliques.read(domains);
        let before: [Block; MAX_BLOCKS] = cliques.sets.cells;
        cliques.sets.propagate(b, &cliques.plan)?;
        let blocks = before.iter().zip(&cliques.sets.cells);
        for (words, (before, cells)) in cliques.words.chunks(LANES).zip(blocks) {
            for lane in ones(b.nonzero(b.without(b.load(before), b.load(cells))).into()) {
                let lane = lane as usize % LANES;
                domains.narrow(words[lane] as usize, cells.0[lane].into());
            }
        }
        Ok(())
    }
}

impl Cliques {
    /// The kernel for all-different constraints, each with its number and its variables, if it pays. The
    /// variables of each are distinct and have up to 16 slots, which mean the same values.
    /// `values` gives all the slots that a variable can ever have.
    pub(crate) fn new(
        constraints: &[(u32, &[u32])],
        values: impl Fn(u32) -> u16,
        domains: &Domains,
        vectors: Option<Vectors>,
    ) -> Option<Self> {
        let vars = sorted_set(constraints.iter().flat_map(|clique| clique.1).copied().collect());
        if vars.len() > MAX_BLOCKS * LANES || constraints.len() > MAX_CLIQUES {
            return None;
        }
        let mut covered = vec![0; constraints.last()?.0 as usize / 64 + 1];
        let (mut cliques, mut constraints_of_cells) = (Vec::new(), vec![0; vars.len()]);
        for &(constraint, scope) in constraints {
            let cell_of = |var: &u32| vars.partition_point(|other| other < var);
            let all = scope.iter().fold(0, |all, &var| all | values(var));
            let needed = if all.count_ones() as usize == scope.len() { all } else { 0 };
            cliques.push(Clique { cells: scope.iter().map(cell_of).collect(), needed });
            covered[constraint as usize / 64] |= 1 << (constraint % 64);
            for var in scope {
                constraints_of_cells[cell_of(var)] = constraint;
            }
        }
        if cliques.iter().filter(|clique| clique.needed != 0).count() < MIN_PERMUTATIONS {
            return None;
        }
        let plan = Plan::new(&cliques, vars.len());
        let words = vars.iter().map(|&var| domains.first_word(var) as u32);
        Some(Self {
            vectors,
            cells: plan.cells.0.iter().map(|&lane| lane as u8).zip(words.clone()).collect(),
            words: plan.cells.place(words),
            constraints: plan.cliques.place(constraints.iter().map(|clique| clique.0)),
            constraints_of_cells: plan.cells.place(constraints_of_cells),
            covered,
            sets: Sets::new(&plan).into(),
            stack: Stack::default(),
            plan,
        })
    }

    /// Whether a model of so many variables and constraints has no others than these.
    pub(crate) fn is_all(&self, vars: usize, constraints: usize) -> bool {
        self.cells.len() == vars && self.plan.cliques.0.len() == constraints
    }

    #[inline(always)]
    fn read(&mut self, domains: &Domains) {
        for &(lane, word) in &self.cells {
            let lane = usize::from(lane);
            self.sets.cells[lane / LANES].0[lane % LANES] = domains.word(word as usize) as u16;
        }
    }

    /// Applies the rules until none changes anything. Returns the constraint that failed, if one did.
    #[inline]
    pub(crate) fn propagate(&mut self, domains: &mut Domains) -> Option<usize> {
        let vectors = self.vectors;
        Some(match Propagation(self, domains).run(vectors).err()? {
            Conflict::Clique(clique) => self.constraints[clique] as usize,
            Conflict::Cell(cell) => self.constraints_of_cells[cell] as usize,
        })
    }

    /// Forgets the choices of the last dive. The next starts where [`propagate`](Self::propagate) ended.
    pub(crate) fn start_dive(&mut self) {
        self.stack.cells.clear();
        self.stack.failures.clear();
    }

    /// Goes on from the present node if that `is_fresh`, and else from the last choice.
    #[inline]
    pub(crate) fn dive(&mut self, stats: &mut SearchStats, is_fresh: &mut bool) -> Surfaced {
        let vectors = self.vectors;
        Dive { cliques: self, stats, is_fresh }.run(vectors)
    }

    /// Gives the domains the values of a dive's present node, and wakes nothing.
    pub(crate) fn write(&self, domains: &mut Domains) {
        for &(lane, word) in &self.cells {
            let lane = usize::from(lane);
            domains.set(word as usize, self.sets.cells[lane / LANES].0[lane % LANES].into());
        }
    }
}
