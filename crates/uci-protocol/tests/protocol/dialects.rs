use std::time::Duration;

use tabiya_uci_protocol::{Dialect, Go, ParseErrorKind, UciCommand, UciPosition};

use crate::{command, moves};

/// Checks a line with a switch on and off, and that `str::parse` follows the Cargo feature.
macro_rules! switch {
    ($field:ident, $feature:literal, $($line:expr => $off:expr, $on:expr;)*) => {
        #[test]
        fn $field() {
            let mut dialect = Dialect::default();
            dialect.$field = true;
            $(
                let (off, on) = (command($line), UciCommand::parse($line, dialect));
                assert_eq!(off.clone().map_err(|error| error.kind()), $off, "{}", $line);
                assert_eq!(on.clone().map_err(|error| error.kind()), $on, "{}", $line);
                assert_eq!($line.parse(), if cfg!(feature = $feature) { on } else { off });
            )*
        }
    };
}

type Read = Result<UciCommand, ParseErrorKind>;

const BAD: Read = Err(ParseErrorKind::BadArgument);
const UNKNOWN: Read = Err(ParseErrorKind::UnknownCommand);
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn played(list: &str) -> Read {
    Ok(UciPosition::startpos().moves(moves(list)).into())
}

switch! { parse_go_perft, "parse-go-perft",
    "go perft 5" => BAD, Ok(Go::new().perft(5).into());
    "go perft" => BAD, Err(ParseErrorKind::MissingArgument);
}

switch! { parse_bench, "parse-bench",
    "bench" => UNKNOWN, Ok(UciCommand::Bench(Go::new()));
    "bench depth 7" => UNKNOWN, Ok(UciCommand::Bench(Go::new().depth(7)));
}

switch! { parse_position_kiwipete, "parse-position-kiwipete",
    "position kiwipete" => BAD, Ok(UciPosition::fen(KIWIPETE).into());
    "position kiwipete moves e1g1" => BAD, Ok(UciPosition::fen(KIWIPETE).moves(moves("e1g1")).into());
}

switch! { validate_promotion_moves, "validate-promotion-moves",
    "position startpos moves e2e4p" => played("e2e4p"), BAD;
    "position startpos moves e7e8k" => played("e7e8k"), BAD;
    "position startpos moves e6e8q" => played("e6e8q"), BAD;
    "position startpos moves e2e8q" => played("e2e8q"), BAD;
    "position startpos moves e7d8n a2a1Q 0000" => played("e7d8n a2a1q 0000"), played("e7d8n a2a1q 0000");
    "go searchmoves e2e4q" => Ok(Go::new().searchmoves(moves("e2e4q")).into()), BAD;
}

switch! { clamp_negatives, "clamp-negatives",
    "go wtime -80" => BAD, Ok(Go::new().wtime(Duration::ZERO).into());
    "go movetime -42" => BAD, Ok(Go::new().movetime(Duration::ZERO).into());
    "go depth -99999999999999999999999 nodes 7" => BAD, Ok(Go::new().depth(0).nodes(7).into());
    "go depth -" => BAD, BAD;
}

switch! { err_on_unused_input, "err-on-unused-input",
    "debug on joho" => Ok(UciCommand::Debug(true)), Err(ParseErrorKind::UnusedInput);
    "go depth 3 joho" => Ok(Go::new().depth(3).into()), Err(ParseErrorKind::UnusedInput);
    "joho debug on \r\n" => Ok(UciCommand::Debug(true)), Ok(UciCommand::Debug(true));
    "debug joho on" => BAD, BAD;
}
