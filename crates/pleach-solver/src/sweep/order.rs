//! The orders in which a net's variables can be swept, as a line or as a tree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_core::Result;
use pleach_frontier::order::{Decomposition, Hypergraph, Scope, by_bisection, group_parts};

use super::net::{Net, Relation};

/// What a sweep does at one point. In a list of nodes, each comes just before its descendants.
pub(super) enum Node {
    /// It gives a variable each value, and goes on to the next node.
    RankedValue(usize),
    /// No relation joins the variables below two of these nodes. The end of a line has none.
    Split(Vec<usize>),
}

/// Which variables the relations have, and the reverse.
pub(super) struct Incidence {
    pub(super) scopes: Vec<Vec<usize>>,
    pub(super) uses: Vec<Vec<usize>>,
}

impl Incidence {
    pub(super) fn of(net: &Net) -> Result<Self> {
        let scopes = Vec::from_iter(net.relations.iter().map(Relation::scope));
        let mut uses = vec![Vec::new(); net.variables.len()];
        for (relation, scope) in scopes.iter().enumerate() {
            net.limits.spend(4 * scope.len())?;
            for &var in scope {
                uses[var].push(relation);
            }
        }
        Ok(Self { scopes, uses })
    }

    fn hypergraph(&self) -> Hypergraph {
        let nets = self.scopes.iter().map(|scope| scope.iter().map(|&var| var as u32));
        Hypergraph::new(self.uses.len(), nets)
    }

    /// The variables by recursive bisection.
    pub(super) fn by_bisection(&self, net: &Net) -> Result<Vec<usize>> {
        Ok(by_bisection(&self.hypergraph(), &net.limits)?
            .into_iter()
            .map(|var| var as usize)
            .collect())
    }

    /// The variables from the middle of a tree decomposition outwards.
    pub(super) fn by_decomposition(&self, net: &Net) -> Result<Vec<usize>> {
        let order = Decomposition::quick(&self.hypergraph(), &net.limits)?.order;
        Ok(order.into_iter().map(|var| var as usize).collect())
    }

    /// Moves the variables of each independent part together.
    pub(super) fn group_parts(&self, order: &mut [usize]) {
        let scope = |vars: &Vec<usize>| Scope { vars: vars.clone(), log_width: 0.0 };
        group_parts(order, self.uses.len(), &Vec::from_iter(self.scopes.iter().map(scope)));
    }

    /// The pseudo-tree of an order: the variables after each one split into the parts that no relation joins.
    pub(super) fn tree(&self, order: &[usize]) -> Vec<Node> {
        let (count, top) = (self.uses.len(), self.uses.len());
        // A variable's way up to the head of its part so far, and each relation's earliest variable so far.
        let (mut above, mut earliest) = (Vec::from_iter(0..count), vec![None; self.scopes.len()]);
        let mut children = vec![Vec::new(); count + 1];
        for &var in order.iter().rev() {
            for &relation in &self.uses[var] {
                let Some(mut head) = earliest[relation].replace(var) else { continue };
                while above[head] != head {
                    above[head] = above[above[head]];
                    head = above[head];
                }
                if head != var {
                    above[head] = var;
                    children[var].push(head);
                }
            }
        }
        children[top] = order.iter().copied().filter(|&var| above[var] == var).collect();
        let (mut nodes, mut stack) = (Vec::new(), vec![(top, None::<usize>)]);
        while let Some((var, split)) = stack.pop() {
            let place = nodes.len();
            if let Some(Node::Split(parts)) = split.map(|split| &mut nodes[split]) {
                parts.push(place);
            }
            nodes.extend((var != top).then_some(Node::RankedValue(var)));
            let split = (children[var].len() != 1).then_some(nodes.len());
            nodes.extend(split.map(|_| Node::Split(Vec::new())));
            stack.extend(children[var].iter().map(|&child| (child, split)));
        }
        nodes
    }
}

pub(super) fn line(order: &[usize]) -> Vec<Node> {
    order.iter().map(|&var| Node::RankedValue(var)).chain([Node::Split(Vec::new())]).collect()
}

