//! Counting the solutions of a diagram that use each value a given number of times.
//!
//! Each node holds a sorted list of the multisets that lead to it, with their counts. Taking a
//! value adds one constant to every key, which keeps a list sorted, so lists are merged and never
//! hashed. One such sweep comes from each end, and they meet where the lists would be longest.
//! `Manager::count`, with the stock in its states, does not reach the 7×7 boards that this does.

use pleach_core::{BigUint, Charge, Error, Layered, Manager, Mdd, Result};

use super::Trees;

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
        let too_large = Error::too_large("bits in a stock", u64::BITS.into());
        (shift <= u64::BITS).then(field).ok_or(too_large)
    };
    stock.iter().map(field).collect()
}

/// Entries whose room is charged to the memory limit before it is taken.
struct Entries {
    list: Vec<Entry>,
    charge: Charge,
}

impl Entries {
    fn new(manager: &Manager) -> Self {
        Self { list: Vec::new(), charge: manager.limits().memory().charge() }
    }

    fn reserve(&mut self, more: usize) -> Result<()> {
        let len = self.list.len();
        if len + more > self.list.capacity() {
            let capacity = len + more.max(len / 8);
            self.charge.set(capacity * size_of::<Entry>())?;
            self.list.try_reserve_exact(capacity - len).map_err(|_| Error::OutOfMemory)?;
        }
        Ok(())
    }
}

/// An edge in the direction of a sweep, between nodes that are counted within their layers.
struct Link {
    from: u32,
    to: u32,
    field: Field,
}

/// The list of each node of one layer.
struct Lists {
    entries: Entries,
    ends: Vec<usize>,
}

impl Lists {
    /// The layer of the root, or of the sink.
    fn start(manager: &Manager) -> Self {
        let mut entries = Entries::new(manager);
        entries.list.push(Entry { used: 0, paths: 1 });
        Self { entries, ends: vec![1] }
    }

    fn of(&self, node: usize) -> &[Entry] {
        let start = if node == 0 { 0 } else { self.ends[node - 1] };
        &self.entries.list[start..self.ends[node]]
    }

    /// The next layer, along links that reach each of its nodes.
    fn follow(&self, manager: &Manager, mut links: Vec<Link>) -> Result<Self> {
        let mut next = Self { entries: Entries::new(manager), ends: Vec::new() };
        let (mut merged, mut spare) = (Entries::new(manager), Entries::new(manager));
        links.sort_by_key(|link| (link.to, self.of(link.from as usize).len()));
        for links in links.chunk_by(|a, b| a.to == b.to) {
            manager.limits().check()?;
            merged.list.clear();
            for link in links {
                let source = self.of(link.from as usize);
                spare.list.clear();
                spare.reserve(merged.list.len() + source.len())?;
                merge(&merged.list, source, link.field, &mut spare.list)?;
                std::mem::swap(&mut merged, &mut spare);
            }
            debug_assert!(merged.list.is_sorted_by(|a, b| a.used < b.used));
            next.entries.reserve(merged.list.len())?;
            next.entries.list.extend_from_slice(&merged.list);
            next.ends.push(next.entries.list.len());
        }
        Ok(next)
    }
}

/// Writes `so_far` together with those of `source` that can take one more of a value.
fn merge(mut so_far: &[Entry], source: &[Entry], field: Field, out: &mut Vec<Entry>) -> Result<()> {
    for entry in source.iter().filter(|entry| entry.used & field.mask != field.full) {
        let mut taken = Entry { used: entry.used + field.one, ..*entry };
        while let [first, rest @ ..] = so_far
            && first.used <= taken.used
        {
            if first.used < taken.used {
                out.push(*first);
            } else {
                let paths = taken.paths.checked_add(first.paths);
                taken.paths =
                    paths.ok_or_else(|| Error::too_large("paths with one stock", u64::MAX))?;
            }
            so_far = rest;
        }
        out.push(taken);
    }
    out.extend_from_slice(so_far);
    Ok(())
}

/// The boards of `trees` that use each tile `t` exactly `stock[t]` times.
pub(super) fn count_with_stock(manager: &Manager, trees: &Trees, stock: &[u32]) -> Result<BigUint> {
    let (diagram, vars) = (Mdd::build(manager, trees)?, &trees.cells);
    if diagram.is_empty() {
        return Ok(BigUint::ZERO);
    }
    let snapshot = diagram.within(&manager.limits().budget()).snapshot_over(vars)?;
    let memory = manager.limits().memory();
    let layered = Layered::new(&snapshot, memory.available() / Layered::BYTES_PER_EDGE)?;
    let _charge = memory.reserve(layered.edges().len() * Layered::BYTES_PER_EDGE)?;
    let fields = fields(stock)?;
    drop(snapshot);

    let (mut upper, mut lower) = (Lists::start(manager), Lists::start(manager));
    let (mut top, mut bottom) = (0, vars.len());
    while top < bottom {
        manager.limits().report("counting", top + vars.len() - bottom, vars.len());
        let goes_down = upper.entries.list.len() <= lower.entries.list.len();
        let layer = if goes_down { top } else { bottom - 1 };
        let edges = layered.edges()[layered.layer(layer)].iter().map(|edge| {
            let from = edge.from - layered.nodes(layer).start;
            let to = edge.to - layered.nodes(layer + 1).start;
            let field = fields.get(edge.value as usize).copied().unwrap_or_default();
            if goes_down { Link { from, to, field } } else { Link { from: to, to: from, field } }
        });
        if goes_down {
            (upper, top) = (upper.follow(manager, edges.collect())?, top + 1);
        } else {
            (lower, bottom) = (lower.follow(manager, edges.collect())?, bottom - 1);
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
