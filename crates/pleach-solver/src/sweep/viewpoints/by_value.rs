//! A net by value: for each value from the least, a Boolean for each variable says whether it has that value. The state is then
//! mostly the set of variables that have one. That suits permutations with precedences, schedules and packings.

use std::collections::BTreeMap;

use pleach_base::{Map, Set};
use pleach_core::Result;

use super::pairs::{Pair, Pairs, pairs};
use super::{distinct_by_value, is_untouched, restated, spread};
use crate::sweep::net::{
    Image, Meaning, Net, Placement, RankedValue, Relation, Sum, Term, Values, check_fits,
};
use crate::sweep::order::{Incidence, Ordering};

/// The most placements, and the most values of one variable. Each is a layer, and the statuses take time for the square of the values.
const MAX_PLACEMENTS: i64 = 1 << 15;
const MAX_VALUES: i64 = 512;

/// What a pair's table says as one of its variables sees it.
struct Side<'a> {
    partner: usize,
    pair: &'a Pair,
    is_first: bool,
    /// Whether an all-different keeps the two from having the same value.
    are_apart: bool,
    /// The places of the sums that have a helper of the pair, each with the helper's place in the pair and its term.
    terms: Vec<(usize, usize, &'a Image)>,
}

/// Whether two values go together, and then what they add to each of a side's terms.
type Entry = Option<Vec<i64>>;

impl Side<'_> {
    fn entry(&self, own: RankedValue, other: RankedValue) -> Entry {
        let (first, second) = if self.is_first { (own, other) } else { (other, own) };
        let helpers = self.pair.rows[first.rank as usize][second.rank as usize].as_ref()?;
        Some(self.terms.iter().map(|&(_, helper, image)| image.at(helpers[helper])).collect())
    }

    /// The same as far as it matters. Equal values that are ruled out anyway are taken to be like the value before, so that
    /// a variable that was just placed needs no status of its own.
    fn needed_entry(&self, values: &Values, own: RankedValue, other: RankedValue) -> Entry {
        let is_moot = self.are_apart && own.value == other.value && own.rank > 0;
        self.entry(if is_moot { values.of_rank(own.rank - 1) } else { own }, other)
    }
}

/// A variable that is replaced by its placements.
#[derive(Default)]
struct Base<'a> {
    sides: Vec<Side<'a>>,
    /// By rank. Their numbers are in the order of the sweep.
    placements: Vec<usize>,
    /// After each placement: the status of each value up to its own, less 1.
    classes: Vec<Vec<usize>>,
}

impl Base<'_> {
    /// A value that has each status after a placement, from status 1 on.
    fn examples(&self, rank: usize) -> impl Iterator<Item = usize> {
        let mut next = 0;
        (0..=rank).filter(move |&own| {
            let is_new = self.classes[rank][own] == next;
            next += usize::from(is_new);
            is_new
        })
    }
}

/// For each placement of `var`: which of its values so far the later placements of its partners cannot tell apart.
fn classes(model: &Net, bases: &BTreeMap<usize, Base<'_>>, var: usize) -> Result<Vec<Vec<usize>>> {
    let (Base { sides, placements, .. }, values) = (&bases[&var], model.values(var));
    let mut unread = Vec::from_iter(sides.iter().map(|side| bases[&side.partner].placements.len()));
    let (mut all, mut classes) = (Vec::new(), vec![0; placements.len()]);
    for &placement in placements.iter().rev() {
        for (side, unread) in sides.iter().zip(&mut unread) {
            while *unread > 0 && bases[&side.partner].placements[*unread - 1] > placement {
                *unread -= 1;
                model.limits.spend(10 * classes.len())?;
                let (other, mut refined) =
                    (model.values(side.partner).of_rank(*unread as i64), Map::default());
                for (class, own) in classes.iter_mut().zip(values.iter()) {
                    let new = refined.len();
                    *class = *refined
                        .entry((*class, side.needed_entry(values, own, other)))
                        .or_insert(new);
                }
            }
        }
        all.push(classes.clone());
        classes.pop();
    }
    all.reverse();
    Ok(all)
}

