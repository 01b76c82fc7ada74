//! Two problems as MDDs over the variables and the values that either has.

use pleach_base::{Map, Set};
use pleach_core::{Manager, Mdd, MddKind, NodeId, Snapshot, Spec, Step, Var};
use pleach_formats::{AnyDiagram, Archive, Label, Values};

use super::Difference;
use super::pairing::{self, Matching};
use crate::problem::Problem;
use crate::problem::error::Result;
use crate::problem::solution::{Column, Solution};
use crate::problem::source::{FAMILY_NOTE, LABEL_BYTES, check_size};

/// A variable of either problem.
struct Shared {
    values: Values,
    size: u32,
    /// For each problem whose values are not just these: its own for each of these, if it has one.
    own: [Option<Vec<Option<u32>>>; 2],
}

impl Shared {
    fn alike(label: &Label) -> Self {
        Self { values: label.values.clone(), size: label.var.size(), own: [None, None] }
    }

    fn of(labels: [&Label; 2], limits: &Manager) -> Result<Self> {
        let [first, second] = labels;
        if (&first.values, first.var.size()) == (&second.values, second.var.size()) {
            return Ok(Self::alike(first));
        }
        check_size((first.var.size() as usize + second.var.size() as usize) * LABEL_BYTES, limits)?;
        let lists = labels.map(|label| {
            Vec::from_iter((0..label.var.size()).map(|value| label.value_name(value)))
        });
        let numbers = lists.each_ref().map(|list| Map::from_iter(list.iter().zip(0..)));
        let further = lists[1].iter().filter(|name| !numbers[0].contains_key(name));
        let names = Vec::from_iter(lists[0].iter().chain(further).cloned());
        let own = numbers
            .map(|numbers| Some(names.iter().map(|name| numbers.get(name).copied()).collect()));
        Ok(Self { size: names.len() as u32, values: Values::Named(names), own })
    }
}

/// A snapshot over other variables, some of which have other values.
struct Translated<'a> {
    snapshot: Snapshot,
    vars: Vec<Var>,
    own: Vec<Option<&'a [Option<u32>]>>,
}

impl Spec for Translated<'_> {
    type State = NodeId;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> NodeId {
        self.snapshot.root()
    }

    fn start(&self, root: &mut NodeId) -> Step {
        self.snapshot.start(root)
    }

    fn child(&self, position: usize, node: &mut NodeId, value: u32) -> Step {
        let own = self.own[position].map_or(Some(value), |own| own[value as usize]);
        own.map_or(Step::Reject, |own| self.snapshot.child(position, node, own))
    }

    fn same_until(&self, position: usize, node: &NodeId, value: u32) -> u32 {
        if self.own[position].is_some() {
            value + 1
        } else {
            self.snapshot.same_until(position, node, value)
        }
    }
}

/// A manager with the variables of both problems.
struct Joint {
    manager: Manager,
    vars: Vec<Var>,
    shared: Vec<Shared>,
    /// For each problem, the place of each of its variables.
    places: [Map<Var, usize>; 2],
}

impl Joint {
    /// One root of a problem. A value that the problem lacks is in no solution.
    fn translate(&self, side: usize, archive: &Archive, root: &AnyDiagram) -> Result<Mdd> {
        let (dd, places) = (&self.manager, &self.places[side]);
        let alone =
            archive.clone().with_roots([(String::new(), root.clone())])?.converted::<MddKind>()?;
        let snapshot = alone.roots()[0].1.snapshot()?;
        let in_turn = || snapshot.variables().iter().map(|var| places[var]);
        let vars = in_turn().map(|place| self.vars[place]).collect();
        let own = in_turn().map(|place| self.shared[place].own[side].as_deref()).collect();
        let mut parts = vec![Mdd::build(dd, &Translated { snapshot, vars, own })?];

        let mut is_own = vec![false; self.vars.len()];
        for &place in places.values() {
            is_own[place] = true;
        }
        for ((&var, shared), is_own) in self.vars.iter().zip(&self.shared).zip(is_own) {
            if let Some(own) = &shared.own[side] {
                let values = (0..).zip(own).filter(|own| own.1.is_some());
                let literals = values.map(|(value, _)| Mdd::literal(dd, var, value));
                parts.push(Mdd::or_all(dd, literals.collect::<pleach_core::Result<Vec<_>>>()?)?);
            } else if !is_own && matches!(root, AnyDiagram::Zdd(_)) {
                parts.push(Mdd::literal(dd, var, 0)?);
            }
        }
        Ok(Mdd::and_all(dd, parts)?.within(&dd.limits().budget()))
    }
}

