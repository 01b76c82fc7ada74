//! The kernel for a constraint that is too wide for a diagram, and reasons on bounds.

use pleach_base::Span;

use super::Scratch;
use crate::domains::Domains;
use crate::rule::Rule;
use crate::view::View;

/// A variable whose slots take more words than this is wide, as an interval is. That is 4,096 values, where intervals start.
const NARROW_WORDS: usize = 64;

/// What an argument of a rule is, given the variables of its constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Fixed(i128),
    /// A view of the variable at this place.
    Of(usize, View),
}

pub(crate) struct Bounds {
    pub(crate) rule: Rule,
    pub(crate) arguments: Vec<Argument>,
}

impl Bounds {
    /// Fills `spans` with the bounds of the arguments, where the variables have these.
    fn view(&self, vars: &[Span], spans: &mut Vec<Span>) -> Option<()> {
        spans.clear();
        for argument in &self.arguments {
            let span = match argument {
                Argument::Fixed(value) => Span::of(*value),
                Argument::Of(place, view) => view.span(vars[*place]),
            };
            if span.is_empty() {
                return None;
            }
            spans.push(span);
        }
        Some(())
    }

    /// Narrows the bounds of the variables, or gives `None` if there is no solution within them.
    pub(crate) fn narrow(&self, vars: &mut [Span], spans: &mut Vec<Span>) -> Option<()> {
        self.view(vars, spans)?;
        self.rule.narrow(spans)?;
        for (argument, &span) in self.arguments.iter().zip(&*spans) {
            if let Argument::Of(place, view) = argument {
                vars[*place] = view.back(vars[*place], span)?;
            }
        }
        Some(())
    }

    /// Whether the bounds show that the constraint can no longer fail.
    pub(crate) fn is_entailed(&self, vars: &[u32], domains: &Domains, work: &mut Scratch) -> bool {
        let Scratch { bounds, spans, .. } = work;
        bounds.clear();
        bounds.extend(vars.iter().map(|&var| domains.bounds(var)));
        self.view(bounds, spans).is_some() && self.rule.is_entailed(spans)
    }

    /// Leaves the one open variable, which has slots, with exactly its solutions. Counting relies on that.
    fn filter_last(&self, at: usize, var: u32, domains: &mut Domains, work: &mut Scratch) -> bool {
        let Scratch { bounds, spans, .. } = work;
        if self.narrow(bounds, spans).is_none() || !domains.keep_span(var, bounds[at]) {
            return false;
        }
        if self.view(bounds, spans).is_some() && self.rule.is_entailed(spans) {
            return true;
        }
        pleach_base::report_work(u64::from(domains.size(var)) * 2 * self.arguments.len() as u64);
        let mut kept = vec![0; domains.span(var).len()];
        for (slot, value) in domains.slots(var).zip(domains.list(var)) {
            bounds[at] = Span::of(value);
            let holds = self.view(bounds, spans).is_some() && self.rule.holds(spans);
            kept[slot as usize / 64] |= u64::from(holds) << (slot % 64);
        }
        domains.keep(var, |word| kept[word])
    }

    /// Narrows to a fixpoint. Each step of a wide variable's bounds uses up some `patience`, and without
    /// any only steps that halve it are taken: `x < y` and `y < x` would otherwise take one for each value.
    pub(crate) fn propagate(
        &self,
        vars: &[u32],
        patience: &mut usize,
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        loop {
            scratch.bounds.clear();
            scratch.bounds.extend(vars.iter().map(|&var| domains.bounds(var)));
            let mut open = (0..vars.len()).filter(|&place| scratch.bounds[place].value().is_none());
            if let (Some(place), None) = (open.next(), open.next())
                && !domains.is_interval(vars[place])
            {
                return self.filter_last(place, vars[place], domains, scratch);
            }
            if self.narrow(&mut scratch.bounds, &mut scratch.spans).is_none() {
                return false;
            }
            let mark = domains.mark();
            for (&var, &span) in vars.iter().zip(&scratch.bounds) {
                let words = domains.span(var).len();
                if domains.is_interval(var) || words > NARROW_WORDS {
                    let before = domains.bounds(var);
                    if span == before || (*patience == 0 && span.size() > before.size() / 2) {
                        continue;
                    }
                    *patience = patience.saturating_sub(words.div_ceil(NARROW_WORDS));
                }
                if !domains.keep_span(var, span) {
                    return false;
                }
            }
            if domains.mark() == mark {
                return true;
            }
        }
    }
}
