//! Times rivals in turns, so that a busy moment costs all of them alike.

use std::{
    fmt::Debug,
    hint::black_box,
    time::{Duration, Instant},
};

/// The best time of each rival over at least `ROUNDS` rounds and two seconds.
///
/// Each rival returns what it counted, and all must agree before any is timed.
pub(crate) fn race<T: PartialEq + Debug, const N: usize>(
    mut rivals: [&mut dyn FnMut() -> T; N],
) -> [Duration; N] {
    const ROUNDS: usize = 10;
    let counts = rivals.each_mut().map(|rival| rival());
    assert!(counts.iter().all(|count| *count == counts[0]), "the rivals disagree: {counts:?}");

    let mut best = [Duration::MAX; N];
    let (begun, mut rounds) = (Instant::now(), 0);
    while rounds < ROUNDS || begun.elapsed() < Duration::from_secs(2) {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            black_box(rival());
            *best = start.elapsed().min(*best);
        }
        rounds += 1;
    }
    best
}
