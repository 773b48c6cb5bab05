use std::fs;

use tabiya_tournament::{
    Encounter, Sprt, Standings,
    pgn::{Reader, Record},
};

use crate::fixture;

fn read(pgn: &str) -> Standings {
    let (mut reader, mut record) = (Reader::new(pgn.as_bytes()), Record::new());
    let next = || reader.read_record(&mut record).unwrap().then(|| Encounter::of(&record));
    std::iter::from_fn(next).flatten().collect()
}

/// Each game is its round, White, Black and movetext.
fn standings(games: &[impl AsRef<str>]) -> Standings {
    let pgn = games.iter().map(|game| {
        let [round, white, black, moves] = Vec::from_iter(game.as_ref().splitn(4, ' '))[..] else {
            panic!()
        };
        format!("[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
    });
    read(&pgn.collect::<String>())
}

fn pairs(games: &[&str]) -> [u64; 5] {
    standings(games).players()[0].results.pairs
}

#[test]
fn games_without_moves_are_paired_by_their_rounds() {
    let games = ["1 A B 1-0", "2 B A 1-0", "3 A B 1-0", "2 A B 1/2-1/2", "1 B A 0-1", "3 A B 0-1"];
    let standings = standings(&games);
    let [a, b] = standings.players() else { panic!() };
    assert_eq!((a.results.pairs, b.results.pairs), ([0, 1, 0, 0, 1], [1, 0, 0, 1, 0]));
    assert_eq!((a.results.wins, a.results.draws, a.results.losses), (3, 1, 2));
    assert_eq!(pairs(&["? A B 1-0", "? B A 1-0", "- A B 1-0", "- B A 0-1"]), [0; 5]);
}

#[test]
fn pairs_go_by_the_opening_whatever_the_rounds_say() {
    for name in ["elo-all-round-1.pgn", "elo-subround-pairs.pgn"] {
        let results = read(&fs::read_to_string(fixture(name)).unwrap()).players()[0].results;
        let error = format!("{:.1}", results.elo().unwrap().elo_error);
        assert_eq!((results.pairs, &*error), ([0, 0, 3, 1, 0], "76.1"), "{name}");
    }
    let marked = [
        "1 A B e4 {book} e5 1-0",
        "1 B A d4 {book} d5 0-1",
        "2 A B d4 {book} f5 0-1",
        "2 B A e4 {book} c5 1-0",
    ];
    assert_eq!(pairs(&marked), [0, 0, 2, 0, 0]);
    let unmarked = [
        "1 A B e4 e5 Nf3 Nc6 Bb5 1-0",
        "1 B A e4 e5 Nf3 Nf6 d4 0-1",
        "1 A B e4 e5 Nf3 Nf6 Nc3 0-1",
        "1 B A e4 e5 Nf3 Nc6 Bc4 1-0",
        "1 A B d4 d5 1-0",
        "1 B A c4 c5 0-1",
    ];
    assert_eq!(pairs(&unmarked), [0, 0, 2, 0, 0]);
}

#[test]
fn a_game_that_is_played_again_counts_once() {
    let standings = standings(&[
        "1 A B e4 f6 Qh5+ 1-0",
        "1 B A e4 f6 Qh5+ 1-0",
        "2 A B e4 {again} f6 (e5) Qh5 1-0",
        "3 A B e4 f6 Qh5+ 0-1",
        "4 A B 1-0",
        "4 A B 1-0",
    ]);
    assert_eq!((standings.games(), standings.repeats()), (5, 1));
}

#[test]
fn the_first_player_is_known_only_from_games_in_order() {
    let mut games = Vec::from_iter(
        (0..20).flat_map(|round| [format!("{round} New Old 1-0"), format!("{round} Old New 0-1")]),
    );
    assert!(standings(&games).is_player_known() && !standings(&games[..4]).is_player_known());
    games.swap(0, 1);
    let (mut shuffled, sprt) = (standings(&games), Sprt::new(0.0, 200.0).unwrap());
    let verdict = |standings: &Standings| format!("{:?}", standings.summary(Some(&sprt)));
    assert!(verdict(&shuffled).contains("accepted: None"));
    assert!(shuffled.choose_player("Ne").unwrap_err().to_string().contains(r#""Old", "New""#));
    shuffled.choose_player("new").unwrap();
    assert!(verdict(&shuffled).contains("accepted: Some(H1)"));
}

#[test]
fn white_of_an_unfinished_first_game_is_still_first() {
    let standings = standings(&["1 A B *", "1 B A 1-0", "2 A A 1-0", "3 ? B 1-0"]);
    assert_eq!((standings.player().unwrap().name.as_str(), standings.games()), ("A", 1));
}

/// Each player's name, group and rating.
fn ratings(standings: &Standings) -> String {
    let each = standings.ratings().into_iter().map(|it| {
        let elo = it.elo.map_or("-".into(), |elo| (elo.round() as i64).to_string());
        format!("{} {} {elo}", it.player.name, it.group)
    });
    Vec::from_iter(each).join(", ")
}

#[test]
fn leads_and_their_errors_add_up_along_a_chain() {
    let of_four = |pair| ["1-0", "1-0", "1-0", "0-1"].map(|result| format!("? {pair} {result}"));
    let games = ["A B", "B C", "C D"].repeat(25).into_iter().flat_map(of_four);
    let standings = standings(&Vec::from_iter(games));
    assert_eq!(ratings(&standings), "A 1 286, B 1 95, C 1 -95, D 1 -286");
    // Each lead is ±78.6. An end of the chain is ¾, ½ and ¼ of the three from the mean.
    let errors = standings.ratings().into_iter().map(|it| it.elo_error.unwrap().round());
    assert_eq!(Vec::from_iter(errors), [74.0, 48.0, 48.0, 74.0]);
}

#[test]
fn every_player_has_the_points_that_its_rating_expects() {
    let standings = read(&fs::read_to_string(fixture("elo-rank.pgn")).unwrap());
    let all = standings.ratings();
    let elo = |name| all.iter().find(|it| it.player.name == name).unwrap().elo.unwrap();
    let score = |a, b| 1.0 / (1.0 + 10_f64.powf((elo(b) - elo(a)) / 400.0));
    assert!((2.0 * score("A", "B") + 2.0 * score("A", "C") - 3.0).abs() < 1e-6);
    assert!((2.0 * score("B", "A") + score("B", "D") - 1.0).abs() < 1e-6);
    assert!((score("D", "B") + score("D", "C") - 1.0).abs() < 1e-6);
}

#[test]
fn players_that_cannot_be_compared_share_no_scale() {
    assert_eq!(
        ratings(&standings(&["1 A B 0-1", "2 A C 0-1", "3 B C 0-1"])),
        "C 1 -, B 2 -, A 3 -"
    );
    let games = ["? L A 0-1", "? A B 1/2-1/2", "? W B 1-0", "? X Y 1-0", "? X Y 1/2-1/2"];
    assert_eq!(ratings(&standings(&games)), "X 1 95, Y 1 -95, W 2 -, A 3 0, B 3 0, L 4 -");
}
