//! The thread that owns an engine: the state of the protocol, and every deadline.

mod link;
mod orders;
mod search;
mod settings;
mod watch;

use std::{slice, sync::Arc, time::Duration};

use tabiya_uci_analysis::{
    EngineError, Fault, FaultKind,
    protocol::{SetOption, UciCommand, UciOption, UciResponse},
};

use self::{
    link::{Heard, Link},
    settings::Settings,
};
pub(crate) use self::{
    orders::{Job, Observer, Orders, Purpose, SearchJob},
    search::recent,
};
use crate::{
    ClientBuilder, Exit, Timeouts, Transport, options,
    slot::{self, Promise},
};

/// Tuning builds declare a few thousand options, in a few hundred kilobytes.
const MOST_OPTION_BYTES: usize = 4 << 20;

/// How long an engine that has reported an error gets to show that it is still ready.
const AFTER_REFUSAL: Duration = Duration::from_millis(500);

/// What an engine says about itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Identity {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) options: Vec<UciOption>,
}

struct Driver {
    link: Link,
    orders: Arc<Orders>,
    timeouts: Timeouts,
    settings: Settings,
    /// The engine must answer `isready` before it is given a search.
    unsynced: bool,
    /// Its hash holds the work of a search that was cut off at a chance moment.
    tainted: bool,
    head_start: Duration,
    is_gnu_chess: bool,
}

/// Serves `orders` until the engine fails or the client closes.
pub(crate) fn run(
    transport: Box<dyn Transport>,
    builder: ClientBuilder,
    orders: Arc<Orders>,
    greeted: Promise<Identity>,
    exited: Promise<Option<Exit>>,
) {
    let ClientBuilder { options, timeouts, log } = builder;
    let link = Link::new(transport, orders.clone(), log);
    let settings = Settings::default();
    let mut driver = Driver {
        link,
        orders,
        timeouts,
        settings,
        unsynced: false,
        tainted: false,
        head_start: search::HEAD_START,
        is_gnu_chess: false,
    };
    let (mut fault, job) = match driver.greet(&options, &greeted) {
        Ok(()) => driver.serve(),
        Err(fault) => (fault, None),
    };
    // The engine is gone before anyone hears of its failure.
    let exit = driver.link.finish(&mut fault, timeouts.quit);
    driver.orders.shut(&fault);
    match job {
        Some(job @ Job::Search(_)) if fault.kind != FaultKind::Closed => {
            job.fail(EngineError::AnalysisFailed(fault));
        }
        Some(job) => job.fail(EngineError::EngineUnavailable(fault)),
        None => greeted.settle(Err(EngineError::EngineUnavailable(fault))),
    }
    exited.settle(Ok(exit));
}

impl Driver {
    fn greet(
        &mut self,
        wanted: &[(String, String)],
        greeted: &Promise<Identity>,
    ) -> Result<(), Fault> {
        let identity = self.identify()?;
        self.is_gnu_chess = identity.name.as_ref().is_some_and(|n| n.starts_with("GNU Chess"));
        let checked = wanted.iter().map(|(n, value)| options::check(&identity.options, n, value));
        let mut wanted = checked.collect::<Result<Vec<_>, _>>().map_err(|error| {
            greeted.settle(Err(error));
            slot::closed()
        })?;
        // An engine clears its hash with all its threads, so these come first.
        wanted.sort_by_key(|setting| !setting.name.eq_ignore_ascii_case("Threads"));
        self.settings = Settings::new(&identity.options);
        if let Err(refusal) = self.set(&wanted)? {
            greeted.settle(Err(refusal));
            return Err(slot::closed());
        }
        greeted.settle(Ok(identity));
        Ok(())
    }

    fn identify(&mut self) -> Result<Identity, Fault> {
        let (mut identity, mut bytes) = (Identity::default(), 0);
        self.link.send(UciCommand::Uci);
        let deadline = self.link.now().saturating_add(self.timeouts.start);
        while bytes < MOST_OPTION_BYTES {
            match self.link.hear(deadline)? {
                Heard::Response(UciResponse::UciOk) => return Ok(identity),
                Heard::Response(UciResponse::IdName(name)) if !name.is_empty() => {
                    identity.name = Some(name);
                }
                Heard::Response(UciResponse::IdAuthor(author)) => identity.author = Some(author),
                Heard::Response(UciResponse::Option(option)) => {
                    bytes += size_of::<UciOption>() + option.to_string().len();
                    identity.options.push(option);
                }
                Heard::Deadline => return Err(self.link.overdue("uciok", self.timeouts.start)),
                _ => {}
            }
        }
        Err(Fault::new(FaultKind::Flooded, "it flooded its output with options"))
    }

    /// Sets the caller's options. The inner error is a refusal, after which the engine is usable.
    fn set(&mut self, settings: &[SetOption]) -> Result<Result<(), EngineError>, Fault> {
        for setting in settings {
            self.settings.leave(&setting.name);
            self.link.send(setting);
        }
        let report = match self.sync() {
            Err(fault) if fault.kind == FaultKind::Reported && !settings.is_empty() => fault,
            synced => return synced.map(Ok),
        };
        // If `readyok` still comes, the error was about an option, and not about getting ready.
        let deadline = self.link.now().saturating_add(AFTER_REFUSAL);
        loop {
            match self.link.hear(deadline) {
                Ok(Heard::Response(UciResponse::ReadyOk)) => break,
                Ok(Heard::Response(_) | Heard::Rung) => {}
                Err(fault) if fault.kind == FaultKind::Reported => {}
                Ok(Heard::Deadline) | Err(_) => return Err(report),
            }
        }
        Ok(Err(EngineError::InvalidOption(format!("the engine refused: {}", report.message))))
    }

    /// Waits until the engine has dealt with all that was sent, and drops what it says meanwhile.
    fn sync(&mut self) -> Result<(), Fault> {
        self.link.begin();
        self.link.send(UciCommand::IsReady);
        let deadline = self.link.now().saturating_add(self.timeouts.ready);
        loop {
            match self.link.hear(deadline)? {
                Heard::Response(UciResponse::ReadyOk) => break,
                Heard::Deadline => return Err(self.link.overdue("readyok", self.timeouts.ready)),
                _ => {}
            }
        }
        self.unsynced = false;
        Ok(())
    }

    /// Gives the fault that ended the service, and the job that it interrupted.
    fn serve(&mut self) -> (Fault, Option<Job>) {
        loop {
            let job = self.orders.take();
            let done = match &job {
                Some(Job::Search(job)) => self.search(job),
                Some(Job::Set(setting, promise)) => {
                    self.set(slice::from_ref(setting)).map(|result| promise.settle(result))
                }
                None => self.link.hear(Duration::MAX).map(drop),
            };
            if let Err(fault) = done {
                return (fault, job);
            }
        }
    }
}
