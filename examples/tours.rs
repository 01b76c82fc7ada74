//! The shortest tour that visits each place within its time window, as a dynamic program with a bound and dominance.

use pleach::Error;
use pleach::dp::{BitSet, Children, Program, Search, key_of};

/// Place 0 is the depot. To arrive early means waiting, which costs nothing.
pub(crate) struct Tours<const WORDS: usize> {
    travel: Vec<Vec<i64>>,
    windows: Vec<[i64; 2]>,
    /// The latest time at which one can leave a place and still reach another, by any way.
    latest: Vec<Vec<i64>>,
    /// The shortest trip into each place, and out of it.
    shortest: Vec<[i64; 2]>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stop<const WORDS: usize> {
    todo: BitSet<WORDS>,
    at: usize,
    time: i64,
}

impl<const WORDS: usize> Tours<WORDS> {
    pub(crate) fn new(travel: Vec<Vec<i64>>, windows: Vec<[i64; 2]>) -> Self {
        let places = 0..travel.len();
        let mut near = travel.clone();
        for via in places.clone().skip(1) {
            let onward = near[via].clone();
            for row in &mut near {
                let first = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(time, second)| *time = (first + second).min(*time));
            }
        }
        let latest = near
            .iter()
            .map(|row| row.iter().zip(&windows).map(|(time, [_, closes])| closes - time).collect());
        let shortest = places.clone().map(|place| {
            let others = || places.clone().filter(move |&other| other != place);
            [
                others().map(|from| travel[from][place]).min(),
                others().map(|to| travel[place][to]).min(),
            ]
            .map(Option::unwrap_or_default)
        });
        Self { latest: latest.collect(), shortest: shortest.collect(), travel, windows }
    }

    /// The sums of the shortest trips into the places that are left, with the depot, and out of them.
    fn sums(&self, todo: BitSet<WORDS>) -> [i64; 2] {
        let add = |[into, out]: [i64; 2], place: usize| {
            [into + self.shortest[place][0], out + self.shortest[place][1]]
        };
        todo.iter().fold([self.shortest[0][0], 0], add)
    }
}

impl<const WORDS: usize> Program for Tours<WORDS> {
    type State = Stop<WORDS>;
    type Move = u16; // The next place.

    fn root(&self) -> Stop<WORDS> {
        Stop { todo: (1..self.travel.len()).collect(), at: 0, time: 0 }
    }

    fn children(&self, stop: &Stop<WORDS>, children: &mut Children<'_, Self>) {
        // All children share these sums. Most are ruled out by the place that closes first.
        let Some(urgent) = stop.todo.iter().min_by_key(|&place| self.windows[place][1]) else {
            return;
        };
        let ([into, out], trips) = (self.sums(stop.todo), &self.travel[stop.at]);
        for at in stop.todo.iter() {
            let ([opens, closes], latest) = (self.windows[at], &self.latest[at]);
            let time = opens.max(stop.time + trips[at]);
            if time > closes || (at != urgent && time > latest[urgent]) {
                continue;
            }
            let (todo, bound) = (stop.todo.without(at), out.max(into - self.shortest[at][0]));
            if children.admits(trips[at], bound) && todo.iter().all(|place| time <= latest[place]) {
                children.push_bounded(at as u16, trips[at], Stop { todo, at, time }, bound);
            }
        }
    }

    fn finish(&self, stop: &Stop<WORDS>) -> Option<i64> {
        let home = self.travel[stop.at][0];
        (stop.todo.is_empty() && stop.time + home <= self.windows[0][1]).then_some(home)
    }

    fn bound(&self, stop: &Stop<WORDS>) -> Option<i64> {
        let [into, out] = self.sums(stop.todo);
        Some(into.max(out + self.shortest[stop.at][1]))
    }

    /// To be at the same place earlier, with the same places left, is no worse.
    fn dominates(&self, stop: &Stop<WORDS>, other: &Stop<WORDS>) -> bool {
        (stop.todo, stop.at) == (other.todo, other.at) && stop.time <= other.time
    }

    fn key(&self, stop: &Stop<WORDS>) -> u64 {
        key_of(&(stop.todo, stop.at))
    }
}

/// Places on a street plan. Their windows reach so far to both sides of the times of one tour.
fn town(places: i64, slack: i64) -> Tours<1> {
    let spots = Vec::from_iter((0..places).map(|place| (place * place * 17 % 41, place * 29 % 43)));
    let travel: Vec<Vec<i64>> = spots
        .iter()
        .map(|a| spots.iter().map(|b| (a.0 - b.0).abs() + (a.1 - b.1).abs()).collect())
        .collect();
    let (mut windows, mut time) = (vec![[0, i64::MAX]], 0);
    for place in 1..travel.len() {
        time += travel[place - 1][place];
        windows.push([time - slack, time + slack]);
    }
    Tours::new(travel, windows)
}

fn main() -> Result<(), Error> {
    let tours = town(40, 90);
    let outcome = Search::new(&tours).run()?;
    if let Some(best) = outcome.best {
        println!("The shortest tour has length {}: {:?}", best.cost, best.moves);
    }
    Ok(())
}

#[test]
fn the_rules_are_right_and_the_tour_is_the_shortest() -> Result<(), Error> {
    let tours = town(8, 70);
    assert_eq!(pleach::dp::check(&tours)?, None);
    // Every order of the seven places, from its number in the factorial system.
    let lengths = (0..5040).filter_map(|mut number| {
        let (mut todo, mut at, mut time, mut length) = (Vec::from_iter(1..8), 0, 0, 0);
        for left in (1..8).rev() {
            let next = todo.remove(number % left);
            let ([opens, closes], trip) = (tours.windows[next], tours.travel[at][next]);
            (at, time, length, number) =
                (next, opens.max(time + trip), length + trip, number / left);
            (time <= closes).then_some(())?;
        }
        Some(length + tours.travel[at][0])
    });
    assert_eq!(Search::new(&tours).run()?.bound, lengths.min());
    Ok(())
}
