//! Filling the pool: the encoder's rows, a flow through each diagram, and the ties between each variable and its literals.

use pleach_base::{Limits, Span};
use pleach_core::{Layered, Result};
use pleach_sat::Lit;

use super::Rows;
use super::pool::{Draft, Pool, shifted};
use crate::learn::literals::{Claim, Valued};
use crate::learn::propagators::Diagrams;
use crate::learn::store::History;
use crate::learn::terms::{Atom, SignedView, TRUE, base_of};

/// A diagram of more edges gets no flow, and nor does any once there are the second number of edges. Each is a column.
const MAX_EDGES: usize = 20_000;
const MAX_ALL_EDGES: usize = 200_000;

pub(super) struct Builder<'a> {
    pub(super) pool: &'a mut Pool,
    pub(super) root: History<'a>,
    pub(super) limits: &'a Limits,
}

impl Builder<'_> {
    fn add_literal(&mut self, draft: &mut Draft, factor: impl Into<i128>, literal: Lit) {
        let entry = self.pool.entry(1, Atom::Bit(literal), self.root);
        draft.add_literal(factor.into(), literal, entry);
    }

    /// Where a guard is false, its row may reach as far as its terms can. The rows that have a `spare` variable are left out.
    pub(super) fn add_rows(&mut self, rows: &Rows, spare: Option<Atom>) -> Result<()> {
        for (guard, terms, sums) in rows.iter().filter(|row| !self.root.is_true(!row.0)) {
            self.limits.check()?;
            if terms.iter().any(|term| spare == Some(term.1) || spare == Some(-term.1)) {
                continue;
            }
            let entry =
                |&(factor, atom): &(i64, Atom)| self.pool.entry(factor.into(), atom, self.root);
            let entries = Vec::from_iter(terms.iter().map(entry));
            if self.root.is_true(guard) {
                self.pool.add(entries, sums);
                continue;
            }
            let reach = self.pool.reach(&entries);
            let Some(Span { least, most }) = sums.meet(reach) else { continue };
            for (room, sums) in [
                (most - reach.most, Span::at_most(most)),
                (least - reach.least, Span::at_least(least)),
            ] {
                if room != 0 {
                    let (column, factor) = self.pool.entry(room, Atom::Bit(!guard), self.root);
                    let entries = [&entries[..], &[(column, factor)]].concat();
                    self.pool.add(entries, shifted(sums, room * i128::from(base_of(!guard))));
                }
            }
        }
        Ok(())
    }

    /// One unit flows from the root to the sink, and each literal is the flow on its edges. Those are just the mixtures of the
    /// diagram's solutions, so no relaxation of one constraint is stronger.
    fn add_flow(&mut self, diagram: &Layered, literals: &[&[Lit]]) {
        let mut balances = vec![Vec::new(); diagram.node_count()];
        for (layer, literals) in literals.iter().enumerate() {
            let mut totals = vec![Draft::default(); literals.len()];
            for edge in &diagram.edges()[diagram.layer(layer)] {
                if !self.root.is_true(!literals[edge.value as usize]) {
                    let column = self.pool.add_edge();
                    totals[edge.value as usize].entries.push((column, 1));
                    balances[edge.from as usize].push((column, 1));
                    balances[edge.to as usize].push((column, -1));
                }
            }
            for (mut total, &literal) in totals.into_iter().zip(*literals) {
                self.add_literal(&mut total, -1, literal);
                total.finish(Span::of(0), self.pool);
            }
        }
        balances.pop();
        for (node, entries) in balances.into_iter().enumerate() {
            self.pool.add(entries, Span::of(node == 0));
        }
    }

    pub(super) fn add_flows(&mut self, diagrams: &Diagrams) -> Result<()> {
        let mut room = MAX_ALL_EDGES;
        for (diagram, literals) in diagrams.built() {
            self.limits.check()?;
            if diagram.edges().len() <= MAX_EDGES.min(room) {
                room -= diagram.edges().len();
                self.add_flow(diagram, &literals);
            }
        }
        Ok(())
    }

    /// The first value from `from` on that is none of these, which are in order.
    fn first_other(&self, view: SignedView, from: i64, taken: impl Iterator<Item = i64>) -> i64 {
        let next = |value: i64| self.root.store.literals.next_value(view, value);
        taken.fold(next(from), |value, taken| if value == taken { next(value + 1) } else { value })
    }

    /// The bound literals that rows have cut the values into stretches. A stretch's share is the difference of the literals at
    /// its ends, and what its values' own literals leave of that lies somewhere among its other values.
    fn tie(&mut self, view: SignedView) {
        let (literals, least, most) =
            (&self.root.store.literals, self.root.least(view), self.root.most(view));
        let is_used = |entry: &Valued| self.pool.find(Atom::Bit(entry.literal)).is_some();
        let is_inner = |entry: &&Valued| {
            literals.meaning(entry.literal).claim == Claim::Equal
                && literals.meaning(entry.literal).view == view
        };
        let has_values = literals.equals(view).iter().filter(is_inner).any(is_used);
        let equals = if has_values { literals.equals(view) } else { &[] };
        let is_end = |entry: &Valued| {
            [equals.first(), equals.last()]
                .into_iter()
                .flatten()
                .any(|end| end.literal.var() == entry.literal.var())
        };
        let cuts = literals
            .bounds(view)
            .iter()
            .filter(|&it| (least + 1..=most).contains(&it.value) && (is_used(it) || is_end(it)));
        let ends =
            [Valued { value: least, literal: TRUE }, Valued { value: most + 1, literal: !TRUE }];
        let cuts = Vec::from_iter([ends[0]].into_iter().chain(cuts.copied()).chain([ends[1]]));
        if cuts.len() == 2 && !has_values {
            return;
        }
        let mut sides = [Draft::default(), Draft::default()];
        for pair in cuts.windows(2) {
            let (from, past) = (pair[0], pair[1]);
            let within = |entry: &&Valued| (from.value..past.value).contains(&entry.value);
            let inner = Vec::from_iter(equals.iter().filter(within).filter(is_inner));
            let low = self.first_other(view, from.value, inner.iter().map(|it| it.value));
            let high =
                -self.first_other(-view, 1 - past.value, inner.iter().rev().map(|it| -it.value));
            let is_full = low > high;
            let mut rest = vec![(1, from.literal), (-1, past.literal)];
            rest.extend(inner.iter().map(|entry| (-1, entry.literal)));
            let mut share = Draft::default();
            for &(sign, literal) in &rest {
                self.add_literal(&mut share, sign, literal);
            }
            share.finish(if is_full { Span::of(0) } else { Span::at_least(0) }, self.pool);
            for (side, value) in sides.iter_mut().zip([low, high]) {
                for entry in &inner {
                    self.add_literal(side, entry.value - least, entry.literal);
                }
                for &(sign, literal) in rest.iter().filter(|_| !is_full) {
                    self.add_literal(side, sign * (value - least), literal);
                }
            }
        }
        if let Some((column, _)) = self.pool.find(Atom::View(view)) {
            for (mut side, sums) in
                sides.into_iter().zip([Span::at_most(-least), Span::at_least(-least)])
            {
                side.entries.push((column, -1));
                side.finish(sums, self.pool);
            }
        }
    }

    pub(super) fn add_ties(&mut self) -> Result<()> {
        for view in (0..self.root.store.view_count() as u32).step_by(2).map(SignedView) {
            self.limits.check()?;
            if self.root.store.is_open(view) {
                self.tie(view);
            }
        }
        Ok(())
    }
}
