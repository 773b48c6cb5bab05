//! Puts data safely into a page.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};

use crate::frame::{self, Frame};

/// A page that is being written.
#[derive(Debug)]
pub struct Document<W> {
    out: W,
    frame: &'static Frame,
}

impl<W: Write> Document<W> {
    /// Starts a page of games.
    ///
    /// # Errors
    /// If writing fails.
    pub fn review(out: W) -> io::Result<Document<W>> {
        Document::start(out, &frame::REVIEW)
    }

    /// Starts the page of an opening tree.
    ///
    /// # Errors
    /// If writing fails.
    pub fn tree(out: W) -> io::Result<Document<W>> {
        Document::start(out, &frame::TREE)
    }

    fn start(mut out: W, frame: &'static Frame) -> io::Result<Document<W>> {
        out.write_all(frame.head().as_bytes())?;
        Ok(Document { out, frame })
    }

    /// Adds JSON, which the page's script finds by its class.
    ///
    /// # Errors
    /// If writing fails.
    pub fn data(&mut self, class: &'static str, json: &str) -> io::Result<()> {
        // With no `<` left in it, the JSON cannot end its element.
        let json = json.replace('<', "\\u003c");
        writeln!(self.out, "<script type=\"application/json\" class=\"{class}\">{json}</script>")
    }

    /// Adds JSON as gzip in Base64, which has about a third of the size. The script unpacks it only
    /// when it needs it.
    ///
    /// # Errors
    /// If writing fails.
    pub fn packed_data(&mut self, class: &'static str, json: &str) -> io::Result<()> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(json.as_bytes())?;
        let text = BASE64_STANDARD.encode(gzip.finish()?);
        writeln!(self.out, "<script type=\"application/gzip\" class=\"{class}\">{text}</script>")
    }

    /// Ends the page, and gives back its writer.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(self.frame.tail().as_bytes())?;
        Ok(self.out)
    }
}
