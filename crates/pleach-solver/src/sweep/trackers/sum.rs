//! A sum remembers its partial sum. Sums that start with the same terms share that, as a trie does.
//!
//! Two sets are worked out backwards for each prefix. One has the partial sums that may still be completed. The other has the
//! *breaks*: each `p` whose completions may differ from those of `p + 1`. Partial sums with no break between them are merged.

use std::cmp::{Ordering, Reverse};

use pleach_base::{Map, Ranges, Span};
use pleach_core::Result;

use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::net::{Image, Sum, Term};
use crate::sweep::plan::{Planner, TRACKER_STEPS};

/// Those sets keep up to so many spans, and a term's values up to the second number. More would merge a few more states near
/// the end of a sum, but planning takes time for their product.
const MAX_SPANS: usize = 16;
const MAX_TERM_SPANS: usize = 4;

/// Past every sum, and far from the ends of `i128`.
const FAR: Span = Span::new(-1 << 100, 1 << 100);

/// A superset with at most so many spans, which keeps the widest gaps.
fn coarsened(ranges: Ranges, most: usize) -> Ranges {
    let spans = ranges.spans();
    if spans.len() <= most {
        return ranges;
    }
    let mut gaps =
        Vec::from_iter(spans.windows(2).map(|pair| Span::new(pair[0].most + 1, pair[1].least - 1)));
    gaps.sort_by_key(|gap| Reverse(gap.size()));
    Ranges::from_iter(gaps.into_iter().take(most - 1)).complement().within(ranges.hull()).collect()
}

/// The numbers from which a term can lead into `set`, and perhaps more.
fn before(set: &Ranges, term: &Ranges) -> Ranges {
    let from = |&span: &Span| term.spans().iter().map(move |value| span.plus(value.scaled(-1)));
    coarsened(set.spans().iter().flat_map(from).collect(), MAX_SPANS)
}

fn union(a: &Ranges, b: &Ranges) -> Ranges {
    a.spans().iter().chain(b.spans()).copied().collect()
}

/// What becomes of some partial sums.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Rejected,
    Kept,
    MergedInto(i64),
}

/// The fate of the partial sums after the piece before it, and up to `most`.
#[derive(Clone, Copy)]
struct Piece {
    most: i64,
    fate: Fate,
}

/// The pieces for all numbers, where only those of `reach` occur, and the bounds of what they leave.
fn pieces(feasible: &Ranges, breaks: &Ranges, reach: Span) -> (Vec<Piece>, Span) {
    let (mut pieces, mut left) = (Vec::<Piece>::new(), None::<Span>);
    let possible = feasible.clip(reach).unwrap_or(Span::EMPTY);
    let mut push = |most: i128, fate: Fate| {
        pieces.pop_if(|last| last.fate == fate);
        pieces.push(Piece { most: most as i64, fate });
    };
    let mut end = i128::from(i64::MIN);
    for span in feasible.within(reach) {
        if span.least > end + 1 {
            push(span.least - 1, Fate::Rejected);
        }
        let mut least = span.least;
        while least <= span.most {
            // A class of partial sums is merged into its least, so a number just after a break stays as it is.
            let next = breaks.spans().partition_point(|other| other.least < least);
            let class =
                next.checked_sub(1).map_or(possible.least, |last| breaks.spans()[last].most + 1);
            let (most, fate, outcome);
            if next > 0 && least <= class {
                most = class.min(span.most);
                (fate, outcome) = (Fate::Kept, Span::new(least, most));
            } else {
                let merged = class.max(possible.least);
                most = breaks.spans().get(next).map_or(span.most, |next| next.least.min(span.most));
                (fate, outcome) = (Fate::MergedInto(merged as i64), Span::of(merged));
            }
            push(most, fate);
            left = Some(left.map_or(outcome, |left| left.hull(outcome)));
            least = most + 1;
        }
        end = span.most;
    }
    push(i64::MAX.into(), Fate::Rejected);
    (pieces, left.unwrap_or(Span::of(0)))
}

struct Add {
    from: Cell,
    image: Image,
    /// The statuses that add to the term if the value is 1, with what each adds.
    extras: Vec<(Cell, std::sync::Arc<[i64]>)>,
    modulus: Option<i64>,
    pieces: Vec<Piece>,
    to: Cell,
}

