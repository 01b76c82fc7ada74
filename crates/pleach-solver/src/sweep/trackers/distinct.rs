//! An all-different remembers which values are used, of those that a later argument can have.
//!
//! If only a count is wanted, and all later variables treat some values alike, it remembers just how many of those are used.

use std::collections::{BTreeMap, BTreeSet};

use pleach_base::{Map, Span};
use pleach_core::Result;

use crate::lists::sorted_set;
use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::net::{Argument, Image, Relation};
use crate::sweep::plan::Planner;

/// The values are numbered, and a cell has a bit for each of so many.
const CHUNK: usize = 60;

/// Alike values are looked for if there are up to so many pairs of an argument and a value. It takes some steps for each.
const MAX_COMPARED: usize = 1 << 20;

/// A set of values, as the place of each chunk that it meets and its bits there.
type Bits = Vec<(usize, i64)>;

struct Chunk {
    from: Cell,
    to: Cell,
    /// The values that a later argument can have.
    wanted: i64,
    /// The values that must be used by now, as all are needed and no later argument can have them.
    due: i64,
}

struct Take {
    chunks: Vec<Chunk>,
    /// For each argument of the node, by rank: the place of its value's chunk, and its bit.
    taken: Vec<Bits>,
    /// Classes of alike values. The used ones of each are moved to its start.
    classes: Vec<Bits>,
}

impl Take {
    fn take(&self, used: &mut [i64], rank: usize) -> bool {
        for bits in &self.taken {
            let (place, bit) = bits[rank.min(bits.len() - 1)];
            if used[place] & bit != 0 {
                return false;
            }
            used[place] |= bit;
        }
        for class in &self.classes {
            let mut count: u32 =
                class.iter().map(|&(place, bits)| (used[place] & bits).count_ones()).sum();
            for &(place, bits) in class {
                let mut unused = bits;
                while count > 0 && unused != 0 {
                    (unused, count) = (unused & (unused - 1), count - 1);
                }
                used[place] = (used[place] | bits) & !unused;
            }
        }
        self.chunks.iter().zip(used).all(|(chunk, used)| *used & chunk.due == chunk.due)
    }
}

impl Tracker for Take {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let mut used = std::mem::take(step.scratch);
        used.clear();
        used.extend(self.chunks.iter().map(|chunk| step.get(chunk.from)));
        let holds = self.take(&mut used, step.choice.rank as usize);
        for (chunk, used) in self.chunks.iter().zip(&used) {
            step.set(chunk.to, used & chunk.wanted);
        }
        *step.scratch = used;
        step.verdict(holds)
    }

    fn cost(&self) -> usize {
        1 + 2 * self.chunks.len() + 3 * self.classes.len()
    }
}

/// The functions by which the other relations read a variable.
fn other_images<'a>(planner: &Planner<'a>, relation: usize, var: usize) -> Vec<&'a Image> {
    let mut images = Vec::new();
    for &other in planner.incidence.uses[var].iter().filter(|&&other| other != relation) {
        let other = &planner.net.relations[other];
        images.extend(
            other.arguments().iter().filter(|arg| arg.var == Some(var)).map(|arg| &arg.image),
        );
        if let Relation::Sum(sum) = other {
            let place = sum.terms.binary_search_by_key(&var, |term| term.var);
            images.extend(place.map(|place| &sum.terms[place].image));
        }
    }
    images
}

/// For each group of arguments: the classes of two or more values that all later groups treat alike, and that some can have.
fn alike_after(
    planner: &Planner<'_>,
    relation: usize,
    args: &[Argument],
    groups: &[(usize, Vec<usize>)],
    numbers: &[Vec<usize>],
    values: usize,
) -> Result<Vec<Vec<Vec<usize>>>> {
    let mut alike = vec![Vec::new(); groups.len()];
    if !planner.only_counts || values * groups.len() > MAX_COMPARED {
        return Ok(alike);
    }
    // Class 0 has the values that no later argument can have.
    let (mut classes, mut count) = (vec![0; values], 1);
    for (group, (_, places)) in groups.iter().enumerate().skip(1).rev() {
        let ([place], Some(var)) = (&places[..], args[places[0]].var) else { break };
        if crate::lists::has_repeats(&numbers[*place]) {
            break;
        }
        let (images, mut refined) = (other_images(planner, relation, var), Map::default());
        planner.net.limits.spend(values * (20 + images.len()))?;
        for (choice, &number) in planner.net.values(var).iter().zip(&numbers[*place]) {
            let seen = Vec::from_iter(images.iter().map(|image| image.at(choice)));
            classes[number] = *refined.entry((classes[number], seen)).or_insert(count);
            count += 1;
        }
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        for (number, &class) in classes.iter().enumerate().filter(|(_, class)| **class > 0) {
            members.entry(class).or_default().push(number);
        }
        alike[group - 1].extend(members.into_values().filter(|class| class.len() > 1));
    }
    Ok(alike)
}

