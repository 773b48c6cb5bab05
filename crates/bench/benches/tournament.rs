//! The tournament benchmark.

fn main() {}
