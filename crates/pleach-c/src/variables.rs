//! Sets and pairings of variables, and the operations that take them.

use std::mem::MaybeUninit;

use pleach::kind::{BddKind, ZddKind};
use pleach::{Pairing, Result, VarSet};

use crate::call::{PleachStatus, give, given, vars_at};
use crate::diagram::{PleachDiagram, bdd, give_diagram, of_one_kind, zdd};
use crate::manager::{PleachManager, manager};

/// A set of one manager's variables. Free it with `pleach_var_set_free`.
pub struct PleachVarSet(pub(crate) VarSet);

/// Variables of one manager, each with its copy in the next state. Free it with `pleach_pairing_free`.
pub struct PleachPairing(Pairing);

#[inline]
fn set(vars: Option<&PleachVarSet>) -> Result<&VarSet> {
    Ok(&given(vars, "the set of variables")?.0)
}

#[inline]
fn pairing(pairs: Option<&PleachPairing>) -> Result<&Pairing> {
    Ok(&given(pairs, "the pairing")?.0)
}

/// Makes a set of variables. It stays valid when the manager reorders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_var_set_new(
    dd: Option<&PleachManager>,
    vars: *const u32,
    count: usize,
    out: Option<&mut MaybeUninit<Box<PleachVarSet>>>,
) -> PleachStatus {
    give(out, || {
        // SAFETY: the caller promises `count` numbers.
        let vars = unsafe { vars_at(vars, count) }?;
        Ok(Box::new(PleachVarSet(VarSet::new(manager(dd)?, &vars)?)))
    })
}

/// Frees a set of variables. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_var_set_free(vars: Option<Box<PleachVarSet>>) {
    drop(vars);
}

/// Pairs each variable of `present` with the one in the same place of `next`. No variable may be listed twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_pairing_new(
    dd: Option<&PleachManager>,
    present: *const u32,
    next: *const u32,
    count: usize,
    out: Option<&mut MaybeUninit<Box<PleachPairing>>>,
) -> PleachStatus {
    give(out, || {
        // SAFETY: the caller promises `count` numbers in each array.
        let (present, next) = unsafe { (vars_at(present, count)?, vars_at(next, count)?) };
        let pairs = Vec::from_iter(present.into_iter().zip(next));
        Ok(Box::new(PleachPairing(Pairing::new(manager(dd)?, &pairs)?)))
    })
}

/// Frees a pairing. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_pairing_free(pairs: Option<Box<PleachPairing>>) {
    drop(pairs);
}

/// The assignments that some values of `vars` make a solution of `f`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_exists(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f => set(vars)?.exists(f)))
}

/// The assignments that all values of `vars` make a solution of `f`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_forall(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f => set(vars)?.forall(f)))
}

/// `pleach_and` and then `pleach_exists`, without the diagram in between.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_and_exists(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f, g => set(vars)?.and_exists(f, g)))
}

/// One solution of `f` as a diagram, or the empty diagram if it has none. In a BDD, the result fixes each of `vars`, and
/// any other variable that the solution's path tests. In a ZDD it is one set.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_pick(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f => set(vars)?.pick(f)))
}

/// The ZDD with the same solutions over `vars` as a BDD. It fails if the BDD depends on other variables.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_bdd_to_zdd(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(bdd(f)?.convert::<ZddKind>(set(vars)?.variables())?.into()))
}

/// The BDD with the same solutions over `vars` as a ZDD. It fails if a set has other variables.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_zdd_to_bdd(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || Ok(zdd(f)?.convert::<BddKind>(set(vars)?.variables())?.into()))
}

/// The states that one step of `relation` leads to from `states`. A variable that is in no pair keeps its value.
/// It is quickest where each copy is next to its variable in the order.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_image(
    states: Option<&PleachDiagram>,
    relation: Option<&PleachDiagram>,
    pairs: Option<&PleachPairing>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(states, relation => pairing(pairs)?.image(states, relation)))
}

/// The states from which one step of `relation` can lead to `states`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_preimage(
    states: Option<&PleachDiagram>,
    relation: Option<&PleachDiagram>,
    pairs: Option<&PleachPairing>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(
        out,
        || of_one_kind!(states, relation => pairing(pairs)?.preimage(states, relation)),
    )
}

/// `f` with the first variable of each pair replaced by the second.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_rename(
    f: Option<&PleachDiagram>,
    pairs: Option<&PleachPairing>,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(out, || of_one_kind!(f => f.rename(pairing(pairs)?.pairs())))
}
