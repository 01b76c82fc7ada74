//! A net and an order as a program: for each node, the trackers that run there, and the bits of the state that go on.

use std::cmp::Ordering;

use pleach_base::{Charge, Map, Span};
use pleach_core::Result;

use super::cells::{Cell, Field, Operand, Tracker};
use super::net::{Argument, Image, Meaning, Net, Values};
use super::order::{Incidence, Node};
use super::trackers::{self, Hold};

/// About what it takes to plan a tracker, in steps of work and in bytes.
pub(super) const TRACKER_STEPS: usize = 100;
const TRACKER_BYTES: usize = 256;

/// The steps of work for an edge, beside those of its trackers: mostly to find its state in the table.
pub(super) const EDGE_STEPS: usize = 8;

/// An estimate takes a variable to have no more edges than this from one state. Those with more values mostly have runs.
const LIKELY_EDGES: i64 = 32;

/// The logarithm of how many numbers of an ordered cell are taken to be left once the dominated states are dropped.
const LOG_FRONT: f64 = 8.0;

struct CellUse {
    most: i64,
    /// The logarithm of how many numbers it can have.
    log_size: f64,
    readers: Vec<usize>,
    /// The side of its number on which every completion stays one, if there is such a side.
    safe_side: Option<Ordering>,
}

/// Collects the cells and the trackers of each relation.
pub(super) struct Planner<'a> {
    pub(super) net: &'a Net,
    pub(super) incidence: &'a Incidence,
    /// Whether states may be merged that only have equally many completions.
    pub(super) only_counts: bool,
    /// The node of each variable.
    nodes: Vec<usize>,
    fields: Vec<Field>,
    cells: Vec<CellUse>,
    /// For each node, the cells that it writes, and its trackers.
    written: Vec<Vec<Cell>>,
    trackers: Vec<Vec<Box<dyn Tracker>>>,
    held: Map<(usize, Image), Cell>,
    /// The status that each placement or share leaves.
    pub(super) statuses: Map<usize, Cell>,
    /// For the node of each share: its [`pool`](Action::Choice::pool).
    pub(super) pools: Map<usize, (usize, Cell)>,
    charge: Charge,
}

impl Planner<'_> {
    pub(super) fn node_of(&self, var: usize) -> usize {
        self.nodes[var]
    }

    /// The node at which each argument becomes known. A constant is taken at the first of the others.
    pub(super) fn nodes_of(&self, args: &[Argument]) -> Vec<usize> {
        let node = |arg: &Argument| arg.var.map(|var| self.nodes[var]);
        let first = args.iter().filter_map(node).min().expect("a relation has a variable");
        args.iter().map(|arg| node(arg).unwrap_or(first)).collect()
    }

    /// Each node of some arguments in turn, with the places of those that become known there.
    pub(super) fn by_node(&self, args: &[Argument]) -> Vec<(usize, Vec<usize>)> {
        let nodes = self.nodes_of(args);
        let mut places = Vec::from_iter(0..args.len());
        places.sort_by_key(|&place| nodes[place]);
        let groups = places.chunk_by(|&a, &b| nodes[a] == nodes[b]);
        groups.map(|group| (nodes[group[0]], group.to_vec())).collect()
    }

    /// A cell that `node` writes, with up to `size` of the numbers of a span.
    pub(super) fn write(&mut self, node: usize, span: Span, size: f64) -> Cell {
        let span = if span.is_empty() { Span::of(0) } else { span };
        let log_size = size.clamp(1.0, span.size() as f64).ln();
        self.fields.push(Field::constant(span.least as i64));
        self.cells.push(CellUse {
            most: span.most as i64,
            log_size,
            readers: Vec::new(),
            safe_side: None,
        });
        *self.written[node].push_mut(Cell(self.cells.len() - 1))
    }

    /// Notes that a state loses no completion if the number in a cell moves to one side.
    pub(super) fn set_safe_side(&mut self, cell: Cell, side: Option<Ordering>) {
        self.cells[cell.0].safe_side = side;
    }

    /// Notes that `node` reads a cell.
    pub(super) fn read(&mut self, node: usize, cell: Cell) -> Cell {
        self.cells[cell.0].readers.push(node);
        cell
    }

    /// An argument as `node` sees it. Its value is held until then if it is known earlier.
    pub(super) fn operand(&mut self, node: usize, arg: &Argument) -> Result<Operand> {
        let Some(var) = arg.var.filter(|&var| self.nodes[var] != node) else {
            return Ok(Operand::Present(arg.image.clone()));
        };
        let key = (var, arg.image.clone());
        if let Some(&cell) = self.held.get(&key) {
            return Ok(Operand::Held(self.read(node, cell)));
        }
        let range = self.net.range(arg);
        let size = range.size().min(self.net.values(var).size() as u128);
        let cell = self.write(self.nodes[var], range.hull(), size as f64);
        self.held.insert(key, cell);
        self.add(self.nodes[var], Hold { image: arg.image.clone(), cell })?;
        Ok(Operand::Held(self.read(node, cell)))
    }

    pub(super) fn add(&mut self, node: usize, tracker: impl Tracker + 'static) -> Result<()> {
        self.spend(TRACKER_STEPS + tracker.cost(), TRACKER_BYTES + 16 * tracker.cost())?;
        self.trackers[node].push(Box::new(tracker));
        Ok(())
    }

    pub(super) fn spend(&mut self, steps: usize, bytes: usize) -> Result<()> {
        self.net.limits.spend(steps)?;
        self.charge.add(bytes)
    }

    /// Those of `cells` that a node from `first` to just before `end` reads, and the mask of their bits.
    fn still_read(&self, cells: &[Cell], first: usize, end: usize) -> (Vec<Cell>, Vec<u64>) {
        let is_read = |cell: &Cell| {
            let readers = &self.cells[cell.0].readers;
            readers
                .get(readers.partition_point(|&node| node < first))
                .is_some_and(|&node| node < end)
        };
        let (read, mut mask) = (Vec::from_iter(cells.iter().copied().filter(is_read)), vec![0]);
        for cell in &read {
            self.fields[cell.0].mark(&mut mask);
        }
        (read, mask)
    }
}

