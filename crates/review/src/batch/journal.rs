//! Keeps each finished review beside the output, so that an interrupted run loses no work.
//!
//! The next run reads its input from the start, and takes a game's review from here if the game's
//! bytes are the same. Everything is then written afresh, which is why it equals an unbroken run.
//!
//! A run with other settings leaves the file alone, and keeps its own work in a second file whose
//! name ends in a hash of those settings. A file goes only when all of it is in a finished output.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::{Deserialize, Serialize};
use tabiya_pgn::{Game, Output, Record};
use tabiya_uci_analysis::Limit;
use tabiya_uci_client::Launcher;

use super::{
    Note,
    kept::{Line, hash},
};
use crate::{Review, reviewer::Tables};

const VERSION: u64 = 1;
const ENDING: &str = "tabiya-resume";
/// Enough for a game of 50,000 plies.
const LONGEST_LINE: usize = 16 << 20;

/// The first line: all that a review depends on besides its game.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    version: u64,
    engine: String,
    command: Vec<String>,
    options: Vec<(String, String)>,
    limit: Limit,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dir: Option<String>,
    /// The men of the largest Syzygy table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    syzygy: Option<usize>,
}

impl Settings {
    pub(super) fn new(name: &str, engine: &Launcher, limit: Limit, tables: &Tables) -> Settings {
        let program = engine.get_program().map(Path::as_os_str);
        let words = program.into_iter().chain(engine.get_args().iter().map(|arg| &**arg));
        Settings {
            version: VERSION,
            engine: name.into(),
            command: words.map(|word| word.to_string_lossy().into()).collect(),
            options: engine.get_options().to_vec(),
            limit,
            dir: engine.get_dir().map(|dir| dir.to_string_lossy().into()),
            syzygy: tables.men(),
        }
    }
}

pub(super) struct Journal {
    path: PathBuf,
    state: Mutex<State>,
}

struct State {
    file: File,
    /// The reviews of earlier runs, by the hash of their game.
    earlier: HashMap<u128, Earlier>,
    is_empty: bool,
}

struct Earlier {
    offset: u64,
    is_met: bool,
}

fn key(record: &Record) -> u128 {
    hash(record.as_bytes().trim_ascii())
}

fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display()))
}

