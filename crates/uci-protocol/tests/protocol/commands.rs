use std::time::Duration;

use tabiya_uci_protocol::{Dialect, Go, Register, SetOption, UciCommand, UciPosition};

use crate::{command, moves};

#[test]
fn each_limit_of_go_lands_in_its_own_field() {
    let line = "go ponder wtime 1 btime 2 winc 3 binc 4 movestogo 5 depth 300 nodes 5000000000 \
                mate 8 movetime 9 infinite searchmoves e2e4 a7a8q";
    let ms = Duration::from_millis;
    let go = Go::new().wtime(ms(1)).btime(ms(2)).winc(ms(3)).binc(ms(4)).movestogo(5).depth(300);
    let go = go.nodes(5_000_000_000).mate(8).movetime(ms(9)).ponder().infinite();
    let go = go.searchmoves(moves("e2e4 a7a8q"));
    assert_eq!(go.to_string(), line);
    assert_eq!(command(line), Ok(go.into()));
}

#[test]
fn a_short_time_does_not_print_as_no_limit() {
    assert_eq!(Go::new().movetime(Duration::from_micros(1)).to_string(), "go movetime 1");
    let longest = Go::new().movetime(Duration::MAX).to_string();
    assert_eq!(command(&longest).unwrap().to_string(), longest);
}

#[test]
fn odd_lines_that_have_a_meaning() {
    for (line, meaning) in [
        ("\u{feff}uci", UciCommand::Uci),
        ("go joho", Go::new().into()),
        ("go depth 4 turbo 9", Go::new().depth(4).into()),
        ("position startpos joho", UciPosition::startpos().into()),
        (
            "position startpos moves e2e4  Q@f7\te7e5",
            UciPosition::startpos().moves(moves("e2e4 Q@f7 e7e5")).into(),
        ),
        ("setoption name name value value", SetOption::new("name", "value").into()),
        ("setoption name Book value <empty>", SetOption::new("Book", "").into()),
        ("setoption name Book", SetOption::button("Book").into()),
        ("register code 12 name Ada  King", Register::new("Ada King", "12").into()),
    ] {
        assert_eq!(command(line), Ok(meaning), "{line:?}");
    }
    let latin = UciCommand::from_bytes(b"setoption name Path value caf\xe9", Dialect::default());
    assert_eq!(latin, Ok(SetOption::new("Path", "caf\u{fffd}").into()));
}

#[test]
fn errors_name_the_token_and_its_column() {
    let long = format!("go depth {}", "x".repeat(100));
    let lines = [
        "",
        "  flip board",
        "ucinewgames",
        "debug",
        "débogue debug peut-être",
        "setoption name value 3",
        "register now",
        "register name",
        "position",
        "position startpos e2e4",
        "position startpos joho moves",
        "position startpos moves e2e4 e7e5x g1f3",
        "position startpos moves e2e4 go",
        "go depth",
        "go depth 4294967296",
        "go nodes 18446744073709551616",
        "go wtime -80",
        "go movetime 1.5",
        "go dept 5",
        "go depth 5 perft 3",
        "go searchmoves e2e4 e2e9 depth 3",
        &long,
    ];
    let describe = |line: &str| {
        let error = command(line).unwrap_err();
        let rest: String = line.chars().skip(error.column() - 1).collect();
        assert_eq!(rest.split(' ').next(), Some(error.token()));
        format!("{line:?}\n    {:?}: {error}\n", error.kind())
    };
    insta::assert_snapshot!(lines.map(describe).concat());
}
