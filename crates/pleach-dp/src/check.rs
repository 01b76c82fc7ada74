//! Testing a program's optional rules against an exact search of all its states.

use std::collections::BTreeMap;

use pleach_base::{Limits, Map};
use pleach_core::{Error, Manager, Result};

use crate::children::Children;
use crate::costs::{Costs, WORST};
use crate::program::Program;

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
    /// A state leaves out every best move, as if another were no worse.
    #[error("the state after {moves:?} can finish for {cost} only by a move that it leaves out")]
    #[non_exhaustive]
    Omission { moves: Vec<M>, cost: i64 },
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
            Self::Omission { moves, cost } => Flaw::Omission { moves: named(moves), cost },
        }
    }
}

struct Visited<P: Program> {
    state: P::State,
    /// The place of the state that it was first reached from, and the move. A merged state has the root's, and no move.
    link: (usize, Option<P::Move>),
    depth: usize,
    /// The cost and the place of each child, and the estimate that the program gave for it.
    edges: Vec<(i64, usize, i64)>,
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

    /// Expands the states from `first` on and all that they reach, and finds their least rests by the Bellman–Ford method.
    fn solve_from(&mut self, first: usize) -> Result<()> {
        let (mut children, mut place) = (Children::new(self.program), first);
        children.keeps_ties = true;
        let mut charge = self.limits.memory().charge();
        while place < self.all.len() {
            self.limits.spend(children.expand_one(
                &self.all[place].state,
                self.costs.nothing(),
                None,
            )?)?;
            charge.add(children.list.len() * 4 * size_of::<Visited<P>>())?;
            (self.all[place].finish, self.all[place].rest) =
                (children.parents[0].finish, children.parents[0].finish);
            for child in children.list.drain(..) {
                let to = self.place_of(child.state, (place, child.step), self.all[place].depth + 1);
                self.all[place].edges.push((child.cost, to, child.estimate));
            }
            if self.all.len() > MAX_STATES {
                return Err(Error::too_large("states of a case to check", MAX_STATES as u64));
            }
            place += 1;
        }
        for _ in first..=self.all.len() {
            let mut has_changed = false;
            for place in (first..self.all.len()).rev() {
                self.limits.spend(self.all[place].edges.len())?;
                let rests = self.all[place]
                    .edges
                    .iter()
                    .map(|&(cost, to, _)| self.costs.then(cost, self.all[to].rest));
                let rest = rests.fold(self.all[place].rest, i64::min);
                has_changed |= std::mem::replace(&mut self.all[place].rest, rest) != rest;
            }
            if !has_changed {
                return Ok(());
            }
        }
        Err(Error::InvalidArgument("the program has a cycle of moves that gains for ever".into()))
    }

    fn moves_to(&self, place: usize) -> Vec<P::Move> {
        let places = std::iter::successors(Some(place), |&place| {
            (place > 0).then(|| self.all[place].link.0)
        });
        let mut moves = Vec::from_iter(places.filter_map(|place| self.all[place].link.1));
        moves.reverse();
        moves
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
        let is_wrong = |&&(cost, to, estimate): &&(i64, usize, i64)| {
            costs.proved(estimate) > costs.then(cost, self.all[to].rest)
        };
        let &(cost, to, estimate) = edges.iter().find(is_wrong)?;
        Some(flaw(to, costs.before(estimate, cost).max(self.all[to].rest + 1), self.all[to].rest))
    }

    /// A search is offered only the moves that the program does not leave out.
    fn wrong_omission(
        &self,
        place: usize,
        children: &mut Children<'_, P>,
    ) -> Result<Option<Flaw<P::Move>>> {
        let Visited { state, finish, rest, .. } = &self.all[place];
        self.limits.spend(children.expand_one(state, self.costs.nothing(), None)?)?;
        let rest_of =
            |state: &P::State| self.places.get(state).map_or(WORST, |&to| self.all[to].rest);
        let least = children
            .list
            .iter()
            .map(|child| self.costs.then(child.cost, rest_of(&child.state)))
            .fold(*finish, i64::min);
        Ok((least > *rest).then(|| Flaw::Omission {
            moves: self.moves_to(place),
            cost: self.costs.signed(*rest),
        }))
    }

    fn wrong_dominance(&self) -> Option<Flaw<P::Move>> {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (place, visited) in self.all.iter().enumerate() {
            groups
                .entry((visited.depth, self.program.key(&visited.state)))
                .or_default()
                .push(place);
        }
        let mut pairs = groups.values_mut().flat_map(|group| {
            group.sort_by_key(|&place| self.all[place].rest);
            let group = &*group;
            (0..group.len()).flat_map(move |at| {
                group[at + 1..].iter().take(COMPARED).map(move |&worse| (worse, group[at]))
            })
        });
        let (worse, better) = pairs.find(|&(worse, better)| {
            let [worse, better] = [worse, better].map(|place| &self.all[place]);
            worse.rest > better.rest && self.program.dominates(&worse.state, &better.state)
        })?;
        Some(Flaw::Dominance {
            moves: self.moves_to(worse),
            other: self.moves_to(better),
            other_cost: self.costs.signed(self.all[better].rest),
        })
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
    let manager =
        Manager::builder().threads(1).memory_limit(pleach_base::default_memory_limit()).build();
    let mut space = Space {
        program,
        costs: Costs::of(program),
        limits: manager.limits(),
        all: Vec::new(),
        places: Map::default(),
    };
    space.place_of(program.root(), (0, None), 0);
    space.solve_from(0)?;
    let mut children = Children::new(program);
    for place in 0..space.all.len() {
        if let Some(flaw) = space.wrong_bound(place).or(space.wrong_omission(place, &mut children)?)
        {
            return Ok(Some(flaw));
        }
    }
    space.wrong_dominance().map_or_else(|| space.wrong_merge(), |flaw| Ok(Some(flaw)))
}
