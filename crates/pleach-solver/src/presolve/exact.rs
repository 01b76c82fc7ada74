//! Bounds that do not rest on the size of a word.
//!
//! An integer that was declared without bounds has all values of 64 bits, and ordinary inference takes those ends
//! as facts. Here it starts endless. What is inferred then holds for integers of any size, and so tells a variable
//! that fits in 64 bits from one that may overflow.

use pleach_base::{Limits, Span};
use pleach_core::Result;

use super::MAX_PASSES;
use super::cases::Cases;
use crate::rule::{Operation, Rule, Sum, reach};
use crate::statement::{Constraint, Statement};

const ENDLESS: i128 = Span::ENDLESS.most;

fn fits_word(span: Span) -> bool {
    span.meet(Span::WORD) == Some(span)
}

/// The least value of a term, unless it is endless or past 128 bits.
fn least_of(factor: i128, span: Span) -> Option<i128> {
    let end = if factor > 0 { span.least } else { span.most };
    factor.checked_mul(end).filter(|_| end.abs() != ENDLESS)
}

/// Narrows the terms of a sum that is at most `most` once it is multiplied by `sign`.
fn narrow_at_most(sum: &Sum, sign: i128, most: i128, spans: &mut [Span]) {
    let factors = || sum.factors.iter().map(|&factor| sign * i128::from(factor));
    let leasts =
        Vec::from_iter(factors().zip(&*spans).map(|(factor, &span)| least_of(factor, span)));
    let endless_terms = leasts.iter().filter(|least| least.is_none()).count();
    let slack = leasts.iter().flatten().try_fold(most, |slack, &least| slack.checked_sub(least));
    for ((factor, least), span) in factors().zip(leasts).zip(spans) {
        let are_others_bounded = endless_terms == usize::from(least.is_none());
        let room = slack.and_then(|slack| slack.checked_add(least.unwrap_or(0)));
        if let Some(room) = room.filter(|&room| are_others_bounded && room > -ENDLESS) {
            let bound = room.div_euclid(factor.abs());
            if factor > 0 {
                span.most = span.most.min(bound);
            } else {
                span.least = span.least.max(-bound);
            }
        }
    }
}

/// Narrows the arguments of a rule as far as is safe where some are past 64 bits. Gives `None` if there is no solution.
pub(super) fn narrow(rule: &Rule, spans: &mut [Span]) -> Option<()> {
    let fit_but = |result| (0..).zip(&*spans).all(|(at, &span)| at == result || fits_word(span));
    match rule {
        _ if spans.iter().all(|&span| fits_word(span)) => return rule.narrow(spans),
        Rule::Sum(sum) => {
            let Some(bit) = spans[sum.factors.len()].value() else { return Some(()) };
            let allowed = sum.sums_for(bit).hull();
            for (sign, most) in [(1, allowed.most), (-1, -allowed.least)] {
                if most != ENDLESS {
                    narrow_at_most(sum, sign, most, spans);
                }
            }
        }
        Rule::Operation(operation) if fit_but(2) => {
            // A power can pass even 128 bits. That is an overflow like any other, and no lack of a bound.
            let finite = Span::new(1 - ENDLESS, ENDLESS - 1);
            let is_power = *operation == Operation::Power && spans[1].least > 0;
            let results = reach(*operation, spans[0], spans[1]).or(is_power.then_some(finite));
            spans[2] = spans[2].meet(results?)?.meet(finite)?;
        }
        // The result is one of the items, or in one of the rows.
        Rule::Extreme { .. } if fit_but(0) => return narrow_within_word(rule, spans),
        Rule::Element { .. } if spans[2..].iter().all(|&item| fits_word(item)) => {
            return narrow_within_word(rule, spans);
        }
        Rule::Table(_) => return narrow_within_word(rule, spans),
        _ => {}
    }
    spans.iter().all(|span| !span.is_empty()).then_some(())
}

fn narrow_within_word(rule: &Rule, spans: &mut [Span]) -> Option<()> {
    for span in &mut *spans {
        *span = span.meet(Span::WORD)?;
    }
    rule.narrow(spans)
}

/// The bounds of each of `unbounded`, whose ends of 64 bits stand for no bound, or `None` if there is no solution.
pub(crate) fn bounds_without_word_size(
    statement: &Statement,
    unbounded: &[usize],
    by_cases: bool,
    limits: &Limits,
) -> Result<Option<Vec<Span>>> {
    let _bounds_fit = limits.memory().reserve(statement.domains.len() * size_of::<Span>())?;
    let mut bounds = Vec::from_iter(statement.domains.iter().map(|domain| domain.hull()));
    if bounds.iter().any(|span| span.is_empty()) {
        return Ok(None);
    }
    for &var in unbounded {
        let Span { least, most } = &mut bounds[var];
        *least = if *least == Span::WORD.least { -ENDLESS } else { *least };
        *most = if *most == Span::WORD.most { ENDLESS } else { *most };
    }
    let (count, mut cases) = (statement.constraints.len(), None);
    for pass in 0..MAX_PASSES {
        let mut has_changed = false;
        for step in 0..count {
            limits.check()?;
            let index = if pass % 2 == 0 { step } else { count - 1 - step };
            let Constraint { rule, args } = &statement.constraints[index];
            let mut spans = Vec::from_iter(args.iter().map(|&arg| bounds[arg]));
            if narrow(rule, &mut spans).is_none() {
                return Ok(None);
            }
            for (&arg, span) in args.iter().zip(spans) {
                let Some(narrowed) = bounds[arg].meet(span) else { return Ok(None) };
                has_changed |= std::mem::replace(&mut bounds[arg], narrowed) != narrowed;
            }
        }
        if unbounded.iter().all(|&var| fits_word(bounds[var])) {
            break;
        } else if by_cases {
            let cases =
                cases.get_or_insert_with(|| Cases::new(&statement.constraints, bounds.len()));
            has_changed |= cases.narrow(unbounded, &mut bounds, limits)?;
        }
        if !has_changed {
            break;
        }
    }
    Ok(Some(unbounded.iter().map(|&var| bounds[var]).collect()))
}
