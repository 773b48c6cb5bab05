//! Many games at once. The program's tests have the interruptions that need a process to kill.

use std::{
    fs, io,
    num::NonZeroUsize,
    ops::ControlFlow::{Break, Continue},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tabiya_review::{
    Batch, BatchError, Event, Note, Totals,
    analysis::Limit,
    client::{Client, Launcher},
    pgn::{Inputs, Output},
    select::Filter,
};

use crate::{fixture, games};

fn batch(nodes: u64) -> Batch {
    let engine = Launcher::choose(Some("builtin".as_ref()), tabiya_engine::run).unwrap();
    Batch::new(engine).limit(Limit::Nodes(nodes)).jobs(NonZeroUsize::MIN)
}

/// Also gives the moves that an engine judged, and the notes.
fn run(batch: Batch, input: &Path, output: &Path) -> Result<(Totals, u64, Vec<Note>), BatchError> {
    let (mut moves, mut notes) = (0, Vec::new());
    let totals = batch.run(&Inputs::find([input])?, Output::create(output)?, |event| {
        match event {
            Event::Progress { judged, .. } => moves = judged,
            Event::Note(note) => notes.push(note.clone()),
            _ => {}
        }
        Continue(())
    })?;
    Ok((totals, moves, notes))
}

fn six_games() -> String {
    ["e4", "d4", "c4", "f4", "b3", "g3"].map(|first| format!("1. {first} e5 *\n\n")).concat()
}

#[test]
fn an_output_among_several_inputs_gets_a_note() {
    let dir = tempfile::tempdir().unwrap();
    let paths = ["new.pgn", "out.pgn"].map(|name| dir.path().join(name));
    paths.iter().for_each(|path| fs::write(path, "1. e4 {[%eval 0.2]} *\n").unwrap());
    let notes = |inputs: &[_]| {
        let (inputs, output) = (Inputs::find(inputs).unwrap(), Output::create(&paths[1]).unwrap());
        let mut notes = String::new();
        let totals = Batch::from_evals().run(&inputs, output, |event| {
            if let Event::Note(note) = event {
                notes += &note.to_string();
            }
            Continue(())
        });
        totals.map(|_| notes).unwrap()
    };
    assert!(notes(&paths).contains("out.pgn is both the output and one of the inputs"));
    assert_eq!(notes(&paths[1..]), "");
}

#[test]
fn the_first_release_s_resume_file_needs_no_engine_work() {
    let dir = tempfile::tempdir().unwrap();
    let (output, journal) = (dir.path().join("out.pgn"), dir.path().join("out.pgn.tabiya-resume"));
    // Another engine's work is rightly not used, so the file gets the name of today's.
    let name = Client::in_process(tabiya_engine::run).wait().unwrap().name().to_owned();
    let stored = fs::read_to_string(fixture("released/out.pgn.tabiya-resume")).unwrap();
    fs::write(&journal, stored.replacen("Tabiya 0.1.0", &name, 1)).unwrap();
    let (totals, judged, notes) =
        run(batch(5000), &fixture("released/games.pgn"), &output).unwrap();
    assert_eq!((totals.reviewed, judged, notes), (2, 0, vec![Note::Resuming(2)]));
    for (ours, released) in games(&output).iter().zip(games(fixture("released/reviewed.pgn"))) {
        let scores = |game: &tabiya_review::pgn::Game| {
            game.main_line().map(|node| (node.eval(), node.nags().next())).collect::<Vec<_>>()
        };
        assert_eq!(scores(ours), scores(&released));
    }
    assert!(!journal.exists());
}

#[test]
fn a_review_with_no_hash_is_kept_unless_its_scores_are_of_other_moves() {
    let dir = tempfile::tempdir().unwrap();
    let (input, output) = (dir.path().join("in.pgn"), dir.path().join("out.pgn"));
    let edited = fs::read_to_string(fixture("edited-move.pgn")).unwrap();
    let sacrifices = fs::read_to_string(fixture("released/reviewed.pgn")).unwrap();
    for (text, skipped) in [(&edited, 0), (&edited.replace("Ba3", "Bc5"), 1), (&sacrifices, 2)] {
        fs::write(&input, text).unwrap();
        _ = fs::remove_file(&output);
        assert_eq!(run(batch(2000).skip_reviewed(), &input, &output).unwrap().0.skipped, skipped);
    }
}

#[test]
fn a_cancelled_run_replaces_nothing_and_carries_on() {
    let dir = tempfile::tempdir().unwrap();
    let (input, output) = (dir.path().join("in.pgn"), dir.path().join("out.pgn"));
    fs::write(&input, six_games()).unwrap();
    assert_eq!(run(batch(500), &input, &output).unwrap().1, 12);
    let unbroken = fs::read(&output).unwrap();
    fs::write(&output, "old").unwrap();

    let inputs = Inputs::find([&input]).unwrap();
    let result = batch(500).run(&inputs, Output::create(&output).unwrap(), |event| match event {
        Event::Progress { total, judged: 1.., .. } => {
            assert_eq!(total, Some(12));
            Continue(())
        }
        Event::Reviewed { game, .. } if game.number() == 2 => Break(()),
        _ => Continue(()),
    });
    assert!(matches!(result, Err(BatchError::Cancelled)));
    assert_eq!(fs::read(&output).unwrap(), b"old");
    assert!(run(batch(500), &input, &output).unwrap().1 <= 8);
    assert_eq!(fs::read(&output).unwrap(), unbroken);
}

#[test]
fn a_cancel_stops_a_search_that_would_never_end() {
    let inputs = Inputs::find([fixture("released/games.pgn")]).unwrap();
    let mut ticks = 0;
    let result = batch(1 << 60).run(&inputs, Output::new(io::sink()), |_| {
        ticks += 1;
        if ticks < 3 { Continue(()) } else { Break(()) }
    });
    assert!(matches!(result, Err(BatchError::Cancelled)));
}

#[test]
fn shards_add_up_to_the_whole() {
    let dir = tempfile::tempdir().unwrap();
    let (input, output) = (dir.path().join("in.pgn"), dir.path().join("out.pgn"));
    fs::write(&input, six_games()).unwrap();
    let review = |filter| {
        run(batch(500).filter(filter), &input, &output).unwrap();
        games(&output)
    };
    let whole = review(Filter::new());
    let [odd, even] =
        ["1/2", "2/2"].map(|shard| review(Filter::new().shard(shard.parse().unwrap())));
    assert_eq!(odd.into_iter().zip(even).flat_map(<[_; 2]>::from).collect::<Vec<_>>(), whole);
}

#[test]
fn an_input_is_never_replaced_with_less() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("in.pgn");
    fs::write(&path, six_games()).unwrap();
    let refusal = |batch| run(batch, &path, &path).unwrap_err();
    assert!(matches!(refusal(batch(500).json()), BatchError::InPlaceFormat));
    for filter in [Filter::new().limit(5), Filter::new().player("Ada")] {
        assert!(matches!(refusal(batch(500).filter(filter)), BatchError::InPlaceFilter));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), six_games());
    assert_eq!(run(batch(500).filter(Filter::new().limit(6)), &path, &path).unwrap().0.reviewed, 6);
}

#[test]
fn reading_ahead_is_bounded_by_bytes() {
    const GAME_BYTES: usize = 3 << 20;
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("in.pgn");
    let game =
        format!("[Event \"?\"]\n\n1. e4 {{[%eval 0.1]}} {{{}}} *\n\n", "x".repeat(GAME_BYTES));
    fs::write(&path, game.repeat(20)).unwrap();
    let read = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&read);
    let inputs =
        Inputs::find([path]).unwrap().on_progress(move |len| _ = counter.fetch_add(len, Relaxed));
    let result = Batch::from_evals().run(&inputs, Output::new(io::sink()), |event| {
        if !matches!(event, Event::Reviewed { .. }) {
            return Continue(());
        }
        // Until the reading has come to rest.
        let mut seen = 0;
        while seen != read.load(Relaxed) {
            seen = read.load(Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        Break(())
    });
    assert!(matches!(result, Err(BatchError::Cancelled)));
    let games_read = read.load(Relaxed) as usize / GAME_BYTES;
    assert!(games_read <= 10, "{games_read}");
}
