//! A model's tables, and those that are made to answer a question about all members of a set in a few steps.

/// Numbers or sets, row after row. A list has one row.
pub(super) struct Table {
    /// The words of each entry.
    pub(super) entries: Vec<i64>,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) is_of_sets: bool,
    /// The least and the greatest number or member.
    pub(super) range: [i64; 2],
}

/// The words of a set.
pub(super) fn words_of(members: &[i64], words: usize) -> Vec<i64> {
    let mut set = vec![0; words];
    for &member in members {
        set[member as usize / 64] |= 1 << (member % 64);
    }
    set
}

/// Calls `visit` with each member of a set, from the least.
#[inline]
pub(super) fn for_each_member(set: &[i64], mut visit: impl FnMut(i64)) {
    for (first, &(mut word)) in (0..).step_by(64).zip(set) {
        while word != 0 {
            visit(first + i64::from(word.trailing_zeros()));
            word &= word.wrapping_sub(1);
        }
    }
}

impl Table {
    pub(super) fn of_numbers([rows, columns]: [usize; 2], entries: Vec<i64>) -> Self {
        let range =
            [entries.iter().min(), entries.iter().max()].map(|end| end.copied().unwrap_or(0));
        Self { entries, rows, columns, is_of_sets: false, range }
    }

    pub(super) fn of_sets([rows, columns]: [usize; 2], sets: &[Vec<i64>], words: usize) -> Self {
        let range = [0, sets.iter().flatten().max().copied().unwrap_or(-1)];
        Self {
            entries: sets.iter().flat_map(|set| words_of(set, words)).collect(),
            rows,
            columns,
            is_of_sets: true,
            range,
        }
    }
}

/// For each byte of a set: the sum of a list's entries for each of its 256 values.
pub(super) struct ByteSums(Vec<[i64; 256]>);

impl ByteSums {
    /// There is none if a sum could pass 64 bits.
    pub(super) fn new(entries: &[i64]) -> Option<Self> {
        entries.iter().try_fold(0i64, |sum, entry| sum.checked_add(entry.checked_abs()?))?;
        let sums = |entries: &[i64]| {
            std::array::from_fn(|byte| {
                (0..)
                    .zip(entries)
                    .filter(|(bit, _)| byte >> bit & 1 == 1)
                    .map(|(_, entry): (u32, _)| entry)
                    .sum()
            })
        };
        Some(Self(entries.chunks(8).map(sums).collect()))
    }

    /// The least and the greatest sum.
    pub(super) fn range(&self) -> [i64; 2] {
        [i64::min, i64::max]
            .map(|extreme| self.0.iter().map(|sums| sums.iter().copied().fold(0, extreme)).sum())
    }

    #[inline]
    pub(super) fn of(&self, set: &[i64]) -> i64 {
        let of_word = |(word, sums): (&i64, &[[i64; 256]])| -> i64 {
            word.to_le_bytes().iter().zip(sums).map(|(&byte, sums)| sums[usize::from(byte)]).sum()
        };
        set.iter().zip(self.0.chunks(8)).map(of_word).sum()
    }
}

/// A row's range is cut into so many buckets for each entry, so that most buckets have none to search.
const BUCKETS_PER_ENTRY: usize = 4;

/// A row of a table, which tells whether any member of a set has an entry below some number.
pub(super) struct SortedRow {
    sorted: Vec<i64>,
    /// For each place among those, and for their end: the set of the columns before it.
    sets: Vec<i64>,
    /// A number's bucket is its distance from the least entry, shifted so far. Each bucket has the place of its first entry.
    shift: u32,
    buckets: Vec<u16>,
}

impl SortedRow {
    /// There is at least one entry, and at most one for each member that a set of so many words can have.
    pub(super) fn new(entries: &[i64], words: usize) -> Self {
        let (mut order, mut set) = (Vec::from_iter(0..entries.len()), vec![0; words]);
        order.sort_by_key(|&column| entries[column]);
        let (sorted, mut sets) =
            (Vec::from_iter(order.iter().map(|&column| entries[column])), set.clone());
        for column in order {
            set[column / 64] |= 1 << (column % 64);
            sets.extend(&set);
        }
        let spread = sorted[sorted.len() - 1].abs_diff(sorted[0]);
        let shift = (spread / (BUCKETS_PER_ENTRY * sorted.len()) as u64)
            .checked_ilog2()
            .map_or(0, |bits| bits + 1);
        let start = |bucket: u64| {
            sorted.partition_point(|entry| entry.abs_diff(sorted[0]) >> shift < bucket) as u16
        };
        Self { buckets: (0..=(spread >> shift) + 1).map(start).collect(), shift, sorted, sets }
    }

    /// Whether no member of `set` has an entry below `least`.
    #[inline]
    pub(super) fn all_at_least(&self, set: &[i64], least: i64) -> bool {
        let bucket = (least.max(self.sorted[0]).abs_diff(self.sorted[0]) >> self.shift)
            .min(self.buckets.len() as u64 - 2) as usize;
        let [start, end] = [bucket, bucket + 1].map(|bucket| usize::from(self.buckets[bucket]));
        let below = start + self.sorted[start..end].partition_point(|&entry| entry < least);
        set.iter()
            .zip(&self.sets[below * set.len()..])
            .fold(0, |any, (set, lacking)| any | set & lacking)
            == 0
    }
}
