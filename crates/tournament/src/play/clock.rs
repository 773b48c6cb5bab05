//! What limits a player's searches, and its clock in a game.

use std::{fmt, time::Duration};

use tabiya_pgn::{
    Period, TimeControl,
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
    /// of moves, it repeats.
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
                "a colon joins periods, as in 40/60:30; write minutes as seconds"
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
        let given = control.periods().first().map_or(Duration::ZERO, |period| period.time);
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
        self.given = self.given.saturating_add(period.increment);
        self.moves_in_period += 1;
        if period.moves == Some(self.moves_in_period) {
            let periods = self.control.periods();
            self.period = (self.period + 1).min(periods.len() - 1);
            self.moves_in_period = 0;
            self.given = self.given.saturating_add(periods[self.period].time);
        }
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
            "wtime 10000 btime 10000 winc 1000 binc 1000 movestogo 2",
            "wtime 8000 btime 8000 winc 1000 binc 1000 movestogo 1",
            "wtime 11000 btime 11000 movestogo 1",
            "wtime 13000 btime 13000 movestogo 1",
        ] {
            assert_eq!(limit(&clocks, Color::White).to_string(), expected);
            clocks.white.charge(3 * SECOND).unwrap();
        }
    }

    #[test]
    fn the_margin_is_lent_once_and_the_increment_comes_after_the_move() {
        let control = control("1+1");
        let mut clock = Clock::new(&control, SECOND);
        assert_eq!((clock.charge(2 * SECOND), clock.left()), (Ok(()), Some(Duration::ZERO)));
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
    fn some_controls_make_no_game() {
        for text in ["-", "*60", "0+1", "0/60", "1:30+1"] {
            assert!(control(text).check().is_err(), "{text}");
        }
        assert!(Control::Fixed(Limit::Infinite).check().is_err());
    }
}
