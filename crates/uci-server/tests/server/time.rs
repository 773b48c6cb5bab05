//! The time manager, on a clock that the tests set.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use proptest::{option, prelude::*, test_runner::RngSeed};
use tabiya_uci_server::{
    SearchLimits, TimeManager,
    protocol::{Dialect, UciCommand},
};

use crate::uci_move;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn manager(go: &str, ply: u32, overhead: u64) -> TimeManager {
    let command = UciCommand::parse(&format!("go {go}"), Dialect::default());
    let Ok(UciCommand::Go(limits)) = command else { panic!("{go}") };
    TimeManager::new(&limits, ply, ms(overhead))
}

#[test]
fn limits_follow_clock_increment_moves_and_overhead() {
    for (go, ply, overhead, expected) in [
        ("wtime 40000 btime 1", 0, 0, Some((750, 3000))),
        ("wtime 1 btime 40000", 1, 0, Some((750, 3000))),
        ("wtime 24000", 200, 0, Some((750, 3000))),
        ("wtime 10000 movestogo 10", 0, 0, Some((750, 3000))),
        ("wtime 11000 movestogo 10", 0, 100, Some((750, 3000))),
        ("wtime 11000 winc 1000 movestogo 10", 0, 0, Some((1500, 6000))),
        ("wtime 1000 movestogo 1", 0, 0, Some((375, 750))),
        ("wtime 100 winc 60000", 0, 20, Some((30, 60))),
        ("wtime 40000 movetime 1000", 0, 0, Some((750, 1000))),
        ("movetime 1000", 0, 10, Some((990, 990))),
        ("movetime 10", 0, 50, Some((5, 5))),
        ("wtime 0 winc 1000", 0, 10, Some((0, 0))),
        ("btime 5000", 0, 0, Some((0, 0))),
        ("btime 5000 depth 9", 0, 0, None),
        ("infinite wtime 100 movetime 5", 0, 0, None),
        ("", 0, 0, None),
    ] {
        let time = manager(go, ply, overhead);
        let expected = expected.map(|(soft, hard)| (ms(soft), ms(hard)));
        assert_eq!((time.soft_limit(), time.hard_limit()), expected.unzip(), "{go}");
    }
}

#[test]
fn the_soft_limit_follows_the_best_move() {
    let now = Arc::new(Mutex::new(ms(700)));
    let clock = now.clone();
    let mut time = manager("wtime 40000", 0, 0).with_clock(move || *clock.lock().unwrap());
    time.record_best_move(uci_move("e2e4"));
    assert!(!time.is_past_soft_limit());
    time.record_best_move(uci_move("e2e4"));
    assert!(time.is_past_soft_limit());

    *now.lock().unwrap() = ms(1100);
    time.record_best_move(uci_move("d2d4"));
    assert!(!time.is_past_soft_limit());
    assert_eq!(time.hard_limit(), Some(ms(3000)));
}

#[test]
fn a_forced_move_saves_the_clock_but_not_a_fixed_time() {
    for (go, soft) in [("wtime 40000", 0), ("movetime 500", 500)] {
        let mut time = manager(go, 0, 0);
        time.mark_forced();
        assert_eq!(time.soft_limit(), Some(ms(soft)));
    }
}

#[test]
fn a_long_game_at_the_hard_limit_does_not_flag() {
    let mut clock = 2000;
    for ply in (0..1000).step_by(2) {
        let spent = manager(&format!("wtime {clock} winc 20"), ply, 10).hard_limit().unwrap();
        let spent = spent.as_millis() + 10;
        assert!(spent < clock, "at ply {ply}");
        clock = clock - spent + 20;
    }
}

fn duration() -> impl Strategy<Value = Duration> {
    prop_oneof![(0..5000u64).prop_map(ms), any::<u64>().prop_map(ms), Just(Duration::MAX)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_limits_never_pass_the_clock(
        (clock, increment, overhead) in (duration(), duration(), duration()),
        movestogo in option::of(prop_oneof![0..4u32, any::<u32>()]),
        ply in any::<u32>(),
    ) {
        let mut limits = SearchLimits::new().wtime(clock).btime(clock).winc(increment).binc(increment);
        limits.movestogo = movestogo;
        let time = TimeManager::new(&limits, ply, overhead);
        prop_assert!(time.soft_limit() <= time.hard_limit());
        prop_assert!(time.hard_limit().unwrap() <= clock.saturating_sub(overhead));
    }
}
