//! The questions about a diagram.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use num_traits::ToPrimitive;
use pleach::{BigUint, Error, Result, require};

use crate::call::{PleachStatus, give};
use crate::diagram::{PleachDiagram, give_diagram, of_one_kind};
use crate::variables::PleachVarSet;

/// What `pleach_top_var` gives for a terminal.
pub const PLEACH_NO_VAR: u32 = 0xffff_ffff;

fn count(f: Option<&PleachDiagram>, vars: Option<&PleachVarSet>) -> Result<BigUint> {
    of_one_kind!(f => vars.map_or_else(|| f.count(), |vars| vars.0.count(f)))
}

/// Whether a diagram has no solution.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_is_empty(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<bool>>,
) -> PleachStatus {
    give(out, || of_one_kind!(f => Ok(f.is_empty())))
}

/// Whether `g` has every solution of `f`. It makes no node.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_is_subset(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<bool>>,
) -> PleachStatus {
    give(out, || of_one_kind!(f, g => f.is_subset(g)))
}

/// Whether two diagrams share no solution. It makes no node.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_is_disjoint(
    f: Option<&PleachDiagram>,
    g: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<bool>>,
) -> PleachStatus {
    give(out, || of_one_kind!(f, g => f.is_disjoint(g)))
}

/// The exact number of solutions over `vars`, or over all variables if that is null, in decimal digits. It fails if the
/// diagram depends on other variables. Free the text with `pleach_text_free`.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_count(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> PleachStatus {
    give(out, || Ok(CString::new(count(f, vars)?.to_string()).unwrap_or_default().into_raw()))
}

/// Frees the text of a count. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller promises that it came from `pleach_count`, which took it from a `CString`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Like `pleach_count`, as the nearest double. It fails with `PLEACH_STATUS_TOO_LARGE` if no double is that large.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_count_double(
    f: Option<&PleachDiagram>,
    vars: Option<&PleachVarSet>,
    out: Option<&mut MaybeUninit<f64>>,
) -> PleachStatus {
    give(out, || {
        let rounded = count(f, vars)?.to_f64().filter(|rounded| rounded.is_finite());
        rounded.ok_or_else(|| Error::too_large("bits in a double's range", 1024))
    })
}

/// The decision nodes of the textbook diagram, which has no complement edges. Terminals do not count.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_node_count(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<usize>>,
) -> PleachStatus {
    give(out, || of_one_kind!(f => Ok(f.node_count())))
}

/// The variable that the root node tests, or `PLEACH_NO_VAR` if the diagram is a terminal.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_top_var(
    f: Option<&PleachDiagram>,
    out: Option<&mut MaybeUninit<u32>>,
) -> PleachStatus {
    give(out, || of_one_kind!(f => Ok(f.top_var().map_or(PLEACH_NO_VAR, |var| var.index() as u32))))
}

/// The diagram below the root where its variable has `value`. It fails for a terminal.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_child(
    f: Option<&PleachDiagram>,
    value: bool,
    out: Option<&mut MaybeUninit<Box<PleachDiagram>>>,
) -> PleachStatus {
    give_diagram(
        out,
        || of_one_kind!(f => { let mut children = f.children()?; require!(!children.is_empty(), "a terminal has no children"); Ok(children.swap_remove(value.into())) }),
    )
}
