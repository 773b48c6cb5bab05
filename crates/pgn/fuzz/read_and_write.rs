//! Any bytes: scanner and grammar agree, and whatever is read survives writing and reading again.

#![no_main]

use tabiya_pgn::{Clocks, Game, Reader, Record, internals};

fn records(mut reader: Reader<impl std::io::Read>) -> Vec<Record> {
    let (mut all, mut record) = (Vec::new(), Record::new());
    while !matches!(reader.read_record(&mut record), Ok(false)) {
        all.push(record.clone());
    }
    all
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    let scanned = records(Reader::new(std::io::Read::chain(head, tail)));
    let games: Vec<_> = scanned.iter().map(Record::to_game).collect();
    // The grammar is slow, and need not be compared with itself.
    if scanned.iter().any(internals::was_scanned) {
        let parsed = records(internals::grammar_only(Reader::new(bytes)));
        assert_eq!(scanned, parsed);
        for (game, parsed) in games.iter().zip(parsed) {
            if let (Ok(game), Ok(parsed)) = (game, parsed.replay()) {
                assert_eq!(game.warnings(), parsed.warnings());
            }
        }
    }

    let games = games.into_iter().filter_map(|it| it.map_or_else(|bad| bad.legal_part(), Some));
    let games: Vec<_> = games.collect();
    let text: String = games.iter().map(Game::to_string).collect();
    let again: Vec<_> = Reader::new(text.as_bytes()).games().map(Result::unwrap).collect();
    assert_eq!(again.iter().map(Game::to_string).collect::<String>(), text);
    assert!(again == games || text.contains('｝'));
    for game in &games {
        let mut clocks = Clocks::new(game.tags());
        for node in game.main_line() {
            _ = (clocks.after_node(node), node.score(), node.score_depth());
            _ = (node.arrows().count(), node.prose().count());
        }
    }
    _ = games.iter().map(|game| (game.tags().date(), game.tags().speed())).max_by_key(|it| it.0);
});
