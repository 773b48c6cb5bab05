//! The rules and the start position that a game's tags give.

use std::ops::Range;

use shakmaty::{
    CastlingMode, Chess, Outcome, PositionError, PositionErrorKinds as Kinds, Setup, fen::Fen,
};

use crate::{
    ErrorKind, GamePosition, Tags, WarningKind,
    error::{Fault, quote},
    values::result,
    warning::Repairs,
};

/// A tag's value, and the span of its name to report it at.
type Found<'a> = Option<(&'a str, Range<usize>)>;

pub(crate) fn is_rules_tag(name: &str) -> bool {
    name.eq_ignore_ascii_case("FEN") || name.eq_ignore_ascii_case("Variant")
}

pub(crate) fn start_of(
    tags: Tags<'_>,
    terminator: Option<Outcome>,
    repairs: &mut Repairs,
) -> Result<GamePosition, Box<Fault>> {
    unusual_start(tags, terminator, repairs).map(Option::unwrap_or_default)
}

/// `None` if the tags say nothing of it. Also checks the tags against each other and against the
/// result after the moves.
pub(crate) fn unusual_start(
    tags: Tags<'_>,
    terminator: Option<Outcome>,
    repairs: &mut Repairs,
) -> Result<Option<GamePosition>, Box<Fault>> {
    const SET_UP: usize = 6;
    let mut found: [Found<'_>; 7] = Default::default();
    for (name, span) in tags.spans() {
        let is = |known: &[u8]| name.eq_ignore_ascii_case(known);
        let slot = match name.len() {
            3 if is(b"FEN") => 0,
            7 if is(b"Variant") => 1,
            6 if is(b"Result") => 2,
            5 if is(b"Event") => 3,
            5 if is(b"White") => 4,
            5 if is(b"Black") => 5,
            5 if is(b"SetUp") => SET_UP,
            _ => continue,
        };
        let (value, at) = (tags.value(span), span.name.clone());
        match &found[slot] {
            None => found[slot] = Some((value, at)),
            Some((first, _)) if *first == value || slot == SET_UP => {}
            Some(_) if slot < 2 => return Err(Fault::new(ErrorKind::ConflictingTags, at)),
            Some(_) => repairs.add(WarningKind::ConflictingTags, at),
        }
    }
    let [fen, variant, result, .., set_up_tag] = found;
    if let (None, Some(("1", at))) = (&fen, set_up_tag) {
        repairs.add(WarningKind::MissingFen, at.start..at.start);
    }
    if let (Some(terminator), Some((tag, at))) = (terminator, result)
        && result::of_tag(tag.trim()).is_some_and(|tag| tag != terminator)
    {
        repairs.add(WarningKind::ResultMismatch, at);
    }
    if fen.is_none() && variant.as_ref().is_none_or(|(name, _)| *name == "Standard") {
        return Ok(None);
    }
    set_up(fen, variant, repairs).map(Some)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Standard,
    Chess960,
    /// The ordinary rules from a start that only a FEN can give.
    OtherStart,
    /// By its name in UCI.
    Other(&'static str),
}

fn kind(name: &str) -> Option<Kind> {
    let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    Some(match name.to_lowercase().as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => Kind::Standard,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "wildfr" | "freestyle" => Kind::Chess960,
        // FICS's `wild/0`, `wild/1` and `wild/5` also castle or move pawns in their own ways. A game
        // that does so has an illegal move.
        "odds" | "oddschess" | "handicap" | "shuffle" | "nocastle" | "wild" | "wild0" | "wild1"
        | "wild2" | "wild3" | "wild4" | "wild5" | "wild8" | "wild8a" => Kind::OtherStart,
        "antichess" | "giveaway" | "suicide" => Kind::Other("antichess"),
        "atomic" => Kind::Other("atomic"),
        "crazyhouse" | "zh" => Kind::Other("crazyhouse"),
        "horde" => Kind::Other("horde"),
        "kingofthehill" | "koth" => Kind::Other("kingofthehill"),
        "racingkings" => Kind::Other("racingkings"),
        "threecheck" | "3check" => Kind::Other("3check"),
        _ => return None,
    })
}

/// Why a FEN gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(String);

impl GamePosition {
    /// The position at which a game with these `FEN` and `Variant` tags starts. `variant` is empty if
    /// there is none.
    ///
    /// Castling rights and an en passant square that cannot be are dropped, and a position may be one
    /// that no game reaches. It is taken for Chess960 only if its rights are files such as `HAha`, or
    /// all men stand on their home ranks.
    ///
    /// # Errors
    /// If the FEN has no side to move, or the position cannot be played from.
    pub fn from_fen(fen: &str, variant: &str) -> Result<GamePosition, FenError> {
        if fen.trim().is_empty() {
            return Err(FenError("it is empty".into()));
        }
        let position = set_up(Some((fen, 0..0)), Some((variant, 0..0)), &mut Repairs::default());
        position.map_err(|fault| match fault.kind {
            ErrorKind::BadFen => FenError(fault.detail),
            kind => FenError(format!("{kind}: {}", fault.detail)),
        })
    }
}

/// The error of a `Variant` tag that names unknown rules.
pub(crate) fn unknown_variant(tags: Tags<'_>) -> Option<Box<Fault>> {
    let (_, tag) = tags.spans().find(|(name, _)| name.eq_ignore_ascii_case(b"Variant"))?;
    let name = tags.value(tag);
    let refuse = || Fault::with_detail(ErrorKind::UnknownVariant, tag.name.clone(), quote(name));
    kind(name).is_none().then(refuse)
}

fn set_up(
    fen: Found<'_>,
    variant: Found<'_>,
    repairs: &mut Repairs,
) -> Result<GamePosition, Box<Fault>> {
    let (name, named_at) = variant.unwrap_or_default();
    let refuse = |kind| Fault::with_detail(kind, named_at.clone(), quote(name));
    let kind = kind(name).ok_or_else(|| refuse(ErrorKind::UnknownVariant))?;

    let (text, at) = fen.unwrap_or_default();
    let bad =
        |why: &dyn ToString| Fault::with_detail(ErrorKind::BadFen, at.clone(), why.to_string());
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let setup = match text.as_str() {
        "" | "?" | "-" if !at.is_empty() => {
            repairs.add(WarningKind::EmptyFen, at.start..at.start);
            None
        }
        "" => None,
        // Whose move it is must not be guessed.
        _ if !text.contains([' ', '_']) => return Err(bad(&"it has no side to move")),
        _ => Some(text.parse::<Fen>().map_err(|error| bad(&error))?.into_setup()),
    };
    if kind == Kind::OtherStart {
        if setup.is_none() {
            let detail = format!("{}, with no FEN to give its start", quote(name));
            return Err(Fault::with_detail(ErrorKind::UnknownVariant, named_at, detail));
        }
        repairs.add(WarningKind::OrdinaryRules, named_at.start..named_at.start);
    }
    let mut warn = |kind| repairs.add(kind, at.start..at.start);
    let mode = match &setup {
        _ if kind == Kind::Chess960 => CastlingMode::Chess960,
        Some(setup) if kind != Kind::OtherStart && looks_like_chess960(setup, &text) => {
            warn(WarningKind::Chess960Assumed);
            CastlingMode::Chess960
        }
        _ => CastlingMode::Standard,
    };
    match kind {
        Kind::Standard | Kind::Chess960 | Kind::OtherStart => {
            let setup = setup.unwrap_or_default();
            if setup.pockets.is_some() || setup.remaining_checks.is_some() {
                return Err(bad(&"it is of a variant, and no Variant tag names that"));
            }
            mend(setup.position::<Chess>(mode), warn).map_err(|why| bad(&why))
        }
        #[cfg(feature = "variant")]
        Kind::Other(name) => {
            use shakmaty::variant::{Variant, VariantPosition};
            let variant = Variant::from_uci(name).map_err(|_| refuse(ErrorKind::UnknownVariant))?;
            let Some(setup) = setup else { return Ok(VariantPosition::new(variant).into()) };
            mend(VariantPosition::from_setup(variant, setup, mode), warn).map_err(|why| bad(&why))
        }
        #[cfg(not(feature = "variant"))]
        Kind::Other(_) => Err(refuse(ErrorKind::VariantDisabled)),
    }
}

/// `KQkq` left behind by an editor must not turn a study into Chess960, so the rights count only
/// as file letters, or with every man still at home.
fn looks_like_chess960(setup: &Setup, fen: &str) -> bool {
    let rights = fen.split([' ', '_']).nth(2).unwrap_or_default();
    CastlingMode::detect(setup).is_chess960()
        && (rights.contains(|c| matches!(c, 'a'..='h' | 'A'..='H'))
            || setup.board.occupied() == Setup::initial().board.occupied())
}

fn mend<P: Into<GamePosition>>(
    position: Result<P, PositionError<P>>,
    mut warn: impl FnMut(WarningKind),
) -> Result<GamePosition, String> {
    let faults = position.as_ref().err().map_or(Kinds::empty(), PositionError::kinds);
    for (kinds, warning) in [
        (Kinds::INVALID_CASTLING_RIGHTS, WarningKind::CastlingRights),
        (Kinds::INVALID_EP_SQUARE, WarningKind::EnPassantSquare),
        (Kinds::TOO_MUCH_MATERIAL | Kinds::IMPOSSIBLE_CHECK, WarningKind::UnreachablePosition),
    ] {
        if faults.intersects(kinds) {
            warn(warning);
        }
    }
    let position = position
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check);
    position.map(Into::into).map_err(|error| error.to_string())
}
