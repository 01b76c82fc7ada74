//! Constraints that the learning search takes whole, and that presolve spells out for the plain one.

use pleach_base::Ranges;

/// Its duration and its demand are not negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub(crate) start: usize,
    pub(crate) duration: usize,
    pub(crate) demand: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Global {
    /// No two variables have the same value, unless that is spared.
    DistinctExcept { vars: Vec<usize>, spared: Ranges },
    /// At no time do the tasks that run need more than the capacity, which is not negative.
    Cumulative { tasks: Vec<Task>, capacity: usize },
    /// The same, with demands and a capacity of 1.
    Disjunctive(Vec<Task>),
    /// The nodes that are not their own successors form one cycle. They are numbered from `first`, and other
    /// constraints make the successors a permutation of them.
    Circuit { successors: Vec<usize>, first: i128 },
}

impl Global {
    pub(crate) fn vars(&self) -> Vec<usize> {
        let parts = |task: &Task| [task.start, task.duration, task.demand];
        match self {
            Self::DistinctExcept { vars, .. } => vars.clone(),
            Self::Circuit { successors, .. } => successors.clone(),
            Self::Cumulative { tasks, capacity } => {
                tasks.iter().flat_map(parts).chain([*capacity]).collect()
            }
            Self::Disjunctive(tasks) => tasks.iter().flat_map(parts).collect(),
        }
    }
}
