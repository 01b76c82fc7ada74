//! Beam search.

use super::history::{History, PRUNE_EVERY};
use super::seen::{Seen, Spot};
use super::select::Selector;
use super::{Offer, Offers, Path, Space};

/// States are moved this many at a time and then asked for offers, so that the reads do not wait
/// for the writes.
const BLOCK: usize = 32;

const VACANT: u32 = u32::MAX;

/// The most states of one depth, so that their places and serial numbers fit in 32 bits.
const MAX_WIDTH: usize = 1 << 26;

/// A beam search: each step goes one move deeper, and keeps the best few children of all states.
///
/// The caller takes the steps, and so can stop, change the width or look at the states in between.
/// Ranks are compared in at least 128 steps between the best and the worst offer of a depth.
///
/// ```
/// # use pleach_search::{Beam, Offers, Space};
/// /// Reach a number from 1 by adding one and doubling.
/// struct Reach(i32);
///
/// impl Space for Reach {
///     type State = i32;
///     type Move = i32; // The next number.
///
///     fn offer(&self, &at: &i32, offers: &mut Offers<i32>) {
///         if at == self.0 {
///             offers.finish(0);
///         }
///         for next in [at + 1, 2 * at].into_iter().filter(|&next| next <= self.0) {
///             offers.push(next, self.0 - next, next as u64);
///         }
///     }
///
///     fn apply(&self, at: &mut i32, next: i32, _rank: i32) {
///         *at = next;
///     }
/// }
///
/// let mut beam = Beam::new(&Reach(20), vec![1]);
/// while beam.goal().is_none() && beam.step(&Reach(20), 10) {}
/// assert_eq!(beam.path(beam.goal().unwrap()).unwrap().moves, [2, 4, 5, 10, 20]);
/// ```
#[derive(Debug)]
pub struct Beam<T, M> {
    states: Vec<T>,
    offers: Offers<M>,
    history: History<M>,
    group_share: f64,
    selector: Selector,
    /// Notes are serial numbers of chosen offers, so they also tell the depth.
    seen: Seen,
    serial: u32,
    /// The offers that the last step chose, for each that it kept.
    surplus: f64,
    chosen: Vec<u32>,
    /// For each state of the next depth, its offer.
    seats: Vec<u32>,
    vacant: Vec<u32>,
    taken: Vec<Offer<M>>,
}

impl<T: Clone, M: Copy> Beam<T, M> {
    /// A beam at depth 0.
    pub fn new(space: &impl Space<State = T, Move = M>, roots: Vec<T>) -> Self {
        let mut offers = Offers::new();
        for (parent, root) in (0..).zip(&roots) {
            offers.parent = parent;
            space.offer(root, &mut offers);
        }
        Self {
            states: roots,
            offers,
            history: History::new(),
            group_share: 1.0,
            selector: Selector::default(),
            seen: Seen::default(),
            serial: 1,
            surplus: 1.0,
            chosen: Vec::new(),
            seats: Vec::new(),
            vacant: Vec::new(),
            taken: Vec::new(),
        }
    }

