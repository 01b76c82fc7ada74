//! The operations that combine diagrams.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::VecDeque;

use pleach_base::Result;

use super::{Diagram, Zdd};
use crate::apply::operator::{And, Both, Either, ExactlyOne, Ite, OnlyFirst, Operator, Xor};
use crate::kind::{FreeKind, Kind};
use crate::manager::Manager;
use crate::store::Edge;
use crate::var::Var;

/// The sixteen Boolean operators on two operands, `f` and `g`.
///
/// As a number, an operator is its truth table: bit `2f + g` is the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// Always false.
    False = 0b0000,
    /// Neither.
    Nor = 0b0001,
    /// `g` and not `f`.
    Less = 0b0010,
    /// Not `f`.
    NotFirst = 0b0011,
    /// `f` and not `g`.
    Greater = 0b0100,
    /// Not `g`.
    NotSecond = 0b0101,
    /// Exactly one.
    Xor = 0b0110,
    /// Not both.
    Nand = 0b0111,
    /// Both.
    And = 0b1000,
    /// Both or neither.
    Iff = 0b1001,
    /// `g`.
    Second = 0b1010,
    /// `g` or not `f`.
    Implies = 0b1011,
    /// `f`.
    First = 0b1100,
    /// `f` or not `g`.
    ImpliedBy = 0b1101,
    /// At least one.
    Or = 0b1110,
    /// Always true.
    True = 0b1111,
}

impl BinaryOp {
    /// Every operator, in the order of their truth tables.
    pub const ALL: [Self; 16] = {
        use BinaryOp::*;
        [
            False, Nor, Less, NotFirst, Greater, NotSecond, Xor, Nand, And, Iff, Second, Implies,
            First, ImpliedBy, Or, True,
        ]
    };
}

const PLAIN: Edge = Edge::FALSE;
const NEGATED: Edge = Edge::TRUE;

impl<K: Kind> Diagram<K> {
    /// Applies `O`, with complement bits on the two operands and on the result.
    #[inline]
    fn combine<O: Operator<2>>(&self, other: &Self, [f, g, result]: [Edge; 3]) -> Result<Self> {
        self.manager.check_same(&other.manager)?;
        self.manager.operate(|applier| {
            let operands = [self.root.edge() ^ f, other.root.edge() ^ g];
            Ok(applier.apply::<K, O, 2>(operands)? ^ result)
        })
    }

    /// The solutions of both: conjunction, intersection, product.
    #[doc(alias("intersection", "product"))]
    pub fn and(&self, other: &Self) -> Result<Self> {
        if K::ZERO_SUPPRESSED {
            self.combine::<Both>(other, [PLAIN; 3])
        } else {
            self.combine::<And>(other, [PLAIN; 3])
        }
    }

    /// The solutions of either: disjunction, union.
    #[doc(alias = "union")]
    pub fn or(&self, other: &Self) -> Result<Self> {
        if K::ZERO_SUPPRESSED {
            self.combine::<Either>(other, [PLAIN; 3])
        } else {
            self.combine::<And>(other, [NEGATED; 3])
        }
    }

    /// The solutions of exactly one.
    pub fn xor(&self, other: &Self) -> Result<Self> {
        if K::ZERO_SUPPRESSED {
            self.combine::<ExactlyOne>(other, [PLAIN; 3])
        } else {
            self.combine::<Xor>(other, [PLAIN; 3])
        }
    }

