//! Keeps each finished review beside the output, so that an interrupted run loses no work.
//!
//! The next run reads its input from the start, and takes a game's review from here if the game's
//! bytes are the same. Everything is then written afresh, which is why it equals an unbroken run.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{BufRead, BufReader, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use tabiya::{client::Limit, review::Review};

use crate::{
    engine::Engine,
    output,
    terminal::{self, count},
};

const VERSION: u64 = 1;

/// The first line: all that a review depends on besides its game.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    version: u64,
    engine: String,
    command: Vec<String>,
    options: Vec<(String, String)>,
    limit: Limit,
}

impl Settings {
    pub(super) fn new(name: &str, engine: &Engine, limit: Limit) -> Settings {
        let (command, options) = (engine.command_line(), engine.options().to_vec());
        Settings { version: VERSION, engine: name.into(), command, options, limit }
    }
}

/// Each further line.
#[derive(Serialize, Deserialize)]
struct Line<R> {
    game: String,
    review: R,
}

pub(super) struct Journal {
    path: PathBuf,
    state: Mutex<State>,
}

struct State {
    file: File,
    /// Where each game of earlier runs stands in the file, and whether this run has met it.
    earlier: HashMap<String, (u64, bool)>,
    is_empty: bool,
}

/// 128-bit FNV-1a. It is stored, so it must not depend on the release as std's hashers do.
fn key(game: &[u8]) -> String {
    let step = |hash: u128, byte: &u8| (hash ^ u128::from(*byte)).wrapping_mul((1 << 88) + 0x13b);
    format!(
        "{:032x}",
        game.trim_ascii().iter().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step)
    )
}

fn append(file: &mut File, value: &impl Serialize) -> anyhow::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let end = file.seek(SeekFrom::End(0))?;
    // On a full disk, a torn line must not spoil one that another worker adds after it.
    Ok(file.write_all(&line).inspect_err(|_| _ = file.set_len(end))?)
}

impl Journal {
    pub(super) fn open(output: &Path, settings: Settings) -> anyhow::Result<Journal> {
        let path = output::beside(output, "tabiya-resume");
        let state =
            load(&path, &settings).with_context(|| format!("cannot use {}", path.display()))?;
        if !state.earlier.is_empty() {
            let games = count(state.earlier.len() as u64, "game");
            terminal::note(format_args!("resuming: {games} kept from an interrupted run"));
        }
        Ok(Journal { path, state: Mutex::new(state) })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn recall(&self, game: &[u8]) -> anyhow::Result<Option<Review>> {
        let State { file, earlier, .. } = &mut *self.state();
        let Some((offset, met)) = earlier.get_mut(&key(game)) else { return Ok(None) };
        *met = true;
        file.seek(SeekFrom::Start(*offset))?;
        let mut line = String::new();
        BufReader::new(file).read_line(&mut line)?;
        Ok(Some(serde_json::from_str::<Line<Review>>(&line)?.review))
    }

    pub(super) fn keep(&self, game: &[u8], review: &Review) -> anyhow::Result<()> {
        let mut state = self.state();
        state.is_empty = false;
        append(&mut state.file, &Line { game: key(game), review })
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Removes the journal of a run that has ended.
    pub(super) fn finish(self) -> anyhow::Result<()> {
        let unmet = self.state().earlier.values().filter(|(_, met)| !met).count();
        if unmet > 0 {
            let games = count(unmet as u64, "kept game");
            terminal::warning(format_args!(
                "the input has changed, or the filters have, since the interrupted run: {games} went unused"
            ));
        }
        Ok(fs::remove_file(&self.path)?)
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

fn load(path: &Path, settings: &Settings) -> anyhow::Result<State> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
    let (mut earlier, mut end) = (HashMap::new(), 0);
    // A line without its end was cut off by the interruption.
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        if end == 0 {
            let header: serde_json::Value = serde_json::from_slice(&line).unwrap_or_default();
            if header["version"].as_u64().is_some_and(|version| version > VERSION) {
                bail!("a newer release wrote it; finish the run with that, or delete the file");
            }
            if Settings::deserialize(header).ok().as_ref() != Some(settings) {
                terminal::warning(
                    "the engine or its settings have changed since the interrupted run, so it starts over",
                );
                break;
            }
        } else if let Ok(kept) = serde_json::from_slice::<Line<Review>>(&line) {
            earlier.insert(kept.game, (end, false));
        }
        end += line.len() as u64;
        line.clear();
    }
    file.set_len(end)?;
    if end == 0 {
        append(&mut file, settings)?;
    }
    Ok(State { file, is_empty: earlier.is_empty(), earlier })
}
