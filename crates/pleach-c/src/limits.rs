//! Deadlines and cancellation.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::time::Duration;

use pleach::{Budget, require};

use crate::call::{PleachStatus, give};

/// A deadline, and a switch that cancels. Free it with `pleach_budget_free`.
pub struct PleachBudget(Budget);

thread_local! {
    static BUDGET: RefCell<Option<Budget>> = const { RefCell::new(None) };
}

/// Runs a call under the thread's budget.
#[inline]
pub(crate) fn within_budget<T>(call: impl FnOnce() -> T) -> T {
    match BUDGET.try_with(|budget| budget.borrow().clone()) {
        Ok(Some(budget)) => budget.scope(call),
        _ => call(),
    }
}

/// Makes a budget that ends so many seconds from now. With `INFINITY`, only `pleach_budget_cancel` ends it.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_budget_new(
    seconds: f64,
    out: Option<&mut MaybeUninit<Box<PleachBudget>>>,
) -> PleachStatus {
    give(out, || {
        require!(seconds >= 0.0, "a time limit cannot be {seconds} seconds");
        let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(Box::new(PleachBudget(Budget::new().time_limit(limit))))
    })
}

/// Holds all later calls of this thread to a budget, or to none if it is null. That lasts even if the budget is freed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_budget_use(budget: Option<&PleachBudget>) {
    let _the_thread_may_be_ending =
        BUDGET.try_with(|used| used.replace(budget.map(|budget| budget.0.clone())));
}

/// Stops every call that is held to the budget, now and later. Any thread may call it, and so may a signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_budget_cancel(budget: Option<&PleachBudget>) {
    if let Some(budget) = budget {
        budget.0.cancel();
    }
}

/// Frees a budget. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_budget_free(budget: Option<Box<PleachBudget>>) {
    drop(budget);
}
