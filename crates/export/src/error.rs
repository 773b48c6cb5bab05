//! Why an export fails.

use std::io;

/// Why an [`Export`](crate::Export) cannot start or finish. Its old files are then as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The settings make no sense together, or would lose games. It names the program's flags.
    #[error("{0}")]
    Usage(String),
    /// What was read is not fit to replace a file.
    #[error("{0}")]
    Unfit(String),
    /// A file cannot be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ExportError {
    pub(crate) fn usage(why: impl ToString) -> ExportError {
        ExportError::Usage(why.to_string())
    }
}
