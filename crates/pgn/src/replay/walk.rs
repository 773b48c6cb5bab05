//! The one walk over a record's main line.

use std::ops::ControlFlow;

use super::{
    board::KeyCache,
    lines::{Sink, Turn, check, play_first_moves},
    ply::Ply,
};
use crate::{Error, Record, Warning};

struct Walker<'a, F> {
    record: &'a Record,
    index: usize,
    keys: KeyCache,
    visit: F,
    is_done: bool,
}

impl<'a, F> Walker<'a, F> {
    fn new(record: &'a Record, visit: F) -> Self {
        Walker { record, index: 0, keys: KeyCache::default(), visit, is_done: false }
    }
}

impl<F: FnMut(&Ply<'_>) -> ControlFlow<()>> Sink for Walker<'_, F> {
    const WANTS_SAN: bool = true;

    #[inline(always)]
    fn start(&mut self, turn: Turn<'_>) {
        self.play(turn);
    }

    #[inline(always)]
    fn play(&mut self, turn: Turn<'_>) {
        if turn.is_main_line {
            let ply = Ply { record: self.record, index: self.index, turn, keys: &self.keys };
            self.is_done = (self.visit)(&ply).is_break();
            self.index += 1;
        }
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl Record {
    /// Checks every move as [`replay`](Record::replay) does, and meanwhile shows `visit` the start
    /// position and each move of the main line. It builds nothing, and gives the game's warnings.
    ///
    /// ```
    /// use tabiya_pgn::{Reader, Record};
    ///
    /// let mut record = Record::new();
    /// Reader::new("1. e4 {[%clk 0:03:00]} d5 *".as_bytes()).read_record(&mut record)?;
    /// let mut rows = Vec::new();
    /// record.for_each_ply(|ply| rows.push((ply.index(), ply.key(), ply.clock())))?;
    /// assert_eq!(rows[0], (0, 0x463b_9618_1691_fc9c, None));
    /// assert_eq!(rows[1].2, Some(std::time::Duration::from_secs(180)));
    /// # Ok::<(), tabiya_pgn::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`replay`](Record::replay). `visit` may have seen the moves before the bad one.
    #[inline]
    pub fn for_each_ply(&self, mut visit: impl FnMut(&Ply<'_>)) -> Result<Vec<Warning>, Error> {
        let record = &*self.with_moves()?;
        let mut walker = Walker::new(
            record,
            #[inline(always)]
            |ply: &Ply<'_>| {
                visit(ply);
                ControlFlow::Continue(())
            },
        );
        check(record, &mut walker).map(|(_, warnings)| warnings)
    }

    /// Like [`for_each_ply`](Record::for_each_ply), until `visit` breaks. The rest is not checked.
    ///
    /// Of a [skimmed](Record::is_skimmed) record, only as many moves are read as are visited. Its
    /// plies may then lack their comments and marks, and [`Ply::is_last`] means nothing.
    ///
    /// # Errors
    /// If a move up to there is bad, or the syntax of what had to be read.
    #[inline]
    pub fn try_for_each_ply(
        &self,
        mut visit: impl FnMut(&Ply<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut seen = 0;
        if self.is_skimmed() {
            let mut walker = Walker::new(self, &mut visit);
            play_first_moves(self, &mut walker);
            if walker.is_done {
                return Ok(());
            }
            seen = walker.index;
        }
        let record = &*self.with_moves()?;
        let mut walker = Walker::new(
            record,
            #[inline(always)]
            |ply: &Ply<'_>| {
                if ply.index < seen { ControlFlow::Continue(()) } else { visit(ply) }
            },
        );
        check(record, &mut walker).map(drop)
    }
}
