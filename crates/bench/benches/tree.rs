//! The tree benchmark.

fn main() {}
