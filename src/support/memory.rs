//! The one memory guard, which refuses a job before it would run out.

use std::fs;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

use super::error::{Result, refuse};
use super::watch::Watch;

/// Less than this is allocated without asking the system.
const NEGLIGIBLE: u128 = 1 << 23;
/// An eighth of what is free, and at most this much, is left for all that is not asked about.
const RESERVE: u64 = 1 << 25;

/// Each limit of `ulimit` as Linux names it, and the line of the status that counts against it.
const CAPS: [(&str, &str); 2] = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];

/// Refuses a job that needs more further bytes than are free. `job` says what it is.
pub(crate) fn require(needed: u128, job: &str) -> Result<()> {
    if let Some(free) = shortfall(needed) {
        let [needed, free] = [needed, free.into()].map(readable);
        refuse!(OutOfMemory: "{job}; that needs {needed} of memory, and {free} is free");
    }
    Ok(())
}

/// Returns the bytes that are free, if they are fewer than `needed`.
pub(crate) fn shortfall(needed: u128) -> Option<u64> {
    if needed < NEGLIGIBLE {
        return None;
    }
    // Where the system does not say, only the address space limits us.
    let free = free_ram().into_iter().chain(room_under_caps()).min().unwrap_or(isize::MAX as u64);
    let free = free - RESERVE.min(free / 8);
    (needed > free.into()).then_some(free)
}

/// Lengthens `items` to `length` with copies of `value`, in steps between which a job can stop.
pub(crate) fn fill<T: Clone>(
    items: &mut Vec<T>,
    length: usize,
    value: T,
    watch: &dyn Watch,
) -> Result<()> {
    items.reserve_exact(length.saturating_sub(items.len()));
    while items.len() < length {
        watch.check()?;
        items.resize(length.min(items.len() + (1 << 20)), value.clone());
    }
    Ok(())
}

/// Guards something that grows a little at a time, to a size that is not known beforehand.
#[derive(Default)]
pub(crate) struct Meter {
    held: u128,
    /// It may grow to this size before the system is asked again.
    granted: u128,
}

impl Meter {
    /// Accounts for `bytes` that are about to be allocated. `job` says what they are for.
    #[inline]
    pub fn grow(&mut self, bytes: usize, job: impl FnOnce() -> String) -> Result<()> {
        self.held += bytes as u128;
        if self.held <= self.granted.max(NEGLIGIBLE) {
            return Ok(());
        }
        let step = (self.held / 8).max(NEGLIGIBLE);
        if shortfall(bytes as u128 + step).is_some() {
            refuse!(OutOfMemory: "{}; that fills {} already, and no more memory is free", job(), readable(self.held));
        }
        self.granted = self.held + step;
        Ok(())
    }

    pub fn shrink(&mut self, bytes: usize) {
        self.held -= bytes as u128;
    }

    pub fn held(&self) -> u128 {
        self.held
    }
}

/// Refuses to start `threads` threads if a cap leaves no room for their stacks. A thread that
/// fails while it starts can hang the process.
pub(crate) fn require_stacks(threads: usize) -> Result<()> {
    const STACK: u128 = 2_200_000;
    if !is_capped() {
        return Ok(());
    }
    require(NEGLIGIBLE + STACK * threads as u128, &format!("the program starts {threads} threads"))
}

/// Whether `ulimit -v` or `ulimit -d` limits this process.
pub(crate) fn is_capped() -> bool {
    room_under_caps().is_some()
}

/// Returns what `ulimit -v` and `ulimit -d` still allow, on Linux.
fn room_under_caps() -> Option<u64> {
    let number = |file, key| {
        let text = fs::read_to_string(file).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(key))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let room = |&(cap, used)| {
        let cap: u64 = number("/proc/self/limits", cap)?;
        Some(cap.saturating_sub(1024 * number("/proc/self/status", used)?))
    };
    CAPS.iter().filter_map(room).min()
}

/// Returns what is free on the machine, or in this process's own control group if that is less.
fn free_ram() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(ram).ok()?;
    let free = Some(system.available_memory()).filter(|&free| free > 0)?;
    let in_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let bare = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, bare);
        system.process(pid)?.cgroup_limits()
    });
    let in_group = in_group.or_else(|| system.cgroup_limits());
    Some(free.min(in_group.map_or(free, |group| group.total_memory.saturating_sub(group.rss))))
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
