//! Interchangeable variables, such as dice or cards, by how many of them have each value. Which ones those are is left to a
//! binomial coefficient, so this serves only counts.

use std::collections::BTreeMap;

use pleach_base::Map;
use pleach_core::Result;

use super::{distinct_by_value, is_untouched, restated, spread};
use crate::sweep::net::{Argument, Image, Meaning, Net, Relation, Values};

/// Fewer variables than this have too few orders to gain much.
const SMALLEST_CLASS: usize = 3;

/// The most variables of a class, whose binomial coefficients are tabulated, and the most values of all classes together.
const LARGEST_CLASS: usize = 512;
const MAX_VALUES: i64 = 1 << 14;

/// The sets of variables that have the same values, and that each relation reads by the same function. Only sums, all-different
/// and the items of a maximum are the same in any order, so a variable of another relation is in no class.
fn classes(model: &Net) -> Vec<Vec<usize>> {
    let mut readings = vec![Some(Vec::new()); model.variables.len()];
    for (place, relation) in model.relations.iter().enumerate() {
        let mut read =
            |var: usize, image| readings[var].iter_mut().for_each(|all| all.push((place, image)));
        let (ordered, unordered) = match relation {
            Relation::Distinct(args) => args.split_at(0),
            Relation::Maximum(args) => args.split_at(1),
            other => (other.arguments(), &[][..]),
        };
        for (var, image) in unordered.iter().filter_map(|arg| Some((arg.var?, &arg.image))) {
            read(var, image);
        }
        if let Relation::Sum(sum) = relation {
            sum.terms.iter().for_each(|term| read(term.var, &term.image));
        }
        ordered.iter().filter_map(|arg| arg.var).for_each(|var| readings[var] = None);
    }
    let (mut places, mut classes) = (Map::default(), Vec::<Vec<usize>>::new());
    for (var, readings) in model.live().filter_map(|var| Some((var, readings[var].as_ref()?))) {
        let place = *places
            .entry((Vec::from_iter(model.values(var).spans()), readings))
            .or_insert(classes.len());
        classes.resize(classes.len().max(place + 1), Vec::new());
        classes[place].push(var);
    }
    classes
}

pub(in crate::sweep) fn by_count(model: &Net) -> Result<Option<Net>> {
    let mut is_distinct = vec![false; model.variables.len()];
    for relation in
        model.relations.iter().filter(|relation| matches!(relation, Relation::Distinct(_)))
    {
        relation.scope().into_iter().for_each(|var| is_distinct[var] = true);
    }
    let mut classes = classes(model);
    classes.retain(|class| {
        class.len() <= LARGEST_CLASS && (class.len() >= SMALLEST_CLASS || is_distinct[class[0]])
    });
    let values =
        classes.iter().fold(0i64, |sum, class| sum.saturating_add(model.values(class[0]).size()));
    if values > MAX_VALUES || classes.iter().all(|class| class.len() < SMALLEST_CLASS) {
        return Ok(None);
    }
    let (mut net, mut events) = (model.with_same_variables()?, Vec::new());
    for class in &classes {
        for &var in class {
            net.variables[var].is_dropped = true;
        }
        events.extend(model.values(class[0]).iter().map(|choice| (choice.value, class)));
    }
    events.sort_unstable_by_key(|&(value, class)| (value, class[0]));
    // The first variable of each class stands for all. It has a count for each of its values, and their number.
    let mut counts = BTreeMap::<usize, (Vec<usize>, usize)>::new();
    for (value, class) in events {
        let most = if is_distinct[class[0]] { 1 } else { class.len() };
        let var = net.add_pinned(Values::below(most + 1), Meaning::Opaque)?;
        let (earlier, _) = counts.entry(class[0]).or_insert((Vec::new(), class.len()));
        let (previous, is_last) =
            (earlier.last().copied(), value == model.values(class[0]).last().value);
        earlier.push(var);
        net.add(Relation::Share { var, previous, size: class.len(), is_last })?;
    }
    for relation in &model.relations {
        match relation {
            _ if is_untouched(&net, relation) => net.add(relation.clone())?,
            Relation::Sum(sum) => {
                let sum = restated(&mut net, sum, |net, arg| {
                    let var = arg.var.filter(|&var| net.variables[var].is_dropped);
                    let of_class =
                        |(counts, size): &(Vec<usize>, usize)| spread(model, arg, counts, *size);
                    Ok(var.map(|var| counts.get(&var).map_or_else(Vec::new, of_class)))
                })?;
                net.add(Relation::Sum(sum))?;
            }
            Relation::Distinct(args) => {
                let is_dropped =
                    Vec::from_iter(net.variables.iter().map(|variable| variable.is_dropped));
                let takers = |var: usize| {
                    is_dropped[var].then(|| counts.get(&var).map_or(&[][..], |class| &class.0))
                };
                if !distinct_by_value(&mut net, model, args, takers)? {
                    return Ok(None);
                }
            }
            // A value that no variable has counts as the least, which is no greater than any.
            Relation::Maximum(args) => {
                let is_kept =
                    |arg: &&Argument| arg.var.is_none_or(|var| !net.variables[var].is_dropped);
                let mut items = Vec::from_iter(args.iter().filter(is_kept).cloned());
                for (arg, (counts, _)) in
                    args.iter().filter_map(|arg| Some((arg, counts.get(&arg.var?)?)))
                {
                    let least = model.range(arg).hull().least;
                    for (choice, &count) in model.values_behind(arg).iter().zip(counts) {
                        let results = [least]
                            .into_iter()
                            .chain(std::iter::repeat(arg.image.at(choice).into()));
                        let image = Image::listed(net.values(count), results)?;
                        net.spend(image.bytes())?;
                        items.push(Argument::of(count, image));
                    }
                }
                net.add(Relation::Maximum(items))?;
            }
            _ => unreachable!("no other relation has a variable of a class"),
        }
    }
    Ok(Some(net))
}
