//! Variables, and their order in a manager.

use std::fmt;

use pleach_base::{Buffer, Map, Memory, Result, require};

use crate::job::check_at_most;
use crate::kind::Kind;

/// The most variables that a manager holds.
pub const MAX_VARS: usize = 1 << 24;

/// A variable: its place among a manager's declarations, and how many values it has.
///
/// The values are `0..size`. A `Var` is a plain id, so it fits any manager that declared a
/// variable of that size in that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var {
    index: u32,
    size: u32,
}

impl Var {
    /// The variables that a new manager would give for these sizes, for a [`Spec`](crate::Spec)
    /// that is made before, or without, its manager.
    pub fn list(sizes: impl IntoIterator<Item = u32>) -> Vec<Self> {
        (0..).zip(sizes).map(|(index, size)| Self { index, size }).collect()
    }

    /// The Boolean variable that a manager declares after `index` others.
    #[inline]
    pub const fn boolean(index: u32) -> Self {
        Self { index, size: 2 }
    }

    /// How many variables were declared before this one. Reordering does not change it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The number of values.
    #[inline]
    pub fn size(self) -> u32 {
        self.size
    }

    pub(crate) fn check_value(self, value: u32) -> Result<()> {
        require!(value < self.size, "{self} has {} values, so it cannot be {value}", self.size);
        Ok(())
    }

    /// Checks that a diagram can stand for this variable.
    pub(crate) fn check_replaceable(self) -> Result<()> {
        require!(self.size == 2, "{self} has {} values, so no diagram can stand for it", self.size);
        Ok(())
    }

    pub(crate) fn check_same_size(self, other: Self) -> Result<()> {
        let (size, other_size) = (self.size, other.size);
        require!(size == other_size, "{self} has {size} values, but {other} has {other_size}");
        Ok(())
    }

    /// Checks that a diagram of kind `K` can have a node on this variable.
    pub(crate) fn check_kind<K: Kind>(self) -> Result<()> {
        require!(
            !K::BINARY || self.size == 2,
            "{self} has {} values, but a {} needs Boolean variables: use an Mdd, which can be encoded in bits",
            self.size,
            K::NAME
        );
        Ok(())
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "variable {}", self.index)
    }
}

/// Checks that no variable is in the list twice, and that each has a value.
pub fn check_distinct(vars: &[Var]) -> Result<()> {
    let mut seen = pleach_base::Set::default();
    for var in vars {
        require!(var.size > 0, "{var} has no values");
        require!(seen.insert(var.index), "{var} is listed twice");
    }
    Ok(())
}

/// Which variable is on which level. Nodes know only levels, so this is all that names them.
pub(crate) struct Order {
    by_level: Buffer<Var>,
    /// The level of each variable, by index.
    levels: Buffer<u32>,
    /// The number of the group of each variable that is in one.
    groups: Map<Var, usize>,
    group_count: usize,
    is_boolean: bool,
}

impl Order {
    pub(crate) fn new(memory: &Memory) -> Self {
        let (by_level, levels) = (Buffer::new(memory), Buffer::new(memory));
        Self { by_level, levels, groups: Map::default(), group_count: 0, is_boolean: true }
    }

    /// Adds variables below all others, either all of them or none.
    pub(crate) fn declare(&mut self, sizes: &[u32]) -> Result<Vec<Var>> {
        let first = self.levels.len();
        require!(!sizes.contains(&0), "a variable needs at least one value");
        check_at_most("variables", first + sizes.len(), MAX_VARS)?;
        let new = first as u32..(first + sizes.len()) as u32;
        self.levels.reserve(sizes.len())?;
        self.by_level.extend(new.clone().zip(sizes).map(|(index, &size)| Var { index, size }))?;
        self.levels.extend(new)?;
        self.is_boolean &= sizes.iter().all(|&size| size == 2);
        Ok(self.by_level[first..].to_vec())
    }

    /// Makes a group of these variables, which leave any other.
    pub(crate) fn group(&mut self, vars: &[Var]) {
        self.group_count += 1;
        self.groups.extend(vars.iter().map(|&var| (var, self.group_count)));
    }

    /// The levels in runs that stay together: neighbours of one group, or else single variables.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Var]> {
        let group = |var: &Var| self.groups.get(var);
        self.by_level.chunk_by(move |a, b| group(a).is_some() && group(a) == group(b))
    }

    /// Puts the same variables in another order.
    pub(crate) fn rearrange(&mut self, vars: &[Var]) {
        self.by_level.copy_from_slice(vars);
        for (level, var) in (0..).zip(vars) {
            self.levels[var.index()] = level;
        }
    }

    #[inline]
    pub(crate) fn by_level(&self) -> &[Var] {
        &self.by_level
    }

    /// Whether every variable has two values.
    pub(crate) fn is_boolean(&self) -> bool {
        self.is_boolean
    }

    /// The number of values of the variable on `level`.
    #[inline]
    pub(crate) fn size(&self, level: u32) -> u32 {
        self.by_level[level as usize].size
    }

    pub(crate) fn level(&self, var: Var) -> Result<u32> {
        let level = self.levels.get(var.index()).copied();
        let level = level.filter(|&level| self.by_level[level as usize] == var);
        require!(level.is_some(), "{var}, of {} values, is not in this manager", var.size);
        Ok(level.unwrap_or_default())
    }

    /// The level of each variable, which must be fit for kind `K`.
    pub(crate) fn levels_for<K: Kind>(&self, vars: &[Var]) -> Result<Vec<u32>> {
        vars.iter().map(|&var| var.check_kind::<K>().and_then(|()| self.level(var))).collect()
    }

    /// An assignment as `(level, value)` from the top down, without repeats.
    pub(crate) fn place(&self, assignment: &[(Var, u32)]) -> Result<Vec<(u32, u32)>> {
        let place = |&(var, value): &(Var, u32)| {
            var.check_value(value)?;
            Ok((self.level(var)?, value))
        };
        let mut placed = assignment.iter().map(place).collect::<Result<Vec<_>>>()?;
        placed.sort_unstable();
        placed.dedup();
        for pair in placed.windows(2) {
            let var = self.by_level[pair[0].0 as usize];
            require!(pair[0].0 != pair[1].0, "{var} is given two values");
        }
        Ok(placed)
    }
}
