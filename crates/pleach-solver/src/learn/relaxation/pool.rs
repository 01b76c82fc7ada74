//! All rows that are known to hold, in whole numbers. The simplex method has only those that have mattered lately.

use num_integer::Integer;
use pleach_base::{Map, Span, hash_of};
use pleach_sat::Lit;

use crate::learn::store::History;
use crate::learn::terms::{Atom, base_of};

/// A row is dropped if its terms can add up to more than this. Doubles could not tell its sums apart.
const MAX_SIZE: i128 = 1 << 50;

/// A column and its factor.
pub(super) type Entry = (u32, i128);

/// A span plus a number. An end that is endless stays so.
pub(super) fn shifted(span: Span, by: i128) -> Span {
    let end = |end: i128| if end.abs() == Span::ENDLESS.most { end } else { end + by };
    Span::new(end(span.least), end(span.most))
}

pub(super) struct Row {
    /// By column.
    pub(super) entries: Box<[(u32, i64)]>,
    /// Both ends are finite: where it has no limit, that is what its terms can reach.
    pub(super) sums: Span,
    /// The size of its greatest factor, and its length as a vector.
    pub(super) largest: f64,
    pub(super) norm: f64,
    pub(super) is_active: bool,
}

impl Row {
    pub(super) fn sum_at(&self, values: &[f64]) -> f64 {
        self.entries.iter().map(|&(column, factor)| factor as f64 * values[column as usize]).sum()
    }

    /// How far a point is outside of it.
    pub(super) fn distance(&self, values: &[f64]) -> f64 {
        let sum = self.sum_at(values);
        (sum - self.sums.most as i64 as f64).max(self.sums.least as i64 as f64 - sum) / self.norm
    }
}

#[derive(Default)]
pub(super) struct Pool {
    /// For each column: its atom, which is not negated, and its bounds on level 0. One with no atom is an edge of a diagram.
    pub(super) atoms: Vec<Option<Atom>>,
    pub(super) spans: Vec<Span>,
    columns: Map<Atom, u32>,
    pub(super) rows: Vec<Row>,
    /// For a hash of entries: the last row that has it.
    alike: Map<u64, usize>,
    /// The entries of all rows.
    pub(super) size: usize,
}

impl Pool {
    pub(super) fn bytes(&self) -> usize {
        16 * self.size + 150 * self.rows.len() + 100 * self.atoms.len()
    }

    pub(super) fn add_edge(&mut self) -> u32 {
        self.atoms.push(None);
        self.spans.push(Span::new(0, 1));
        self.atoms.len() as u32 - 1
    }

    /// The column of an atom if it has one, and the sign that the atom has there.
    pub(super) fn find(&self, atom: Atom) -> Option<Entry> {
        let (atom, sign) = if atom.is_negated() { (-atom, -1) } else { (atom, 1) };
        Some((*self.columns.get(&atom)?, sign))
    }

    /// A multiple of an atom, which gets a column if it has none.
    pub(super) fn entry(&mut self, factor: i128, atom: Atom, root: History<'_>) -> Entry {
        let (atom, factor) = if atom.is_negated() { (-atom, -factor) } else { (atom, factor) };
        let column = self.columns.entry(atom).or_insert_with(|| {
            self.atoms.push(Some(atom));
            self.spans.push(span_of(atom, root));
            self.atoms.len() as u32 - 1
        });
        (*column, factor)
    }

    /// On level 0: takes the bounds that the atoms have now.
    pub(super) fn narrow(&mut self, root: History<'_>) {
        for (span, atom) in self.spans.iter_mut().zip(&self.atoms) {
            *span = atom.map_or(*span, |atom| span_of(atom, root));
        }
    }

    pub(super) fn reach(&self, entries: &[Entry]) -> Span {
        let spans =
            entries.iter().map(|&(column, factor)| self.spans[column as usize].scaled(factor));
        spans.fold(Span::of(0), Span::plus)
    }

    /// What the sizes of the terms can add up to.
    pub(super) fn size_of(&self, entries: &[Entry]) -> i128 {
        let size = |&(column, factor): &Entry| {
            let Span { least, most } = self.spans[column as usize];
            factor.saturating_abs().saturating_mul(most.max(-least).max(1))
        };
        entries.iter().map(size).fold(0, i128::saturating_add)
    }

