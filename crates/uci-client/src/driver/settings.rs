//! The options that the client sets by itself, to suit each search.

use tabiya_uci_analysis::protocol::{OptionKind, SetOption, UciOption};

use super::{Purpose, SearchJob};
use crate::options::{self, CHESS960, MULTI_PV};

/// The value that a search wants for an option, or `None` for the engine's default.
type Wish = fn(&SearchJob, &Managed) -> Option<String>;

const WISHES: [(&str, Wish); 6] = [
    ("Threads", |job, threads| {
        let go = job.request.limits();
        let counted = go.depth.is_some() || go.nodes.is_some();
        (counted && analyses(job)).then(|| threads.nearest(1))
    }),
    ("OwnBook", |job, _| analyses(job).then(|| false.to_string())),
    ("UCI_AnalyseMode", |job, _| analyses(job).then(|| true.to_string())),
    // It changes how an engine spends its time, so it stays on for the moves between.
    ("Ponder", |job, ponder| match job.purpose {
        Purpose::Ponder => Some(true.to_string()),
        _ => ponder.value.clone(),
    }),
    (CHESS960, |job, _| Some(job.request.history().castling_mode().is_chess960().to_string())),
    (MULTI_PV, |job, lines| Some(lines.nearest(job.request.lines()))),
];

fn analyses(job: &SearchJob) -> bool {
    job.purpose == Purpose::Analyze
}

struct Managed {
    option: UciOption,
    value: Option<String>,
    wish: Wish,
}

impl Managed {
    fn nearest(&self, number: usize) -> String {
        let number = i64::try_from(number).unwrap_or(i64::MAX);
        match self.option.kind {
            OptionKind::Spin { min, max, .. } => number.min(max).max(min).to_string(),
            _ => number.to_string(),
        }
    }
}

#[derive(Default)]
pub(super) struct Settings(Vec<Managed>);

impl Settings {
    pub(super) fn new(declared: &[UciOption]) -> Self {
        let managed = WISHES.into_iter().filter_map(|(name, wish)| {
            let option = options::find(declared, name)?;
            Some(Managed { option: option.clone(), value: options::default(option), wish })
        });
        Self(managed.collect())
    }

    /// The caller has set this option, so it is theirs from now on.
    pub(super) fn leave(&mut self, name: &str) {
        self.0.retain(|managed| managed.option.name != name);
    }

    /// What must be sent before `job`.
    pub(super) fn changes(&mut self, job: &SearchJob) -> Vec<SetOption> {
        let change = |managed: &mut Managed| {
            let value = (managed.wish)(job, managed).or_else(|| options::default(&managed.option));
            let value = value.filter(|value| managed.value.as_ref() != Some(value))?;
            let setting = options::setting(&managed.option, &value).ok()?;
            managed.value = Some(value);
            Some(setting)
        };
        self.0.iter_mut().filter_map(change).collect()
    }
}
