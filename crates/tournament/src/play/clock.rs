//! What limits a player's searches, and its clock in a game.

use std::{fmt, str::FromStr, time::Duration};

use tabiya_pgn::{
    ParseValueError, Period, TimeControl,
    shakmaty::{ByColor, Color},
};
use tabiya_uci_client::{Clocks, Limit};

/// Stockfish takes two clocks at zero for no clock at all, and then searches for ever.
const LEAST_SHOWN: Duration = Duration::from_millis(1);

/// What limits a player's searches. It displays as `10+0.1` or `nodes 5000`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A clock, as PGN writes it: `10+0.1`, `40/60` or `40/60:30+1`. If the last period has a number
    /// of moves, it repeats. The increment is added before each move, the first one too.
    Clock(TimeControl),
    /// The same depth, nodes or time for every move.
    Fixed(Limit),
}

impl From<TimeControl> for Control {
    fn from(control: TimeControl) -> Self {
        Self::Clock(control)
    }
}

impl From<Limit> for Control {
    fn from(limit: Limit) -> Self {
        Self::Fixed(limit)
    }
}

/// Reads a clock as Cute Chess and fastchess do, so `40/2:00` and `2:00+1` begin with two minutes.
///
/// PGN joins periods with a colon. It is read so wherever that makes no sense as minutes and
/// seconds: `40/60+1:30`, `40/60:20/30`, and `40/120:30+1`, since nobody plays 120½ minutes.
impl FromStr for Control {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        with_minutes(text.trim()).map_or_else(|| text.parse(), |it| Ok(it.into())).map(Self::Clock)
    }
}

/// `[MOVES/]MINUTES:SECONDS[+INCREMENT]`
fn with_minutes(text: &str) -> Option<Period> {
    let (moves, clock) = text.split_at(text.find('/').map_or(0, |slash| slash + 1));
    let (minutes, seconds) = clock.split_once(':')?;
    let minutes: u32 = minutes.parse().ok()?;
    let TimeControl::Periods(periods) = format!("{moves}{seconds}").parse().ok()? else {
        return None;
    };
    let [mut period] = periods[..] else { return None };
    if period.moves.is_some() && minutes >= 60 && !period.time.is_zero() {
        return None;
    }
    period.time = period.time.checked_add(Duration::from_mins(minutes.into()))?;
    Some(period)
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(f),
            Self::Fixed(limit) => limit.fmt(f),
        }
    }
}

impl Control {
    /// The periods of a clock, and none for a fixed limit.
    fn periods(&self) -> &[Period] {
        match self {
            Self::Clock(TimeControl::Periods(periods)) => periods,
            _ => &[],
        }
    }

    /// Says why no game can be played with this.
    pub(super) fn check(&self) -> Result<(), String> {
        let why = match (self, self.periods()) {
            (Self::Fixed(Limit::Depth(_) | Limit::Nodes(_) | Limit::Time(_)), _) => return Ok(()),
            (Self::Fixed(_), _) => "a fixed limit is a depth, nodes or a time",
            (_, []) => "write a clock such as 10+0.1 or 40/60",
            (_, [first, ..]) if first.time.is_zero() => "the clock must start with some time",
            (_, all) if all.iter().any(|period| period.moves == Some(0)) => "a period needs a move",
            (_, [earlier @ .., _]) if earlier.iter().any(|period| period.moves.is_none()) => {
                "each period but the last needs a number of moves"
            }
            _ => return Ok(()),
        };
        Err(format!("cannot play with {self}: {why}"))
    }
}

/// One side's time in one game.
pub(super) struct Clock<'a> {
    control: &'a Control,
    margin: Duration,
    /// All the time that it was given so far, and all that it used. The second may pass the first by
    /// the margin, which is so a loan for the whole game and no gift at each move.
    given: Duration,
    used: Duration,
    period: usize,
    moves_in_period: u32,
}

impl<'a> Clock<'a> {
    pub(super) fn new(control: &'a Control, margin: Duration) -> Self {
        let first = control.periods().first();
        let given = first.map_or(Duration::ZERO, |it| it.time.saturating_add(it.increment));
        Self { control, margin, given, used: Duration::ZERO, period: 0, moves_in_period: 0 }
    }

    fn period(&self) -> Option<Period> {
        self.control.periods().get(self.period).copied()
    }

    /// What the clock shows. A fixed limit has none.
    pub(super) fn left(&self) -> Option<Duration> {
        self.period().map(|_| self.given.saturating_sub(self.used))
    }

    pub(super) fn fixed_limit(&self) -> Option<Limit> {
        match self.control {
            Control::Fixed(limit) => Some(*limit),
            Control::Clock(_) => None,
        }
    }

