//! Parquet's encoding for small numbers, which is runs of one value, or of values packed bit by bit.

/// How many bits the numbers up to `most` need.
pub(super) fn width(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

/// Appends the numbers as one run. Shorter repeats are left to the compression.
pub(super) fn write_run<T: Copy + PartialEq + Into<u32>>(
    out: &mut Vec<u8>,
    numbers: &[T],
    width: u32,
) {
    let Some(&first) = numbers.first() else { return };
    if numbers[1..] == numbers[..numbers.len() - 1] {
        write_varint(out, numbers.len() << 1);
        out.extend_from_slice(&first.into().to_le_bytes()[..width.div_ceil(8) as usize]);
    } else {
        write_varint(out, numbers.len().div_ceil(8) << 1 | 1);
        pack(out, numbers, width);
    }
}

/// Appends eight numbers to every `width` bytes, the lowest bit first. `width` is at most 16.
pub(super) fn pack<T: Copy + Into<u32>>(out: &mut Vec<u8>, numbers: &[T], width: u32) {
    let mut end = out.len();
    if width == u16::BITS {
        out.extend(numbers.iter().flat_map(|&it| (it.into() as u16).to_le_bytes()));
        return out.resize(end + numbers.len().next_multiple_of(8) * size_of::<u16>(), 0);
    }
    out.resize(end + numbers.len().div_ceil(8) * width as usize + size_of::<u128>(), 0);
    let four = |four: &[T]| four.iter().rfold(0, |bits, &it| bits << width | u64::from(it.into()));
    let mut write = |bits: u128| {
        out[end..end + size_of::<u128>()].copy_from_slice(&bits.to_le_bytes());
        end += width as usize;
    };
    let (eights, rest) = numbers.as_chunks::<8>();
    for eight in eights {
        write(u128::from(four(&eight[4..])) << (4 * width) | u128::from(four(&eight[..4])));
    }
    if !rest.is_empty() {
        write(rest.iter().rfold(0, |bits, &it| bits << width | u128::from(it.into())));
    }
    out.truncate(end);
}

fn write_varint(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
