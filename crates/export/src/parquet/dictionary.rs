//! The different values of a column, so that its pages need only their numbers.

use ahash::AHashMap;

/// The numbers must fit 16 bits, and readers hold the values in memory.
const MOST_VALUES: usize = 1 << 16;
const MOST_BYTES: usize = 1 << 20;

/// A value as its page has it.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    /// The lowest `bytes` of `bits`.
    Number { bits: u64, bytes: usize },
    /// The first `len` bytes of `from`.
    Text { from: &'a [u8], len: usize },
}

impl Value<'_> {
    /// Appends it in the encoding that Parquet calls plain.
    #[inline(always)]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Value::Number { bits, bytes } => out.extend_from_slice(&bits.to_le_bytes()[..bytes]),
            Value::Text { from, len } => {
                out.extend_from_slice(&(len as u32).to_le_bytes());
                out.extend_from_slice(&from[..len]);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// Numbers, and the texts of up to seven bytes, which with their length fit one.
    short: AHashMap<u64, u16>,
    long: AHashMap<Box<[u8]>, u16>,
    /// The values in the order of their numbers.
    pub(super) page: Vec<u8>,
}

impl Dictionary {
    pub(super) fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    /// The value's number. `None` if it is new and there is no more room.
    #[inline(always)]
    pub(super) fn number_of(&mut self, value: Value<'_>) -> Option<u16> {
        let key = match value {
            Value::Number { bits, .. } => bits,
            Value::Text { from, len } if len < size_of::<u64>() => short_key(from, len),
            Value::Text { from, len } => return self.number_of_long(&from[..len]),
        };
        match self.short.get(&key) {
            Some(&number) => Some(number),
            None => self.add(value).inspect(|&number| _ = self.short.insert(key, number)),
        }
    }

    fn number_of_long(&mut self, text: &[u8]) -> Option<u16> {
        self.long.get(text).copied().or_else(|| {
            let number = self.add(Value::Text { from: text, len: text.len() })?;
            self.long.insert(text.into(), number);
            Some(number)
        })
    }

    #[cold]
    fn add(&mut self, value: Value<'_>) -> Option<u16> {
        let has_room = self.len() < MOST_VALUES && self.page.len() < MOST_BYTES;
        has_room.then(|| value.write(&mut self.page))?;
        Some(self.len() as u16)
    }
}

/// Loading eight bytes and dropping those too many is quicker than copying a few.
#[inline(always)]
fn short_key(from: &[u8], len: usize) -> u64 {
    let bytes = match from.first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight) & !(u64::MAX << (8 * len)),
        None => from[..len].iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
    };
    bytes << 8 | len as u64
}
