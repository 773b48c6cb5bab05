//! Real files that cannot ship with the project.

use std::path::PathBuf;

use tabiya_pgn::{Game, internals};

use crate::{assert_routes_agree, files, games};

fn shared(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set")).join(folder)
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn the_corpus_is_clean_and_scanned() {
    let corpus = files(&shared("corpus"));
    assert_eq!(corpus.len(), 3);
    for ((name, bytes), count) in corpus.into_iter().zip([5989, 200, 1437]) {
        assert_eq!(assert_routes_agree(&bytes, 50_000, usize::MAX).len(), count);
        let records = crate::records(tabiya_pgn::Reader::new(&bytes[..]), 1);
        let scanned =
            records.iter().filter(|item| item.0.as_ref().is_some_and(internals::was_scanned));
        assert!(scanned.count() * 100 >= count * 99, "{name}");
        for game in games(&bytes) {
            let game = game.unwrap();
            assert_eq!(game.warnings(), [], "{name}");
            assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
        }
    }
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn wild_files_give_their_counts() {
    let table = std::fs::read_to_string(shared("pgn/wild/expected.tsv")).unwrap();
    let wild = files(&shared("pgn/wild"));
    assert_eq!(wild.len(), table.lines().count() - 1);
    for (name, bytes) in wild {
        assert_routes_agree(&bytes, 100, usize::MAX);
        let games: Vec<_> = games(&bytes).into_iter().map(Result::unwrap).collect();
        let plies: usize = games.iter().map(|game| game.main_line().count()).sum();
        let row = format!("{name}.pgn\t{}\t{plies}\t", games.len());
        assert!(table.contains(&row), "{row}");
    }
}
