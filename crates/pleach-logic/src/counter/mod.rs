//! The search that counts a CNF: it branches, splits what is left into independent parts, remembers the
//! value of each, and learns from its conflicts.
//!
//! It branches only on the counted variables. A part that has none adds nothing but that it has a solution.

mod blocking;
mod branching;
mod cache;
mod graph;
mod part;
mod pool;
mod split;
mod task;
mod witness;
mod worker;

use std::sync::Mutex;

use branching::Branching;
use cache::Cache;
use graph::Graph;
use pleach_base::{Packed, Team, lock};
use pleach_core::{Limits, Result};
use pool::{Closer, Pool};
use split::Splitter;
use task::Task;
use witness::Witness;
use worker::{Halt, Tools, Worker};

use crate::measure::Measure;
use crate::pace::Pace;
use crate::parity::solver_of;
use crate::prepared::Prepared;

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

/// What all threads have together.
struct Shared<'a, M: Measure> {
    graph: Graph,
    measure: &'a M,
    cache: Cache<M::Value>,
    pool: Pool<M::Value>,
    limits: &'a Limits,
    tuning: Tuning,
}

/// The measure of some solutions, unless there is none.
type Found<M> = Result<Option<<M as Measure>::Value>>;

impl Prepared {
    /// The measure of the whole formula, unless it has no solution.
    pub(crate) fn search<M: Measure<Value: Packed>>(
        &self,
        measure: &M,
        tuning: Tuning,
        pace: &mut Pace<'_>,
    ) -> Found<M> {
        let of_core = self.search_core(measure, tuning, pace)?;
        of_core.map(|of_core| self.complete(measure, &of_core)).transpose()
    }

    fn search_core<M: Measure<Value: Packed>>(
        &self,
        measure: &M,
        tuning: Tuning,
        pace: &mut Pace<'_>,
    ) -> Found<M> {
        let (limits, memory) = (pace.limits, pace.limits.memory());
        limits.report("counting", 0, 0);
        let solver = solver_of(self.counted.len(), &self.core.clauses);
        if solver.is_refuted() {
            return Ok(None);
        }
        let graph = Graph::new(&self.core.clauses, &self.counted);
        let branching = Branching::new(&graph, &self.decomposition);
        let tools = Tools {
            solver,
            splitter: Splitter::new(&graph),
            witness: Witness::new(&graph),
            branching,
        };
        let mut task = Task::new(memory, &graph.whole(), &[], None)?;
        let team = Team::of(limits);
        let lone_steps = tuning.lone_steps.filter(|_| team.size() > 1);
        let threads = if lone_steps.is_some() { team.size() } else { 1 };
        let cache = Cache::new(memory, tuning.cache_bytes.min(memory.available() / 2), threads);
        let shared = &Shared { graph, measure, cache, pool: Pool::new(), limits, tuning };
        let mut first = Worker::new(shared, tools);
        let alone = lone_steps.map_or(u64::MAX, |steps| pace.steps() + steps);
        if let Halt::Done(value) = first.run(&mut task, pace, alone)? {
            return Ok(value);
        }
        let helpers: Vec<_> =
            (1..threads).map(|_| (Worker::new(shared, first.tools.clone()), None)).collect();
        let workers = std::iter::once((first, Some((task, pace)))).chain(helpers);
        let answer = Mutex::new(None);
        team.run(true, workers, |(mut worker, start)| {
            let _closer = Closer(&shared.pool);
            let found = match start {
                Some((task, pace)) => worker.serve(Some(task), pace)?,
                None => worker.serve(None, &mut Pace::new(limits))?,
            };
            if found.is_some() {
                *lock(&answer) = found;
            }
            Ok(())
        })?;
        Ok(lock(&answer).take().expect("a search that no error ended has a value"))
    }
}
