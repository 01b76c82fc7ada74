//! Two circuits over one set of gates, as pairs of wires that must be equal.

use pleach_base::{Map, Set, Setting, excerpt, message};
use pleach_formats::Archive;
use pleach_logic::netlist::{Clock, Gates, Netlist, Output, Start, Wire};

use super::pairing::{self, Matching, SIDES, Union};
use super::{Difference, boolean_solution};
use crate::problem::compiled::numbers_of;
use crate::problem::engines::offer::{Answer, Fit, RIVAL, Task, offer};
use crate::problem::error::{ProblemError, Result, misuse};
use crate::problem::plan::Planned;
use crate::problem::reach::check_common_step;
use crate::problem::source::Source;
use crate::problem::{Engine, Problem, sources};

/// For each name or alias of a latch: the number of its variable, unless several latches have it.
fn latches_by_name(netlist: &Netlist) -> Map<&str, Option<usize>> {
    let mut latches = Map::default();
    for (number, _) in netlist.numbered_latches() {
        for name in netlist.aliases[number].iter().chain([&netlist.names[number]]) {
            let known = latches.entry(name.as_str()).or_insert(Some(number));
            *known = known.filter(|&known| known == number);
        }
    }
    latches
}

/// The names of the variables. A latch of the second circuit that shares only an alias with one of the first gets that
/// one's name, as programs choose differently among the wires that a latch drives.
fn paired_names([first, second]: [&Netlist; 2]) -> [Vec<String>; 2] {
    let (mut names, in_first) = (second.names.clone(), Set::from_iter(&first.names));
    let (mut taken, latches) =
        (Set::from_iter(&second.names), [first, second].map(latches_by_name));
    for (number, _) in second.numbered_latches() {
        if in_first.contains(&second.names[number]) {
            continue;
        }
        let partner = [&second.names[number]]
            .into_iter()
            .chain(&second.aliases[number])
            .filter(|name| latches[1][name.as_str()].is_some())
            .filter_map(|name| Some(&first.names[(*latches[0].get(name.as_str())?)?]))
            .find(|&partner| taken.insert(partner));
        if let Some(partner) = partner {
            names[number].clone_from(partner);
        }
    }
    [first.names.clone(), names]
}

/// Fails if comparing outputs and latches would not show all that two circuits do.
fn check_comparable(both: [&Netlist; 2]) -> Result<()> {
    for (netlist, side) in both.into_iter().zip(SIDES) {
        check_common_step(netlist, message!(", or compare one output with {}", Setting::Root))?;
        if netlist.has_liveness {
            return Err(misuse!(
                "the {side} source has justice or fairness properties, which cannot be compared: compare one output with {}",
                Setting::Root
            ));
        }
    }
    let [first, second] = both.map(|netlist| netlist.latches.len());
    if first != second {
        return Err(misuse!(
            "the circuits have {first} and {second} latches, and only those with the same are compared whole: compare one output with {}",
            Setting::Root
        ));
    }
    Ok(())
}

/// The gates of two circuits over the variables of both, and what is to be compared.
struct Miter<'a> {
    both: [&'a Netlist; 2],
    union: &'a Union,
    gates: Gates,
    /// What has become of each circuit's wires.
    moved: [Box<dyn Fn(Wire) -> Wire>; 2],
    /// Each with its name. Both wires are 0 wherever their values do not matter.
    pairs: Vec<(String, [Wire; 2])>,
    /// The side and the variable of a latch with no initial value, whose partner has one.
    unstated: Option<(usize, usize)>,
}

