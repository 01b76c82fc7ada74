//! The three kinds of diagram, as the two rules that tell them apart.

use crate::spec::Fill;

pub(crate) mod sealed {
    /// What the algorithms need to know of a kind.
    pub trait Rules {
        /// Kept in each node, so that kinds never share one.
        const CODE: u32;
        /// Whether nodes have exactly two edges.
        const BINARY: bool;
        /// Whether a skipped variable is zero. If not it is free, and edges may be complemented.
        const ZERO_SUPPRESSED: bool;
        /// The name of the handle type.
        const NAME: &'static str;
    }
}

/// A kind of diagram, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagramKind {
    /// A BDD.
    Bdd,
    /// A ZDD.
    Zdd,
    /// An MDD.
    Mdd,
}

/// Evaluates an expression with `K` as the type of a [`DiagramKind`].
///
/// A function that is generic in the kind is compiled again in each crate that calls it. One that takes the kind as a value,
/// and turns it into a type here, is compiled once.
#[macro_export]
#[doc(hidden)]
macro_rules! with_kind {
    ($kind:expr, $body:expr) => {
        match $kind {
            $crate::DiagramKind::Bdd => {
                type K = $crate::BddKind;
                $body
            }
            $crate::DiagramKind::Zdd => {
                type K = $crate::ZddKind;
                $body
            }
            _ => {
                type K = $crate::MddKind;
                $body
            }
        }
    };
}

/// One of [`BddKind`], [`ZddKind`] and [`MddKind`], for code that works on any diagram.
pub trait Kind: sealed::Rules + Copy + Send + Sync + 'static {
    /// What a variable is on a path that skips it.
    const FILL: Fill = if Self::ZERO_SUPPRESSED { Fill::Zero } else { Fill::Free };

    /// The kind as a value.
    const VALUE: DiagramKind =
        [DiagramKind::Bdd, DiagramKind::Zdd, DiagramKind::Mdd][Self::CODE as usize];
}

macro_rules! kind {
    ($(#[$doc:meta])* $kind:ident, $name:literal, $code:literal, $binary:literal, $zero:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $kind {}

        impl Kind for $kind {}

        impl sealed::Rules for $kind {
            const CODE: u32 = $code;
            const BINARY: bool = $binary;
            const ZERO_SUPPRESSED: bool = $zero;
            const NAME: &'static str = $name;
        }
    };
}

kind!(
    /// The kind of a [`Bdd`](crate::Bdd).
    BddKind, "Bdd", 0, true, false
);
kind!(
    /// The kind of a [`Zdd`](crate::Zdd).
    ZddKind, "Zdd", 1, true, true
);
kind!(
    /// The kind of an [`Mdd`](crate::Mdd).
    MddKind, "Mdd", 2, false, false
);

/// The kinds in which a skipped variable is free, so that a complement needs no variable list.
pub trait FreeKind: Kind {}

impl FreeKind for BddKind {}
impl FreeKind for MddKind {}
