//! Constraints that the learning search takes whole, and that presolve spells out for the plain one unless that has a
//! kernel for them.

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
    /// The same, with a capacity of 1, and demands of 1 or, for a task that is absent, 0.
    Disjunctive(Vec<Task>),
    /// No two rectangles overlap. Each is a task along the x axis whose demand is its height, and the other way round.
    Rectangles([Vec<Task>; 2]),
    /// The nodes that are not their own successors form one cycle. They are numbered from `first`, and other
    /// constraints make the successors a permutation of them.
    Circuit { successors: Vec<usize>, first: i128 },
    /// Two lists of one length are inverse permutations. The items of each are numbered from its first, and have no values but
    /// the numbers of the other's items.
    Inverse { lists: [Vec<usize>; 2], firsts: [i128; 2] },
    /// Each of the values, which are sorted and distinct, occurs among the items as often as its count says.
    Cardinality { items: Vec<usize>, values: Vec<i128>, counts: Vec<usize> },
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
            Self::Rectangles(axes) => {
                axes.iter().flatten().flat_map(|it| [it.start, it.duration]).collect()
            }
            Self::Inverse { lists, .. } => lists.concat(),
            Self::Cardinality { items, counts, .. } => [&items[..], counts].concat(),
        }
    }

    /// Pairs of lists of its variables, where the values of the first list leave the second no choice.
    pub(crate) fn functions(&self) -> Vec<(&[usize], &[usize])> {
        match self {
            Self::Inverse { lists: [forward, back], .. } => vec![(forward, back), (back, forward)],
            Self::Cardinality { items, counts, .. } => vec![(items, counts)],
            _ => Vec::new(),
        }
    }
}
