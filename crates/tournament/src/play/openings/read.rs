//! Reads a book of openings.

use std::{fmt::Display, fs::File, num::NonZeroUsize, path::Path, sync::Arc, thread};

use tabiya_openings::{Book, BookError};
use tabiya_pgn::{Inputs, Record, files, shakmaty::Chess};
use tabiya_uci_client::{History, analysis::Epd, batch::Positions};

use super::{Error, Line, Openings, Source};

/// The largest books in use have under three million.
const MOST_OPENINGS: usize = 10_000_000;

impl Openings {
    /// Reads a book. Its name tells its kind: `.epd`, `.fen` and `.txt` have a position on each
    /// line, `.bin` is Polyglot, and anything else is PGN, of which the main lines count. It may be
    /// compressed, under the features of `tabiya-pgn` for that.
    ///
    /// # Errors
    /// [`Error::Openings`] if it cannot be read, has no opening or more than ten million, or if any
    /// one of them is bad.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        // To count is far quicker than to check and keep each opening. A pipe can be read only once.
        let can_count = !files::is_stream(path);
        let source = match files::form_ending(path).as_str() {
            "bin" => polyglot(path),
            "epd" | "fen" | "txt" if can_count && entries(path)?.has_more_than(MOST_OPENINGS) => {
                Err(too_many(path))
            }
            "epd" | "fen" | "txt" => collect(path, positions(path)?),
            _ if can_count && has_too_many_games(path)? => Err(too_many(path)),
            _ => collect(path, games(path)?),
        };
        source.map(Self::new)
    }
}

fn failed(place: impl Display, why: impl Display) -> Error {
    Error::Openings(format!("{place}: {why}"))
}

fn too_many(path: &Path) -> Error {
    failed(path.display(), "it has more than ten million openings")
}

fn collect(path: &Path, lines: impl Iterator<Item = Result<Line, Error>>) -> Result<Source, Error> {
    let lines = lines.take(MOST_OPENINGS + 1).collect::<Result<Vec<_>, _>>()?;
    match lines.len() {
        0 => Err(failed(path.display(), "it has no opening")),
        1..=MOST_OPENINGS => Ok(Source::Lines(lines.into())),
        _ => Err(too_many(path)),
    }
}

fn entries(path: &Path) -> Result<Positions<File>, Error> {
    File::open(path).map(Positions::new).map_err(|error| failed(path.display(), error))
}

fn positions(path: &Path) -> Result<impl Iterator<Item = Result<Line, Error>>, Error> {
    let line = |epd: Epd| {
        let as_chess960 = epd.as_chess960().and_then(|game| Line::of(&game).position.fen);
        Ok(Line { as_chess960: as_chess960.map(Into::into), ..playable(epd.history())? })
    };
    Ok(entries(path)?.map(move |entry| {
        let epd = entry.position.map_err(|error| error.to_string());
        epd.and_then(line)
            .map_err(|why| failed(format_args!("{}:{}", path.display(), entry.line), why))
    }))
}

fn inputs(path: &Path) -> Result<Inputs, Error> {
    Inputs::find([path]).map_err(|error| Error::Openings(error.to_string()))
}

fn has_too_many_games(path: &Path) -> Result<bool, Error> {
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let are_good = inputs(path)?.map_parallel(cores, |record| record.is_ok());
    Ok(are_good.take_while(|&is_good| is_good).nth(MOST_OPENINGS).is_some())
}

fn games(path: &Path) -> Result<impl Iterator<Item = Result<Line, Error>> + use<>, Error> {
    Ok(inputs(path)?.map_parallel(NonZeroUsize::MIN, |record| {
        let unreadable = |error: tabiya_pgn::Error| Error::Openings(error.to_string());
        let record: &Record = record.map_err(unreadable)?;
        let replay = record.replay().map_err(unreadable)?;
        let line = replay.start().as_chess().ok_or("only chess and Chess960 can be played".into());
        line.and_then(|start: &Chess| {
            let mut game = History::from(start);
            replay.moves().iter().try_for_each(|&m| game.play(m)).map_err(|e| e.to_string())?;
            playable(&game)
        })
        .map_err(|why| {
            let path = record.path().unwrap_or(Path::new("")).display();
            failed(format_args!("{path}:{}", record.location().line), why)
        })
    }))
}

fn playable(game: &History) -> Result<Line, String> {
    match History::from(game.start()).game_over() {
        Some(rule) => Err(format!("the game is already over, by {rule}")),
        None => Ok(Line::of(game)),
    }
}

fn polyglot(path: &Path) -> Result<Source, Error> {
    let file = File::open(path).map_err(|error| failed(path.display(), error))?;
    if file.metadata().is_ok_and(|it| it.len() > Book::MAX_BYTES) {
        return Err(failed(path.display(), BookError::TooLarge));
    }
    let book =
        Book::read(files::Source::binary(file)).map_err(|error| failed(path.display(), error))?;
    let first = book.moves(&Chess::default()).map_err(|error| failed(path.display(), error))?;
    if first.is_empty() {
        return Err(failed(path.display(), "it has no move for the start position"));
    }
    Ok(Source::Polyglot(Arc::new(book)))
}
