//! Random instances, drawn as the contest draws them.

use pleach_core::Result;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::board::check_size;
use crate::{Board, Instance, Move};

/// A tree on all cells but the last, by Kruskal's algorithm on shuffled edges.
fn random_tree(size: usize, rng: &mut Pcg64Mcg) -> Board {
    let blank = size * size - 1;
    let ways = (0..blank).flat_map(|cell| [Move::Right, Move::Down].map(|way| (cell, way)));
    let mut edges: Vec<_> =
        ways.filter_map(|(cell, way)| Some((cell, way, way.beside(cell, size)?))).collect();
    edges.retain(|&(_, _, next)| next != blank);
    edges.shuffle(rng);
    let (mut tiles, mut groups) = (vec![0; size * size], (0..blank).collect::<Vec<_>>());
    for (cell, way, next) in edges {
        let (kept, merged) = (groups[cell], groups[next]);
        if kept != merged {
            for group in groups.iter_mut().filter(|group| **group == merged) {
                *group = kept;
            }
            tiles[cell] |= way.arm();
            tiles[next] |= way.opposite().arm();
        }
    }
    Board { size, tiles, blank }
}

impl Instance {
    /// A random tree, scrambled by as many moves as the limit allows, none undoing the one before.
    pub fn generate(size: usize, seed: u64) -> Result<Self> {
        check_size(size)?;
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut instance = Self::new(random_tree(size, rng));
        debug_assert!(instance.board.is_perfect());
        let (mut made, mut undoing) = (0, None);
        while made < instance.move_limit {
            let way = Move::ALL[rng.random_range(0..4u8) as usize];
            if Some(way) != undoing && instance.board.slide(way) {
                (made, undoing) = (made + 1, Some(way.opposite()));
            }
        }
        Ok(instance)
    }
}
