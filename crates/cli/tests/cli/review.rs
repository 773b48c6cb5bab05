//! `review`, with the built-in engine.

mod outputs;
#[cfg(unix)]
mod resuming;

use tabiya::{
    pgn::{Game, Nag, Reader},
    review::Review,
};

use crate::{BAD, Scratch, tabiya, tabiya_with};

pub(crate) const QUICK: [&str; 5] = ["review", "--engine", "builtin", "--nodes", "2000"];
pub(crate) const SCHOLAR: &str = "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. e4 {[%clk 0:01:00]} e5 (1... c5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";
pub(crate) const EVALS: &str = "[White \"Ada\"]\n[Black \"Bo\"]\n\n{Hi} 1. f3 {[%eval -0.6] Odd.} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1\n\n";

pub(crate) fn games(text: &str) -> Vec<Game> {
    Reader::new(text.as_bytes()).strict().games().map(Result::unwrap).collect()
}

/// Games that differ, so that their order shows.
fn many() -> String {
    ["e4", "d4", "c4", "f4", "b3", "g3"]
        .map(|first| format!("[Round \"{first}\"]\n\n1. {first} e5 2. a3 Qh4 *\n\n"))
        .concat()
}

#[test]
fn every_move_is_scored_and_all_else_survives() {
    let others = "1. d4 -- 2. c4 *\n\n[Variant \"Chess960\"]\n[FEN \"rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 b KQkq - 0 1\"]\n\n1... O-O *\n\n[A \"b\"] *";
    let run = tabiya_with(&[&QUICK[..], &["-"]].concat(), SCHOLAR.to_owned() + others);
    assert_eq!(run.code, 0, "{run:?}");
    let games = games(&run.stdout);
    let unscored: Vec<_> = games
        .iter()
        .map(|game| game.main_line().filter(|node| node.eval().is_none()).count())
        .collect();
    assert_eq!(unscored, [1, 0, 0, 0]);
    let line: Vec<_> = games[0].main_line().collect();
    assert!(line[0].clock().is_some() && run.stdout.contains("(1... c5)"));
    assert_eq!((line[5].nags().next(), line[4].children().count()), (Some(Nag::BLUNDER), 2));
    assert!(
        run.stderr.contains("3... Nf6??") && run.stderr.contains("Totals of 4 games"),
        "{run:?}"
    );
    assert_eq!(tabiya_with(&[&QUICK[..], &["-"]].concat(), &run.stdout).stdout, run.stdout);
}

#[test]
fn jobs_change_nothing() {
    let [one, four] =
        ["1", "4"].map(|jobs| tabiya_with(&[&QUICK[..], &["-", "--jobs", jobs]].concat(), many()));
    assert_eq!(games(&one.stdout).len(), 6);
    assert_eq!((one.stdout, one.stderr), (four.stdout, four.stderr));
}

#[test]
fn what_cannot_be_reviewed_is_copied_through_even_in_place() {
    let dir = Scratch::new();
    let atomic = "[Variant \"Atomic\"]\n\n1.e4 *\n\n";
    let path = dir.write("games.pgn", [BAD, atomic, SCHOLAR].concat());
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "-o", &path, "--player", "Ada"]].concat()).code, 2);
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "-o", &path, "--json"]].concat()).code, 2);
    assert_eq!(tabiya(&[&QUICK[..], &[&path, "--html", &path]].concat()).code, 2);
    let run = tabiya(&[&QUICK[..], &[&path, "-o", &path]].concat());
    assert!(run.code == 1 && run.stderr.contains("game 2: not reviewed"), "{run:?}");
    let text = dir.read("games.pgn");
    assert!(text.starts_with(&[BAD, atomic].concat()) && text.contains("[%eval"));
    assert_eq!(dir.names(), ["games.pgn"]);
}

/// The JSON is a stored format.
#[test]
fn from_evals_as_json_and_on_the_terminal() {
    let run = tabiya_with(
        &["review", "-", "--from-evals", "--json", "--player", "ada"],
        [EVALS, SCHOLAR, EVALS].concat(),
    );
    assert_eq!((run.code, run.stdout.lines().count()), (1, 2));
    insta::assert_snapshot!(format!("{}\n\n{}", run.stdout.lines().next().unwrap(), run.stderr));
}

