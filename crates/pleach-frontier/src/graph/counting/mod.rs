//! Counting a family with no diagram: block by block where it falls apart, and by whichever engine suits the graph.

#[cfg(test)]
mod tests;

use pleach_base::{Race, TURN, work_done};
use pleach_core::stepping::{Priced, Process, Spread, Stepwise};
use pleach_core::{BigUint, Manager, Result, Spec, State, Var, require};

use super::Graph;
use super::distances::Distances;
use super::family::{Family, Shape};
use super::paths::{ByClasses, FromSource, Paths};
use super::reduced::Reduced;
use super::rules::SpecUser;
use super::spec::{EdgeSpec, Packed, Rule};
use crate::blocks::{blocks, renumbered};
use crate::order::{Order, by_classes};

/// The steps that the search from the source gets before any order is sought, which takes about as long.
const HEAD_START: u64 = TURN / 4;

/// A frontier of about this many states is soon done, and one of the second number may be done at all.
const FEW_STATES: f64 = 3e7;
const FEASIBLE_STATES: f64 = 1e10;

/// Classes are not worth a better order past this many states.
const HOPELESS_STATES: f64 = 1e13;

/// A state of classes takes about as long as this many of a frontier of single vertices.
const CLASS_STATE_COST: f64 = 20.0;

/// The share of the work that the search from the source gets beside a frontier that is feasible, and beside one that is not.
const SOURCE_SHARES: [f64; 2] = [0.1, 4.0];

/// With no bound on the length, that search is tried only on graphs of up to so many vertices that are no twins.
const SMALL_GRAPH: usize = 40;

/// What the sets are told apart by.
#[derive(Clone, Copy)]
enum Measure<'a> {
    Nothing,
    Size,
    /// Of each edge.
    Cost(&'a [u64]),
}

/// An engine's next level, which gives the counts by cost after the last.
type Stepper<'a> = pleach_base::Stepper<'a, Vec<BigUint>>;

fn stepper<'a, S: State + 'a>(
    manager: &'a Manager,
    process: impl Process<State = S> + 'a,
    most: u64,
) -> Result<Stepper<'a>> {
    let mut spread = Spread::new(manager, Box::new(process), most)?;
    Ok(Box::new(move || spread.step()))
}

struct Counter<'a>(&'a Manager);

impl SpecUser for Counter<'_> {
    type Output = BigUint;

    fn run_any(self, spec: impl Spec + 'static) -> Result<BigUint> {
        self.0.count(&spec)
    }

    fn run_small<R: Rule, S: Packed + Copy>(self, spec: EdgeSpec<R, S>) -> Result<BigUint> {
        self.0.count_periodic(&spec)
    }
}

/// Sets up a frontier's count by cost.
struct Pricer<'a> {
    manager: &'a Manager,
    /// By position.
    costs: Vec<u64>,
    most: u64,
    distances: Option<Distances>,
}

impl<'a> SpecUser for Pricer<'a> {
    type Output = Stepper<'a>;

    fn run<R: Rule, S: Packed>(self, spec: EdgeSpec<R, S>) -> Result<Stepper<'a>> {
        let Self { manager, costs, most, distances } = self;
        let cheapest = costs.iter().copied().min().unwrap_or(0);
        let least_more = move |spec: &EdgeSpec<R, S>, position: usize, state: &mut S| {
            let Some(distances) = &distances else { return 0 };
            cheapest.saturating_mul(spec.least_to_go(distances, position, state).into())
        };
        let cost = move |position: usize, value: u32| costs[position] * u64::from(value);
        stepper(manager, Priced { spec, cost, least_more }, most)
    }

    fn run_any(self, spec: impl Spec + 'static) -> Result<Stepper<'a>> {
        let cost = move |position: usize, value: u32| self.costs[position] * u64::from(value);
        let least_more = |_: &_, _, _: &mut _| 0;
        stepper(self.manager, Priced { spec: Stepwise::new(spec), cost, least_more }, self.most)
    }
}

fn from_source<'a>(manager: &'a Manager, paths: &Paths, most: u64) -> Result<Stepper<'a>> {
    let mut step = stepper(manager, FromSource::new(paths), most)?;
    let times = if paths.source.is_none() && !paths.is_directed { 2u8 } else { 1 };
    let once_each = move |counts: Vec<BigUint>| counts.into_iter().map(|n| n / times).collect();
    Ok(Box::new(move || Ok(step()?.map(once_each))))
}

fn of_classes(manager: &Manager, classes: ByClasses, most: u64) -> Result<Stepper<'_>> {
    let empty = u8::from(classes.counts_empty_path);
    let mut step = stepper(manager, classes, most)?;
    let without_empty = move |mut counts: Vec<BigUint>| {
        if let Some(first) = counts.first_mut() {
            *first -= empty;
        }
        counts.pop_if(|last| *last == BigUint::ZERO);
        counts
    };
    Ok(Box::new(move || Ok(step()?.map(without_empty))))
}

