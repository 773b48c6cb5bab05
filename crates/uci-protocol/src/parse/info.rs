//! Reading `info`, the hot path: engines send little else.

use alloc::string::String;
use core::time::Duration;

use super::cursor::{Cursor, append};
use crate::{Bound, CurrLine, Score, UciInfo, Wdl};

enum Field {
    Read,
    Broken,
    Unknown,
}

#[inline(always)]
pub(super) fn parse(mut cursor: Cursor<'_>) -> UciInfo {
    let mut info = UciInfo::new();
    let mut in_broken = false;
    while !cursor.is_done() {
        let before = cursor;
        match field(&mut cursor, &mut info) {
            Field::Read => {
                in_broken = false;
                continue;
            }
            Field::Broken => in_broken = true,
            Field::Unknown => {}
        }
        // Only one token is set aside at a time, so that the next keyword is never lost.
        cursor = set_aside(before, if in_broken { &mut info.broken } else { &mut info.unknown });
    }
    info
}

#[cold]
fn set_aside<'a>(mut cursor: Cursor<'a>, kept: &mut String) -> Cursor<'a> {
    append(kept, cursor.next().unwrap_or_default());
    cursor
}

#[inline(always)]
fn set<T>(field: &mut Option<T>, value: Option<T>) -> Field {
    if value.is_none() {
        return Field::Broken;
    }
    *field = value;
    Field::Read
}

/// Comparing whole keywords in place is much faster than cutting out a token first.
#[inline(always)]
fn field(c: &mut Cursor<'_>, info: &mut UciInfo) -> Field {
    match c.first_byte().unwrap_or_default() {
        b'd' if c.eat("depth") => set(&mut info.depth, c.unsigned()),
        b's' if c.eat("seldepth") => set(&mut info.seldepth, c.unsigned()),
        b's' if c.eat("score") => set(&mut info.score, score(c)),
        b's' if c.eat("string") => set(&mut info.string, Some(c.text().into())),
        b's' if c.eat("sbhits") => set(&mut info.sbhits, c.unsigned()),
        b'm' if c.eat("multipv") => set(&mut info.multipv, c.unsigned()),
        b'm' if c.eat("movesleft") => set(&mut info.movesleft, c.unsigned()),
        b'n' if c.eat("nodes") => set(&mut info.nodes, c.unsigned()),
        b'n' if c.eat("nps") => set(&mut info.nps, c.unsigned()),
        b't' if c.eat("time") => set(&mut info.time, c.unsigned().map(Duration::from_millis)),
        b't' if c.eat("tbhits") => set(&mut info.tbhits, c.unsigned()),
        b'h' if c.eat("hashfull") => set(&mut info.hashfull, c.unsigned()),
        b'w' if c.eat("wdl") => set(&mut info.wdl, wdl(c)),
        b'l' if c.eat("lowerbound") => set(&mut info.bound, Some(Bound::Lower)),
        b'u' if c.eat("upperbound") => set(&mut info.bound, Some(Bound::Upper)),
        b'c' if c.eat("currmove") => set(&mut info.currmove, c.uci_move()),
        b'c' if c.eat("currmovenumber") => set(&mut info.currmovenumber, c.unsigned()),
        b'c' if c.eat("cpuload") => set(&mut info.cpuload, c.unsigned()),
        b'c' if c.eat("currline") => {
            let cpu = if { *c }.eat("0000") { None } else { c.unsigned() };
            set(&mut info.currline, Some(CurrLine { cpu, moves: c.moves(|_| true) }))
        }
        b'p' if c.eat("pv") => {
            info.pv = c.moves(|_| true);
            Field::Read
        }
        b'r' if c.eat("refutation") => {
            info.refutation = c.moves(|_| true);
            Field::Read
        }
        _ => Field::Unknown,
    }
}

#[inline(always)]
fn score(c: &mut Cursor<'_>) -> Option<Score> {
    if c.eat("cp") {
        c.signed().map(Score::Cp)
    } else if c.eat("mate") {
        let moves: i64 = c.signed()?;
        let distance = moves.unsigned_abs().try_into().ok()?;
        Some(if moves > 0 { Score::Mate(distance) } else { Score::Mated(distance) })
    } else {
        None
    }
}

#[inline(always)]
fn wdl(c: &mut Cursor<'_>) -> Option<Wdl> {
    Some(Wdl { win: c.unsigned()?, draw: c.unsigned()?, loss: c.unsigned()? })
}
