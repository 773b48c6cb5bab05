use std::str::FromStr;

use tabiya_pgn::{Speed, Tags, TimeControl};

use crate::FilterError;

/// One time control, such as `180+2`, or a [class](Speed) of them, such as `blitz`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Exactly(TimeControl),
    Class(Speed),
}

impl Pace {
    /// The class, if it is one.
    pub(crate) fn speed(&self) -> Option<Speed> {
        match &self.0 {
            Kind::Exactly(_) => None,
            Kind::Class(speed) => Some(*speed),
        }
    }

    pub(crate) fn fits(&self, tags: Tags<'_>) -> bool {
        match &self.0 {
            Kind::Exactly(wanted) => tags.time_control().as_ref() == Some(wanted),
            Kind::Class(wanted) => tags.speed() == Some(*wanted),
        }
    }
}

impl From<TimeControl> for Pace {
    fn from(control: TimeControl) -> Pace {
        Pace(Kind::Exactly(control))
    }
}

impl From<Speed> for Pace {
    fn from(speed: Speed) -> Pace {
        Pace(Kind::Class(speed))
    }
}

impl FromStr for Pace {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Pace, FilterError> {
        const ADVICE: &str = "write a control such as 180+2, or ultrabullet, bullet, blitz, rapid, \
            classical or correspondence";
        let class = text.trim().to_ascii_lowercase().parse().map(Kind::Class);
        let kind = class.ok().or_else(|| text.parse().ok().map(Kind::Exactly));
        kind.map(Pace).ok_or_else(|| FilterError::new(ADVICE))
    }
}
