//! Sets of states, and the questions about them.

use std::ops::RangeBounds;
use std::sync::Arc;

use pleach_core::{BigUint, Error, Manager, Mdd, NodeId, Result, Values, Var, require};
use pleach_names::{Label, Names};

use crate::engine::{ANYWHERE, Engine, Mode, Root};
use crate::filter::accepted;
use crate::forest::{EMPTY, Node, Operation};
use crate::layers::Layers;
use crate::relations::{Direction, Relations, WALK};
use crate::space::{Shared, node_of};
use crate::system::ends_of;

/// A set of states of one [`StateSpace`](crate::StateSpace). It never changes, and is quick to clone and to compare.
#[derive(Clone)]
pub struct States {
    pub(crate) shared: Arc<Shared>,
    pub(crate) root: Root,
}

/// Events that happen one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The number of each event.
    pub events: Vec<usize>,
    /// The values of the variables before the first event, and after each.
    pub states: Vec<Vec<i64>>,
}

impl std::fmt::Debug for States {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("States").field("any", &self.any()).finish_non_exhaustive()
    }
}

impl PartialEq for States {
    fn eq(&self, other: &Self) -> bool {
        let _no_collection = self.shared.engine_as_it_is();
        Arc::ptr_eq(&self.shared, &other.shared) && node_of(&self.root) == node_of(&other.root)
    }
}

impl Eq for States {}

impl States {
    /// The set that `make` gives for this one's node.
    pub(crate) fn derive(
        &self,
        make: impl FnOnce(&mut Engine, Node) -> Result<Node>,
    ) -> Result<Self> {
        let mut engine = self.shared.engine()?;
        let node = engine.attempt(|engine| make(engine, node_of(&self.root)))?;
        Ok(Self { shared: Arc::clone(&self.shared), root: engine.keep(node) })
    }

    fn measure<T>(
        &self,
        measure: impl FnOnce(&Layers<'_>, &mut Relations) -> Result<T>,
    ) -> Result<T> {
        let Engine { forest, relations, limits, .. } = &mut *self.shared.engine()?;
        measure(
            &Layers::of(forest, relations.levels.len(), node_of(&self.root), limits)?,
            relations,
        )
    }

    /// The node of another set, while the engine is locked.
    fn node_beside(&self, other: &Self) -> Result<Node> {
        require!(
            Arc::ptr_eq(&self.shared, &other.shared),
            "the sets belong to different state spaces"
        );
        Ok(node_of(&other.root))
    }

    fn combine(&self, operation: Operation, other: &Self) -> Result<Self> {
        self.derive(|engine, node| engine.forest.combine(operation, node, self.node_beside(other)?))
    }

    /// The states of either set.
    pub fn or(&self, other: &Self) -> Result<Self> {
        self.combine(Operation::Union, other)
    }

    /// The states of both sets.
    pub fn and(&self, other: &Self) -> Result<Self> {
        self.combine(Operation::Intersection, other)
    }

    /// The states of this set that the other lacks.
    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.combine(Operation::Difference, other)
    }

    /// The states in which a variable is within a range.
    pub fn having(&self, variable: usize, range: impl RangeBounds<i64>) -> Result<Self> {
        self.shared.system.check_variable(variable)?;
        let (least, most) = ends_of(range);
        self.derive(|engine, node| {
            accepted(engine, node, 0, |level, _, state| {
                let mut values = level.variables.iter().zip(level.values(state));
                values
                    .all(|(&other, value)| other != variable || (least..=most).contains(value))
                    .then_some(0)
            })
        })
    }

    fn apply(&self, direction: Direction, saturates: bool, within: Option<&Self>) -> Result<Self> {
        let piece = if saturates { WALK } else { self.shared.any_event };
        self.derive(|engine, node| {
            let within = within.map_or(Ok(ANYWHERE), |within| self.node_beside(within))?;
            engine.run(Mode { direction, saturates }, [node, piece, within])
        })
    }

    /// The states that one event leads to from these.
    pub fn successors(&self) -> Result<Self> {
        self.apply(Direction::Forward, false, None)
    }

    /// The states of `within` from which one event leads to these.
    pub fn predecessors(&self, within: &Self) -> Result<Self> {
        self.apply(Direction::Backward, false, Some(within))
    }

    /// The states that any number of events lead to from these. With a set to stay `within`, every state of the way is in that, the
    /// first too.
    pub fn forward(&self, within: Option<&Self>) -> Result<Self> {
        self.apply(Direction::Forward, true, within)
    }

    /// The states from which any number of events lead to these, where every state of the way is in `within`, the last too.
    pub fn backward(&self, within: &Self) -> Result<Self> {
        self.apply(Direction::Backward, true, Some(within))
    }

    /// Those of the states in which no event can happen.
    pub fn deadlocks(&self) -> Result<Self> {
        self.minus(&self.apply(Direction::Still, false, None)?)
    }

    /// Whether it has no state.
    pub fn is_empty(&self) -> bool {
        node_of(&self.root) == EMPTY
    }

    /// The values of the variables in one of the states, if there is any.
    pub fn any(&self) -> Option<Vec<i64>> {
        let engine = self.shared.engine_as_it_is();
        let (mut node, mut state) = (node_of(&self.root), vec![0; self.shared.system.names.len()]);
        for level in &engine.relations.levels {
            let edge = engine.forest.edges(node).first()?;
            level
                .variables
                .iter()
                .zip(level.values(edge.value))
                .for_each(|(&variable, &value)| state[variable] = value);
            node = edge.child;
        }
        Some(state)
    }

    /// The number of states.
    pub fn count(&self) -> Result<BigUint> {
        self.measure(|layers, _| layers.count(&[]))
    }