    /// Gives no group more than this share of the width, which keeps the beam varied.
    #[must_use]
    pub fn group_share(mut self, share: f64) -> Self {
        self.group_share = if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) };
        self
    }

    /// About the most bytes that a unit of width takes, if a state has this many offers.
    pub fn bytes_per_state(offers: usize) -> usize {
        let links = 2 * PRUNE_EVERY * size_of::<(u32, M)>();
        2 * (size_of::<T>() + (offers + 1) * size_of::<Offer<M>>()) + links + Seen::BYTES_PER_STATE
    }

    /// The moves that lead to each present state.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    /// The states of the present depth, in no order.
    pub fn states(&self) -> &[T] {
        &self.states
    }

    /// The place in [`states`](Self::states) of the cheapest goal, if there is any.
    pub fn goal(&self) -> Option<usize> {
        self.offers.goal.map(|(_, place)| place as usize)
    }

    /// The way to the state at a place in [`states`](Self::states), if there is one there.
    pub fn path(&self, place: usize) -> Option<Path<M>> {
        (place < self.states.len()).then(|| self.history.path(place))
    }

    /// Goes one move deeper, to about `width` states. Returns false, and stays where it is, if
    /// there is no child that it has not met before.
    pub fn step(&mut self, space: &impl Space<State = T, Move = M>, width: usize) -> bool {
        self.choose(width.clamp(1, MAX_WIDTH));
        if self.chosen.is_empty() {
            return false;
        }
        self.seat();
        self.taken.clear();
        self.taken.extend(self.seats.iter().map(|&offer| self.offers.list[offer as usize]));
        self.history.push(self.taken.iter().map(|offer| (offer.parent, offer.step)));
        self.offers.list.clear();
        (self.offers.parent, self.offers.goal) = (0, None);
        advance(space, &mut self.states, &self.taken, &mut self.offers);
        true
    }

    /// Leaves the best offers in `chosen`, one for each key.
    fn choose(&mut self, width: usize) {
        let (offers, chosen) = (&self.offers.list[..], &mut self.chosen);
        let mut wanted = (width as f64 * self.surplus) as usize;
        if self.serial > u32::MAX / 2 {
            (self.seen, self.serial) = (Seen::default(), 1);
        }
        loop {
            let cap = (wanted as f64 * self.group_share).ceil() as usize;
            self.selector.choose(offers, (wanted, cap.max(1)), chosen);
            let kept = drop_twins(&mut self.seen, self.serial, offers, chosen);
            self.surplus = (chosen.len() as f64 / kept.max(1) as f64).clamp(1.0, 2.0);
            self.serial += kept as u32;
            let tried_all = chosen.len() == offers.len();
            chosen.truncate(kept);
            if kept > 0 || tried_all || self.group_share == 0.0 {
                return;
            }
            wanted = wanted.saturating_mul(2);
        }
    }

    /// Gives each chosen offer a place in `states` that holds its parent. A first child takes the
    /// parent's own, so most states are never copied.
    #[inline(never)]
    fn seat(&mut self) {
        let Self { states, offers, chosen, seats, vacant, .. } = self;
        let count = chosen.len();
        seats.clear();
        seats.resize(count, VACANT);
        seats.push(0);
        let mut standing = 0;
        for place in 0..count {
            let index = chosen[place];
            let seat = &mut seats[count.min(offers.list[index as usize].parent as usize)];
            chosen[standing] = index;
            standing += usize::from(*seat != VACANT);
            *seat = if *seat == VACANT { index } else { *seat };
        }
        seats.pop();
        vacant.resize(standing + 1, 0);
        let mut found = 0;
        for (place, &seat) in (0..).zip(&*seats) {
            vacant[found] = place;
            found += usize::from(seat == VACANT);
        }
        debug_assert_eq!(found, standing, "each child with no seat has a vacant one");
        for (&index, &place) in chosen[..standing].iter().zip(&*vacant) {
            let parent = offers.list[index as usize].parent as usize;
            seats[place as usize] = index;
            match states.get_disjoint_mut([place as usize, parent]) {
                Ok([copy, original]) => copy.clone_from(original),
                Err(_) => states.push(states[parent].clone()),
            }
        }
        states.truncate(count);
    }
}

/// Moves the best offer of each new key to the front of `chosen`, and returns how many there are.
/// Notes from `serial` on are of this depth.
#[inline(never)]
fn drop_twins<M>(seen: &mut Seen, serial: u32, offers: &[Offer<M>], chosen: &mut [u32]) -> usize {
    seen.fit(chosen.len());
    let (mut kept, mut spots) = (0, [Spot::default(); 4 * BLOCK]);
    for start in (0..chosen.len()).step_by(spots.len()) {
        for (spot, &index) in spots.iter_mut().zip(&chosen[start..]) {
            *spot = seen.find(offers[index as usize].key);
        }
        for (place, spot) in (start..chosen.len()).zip(spots) {
            let (index, note) = (chosen[place], seen.note(spot));
            if *note == 0 {
                (*note, chosen[kept]) = (serial + kept as u32, index);
                kept += 1;
            } else if let Some(twin) = note.checked_sub(serial) {
                let twin = &mut chosen[twin as usize];
                if offers[index as usize].rank < offers[*twin as usize].rank {
                    *twin = index;
                }
            }
        }
    }
    kept
}

/// Makes each state's move, and collects its offers.
#[inline(never)]
fn advance<S: Space>(
    space: &S,
    states: &mut [S::State],
    taken: &[Offer<S::Move>],
    offers: &mut Offers<S::Move>,
) {
    for (states, taken) in states.chunks_mut(BLOCK).zip(taken.chunks(BLOCK)) {
        for state in states.iter() {
            space.prefetch(state);
        }
        for (state, offer) in states.iter_mut().zip(taken) {
            space.apply(state, offer.step, offer.rank);
        }
        for state in states {
            space.offer(state, offers);
            offers.parent += 1;
        }
    }
}
