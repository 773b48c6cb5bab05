//! The pages of one column in one row group.

use std::io;

use arrow_array::{
    Array, ArrowPrimitiveType,
    cast::AsArray,
    types::{
        Date32Type, Float64Type, Int16Type, Int32Type, Int64Type, Time32MillisecondType, UInt8Type,
        UInt64Type,
    },
};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding, Type as Physical, ZstdLevel},
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        statistics::Statistics,
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};
use zstd::zstd_safe::CParameter;

use super::{
    bits,
    dictionary::{Dictionary, Value},
    levels::Leaf,
};

/// If more than seven in eight of a column's first so many values differ, as positions do, a
/// dictionary would save nothing.
const TRIAL: usize = 2048;
const ZSTD_LEVEL: i32 = 1;
/// A row mostly repeats those just before it, so a table that fits the first cache finds as much.
const ZSTD_HASH_BITS: u32 = 11;

/// The buffers in which the pages of all columns are made.
pub(super) struct Pages {
    page: Vec<u8>,
    numbers: Vec<u16>,
    zstd: zstd::bulk::Compressor<'static>,
}

impl Pages {
    pub(super) fn new() -> io::Result<Pages> {
        let mut zstd = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
        zstd.set_parameter(CParameter::HashLog(ZSTD_HASH_BITS))?;
        Ok(Pages { page: Vec::new(), numbers: Vec::new(), zstd })
    }
}

pub(super) struct Chunk {
    pub(super) bytes: Bytes,
    pub(super) summary: ColumnCloseResult,
}

pub(super) struct ChunkEncoder {
    column: ColumnDescPtr,
    dictionary: Dictionary,
    /// Once this is off, the later pages have their values in full.
    uses_dictionary: bool,
    pages: Vec<CompressedPage>,
    rows: usize,
    values: usize,
    /// The lowest and the highest number, by which readers skip row groups.
    range: Option<(Number, Number)>,
}

/// A number of any of our types, in their order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Number {
    Signed(i64),
    Unsigned(u64),
    Float(f64),
}

impl Number {
    #[inline(always)]
    fn bits(self) -> u64 {
        match self {
            Number::Signed(number) => number.cast_unsigned(),
            Number::Unsigned(number) => number,
            Number::Float(number) => number.to_bits(),
        }
    }
}

impl ChunkEncoder {
    pub(super) fn new(column: ColumnDescPtr) -> ChunkEncoder {
        let (dictionary, pages) = (Dictionary::default(), Vec::new());
        ChunkEncoder {
            column,
            dictionary,
            uses_dictionary: true,
            pages,
            rows: 0,
            values: 0,
            range: None,
        }
    }

    pub(super) fn add_page(
        &mut self,
        leaf: &Leaf<'_>,
        rows: usize,
        pages: &mut Pages,
    ) -> Result<()> {
        pages.page.clear();
        write_levels(&mut pages.page, &leaf.repetitions, self.column.max_rep_level());
        write_levels(&mut pages.page, &leaf.definitions, self.column.max_def_level());
        let encoding = self.write_array(leaf.values, pages);
        let page = Page::DataPage {
            buf: pages.zstd.compress(&pages.page).map(shrunk)?,
            num_values: leaf.definitions.len() as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.pages.push(CompressedPage::new(page, pages.page.len()));
        self.rows += rows;
        self.values += leaf.values.len() - leaf.values.null_count();
        Ok(())
    }

    fn write_array(&mut self, array: &dyn Array, pages: &mut Pages) -> Encoding {
        use Number::{Float, Signed, Unsigned};
        match array.data_type() {
            DataType::UInt8 => self.numbers::<UInt8Type>(array, pages, |it| Signed(it.into())),
            DataType::Int16 => self.numbers::<Int16Type>(array, pages, |it| Signed(it.into())),
            DataType::Int32 => self.numbers::<Int32Type>(array, pages, |it| Signed(it.into())),
            DataType::Date32 => self.numbers::<Date32Type>(array, pages, |it| Signed(it.into())),
            DataType::Time32(_) => {
                self.numbers::<Time32MillisecondType>(array, pages, |it| Signed(it.into()))
            }
            DataType::Int64 => self.numbers::<Int64Type>(array, pages, Signed),
            DataType::UInt64 => self.numbers::<UInt64Type>(array, pages, Unsigned),
            DataType::Float64 => self.numbers::<Float64Type>(array, pages, Float),
            DataType::Boolean => {
                let flags: Vec<bool> = array.as_boolean().iter().flatten().collect();
                bits::pack(&mut pages.page, &flags, 1);
                Encoding::PLAIN
            }
            _ => {
                let texts = array.as_string::<i32>();
                let (bytes, offsets) = (texts.value_data(), texts.value_offsets());
                let text = |at: usize| Value::Text {
                    from: &bytes[offsets[at] as usize..],
                    len: (offsets[at + 1] - offsets[at]) as usize,
                };
                match array.nulls() {
                    None => self.write_values((0..texts.len()).map(text), pages),
                    Some(nulls) => {
                        let places: Vec<_> = nulls.valid_indices().collect();
                        self.write_values(places.iter().copied().map(text), pages)
                    }
                }
            }
        }
    }

    fn numbers<T: ArrowPrimitiveType>(
        &mut self,
        array: &dyn Array,
        pages: &mut Pages,
        widen: impl Fn(T::Native) -> Number + Copy,
    ) -> Encoding {
        let all: &[T::Native] = array.as_primitive::<T>().values();
        let valid =
            array.nulls().map(|it| it.valid_indices().map(|at| all[at]).collect::<Vec<_>>());
        let numbers = valid.as_deref().unwrap_or(all);
        // No reader skips a row group by what is in its lists.
        if let Some(&first) = numbers.first().filter(|_| self.column.max_rep_level() == 0) {
            let (low, high) = numbers.iter().fold((first, first), |range, &it| widened(range, it));
            let range = self.range.unwrap_or((widen(low), widen(high)));
            self.range = Some(widened(widened(range, widen(low)), widen(high)));
        }
        let bytes = size_of::<T::Native>().max(size_of::<i32>());
        let value = move |&number| Value::Number { bits: widen(number).bits(), bytes };
        self.write_values(numbers.iter().map(value), pages)
    }

    #[inline(always)]
    fn write_values<'a>(
        &mut self,
        values: impl ExactSizeIterator<Item = Value<'a>> + Clone,
        pages: &mut Pages,
    ) -> Encoding {
        if self.uses_dictionary && values.len() > 0 {
            pages.numbers.clear();
            let mut rest = values.clone();
            let on_trial = TRIAL.saturating_sub(self.values);
            let fits = self.look_up(rest.by_ref().take(on_trial), &mut pages.numbers)
                && (on_trial == 0 || self.dictionary.len() <= TRIAL / 8 * 7)
                && self.look_up(rest, &mut pages.numbers);
            if fits {
                // Whole bytes keep a sequence of moves the same wherever it starts, so that the
                // compression finds it again.
                let width = bits::width(self.dictionary.len() as u32 - 1).max(1);
                let width = if width > 4 { width.next_multiple_of(8) } else { width };
                pages.page.push(width as u8);
                bits::write_run(&mut pages.page, &pages.numbers, width);
                return Encoding::RLE_DICTIONARY;
            }
            self.uses_dictionary = false;
        }
        values.for_each(|value| value.write(&mut pages.page));
        Encoding::PLAIN
    }

