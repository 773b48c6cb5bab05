//! Engines that start again, and the pool.

use std::{
    io::{BufRead, BufReader, Write},
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    task::Poll,
    thread,
};

use tabiya_uci_client::{Cancel, EngineError, Launcher, Limit, Pool, Restartable};

use crate::script::{SHORT, request};

const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

#[test]
fn a_failed_engine_is_started_again_and_a_sound_one_is_kept() {
    let starts = Arc::new(AtomicUsize::new(0));
    let counter = starts.clone();
    let mut engine = Restartable::new(Launcher::function(move |input, mut out| {
        let is_first = counter.fetch_add(1, SeqCst) == 0;
        for line in BufReader::new(input).lines() {
            match line?.as_str() {
                "uci" => writeln!(out, "uciok")?,
                "isready" => writeln!(out, "readyok")?,
                "go depth 1" if is_first => break,
                "go depth 1" => writeln!(out, "bestmove e2e4")?,
                _ => {}
            }
        }
        Ok(())
    }));
    assert_eq!(starts.load(SeqCst), 0);
    let mut search = || engine.client().unwrap().analyze(request(Limit::Depth(1))).wait().is_ok();
    assert_eq!([search(), search(), search()], [false, true, true]);
    assert_eq!(starts.load(SeqCst), 2);
}

#[test]
fn a_name_is_the_builtin_engine_a_program_or_a_path() {
    let choose = |name: &str| Launcher::choose(Some(name.as_ref()), |_, _| Ok(()));
    assert_eq!(choose("builtin").unwrap().get_program(), None);
    assert_eq!(choose("./builtin").unwrap().get_program(), Some("./builtin".as_ref()));
    assert!(choose("Cargo.toml").unwrap_err().to_string().ends_with("write ./Cargo.toml"));
    let with_args = choose("builtin").unwrap().args(["--uci"]).transport();
    assert!(matches!(with_args, Err(EngineError::InvalidOption(_))));
    let lost = choose("./engine").unwrap().dir("nowhere").start().wait().unwrap_err();
    assert!(lost.to_string().ends_with("there is no folder nowhere"));
}

#[test]
fn results_come_in_order_though_the_first_ends_last() {
    let (last_is_done, wait) = mpsc::channel();
    let wait = Arc::new(Mutex::new(wait));
    let results = Pool::new(TWO).run(0..10, || {
        let (last_is_done, wait) = (last_is_done.clone(), wait.clone());
        move |item, _: &Cancel| {
            match item {
                0 => wait.lock().unwrap().recv().unwrap(),
                9 => last_is_done.send(()).unwrap(),
                _ => {}
            }
            item * 2
        }
    });
    assert!(results.unwrap().eq((0..20).step_by(2)));
}

#[test]
fn reading_ahead_is_bounded_by_count_and_by_weight() {
    for (weight, ahead) in [(0, 32), (40, 3), (usize::MAX, 1)] {
        let (read, seen) = mpsc::channel();
        let items = (0..).inspect(move |_: &u64| _ = read.send(()));
        let pool = Pool::new(TWO).read_ahead(100, move |_| weight);
        let mut results = pool.run(items, || |item, _: &Cancel| item).unwrap();
        seen.iter().take(ahead).for_each(drop);
        assert!(seen.recv_timeout(SHORT).is_err(), "{weight}");
        assert_eq!(results.next(), Some(0));
        seen.recv().unwrap();
    }
}

#[test]
fn a_blocked_source_holds_back_no_result_and_no_drop() {
    let (source, items) = mpsc::channel();
    let mut results = Pool::new(TWO).run(items, || |item: u8, _: &Cancel| item).unwrap();
    source.send(7).unwrap();
    assert_eq!(results.next(), Some(7));
    assert_eq!(results.next_timeout(SHORT), Poll::Pending);
}

#[test]
fn dropping_cancels_and_waits_for_the_workers() {
    let (began, begun) = mpsc::channel();
    let results = Pool::new(TWO).run(0.., || {
        let began = began.clone();
        move |_: u64, cancel: &Cancel| {
            began.send(()).unwrap();
            while !cancel.is_cancelled() {
                thread::yield_now();
            }
        }
    });
    drop(began);
    begun.iter().take(2).for_each(drop);
    drop(results);
    assert_eq!(begun.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}

#[test]
#[should_panic = "item 3"]
fn a_panic_reaches_the_caller() {
    let results = Pool::new(TWO).run(0..9, || |item, _: &Cancel| assert!(item != 3, "item 3"));
    results.unwrap().for_each(drop);
}

#[test]
fn results_can_come_as_they_are_ready() {
    let (release, wait) = mpsc::channel();
    let wait = Arc::new(Mutex::new(wait));
    let results = Pool::new(TWO).in_order_of_completion().run(0..100, || {
        let wait = wait.clone();
        move |item, _: &Cancel| if item == 0 { wait.lock().unwrap().recv().unwrap() } else { item }
    });
    let mut results = results.unwrap();
    assert!(results.by_ref().take(99).eq(1..100));
    release.send(0).unwrap();
    assert!(results.eq([0]));
}

#[cfg(unix)]
#[test]
fn the_program_in_the_folder_is_the_one_that_runs() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let folder = tempfile::tempdir().unwrap();
    let start = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, "#!/bin/sh\n").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        Launcher::choose_in(Some(name.as_ref()), Some(folder.path()), |_, _| Ok(())).unwrap()
    };
    for name in ["sh", "only-here", "./by-path"] {
        assert_eq!(start(name).get_program().unwrap(), folder.path().join(name));
    }
    let unclear = start("./Cargo.toml").start().wait().unwrap_err().to_string();
    assert!(unclear.contains("unclear"), "{unclear}");
}
