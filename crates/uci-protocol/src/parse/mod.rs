//! Reading lines: a cursor over tokens, and one parser for each direction.

mod command;
mod cursor;
mod info;
mod option;
mod response;

/// The protocol's spelling of the empty string.
pub(crate) const EMPTY: &str = "<empty>";

fn unless_empty(text: &str) -> alloc::string::String {
    if text == EMPTY { "" } else { text }.into()
}
