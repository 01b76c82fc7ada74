//! A circuit by the order of its visits: a variable for the first arc from node 0, one for the second, and so on. The state is
//! the set of visited nodes and the last of them.

use pleach_base::{Map, Ranges};
use pleach_core::Result;

use super::{is_untouched, restated};
use crate::sweep::net::{Argument, Image, Meaning, Net, RankedValue, Relation, Values};

/// With more nodes, the sets of those that are visited are too many unless the graph is so sparse that its own sweep does better.
const MAX_NODES: usize = 64;

#[derive(Clone, Copy)]
struct Arc {
    tail: usize,
    head: usize,
    /// The value of the tail's variable.
    choice: RankedValue,
}

pub(in crate::sweep) fn by_visit(model: &Net) -> Result<Option<Net>> {
    let circuit = |relation: &Relation| matches!(relation, Relation::Circuit(args) if args.len() <= MAX_NODES);
    let Some(successors) =
        model.relations.iter().find(|relation| circuit(relation)).map(Relation::arguments)
    else {
        return Ok(None);
    };
    let (mut net, mut arcs, mut tails) = (model.with_same_variables()?, Vec::new(), Map::default());
    for (tail, successor) in successors.iter().enumerate() {
        let values = model.values_behind(successor);
        let is_shared = successor.var.is_some_and(|var| tails.insert(var, tail).is_some());
        if is_shared || values.size() > MAX_NODES as i64 {
            return Ok(None);
        }
        successor.var.into_iter().for_each(|var| net.variables[var].is_dropped = true);
        let heads = values
            .iter()
            .filter_map(|choice| Some((usize::try_from(successor.image.at(choice)).ok()?, choice)));
        arcs.extend(heads.map(|(head, choice)| Arc { tail, head, choice }));
    }
    if arcs.iter().any(|arc| arc.tail == arc.head) {
        return Ok(None);
    }
    let mut visits = Vec::new();
    for visit in 1..=successors.len() {
        let fits = |arc: &Arc| {
            (arc.tail == 0) == (visit == 1) && (arc.head == 0) == (visit == successors.len())
        };
        let possible = Vec::from_iter(arcs.iter().copied().filter(fits));
        if possible.is_empty() {
            return Ok(None);
        }
        let meanings =
            possible.iter().map(|arc| Some((successors[arc.tail].var?, arc.choice.rank)));
        visits.push((
            net.add_pinned(Values::below(possible.len()), Meaning::Table(meanings.collect()))?,
            possible,
        ));
    }
    let by_arc = |net: &Net, of: &dyn Fn(&Arc) -> i128| -> Result<Vec<Argument>> {
        let arguments = visits.iter().map(|(var, arcs)| {
            Ok(Argument::of(*var, Image::listed(net.values(*var), arcs.iter().map(of))?))
        });
        arguments.collect()
    };
    let (from, to) =
        (by_arc(&net, &|arc| arc.tail as i128)?, by_arc(&net, &|arc| arc.head as i128)?);
    for (head, tail) in to.iter().zip(&from[1..]) {
        net.add_sum(&[(1, head.clone()), (-1, tail.clone())], &Ranges::of([0]))?;
    }
    net.add(Relation::Distinct(to))?;
    let is_on_successors = |args: &[Argument]| {
        let offset = |(arg, successor): (&Argument, &Argument)| {
            let values = model.values_behind(arg);
            let offsets = Ranges::of(
                values.iter().map(|choice| arg.image.at(choice) - successor.image.at(choice)),
            );
            offsets.hull().value()
        };
        let pairs = || args.iter().zip(successors);
        args.len() == successors.len()
            && pairs().all(|(arg, successor)| arg.var == successor.var)
            && pairs()
                .map(offset)
                .collect::<Option<Vec<_>>>()
                .is_some_and(|offsets| Ranges::of(offsets).size() == 1)
    };
    for relation in &model.relations {
        let relation = match relation {
            _ if is_untouched(&net, relation) => relation.clone(),
            Relation::Circuit(args) if args == successors => continue,
            Relation::Distinct(args) if is_on_successors(args) => continue,
            // Each tail's least term counts as a constant, so that the partial sums only grow.
            Relation::Sum(sum) => Relation::Sum(restated(&mut net, sum, |net, arg| {
                let Some(&tail) = arg.var.and_then(|var| tails.get(&var)) else { return Ok(None) };
                let least = model.range(arg).hull().least;
                let term = |arc: &Arc| {
                    if arc.tail == tail { i128::from(arg.image.at(arc.choice)) - least } else { 0 }
                };
                let constant = (least, Argument::ONE);
                Ok(Some(
                    by_arc(net, &term)?.into_iter().map(|arg| (1, arg)).chain([constant]).collect(),
                ))
            })?),
            _ => return Ok(None),
        };
        net.add(relation)?;
    }
    Ok(Some(net))
}
