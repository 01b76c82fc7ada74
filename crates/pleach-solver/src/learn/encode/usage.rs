//! What the constraints ask of each variable: its bounds alone, or single values.

use super::Encoder;
use crate::global::Global;
use crate::reduced::{Graph, Need};
use crate::rule::Rule;
use crate::statement::Constraint;

impl Encoder<'_> {
    /// Whether something asks if a variable has one value within its bounds, or asks that of one which may have to equal it.
    pub(super) fn is_valued(&self, var: usize) -> bool {
        self.made[self.vars.root(var)].is_valued
    }

    /// The arguments that a constraint asks that of, and those that it may make equal.
    fn usage<'c>(&self, Constraint { rule, args }: &'c Constraint, need: Need) -> [&'c [usize]; 2] {
        match rule {
            Rule::Sum(sum) => {
                let (form, terms) = (self.vars.form_of(sum, args), &args[..sum.factors.len()]);
                if form.terms.len() > 2 {
                    return [&[], &[]];
                }
                let reach = self.vars.reach(&form.terms).plus(pleach_base::Span::of(form.constant));
                let bit = self.vars.span(args[terms.len()]);
                let sides = [(0, need.low), (1, need.high)].into_iter();
                let (mut has_gap, mut is_equation) = (false, false);
                for (side, _) in sides.filter(|&(side, is_needed)| is_needed && bit.contains(side))
                {
                    has_gap |= sum.sums_for(side).within(reach).nth(1).is_some();
                    is_equation |= sum.sums_for(side).hull().value().is_some();
                }
                [if has_gap { terms } else { &[] }, if is_equation { terms } else { &[] }]
            }
            Rule::Element { .. } => [&args[..1], &args[1..]],
            Rule::Table(_) if args.len() == 2 => [&args[..1], &[]],
            Rule::Table(_) | Rule::Automaton(_) | Rule::Distinct(_) => [args, &[]],
            Rule::Operation(_) | Rule::Extreme { .. } | Rule::Window { .. } => [&[], &[]],
        }
    }

    /// `needs` has that of each constraint's Boolean.
    pub(super) fn note_usage(&mut self, constraints: &[Constraint], needs: &[Need], graph: &Graph) {
        let (mut valued, mut equated) = (Vec::new(), Vec::new());
        for (constraint, &need) in constraints.iter().zip(needs) {
            let Constraint { rule, args } = constraint;
            if matches!((rule, args.len()), (Rule::Element { .. }, _) | (Rule::Table(_), 2)) {
                self.made[self.vars.root(args[0])].is_index = true;
            }
            let [asked, alike] = self.usage(constraint, need);
            valued.extend(asked);
            equated.push(alike);
        }
        let statement = &self.model.statement;
        let is_timed = |global: &&Global| {
            matches!(
                global,
                Global::Cumulative { .. } | Global::Disjunctive(_) | Global::Rectangles(_)
            )
        };
        valued.extend(
            statement.globals.iter().filter(|global| !is_timed(global)).flat_map(Global::vars),
        );
        valued
            .extend(statement.built.iter().flat_map(|built| &built.vars).map(|&var| var as usize));
        while let Some(var) = valued.pop() {
            let root = self.vars.root(var);
            if self.vars.size(root) <= 2 || std::mem::replace(&mut self.made[root].is_valued, true)
            {
                continue;
            }
            for &constraint in graph.uses.of(root) {
                if let Some(alike) = equated.get_mut(constraint as usize)
                    && alike.iter().any(|&arg| self.vars.root(arg) == root)
                {
                    valued.extend(std::mem::take(alike));
                }
            }
        }
    }
}
