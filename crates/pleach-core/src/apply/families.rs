//! The algebra of families of sets.

use pleach_base::Result;

use super::cache::Key;
use super::codes::FAMILIES;
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach};
use crate::kind::ZddKind;
use crate::store::{Edge, View};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FamilyOp {
    Join,
    Meet,
    /// The second is not empty.
    Quotient,
    /// The sets of the first that are within none of the second.
    NonSubsets,
    /// The sets of the first that contain none of the second.
    NonSupersets,
    /// The same two, by the second's halves in turn and not by their union. That takes a fifth of the steps where the
    /// second is a part of the first, as for the next two, but over ten times as many for some other families.
    NonSubsetsInTurn,
    NonSupersetsInTurn,
    Minimal,
    Maximal,
    /// The sets of fewer elements than the second operand, which is a number.
    Smaller,
}

use FamilyOp::*;

/// In the order of their declaration, which gives them their codes.
const OPS: [FamilyOp; 10] = [
    Join,
    Meet,
    Quotient,
    NonSubsets,
    NonSupersets,
    NonSubsetsInTurn,
    NonSupersetsInTurn,
    Minimal,
    Maximal,
    Smaller,
];

/// The family with no set, and the one with only the empty set.
const NONE: Edge = Edge::FALSE;
const UNIT: Edge = Edge::TRUE;

type Call = (FamilyOp, Edge, Edge);

/// A call's operands, each as its sets without the top variable and those with it.
#[derive(Clone, Copy)]
struct Halves {
    level: u32,
    f: [Edge; 2],
    g: [Edge; 2],
    /// The answers so far, and the first of them.
    answers: u32,
    first: Edge,
}

struct Algebra {
    levels: u32,
}

impl Recursion for Algebra {
    type Call = Call;
    type Frame = Halves;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, view: View<'_>, (op, f, g): Call) -> Glance {
        let open =
            |operands: [Edge; 2]| Glance::Open(Key::new(FAMILIES + op as u32, operands), NONE);
        let meaning = match op {
            NonSubsetsInTurn => NonSubsets,
            NonSupersetsInTurn => NonSupersets,
            _ => op,
        };
        Glance::Known(match (meaning, f, g) {
            (_, NONE, _) | (Join | Meet | Smaller, _, NONE) | (NonSupersets, _, UNIT) => NONE,
            (Meet, UNIT, _) | (Meet, _, UNIT) => UNIT,
            (Quotient, f, UNIT) => f,
            (Quotient, ..) if f == g => UNIT,
            (Quotient, ..) if view.level(f) > view.level(g) => NONE,
            (Join, f, UNIT) | (Join, UNIT, f) | (NonSubsets | NonSupersets, f, NONE) => f,
            (NonSubsets | NonSupersets, ..) if f == g => NONE,
            (NonSubsets, UNIT, _) => NONE,
            (Minimal | Maximal, UNIT, _) => UNIT,
            (Smaller, ..) if g.0 > self.levels.saturating_sub(view.level(f)) => f,
            (Join | Meet, ..) => return open([f.min(g), f.max(g)]),
            _ => return open([f, g]),
        })
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Halves, Next<Call>)> {
        let (op, view) = (OPS[(key.code() - FAMILIES) as usize], applier.arena.view());
        let [f, second] = key.operands;
        let g = if op == Smaller { NONE } else { second };
        let level = view.level(f).min(view.level(g));
        let (f, g) = (view.cofactors::<ZddKind>(f, level), view.cofactors::<ZddKind>(g, level));
        let first = match op {
            Quotient if g[1] == NONE => (op, f[1], g[0]),
            Meet | Quotient | NonSubsets | NonSubsetsInTurn | Maximal => (op, f[1], g[1]),
            Smaller => (op, f[0], second),
            Join | NonSupersets | NonSupersetsInTurn | Minimal => (op, f[0], g[0]),
        };
        Ok((Halves { level, f, g, answers: 0, first: NONE }, Next::Ask(first)))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        halves: &mut Halves,
        answer: Edge,
    ) -> Result<Next<Call>> {
        let op = OPS[(key.code() - FAMILIES) as usize];
        halves.answers += 1;
        let Halves { level, f, g, answers, first } = *halves;
        if answers == 1 {
            halves.first = answer;
            if op == Quotient && g[1] != NONE && (g[0] == NONE || answer == NONE) {
                return Ok(Next::Done(answer));
            }
            return Ok(Next::Ask(match op {
                Join | NonSupersets if f[1] == NONE => (op, NONE, NONE),
                Join | NonSupersets => (op, f[1], applier.either::<ZddKind>(g)?),
                Meet | NonSubsets if f[0] == NONE => (op, NONE, NONE),
                Meet | NonSubsets => (op, f[0], applier.either::<ZddKind>(g)?),
                Quotient | NonSubsetsInTurn | Maximal => (op, f[0], g[0]),
                NonSupersetsInTurn | Minimal => (op, f[1], g[0]),
                Smaller => (op, f[1], Edge(key.operands[1].0 - 1)),
            }));
        }
        let pair = match (op, answers) {
            (Join, 2) => {
                halves.f[1] = answer;
                return Ok(Next::Ask((op, f[0], g[1])));
            }
            (Meet, 2) => {
                halves.f[0] = answer;
                return Ok(Next::Ask((op, f[1], g[0])));
            }
            (Quotient, _) if g[1] != NONE => {
                return applier.both::<ZddKind>([first, answer]).map(Next::Done);
            }
            (NonSubsetsInTurn | NonSupersetsInTurn, 2) => return Ok(Next::Ask((op, answer, g[1]))),
            (Minimal, 2) => return Ok(Next::Ask((NonSupersetsInTurn, answer, first))),
            (Maximal, 2) => return Ok(Next::Ask((NonSubsetsInTurn, answer, first))),
            (Join, _) => [first, applier.either::<ZddKind>([f[1], answer])?],
            (Meet, _) => [applier.either::<ZddKind>([f[0], answer])?, first],
            (Quotient | NonSubsets | NonSubsetsInTurn | Maximal, _) => [answer, first],
            (NonSupersets | NonSupersetsInTurn | Minimal | Smaller, _) => [first, answer],
        };
        if !matches!(op, Join | Meet) && pair == f {
            return Ok(Next::Done(key.operands[0]));
        }
        applier.arena.make_pair::<ZddKind>(level, pair).map(Next::Done)
    }
}

impl Applier<'_> {
    /// An operation on one family has [`Edge::FALSE`] for its second.
    pub(crate) fn on_families(&mut self, op: FamilyOp, f: Edge, g: Edge) -> Result<Edge> {
        let mut algebra = Algebra { levels: self.order.by_level().len() as u32 };
        recursion::run(&mut algebra, self, (op, f, g))
    }
}
