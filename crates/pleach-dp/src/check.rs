//! Testing a program's optional rules against an exact search of all its states.

use std::collections::BTreeMap;

use pleach_base::{Charge, Limits, Map, Set};
use pleach_core::{Error, Manager, Result};

use crate::children::{Child, Children};
use crate::costs::{Costs, WORST, gaining_cycle};
use crate::program::Program;
use crate::ways;

/// The most states that a check searches. A case with more is not a small one.
const MAX_STATES: usize = 1 << 20;

/// A state is compared with so many others that have its key, and merged with its neighbour for so many states of each depth.
const COMPARED: usize = 64;
const MERGED: usize = 32;

/// A rule of a program that is wrong. A state is given by the moves that lead to it. A cost is that of the best way to finish from a
/// state, and there is none if there is no way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as the type says")]
pub enum Flaw<M> {
    /// A bound is not optimistic.
    #[error("the bound after {moves:?} is {bound}, but the rest can cost {cost}")]
    #[non_exhaustive]
    Bound { moves: Vec<M>, bound: i64, cost: i64 },
    /// A state dominates another that can finish better.
    #[error(
        "the state after {moves:?} dominates that after {other:?}, but only the second can finish for {other_cost}"
    )]
    #[non_exhaustive]
    Dominance { moves: Vec<M>, other: Vec<M>, other_cost: i64 },
    /// Two states are merged to one that finishes worse than one of them.
    #[error(
        "the states after {moves:?} and {other:?} are merged to one that cannot finish for {cost}, as one of them can"
    )]
    #[non_exhaustive]
    Merge { moves: Vec<M>, other: Vec<M>, cost: i64 },
    /// A state leaves out a move as if another were no worse, and the moves that are offered never make up for that.
    #[error(
        "the state after {moves:?} leaves out {step:?}, as for a forced move, but needs it to finish for {cost}"
    )]
    #[non_exhaustive]
    Omission { moves: Vec<M>, step: M, cost: i64 },
}