/// What a node does to each of its states.
pub(super) enum Action {
    Choice {
        values: Values,
        meaning: Meaning,
        trackers: Vec<Box<dyn Tracker>>,
        /// The bits that stay as they are. It has a word for each of the next state's.
        kept: Vec<u64>,
        /// If its value is how many to choose of some variables: their number, and the cell that says how many are gone.
        pool: Option<(usize, Cell)>,
    },
    /// The node of each part, and the bits that it needs.
    Split(Vec<(usize, Vec<u64>)>),
}

pub(super) struct Stage {
    pub(super) action: Action,
    /// The cells of its states that have a safe side, by which one state can dominate another.
    pub(super) ordered: Vec<(Cell, Ordering)>,
    /// About the logarithm of how many of its states are not dominated.
    pub(super) log_width: f64,
    /// About the steps of work for each state.
    pub(super) cost: f64,
    /// The sum of that over the later stages.
    pub(super) later_cost: f64,
    /// About the most steps that the later stages can take in all.
    pub(super) later_bound: f64,
}

pub(super) struct Plan {
    pub(super) stages: Vec<Stage>,
    pub(super) fields: Vec<Field>,
    pub(super) is_refuted: bool,
    _charge: Charge,
}

impl Plan {
    pub(super) fn new(
        net: &Net,
        incidence: &Incidence,
        nodes: &[Node],
        only_counts: bool,
    ) -> Result<Self> {
        let mut planner = Planner {
            net,
            incidence,
            only_counts,
            nodes: vec![0; net.variables.len()],
            fields: vec![Field::default()],
            cells: vec![CellUse { most: 0, log_size: 0.0, readers: Vec::new(), safe_side: None }],
            written: vec![Vec::new(); nodes.len()],
            trackers: nodes.iter().map(|_| Vec::new()).collect(),
            held: Map::default(),
            statuses: Map::default(),
            pools: Map::default(),
            charge: net.limits.memory().reserve(2 * nodes.len() * size_of::<Stage>())?,
        };
        // For each node, the first after its descendants.
        let mut ends = vec![0; nodes.len()];
        for (place, node) in nodes.iter().enumerate().rev() {
            ends[place] = match node {
                Node::Split(parts) => parts.last().map_or(place + 1, |&last| ends[last]),
                Node::RankedValue(var) => {
                    planner.nodes[*var] = place;
                    ends[place + 1]
                }
            };
        }
        trackers::plan_all(&mut planner)?;
        planner.cells.iter_mut().for_each(|cell| cell.readers.sort_unstable());

        // For each node that is yet to come: the cells that reach it, and the logarithm of the most paths that do.
        let mut arriving = Map::from_iter([(0, (Vec::<Cell>::new(), 0.0))]);
        let mut stages = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            let (live, log_paths) = arriving.remove(&place).unwrap_or_default();
            let log_states =
                live.iter().map(|cell| planner.cells[cell.0].log_size).sum::<f64>().min(log_paths);
            let ordered =
                live.iter().filter_map(|&cell| Some((cell, planner.cells[cell.0].safe_side?)));
            let log_size = |cell: &CellUse| {
                if cell.safe_side.is_some() { cell.log_size.min(LOG_FRONT) } else { cell.log_size }
            };
            let log_width = live
                .iter()
                .map(|cell| log_size(&planner.cells[cell.0]))
                .sum::<f64>()
                .min(log_paths);
            let ordered = Vec::from_iter(ordered);
            planner.spend(0, size_of_val(&ordered[..]))?;
            let (action, cost) = match node {
                Node::Split(parts) => {
                    let mut masks = Vec::new();
                    for &part in parts {
                        planner.spend(4 * live.len(), live.len())?;
                        let (read, mask) = planner.still_read(&live, part, ends[part]);
                        arriving.insert(part, (read, log_states));
                        masks.push((part, mask));
                    }
                    (Action::Split(masks), 1 + parts.len() * EDGE_STEPS)
                }
                &Node::RankedValue(var) => {
                    planner.spend(4 * live.len(), live.len())?;
                    let (mut read, mut kept) = planner.still_read(&live, place + 1, ends[place]);
                    let mut taken = kept.clone();
                    for cell in std::mem::take(&mut planner.written[place]) {
                        let CellUse { most, ref readers, .. } = planner.cells[cell.0];
                        if !readers.is_empty() && most > planner.fields[cell.0].least {
                            planner.fields[cell.0].allocate(most, &mut taken)?;
                            read.push(cell);
                        }
                    }
                    kept.resize(taken.len(), 0);
                    let (variable, trackers) =
                        (&net.variables[var], std::mem::take(&mut planner.trackers[place]));
                    let ends_definition = |&relation: &usize| {
                        let mut scope = incidence.scopes[relation].iter().rev();
                        scope.all(|&other| planner.nodes[other] <= place)
                            && net.relations[relation].determines(var)
                    };
                    let is_determined = incidence.uses[var].iter().any(ends_definition);
                    let edges = if is_determined { 1 } else { variable.values.size() };
                    arriving.insert(place + 1, (read, log_states + (edges as f64).ln()));
                    let for_each =
                        trackers.iter().map(|tracker| tracker.cost()).sum::<usize>() + kept.len();
                    let cost = (edges + 1).min(LIKELY_EDGES) as usize * (EDGE_STEPS + for_each);
                    let (values, meaning) = (variable.values.clone(), variable.meaning.clone());
                    let pool = planner.pools.remove(&place);
                    (Action::Choice { values, meaning, trackers, kept, pool }, cost)
                }
            };
            let cost = cost as f64;
            stages.push(Stage {
                action,
                ordered,
                log_width,
                cost,
                later_cost: 0.0,
                later_bound: cost * log_states.exp(),
            });
        }
        let (mut later_cost, mut later_bound) = (0.0, 0.0);
        for stage in stages.iter_mut().rev() {
            let own_bound = stage.later_bound;
            (stage.later_cost, stage.later_bound) = (later_cost, later_bound);
            (later_cost, later_bound) = (later_cost + stage.cost, later_bound + own_bound);
        }
        Ok(Self {
            stages,
            fields: planner.fields,
            is_refuted: net.is_refuted,
            _charge: planner.charge,
        })
    }

    /// Whether it never splits into several parts.
    pub(super) fn is_line(&self) -> bool {
        self.stages
            .iter()
            .all(|stage| !matches!(&stage.action, Action::Split(parts) if !parts.is_empty()))
    }
}
