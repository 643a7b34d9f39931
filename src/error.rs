//! The one error type. Every message names the cause and, where there is one, the fix.

use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request could not be carried out. A check that fails is a result, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad input, or a request past a stated limit.
    #[error("{0}")]
    Invalid(String),
    /// An outside program is missing or did not do its job.
    #[error("{0}")]
    Tool(String),
    #[error("cannot {action}: {source}")]
    Io { action: String, source: io::Error },
}

/// Returns [`Error::Invalid`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Invalid(format!($($message)*)))
    };
}
pub(crate) use refuse;

pub(crate) trait IoContext<T> {
    /// Completes the message "cannot …".
    fn trying_to(self, action: impl FnOnce() -> String) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn trying_to(self, action: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|source| Error::Io { action: action(), source })
    }
}
