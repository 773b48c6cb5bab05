//! One game's text and tokens, checked for syntax only.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use shakmaty::Outcome;

use crate::{
    Date, Error, ErrorKind, Game, Location, Replay, Tags, Token, Warning, WarningKind,
    encoding::Stored,
    error::{Fault, quote},
    tags::TagSpan,
    token::{Item, Raw, slice},
    warning::{self, Repair, Repairs},
};

/// One game's text, tags and flat tokens. Its syntax is checked; its moves are not.
///
/// Make one, and let [`Reader::read_record`](crate::Reader::read_record) fill it again and again:
/// that allocates nothing. [`replay`](Record::replay) and [`to_game`](Record::to_game) check the
/// moves.
///
/// ```
/// use tabiya_pgn::{Reader, Record, Token};
///
/// let mut reader = Reader::new("[White \"Ada\"]\n\n1. e4 {best} e5 *".as_bytes());
/// let mut record = Record::new();
/// while reader.read_record(&mut record)? {
///     assert_eq!(record.tags().get("White"), Some("Ada"));
///     assert_eq!(record.tokens().nth(1), Some(Token::Comment("best")));
///     assert_eq!(record.replay()?.moves().len(), 2);
/// }
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Record {
    /// The game as decoded, then the tag values that had escapes.
    pub(crate) text: String,
    /// How much of `text` is the game.
    pub(crate) len: usize,
    pub(crate) encoding: Stored,
    /// The source bytes, if `text` is not those.
    pub(crate) raw: Vec<u8>,
    pub(crate) tags: Vec<TagSpan>,
    pub(crate) tokens: Vec<Raw>,
    /// The lines that start with `%`, without that sign.
    pub(crate) escapes: Vec<Range<usize>>,
    pub(crate) terminator: Option<Outcome>,
    /// Where the result starts, or else the last token ends.
    pub(crate) moves_end: usize,
    /// How many move numbers the text has, if the scanner counted them.
    pub(crate) numbers: Option<u32>,
    pub(crate) has_variations: bool,
    /// Where the moves start, if they were only skimmed.
    pub(crate) unread_moves: Option<usize>,
    pub(crate) repairs: Repairs,
    pub(crate) fault: Option<Box<Fault>>,
    pub(crate) start: Location,
    /// Where the text ends, if it starts at the default location.
    pub(crate) extent: Location,
    pub(crate) path: Option<Arc<Path>>,
    pub(crate) index: u64,
    pub(crate) strict: bool,
    pub(crate) folds_warnings: bool,
    pub(crate) scanned: bool,
}

impl Record {
    /// An empty record to read into.
    pub fn new() -> Record {
        Record::default()
    }

