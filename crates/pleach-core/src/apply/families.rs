//! The algebra of families of sets.

use pleach_base::Result;

use super::Applier;
use super::nested::{self, Calls, Nested};
use super::operator::{Either, OnlyFirst};
use crate::kind::ZddKind;
use crate::store::Edge;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FamilyCall {
    Union(Edge, Edge),
    Difference(Edge, Edge),
    Join(Edge, Edge),
    /// The sets of the first that are within one of the second.
    Subsets(Edge, Edge),
    Supersets(Edge, Edge),
    Minimal(Edge),
    Maximal(Edge),
    /// The sets of fewer elements than this.
    Smaller(Edge, u32),
}

use FamilyCall::*;

struct Algebra;

/// The family with no set, and the one with only the empty set.
const NONE: Edge = Edge::FALSE;
const UNIT: Edge = Edge::TRUE;

impl Algebra {
    /// The sets of the answer without the top variable, and those with it.
    fn halves(
        &self,
        applier: &Applier<'_>,
        calls: &mut Calls<Self>,
        call: FamilyCall,
        [[f0, f1], [g0, g1]]: [[Edge; 2]; 2],
    ) -> Option<[Edge; 2]> {
        let mut get = |call: FamilyCall| calls.get(self, applier, call);
        Some(match call {
            Join(..) => {
                let any = get(Union(g0, g1))?;
                let with = Union(get(Join(f1, any))?, get(Join(f0, g1))?);
                [get(Join(f0, g0))?, get(with)?]
            }
            Subsets(..) => {
                let any = get(Union(g0, g1))?;
                [get(Subsets(f0, any))?, get(Subsets(f1, g1))?]
            }
            Supersets(..) => {
                let any = get(Union(g0, g1))?;
                [get(Supersets(f0, g0))?, get(Supersets(f1, any))?]
            }
            Minimal(_) => {
                let (without, with) = (get(Minimal(f0))?, get(Minimal(f1))?);
                let beaten = get(Supersets(with, without))?;
                [without, get(Difference(with, beaten))?]
            }
            Maximal(_) => {
                let (without, with) = (get(Maximal(f0))?, get(Maximal(f1))?);
                let beaten = get(Subsets(without, with))?;
                [get(Difference(without, beaten))?, with]
            }
            Smaller(_, bound) => [get(Smaller(f0, bound))?, get(Smaller(f1, bound - 1))?],
            Union(..) | Difference(..) => unreachable!("these are applied whole"),
        })
    }
}

impl Nested for Algebra {
    type Call = FamilyCall;

    #[inline]
    fn settle(&self, applier: &Applier<'_>, call: FamilyCall) -> Result<Edge, FamilyCall> {
        let levels_from = |f: Edge| {
            (applier.order.by_level().len() as u32).saturating_sub(applier.arena.view().level(f))
        };
        match call {
            Union(f, NONE) | Union(NONE, f) | Difference(f, NONE) => Ok(f),
            Join(NONE, _) | Join(_, NONE) | Subsets(NONE, _) | Subsets(_, NONE) => Ok(NONE),
            Supersets(NONE, _) | Supersets(_, NONE) | Smaller(_, 0) => Ok(NONE),
            Join(f, UNIT) | Join(UNIT, f) | Subsets(f @ UNIT, _) | Supersets(f, UNIT) => Ok(f),
            Union(f, g) | Subsets(f, g) | Supersets(f, g) if f == g => Ok(f),
            Minimal(f) | Maximal(f) if f.is_terminal() => Ok(f),
            Smaller(f, bound) if bound > levels_from(f) => Ok(f),
            Join(f, g) => Err(Join(f.min(g), f.max(g))),
            _ => Err(call),
        }
    }

    fn step(
        &self,
        applier: &mut Applier<'_>,
        calls: &mut Calls<Self>,
        call: FamilyCall,
    ) -> Result<Option<Edge>> {
        let operands = match call {
            Union(f, g) => return applier.apply::<ZddKind, Either, 2>([f, g]).map(Some),
            Difference(f, g) => return applier.apply::<ZddKind, OnlyFirst, 2>([f, g]).map(Some),
            Join(f, g) | Subsets(f, g) | Supersets(f, g) => [f, g],
            Minimal(f) | Maximal(f) | Smaller(f, _) => [f, NONE],
        };
        let view = applier.arena.view();
        let level = view.level(operands[0]).min(view.level(operands[1]));
        let halves = self.halves(
            applier,
            calls,
            call,
            operands.map(|edge| view.cofactors::<ZddKind>(edge, level)),
        );
        halves.map(|pair| applier.arena.make_pair::<ZddKind>(level, pair)).transpose()
    }
}

impl Applier<'_> {
    pub(crate) fn on_families(&mut self, call: FamilyCall) -> Result<Edge> {
        nested::run(&Algebra, self, call)
    }
}
