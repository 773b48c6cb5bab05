//! The export benchmark.

fn main() {}
