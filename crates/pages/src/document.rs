//! Puts data safely into a page.

use std::io::{self, Write};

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

    /// Ends the page, and gives back its writer.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(self.frame.tail().as_bytes())?;
        Ok(self.out)
    }
}
