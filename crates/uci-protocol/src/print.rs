//! Printing messages, in the order and spelling that the most engines and GUIs accept.

use core::{
    fmt::{self, Display, Formatter, Write},
    time::Duration,
};

use crate::{
    BestMove, Bound, CheckStatus, Go, OptionKind, Register, Score, SetOption, UciCommand, UciInfo,
    UciMove, UciOption, UciPosition, UciResponse, parse::EMPTY,
};

/// A user's text. Whatever some reader might take for the end of a line becomes a blank.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let breaks = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
        self.0.chars().try_for_each(|c| f.write_char(if breaks(c) { ' ' } else { c }))
    }
}

fn marked(text: &str) -> Text<'_> {
    Text(if text.is_empty() { EMPTY } else { text })
}

fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

fn field(f: &mut Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

fn flag(f: &mut Formatter<'_>, name: Option<&str>) -> fmt::Result {
    name.filter(|name| !name.is_empty()).map_or(Ok(()), |name| write!(f, " {}", Text(name)))
}

fn moves(f: &mut Formatter<'_>, name: &str, moves: &[UciMove]) -> fmt::Result {
    flag(f, (!moves.is_empty()).then_some(name))?;
    moves.iter().try_for_each(|m| write!(f, " {m}"))
}

impl Display for UciCommand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uci => f.write_str("uci"),
            Self::Debug(on) => f.write_str(if *on { "debug on" } else { "debug off" }),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption(option) => option.fmt(f),
            Self::Register(register) => register.fmt(f),
            Self::UciNewGame => f.write_str("ucinewgame"),
            Self::Position(position) => position.fmt(f),
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Quit => f.write_str("quit"),
            Self::Bench(go) => limits(f, "bench", go),
        }
    }
}

impl Display for SetOption {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "setoption name {}", Text(&self.name))?;
        // An empty value keeps its blank, which some engines look for. `<empty>` will not do:
        // Stockfish 15 takes it for the name of a file.
        field(f, "value", self.value.as_deref().map(Text))
    }
}

impl Display for Register {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("register")?;
        flag(f, (*self == Self::later()).then_some("later"))?;
        field(f, "name", self.name.as_deref().map(Text))?;
        field(f, "code", self.code.as_deref().map(Text))
    }
}

impl Display for UciPosition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.fen {
            Some(fen) => write!(f, "position fen {}", Text(fen))?,
            None => f.write_str("position startpos")?,
        }
        moves(f, "moves", &self.moves)
    }
}

impl Display for Go {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        limits(f, "go", self)
    }
}

fn limits(f: &mut Formatter<'_>, command: &str, go: &Go) -> fmt::Result {
    let time = |time: Option<Duration>| time.map(|t| millis(t).max((!t.is_zero()).into()));
    f.write_str(command)?;
    flag(f, go.ponder.then_some("ponder"))?;
    field(f, "wtime", time(go.wtime))?;
    field(f, "btime", time(go.btime))?;
    field(f, "winc", time(go.winc))?;
    field(f, "binc", time(go.binc))?;
    field(f, "movestogo", go.movestogo)?;
    field(f, "depth", go.depth)?;
    field(f, "nodes", go.nodes)?;
    field(f, "mate", go.mate)?;
    field(f, "movetime", time(go.movetime))?;
    flag(f, go.infinite.then_some("infinite"))?;
    field(f, "perft", go.perft)?;
    // Stockfish takes all that follows `searchmoves` for moves.
    moves(f, "searchmoves", &go.searchmoves)
}

impl Display for UciResponse {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::IdName(name) => write!(f, "id name {}", Text(name)),
            Self::IdAuthor(author) => write!(f, "id author {}", Text(author)),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::BestMove(best) => best.fmt(f),
            Self::CopyProtection(status) => write!(f, "copyprotection {status}"),
            Self::Registration(status) => write!(f, "registration {status}"),
            Self::Option(option) => option.fmt(f),
            Self::Info(info) => info.fmt(f),
        }
    }
}

impl Display for CheckStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checking => "checking",
            Self::Ok => "ok",
            Self::Error => "error",
        })
    }
}

impl Display for BestMove {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("bestmove")?;
        let Some(best) = self.best else {
            return flag(f, self.unreadable.as_deref().or(Some("0000")));
        };
        write!(f, " {best}")?;
        field(f, "ponder", self.ponder)
    }
}

impl Display for UciOption {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", Text(&self.name))?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {}", marked(default))?;
                choices.iter().try_for_each(|choice| write!(f, " var {}", marked(choice)))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String { default } => write!(f, "string default {}", marked(default)),
        }
    }
}

impl Display for UciInfo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        // Only here, and in this order, can no stray token be taken for a value or a move.
        flag(f, Some(&self.unknown))?;
        flag(f, Some(&self.broken))?;
        field(f, "depth", self.depth)?;
        field(f, "seldepth", self.seldepth)?;
        field(f, "multipv", self.multipv)?;
        match self.score {
            Some(Score::Cp(cp)) => write!(f, " score cp {cp}")?,
            Some(Score::Mate(moves)) => write!(f, " score mate {}", moves.max(1))?,
            Some(Score::Mated(moves)) => write!(f, " score mate {}", -i64::from(moves))?,
            None => {}
        }
        flag(f, self.bound.map(|b| if b == Bound::Lower { "lowerbound" } else { "upperbound" }))?;
        if let Some(wdl) = self.wdl {
            write!(f, " wdl {} {} {}", wdl.win, wdl.draw, wdl.loss)?;
        }
        field(f, "movesleft", self.movesleft)?;
        field(f, "nodes", self.nodes)?;
        field(f, "nps", self.nps)?;
        field(f, "hashfull", self.hashfull)?;
        field(f, "tbhits", self.tbhits)?;
        field(f, "sbhits", self.sbhits)?;
        field(f, "cpuload", self.cpuload)?;
        field(f, "time", self.time.map(millis))?;
        field(f, "currmove", self.currmove)?;
        field(f, "currmovenumber", self.currmovenumber)?;
        moves(f, "refutation", &self.refutation)?;
        if let Some(line) = &self.currline {
            f.write_str(" currline")?;
            line.cpu.map_or(Ok(()), |cpu| write!(f, " {cpu}"))?;
            moves(f, "", &line.moves)?;
        }
        // Some GUIs read no further than `pv`, and `string` takes the rest of the line.
        moves(f, "pv", &self.pv)?;
        flag(f, self.string.as_ref().map(|_| "string"))?;
        flag(f, self.string.as_deref())
    }
}
