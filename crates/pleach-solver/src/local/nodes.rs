//! The constraints as the local search sees them: what each gives, and how far it is from holding.

use std::sync::Arc;

use pleach_base::{Map, Ranges, Span};

use crate::global::Global;
use crate::reduced::{Form, MAX_VALUE, Variables};
use crate::rule::{Automaton, Operation, Rule};
use crate::statement::{Constraint, TRUE};

/// A variable of the statement: a root or its negation, plus an offset.
#[derive(Clone, Copy)]
pub(super) struct Arg {
    pub(super) root: u32,
    pub(super) sign: i32,
    pub(super) offset: i64,
}

impl Arg {
    pub(super) fn of(var: usize, vars: &Variables) -> Self {
        let alias = vars.aliases[var];
        Self { root: alias.root as u32, sign: alias.sign as i32, offset: alias.offset as i64 }
    }

    pub(super) fn root(root: u32) -> Self {
        Self { root, sign: 1, offset: 0 }
    }

    #[inline(always)]
    pub(super) fn at(self, values: &[i64]) -> i64 {
        i64::from(self.sign) * values[self.root as usize] + self.offset
    }

    /// The root's value where it has this one.
    #[inline(always)]
    pub(super) fn back(self, value: i64) -> i64 {
        i64::from(self.sign) * (value - self.offset)
    }
}

/// Ranges of values, in order. There are some.
#[derive(Clone)]
pub(super) struct Allowed(pub(super) Box<[(i64, i64)]>);

impl Allowed {
    /// Where no value within twice the greatest is allowed, one past those is, which nothing reaches.
    pub(super) fn of(ranges: &Ranges) -> Self {
        let within = ranges.within(Span::new(-2 * MAX_VALUE, 2 * MAX_VALUE));
        let pieces = Vec::from_iter(within.map(|span| (span.least as i64, span.most as i64)));
        Self(if pieces.is_empty() {
            [(4 * MAX_VALUE as i64, 4 * MAX_VALUE as i64)].into()
        } else {
            pieces.into()
        })
    }

    /// The piece that is nearest to a value. Of two as near, it is the upper one if that is `preferred`.
    #[inline]
    pub(super) fn piece_near(&self, value: i64, prefers_upper: bool) -> (i64, i64) {
        let [first, rest @ ..] = &self.0[..] else { unreachable!("there are some") };
        let upper = rest.partition_point(|piece| piece.0 <= value);
        let lower = upper.checked_sub(1).map_or(*first, |at| rest[at]);
        let is_nearer =
            |upper: &&(i64, i64)| upper.0 - value < value - lower.1 + i64::from(prefers_upper);
        rest.get(upper).filter(is_nearer).copied().unwrap_or(lower)
    }

    #[inline]
    pub(super) fn nearest(&self, value: i64) -> i64 {
        let (least, most) = self.piece_near(value, false);
        value.clamp(least, most)
    }

    pub(super) fn hull(&self) -> (i64, i64) {
        (self.0[0].0, self.0[self.0.len() - 1].1)
    }
}

pub(super) struct Task {
    pub(super) start: Arg,
    pub(super) duration: Arg,
    pub(super) demand: Arg,
}

/// The first five give a value, which the node's result is to have.
pub(super) enum Kind {
    /// A sum over `(factor, root)` plus a constant, kept up as those change.
    Total {
        terms: Terms,
        total: i64,
    },
    /// Whether such a sum is allowed. `sums` are those for 0 and for 1.
    Test {
        terms: Terms,
        total: i64,
        sums: [Allowed; 2],
    },
    Operation(Operation, [Arg; 2]),
    Extreme {
        sign: i64,
        items: Box<[Arg]>,
    },
    Element {
        first: i64,
        index: Arg,
        items: Box<[Arg]>,
    },
    /// With a result, that is the last column.
    Table {
        rows: Arc<[Vec<i128>]>,
        args: Box<[Arg]>,
    },
    Automaton {
        automaton: Arc<Automaton>,
        args: Box<[Arg]>,
    },
    Window {
        length: usize,
        sums: Span,
        args: Box<[Arg]>,
    },
    /// How many arguments have each value, and how many of those are too many.
    Distinct {
        args: Box<[Arg]>,
        spared: Ranges,
        counts: Map<i64, u32>,
        repeats: i64,
    },
    Cumulative {
        tasks: Box<[Task]>,
        capacity: Arg,
    },
    /// The items, whose values are places in the other list.
    Inverse([Box<[Arg]>; 2]),
    Cardinality {
        items: Box<[Arg]>,
        counts: Box<[(i64, Arg)]>,
    },
}

pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) result: Option<Arg>,
    /// Whether the result follows it.
    pub(super) defines: bool,
    /// A distance of so much counts as one violation.
    pub(super) scale: f64,
}

/// Factors and roots.
type Terms = Box<[(i64, u32)]>;

/// The terms of a sum and their scale, unless its values are too large.
fn terms_of(Form { terms, constant }: &Form, vars: &Variables) -> Option<(Terms, f64)> {
    let size = |&(factor, root): &(i128, usize)| {
        (factor * vars.span(root).least).abs() + vars.spread((factor, root))
    };
    let steps = terms.iter().map(|&term| term.0.abs().max(vars.spread(term) / 16) as f64);
    let scale = (steps.sum::<f64>() / terms.len() as f64).max(1.0);
    let fits = terms.iter().map(size).sum::<i128>() + constant.abs() <= MAX_VALUE;
    fits.then(|| {
        (terms.iter().map(|&(factor, root)| (factor as i64, root as u32)).collect(), scale)
    })
}

impl Node {
    fn check(kind: Kind) -> Self {
        Self { kind, result: None, defines: false, scale: 1.0 }
    }

    /// A root that is this sum.
    pub(super) fn of_sum(root: u32, sum: &Form, vars: &Variables) -> Option<Self> {
        let (terms, scale) = terms_of(sum, vars)?;
        let kind = Kind::Total { terms, total: sum.constant as i64 };
        Some(Self { kind, result: Some(Arg::root(root)), defines: true, scale })
    }

    fn distinct(args: Box<[Arg]>, spared: Ranges) -> Self {
        Self::check(Kind::Distinct { args, spared, counts: Map::default(), repeats: 0 })
    }

    pub(super) fn of(
        Constraint { rule, args }: &Constraint,
        defines: bool,
        vars: &Variables,
    ) -> Option<Self> {
        let all =
            |given: &[usize]| given.iter().map(|&var| Arg::of(var, vars)).collect::<Box<[Arg]>>();
        let (arg, last) = (|place: usize| Arg::of(args[place], vars), args.len().wrapping_sub(1));
        let mut scale = None;
        let (kind, result) = match rule {
            Rule::Sum(sum) => {
                let form = vars.form_of(sum, args);
                let (terms, its_scale) = terms_of(&form, vars)?;
                let sums = [0, 1].map(|bit| Allowed::of(sum.sums_for(bit)));
                scale = Some(its_scale);
                (Kind::Test { terms, total: form.constant as i64, sums }, last)
            }
            &Rule::Operation(operation) => (Kind::Operation(operation, [arg(0), arg(1)]), 2),
            &Rule::Extreme { sign } => {
                (Kind::Extreme { sign: sign as i64, items: all(&args[1..]) }, 0)
            }
            &Rule::Element { first } => {
                (Kind::Element { first: first as i64, index: arg(0), items: all(&args[2..]) }, 1)
            }
            Rule::Table(rows) if defines => {
                (Kind::Table { rows: Arc::clone(rows), args: all(&args[..last]) }, last)
            }
            Rule::Table(rows) => {
                return Some(Self::check(Kind::Table { rows: Arc::clone(rows), args: all(args) }));
            }
            Rule::Automaton(it) => {
                return Some(Self::check(Kind::Automaton {
                    automaton: Arc::clone(it),
                    args: all(args),
                }));
            }
            &Rule::Window { length, sums, .. } => {
                return Some(Self::check(Kind::Window { length, sums, args: all(args) }));
            }
            Rule::Distinct(offsets) => {
                let moved = |(arg, &offset): (Arg, &i128)| {
                    (offset.abs() <= MAX_VALUE)
                        .then(|| Arg { offset: arg.offset + offset as i64, ..arg })
                };
                return Some(Self::distinct(
                    all(args).into_iter().zip(offsets).map(moved).collect::<Option<_>>()?,
                    Ranges::default(),
                ));
            }
        };
        let scale = scale.unwrap_or_else(|| (vars.spread((1, args[result])) as f64 / 8.0).max(1.0));
        Some(Self { kind, result: Some(arg(result)), defines, scale })
    }

