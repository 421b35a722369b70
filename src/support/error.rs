//! The one error type.

use std::fmt::Display;
use std::io;

/// Why a job could not be done. Its message names the cause.
///
/// A mismatch between solver and theory is not an error: it is a finding, and
/// comes back in a [`Report`](crate::Report).
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Kind>);

#[derive(Debug, thiserror::Error)]
enum Kind {
    #[error("{0}")]
    Refused(String),
    #[error("{action}: {cause}")]
    Io { action: String, cause: io::Error },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(Box::new(Kind::Refused(message.to_string())))
    }

    /// `action` reads like "cannot write out/map.png".
    pub(crate) fn io(action: impl Display, cause: io::Error) -> Self {
        let action = action.to_string();
        cause.downcast().unwrap_or_else(|cause| Self(Box::new(Kind::Io { action, cause })))
    }

    /// The same error, said of `place`, such as "line 3".
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }

    /// Whether the reader of our output went away, as `head` does.
    pub(crate) fn is_broken_pipe(&self) -> bool {
        matches!(&*self.0, Kind::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// So that a job can fail while its results stream out. The cause stays as it is.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// The name of an option, as the user's front end spells it.
pub(crate) fn option(name: &'static str) -> impl Display {
    format!("--{name}")
}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::support::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use refuse;
