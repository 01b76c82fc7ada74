//! All-different by matching, for more values than the lattice holds.
//!
//! With each cell matched to a value, a cell can take another value if that value's owner can move
//! on in turn, until a free value is reached or the first cell's own comes round again.

use pleach_base::bits::size;

const NOBODY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Workspace {
    /// The cell that each value is matched to, and the cell from which a search reached it.
    owners: Vec<u32>,
    came_from: Vec<u32>,
    cells: Vec<u32>,
    sets: Vec<u64>,
}

/// Sets of values of `words` words each. Inlining turns the loops into one step where that is 1.
struct Graph<'a> {
    words: usize,
    domains: &'a mut [u64],
    matched: &'a mut [u32],
}

#[inline(always)]
fn has(set: &[u64], value: u32) -> bool {
    set.get(value as usize / 64).is_some_and(|word| word >> (value % 64) & 1 == 1)
}

#[inline(always)]
fn insert_if(set: &mut [u64], value: u32, condition: bool) {
    let word = if set.len() == 1 { 0 } else { value as usize / 64 };
    set[word] |= u64::from(condition) << (value % 64);
}

#[inline(always)]
fn first_outside(set: &[u64], other: &[u64]) -> Option<u32> {
    let word = set.iter().zip(other).position(|(a, b)| a & !b != 0)?;
    Some(word as u32 * 64 + (set[word] & !other[word]).trailing_zeros())
}

impl Graph<'_> {
    #[inline(always)]
    fn domain(&self, cell: u32) -> &[u64] {
        &self.domains[cell as usize * self.words..][..self.words]
    }

    /// Matches `start`, moving other cells along a shortest path to a value that is not `taken`.
    #[inline(always)]
    fn augment(
        &mut self,
        start: u32,
        taken: &mut [u64],
        seen: &mut [u64],
        work: Search<'_>,
    ) -> bool {
        let Search { owners, came_from, queue } = work;
        seen.fill(0);
        queue.clear();
        let (mut cell, mut next) = (start, 0);
        let mut value = loop {
            if let Some(free) = first_outside(self.domain(cell), taken) {
                break free;
            }
            while let Some(value) = first_outside(self.domain(cell), seen) {
                insert_if(seen, value, true);
                came_from[value as usize] = cell;
                queue.push(owners[value as usize]);
            }
            let Some(&owner) = queue.get(next) else { return false };
            (cell, next) = (owner, next + 1);
        };
        insert_if(taken, value, true);
        loop {
            owners[value as usize] = cell;
            value = std::mem::replace(&mut self.matched[cell as usize], value);
            if cell == start {
                return true;
            }
            cell = came_from[value as usize];
        }
    }

    /// Grows `into` by the values whose owners can move into it, and `from` by the values that its
    /// owners can move to, until neither grows.
    #[inline(always)]
    fn close(&self, cells: &[u32], into: &mut [u64], from: &mut [u64]) {
        let mut before = 0;
        while before != size(into) + size(from) {
            before = size(into) + size(from);
            for &cell in cells {
                let (domain, value) = (self.domain(cell), self.matched[cell as usize]);
                insert_if(into, value, domain.iter().zip(&*into).any(|(a, b)| a & b != 0));
                let moves = u64::from(has(from, value)).wrapping_neg();
                for (from, word) in from.iter_mut().zip(domain) {
                    *from |= word & moves;
                }
            }
        }
    }

    /// Confines the cells that are matched within `group` to it, and drops them from the list.
    #[inline(always)]
    fn confine(&mut self, cells: &mut Vec<u32>, group: &[u64]) {
        let mut left = 0;
        for index in 0..cells.len() {
            let cell = cells[index];
            let outside = !has(group, self.matched[cell as usize]);
            let domain = &mut self.domains[cell as usize * self.words..][..self.words];
            for (word, kept) in domain.iter_mut().zip(group) {
                *word &= kept | u64::from(outside).wrapping_neg();
            }
            cells[left] = cell;
            left += usize::from(outside);
        }
        cells.truncate(left);
    }
}

struct Search<'a> {
    owners: &'a mut [u32],
    came_from: &'a mut [u32],
    queue: &'a mut Vec<u32>,
}

/// Keeps in each domain, of `words` words, the values that some matching of all cells gives it.
/// `matched` is a guess at a matching, and becomes one. Returns false if there is none.
#[inline(always)]
pub(super) fn filter(
    words: usize,
    domains: &mut [u64],
    matched: &mut [u32],
    work: &mut Workspace,
) -> bool {
    let Workspace { owners, came_from, cells, sets } = work;
    if owners.len() < 64 * words {
        owners.resize(64 * words, 0);
        came_from.resize(64 * words, 0);
        sets.resize(2 * words, 0);
    }
    let mut one_word = [0; 2];
    let (into, from) =
        if words == 1 { &mut one_word[..] } else { &mut sets[..2 * words] }.split_at_mut(words);
    let count = matched.len() as u32;
    let mut graph = Graph { words, domains, matched };

    let taken = &mut *into;
    taken.fill(0);
    for cell in 0..count {
        let guess = graph.matched[cell as usize];
        if has(graph.domain(cell), guess) && !has(taken, guess) {
            insert_if(taken, guess, true);
            owners[guess as usize] = cell;
        } else {
            graph.matched[cell as usize] = NOBODY;
        }
    }
    for cell in 0..count {
        let search = Search { owners, came_from, queue: cells };
        if graph.matched[cell as usize] == NOBODY && !graph.augment(cell, taken, from, search) {
            return false;
        }
    }

    debug_assert!(!graph.matched.contains(&NOBODY));
    cells.clear();
    cells.extend(0..count);
    for word in into.iter_mut() {
        *word = !*word;
    }
    from.fill(0);
    graph.close(cells, into, from);
    graph.confine(cells, into);
    while let Some(&cell) = cells.first() {
        for set in [&mut *into, &mut *from] {
            set.fill(0);
            insert_if(set, graph.matched[cell as usize], true);
        }
        graph.close(cells, into, from);
        for (into, from) in into.iter_mut().zip(&*from) {
            *into &= from;
        }
        graph.confine(cells, into);
    }
    true
}
