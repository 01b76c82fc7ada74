//! Counting the solutions of a diagram that use each value a given number of times.
//!
//! Each node holds a sorted list of the multisets that lead to it, with their counts. Taking a
//! value adds one constant to every key, which keeps a list sorted, so lists are merged and never
//! hashed. One such sweep comes from each end, and they meet where the lists would be longest.

use pleach_base::Buffer;
use pleach_core::{BigUint, Error, Manager, Mdd, Result, Var};

use crate::model::layered::Layered;

/// A multiset, as a field of bits for each value, and the number of paths that use it.
#[derive(Clone, Copy)]
struct Entry {
    used: u64,
    paths: u64,
}

/// Where one value is counted in a multiset.
#[derive(Clone, Copy, Default)]
struct Field {
    one: u64,
    mask: u64,
    /// The field when the whole stock of the value is used.
    full: u64,
}

fn fields(stock: &[u32]) -> Result<Vec<Field>> {
    let mut shift = 0;
    let field = |&count: &u32| {
        let (one, bits) = (1u64.unbounded_shl(shift), u32::BITS - count.leading_zeros());
        shift += bits;
        let field = || Field { one, mask: one * ((1 << bits) - 1), full: one * u64::from(count) };
        (shift <= u64::BITS)
            .then(field)
            .ok_or(Error::too_large("bits in a stock", u64::BITS.into()))
    };
    stock.iter().map(field).collect()
}

/// The list of each node of one layer.
struct Lists {
    entries: Buffer<Entry>,
    ends: Vec<usize>,
}

impl Lists {
    /// The layer of the root, or of the sink.
    fn start(manager: &Manager) -> Result<Self> {
        let mut entries = Buffer::new(manager.limits().memory());
        entries.push(Entry { used: 0, paths: 1 })?;
        Ok(Self { entries, ends: vec![1] })
    }

    fn of(&self, node: usize) -> &[Entry] {
        &self.entries[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    /// The next layer, along arcs `(to, from, value)` that reach each of its nodes.
    fn follow(&self, manager: &Manager, mut arcs: Vec<(u32, u32, Field)>) -> Result<Self> {
        let [mut entries, mut merged, mut spare] =
            [(); 3].map(|()| Buffer::new(manager.limits().memory()));
        let mut ends = Vec::new();
        arcs.sort_by_key(|&(to, from, _)| (to, self.of(from as usize).len()));
        for arcs in arcs.chunk_by(|a, b| a.0 == b.0) {
            manager.limits().check()?;
            merged.clear();
            for &(_, from, field) in arcs {
                merge(&merged, self.of(from as usize), field, &mut spare)?;
                std::mem::swap(&mut merged, &mut spare);
            }
            entries.extend(merged.iter().copied())?;
            ends.push(entries.len());
        }
        Ok(Self { entries, ends })
    }
}

/// Writes `so_far` together with those of `source` that can take one more of a value.
fn merge(
    mut so_far: &[Entry],
    source: &[Entry],
    field: Field,
    out: &mut Buffer<Entry>,
) -> Result<()> {
    out.clear();
    for entry in source.iter().filter(|entry| entry.used & field.mask != field.full) {
        let mut taken = Entry { used: entry.used + field.one, ..*entry };
        while let Some((first, rest)) =
            so_far.split_first().filter(|(first, _)| first.used <= taken.used)
        {
            if first.used < taken.used {
                out.push(*first)?;
            } else {
                let paths = taken.paths.checked_add(first.paths);
                taken.paths =
                    paths.ok_or_else(|| Error::too_large("paths with one stock", u64::MAX))?;
            }
            so_far = rest;
        }
        out.push(taken)?;
    }
    out.extend(so_far.iter().copied())
}

/// The solutions of `diagram` over `vars` that use each value `v` exactly `stock[v]` times.
pub fn count_with_stock(
    manager: &Manager,
    diagram: &Mdd,
    vars: &[Var],
    stock: &[u32],
) -> Result<BigUint> {
    if diagram.is_empty() {
        return Ok(BigUint::ZERO);
    }
    let snapshot = diagram.within(&manager.limits().budget()).snapshot_over(vars)?;
    let max_arcs = manager.limits().memory().available() / Layered::BYTES_PER_ARC;
    let layered = Layered::new(&snapshot, max_arcs)
        .ok_or(Error::too_large("edges in memory", max_arcs as u64))?;
    let (_charge, fields) = (
        manager.limits().memory().reserve(layered.arcs.len() * Layered::BYTES_PER_ARC)?,
        fields(stock)?,
    );
    drop(snapshot);

    let (mut upper, mut lower) = (Lists::start(manager)?, Lists::start(manager)?);
    let (mut top, mut bottom) = (0, vars.len());
    while top < bottom {
        manager.limits().report("counting", top + vars.len() - bottom, vars.len());
        let goes_down = upper.entries.len() <= lower.entries.len();
        let layer = if goes_down { top } else { bottom - 1 };
        let arcs = layered.arcs[layered.layer(layer)].iter().map(|arc| {
            let (from, to) =
                (arc.from - layered.first_nodes[layer], arc.to - layered.first_nodes[layer + 1]);
            let field = fields.get(arc.slot as usize).copied().unwrap_or_default();
            if goes_down { (to, from, field) } else { (from, to, field) }
        });
        if goes_down {
            (upper, top) = (upper.follow(manager, arcs.collect())?, top + 1);
        } else {
            (lower, bottom) = (lower.follow(manager, arcs.collect())?, bottom - 1);
        }
    }

    let (whole, mut count) = (fields.iter().map(|field| field.full).sum::<u64>(), BigUint::ZERO);
    for node in 0..upper.ends.len() {
        manager.limits().check()?;
        let mut below =
            lower.of(node).iter().rev().map(|entry| (whole - entry.used, entry.paths)).peekable();
        for above in upper.of(node) {
            while let Some((left, paths)) = below.next_if(|&(left, _)| left <= above.used) {
                count +=
                    u128::from(left == above.used) * u128::from(paths) * u128::from(above.paths);
            }
        }
    }
    Ok(count)
}
