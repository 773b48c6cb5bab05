//! A game's tags as cells: typed in their columns, and as text in the map if they have no column or
//! would lose something there.

use std::collections::HashMap;

use chrono::{NaiveDate, NaiveTime, Timelike};
use tabiya_pgn::{Date, Record};

use super::{
    Cell, Layout, Target,
    columns::{OfGame, Source, TagType},
};

pub(super) struct TagCells<'a> {
    /// One for each column that is a tag.
    cells: Vec<Cell<'a>>,
    tags: Vec<Tag<'a>>,
}

struct Tag<'a> {
    name: &'a str,
    outline: u32,
    value: &'a str,
    is_in_column: bool,
}

impl<'a> TagCells<'a> {
    pub(super) fn new(layout: &Layout, record: &'a Record) -> TagCells<'a> {
        let (mut cells, mut tags) = (Vec::new(), Vec::new());
        let wanted = layout.columns.iter().filter_map(|column| match column.source {
            Source::Game(OfGame::Tag(tag_type)) => Some((column, tag_type)),
            _ => None,
        });
        if wanted.clone().next().is_some() || layout.has(OfGame::OtherTags) {
            let all = record.tags().iter();
            tags.extend(all.map(|(name, value)| Tag {
                name,
                outline: outline(name),
                value,
                is_in_column: false,
            }));
            cells.reserve(layout.columns.len());
        }
        for (column, tag_type) in wanted {
            let (name, wanted) = (column.name.as_str(), outline(&column.name));
            let is_named = |other: &str| other == name || other.eq_ignore_ascii_case(name);
            let tag = tags.iter_mut().find(|tag| tag.outline == wanted && is_named(tag.name));
            let value = tag.as_ref().map(|tag| tag.value);
            let (cell, is_whole) = typed(value, tag_type, record, layout.target);
            if let Some(tag) = tag {
                column.note_found();
                tag.is_in_column |= is_whole;
            }
            cells.push(cell);
        }
        TagCells { cells, tags }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell<'a>> {
        self.cells.iter().copied()
    }

    /// The keys of a map must differ, so the second `Annotator` is `Annotator#2`.
    pub(super) fn pack_others(&self, out: &mut Vec<u8>) {
        let others = self.tags.iter().filter(|tag| !tag.is_in_column);
        Cell::Integer(others.clone().count() as i64).pack(out);
        let mut counts = HashMap::new();
        for tag in others {
            match *counts.entry(tag.name).and_modify(|count| *count += 1).or_insert(1_usize) {
                1 => Cell::text(Some(tag.name)).pack(out),
                count => Cell::text(Some(&format!("{}#{count}", tag.name))).pack(out),
            }
            Cell::text(Some(tag.value)).pack(out);
        }
    }
}

/// A name's length and its two ends in lower case. Hardly two tags share these, so they rule out
/// the others with one comparison.
#[inline(always)]
fn outline(name: &str) -> u32 {
    let lower = |letter: Option<&u8>| letter.map_or(0, u8::to_ascii_lowercase);
    let bytes = name.as_bytes();
    u32::from_le_bytes([bytes.len() as u8, lower(bytes.first()), lower(bytes.last()), 0])
}

/// A tag's cell, and whether that says all that the tag does.
fn typed<'a>(
    value: Option<&'a str>,
    tag_type: TagType,
    record: &Record,
    target: Target,
) -> (Cell<'a>, bool) {
    let exact = |number: Option<i32>| (Cell::integer(number), number.is_some());
    let text = value.unwrap_or_default().trim();
    match tag_type {
        TagType::Text => (Cell::text(value), true),
        TagType::Result => {
            let result = record.result().as_str();
            (Cell::text(Some(result)), value == Some(result))
        }
        TagType::Rating(side) => {
            let fits = |&rating: &u16| target == Target::Csv || i16::try_from(rating).is_ok();
            let rating = record.tags().rating(side).filter(fits);
            // The question mark of a provisional rating is not in the number.
            (Cell::integer(rating), rating.is_some() && !text.ends_with('?'))
        }
        TagType::RatingDiff => exact(text.parse::<i16>().ok().map(i32::from)),
        TagType::Date => {
            let days = text.parse().ok().and_then(days_since_1970);
            // A time of day after the date is not in the number.
            (Cell::integer(days), days.is_some() && !text.contains(':'))
        }
        TagType::Time => exact(milliseconds_since_midnight(text)),
    }
}

fn days_since_1970(date: Date) -> Option<i32> {
    let day =
        NaiveDate::from_ymd_opt(date.year()?.into(), date.month()?.into(), date.day()?.into());
    Some(day?.to_epoch_days())
}

/// `18:30:05`.
fn milliseconds_since_midnight(text: &str) -> Option<i32> {
    let mut parts = text.split(':').map(|part| part.parse().ok());
    let time = NaiveTime::from_hms_opt(parts.next()??, parts.next()??, parts.next()??)?;
    parts.next().is_none().then_some(time.num_seconds_from_midnight().cast_signed() * 1000)
}
