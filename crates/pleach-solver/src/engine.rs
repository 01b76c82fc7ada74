//! Propagation to a fixpoint, with the kernel that suits each constraint.

use std::sync::Arc;

use pleach_base::{Charge, report_work, with_bit_instructions};
use pleach_core::{Manager, Result, make_room};

use crate::domains::Domains;
use crate::global::Global;
use crate::kernel::{
    Bounds, CHECK_EVERY, Cardinality, Cliques, Distinct, Edges, Inverse, Lanes, Lazy, Portable,
    Scratch, ShiftTable, Singles, Vectors,
};
use crate::lists::has_repeats;
use crate::network::{Body, Constraint, Methods, Network, Shape};

/// One propagation takes this many small steps of intervals' bounds, and 16 for each constraint. A cycle of bounds would
/// take one for each value.
const PATIENCE: usize = 10_000;

/// The work of a [`Solver`](crate::Solver) since it was made or reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStats {
    /// The nodes of the search trees, their roots included.
    pub nodes: u64,
    /// The nodes at which propagation found that there is no solution.
    pub failures: u64,
    /// The times that a constraint was propagated.
    pub propagations: u64,
    /// The restarts.
    pub restarts: u64,
}

impl std::ops::AddAssign for SearchStats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
    }
}

pub(crate) enum Kernel {
    Distinct(Distinct),
    Repeats(Distinct),
    Shift(Arc<ShiftTable>),
    Narrow(Arc<ShiftTable>, usize),
    Edges(Arc<Shape>, Edges),
    Lazy(Box<Lazy>),
    Bounds(Arc<Bounds>),
    Inverse(Box<Inverse>),
    Cardinality(Box<Cardinality>),
}

impl Kernel {
    fn of_global(
        global: &Global,
        vars: &[u32],
        network: &Network,
        charge: &mut Charge,
    ) -> Result<Self> {
        let slots =
            Vec::from_iter(vars.iter().filter_map(|&var| network.values[var as usize].slots()));
        Ok(match global {
            Global::Inverse { firsts, .. } => {
                Self::Inverse(Inverse::new(&slots, *firsts, charge)?.into())
            }
            Global::Cardinality { items, values, .. } => {
                Self::Cardinality(Cardinality::new(&slots[..items.len()], values, charge)?.into())
            }
            _ => unreachable!("presolve spells out the other globals"),
        })
    }
}

pub(crate) struct Engine {
    pub(crate) network: Arc<Network>,
    /// Lends the memory limit and the budget.
    pub(crate) manager: Manager,
    pub(crate) methods: Methods,
    pub(crate) domains: Domains,
    pub(crate) kernels: Vec<Kernel>,
    pub(crate) stats: SearchStats,
    /// For each variable: its constraints, and those plus the failures that they have had.
    pub(crate) degrees: Vec<f32>,
    pub(crate) weights: Vec<f32>,
    /// What a run of each kernel costs in steps, those not yet reported, and the steps and nodes at the last report.
    costs: Vec<u32>,
    pub(crate) steps: u64,
    reported_steps: u64,
    reported_nodes: u64,
    singles: Singles,
    /// It is planned when a search first asks for it.
    pub(crate) cliques: Option<Option<Cliques>>,
    pub(crate) scratch: Scratch,
    vectors: Option<Vectors>,
    _charge: Charge,
}

/// About what it costs to propagate a constraint, in steps.
fn cost_of(constraint: &Constraint) -> u32 {
    let vars = constraint.vars.len();
    let steps = match &constraint.body {
        Body::Distinct(_) => 6 * vars,
        Body::Diagram(shape) if shape.shifts.is_some() => 2 * vars,
        Body::Diagram(shape) => 2 * vars + shape.layered.edges().len() / 8,
        Body::Bounds(_) => 8 * vars,
        Body::Global(_) => 4 * vars + vars * vars / 128,
        Body::Lazy { lookahead, .. } => 4 * lookahead.min(&(1 << 22)) + 20 * vars,
    };
    (4 + steps).min(1 << 24) as u32
}

