//! How much memory the system allows this process. Off Linux, none of it is known.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

/// The first number after `label` in a text.
fn number_after(text: &str, label: &str) -> Option<usize> {
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}

/// The limits of this process's control group and of those above it, in either version.
fn container_limits() -> Vec<usize> {
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let paths = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    let folders = paths.flat_map(|path| Path::new(path.trim_start_matches('/')).ancestors());
    let files = folders.flat_map(|folder| {
        let root = Path::new("/sys/fs/cgroup");
        [
            root.join(folder).join("memory.max"),
            root.join("memory").join(folder).join("memory.limit_in_bytes"),
        ]
    });
    files.filter_map(|file| number_after(&read_to_string(file).ok()?, "")).collect()
}

/// The lesser of what the machine has and what the container allows.
static PHYSICAL: LazyLock<Option<usize>> = LazyLock::new(|| {
    let machine = number_after(&read_to_string("/proc/meminfo").unwrap_or_default(), "MemTotal:");
    container_limits()
        .into_iter()
        .chain(machine.map(|kibibytes| kibibytes.saturating_mul(1024)))
        .min()
});

/// What is left under `ulimit -v` and `ulimit -d`, if either is set. An interpreter has taken much of it already.
fn left_to_process() -> Option<usize> {
    let limits = read_to_string("/proc/self/limits").ok()?;
    let left = |(limit, used): (&str, &str)| {
        let limit = number_after(&limits, limit)?;
        let kibibytes = number_after(&read_to_string("/proc/self/status").ok()?, used)?;
        Some(limit.saturating_sub(kibibytes * 1024))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

/// A memory limit for a program that was given none: three quarters of what the machine, the container, `ulimit -v` and
/// `ulimit -d` allow. The rest is for what no account covers, such as stacks. Off Linux there is no limit.
pub fn default_memory_limit() -> usize {
    // Stacks and the allocator's gaps take addresses too, which weigh most under a small limit.
    let addresses = left_to_process().map(|left| left - (left / 4).min(32 << 20));
    PHYSICAL.into_iter().chain(addresses).min().map_or(usize::MAX, |bytes| bytes / 4 * 3)
}

/// Where memory is tight, has the threads that start later all allocate from one heap. The GNU C library otherwise gives each
/// its own, of 64 MiB of addresses. Those count under `ulimit -v` or `ulimit -d`, and the 10 MiB or so that a heap keeps of what
/// was freed weigh beside a small `limit`.
#[allow(unsafe_code)]
pub fn spare_memory(limit: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if limit <= 256 << 20 || left_to_process().is_some() {
        // SAFETY: this only sets an option of the allocator, which takes its own lock for it.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
