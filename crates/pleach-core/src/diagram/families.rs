//! The operations on ZDDs as families of sets.

use std::ops::{Bound, RangeBounds};

use pleach_base::Result;

use super::Zdd;
use crate::apply::FamilyOp;
use crate::store::Edge;

impl Zdd {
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
        self.difference(&self.with_family(FamilyOp::NonSubsets, other)?)
    }

    /// The sets of this family that contain some set of `other`.
    pub fn supersets_of(&self, other: &Self) -> Result<Self> {
        self.difference(&self.with_family(FamilyOp::NonSupersets, other)?)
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
                Bound::Unbounded => {
                    if is_end {
                        usize::MAX
                    } else {
                        0
                    }
                }
            };
            self.with_number(FamilyOp::Smaller, size.try_into().unwrap_or(u32::MAX))
        };
        smaller(sizes.end_bound(), true)?
            .under(&self.manager)
            .difference(&smaller(sizes.start_bound(), false)?)
    }
}
