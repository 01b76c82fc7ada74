//! Managers, their variables and their order.

use std::mem::MaybeUninit;

use pleach::{Manager, Result, require};

use crate::call::{PleachStatus, give, given, run, vars_at};

/// Holds variables, and the nodes of every diagram over them. Free it with `pleach_manager_free`.
pub struct PleachManager(Manager);

/// What a manager holds at one moment.
#[repr(C)]
pub struct PleachStats {
    /// The variables.
    pub vars: usize,
    /// The nodes in the store, garbage included.
    pub nodes: usize,
    /// The bytes that count against the memory limit.
    pub bytes: usize,
    /// The most such bytes so far.
    pub peak_bytes: usize,
    /// The garbage collections so far.
    pub collections: u64,
    /// The reorderings so far.
    pub reorderings: u64,
}

#[inline]
pub(crate) fn manager(dd: Option<&PleachManager>) -> Result<&Manager> {
    Ok(&given(dd, "the manager")?.0)
}

/// Makes a manager. With 0 threads it has one for each core, and with a limit of 0 bytes it has no memory limit.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_manager_new(
    threads: usize,
    memory_limit: usize,
    out: Option<&mut MaybeUninit<Box<PleachManager>>>,
) -> PleachStatus {
    let bytes = if memory_limit == 0 { usize::MAX } else { memory_limit };
    let builder = Manager::builder().threads(threads).memory_limit(bytes);
    give(out, || Ok(Box::new(PleachManager(builder.build()))))
}

/// Frees a manager. Its memory goes back once its other handles are freed too. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_manager_free(dd: Option<Box<PleachManager>>) {
    drop(dd);
}

/// Declares so many variables below all others, and gives the number of the first.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_add_vars(
    dd: Option<&PleachManager>,
    count: usize,
    first: Option<&mut MaybeUninit<u32>>,
) -> PleachStatus {
    give(first, || {
        let dd = manager(dd)?;
        let added = dd.add_vars(&vec![2; count.min(pleach::MAX_VARS + 1)])?;
        Ok(added.first().map_or_else(|| dd.variables().len(), |var| var.index()) as u32)
    })
}

/// Gives the manager's present size.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_stats(
    dd: Option<&PleachManager>,
    out: Option<&mut MaybeUninit<PleachStats>>,
) -> PleachStatus {
    give(out, || {
        let (stats, vars) = (manager(dd)?.stats(), manager(dd)?.variables().len());
        let pleach::ManagerStats { nodes, bytes, peak_bytes, collections, reorderings, .. } = stats;
        Ok(PleachStats { vars, nodes, bytes, peak_bytes, collections, reorderings })
    })
}

/// Frees the nodes that no handle reaches, now. A manager also does so by itself.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_collect_garbage(dd: Option<&PleachManager>) -> PleachStatus {
    run(|| manager(dd).map(Manager::collect_garbage))
}

/// Writes the variables from the top level down into your array, whose `count` must be the number of variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_order(
    dd: Option<&PleachManager>,
    vars: *mut u32,
    count: usize,
) -> PleachStatus {
    run(|| {
        let order = manager(dd)?.variables();
        require!(count == order.len(), "the array is for {count} of {} variables", order.len());
        for (level, var) in order.iter().enumerate() {
            let vars = given((!vars.is_null()).then_some(vars), "the array of variables")?;
            // SAFETY: it is not null, and the caller promises room for `count` numbers.
            unsafe { vars.add(level).write(var.index() as u32) };
        }
        Ok(())
    })
}

/// Puts the variables in this order, from the top level down. It must have each once. Every handle keeps its meaning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_reorder(
    dd: Option<&PleachManager>,
    vars: *const u32,
    count: usize,
) -> PleachStatus {
    // SAFETY: the caller promises `count` numbers.
    run(|| manager(dd)?.reorder(&unsafe { vars_at(vars, count) }?))
}

/// Reorders by one pass of sifting, so that all diagrams together have fewer nodes, or no more.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_sift(dd: Option<&PleachManager>) -> PleachStatus {
    run(|| manager(dd)?.sift())
}

/// Has the manager sift whenever its diagrams have doubled, or stops that. It is off at first.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_set_auto_reorder(dd: Option<&PleachManager>, is_on: bool) -> PleachStatus {
    run(|| manager(dd).map(|dd| dd.set_auto_reorder(is_on)))
}

/// Puts the others of these variables right below the first. Sifting then moves them as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pleach_keep_together(
    dd: Option<&PleachManager>,
    vars: *const u32,
    count: usize,
) -> PleachStatus {
    // SAFETY: the caller promises `count` numbers.
    run(|| manager(dd)?.keep_together(&unsafe { vars_at(vars, count) }?))
}
