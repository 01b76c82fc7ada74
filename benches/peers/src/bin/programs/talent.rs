//! Talent scheduling for up to 64 scenes and actors: the order of the scenes that pays the least, where an actor is paid from the
//! first scene to the last. A move costs the pay of those who wait, and the finish costs the pay for acting.
//!
//! The reductions and the two rules for leaving out moves are those that RPID's model has.

use pleach::dp::{BitSet, Children, Program};

type Set = BitSet<1>;

pub struct Talent {
    /// The actors and the days of each scene.
    scenes: Vec<(Set, i64)>,
    /// For each scene: those that have all its actors and more.
    larger: Vec<Set>,
    /// The scenes and the daily pay of each actor.
    actors: Vec<(Set, i64)>,
    pay_for_acting: i64,
    has_bound: bool,
}

impl Talent {
    /// An actor's row has 1 for each scene that it is in, and ends with the pay.
    pub fn new(rows: &[Vec<i64>], days: &[i64], has_bound: bool) -> Self {
        let pay = Vec::from_iter(rows.iter().map(|row| row[days.len()]));
        let cast =
            |scene: usize| Set::from_iter((0..rows.len()).filter(|&actor| rows[actor][scene] == 1));
        let mut scenes = Vec::from_iter((0..days.len()).map(|scene| (cast(scene), days[scene])));
        let pay_for_acting = scenes
            .iter()
            .map(|(cast, days)| days * cast.iter().map(|actor| pay[actor]).sum::<i64>())
            .sum();
        let parts = |scenes: &[(Set, i64)], actor: usize| {
            Set::from_iter((0..scenes.len()).filter(|&scene| scenes[scene].0.contains(actor)))
        };
        // An actor of one scene never waits, and scenes with the same actors are best shot together.
        loop {
            let waiting =
                Set::from_iter((0..rows.len()).filter(|&actor| parts(&scenes, actor).len() > 1));
            let mut merged = Vec::<(Set, i64)>::new();
            for &(cast, days) in &scenes {
                match merged.iter_mut().find(|other| other.0 == cast & waiting) {
                    Some(other) => other.1 += days,
                    None => merged.push((cast & waiting, days)),
                }
            }
            if std::mem::replace(&mut scenes, merged) == scenes {
                break;
            }
        }
        let larger = |(cast, _): &(Set, i64)| {
            (0..scenes.len())
                .filter(|&other| *cast != scenes[other].0 && cast.is_subset(&scenes[other].0))
                .collect()
        };
        let actors = (0..rows.len()).map(|actor| (parts(&scenes, actor), pay[actor])).collect();
        Self {
            larger: scenes.iter().map(larger).collect(),
            actors,
            scenes,
            pay_for_acting,
            has_bound,
        }
    }

    /// The actors who have come, and those of them who are still needed.
    fn present(&self, todo: Set) -> [Set; 2] {
        let [mut come, mut needed] = [Set::EMPTY; 2];
        for (scene, &(cast, _)) in self.scenes.iter().enumerate() {
            (come, needed) =
                if todo.contains(scene) { (come, needed | cast) } else { (come | cast, needed) };
        }
        [come, come & needed]
    }

    /// A bound on the pay for the waiting of those on the set, as strong as that of ddo's model. Each scene's days are shared among
    /// them by their pay, and they leave in the order that is best for one machine, by Smith's rule.
    fn least_waiting(&self, todo: Set, on_set: Set) -> i64 {
        let (mut shares, mut bound) = ([0.0; 64], 0.0);
        for (cast, days) in
            todo.iter().map(|scene| (self.scenes[scene].0 & on_set, self.scenes[scene].1 as f64))
        {
            let pays = cast.iter().map(|actor| self.actors[actor].1);
            let (total, squares) =
                pays.fold((0, 0), |(total, squares), pay| (total + pay, squares + pay * pay));
            if total > 0 {
                let share = days / total as f64;
                cast.iter().for_each(|actor| shares[actor] += share);
                bound -= share * (total * total + squares) as f64 / 2.0;
            }
        }
        for actor in on_set.iter() {
            let pay = self.actors[actor].1 as f64;
            let earlier = on_set.iter().take_while(|&other| other < actor);
            let overlaps = earlier
                .map(|other| self.actors[other].1 as f64 * f64::min(shares[other], shares[actor]));
            bound += pay * (pay * shares[actor] + overlaps.sum::<f64>());
        }
        (bound - 1e-6).ceil().max(0.0) as i64
    }
}

impl Program for Talent {
    /// The scenes that are left.
    type State = Set;
    type Move = u8;

    fn root(&self) -> Set {
        (0..self.scenes.len()).collect()
    }

    fn children(&self, &todo: &Set, children: &mut Children<'_, Self>) {
        let [come, on_set] = self.present(todo);
        let free = todo
            .iter()
            .find(|&scene| self.scenes[scene].0 == on_set)
            .filter(|_| !children.keeps_ties());
        for scene in free.map_or(todo, |scene| Set::EMPTY.with(scene)).iter() {
            let (cast, days) = self.scenes[scene];
            let is_no_worse = |other: usize| self.scenes[other].0.is_subset(&(come | cast));
            if free.is_none()
                && !children.keeps_ties()
                && (self.larger[scene] & todo).iter().any(is_no_worse)
            {
                continue;
            }
            let (cost, rest) = (
                days * (on_set - cast).iter().map(|actor| self.actors[actor].1).sum::<i64>(),
                todo.without(scene),
            );
            if children.admits(cost, self.pay_for_acting) {
                let leaving = || {
                    cast.iter().filter(|&actor| (self.actors[actor].0 & rest).is_empty()).collect()
                };
                let waiting = if self.has_bound {
                    self.least_waiting(rest, (on_set | cast) - leaving())
                } else {
                    0
                };
                children.push_bounded(scene as u8, cost, rest, self.pay_for_acting + waiting);
            }
        }
    }

    fn finish(&self, todo: &Set) -> Option<i64> {
        todo.is_empty().then_some(self.pay_for_acting)
    }

    /// Only the root gets this one.
    fn bound(&self, _: &Set) -> Option<i64> {
        Some(self.pay_for_acting)
    }
}