impl Reduced<'_> {
    fn by_frontier<'a>(
        &self,
        manager: &'a Manager,
        edges: &[usize],
        measure: Measure<'_>,
        most: u64,
    ) -> Result<Stepper<'a>> {
        let cost = |&edge: &usize| match measure {
            Measure::Nothing => 0,
            Measure::Size => 1,
            Measure::Cost(costs) => costs[edge],
        };
        let has_fragments = self.is_line() && self.ranks.is_none();
        let distances = (has_fragments && most < u64::MAX).then(|| self.distances(edges));
        let vars = Var::list(vec![2; edges.len()]);
        let pricer = Pricer { manager, costs: edges.iter().map(cost).collect(), most, distances };
        // That walk alone accepts with the later edges free.
        if matches!(self.shape, Shape::Connected(Some(_))) {
            pricer.run_any(self.general(edges, vars)?)
        } else {
            self.run(edges, vars, manager.limits(), pricer)
        }
    }

    /// The counts by cost, or with nothing to measure the one count.
    fn count(
        mut self,
        manager: &Manager,
        order: Order,
        mut measure: Measure<'_>,
        mut most: u64,
    ) -> Result<Vec<BigUint>> {
        let has_costs = matches!(measure, Measure::Cost(_));
        if !has_costs && let Some(bound) = self.bound.take() {
            (measure, most) = (Measure::Size, most.min(bound as u64));
        }
        let edge_cost = matches!(measure, Measure::Size).into();
        let is_plain = order == Order::Auto && !has_costs;
        let paths = if is_plain { self.simple_paths(edge_cost) } else { None };
        let (mut source, mut classes) = (None, None);
        if let Some(paths) = &paths {
            if most < u64::MAX || paths.distinct_vertices() <= SMALL_GRAPH {
                source = Some(from_source(manager, paths, most)?);
            }
            let end = work_done() + HEAD_START;
            while let Some(step) = source.as_mut().filter(|_| work_done() < end) {
                match step() {
                    Ok(Some(counts)) => return Ok(counts),
                    Err(error) if error.is_size() => source = None,
                    outcome => drop(outcome?),
                }
            }
            if !paths.is_directed && paths.is_dense() {
                let (vertices, states) = by_classes(manager.limits(), &paths.out, HOPELESS_STATES)?;
                classes = ByClasses::new(paths, &vertices).zip(Some(states * CLASS_STATE_COST));
            }
        }
        let (mut edges, mut states) = (Vec::new(), f64::INFINITY);
        if classes.as_ref().is_none_or(|&(_, class_states)| class_states > FEW_STATES) {
            edges = self.order(manager, order)?;
            states = self.states(&edges);
        }
        let is_one_count = matches!(measure, Measure::Nothing);
        let frontier = match classes {
            Some((classes, class_states)) if class_states < states => {
                states = class_states;
                of_classes(manager, classes, most)?
            }
            _ if is_one_count && (source.is_none() || states < FEW_STATES) => {
                drop(source);
                let vars = Var::list(vec![2; edges.len()]);
                return Ok(vec![self.run(&edges, vars, manager.limits(), Counter(manager))?]);
            }
            _ => self.by_frontier(manager, &edges, measure, most)?,
        };
        let mut race = Race::of_steppers(manager.limits().memory());
        race.enter(frontier, 1.0);
        if let Some(source) = source {
            race.enter(source, SOURCE_SHARES[usize::from(states > FEASIBLE_STATES)]);
        }
        race.run()
    }
}

impl Graph {
    /// The number of edge sets in `family`, without building their diagram.
    pub fn count(&self, manager: &Manager, family: &Family, order: Order) -> Result<BigUint> {
        let _charge = self.charge(manager.limits())?;
        let reduced = Reduced::new(self, family)?;
        let live = Vec::from_iter(reduced.live());
        let parts =
            if reduced.falls_into_blocks() { blocks(self.vertices, &live) } else { Vec::new() };
        if parts.len() < 2 {
            return Ok(reduced.count(manager, order, Measure::Nothing, u64::MAX)?.iter().sum());
        }
        // What it says of single vertices rules nothing out, and they have other numbers in a block.
        let family = &Family { degrees: Vec::new(), ..family.clone() };
        let counts = parts.iter().map(|block| {
            manager.limits().check()?;
            let (vertices, edges) = renumbered(block.iter().map(|&edge| live[edge]));
            self.with_edges(vertices, edges)?.count(manager, family, order)
        });
        if family.shape == Shape::Cycle { counts.sum() } else { counts.product() }
    }

    /// How many sets of `family` have no edge, one edge, and so on up to the most that any has.
    pub fn count_by_size(&self, manager: &Manager, family: &Family) -> Result<Vec<BigUint>> {
        let _charge = self.charge(manager.limits())?;
        Reduced::new(self, family)?.count(manager, Order::Auto, Measure::Size, u64::MAX)
    }

    /// The same by the sum of `costs`, which has one for each edge, and not past `most`.
    pub fn count_by_cost(
        &self,
        manager: &Manager,
        family: &Family,
        costs: &[u64],
        most: u64,
    ) -> Result<Vec<BigUint>> {
        let (_charge, given, wanted) =
            (self.charge(manager.limits())?, costs.len(), self.edges.len());
        require!(given == wanted, "{given} costs were given for {wanted} edges");
        let measure =
            if costs.iter().all(|&cost| cost == 1) { Measure::Size } else { Measure::Cost(costs) };
        Reduced::new(self, family)?.count(manager, Order::Auto, measure, most)
    }
}
