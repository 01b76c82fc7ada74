//! Operators on the leaves of one diagram or of two.

use std::borrow::Cow;

use pleach_base::{Arithmetic, Number, Result, require};

use super::Mtdd;
use crate::apply::{Applier, Calculation};
use crate::diagram::or_panic;
use crate::manager::Manager;
use crate::store::{Arena, Edge, Leaves};

/// An operation on the roots of two diagrams whose leaves are of one type.
type OnTwo<'a> = dyn Fn(&mut Applier<'_>, Leaves, [Edge; 2]) -> Result<Edge> + 'a;

/// What an [`Mtdd`] can be combined with: another one, a reference to one, or anything that makes a [`Number`].
pub trait Operand {
    /// It as a diagram. A number becomes one in `manager`.
    #[doc(hidden)]
    fn in_manager(&self, manager: &Manager) -> Result<Cow<'_, Mtdd>>;
}

impl Operand for Mtdd {
    fn in_manager(&self, manager: &Manager) -> Result<Cow<'_, Mtdd>> {
        manager.check_same(&self.manager).map(|()| Cow::Borrowed(self))
    }
}

impl Operand for &Mtdd {
    fn in_manager(&self, manager: &Manager) -> Result<Cow<'_, Mtdd>> {
        Mtdd::in_manager(self, manager)
    }
}

impl<N: Clone + Into<Number>> Operand for N {
    fn in_manager(&self, manager: &Manager) -> Result<Cow<'_, Mtdd>> {
        Mtdd::constant(manager, self.clone()).map(Cow::Owned)
    }
}

impl Mtdd {
    /// The diagram with each leaf replaced by what `change` makes of its number.
    pub(super) fn relabelled(
        &self,
        leaves: Leaves,
        change: &dyn Fn(Number) -> Number,
    ) -> Result<Self> {
        Self::made(&self.manager, leaves, &|applier| {
            let leaf = |arena: &mut Arena, leaf: Edge| {
                arena.make_leaf(leaves, &change(arena.view().number(self.leaves, leaf)))
            };
            applier.rebuild(self.root.edge(), leaf, |applier, level, runs| {
                applier.arena.make_numeric(level, runs)
            })
        })
    }

    /// The diagram with each leaf rounded to the nearest double.
    pub fn to_float(&self) -> Result<Self> {
        if self.is_exact() {
            self.relabelled(Leaves::Float, &|number| number)
        } else {
            Ok(Self { manager: self.manager.unbudgeted(), ..self.clone() })
        }
    }

    /// Runs an operation on this diagram and another, which are rounded first unless both are exact.
    pub(super) fn with(&self, other: &Self, operation: &OnTwo<'_>) -> Result<Self> {
        self.manager.check_same(&other.manager)?;
        if self.leaves != other.leaves {
            let other = other.under(&self.manager).to_float()?;
            return self.to_float()?.under(&self.manager).with(&other, operation);
        }
        Self::made(&self.manager, self.leaves, &|applier| {
            operation(applier, self.leaves, [self.root.edge(), other.root.edge()])
        })
    }

    fn calculate(&self, operator: Arithmetic, other: &dyn Operand) -> Result<Self> {
        self.with(&*other.in_manager(&self.manager)?, &|applier, leaves, operands| {
            applier.calculate(Calculation { operator, leaves }, operands)
        })
    }

