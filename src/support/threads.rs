//! Starting the threads that a job runs on.

use rayon::ThreadPoolBuilder;

use super::error::{Error, ErrorKind, Result};

/// Runs `job` on a pool of its own.
pub(crate) fn on_threads<T: Send>(
    pool: ThreadPoolBuilder,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let failed = |cause| Error::of(ErrorKind::Io, format!("cannot start the threads: {cause}"));
    pool.build().map_err(failed)?.install(job)
}
