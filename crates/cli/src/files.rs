//! The flags that say how to read, and the checks on which files a command may write.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

pub(crate) use tabiya::files::{form_ending, is_dash, is_packed};
use tabiya::pgn::{Clash, Encoding, Inputs, Output, PieceLetters};

use crate::{
    Usage,
    terminal::{self, count},
};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadArgs {
    /// The files' encoding, such as windows-1251 or gbk [default: UTF-8, else Windows-1252]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// The letters of king, queen, rook, bishop and knight, such as KDTLS for German
    #[arg(long, value_name = "LETTERS")]
    piece_letters: Option<PieceLetters>,
    /// Treat every warning as an error
    #[arg(long)]
    pub(crate) strict: bool,
    /// Show every warning and error, and not only the first
    #[arg(long, conflicts_with = "quiet")]
    pub(crate) all_warnings: bool,
    /// Show no warnings about games; errors are still shown
    #[arg(short, long)]
    pub(crate) quiet: bool,
    /// Refuse a game longer than this, from 1 KiB to 256 MiB
    #[arg(long, value_name = "N", default_value_t = 8 << 20, value_parser = clap::value_parser!(u32).range(1 << 10..=256 << 20))]
    pub(crate) max_game_bytes: u32,
    /// Refuse variations nested deeper than this
    #[arg(long, value_name = "N", default_value_t = 500)]
    pub(crate) max_depth: usize,
}

impl ReadArgs {
    /// Fails at once if a path is missing, before any work is done.
    pub(crate) fn inputs(&self, paths: &[PathBuf]) -> anyhow::Result<Inputs> {
        let mut inputs = Inputs::find(paths)?
            .max_game_bytes(self.max_game_bytes as usize)
            .max_depth(self.max_depth);
        if self.strict {
            inputs = inputs.strict();
        }
        if !self.all_warnings {
            inputs = inputs.fold_warnings();
        }
        if let Some(encoding) = self.encoding {
            inputs = inputs.encoding(encoding);
        }
        if let Some(letters) = self.piece_letters {
            inputs = inputs.piece_letters(letters);
        }
        if inputs.passed_over() > 0 && !self.quiet {
            let files = count(inputs.passed_over() as u64, "other file");
            terminal::note(format_args!("passed over {files}, not named as PGN"));
        }
        Ok(inputs)
    }
}

/// `--jobs`, which is one per core unless it is given.
pub(crate) fn jobs(given: Option<NonZeroUsize>) -> NonZeroUsize {
    given.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

/// Whether an output with this path shows on a terminal, where a progress bar would be in its way.
pub(crate) fn is_terminal(path: Option<&Path>) -> bool {
    path.is_none_or(is_dash) && io::stdout().is_terminal()
}

/// Opens an output that is made from these inputs. `None` and `-` are stdout.
pub(crate) fn create(inputs: &Inputs, path: Option<&Path>) -> anyhow::Result<Output> {
    let path = or_stdout(path);
    inputs.check_outputs(path, true, &[]).map_err(usage)?;
    let output = if is_dash(path) { Output::new(terminal::data()) } else { Output::create(path)? };
    Ok(output.guard(inputs))
}

pub(crate) fn or_stdout(path: Option<&Path>) -> &Path {
    path.unwrap_or(Path::new("-"))
}

pub(crate) fn usage(clash: Clash) -> Usage {
    Usage(clash.to_string())
}