/// The variables to replace: those of more than two values that no earlier ones determine.
fn choose_bases(model: &Net, ordering: &Ordering<'_>) -> Vec<bool> {
    let mut is_base = vec![false; model.variables.len()];
    for &var in &ordering.order {
        let variable = &model.variables[var];
        is_base[var] =
            variable.is_shown() && ordering.definers[var].is_none() && variable.values.size() > 2;
    }
    // The last of an all-different may follow from a sum, but must be placed like the others.
    for relation in
        model.relations.iter().filter(|relation| matches!(relation, Relation::Distinct(_)))
    {
        let scope = relation.scope();
        if scope.iter().any(|&var| is_base[var]) {
            for var in scope {
                is_base[var] |= model.variables[var].is_shown();
            }
        }
    }
    is_base
}

/// The pairs of variables that an all-different outside their table has with equal offsets.
fn apart(model: &Net, pairs: &Pairs, incidence: &Incidence) -> Set<[usize; 2]> {
    let keeps_apart = |relation: &Relation, ends: &[usize; 2]| {
        let Relation::Distinct(args) = relation else { return false };
        let [a, b] =
            ends.map(|var| args.iter().find(|arg| arg.var == Some(var)).map(|arg| &arg.image));
        a == b && a.is_some_and(|image| image.slope().is_some())
    };
    let is_apart = |ends: &[usize; 2]| {
        let mut others = incidence.uses[ends[0]]
            .iter()
            .filter(|place| !pairs.tables[ends].relations.contains(place));
        others.any(|&place| keeps_apart(&model.relations[place], ends))
    };
    pairs.tables.keys().copied().filter(is_apart).collect()
}

/// What a placement adds to a sum for each status of an earlier one, by the place of the sum and the placement.
type Extras = BTreeMap<(usize, usize), Vec<(usize, std::sync::Arc<[i64]>)>>;

/// The relation of the placement of `var` at `own`.
fn placement(
    model: &Net,
    bases: &BTreeMap<usize, Base<'_>>,
    var: usize,
    own: RankedValue,
    extras: &mut Extras,
) -> Placement {
    let (base, rank) = (&bases[&var], own.rank as usize);
    let (placed, status) =
        (base.placements[rank], |own: usize| Some(base.classes[rank][own] as i64 + 1));
    let mut passed = vec![(rank + 1 < base.placements.len()).then_some(0)];
    passed.extend(
        rank.checked_sub(1).into_iter().flat_map(|before| base.examples(before)).map(status),
    );
    let (mut made, mut partners) = (status(rank), Vec::new());
    for side in &base.sides {
        let (partner, values) = (&bases[&side.partner], model.values(side.partner));
        let earlier = partner.placements.partition_point(|&other| other < placed);
        let may_wait = values.iter().skip(earlier).any(|other| side.entry(own, other).is_some());
        let Some(last) = earlier.checked_sub(1) else {
            made = made.filter(|_| may_wait);
            continue;
        };
        let mirror =
            partner.sides.iter().find(|side| side.partner == var).expect("a pair has two sides");
        let entry =
            |example: usize| mirror.needed_entry(values, values.of_rank(example as i64), own);
        let entries = Vec::from_iter(partner.examples(last).map(entry));
        let allowed =
            Vec::from_iter([may_wait].into_iter().chain(entries.iter().map(Option::is_some)));
        if allowed.contains(&false) {
            partners.push((partner.placements[last], allowed));
        }
        for (term, &(sum, ..)) in side.terms.iter().enumerate() {
            let added = entries.iter().map(|entry| entry.as_ref().map_or(0, |terms| terms[term]));
            let extra = Vec::from_iter([0].into_iter().chain(added));
            if extra.iter().any(|&number| number != 0) {
                extras
                    .entry((sum, placed))
                    .or_default()
                    .push((partner.placements[last], extra.into()));
            }
        }
    }
    let previous = rank.checked_sub(1).map(|before| base.placements[before]);
    Placement { var: placed, previous, passed, made, partners }
}

fn with_extras(net: &Net, mut sum: Sum, place: usize, extras: &Extras) -> Result<Sum> {
    let mut terms = BTreeMap::from_iter(sum.terms.into_iter().map(|term| (term.var, term)));
    for (&(_, var), extras) in extras.range((place, 0)..(place + 1, 0)) {
        let term =
            terms.entry(var).or_insert(Term { var, image: Image::constant(0), extras: Vec::new() });
        term.extras.clone_from(extras);
    }
    sum.terms = terms.into_values().collect();
    check_fits(net.reach(&sum.terms)).map(|()| sum)
}