impl<M> Flaw<M> {
    /// The same with other names for its moves.
    #[doc(hidden)]
    pub fn map<N>(self, name: impl Fn(M) -> N) -> Flaw<N> {
        let named = |moves: Vec<M>| moves.into_iter().map(&name).collect();
        match self {
            Self::Bound { moves, bound, cost } => Flaw::Bound { moves: named(moves), bound, cost },
            Self::Dominance { moves, other, other_cost } => {
                Flaw::Dominance { moves: named(moves), other: named(other), other_cost }
            }
            Self::Merge { moves, other, cost } => {
                Flaw::Merge { moves: named(moves), other: named(other), cost }
            }
            Self::Omission { moves, step, cost } => {
                Flaw::Omission { moves: named(moves), step: name(step), cost }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Edge<M> {
    step: Option<M>,
    cost: i64,
    to: usize,
    /// What the program gave for it, with its cost.
    estimate: i64,
    /// Whether a search for one optimum gets it too.
    is_offered: bool,
}

struct Visited<P: Program> {
    state: P::State,
    /// The place of the state that it was first reached from, and the move. A merged state has the root's, and no move.
    link: (usize, Option<P::Move>),
    depth: usize,
    edges: Vec<Edge<P::Move>>,
    finish: i64,
    /// The least cost of the rest.
    rest: i64,
}

/// All states that a program reaches.
struct Space<'a, P: Program> {
    program: &'a P,
    costs: Costs,
    limits: &'a Limits,
    all: Vec<Visited<P>>,
    places: Map<P::State, usize>,
    charge: Charge,
}

impl<P: Program> Space<'_, P> {
    fn place_of(&mut self, state: P::State, link: (usize, Option<P::Move>), depth: usize) -> usize {
        *self.places.entry(state).or_insert_with_key(|state| {
            self.all.push(Visited {
                state: state.clone(),
                link,
                depth,
                edges: Vec::new(),
                finish: WORST,
                rest: WORST,
            });
            self.all.len() - 1
        })
    }

    /// Expands the states from `first` on and all that they reach, and finds their least rests.
    fn solve_from(&mut self, first: usize) -> Result<()> {
        let ([mut children, mut offered], mut place) =
            ([(); 2].map(|()| Children::new(self.program)), first);
        children.keeps_ties = true;
        while place < self.all.len() {
            for children in [&mut children, &mut offered] {
                self.limits.spend(children.expand_one(
                    &self.all[place].state,
                    self.costs.nothing(),
                    None,
                )?)?;
            }
            let state_bytes =
                4 * size_of::<Visited<P>>() + 2 * self.program.heap_bytes(&self.all[place].state);
            let (offered, before) =
                (Set::from_iter(offered.list.iter().map(|child| child.step)), self.all.len());
            self.all[place].finish = children.parents[0].finish;
            for Child { state, step, cost, estimate, .. } in children.list.drain(..) {
                let to = self.place_of(state, (place, step), self.all[place].depth + 1);
                self.all[place].edges.push(Edge {
                    step,
                    cost,
                    to,
                    estimate,
                    is_offered: offered.contains(&step),
                });
            }
            self.charge.add(
                (self.all.len() - before) * state_bytes
                    + 2 * size_of_val(&self.all[place].edges[..]),
            )?;
            if self.all.len() > MAX_STATES {
                return Err(Error::too_large("states of a case to check", MAX_STATES as u64));
            }
            place += 1;
        }
        for (rest, visited) in self.rests(|_| true)?.into_iter().zip(&mut self.all) {
            visited.rest = rest;
        }
        Ok(())
    }

    /// The least rest of each state along some of the edges, by the Bellman–Ford method.
    fn rests(&self, takes: impl Fn(&&Edge<P::Move>) -> bool) -> Result<Vec<i64>> {
        let mut rests = Vec::from_iter(self.all.iter().map(|visited| visited.finish));
        for _ in 0..=2 * self.all.len() {
            let mut has_changed = false;
            for (place, Visited { edges, .. }) in self.all.iter().enumerate().rev() {
                self.limits.spend(edges.len())?;
                let rest = edges
                    .iter()
                    .filter(&takes)
                    .map(|edge| self.costs.then(edge.cost, rests[edge.to]))
                    .fold(rests[place], i64::min);
                has_changed |= std::mem::replace(&mut rests[place], rest) != rest;
            }
            if !has_changed {
                return Ok(rests);
            }
        }
        Err(gaining_cycle())
    }

    fn moves_to(&self, place: usize) -> Vec<P::Move> {
        ways::moves_to(place, |place| self.all[place].link)
    }

    fn wrong_bound(&self, place: usize) -> Option<Flaw<P::Move>> {
        let (Visited { state, edges, rest, .. }, costs) = (&self.all[place], self.costs);
        let flaw = |place: usize, bound: i64, cost: i64| Flaw::Bound {
            moves: self.moves_to(place),
            bound: costs.signed(bound),
            cost: costs.signed(cost),
        };
        let own = costs.proved(costs.estimate(self.program, state));
        if own > *rest {
            return Some(flaw(place, own, *rest));
        }
        let is_wrong = |edge: &&Edge<P::Move>| {
            costs.proved(edge.estimate) > costs.then(edge.cost, self.all[edge.to].rest)
        };
        let &Edge { cost, to, estimate, .. } = edges.iter().find(is_wrong)?;
        Some(flaw(to, costs.before(estimate, cost).max(self.all[to].rest + 1), self.all[to].rest))
    }

    /// The offered moves must reach every best finish. It is not enough that each keeps one in reach, as they may go round a cycle.
    fn wrong_omission(&self) -> Result<Option<Flaw<P::Move>>> {
        let rests = self.rests(|edge| edge.is_offered)?;
        let mut losers =
            self.all.iter().enumerate().filter(|(place, visited)| rests[*place] > visited.rest);
        Ok(losers.find_map(|(place, visited)| {
            let edge = visited
                .edges
                .iter()
                .find(|edge| self.costs.then(edge.cost, rests[edge.to]) < rests[place])?;
            let cost = self.costs.signed(self.costs.then(edge.cost, rests[edge.to]));
            Some(Flaw::Omission { moves: self.moves_to(place), step: edge.step?, cost })
        }))
    }

    /// A state that dominates a better one among these, and that one.
    fn wrong_pair(&self, places: &[usize]) -> Option<(usize, usize)> {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for &place in places {
            groups.entry(self.program.key(&self.all[place].state)).or_default().push(place);
        }
        let mut pairs = groups.values_mut().flat_map(|group| {
            group.sort_by_key(|&place| self.all[place].rest);
            let group = &*group;
            (0..group.len()).flat_map(move |at| {
                group[at + 1..].iter().take(COMPARED).map(move |&worse| (worse, group[at]))
            })
        });
        pairs.find(|&(worse, better)| {
            let [worse, better] = [worse, better].map(|place| &self.all[place]);
            worse.rest > better.rest && self.program.dominates(&worse.state, &better.state)
        })
    }

    /// A state is compared at every depth that it can have, until the depths repeat or have had too many states.
    fn wrong_dominance(&self) -> Result<Option<Flaw<P::Move>>> {
        let (mut depth, mut seen, mut total) = (vec![0], Set::default(), 0);
        while total < 2 * MAX_STATES && !seen.contains(&depth) {
            if let Some((worse, better)) = self.wrong_pair(&depth) {
                let other_cost = self.costs.signed(self.all[better].rest);
                return Ok(Some(Flaw::Dominance {
                    moves: self.moves_to(worse),
                    other: self.moves_to(better),
                    other_cost,
                }));
            }
            let mut next = Vec::from_iter(
                depth.iter().flat_map(|&place| &self.all[place].edges).map(|edge| edge.to),
            );
            self.limits.spend(COMPARED * depth.len() + next.len())?;
            next.sort_unstable();
            next.dedup();
            next.shrink_to_fit();
            total += depth.len();
            seen.insert(std::mem::replace(&mut depth, next));
        }
        Ok(None)
    }

    fn wrong_merge(&mut self) -> Result<Option<Flaw<P::Move>>> {
        let (places, mut merges) = (Vec::from_iter(0..self.all.len()), Vec::new());
        let depths = places.chunk_by(|&a, &b| self.all[a].depth == self.all[b].depth);
        let pairs = Vec::from_iter(
            depths.flat_map(|depth| depth.windows(2).step_by(depth.len().div_ceil(MERGED))),
        );
        for pair in pairs {
            let mut merged = self.all[pair[0]].state.clone();
            if self.program.merge(&mut merged, &self.all[pair[1]].state) {
                merges.push((pair[0], pair[1], self.place_of(merged, (0, None), 0)));
            }
        }
        self.solve_from(places.len())?;
        Ok(merges.into_iter().find_map(|(a, b, merged)| {
            let (least, merged) = (self.all[a].rest.min(self.all[b].rest), &self.all[merged]);
            let claimed = merged
                .rest
                .max(self.costs.proved(self.costs.estimate(self.program, &merged.state)));
            (claimed > least).then(|| Flaw::Merge {
                moves: self.moves_to(a),
                other: self.moves_to(b),
                cost: self.costs.signed(least),
            })
        }))
    }
}

/// Searches all states of a small case exactly, and gives the first bound, dominance, merge or left-out move that is wrong. It fails
/// if the case has over a million states.
///
/// It tests every bound. Of the pairs of states that could dominate each other or be merged, it tests a sample.
pub fn check<P: Program>(program: &P) -> Result<Option<Flaw<P::Move>>> {
    check_under(program, Manager::new().limits())
}

/// The same under other limits.
#[doc(hidden)]
pub fn check_under<P: Program>(program: &P, limits: &Limits) -> Result<Option<Flaw<P::Move>>> {
    let (costs, charge) = (Costs::of(program), limits.memory().charge());
    let mut space =
        Space { program, costs, limits, all: Vec::new(), places: Map::default(), charge };
    space.place_of(program.root(), (0, None), 0);
    space.solve_from(0)?;
    let bound = (0..space.all.len()).find_map(|place| space.wrong_bound(place));
    let flaw = bound.or(space.wrong_omission()?).or(space.wrong_dominance()?);
    flaw.map_or_else(|| space.wrong_merge(), |flaw| Ok(Some(flaw)))
}
