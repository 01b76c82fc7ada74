//! From a broken constraint to a change of a free variable. A wish for a value goes down through the definitions, each of which
//! turns it into a wish for one of its arguments.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64Mcg;

use super::assignment::Assignment;
use super::nodes::{
    Allowed, Arg, Kind, automaton_faults, inverse_faults, overloads, surpluses, window_faults,
};
use crate::reduced::MAX_VALUE;

/// So many values, rows or items are drawn before a wish is given up.
const DRAWS: usize = 8;

/// One repair passes through up to so many definitions.
const MAX_VISITS: u32 = 60;

const FAR: i64 = 2 * MAX_VALUE as i64;

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) root: u32,
    pub(super) value: i64,
}

#[derive(Clone, Copy)]
enum Wish {
    /// A value from the first to the second, or as near as it can be.
    Within(i64, i64),
    /// Any other than it has.
    Other,
}

impl Wish {
    fn of(value: i64) -> Self {
        Self::Within(value, value)
    }

    fn takes(self, value: i64, present: i64) -> bool {
        match self {
            Self::Within(least, most) => (least..=most).contains(&value),
            Self::Other => value != present,
        }
    }
}

pub(super) struct Repairer<'a> {
    now: &'a Assignment,
    /// The changes that are to stand.
    kept: &'a [Change],
    /// The value that the first of those gave up. Another variable may well be the one to take it.
    released: Option<i64>,
    rng: &'a mut Pcg64Mcg,
    visits: u32,
}

impl<'a> Repairer<'a> {
    pub(super) fn new(
        now: &'a Assignment,
        kept: &'a [Change],
        released: Option<i64>,
        rng: &'a mut Pcg64Mcg,
    ) -> Self {
        Self { now, kept, released, rng, visits: 0 }
    }

