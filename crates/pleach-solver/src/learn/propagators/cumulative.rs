//! Tasks that share a resource, by time-tabling: what must run at some time leaves the others less.
//!
//! Each reason is about one point in time: the tasks that fill it, and the one that must avoid it.

use smallvec::SmallVec;

use super::{Cost, Fact, Propagator, State, Status, Watch};
use crate::learn::store::Reason::Eager;
use crate::learn::terms::Term;

/// The most steps in which a task is moved past one stretch. Short steps give better reasons, but each takes a literal.
const MAX_STEPS: i64 = 16;

#[derive(Clone, Copy)]
pub(in crate::learn) struct Task {
    pub(in crate::learn) start: Term,
    pub(in crate::learn) end: Term,
    pub(in crate::learn) duration: Term,
    pub(in crate::learn) demand: Term,
}

impl Task {
    /// The task where time runs backwards, so that the point `t` is `-1 - t`.
    fn mirrored(self) -> Self {
        Self { start: -self.end, end: -self.start, ..self }
    }
}

/// Some demand from one time until just before another.
#[derive(Clone, Copy)]
struct Stretch {
    from: i64,
    until: i64,
    height: i64,
}

impl Stretch {
    fn has(self, time: i64) -> bool {
        self.from <= time && time < self.until
    }
}

pub(in crate::learn) struct Cumulative {
    /// By falling demand. The sum of all demands fits 64 bits.
    tasks: Vec<Task>,
    capacity: Term,
    /// For each task: when it runs for certain, as of the last profile.
    parts: Vec<Stretch>,
    /// Their sum in order of time, where it is above 0.
    profile: Vec<Stretch>,
    changes: Vec<(i64, i64)>,
    facts: Vec<Fact>,
}

impl Cumulative {
    pub(in crate::learn) fn new(tasks: Vec<Task>, capacity: Term) -> Self {
        let (parts, profile) = (Vec::new(), Vec::new());
        Self { tasks, capacity, parts, profile, changes: Vec::new(), facts: Vec::new() }
    }

    fn make_profile(&mut self, state: &State<'_>) {
        self.parts.clear();
        self.changes.clear();
        for task in &self.tasks {
            let (from, until) = (state.most(task.start), state.least(task.end));
            let height = state.least(task.demand);
            self.parts.push(Stretch { from, until, height });
            if from < until && height > 0 {
                self.changes.extend([(from, height), (until, -height)]);
            }
        }
        self.changes.sort_unstable_by_key(|change| change.0);
        self.profile.clear();
        let mut height = 0;
        for pair in self.changes.windows(2) {
            height += pair[0].1;
            if pair[0].0 < pair[1].0 && height > 0 {
                self.profile.push(Stretch { from: pair[0].0, until: pair[1].0, height });
            }
        }
    }

    /// Starts a reason with tasks other than `spared` that need at least `height` at `time`. Returns what they need.
    fn fill(&mut self, time: i64, height: i64, spared: usize) -> i64 {
        self.facts.clear();
        let mut filled = 0;
        for (place, (task, part)) in self.tasks.iter().zip(&self.parts).enumerate() {
            if filled >= height {
                break;
            } else if place != spared && part.has(time) && part.height > 0 {
                filled += part.height;
                let runs = [task.start.at_most(time), task.end.at_least(time + 1)];
                self.facts.extend(runs.into_iter().chain([task.demand.at_least(part.height)]));
            }
        }
        filled
    }