    /// Appends the values' numbers, and says whether all have one.
    #[inline(always)]
    fn look_up<'a>(
        &mut self,
        values: impl ExactSizeIterator<Item = Value<'a>>,
        numbers: &mut Vec<u16>,
    ) -> bool {
        let start = numbers.len();
        numbers.resize(start + values.len(), 0);
        for (number, value) in numbers[start..].iter_mut().zip(values) {
            let Some(found) = self.dictionary.number_of(value) else { return false };
            *number = found;
        }
        true
    }

    pub(super) fn finish(mut self, pages: &mut Pages) -> Result<Chunk> {
        let places: usize = self.pages.iter().map(|page| page.num_values() as usize).sum();
        let has_dictionary = self.pages.iter().any(|it| it.encoding() == Encoding::RLE_DICTIONARY);
        let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
        if has_dictionary {
            let page = Page::DictionaryPage {
                buf: pages.zstd.compress(&self.dictionary.page)?.into(),
                num_values: self.dictionary.len() as u32,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            };
            self.pages.insert(0, CompressedPage::new(page, self.dictionary.page.len()));
            encodings.push(Encoding::RLE_DICTIONARY);
        }

        let statistics = self.statistics((places - self.values) as u64);
        let mut bytes = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut bytes);
        let written = self.pages.into_iter().map(|page| writer.write_page(page));
        let written = written.collect::<Result<Vec<_>>>()?;
        let first_of_data = written.get(usize::from(has_dictionary));
        let bytes = bytes.into_inner()?;
        let metadata = ColumnChunkMetaData::builder(self.column)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(encodings)
            .set_num_values(places as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(written.iter().map(|it| it.uncompressed_size as i64).sum())
            .set_dictionary_page_offset(has_dictionary.then_some(0))
            .set_data_page_offset(first_of_data.map_or(0, |page| page.offset as i64))
            .set_statistics(statistics)
            .build()?;
        let summary = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(Chunk { bytes: bytes.into(), summary })
    }

    fn statistics(&self, nulls: u64) -> Statistics {
        let (low, high) = self.range.map(|(low, high)| (low.bits(), high.bits())).unzip();
        let nulls = Some(nulls);
        match self.column.physical_type() {
            Physical::INT32 => {
                let [low, high] = [low, high].map(|bits| bits.map(|bits| bits as i32));
                Statistics::int32(low, high, None, nulls, false)
            }
            Physical::INT64 => {
                let [low, high] = [low, high].map(|bits| bits.map(u64::cast_signed));
                Statistics::int64(low, high, None, nulls, false)
            }
            Physical::DOUBLE => {
                let [low, high] = [low, high].map(|bits| bits.map(f64::from_bits));
                Statistics::double(low, high, None, nulls, false)
            }
            Physical::BOOLEAN => Statistics::boolean(None, None, None, nulls, false),
            _ => Statistics::byte_array(None, None, None, nulls, false),
        }
    }
}

#[inline(always)]
fn widened<T: PartialOrd + Copy>((low, high): (T, T), value: T) -> (T, T) {
    (if value < low { value } else { low }, if value > high { value } else { high })
}

/// The compressor leaves room for the worst case, and a whole group's pages wait in memory.
fn shrunk(bytes: Vec<u8>) -> Bytes {
    Bytes::copy_from_slice(&bytes)
}

/// Levels that can be other than 0 stand after their length in bytes.
fn write_levels(page: &mut Vec<u8>, levels: &[u8], most: i16) {
    if most > 0 {
        page.extend_from_slice(&[0; size_of::<u32>()]);
        let start = page.len();
        bits::write_run(page, levels, bits::width(most.unsigned_abs().into()));
        let len = (page.len() - start) as u32;
        page[start - size_of::<u32>()..start].copy_from_slice(&len.to_le_bytes());
    }
}