    /// The solutions of this diagram that `other` does not have.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        if K::ZERO_SUPPRESSED {
            self.combine::<OnlyFirst>(other, [PLAIN; 3])
        } else {
            self.combine::<And>(other, [PLAIN, NEGATED, PLAIN])
        }
    }

    /// Whether `O` would give a diagram with no solution, with a complement bit on the second operand.
    fn leaves_none<O: Operator<2>>(&self, other: &Self, g: Edge) -> Result<bool> {
        self.manager.check_same(&other.manager)?;
        self.manager
            .inspect(|applier| applier.is_empty::<K, O>([self.root.edge(), other.root.edge() ^ g]))
    }

    /// Whether `other` has every solution of this diagram. It makes no node, and stops at the first that `other` lacks.
    #[doc(alias("leq", "entails"))]
    pub fn is_subset(&self, other: &Self) -> Result<bool> {
        if K::ZERO_SUPPRESSED {
            self.leaves_none::<OnlyFirst>(other, PLAIN)
        } else {
            self.leaves_none::<And>(other, NEGATED)
        }
    }

    /// Whether the two diagrams share no solution. It makes no node, and stops at the first that they share.
    #[doc(alias = "intersects")]
    pub fn is_disjoint(&self, other: &Self) -> Result<bool> {
        if K::ZERO_SUPPRESSED {
            self.leaves_none::<Both>(other, PLAIN)
        } else {
            self.leaves_none::<And>(other, PLAIN)
        }
    }

    /// The solutions of any of `diagrams`.
    pub fn or_all(
        manager: &Manager,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
    ) -> Result<Self> {
        Self::fold(manager, diagrams, false, Self::or)
    }

    /// The diagrams with the levels of their roots, from the deepest up.
    fn deepest_first(
        manager: &Manager,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
    ) -> Result<Vec<(u32, Self)>> {
        let mut tops = Vec::new();
        for diagram in diagrams {
            manager.check_same(&diagram.borrow().manager)?;
            tops.push((0, diagram.borrow().clone()));
        }
        let store = &manager.lock()?.store;
        for (level, diagram) in &mut tops {
            *level = store.arena.view().level(diagram.root.edge());
        }
        tops.sort_by_key(|&(level, _)| Reverse(level));
        Ok(tops)
    }

    /// Combines from the deepest root up, so that each step leaves the levels below it alone.
    /// Diagrams that start on one level are first combined among themselves, in a balanced tree.
    fn fold(
        manager: &Manager,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
        unit: bool,
        combine: fn(&Self, &Self) -> Result<Self>,
    ) -> Result<Self> {
        let tops = Self::deepest_first(manager, diagrams)?;
        let combine = |a: &Self, b: &Self| combine(&a.under(manager), b);
        let mut result = manager.terminal(unit);
        for bucket in tops.chunk_by(|a, b| a.0 == b.0) {
            let mut queue = VecDeque::from_iter(bucket.iter().map(|(_, diagram)| diagram.clone()));
            while let Some(first) = queue.pop_front() {
                match queue.pop_front() {
                    Some(second) => queue.push_back(combine(&first, &second)?),
                    None => result = combine(&result, &first)?,
                }
            }
        }
        Ok(result)
    }

    /// The diagram that is left when the listed variables take their values. They are left out of
    /// the result: free in a BDD or MDD, and removed from the sets of a ZDD.
    pub fn restrict(&self, assignment: &[(Var, u32)]) -> Result<Self> {
        self.manager.operate(|applier| {
            applier.restrict::<K>(self.root.edge(), &applier.order.place(assignment)?)
        })
    }
}

impl<K: FreeKind> Diagram<K> {
    /// The complement, in constant time.
    #[doc(alias = "complement")]
    pub fn not(&self) -> Result<Self> {
        self.manager.operate(|_| Ok(!self.root.edge()))
    }

    /// Any of the sixteen binary operators, with this diagram as the first operand.
    pub fn apply(&self, op: BinaryOp, other: &Self) -> Result<Self> {
        let table = op as u32;
        // Negating the result makes the table that of an And with complement bits, an Xor or a projection.
        let result =
            Edge(u32::from(table.count_ones() > 2 || (table.count_ones() == 2 && table & 1 == 1)));
        let rest = if result == NEGATED { table ^ 0b1111 } else { table };
        match rest {
            0b0110 => self.combine::<Xor>(other, [PLAIN, PLAIN, result]),
            0b0000 | 0b1010 | 0b1100 => {
                self.manager.check_same(&other.manager)?;
                let operand = if rest == 0b1100 { self } else { other };
                let edge = || if rest == 0 { Edge::FALSE } else { operand.root.edge() };
                self.manager.operate(|_| Ok(edge() ^ result))
            }
            _ => {
                let zeros = !rest.trailing_zeros();
                self.combine::<And>(other, [Edge(zeros >> 1 & 1), Edge(zeros & 1), result])
            }
        }
    }

