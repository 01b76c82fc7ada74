//! A model as a sweep takes it: variables, and relations on functions of them.

mod coarse;
mod spare;
mod translate;
mod values;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach_base::{Charge, Limits, Ranges, Span};
use pleach_core::Result;
pub(super) use spare::Derived;
pub(super) use translate::translate;
pub(super) use values::{Image, RankedValue, Values, check_fits};
pub(super) use words::{Position, trie_of, unroll};

use crate::kernel::LazySpec;
use crate::lists::sorted_set;
use crate::rule::Operation;
use crate::slots::Slots;
use crate::variable::IntVar;

/// What a relation takes for each variable, here and in the lists that an order makes.
const BYTES_PER_ARGUMENT: usize = 128;

#[derive(Clone, Debug)]
pub(super) enum Role {
    /// It tells solutions apart. It has slots unless it has too many values for a diagram.
    Shown(IntVar, Option<Slots>),
    /// The shown variables leave it one value at most.
    Helper,
    /// It only needs to have some value.
    Witness,
}

/// What a variable's value says about the variables of the model's own net.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    /// It is the value of this one.
    Same(usize),
    /// By rank: a variable and the rank of its value, or nothing.
    Table(Arc<[Option<(usize, i64)>]>),
    /// Nothing that a query could use.
    Opaque,
}

impl Meaning {
    #[inline]
    pub(super) fn of(&self, rank: i64) -> Option<(usize, i64)> {
        match self {
            Self::Same(var) => Some((*var, rank)),
            Self::Table(table) => table[rank as usize],
            Self::Opaque => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) values: Values,
    pub(super) role: Role,
    pub(super) meaning: Meaning,
    /// Its part of the objective.
    pub(super) cost: Option<Image>,
    /// Whether an order must leave it where it is among the other variables that are so.
    pub(super) is_pinned: bool,
    /// Whether the relations have been rewritten without it, so that it is not swept.
    pub(super) is_dropped: bool,
}

impl Variable {
    pub(super) fn is_shown(&self) -> bool {
        matches!(self.role, Role::Shown(..))
    }
}

/// A function of a variable, or a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Argument {
    pub(super) var: Option<usize>,
    pub(super) image: Image,
}

impl Argument {
    pub(super) const ONE: Self = Self { var: None, image: Image::constant(1) };

    pub(super) fn of(var: usize, image: Image) -> Self {
        Self { var: Some(var), image }
    }
}

/// A term of a sum. It is 0 at its variable's least value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub(super) var: usize,
    pub(super) image: Image,
    /// If the variable is a [`Placement`] that is made: what each status of these earlier placements adds.
    pub(super) extras: Vec<(usize, Arc<[i64]>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Sum {
    /// No two have the same variable.
    pub(super) terms: Vec<Term>,
    pub(super) allowed: Ranges,
    /// If there is one, `allowed` is a single number, to which the sum must be congruent.
    pub(super) modulus: Option<i64>,
    /// A variable that only says in which of some sets the other terms add up. Until helpers are coarsened, any sum is in one.
    pub(super) verdict: Option<usize>,
}

/// A Boolean that says whether a variable of the model has a value. It keeps the variable's *status*: 0 until that has a value,
/// and then what the other variables still need to know of it.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub(super) var: usize,
    /// The one for the value before.
    pub(super) previous: Option<usize>,
    /// The new status for each old one if it is not made, or `None` if that leaves the variable without a value.
    pub(super) passed: Vec<Option<i64>>,
    /// The new status if it is made, unless it cannot be.
    pub(super) made: Option<i64>,
    /// Earlier placements, and whether it can be made beside each of their statuses.
    pub(super) partners: Vec<(usize, Vec<bool>)>,
}

#[derive(Clone)]
pub(super) enum Relation {
    Sum(Sum),
    /// Two operands, then the result.
    Operation(Operation, [Argument; 3]),
    /// The greatest of the items, then the items.
    Maximum(Vec<Argument>),
    /// An index from 0, the item there, then the items.
    Element(Vec<Argument>),
    Distinct(Vec<Argument>),
    Table(Vec<Argument>, Arc<[Vec<i128>]>),
    /// The arguments spell a word of an automaton, which has a position for each.
    Word(Vec<Argument>, Vec<Arc<Position>>),
    /// The arguments are the slots of a spec.
    Spec(Vec<Argument>, Arc<dyn LazySpec>),
    /// The successors of the nodes from 0 on. Another relation makes them a permutation.
    Circuit(Vec<Argument>),
    Placement(Placement),
    /// How many of `size` interchangeable variables have a value, of those that the `previous` shares have left. Each way to choose
    /// them counts.
    Share {
        var: usize,
        previous: Option<usize>,
        size: usize,
        is_last: bool,
    },
}

