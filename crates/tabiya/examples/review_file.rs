//! Reviews a file to PGN and a page.

fn main() {}
