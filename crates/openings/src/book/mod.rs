//! Opening books in the Polyglot format.

mod entry;
mod error;

use std::{
    fmt,
    fs::File,
    io::{BufReader, Read},
    path::Path,
    sync::Arc,
};

use tabiya_pgn::{
    files,
    shakmaty::{Chess, Move},
};

use self::entry::{ENTRY_BYTES, to_uci};
pub(crate) use self::entry::{Entry, decode_move, encode_move};
pub use self::error::BookError;
use crate::key_of;

/// A Polyglot opening book, the `.bin` file that most engines and GUIs take, held in memory.
///
/// ```no_run
/// use tabiya_openings::{Book, pgn::shakmaty::Chess};
///
/// let book = Book::open("book.bin")?;
/// for found in book.moves(&Chess::new())? {
///     println!("{} with weight {}", found.mv, found.weight);
/// }
/// # Ok::<(), tabiya_openings::BookError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    /// In the order of their keys.
    pub(crate) entries: Arc<Vec<Entry>>,
}

/// A move that a [`Book`] has for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal there.
    pub mv: Move,
    /// How often to play it, relative to the position's other moves. 0 is never.
    pub weight: u16,
    /// What a program has noted for itself. Usually 0.
    pub learn: u32,
}

impl Book {
    /// The size of the largest book that is read: 2 GiB, or 134 million moves.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// Whether a file's name says that it is a book: it ends in `.bin`.
    pub fn is_named(path: &Path) -> bool {
        files::ending(path) == "bin" && !path.is_dir()
    }

    /// Reads and checks a whole file.
    ///
    /// # Errors
    /// If the file cannot be read, is too large, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > Book::MAX_BYTES {
            return Err(BookError::TooLarge);
        }
        Book::read(file)
    }

    /// Like [`open`](Book::open), from any source. It stops at the first damage.
    ///
    /// # Errors
    /// If the source fails, is too large, or is damaged.
    pub fn read(source: impl Read) -> Result<Book, BookError> {
        let mut source = BufReader::new(source);
        let mut entries: Vec<Entry> = Vec::new();
        let mut bytes = Vec::with_capacity(ENTRY_BYTES);
        while (&mut source).take(ENTRY_BYTES as u64).read_to_end(&mut bytes)? > 0 {
            let offset = offset_of(entries.len());
            if offset >= Book::MAX_BYTES {
                return Err(BookError::TooLarge);
            }
            // GNU Chess's book ends in a line break.
            if matches!(&bytes[..], b"\n" | b"\r\n") {
                break;
            }
            let whole = bytes[..].try_into().map_err(|_| BookError::CutShort { offset })?;
            let entry = Entry::from_bytes(whole);
            if entries.last().is_some_and(|last| last.key > entry.key) {
                return Err(BookError::OutOfOrder { offset });
            }
            if !entry.is_filler() && to_uci(entry.mv).is_none() {
                return Err(BookError::BadMove { offset });
            }
            entries.push(entry);
            bytes.clear();
        }
        Ok(Book { entries: Arc::new(entries) })
    }

    /// How many entries the book has: one for each move of each position.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the book has no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The moves for a position, in the order of the file. None, if it is out of the book.
    ///
    /// # Errors
    /// If one is illegal. A book holds keys and no positions, so that cannot be seen any sooner.
    pub fn moves(&self, position: &Chess) -> Result<Vec<BookMove>, BookError> {
        let key = key_of(position);
        let first = self.entries.partition_point(|entry| entry.key < key);
        let found = (first..).zip(&self.entries[first..]).take_while(|(_, entry)| entry.key == key);
        found
            .filter(|(_, entry)| !entry.is_filler())
            .map(|(index, entry)| match decode_move(entry.mv, position) {
                Some(mv) => Ok(BookMove { mv, weight: entry.weight, learn: entry.learn }),
                None => Err(BookError::BadMove { offset: offset_of(index) }),
            })
            .collect()
    }

    /// One of a position's moves, each as often as its weight says if `random` is any `u64` with
    /// equal chance. The same number gives the same move. `None` if no move has a weight.
    ///
    /// # Errors
    /// As for [`moves`](Book::moves).
    pub fn choose(&self, position: &Chess, random: u64) -> Result<Option<Move>, BookError> {
        let moves = self.moves(position)?;
        let total: u64 = moves.iter().map(|found| u64::from(found.weight)).sum();
        let Some(ticket) = random.checked_rem(total) else { return Ok(None) };
        let mut passed = 0;
        let chosen = moves.iter().find(|found| {
            passed += u64::from(found.weight);
            ticket < passed
        });
        Ok(chosen.map(|found| found.mv))
    }
}

fn offset_of(index: usize) -> u64 {
    index as u64 * ENTRY_BYTES as u64
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("len", &self.len()).finish_non_exhaustive()
    }
}
