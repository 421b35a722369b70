//! What a long job says of itself before it starts.

#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub count: u64,
    /// What is counted.
    pub of: &'static str,
    pub bytes: u128,
}

/// Is told before the long work what it needs.
pub(crate) type Announce<'a> = &'a dyn Fn(Needs);

/// Is told, from any thread, the share of a job that is done. It starts again from 0 for each
/// stage of the job.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// Tells `progress` of several jobs in a row as of one.
pub(crate) struct Stages<'a> {
    progress: OnProgress<'a>,
    total: f64,
    done: f64,
}

impl<'a> Stages<'a> {
    pub(crate) fn new(progress: OnProgress<'a>, total: f64) -> Self {
        Self { progress, total, done: 0.0 }
    }

    pub(crate) fn run<T>(&mut self, work: f64, job: impl FnOnce(OnProgress<'_>) -> T) -> T {
        let result = job(&|share| (self.progress)((self.done + share * work) / self.total));
        self.done += work;
        result
    }
}