impl Tracker for Add {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let mut start = step.get(self.from);
        if !self.extras.is_empty() && step.choice.rank == 1 {
            start += self
                .extras
                .iter()
                .map(|(status, extra)| extra[step.get(*status) as usize])
                .sum::<i64>();
        }
        let mut sum = start + self.image.at(step.choice);
        if let Some(modulus) = self.modulus {
            sum = sum.rem_euclid(modulus);
            start = sum - self.image.at(step.choice);
        }
        let place = self.pieces.partition_point(|piece| piece.most < sum);
        let Piece { mut most, fate } = self.pieces[place];
        match fate {
            Fate::Rejected => {}
            Fate::Kept => step.set(self.to, sum),
            Fate::MergedInto(merged) => step.set(self.to, merged),
        }
        let holds = fate != Fate::Rejected;
        if !step.is_wide || !self.extras.is_empty() {
            return step.verdict(holds);
        }
        let mut least = place.checked_sub(1).map_or(i64::MIN, |last| self.pieces[last].most + 1);
        if let Some(modulus) = self.modulus {
            (least, most) = (least.max(0), most.min(modulus - 1));
        }
        let (least, most) = (least.saturating_sub(start), most.saturating_sub(start));
        Verdict { holds, until: self.image.stays_within(step.choice, least, most) }
    }

    fn cost(&self) -> usize {
        2 + self.extras.len()
    }
}

/// A node of the trie.
struct Prefix {
    parent: Option<usize>,
    last: Term,
    /// The values of that term.
    range: Ranges,
    modulus: Option<i64>,
    feasible: Ranges,
    /// The breaks of the sums that end here, and those of the longer ones.
    own_breaks: Ranges,
    later_breaks: Ranges,
    /// Whether some longer sum can be too small, and whether one can be too large.
    is_limited: [bool; 2],
}

/// The terms in the order of their nodes, and the sums that they may have. Both are negated if the first term falls, so
/// that `a - b` and `b - a` are one prefix.
fn arranged(planner: &Planner<'_>, sum: &Sum) -> Result<(Vec<Term>, Ranges)> {
    let (mut terms, mut allowed) = (sum.terms.clone(), Ranges::from_iter(sum.allowed.within(FAR)));
    terms.sort_by_key(|term| planner.node_of(term.var));
    if planner.net.term_range(&terms[0]).hull().most <= 0 {
        for Term { var, image, extras } in &mut terms {
            *image = Image::sum(planner.net.values(*var), &[(-1, image)], 0)?;
            for (_, extra) in extras {
                *extra = extra.iter().map(|number| -number).collect();
            }
        }
        allowed = allowed.spans().iter().map(|span| span.scaled(-1)).collect();
    }
    if let Some(modulus) = sum.modulus {
        allowed = Ranges::of([allowed.hull().least.rem_euclid(modulus.into())]);
    }
    Ok((terms, allowed))
}

