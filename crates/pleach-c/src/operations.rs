//! The operations that make diagrams from others.

use std::mem::MaybeUninit;

use pleach::Var;

use crate::call::PleachStatus;
use crate::diagram::{PleachDiagram, bdd, give_diagram, of_one_kind, zdd};

/// The solutions of both: the conjunction of BDDs, or the intersection of ZDDs.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_and(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f, g => f.and(g)))
}

/// The solutions of either: the disjunction of BDDs, or the union of ZDDs.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_or(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f, g => f.or(g)))
}

/// The solutions of exactly one of two BDDs or two ZDDs.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_xor(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f, g => f.xor(g)))
}

/// The solutions of `f` that `g` does not have, for two BDDs or two ZDDs.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_difference(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f, g => f.difference(g)))
}

/// The diagram that is left when `var` has `value`. The variable is then free in a BDD, and in no set of a ZDD.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_restrict(
    f: Option<&PleachDiagram>,
    var: u32,
    value: bool,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f => f.restrict(&[(Var::boolean(var), value.into())])))
}

/// The complement of a BDD. It takes constant time.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_not(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.not()?.into()))
}

/// The BDD that is true where `f` is false or `g` is true.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_implies(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.implies(bdd(g)?)?.into()))
}

/// The BDD that is true where both are, or neither is.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_iff(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.iff(bdd(g)?)?.into()))
}

/// The BDD that is `g` where `f` is true, and `h` elsewhere.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_ite(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    h: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.ite(bdd(g)?, bdd(h)?)?.into()))
}

/// The BDD `f` with `var` replaced by the BDD `g`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_compose(
    f: Option<&PleachDiagram>,
    var: u32,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.compose(Var::boolean(var), bdd(g)?)?.into()))
}

/// A BDD that agrees with `f` wherever `care` is true, and has no more nodes.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_simplify(
    f: Option<&PleachDiagram>,
    care: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.simplify(bdd(care)?)?.into()))
}

/// The ZDD of every union of a set of `f` with a set of `g`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_zdd_join(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(zdd(f)?.join(zdd(g)?)?.into()))
}

/// The sets of a ZDD that contain no other of its sets.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_zdd_minimal(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(zdd(f)?.minimal()?.into()))
}

/// The sets of a ZDD that are within no other of its sets.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_zdd_maximal(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(zdd(f)?.maximal()?.into()))
}
