//! What happens to half-written files when the process is interrupted.

use crate::saved::file;

pub(super) fn clean_up_on_interrupt() {
    // Passing a limit on a file's size is then an error like a full disk, and not a kill.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    // This declines if a signal is being ignored, as under nohup. A kill may then leave
    // a draft behind, but still harms no earlier file.
    let _ = ctrlc::try_set_handler(|| file::discard_drafts(|| std::process::exit(130)));
}
