//! Chokudai search.

use std::rc::Rc;

use pleach_base::{Budget, Stop};

use super::seen::Seen;
use super::{Offer, Offers, Path, Space};

/// The offers that wait at one depth, as a multiple of the width of a pass.
const WAITING: usize = 4;

/// The budget is checked after this many states, as a check may read the clock.
const CHECK_EVERY: usize = 64;

/// A chokudai search: a beam that is run again and again, each time on the best moves that earlier
/// passes left at each depth. It finds a first goal as early as a narrow beam, and then better ones.
#[derive(Debug)]
pub struct Chokudai<T, M> {
    /// By depth: offers, whose parents are places in `links`, beside the parents' states.
    queues: Vec<Vec<(Offer<M>, Rc<T>)>>,
    /// For each state so far but the roots, which come first: its parent's place, and the move.
    links: Vec<(u32, M)>,
    roots: usize,
    offers: Offers<M>,
    /// Notes are ranks, turned so that a better one is greater.
    seen: Seen,
}

impl<T: Clone, M: Copy> Chokudai<T, M> {
    /// A search that has made no pass yet.
    pub fn new(space: &impl Space<State = T, Move = M>, roots: Vec<T>) -> Self {
        let mut search = Self {
            queues: Vec::new(),
            links: Vec::new(),
            roots: roots.len(),
            offers: Offers::new(),
            seen: Seen::default(),
        };
        for (place, root) in (0..).zip(roots) {
            search.expand(space, 0, place, root);
        }
        search
    }

    fn expand(&mut self, space: &impl Space<State = T, Move = M>, depth: usize, at: u32, state: T) {
        self.offers.parent = at;
        space.offer(&state, &mut self.offers);
        if !self.offers.list.is_empty() {
            self.queues.resize_with(self.queues.len().max(depth + 1), Vec::new);
            let state = Rc::new(state);
            let offers = self.offers.list.drain(..);
            self.queues[depth].extend(offers.map(|offer| (offer, Rc::clone(&state))));
        }
    }

    /// Goes down once, making the best `width` moves that wait at each depth. Returns how many it
    /// made, which is 0 once none is left. All but the next best 4 × `width` are forgotten.
    ///
    /// If the budget ends first, the goals found so far stay, and the search can go on.
    pub fn pass(
        &mut self,
        space: &impl Space<State = T, Move = M>,
        width: usize,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let (mut depth, mut made) = (0, 0usize);
        self.seen.fit(width.saturating_mul(self.queues.len().max(16)).min(1 << 20));
        while let Some(queue) = self.queues.get_mut(depth) {
            let room = width.max(1).saturating_mul(WAITING + 1);
            if queue.len() > room {
                queue.select_nth_unstable_by_key(room, |(offer, _)| offer.rank);
                queue.truncate(room);
            }
            queue.sort_unstable_by_key(|(offer, _)| std::cmp::Reverse(offer.rank));
            let end = made.saturating_add(width.max(1));
            while made < end && self.roots + self.links.len() < u32::MAX as usize {
                if made.is_multiple_of(CHECK_EVERY) {
                    budget.check()?;
                }
                let Some((offer, parent)) = self.queues[depth].pop() else { break };
                let note = self.seen.note(self.seen.find(offer.key));
                let merit = i32::MAX.abs_diff(offer.rank).max(1);
                if merit > *note {
                    *note = merit;
                    let mut state = Rc::unwrap_or_clone(parent);
                    space.apply(&mut state, offer.step, offer.rank);
                    let place = (self.roots + self.links.len()) as u32;
                    self.links.push((offer.parent, offer.step));
                    self.expand(space, depth + 1, place, state);
                    made += 1;
                }
            }
            depth += 1;
        }
        Ok(made)
    }

    /// The cost of the cheapest goal so far, and the way to it.
    pub fn best(&self) -> Option<(i32, Path<M>)> {
        let (cost, goal) = self.offers.goal?;
        let (mut place, mut moves) = (goal as usize, Vec::new());
        while let Some(link) = place.checked_sub(self.roots) {
            moves.push(self.links[link].1);
            place = self.links[link].0 as usize;
        }
        moves.reverse();
        Some((cost, Path { root: place, moves }))
    }

    /// About the most bytes that the search holds, not counting what states allocate.
    pub fn bytes(&self) -> usize {
        let queues = self.queues.iter().map(|queue| {
            queue.capacity() * size_of::<(Offer<M>, Rc<T>)>() + queue.len() * size_of::<T>()
        });
        queues.sum::<usize>() + self.links.capacity() * size_of::<(u32, M)>()
    }
}
