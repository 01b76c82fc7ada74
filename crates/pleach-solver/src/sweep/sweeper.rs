//! Following a plan from its first node to its last, a little at a time.

use pleach_base::count::Count;
use pleach_base::{Buffer, Limits, Map, work_done};
use pleach_core::{BigUint, Result};

use super::graph::{Binomials, Graph, Layer, Row, carry_forward};
use super::layer::{Expansion, States, Transitions};
use super::plan::{Action, EDGE_STEPS, Plan};

/// The steps between two looks at the limits and at the race: about half a millisecond.
const STEPS_AT_ONCE: usize = 100_000;

/// What a stage costs however few states it has, mostly to make and free its lists.
const STAGE_STEPS: usize = 100;

/// Until a sweep has taken about so many steps, the plan's own costs count for more than what it has measured.
const FIRST_STEPS: u64 = 20_000;

/// What a sweep can tell of the steps that it still needs.
pub(super) struct Outlook {
    /// The states of the present stage, or of the next if that has more already.
    pub(super) width: usize,
    /// That in proportion to the widest stage before.
    pub(super) growth: f64,
    /// For the rest of the present stage.
    pub(super) present: f64,
    /// For the later stages: if they are all that wide, and if they are as wide as the plan allows.
    pub(super) if_level: f64,
    pub(super) at_most: f64,
}

pub(super) enum Swept {
    Count(BigUint),
    Graph(Graph),
}

pub(super) struct Sweeper {
    pub(super) plan: Plan,
    limits: Limits,
    /// The present stage, its states, and its edges so far.
    pub(super) stage: usize,
    states: States,
    expansion: Option<Expansion>,
    /// The states of the parts that a split has left for later, by their stages.
    waiting: Map<usize, States>,
    /// The paths to each of the present states, if a line is only counted. No layer is kept then.
    paths: Option<Row<Count>>,
    binomials: Binomials,
    layers: Vec<Layer>,
    /// The steps that it has taken, and those that the plan foresaw for the stages before the present one.
    taken: u64,
    foreseen: f64,
    /// The most states of those stages.
    widest: usize,
}

impl Sweeper {
    pub(super) fn new(plan: Plan, only_counts: bool, limits: &Limits) -> Result<Self> {
        let mut states = States::new(1, limits.memory());
        if !plan.is_refuted {
            states.number(&[0])?;
        }
        let start = || Row::filled(states.len(), Count::ONE, 0, limits);
        let paths = (only_counts && plan.is_line()).then(start).transpose()?;
        let (limits, waiting, layers) = (limits.clone(), Map::default(), Vec::new());
        Ok(Self {
            plan,
            limits,
            stage: 0,
            states,
            expansion: None,
            waiting,
            paths,
            binomials: Binomials::default(),
            layers,
            taken: 0,
            foreseen: 0.0,
            widest: 0,
        })
    }

    pub(super) fn outlook(&self) -> Outlook {
        let stage = &self.plan.stages[self.stage];
        let (done, found, next) = self.expansion.as_ref().map_or((0, 0, 0), |expansion| {
            (expansion.edges.ends.len(), expansion.next.len(), expansion.least_next())
        });
        // The plan's costs are corrected by what the states have cost so far.
        let foreseen = self.foreseen + done as f64 * stage.cost;
        let pace = (self.taken + FIRST_STEPS) as f64 / (foreseen + FIRST_STEPS as f64);
        let (left, width) = (self.states.len() - done, self.states.len().max(next));
        Outlook {
            width,
            growth: width as f64 / self.widest.max(1) as f64,
            present: pace * left as f64 * stage.cost + ((next - found) * EDGE_STEPS) as f64,
            if_level: pace * width as f64 * stage.later_cost,
            at_most: pace * stage.later_bound,
        }
    }

    /// The layer of a split, whose parts each get the states that they need.
    fn split(&mut self, masks: &[(usize, Vec<u64>)]) -> Result<Layer> {
        let (memory, states) = (self.limits.memory(), self.states.len());
        let (mut targets, mut masked) = (Buffer::new(memory), Vec::new());
        for (part, mask) in masks {
            let mut own = States::new(mask.len(), memory);
            for state in 0..states {
                if state.is_multiple_of(1024) {
                    self.limits.spend(STAGE_STEPS + (states - state).min(1024) * EDGE_STEPS)?;
                }
                masked.clear();
                masked.extend(
                    self.states.get(state).iter().zip(mask).map(|(word, mask)| word & mask),
                );
                targets.push(own.number(&masked)?)?;
            }
            self.waiting.insert(*part, own.closed());
        }
        Ok(Layer::Split { states, parts: masks.iter().map(|(part, _)| *part).collect(), targets })
    }

    /// Works for a moment, and gives the result once it has that.
    pub(super) fn advance(&mut self) -> Result<Option<Swept>> {
        let (start, stage, states) = (work_done(), self.stage, self.states.len());
        let swept = self.work();
        self.taken += work_done() - start;
        if self.stage > stage {
            self.widest = self.widest.max(states);
            self.foreseen += STAGE_STEPS as f64 + states as f64 * self.plan.stages[stage].cost;
        }
        swept
    }

    fn work(&mut self) -> Result<Option<Swept>> {
        self.limits.spend(STAGE_STEPS)?;
        match &self.plan.stages[self.stage].action {
            Action::Choice { values, meaning, trackers, kept, pool } => {
                let by = Transitions { values, trackers, kept, fields: &self.plan.fields };
                let expansion = self
                    .expansion
                    .get_or_insert_with(|| Expansion::new(kept.len(), self.limits.memory()));
                let is_done = expansion.advance(&by, &self.states, STEPS_AT_ONCE, &self.limits)?;
                let Some(Expansion { edges, next, .. }) = self.expansion.take_if(|_| is_done)
                else {
                    return Ok(None);
                };
                let before = std::mem::replace(&mut self.states, next.closed());
                match &mut self.paths {
                    Some(paths) => {
                        self.binomials.extend_to(pool.map_or(0, |(size, _)| size), &self.limits)?;
                        let factors = |state: usize| {
                            let (size, gone) = (*pool)?;
                            Some(
                                self.binomials
                                    .of(size
                                        - self.plan.fields[gone.0].get(before.get(state)) as usize),
                            )
                        };
                        *paths =
                            carry_forward(paths, &edges, self.states.len(), factors, &self.limits)?;
                    }
                    None => self
                        .layers
                        .push(Layer::Choice { meaning: meaning.clone(), edges: edges.into() }),
                }
            }
            Action::Split(_) if let Some(paths) = &self.paths => {
                return Ok(Some(Swept::Count(
                    paths.first().cloned().unwrap_or(Count::ZERO).into(),
                )));
            }
            Action::Split(masks) => {
                let layer = self.split(&masks.clone())?;
                self.layers.push(layer);
                let Some(states) = self.waiting.remove(&(self.stage + 1)) else {
                    return Ok(Some(Swept::Graph(Graph::new(
                        std::mem::take(&mut self.layers),
                        &self.limits,
                    )?)));
                };
                self.states = states;
            }
        }
        self.stage += 1;
        Ok(None)
    }

    /// Sweeps to the end, and keeps every layer.
    pub(super) fn record(plan: Plan, limits: &Limits) -> Result<Graph> {
        let mut sweeper = Self::new(plan, false, limits)?;
        loop {
            if let Some(Swept::Graph(graph)) = sweeper.advance()? {
                return Ok(graph);
            }
        }
    }
}
