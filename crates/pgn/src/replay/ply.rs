//! A move of the main line, as a walk shows it.

use std::{fmt, time::Duration};

use shakmaty::{
    Bitboard, Board, Color, EnPassantMode, Move, Position, Square, fen::Epd, san::SanPlus,
    uci::UciMove, zobrist::Zobrist64,
};

use super::{board::KeyCache, lines::Turn, rules::After};
use crate::{
    Eval, GamePosition, Nag, Record, Token, comment,
    token::{Item, Raw, slice},
    values::clock,
};

/// A move of the main line and the position after it, from [`Record::for_each_ply`]. The first
/// one is the start position, which has no move. Each part is worked out only when it is asked for.
pub struct Ply<'a> {
    pub(super) record: &'a Record,
    pub(super) index: usize,
    pub(super) turn: Turn<'a>,
    pub(super) keys: &'a KeyCache,
}

/// Asks the fast board, or else shakmaty's position of a variant.
macro_rules! ask {
    ($ply:expr, $board:ident => $of_board:expr, $position:ident => $of_position:expr) => {
        match $ply.turn.after {
            After::Chess($board) => $of_board,
            After::Variant($position) => $of_position,
        }
    };
}

/// The move.
impl<'a> Ply<'a> {
    /// The game that this ply is of.
    #[inline]
    pub fn record(&self) -> &'a Record {
        self.record
    }

    /// How many moves lead here: 0 for the start position, and 1 for the first move.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// Whether the main line ends here.
    #[inline]
    pub fn is_last(&self) -> bool {
        let mut notes = Notes(self.turn.rest);
        notes.by_ref().for_each(drop);
        notes.0.is_empty()
    }

    /// The move. `None` for a null move and for the start position.
    #[inline]
    pub fn mv(&self) -> Option<Move> {
        self.turn.mv
    }

    /// Who made the move.
    #[inline]
    pub fn mover(&self) -> Color {
        !self.turn()
    }

    /// The move in standard notation, however it was written. With no move it is `--`.
    #[inline]
    pub fn san(&self) -> SanPlus {
        self.turn.san_in_good_game().to_san()
    }

    /// Appends [`san`](Ply::san) as text, several times as fast as its `Display`.
    #[inline]
    pub fn write_san(&self, out: &mut Vec<u8>) {
        self.turn.san_in_good_game().append_to(out);
    }

    /// The move as an engine takes it, with castling as Chess960 has it if the game is that.
    #[inline(always)]
    pub fn uci(&self) -> UciMove {
        // shakmaty's own conversion is a call, which costs more than this one.
        if let Some(Move::Normal { from, to, promotion, .. }) = self.turn.mv {
            return UciMove::Normal { from, to, promotion };
        }
        let mode = ask!(self, board => board.castling_mode(), other => other.castles().mode());
        self.turn.mv.map_or(UciMove::Null, |mv| mv.to_uci(mode))
    }
}

/// The position after the move.
impl Ply<'_> {
    /// Where the men stand.
    #[inline]
    pub fn board(&self) -> Board {
        ask!(self, board => board.men(), other => other.board().clone())
    }

    /// The squares that hold a man, which is the quickest way to rule a position out.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        ask!(self, board => Bitboard(board.occupied()), other => other.board().occupied())
    }

    /// Who is to move.
    #[inline]
    pub fn turn(&self) -> Color {
        ask!(self, board => board.turn(), other => other.turn())
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        ask!(self, board => board.is_check(), other => other.is_check())
    }

    /// Whether the rules are those of chess or Chess960.
    #[inline]
    pub fn is_chess(&self) -> bool {
        matches!(self.turn.after, After::Chess(_))
    }

    /// The rooks that may still castle.
    #[inline]
    pub fn castling_rights(&self) -> Bitboard {
        ask!(self, board => board.castling_rights(), other => other.castles().castling_rights())
    }

    /// The square on which a pawn may take en passant.
    #[inline]
    pub fn legal_ep_square(&self) -> Option<Square> {
        ask!(self, board => board.legal_ep_square(), other => other.legal_ep_square())
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmoves(&self) -> u32 {
        ask!(self, board => board.halfmoves(), other => other.halfmoves())
    }

    /// The number of the next move.
    #[inline]
    pub fn fullmoves(&self) -> u32 {
        ask!(self, board => board.fullmoves(), other => other.fullmoves().get())
    }

    /// The position's key in a Polyglot book.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        ask!(self,
            board => board.key(self.turn.mv, self.keys),
            other => other.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
        )
    }

    /// All of the position. This costs several times what the move itself did, so prefer the
    /// methods above where they are enough.
    pub fn position(&self) -> GamePosition {
        ask!(self, board => board.to_chess().into(), other => other.clone())
    }

    /// Appends the FEN. It has an en passant square only if a pawn may take there.
    #[inline]
    pub fn write_fen(&self, out: &mut Vec<u8>) {
        ask!(self,
            board => board.write_fen(out),
            other => out.extend(other.fen().to_string().bytes())
        );
    }

    /// Appends the FEN without its two counters.
    #[inline]
    pub fn write_epd(&self, out: &mut Vec<u8>) {
        ask!(self,
            board => board.write_epd(out),
            other => out.extend(Epd::from_position(other, EnPassantMode::Legal).to_string().bytes())
        );
    }
}

