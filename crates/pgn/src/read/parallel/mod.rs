//! Reading on several threads, with exactly the results of one.

mod chunk;
mod feed;

use std::{
    fmt,
    io::Read,
    iter,
    num::NonZeroUsize,
    sync::Arc,
    thread::{self, JoinHandle},
};

use self::{
    chunk::Worker,
    feed::{Close, Closer, Shared},
};
use super::reader::{NextFile, Reader};
use crate::{Error, Record};

/// More threads than this would only wait for one another.
const MOST_JOBS: usize = 256;

impl<R: Read + Send> Reader<R> {
    /// Calls `map` for every game on `jobs` threads, of which this is one, and `each` with its
    /// results on this thread, in the order of the input. The records, errors and locations are
    /// exactly those of [`read_record`](Reader::read_record). Memory does not grow with the input.
    ///
    /// ```
    /// use std::thread::available_parallelism;
    /// use tabiya_pgn::{Error, Reader};
    ///
    /// let mut plies = Vec::new();
    /// Reader::new("1. e4 e5 * 1. d4 *".as_bytes()).for_each_parallel(
    ///     available_parallelism()?,
    ///     |record| Ok(record?.replay()?.moves().len()),
    ///     |count: Result<usize, Error>| count.map(|count| plies.push(count)),
    /// )?;
    /// assert_eq!(plies, [2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first error of `each`, which stops the reading. Errors of the input go to `map`.
    pub fn for_each_parallel<T: Send, E>(
        self,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Sync,
        mut each: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        if jobs.get() == 1 || self.framer.is_last {
            return self.map_here(iter::empty(), map).try_for_each(each);
        }
        let jobs = jobs.get().min(MOST_JOBS);
        let mut worker = Worker::new(self.framer.settings.clone());
        let shared = Shared::new(self, iter::empty(), jobs);
        thread::scope(|scope| {
            let _closer = Closer(&shared);
            for _ in 1..jobs {
                scope.spawn(|| shared.help(&map));
            }
            // Results go missing only in a panic, which the scope passes on.
            while let Some(results) = shared.next_results(&mut worker, &map) {
                results.into_iter().try_for_each(&mut each)?;
            }
            Ok(())
        })
    }

    /// Like [`for_each_parallel`](Reader::for_each_parallel), for a caller who asks for each result.
    pub fn map_parallel<T: Send + 'static>(
        self,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Send + Sync + 'static,
    ) -> Mapped<T>
    where
        R: 'static,
    {
        let jobs = if self.framer.is_last { NonZeroUsize::MIN } else { jobs };
        self.map_files(iter::empty(), jobs, map)
    }

    /// Reads on through the files of `more`, as one run.
    pub(crate) fn map_files<T: Send + 'static>(
        self,
        more: impl Iterator<Item = NextFile<R>> + Send + 'static,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Send + Sync + 'static,
    ) -> Mapped<T>
    where
        R: 'static,
    {
        if jobs.get() == 1 {
            return Mapped(Box::new(self.map_here(more, map).fuse()));
        }
        let jobs = jobs.get().min(MOST_JOBS);
        let mut worker = Worker::new(self.framer.settings.clone());
        let closer = Closer(Arc::new(Shared::new(self, more, jobs)));
        let map = Arc::new(map);
        let spawn = |_| {
            let (shared, map) = (Arc::clone(&closer.0), Arc::clone(&map));
            // With fewer threads than were asked for, the reading is only slower.
            thread::Builder::new().spawn(move || shared.help(&*map)).ok()
        };
        let mut helpers: Vec<JoinHandle<_>> = (1..jobs).filter_map(spawn).collect();
        let batches = iter::from_fn(move || {
            let closer = &closer;
            closer.0.next_results(&mut worker, &*map).or_else(|| {
                closer.0.close();
                for helper in helpers.drain(..) {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                }
                None
            })
        });
        Mapped(Box::new(batches.flatten()))
    }

    fn map_here<T>(
        mut self,
        mut more: impl Iterator<Item = NextFile<R>>,
        map: impl Fn(Result<&Record, Error>) -> T,
    ) -> impl Iterator<Item = T> {
        let mut record = Record::new();
        iter::from_fn(move || {
            loop {
                match self.read_record(&mut record) {
                    Ok(false) => self.go_on_with(more.next()?),
                    result => return Some(map(result.map(|_| &record))),
                }
            }
        })
    }
}

/// The results of [`Reader::map_parallel`] or [`Inputs::map_parallel`](crate::Inputs::map_parallel),
/// in the order of the input.
///
/// The thread that asks is one of the jobs. The others read only a little ahead of it, and stop
/// when this is dropped. A panic in one of them is passed on.
#[must_use]
pub struct Mapped<T>(pub(crate) Box<dyn Iterator<Item = T> + Send>);

impl<T> Iterator for Mapped<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }
}

impl<T> iter::FusedIterator for Mapped<T> {}

impl<T> fmt::Debug for Mapped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mapped").finish_non_exhaustive()
    }
}
