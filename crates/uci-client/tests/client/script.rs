//! An engine that follows a script, in this process.

use std::{
    io::{self, BufRead, BufReader, PipeWriter, Write},
    sync::{Arc, Mutex, mpsc},
    time::Duration,
};

use tabiya_uci_client::{
    AnalysisRequest, Client, ClientBuilder, EngineError, History, InProcess, Limit, Timeouts,
    protocol::{Dialect, UciCommand, UciMove},
    shakmaty::{CastlingMode, Position},
};

const GREETING: &str = "A banner

id name Script 1
id author The tests
option name Hash type spin default 16 min 1 max 64
option name Threads type spin default 2 min 1 max 8
option name MultiPV type spin default 1 min 1 max 5
option name OwnBook type check default true
option name Ponder type check default false
option name UCI_Chess960 type check default false
option name Style type combo default Calm var Calm var Very Wild
option name Book File type string default
option name Clear Hash type button
uciok
";

/// A deadline that a test means to run into.
pub(crate) const SHORT: Duration = Duration::from_millis(50);

/// Gives the reply to a line, or `None` to leave it to the well-behaved default.
pub(crate) trait Script:
    FnMut(&str, &mut PipeWriter) -> Option<io::Result<()>> + Send + 'static
{
}
impl<F: FnMut(&str, &mut PipeWriter) -> Option<io::Result<()>> + Send + 'static> Script for F {}

/// Answers each command that starts with one of these prefixes with the text beside it.
pub(crate) fn replies<const N: usize>(table: [(&'static str, &'static str); N]) -> impl Script {
    move |line: &str, out: &mut PipeWriter| {
        let (_, reply) = table.iter().find(|(prefix, _)| line.starts_with(prefix))?;
        Some(out.write_all(reply.as_bytes()))
    }
}

/// By default it plays its first legal move: at once, or when an endless search is ended.
pub(crate) fn engine(mut script: impl Script) -> InProcess {
    let run = move |input, mut out: PipeWriter| {
        let (mut best, mut searching) = (UciMove::NULL, false);
        for line in BufReader::new(input).lines() {
            let line = line?;
            if let Some(written) = script(&line, &mut out) {
                written?;
                continue;
            }
            match UciCommand::parse(&line, Dialect::default()).unwrap() {
                UciCommand::Uci => out.write_all(GREETING.as_bytes())?,
                UciCommand::IsReady => writeln!(out, "readyok")?,
                UciCommand::Position(position) => {
                    let game = History::from_uci(&position, CastlingMode::Chess960).unwrap();
                    best = UciMove::from_move(
                        game.position().legal_moves()[0],
                        CastlingMode::Chess960,
                    );
                }
                UciCommand::Go(go) => {
                    writeln!(out, "info depth 1 score cp 5 pv {best}")?;
                    searching = go.infinite || go.ponder;
                    if !searching {
                        writeln!(out, "bestmove {best}")?;
                    }
                }
                UciCommand::Stop | UciCommand::PonderHit if searching => {
                    searching = false;
                    writeln!(out, "bestmove {best}")?;
                }
                UciCommand::Quit => break,
                _ => {}
            }
        }
        Ok(())
    };
    InProcess::spawn(run).unwrap()
}

pub(crate) fn start(script: impl Script) -> Client {
    Client::builder().connect(engine(script)).wait().unwrap()
}

pub(crate) fn impatient(
    change: fn(&mut Timeouts),
    script: impl Script,
) -> Result<Client, EngineError> {
    let mut timeouts = Timeouts::default();
    change(&mut timeouts);
    Client::builder().timeouts(timeouts).connect(engine(script)).wait()
}

/// A client, and a function that gives the lines sent since it was last called.
pub(crate) fn logged(builder: ClientBuilder) -> (Client, impl Fn() -> String) {
    let sent = Arc::new(Mutex::new(Vec::new()));
    let log = sent.clone();
    let builder = builder.log(move |line| {
        log.lock().unwrap().extend(line.to_string().strip_prefix("> ").map(String::from));
    });
    let client = builder.connect(engine(replies([]))).wait().unwrap();
    (client, move || std::mem::take(&mut *sent.lock().unwrap()).join("; "))
}

/// A well-behaved client, and a message for each `go` that reaches its engine.
pub(crate) fn watched() -> (Client, mpsc::Receiver<()>) {
    let (sender, began) = mpsc::channel();
    let client = start(move |line: &str, _: &mut PipeWriter| {
        let _ = line.starts_with("go infinite").then(|| sender.send(()));
        None
    });
    (client, began)
}

pub(crate) fn request(limit: Limit) -> AnalysisRequest {
    AnalysisRequest::new(History::default(), limit)
}