/// About how many sets there are of up to `chosen` of so many values.
fn subsets(values: usize, chosen: usize) -> f64 {
    (0..chosen.min(values / 2))
        .map(|less| (values - less) as f64 / (less + 1) as f64)
        .product::<f64>()
        + 1.0
}

pub(super) fn plan(planner: &mut Planner<'_>, relation: usize, args: &[Argument]) -> Result<()> {
    let (net, groups) = (planner.net, planner.by_node(args));
    let total: usize = args.iter().map(|arg| net.values_behind(arg).size() as usize).sum();
    planner.spend(20 * total, 40 * total)?;
    let results = |arg: &Argument| {
        Vec::from_iter(net.values_behind(arg).iter().map(|choice| arg.image.at(choice)))
    };
    let values = sorted_set(args.iter().flat_map(results).collect());
    let number = |value: i64| values.partition_point(|&other| other < value);
    let numbers =
        Vec::from_iter(args.iter().map(|arg| Vec::from_iter(results(arg).into_iter().map(number))));
    let mut last_group = vec![0; values.len()];
    for (group, (_, places)) in groups.iter().enumerate() {
        places
            .iter()
            .flat_map(|&place| &numbers[place])
            .for_each(|&number| last_group[number] = group);
    }
    let alike = alike_after(planner, relation, args, &groups, &numbers, values.len())?;
    let are_all_needed = values.len() <= args.len();
    let mut cells = vec![Cell::ZERO; values.len().div_ceil(CHUNK)];
    let (mut is_seen, mut known) = (vec![false; values.len()], 0);
    for (group, ((node, places), alike)) in groups.iter().zip(alike).enumerate() {
        known += places.len();
        let offered = || places.iter().flat_map(|&place| &numbers[place]);
        offered().for_each(|&number| is_seen[number] = true);
        let met = offered().chain(alike.iter().flatten()).map(|number| number / CHUNK);
        let met = Vec::from_iter(BTreeSet::from_iter(met));
        let bit = |&number: &usize| {
            (met.partition_point(|&other| other < number / CHUNK), 1 << (number % CHUNK))
        };
        let in_classes: usize = alike.iter().map(Vec::len).sum();
        let by_classes: f64 =
            alike.iter().map(|class| class.len().min(known) as f64 + 1.0).product();
        let members = |chunk: usize| chunk * CHUNK..values.len().min((chunk + 1) * CHUNK);
        let open = met
            .iter()
            .flat_map(|&chunk| members(chunk))
            .filter(|&n| is_seen[n] && last_group[n] > group)
            .count();
        let size =
            subsets(open, known).min(by_classes * subsets(open.saturating_sub(in_classes), known));
        let mut chunks = Vec::new();
        for &chunk in &met {
            let bits_where = |test: &dyn Fn(usize) -> bool| {
                members(chunk)
                    .filter(|&number| test(last_group[number]))
                    .map(|number| bit(&number).1)
                    .sum::<i64>()
            };
            let (wanted, due) = (
                bits_where(&|last| last > group),
                bits_where(&|last| last == group && are_all_needed),
            );
            let from = planner.read(*node, cells[chunk]);
            cells[chunk] = planner.write(
                *node,
                Span::new(0, wanted.into()),
                size.powf(1.0 / met.len() as f64),
            );
            chunks.push(Chunk { from, to: cells[chunk], wanted, due });
        }
        let merged = |class: &Vec<usize>| {
            let by_chunk = class.chunk_by(|a, b| a / CHUNK == b / CHUNK);
            by_chunk
                .map(|same| (bit(&same[0]).0, same.iter().map(|number| bit(number).1).sum()))
                .collect()
        };
        let taken = places.iter().map(|&place| numbers[place].iter().map(bit).collect()).collect();
        planner.add(*node, Take { chunks, taken, classes: alike.iter().map(merged).collect() })?;
    }
    Ok(())
}