    /// The sum, at each assignment.
    pub fn plus(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Add, &other)
    }

    /// The difference, at each assignment.
    pub fn minus(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Subtract, &other)
    }

    /// The product, at each assignment. Zero times anything is zero, even infinity and NaN, so an indicator masks those.
    pub fn times(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Multiply, &other)
    }

    /// The quotient, at each assignment. That of two integers is a fraction.
    ///
    /// An exact division fails if `other` is zero anywhere. One of doubles gives infinity or NaN there.
    pub fn divided_by(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Divide, &other)
    }

    /// The lesser of the two, at each assignment. It is NaN where either is.
    pub fn minimum(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Min, &other)
    }

    /// The greater of the two, at each assignment. It is NaN where either is.
    pub fn maximum(&self, other: impl Operand) -> Result<Self> {
        self.calculate(Arithmetic::Max, &other)
    }

    /// The absolute value, at each assignment.
    pub fn abs(&self) -> Result<Self> {
        self.maximum(self.times(-1)?)
    }

    /// The diagram with `replacements` in place of `values`, which are its [`values`](Self::values).
    #[doc(hidden)]
    pub fn replaced(&self, values: &[Number], replacements: &[Number]) -> Result<Self> {
        require!(values.len() == replacements.len(), "expected a replacement for each value");
        let bytes = values.iter().chain(replacements).map(Number::bytes).sum();
        let _room = self.manager.limits().memory().reserve(bytes)?;
        self.relabelled(Leaves::of(replacements), &|number| {
            let place = values.binary_search_by(|value| value.total_cmp(&number));
            place.map_or(0.into(), |place| replacements[place].clone())
        })
    }

    /// What `function` makes of the number at each assignment. The result is exact if all of those are.
    ///
    /// `function` is called once for each of the [`values`](Self::values), and may use the manager.
    pub fn map<N: Into<Number>>(&self, mut function: impl FnMut(&Number) -> N) -> Result<Self> {
        self.try_map(|number| Ok(function(number).into()))
    }

    /// Like [`map`](Self::map), for a function that can fail.
    pub fn try_map<E: From<crate::Error>>(
        &self,
        mut function: impl FnMut(&Number) -> Result<Number, E>,
    ) -> Result<Self, E> {
        let (values, mut replacements) = (self.values()?, Vec::new());
        for value in &values {
            self.manager.limits().check()?;
            replacements.push(function(value)?);
        }
        Ok(self.replaced(&values, &replacements)?)
    }

    /// A diagram with a leaf for each pair of numbers that this one and `other` have together, and how to read those leaves.
    #[doc(hidden)]
    pub fn paired(&self, other: &Self) -> Result<(Self, impl Fn(&Number) -> [Number; 2] + use<>)> {
        let numbered = |diagram: &Self, step: usize| -> Result<_> {
            let diagram = diagram.under(&self.manager);
            let values = diagram.values()?;
            let places =
                Vec::from_iter((0..values.len()).map(|place| Number::from((place * step) as i64)));
            Ok((diagram.replaced(&values, &places)?.under(&self.manager), values))
        };
        self.manager.check_same(&other.manager)?;
        let (low, second) = numbered(other, 1)?;
        let (high, first) = numbered(self, second.len())?;
        let read = move |pair: &Number| {
            let pair = pair.to_i64().unwrap_or(0) as usize;
            [first[pair / second.len()].clone(), second[pair % second.len()].clone()]
        };
        high.plus(low).map(|pairs| (pairs.under(&self.manager), read))
    }

    /// What an operator of your own makes of the two numbers at each assignment. The result is exact if all of those are.
    ///
    /// `operator` is called once for each pair of numbers that occurs, and may use the manager.
    pub fn apply<N: Into<Number>>(
        &self,
        other: &Self,
        mut operator: impl FnMut(&Number, &Number) -> N,
    ) -> Result<Self> {
        let (pairs, read) = self.paired(other)?;
        pairs.map(|pair| {
            let [a, b] = read(pair);
            operator(&a, &b)
        })
    }
}

macro_rules! operator {
    ($trait:ident, $function:ident, $assign_trait:ident, $assign:ident, $method:ident) => {
        operator!(@left $trait, $function, $method, Mtdd);
        operator!(@left $trait, $function, $method, &Mtdd);

        impl<Other: Operand> std::ops::$assign_trait<Other> for Mtdd {
            #[track_caller]
            fn $assign(&mut self, other: Other) {
                *self = or_panic(self.$method(other));
            }
        }
    };
    (@left $trait:ident, $function:ident, $method:ident, $diagram:ty) => {
        #[doc = concat!("[`Mtdd::", stringify!($method), "`], which panics on an error.")]
        impl<Other: Operand> std::ops::$trait<Other> for $diagram {
            type Output = Mtdd;

            #[track_caller]
            fn $function(self, other: Other) -> Mtdd {
                or_panic(self.$method(other))
            }
        }

        operator!(@number $trait, $function, $method, $diagram, i64);
        operator!(@number $trait, $function, $method, $diagram, f64);
        operator!(@number $trait, $function, $method, $diagram, Number);
    };
    (@number $trait:ident, $function:ident, $method:ident, $diagram:ty, $number:ty) => {
        #[doc = concat!("[`Mtdd::", stringify!($method), "`], which panics on an error.")]
        impl std::ops::$trait<$diagram> for $number {
            type Output = Mtdd;

            #[track_caller]
            fn $function(self, other: $diagram) -> Mtdd {
                let constant = Mtdd::constant(&other.manager, self);
                or_panic(constant.and_then(|constant| constant.under(&other.manager).$method(other)))
            }
        }
    };
}

operator!(Add, add, AddAssign, add_assign, plus);
operator!(Sub, sub, SubAssign, sub_assign, minus);
operator!(Mul, mul, MulAssign, mul_assign, times);
operator!(Div, div, DivAssign, div_assign, divided_by);

impl std::ops::Neg for &Mtdd {
    type Output = Mtdd;

    #[track_caller]
    fn neg(self) -> Mtdd {
        self * -1
    }
}

impl std::ops::Neg for Mtdd {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        -&self
    }
}
