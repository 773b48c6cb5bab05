//! Builds one Arrow array from cells.

use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, ListArray, PrimitiveArray, StringArray,
    builder::{BinaryBuilder, ListBuilder, MapBuilder, PrimitiveBuilder, StringBuilder},
    types::{
        Date32Type, Float64Type, Int16Type, Int32Type, Int64Type, Time32MillisecondType, UInt8Type,
        UInt64Type,
    },
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::Field;

use crate::table::{Cell, Cells, Kind};

#[derive(Debug)]
pub(super) enum ColumnBuilder {
    /// Bytes, so that they are checked for UTF-8 once a batch and not once a cell.
    Text(BinaryBuilder),
    Int16(PrimitiveBuilder<Int16Type>),
    Int32(PrimitiveBuilder<Int32Type>),
    Int64(PrimitiveBuilder<Int64Type>),
    Key(PrimitiveBuilder<UInt64Type>),
    Float(PrimitiveBuilder<Float64Type>),
    Date(PrimitiveBuilder<Date32Type>),
    Time(PrimitiveBuilder<Time32MillisecondType>),
    Nags(Box<ListBuilder<PrimitiveBuilder<UInt8Type>>>),
    Tags(Box<MapBuilder<StringBuilder, StringBuilder>>),
}

impl ColumnBuilder {
    pub(super) fn new(kind: Kind) -> ColumnBuilder {
        match kind {
            Kind::Text | Kind::Notation => ColumnBuilder::Text(BinaryBuilder::new()),
            Kind::Int16 => ColumnBuilder::Int16(PrimitiveBuilder::new()),
            Kind::Int32 => ColumnBuilder::Int32(PrimitiveBuilder::new()),
            Kind::Int64 => ColumnBuilder::Int64(PrimitiveBuilder::new()),
            Kind::Key => ColumnBuilder::Key(PrimitiveBuilder::new()),
            Kind::Float => ColumnBuilder::Float(PrimitiveBuilder::new()),
            Kind::Date => ColumnBuilder::Date(PrimitiveBuilder::new()),
            Kind::Time => ColumnBuilder::Time(PrimitiveBuilder::new()),
            Kind::Nags => ColumnBuilder::Nags(Box::default()),
            Kind::Tags => {
                let map = MapBuilder::new(None, StringBuilder::new(), StringBuilder::new());
                ColumnBuilder::Tags(Box::new(map))
            }
        }
    }

    /// Appends the value that `cells` has next.
    #[inline(always)]
    pub(super) fn append(&mut self, cells: &mut Cells<'_>) {
        match self {
            ColumnBuilder::Text(builder) => builder.append_option(bytes(cells.next())),
            ColumnBuilder::Int16(builder) => builder.append_option(integer(cells.next())),
            ColumnBuilder::Int32(builder) => builder.append_option(integer(cells.next())),
            ColumnBuilder::Int64(builder) => builder.append_option(integer(cells.next())),
            ColumnBuilder::Key(builder) => {
                builder.append_option(integer(cells.next()).map(i64::cast_unsigned));
            }
            ColumnBuilder::Float(builder) => match cells.next() {
                Cell::Float(number) => builder.append_value(number),
                _ => builder.append_null(),
            },
            ColumnBuilder::Date(builder) => builder.append_option(integer(cells.next())),
            ColumnBuilder::Time(builder) => builder.append_option(integer(cells.next())),
            ColumnBuilder::Nags(builder) => {
                builder.values().append_slice(bytes(cells.next()).unwrap_or_default());
                builder.append(true);
            }
            ColumnBuilder::Tags(builder) => append_tags(builder, cells),
        }
    }

    /// Gives the values so far, and starts anew. With `list_ends`, they are grouped into lists.
    pub(super) fn finish(&mut self, list_ends: Option<&[usize]>) -> ArrayRef {
        let values: ArrayRef = match self {
            ColumnBuilder::Text(builder) => {
                let bytes = builder.finish();
                // The next batch will be much the same size.
                *builder = BinaryBuilder::with_capacity(bytes.len(), bytes.value_data().len());
                let text = StringArray::try_from_binary(bytes.clone());
                Arc::new(text.unwrap_or_else(|_| StringArray::new_null(bytes.len())))
            }
            ColumnBuilder::Int16(builder) => finish_numbers(builder),
            ColumnBuilder::Int32(builder) => finish_numbers(builder),
            ColumnBuilder::Int64(builder) => finish_numbers(builder),
            ColumnBuilder::Key(builder) => finish_numbers(builder),
            ColumnBuilder::Float(builder) => finish_numbers(builder),
            ColumnBuilder::Date(builder) => finish_numbers(builder),
            ColumnBuilder::Time(builder) => finish_numbers(builder),
            ColumnBuilder::Nags(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Tags(builder) => Arc::new(builder.finish()),
        };
        let Some(ends) = list_ends else { return values };
        let offsets = [0].iter().chain(ends).map(|&end| end as i32).collect();
        let field = Field::new_list_field(values.data_type().clone(), true);
        Arc::new(ListArray::new(Arc::new(field), OffsetBuffer::new(offsets), values, None))
    }
}

fn finish_numbers<T: ArrowPrimitiveType>(builder: &mut PrimitiveBuilder<T>) -> ArrayRef {
    let numbers: PrimitiveArray<T> = builder.finish();
    *builder = PrimitiveBuilder::with_capacity(numbers.len());
    Arc::new(numbers)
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

#[inline(always)]
fn bytes(cell: Cell<'_>) -> Option<&[u8]> {
    match cell {
        Cell::Bytes(bytes) => Some(bytes),
        _ => None,
    }
}

#[inline(always)]
fn integer<T: TryFrom<i64>>(cell: Cell<'_>) -> Option<T> {
    match cell {
        Cell::Integer(number) => number.try_into().ok(),
        _ => None,
    }
}
