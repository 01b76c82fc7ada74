//! The sequential ordering problem for up to 64 jobs: the cheapest path through all of them that keeps some precedences.
//!
//! The bound is as strong as that of ddo's model. It takes the cheapest arc from the present job, and for all but one of the jobs
//! that are left, the cheapest arc into it from another of them.

use pleach::dp::{BitSet, Children, Program};

/// What the files have in place of an arc to a job that must come earlier.
const PRECEDENCE: i64 = -1;

/// In place of the cost of an arc that is not there.
const NO_ARC: i64 = 1 << 40;

pub struct Ordering {
    costs: Vec<Vec<i64>>,
    /// The jobs that must come before each.
    earlier: Vec<BitSet<1>>,
    /// The costs and the other ends of the arcs into each job and out of it, from the cheapest.
    into: Vec<Vec<(i64, usize)>>,
    out_of: Vec<Vec<(i64, usize)>>,
}

impl Ordering {
    pub fn new(costs: Vec<Vec<i64>>) -> Self {
        let jobs = 0..costs.len();
        let arcs = |cost: &dyn Fn(usize, usize) -> i64| {
            let of = |job: usize| {
                let all = jobs.clone().map(|other| (cost(job, other), other));
                let mut arcs =
                    Vec::from_iter(all.filter(|&(cost, other)| cost != PRECEDENCE && other != job));
                arcs.sort_unstable();
                arcs
            };
            jobs.clone().map(of).collect()
        };
        let earlier = costs
            .iter()
            .map(|row| jobs.clone().filter(|&other| row[other] == PRECEDENCE).collect())
            .collect();
        Self {
            earlier,
            into: arcs(&|job, from| costs[from][job]),
            out_of: arcs(&|job, to| costs[job][to]),
            costs,
        }
    }
}

/// Those of some arcs whose other ends are among `jobs`.
fn among(arcs: &[(i64, usize)], jobs: BitSet<1>) -> impl Iterator<Item = (i64, usize)> {
    arcs.iter().copied().filter(move |&(_, other)| jobs.contains(other))
}

impl Program for Ordering {
    /// The jobs that are left, and the present one.
    type State = (BitSet<1>, usize);
    type Move = u8;

    fn root(&self) -> Self::State {
        ((1..self.costs.len()).collect(), 0)
    }

    fn children(&self, &(todo, at): &Self::State, children: &mut Children<'_, Self>) {
        // Siblings share the two cheapest arcs into each job: the second counts if the first is from the job that goes next.
        let mut cheapest = [(0, 0, 0); 64];
        for job in todo.iter() {
            let mut arcs = among(&self.into[job], todo);
            let (first, from) = arcs.next().unwrap_or((NO_ARC, job));
            cheapest[job] = (first, from, arcs.next().map_or(NO_ARC, |arc| arc.0));
        }
        for next in todo.iter().filter(|&job| (self.earlier[job] & todo).is_empty()) {
            let (rest, mut sum, mut dearest) = (todo.without(next), 0, 0);
            for job in rest.iter() {
                let (first, from, second) = cheapest[job];
                let cost = if from == next { second } else { first };
                (sum, dearest) = (sum + cost, dearest.max(cost));
            }
            let leaving = among(&self.out_of[next], rest).next().map_or(0, |arc| arc.0);
            children.push_bounded(
                next as u8,
                self.costs[at][next],
                (rest, next),
                leaving + sum - dearest,
            );
        }
    }

    fn finish(&self, (todo, _): &Self::State) -> Option<i64> {
        todo.is_empty().then_some(0)
    }

    /// Only the root gets this one.
    fn bound(&self, _: &Self::State) -> Option<i64> {
        Some(0)
    }
}
