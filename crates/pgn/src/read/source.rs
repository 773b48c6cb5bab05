//! Unpacks and transcodes the input, going by its first bytes.

use std::io::{self, Chain, Cursor, Read, Seek, SeekFrom};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

/// An input with the bytes that were read to recognise it put back in front.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn peek(input: &mut impl Read, len: u64) -> (Vec<u8>, io::Result<()>) {
    let mut head = Vec::new();
    let result = input.take(len).read_to_end(&mut head);
    (head, result.map(drop))
}

enum Unpacked<R> {
    Plain(Peeked<R>),
    #[cfg(feature = "zstd")]
    Zstd(zstd::Decoder<'static, io::BufReader<Peeked<R>>>),
    #[cfg(feature = "gzip")]
    Gzip(Box<flate2::read::MultiGzDecoder<Peeked<R>>>),
    #[cfg(feature = "bzip2")]
    Bzip2(bzip2::read::MultiBzDecoder<Peeked<R>>),
}

impl<R: Read> Unpacked<R> {
    fn new(mut input: R) -> io::Result<Unpacked<R>> {
        let (head, result) = peek(&mut input, 6);
        result?;
        let format = match head[..] {
            // The second is a skippable frame, with which Lichess's dumps start.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => "zstd",
            [0x1f, 0x8b, ..] => "gzip",
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => "bzip2",
            [0xfd, b'7', b'z', b'X', b'Z', 0] => "xz",
            [b'7', b'z', 0xbc, 0xaf, ..] => "7z",
            [b'P', b'K', 3, 4, ..] => "zip",
            _ => "",
        };
        let input = Cursor::new(head).chain(input);
        let advice = match format {
            "" => return Ok(Unpacked::Plain(input)),
            #[cfg(feature = "zstd")]
            "zstd" => {
                let mut decoder = zstd::Decoder::new(input)?;
                decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                return Ok(Unpacked::Zstd(decoder));
            }
            #[cfg(feature = "gzip")]
            "gzip" => {
                return Ok(Unpacked::Gzip(Box::new(flate2::read::MultiGzDecoder::new(input))));
            }
            #[cfg(feature = "bzip2")]
            "bzip2" => return Ok(Unpacked::Bzip2(bzip2::read::MultiBzDecoder::new(input))),
            "xz" | "7z" | "zip" => "unpack it first".to_owned(),
            _ => format!("that needs the feature `{format}` of tabiya-pgn"),
        };
        let message = format!("the input is packed with {format}; {advice}");
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Unpacked::Plain(input) => input.read(buffer),
            #[cfg(feature = "zstd")]
            Unpacked::Zstd(input) => input.read(buffer).map_err(damaged),
            #[cfg(feature = "gzip")]
            Unpacked::Gzip(input) => input.read(buffer).map_err(damaged),
            #[cfg(feature = "bzip2")]
            Unpacked::Bzip2(input) => input.read(buffer).map_err(damaged),
        }
    }
}

#[cfg(any(feature = "zstd", feature = "gzip", feature = "bzip2"))]
fn damaged(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("the archive is cut off or damaged ({error})"))
}

/// The input as UTF-8 or Windows-1252.
pub(super) struct Source<R> {
    /// Recognising the input means reading, which waits for the first use.
    unopened: Option<R>,
    opened: Option<Peeked<Unpacked<R>>>,
    utf16: Option<Decoder>,
    decoded: Cursor<Vec<u8>>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Source<R> {
        Source { unopened: Some(input), opened: None, utf16: None, decoded: Cursor::default() }
    }

    pub(super) fn is_utf16(&self) -> bool {
        self.utf16.is_some()
    }

    fn open(&mut self) -> io::Result<()> {
        let Some(input) = self.unopened.take() else { return Ok(()) };
        let mut input = Unpacked::new(input)?;
        let (head, result) = peek(&mut input, 4);
        result?;
        // The byte order mark stays in the text, so that offsets count it.
        self.utf16 = match head[..] {
            // An escape line may hold anything.
            [b'%', ..] => None,
            [0xff, 0xfe, ..] | [9..=126, 0, 9..=126, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 9..=126, 0, 9..=126] => Some(UTF_16BE),
            _ => None,
        }
        .map(|encoding| encoding.new_decoder_without_bom_handling());
        self.opened = Some(Cursor::new(head).chain(input));
        Ok(())
    }
}

impl<R: Read + Seek> Source<R> {
    /// Opens the input at an offset of its unpacked data.
    pub(super) fn at(mut input: R, offset: u64) -> io::Result<Source<R>> {
        input.rewind()?;
        let mut source = Source::new(input);
        source.open()?;
        let Some(opened) = &mut source.opened else { return Ok(source) };
        match opened.get_mut() {
            (outer, Unpacked::Plain(plain)) => {
                let (inner, file) = plain.get_mut();
                file.seek(SeekFrom::Start(offset))?;
                (*outer, *inner) = Default::default();
            }
            #[cfg(any(feature = "zstd", feature = "gzip", feature = "bzip2"))]
            _ => _ = io::copy(&mut opened.take(offset), &mut io::sink())?,
        }
        Ok(source)
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.open()?;
        let Some(input) = &mut self.opened else { return Ok(0) };
        let Some(decoder) = &mut self.utf16 else { return input.read(buffer) };
        let mut ended = false;
        loop {
            let len = self.decoded.read(buffer)?;
            if len > 0 || ended {
                return Ok(len);
            }
            let len = input.read(buffer)?;
            ended = len == 0;
            let mut text = String::with_capacity(2 * len + 16);
            _ = decoder.decode_to_string(&buffer[..len], &mut text, ended);
            self.decoded = Cursor::new(text.into_bytes());
            if ended {
                // A decoder that has seen the end must not be used again.
                *decoder = decoder.encoding().new_decoder_without_bom_handling();
            }
        }
    }
}
