//! A value for every root, and the violation of every node. Changes reach just the nodes that they affect, and can be taken back.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Charge;
use pleach_core::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::nodes::{Allowed, Arg, Kind, Node};
use super::repairs::Change;
use crate::reduced::Reduced;
use crate::statement::Statement;

/// Any violation counts for this, and its distance adds to that.
const BASE: f64 = 0.5;

/// A weight starts at the first number and grows by the second. After so many moves, all lose a part of what is above the least.
const FIRST_WEIGHT: f64 = 2.0;
const WEIGHT_STEP: f64 = 0.5;
const AGE: u32 = 200;
const WEIGHT_KEPT: f64 = 0.97;
const LEAST_WEIGHT: f64 = 0.3;

const NOWHERE: u32 = u32::MAX;

/// A node that reads a root. For a sum it has the root's factor, and for an all-different the place of its argument.
#[derive(Clone, Copy)]
struct Reader {
    node: u32,
    factor: i64,
}

/// How many values and violations had changed, and what that had added to the penalty.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark(usize, usize, f64);

pub(super) struct Assignment {
    /// Each after those that define its arguments.
    pub(super) nodes: Vec<Node>,
    /// For each root.
    pub(super) values: Vec<i64>,
    pub(super) domains: Vec<Allowed>,
    pub(super) definers: Vec<Option<u32>>,
    readers: Vec<Vec<Reader>>,
    cost: Option<Arg>,
    /// For each node: its violation, weight and steps, its place among the broken ones, and whether it waits.
    violations: Vec<f64>,
    weights: Vec<f64>,
    node_steps: Vec<u32>,
    places: Vec<u32>,
    is_waiting: Vec<bool>,
    broken: Vec<u32>,
    waiting: BinaryHeap<Reverse<u32>>,
    /// Since the last commit: the old values and violations, and what has been added to the penalty.
    old_values: Vec<(u32, i64)>,
    old_violations: Vec<(u32, f64)>,
    penalty_change: f64,
    /// At that commit.
    old_cost: i64,
    old_broken: usize,
    moves: u32,
    pub(super) steps: Cell<u64>,
}

fn nodes_of(reduced: &Reduced<'_>, statement: &Statement) -> Option<Vec<(Node, usize)>> {
    let Reduced { vars, constraints, graph, .. } = reduced;
    let mut nodes = Vec::new();
    for &root in &graph.order {
        let Some(at) = graph.definitions[root as usize].map(|at| at as usize) else { continue };
        let node = match reduced.sum_of(root as usize) {
            Some(sum) => Node::of_sum(root, &sum, vars),
            // Presolve may have fixed the total of an equation.
            None => Node::of(&constraints[at], vars.equation(&constraints[at]).is_none(), vars),
        };
        nodes.push((node?, at));
    }
    for at in (0..graph.scopes.count()).filter(|&at| graph.defined[at].is_none()) {
        let node = match constraints.get(at) {
            Some(constraint) => Node::of(constraint, false, vars),
            None => Node::of_global(statement.globals.get(at - constraints.len())?, vars),
        };
        nodes.push((node?, at));
    }
    Some(nodes)
}

