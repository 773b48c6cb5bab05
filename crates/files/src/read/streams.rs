//! Reads gzip or bzip2 streams one after another. The libraries' own readers for that call zeros
//! after a stream damage, though tapes and some downloaders pad files with them.

use std::io::{self, BufRead, Read};

/// A decoder that reads exactly one stream.
pub(super) trait Stream: Read {
    type Input: BufRead;
    fn start(input: Self::Input) -> Self;
    fn into_input(self) -> Self::Input;
}

#[cfg(feature = "gzip")]
impl<R: BufRead> Stream for flate2::bufread::GzDecoder<R> {
    type Input = R;

    fn start(input: R) -> Self {
        Self::new(input)
    }

    fn into_input(self) -> R {
        self.into_inner()
    }
}

#[cfg(feature = "bzip2")]
impl<R: BufRead> Stream for bzip2::bufread::BzDecoder<R> {
    type Input = R;

    fn start(input: R) -> Self {
        Self::new(input)
    }

    fn into_input(self) -> R {
        self.into_inner()
    }
}

/// `None` once the input has ended.
pub(super) struct Streams<S>(Option<S>);

impl<S: Stream> Streams<S> {
    pub(super) fn new(input: S::Input) -> Streams<S> {
        Streams(Some(S::start(input)))
    }
}

impl<S: Stream> Read for Streams<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.0 {
            let len = stream.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            if let Some(mut input) = self.0.take().map(S::into_input) {
                self.0 = skip_zeros(&mut input)?.then(|| S::start(input));
            }
        }
        Ok(0)
    }
}

/// Says whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
