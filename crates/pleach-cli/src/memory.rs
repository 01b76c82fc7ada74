//! Sizes as people write them, and how much memory there is.

use std::fs::read_to_string;
use std::path::Path;

/// Reads a size such as `512M`, `1.5GiB` or `4096`. Units are powers of 1024.
pub(crate) fn parse_size(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let prefix = unit.strip_suffix("ib").filter(|p| !p.is_empty()).or(unit.strip_suffix('b'));
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix.unwrap_or(unit));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as usize)
        }
        _ => Err("expected a size, such as 512M or 2G".into()),
    }
}

/// A size for people to read.
pub(crate) fn format_size(bytes: usize) -> String {
    indicatif::BinaryBytes(bytes as u64).to_string()
}

/// The first number after `label` in a file.
fn number_after(path: impl AsRef<Path>, label: &str) -> Option<usize> {
    let text = read_to_string(path).ok()?;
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
    files.filter_map(|file| number_after(file, "")).collect()
}

/// The lower of `ulimit -v` and `ulimit -d`, if either is set.
pub(crate) fn process_limit() -> Option<usize> {
    let labels = ["Max address space", "Max data size"];
    labels.into_iter().filter_map(|label| number_after("/proc/self/limits", label)).min()
}

/// Three quarters of what the machine, the container and `ulimit` allow. Off Linux, where none of
/// that is known, there is no limit.
pub(crate) fn default_limit() -> usize {
    let machine =
        number_after("/proc/meminfo", "MemTotal:").map(|kibibytes| kibibytes.saturating_mul(1024));
    let least = container_limits().into_iter().chain(machine).chain(process_limit()).min();
    least.map_or(usize::MAX, |bytes| bytes / 4 * 3)
}

/// The most memory that this process has had, where the system says.
pub(crate) fn process_peak() -> Option<usize> {
    number_after("/proc/self/status", "VmHWM:").map(|kibibytes| kibibytes * 1024)
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in ["1536M", "1.5g", "1.5 GiB", "1536MB", "1572864k", "1610612736", "1610612736B"]
        {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "M", "0", "-1G", "1,5G", "2 bananas", "1ib", "nan"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