impl Relation {
    pub(super) fn arguments(&self) -> &[Argument] {
        match self {
            Self::Sum(_) | Self::Placement(_) | Self::Share { .. } => &[],
            Self::Operation(_, args) => args,
            Self::Maximum(args)
            | Self::Element(args)
            | Self::Distinct(args)
            | Self::Circuit(args)
            | Self::Table(args, _)
            | Self::Word(args, _)
            | Self::Spec(args, _) => args,
        }
    }

    /// Its distinct variables.
    pub(super) fn scope(&self) -> Vec<usize> {
        let mut vars = Vec::from_iter(self.arguments().iter().filter_map(|arg| arg.var));
        match self {
            Self::Sum(sum) => {
                for term in &sum.terms {
                    vars.extend(term.extras.iter().map(|extra| extra.0).chain([term.var]));
                }
            }
            Self::Placement(Placement { var, previous, partners, .. }) => {
                vars.extend(partners.iter().map(|partner| partner.0).chain(*previous).chain([*var]))
            }
            Self::Share { var, previous, .. } => vars.extend(previous.iter().chain([var])),
            _ => {}
        }
        sorted_set(vars)
    }

    /// The argument that is a function of the others, if the relation has one.
    pub(super) fn result(&self) -> Option<&Argument> {
        match self {
            Self::Operation(_, [.., result]) => Some(result),
            Self::Maximum(args) => args.first(),
            Self::Element(args) => args.get(1),
            _ => None,
        }
    }

    /// Whether the other variables mostly leave `var` one value at most. Orders go by this, and no count does.
    pub(super) fn determines(&self, var: usize) -> bool {
        match self {
            Self::Sum(sum) => {
                let place = sum.terms.binary_search_by_key(&var, |term| term.var);
                let is_linear = place.is_ok_and(|place| sum.terms[place].image.slope().is_some());
                sum.verdict == Some(var) || (is_linear && sum.allowed.size() == 1)
            }
            Self::Table(args, rows) => {
                args[0].var != Some(var) && rows.windows(2).all(|pair| pair[0][0] < pair[1][0])
            }
            _ => self.result().is_some_and(|result| result.var == Some(var)),
        }
    }
}

pub(super) struct Net {
    pub(super) variables: Vec<Variable>,
    /// Each has a variable. A placement or a share comes before any relation that reads its status.
    pub(super) relations: Vec<Relation>,
    /// The variables in the order that the modeller stated, and then the other orders that were suggested.
    pub(super) orders: Vec<Vec<usize>>,
    /// How to work out the shown variables that were dropped, from the last on.
    pub(super) derived: Vec<Derived>,
    /// What the objective has beside the costs of the variables.
    pub(super) constant_cost: i128,
    pub(super) is_refuted: bool,
    pub(super) limits: Limits,
    charge: Charge,
}

