//! What happens when the system refuses memory, as it does under `ulimit -v` or `ulimit -d`.
//!
//! The engine's large buffers fail with an error. Any other allocation would abort the program.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use crate::failure::LIMIT_CODE;
use crate::output_file;

/// The system's allocator, but a refusal ends the run as any other limit does.
struct ExitsWhenRefused;

#[global_allocator]
static ALLOCATOR: ExitsWhenRefused = ExitsWhenRefused;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { refused() } else { block }
}

/// Allocates nothing.
#[cold]
fn refused() -> ! {
    let message = b"error: the system is out of memory: allow more, or try a smaller problem\n";
    let _nowhere_to_complain = std::io::stderr().write_all(message);
    output_file::discard_draft();
    signal_hook::low_level::exit(LIMIT_CODE.into())
}

// SAFETY: each call is passed to `System` as it came, and each block comes back unchanged.
unsafe impl GlobalAlloc for ExitsWhenRefused {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller has promised what `System` asks.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
