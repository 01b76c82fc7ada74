//! A set of nodes as a run of words, which is also its key in the cache.
//!
//! The set's bitset is cut into groups of 64 words. Each group that has any node is written as its number, a
//! bit for each word that has any node, a bit for each word that is full, and then the other words.

use pleach_base::ones;

/// Calls `visit` with the place and the bits of each word that has any node, in order.
#[inline(always)]
pub(super) fn for_each_word(mut part: &[u64], mut visit: impl FnMut(usize, u64)) {
    while let [group, used, full, rest @ ..] = part {
        let mut next = 0;
        for place in ones(*used) {
            let is_full = full >> place & 1 == 1;
            let bits = if is_full { u64::MAX } else { rest[next] };
            visit(64 * *group as usize + place as usize, bits);
            next += usize::from(!is_full);
        }
        part = &rest[next..];
    }
}

/// Appends the set with these words, whose places increase.
#[inline(always)]
pub(super) fn write(words: impl Iterator<Item = (usize, u64)>, output: &mut Vec<u64>) {
    let (mut group, mut header) = (usize::MAX, 0);
    for (place, bits) in words.filter(|word| word.1 != 0) {
        if place / 64 != group {
            (group, header) = (place / 64, output.len());
            output.extend([group as u64, 0, 0]);
        }
        debug_assert_eq!(output[header + 1] >> (place % 64), 0, "the places increase");
        output[header + 1] |= 1 << (place % 64);
        if bits == u64::MAX {
            output[header + 2] |= 1 << (place % 64);
        } else {
            output.push(bits);
        }
    }
}

#[test]
fn a_set_is_read_as_it_was_written() {
    let words = [(0, 5), (3, u64::MAX), (4, 0), (63, 1), (64, u64::MAX), (9000, 7)];
    let (mut part, mut read) = (Vec::new(), Vec::new());
    write(words.into_iter(), &mut part);
    for_each_word(&part, |place, bits| read.push((place, bits)));
    assert!(words.into_iter().filter(|word| word.1 != 0).eq(read));
}
