use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use tabiya_uci_protocol::{Dialect, Go, UciCommand, UciResponse};

fn stored<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: T) -> String {
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    json + "\n"
}

#[test]
fn forms() {
    let commands = "uci,debug on,isready,setoption name Hash value 1,register name A code B,\
        ucinewgame,position fen F moves e2e4 Q@f7 0000,go wtime 1500 depth 2 searchmoves a7a8q,stop,\
        ponderhit,quit";
    let responses = "id name A,id author B,uciok,readyok,bestmove e2e4 ponder e7e5,bestmove ??,\
        copyprotection ok,registration error,option name A type check default true,\
        option name A type spin default 1 min 0 max 2,option name A type combo default x var x,\
        option name A type button,option name A type string default x,\
        info eps 1 nps x score mate 0 lowerbound wdl 1 2 3 time 5 currline 1 e2e4 pv d2d4";
    let mut all = stored(Dialect::default()) + &stored(UciCommand::Bench(Go::new()));
    all.extend(commands.split(',').map(|line| stored(crate::command(line).unwrap())));
    all.extend(responses.split(',').map(|line| stored(line.parse::<UciResponse>().unwrap())));
    insta::assert_snapshot!(all);
}

#[cfg(feature = "types")]
#[test]
fn forms_of_types() {
    use tabiya_uci_protocol::types::{Piece, Square};
    let both = (Square::from_index(12), Piece::Knight);
    assert_eq!(stored(both), "[{\"file\":\"e\",\"rank\":\"2\"},\"n\"]\n");
}