impl Assignment {
    /// Each free root starts as near to 0 as it can.
    pub(super) fn new(
        reduced: Reduced<'_>,
        statement: &Statement,
        charge: &mut Charge,
    ) -> Result<Option<Self>> {
        let Some(numbered) = nodes_of(&reduced, statement) else { return Ok(None) };
        let (roots, count) = (reduced.vars.len(), numbered.len());
        charge.add(150 * roots + 200 * count)?;
        let (mut readers, mut definers) = (vec![Vec::new(); roots], vec![None; roots]);
        for (node, (it, at)) in (0..).zip(&numbered) {
            let mut read =
                |root: u32, factor: i64| readers[root as usize].push(Reader { node, factor });
            let defined = it.result.filter(|_| it.defines).map(|result| result.root);
            match &it.kind {
                Kind::Total { terms, .. } | Kind::Test { terms, .. } => {
                    for &(factor, root) in terms
                        .iter()
                        .chain(&it.result.filter(|_| !it.defines).map(|bit| (0, bit.root)))
                    {
                        read(root, factor);
                    }
                }
                Kind::Distinct { args, .. } => {
                    for (place, arg) in (0..).zip(args) {
                        read(arg.root, place);
                    }
                }
                _ => {
                    for &root in
                        reduced.graph.scopes.of(*at).iter().filter(|&&root| Some(root) != defined)
                    {
                        read(root, 0);
                    }
                }
            }
            if let Some(root) = defined {
                definers[root as usize] = Some(node);
            }
        }
        let nodes = Vec::from_iter(numbered.into_iter().map(|it| it.0));
        let domains = Vec::from_iter(reduced.vars.domains.iter().map(Allowed::of));
        let values = Vec::from_iter(domains.iter().map(|domain| domain.nearest(0)));
        let mut now = Self {
            node_steps: nodes.iter().map(Node::steps).collect(),
            nodes,
            values,
            domains,
            definers,
            readers,
            cost: reduced.cost.map(|cost| Arg::of(cost, &reduced.vars)),
            violations: vec![0.0; count],
            weights: vec![FIRST_WEIGHT; count],
            places: vec![NOWHERE; count],
            is_waiting: vec![true; count],
            broken: Vec::new(),
            waiting: (0..count as u32).map(Reverse).collect(),
            old_values: Vec::new(),
            old_violations: Vec::new(),
            penalty_change: 0.0,
            old_cost: 0,
            old_broken: 0,
            moves: 0,
            steps: Cell::new(100 * (roots + count) as u64),
        };
        for root in 0..roots as u32 {
            now.count(root, None, now.value(root));
        }
        now.change(&[]);
        now.commit();
        Ok(Some(now))
    }

    #[inline(always)]
    pub(super) fn value(&self, root: u32) -> i64 {
        self.values[root as usize]
    }

    #[inline(always)]
    pub(super) fn at(&self, arg: Arg) -> i64 {
        arg.at(&self.values)
    }

    #[inline(always)]
    pub(super) fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    /// The nodes that read a root.
    pub(super) fn readers(&self, root: u32) -> impl ExactSizeIterator<Item = u32> {
        self.readers[root as usize].iter().map(|reader| reader.node)
    }

    pub(super) fn cost(&self) -> Option<i64> {
        self.cost.map(|cost| self.at(cost))
    }

    pub(super) fn cost_change(&self) -> i64 {
        self.cost().unwrap_or(0) - self.old_cost
    }

    pub(super) fn penalty_change(&self) -> f64 {
        self.penalty_change
    }

    /// How many more nodes are broken than at the last commit.
    pub(super) fn harm(&self) -> isize {
        self.broken.len() as isize - self.old_broken as isize
    }

    pub(super) fn any_broken(&self, rng: &mut impl Rng) -> Option<u32> {
        self.broken.choose(rng).copied()
    }

    pub(super) fn is_mended(&self, node: u32) -> bool {
        self.violations[node as usize] == 0.0
    }

    /// A node that has got worse since the last commit.
    pub(super) fn newly_broken(&self, rng: &mut impl Rng) -> Option<u32> {
        let (earlier, later) =
            self.old_violations.split_at(rng.random_range(0..=self.old_violations.len()));
        let is_worse = |&&(node, old): &&(u32, f64)| self.violations[node as usize] > old;
        later.iter().chain(earlier).find(is_worse).map(|entry| entry.0)
    }

    pub(super) fn weigh_more(&mut self, node: u32) {
        let weight = &mut self.weights[node as usize];
        *weight = (*weight * 1.02 + WEIGHT_STEP).min(1e12);
    }

    /// After each move.
    pub(super) fn age_weights(&mut self) {
        self.moves += 1;
        self.spend(30);
        if self.moves as usize >= AGE as usize + self.nodes.len() / 8 {
            self.moves = 0;
            for weight in &mut self.weights {
                *weight = LEAST_WEIGHT + (*weight - LEAST_WEIGHT) * WEIGHT_KEPT + 1e-9;
            }
        }
    }

    /// Keeps the totals and the counts up with a root's change.
    #[inline]
    fn count(&mut self, root: u32, old: Option<i64>, new: i64) {
        for &Reader { node, factor } in &self.readers[root as usize] {
            match &mut self.nodes[node as usize].kind {
                Kind::Total { total, .. } | Kind::Test { total, .. } => {
                    *total += factor * (new - old.unwrap_or(0))
                }
                Kind::Distinct { args, spared, counts, repeats } => {
                    let Arg { sign, offset, .. } = args[factor as usize];
                    let counted = |value: i64| {
                        Some(i64::from(sign) * value + offset)
                            .filter(|&it| !spared.contains(it.into()))
                    };
                    if let Some(value) = old.and_then(counted) {
                        let count = counts.remove(&value).unwrap_or(1) - 1;
                        counts.extend((count > 0).then_some((value, count)));
                        *repeats -= i64::from(count > 0);
                    }
                    if let Some(count) = counted(new).map(|value| counts.entry(value).or_default())
                    {
                        (*repeats, *count) = (*repeats + i64::from(*count > 0), *count + 1);
                    }
                }
                _ => {}
            }
        }
        self.spend(2 + self.readers[root as usize].len());
    }

