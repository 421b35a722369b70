//! Refusing at once a table that would not fit.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::error::{Result, refuse};

/// Tables below this size are allocated without asking the system.
const NEGLIGIBLE: u128 = 1 << 24;

/// Refuses a job that needs more bytes than are free. `job` says what it is.
pub(crate) fn require(needed: u128, job: &str) -> Result<()> {
    if let Some(free) = shortfall(needed) {
        refuse!(OutOfMemory: "{job}; that needs {} of memory, and {} is free",
            readable(needed),
            readable(free.into())
        );
    }
    Ok(())
}

/// The bytes that are free, if they are fewer than `needed`.
pub(crate) fn shortfall(needed: u128) -> Option<u64> {
    if needed < NEGLIGIBLE {
        return None;
    }
    // Where the system does not say, only the address space limits us.
    let free = free_bytes().into_iter().chain(address_space()).min().unwrap_or(isize::MAX as u64);
    (needed > free.into()).then_some(free)
}

/// What `ulimit -v` allows, on Linux.
fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}

fn free_bytes() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok()?;
    let free = Some(system.available_memory()).filter(|&free| free > 0)?;
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(free.min(container.unwrap_or(free)))
}

/// A size for a message, such as `1.2 GB`.
pub(crate) fn readable(bytes: u128) -> String {
    match bytes as f64 {
        size @ ..1e9 => format!("{:.0} MB", size / 1e6),
        size @ ..1e12 => format!("{:.1} GB", size / 1e9),
        size @ ..1e16 => format!("{:.1} TB", size / 1e12),
        size => format!("{size:.1e} bytes"),
    }
}
