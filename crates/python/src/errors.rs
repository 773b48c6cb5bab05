//! The libraries' errors as Python's exceptions.

use std::io;

use pyo3::{exceptions::PyValueError, prelude::*};
use tabiya::{client, export::ExportError, openings::TreeError, review::BatchError};

pyo3::import_exception!(tabiya._errors, EngineError);

pub(crate) fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub(crate) fn bad_keyword(name: &str, value: &str, advice: impl std::fmt::Display) -> PyErr {
    // A list of numbers can be megabytes long.
    let value = &value[..value.floor_char_boundary(200)];
    value_error(format!("invalid value {value:?} for {name}: {advice}"))
}

pub(crate) fn of_engine(error: client::EngineError) -> PyErr {
    match error {
        client::EngineError::InvalidOption(_) => value_error(error),
        _ => EngineError::new_err(error.to_string()),
    }
}

pub(crate) fn of_batch(error: BatchError) -> PyErr {
    match error {
        BatchError::Engine(error) => of_engine(error),
        BatchError::Io(error) => error.into(),
        BatchError::InPlaceUnreadable(ref cause) => value_error(format!("{cause}; {error}")),
        _ => value_error(error),
    }
}

pub(crate) fn of_export(error: ExportError) -> PyErr {
    match error {
        ExportError::Io(error) => io::Error::new(error.kind(), with_keywords(error)).into(),
        _ => value_error(with_keywords(error)),
    }
}

/// A library's sentence with our keywords in the place of the program's flags.
pub(crate) fn with_keywords(sentence: impl ToString) -> String {
    let sentence = sentence.to_string();
    let words = sentence.split(' ').map(|word| match word.strip_prefix("--") {
        _ if word == "-o" => "output".to_owned(),
        Some(flag) => flag.replace('-', "_"),
        None => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Says which keywords make a tree that is too large smaller.
pub(crate) fn of_tree(error: TreeError) -> PyErr {
    let advice = match error {
        TreeError::TooLarge { .. } => {
            "a lower depth or a filter makes it smaller, and max_size raises the limit"
        }
        TreeError::TooLargeToWrite { min_games: Some(games), .. } => {
            &format!("min_games={games} or a lower depth makes it fit")
        }
        TreeError::TooLargeToWrite { .. } => "a lower depth makes it fit",
        _ => return value_error(with_keywords(error)),
    };
    value_error(format!("{error}; {advice}"))
}
