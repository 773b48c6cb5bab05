//! What becomes of each game that a site sends.

use std::{
    collections::{BTreeSet, HashSet},
    io::Write,
    ops::ControlFlow,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use tabiya_pgn::{Reader, Record};
use tabiya_select::Scope;

use crate::{
    Account, Error,
    game::{self, Id},
    ledger::{Fetched, Ledger},
    spans::{DAY, NEVER, Span, Time, midnight},
    store::Store,
};

/// How often the caller may stop a wait.
const TICK: Duration = Duration::from_millis(200);

/// The counts of a download's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Those that the site sent.
    pub received: u64,
    /// Those that were written.
    pub added: u64,
    /// Those that could not be read, each with a [warning](Event::Warning).
    pub unreadable: u64,
    /// All that the output now has.
    pub total: u64,
}

/// What a download tells its caller, who may answer with `Break` to stop it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Comes after each game, and several times a second during a wait.
    Progress(Summary),
    /// The site has asked for a pause of this length.
    Waiting(Duration),
    /// Something is left out.
    Warning(String),
}

pub(crate) type Listener<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

enum Output<'a> {
    File(Store, Ledger),
    Stream(&'a mut dyn Write),
}

pub(crate) struct Run<'a> {
    pub(crate) account: &'a Account,
    pub(crate) scope: &'a Scope,
    /// Goes into the ledger at each [`save`](Run::save).
    pub(crate) fetched: Fetched,
    /// The times of the account's games, in the file or received.
    pub(crate) times: BTreeSet<Time>,
    output: Output<'a>,
    listener: Listener<'a>,
    /// The output's games, in order.
    games: Vec<Id>,
    known: HashSet<Id>,
    /// The times of the games that passed the filter when the file was opened.
    passing: Vec<Time>,
    /// The games that count towards the limit, from the newest back.
    taken: u64,
    summary: Summary,
}

impl<'a> Run<'a> {
    pub(crate) fn to_stream(
        account: &'a Account,
        scope: &'a Scope,
        output: &'a mut dyn Write,
        listener: Listener<'a>,
    ) -> Run<'a> {
        Run::new(account, scope, Output::Stream(output), listener)
    }

    /// `request` tells this download from the others that go to the same file.
    pub(crate) fn to_file(
        account: &'a Account,
        scope: &'a Scope,
        path: &Path,
        request: &str,
        listener: Listener<'a>,
    ) -> Result<Run<'a>, Error> {
        let (mut games, mut passing, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let store = Store::open(path, |record| {
            let id = game::id(record);
            games.push(id);
            if seen.insert(id)
                && game::is_of(account, record.tags())
                && scope.passes(record).unwrap_or(false)
            {
                passing.extend(game::time(record.tags()));
            }
        })?;
        let (ledger, fetched) = Ledger::open(path, &games, request);
        let mut run = Run::new(account, scope, Output::File(store, ledger), listener);
        run.summary.total = games.len() as u64;
        Ok(Run {
            fetched,
            times: passing.iter().copied().collect(),
            games,
            known: seen,
            passing,
            ..run
        })
    }

    fn new(
        account: &'a Account,
        scope: &'a Scope,
        output: Output<'a>,
        listener: Listener<'a>,
    ) -> Run<'a> {
        Run {
            account,
            scope,
            fetched: Fetched::default(),
            times: BTreeSet::new(),
            output,
            listener,
            games: Vec::new(),
            known: HashSet::new(),
            passing: Vec::new(),
            taken: 0,
            summary: Summary::default(),
        }
    }

    /// When the games that pass can have begun.
    pub(crate) fn period(&self) -> Span {
        let end = self.scope.last_day.and_then(midnight).map_or(NEVER, |time| time + DAY);
        self.scope.first_day.and_then(midnight).unwrap_or(0).max(0)..end
    }

    /// Counts the file's games of a span that is not asked for again.
    pub(crate) fn pass_over(&mut self, span: Span) {
        self.taken += self.passing.iter().filter(|time| span.contains(time)).count() as u64;
    }

    pub(crate) fn has_enough(&self) -> bool {
        self.scope.limit.is_some_and(|limit| self.taken >= limit)
    }

    /// Reads the text of one game. If it is none, the caller is warned.
    pub(crate) fn read(&mut self, text: &[u8], address: &str) -> Result<Option<Record>, Error> {
        self.summary.received += 1;
        let (mut reader, mut record) = (Reader::new(text), Record::new());
        let why = match reader.read_record(&mut record) {
            Ok(true) if matches!(reader.read_record(&mut Record::new()), Ok(false)) => {
                self.times.extend(game::time(record.tags()));
                return Ok(Some(record));
            }
            Ok(true) => "more follows its end".into(),
            Ok(false) => "the site has no PGN for it".into(),
            Err(error) => error.message().to_string(),
        };
        self.leave_out(address, &why).map(|()| None)
    }

    /// Writes a game, if it passes the filter and is new.
    pub(crate) fn offer(&mut self, record: &Record) -> Result<(), Error> {
        let passes = match self.scope.passes(record) {
            Ok(passes) => passes,
            Err(error) => {
                let address = record.tags().get("Link").or(record.tags().get("Site"));
                return self.leave_out(address.unwrap_or("a game"), &error.message().to_string());
            }
        };
        self.taken += u64::from(passes);
        let id = game::id(record);
        if passes && self.known.insert(id) {
            let text = format!("{}\n\n", record.text().trim());
            match &mut self.output {
                Output::File(store, _) => store.append(&text)?,
                Output::Stream(stream) => {
                    stream.write_all(text.as_bytes()).and_then(|()| stream.flush())?
                }
            }
            self.games.push(id);
            self.summary.added += 1;
            self.summary.total += 1;
        }
        self.tell(Event::Progress(self.summary))
    }

    fn leave_out(&mut self, address: &str, why: &str) -> Result<(), Error> {
        self.summary.unreadable += 1;
        self.tell(Event::Warning(format!("{address} is left out: {why}")))
    }

    pub(crate) fn wait(&mut self, time: Duration) -> Result<(), Error> {
        self.tell(Event::Waiting(time))?;
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()) {
            thread::sleep(left.min(TICK));
            self.tell(Event::Progress(self.summary))?;
        }
        Ok(())
    }

    pub(crate) fn tell(&mut self, event: Event) -> Result<(), Error> {
        (self.listener)(event).continue_value().ok_or(Error::Stopped)
    }

    pub(crate) fn save(&mut self) -> Result<(), Error> {
        match &mut self.output {
            Output::File(_, ledger) if !self.games.is_empty() => {
                Ok(ledger.save(&self.games, self.fetched.clone())?)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(mut self) -> Result<Summary, Error> {
        if let Output::File(store, _) = &mut self.output {
            store.finish()?;
        }
        Ok(self.summary)
    }
}