impl<'a> Miter<'a> {
    fn new(both: [&'a Netlist; 2], union: &'a Union) -> Self {
        let mut gates = Gates::new(union.names.len());
        let moved = [0, 1].map(|side| {
            let wires =
                Vec::from_iter(union.places[side].iter().map(|&place| gates.variable(place)));
            Box::new(gates.absorb(&both[side].gates, &wires)) as Box<dyn Fn(Wire) -> Wire>
        });
        Self { both, union, gates, moved, pairs: Vec::new(), unstated: None }
    }

    /// Compares a wire of each circuit, except where one of `exempt` is 1. All are in their own circuit's gates.
    fn add(&mut self, name: String, wires: [Wire; 2], exempt: &[[Wire; 2]]) {
        let moved = |wires: [Wire; 2]| [0, 1].map(|side| self.moved[side](wires[side]));
        let matters = !self.gates.or(exempt.iter().copied().flat_map(moved));
        self.pairs.push((name, moved(wires).map(|wire| self.gates.and([wire, matters]))));
    }

    /// When whole circuits are compared, only the conjunction of their constraints counts, however it is split.
    fn add_outputs(&mut self, is_whole: bool, matching: Matching) -> Result<()> {
        let constraints = self.both.map(|netlist| netlist.constraint);
        if is_whole && constraints != [Wire::TRUE; 2] {
            self.add("all constraints".into(), constraints, &[]);
        }
        let is_compared = |(_, output): &&(String, Output)| !(is_whole && output.is_constraint);
        let outputs =
            self.both.map(|netlist| Vec::from_iter(netlist.outputs.iter().filter(is_compared)));
        let names =
            outputs.each_ref().map(|list| list.iter().map(|(name, _)| name.clone()).collect());
        let partners = pairing::of_outputs(&names, matching)?;
        for ((name, first), partner) in outputs[0].iter().zip(partners) {
            let second = outputs[1][partner].1;
            let exempt = [first.dont_care, second.dont_care];
            self.add(name.clone(), [first.wire, second.wire], &[exempt]);
        }
        Ok(())
    }

    fn add_latches(&mut self) -> Result<()> {
        let ([first, second], places) = (self.both, &self.union.places);
        if first.latches.is_empty() {
            return Ok(());
        }
        let forbidden = [!first.constraint, !second.constraint];
        let partners =
            Map::from_iter(second.numbered_latches().map(|latch| (places[1][latch.0], latch)));
        let mut initial = [0, 1].map(|side| vec![self.moved[side](self.both[side].constraint)]);
        for (number, latch) in first.numbered_latches() {
            let (name, place) = (&first.names[number], places[0][number]);
            let Some(&(partner_number, partner)) = partners.get(&place) else {
                return Err(misuse!(
                    "only the first source has a latch {}: add {}, or compare one output with {}",
                    excerpt(name),
                    Setting::ByPosition,
                    Setting::Root
                ));
            };
            let exempt = [forbidden, [latch.dont_care, partner.dont_care]];
            self.add(format!("next({name})"), [latch.next, partner.next], &exempt);

            let starts = [latch.start, partner.start];
            if let Some(side) =
                starts.iter().position(|start| matches!(start, Start::Unstated { .. }))
            {
                // If neither file gives a value, the two start alike under any choice of `--initial`.
                if matches!(starts[1 - side], Start::At(value) if starts[side].value() != Some(value))
                {
                    self.unstated.get_or_insert((side, [number, partner_number][side]));
                }
                continue;
            }
            for (literals, start) in initial.iter_mut().zip(starts) {
                literals.extend(start.value().map(|value| self.gates.variable(place) ^ !value));
            }
        }
        // A file that names no clock takes its steps whenever the other does.
        if let (&Clock::Rising(first), &Clock::Rising(second)) = (&first.clock, &second.clock) {
            self.add("clock edge".into(), [first, second], &[]);
        }
        self.pairs.push(("initial state".into(), initial.map(|literals| self.gates.and(literals))));
        Ok(())
    }

    /// One side of the pairs, as a circuit with no latch. Its variables still answer to the names that they had.
    fn side(&self, side: usize, matching: Matching) -> Source {
        let netlist = self.both[side];
        let names =
            if matching == Matching::ByPosition { &netlist.names } else { &self.union.names };
        let mut aliases = vec![Vec::new(); names.len()];
        for (number, &place) in self.union.places[side].iter().enumerate() {
            aliases[place] =
                [&netlist.aliases[number][..], &netlist.names[number..=number]].concat();
        }
        let output = |(name, wires): &(String, [Wire; 2])| {
            let output = Output { wire: wires[side], dont_care: Wire::FALSE, is_constraint: false };
            (name.clone(), output)
        };
        sources::circuit::source(Netlist {
            gates: self.gates.clone(),
            names: names.clone(),
            aliases,
            latches: Vec::new(),
            outputs: self.pairs.iter().map(output).collect(),
            constraint: Wire::TRUE,
            clock: Clock::Implicit,
            has_liveness: false,
        })
    }
}

impl Problem {
    fn is_narrowed(&self) -> bool {
        !self.assumptions.is_empty()
            || self.over.is_some()
            || !self.conditions.is_empty()
            || !self.bounds.is_empty()
    }

    fn has_root(&self) -> bool {
        self.opened.options.root.is_some()
    }

