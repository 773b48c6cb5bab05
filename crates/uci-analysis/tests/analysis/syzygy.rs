use std::{env, fs, path::PathBuf};

use tabiya_uci_analysis::{
    TablebaseError, Tablebases,
    shakmaty::{CastlingMode, Chess, fen::Fen},
};

fn shared() -> PathBuf {
    PathBuf::from(env::var_os("TABIYA_SHARED").unwrap()).join("syzygy")
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

fn outcome(tables: &Tablebases, fen: &str) -> String {
    tables.outcome(&position(fen)).unwrap().map_or("?".into(), |outcome| outcome.to_string())
}

#[test]
fn a_folder_without_sound_tables_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = || Tablebases::open(folder.path()).unwrap_err();
    fs::write(folder.path().join("README.txt"), "tables").unwrap();
    assert_eq!(error(), TablebaseError::NoTables(folder.path().into()));

    let table = folder.path().join("KRvK.rtbw");
    for size in [0, 100, 80] {
        fs::write(&table, vec![0; size]).unwrap();
        assert_eq!(error(), TablebaseError::Damaged(table.clone()));
    }
    let missing = Tablebases::open(folder.path().join("none")).unwrap_err();
    assert!(matches!(missing, TablebaseError::Unreadable { .. }), "{missing}");
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn outcomes_mind_the_fifty_move_rule() {
    let tables = Tablebases::open(shared()).unwrap();
    assert!(tables.has_distances());
    for (fen, expected) in [
        ("8/8/4k3/8/8/4K3/4P3/8 w - - 0 1", "1-0"),
        ("8/8/3k4/8/3KP3/8/8/8 b - - 0 2", "1/2-1/2"),
        ("8/8/8/4K3/8/8/8/r3k3 w - - 10 80", "0-1"),
        ("8/8/8/4K3/8/8/8/r3k3 w - - 90 80", "1/2-1/2"),
        ("k7/8/1K6/8/8/8/8/7R w - - 98 80", "1-0"),
        ("k6R/8/1K6/8/8/8/8/8 b - - 100 80", "1-0"),
        ("8/8/8/4K3/8/8/8/4k3 w - - 0 1", "1/2-1/2"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "?"),
        ("4k3/R7/1r6/3KP3/8/8/8/8 b - - 0 1", "?"),
    ] {
        assert_eq!(outcome(&tables, fen), expected, "{fen}");
    }
    let best = tables.best_move(&position("k7/8/1K6/8/8/8/8/7R w - - 0 1")).unwrap().unwrap();
    assert_eq!(best.to_uci(CastlingMode::Standard).to_string(), "h1h8");
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn damage_inside_a_table_is_an_error_and_never_a_wrong_result() {
    let sound = Tablebases::open(shared()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in ["KQvK.rtbw", "KRvK.rtbw", "KBvK.rtbw", "KNvK.rtbw", "KPvK.rtbw"] {
        let mut bytes = fs::read(shared().join(name)).unwrap();
        if name == "KPvK.rtbw" {
            bytes[5000..7000].fill(0x55);
        }
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let damaged = Tablebases::open(folder.path()).unwrap();
    assert!(!damaged.has_distances());
    let mut errors = 0;
    for pawn in ["P7", "1P6", "2P5", "3P4"] {
        for king in ["k7", "2k5", "4k3", "7k"] {
            for turn in ["w", "b"] {
                let position = position(&format!("8/{king}/8/8/{pawn}/8/2K5/8 {turn} - - 0 1"));
                match damaged.outcome(&position) {
                    Ok(outcome) => assert_eq!(outcome, sound.outcome(&position).unwrap()),
                    Err(_) => errors += 1,
                }
            }
        }
    }
    assert!(errors > 0);
}