fn are_families(both: &[Archive; 2]) -> bool {
    both.iter().all(|archive| archive.notes.contains_key(FAMILY_NOTE))
}

/// The names of the variables. An edge that the second graph has the other way round is spelt as in the first.
fn names_of(both: &[Archive; 2]) -> [Vec<String>; 2] {
    let [first, mut second] = both
        .each_ref()
        .map(|own| Vec::from_iter(own.labels().iter().map(|label| label.name.clone())));
    if are_families(both) {
        let known = Set::from_iter(&first);
        for (name, label) in second.iter_mut().zip(both[1].labels()) {
            if let Some(turned) = label
                .aliases
                .first()
                .filter(|own| own.contains("--") && known.contains(own) && !known.contains(name))
            {
                name.clone_from(turned);
            }
        }
    }
    [first, second]
}

impl Problem {
    /// All its roots, over the variables that it asks about.
    fn narrowed_roots(&self) -> Result<Archive> {
        let whole = self.whole.get().map_or_else(
            || Ok::<_, crate::ProblemError>(self.build(None)?.decoded()?.into()),
            Ok,
        )?;
        Ok(self.narrow(whole)?.archive)
    }

    pub(super) fn difference_of_diagrams(
        &self,
        other: &Self,
        matching: Matching,
    ) -> Result<Option<Difference>> {
        let both = [self.narrowed_roots()?, other.narrowed_roots()?];
        let outputs = both
            .each_ref()
            .map(|own| Vec::from_iter(own.roots().iter().map(|root| root.0.clone())));
        let partners = pairing::of_outputs(&outputs, matching)?;
        let union = self.union(names_of(&both), matching)?;

        let mut shared = Vec::from_iter(both[0].labels().iter().map(Shared::alike));
        for (label, &place) in both[1].labels().iter().zip(&union.places[1]) {
            match both[0].labels().get(place) {
                Some(first) => shared[place] = Shared::of([first, label], self.manager())?,
                None => shared.push(Shared::alike(label)),
            }
        }
        let manager = self.manager().sibling();
        let vars = manager.add_vars(&Vec::from_iter(shared.iter().map(|own| own.size)))?;
        let places = [0, 1].map(|side| {
            Map::from_iter(
                both[side]
                    .labels()
                    .iter()
                    .map(|label| label.var)
                    .zip(union.places[side].iter().copied()),
            )
        });
        let in_first = both[0].manager().variables().into_iter().map(|var| vars[places[0][&var]]);
        manager
            .reorder(&Vec::from_iter(in_first.chain(vars[places[0].len()..].iter().copied())))?;
        let joint = Joint { manager, vars, shared, places };

        let cares = [self.care_sets()?, other.care_sets()?];
        let are_families = are_families(&both);

        for (place, ((name, root), partner)) in both[0].roots().iter().zip(partners).enumerate() {
            let first = joint.translate(0, &both[0], root)?;
            let second = joint.translate(1, &both[1], &both[1].roots()[partner].1)?;
            let mut differs = first.xor(&second)?;
            for (side, place) in [place, partner].into_iter().enumerate() {
                if let Some(cares) = &cares[side] {
                    differs =
                        differs.and(&joint.translate(side, cares, &cares.roots()[place].1)?)?;
                }
            }
            if let Some(numbers) = differs.solution() {
                let label = |((&var, name), own): ((&Var, &String), &Shared)| {
                    Label::new(var, name, own.values.clone())
                };
                let labels = Vec::from_iter(
                    joint.vars.iter().zip(&union.names).zip(&joint.shared).map(label),
                );
                let difference = Difference {
                    output: Some(name.clone()).filter(|name| !name.is_empty()),
                    holds_in_first: first.evaluate(&numbers)?,
                    multipliers: None,
                    assignment: Solution { columns: Column::of(&labels), numbers, cost: None },
                };
                // A graph's names are those of its vertices, and an edge that one graph lacks is just absent.
                return union.unless_renamed(Some(difference), matching, |_| !are_families);
            }
        }
        Ok(None)
    }
}