#[test]
fn the_page_keeps_markup_as_text() {
    let dir = Scratch::new();
    let run = tabiya_with(
        &["review", "-", "--from-evals", "--html", &dir.path("page.html")],
        EVALS.replace("Ada", "</script><b>"),
    );
    let page = dir.read("page.html");
    assert!(
        run.code == 0
            && page.contains("\\u003c/script>\\u003cb>")
            && page.trim_end().ends_with("</html>")
    );
}

#[test]
fn a_stored_review_is_read_back_whole() {
    let reviewed = tabiya_with(&[&QUICK[..], &["-"]].concat(), SCHOLAR);
    let read = tabiya_with(&["review", "-", "--from-evals"], &reviewed.stdout);
    assert!(reviewed.stderr.contains("was best"));
    assert_eq!((read.stdout, read.stderr), (reviewed.stdout, reviewed.stderr));

    let released = "fixtures/review/released/reviewed.pgn";
    let read = tabiya(&["review", released, "--from-evals"]);
    assert_eq!(read.stdout, include_str!("../../../../fixtures/review/released/reviewed.pgn"));
}

#[test]
fn a_file_that_grows_costs_only_its_new_games() {
    let dir = Scratch::new();
    let review = |input: &str, nodes| {
        let (input, output) = (dir.path(input), dir.path("out.pgn"));
        tabiya(&[&QUICK[..4], &[nodes, &input, "-o", &output, "--skip-reviewed"]].concat())
    };
    let limits = || -> Vec<_> {
        let games = games(&dir.read("out.pgn"));
        games
            .iter()
            .map(|game| Review::from_stored(game).unwrap().limit.unwrap().to_string())
            .collect()
    };
    dir.write("in.pgn", SCHOLAR);
    review("in.pgn", "1000");
    let first = dir.read("out.pgn");

    dir.write("in.pgn", [SCHOLAR, "1. d4 *\n\n"].concat());
    assert!(review("in.pgn", "2000").stderr.contains("1 game had a review already"));
    assert!(dir.read("out.pgn").starts_with(&first));
    assert_eq!(limits(), ["nodes 1000", "nodes 2000"]);

    // In place, with a new game and one that has gone on.
    dir.write("out.pgn", dir.read("out.pgn").replace('*', "d5 *") + "1. c4 *");
    assert_eq!(review("out.pgn", "3000").code, 0);
    assert!(dir.read("out.pgn").starts_with(&first));
    assert_eq!(limits(), ["nodes 1000", "nodes 3000", "nodes 3000"]);
}

#[test]
fn a_file_mostly_without_scores_gets_one_hint() {
    let input = SCHOLAR.repeat(50) + EVALS;
    let run = tabiya_with(&["review", "-", "--from-evals"], &input);
    let count = |text| run.stderr.matches(text).count();
    assert_eq!((run.code, count("error"), count("--has-evals")), (1, 3, 1));
    assert!(run.stderr.contains("50 of 51 games") && games(&run.stdout).len() == 51);
    let run = tabiya_with(&["review", "-", "--from-evals", "--has-evals"], &input);
    assert_eq!((run.code, games(&run.stdout).len()), (0, 1));
}

#[test]
fn a_folder_with_no_tables_stops_the_run() {
    let dir = Scratch::new();
    let run = tabiya_with(&[&QUICK[..], &["-", "--syzygy", &dir.path("")]].concat(), SCHOLAR);
    assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains("no Syzygy tables"));
}

#[test]
fn the_worst_moves_are_the_players() {
    let worst = |name| {
        let run = tabiya_with(&["review", "-", "--from-evals", "--player", name], EVALS);
        run.stderr.matches('→').count()
    };
    assert_eq!((worst("Ada"), worst("Bo")), (2, 0));
}

#[cfg(unix)]
#[test]
fn a_search_that_ends_on_a_bound_keeps_its_line() {
    let script = "while read -r line; do case $line in \
        uci) echo uciok;; isready) echo readyok;; quit) exit;; position*) position=$line;; \
        go*) case $position in \
            *f2f3) echo 'info depth 5 score cp 400 pv e7e5'; echo 'bestmove e7e5';; \
            *) echo 'info depth 4 score cp 20 pv d2d4 d7d5'; \
               echo 'info depth 5 score cp 40 lowerbound pv e2e4 e7e5 g1f3'; echo 'bestmove e2e4';; \
        esac;; esac; done";
    let args = ["review", "-", "--engine", "sh", "--engine-arg=-c", "--engine-arg", script];
    let run = tabiya_with(&args, "1. f3 *");
    assert!(run.stdout.replace('\n', " ").contains("(1. e4 e5 2. Nf3)"), "{run:?}");
}