impl Engine {
    /// Tells the scheduler of the work so far. A node costs a look at every variable, to choose one and to save them.
    pub(crate) fn report_work(&mut self) {
        let reported = std::mem::replace(&mut self.reported_nodes, self.stats.nodes);
        let nodes = self.stats.nodes.saturating_sub(reported);
        let steps = std::mem::take(&mut self.steps) + nodes * (20 + self.weights.len() as u64 / 2);
        self.reported_steps += steps;
        report_work(steps);
    }

    /// About all its steps so far.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.reported_steps + self.steps
    }

    pub(crate) fn new(network: Arc<Network>, manager: &Manager, methods: Methods) -> Result<Self> {
        make_room(manager);
        let memory = manager.limits().memory();
        let scopes = || network.constraints.iter().map(|constraint| &constraint.vars[..]);
        let peers = Singles::bytes(network.values.len(), scopes().map(<[u32]>::len));
        let mut charge = memory.reserve(network.words.len() * 96 + peers)?;
        let mut domains = Domains::new(&network.values, &network.words, scopes());
        debug_assert_eq!(domains.word_count(), network.words.len());
        let mut kernels = Vec::new();
        for constraint in &network.constraints {
            charge.add(size_of::<Kernel>() + constraint.vars.len() * 32)?;
            kernels.push(match &constraint.body {
                Body::Distinct(alignment) => {
                    let distinct = Distinct::new(&constraint.vars, alignment, &domains);
                    if has_repeats(&constraint.vars) {
                        Kernel::Repeats(distinct)
                    } else {
                        Kernel::Distinct(distinct)
                    }
                }
                Body::Diagram(shape) => match shape.shifts.clone() {
                    Some(table) if table.is_narrow() => Kernel::Narrow(table, domains.add_cell(0)),
                    Some(table) => Kernel::Shift(table),
                    None => {
                        charge.add(shape.layered.edges().len() * size_of::<u32>())?;
                        Kernel::Edges(Arc::clone(shape), Edges::new(&shape.layered, &mut domains))
                    }
                },
                Body::Bounds(rule) => Kernel::Bounds(Arc::clone(rule)),
                Body::Global(global) => {
                    Kernel::of_global(global, &constraint.vars, &network, &mut charge)?
                }
                Body::Lazy { spec, lookahead } => {
                    Kernel::Lazy(Box::new(Lazy::new(spec, *lookahead, memory)?))
                }
            });
        }
        let mut weights = vec![0.0; network.values.len()];
        for &var in scopes().flatten() {
            weights[var as usize] += 1.0;
        }
        Ok(Self {
            singles: Singles::new(network.all_different(), &domains),
            costs: network.constraints.iter().map(cost_of).collect(),
            steps: 0,
            reported_steps: 0,
            reported_nodes: 0,
            network,
            manager: manager.clone(),
            domains,
            kernels,
            stats: SearchStats::default(),
            degrees: weights.clone(),
            weights,
            scratch: Scratch::default(),
            vectors: Vectors::detect().filter(|_| methods.vectors),
            methods,
            cliques: None,
            _charge: charge,
        })
    }

    /// Runs the pending constraints until none is. Returns false if one has no solution left, after
    /// which the domains are meaningless until they are undone.
    pub(crate) fn propagate(&mut self) -> Result<bool> {
        match self.vectors {
            Some(vectors) => with_bit_instructions(
                #[inline(always)]
                || self.fixpoint(vectors.lanes()),
            ),
            None => self.fixpoint(Portable),
        }
    }

    /// Runs the next pending constraint, round robin from `last`, unless there is none. Gives its number, and
    /// whether it has a solution left. It must be no all-different.
    pub(crate) fn propagate_next(&mut self, last: usize) -> Result<Option<(usize, bool)>> {
        let Some(index) = self.domains.next_pending(last) else { return Ok(None) };
        let holds = match self.vectors {
            Some(vectors) => with_bit_instructions(
                #[inline(always)]
                || self.run(index, vectors.lanes(), &mut 0),
            ),
            None => self.run(index, Portable, &mut 0),
        }?;
        self.domains.settle(index);
        Ok(Some((index, holds)))
    }

    #[inline(always)]
    fn run(&mut self, index: usize, lanes: impl Lanes, patience: &mut usize) -> Result<bool> {
        self.steps += u64::from(self.costs[index]);
        let Self { domains, scratch, .. } = self;
        let vars = &self.network.constraints[index].vars;
        Ok(match &mut self.kernels[index] {
            Kernel::Distinct(distinct) => distinct.propagate(lanes, vars, domains, scratch),
            Kernel::Repeats(distinct) => distinct.propagate_repeats(vars, domains, scratch),
            Kernel::Narrow(table, top) => table.propagate_narrow(*top, vars, domains, scratch),
            Kernel::Shift(table) => table.propagate(lanes, vars, domains, scratch),
            Kernel::Edges(shape, edges) => edges.propagate(&shape.layered, vars, domains, scratch),
            Kernel::Bounds(bounds) => bounds.propagate(vars, patience, domains, scratch),
            Kernel::Inverse(inverse) => inverse.propagate(vars, domains, scratch),
            Kernel::Cardinality(cardinality) => cardinality.propagate(vars, domains, scratch),
            Kernel::Lazy(lazy) => lazy.propagate(&self.manager, vars, domains)?,
        })
    }

    #[inline(always)]
    fn fixpoint(&mut self, lanes: impl Lanes) -> Result<bool> {
        let mut last = 0;
        let mut patience = PATIENCE + 16 * self.kernels.len();
        let failed = loop {
            if let Some(failed) = self.singles.propagate(&mut self.domains) {
                break failed;
            }
            let Some(index) = self.domains.next_pending(last) else { return Ok(true) };
            self.stats.propagations += 1;
            if self.stats.propagations.is_multiple_of(CHECK_EVERY) {
                self.report_work();
                self.manager.limits().check()?;
            }
            if !self.run(index, lanes, &mut patience)? {
                break index;
            }
            self.domains.settle(index);
            last = index;
        };
        self.blame(failed);
        Ok(false)
    }

    #[inline]
    fn blame(&mut self, failed: usize) {
        for &var in &self.network.constraints[failed].vars {
            self.weights[var as usize] += 1.0;
        }
    }

    /// The kernel for all the all-different constraints at once, if they are all of its kind.
    fn plan_cliques(&self) -> Option<Cliques> {
        let Network { values, words, .. } = &*self.network;
        let is_small = |&var: &u32| values[var as usize].bits() <= u16::BITS;
        let mut cliques = Vec::new();
        for (index, vars, alignment) in self.network.all_different() {
            let has_repeats = matches!(self.kernels[index as usize], Kernel::Repeats(_));
            if has_repeats || !alignment.is_uniform() || !vars.iter().all(is_small) {
                return None;
            }
            cliques.push((index, vars));
        }
        let declared = |var| words[self.domains.first_word(var)] as u16;
        Cliques::new(&cliques, declared, &self.domains, self.vectors)
    }

    /// Whether [`propagate_lightly`](Self::propagate_lightly) is any quicker than the exact way.
    pub(crate) fn has_light_way(&mut self) -> bool {
        if self.cliques.is_none() {
            self.cliques = Some(self.plan_cliques());
        }
        matches!(self.cliques, Some(Some(_)))
    }

    /// Like [`propagate`](Self::propagate), but it may leave values that an all-different rules out,
    /// unless all its variables are fixed. Before the next exact propagation, call [`wake_all`](Self::wake_all).
    #[inline]
    pub(crate) fn propagate_lightly(&mut self) -> Result<bool> {
        if let Some(Some(cliques)) = &mut self.cliques {
            self.stats.propagations += 1;
            if let Some(failed) = cliques.propagate(&mut self.domains) {
                self.blame(failed);
                return Ok(false);
            }
            self.domains.settle_all(&cliques.covered);
            if self.domains.next_pending(0).is_none() {
                return Ok(true);
            }
        }
        self.propagate()
    }

    pub(crate) fn wake_all(&mut self) {
        self.domains.wake_all(self.kernels.len());
    }
}
