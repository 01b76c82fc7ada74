//! Raw memory: small regions from the global allocator, large ones straight from Linux.
//!
//! A mapped region gets huge pages, grows without a copy, and goes back to the system the moment
//! it is freed. An allocator promises none of the three.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ptr::NonNull;

/// The size of a huge page. Regions from here on are mapped, in whole pages of this size.
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// An owned, uninitialised run of bytes.
#[derive(Debug)]
pub(super) struct Region {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: a region owns its bytes, and gives out nothing but a raw pointer.
unsafe impl Send for Region {}
// SAFETY: as above.
unsafe impl Sync for Region {}

impl Region {
    /// A region of no bytes, aligned for `T`.
    pub(super) fn empty<T>() -> Self {
        Self { start: NonNull::<T>::dangling().cast(), layout: Layout::new::<[T; 0]>() }
    }

    #[inline]
    pub(super) fn start(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// Changes the size, keeping the first `keep` bytes. Gives `None`, and changes nothing, if
    /// the system has no memory.
    pub(super) fn resize(&mut self, bytes: usize, keep: usize) -> Option<()> {
        assert!(keep <= bytes.min(self.layout.size()));
        let layout = Layout::from_size_align(bytes, self.layout.align()).ok()?;
        #[cfg(target_os = "linux")]
        if is_mapped(self.layout) && is_mapped(layout) {
            let (old, old_bytes) = (self.start().cast(), self.layout.size());
            // SAFETY: this is the whole of a mapping that `self` owns, and `&mut self` rules out
            // references into it.
            let moved = unsafe { libc::mremap(old, old_bytes, bytes, libc::MREMAP_MAYMOVE) };
            self.start = mapping(moved)?;
            self.layout = layout;
            return Some(());
        }
        let fresh = Self { start: allocate(layout)?, layout };
        // SAFETY: the regions are distinct, and each has at least `keep` bytes.
        unsafe { fresh.start.copy_from_nonoverlapping(self.start, keep) };
        *self = fresh;
        Some(())
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if is_mapped(self.layout) {
            // SAFETY: this is the whole of a mapping that `self` owns.
            unsafe { libc::munmap(self.start().cast(), self.layout.size()) };
            return;
        }
        if self.layout.size() > 0 {
            // SAFETY: `allocate` took these bytes from the global allocator with this layout.
            unsafe { alloc::dealloc(self.start(), self.layout) };
        }
    }
}

fn allocate(layout: Layout) -> Option<NonNull<u8>> {
    #[cfg(target_os = "linux")]
    if is_mapped(layout) {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new anonymous mapping at an address of the kernel's choice aliases nothing.
        let mapped =
            unsafe { libc::mmap(std::ptr::null_mut(), layout.size(), access, flags, -1, 0) };
        let start = mapping(mapped)?;
        // SAFETY: the range was just mapped, and this advice changes no contents.
        unsafe { libc::madvise(mapped, layout.size(), libc::MADV_HUGEPAGE) };
        return Some(start);
    }
    if layout.size() == 0 {
        return NonNull::new(std::ptr::without_provenance_mut(layout.align()));
    }
    // SAFETY: the size is not zero.
    NonNull::new(unsafe { alloc::alloc(layout) })
}

#[cfg(target_os = "linux")]
fn is_mapped(layout: Layout) -> bool {
    layout.size() >= HUGE_PAGE && layout.align() <= 4096
}

#[cfg(target_os = "linux")]
fn mapping(address: *mut libc::c_void) -> Option<NonNull<u8>> {
    NonNull::new(address.cast()).filter(|_| address != libc::MAP_FAILED)
}

/// Makes the C library return the free pages that it keeps, which mapped regions cannot reuse.
#[cold]
pub(super) fn trim_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only memory that is free, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Starts to load `items[index]` into the cache. Any index is allowed.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index));
}

/// Starts to load any address into the cache.
#[inline(always)]
pub fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing and cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
