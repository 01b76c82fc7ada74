//! Handles to diagrams, and the ways to make the simplest ones.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::MaybeUninit;

use pleach::{Bdd, Error, Result, Var, Zdd};

use crate::call::{PleachStatus, give, given, vars_at};
use crate::manager::{PleachManager, manager};

/// A BDD or a ZDD. No call changes it. Free it with `pleach_free`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum PleachDiagram {
    /// A BDD.
    Bdd(Bdd),
    /// A ZDD.
    Zdd(Zdd),
}

impl From<Bdd> for PleachDiagram {
    fn from(f: Bdd) -> Self {
        Self::Bdd(f)
    }
}

impl From<Zdd> for PleachDiagram {
    fn from(f: Zdd) -> Self {
        Self::Zdd(f)
    }
}

/// Evaluates an expression with each of some arguments as a `Bdd`, or each as a `Zdd`, and converts its result.
macro_rules! of_one_kind {
    ($($f:ident),+ => $body:expr) => {
        match ($($crate::call::given($f, "a diagram")?,)+) {
            ($(PleachDiagram::Bdd($f),)+) => $body.map(Into::into),
            ($(PleachDiagram::Zdd($f),)+) => $body.map(Into::into),
            #[allow(unreachable_patterns, reason = "one argument has one kind")]
            _ => Err(pleach::Error::InvalidArgument("a BDD and a ZDD cannot be combined".into())),
        }
    };
}

pub(crate) use of_one_kind;

#[inline]
pub(crate) fn bdd(f: Option<&PleachDiagram>) -> Result<&Bdd> {
    match given(f, "a diagram")? {
        PleachDiagram::Bdd(f) => Ok(f),
        PleachDiagram::Zdd(_) => Err(Error::InvalidArgument("this call takes no ZDD".into())),
    }
}

pub(crate) fn zdd(f: Option<&PleachDiagram>) -> Result<&Zdd> {
    match given(f, "a diagram")? {
        PleachDiagram::Zdd(f) => Ok(f),
        PleachDiagram::Bdd(_) => Err(Error::InvalidArgument("this call takes no BDD".into())),
    }
}

/// Runs a call, and writes a new handle to its diagram to `out`.
#[inline]
pub(crate) fn give_diagram(
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
    call: impl FnOnce() -> Result<PleachDiagram>,
) -> PleachStatus {
    give(out, || call().map(Box::new))
}

/// The BDD that is always `value`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_constant(
    dd: Option<&PleachManager>,
    value: bool,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(manager(dd)?.constant(value).into()))
}

/// The BDD that is true where `var` has `value`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_literal(
    dd: Option<&PleachManager>,
    var: u32,
    value: bool,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(Bdd::literal(manager(dd)?, Var::boolean(var), value.into())?.into()))
}

/// The ZDD of the family with no set.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_zdd_empty(
    dd: Option<&PleachManager>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(Zdd::empty(manager(dd)?).into()))
}

/// The ZDD of the family whose one set has these variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_zdd_set(
    dd: Option<&PleachManager>,
    vars: *const u32,
    count: usize,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || {
        // SAFETY: the caller promises `count` numbers.
        let set = unsafe { vars_at(vars, count) }?;
        Ok(Zdd::from_sets(manager(dd)?, [set])?.into())
    })
}

/// Another handle to the same diagram, which must be freed too.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_copy(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || given(f, "a diagram").cloned())
}

/// Frees a handle. The manager collects the nodes that no other handle reaches. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_free(f: Option<Box<PleachDiagram>>) {
    drop(f);
}

/// Whether two handles name the same diagram of one manager. It takes constant time. Null equals only null.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_equal(f: Option<&PleachDiagram>, g: Option<&PleachDiagram>) -> bool {
    f == g
}

/// A hash that equal handles share. It stays the same for as long as any of them lives.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_hash(f: Option<&PleachDiagram>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(f)
}
