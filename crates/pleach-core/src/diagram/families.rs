//! The operations on ZDDs as families of sets.

use std::ops::{Bound, RangeBounds};

use pleach_base::{Result, Set, require};

use super::{Bdd, Zdd};
use crate::apply::FamilyOp;
use crate::manager::Manager;
use crate::store::Edge;
use crate::var::Var;

impl Zdd {
    /// The family of these sets. A set or a member may be listed twice.
    pub fn from_sets(
        manager: &Manager,
        sets: impl IntoIterator<Item = impl IntoIterator<Item = Var>>,
    ) -> Result<Self> {
        let mut alone = Vec::new();
        for set in sets {
            let members: Vec<(Var, u32)> = set.into_iter().map(|var| (var, 1)).collect();
            alone.push(Self::cube(manager, &members)?);
        }
        Self::or_all(manager, alone)
    }

    fn with_family(&self, op: FamilyOp, other: &Self) -> Result<Self> {
        self.manager.check_same(&other.manager)?;
        self.manager.operate(|applier| applier.on_families(op, self.root.edge(), other.root.edge()))
    }

    fn with_number(&self, op: FamilyOp, number: u32) -> Result<Self> {
        self.manager.operate(|applier| applier.on_families(op, self.root.edge(), Edge(number)))
    }

    /// Every union of a set of this family with one of `other`.
    pub fn join(&self, other: &Self) -> Result<Self> {
        self.with_family(FamilyOp::Join, other)
    }

    /// The sets of this family that are within some set of `other`.
    pub fn subsets_of(&self, other: &Self) -> Result<Self> {
        self.difference(&self.non_subsets_of(other)?)
    }

    /// The sets of this family that contain some set of `other`.
    pub fn supersets_of(&self, other: &Self) -> Result<Self> {
        self.difference(&self.non_supersets_of(other)?)
    }

    /// The sets of this family that are within no set of `other`.
    pub fn non_subsets_of(&self, other: &Self) -> Result<Self> {
        self.with_family(FamilyOp::NonSubsets, other)
    }

    /// The sets of this family that contain no set of `other`.
    pub fn non_supersets_of(&self, other: &Self) -> Result<Self> {
        self.with_family(FamilyOp::NonSupersets, other)
    }

    /// Every intersection of a set of this family with one of `other`.
    pub fn meet(&self, other: &Self) -> Result<Self> {
        self.with_family(FamilyOp::Meet, other)
    }

    /// The sets that share nothing with any set of `divisor`, and whose union with each is in this family. Fails if
    /// `divisor` has no set.
    pub fn quotient(&self, divisor: &Self) -> Result<Self> {
        require!(!divisor.is_empty(), "a family cannot be divided by one with no set");
        self.with_family(FamilyOp::Quotient, divisor)
    }

    /// The sets that are left without the [`join`](Self::join) of `divisor` and the [`quotient`](Self::quotient).
    pub fn remainder(&self, divisor: &Self) -> Result<Self> {
        self.difference(&self.quotient(divisor)?.under(&self.manager).join(divisor)?)
    }

    fn hitting(&self) -> Result<Bdd> {
        Ok(self.manager.operate(|applier| applier.hitting(self.root.edge()))?.under(&self.manager))
    }

    /// The subsets of `vars` that share a member with every set of this family.
    #[doc(alias = "transversals")]
    pub fn hitting_sets(&self, vars: &[Var]) -> Result<Self> {
        let listed = Set::from_iter(vars);
        let absent = self.support()?.into_iter().filter(|var| !listed.contains(var));
        let absent = Vec::from_iter(absent.map(|var| (var, 0)));
        self.hitting()?.restrict(&absent)?.under(&self.manager).convert(vars)
    }

    /// The [`minimal`](Self::minimal) ones of all [`hitting_sets`](Self::hitting_sets).
    pub fn minimal_hitting_sets(&self) -> Result<Self> {
        self.hitting()?.minimal_solutions_of_monotone()
    }

    /// The sets that contain no other of this family.
    pub fn minimal(&self) -> Result<Self> {
        self.with_number(FamilyOp::Minimal, 0)
    }

    /// The sets that are within no other of this family.
    pub fn maximal(&self) -> Result<Self> {
        self.with_number(FamilyOp::Maximal, 0)
    }

    /// The sets whose number of elements is in `sizes`.
    pub fn with_sizes(&self, sizes: impl RangeBounds<usize>) -> Result<Self> {
        let smaller = |bound: Bound<&usize>, is_end: bool| {
            let size = match bound {
                Bound::Included(size) => size.saturating_add(is_end.into()),
                Bound::Excluded(size) => size.saturating_add((!is_end).into()),
                Bound::Unbounded if is_end => usize::MAX,
                Bound::Unbounded => 0,
            };
            self.with_number(FamilyOp::Smaller, size.try_into().unwrap_or(u32::MAX))
        };
        let below_end = smaller(sizes.end_bound(), true)?.under(&self.manager);
        below_end.difference(&smaller(sizes.start_bound(), false)?)
    }
}
