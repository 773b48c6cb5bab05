use tabiya_uci_protocol::UciMove;

/// The text of every move there is.
fn spellings() -> Vec<String> {
    let squares =
        || ('1'..='8').flat_map(|rank| ('a'..='h').map(move |file| format!("{file}{rank}")));
    let mut all = vec!["0000".to_string()];
    for to in squares() {
        all.extend("PNBRQK".chars().map(|piece| format!("{piece}@{to}")));
        for from in squares() {
            all.extend(
                ["", "p", "n", "b", "r", "q", "k"].map(|piece| format!("{from}{to}{piece}")),
            );
        }
    }
    all
}

#[test]
fn every_move_survives_parsing_and_each_conversion() {
    for text in spellings() {
        let m: UciMove = text.parse().unwrap();
        assert_eq!(m.to_string(), text);
        #[cfg(feature = "shakmaty")]
        {
            let theirs: tabiya_uci_protocol::shakmaty::uci::UciMove = m.into();
            assert_eq!((theirs.to_string(), UciMove::from(theirs)), (text.clone(), m));
        }
        #[cfg(feature = "types")]
        match (m.origin(), m.target(), m.dropped()) {
            (Some(from), Some(to), None) => {
                let piece = m.promotion().map_or(String::new(), |piece| piece.to_string());
                assert_eq!(format!("{from}{}{}{piece}", to.file, to.rank), text);
                assert_eq!(UciMove::new(from, to, m.promotion()), m);
            }
            (None, Some(to), Some(piece)) => {
                assert_eq!(format!("{piece}@{to}"), text.to_lowercase());
            }
            parts => assert!(parts == (None, None, None) && m.is_null()),
        }
    }
}

#[test]
fn one_byte_off_the_board_is_no_move() {
    for corner in [*b"a1a1", *b"h8h8"] {
        for (place, byte) in (0..4).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            let mut ascii = corner;
            ascii[place] = byte;
            let on_board = if place % 2 == 0 { b'a'..=b'h' } else { b'1'..=b'8' }.contains(&byte);
            assert_eq!(UciMove::from_ascii(&ascii).is_ok(), on_board, "{ascii:?}");
        }
    }
}
