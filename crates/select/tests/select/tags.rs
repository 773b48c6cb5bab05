use tabiya_select::pgn::WarningKind;

use crate::{Files, assert_chosen};

#[test]
fn ratings_dates_results_controls_and_codes() {
    let games = [
        r#"[WhiteElo "2000"] [BlackElo "1800"] [Date "2024.02.29"] [ECO "B20"] [TimeControl "180+2"] 1-0"#,
        r#"[WhiteElo "2100"] [BlackElo "2200"] [Date "2024.??.??"] [ECO "c00a"] [TimeControl "60"] 1/2-1/2"#,
        r#"[WhiteElo "2100"] [UTCDate "2023.12.31"] [Result "0-1"] [TimeControl "-"] 0-1"#,
        "1. d4 *",
    ];
    assert_chosen(
        &games,
        &[
            ("", "1234"),
            ("min-rating 1900", "2"),
            ("min-rating 1800|max-rating 2000", "1"),
            ("since 2024-01-01|until 2024", "12"),
            ("since 2024.02", "1"),
            ("until 2024-02", "13"),
            ("result draw|result *", "24"),
            ("time-control Blitz", "1"),
            ("time-control 60+0|time-control -", "23"),
            ("eco b", "1"),
            ("eco B21-C", "2"),
            ("eco b|invert", "234"),
        ],
    );
}

#[test]
fn a_daily_game_is_only_correspondence() {
    let games = ["1/86400", "1/259200", "5400+30"].map(|it| format!("[TimeControl \"{it}\"] *"));
    assert_chosen(
        &games.each_ref().map(String::as_str),
        &[("time-control correspondence", "12"), ("time-control classical", "3")],
    );
}

#[test]
fn text_tests() {
    let games = [
        r#"[Event "Spring Open"] [Note "=1+1"] *"#,
        r#"[Event "ÉTÉ"] [Note ""] *"#,
        r#"[Event "Club"] [Note "a"] [Note "b"] *"#,
        r#"[Site "x>y"] *"#,
    ];
    assert_chosen(
        &games,
        &[
            ("tag event", "123"),
            ("tag Event~OPEN", "1"),
            ("tag Event=été|tag Event=club", "23"),
            ("tag Event = Club", "3"),
            ("tag Event!=club", "12"),
            ("tag Event!=club|tag Event!=été", "1"),
            ("tag Event|tag Note=", "2"),
            ("tag Note=b", "3"),
            ("tag Note!=b", "12"),
            ("tag Note~=1", "1"),
            ("tag Note==1+1", "1"),
            ("tag Site=x>y", "4"),
        ],
    );
}

#[test]
fn comparisons() {
    let games = [
        r#"[WhiteElo "2000"] [Diff "+6"] [Date "2024.03.05"] [UTCTime "09:30:00"] *"#,
        r#"[WhiteElo "2150?"] [Diff "-10"] [Date "2024.??.??"] [UTCTime "21:00:01"] *"#,
        r#"[WhiteElo "950"] [Diff "0.5"] [Date "2025.01.01"] *"#,
        r#"[WhiteElo "?"] [Diff "nan"] [Date "????.??.??"] *"#,
        r#"[WhiteElo "0"] *"#,
    ];
    assert_chosen(
        &games,
        &[
            ("tag WhiteElo>2000", "2"),
            ("tag WhiteElo >= 2000", "12"),
            ("tag WhiteElo<2000", "3"),
            ("tag whiteelo<=2000", "13"),
            ("tag WhiteElo>1000|tag WhiteElo<2100", "1"),
            ("tag WhiteElo!=2000", "2345"),
            ("tag Diff>0", "13"),
            ("tag Diff<-9.5", "2"),
            ("tag Date>=2024", "123"),
            ("tag Date>2024", "3"),
            ("tag Date<=2024", "12"),
            ("tag Date<2024-03-06", "1"),
            ("tag Date<2024-03", ""),
            ("tag UTCTime>21:00", "2"),
        ],
    );
}

#[test]
fn a_date_that_a_filter_cannot_read_is_a_warning() {
    let dates = ["03/04/2024", "????.??.??", "", "2024.05.01", "spring"];
    let text = dates.map(|date| format!("[Date \"{date}\"]\n\n1. e4 *\n\n")).concat();
    let files = Files::new(&[&text, "[Date \"x\"] [UTCDate \"2024.05.02\"] 1. e4 *"]);
    let warned = |flags| {
        let warnings = files.select(flags, 1).flat_map(|entry| entry.unwrap().warnings);
        warnings.map(|it| (it.kind(), it.location().line)).collect::<Vec<_>>()
    };
    let kind = WarningKind::UnreadableDate;
    assert_eq!(warned("since 2024-04"), [(kind, 1), (kind, 17)]);
    assert_eq!(warned("tag Date>2020"), [(kind, 1), (kind, 17)]);
    assert_eq!(warned("min-rating 1"), []);
    assert_eq!(files.chosen("since 2024-04"), [4, 6]);
}
