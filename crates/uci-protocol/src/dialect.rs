//! The switches of the command parser.

/// How [`UciCommand::parse`](crate::UciCommand::parse) treats what the protocol leaves open.
///
/// Everything is off by default, whatever the Cargo features. The features of the same names choose
/// only the dialect of `str::parse`. Cargo unifies features across a build, so a library should
/// pass a dialect of its own.
///
/// ```
/// use std::time::Duration;
/// use tabiya_uci_protocol::{Dialect, Go, UciCommand};
///
/// let mut dialect = Dialect::default();
/// assert!(UciCommand::parse("go wtime -80", dialect).is_err());
///
/// dialect.clamp_negatives = true;
/// let go = Go::new().wtime(Duration::ZERO);
/// assert_eq!(UciCommand::parse("go wtime -80", dialect), Ok(go.into()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Dialect {
    /// Read `go perft N`, which is otherwise an error.
    pub parse_go_perft: bool,
    /// Read `bench` with the arguments of `go`. It is otherwise an unknown command.
    pub parse_bench: bool,
    /// Read `position kiwipete` as the FEN of that perft position.
    pub parse_position_kiwipete: bool,
    /// Refuse a promotion unless it goes from the seventh rank to the eighth or from the second to
    /// the first, and makes a queen, rook, bishop or knight. Otherwise even `e2e4p` is read.
    pub validate_promotion_moves: bool,
    /// Read a negative number as 0. It is otherwise an error.
    pub clamp_negatives: bool,
    /// Refuse words after a complete command, as in `debug on joho`. They are otherwise skipped.
    pub err_on_unused_input: bool,
}

impl Dialect {
    pub(crate) const OF_FEATURES: Self = Self {
        parse_go_perft: cfg!(feature = "parse-go-perft"),
        parse_bench: cfg!(feature = "parse-bench"),
        parse_position_kiwipete: cfg!(feature = "parse-position-kiwipete"),
        validate_promotion_moves: cfg!(feature = "validate-promotion-moves"),
        clamp_negatives: cfg!(feature = "clamp-negatives"),
        err_on_unused_input: cfg!(feature = "err-on-unused-input"),
    };
}