impl Net {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            variables: Vec::new(),
            relations: Vec::new(),
            orders: vec![Vec::new()],
            derived: Vec::new(),
            constant_cost: 0,
            is_refuted: false,
            limits: limits.clone(),
            charge: limits.memory().charge(),
        }
    }

    /// One with the same variables and no relation, from which another viewpoint starts.
    pub(super) fn with_same_variables(&self) -> Result<Self> {
        let mut net = Self::new(&self.limits);
        net.charge.add(size_of_val(&self.variables[..]))?;
        (net.variables, net.is_refuted) = (self.variables.clone(), self.is_refuted);
        Ok(net)
    }

    pub(super) fn add_variable(&mut self, values: Values, role: Role) -> Result<usize> {
        self.charge.add(2 * size_of::<Variable>())?;
        let meaning = Meaning::Same(self.variables.len());
        let (cost, is_pinned, is_dropped) = (None, false, false);
        self.variables.push(Variable { values, role, meaning, cost, is_pinned, is_dropped });
        Ok(self.variables.len() - 1)
    }

    /// Adds a variable of another viewpoint, after those that were added before it.
    pub(super) fn add_pinned(&mut self, values: Values, meaning: Meaning) -> Result<usize> {
        let var = self.add_variable(values, Role::Helper)?;
        (self.variables[var].meaning, self.variables[var].is_pinned) = (meaning, true);
        self.orders[0].push(var);
        Ok(var)
    }

    pub(super) fn values(&self, var: usize) -> &Values {
        &self.variables[var].values
    }

    /// The variables that are swept.
    pub(super) fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.variables.len()).filter(|&var| !self.variables[var].is_dropped)
    }

    pub(super) fn has_witnesses(&self) -> bool {
        self.live().any(|var| matches!(self.variables[var].role, Role::Witness))
    }

    /// The values of an argument, and perhaps some between them.
    pub(super) fn range(&self, arg: &Argument) -> Ranges {
        arg.image.range(&self.values_behind(arg))
    }

    /// Those of an argument's variable. A constant has one, which does not matter.
    pub(super) fn values_behind(&self, arg: &Argument) -> Values {
        arg.var.map_or_else(|| Values::below(1), |var| self.values(var).clone())
    }

    /// `factor` times an argument, plus `constant`.
    pub(super) fn scaled(&self, arg: &Argument, factor: i128, constant: i128) -> Result<Argument> {
        if (factor, constant) == (1, 0) {
            return Ok(arg.clone());
        }
        let image = Image::sum(&self.values_behind(arg), &[(factor, &arg.image)], constant)?;
        Ok(Argument { var: arg.var, image })
    }

    /// Pays for a table, or for other work on so many bytes.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.limits.spend(bytes / 8)?;
        self.charge.add(bytes)
    }

    pub(super) fn add(&mut self, relation: Relation) -> Result<()> {
        let arguments = match &relation {
            Relation::Sum(sum) if sum.terms.is_empty() => {
                let modulus = sum.modulus.map(i128::from);
                let is_congruent = modulus.is_some_and(|by| sum.allowed.hull().least % by == 0);
                self.is_refuted |= !is_congruent && !sum.allowed.contains(0);
                return Ok(());
            }
            Relation::Sum(sum) => sum.terms.len(),
            other => other.arguments().len(),
        };
        self.spend(size_of::<Relation>() + arguments * BYTES_PER_ARGUMENT)?;
        self.relations.push(relation);
        Ok(())
    }

    /// The bounds of a term.
    pub(super) fn term_range(&self, term: &Term) -> Ranges {
        let range = term.image.range(self.values(term.var));
        if term.extras.is_empty() {
            return range;
        }
        let extras = term.extras.iter().map(|(_, extra)| Ranges::of(extra.iter().copied()).hull());
        let made = Span::of(term.image.at(self.values(term.var).last()));
        Ranges::from_iter([Span::of(0), extras.fold(made, Span::plus)])
    }

    /// The bounds of a sum of terms.
    pub(super) fn reach(&self, terms: &[Term]) -> Span {
        terms.iter().fold(Span::of(0), |sum, term| sum.plus(self.term_range(term).hull()))
    }

    /// That the sum over `(factor, argument)` is allowed.
    pub(super) fn sum(&mut self, terms: &[(i128, Argument)], allowed: &Ranges) -> Result<Sum> {
        let (mut by_var, mut constant) = (BTreeMap::<usize, Vec<_>>::new(), 0);
        for (factor, arg) in terms {
            constant += factor * i128::from(arg.image.at(self.values_behind(arg).first()));
            if let Some(var) = arg.var {
                by_var.entry(var).or_default().push((*factor, &arg.image));
            }
        }
        let mut merged = Vec::new();
        for (var, images) in by_var {
            let first = self.values(var).first();
            let start: i128 =
                images.iter().map(|(factor, image)| factor * i128::from(image.at(first))).sum();
            let image = Image::sum(self.values(var), &images, -start)?;
            self.spend(image.bytes())?;
            if image != Image::constant(0) {
                merged.push(Term { var, image, extras: Vec::new() });
            }
        }
        check_fits(self.reach(&merged))?;
        Ok(Sum { terms: merged, allowed: allowed.shifted(-constant), modulus: None, verdict: None })
    }

    pub(super) fn add_sum(&mut self, terms: &[(i128, Argument)], allowed: &Ranges) -> Result<()> {
        let sum = self.sum(terms, allowed)?;
        self.add(Relation::Sum(sum))
    }
}

impl Sum {
    /// Its terms as [`Net::sum`] takes them. None may have extras.
    pub(super) fn arguments(&self) -> impl Iterator<Item = (i128, Argument)> {
        self.terms.iter().map(|term| (1, Argument::of(term.var, term.image.clone())))
    }
}
