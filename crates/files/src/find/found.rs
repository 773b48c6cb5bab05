//! One file to read, wherever it is kept.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use same_file::Handle;

use super::spool::SpoolReader;
use crate::name::handle;

/// Is called with the length of each read.
pub type Progress = Arc<dyn Fn(u64) + Send + Sync>;

#[derive(Clone, Debug)]
pub(super) enum Found {
    Stdin,
    File(PathBuf),
    /// A pipe whose bytes are kept.
    Spooled(Box<Found>, SpoolReader),
    #[cfg(feature = "zip")]
    Member(super::archive::Member),
}

impl Found {
    pub(super) fn shown(&self) -> &Path {
        match self {
            Found::Stdin => Path::new("<stdin>"),
            Found::File(path) => path,
            Found::Spooled(pipe, _) => pipe.shown(),
            #[cfg(feature = "zip")]
            Found::Member(member) => &member.shown,
        }
    }

    pub(super) fn bytes(&self) -> Option<u64> {
        match self {
            Found::Stdin | Found::Spooled(..) => None,
            Found::File(path) => path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()),
            #[cfg(feature = "zip")]
            Found::Member(member) => Some(member.packed_len),
        }
    }

    pub(super) fn handle(&self) -> Option<Handle> {
        match self {
            Found::Stdin => Handle::stdin().ok(),
            Found::File(path) => handle(path),
            Found::Spooled(pipe, _) => pipe.handle(),
            #[cfg(feature = "zip")]
            Found::Member(member) => handle(&member.archive),
        }
    }

    pub(super) fn open(&self, progress: Option<Progress>) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Found::Stdin => Box::new(Counted(io::stdin(), progress)),
            Found::File(path) => Box::new(Counted(File::open(path)?, progress)),
            Found::Spooled(_, reader) => Box::new(Counted(reader.clone(), progress)),
            #[cfg(feature = "zip")]
            Found::Member(member) => {
                member.unpack(Box::new(Counted(member.open_packed()?, progress)))?
            }
        })
    }
}

struct Counted<R>(R, Option<Progress>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        if let Some(advance) = &self.1 {
            advance(len as u64);
        }
        Ok(len)
    }
}
