//! A model as it was stated. Its variables are numbered, and among them are some that the language
//! made and the user never sees.

use pleach_base::{Map, Ranges, Span};

use crate::global::Global;
use crate::model::Group;
use crate::network;
use crate::rule::{Rule, Sum};
use crate::slots::Slots;
use crate::variable::ModelId;

/// The variable that is always 1.
pub(crate) const TRUE: usize = 0;

/// What the allocator adds to a small block, with the block's counts of references.
const BLOCK_BYTES: usize = 32;

/// What a set of values takes on the heap.
pub(crate) fn ranges_bytes(ranges: &Ranges) -> usize {
    BLOCK_BYTES + size_of_val(ranges.spans())
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) rule: Rule,
    pub(crate) args: Vec<usize>,
}

impl Constraint {
    /// About what it takes, without the rows of a table or an automaton, which copies share.
    pub(crate) fn bytes(&self) -> usize {
        let rule = match &self.rule {
            Rule::Sum(sum) => {
                let sums = ranges_bytes(sum.sums_for(0)) + ranges_bytes(sum.sums_for(1));
                BLOCK_BYTES + sum.factors.capacity() * size_of::<i64>() + sums
            }
            Rule::Distinct(offsets) => BLOCK_BYTES + size_of_val(&offsets[..]),
            _ => 0,
        };
        size_of::<Self>() + BLOCK_BYTES + self.args.capacity() * size_of::<usize>() + rule
    }

    /// `bit` says whether the sum over `(factor, variable)` is allowed.
    pub(crate) fn sum(
        terms: impl IntoIterator<Item = (i64, usize)>,
        allowed: Ranges,
        bit: usize,
    ) -> Self {
        let mut merged: Vec<(i64, usize)> = Vec::new();
        let mut places = Map::default();
        for (factor, var) in terms {
            let place = *places.entry(var).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(term) => term.0 += factor,
                None => merged.push((factor, var)),
            }
        }
        let (factors, mut args): (Vec<i64>, Vec<usize>) =
            merged.into_iter().filter(|term| term.0 != 0).unzip();
        args.push(bit);
        Self { rule: Rule::Sum(Sum::new(factors, allowed)), args }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Statement {
    pub(crate) domains: Vec<Ranges>,
    /// The slots of each variable for which they are settled. The others get theirs after presolve.
    pub(crate) slots: Vec<Option<Slots>>,
    /// The variable for each `IntVar`, by its index.
    pub(crate) declared: Vec<usize>,
    /// The model that declared each of those, which may be one that this was cloned from.
    pub(crate) makers: Vec<ModelId>,
    pub(crate) constraints: Vec<Constraint>,
    /// The constraints that were built when they were posted. Presolve cannot look into them.
    pub(crate) built: Vec<network::Constraint>,
    /// For each of those: the rule that says the same, if there is one.
    pub(crate) restated: Vec<Option<Constraint>>,
    pub(crate) globals: Vec<Global>,
    /// What follows from the others. It helps a learning search, and would only burden a count.
    pub(crate) implied: Vec<Constraint>,
    /// Whether a constraint that was built has no solution.
    pub(crate) is_refuted: bool,
    /// Whether that is one with no name.
    pub(crate) is_refuted_unnamed: bool,
    /// The constraints that have names, and how many calls that name some are running.
    pub(crate) groups: Vec<Group>,
    pub(crate) open_groups: usize,
    /// The values that those calls took from variables.
    pub(crate) removals: Vec<(usize, Ranges)>,
}

impl Statement {
    /// A statement with no variable but [`TRUE`].
    pub(crate) fn new() -> Self {
        Self { domains: vec![Span::of(1).into()], slots: vec![None], ..Self::default() }
    }

    /// How often each variable is an argument.
    pub(crate) fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.domains.len()];
        let stated = self.constraints.iter().flat_map(|stated| &stated.args).copied();
        let built = self.built.iter().flat_map(|built| &built.vars).map(|&var| var as usize);
        for var in stated.chain(built).chain(self.globals.iter().flat_map(Global::vars)) {
            degrees[var] += 1;
        }
        degrees
    }

    pub(crate) fn add_var(&mut self, domain: Ranges, slots: Option<Slots>) -> usize {
        self.domains.push(domain);
        self.slots.push(slots);
        self.domains.len() - 1
    }
}
