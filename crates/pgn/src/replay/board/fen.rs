//! Writes the board as FEN, with no branch on what stands where.

use shakmaty::{Bitboard, CastlingMode, EnPassantMode, Square, fen::Epd};

use super::Board;

/// How to write a rank, given which of its squares are occupied.
#[derive(Clone, Copy)]
struct Layout {
    /// The digits of the gaps and the `/` at the end, with room left for the men.
    template: [u8; 16],
    /// Where each square's letter goes. An empty square's goes past the end.
    places: [u8; 8],
    len: u8,
}

static LAYOUTS: [Layout; 256] = {
    const NOWHERE: u8 = 15;
    let mut table = [Layout { template: [b'/'; 16], places: [NOWHERE; 8], len: 0 }; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (occupied, file) = (index / 8, index % 8);
        let layout = &mut table[occupied];
        let len = layout.len as usize;
        if occupied >> file & 1 == 1 {
            layout.places[file] = layout.len;
            layout.len += 1;
        } else if file > 0 && occupied >> (file - 1) & 1 == 0 {
            layout.template[len - 1] += 1;
        } else {
            layout.template[len] = b'1';
            layout.len += 1;
        }
        index += 1;
    }
    table
};

const CASTLING: [(Square, u8); 4] =
    [(Square::H1, b'K'), (Square::A1, b'Q'), (Square::H8, b'k'), (Square::A8, b'q')];

/// More than the longest EPD, and what is written past its end.
const ROOM: usize = 96;

impl Board {
    /// Appends the first four fields.
    #[inline]
    pub(crate) fn write_epd(&self, out: &mut Vec<u8>) {
        if self.mode == CastlingMode::Chess960 && self.rights != 0 {
            let epd = Epd::from_position(&self.to_chess(), EnPassantMode::Legal);
            return out.extend_from_slice(epd.to_string().as_bytes());
        }
        let start = out.len();
        out.extend_from_slice(&[0; ROOM]);
        let text = &mut out[start..start + ROOM];
        let mut len = 0;
        let ranks = self.letters.as_chunks::<8>().0.iter();
        for (letters, occupied) in ranks.zip(self.occupied().to_le_bytes()).rev() {
            let layout = &LAYOUTS[usize::from(occupied)];
            // Seven ranks take at most 63 bytes.
            let rank = &mut text[len % 64..][..16];
            rank.copy_from_slice(&layout.template);
            for (&place, &letter) in layout.places.iter().zip(letters) {
                rank[usize::from(place) % 16] = letter;
            }
            len += usize::from(layout.len) + 1;
        }

        let tail = &mut text[len - 1..][..16];
        tail[..4].copy_from_slice(self.turn().fold_wb(b" w -", b" b -"));
        let mut at = 3;
        for (rook, letter) in CASTLING {
            if Bitboard(self.rights).contains(rook) {
                tail[at] = letter;
                at += 1;
            }
        }
        at = at.max(4);
        tail[at..at + 2].copy_from_slice(b" -");
        if let Some(square) = self.legal_ep_square() {
            tail[at + 1] = square.file().char() as u8;
            tail[at + 2] = square.rank().char() as u8;
            at += 1;
        }
        out.truncate(start + len - 1 + at + 2);
    }

    #[inline]
    pub(crate) fn write_fen(&self, out: &mut Vec<u8>) {
        self.write_epd(out);
        for number in [self.halfmoves(), self.fullmoves()] {
            out.push(b' ');
            write_number(out, number);
        }
    }
}

#[inline]
fn write_number(out: &mut Vec<u8>, number: u32) {
    let digit = |value: u32| b'0' + (value % 10) as u8;
    match number {
        0..10 => out.push(digit(number)),
        10..100 => out.extend_from_slice(&[digit(number / 10), digit(number)]),
        _ => out.extend_from_slice(number.to_string().as_bytes()),
    }
}
