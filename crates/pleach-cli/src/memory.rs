//! Sizes as people write them, and how much memory a run took.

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

/// The most memory that this process has had, where the system says.
pub(crate) fn process_peak() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    parse_size(peak).ok()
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
