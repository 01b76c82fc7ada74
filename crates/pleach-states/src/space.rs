//! A system whose variables have an order, and whose reachable states are known.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use pleach_base::{Limits, lock};
use pleach_core::{BigUint, Manager, Result, require};

use crate::engine::{ANYWHERE, Engine, Mode, Root};
use crate::forest::Node;
use crate::layers::Layers;
use crate::order::saturate_in_some_order;
use crate::reduction::reduce;
use crate::relations::{Direction, Layout, MAX_LEVEL, PieceId, WALK};
use crate::states::States;
use crate::system::System;

pub(crate) const SATURATION: Mode = Mode { direction: Direction::Forward, saturates: true };

pub(crate) struct Shared {
    pub(crate) system: System,
    /// It lends its limits.
    pub(crate) manager: Manager,
    pub(crate) layout: Layout,
    /// The piece that is any one event.
    pub(crate) any_event: PieceId,
    engine: Mutex<Engine>,
}

impl Shared {
    /// The engine, ready for a new call. A collection may change every node that is not a root.
    pub(crate) fn engine(&self) -> Result<MutexGuard<'_, Engine>> {
        let mut engine = self.engine_as_it_is();
        engine.collect_if_due()?;
        Ok(engine)
    }

    pub(crate) fn engine_as_it_is(&self) -> MutexGuard<'_, Engine> {
        lock(&self.engine)
    }
}

/// The states of a [`System`]. Its sets keep to the limits of the manager that it was explored under.
#[derive(Clone)]
pub struct StateSpace {
    shared: Arc<Shared>,
    reachable: Root,
}

impl std::fmt::Debug for StateSpace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StateSpace")
            .field("levels", &self.shared.layout.len())
            .finish_non_exhaustive()
    }
}

/// An engine that is about to saturate the initial state.
pub(crate) fn started(system: &System, layout: &Layout, limits: &Limits) -> Result<Engine> {
    let mut engine = Engine::new(system, layout, limits)?;
    let initial = engine.singleton(&system.initial)?;
    engine.start(SATURATION, [initial, WALK, ANYWHERE]);
    Ok(engine)
}

impl System {
    /// Finds the reachable states, in an order of the variables that is chosen by trials. It keeps to the limits of `manager`.
    ///
    /// If some events can be repeated to raise a variable for ever, the error names that variable.
    pub fn explore(&self, manager: &Manager) -> Result<StateSpace> {
        let (engine, reachable) = saturate_in_some_order(self, manager.limits())?;
        Ok(StateSpace::new(self, manager, engine, reachable))
    }

    /// The same in a given order. Each level, from the top, has one variable or up to 256. Only a limit ends this if there is no
    /// end to the states.
    pub fn explore_in(&self, manager: &Manager, levels: &[Vec<usize>]) -> Result<StateSpace> {
        let mut variables = levels.concat();
        variables.sort_unstable();
        require!(
            variables.into_iter().eq(0..self.names.len()),
            "the levels must have each variable once"
        );
        require!(
            levels.iter().all(|level| level.len() <= MAX_LEVEL),
            "a level can have up to {MAX_LEVEL} variables"
        );
        let layout = if levels.is_empty() { vec![Vec::new()] } else { levels.to_vec() };
        let mut engine = started(self, &layout, manager.limits())?;
        let reachable = engine.finish()?;
        Ok(StateSpace::new(self, manager, engine, reachable))
    }

    /// The number of reachable states. A Petri net is first made smaller, so this can be far quicker than [`explore`](Self::explore).
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let reduced = reduce(self, manager.limits())?;
        let (Engine { mut forest, relations, limits, .. }, root) = saturate_in_some_order(
            reduced.as_ref().map_or(self, |(system, _)| system),
            manager.limits(),
        )?;
        let layers = Layers::of(&mut forest, relations.levels.len(), root, &limits)?;
        let weights =
            reduced.map(|(_, parts)| parts.weights(&layers, &relations.levels)).transpose()?;
        layers.count(&weights.unwrap_or_default())
    }
}

impl StateSpace {
    fn new(system: &System, manager: &Manager, mut engine: Engine, reachable: Node) -> Self {
        let layout = engine.relations.levels.iter().map(|level| level.variables.clone()).collect();
        let (any_event, reachable) = (engine.relations.add_any_event(), engine.keep(reachable));
        let shared = Shared {
            system: system.clone(),
            manager: manager.clone(),
            layout,
            any_event,
            engine: engine.into(),
        };
        Self { shared: shared.into(), reachable }
    }

    /// The system.
    pub fn system(&self) -> &System {
        &self.shared.system
    }

    /// The variables of each level, from the top, as [`System::explore_in`] takes them.
    pub fn levels(&self) -> &[Vec<usize>] {
        &self.shared.layout
    }

    /// All states that events lead to from the initial one, with that.
    pub fn reachable(&self) -> States {
        States { shared: Arc::clone(&self.shared), root: Arc::clone(&self.reachable) }
    }

    /// The set of the initial state.
    pub fn initial(&self) -> Result<States> {
        self.state(&self.shared.system.initial)
    }

    /// The set of the one state in which the variables have these values. It need not be reachable.
    pub fn state(&self, values: &[i64]) -> Result<States> {
        let count = self.shared.system.names.len();
        require!(
            values.len() == count,
            "a state has {count} values, but {} were given",
            values.len()
        );
        self.reachable().derive(|engine, _| engine.singleton(values))
    }

    #[cfg(test)]
    pub(crate) fn collect_always(&self) {
        self.shared.engine_as_it_is().next_collection = 0;
    }
}

pub(crate) fn node_of(root: &Root) -> Node {
    root.load(Relaxed)
}
