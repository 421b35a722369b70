//! Waiting for a job without holding the interpreter's lock.
//!
//! The job runs on threads that never touch Python. The thread that made the call wakes now and then
//! to look for Ctrl-C and to report progress, and it evaluates the user's rules when it is asked to.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fibnim::{Rule, Watch};
use pyo3::prelude::*;

use crate::rule::{RuleCache, limit};

const TICK: Duration = Duration::from_millis(50);
/// A cancelled job gets this long to stop, and to remove its unfinished files.
const GRACE: Duration = Duration::from_millis(700);

pub enum Request {
    /// Asks for the limits of a rule after some takes. The job may never need those of a speculative
    /// request, so an exception there gives the limit 0, and does not end the job.
    Limits {
        rule: usize,
        takes: Range<u64>,
        is_speculative: bool,
        reply: Sender<Vec<u64>>,
    },
    Done,
}

#[derive(Default)]
pub struct SharedWatch {
    /// The bits of the share that is done. Those of positive floats sort as the floats do.
    share: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Watch for SharedWatch {
    /// Threads may report a little out of order. A share that falls by half starts a new stage.
    fn progress(&self, share: f64) {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        if share < f64::from_bits(self.share.fetch_max(share.to_bits(), Relaxed)) / 2.0 {
            self.share.store(share.to_bits(), Relaxed);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// The job's side. Dropping it tells the attendant that the job is over, even after a panic.
pub struct Worker {
    watch: Arc<SharedWatch>,
    requests: Sender<Request>,
}

impl Worker {
    pub fn run<T>(self, job: impl FnOnce(Arc<SharedWatch>) -> T) -> T {
        job(self.watch.clone())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.requests.send(Request::Done);
    }
}

/// The side of the thread that made the call.
pub struct Attendant {
    watch: Arc<SharedWatch>,
    sender: Sender<Request>,
    requests: Mutex<Receiver<Request>>,
    rules: Vec<Py<PyAny>>,
    progress: Option<Py<PyAny>>,
}

impl Attendant {
    pub fn new(progress: Option<Py<PyAny>>) -> (Self, Worker) {
        let (sender, requests) = mpsc::channel();
        let watch = Arc::<SharedWatch>::default();
        let worker = Worker { watch: watch.clone(), requests: sender.clone() };
        (Self { watch, sender, requests: requests.into(), rules: Vec::new(), progress }, worker)
    }

    /// Makes the rule whose limits `function` gives.
    pub fn rule(&mut self, name: &str, function: Py<PyAny>) -> Rule {
        let cache = RuleCache::new(self.rules.len(), self.sender.clone(), self.watch.clone());
        self.rules.push(function);
        Rule::of_take(name, move |take| cache.limit(take))
    }

    /// Serves the job until it is over. On an exception it cancels the job, and returns that.
    pub fn attend(&mut self, py: Python<'_>) -> PyResult<()> {
        self.serve(py).inspect_err(|_| {
            self.watch.is_cancelled.store(true, Relaxed);
            let end = Instant::now() + GRACE;
            while let Ok(Request::Limits { .. }) =
                self.next(py, end.saturating_duration_since(Instant::now()))
            {}
            // With the receiver gone, no later request can wait for an answer.
            self.requests = mpsc::channel().1.into();
        })
    }

    /// Reports that all is done.
    pub fn finish(&self, py: Python<'_>) -> PyResult<()> {
        self.report(py, 1.0)
    }

    fn next(&self, py: Python<'_>, most: Duration) -> Result<Request, RecvTimeoutError> {
        py.detach(|| self.requests.lock().expect("only one thread waits").recv_timeout(most))
    }

    fn report(&self, py: Python<'_>, share: f64) -> PyResult<()> {
        self.progress.iter().try_for_each(|progress| progress.call1(py, (share,)).map(drop))
    }

    fn serve(&self, py: Python<'_>) -> PyResult<()> {
        let mut reported = Instant::now();
        loop {
            match self.next(py, TICK) {
                Ok(Request::Done) => return Ok(()),
                Ok(Request::Limits { rule, takes, is_speculative, reply }) => {
                    let limits =
                        takes.map(|take| limit(self.rules[rule].bind(py), take, is_speculative));
                    let _ = reply.send(limits.collect::<PyResult<_>>()?);
                }
                Err(_) => (),
            }
            py.check_signals()?;
            if reported.elapsed() >= TICK {
                self.report(py, f64::from_bits(self.watch.share.load(Relaxed)))?;
                reported = Instant::now();
            }
        }
    }
}
