//! One solution of a CNF, or why it has none.

use std::collections::BTreeSet;
use std::ops::Range;

use pleach_base::Set;
use pleach_core::{Limits, Result};
use pleach_sat::Lit;

use crate::cnf::literals;
use crate::{Cnf, Probe};

/// Assumptions and rules that no solution has together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Their places among the assumptions. The whole formula has a solution without any one of them.
    pub assumptions: Vec<usize>,
    /// Their numbers. Those assumptions have a solution without any one of them.
    pub rules: Vec<usize>,
}

impl Probe<'_> {
    /// The places of a minimal set of `assumptions` that has no solution with all of `given`, unless all of them have one.
    fn minimal_core(&mut self, given: &[Lit], assumptions: &[Lit]) -> Result<Option<Vec<usize>>> {
        let (mut needed, mut doubtful) = (Vec::new(), Vec::from_iter(0..assumptions.len()));
        let mut left_out = None;
        loop {
            let tried = needed.iter().chain(&doubtful).map(|&place| assumptions[place]);
            if self.solve(&Vec::from_iter(given.iter().copied().chain(tried)))? {
                let Some(place) = left_out else { return Ok(None) };
                needed.push(place);
            } else {
                let core: Set<Lit> = self.solver.core().iter().copied().collect();
                doubtful.retain(|&place| core.contains(&assumptions[place]));
            }
            left_out = doubtful.pop();
            if left_out.is_none() {
                needed.reverse();
                return Ok(Some(needed));
            }
        }
    }
}

/// A solution that has the assumed literals, which are the formula's own, if there is any.
pub(crate) fn solve(limits: &Limits, cnf: &Cnf, assumed: &[i32]) -> Result<Option<Vec<bool>>> {
    let mut probe = Probe::new(limits, cnf)?;
    Ok(probe.solve(&literals(assumed))?.then(|| probe.values()))
}

/// A solution of `cnf` that is none of `other`, if there is any, and the place of a clause that it breaks. Both have the same
/// variables. The clauses at the places `definitions` of `other` only define helpers, of which `cnf` says nothing.
pub fn solve_without(
    limits: &Limits,
    cnf: &Cnf,
    other: &Cnf,
    definitions: Range<usize>,
) -> Result<Option<(Vec<bool>, usize)>> {
    let sorted = |clause: &[i32]| BTreeSet::from_iter(clause.iter().copied());
    let (mut probe, known) = (Probe::new(limits, cnf)?, Set::from_iter(cnf.clauses().map(sorted)));
    for clause in other.clauses().take(definitions.end).skip(definitions.start) {
        probe.add(literals(clause))?;
    }
    for (place, clause) in other.clauses().enumerate() {
        let broken = Vec::from_iter(literals(clause).into_iter().map(|literal| !literal));
        if !definitions.contains(&place)
            && !known.contains(&sorted(clause))
            && probe.solve(&broken)?
        {
            return Ok(Some((probe.values(), place)));
        }
    }
    Ok(None)
}

/// Says why a formula has no solution under some assumptions, as often as it is asked.
pub struct Explainer<'a> {
    whole: Probe<'a>,
    /// In this one, each rule holds only where a switch of its own is assumed.
    switched: Probe<'a>,
    switches: Vec<Lit>,
}

impl<'a> Explainer<'a> {
    /// `ends` has for each rule the number of clauses up to its last. Any clauses after those always hold.
    pub fn new(limits: &'a Limits, cnf: &Cnf, ends: &[usize]) -> Result<Self> {
        let mut switched = Probe::without_clauses(limits, cnf)?;
        let switches = Vec::from_iter(ends.iter().map(|_| switched.solver.add_variable()));
        for (place, clause) in cnf.clauses().enumerate() {
            let switch = switches.get(ends.partition_point(|&end| end <= place));
            switched.add(literals(clause).into_iter().chain(switch.map(|&on| !on)).collect())?;
        }
        Ok(Self { whole: Probe::new(limits, cnf)?, switched, switches })
    }

    /// Why no solution has the given and the assumed literals, unless one does. Only assumed ones are named, or left out.
    pub fn explain(&mut self, given: &[i32], assumed: &[i32]) -> Result<Option<Clash>> {
        let (mut given, assumed) = (literals(given), literals(assumed));
        let Some(assumptions) = self.whole.minimal_core(&given, &assumed)? else { return Ok(None) };
        given.extend(assumptions.iter().map(|&place| assumed[place]));
        let rules = self.switched.minimal_core(&given, &self.switches)?;
        Ok(rules.map(|rules| Clash { assumptions, rules }))
    }
}
