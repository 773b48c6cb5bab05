//! Why a filter cannot be used.

/// A filter's value is malformed, or the filters make no sense together.
///
/// It displays as advice, such as `write a code such as B20, B2 or B20-B99`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FilterError(String);

impl FilterError {
    pub(crate) fn new(advice: impl ToString) -> FilterError {
        FilterError(advice.to_string())
    }
}
