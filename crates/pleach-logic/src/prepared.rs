//! A reduced formula in the order of its decomposition, and what its variables stand for.

use pleach_core::{Limits, Result};
use pleach_frontier::order::{Decomposition, Hypergraph};
use pleach_sat::Lit;

use crate::cnf::{Core, Fate};
use crate::dissection::dissect;
use crate::measure::Measure;
use crate::reduce::{Reduced, Role};

/// A *class* is a counted variable and those that equal it. The core's variables are the first classes. Then
/// comes one that is true, and then those that are in no clause.
pub(crate) struct Prepared {
    pub(crate) core: Core,
    /// For each variable of the core.
    pub(crate) counted: Vec<bool>,
    pub(crate) decomposition: Decomposition,
    /// Whether its order and its depths are those of a nested dissection.
    pub(crate) is_dissected: bool,
    /// For each class, the shown literals that are true where it is, by their places among the shown
    /// variables. The true class has those that were resolved away too, as their values weigh the same.
    pub(crate) members: Vec<Vec<Lit>>,
}

pub(crate) type Decompose = fn(&Hypergraph, &Limits) -> Result<Decomposition>;

impl Prepared {
    pub(crate) fn new(reduced: &Reduced, decompose: Decompose, limits: &Limits) -> Result<Self> {
        limits.report("ordering", 0, 0);
        let core = reduced.core();
        let mut decomposition = decompose(&core.hypergraph(), limits)?;
        let mut core = core.reordered(&decomposition.order);
        let dissection = dissect(&core, &decomposition);
        let is_dissected = dissection.is_some();
        if let Some((places, depths)) = dissection {
            let order = places.iter().map(|&place| decomposition.order[place as usize]).collect();
            (core, decomposition.order, decomposition.depths) =
                (core.reordered(&places), order, depths);
        }
        Ok(Self { decomposition, is_dissected, ..Self::of(reduced, core) })
    }

    /// With the variables in the order of the formula, and no decomposition.
    pub(crate) fn plain(reduced: &Reduced) -> Self {
        Self::of(reduced, reduced.core())
    }

    fn of(Reduced { fates, roles, shown, .. }: &Reduced, core: Core) -> Self {
        let counted = core.variables.iter().map(|&var| roles[var] != Role::Hidden).collect();
        let truth = core.variables.len();
        let (mut classes, mut members) = (vec![truth; fates.len()], vec![Vec::new(); truth + 1]);
        for (class, &var) in core.variables.iter().enumerate() {
            classes[var] = class;
        }
        for (var, class) in classes.iter_mut().enumerate() {
            let is_counted = matches!(roles[var], Role::Counted | Role::Pinned);
            if is_counted && fates[var] == Fate::Kept && *class == truth {
                *class = members.len();
                members.push(Vec::new());
            }
        }
        for (place, &var) in shown.iter().enumerate() {
            let (class, value) = match fates[var] {
                Fate::Kept => (classes[var], true),
                Fate::Fixed(value) => (truth, value),
                Fate::Equal(leader) => (classes[leader.var()], leader.value()),
            };
            members[class].push(Lit::new(place, value));
        }
        Self {
            core,
            counted,
            decomposition: Decomposition::default(),
            is_dissected: false,
            members,
        }
    }

    /// The original numbers of the core's hidden variables.
    pub(crate) fn hidden(&self) -> impl Iterator<Item = usize> {
        let variables = self.core.variables.iter().zip(&self.counted);
        variables.filter(|(_, is_counted)| !**is_counted).map(|(&var, _)| var)
    }

    /// The measure of the whole formula from that of its core. The measure's variables are the classes.
    pub(crate) fn complete<M: Measure>(&self, measure: &M, of_core: &M::Value) -> Result<M::Value> {
        let truth = self.counted.len();
        let free = Vec::from_iter(truth as u32 + 1..self.members.len() as u32);
        measure.product(&[Lit::new(truth, true)], &free, std::iter::once(of_core))
    }
}
