//! Looks at the first bytes of an input that cannot be sought.

use std::io::{self, Chain, Cursor, Read};

/// An input with the bytes that were read to recognise it put back in front.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) fn peek<R: Read>(mut input: R, len: u64) -> io::Result<Peeked<R>> {
    let mut head = Vec::new();
    input.by_ref().take(len).read_to_end(&mut head)?;
    Ok(Cursor::new(head).chain(input))
}

pub(super) fn head<R>(input: &Peeked<R>) -> &[u8] {
    input.get_ref().0.get_ref()
}
