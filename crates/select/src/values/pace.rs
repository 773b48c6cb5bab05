use std::{ops::Range, str::FromStr};

use tabiya_pgn::TimeControl;

use crate::FilterError;

/// Lichess classes a time control by the seconds that it gives for so many moves.
const TYPICAL_MOVES: u32 = 40;

/// One time control, such as `180+2`, or one of Lichess's classes.
///
/// By the time plus 40 increments, `bullet` starts at 30 seconds, `blitz` at 180, `rapid` at 480
/// and `classical` at 1,500. Less is `ultrabullet`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Exactly(TimeControl),
    Seconds(Range<u64>),
}

impl Pace {
    pub(crate) fn fits(&self, control: &TimeControl) -> bool {
        match (&self.0, control) {
            (Kind::Exactly(wanted), _) => wanted == control,
            (Kind::Seconds(range), TimeControl::Periods(periods)) => {
                periods.first().is_some_and(|period| {
                    let increments = period.increment.saturating_mul(TYPICAL_MOVES);
                    range.contains(&period.time.saturating_add(increments).as_secs())
                })
            }
            _ => false,
        }
    }
}

impl From<TimeControl> for Pace {
    fn from(control: TimeControl) -> Pace {
        Pace(Kind::Exactly(control))
    }
}

impl FromStr for Pace {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Pace, FilterError> {
        const ADVICE: &str =
            "write a control such as 180+2, or ultrabullet, bullet, blitz, rapid or classical";
        Ok(Pace(match text.trim().to_ascii_lowercase().as_str() {
            "ultrabullet" => Kind::Seconds(0..30),
            "bullet" => Kind::Seconds(30..180),
            "blitz" => Kind::Seconds(180..480),
            "rapid" => Kind::Seconds(480..1500),
            "classical" => Kind::Seconds(1500..u64::MAX),
            _ => Kind::Exactly(text.parse().map_err(|_| FilterError::new(ADVICE))?),
        }))
    }
}
