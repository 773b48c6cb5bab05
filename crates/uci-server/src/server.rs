//! Declaring an engine's name, options and commands, and running it.

use std::{
    fmt,
    io::{self, Read, Write},
    ops::RangeInclusive,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread,
    time::Duration,
};

use crate::{
    Engine, Refusal, Search,
    backlog::Backlog,
    options::{Host, Options, parse_choice, parse_spin, single_blanks},
    output::Output,
    protocol::UciOption,
    reader::Reader,
    worker::Worker,
};

type Command<E> = Box<dyn FnMut(&mut E, &str, &Search) -> Result<(), Refusal> + Send>;

/// The UCI loop around an [`Engine`].
///
/// Each option is declared with a function that takes its value. That function gets the default
/// when [`run`](Self::run) starts, and later only values that fit the declaration, never during
/// a search. Names and choices match in any case. Declaring a name again replaces the option.
///
/// ```
/// # use tabiya_uci_server::{Engine, Refusal, Search, Server, protocol::*};
/// #[derive(Clone, Default)]
/// enum Style { #[default] Solid, Risky }
///
/// #[derive(Default)]
/// struct Mine { threads: usize, style: Style }
/// # impl Engine for Mine {
/// #     fn set_position(&mut self, _: &UciPosition) -> Result<(), Refusal> { Ok(()) }
/// #     fn search(&mut self, _: &Search) -> BestMove { BestMove::none() }
/// # }
///
/// let styles = [("Solid", Style::Solid), ("Risky", Style::Risky)];
/// let server = Server::new(Mine::default(), "Mine 1.0", "Me")
///     .spin("Threads", 1, 1..=64, |mine, threads| {
///         mine.threads = threads;
///         Ok(())
///     })
///     .combo("Style", "Solid", styles, |mine, style| {
///         mine.style = style;
///         Ok(())
///     })
///     .command("threads", |mine, _arguments, search| {
///         search.print(mine.threads);
///         Ok(())
///     });
/// server.run("setoption name threads value 4\nthreads".as_bytes(), std::io::stdout())?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "a server does nothing until it is run"]
pub struct Server<E> {
    pub(crate) host: Host<E>,
    pub(crate) name: String,
    pub(crate) author: String,
    pub(crate) options: Options<E>,
    pub(crate) commands: Vec<(String, Command<E>)>,
}

impl<E: Engine> Server<E> {
    /// A server with the two options that it looks after itself: `Ponder`, which tells a GUI that
    /// it may send `go ponder`, and `Move Overhead`, the milliseconds that a move takes to reach
    /// the GUI's clock (10 by default).
    pub fn new(engine: E, name: impl Into<String>, author: impl Into<String>) -> Self {
        let mut options = Options::new();
        options.declare(UciOption::spin("Move Overhead", 10, 0..=5000), |host, text| {
            host.move_overhead = Duration::from_millis(parse_spin(text, &(0..=5000))?);
            Ok(())
        });
        let host = Host { engine, move_overhead: Duration::from_millis(10) };
        Server { host, name: name.into(), author: author.into(), options, commands: Vec::new() }
            .check("Ponder", false, |_, _| Ok(()))
    }

    /// Declares an option that is on or off.
    pub fn check(
        mut self,
        name: &str,
        default: bool,
        mut set: impl FnMut(&mut E, bool) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        self.options.declare(UciOption::check(name, default), move |host, text| {
            set(&mut host.engine, parse_choice(text, &[("true", true), ("false", false)])?)
        });
        self
    }

    /// Declares an option that is a whole number within `range`, handed over as whichever integer
    /// type `set` takes.
    pub fn spin<T: TryFrom<i64>>(
        mut self,
        name: &str,
        default: i64,
        range: RangeInclusive<i64>,
        mut set: impl FnMut(&mut E, T) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        self.options.declare(UciOption::spin(name, default, range.clone()), move |host, text| {
            set(&mut host.engine, parse_spin(text, &range)?)
        });
        self
    }

    /// Declares an option that is one of `choices`. The GUI sees their names, and `set` gets the
    /// value beside the name chosen.
    pub fn combo<T: Clone + Send + 'static>(
        mut self,
        name: &str,
        default: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, T)>,
        mut set: impl FnMut(&mut E, T) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        let choices: Vec<(String, T)> = choices.into_iter().map(|(n, v)| (n.into(), v)).collect();
        let option = UciOption::combo(name, default, choices.iter().map(|(name, _)| name));
        self.options.declare(option, move |host, text| {
            set(&mut host.engine, parse_choice(text, &choices)?)
        });
        self
    }

    /// Declares an option that is any text. `<empty>` is handed over as `""`.
    pub fn string(
        mut self,
        name: &str,
        default: &str,
        mut set: impl FnMut(&mut E, &str) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        let option = UciOption::string(name, default);
        self.options.declare(option, move |host, text| set(&mut host.engine, text));
        self
    }

    /// Declares an option that is an action. It has no default, so only the GUI presses it.
    pub fn button(
        mut self,
        name: &str,
        mut press: impl FnMut(&mut E) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        self.options.declare(UciOption::button(name), move |host, _| press(&mut host.engine));
        self
    }

    /// Adds a command of your own, such as `eval`. A name may have several words, and goes before
    /// the protocol's reading of a line, so `go perft` works.
    ///
    /// `run` gets the rest of the line, and a [`Search`] without limits through which to print and
    /// to notice `stop`. No `bestmove` follows, and `isready` waits until it has returned. `quit`
    /// stops a command that has been running for a while, but not one that it follows in a script.
    pub fn command(
        mut self,
        name: &str,
        run: impl FnMut(&mut E, &str, &Search) -> Result<(), Refusal> + Send + 'static,
    ) -> Self {
        let name = single_blanks(name);
        self.commands.retain(|(other, _)| *other != name);
        self.commands.push((name, Box::new(run)));
        self
    }

    /// Speaks UCI until `quit`, the end of `input`, or until nobody reads `output` any more.
    ///
    /// The engine runs on the calling thread, and so with its stack. Another thread reads `input`.
    /// If the output ends first, that thread stays until its read returns.
    ///
    /// # Errors
    /// If an option's default is refused, if no thread can be started, or if reading or writing
    /// fails for any reason but a broken pipe.
    pub fn run(
        mut self,
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        let refused = |refusal| io::Error::new(io::ErrorKind::InvalidInput, refusal);
        self.options.set_defaults(&mut self.host).map_err(refused)?;

        let (backlog, output) = (Arc::new(Backlog::default()), Output::new(output));
        let commands = self.commands.iter().map(|(name, _)| name.clone()).collect();
        let reader = Reader { backlog: backlog.clone(), output: output.clone(), commands };
        thread::Builder::new().name("uci reader".into()).spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| reader.read(input)));
            let result = result.unwrap_or_else(|_| Err(io::Error::other("reading panicked")));
            reader.backlog.end_input(result.err());
        })?;
        Worker::new(self, &backlog, &output).work();
        output.close().and(backlog.close())
    }
}

impl<E> fmt::Debug for Server<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("name", &self.name)
            .field("author", &self.author)
            .finish_non_exhaustive()
    }
}
