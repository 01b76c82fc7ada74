//! Branch and bound on relaxed diagrams: the open subproblem with the best bound gets a diagram, which leaves deeper ones.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use pleach_base::{Charge, Limits, Team};
use pleach_core::{Error, Result};

use crate::costs::{BEST, Costs, WORST};
use crate::program::Program;
use crate::relaxed::{Findings, Link, Relaxed, Subproblem, Thresholds};
use crate::search::{Incumbent, Searcher, Tuning};
use crate::ways;

/// The width of the first diagrams, and the most. It doubles whenever sixteen times as many subproblems have been searched, as a
/// narrow diagram suits an easy program, and a wide one leaves fewer subproblems of a hard one.
const WIDTHS: (usize, usize) = (16, 128);

/// With several threads, each takes up to so many subproblems between two meetings.
const SUBPROBLEMS_IN_ROUND: usize = 32;

/// Its share of the work beside that of the beams, if its bound is the best so far, and if it is not.
const SHARES: [f64; 2] = [8.0, 0.25];

/// The queue has the best bound first, and of those the cheapest way.
struct Open<P: Program>(Subproblem<P>);

impl<P: Program> Ord for Open<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.0.bound, other.0.spent).cmp(&(self.0.bound, self.0.spent))
    }
}

impl<P: Program> PartialOrd for Open<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P: Program> PartialEq for Open<P> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<P: Program> Eq for Open<P> {}

struct Worker<'a, P: Program> {
    diagram: Relaxed<'a, P>,
    /// Each with the link of the subproblem that it is about.
    findings: Vec<(u32, Findings<P>)>,
}

pub(crate) struct Branching<'a, P: Program> {
    limits: &'a Limits,
    width: Option<usize>,
    open: BinaryHeap<Open<P>>,
    /// The ways to the subproblems. The first stands for the root.
    links: Vec<Link<P::Move>>,
    /// There are none if the program chooses its variables, as a state that passes would meet its own.
    thresholds: Option<Thresholds<P>>,
    workers: Vec<Worker<'a, P>>,
    searched: usize,
    state_bytes: usize,
    charge: Charge,
}

impl<'a, P: Program> Branching<'a, P> {
    /// There is none unless the program can merge.
    pub(crate) fn new(program: &'a P, limits: &'a Limits, tuning: Tuning) -> Option<Self> {
        let state = program.root();
        let worker = |_| Worker { diagram: Relaxed::new(program), findings: Vec::new() };
        program.merge(&mut state.clone(), &state).then(|| Self {
            limits,
            width: tuning.width,
            links: vec![(0, None)],
            thresholds: program
                .choose(std::iter::once(&state))
                .is_none()
                .then(Thresholds::<P>::default),
            workers: (0..Team::of(limits).size()).map(worker).collect(),
            searched: 0,
            state_bytes: size_of::<Subproblem<P>>() + program.heap_bytes(&state),
            charge: limits.memory().charge(),
            open: [Open(Subproblem {
                state,
                spent: Costs::of(program).nothing(),
                bound: BEST,
                link: 0,
            })]
            .into(),
        })
    }

    fn moves_to(&self, link: u32) -> Vec<P::Move> {
        ways::moves_to(link as usize, |link| (self.links[link].0 as usize, self.links[link].1))
    }

    fn take_in(
        &mut self,
        root: u32,
        findings: Findings<P>,
        incumbent: &mut Incumbent<P::Move>,
    ) -> Result<()> {
        let Findings { links, subproblems, thresholds, solution, .. } = findings;
        let last = u32::try_from(self.links.len() + links.len())
            .map_err(|_| Error::too_large("subproblems", u32::MAX.into()))?;
        let before = last - links.len() as u32 - 1;
        let place = |link: u32| if link == 0 { root } else { before + link };
        self.links.extend(links.into_iter().map(|(parent, step)| (place(parent), step)));
        if let Some((cost, link)) = solution {
            incumbent.offer(cost, || self.moves_to(place(link)));
        }
        self.open.extend(
            subproblems.into_iter().map(|each| Open(Subproblem { link: place(each.link), ..each })),
        );
        for (state, threshold) in thresholds {
            let known = self.thresholds.get_or_insert_default().entry(state).or_insert(WORST);
            *known = threshold.min(*known);
        }
        let states =
            2 * self.open.len() + 3 * self.thresholds.as_ref().map_or(0, Thresholds::<P>::len);
        self.charge.set(states * self.state_bytes + 2 * size_of_val(&self.links[..]))
    }
}

impl<P: Program> Searcher<P> for Branching<'_, P> {
    fn advance(&mut self, incumbent: &mut Incumbent<P::Move>) -> Result<()> {
        let (threads, cutoff) = (self.workers.len(), incumbent.cost);
        let wanted = if threads > 1 {
            threads * SUBPROBLEMS_IN_ROUND.min(1 + self.searched / 16)
        } else {
            1
        };
        let mut roots = Vec::new();
        while roots.len() < wanted
            && let Some(Open(root)) = self.open.pop()
        {
            // A subproblem's own threshold is its cost, so only a lower one rules it out.
            let threshold = self.thresholds.as_ref().and_then(|all| all.get(&root.state));
            if root.bound < cutoff && threshold.is_none_or(|&threshold| root.spent <= threshold) {
                roots.push(root);
            }
        }
        let width = self
            .width
            .unwrap_or((WIDTHS.0 << ((self.searched + 1).ilog2() / 4).min(8)).min(WIDTHS.1));
        let (thresholds, limits, next) =
            (self.thresholds.as_ref(), self.limits, std::sync::atomic::AtomicUsize::new(0));
        Team::of(limits).run(roots.len() > 1, self.workers.iter_mut(), |worker| {
            while let Some(root) =
                roots.get(next.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
            {
                worker.findings.push((
                    root.link,
                    worker.diagram.search(root, (width, cutoff), thresholds, limits)?,
                ));
            }
            Ok(())
        })?;
        self.searched += roots.len();
        let mut steps = 0;
        for (root, findings) in
            Vec::from_iter(self.workers.iter_mut().flat_map(|worker| worker.findings.drain(..)))
        {
            steps += findings.steps;
            self.take_in(root, findings, incumbent)?;
        }
        limits.spend(steps)
    }

    fn bound(&self) -> i64 {
        self.open.peek().map_or(WORST, |open| open.0.bound)
    }

    fn share(&self, best_bound: i64) -> f64 {
        SHARES[usize::from(self.bound() < best_bound && self.searched > 0)]
    }
}
