//! The all-different diagram on seven values, by mask and shift.
//!
//! A node is the set of values used so far, and a layer is a bitset of its live nodes. Taking
//! value `v` masks out the nodes that hold `v` and shifts the rest by `2^v`. The seventh value
//! needs no bit, as the layer's number tells whether it was used, so a layer is one word.

use super::Lanes;

/// The cells, and the values.
pub(super) const SIZE: usize = 7;

/// The nodes that do not hold a value.
const WITHOUT: [u64; 8] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
    u64::MAX,
    0,
];

const SHIFTS: [[u64; 4]; 2] = [[1, 2, 4, 8], [16, 32, 0, 0]];

#[repr(align(32))]
struct Masks([[[u64; 4]; 16]; 2]);

/// For each half of a domain, the masks of the values that it has.
static MASKS: Masks = {
    let (mut masks, mut index) = ([[[0; 4]; 16]; 2], 0);
    while index < 128 {
        let (half, domain, lane) = (index / 64, index / 4 % 16, index % 4);
        masks[half][domain][lane] = WITHOUT[4 * half + lane] * (domain >> lane & 1) as u64;
        index += 1;
    }
    Masks(masks)
};

/// The values of each cell that lie on a path through the lattice. All are empty if none does.
/// Only the first `N` cells and values take part.
#[inline(always)]
pub(super) fn supports<L: Lanes, const N: usize>(l: L, domains: [u64; N]) -> [u64; N] {
    let halves = N.div_ceil(4);
    let mask = |cell: usize, half: usize| {
        l.load(&MASKS.0[half][(domains[cell] >> (4 * half)) as usize % 16])
    };
    let (mut down, mut up) = (l.splat(1), l.splat(1 << ((1 << N.min(6)) - 1)));
    // For each cell: where each of its values leads from above, and the nodes below it that live.
    let (mut reached, mut alive) = ([[down; 2]; N], [up; N]);
    for (cell, mirror) in (0..N).zip((0..N).rev()) {
        alive[mirror] = up;
        let (mut next_down, mut next_up) = (l.splat(0), l.splat(0));
        for half in 0..halves {
            let shifts = l.load(&SHIFTS[half]);
            reached[cell][half] = l.shift_left(l.and(down, mask(cell, half)), shifts);
            next_down = l.or(next_down, reached[cell][half]);
            next_up = l.or(next_up, l.and(l.shift_right(up, shifts), mask(mirror, half)));
        }
        (down, up) = (l.spread(next_down), l.spread(next_up));
    }
    let mut supported = [0; N];
    for cell in 0..N {
        for (half, &reached) in reached[cell][..halves].iter().enumerate() {
            let dead = l.zeros(l.and(reached, alive[cell]));
            supported[cell] |= u64::from(dead ^ 0xf) << (4 * half);
        }
    }
    supported
}
