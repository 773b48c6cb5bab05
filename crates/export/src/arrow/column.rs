//! Builds one Arrow array from cells.
//!
//! Numbers and text go into plain vectors, which take a cell in half the time of Arrow's own builders.

use std::{mem, sync::Arc};

use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BooleanArray, ListArray, PrimitiveArray, StringArray,
    UInt64Array,
    builder::{ListBuilder, MapBuilder, PrimitiveBuilder, StringBuilder},
    types::{
        Date32Type, Float64Type, Int16Type, Int32Type, Int64Type, Time32MillisecondType, UInt8Type,
        UInt64Type,
    },
};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::Field;

use crate::table::{Cell, Cells, InSlot, Kind, SLOT_BYTES, Slot, TEXT_BYTES};

/// One for each role of each colour.
const BITBOARDS: usize = 12;

#[derive(Debug)]
pub(super) enum ColumnBuilder {
    Text(Texts),
    Number(Numbers),
    /// The moves of all cells, and where those of each end.
    Moves(Texts, Vec<usize>),
    Bitboards(Vec<u64>),
    Nags(Box<ListBuilder<PrimitiveBuilder<UInt8Type>>>),
    Tags(Box<MapBuilder<StringBuilder, StringBuilder>>),
}

#[derive(Debug)]
pub(super) struct Texts {
    /// These are checked for UTF-8 once a batch, and not once a cell.
    bytes: Vec<u8>,
    offsets: Vec<i32>,
    is_valid: Vec<bool>,
}

#[derive(Debug)]
pub(super) struct Numbers {
    kind: Kind,
    /// Each is known to fit the column's type.
    bits: Vec<u64>,
    is_valid: Vec<bool>,
}

impl ColumnBuilder {
    pub(super) fn new(kind: Kind) -> ColumnBuilder {
        match kind {
            Kind::Text | Kind::Notation => ColumnBuilder::Text(Texts::new()),
            Kind::Moves => ColumnBuilder::Moves(Texts::new(), Vec::new()),
            Kind::Bitboards => ColumnBuilder::Bitboards(Vec::new()),
            Kind::Nags => ColumnBuilder::Nags(Box::default()),
            Kind::Tags => {
                let map = MapBuilder::new(None, StringBuilder::new(), StringBuilder::new());
                ColumnBuilder::Tags(Box::new(map))
            }
            _ => ColumnBuilder::Number(Numbers { kind, bits: Vec::new(), is_valid: Vec::new() }),
        }
    }

    /// Appends the value that `cells` has next.
    #[inline(always)]
    pub(super) fn append(&mut self, cells: &mut Cells<'_>) {
        match self {
            ColumnBuilder::Text(texts) => {
                texts.is_valid.push(cells.append_bytes_to(&mut texts.bytes));
                texts.offsets.push(texts.bytes.len() as i32);
            }
            ColumnBuilder::Number(numbers) => {
                let bits = match cells.next() {
                    Cell::Integer(number) => Some(number.cast_unsigned()),
                    Cell::Float(number) => Some(number.to_bits()),
                    _ => None,
                };
                numbers.bits.push(bits.unwrap_or(0));
                numbers.is_valid.push(bits.is_some());
            }
            ColumnBuilder::Moves(moves, ends) => {
                if let Cell::Bytes(text) = cells.next() {
                    moves.extend_words(text);
                }
                ends.push(moves.is_valid.len());
            }
            ColumnBuilder::Bitboards(numbers) => {
                let len = numbers.len() + BITBOARDS;
                if let Cell::Bytes(bytes) = cells.next() {
                    numbers.extend(bytes.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)));
                }
                numbers.resize(len, 0);
            }
            ColumnBuilder::Nags(builder) => {
                if let Cell::Bytes(nags) = cells.next() {
                    builder.values().append_slice(nags);
                }
                builder.append(true);
            }
            ColumnBuilder::Tags(builder) => append_tags(builder, cells),
        }
    }

    /// Appends one value of each slot.
    pub(super) fn append_slots(&mut self, slots: &[[u8; SLOT_BYTES]], value: InSlot) {
        let slots = slots.iter().map(Slot);
        match self {
            ColumnBuilder::Text(texts) => texts.extend(slots.map(|slot| slot.text(value))),
            ColumnBuilder::Number(numbers) if value == InSlot::Clock => {
                numbers.extend(slots.map(Slot::clock));
            }
            ColumnBuilder::Number(numbers) => numbers.extend(slots.map(|slot| slot.score(value))),
            // No slot has such a value.
            _ => {}
        }
    }

    /// Gives the values so far, and starts anew. With `list_ends`, they are grouped into lists.
    pub(super) fn finish(&mut self, list_ends: Option<&[usize]>) -> ArrayRef {
        let values: ArrayRef = match self {
            ColumnBuilder::Text(texts) => Arc::new(texts.finish()),
            ColumnBuilder::Number(numbers) => match numbers.kind {
                Kind::Flag => numbers.finish_flags(),
                Kind::Int16 => numbers.finish::<Int16Type>(|bits| bits as i16),
                Kind::Int32 => numbers.finish::<Int32Type>(|bits| bits as i32),
                Kind::Date => numbers.finish::<Date32Type>(|bits| bits as i32),
                Kind::Time => numbers.finish::<Time32MillisecondType>(|bits| bits as i32),
                Kind::Key => numbers.finish::<UInt64Type>(|bits| bits),
                Kind::Float => numbers.finish::<Float64Type>(f64::from_bits),
                _ => numbers.finish::<Int64Type>(u64::cast_signed),
            },
            ColumnBuilder::Moves(moves, ends) => {
                in_lists(Arc::new(moves.finish()), &mem::take(ends))
            }
            ColumnBuilder::Bitboards(numbers) => {
                let ends: Vec<_> = (BITBOARDS..=numbers.len()).step_by(BITBOARDS).collect();
                in_lists(Arc::new(UInt64Array::from(mem::take(numbers))), &ends)
            }
            ColumnBuilder::Nags(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Tags(builder) => Arc::new(builder.finish()),
        };
        match list_ends {
            Some(ends) => in_lists(values, ends),
            None => values,
        }
    }
}

