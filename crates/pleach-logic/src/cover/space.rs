//! The items, and the solver that says which of them go together.

use std::cmp::Reverse;

use pleach_base::{Charge, bits, members};
use pleach_core::{Manager, Result};
use pleach_frontier::Order;
use pleach_sat::{Lit, Solver};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::Covering;
use crate::Cnf;
use crate::cnf::{Fate, Simplified};
use crate::pace::Pace;
use crate::probe::possible_cubes;

/// A literal that stands for some values. Items that imply more come first, as few rows can have them.
pub(super) type Item = u32;

/// All items of a combination but its last. One of fewer than three repeats an item, or has the item that is always true.
pub(super) type Prefix = [Item; 2];

pub(super) type Combination = [Item; 3];

#[inline]
pub(super) fn has(set: &[u64], item: Item) -> bool {
    bits::has(set, item as usize)
}

#[inline]
pub(super) fn has_all(set: &[u64], items: &[Item]) -> bool {
    items.iter().all(|&item| has(set, item))
}

#[inline]
pub(super) fn insert(set: &mut [u64], item: Item) {
    bits::insert(set, item as usize);
}

#[inline]
pub(super) fn remove(set: &mut [u64], item: Item) {
    bits::remove(set, item as usize);
}

#[inline]
pub(super) fn items_of(set: &[u64]) -> impl Iterator<Item = Item> {
    members(set).map(|item| item as Item)
}

#[inline]
pub(super) fn size(set: impl IntoIterator<Item = u64>) -> usize {
    set.into_iter().map(|word| word.count_ones() as usize).sum()
}

pub(super) struct Space<'a> {
    pub(super) strength: usize,
    /// Those of a set of items.
    pub(super) words: usize,
    /// The item that every solution has.
    pub(super) truth: Item,
    pub(super) pace: Pace<'a>,
    pub(super) rng: Pcg64Mcg,
    pub(super) solver: Solver,
    pub(super) literals: Vec<Lit>,
    /// By the index of a literal.
    items: Vec<Option<Item>>,
    /// All of the solver's, with those of items first.
    variables: Vec<u32>,
    _charge: Charge,
}

/// A solver with the simplified formula, its literal for each of `values`, and one that is true.
fn solver_of(manager: &Manager, cnf: &Cnf, values: &[i32]) -> Result<(Solver, Vec<Lit>, Lit)> {
    let Simplified { core, fates, .. } = Simplified::new(manager, cnf, Order::Auto)?;
    let mut solver = Solver::with_clauses(core.variables.len(), &core.clauses);
    let (truth, mut of_variables) = (solver.add_variable(), vec![None; fates.len()]);
    solver.add_clause(&[truth]);
    for (place, &var) in core.variables.iter().enumerate() {
        of_variables[var] = Some(Lit::new(place, true));
    }
    let literal = |&value: &i32| {
        let value = Lit::from_dimacs(value);
        let leader = match fates[value.var()] {
            Fate::Fixed(fixed) => return truth.signed(fixed == value.value()),
            Fate::Equal(leader) => leader.signed(value.value()),
            Fate::Kept => value,
        };
        of_variables[leader.var()]
            .get_or_insert_with(|| solver.add_variable())
            .signed(leader.value())
    };
    let literals = values.iter().map(literal).collect();
    Ok((solver, literals, truth))
}

impl<'a> Space<'a> {
    /// It comes with the item of each value that some solution has. There is none if there is no solution.
    pub(super) fn new(
        manager: &'a Manager,
        cnf: &Cnf,
        covering: &Covering<'_>,
    ) -> Result<Option<(Self, Vec<Option<Item>>)>> {
        let (mut solver, values, truth) = solver_of(manager, cnf, covering.values)?;
        let (mut pace, _charge) =
            (Pace::new(manager.limits()), manager.limits().memory().reserve(solver.bytes())?);
        let mut variables = Vec::from_iter(0..solver.variable_count() as u32);
        let mut literals = [&values[..], &[truth]].concat();
        literals.sort_unstable();
        literals.dedup();
        let cubes = Vec::from_iter(literals.iter().map(|&literal| vec![literal]));
        let mut is_possible =
            possible_cubes(&mut solver, &variables, &cubes, &mut pace)?.into_iter();
        literals.retain(|_| is_possible.next() == Some(true));
        if literals.is_empty() {
            return Ok(None);
        }
        solver.backtrack(0);
        let is_fixed = Vec::from_iter(values.iter().map(|&value| solver.trail().is_true(value)));
        literals.retain(|&literal| literal == truth || !solver.trail().is_true(literal));
        let mut ranked = Vec::new();
        for literal in literals {
            let before = solver.work();
            solver.decide(literal);
            ranked.push((Reverse(solver.trail().literals().len()), literal));
            solver.backtrack(0);
            pace.spend(solver.work() - before)?;
        }
        ranked.sort_unstable();
        let literals = Vec::from_iter(ranked.into_iter().map(|(_, literal)| literal));
        let mut items = vec![None; 2 * variables.len()];
        for (item, literal) in (0..).zip(&literals) {
            items[literal.index()] = Some(item);
        }
        variables.sort_by_key(|&var| items[2 * var as usize..][..2] == [None; 2]);
        let item =
            |(value, is_fixed): (&Lit, bool)| items[if is_fixed { truth } else { *value }.index()];
        let of_values = values.iter().zip(is_fixed).map(item).collect();
        let space = Self {
            strength: covering.strength,
            words: literals.len().div_ceil(64),
            truth: items[truth.index()].expect("there is a solution"),
            rng: Pcg64Mcg::seed_from_u64(covering.seed),
            pace,
            solver,
            literals,
            items,
            variables,
            _charge,
        };
        Ok(Some((space, of_values)))
    }

