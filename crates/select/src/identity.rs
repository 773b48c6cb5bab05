//! What tells a game from its duplicates.

use std::hash::{DefaultHasher, Hash, Hasher};

use tabiya_pgn::{Error, Record, Warning, shakmaty::Move};

/// A hash wide enough that billions of games have no collision by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity([u64; 2]);

impl Identity {
    /// Checks the game too, and gives its warnings.
    pub(crate) fn of(record: &Record) -> Result<(Identity, Vec<Warning>), Error> {
        let replay = record.replay()?;
        let is_unknown = |value: &str| value.chars().all(|c| "?.- ".contains(c));
        let known = |name| record.tags().get(name).filter(|value| !is_unknown(value));
        let date = known("Date").or(known("UTCDate"));
        let moves: Vec<u32> = replay.moves().iter().map(|mv| mv.map_or(0, code)).collect();

        let mut hasher = DefaultHasher::new();
        (known("White"), known("Black"), date, known("Round")).hash(&mut hasher);
        (record.result().as_str(), replay.start(), moves).hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(0xff);
        Ok((Identity([first, hasher.finish()]), replay.warnings().to_vec()))
    }
}

/// A move as one number that is never 0. Hashing a list of these at once is several times faster
/// than hashing each move.
fn code(mv: Move) -> u32 {
    let from = mv.from().unwrap_or(mv.to());
    u32::from_le_bytes([
        from.into(),
        mv.to().into(),
        mv.role().into(),
        mv.promotion().map_or(0, u8::from),
    ])
}