/// The trie of the sums, with each prefix after its parent.
fn trie(planner: &mut Planner<'_>, sums: &[&Sum]) -> Result<Vec<Prefix>> {
    let (mut prefixes, mut places) = (Vec::new(), Map::default());
    let (all, none) = (Ranges::from(FAR), Ranges::default());
    for sum in sums {
        let ((terms, allowed), mut parent) = (arranged(planner, sum)?, None);
        let mut reach = Span::of(0);
        for term in terms {
            let (known, table_bytes) = (prefixes.len(), term.image.bytes());
            let place =
                places.entry((parent, sum.modulus, term)).or_insert_with_key(|(_, _, term)| {
                    prefixes.push(Prefix {
                        parent,
                        range: planner.net.term_range(term),
                        last: term.clone(),
                        modulus: sum.modulus,
                        feasible: all.clone(),
                        own_breaks: none.clone(),
                        later_breaks: none.clone(),
                        is_limited: [false; 2],
                    });
                    known
                });
            (parent, reach) = (Some(*place), reach.plus(prefixes[*place].range.hull()));
            let bytes = if *place == known { 3 * size_of::<Prefix>() + table_bytes } else { 0 };
            planner.spend(20 + (table_bytes + bytes) / 8, bytes)?;
        }
        let end = &mut prefixes[parent.expect("a relation has a variable")];
        let breaks =
            Ranges::of(allowed.spans().iter().flat_map(|span| [span.least - 1, span.most]));
        end.feasible = end.feasible.intersection(&allowed);
        end.own_breaks = union(&end.own_breaks, &breaks);
        let span = allowed
            .within(reach)
            .next()
            .filter(|_| sum.modulus.is_none() && allowed.within(reach).count() == 1);
        let is_limited =
            span.map_or([true; 2], |span| [span.least > reach.least, span.most < reach.most]);
        let mut shorter = end.parent;
        while let Some(prefix) = shorter.map(|place| &mut prefixes[place]) {
            prefix.is_limited = [0, 1].map(|side| prefix.is_limited[side] || is_limited[side]);
            shorter = prefix.parent;
        }
    }
    for place in (0..prefixes.len()).rev() {
        let prefix = &prefixes[place];
        let Some(parent) = prefix.parent else { continue };
        planner.spend(2 * TRACKER_STEPS + 16 * prefix.feasible.spans().len(), 0)?;
        let (mut feasible, mut breaks) = (all.clone(), all.clone());
        if prefix.modulus.is_none() {
            let term = coarsened(prefix.range.clone(), MAX_TERM_SPANS);
            feasible = before(&prefix.feasible, &term);
            breaks = before(&union(&prefix.own_breaks, &prefix.later_breaks), &term);
        }
        let parent = &mut prefixes[parent];
        parent.feasible = parent.feasible.intersection(&feasible);
        parent.later_breaks = coarsened(union(&parent.later_breaks, &breaks), MAX_SPANS);
    }
    Ok(prefixes)
}

/// What is known of the number that a prefix leaves in its cell.
#[derive(Clone, Copy)]
struct Partial {
    cell: Cell,
    bounds: Span,
    /// About how many numbers it can be, and what those are all multiples of.
    size: f64,
    stride: i128,
}

pub(super) fn plan(planner: &mut Planner<'_>, sums: &[&Sum]) -> Result<()> {
    let start = Partial { cell: Cell::ZERO, bounds: Span::of(0), size: 1.0, stride: 0 };
    let mut partials = Vec::<Partial>::new();
    for Prefix { parent, last, range, modulus, feasible, later_breaks, is_limited, .. } in
        trie(planner, sums)?
    {
        let (node, earlier) =
            (planner.node_of(last.var), parent.map_or(start, |parent| partials[parent]));
        let reach = match modulus {
            Some(modulus) => Span::new(0, i128::from(modulus) - 1),
            None => earlier.bounds.plus(range.hull()),
        };
        let (pieces, bounds) = pieces(&feasible, &later_breaks, reach);
        let step = last.image.slope().filter(|_| last.extras.is_empty()).unwrap_or(1);
        let stride = num_integer::gcd(earlier.stride, step.into());
        let classes = later_breaks.within(bounds).map(Span::size).sum::<u128>() + 1;
        let multiples = bounds.size() / stride.max(1) as u128 + 1;
        let mut term_size = range.size();
        if last.extras.is_empty() {
            term_size = term_size.min(planner.net.values(last.var).size() as u128);
        }
        let size = (earlier.size * term_size as f64).min(classes.min(multiples) as f64);
        let (from, to) = (planner.read(node, earlier.cell), planner.write(node, bounds, size));
        let safe_side = match is_limited {
            [false, true] => Some(Ordering::Less),
            [true, false] => Some(Ordering::Greater),
            _ => None,
        };
        planner.set_safe_side(to, safe_side);
        partials.push(Partial { cell: to, bounds, size, stride });
        let status = |(var, extra)| (planner.read(node, planner.statuses[&var]), extra);
        let extras = last.extras.into_iter().map(status).collect();
        planner.spend(pieces.len(), size_of_val(&pieces[..]))?;
        planner.add(node, Add { from, image: last.image, extras, modulus, pieces, to })?;
    }
    Ok(())
}
