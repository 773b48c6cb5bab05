use std::{fmt, str::FromStr, time::Duration};

use super::ParseValueError;
use crate::{Tags, TimeControl};

/// Lichess classes a time control by the seconds that it gives for so many moves.
const TYPICAL_MOVES: u32 = 40;
const DAY: Duration = Duration::from_hours(24);

/// The class of a game's time control, by Lichess's measure: the time plus 40 increments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    /// Under 30 seconds.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under a day.
    Classical,
    /// Days for the moves.
    Correspondence,
}

impl Speed {
    /// From the fastest to the slowest.
    pub const ALL: [Speed; 6] = [
        Speed::UltraBullet,
        Speed::Bullet,
        Speed::Blitz,
        Speed::Rapid,
        Speed::Classical,
        Speed::Correspondence,
    ];

    /// Its name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Speed::UltraBullet => "ultrabullet",
            Speed::Bullet => "bullet",
            Speed::Blitz => "blitz",
            Speed::Rapid => "rapid",
            Speed::Classical => "classical",
            Speed::Correspondence => "correspondence",
        }
    }
}

impl FromStr for Speed {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Speed, ParseValueError> {
        let is_named = |speed: &Speed| speed.as_str().eq_ignore_ascii_case(text.trim());
        let found = Speed::ALL.into_iter().find(is_named);
        found.ok_or_else(|| ParseValueError::new("a speed such as blitz", text))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Tags<'_> {
    /// The class of the `TimeControl`. Lichess writes none for correspondence, and says so in `Event`.
    pub fn speed(self) -> Option<Speed> {
        let Some(TimeControl::Periods(periods)) = self.time_control() else {
            let is_slow = self.mention(&["Event"], "correspondence")
                || self.mention(&["TimeControl"], "day")
                || self.get("TimeControl") == Some("-") && self.mention(&["Site"], "lichess");
            return is_slow.then_some(Speed::Correspondence);
        };
        let first = periods.first()?;
        let typical = first.time.saturating_add(first.increment.saturating_mul(TYPICAL_MOVES));
        Some(match typical.as_secs() {
            _ if first.time >= DAY => Speed::Correspondence,
            0..30 => Speed::UltraBullet,
            30..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            _ => Speed::Classical,
        })
    }

    /// Whether the players had days for their moves.
    pub fn is_correspondence(self) -> bool {
        self.speed() == Some(Speed::Correspondence)
    }
}
