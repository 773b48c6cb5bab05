//! Runs a server over pipes around an engine that does what each test tells it.
//! Nothing here depends on how fast the machine is.

mod input;
mod options;
mod searching;
mod time;

use std::{
    io::{self, BufRead, BufReader, PipeWriter, Write},
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::Duration,
};

use tabiya_uci_server::{
    Engine, Refusal, Search, Server,
    protocol::{BestMove, Score, UciInfo, UciMove, UciPosition},
};

const PATIENCE: Duration = Duration::from_secs(60);

/// Plays the last move of its position, or e2e4, after running a function.
struct Puppet {
    think: Box<dyn FnMut(&Search) + Send>,
    best: UciMove,
    log: Vec<String>,
}

impl Engine for Puppet {
    fn set_position(&mut self, position: &UciPosition) -> Result<(), Refusal> {
        match position.fen.as_deref() {
            Some("bad") => return Err("no such\nboard".into()),
            Some("panic") => panic!("lost the board"),
            _ => self.best = position.moves.last().copied().unwrap_or(self.best),
        }
        Ok(())
    }

    fn search(&mut self, search: &Search) -> BestMove {
        (self.think)(search);
        BestMove::new(self.best)
    }

    fn new_game(&mut self) {
        self.log.push("new game".into());
    }
}

fn uci_move(text: &str) -> UciMove {
    text.parse().unwrap()
}

/// A server whose command `log` prints and empties the puppet's log.
fn server(think: impl FnMut(&Search) + Send + 'static) -> Server<Puppet> {
    let puppet = Puppet { think: Box::new(think), best: uci_move("e2e4"), log: Vec::new() };
    Server::new(puppet, "Puppet", "Tests").command("log", |puppet, _, search| {
        puppet.log.drain(..).for_each(|line| search.print(line));
        Ok(())
    })
}

fn at_once(_: &Search) {}

fn until_stopped(search: &Search) {
    search.info(UciInfo::new().string("thinking"));
    while !search.should_stop(0) {
        thread::sleep(Duration::from_millis(1));
    }
}

fn scored(best: &str) -> UciInfo {
    UciInfo::new().depth(1).score(Score::Cp(7)).pv([uci_move(best)])
}

/// The other end of a running server.
struct Gui {
    input: PipeWriter,
    lines: Receiver<String>,
    server: JoinHandle<io::Result<()>>,
}

impl Gui {
    fn start(server: Server<Puppet>) -> Gui {
        let ((commands, input), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(replies).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Gui { input, lines, server: thread::spawn(move || server.run(commands, output)) }
    }

    fn send(&mut self, text: &str) -> &mut Gui {
        self.input.write_all(format!("{text}\n").as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn expect(&mut self, line: &str) -> &mut Gui {
        assert_eq!(self.lines.recv_timeout(PATIENCE).as_deref(), Ok(line));
        self
    }

    /// Shows that the server is alive, and says nothing of its own accord for a moment.
    #[track_caller]
    fn expect_silence(&mut self) -> &mut Gui {
        thread::sleep(Duration::from_millis(30));
        self.send("isready").expect("readyok")
    }

    /// Ends the input, and returns the rest of the output.
    fn finish(self) -> Vec<String> {
        drop(self.input);
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        assert_eq!(self.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected), "{lines:?}");
        self.server.join().unwrap().unwrap();
        lines
    }
}

/// Runs `work` on a thread, so that a test fails where it would hang.
#[track_caller]
fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result.recv_timeout(PATIENCE).expect("it hangs or panics")
}

fn script(server: Server<Puppet>, text: &str) -> Vec<String> {
    let mut gui = Gui::start(server);
    gui.send(text);
    gui.finish()
}
