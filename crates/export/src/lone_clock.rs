//! A short cut for the comment that nearly every move of an online game has.
//!
//! Looking for a score and a clock among any commands costs more than the move itself does. A
//! comment that is only a clock is known at a glance, and has no score.

use tabiya_pgn::Ply;

/// `[%clk 0:03:00]`, when a move has no other comment.
pub(crate) struct LoneClock<'a> {
    pub(crate) text: &'a [u8; 14],
    pub(crate) seconds: u32,
}

impl<'a> LoneClock<'a> {
    #[inline(always)]
    pub(crate) fn of(ply: &Ply<'a>) -> Option<LoneClock<'a>> {
        const SECONDS_PER_DIGIT: [u32; 5] = [3600, 600, 60, 10, 1];
        let mut comments = ply.comments();
        let text: &[u8; 14] = comments.next()?.as_bytes().try_into().ok()?;
        let &[h, b':', m1, m2, b':', s1, s2, b']'] = text.strip_prefix(b"[%clk ")? else {
            return None;
        };
        let mut seconds = 0;
        for (digit, unit) in [h, m1, m2, s1, s2].into_iter().zip(SECONDS_PER_DIGIT) {
            seconds += char::from(digit).to_digit(10)? * unit;
        }
        comments.next().is_none().then_some(LoneClock { text, seconds })
    }
}

#[cfg(test)]
mod tests {
    use tabiya_pgn::{Reader, Record};

    use super::*;

    #[test]
    fn it_agrees_with_the_general_reading() {
        let text = "1. e4 { [%clk 1:23:45] } e5 {[%clk 9:99:99]} (1... c5 {x}) \
            2. a3 {[%clk 0:00:01]} {[%eval 1]} a6 {[%clk 0:0x:01]} 3. b3 {[%emt 0:00:01]} b6 *";
        let (mut record, mut taken) = (Record::new(), Vec::new());
        Reader::new(text.as_bytes()).read_record(&mut record).unwrap();
        let compare = |ply: &Ply<'_>| {
            if let Some(clock) = LoneClock::of(ply) {
                let seconds = ply.clock().unwrap().as_secs();
                assert_eq!((u64::from(clock.seconds), None), (seconds, ply.score()));
                taken.push(ply.index());
            }
        };
        record.for_each_ply(compare).unwrap();
        assert_eq!(taken, [1, 2]);
    }
}
