//! Putting back the variables that simplification removed.

use pleach_core::{
    AnyDiagram, DiagramKind, Fill, Manager, NodeId, Result, Snapshot, Spec, Step, Var,
};

use super::simplify::Fate;
use super::{Built, Simplified};

/// What the variable at a position of the whole diagram is.
#[derive(Clone, Copy)]
enum Role {
    Fixed(bool),
    /// A variable of the core, by its position there, or a free one.
    Leader(Option<usize>),
    /// Equal to the last leader, or opposite to it.
    Follower {
        same: bool,
    },
}

/// The core's diagram, with the fixed variables on top and each follower after its leader.
struct Restored<'a> {
    core: &'a Snapshot,
    vars: Vec<Var>,
    roles: Vec<Role>,
    /// The position of each of the core's positions, and of its end.
    positions: Vec<usize>,
    /// From each position on, the first that needs a step whatever the core's node is.
    next_stop: Vec<usize>,
}

impl Restored<'_> {
    fn step(&self, next: usize, (node, leader): &mut (NodeId, bool)) -> Step {
        *leader &= matches!(self.roles.get(next), Some(Role::Follower { .. }));
        let to = self.next_stop[next].min(self.positions[self.core.position(*node)]);
        if *node == NodeId::FALSE { Step::Reject } else { Step::Skip { to, fill: Fill::Free } }
    }
}

impl Spec for Restored<'_> {
    /// The core's node, and the last leader's value while its followers come.
    type State = (NodeId, bool);

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Self::State {
        (self.core.root(), false)
    }

    fn start(&self, root: &mut Self::State) -> Step {
        self.step(0, root)
    }

    #[inline]
    fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step {
        let is_set = value == 1;
        match self.roles[position] {
            Role::Fixed(fixed) if fixed != is_set => return Step::Reject,
            Role::Follower { same } if same != (is_set == state.1) => return Step::Reject,
            Role::Leader(in_core) => {
                if let Some(place) = in_core.filter(|&place| place == self.core.position(state.0)) {
                    self.core.child(place, &mut state.0, value);
                }
                state.1 = is_set;
            }
            _ => {}
        }
        self.step(position + 1, state)
    }
}

/// The original variables from the top down, and the role of each.
fn line_up(fates: &[Fate], core: &[usize]) -> (Vec<usize>, Vec<Role>) {
    let mut places: Vec<usize> = (core.len()..core.len() + fates.len()).collect();
    for (position, &var) in core.iter().enumerate() {
        places[var] = position;
    }
    let in_core = |var: usize| Some(places[var]).filter(|&place| place < core.len());
    let role = |(var, fate): (usize, &Fate)| match *fate {
        Fate::Fixed(value) => (None, var, Role::Fixed(value)),
        Fate::Kept => (Some(places[var]), var, Role::Leader(in_core(var))),
        Fate::Equal(to) => (Some(places[to.var()]), var, Role::Follower { same: to.value() }),
    };
    // A leader is the first variable of its class, so it sorts before its followers.
    let mut line: Vec<_> = fates.iter().enumerate().map(role).collect();
    line.sort_unstable_by_key(|&(place, var, _)| (place, var));
    line.into_iter().map(|(_, var, role)| (var, role)).collect()
}

impl Simplified {
    /// The whole formula's diagram from that of its core, and its variable for each of the formula's. Those are
    /// `declared`, from the top down, or else new ones of `manager`.
    pub(crate) fn restore(
        &self,
        kind: DiagramKind,
        manager: &Manager,
        built: &Built,
        declared: Option<Vec<Var>>,
    ) -> Result<(AnyDiagram, Vec<Var>)> {
        let (originals, roles): (Vec<usize>, Vec<Role>) = line_up(&self.fates, &built.variables);
        let count = roles.len();
        let in_core =
            (0..count).filter(|&position| matches!(roles[position], Role::Leader(Some(_))));
        let positions = in_core.chain([count]).collect();
        let mut next_stop = vec![count; count + 1];
        for position in (0..count).rev() {
            let leads_none = !matches!(roles.get(position + 1), Some(Role::Follower { .. }));
            let passable = matches!(roles[position], Role::Leader(_)) && leads_none;
            next_stop[position] = if passable { next_stop[position + 1] } else { position };
        }
        let core = &built.diagram.snapshot()?;
        let vars = declared.map_or_else(|| manager.add_vars(&vec![2; count]), Ok)?;
        let mut variables = vars.clone();
        for (original, &var) in originals.into_iter().zip(&vars) {
            variables[original] = var;
        }
        let restored = Restored { core, vars, roles, positions, next_stop };
        Ok((AnyDiagram::build(manager, &restored, kind)?, variables))
    }
}