    pub(super) fn difference_of_circuits(
        &self,
        other: &Self,
        both: [&Netlist; 2],
        matching: Matching,
    ) -> Result<Option<Difference>> {
        let is_whole = !self.has_root() && !other.has_root();
        if is_whole {
            check_comparable(both)?;
        }
        let union = self.union(paired_names(both), matching)?;
        let mut miter = Miter::new(both, &union);
        miter.add_outputs(is_whole, matching)?;
        if is_whole {
            miter.add_latches()?;
        }
        let difference = if !self.is_narrowed() && !other.is_narrowed() {
            self.difference_of_pairs(&mut miter)?
        } else {
            let paired = |side: usize| {
                [self, other][side]
                    .with_source(miter.side(side, matching), |old| Some(union.places[side][old]))
            };
            paired(0)?.difference_of_diagrams(&paired(1)?, matching)?
        };
        if let (None, Some((side, number))) = (&difference, miter.unstated) {
            return Err([self, other][side].unstated_start(both[side], number));
        }
        let is_used = miter.gates.support(miter.pairs.iter().flat_map(|(_, wires)| *wires));
        // What is projected away needs no partner.
        let shown = difference.iter().flat_map(|difference| difference.assignment.iter());
        let shown = Set::from_iter(shown.map(|(name, _)| name.to_owned()));
        union.unless_renamed(difference, matching, |place| {
            is_used[place] && shown.contains(&union.names[place])
        })
    }

    fn difference_of_pairs(&self, miter: &mut Miter<'_>) -> Result<Option<Difference>> {
        let Miter { gates, pairs, union, .. } = miter;
        let differs =
            Vec::from_iter(pairs.iter().map(|&(_, [first, second])| gates.xor(first, second)));
        let any_differs = gates.or(differs.iter().copied());
        let (gates, differs, found) =
            (&*gates, &differs, |values: Option<_>| Answer::found(values.map(numbers_of)));
        let reason = "it proves inner gates equal, and merges them";
        let by_sweeping = offer(Engine::Search, Fit::Best, reason, |dd| {
            gates.sweep(any_differs, dd.limits()).map(found)
        });
        let reason = "outputs that are equal get the same BDD";
        let by_diagrams = offer(Engine::Diagram, Fit::Rival(RIVAL), reason, |dd| {
            gates.find_solution(dd, differs).map(found)
        });
        let mut planned = Planned::default();
        by_sweeping
            .into_iter()
            .chain(by_diagrams)
            .for_each(|offer| planned.add(offer, false, false));
        let (Answer::Found(Some(found)), _) = self.run(planned)? else { return Ok(None) };

        let values =
            Vec::from_iter(found.values[..union.names.len()].iter().map(|&value| value == 1));
        let value = gates.evaluate(&values);
        let (name, [first, _]) = pairs
            .iter()
            .find(|(_, [first, second])| value(*first) != value(*second))
            .expect("some pair differs");
        let assignment = boolean_solution(&union.names, values.clone());
        Ok(Some(Difference::new(Some(name.clone()), assignment, value(*first))))
    }

    /// Fails if one of two problems is a circuit that does more than the other, which is none, can be compared with.
    pub(super) fn check_only_outputs_matter(&self, other: &Self) -> Result<()> {
        for (problem, side) in [self, other].into_iter().zip(SIDES) {
            if let Some(netlist) = &problem.source().forms.netlist
                && (!netlist.latches.is_empty() || netlist.has_liveness)
                && !problem.has_root()
            {
                return Err(misuse!(
                    "only the {side} source is a circuit, so how it starts and steps cannot be compared: compare one output with {}",
                    Setting::Root
                ));
            }
        }
        Ok(())
    }

    /// For each output of a circuit that has don't-cares: the assignments on which its value matters.
    pub(super) fn care_sets(&self) -> Result<Option<Archive>> {
        let Some(netlist) = &self.source().forms.netlist else { return Ok(None) };
        if netlist.outputs.iter().all(|(_, output)| output.dont_care == Wire::FALSE) {
            return Ok(None);
        } else if self.over.is_some() {
            let reason =
                "a circuit's don't-cares cannot be projected for a source that is no circuit";
            return Err(ProblemError::misplaced(Setting::Over, reason));
        }
        let mut cares = Netlist::clone(netlist);
        for (_, output) in &mut cares.outputs {
            output.wire = !output.dont_care;
        }
        let cares = self.with_source(sources::circuit::source(cares), Some)?;
        cares.archive(Task::Export(None)).map(Some)
    }
}
