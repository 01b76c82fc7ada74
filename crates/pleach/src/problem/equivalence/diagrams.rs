//! Two problems as MDDs over the variables and the values that either has.

use std::sync::Arc;

use pleach_base::{Map, Set};
use pleach_core::{AnyDiagram, DiagramKind, Manager, Mdd, Translation, Var};
use pleach_formats::Archive;
use pleach_names::{Label, Names, Values};

use super::Difference;
use super::pairing::{self, Matching, Union};
use crate::problem::Problem;
use crate::problem::error::Result;
use crate::problem::solution::Solution;

/// The values of the first, and then those that only the second has.
fn either(first: &Values, second: &Values, limits: &Manager) -> Result<Values> {
    if first == second {
        return Ok(first.clone());
    }
    let sizes = [first.slot_count()?, second.slot_count()?];
    limits.limits().memory().reserve((sizes[0] as usize + sizes[1] as usize) * Label::BYTES)?;
    let mut met = Set::default();
    let sized = [first, second].into_iter().zip(sizes);
    let texts = sized.flat_map(|(values, size)| (0..size).map(|slot| values.text(slot)));
    Ok(Values::of_names(texts.filter(|text| met.insert(text.clone()))))
}

/// A manager with the variables of both problems.
pub(super) struct Joint {
    manager: Manager,
    vars: Vec<Var>,
    pub(super) names: Arc<Names>,
    /// For each problem, whether the variables that it lacks are false, even if it is no family of sets.
    is_closed: [bool; 2],
    /// For each problem, the place of each of its labels.
    places: [Vec<usize>; 2],
}

impl Joint {
    pub(super) fn new(
        both: &[Archive; 2],
        union: &Union,
        is_closed: [bool; 2],
        limits: &Manager,
    ) -> Result<Self> {
        let mut values =
            Vec::from_iter(both[0].names().labels().iter().map(|label| label.values.clone()));
        for (label, &place) in both[1].names().labels().iter().zip(&union.places[1]) {
            match values.get_mut(place) {
                Some(first) => *first = either(first, &label.values, limits)?,
                None => values.push(label.values.clone()),
            }
        }
        let manager = limits.sibling();
        let vars = manager
            .add_vars(&values.iter().map(Values::slot_count).collect::<Result<Vec<_>, _>>()?)?;
        let pairs = both[0].variables().iter().copied().zip(vars.iter().copied());
        let in_first = Map::<Var, Var>::from_iter(pairs);
        let order = both[0].manager().variables().into_iter().map(|var| in_first[&var]);
        manager.reorder(&Vec::from_iter(order.chain(vars[in_first.len()..].iter().copied())))?;
        let names =
            union.names.iter().zip(values).map(|(name, values)| Label::new(name, values)).collect();
        Ok(Self { manager, vars, names: Arc::new(names), places: union.places.clone(), is_closed })
    }

    pub(super) fn solution(&self, slots: &[u32]) -> Solution {
        let labelled = self.names.labels().iter().zip(slots);
        Solution::new(
            &self.names,
            labelled.map(|(label, &slot)| label.values.number(slot)).collect(),
        )
    }

    /// One root of a problem. A value that the problem lacks is in no solution.
    pub(super) fn translate(&self, side: usize, archive: &Archive, root: usize) -> Result<Mdd> {
        let (dd, root) = (&self.manager, &archive.roots()[root].1);
        let labelled =
            archive.variables().iter().zip(archive.names().labels()).zip(&self.places[side]);
        let translations = Map::from_iter(labelled.map(|((&var, label), &place)| {
            let values = self.names.labels()[place].values.slots_in(&label.values);
            (var, Translation { var: self.vars[place], values })
        }));
        let snapshot =
            root.convert(DiagramKind::Mdd, &archive.manager().variables())?.snapshot()?;
        let mut parts = vec![snapshot.translated(dd, &|var| translations[&var].clone())?];
        if self.is_closed[side] || matches!(root, AnyDiagram::Zdd(_)) {
            let known = Set::from_iter(&self.places[side]);
            for place in (0..self.vars.len()).filter(|place| !known.contains(place)) {
                parts.push(Mdd::literal(dd, self.vars[place], 0)?);
            }
        }
        Ok(Mdd::and_all(dd, parts)?.within(&dd.limits().budget()))
    }
}

/// The names of the variables. An edge that the second graph has the other way round is spelt as in the first.
pub(super) fn names_of(both: &[Archive; 2]) -> [Vec<String>; 2] {
    let [first, mut second] = both.each_ref().map(|archive| {
        Vec::from_iter(archive.names().labels().iter().map(|label| label.name.clone()))
    });
    let ends = both.each_ref().map(|archive| archive.names().ends.as_ref());
    if ends.iter().all(|ends| ends.is_some_and(|ends| !ends.is_directed)) {
        let known = Set::from_iter(&first);
        for (name, label) in second.iter_mut().zip(both[1].names().labels()) {
            let turned = label.aliases.first().filter(|turned| known.contains(turned));
            if let Some(turned) = turned.filter(|_| !known.contains(name)) {
                name.clone_from(turned);
            }
        }
    }
    [first, second]
}

impl Problem {
    pub(super) fn difference_of_diagrams(
        &self,
        other: &Self,
        matching: Matching,
    ) -> Result<Option<Difference>> {
        let both = [self.narrowed_roots()?, other.narrowed_roots()?];
        let outputs = both
            .each_ref()
            .map(|archive| Vec::from_iter(archive.roots().iter().map(|(name, _)| name.clone())));
        let partners = pairing::of_outputs(&outputs, matching)?;
        let union = self.union(names_of(&both), matching)?;

        let are_models = [self, other].map(|problem| problem.source().rules.is_some());
        let joint = Joint::new(&both, &union, are_models, self.manager())?;
        let cares = [self.care_sets()?, other.care_sets()?];
        for (root, (name, partner)) in outputs[0].iter().zip(partners).enumerate() {
            let first = joint.translate(0, &both[0], root)?;
            let mut differs = first.xor(&joint.translate(1, &both[1], partner)?)?;
            for (side, root) in [root, partner].into_iter().enumerate() {
                if let Some(cares) = &cares[side] {
                    differs = differs.and(&joint.translate(side, cares, root)?)?;
                }
            }
            let Some(slots) = differs.solution() else { continue };
            let output = Some(name.clone()).filter(|name| !name.is_empty());
            let difference =
                Difference::new(output, joint.solution(&slots), first.evaluate(&slots)?);
            // A graph's names are those of its vertices, and an edge that one graph lacks is just absent.
            let are_families = both.iter().all(|archive| archive.names().family.is_some());
            return union.unless_renamed(Some(difference), matching, |_| {
                !are_families && are_models != [true; 2]
            });
        }
        Ok(None)
    }
}