    /// The items in turn from a random one, until one gives a change.
    fn any_of<T>(
        &mut self,
        items: &'a [T],
        mut attempt: impl FnMut(&mut Self, &'a T) -> Option<Change>,
    ) -> Option<Change> {
        let (earlier, later) = items.split_at(self.rng.random_range(0..items.len().max(1)));
        for item in later.iter().chain(earlier) {
            self.now.spend(2);
            if let Some(change) = attempt(self, item) {
                return Some(change);
            } else if self.visits > MAX_VISITS {
                break;
            }
        }
        None
    }

    /// Another value of an open root. Of many, near ones are the likelier.
    fn other_value(&mut self, root: u32) -> i64 {
        let (domain, value) = (&self.now.domains[root as usize], self.now.value(root));
        let (least, most) = domain.hull();
        for _ in 0..DRAWS {
            let reach = if most - least > 16 {
                1 << self.rng.random_range(0..=(most - least).ilog2() + 1)
            } else {
                16
            };
            let other = domain.nearest(
                self.rng.random_range((value - reach).max(least)..=(value + reach).min(most)),
            );
            if other != value {
                return other;
            }
        }
        if value == least { most } else { least }
    }

    pub(super) fn any_change(&mut self, root: u32) -> Change {
        Change { root, value: self.other_value(root) }
    }

    /// Half the time: an exchange of values with a free root that is like this one, as far as a short walk over the readers tells.
    pub(super) fn exchange(&mut self, root: u32) -> Option<[Change; 2]> {
        let now = self.now;
        let mut node = now.readers(root).choose(self.rng).filter(|_| self.rng.random())?;
        while let Some(result) = now.nodes[node as usize]
            .result
            .filter(|_| now.nodes[node as usize].defines && self.rng.random_ratio(3, 4))
            && let Some(next) = now.readers(result.root).choose(self.rng)
        {
            node = next;
        }
        let other = self.pass(node, Wish::Other)?.root;
        let changes = [
            Change { root, value: now.value(other) },
            Change { root: other, value: now.value(root) },
        ];
        let is_possible = |it: &Change| now.domains[it.root as usize].nearest(it.value) == it.value;
        (now.value(root) != now.value(other) && changes.iter().all(is_possible)).then_some(changes)
    }

    fn wish(&mut self, arg: Arg, wish: Wish) -> Option<Change> {
        let (root, domain, value) =
            (arg.root, &self.now.domains[arg.root as usize], self.now.value(arg.root));
        let (least, most) = domain.hull();
        let mut wish = wish;
        if let Wish::Within(from, to) = wish {
            let (from, to) = (arg.back(from.clamp(-FAR, FAR)), arg.back(to.clamp(-FAR, FAR)));
            let (from, to) = (from.min(to).clamp(least, most), from.max(to).clamp(least, most));
            if (from..=to).contains(&value) {
                return None;
            }
            wish = Wish::Within(from, to);
        }
        if least == most || self.kept.iter().any(|change| change.root == root) {
            return None;
        }
        self.visits += 1;
        self.now.spend(10);
        if let Some(node) = self.now.definers[root as usize] {
            let result = self.now.nodes[node as usize].result?;
            let at = |value: i64| i64::from(result.sign) * value + result.offset;
            if let Wish::Within(from, to) = wish {
                wish = Wish::Within(at(from).min(at(to)), at(from).max(at(to)));
            }
            return if self.visits > MAX_VISITS { None } else { self.pass(node, wish) };
        }
        let released =
            self.released.filter(|&it| wish.takes(it, value) && domain.nearest(it) == it);
        let value = match (wish, released.filter(|_| self.rng.random_ratio(3, 4))) {
            (_, Some(released)) => released,
            (Wish::Other, _) => self.other_value(root),
            (Wish::Within(from, to), _) => {
                let wanted = if self.rng.random_ratio(1, 4) {
                    self.rng.random_range(from..=to)
                } else {
                    value.clamp(from, to)
                };
                let (least, most) = domain.piece_near(wanted, wanted > value);
                Some(wanted.clamp(least, most))
                    .filter(|&it| it != value)
                    .unwrap_or_else(|| self.other_value(root))
            }
        };
        Some(Change { root, value })
    }

    /// A term jumps as far as it takes to bring a sum within a range.
    fn shift(&mut self, terms: &'a [(i64, u32)], total: i64, wish: Wish) -> Option<Change> {
        self.any_of(terms, |this, &(factor, root)| {
            let Wish::Within(least, most) = wish else { return this.wish(Arg::root(root), wish) };
            let (near, far) = if total < least {
                (least - total, most - total)
            } else {
                (most - total, least - total)
            };
            let way = near.signum() * factor.signum();
            let steps = near.unsigned_abs().div_ceil(factor.unsigned_abs()).min(FAR as u64) as i64;
            let ends = [steps, steps.max((far / factor).abs().min(FAR))]
                .map(|steps| this.now.value(root) + way * steps);
            this.wish(Arg::root(root), Wish::Within(ends[0].min(ends[1]), ends[0].max(ends[1])))
        })
    }

    fn shift_into(
        &mut self,
        terms: &'a [(i64, u32)],
        total: i64,
        sums: &Allowed,
    ) -> Option<Change> {
        let (least, most) = sums.piece_near(total, self.rng.random());
        let is_gap = sums.nearest(total - 1) == total - 1 && sums.nearest(total + 1) == total + 1;
        self.shift(terms, total, if is_gap { Wish::Other } else { Wish::Within(least, most) })
    }

    /// Has some argument take its value in the nearest of a few rows.
    fn towards_row(
        &mut self,
        rows: &[Vec<i128>],
        args: &'a [Arg],
        is_wanted: impl Fn(&[i128]) -> bool,
    ) -> Option<Change> {
        let (now, start) = (self.now, self.rng.random_range(0..rows.len().max(1)));
        let differences = |row: &&Vec<i128>| {
            args.iter()
                .zip(*row)
                .filter(|(arg, value)| i128::from(now.at(**arg)) != **value)
                .count()
        };
        let stride = (rows.len() / (8 * DRAWS)) | 1;
        let drawn =
            (0..rows.len().min(8 * DRAWS)).map(|step| &rows[(start + step * stride) % rows.len()]);
        let row = drawn
            .filter(|row| is_wanted(row))
            .take(if args.len() == 1 { 1 } else { usize::MAX })
            .min_by_key(differences)?;
        now.spend(20 * args.len() * args.len());
        let first = self.rng.random_range(0..args.len().max(1));
        let mut places = (0..args.len()).map(|step| (first + step) % args.len());
        places.find_map(|place| {
            self.wish(args[place], Wish::of(row[place].clamp(-FAR as i128, FAR.into()) as i64))
        })
    }

    /// Turns a wish for what a node gives into one for an argument. For a node that gives nothing, it changes any argument.
    fn pass(&mut self, number: u32, wish: Wish) -> Option<Change> {
        let (now, node) = (self.now, &self.now.nodes[number as usize]);
        let given = node.give(&now.values).unwrap_or(i64::MIN);
        match (&node.kind, wish) {
            (Kind::Total { terms, total }, _) => self.shift(terms, *total, wish),
            (Kind::Test { terms, total, .. }, Wish::Other) if !node.defines => {
                self.shift(terms, *total, wish)
            }
            (Kind::Test { terms, total, sums }, _) => {
                self.shift_into(terms, *total, &sums[1 - given as usize])
            }
            (Kind::Operation(operation, args), _) => self.any_of(args, |this, &arg| {
                let is_wanted = |value: i64| {
                    let [a, b] = args.map(|it| {
                        i64::from(it.sign)
                            * if it.root == arg.root { value } else { now.value(it.root) }
                            + it.offset
                    });
                    let result = operation
                        .of(a.into(), b.into())
                        .and_then(|result| i64::try_from(result).ok());
                    result.is_some_and(|result| wish.takes(result, given))
                };
                let value =
                    (0..DRAWS).map(|_| this.other_value(arg.root)).find(|&value| is_wanted(value));
                let wish =
                    value.map(Wish::of).or(this.rng.random::<bool>().then_some(Wish::Other))?;
                this.wish(Arg::root(arg.root), wish)
            }),
            (Kind::Extreme { sign, items }, Wish::Within(least, most)) => {
                let is_past = sign * given > (sign * least).max(sign * most);
                self.any_of(items, |this, &item| {
                    (!is_past || now.at(item) == given).then(|| this.wish(item, wish))?
                })
            }
            (Kind::Element { first, index, items }, _) => {
                let chosen =
                    usize::try_from(now.at(*index) - first).ok().and_then(|place| items.get(place));
                let by_item = |this: &mut Self| this.wish(*chosen?, wish);
                let by_index = |this: &mut Self| {
                    let mut places =
                        (0..4 * DRAWS).map(|_| this.rng.random_range(0..items.len().max(1)));
                    let place = places.find(|&place| {
                        items.get(place).is_some_and(|&it| wish.takes(now.at(it), given))
                    })?;
                    this.wish(*index, Wish::of(first + place as i64))
                };
                if self.rng.random() {
                    by_item(self).or_else(|| by_index(self))
                } else {
                    by_index(self).or_else(|| by_item(self))
                }
            }
            (Kind::Table { rows, args }, Wish::Within(least, most)) => {
                self.towards_row(rows, args, |row| {
                    (least.into()..=most.into()).contains(&row[args.len()])
                })
            }
            (Kind::Cumulative { tasks, .. }, _) => {
                self.any_of(tasks, |this, task| this.wish(task.start, wish))
            }
            (
                Kind::Extreme { items: args, .. }
                | Kind::Table { args, .. }
                | Kind::Automaton { args, .. }
                | Kind::Window { args, .. }
                | Kind::Distinct { args, .. }
                | Kind::Inverse([args, _])
                | Kind::Cardinality { items: args, .. },
                _,
            ) => self.any_of(args, |this, &arg| this.wish(arg, wish)),
        }
    }

    /// Moves a task out of an overload, or makes it smaller.
    fn relieve(&mut self, tasks: &'a [super::nodes::Task], capacity: Arg) -> Option<Change> {
        let now = self.now;
        let &(from, until, excess) =
            overloads(tasks, now.at(capacity), &now.values).choose(self.rng)?;
        self.any_of(tasks, |this, task| {
            let [start, duration, demand] =
                [task.start, task.duration, task.demand].map(|arg| now.at(arg));
            let wishes = [
                (task.start, Wish::Within(until, FAR)),
                (task.start, Wish::Within(-FAR, from - duration)),
                (task.start, Wish::Other),
                (task.duration, Wish::Within(0, from - start)),
                (task.demand, Wish::Within(0, (demand - excess).max(0))),
                (capacity, Wish::Within(now.at(capacity) + excess, FAR)),
            ];
            let first = this.rng.random_range(0..wishes.len());
            let is_in = demand > 0 && (start..start + duration).contains(&from);
            wishes[first..]
                .iter()
                .chain(&wishes[..first])
                .filter(|_| is_in)
                .find_map(|&(arg, wish)| this.wish(arg, wish))
        })
    }

    /// A change that may mend a broken node.
    pub(super) fn repair(&mut self, number: u32) -> Option<Change> {
        let (now, node) = (self.now, &self.now.nodes[number as usize]);
        let values = &now.values[..];
        now.spend(node.steps() as usize);
        if let Some(result) = node.result {
            let of_result = node.give(values).filter(|_| !node.defines && self.rng.random());
            return of_result
                .and_then(|given| self.wish(result, Wish::of(given)))
                .or_else(|| self.pass(number, Wish::of(now.at(result))));
        }
        match &node.kind {
            Kind::Table { rows, args } => self.towards_row(rows, args, |_| true),
            Kind::Automaton { automaton, args } => {
                let &(place, state) = automaton_faults(automaton, args, values).choose(self.rng)?;
                let from = &automaton.transitions
                    [automaton.transitions.partition_point(|it| it.from < state)..];
                let way = from[..from.partition_point(|it| it.from == state)].choose(self.rng);
                let mended = args.get(place).zip(way).filter(|_| self.rng.random());
                mended
                    .and_then(|(&arg, way)| {
                        self.wish(arg, Wish::of(way.value.clamp(-FAR as i128, FAR.into()) as i64))
                    })
                    .or_else(|| {
                        let back = 1 + (self.rng.random::<u32>() | 256).trailing_zeros() as usize;
                        self.wish(*args.get(place.saturating_sub(back))?, Wish::Other)
                    })
            }
            Kind::Window { length, sums, args } => {
                let start = window_faults(*length, *sums, args, values).choose(self.rng)?;
                self.any_of(&args[start..start + length], |this, &arg| this.wish(arg, Wish::Other))
            }
            Kind::Distinct { args, counts, .. } => self.any_of(args, |this, &arg| {
                counts.get(&now.at(arg)).filter(|&&count| count > 1)?;
                let at = |value: i64| i64::from(arg.sign) * value + arg.offset;
                let mut draws =
                    this.released.into_iter().chain((0..DRAWS).map(|_| this.other_value(arg.root)));
                let unused = draws.find(|&value| !counts.contains_key(&at(value)));
                this.wish(Arg::root(arg.root), unused.map_or(Wish::Other, Wish::of))
            }),
            Kind::Cumulative { tasks, capacity } => self.relieve(tasks, *capacity),
            Kind::Inverse(lists) => {
                let side = self.rng.random_range(0..2);
                let place = inverse_faults(lists, side, values).choose(self.rng)?;
                self.wish(
                    lists[1 - side][now.at(lists[side][place]) as usize],
                    Wish::of(place as i64),
                )
            }
            Kind::Cardinality { items, counts } => {
                let surpluses = surpluses(items, counts, values);
                let (&(value, count), surplus) =
                    counts.iter().zip(surpluses).filter(|it| it.1 != 0).choose(self.rng)?;
                self.wish(count, Wish::of(now.at(count) + surplus)).or_else(|| {
                    let wish = if surplus > 0 { Wish::Other } else { Wish::of(value) };
                    self.any_of(items, |this, &item| {
                        (surplus < 0 || now.at(item) == value).then(|| this.wish(item, wish))?
                    })
                })
            }
            _ => unreachable!("it has a result"),
        }
    }
}