/// Whether some relation is about single values: an all-different, or a sum of functions that are not linear.
fn has_value_relations(model: &Net, is_base: &[bool]) -> bool {
    model.relations.iter().any(|relation| match relation {
        Relation::Distinct(args) => args.iter().any(|arg| arg.var.is_some_and(|var| is_base[var])),
        Relation::Sum(sum) => {
            sum.terms.iter().any(|term| is_base[term.var] && term.image.slope().is_none())
        }
        _ => false,
    })
}

pub(in crate::sweep) fn by_value(model: &Net, incidence: &Incidence) -> Result<Option<Net>> {
    let ordering = Ordering::starting_with(model, incidence, &[]);
    let is_base = choose_bases(model, &ordering);
    let sizes = || model.live().filter(|&var| is_base[var]).map(|var| model.values(var).size());
    if sizes().any(|size| size > MAX_VALUES)
        || sizes().sum::<i64>() > MAX_PLACEMENTS
        || !has_value_relations(model, &is_base)
    {
        return Ok(None);
    }
    let Some(pairs) = pairs(model, incidence, &ordering, &is_base)? else { return Ok(None) };
    let (mut net, mut bases, mut events) =
        (model.with_same_variables()?, BTreeMap::new(), Vec::new());
    for var in model.live().filter(|&var| is_base[var]) {
        bases.insert(var, Base::default());
        events.extend(model.values(var).iter().map(|choice| (var, choice)));
        net.variables[var].is_dropped = true;
    }
    events.sort_by_key(|&(var, choice)| (choice.value, var));
    for &(var, choice) in &events {
        let placement = net.add_pinned(
            Values::below(2),
            Meaning::Table([None, Some((var, choice.rank))].into()),
        )?;
        bases.entry(var).or_default().placements.push(placement);
    }
    let (apart, mut is_tabulated) =
        (apart(model, &pairs, incidence), vec![false; model.relations.len()]);
    pairs
        .tables
        .values()
        .flat_map(|pair| &pair.relations)
        .for_each(|&place| is_tabulated[place] = true);
    for (ends, pair) in &pairs.tables {
        let mut terms = Vec::new();
        for (helper, &var) in pair.helpers.iter().enumerate() {
            net.variables[var].is_dropped = true;
            for &place in incidence.uses[var].iter().filter(|&&place| !is_tabulated[place]) {
                let Relation::Sum(sum) = &model.relations[place] else { return Ok(None) };
                terms.extend(
                    sum.terms
                        .iter()
                        .filter(|term| term.var == var)
                        .map(|term| (place, helper, &term.image)),
                );
            }
        }
        for (var, partner) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            let (is_first, are_apart, terms) = (var < partner, apart.contains(ends), terms.clone());
            bases.entry(var).or_default().sides.push(Side {
                partner,
                pair,
                is_first,
                are_apart,
                terms,
            });
        }
    }
    for var in model.live().filter(|&var| is_base[var]) {
        bases.entry(var).or_default().classes = classes(model, &bases, var)?;
    }
    let placements = |var: usize| bases.get(&var).map(|base| &base.placements[..]);
    let mut extras = Extras::new();
    for (var, choice) in events {
        net.spend(bases[&var].sides.len() * (64 + 8 * model.values(var).size() as usize))?;
        net.add(Relation::Placement(placement(model, &bases, var, choice, &mut extras)))?;
    }
    for (place, relation) in
        model.relations.iter().enumerate().filter(|&(place, _)| !is_tabulated[place])
    {
        match relation {
            _ if is_untouched(&net, relation) => net.add(relation.clone())?,
            Relation::Distinct(args) if distinct_by_value(&mut net, model, args, placements)? => {}
            Relation::Sum(sum) => {
                let sum = restated(&mut net, sum, |net, arg| {
                    let var = arg.var.filter(|&var| net.variables[var].is_dropped);
                    Ok(var.map(|var| {
                        placements(var)
                            .map_or_else(Vec::new, |takers| spread(model, arg, takers, 1))
                    }))
                })?;
                net.add(Relation::Sum(with_extras(&net, sum, place, &extras)?))?;
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(net))
}