    /// The number of items.
    pub(super) fn len(&self) -> usize {
        self.literals.len()
    }

    pub(super) fn no_items(&self) -> Vec<u64> {
        vec![0; self.words]
    }

    pub(super) fn all_items(&self) -> Vec<u64> {
        let mut all = self.no_items();
        (0..self.len() as Item).for_each(|item| insert(&mut all, item));
        all
    }

    #[inline]
    pub(super) fn item(&self, literal: Lit) -> Option<Item> {
        self.items[literal.index()]
    }

    /// The prefixes of the combinations that have `item`, and otherwise only items of `set`.
    pub(super) fn prefixes_with(&self, item: Item, set: &[u64]) -> Vec<Prefix> {
        match self.strength {
            1 => vec![[self.truth; 2]],
            2 => vec![[item; 2]],
            _ => items_of(set).map(|other| [item, other]).collect(),
        }
    }

    /// Each prefix of items of `set`, once, with the lesser item first.
    pub(super) fn prefixes_in(&self, set: &[u64]) -> impl Iterator<Item = Prefix> + use<> {
        let items = if self.strength == 1 { vec![self.truth] } else { items_of(set).collect() };
        let most = if self.strength == 3 { items.len() } else { 1 };
        let (count, items) = (items.len(), std::rc::Rc::<[Item]>::from(items));
        (0..count).flat_map(move |first| {
            let items = items.clone();
            (first..count).take(most).map(move |second| [items[first], items[second]])
        })
    }

    /// The least item that ends a combination of this prefix where each is listed once, in order.
    pub(super) fn first_ending(&self, prefix: Prefix) -> Item {
        if self.strength == 1 { 0 } else { prefix[1] }
    }

    /// Counts operations on so many sets of items as work.
    #[inline]
    pub(super) fn spend_on_sets(&mut self, sets: usize) -> Result<()> {
        self.pace.spend((sets * (1 + self.words / 12)) as u64)
    }

    /// Adds a decision, and propagates it. A conflict takes it back.
    pub(super) fn decide(&mut self, literal: Lit) -> Result<bool> {
        let (work, level) = (self.solver.work(), self.solver.trail().level());
        let holds = self.solver.decide(literal);
        if !holds {
            self.solver.backtrack(level);
        }
        self.pace.spend(4 + self.solver.work() - work).map(|()| holds)
    }

    /// Adds a decision for each item, or for none if propagation refutes them.
    pub(super) fn decide_all(&mut self, items: &[Item]) -> Result<bool> {
        let level = self.solver.trail().level();
        for &item in items {
            if !self.decide(self.literals[item as usize])? {
                self.solver.backtrack(level);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The items that propagation makes true, and those that it makes false, unless it refutes these.
    pub(super) fn propagated(&mut self, items: &[Item]) -> Result<Option<[Vec<u64>; 2]>> {
        self.solver.backtrack(0);
        Ok(self.decide_all(items)?.then(|| [true, false].map(|value| self.assigned(value))))
    }

    /// The items that have this value now.
    pub(super) fn assigned(&self, value: bool) -> Vec<u64> {
        let (mut set, trail) = (self.no_items(), self.solver.trail().literals());
        let items = trail.iter().filter_map(|literal| self.item(literal.signed(value)));
        items.for_each(|item| insert(&mut set, item));
        set
    }

    /// A solution that has the present decisions and these items, if there is one.
    pub(super) fn complete(&mut self, items: &[Item]) -> Result<Option<Vec<u64>>> {
        let assumed = Vec::from_iter(items.iter().map(|&item| self.literals[item as usize]));
        self.pace.spend(4 * self.variables.len() as u64)?;
        let is_found = self.pace.solve(&mut self.solver, &self.variables, &assumed)?;
        Ok(is_found.then(|| self.assigned(true)))
    }

    /// A solution that has these items, and keeps much of `row`, if there is one.
    pub(super) fn nearest(&mut self, items: &[Item], row: &[u64]) -> Result<Option<Vec<u64>>> {
        self.solver.backtrack(0);
        for (item, literal) in (0..).zip(&self.literals) {
            self.solver.prefer(literal.signed(has(row, item)));
        }
        self.complete(items)
    }

    /// The items that all solutions have which have these.
    pub(super) fn implied_by(&mut self, items: &[Item]) -> Result<Vec<u64>> {
        let [mut implied, refuted] = self.propagated(items)?.expect("a given row is possible");
        let is_open = |&item: &Item| !has(&implied, item) && !has(&refuted, item);
        let open = Vec::from_iter((0..self.len() as Item).filter(is_open));
        let stated = Vec::from_iter(items.iter().map(|&item| self.literals[item as usize]));
        let lacking = |&item: &Item| [&[!self.literals[item as usize]], &stated[..]].concat();
        let cubes = Vec::from_iter(open.iter().map(lacking));
        let may_lack = possible_cubes(&mut self.solver, &self.variables, &cubes, &mut self.pace)?;
        for (item, _) in open.into_iter().zip(may_lack).filter(|&(_, may_lack)| !may_lack) {
            insert(&mut implied, item);
        }
        Ok(implied)
    }

    /// Tells the solver that no solution has these items together, so that propagation knows it.
    pub(super) fn forbid(&mut self, items: &[Item]) {
        let mut clause = Vec::from_iter(items.iter().map(|&item| !self.literals[item as usize]));
        if Lit::tidy(&mut clause) {
            self.solver.add_clause(&clause);
        }
    }
}
