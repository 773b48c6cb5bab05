//! An engine that can be started again.

use std::{
    ffi::{OsStr, OsString},
    fmt,
    io::{self, PipeReader, PipeWriter},
    path::{self, Path, PathBuf},
    process::Command,
    sync::Arc,
};

use tabiya_uci_analysis::{EngineError, Fault, FaultKind, Pending};

use crate::{
    Client, ClientBuilder, InProcess, Process, Transport,
    transport::{cannot_start, is_name},
};

/// All that it takes to start an engine, any number of times and from any thread.
///
/// ```no_run
/// use tabiya_uci_client::Launcher;
///
/// let lc0 = Launcher::program("lc0").args(["--backend=blas"]).dir("nets").option("Threads", 2);
/// let (one, another) = (lc0.start().wait()?, lc0.start().wait()?);
/// # Ok::<(), tabiya_uci_client::EngineError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Launcher {
    source: Source,
    args: Vec<OsString>,
    dir: Option<PathBuf>,
    builder: ClientBuilder,
}

#[derive(Clone)]
enum Source {
    /// As it was given, and where it was found.
    Program {
        given: PathBuf,
        path: PathBuf,
    },
    Function(Arc<dyn Fn(PipeReader, PipeWriter) -> io::Result<()> + Send + Sync>),
}

impl Launcher {
    fn new(source: Source) -> Self {
        Self { source, args: Vec::new(), dir: None, builder: ClientBuilder::default() }
    }

    /// An engine that is a program, given by its path or by a name to [look up](Process::locate).
    pub fn program(program: impl AsRef<Path>) -> Self {
        let given = program.as_ref().to_owned();
        let path = Process::locate(&given).unwrap_or_else(|| given.clone());
        Self::new(Source::Program { given, path })
    }