/// An order that is being made. A variable follows at once if those before determine it, or are all that it is related to,
/// since it then adds no states and may end some.
pub(super) struct Ordering<'a> {
    net: &'a Net,
    incidence: &'a Incidence,
    pub(super) order: Vec<usize>,
    /// For each variable that followed because it is determined: the relation that does that.
    pub(super) definers: Vec<Option<usize>>,
    is_placed: Vec<bool>,
    /// For each relation, its variables that are not placed.
    unplaced: Vec<usize>,
    /// For each variable, its relations that have other variables that are not placed.
    open_uses: Vec<usize>,
}

impl<'a> Ordering<'a> {
    fn new(net: &'a Net, incidence: &'a Incidence) -> Self {
        let unplaced = Vec::from_iter(incidence.scopes.iter().map(Vec::len));
        let open =
            |uses: &Vec<usize>| uses.iter().filter(|&&relation| unplaced[relation] > 1).count();
        Self {
            net,
            incidence,
            order: Vec::new(),
            definers: vec![None; net.variables.len()],
            is_placed: net.variables.iter().map(|variable| variable.is_dropped).collect(),
            open_uses: incidence.uses.iter().map(open).collect(),
            unplaced,
        }
    }

    fn place(&mut self, first: usize) {
        let mut waiting = vec![(first, None)];
        while let Some((var, definer)) = waiting.pop() {
            if std::mem::replace(&mut self.is_placed[var], true) {
                continue;
            }
            self.order.push(var);
            self.definers[var] = definer;
            for &relation in &self.incidence.uses[var] {
                self.unplaced[relation] -= 1;
                let mut scope = self.incidence.scopes[relation].iter();
                if self.unplaced[relation] == 1
                    && let Some(&last) = scope.find(|&&other| !self.is_placed[other])
                    && !self.net.variables[last].is_pinned
                {
                    self.open_uses[last] -= 1;
                    let is_determined = self.net.relations[relation].determines(last);
                    if is_determined || self.open_uses[last] == 0 {
                        waiting.push((last, is_determined.then_some(relation)));
                    }
                }
            }
        }
    }

    /// These variables, and then the others as they were stated.
    pub(super) fn starting_with(net: &'a Net, incidence: &'a Incidence, first: &[usize]) -> Self {
        let mut ordering = Self::new(net, incidence);
        for var in first.iter().chain(&net.orders[0]).copied().chain(net.live()) {
            ordering.place(var);
        }
        ordering
    }

    /// Each variable is from the relation that is nearest to its end, among those that are under way.
    pub(super) fn greedy(net: &'a Net, incidence: &'a Incidence) -> Self {
        let mut ordering = Self::new(net, incidence);
        let (mut nearest, mut cursors) = (BinaryHeap::new(), vec![0; incidence.scopes.len()]);
        for start in net.live() {
            nearest.clear();
            let mut next = Some(start);
            while let Some(var) = next.take() {
                let before = ordering.order.len();
                ordering.place(var);
                let touched = ordering.order[before..].iter().flat_map(|&var| &incidence.uses[var]);
                nearest.extend(
                    touched.map(|&relation| Reverse((ordering.unplaced[relation], relation))),
                );
                while next.is_none()
                    && let Some(Reverse((unplaced, relation))) = nearest.pop()
                {
                    let (scope, cursor) = (&incidence.scopes[relation], &mut cursors[relation]);
                    if unplaced > 0 && unplaced == ordering.unplaced[relation] {
                        *cursor += scope[*cursor..]
                            .iter()
                            .take_while(|&&var| ordering.is_placed[var])
                            .count();
                        next = Some(scope[*cursor]);
                    }
                }
            }
        }
        ordering
    }
}

/// The indices of the elements. Once an index is known, only one of the items has to be remembered.
pub(super) fn indices(net: &Net) -> Vec<usize> {
    let index = |relation: &Relation| match relation {
        Relation::Element(args) => args[0].var,
        _ => None,
    };
    net.relations.iter().filter_map(index).collect()
}
