//! The kinds of tactic, and their names.

use std::{error::Error, fmt, str::FromStr};

/// A kind of tactic. It displays as Lichess's name for it.
///
/// They are ordered by how much they tell: of several themes in a line, name the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The solver's first move mates.
    MateIn1,
    /// The solver's second move mates.
    MateIn2,
    /// The solver's third move mates.
    MateIn3,
    /// The solver's fourth move mates.
    MateIn4,
    /// The solver's fifth move mates. A longer mate has no theme for its length.
    MateIn5,
    /// A mate along the first rank of a king that its own men shut in.
    BackRankMate,
    /// A knight mates a king that has its own men on every side.
    SmotheredMate,
    /// The first move takes a piece that nothing guards, and the solver stays ahead.
    HangingPiece,
    /// One man attacks two pieces, each of them dearer than it or unguarded.
    Fork,
    /// A piece steps out of an attack, and a lesser one behind it is taken.
    Skewer,
    /// Two men give check at once.
    DoubleCheck,
    /// A man steps aside, and the piece behind it checks or captures.
    DiscoveredAttack,
    /// A piece is attacked, has nowhere safe to go, and is taken.
    TrappedPiece,
    /// A man that shields its king cannot capture, or cannot flee.
    Pin,
    /// A king, queen or rook is made to capture on a square where it is then attacked.
    Attraction,
    /// A guard is forced off its post, and what it guarded falls.
    Deflection,
    /// A guard is taken, and what it guarded falls.
    CapturingDefender,
    /// A capture that was at hand is put off for one forcing move.
    Intermezzo,
    /// The solver is for a time two pawns' worth or more behind where they began.
    Sacrifice,
    /// The solver promotes a pawn.
    Promotion,
}

impl Theme {
    /// Every theme, in order.
    pub const ALL: [Theme; 20] = [
        Theme::MateIn1,
        Theme::MateIn2,
        Theme::MateIn3,
        Theme::MateIn4,
        Theme::MateIn5,
        Theme::BackRankMate,
        Theme::SmotheredMate,
        Theme::HangingPiece,
        Theme::Fork,
        Theme::Skewer,
        Theme::DoubleCheck,
        Theme::DiscoveredAttack,
        Theme::TrappedPiece,
        Theme::Pin,
        Theme::Attraction,
        Theme::Deflection,
        Theme::CapturingDefender,
        Theme::Intermezzo,
        Theme::Sacrifice,
        Theme::Promotion,
    ];

    /// Lichess's name, such as `hangingPiece`.
    pub const fn name(self) -> &'static str {
        self.names().0
    }

    /// The name for a sentence, such as `hanging piece`.
    pub const fn words(self) -> &'static str {
        self.names().1
    }

    /// Whether it is a kind of checkmate.
    pub fn is_mate(self) -> bool {
        self <= Theme::SmotheredMate
    }

    /// The theme that a text [names](Theme::from_str), or for `mate` all the mates.
    ///
    /// # Errors
    /// If it names none.
    pub fn all_named(text: &str) -> Result<Vec<Theme>, ParseThemeError> {
        if text.trim().eq_ignore_ascii_case("mate") {
            return Ok(Theme::ALL.into_iter().filter(|theme| theme.is_mate()).collect());
        }
        text.parse().map(|theme| vec![theme])
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Theme::MateIn1 => ("mateIn1", "mate in 1"),
            Theme::MateIn2 => ("mateIn2", "mate in 2"),
            Theme::MateIn3 => ("mateIn3", "mate in 3"),
            Theme::MateIn4 => ("mateIn4", "mate in 4"),
            Theme::MateIn5 => ("mateIn5", "mate in 5"),
            Theme::BackRankMate => ("backRankMate", "back-rank mate"),
            Theme::SmotheredMate => ("smotheredMate", "smothered mate"),
            Theme::HangingPiece => ("hangingPiece", "hanging piece"),
            Theme::Fork => ("fork", "fork"),
            Theme::Skewer => ("skewer", "skewer"),
            Theme::DoubleCheck => ("doubleCheck", "double check"),
            Theme::DiscoveredAttack => ("discoveredAttack", "discovered attack"),
            Theme::TrappedPiece => ("trappedPiece", "trapped piece"),
            Theme::Pin => ("pin", "pin"),
            Theme::Attraction => ("attraction", "attraction"),
            Theme::Deflection => ("deflection", "deflection"),
            Theme::CapturingDefender => ("capturingDefender", "capturing the defender"),
            Theme::Intermezzo => ("intermezzo", "in-between move"),
            Theme::Sacrifice => ("sacrifice", "sacrifice"),
            Theme::Promotion => ("promotion", "promotion"),
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a theme's name or its words, in any case and with any marks between the words.
impl FromStr for Theme {
    type Err = ParseThemeError;

    fn from_str(text: &str) -> Result<Theme, ParseThemeError> {
        let plain = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        let wanted = plain(text);
        let fits = |theme: &Theme| plain(theme.name()) == wanted || plain(theme.words()) == wanted;
        Theme::ALL.into_iter().find(fits).ok_or_else(|| ParseThemeError(text.into()))
    }
}

/// A text that names no [`Theme`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseThemeError(String);

impl fmt::Display for ParseThemeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not `join`: the optimiser unrolls it over this constant list, and takes most of a minute.
        write!(f, "{:?} is not a theme; the themes are {}", self.0, Theme::ALL[0])?;
        Theme::ALL[1..].iter().try_for_each(|theme| write!(f, ", {theme}"))
    }
}

impl Error for ParseThemeError {}
