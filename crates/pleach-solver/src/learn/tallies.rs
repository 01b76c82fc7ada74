//! The slack of each long sum, kept up as its terms rise. A sum then needs no run until it could deduce something, and no pass
//! over all its terms.

use super::queue::Queue;
use super::terms::SignedView;

struct Tally {
    slack: i64,
    /// How far its widest term can vary. With that much slack, nothing follows.
    spread: i64,
    propagator: u32,
}

struct Change {
    tally: u32,
    /// Of the literal that made it.
    place: u32,
    old_slack: i64,
}

#[derive(Default)]
pub(super) struct Tallies {
    tallies: Vec<Tally>,
    /// For each view: its tallies, and its factor in each.
    of_views: Vec<Vec<(u32, i64)>>,
    changes: Vec<Change>,
}

impl Tallies {
    pub(super) fn add_variable(&mut self) {
        self.of_views.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn add(&mut self, slack: i64, spread: i64, propagator: u32) -> u32 {
        self.tallies.push(Tally { slack, spread, propagator });
        self.tallies.len() as u32 - 1
    }

    pub(super) fn watch(&mut self, view: SignedView, tally: u32, factor: i64) {
        self.of_views[view.index()].push((tally, factor));
    }

    pub(super) fn unwatch(&mut self, view: SignedView, tally: u32) {
        self.of_views[view.index()].retain(|watch| watch.0 != tally);
    }

    /// The tally of a propagator, if it has one.
    pub(super) fn of(&self, propagator: u32) -> Option<u32> {
        self.tallies.binary_search_by_key(&propagator, |it| it.propagator).ok().map(|at| at as u32)
    }

    pub(super) fn bytes(&self) -> usize {
        self.changes.capacity() * size_of::<Change>()
    }

    #[inline(always)]
    pub(super) fn slack(&self, tally: u32) -> i64 {
        self.tallies[tally as usize].slack
    }

    /// Adds to a sum, for as long as the literal at `place` stands, or for good.
    #[inline(always)]
    pub(super) fn weigh(&mut self, tally: u32, amount: i64, place: Option<u32>, queue: &mut Queue) {
        let Tally { slack, spread, propagator } = &mut self.tallies[tally as usize];
        if let Some(place) = place {
            self.changes.push(Change { tally, place, old_slack: *slack });
        }
        *slack -= amount;
        if slack < spread {
            queue.wake(*propagator);
        }
    }

    #[inline(always)]
    pub(super) fn hear_rise(
        &mut self,
        view: SignedView,
        rise: i64,
        place: Option<u32>,
        queue: &mut Queue,
    ) {
        for at in 0..self.of_views[view.index()].len() {
            let (tally, factor) = self.of_views[view.index()][at];
            self.weigh(tally, factor * rise, place, queue);
        }
    }

    pub(super) fn undo(&mut self, kept: usize) {
        while let Some(change) = self.changes.pop_if(|change| change.place as usize >= kept) {
            self.tallies[change.tally as usize].slack = change.old_slack;
        }
    }
}
