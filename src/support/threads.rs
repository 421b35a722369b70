//! Starting the threads that a job runs on.

use super::error::{Error, ErrorKind, Result};

/// Runs `job` on a pool of its own. With 0 `threads`, the pool has one for each core.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let failed = |cause| Error::of(ErrorKind::Io, format!("cannot start the threads: {cause}"));
    pool.map_err(failed)?.install(job)
}