impl Journal {
    /// `None` if the output is no file.
    pub(super) fn open(
        output: &Output,
        settings: &Settings,
        starts_over: bool,
        notes: &mut Vec<Note>,
    ) -> io::Result<Option<Journal>> {
        let Some(target) = output.target() else { return Ok(None) };
        let header = serde_json::to_vec(settings)?;
        let second_ending = format!("{ENDING}-{:08x}", hash(&header) as u32);
        let first = target.with_added_extension(ENDING);
        if starts_over {
            remove_all(&first).map_err(|error| about(&first, error))?;
        }
        let is_taken = holds_other_work(&first, settings).map_err(|error| about(&first, error))?;
        if is_taken {
            notes.push(Note::OtherSettings(first));
        }
        let is_second = is_taken || target.with_added_extension(&second_ending).exists();
        let ending = if is_second { &second_ending } else { ENDING };
        let Some((file, path)) = output.writer().open_beside(ending)? else { return Ok(None) };
        let state = load(file, settings, notes).map_err(|error| about(&path, error))?;
        Ok(Some(Journal { path, state: Mutex::new(state) }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn recall(&self, record: &Record, game: &Game) -> io::Result<Option<Review>> {
        let (key, mut line) = (key(record), Vec::new());
        {
            let State { file, earlier, .. } = &mut *self.state();
            let Some(kept) = earlier.get_mut(&key) else { return Ok(None) };
            kept.is_met = true;
            file.seek(SeekFrom::Start(kept.offset))
                .and_then(|_| read_line(&mut BufReader::new(file), &mut line))
                .map_err(|error| about(&self.path, error))?;
        }
        Ok(Line::read(&line).and_then(|line| line.review_of(game)))
    }

    pub(super) fn keep(&self, record: &Record, review: &Review) -> io::Result<()> {
        let line = Line::write(key(record), review)?;
        if line.len() >= LONGEST_LINE {
            return Ok(());
        }
        let mut state = self.state();
        state.is_empty = false;
        append(&mut state.file, line).map_err(|error| about(&self.path, error))
    }

    /// For a run that has ended: removes the file, unless it has reviews that the run did not use.
    pub(super) fn finish(&self, notes: &mut Vec<Note>) -> io::Result<()> {
        match self.state().earlier.values().filter(|kept| !kept.is_met).count() {
            0 => fs::remove_file(&self.path).map_err(|error| about(&self.path, error))?,
            games => notes.push(Note::Unused { path: self.path.clone(), games }),
        }
        Ok(())
    }
}

/// A run that failed before its first game leaves nothing behind.
impl Drop for Journal {
    fn drop(&mut self) {
        if self.state().is_empty {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Removes the first file, and those of other settings.
fn remove_all(first: &Path) -> io::Result<()> {
    let name = first.file_name().unwrap_or_default().as_encoded_bytes();
    for entry in fs::read_dir(std::path::absolute(first)?.parent().unwrap_or(first))? {
        let entry = entry?;
        let is_ours = match entry.file_name().as_encoded_bytes().strip_prefix(name) {
            Some([]) => true,
            Some([b'-', hash @ ..]) => hash.len() == 8 && hash.iter().all(u8::is_ascii_hexdigit),
            _ => false,
        };
        if is_ours {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Whether the file has more than a first line, and that line is not these settings.
fn holds_other_work(path: &Path, settings: &Settings) -> io::Result<bool> {
    if !path.exists() {
        return Ok(false);
    }
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut reader = BufReader::new(File::open(path)?);
    Ok(read_header(&mut reader)?.as_ref() != Some(settings) && !reader.fill_buf()?.is_empty())
}

fn read_header(reader: &mut impl BufRead) -> io::Result<Option<Settings>> {
    let mut line = Vec::new();
    if !read_line(reader, &mut line)? {
        return Ok(None);
    }
    let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    let header: serde_json::Value = serde_json::from_slice(json).unwrap_or_default();
    if header["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err(io::Error::other(
            "a newer release wrote it; finish the run with that, or delete the file",
        ));
    }
    Ok(Settings::deserialize(header).ok())
}

/// Whether there was a whole line. One without its end was cut off by the interruption.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    reader.take(LONGEST_LINE as u64 + 1).read_until(b'\n', line)?;
    if line.len() > LONGEST_LINE {
        let limit = LONGEST_LINE >> 20;
        return Err(io::Error::other(format!(
            "it has a line of over {limit} MiB, which no run writes; delete the file"
        )));
    }
    Ok(line.ends_with(b"\n"))
}

fn load(mut file: File, settings: &Settings, notes: &mut Vec<Note>) -> io::Result<State> {
    let mut reader = BufReader::new(&file);
    let mut earlier = HashMap::new();
    let mut end = 0;
    if read_header(&mut reader)?.as_ref() == Some(settings) {
        end = reader.stream_position()?;
        let mut line = Vec::new();
        let mut damaged = 0;
        while read_line(&mut reader, &mut line)? {
            match Line::read(&line).and_then(|line| line.key()) {
                Some(key) => _ = earlier.insert(key, Earlier { offset: end, is_met: false }),
                None => damaged += usize::from(!line.trim_ascii().is_empty()),
            }
            end += line.len() as u64;
        }
        notes.extend((!earlier.is_empty()).then_some(Note::Resuming(earlier.len())));
        notes.extend((damaged > 0).then_some(Note::Damaged(damaged)));
    }
    file.set_len(end)?;
    if end == 0 {
        append(&mut file, serde_json::to_vec(settings)?)?;
    }
    Ok(State { file, is_empty: earlier.is_empty(), earlier })
}

fn append(file: &mut File, mut line: Vec<u8>) -> io::Result<()> {
    line.push(b'\n');
    let end = file.seek(SeekFrom::End(0))?;
    // On a full disk, a torn line must not spoil one that another worker adds after it.
    file.write_all(&line).inspect_err(|_| _ = file.set_len(end))
}
