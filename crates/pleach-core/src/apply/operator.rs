//! The operators, as the cases that they settle without looking at a node.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable as select;

use crate::store::Edge;

/// The operands of a call, in the normal form that its operator gives them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Operands<const N: usize>(pub(crate) [Edge; N]);

impl<const N: usize> Hash for Operands<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.0[0].0) << 32 | u64::from(self.0[1].0));
        for edge in self.0[2..].iter() {
            hasher.write_u32(edge.0);
        }
    }
}

/// What an operator makes of its operands at a glance.
#[derive(Clone, Copy)]
pub(crate) struct Call<const N: usize> {
    /// Whether the operands have to be split.
    pub(crate) is_open: bool,
    /// The result. For an open call: the complement bit to put on the result of `operands`.
    pub(crate) edge: Edge,
    pub(crate) operands: Operands<N>,
}

/// The rules are written without branches, as the sweep applies them to long arrays.
pub(crate) trait Operator<const N: usize>: Sync {
    /// Tells the binary operators apart in the cache. Below 16.
    const CODE: u32;

    fn call(operands: [Edge; N]) -> Call<N>;
}

#[inline(always)]
fn binary(settled: bool, result: Edge, complement: Edge, operands: [Edge; 2]) -> Call<2> {
    let edge = select(settled, result, complement);
    Call { is_open: !settled, edge, operands: Operands(operands) }
}

#[inline(always)]
fn sorted([f, g]: [Edge; 2]) -> [Edge; 2] {
    [Edge(f.0.min(g.0)), Edge(f.0.max(g.0))]
}

/// Conjunction with complement edges, which makes it disjunction and difference too.
pub(crate) struct And;

impl Operator<2> for And {
    const CODE: u32 = 0;

    #[inline(always)]
    fn call(operands: [Edge; 2]) -> Call<2> {
        let [f, g] = sorted(operands);
        let result = select((f == Edge::TRUE) | (f == g), g, Edge::FALSE);
        binary(f.is_terminal() | (f.node() == g.node()), result, Edge::FALSE, [f, g])
    }
}

/// Exclusive or with complement edges.
pub(crate) struct Xor;

impl Operator<2> for Xor {
    const CODE: u32 = 1;

    #[inline(always)]
    fn call([f, g]: [Edge; 2]) -> Call<2> {
        let complement = f.complement() ^ g.complement();
        let [f, g] = sorted([f ^ f.complement(), g ^ g.complement()]);
        binary((f == Edge::FALSE) | (f == g), f ^ g ^ complement, complement, [f, g])
    }
}

/// A ZDD operator, by whether it keeps the sets of only the first operand, of only the second, and of both.
pub(crate) struct Keeps<const FIRST: bool, const SECOND: bool, const BOTH: bool>;

pub(crate) type Both = Keeps<false, false, true>;
pub(crate) type Either = Keeps<true, true, true>;
pub(crate) type ExactlyOne = Keeps<true, true, false>;
pub(crate) type OnlyFirst = Keeps<true, false, false>;

impl<const FIRST: bool, const SECOND: bool, const BOTH: bool> Operator<2>
    for Keeps<FIRST, SECOND, BOTH>
{
    const CODE: u32 = 8 + 4 * FIRST as u32 + 2 * SECOND as u32 + BOTH as u32;

    #[inline(always)]
    fn call([f, g]: [Edge; 2]) -> Call<2> {
        let kept = |keep: bool, edge: Edge| if keep { edge } else { Edge::FALSE };
        let one_empty = select(f == Edge::FALSE, kept(SECOND, g), kept(FIRST, f));
        let result = select(f == g, kept(BOTH, f), one_empty);
        let settled = (f == Edge::FALSE) | (g == Edge::FALSE) | (f == g);
        let commutes = FIRST == SECOND;
        binary(settled, result, Edge::FALSE, if commutes { sorted([f, g]) } else { [f, g] })
    }
}

/// If-then-else with complement edges. The condition of an open call is never a terminal.
pub(crate) struct Ite;

impl Operator<3> for Ite {
    const CODE: u32 = 0;

    #[inline(always)]
    fn call([f, g, h]: [Edge; 3]) -> Call<3> {
        let [f, g, h] = select(f.complement() == Edge::TRUE, [!f, h, g], [f, g, h]);
        let g = select(g.node() == f.node(), !g.complement(), g);
        let h = select(h.node() == f.node(), h.complement(), h);
        let is_constant = (f == Edge::FALSE) | (g == h);
        let is_literal = g.is_terminal() & h.is_terminal();
        let complement = h.complement();
        let edge = select(is_constant, h, select(is_literal, f ^ h, complement));
        let operands = Operands([f, g ^ complement, h ^ complement]);
        Call { is_open: !is_constant & !is_literal, edge, operands }
    }
}

/// An operator on numeric diagrams, by what it makes of a zero: nothing, the other operand, or zero. One that makes
/// anything of it commutes.
pub(crate) struct OnNumbers<const ADDS: bool, const MULTIPLIES: bool>;

impl<const ADDS: bool, const MULTIPLIES: bool> Operator<2> for OnNumbers<ADDS, MULTIPLIES> {
    const CODE: u32 = 2;

    #[inline(always)]
    fn call(operands: [Edge; 2]) -> Call<2> {
        let [f, g] = if ADDS || MULTIPLIES { sorted(operands) } else { operands };
        let settled = (ADDS || MULTIPLIES) && f == Edge::FALSE;
        binary(settled, if ADDS { g } else { f }, Edge::FALSE, [f, g])
    }
}
