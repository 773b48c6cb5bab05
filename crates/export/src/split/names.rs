//! A safe file name of its own for each value of a tag.

use std::collections::HashMap;

/// Most file systems take 255 bytes. This leaves room for the endings, and for Windows' short paths.
const LONGEST_STEM: usize = 100;
const UNKNOWN: &str = "unknown";

#[derive(Debug, Default)]
pub(super) struct Names {
    parts: HashMap<Box<str>, usize>,
    stems: Vec<String>,
    /// How many values have asked for each stem, whatever its case.
    uses: HashMap<String, usize>,
    /// How often the value was missing or unknown.
    pub(super) unknown: u64,
}

impl Names {
    /// The number of this value's file, from 0, in the order in which values first came.
    pub(super) fn part(&mut self, value: &str) -> usize {
        let value = value.trim();
        let is_unknown = value.chars().all(|c| c == '?' || c == '.');
        self.unknown += u64::from(is_unknown);
        let value = if is_unknown { "" } else { value };
        if let Some(&part) = self.parts.get(value) {
            return part;
        }
        let stem = if is_unknown { UNKNOWN.to_owned() } else { safe_stem(value) };
        let uses = self.uses.entry(stem.to_lowercase().to_uppercase()).or_default();
        *uses += 1;
        // No safe stem has a `~`, so this name cannot be another value's.
        self.stems.push(if *uses == 1 { stem } else { format!("{stem}~{uses}") });
        self.parts.insert(value.into(), self.stems.len() - 1);
        self.stems.len() - 1
    }

    pub(super) fn stems(&self) -> impl Iterator<Item = &str> {
        self.stems.iter().map(String::as_str)
    }
}

/// A name starts with a letter, a digit or `_`, so it is neither hidden nor taken for a flag.
fn safe_stem(value: &str) -> String {
    let value = value[..value.floor_char_boundary(LONGEST_STEM)].replace("..", "__");
    let is_safe = |at: usize, c: char| c.is_alphanumeric() || at > 0 && " ,.+-".contains(c);
    let chars = value.char_indices().map(|(at, c)| if is_safe(at, c) { c } else { '_' });
    let stem: String = chars.collect();
    if is_windows_device(&stem) { format!("_{stem}") } else { stem }
}

/// On Windows, `con.pgn` and `NUL.x.pgn` are devices in any folder.
fn is_windows_device(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = word.strip_prefix("COM").or(word.strip_prefix("LPT"));
    matches!(word.as_str(), "CON" | "PRN" | "AUX" | "NUL")
        || port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric))
}