    fn set(&mut self, root: u32, value: i64) {
        let old = std::mem::replace(&mut self.values[root as usize], value);
        if old != value {
            self.old_values.push((root, old));
            self.count(root, Some(old), value);
            for &Reader { node, .. } in &self.readers[root as usize] {
                if !std::mem::replace(&mut self.is_waiting[node as usize], true) {
                    self.waiting.push(Reverse(node));
                }
            }
        }
    }

    /// Returns the old one.
    fn set_violation(&mut self, node: u32, violation: f64) -> f64 {
        let place = self.places[node as usize];
        if violation > 0.0 && place == NOWHERE {
            self.places[node as usize] = self.broken.len() as u32;
            self.broken.push(node);
        } else if violation == 0.0 && place != NOWHERE {
            self.places[self.broken[self.broken.len() - 1] as usize] = place;
            self.broken.swap_remove(place as usize);
            self.places[node as usize] = NOWHERE;
        }
        std::mem::replace(&mut self.violations[node as usize], violation)
    }

    /// A defined root takes the value that is nearest to what its node gives.
    fn update(&mut self, number: u32) {
        let node = &self.nodes[number as usize];
        let (scale, defines) = (node.scale, node.defines);
        let distance = match (node.result, &node.kind) {
            (None, _) => node.distance(&self.values),
            (Some(bit), Kind::Test { total, sums, .. }) if !defines => {
                (sums[self.at(bit) as usize].nearest(*total) - total).abs() as f64
            }
            (Some(result), _) => match node.give(&self.values) {
                Some(given) => {
                    if defines {
                        self.set(
                            result.root,
                            self.domains[result.root as usize].nearest(result.back(given)),
                        );
                    }
                    (given - self.at(result)).abs() as f64
                }
                None => scale,
            },
        };
        let violation = if distance > 0.0 { BASE + distance / scale } else { 0.0 };
        if violation != self.violations[number as usize] {
            let old = self.set_violation(number, violation);
            self.penalty_change += self.weights[number as usize] * (violation - old);
            self.old_violations.push((number, old));
        }
        self.spend(self.node_steps[number as usize] as usize);
    }

    /// Gives free roots other values, which they have in their domains.
    pub(super) fn change(&mut self, changes: &[Change]) {
        for &Change { root, value } in changes {
            debug_assert!(
                self.definers[root as usize].is_none()
                    && self.domains[root as usize].nearest(value) == value
            );
            self.set(root, value);
        }
        while let Some(Reverse(node)) = self.waiting.pop() {
            self.is_waiting[node as usize] = false;
            self.update(node);
        }
    }

    /// Gives those of some variables that are free the values nearest to these.
    pub(super) fn adopt(&mut self, values: impl Iterator<Item = (Arg, i64)>) {
        let free = values.filter(|(arg, _)| self.definers[arg.root as usize].is_none());
        let nearest = |(arg, value): (Arg, i64)| Change {
            root: arg.root,
            value: self.domains[arg.root as usize].nearest(arg.back(value)),
        };
        self.change(&Vec::from_iter(free.map(nearest)));
        self.commit();
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.old_values.len(), self.old_violations.len(), self.penalty_change)
    }

    /// The default mark is that of the last commit.
    pub(super) fn undo(&mut self, Mark(values, violations, penalty_change): Mark) {
        for at in (values..self.old_values.len()).rev() {
            let (root, old) = self.old_values[at];
            let new = std::mem::replace(&mut self.values[root as usize], old);
            self.count(root, Some(new), old);
        }
        for at in (violations..self.old_violations.len()).rev() {
            let (node, old) = self.old_violations[at];
            self.set_violation(node, old);
        }
        self.old_values.truncate(values);
        self.old_violations.truncate(violations);
        self.penalty_change = penalty_change;
    }

    pub(super) fn commit(&mut self) {
        self.old_values.clear();
        self.old_violations.clear();
        (self.penalty_change, self.old_cost, self.old_broken) =
            (0.0, self.cost().unwrap_or(0), self.broken.len());
    }
}
