//! A game's bytes as text, where no encoding is named: UTF-8 if they are that, else Windows-1252.

use tabiya_files::{BOM, Encoding};

use crate::{Location, Record, WarningKind, encoding::Stored};

/// Starts a record afresh with this text.
pub(super) fn start(bytes: &[u8], record: &mut Record) {
    record.clear();
    match str::from_utf8(bytes) {
        Ok(text) => record.text.push_str(text),
        Err(_) => windows_1252(bytes, record),
    }
    record.len = record.text.len();
    record.extent = Location::default().after(&record.text, record.encoding);
}

/// Gives a record without text this one. UTF-8's byte order mark stays what it is.
pub(super) fn windows_1252(bytes: &[u8], record: &mut Record) {
    let (bom, rest) = bytes.split_at(bom_len(bytes));
    if !bom.is_empty() {
        record.text.push('\u{feff}');
    }
    let first = bom.len() + rest.iter().take_while(|byte| byte.is_ascii()).count();
    record.repairs.add(WarningKind::Windows1252, first..first);
    record.text.push_str(&Encoding::WINDOWS_1252.decode(rest));
    record.len = record.text.len();
    record.encoding = Stored::Windows1252;
    bytes.clone_into(&mut record.raw);
}

pub(super) fn bom_len(bytes: &[u8]) -> usize {
    if bytes.starts_with(BOM) { BOM.len() } else { 0 }
}