    /// Circuits and rectangles have none: few single changes leave them whole, so neighbourhoods serve them better.
    pub(super) fn of_global(global: &Global, vars: &Variables) -> Option<Self> {
        let arg = |var: usize| Arg::of(var, vars);
        let cumulative = |tasks: &[crate::global::Task], capacity: usize| {
            let area = |it: &crate::global::Task| {
                vars.span(it.duration).most as f64 * vars.span(it.demand).most as f64
            };
            let scale = (tasks.iter().map(area).sum::<f64>() / (2 * tasks.len()) as f64).max(1.0);
            let tasks = tasks.iter().map(|it| Task {
                start: arg(it.start),
                duration: arg(it.duration),
                demand: arg(it.demand),
            });
            Self {
                scale,
                ..Self::check(Kind::Cumulative { tasks: tasks.collect(), capacity: arg(capacity) })
            }
        };
        Some(match global {
            Global::DistinctExcept { vars, spared } => {
                Self::distinct(vars.iter().copied().map(arg).collect(), spared.clone())
            }
            Global::Cumulative { tasks, capacity } => cumulative(tasks, *capacity),
            Global::Disjunctive(tasks) => cumulative(tasks, TRUE),
            Global::Circuit { .. } | Global::Rectangles(_) => return None,
            Global::Inverse { lists, firsts } => Self::check(Kind::Inverse([0, 1].map(|side| {
                let place = |&var: &usize| Arg {
                    offset: arg(var).offset - firsts[1 - side] as i64,
                    ..arg(var)
                };
                lists[side].iter().map(place).collect()
            }))),
            Global::Cardinality { items, values, counts } => Self::check(Kind::Cardinality {
                items: items.iter().copied().map(arg).collect(),
                counts: values
                    .iter()
                    .zip(counts)
                    .map(|(&value, &count)| (value as i64, arg(count)))
                    .collect(),
            }),
        })
    }

    /// About the steps of [`give`](Self::give) and [`distance`](Self::distance).
    pub(super) fn steps(&self) -> u32 {
        6 + match &self.kind {
            Kind::Extreme { items, .. } => items.len() / 2,
            Kind::Table { rows, .. } => 2 * rows.len().max(1).ilog2() as usize,
            Kind::Automaton { args, .. } | Kind::Window { args, .. } => 5 * args.len(),
            Kind::Cumulative { tasks, .. } => 10 * tasks.len(),
            Kind::Inverse([items, _]) | Kind::Cardinality { items, .. } => 3 * items.len(),
            _ => 0,
        } as u32
    }

    /// The value for its result, unless there is none.
    #[inline]
    pub(super) fn give(&self, values: &[i64]) -> Option<i64> {
        match &self.kind {
            Kind::Total { total, .. } => Some(*total),
            Kind::Test { total, sums, .. } => Some(i64::from(sums[1].nearest(*total) == *total)),
            Kind::Operation(operation, [a, b]) => {
                let result = operation.of(a.at(values).into(), b.at(values).into())?;
                (result.abs() <= MAX_VALUE).then_some(result as i64)
            }
            Kind::Extreme { sign, items } => {
                Some(sign * items.iter().map(|it| sign * it.at(values)).max()?)
            }
            Kind::Element { first, index, items } => Some(
                items.get(usize::try_from(index.at(values).checked_sub(*first)?).ok()?)?.at(values),
            ),
            Kind::Table { rows, args } => {
                let result = *find_row(rows, args, values)?.last()?;
                (result.abs() <= MAX_VALUE).then_some(result as i64)
            }
            _ => None,
        }
    }

