use std::time::Duration;

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use tabiya_uci_protocol::{
    BestMove, Bound, CheckStatus, CurrLine, Dialect, Go, ParseError, Register, Score, SetOption,
    UciCommand, UciInfo, UciMove, UciOption, UciPosition, UciResponse, Wdl,
};

fn uci_move() -> impl Strategy<Value = UciMove> {
    "([a-h][1-8]){2}[pnbrqk]?|([a-h][1-8]){2}|[PNBRQK]@[a-h][1-8]|0000"
        .prop_map(|m| m.parse().unwrap())
}

fn moves() -> impl Strategy<Value = Vec<UciMove>> {
    vec(uci_move(), 0..4)
}

fn maybe<T: Arbitrary>() -> impl Strategy<Value = Option<T>> {
    any::<Option<T>>()
}

fn time() -> impl Strategy<Value = Option<Duration>> {
    maybe::<u64>().prop_map(|millis| millis.map(Duration::from_millis))
}

/// Words that are no keywords, since UCI has no quoting.
const NAME: &str = "[A-Z][a-zé/_-]{0,5}( [A-Z0-9(][a-z)]{0,5}){0,2}";
/// Text that runs to the end of its line, so that keywords do it no harm.
const TEXT: &str = "((value|name|pv|[!-~é]{1,5})[ \t]{1,2}){0,3}[a-z♞]{1,3}|";

fn go() -> impl Strategy<Value = Go> {
    let counts = [maybe::<u32>(), maybe(), maybe(), maybe()];
    let times = [time(), time(), time(), time(), time()];
    (times, counts, maybe(), any::<[bool; 2]>(), moves()).prop_map(
        |(times, counts, nodes, flags, moves)| {
            let mut go = Go::new().searchmoves(moves);
            [go.wtime, go.btime, go.winc, go.binc, go.movetime] = times;
            [go.movestogo, go.depth, go.mate, go.perft] = counts;
            (go.nodes, [go.ponder, go.infinite]) = (nodes, flags);
            go
        },
    )
}

fn command(
    name: BoxedStrategy<String>,
    text: BoxedStrategy<String>,
) -> impl Strategy<Value = UciCommand> {
    use UciCommand::{Bench, Debug, IsReady, PonderHit, Quit, Stop, Uci, UciNewGame};
    let register = [option::of(name.clone()), option::of(name.clone())].prop_map(|words| {
        let mut register = Register::later();
        [register.name, register.code] = words;
        register.into()
    });
    prop_oneof![
        select(vec![Uci, Debug(true), Debug(false), IsReady, UciNewGame, Stop, PonderHit, Quit]),
        (name.clone(), text).prop_map(|(name, value)| SetOption::new(name, value).into()),
        name.clone().prop_map(|name| SetOption::button(name).into()),
        register,
        (name, moves()).prop_map(|(fen, moves)| UciPosition::fen(fen).moves(moves).into()),
        moves().prop_map(|moves| UciPosition::startpos().moves(moves).into()),
        go().prop_map(UciCommand::Go),
        go().prop_map(Bench),
    ]
}

fn info(text: BoxedStrategy<String>) -> impl Strategy<Value = UciInfo> {
    let score = prop_oneof![
        any::<i32>().prop_map(Score::Cp),
        (1_u32..).prop_map(Score::Mate),
        prop_oneof![Just(0), any::<u32>()].prop_map(Score::Mated),
    ];
    let bound = select(vec![None, Some(Bound::Lower), Some(Bound::Upper)]);
    let numbers =
        (any::<[Option<u32>; 7]>(), any::<[Option<u64>; 4]>(), time(), maybe::<[u32; 3]>());
    let lines = ([moves(), moves()], option::of(uci_move()), option::of((maybe(), moves())));
    let rest = (option::of(score), bound, option::of(text), "(eps [0-9])?", "(time x)?");
    (numbers, lines, rest).prop_map(
        |((small, large, time, wdl), (lists, currmove, current), rest)| {
            let mut i = UciInfo::new();
            [
                i.depth,
                i.seldepth,
                i.multipv,
                i.movesleft,
                i.hashfull,
                i.cpuload,
                i.currmovenumber,
            ] = small;
            [i.nodes, i.nps, i.tbhits, i.sbhits] = large;
            ([i.pv, i.refutation], i.currmove, i.time) = (lists, currmove, time);
            (i.score, i.bound, i.string, i.unknown, i.broken) = rest;
            i.wdl = wdl.map(|[win, draw, loss]| Wdl { win, draw, loss });
            i.currline = current.map(|(cpu, moves)| match cpu {
                Some(cpu) => CurrLine::new(moves).cpu(cpu),
                None => CurrLine::new(moves),
            });
            i
        },
    )
}

