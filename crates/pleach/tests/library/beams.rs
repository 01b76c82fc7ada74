//! Beam and chokudai search against dynamic programming, on seeded random layered graphs.

use pleach::search::{Beam, Chokudai, Offers, Space};
use pleach::{Budget, Stop};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// By layer, then by node: the edges as `(to, cost)`. A path through all layers is a goal.
struct Layers(Vec<Vec<Vec<(usize, i32)>>>);

const NODES: usize = 30;

impl Layers {
    fn new(seed: u64) -> Self {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut node =
            |_| (0..3).map(|_| (rng.random_range(0..NODES), rng.random_range(-9..50))).collect();
        Self((0..40 + seed % 30).map(|_| (0..NODES).map(&mut node).collect()).collect())
    }

    fn cheapest(&self, roots: usize) -> i32 {
        let up = |below: Vec<i32>, layer: &Vec<Vec<(usize, i32)>>| {
            layer
                .iter()
                .map(|edges| edges.iter().map(|&(to, cost)| cost + below[to]).min().unwrap())
                .collect()
        };
        *self.0.iter().rfold(vec![0; NODES], up)[..roots].iter().min().unwrap()
    }

    fn replay(&self, root: usize, moves: &[usize]) -> (usize, usize, i32) {
        let mut state = (0, root, 0);
        for &step in moves.iter() {
            self.apply(&mut state, step, 0);
        }
        state
    }
}

impl Space for Layers {
    /// The layer, the node and the cost so far.
    type State = (usize, usize, i32);
    type Move = usize;

    fn offer(&self, &(layer, node, cost): &Self::State, offers: &mut Offers<usize>) {
        let Some(nodes) = self.0.get(layer) else { return offers.finish(cost) };
        for (edge, &(to, more)) in nodes[node].iter().enumerate() {
            offers.push_in(to as u8 % 2, edge, cost + more, ((layer + 1) * NODES + to) as u64);
        }
    }

    fn apply(&self, state: &mut Self::State, edge: usize, _: i32) {
        let (to, more) = self.0[state.0][state.1][edge];
        *state = (state.0 + 1, to, state.2 + more);
    }
}

fn roots() -> Vec<(usize, usize, i32)> {
    (0..3).map(|node| (0, node, 0)).collect()
}

#[test]
fn a_wide_beam_finds_the_cheapest_path() {
    for space in (0..30).map(Layers::new) {
        let mut beam = Beam::new(&space, roots());
        while beam.step(&space, 1000) {}
        assert_eq!(beam.states()[beam.goal().unwrap()].2, space.cheapest(3));
    }
}

#[test]
fn every_state_is_where_its_path_leads_whatever_the_widths() {
    for seed in 0..30 {
        let (space, rng) = (Layers::new(seed), &mut Pcg64Mcg::seed_from_u64(seed));
        let mut beam = Beam::new(&space, roots()).group_share(0.6);
        while beam.step(&space, rng.random_range(0..20)) {
            for (place, state) in beam.states().iter().enumerate() {
                let path = beam.path(place).unwrap();
                assert_eq!(space.replay(path.root, &path.moves), *state);
            }
        }
        assert_eq!((beam.depth(), beam.path(beam.states().len())), (space.0.len(), None));
    }
}

#[test]
fn a_step_keeps_the_best_offers_of_each_group() {
    let space = Layers(vec![vec![(0..NODES).map(|to| (to, (to + to % 2 * 100) as i32)).collect()]]);
    for (share, kept) in [(1.0, [0, 2, 4, 6]), (0.5, [0, 1, 2, 3])] {
        let mut beam = Beam::new(&space, vec![(0, 0, 0)]).group_share(share);
        assert!(beam.step(&space, 4));
        let mut nodes: Vec<usize> = beam.states().iter().map(|state| state.1).collect();
        nodes.sort_unstable();
        assert_eq!(nodes, kept);
    }
}

#[test]
fn chokudai_passes_only_improve_and_wide_ones_are_exact() {
    for space in (0..30).map(Layers::new) {
        let (mut search, mut least) = (Chokudai::new(&space, roots()), i32::MAX);
        let ended = Budget::new();
        ended.cancel();
        assert_eq!(search.pass(&space, 1, &ended), Err(Stop::Cancelled));
        while search.pass(&space, 2, &Budget::new()).unwrap() > 0 {
            let (cost, path) = search.best().unwrap();
            assert!(cost <= least && space.replay(path.root, &path.moves).2 == cost);
            least = cost;
        }
        let mut wide = Chokudai::new(&space, roots());
        wide.pass(&space, 1000, &Budget::new()).unwrap();
        assert_eq!(wide.best().unwrap().0, space.cheapest(3));
    }
}
