//! Splits the GUI's bytes into lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

/// Ten times the `position` command of the longest game that the rules allow.
pub(crate) const MAX_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub(crate) enum Line {
    Text(String),
    TooLong,
}

pub(crate) struct Lines<R>(BufReader<R>);

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Lines<R> {
        Lines(BufReader::new(input))
    }

    /// The next line that is not blank, or `None` at the end. LF and CR each end a line.
    pub(crate) fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.0.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let is_end = buffer.is_empty();
            let line_end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let len = line_end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..len.min(MAX_LINE + 1 - bytes.len())]);
            self.0.consume(len + usize::from(line_end.is_some()));
            if line_end.is_none() && !is_end {
                continue;
            } else if bytes.len() > MAX_LINE {
                return Ok(Some(Line::TooLong));
            }
            // Some shells put a byte order mark before what they pipe.
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}');
            if !text.trim_ascii().is_empty() {
                return Ok(Some(Line::Text(text.to_owned())));
            } else if is_end {
                return Ok(None);
            }
            bytes.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(input: &[u8], buffer: usize) -> Vec<Line> {
        let mut lines = Lines(BufReader::with_capacity(buffer, input));
        std::iter::from_fn(|| lines.read().unwrap()).collect()
    }

    #[test]
    fn any_ending_and_any_bytes() {
        for buffer in [1, 2, 64] {
            let lines = all(b"\xef\xbb\xbfa\nb\r\n \t\nc\r\xff", buffer);
            assert_eq!(lines, ["a", "b", "c", "\u{fffd}"].map(|text| Line::Text(text.into())));
        }
    }

    #[test]
    fn a_long_line_costs_only_itself() {
        let longest = "x".repeat(MAX_LINE);
        let lines = all(format!("{longest}\n{longest} quit\nuci").as_bytes(), 8192);
        assert!(lines == [Line::Text(longest), Line::TooLong, Line::Text("uci".into())]);
    }
}