    /// True where this diagram is false or `other` is true.
    pub fn implies(&self, other: &Self) -> Result<Self> {
        self.apply(BinaryOp::Implies, other)
    }

    /// True where both diagrams are, or neither is.
    #[doc(alias("xnor", "equivalent"))]
    pub fn iff(&self, other: &Self) -> Result<Self> {
        self.apply(BinaryOp::Iff, other)
    }

    /// True where `k` or more of `diagrams` are. At most `k` is the complement of at least `k + 1`.
    #[doc(alias("threshold", "at_most", "cardinality"))]
    pub fn at_least(
        manager: &Manager,
        k: usize,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
    ) -> Result<Self> {
        let diagrams = Self::deepest_first(manager, diagrams)?;
        if k > diagrams.len() {
            return Ok(Self::empty(manager));
        }
        // For each count: that so many of the diagrams so far are true.
        let mut reached = vec![Self::empty(manager); k + 1];
        reached[0] = manager.terminal(true);
        for (done, (_, diagram)) in diagrams.iter().enumerate() {
            let (diagram, left) = (diagram.under(manager), diagrams.len() - 1 - done);
            for count in (k.saturating_sub(left).max(1)..=k.min(done + 1)).rev() {
                reached[count] = diagram.ite(&reached[count - 1], &reached[count])?;
            }
        }
        Ok(reached.swap_remove(k))
    }

    /// If-then-else: `then` where this diagram is true, and `otherwise` elsewhere.
    pub fn ite(&self, then: &Self, otherwise: &Self) -> Result<Self> {
        self.manager.check_same(&then.manager)?;
        self.manager.check_same(&otherwise.manager)?;
        self.manager.operate(|applier| {
            applier.apply::<K, Ite, 3>([self, then, otherwise].map(|d| d.root.edge()))
        })
    }

    /// The solutions of all of `diagrams`. This is often far faster than a loop over `and`.
    pub fn and_all(
        manager: &Manager,
        diagrams: impl IntoIterator<Item = impl Borrow<Self>>,
    ) -> Result<Self> {
        Self::fold(manager, diagrams, true, Self::and)
    }

    /// Whether every assignment is a solution.
    pub fn is_true(&self) -> bool {
        self.manager.is_terminal(&self.root, true)
    }
}

impl Zdd {
    /// The subsets of `vars` that are not in this family.
    pub fn complement(&self, vars: &[Var]) -> Result<Self> {
        Self::all(&self.manager, vars)?.under(&self.manager).difference(self)
    }
}

#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(diagram) => diagram,
        Err(error) => panic!("{error}"),
    }
}

/// Implements an operator for owned and borrowed operands, and its assigning form.
macro_rules! operator {
    ($trait:ident, $function:ident, $assign_trait:ident, $assign:ident, $method:ident) => {
        operator!(@one $trait, $function, $method, Diagram<K>);
        operator!(@one $trait, $function, $method, &Diagram<K>);

        impl<K: Kind, Other: Borrow<Diagram<K>>> std::ops::$assign_trait<Other> for Diagram<K> {
            #[track_caller]
            fn $assign(&mut self, other: Other) {
                *self = or_panic(self.$method(other.borrow()));
            }
        }
    };
    (@one $trait:ident, $function:ident, $method:ident, $left:ty) => {
        #[doc = concat!("[`Diagram::", stringify!($method), "`], which panics on an error.")]
        impl<K: Kind, Other: Borrow<Diagram<K>>> std::ops::$trait<Other> for $left {
            type Output = Diagram<K>;

            #[track_caller]
            fn $function(self, other: Other) -> Diagram<K> {
                or_panic(self.$method(other.borrow()))
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign, and);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, or);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign, xor);
operator!(Sub, sub, SubAssign, sub_assign, difference);

/// [`Diagram::not`], which panics on an error.
impl<K: FreeKind> std::ops::Not for &Diagram<K> {
    type Output = Diagram<K>;

    #[track_caller]
    fn not(self) -> Diagram<K> {
        or_panic(Diagram::not(self))
    }
}

/// [`Diagram::not`], which panics on an error.
impl<K: FreeKind> std::ops::Not for Diagram<K> {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        !&self
    }
}
