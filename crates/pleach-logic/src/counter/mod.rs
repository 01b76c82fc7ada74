//! The search that counts a CNF: it branches, splits what is left into independent parts, remembers the
//! value of each, and learns from its conflicts.
//!
//! It branches only on the counted variables. A part that has none adds nothing but that it has a solution.

mod branching;
mod cache;
mod graph;
mod part;
mod pool;
mod split;
mod strand;
mod witness;
mod worker;

use std::sync::Mutex;

use branching::Branching;
use cache::Cache;
use graph::Graph;
use pleach_base::{Team, lock};
use pleach_core::{Limits, Result};
use pleach_frontier::order::Decomposition;
use pleach_sat::{Lit, Solver};
use pool::{Closer, Pool};
use split::Splitter;
use strand::Strand;
use witness::Witness;
use worker::{Halt, Tools, Worker};

use crate::measure::Measure;
use crate::pace::Pace;

/// The sizes that tests make small.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The most that the cache takes, beside the half of the memory that is left.
    pub(crate) cache_bytes: usize,
    /// The steps before other threads join, if they are to.
    pub(crate) lone_steps: Option<u64>,
    /// The steps between two looks at whether a thread wants work.
    pub(crate) lending_steps: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { cache_bytes: usize::MAX, lone_steps: Some(2_000_000), lending_steps: 10_000 }
    }
}

/// Clauses whose variables are in the order of a decomposition.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) clauses: &'a [Vec<Lit>],
    /// Whether each variable tells solutions apart.
    pub(crate) counted: &'a [bool],
    pub(crate) decomposition: &'a Decomposition,
}

/// What all threads have together.
struct Shared<'a, M: Measure> {
    graph: Graph,
    measure: &'a M,
    cache: Cache<M>,
    pool: Pool<M::Value>,
    limits: &'a Limits,
    tuning: Tuning,
}

/// The measure of the solutions, unless there is none.
pub(crate) fn search<M: Measure>(
    plan: Plan<'_>,
    measure: &M,
    tuning: Tuning,
    pace: &mut Pace<'_>,
) -> Result<Option<M::Value>> {
    let (limits, memory) = (pace.limits, pace.limits.memory());
    limits.report("counting", 0, 0);
    let solver = Solver::with_clauses(plan.counted.len(), plan.clauses);
    if solver.is_refuted() {
        return Ok(None);
    }
    let graph = Graph::new(plan.clauses, plan.counted);
    let tools = Tools {
        solver,
        splitter: Splitter::new(&graph),
        witness: Witness::new(&graph),
        branching: Branching::new(&graph, plan.decomposition),
    };
    let mut strand = Strand::new(memory, &graph.whole(), &[], None)?;
    let team = Team::of(limits);
    let lone_steps = tuning.lone_steps.filter(|_| team.size() > 1);
    let threads = if lone_steps.is_some() { team.size() } else { 1 };
    let cache = Cache::new(memory, tuning.cache_bytes.min(memory.available() / 2), threads);
    let shared = &Shared { graph, measure, cache, pool: Pool::new(), limits, tuning };
    let mut first = Worker::new(shared, tools);
    let alone = lone_steps.map_or(u64::MAX, |steps| pace.steps() + steps);
    if let Halt::Done(value) = first.run(&mut strand, pace, alone)? {
        return Ok(value);
    }
    let helpers: Vec<_> =
        (1..threads).map(|_| (Worker::new(shared, first.tools.clone()), None)).collect();
    let workers = std::iter::once((first, Some((strand, pace)))).chain(helpers);
    let answer = Mutex::new(None);
    team.run(true, workers, |(mut worker, start)| {
        let _closer = Closer(&shared.pool);
        let found = match start {
            Some((strand, pace)) => worker.serve(Some(strand), pace)?,
            None => worker.serve(None, &mut Pace::new(limits))?,
        };
        if found.is_some() {
            *lock(&answer) = found;
        }
        Ok(())
    })?;
    Ok(lock(&answer).take().expect("a search that no error ended has a value"))
}