fn response(
    name: BoxedStrategy<String>,
    text: BoxedStrategy<String>,
) -> impl Strategy<Value = UciResponse> {
    use UciResponse::{CopyProtection, IdAuthor, IdName, ReadyOk, Registration, UciOk};
    let status = || select(vec![CheckStatus::Checking, CheckStatus::Ok, CheckStatus::Error]);
    let choice = prop_oneof![name.clone(), Just(String::new())];
    let option = prop_oneof![
        (name.clone(), any::<bool>()).prop_map(|(name, on)| UciOption::check(name, on)),
        (name.clone(), any::<[i64; 3]>()).prop_map(|(name, [a, b, c])| UciOption::spin(
            name,
            a,
            b..=c
        )),
        (name.clone(), choice.clone(), vec(choice, 0..3))
            .prop_map(|(name, a, b)| UciOption::combo(name, a, b)),
        (name.clone(), text.clone()).prop_map(|(name, text)| UciOption::string(name, text)),
        name.prop_map(UciOption::button),
    ];
    prop_oneof![
        1 => select(vec![UciOk, ReadyOk]),
        1 => prop_oneof![text.clone().prop_map(IdName), text.clone().prop_map(IdAuthor)],
        1 => prop_oneof![status().prop_map(CopyProtection), status().prop_map(Registration)],
        1 => (uci_move(), option::of(uci_move())).prop_map(|(a, b)| BestMove::new(a).ponder(b).into()),
        3 => option.prop_map_into(),
        4 => info(text).prop_map_into(),
    ]
}

/// Lines that get deep into the parsers, as random bytes never do.
fn soup() -> impl Strategy<Value = Vec<u8>> {
    let starts = "info,info,option name,option name x type,bestmove,id,go,bench,position,setoption,register,";
    let words = "name value type spin combo check string default min max var code later fen startpos \
        moves depth time wtime searchmoves perft score cp mate wdl lowerbound pv currline currmove \
        refutation ponder e2e4 a7a8Q Q@f7 0000 (none) 0 7 -3 +5 1.5 - 99999999999999999999 é <empty>";
    let word = prop_oneof![
        9 => select(words.split(' ').collect::<Vec<_>>()).prop_map(Vec::from),
        1 => vec(any::<u8>(), 0..4),
    ];
    (select(starts.split(',').collect::<Vec<_>>()), vec(word, 0..10))
        .prop_map(|(start, words)| [start.into(), words.join(&b' ')].join(&b' '))
}

fn hostile() -> BoxedStrategy<String> {
    "([\r\n\0\x0b\x0c\u{85}\u{2028}]|quit|.){0,6}".boxed()
}

fn every_extension() -> Dialect {
    let mut dialect = Dialect::default();
    (dialect.parse_bench, dialect.parse_go_perft, dialect.err_on_unused_input) = (true, true, true);
    dialect
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn commands_survive_printing(command in command(NAME.boxed(), TEXT.boxed())) {
        prop_assert_eq!(UciCommand::parse(&command.to_string(), every_extension()), Ok(command));
    }

    #[test]
    fn responses_survive_printing(response in response(NAME.boxed(), TEXT.boxed())) {
        prop_assert_eq!(response.to_string().parse(), Ok(response));
    }

    #[test]
    fn no_text_makes_a_second_line(
        command in command(hostile(), hostile()),
        response in response(hostile(), hostile()),
    ) {
        let breaks = |c: char| c.is_control() && c != '\t' || c == '\u{2028}';
        let printed = format!("{command}{response}");
        prop_assert!(!printed.contains(breaks));
    }
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn no_bytes_panic_and_what_parses_survives_printing(
        line in prop_oneof![9 => soup(), 1 => vec(any::<u8>(), 0..40)],
    ) {
        let text = String::from_utf8_lossy(&line);
        let is_located = |error: &ParseError| {
            text.chars().skip(error.column() - 1).collect::<String>().starts_with(error.token())
        };
        // The printer turns these into blanks, on purpose.
        let kept = !text.contains(char::is_control);
        for dialect in [Dialect::default(), every_extension()] {
            match UciCommand::from_bytes(&line, dialect) {
                Ok(read) if kept => prop_assert_eq!(UciCommand::parse(&read.to_string(), dialect), Ok(read)),
                Ok(_) => {}
                Err(error) => prop_assert!(is_located(&error)),
            }
        }
        match UciResponse::from_bytes(&line) {
            Ok(read) if kept => prop_assert_eq!(read.to_string().parse(), Ok(read)),
            Ok(_) => {}
            Err(error) => prop_assert!(is_located(&error)),
        }
    }
}