    /// The tags, in the order of the file.
    #[inline]
    pub fn tags(&self) -> Tags<'_> {
        Tags::new(&self.text, &self.tags)
    }

    /// The moves, comments, NAGs and brackets, in the order of the file.
    #[inline]
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = Token<'_>> + Clone {
        let text = self.text.as_str();
        self.tokens.iter().map(|raw| match raw.item() {
            Item::Move(token) => Token::Move(token),
            Item::Comment(span) => Token::Comment(slice(text, span)),
            Item::Nag(nag) => Token::Nag(nag),
            Item::Open => Token::VariationStart,
            Item::Close => Token::VariationEnd,
        })
    }

    /// The result after the moves, else that of the `Result` tag, else unknown.
    #[inline]
    pub fn result(&self) -> Outcome {
        self.terminator.or_else(|| self.tags().result()).unwrap_or(Outcome::Unknown)
    }

    /// The game's text, with the blank lines after it.
    pub fn text(&self) -> &str {
        &self.text[..self.len]
    }

    /// The game exactly as the file has it, with the blank lines after it. The records of a file,
    /// bad ones included, add up to the file. Only UTF-16, or an encoding that was named, is not
    /// kept: it comes as UTF-8.
    pub fn as_bytes(&self) -> &[u8] {
        if self.encoding == Stored::Windows1252 { &self.raw } else { self.text().as_bytes() }
    }

    /// Where the game starts. [`Reader::starting_at`](crate::Reader::starting_at) reads from there.
    pub fn location(&self) -> Location {
        self.start
    }

    /// The file, if the reader knew it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// How many games came before it, bad ones too, in all the files of its
    /// [`Inputs`](crate::Inputs).
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Whether the moves have brackets.
    pub fn has_variations(&self) -> bool {
        self.has_variations
    }

    /// Adds a tag after the others, for [`tags`](Record::tags) and [`to_game`](Record::to_game), or
    /// gives the first of that name a new value. The game's [`text`](Record::text) stays as it was.
    ///
    /// Says whether it did: the name must be a tag's, and not `FEN` or `Variant`, on which the moves
    /// depend. Line ends in the value become spaces.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let is_name =
            !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        if !is_name || crate::replay::is_rules_tag(name) {
            return false;
        }
        let known = self.tags().iter().position(|(other, _)| other.eq_ignore_ascii_case(name));
        let mut append = |text: &str| {
            match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
                None => self.text.push_str(text),
                Some(_) => self.text.push_str(&text.replace(['\n', '\r'], " ")),
            }
            self.text.len() - text.len()..self.text.len()
        };
        let value = append(value);
        match known {
            Some(index) => self.tags[index].value = value,
            None => {
                let name = append(name);
                self.tags.push(TagSpan { name, value });
            }
        }
        true
    }

    /// A warning if [`Tags::date`] gives nothing although a date is written, such as `03/04/2024`.
    /// The reader does not give it, since it matters only to those who go by the date.
    ///
    /// # Errors
    /// With a [strict](crate::Reader::strict) reader, in place of the warning.
    pub fn date_warning(&self) -> Result<Option<Warning>, Error> {
        let tags = self.tags();
        let is_unreadable = |(name, tag): &(&[u8], &TagSpan)| {
            let is_blank = tags.value(tag).chars().all(|c| "?.-/ ".contains(c));
            (name.eq_ignore_ascii_case(b"Date") || name.eq_ignore_ascii_case(b"UTCDate"))
                && !is_blank
                && tags.value(tag).parse::<Date>().is_err()
        };
        let Some((_, tag)) = tags.spans().find(is_unreadable).filter(|_| tags.date().is_none())
        else {
            return Ok(None);
        };
        // A value that had escapes is kept outside the game's text.
        let spans = [tag.value.clone(), tag.name.clone()];
        let span = spans.into_iter().find(|span| span.end <= self.len).unwrap_or(0..0);
        let repair = Repair::new(WarningKind::UnreadableDate, span);
        match self.strict {
            true => Err(self.refuse(repair)),
            false => Ok(warning::locate([(repair, 1)].into_iter(), self).pop()),
        }
    }

    /// The repairs made to the syntax. [`Replay::warnings`] and [`Game::warnings`] have these too,
    /// and those that need a position.
    pub fn warnings(&self) -> Vec<Warning> {
        Repairs::default().locate(self)
    }

    /// Checks every move, those of variations too, and gives the main line. This is the fastest
    /// way to legal moves, since it builds no tree.
    ///
    /// # Errors
    /// If the start position or a move is bad, or the record had a syntax error.
    pub fn replay(&self) -> Result<Replay, Error> {
        Replay::of(&*self.with_moves()?)
    }

    /// Checks every move and builds the tree.
    ///
    /// # Errors
    /// As [`replay`](Record::replay).
    pub fn to_game(&self) -> Result<Game, Error> {
        Game::of(&*self.with_moves()?)
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.len = 0;
        self.encoding = Stored::Utf8;
        self.tags.clear();
        self.tokens.clear();
        self.escapes.clear();
        self.terminator = None;
        self.moves_end = 0;
        self.numbers = None;
        self.has_variations = false;
        self.unread_moves = None;
        self.repairs.clear();
        self.fault = None;
        self.scanned = false;
    }

    /// Fails with the syntax error, or in strict mode with the first repair.
    #[inline]
    pub(crate) fn own_verdict(&self) -> Result<(), Error> {
        self.verdict(&Repairs::default())
    }

    /// The same, with the repairs of a replay too.
    #[inline]
    pub(crate) fn verdict(&self, more: &Repairs) -> Result<(), Error> {
        if let Some(fault) = &self.fault {
            return Err(Error::in_record(fault, self));
        }
        match self.strict.then(|| more.with_those_of(self).next()).flatten() {
            Some(repair) => Err(self.refuse(repair)),
            None => Ok(()),
        }
    }

    #[cold]
    fn refuse(&self, repair: Repair) -> Error {
        let span = repair.span();
        let detail = if span.is_empty() { String::new() } else { quote(&self.text[span.clone()]) };
        Error::in_record(&Fault::with_detail(ErrorKind::Strict(repair.kind), span, detail), self)
    }

    /// The span of the word that starts at `at`, to show in a message.
    #[cold]
    pub(crate) fn word(&self, at: u32) -> Range<usize> {
        let (at, ends) = (at as usize, |c: char| c.is_whitespace() || "(){};,.!?*".contains(c));
        // Glued tokens can make a word as long as the game.
        let chars = self.text[at..].chars().take(16).enumerate();
        let word = chars.take_while(|&(index, c)| index == 0 || !ends(c));
        at..at + word.map(|(_, c)| c.len_utf8()).sum::<usize>()
    }
}

/// Records are equal if they have the same text from the same place, read in the same way.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (&self.text, self.len, self.encoding) == (&other.text, other.len, other.encoding)
            && (&self.tags, &self.tokens, &self.escapes)
                == (&other.tags, &other.tokens, &other.escapes)
            && (self.terminator, self.has_variations) == (other.terminator, other.has_variations)
            && (&self.repairs, &self.fault) == (&other.repairs, &other.fault)
            && (self.start, self.extent, self.moves_end)
                == (other.start, other.extent, other.moves_end)
    }
}

impl Eq for Record {}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("location", &self.start)
            .field("tags", &self.tags())
            .field("tokens", &fmt::from_fn(|f| f.debug_list().entries(self.tokens()).finish()))
            .field("result", &self.result())
            .finish_non_exhaustive()
    }
}
