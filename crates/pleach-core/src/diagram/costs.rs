//! The solutions of a diagram that are cheap enough.

use pleach_base::{Buffer, Limits, Result, Span};

use super::{AnyDiagram, Diagram, NodeId, Snapshot};
use crate::kind::Kind;
use crate::spec::{Fill, Spec, Step};
use crate::var::Var;

type Cost<'a> = &'a (dyn Fn(Var, u32) -> i128 + Sync);

/// A state is a node and what may still be spent. That is no more than the dearest rest costs, so states that can no
/// longer fail are one.
struct Cheap<'a> {
    snapshot: Snapshot,
    cost: Cost<'a>,
    most: i128,
    /// Before each position: the least and the most that all variables so far cost where they are skipped.
    skipped: Vec<Span>,
    /// For each node, the least and the most that its solutions cost from its position on.
    rests: Buffer<[i128; 2]>,
}

impl<'a> Cheap<'a> {
    fn new(snapshot: Snapshot, cost: Cost<'a>, most: i128, limits: &Limits) -> Result<Self> {
        let mut skipped = vec![Span::of(0)];
        for &var in snapshot.variables() {
            limits.check()?;
            let values = if snapshot.fill() == Fill::Zero { 0..1 } else { 0..var.size() };
            let costs = values.map(|value| cost(var, value));
            let span = Span::new(costs.clone().min().unwrap_or(0), costs.max().unwrap_or(0));
            skipped.push(skipped[skipped.len() - 1].plus(span));
        }
        let mut rests = Buffer::new(limits.memory());
        rests.reset(snapshot.node_count() + 2)?;
        let mut this = Self { snapshot, cost, most, skipped, rests };
        for (position, &var) in this.snapshot.variables().iter().enumerate().rev() {
            for node in this.snapshot.level(position) {
                limits.spend(this.snapshot.runs(node).map(|(values, _)| values.len()).sum())?;
                let [mut least, mut most] = [i128::MAX, i128::MIN];
                for (value, child) in this.snapshot.edges(node) {
                    let rest = this.rest(position + 1, child).plus(Span::of(cost(var, value)));
                    (least, most) = (least.min(rest.least), most.max(rest.most));
                }
                this.rests[node.index()] = [least, most];
            }
        }
        Ok(this)
    }

    /// The costs from a position on, where `node` is next.
    fn rest(&self, position: usize, node: NodeId) -> Span {
        let (from, to) = (self.skipped[position], self.skipped[self.snapshot.position(node)]);
        let [least, most] = self.rests[node.index()];
        Span::new(least + to.least - from.least, most + to.most - from.most)
    }

    fn arrive(&self, position: usize, (node, left): &mut (NodeId, i128)) -> Step {
        let (rest, to) = (self.rest(position, *node), self.snapshot.position(*node));
        if *node == NodeId::FALSE || *left < rest.least {
            return Step::Reject;
        }
        let can_skip = *left >= rest.most || self.snapshot.fill() == Fill::Zero;
        *left = rest.most.min(*left);
        if !can_skip {
            return Step::Next;
        }
        *left -= self.skipped[to].most - self.skipped[position].most;
        Step::Skip { to, fill: self.snapshot.fill() }
    }
}

impl Spec for Cheap<'_> {
    type State = (NodeId, i128);

    fn variables(&self) -> &[Var] {
        self.snapshot.variables()
    }

    fn root(&self) -> Self::State {
        (self.snapshot.root(), self.most)
    }

    fn start(&self, root: &mut Self::State) -> Step {
        self.arrive(0, root)
    }

    fn child(&self, position: usize, state: &mut Self::State, value: u32) -> Step {
        state.0 = self.snapshot.run_from(position, state.0, value).1;
        state.1 -= (self.cost)(self.variables()[position], value);
        self.arrive(position + 1, state)
    }
}

impl<K: Kind> Diagram<K> {
    /// The solutions over all of the manager's variables in which the sum of `cost` over the values is `most` or less.
    #[doc(alias = "cost_le")]
    pub fn costing_at_most(
        &self,
        cost: impl Fn(Var, u32) -> i64 + Sync,
        most: i64,
    ) -> Result<Self> {
        let wide = |var, value| cost(var, value).into();
        self.any().costing_at_most(&wide, most.into()).map(AnyDiagram::into_kind)
    }
}

impl AnyDiagram {
    /// [`Manager::count_by_cost`](crate::Manager::count_by_cost) for the diagram's solutions.
    pub fn count_by_cost(
        &self,
        cost: &(dyn Fn(Var, u32) -> u64 + Sync),
        most: u64,
    ) -> Result<Vec<crate::BigUint>> {
        self.manager().count_by_cost(&self.snapshot()?, cost, most)
    }

    /// [`Diagram::costing_at_most`] with wider costs, no sum of which may pass 2^124 in size.
    pub fn costing_at_most(&self, cost: Cost<'_>, most: i128) -> Result<Self> {
        let cheap = Cheap::new(self.snapshot()?, cost, most, self.manager().limits())?;
        Self::build(self.manager(), &cheap, self.kind())
    }
}