    /// Sorts and merges the entries, and takes those of fixed columns out. Returns their sum.
    fn tidy(&self, entries: &mut Vec<Entry>) -> i128 {
        entries.sort_unstable_by_key(|entry| entry.0);
        entries.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        let mut fixed = 0;
        entries.retain(|&(column, factor)| {
            let value = self.spans[column as usize].value();
            fixed += factor * value.unwrap_or(0);
            value.is_none() && factor != 0
        });
        fixed
    }

    /// Where one step of a column from its worst end already satisfies an upper limit, a smaller factor says more. Returns the
    /// new limit.
    fn tighten(&self, entries: &mut [Entry], mut most: i128) -> i128 {
        let excess = self.reach(entries).most - most;
        for (column, factor) in entries.iter_mut().filter(|entry| entry.1.abs() > excess) {
            let smaller = excess * factor.signum();
            most -= self.spans[*column as usize].scaled(*factor - smaller).most;
            *factor = smaller;
        }
        most
    }

    /// Adds that a sum is within `sums`, unless that says nothing or is too large. Returns the row that says it.
    pub(super) fn add(&mut self, mut entries: Vec<Entry>, sums: Span) -> Option<usize> {
        if self.size_of(&entries) > MAX_SIZE {
            return None;
        }
        let fixed = self.tidy(&mut entries);
        let reach = self.reach(&entries);
        let mut sums = shifted(sums, -fixed).meet(reach).filter(|&sums| sums != reach)?;
        let negate = |entries: &mut [Entry], sums: Span| {
            for entry in entries {
                entry.1 = -entry.1;
            }
            sums.scaled(-1)
        };
        if sums.most == reach.most {
            sums = negate(&mut entries, sums);
        }
        if sums.least == self.reach(&entries).least {
            sums = Span::at_most(self.tighten(&mut entries, sums.most));
        }
        if entries[0].1 < 0 {
            sums = negate(&mut entries, sums);
        }
        let divisor = entries.iter().fold(0i64, |all, entry| all.gcd(&(entry.1 as i64)));
        let sums = sums.meet(self.reach(&entries))?.divided(divisor.into());
        let divided = entries.iter().map(|&(column, factor)| (column, factor as i64 / divisor));
        (!sums.is_empty()).then(|| self.insert(divided.collect(), sums))
    }

    fn insert(&mut self, entries: Box<[(u32, i64)]>, sums: Span) -> usize {
        let last = self.alike.entry(hash_of(&entries)).or_insert(self.rows.len());
        if let Some(row) = self.rows.get_mut(*last).filter(|row| row.entries == entries)
            && let Some(both) =
                row.sums.meet(sums).filter(|&both| !row.is_active || both == row.sums)
        {
            row.sums = both;
            return *last;
        }
        *last = self.rows.len();
        let factors = || entries.iter().map(|entry| entry.1.abs() as f64);
        let widths =
            entries.iter().map(|entry| (self.spans[entry.0 as usize].size() as u64 - 1) as f64);
        let norm =
            factors().zip(widths).map(|(size, width)| size * size * width).sum::<f64>().sqrt();
        self.size += entries.len();
        self.rows.push(Row {
            largest: factors().fold(1.0, f64::max),
            norm,
            entries,
            sums,
            is_active: false,
        });
        *last
    }
}

fn span_of(atom: Atom, root: History<'_>) -> Span {
    Span::new(root.root_of(atom).into(), (-root.root_of(-atom)).into())
}

/// A row in the making.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) entries: Vec<Entry>,
    constant: i128,
}

impl Draft {
    /// Adds `factor` where a literal is true, given the literal as an entry of the pool.
    pub(super) fn add_literal(&mut self, factor: i128, literal: Lit, (column, sign): Entry) {
        self.entries.push((column, sign * factor));
        self.constant -= factor * i128::from(base_of(literal));
    }

    /// Adds that it is within `sums`.
    pub(super) fn finish(self, sums: Span, pool: &mut Pool) -> Option<usize> {
        pool.add(self.entries, shifted(sums, -self.constant))
    }
}