    /// Moves a task's start past the stretches that have no room for it, or its end before them.
    fn push(&mut self, place: usize, is_mirrored: bool, state: &mut State<'_>) -> Status {
        let task = if is_mirrored { self.tasks[place].mirrored() } else { self.tasks[place] };
        let (part, duration) = (self.parts[place], state.least(task.duration));
        let room = state.most(self.capacity) - part.height;
        for at in 0..self.profile.len() {
            let stretch = self.profile[if is_mirrored { self.profile.len() - 1 - at } else { at }];
            let Stretch { from, until, .. } = stretch;
            let (from, until) = if is_mirrored { (-until, -from) } else { (from, until) };
            let mut start = state.least(task.start);
            if from >= start + duration {
                break;
            } else if stretch.height <= room || part.has(stretch.from) {
                continue;
            }
            // A stretch that is far longer than the task is passed in one step.
            while start < until {
                let first = (start + duration - 1).min(until - 1);
                let last = if (until - first) / MAX_STEPS > duration { until - 1 } else { first };
                let [early, late] =
                    if is_mirrored { [-1 - last, -1 - first] } else { [first, last] };
                let filled = self.fill(early, room + 1, place);
                if late > early {
                    self.extend_to(late, filled, early, place);
                }
                self.facts.extend([
                    self.capacity.at_most(filled + part.height - 1),
                    task.demand.at_least(part.height),
                    task.duration.at_least(duration),
                    task.start.at_least(first + 1 - duration),
                ]);
                state.raise(task.start, last + 1, Eager(&self.facts))?;
                start = state.least(task.start);
                if start <= last {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds that the tasks which need `filled` at `time` still run at `late`.
    fn extend_to(&mut self, late: i64, mut filled: i64, time: i64, spared: usize) {
        for (place, (task, part)) in self.tasks.iter().zip(&self.parts).enumerate() {
            if filled > 0 && place != spared && part.has(time) && part.height > 0 {
                filled -= part.height;
                self.facts.push(task.end.at_least(late + 1));
            }
        }
    }

    /// Has a task be absent, by a duration or a demand of 0, if it has no room anywhere at the least size that it could have.
    fn rule_out(&mut self, place: usize, state: &mut State<'_>) -> Status {
        let (task, sizes) =
            (self.tasks[place], [self.tasks[place].duration, self.tasks[place].demand]);
        let (vanishing, other) = if state.least(task.duration) == 0 { (0, 1) } else { (1, 0) };
        if state.least(sizes[other]) == 0
            || state.least(sizes[vanishing]) > 0
            || state.most(sizes[vanishing]) == 0
        {
            return Ok(());
        }
        let positive = |size: Term| {
            state.store.literals.next_value(size.view, state.least(size).max(1) - size.offset)
                + size.offset
        };
        let ([duration, demand], capacity) = (sizes.map(positive), state.most(self.capacity));
        let (first, last) = (state.least(task.start), state.most(task.start));
        // Each of these times is within the task at all starts from the time before until itself.
        let (mut start, mut times) = (first, SmallVec::<[i64; 8]>::new());
        for stretch in self.profile.iter().filter(|stretch| stretch.height > capacity - demand) {
            while start <= last
                && start < stretch.until
                && stretch.from < start + duration
                && times.len() < MAX_STEPS as usize
            {
                start = (start + duration).min(stretch.until);
                times.push(start - 1);
            }
        }
        if start <= last {
            return Ok(());
        }
        let mut facts = vec![
            task.start.at_least(first),
            task.start.at_most(last),
            self.capacity.at_most(capacity),
        ];
        facts.push(sizes[other].at_least([duration, demand][other]));
        for time in times {
            self.fill(time, capacity - demand + 1, place);
            facts.extend(&self.facts);
        }
        state.lower(sizes[vanishing], 0, Eager(&facts))
    }

    /// Leaves a task that runs for certain no more demand than there is room for.
    fn limit_demand(&mut self, place: usize, state: &mut State<'_>) -> Status {
        let (task, part) = (self.tasks[place], self.parts[place]);
        let within = self.profile.iter().filter(|stretch| part.has(stretch.from));
        let Some(&peak) = within.max_by_key(|stretch| stretch.height) else { return Ok(()) };
        let (others, capacity) = (peak.height - part.height, state.most(self.capacity));
        if state.most(task.demand) <= capacity - others {
            return Ok(());
        }
        self.fill(peak.from, others, place);
        let runs = [task.start.at_most(peak.from), task.end.at_least(peak.from + 1)];
        self.facts.extend(runs.into_iter().chain([self.capacity.at_most(capacity)]));
        state.lower(task.demand, capacity - others, Eager(&self.facts))
    }
}

impl Propagator for Cumulative {
    fn cost(&self) -> Cost {
        Cost::Higher
    }

    fn watches(&self) -> Vec<Watch> {
        let bounds =
            |&Task { start, end, duration, demand }| [start, -start, end, -end, duration, demand];
        let terms = self.tasks.iter().flat_map(bounds).chain([-self.capacity]);
        terms.map(|term| Watch::Least(term.view)).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        self.make_profile(state);
        let peak = self.profile.iter().max_by_key(|stretch| stretch.height).copied();
        if let Some(peak) = peak.filter(|peak| peak.height > state.least(self.capacity)) {
            let height = peak.height.min(state.most(self.capacity) + 1);
            self.fill(peak.from + (peak.until - peak.from) / 2, height, usize::MAX);
            state.raise(self.capacity, height, Eager(&self.facts))?;
        }
        let (highest, capacity) = (peak.map_or(0, |peak| peak.height), state.most(self.capacity));
        for place in 0..self.tasks.len() {
            let (task, height) = (self.tasks[place], self.parts[place].height);
            if highest + state.most(task.demand) <= capacity {
                continue;
            } else if height > capacity {
                let facts = [task.demand.at_least(capacity + 1), self.capacity.at_most(capacity)];
                state.lower(task.duration, 0, Eager(&facts))?;
                continue;
            } else if height < state.most(task.demand) {
                self.limit_demand(place, state)?;
            }
            if height == 0 || self.parts[place].from >= self.parts[place].until {
                self.rule_out(place, state)?;
            }
            let is_open = state.store.is_open(task.start);
            if is_open && highest + height > capacity && state.least(task.duration) > 0 {
                self.push(place, false, state)?;
                self.push(place, true, state)?;
            }
        }
        Ok(())
    }
}
