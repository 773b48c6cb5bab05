//! Streams the games into one page that needs nothing else.

use std::path::Path;

use crate::output::Output;

pub(super) struct Page {
    out: Output,
    tail: String,
}

impl Page {
    pub(super) fn create(path: &Path) -> anyhow::Result<Page> {
        let mut head = include_str!("page.html")
            .replace("/*STYLE*/", include_str!("page.css"))
            .replace("/*SCRIPT*/", include_str!("page.js"))
            .replace("<!--PIECES-->", include_str!("pieces.svg"));
        let tail = head.split_off(head.find("<!--GAMES-->").unwrap_or(head.len()));
        let mut out = Output::create(Some(path))?;
        out.write(head)?;
        Ok(Page { out, tail })
    }

    /// With no `<` left in it, the JSON cannot end its element.
    pub(super) fn add(&mut self, json: &str) -> anyhow::Result<()> {
        let json = json.replace('<', "\\u003c");
        self.out
            .write(format!("<script type=\"application/json\" class=\"game\">{json}</script>\n"))
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        self.out.write(self.tail)?;
        self.out.finish()
    }
}
