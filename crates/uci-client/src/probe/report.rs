//! What a probe found.

/// The results of all checks on one engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// The name that the engine gave, if any.
    pub engine: Option<String>,
    /// In the order run. Later versions may have more.
    pub checks: Vec<Check>,
}

impl Report {
    /// The failed checks of one level.
    pub fn failures(&self, level: Level) -> impl Iterator<Item = &Check> {
        self.checks
            .iter()
            .filter(move |check| check.verdict == Verdict::Fail && check.level == level)
    }
}

/// The result of one check. Its texts may quote the engine, control characters and all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Check {
    /// A name that stays the same in later versions, such as `early-stop`.
    pub id: String,
    /// What a good engine does.
    pub description: String,
    /// How much a failure matters.
    pub level: Level,
    /// How it went.
    pub verdict: Verdict,
    /// Why it failed or was skipped.
    pub reason: Option<String>,
    /// For a failure, what was said: `> ` starts a line to the engine, `< ` one from it, `! ` one
    /// from its standard error, and `# ` a remark, such as how many lines are left out.
    pub exchange: Vec<String>,
}

/// How much a check matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Level {
    /// The protocol demands it, so a correct GUI may depend on it.
    Protocol,
    /// The protocol leaves it open or only recommends it, but GUIs and scripts fare better with it.
    Advice,
}

/// How a check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Verdict {
    /// The engine did as described.
    Pass,
    /// It did not.
    Fail,
    /// It lacks the feature, or failed a check without which this one would show nothing.
    Skip,
}