    /// An engine that is a function, as for [`Client::in_process`].
    pub fn function(
        engine: impl Fn(PipeReader, PipeWriter) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Source::Function(Arc::new(engine)))
    }

    /// The engine that a user means by `name`: the word `builtin`, a program's name or a path.
    /// With no name it is Stockfish if that is installed, and otherwise the built-in engine.
    ///
    /// `builtin` is that engine, such as `tabiya_engine::run`.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if no program has that name.
    pub fn choose(
        name: Option<&OsStr>,
        builtin: impl Fn(PipeReader, PipeWriter) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self, EngineError> {
        Self::choose_in(name, None, builtin)
    }

    /// Like [`choose`](Self::choose), for a program that runs in [`dir`](Self::dir) and may be there.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if no program has that name.
    pub fn choose_in(
        name: Option<&OsStr>,
        dir: Option<&Path>,
        builtin: impl Fn(PipeReader, PipeWriter) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self, EngineError> {
        let program = Path::new(name.unwrap_or("stockfish".as_ref()));
        let is_in_dir = dir.is_some_and(|dir| Process::locate_in(program, dir).is_some());
        let is_found = !is_name(program) || is_in_dir || Process::locate(program).is_some();
        let engine = match name {
            Some(name) if name == "builtin" => Self::function(builtin),
            _ if is_found => Self::program(program),
            Some(_) => return Err(not_installed(program)),
            None => Self::function(builtin),
        };
        Ok(dir.into_iter().fold(engine, Self::dir))
    }

    /// Adds arguments for the program.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Runs the program in this folder. A name is looked up there first.
    ///
    /// A relative path may start from our folder or from that one. If each leads to a program of
    /// its own, the engine does not start, since it is unclear which is meant.
    pub fn dir(mut self, dir: impl Into<PathBuf>) -> Self {
        let dir = dir.into();
        if let Source::Program { given, path } = &mut self.source
            && (is_name(given) || !given.is_file())
            && let Some(inside) = Process::locate_in(given, &dir)
        {
            *path = inside;
        }
        Self { dir: Some(dir), ..self }
    }

    /// Sets an option at each start, by the rules of [`Client::set_option`].
    pub fn option(self, name: impl Into<String>, value: impl fmt::Display) -> Self {
        Self { builder: self.builder.option(name, value), ..self }
    }

    /// Changes the settings of its clients: `.client(|client| client.timeouts(timeouts))`.
    pub fn client(self, change: impl FnOnce(ClientBuilder) -> ClientBuilder) -> Self {
        Self { builder: change(self.builder), ..self }
    }

    /// The program, or `None` for a function.
    pub fn get_program(&self) -> Option<&Path> {
        match &self.source {
            Source::Program { path, .. } => Some(path),
            Source::Function(_) => None,
        }
    }

    /// The program's arguments.
    pub fn get_args(&self) -> &[OsString] {
        &self.args
    }

    /// The folder that the program runs in, unless it is ours.
    pub fn get_dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// The options to set, each a name and a value.
    pub fn get_options(&self) -> &[(String, String)] {
        &self.builder.options
    }

    /// Starts the engine, sets its options, and waits until it is ready. It fails as
    /// [`transport`](Self::transport) and [`ClientBuilder::connect`] do.
    pub fn start(&self) -> Pending<'static, Client> {
        self.builder.try_connect(self.transport())
    }

    /// Starts the engine, and says nothing to it.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if it cannot be run, and [`EngineError::InvalidOption`]
    /// for a function that was given arguments or a folder.
    pub fn transport(&self) -> Result<Box<dyn Transport>, EngineError> {
        match &self.source {
            Source::Program { given, path } => {
                Ok(Box::new(Process::spawn(self.command(given, path)?)?))
            }
            Source::Function(_) if !self.args.is_empty() || self.dir.is_some() => {
                let why = "a built-in engine takes no arguments and no folder";
                Err(EngineError::InvalidOption(why.into()))
            }
            Source::Function(engine) => {
                let engine = engine.clone();
                Ok(Box::new(InProcess::spawn(move |input, output| engine(input, output))?))
            }
        }
    }

    fn command(&self, given: &Path, program: &Path) -> Result<Command, EngineError> {
        let mut command = Command::new(program);
        if let Some(dir) = &self.dir {
            // The system would give the same error for a missing folder as for a missing program.
            if !dir.is_dir() {
                let missing = io::Error::other(format!("there is no folder {}", dir.display()));
                return Err(cannot_start(program.display(), missing));
            }
            if let Some(inside) = Process::locate_in(given, dir)
                && inside.canonicalize().ok() != program.canonicalize().ok()
            {
                let dir = dir.display();
                let why =
                    format!("it is unclear if that starts here or in {dir}; give the whole path");
                return Err(cannot_start(given.display(), io::Error::other(why)));
            }
            // Systems differ in which of the two folders a relative path starts from.
            let program =
                path::absolute(program).map_err(|error| cannot_start(program.display(), error))?;
            command = Command::new(program);
            command.current_dir(dir);
        }
        command.args(&self.args);
        Ok(command)
    }
}

fn not_installed(name: &Path) -> EngineError {
    let places = if cfg!(unix) { "PATH or /usr/games" } else { "PATH" };
    let mut message = format!("no engine {} in {places}", name.display());
    if name.is_file() {
        message += &format!("; for the file here, write ./{}", name.display());
    }
    EngineError::EngineUnavailable(Fault::new(FaultKind::CannotStart, message))
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Program { path, .. } => path.fmt(f),
            Self::Function(_) => f.write_str("a function"),
        }
    }
}

/// An engine that is started when it is first needed, and again after each failure.
#[derive(Debug)]
pub struct Restartable {
    launcher: Launcher,
    client: Option<Client>,
}

impl Restartable {
    /// Starts nothing yet.
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, client: None }
    }

    /// The running engine. This blocks to start one if there is none, or the last one has failed.
    ///
    /// # Errors
    /// As for [`Launcher::start`]. The next call tries again.
    pub fn client(&mut self) -> Result<&mut Client, EngineError> {
        self.client_async().wait()
    }

    /// Like [`client`](Self::client), as a future for any runtime. Dropping it abandons the start.
    pub fn client_async(&mut self) -> Pending<'_, &mut Client> {
        Pending::new(async {
            let client = match self.client.take().filter(Client::is_ready) {
                Some(client) => client,
                None => self.launcher.start().await?,
            };
            Ok(self.client.insert(client))
        })
    }
}