    /// Charges a move. If that loses on time, the error is by how much it was late.
    pub(super) fn charge(&mut self, time: Duration) -> Result<(), Duration> {
        self.used = self.used.saturating_add(time);
        let late = match self.control {
            Control::Clock(_) => self.used.saturating_sub(self.given),
            Control::Fixed(Limit::Time(allowed)) => time.saturating_sub(*allowed),
            Control::Fixed(_) => Duration::ZERO,
        };
        if late > self.margin {
            return Err(late);
        }
        let Some(period) = self.period() else { return Ok(()) };
        self.moves_in_period += 1;
        if period.moves == Some(self.moves_in_period) {
            let periods = self.control.periods();
            self.period = (self.period + 1).min(periods.len() - 1);
            self.moves_in_period = 0;
            self.given = self.given.saturating_add(periods[self.period].time);
        }
        self.given = self.given.saturating_add(self.control.periods()[self.period].increment);
        Ok(())
    }
}

/// The limit for a search by `side`.
pub(super) fn limit(clocks: &ByColor<Clock<'_>>, side: Color) -> Limit {
    let own = &clocks[side];
    if let Some(limit) = own.fixed_limit() {
        return limit;
    }
    // Engines expect two clocks, so an opponent without one seems to have the same.
    let shown = |color| if clocks[color].period().is_some() { &clocks[color] } else { own };
    let left = |color| shown(color).left().unwrap_or_default().max(LEAST_SHOWN);
    let increment = |color| shown(color).period().map_or(Duration::ZERO, |it| it.increment);
    let mut clocks = Clocks::new(left(Color::White), left(Color::Black));
    clocks.white_increment = increment(Color::White);
    clocks.black_increment = increment(Color::Black);
    clocks.moves_to_go = own.period().and_then(|it| Some(it.moves? - own.moves_in_period));
    Limit::Clocks(clocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn control(text: &str) -> Control {
        Control::Clock(text.parse().unwrap())
    }

    #[test]
    fn periods_follow_each_other_and_the_last_repeats() {
        let (white, black) = (control("2/10+1:1/5"), Control::Fixed(Limit::Nodes(7)));
        let mut clocks = ByColor { white: &white, black: &black }.map(|it| Clock::new(it, SECOND));
        assert_eq!(limit(&clocks, Color::Black), Limit::Nodes(7));
        for expected in [
            "wtime 11000 btime 11000 winc 1000 binc 1000 movestogo 2",
            "wtime 9000 btime 9000 winc 1000 binc 1000 movestogo 1",
            "wtime 11000 btime 11000 movestogo 1",
            "wtime 13000 btime 13000 movestogo 1",
        ] {
            assert_eq!(limit(&clocks, Color::White).to_string(), expected);
            clocks.white.charge(3 * SECOND).unwrap();
        }
    }

    #[test]
    fn the_margin_is_lent_once_and_the_increment_comes_before_the_move() {
        let control = control("1+1");
        let mut clock = Clock::new(&control, SECOND);
        assert_eq!((clock.charge(3 * SECOND), clock.left()), (Ok(()), Some(Duration::ZERO)));
        assert_eq!(clock.charge(SECOND), Ok(()));
        assert_eq!(clock.charge(2 * SECOND), Err(2 * SECOND));
    }

    #[test]
    fn a_fixed_time_binds_each_move() {
        let control = Control::Fixed(Limit::Time(SECOND));
        let mut clock = Clock::new(&control, SECOND);
        let charged = [2, 2, 3].map(|seconds| clock.charge(seconds * SECOND));
        assert_eq!(charged, [Ok(()), Ok(()), Err(2 * SECOND)]);
    }

    #[test]
    fn a_colon_stands_between_minutes_and_seconds_where_it_can() {
        for (typed, meant) in [
            ("40/2:00", "40/120"),
            ("2:00+1", "120+1"),
            ("40/1:30.5+0.1", "40/90.5+0.1"),
            ("40/90:00+30", "40/5400+30"),
            ("10+0.1", "10+0.1"),
            ("40/120:30+1", "40/120:30+1"),
            ("40/10+0:30", "40/10:30"),
            ("40/10:20/5", "40/10:20/5"),
        ] {
            assert_eq!(typed.parse::<Control>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn some_controls_make_no_game() {
        for text in ["-", "*60", "0+1", "0/60", "1:30+1"] {
            assert!(control(text).check().is_err(), "{text}");
        }
        assert!(Control::Fixed(Limit::Infinite).check().is_err());
    }
}