    /// The number of ways to take one of the states, and an event that can happen in it. Each row of a relation counts.
    pub fn count_transitions(&self) -> Result<BigUint> {
        self.measure(|layers, relations| layers.count_firings(relations, self.shared.any_event))
    }

    /// For each variable: the values that it has in some state, from the least.
    pub fn values(&self) -> Result<Vec<Vec<i64>>> {
        self.measure(|layers, relations| Ok(layers.values(&relations.levels)))
    }

    /// The greatest sum of the variables in one state, if there is any state.
    pub fn greatest_sum(&self) -> Result<Option<i128>> {
        self.measure(|layers, relations| layers.greatest_sum(&relations.levels))
    }

    /// A shortest run from one of these states to one of `target`, if there is any.
    pub fn run_to(&self, target: &Self) -> Result<Option<Run>> {
        // Each has the states that so many events or fewer lead to.
        let mut balls = vec![self.clone()];
        let last = loop {
            let ball = &balls[balls.len() - 1];
            self.shared.manager.limits().report("tracing", balls.len(), 0);
            if let Some(last) = ball.and(target)?.any() {
                break last;
            }
            let next = if target.is_empty() { ball.clone() } else { ball.or(&ball.successors()?)? };
            if next == *ball {
                return Ok(None);
            }
            balls.push(next);
        };
        let (mut run, mut charge) = (
            Run { events: Vec::new(), states: vec![last] },
            self.shared.manager.limits().memory().charge(),
        );
        balls.pop();
        while let Some(ball) = balls.pop() {
            let after = &run.states[run.events.len()];
            let before = self
                .derive(|engine, _| engine.singleton(after))?
                .predecessors(&ball)?
                .any()
                .expect("a nearer state leads to it");
            let changes =
                before.iter().zip(after).filter(|(before, after)| before != after).count();
            let event = self
                .shared
                .system
                .events
                .iter()
                .position(|event| event.leads(&before, after, changes));
            charge.add(size_of_val(&before[..]))?;
            run.events.push(event.expect("an event leads there"));
            run.states.push(before);
        }
        run.events.reverse();
        run.states.reverse();
        Ok(Some(run))
    }

    /// A label for each variable, with the values that it has in these states. One that is only ever 0 or 1 is a Boolean.
    #[doc(hidden)]
    pub fn labels(&self) -> Result<Vec<Label>> {
        let label = |(name, values): (&String, Vec<i64>)| {
            let is_boolean = values.iter().all(|value| (0..=1).contains(value));
            let mut label = Label::new(
                name,
                if is_boolean { Values::Boolean } else { Values::of_numbers(values) },
            );
            label.has_more_values = true;
            label
        };
        Ok(self.shared.system.names.iter().zip(self.values()?).map(label).collect())
    }

    /// Gives a new manager a variable for each label, in the order of the levels.
    #[doc(hidden)]
    pub fn declare_in(&self, dd: &Manager, labels: &[Label]) -> Result<Vec<Var>> {
        let vars = dd.add_vars(
            &labels.iter().map(|label| label.values.slot_count()).collect::<Result<Vec<_>>>()?,
        )?;
        dd.reorder(&Vec::from_iter(
            self.shared.layout.iter().flatten().map(|&variable| vars[variable]),
        ))?;
        Ok(vars)
    }

    /// The diagram in a new manager, and its variable for each label.
    #[doc(hidden)]
    pub fn diagram_in(&self, dd: &Manager, labels: &[Label]) -> Result<(Mdd, Vec<Var>)> {
        let (vars, values) = (
            self.declare_in(dd, labels)?,
            Vec::from_iter(labels.iter().map(|label| label.values.clone())),
        );
        Ok((
            self.measure(|layers, relations| {
                layers.diagram(&relations.levels, dd, &vars, &values)
            })?,
            vars,
        ))
    }

    /// The states as a diagram in a new manager, for samples, marginals and every other question. Its variables have the system's
    /// numbers and names, and the values that occur.
    pub fn diagram(&self) -> Result<Mdd> {
        let (dd, labels) = (self.shared.manager.sibling(), self.labels()?);
        let (diagram, vars) = self.diagram_in(&dd, &labels)?;
        dd.set_names(&vars, Names::from_iter(labels).into());
        Ok(diagram)
    }

    /// Those of the states that a diagram has, which is in a manager that [`declare_in`](Self::declare_in) has filled.
    #[doc(hidden)]
    pub fn in_diagram(&self, diagram: &pleach_core::Snapshot, labels: &[Label]) -> Result<Self> {
        let nodes = Vec::from_iter(
            (0..diagram.variables().len()).flat_map(|position| diagram.level(position)),
        );
        let node_at = |index: u32| {
            index
                .checked_sub(2)
                .map_or([NodeId::FALSE, NodeId::TRUE][index as usize % 2], |place| {
                    nodes[place as usize]
                })
        };
        self.derive(|engine, root| {
            let order = engine.relations.levels.iter().flat_map(|level| &level.variables);
            if !diagram.variables().iter().map(|var| var.index()).eq(order.copied()) {
                return Err(Error::InvalidArgument(
                    "the diagram has another order than the states".into(),
                ));
            }
            accepted(engine, root, diagram.root().index() as u32, |level, index, state| {
                let mut node = node_at(index);
                for (&variable, &value) in level.variables.iter().zip(level.values(state)) {
                    if diagram
                        .variables()
                        .get(diagram.position(node))
                        .is_some_and(|var| var.index() == variable)
                    {
                        let slot = labels[variable].values.slot(value)?;
                        node = diagram.runs(node).find(|(slots, _)| slots.contains(&slot))?.1;
                    }
                }
                (node != NodeId::FALSE).then_some(node.index() as u32)
            })
        })
    }
}
