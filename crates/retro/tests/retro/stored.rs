use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use tabiya_retro::{RetroPosition, Rules, Stock, UnMove, shakmaty::ByColor};

use crate::unmove;

fn assert_stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn forms_never_change() {
    assert_stored(unmove("UNe8d7"), r#""UNe8d7""#);
    assert_stored(
        ["e4e2", "Pe4d3", "Ue8e7", "URe8d7", "Ed6e5"].map(|text| unmove(text).kind()),
        r#"["normal",{"uncapture":"pawn"},{"unpromotion":null},{"unpromotion":"rook"},"en_passant"]"#,
    );
    assert_stored(
        crate::position("4k3/8/8/8/3pP3/8/8/4K2R b K e3"),
        r#"{"fen":"4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 1","en_passant_unknown":false,"rules":"exact","stocks":null}"#,
    );
    let white = Stock { pawns: 1, knights: 2, bishops: 3, rooks: 4, queens: 5, unpromotions: 6 };
    assert_stored(
        RetroPosition::from_fen("R3k2R/8/8/8/8/8/8/4K3 b", Rules::Lenient)
            .unwrap()
            .with_unknown_en_passant()
            .with_stocks(ByColor { white, black: Stock::default() }),
        concat!(
            r#"{"fen":"R3k2R/8/8/8/8/8/8/4K3 b - - 0 1","en_passant_unknown":true,"rules":"lenient","stocks":{"#,
            r#""white":{"pawns":1,"knights":2,"bishops":3,"rooks":4,"queens":5,"unpromotions":6},"#,
            r#""black":{"pawns":0,"knights":0,"bishops":0,"rooks":0,"queens":0,"unpromotions":0}}}"#,
        ),
    );
}

#[test]
fn bad_values_are_refused() {
    assert!(serde_json::from_str::<UnMove>(r#""Ke1e2""#).is_err());
    let json = r#"{"fen":"8/8/8/8/8/8/8/8 w","en_passant_unknown":false,"rules":"exact"}"#;
    let error = serde_json::from_str::<RetroPosition>(json).unwrap_err();
    assert!(error.to_string().contains("empty board"));
}
