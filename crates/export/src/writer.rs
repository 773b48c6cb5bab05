//! Puts rendered games into one file.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
};

use tabiya_pgn::{Output, files::Finished};

#[cfg(feature = "parquet")]
use crate::parquet::ParquetWriter;
use crate::{Exporter, Form, Rendered, exporter::Body};

/// A browser has to hold the whole page.
#[cfg(feature = "page")]
const MOST_ON_PAGE: usize = 10_000;

/// Writes games to one [`Output`], from [`Exporter::writer`].
///
/// If it is dropped before [`finish`](Writer::finish), a file that it would replace stays as it is.
#[derive(Debug)]
#[must_use]
pub struct Writer {
    exporter: Exporter,
    sink: Sink,
}

#[derive(Debug)]
enum Sink {
    Text(Box<Output>),
    #[cfg(feature = "parquet")]
    Parquet(Box<ParquetWriter<Output>>),
    #[cfg(feature = "page")]
    Page {
        page: Box<tabiya_review::Page<Output>>,
        games: usize,
    },
}

impl Writer {
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables, reason = "jobs are for Parquet"))]
    pub(crate) fn new(
        exporter: Exporter,
        mut output: Output,
        jobs: NonZeroUsize,
    ) -> io::Result<Writer> {
        #[cfg(feature = "parquet")]
        if exporter.form == Form::Parquet {
            let file = ParquetWriter::new(output, exporter.layout.clone(), jobs)?;
            return Ok(Writer { exporter, sink: Sink::Parquet(Box::new(file)) });
        }
        #[cfg(feature = "page")]
        if exporter.form == Form::Html {
            let page = tabiya_review::Page::new(output)?;
            return Ok(Writer { exporter, sink: Sink::Page { page: Box::new(page), games: 0 } });
        }
        if exporter.form == Form::Csv {
            output.write_all(&exporter.csv().header())?;
        }
        Ok(Writer { exporter, sink: Sink::Text(Box::new(output)) })
    }

    /// Adds a game.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&mut self, game: &Rendered) -> io::Result<()> {
        self.write_body(&game.body)
    }

    pub(crate) fn write_body(&mut self, body: &Body) -> io::Result<()> {
        match (&mut self.sink, body) {
            (Sink::Text(output), Body::Original(game)) => output.copy(game),
            (Sink::Text(output), Body::Text(text)) => output.write_all(text),
            (Sink::Text(output), Body::Cells(cells)) => self.exporter.csv().stream(output, cells),
            #[cfg(feature = "parquet")]
            (Sink::Parquet(file), Body::Cells(cells)) => file.write(cells),
            #[cfg(feature = "page")]
            (Sink::Page { page, games }, Body::Page { game, number, hit }) => {
                *games += 1;
                if *games > MOST_ON_PAGE {
                    return Err(io::Error::other(format!(
                        "a page holds at most {MOST_ON_PAGE} games; give --limit or --split-every"
                    )));
                }
                page.add_hit((**game).clone(), *number, *hit)
            }
            #[cfg(any(feature = "page", feature = "parquet"))]
            _ => Err(io::Error::new(io::ErrorKind::InvalidInput, "the game is in another form")),
        }
    }

    /// Hands the text so far to a pipe or a terminal.
    ///
    /// # Errors
    /// If writing fails.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Text(output) => output.flush(),
            #[cfg(any(feature = "page", feature = "parquet"))]
            _ => Ok(()),
        }
    }

    /// Writes what is left, and puts the file in place.
    ///
    /// # Errors
    /// As [`Output::finish`].
    pub fn finish(self) -> io::Result<()> {
        self.end()?.finish()
    }

    /// Writes what is left, and leaves the file to be put in place.
    pub(crate) fn close(self) -> io::Result<Finished> {
        self.end()?.close()
    }

    fn end(self) -> io::Result<Output> {
        match self.sink {
            Sink::Text(output) => Ok(*output),
            #[cfg(feature = "parquet")]
            Sink::Parquet(file) => file.finish(),
            #[cfg(feature = "page")]
            Sink::Page { page, .. } => page.finish(None),
        }
    }
}
