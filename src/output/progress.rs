//! A progress bar with an ETA. It shows only on a terminal, and only once a job proves slow.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::support::OnProgress;

const PATIENCE: Duration = Duration::from_millis(400);
/// Steps in a whole bar: enough for an ETA within seconds on a job of years.
const STEPS: u64 = 1 << 40;
/// A loop looks at the clock once in this many rounds.
const STRIDE: u64 = 1 << 12;

/// Runs a job with a bar, which is gone before the job's results are shown.
pub(crate) fn solving<T>(job: impl FnOnce(OnProgress<'_>) -> T) -> T {
    let progress = Progress::new("solving");
    job(&|share| progress.set(share))
}

/// Dropping it clears the bar.
pub(crate) struct Progress {
    /// `None` for a bar that must never show.
    label: Option<&'static str>,
    started: Instant,
    position: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        Self { label: Some(label), ..Self::hidden() }
    }

    pub fn hidden() -> Self {
        Self {
            label: None,
            started: Instant::now(),
            position: AtomicU64::new(0),
            bar: OnceLock::new(),
        }
    }

    /// Reports the share of the work that is done. Threads may report a little out of order,
    /// and a share that falls by half is that of a new stage.
    pub fn set(&self, share: f64) {
        let Some(label) = self.label.filter(|_| self.started.elapsed() >= PATIENCE) else {
            return;
        };
        let position = (share * STEPS as f64) as u64;
        let before = self.position.fetch_max(position, Ordering::Relaxed);
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  ETA {eta}");
            let bar = ProgressBar::new(STEPS).with_style(style.expect("a valid template"));
            bar.with_message(label).with_finish(ProgressFinish::AndClear)
        });
        if before == 0 || position < before / 2 {
            // The work that came before must not count as done in no time.
            self.position.store(position, Ordering::Relaxed);
            bar.update(|state| state.set_pos(position));
            bar.reset_eta();
        } else {
            bar.set_position(position.max(before));
        }
    }

    /// Follows an iterator of `total` items.
    pub fn over<T>(&self, items: impl Iterator<Item = T>, total: f64) -> impl Iterator<Item = T> {
        (0..).zip(items).map(move |(done, item)| {
            self.round(done, total);
            item
        })
    }

    /// For the inside of a tight loop: `done` counts its rounds, out of `total`.
    #[inline]
    pub fn round(&self, done: u64, total: f64) {
        if done.is_multiple_of(STRIDE) {
            self.set(done as f64 / total);
        }
    }
}
