//! Propagation to a fixpoint, with the kernel that suits each constraint.

use std::sync::Arc;

use pleach_base::{Charge, with_bit_instructions};
use pleach_core::{Manager, Result, make_room};

use crate::SearchStats;
use crate::domains::Domains;
use crate::kernel::{
    BoundsRule, Distinct, Edges, Lanes, Lazy, Portable, Scratch, ShiftTable, Singles, Vectors,
    bounds,
};
use crate::model::{Body, Model, Problem, Shape, has_repeats};

/// The budget is checked after this many propagations, nodes or lazy steps.
pub(crate) const CHECK_EVERY: u64 = 256;

pub(crate) enum Kernel {
    Distinct(Distinct),
    Repeats(Distinct),
    Shift(Arc<ShiftTable>),
    Narrow(Arc<ShiftTable>, usize),
    Edges(Arc<Shape>, Edges),
    Lazy(Box<Lazy>),
    Bounds(Arc<dyn BoundsRule>),
}

pub(crate) struct Engine {
    pub(crate) problem: Arc<Problem>,
    /// Lends the memory limit and the budget.
    pub(crate) manager: Manager,
    pub(crate) domains: Domains,
    pub(crate) kernels: Vec<Kernel>,
    pub(crate) stats: SearchStats,
    /// For each variable: its constraints, plus the failures that they have had.
    pub(crate) weights: Vec<f32>,
    singles: Singles,
    scratch: Scratch,
    vectors: Option<Vectors>,
    _charge: Charge,
}

impl Engine {
    pub(crate) fn new(model: &Model) -> Result<Self> {
        make_room(&model.manager);
        let (problem, memory) = (Arc::clone(&model.problem), model.manager.limits().memory());
        let mut charge = memory.reserve(problem.words.len() * 96 + Singles::bytes(&problem))?;
        let mut domains = Domains::new(&problem);
        let mut kernels = Vec::new();
        for constraint in &problem.constraints {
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
                Body::Diagram(shape) if let Some(table) = &shape.shifts => {
                    if table.is_narrow() {
                        Kernel::Narrow(Arc::clone(table), domains.add_cell(0))
                    } else {
                        Kernel::Shift(Arc::clone(table))
                    }
                }
                Body::Diagram(shape) => {
                    charge.add(shape.layered.edges().len() * size_of::<u32>())?;
                    Kernel::Edges(Arc::clone(shape), Edges::new(&shape.layered, &mut domains))
                }
                Body::Bounds(rule) => Kernel::Bounds(Arc::clone(rule)),
                Body::Lazy(spec, lookahead) => {
                    Kernel::Lazy(Box::new(Lazy::new(spec, *lookahead, memory)?))
                }
            });
        }
        let mut weights = vec![0.0; problem.slots.len()];
        problem
            .constraints
            .iter()
            .flat_map(|c| &c.vars)
            .for_each(|&var| weights[var as usize] += 1.0);
        Ok(Self {
            singles: Singles::new(&problem, &domains),
            problem,
            manager: model.manager.clone(),
            domains,
            kernels,
            stats: SearchStats::default(),
            weights,
            scratch: Scratch::default(),
            vectors: Vectors::detect().filter(|_| model.methods.vectors),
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

    #[inline(always)]
    fn fixpoint(&mut self, lanes: impl Lanes) -> Result<bool> {
        let Self { domains, scratch, .. } = self;
        let mut last = 0;
        let failed = loop {
            if let Some(failed) = self.singles.propagate(domains) {
                break failed;
            }
            let Some(index) = domains.next_pending(last) else { return Ok(true) };
            self.stats.propagations += 1;
            if self.stats.propagations.is_multiple_of(CHECK_EVERY) {
                self.manager.limits().check()?;
            }
            let vars = &self.problem.constraints[index].vars;
            let holds = match &mut self.kernels[index] {
                Kernel::Distinct(distinct) => distinct.propagate(lanes, vars, domains, scratch),
                Kernel::Repeats(distinct) => distinct.propagate_repeats(vars, domains, scratch),
                Kernel::Narrow(table, top) => table.propagate_narrow(*top, vars, domains, scratch),
                Kernel::Shift(table) => table.propagate(lanes, vars, domains, scratch),
                Kernel::Edges(shape, edges) => {
                    edges.propagate(&shape.layered, vars, domains, scratch)
                }
                Kernel::Bounds(rule) => {
                    bounds::propagate(&**rule, vars, &self.problem.slots, domains).is_some()
                }
                Kernel::Lazy(lazy) => lazy.propagate(&self.manager, vars, domains)?,
            };
            if !holds {
                break index;
            }
            domains.settle(index);
            last = index;
        };
        self.problem.constraints[failed]
            .vars
            .iter()
            .for_each(|&var| self.weights[var as usize] += 1.0);
        Ok(false)
    }

    /// The variables of the lazy constraints in their order, then all the others in theirs.
    pub(crate) fn natural_order(&self) -> Vec<u32> {
        let lazy = self.problem.constraints.iter().filter(|c| matches!(c.body, Body::Lazy(..)));
        let all =
            lazy.flat_map(|c| c.vars.iter().copied()).chain(0..self.domains.var_count() as u32);
        let mut seen = vec![false; self.domains.var_count()];
        all.filter(|&var| !std::mem::replace(&mut seen[var as usize], true)).collect()
    }
}
