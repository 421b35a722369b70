//! Standard error: notes, and a progress bar with an ETA.
//!
//! The bar shows only on a terminal, and only once a job proves slow.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::support::{Needs, Watch, grouped, memory};

const PATIENCE: Duration = Duration::from_millis(400);
/// Steps in a whole bar: enough for an ETA within seconds on a job of years.
const STEPS: u64 = 1 << 40;
/// A job says what it needs only if it solves more things than this, or takes more bytes.
const LARGE_COUNT: u64 = 10_000_000;
const LARGE_BYTES: u128 = 100_000_000;

/// The [`Watch`] of the command line.
pub(crate) struct Terminal {
    started: Instant,
    position: AtomicU64,
    bar: OnceLock<ProgressBar>,
    is_closed: AtomicBool,
}

impl Terminal {
    pub fn new() -> Self {
        let (position, bar, is_closed) = Default::default();
        Self { started: Instant::now(), position, bar, is_closed }
    }

    /// Removes the bar for good, so that results can be printed.
    pub fn close_bar(&self) {
        if !self.is_closed.swap(true, Ordering::Relaxed) {
            self.bar.get().iter().for_each(|bar| bar.finish_and_clear());
        }
    }
}

impl Watch for Terminal {
    /// Threads may report a little out of order. A share that falls by half starts a new stage.
    fn progress(&self, share: f64) {
        if self.is_closed.load(Ordering::Relaxed) || self.started.elapsed() < PATIENCE {
            return;
        }
        let position = (share * STEPS as f64) as u64;
        let before = self.position.fetch_max(position, Ordering::Relaxed);
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("solving {wide_bar} {percent:>3}%  ETA {eta}");
            ProgressBar::new(STEPS).with_style(style.expect("a valid template"))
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

    fn needs(&self, Needs { count, of, bytes }: Needs) {
        if count > LARGE_COUNT || bytes > LARGE_BYTES {
            let memory = memory::readable(bytes.max(1_000_000));
            self.note(&format!(
                "Solving up to {} {of}, in about {memory} of memory.",
                grouped(count)
            ));
        }
    }

    /// If standard error is closed, nobody is listening.
    fn note(&self, text: &str) {
        let write = || drop(writeln!(io::stderr(), "{text}"));
        match self.bar.get().filter(|bar| !bar.is_finished()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