fn in_lists(values: ArrayRef, ends: &[usize]) -> ArrayRef {
    let offsets = [0].iter().chain(ends).map(|&end| end as i32).collect();
    let item = Arc::new(Field::new_list_field(values.data_type().clone(), true));
    Arc::new(ListArray::new(item, OffsetBuffer::new(offsets), values, None))
}

// The arrays are copies of just the right size, and the vectors stay warm for the next batch.

impl Texts {
    fn new() -> Texts {
        Texts { bytes: Vec::new(), offsets: vec![0], is_valid: Vec::new() }
    }

    /// Appends each word of a text as a value.
    fn extend_words(&mut self, mut text: &[u8]) {
        while !text.is_empty() {
            // Nearly every move has four letters, and those are copied at once.
            if let Some((&[a, b, c, d, b' '], rest)) = text.split_first_chunk() {
                self.bytes.extend_from_slice(&[a, b, c, d]);
                text = rest;
            } else {
                let len = text.iter().position(|&byte| byte == b' ').unwrap_or(text.len());
                self.bytes.extend_from_slice(&text[..len]);
                text = text.get(len + 1..).unwrap_or_default();
            }
            self.offsets.push(self.bytes.len() as i32);
        }
        self.is_valid.resize(self.offsets.len() - 1, true);
    }

    /// Each text is copied with its padding, which the next one then overwrites.
    fn extend(&mut self, texts: impl ExactSizeIterator<Item = ([u8; TEXT_BYTES], usize)>) {
        let mut end = self.bytes.len();
        self.bytes.resize(end + texts.len() * TEXT_BYTES, 0);
        self.is_valid.resize(self.is_valid.len() + texts.len(), true);
        let bytes = self.bytes.as_mut_slice();
        self.offsets.extend(texts.map(|(padded, len)| {
            bytes[end..end + TEXT_BYTES].copy_from_slice(&padded);
            end += len;
            end as i32
        }));
        self.bytes.truncate(end);
    }

    fn finish(&mut self) -> StringArray {
        let offsets = OffsetBuffer::new(self.offsets.clone().into());
        let (len, bytes) = (self.is_valid.len(), self.bytes.clone().into());
        self.offsets.truncate(1);
        self.bytes.clear();
        // Only the rows of another table can be other than UTF-8.
        StringArray::try_new(offsets, bytes, take_nulls(&mut self.is_valid))
            .unwrap_or_else(|_| StringArray::new_null(len))
    }
}

impl Numbers {
    fn extend(&mut self, numbers: impl Iterator<Item = Option<u64>> + Clone) {
        self.bits.extend(numbers.clone().map(|bits| bits.unwrap_or(0)));
        self.is_valid.extend(numbers.map(|bits| bits.is_some()));
    }

    fn finish_flags(&mut self) -> ArrayRef {
        let values = self.bits.drain(..).map(|bits| bits != 0).collect();
        Arc::new(BooleanArray::new(values, take_nulls(&mut self.is_valid)))
    }

    fn finish<T: ArrowPrimitiveType>(&mut self, convert: impl Fn(u64) -> T::Native) -> ArrayRef {
        let values: Vec<_> = self.bits.iter().copied().map(convert).collect();
        self.bits.clear();
        Arc::new(PrimitiveArray::<T>::new(values.into(), take_nulls(&mut self.is_valid)))
    }
}

fn take_nulls(is_valid: &mut Vec<bool>) -> Option<NullBuffer> {
    /// Multiplying by this moves the lowest bit of each of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let len = is_valid.len();
    is_valid.resize(len.next_multiple_of(8), false);
    let to_byte = |eight: &[bool; 8]| {
        (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> 56) as u8
    };
    let bits: Vec<u8> = is_valid.as_chunks().0.iter().map(to_byte).collect();
    let nulls = NullBuffer::new(BooleanBuffer::new(bits.into(), 0, len));
    is_valid.clear();
    (nulls.null_count() > 0).then_some(nulls)
}

fn append_tags(builder: &mut MapBuilder<StringBuilder, StringBuilder>, cells: &mut Cells<'_>) {
    for _ in 0..cells.next_count() {
        let (Cell::Bytes(name), Cell::Bytes(value)) = (cells.next(), cells.next()) else { break };
        builder.keys().append_value(String::from_utf8_lossy(name));
        builder.values().append_value(String::from_utf8_lossy(value));
    }
    // It fails only if there are not as many keys as values.
    _ = builder.append(true);
}