    /// How far it is from holding, if it has no result.
    pub(super) fn distance(&self, values: &[i64]) -> f64 {
        match &self.kind {
            Kind::Table { rows, args } => f64::from(find_row(rows, args, values).is_none()),
            Kind::Automaton { automaton, args } => {
                automaton_faults(automaton, args, values).len() as f64
            }
            Kind::Window { length, sums, args } => {
                window_faults(*length, *sums, args, values).count() as f64
            }
            Kind::Distinct { repeats, .. } => *repeats as f64,
            Kind::Cumulative { tasks, capacity } => {
                let stretches = overloads(tasks, capacity.at(values), values).into_iter();
                stretches.map(|(from, until, excess)| (until - from) as f64 * excess as f64).sum()
            }
            Kind::Inverse(lists) => inverse_faults(lists, 0, values).count() as f64,
            Kind::Cardinality { items, counts } => {
                surpluses(items, counts, values).iter().map(|it| it.abs() as f64).sum()
            }
            _ => unreachable!("it has a result"),
        }
    }
}

/// The row that starts with the arguments' values.
fn find_row<'a>(rows: &'a [Vec<i128>], args: &[Arg], values: &[i64]) -> Option<&'a [i128]> {
    let given = || args.iter().map(|arg| i128::from(arg.at(values)));
    let place = rows.binary_search_by(|row| row[..args.len()].iter().copied().cmp(given())).ok()?;
    Some(&rows[place])
}

/// The places at which the word has no transition, each with the state there, and its end if that is not accepted. After a
/// fault, it goes on in the first state that the value leads to from any.
pub(super) fn automaton_faults(
    automaton: &Automaton,
    args: &[Arg],
    values: &[i64],
) -> Vec<(usize, u32)> {
    let (mut state, mut faults, all) = (automaton.start, Vec::new(), &automaton.transitions);
    for (place, arg) in args.iter().enumerate() {
        let value = i128::from(arg.at(values));
        state = match all.binary_search_by_key(&(state, value), |it| (it.from, it.value)) {
            Ok(found) => all[found].to,
            Err(near) => {
                faults.push((place, state));
                all[near..]
                    .iter()
                    .chain(&all[..near])
                    .take(64)
                    .find(|it| it.value == value)
                    .map_or(state, |it| it.to)
            }
        };
    }
    faults.extend((!automaton.accepting.contains(&state)).then_some((args.len(), state)));
    faults
}

/// The starts of the windows whose sums are not allowed.
pub(super) fn window_faults(
    length: usize,
    sums: Span,
    args: &[Arg],
    values: &[i64],
) -> impl Iterator<Item = usize> {
    let total = |window: &[Arg]| window.iter().map(|arg| i128::from(arg.at(values))).sum();
    args.windows(length)
        .enumerate()
        .filter(move |(_, window)| !sums.contains(total(window)))
        .map(|it| it.0)
}

/// The stretches of time in which the tasks need too much, and by how much.
pub(super) fn overloads(tasks: &[Task], capacity: i64, values: &[i64]) -> Vec<(i64, i64, i64)> {
    let mut changes = Vec::with_capacity(2 * tasks.len());
    for Task { start, duration, demand } in tasks {
        let (start, demand) = (start.at(values), demand.at(values));
        changes.extend([(start, demand), (start + duration.at(values), -demand)]);
    }
    changes.sort_unstable_by_key(|change| change.0);
    let mut excess = -capacity;
    let stretch = |pair: &[(i64, i64)]| {
        excess += pair[0].1;
        (excess > 0 && pair[0].0 < pair[1].0).then_some((pair[0].0, pair[1].0, excess))
    };
    changes.windows(2).filter_map(stretch).collect()
}

/// The places in one list whose partners do not point back.
pub(super) fn inverse_faults(
    lists: &[Box<[Arg]>; 2],
    side: usize,
    values: &[i64],
) -> impl Iterator<Item = usize> {
    let is_wrong = move |&place: &usize| {
        lists[1 - side][lists[side][place].at(values) as usize].at(values) != place as i64
    };
    (0..lists[side].len()).filter(is_wrong)
}

/// For each counted value: how much more often it occurs than its count says.
pub(super) fn surpluses(items: &[Arg], counts: &[(i64, Arg)], values: &[i64]) -> Vec<i64> {
    let mut surpluses = Vec::from_iter(counts.iter().map(|count| -count.1.at(values)));
    for item in items {
        if let Ok(place) = counts.binary_search_by_key(&item.at(values), |count| count.0) {
            surpluses[place] += 1;
        }
    }
    surpluses
}
