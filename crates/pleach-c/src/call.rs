//! What every call from C goes through: its pointers, its budget and its error.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pleach::{Error, Result, Stop, Var};

use crate::limits::within_budget;

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum PleachStatus {
    /// It gave its result.
    Ok = 0,
    /// An argument makes no sense, or handles of different managers or kinds were mixed.
    InvalidArgument = 1,
    /// The manager's memory limit was reached, or the system has no more memory.
    MemoryLimit = 2,
    /// The deadline of the thread's budget passed.
    TimeLimit = 3,
    /// The thread's budget was cancelled.
    Cancelled = 4,
    /// The job is past a size that is built into Pleach.
    TooLarge = 5,
    /// A fault in Pleach itself. Please report it.
    InternalError = 6,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The cause of the last error on this thread, in UTF-8. Pleach owns the text, which lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn pleach_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cold]
fn fail(status: PleachStatus, message: &str) -> PleachStatus {
    let _the_thread_may_be_ending = MESSAGE.try_with(|last| {
        last.replace(CString::new(message).unwrap_or_default());
    });
    status
}

#[cold]
fn status_of(error: &Error) -> PleachStatus {
    let status = match error {
        Error::MemoryLimit { .. } | Error::OutOfMemory => PleachStatus::MemoryLimit,
        Error::Stopped(Stop::Deadline) => PleachStatus::TimeLimit,
        Error::Stopped(_) => PleachStatus::Cancelled,
        Error::TooLarge { .. } => PleachStatus::TooLarge,
        _ => PleachStatus::InvalidArgument,
    };
    fail(status, &error.to_string())
}

/// Runs a call that has no result.
#[inline]
pub(crate) fn run(call: impl FnOnce() -> Result<()>) -> PleachStatus {
    match catch_unwind(AssertUnwindSafe(|| within_budget(call))) {
        Ok(Ok(())) => PleachStatus::Ok,
        Ok(Err(error)) => status_of(&error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            fail(PleachStatus::InternalError, text.unwrap_or("Pleach panicked"))
        }
    }
}

/// Runs a call, and writes its result to `out`.
#[inline]
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    call: impl FnOnce() -> Result<T>,
) -> PleachStatus {
    run(|| {
        given(out, "the place for the result")?.write(call()?);
        Ok(())
    })
}

/// An argument that may not be null.
#[inline]
pub(crate) fn given<T>(argument: Option<T>, what: &str) -> Result<T> {
    argument.ok_or_else(|| Error::InvalidArgument(format!("{what} is a null pointer")))
}

/// The variables of an array of their numbers.
///
/// # Safety
/// Unless it is null, `numbers` must point to `count` of them.
pub(crate) unsafe fn vars_at(numbers: *const u32, count: usize) -> Result<Vec<Var>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let first = given((!numbers.is_null()).then_some(numbers), "an array of variables")?;
    // SAFETY: it is not null, and the caller promises the rest.
    let numbers = unsafe { std::slice::from_raw_parts(first, count) };
    Ok(numbers.iter().map(|&number| Var::boolean(number)).collect())
}