/// What is written after the move, or for the start position before the first move.
impl<'a> Ply<'a> {
    /// The comments, trimmed, with their `[%…]` commands and their line ends left in.
    #[inline]
    pub fn comments(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        comments(self.record, self.turn.rest)
    }

    /// The one comment after the move, or an empty text, if the move has no other notes at all. This
    /// takes one look, where [`comments`](Ply::comments) and [`nags`](Ply::nags) take a search.
    #[inline(always)]
    pub fn only_comment(&self) -> Option<&'a str> {
        let is_end = |raw: Option<&Raw>| raw.is_none_or(|raw| raw.is_move());
        let rest = self.turn.rest;
        // The first move also has the marks that stand before it.
        match rest.first().map(|raw| raw.item()) {
            _ if self.index <= 1 && (self.index == 0 || !self.record.tokens[0].is_move()) => None,
            None | Some(Item::Move(_)) => Some(""),
            Some(Item::Comment(span)) if is_end(rest.get(1)) => {
                Some(slice(&self.record.text, span).trim_ascii())
            }
            _ => None,
        }
    }

    /// The marks. Any that stand before the first move are that move's.
    #[inline]
    pub fn nags(&self) -> impl Iterator<Item = Nag> + use<'a> {
        let early = if self.index == 1 { &self.record.tokens[..] } else { &[] };
        let early = early.iter().map(|raw| raw.item());
        let early = early.take_while(|item| matches!(item, Item::Comment(_) | Item::Nag(_)));
        let own = Notes(if self.index == 0 { &[] } else { self.turn.rest });
        early.chain(own).filter_map(|item| match item {
            Item::Nag(nag) => Some(nag),
            _ => None,
        })
    }

    /// The value of the first `[%name value]`.
    #[inline]
    pub fn command(&self, name: &str) -> Option<&'a str> {
        comment::values(self.comments(), name).next()
    }

    /// `[%clk]` as it is written. [`Clocks`](crate::Clocks) knows what it means in its game.
    #[inline]
    pub fn clock(&self) -> Option<Duration> {
        comment::values(self.comments(), "clk").find_map(clock::parse)
    }

    /// `[%emt]`: the time that the move took.
    #[inline]
    pub fn elapsed(&self) -> Option<Duration> {
        comment::values(self.comments(), "emt").find_map(clock::parse)
    }

    /// `[%eval]`: the score after the move. `#0` has no sign, and is a win for the mover.
    #[inline]
    pub fn eval(&self) -> Option<Eval> {
        comment::eval(self.comments(), self.mover())
    }

    /// The score after the move, in the form of any program that [`Node::score`](crate::Node::score)
    /// knows.
    #[inline]
    pub fn score(&self) -> Option<Eval> {
        // Most moves have no comment or only a clock, and only a first comment can score them all.
        let is_clock = |text: &str| text.is_empty() || comment::lone_clock(text).is_some();
        if self.only_comment().is_some_and(is_clock) && self.record.tokens[0].is_move() {
            return None;
        }
        self.search_score()
    }

    #[inline(never)]
    fn search_score(&self) -> Option<Eval> {
        let mover = self.mover();
        let opening_comments = comments(self.record, &self.record.tokens);
        comment::scores::in_comments(self.comments(), mover, || self.comments_of_game())
            .or_else(|| comment::scores::in_profile(opening_comments, self.index, mover))
    }

    /// As [`Node::own_score`](crate::Node::own_score).
    pub fn own_score(&self) -> Option<Eval> {
        comment::scores::own(self.comments(), self.mover(), || self.comments_of_game())
    }

    /// The depth of the search that gave [`score`](Ply::score).
    pub fn score_depth(&self) -> Option<u32> {
        comment::scores::depth(self.comments(), self.mover(), || self.comments_of_game())
    }

    fn comments_of_game(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.record.tokens().filter_map(|token| match token {
            Token::Comment(text) => Some(text.trim_ascii()),
            _ => None,
        })
    }
}

impl fmt::Debug for Ply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ply").field("index", &self.index).field("mv", &self.mv()).finish()
    }
}

#[inline(always)]
fn comments<'a>(record: &'a Record, tokens: &'a [Raw]) -> impl Iterator<Item = &'a str> + Clone {
    let text = record.text.as_str();
    Notes(tokens).filter_map(move |item| match item {
        Item::Comment(span) => Some(slice(text, span).trim_ascii()).filter(|it| !it.is_empty()),
        _ => None,
    })
}

/// The comments and NAGs up to the line's next move. As in a `Game`, those of a variation are
/// left out, unless it has no move of its own to keep them.
#[derive(Clone)]
struct Notes<'a>(&'a [Raw]);

impl Iterator for Notes<'_> {
    type Item = Item;

    #[inline(always)]
    fn next(&mut self) -> Option<Item> {
        loop {
            let (raw, rest) = self.0.split_first().filter(|(raw, _)| !raw.is_move())?;
            self.0 = rest;
            match raw.item() {
                Item::Open => {
                    let first = rest.iter().find(|raw| raw.is_move() || raw.code == Raw::CLOSE);
                    if first.is_some_and(|raw| raw.is_move()) {
                        self.0 = &rest[Raw::variation_len(rest).unwrap_or(rest.len())..];
                    }
                }
                Item::Close => {}
                note => return Some(note),
            }
        }
    }
}
