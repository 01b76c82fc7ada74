//! Bounds reasoning. It infers bounds before the search, and propagates what is too wide for a diagram.

use pleach_base::Span;

use super::{Operation, Rule, Sum};

fn confine(span: &mut Span, outer: Span) -> Option<()> {
    *span = span.meet(outer)?;
    Some(())
}

fn hull(spans: impl IntoIterator<Item = Span>) -> Option<Span> {
    spans.into_iter().reduce(Span::hull)
}

fn sum(sum: &Sum, spans: &mut [Span]) -> Option<()> {
    let (bit, terms) = spans.split_last_mut()?;
    let reach = sum.reach(terms);
    let (if_false, if_true) = (sum.sums_for(0).clip(reach), sum.sums_for(1).clip(reach));
    confine(bit, Span::new(if_false.is_none().into(), if_true.is_some().into()))?;
    let Some(bit) = bit.value() else { return Some(()) };
    let total = if bit == 1 { if_true? } else { if_false? };
    for (&factor, span) in sum.factors.iter().zip(terms) {
        let term = span.scaled(factor.into());
        let (least_rest, most_rest) = (reach.least - term.least, reach.most - term.most);
        let allowed = Span::new(total.least - most_rest, total.most - least_rest);
        // Most terms lose nothing, and a division of 128 bits is slow.
        if allowed.least > term.least || allowed.most < term.most {
            confine(span, allowed.divided(factor.into()))?;
        }
    }
    Some(())
}

/// The ends of a span and of its parts on either side of 0, where an operation has its extremes.
fn corners(span: Span) -> impl Iterator<Item = i128> {
    [span.least, span.most, -1, 0, 1].into_iter().filter(move |&value| span.contains(value))
}

fn over_corners(operation: Operation, a: Span, b: Span) -> Option<Span> {
    hull(corners(a).flat_map(|a| corners(b).filter_map(move |b| operation.of(a, b))).map(Span::of))
}

fn magnitude(span: Span) -> i128 {
    span.least.abs().max(span.most.abs())
}

fn around_zero(magnitude: i128) -> Span {
    Span::new(-magnitude, magnitude)
}

/// Bounds on the result of an operation.
pub(crate) fn reach(operation: Operation, a: Span, b: Span) -> Option<Span> {
    if let (Some(a), Some(b)) = (a.value(), b.value()) {
        return operation.of(a, b).map(Span::of);
    }
    match operation {
        Operation::Remainder => a.hull(Span::of(0)).meet(around_zero(magnitude(b) - 1)),
        Operation::Power => {
            let most = operation.of(magnitude(a).max(1), b.most.max(0)).unwrap_or(i128::MAX);
            let least = if a.least < 0 {
                -most
            } else if a.least > 0 && b.least >= 0 {
                operation.of(a.least, b.least).unwrap_or(0)
            } else {
                0
            };
            Some(Span::new(least, most))
        }
        _ => over_corners(operation, a, b),
    }
}

fn factor(span: &mut Span, other: Span, product: Span) -> Option<()> {
    if other.contains(0) && product.contains(0) {
        return Some(());
    }
    confine(span, over_corners(Operation::Quotient, product, other)?)
}

fn operation(operation: Operation, [a, b, result]: &mut [Span; 3]) -> Option<()> {
    confine(result, reach(operation, *a, *b)?)?;
    match operation {
        Operation::Absolute => {
            confine(a, around_zero(magnitude(*result)))?;
            confine(b, *a)
        }
        Operation::Quotient => confine(a, around_zero((magnitude(*result) + 1) * magnitude(*b))),
        Operation::Times => {
            factor(b, *a, *result)?;
            factor(a, *b, *result)
        }
        Operation::Remainder | Operation::Power => Some(()),
    }
}

fn extreme(sign: i128, result: &mut Span, items: &mut [Span]) -> Option<()> {
    let greatest = items.iter().map(|item| item.scaled(sign)).reduce(Span::greater)?;
    confine(result, greatest.scaled(sign))?;
    let not_past = Span::at_most(result.scaled(sign).most).scaled(sign);
    items.iter_mut().try_for_each(|item| confine(item, not_past))
}

fn element(first: i128, index: &mut Span, result: &mut Span, items: &mut [Span]) -> Option<()> {
    let fitting = || {
        let indexed = (first..).zip(&*items);
        indexed.filter(|(at, item)| index.contains(*at) && item.meet(*result).is_some())
    };
    let indices = hull(fitting().map(|(at, _)| Span::of(at)))?;
    let values = hull(fitting().map(|(_, &item)| item))?;
    *index = indices;
    confine(result, values)?;
    if let Some(at) = index.value() {
        items[(at - first) as usize] = *result;
    }
    Some(())
}

fn table(rows: &[Vec<i128>], spans: &mut [Span]) -> Option<()> {
    let from = &rows[rows.partition_point(|row| row[0] < spans[0].least)..];
    let near = &from[..from.partition_point(|row| row[0] <= spans[0].most)];
    let fits = |row: &[i128]| row.iter().zip(&*spans).all(|(&value, span)| span.contains(value));
    let fitting = Vec::from_iter(near.iter().filter(|row| fits(row)));
    for (place, span) in spans.iter_mut().enumerate() {
        *span = hull(fitting.iter().map(|row| Span::of(row[place])))?;
    }
    Some(())
}

impl Rule {
    /// Narrows the bounds of the arguments, none of which is empty. Gives `None` if there is no
    /// solution within them, and is exact where each has one value.
    pub(crate) fn narrow(&self, spans: &mut [Span]) -> Option<()> {
        match (self, &mut *spans) {
            (Self::Sum(rule), spans) => sum(rule, spans)?,
            (Self::Operation(kind), spans) => operation(*kind, spans.try_into().ok()?)?,
            (Self::Extreme { sign }, [result, items @ ..]) => extreme(*sign, result, items)?,
            (Self::Element { first }, [at, result, items @ ..]) => {
                element(*first, at, result, items)?
            }
            (Self::Table(rows), spans @ [_, ..]) => table(rows, spans)?,
            _ => {}
        }
        let is_open = spans.iter().any(|span| span.value().is_none());
        (is_open || self.holds(spans)).then_some(())
    }
}
