//! What a tree counts, and how it is listed.

use tabiya_openings::{Tree, TreeBuilder, TreeError, TreeOptions, pgn::shakmaty::Color};

use crate::{position, tree_of, try_tree};

/// Each move with its depth and games, and the line that it transposes to.
fn listing(tree: &Tree) -> Vec<String> {
    let rows = tree.walk().map(|branch| {
        let line = branch.transposes_to.map(|line| format!(" = {}", tree.numbered(&line)));
        let (san, games) = (branch.mv.san(), branch.mv.stats().games());
        format!("{}:{san} {games}{}", branch.depth, line.unwrap_or_default())
    });
    rows.collect()
}

fn games(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("[Event \"?\"]\n\n{line}\n\n")).collect()
}

#[test]
fn transpositions_count_together_and_are_listed_once() {
    let pgn = games(&["d4 Nf6 c4 e6 *", "d4 Nf6 c4 g6 *", "c4 Nf6 d4 e6 *"]);
    let expected = [
        "1:d4 2",
        "2:Nf6 2",
        "3:c4 2",
        "4:e6 2",
        "4:g6 1",
        "1:c4 1",
        "2:Nf6 1",
        "3:d4 1 = 1. d4 Nf6 2. c4",
    ];
    assert_eq!(listing(&tree_of(&pgn, TreeOptions::new())), expected);
    assert_eq!(listing(&tree_of(&pgn, TreeOptions::new().min_games(2))), expected[..4]);
    let from_root = TreeOptions::new().moves("1. c4 Nf6 2. d4").unwrap();
    assert_eq!(listing(&tree_of(&pgn, from_root)), ["1:e6 2", "1:g6 1"]);
}

#[test]
fn a_game_counts_once_in_a_position() {
    let tree = tree_of(&games(&["Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 *"]), TreeOptions::new());
    assert_eq!(listing(&tree), ["1:Nf3 1", "2:Nf6 1", "3:Ng1 1", "4:Ng8 1 = "]);
    assert_eq!(tree.stats(tree.root()).games(), 1);
}

#[test]
fn only_the_main_line_counts_and_only_up_to_a_null_move() {
    let tree = tree_of(&games(&["e4 (d4 d5) -- d4 1-0", "*"]), TreeOptions::new());
    assert_eq!(listing(&tree), ["1:e4 1"]);
    assert_eq!(tree.moves(tree.root())[0].share(), 0.5);
}

#[test]
fn a_move_has_its_rating_date_and_strongest_games() {
    let game = |name, [white, black]: [&str; 2], date| {
        format!(
            "[White \"{name}\"] [WhiteElo \"{white}\"] [BlackElo \"{black}\"] [Date \"{date}\"] e4 1-0\n\n"
        )
    };
    let pgn = [
        game("Ada", ["2000", "1000"], "2024.03.09"),
        game("Bo", ["?", "2900"], "2024.??.??"),
        game("Cy", ["2101", "2100"], "2023.12.31"),
        game("Di", ["1000", "2000"], "????.??.??"),
    ];
    let tree = tree_of(&pgn.concat(), TreeOptions::new());
    let stats = tree.moves(tree.root())[0].stats();
    assert_eq!(stats.rating(), Some(1700));
    assert_eq!(stats.last_date().unwrap().to_string(), "2024.03.09");
    let names: Vec<_> = stats.top_games().filter_map(|game| game.player(Color::White)).collect();
    assert_eq!(names, ["Cy", "Ada", "Di"]);
}

#[test]
fn the_strongest_games_can_keep_their_moves() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    // The code of Re2-c2 holds a byte that is a line end.
    let pgn =
        format!("[White \"Ada\"] [FEN \"{fen}\"] O-O Rh2 Rf2 Rg2+ Rxg2 Kd7 Re2 Kd6 Rc2 -- Rc3 *");
    let options = TreeOptions::new().position(position(fen)).depth(1);
    for (keeps, moves) in [(false, 0), (true, 9)] {
        let tree = tree_of(&pgn, options.clone().keep_games(keeps));
        let game = tree.stats(tree.root()).top_games().next().unwrap();
        assert_eq!((game.player(Color::White), game.moves().len()), (Some("Ada"), moves));
        assert_eq!(game.start() == *tree.root(), keeps);
    }
}

#[test]
fn a_repertoire_leads_to_the_root_and_has_the_counts() {
    let pgn = games(&["e4 c5 Nf3 1-0", "e4 c5 Nf3 1/2-1/2", "e4 c5 Qh5 0-1", "d4 *"]);
    let game = tree_of(&pgn, TreeOptions::new().moves("e4 c5").unwrap()).to_repertoire().unwrap();
    let expected = "[Event \"Repertoire\"] [ECO \"B20\"] [Opening \"Sicilian Defense\"]
        1. e4 c5 {3 games, +1 =1 -1} 2. Nf3 {2 games, +1 =1 -0; B27 Sicilian Defense}
        (2. Qh5 {1 game, +0 =0 -1}) *";
    assert_eq!(game, expected.parse().unwrap());
}

#[test]
fn what_is_too_large_or_no_root_is_refused() {
    let pgn = games(&["e4 e5 *", "e4 e5 *", "d4 d5 *"]);
    let error = try_tree(&pgn, TreeOptions::new().max_size(3)).unwrap_err();
    assert_eq!(error.to_string(), "the tree has more than 3 moves");
    let error = tree_of(&pgn, TreeOptions::new()).walk_at_most(3).err().unwrap();
    assert!(matches!(error, TreeError::TooLargeToWrite { moves: 4, min_games: Some(2), .. }));
    let error = TreeOptions::new().moves("e4 e4").unwrap_err();
    assert_eq!(error.to_string(), "illegal move: 1... e4");
}

/// So many games that the builder sorts several times, and drops those that no move refers to.
#[test]
fn many_games_keep_their_counts_and_their_strongest() {
    let options = TreeOptions::new().jobs(2.try_into().unwrap());
    let read = |pgn: &str| options.read(&crate::records(pgn.as_bytes())[0]).unwrap().0;
    let plain = read("e4 e5 1-0");
    let mut builder = TreeBuilder::new(options.clone());
    for (name, reply) in [("Ada", "e5"), ("Bo", "c5"), ("Cy", "e5")] {
        (0..150_000).for_each(|_| assert!(builder.add(plain.clone()).unwrap()));
        builder.add(read(&format!("[White \"{name}\"] [WhiteElo \"9\"] e4 {reply} *"))).unwrap();
    }
    let tree = builder.finish().unwrap();
    assert_eq!(listing(&tree), ["1:e4 450003", "2:e5 450002", "2:c5 1"]);
    let names = tree.walk().flat_map(|branch| branch.mv.stats().top_games());
    let names: Vec<_> = names.filter_map(|game| game.player(Color::White)).collect();
    assert_eq!(names, ["Ada", "Bo", "Cy", "Ada", "Cy", "Bo"]);
}
