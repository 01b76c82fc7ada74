//! What a net says of each pair of some variables, as tables. That covers the helpers that two of them determine, such as their
//! distance, or whether one is less than the other.

use std::collections::BTreeMap;

use pleach_base::Charge;
use pleach_core::Result;

use crate::lists::sorted_set;
use crate::sweep::net::{Meaning, Net, RankedValue, Role};
use crate::sweep::order::{Incidence, Ordering, line};
use crate::sweep::plan::Plan;
use crate::sweep::sweeper::Sweeper;

/// The most entries of all tables together. Each takes a walk of a small graph.
const MAX_ENTRIES: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Pair {
    pub(super) helpers: Vec<usize>,
    pub(super) relations: Vec<usize>,
    /// By the ranks of both variables: the values of the helpers, unless the relations rule out that pair of values.
    pub(super) rows: Vec<Vec<Option<Vec<RankedValue>>>>,
}

impl Pair {
    /// Fills the rows by a sweep of just these relations. Returns false if they leave a helper a choice.
    fn tabulate(&mut self, model: &Net, small: &mut Net, ends: [usize; 2]) -> Result<bool> {
        let order = [&ends[..], &self.helpers].concat();
        small.relations =
            self.relations.iter().map(|&place| model.relations[place].clone()).collect();
        for (place, &var) in order.iter().enumerate() {
            small.variables[var].meaning = Meaning::Same(place);
        }
        let plan = Plan::new(small, &Incidence::of(small)?, &line(&order), false)?;
        let [first, second] = ends.map(|var| model.values(var).size() as usize);
        self.rows = vec![vec![None; second]; first];
        for ranks in Sweeper::record(plan, &model.limits)?.solutions(order.len())? {
            model.limits.spend(20 * order.len())?;
            let helpers = self
                .helpers
                .iter()
                .zip(&ranks[2..])
                .map(|(&var, &rank)| model.values(var).of_rank(rank));
            if self.rows[ranks[0] as usize][ranks[1] as usize].replace(helpers.collect()).is_some()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub(super) struct Pairs {
    /// Each has its lesser variable first.
    pub(super) tables: BTreeMap<[usize; 2], Pair>,
    _charge: Charge,
}

/// The pairs of the variables that `is_base` marks, unless they cannot be tabulated.
pub(super) fn pairs(
    model: &Net,
    incidence: &Incidence,
    ordering: &Ordering<'_>,
    is_base: &[bool],
) -> Result<Option<Pairs>> {
    // The variables that each variable is a function of, if those are just one or two bases.
    let mut supports =
        Vec::from_iter(is_base.iter().enumerate().map(|(var, is_base)| is_base.then(|| vec![var])));
    let pair_of = |supports: &[Option<Vec<usize>>], relation: usize, except: Option<usize>| {
        let others = incidence.scopes[relation].iter().filter(|&&var| Some(var) != except);
        let bases: Vec<&Vec<usize>> =
            others.map(|&var| supports[var].as_ref()).collect::<Option<_>>()?;
        <[usize; 2]>::try_from(sorted_set(bases.into_iter().flatten().copied().collect())).ok()
    };
    let mut tables = BTreeMap::<[usize; 2], Pair>::new();
    for &var in &ordering.order {
        let variable = &model.variables[var];
        let is_read =
            variable.cost.is_some() || model.derived.iter().any(|derived| derived.reads(var));
        let mut defining = incidence.uses[var]
            .iter()
            .filter(|&&relation| model.relations[relation].determines(var));
        if let (Role::Helper, false) = (&variable.role, is_read)
            && let Some(ends) =
                defining.find_map(|&relation| pair_of(&supports, relation, Some(var)))
        {
            supports[var] = Some(ends.to_vec());
            tables.entry(ends).or_default().helpers.push(var);
        }
    }
    for relation in 0..model.relations.len() {
        if let Some(ends) = pair_of(&supports, relation, None) {
            tables.entry(ends).or_default().relations.push(relation);
        }
    }
    let size = |(ends, pair): (&[usize; 2], &Pair)| {
        ends.iter().map(|&var| model.values(var).size() as usize).product::<usize>()
            * (1 + pair.helpers.len())
    };
    let entries: usize = tables.iter().map(size).sum();
    if entries > MAX_ENTRIES {
        return Ok(None);
    }
    let (_charge, mut small) =
        (model.limits.memory().reserve(32 * entries)?, model.with_same_variables()?);
    for (&ends, pair) in &mut tables {
        model.limits.spend(2 * model.variables.len())?;
        if !pair.tabulate(model, &mut small, ends)? {
            return Ok(None);
        }
    }
    Ok(Some(Pairs { tables, _charge }))
}
