//! Small helpers for callers who read an engine's output themselves.

use std::{
    borrow::Borrow,
    collections::{BTreeMap, HashMap},
};

use shakmaty::{Position, san::SanPlus};

use crate::{UciInfo, UciMove, protocol::UciResponse};

/// Reads an `info` line. Gives `None` for any other line, and for one whose score is only a bound:
/// such a score is not yet settled, and should move no evaluation bar.
///
/// ```
/// use tabiya_uci_analysis::parse_info;
///
/// assert_eq!(parse_info("info depth 20 score cp 31").unwrap().centipawns(), Some(31));
/// assert_eq!(parse_info("info depth 20 score cp 31 lowerbound"), None);
/// ```
pub fn parse_info(line: &str) -> Option<UciInfo> {
    match line.parse() {
        Ok(UciResponse::Info(info)) if info.bound.is_none() => Some(info),
        _ => None,
    }
}

/// Reads the move of a `bestmove` line, and gives `None` for any other line.
///
/// "No move" and an unreadable move give [`UciMove::NULL`], so `Some` always marks the end of a
/// search.
pub fn parse_best_move(line: &str) -> Option<UciMove> {
    match line.parse() {
        Ok(UciResponse::BestMove(best)) => Some(best.best.unwrap_or(UciMove::NULL)),
        _ => None,
    }
}

/// The deepest info for each [rank](UciInfo::rank), and of equally deep ones the latest.
///
/// A line with no exact score never displaces one that has it. No move has two ranks: it keeps the
/// better one, and the other goes to its deepest line with another move. To follow a search as it
/// runs, or one whose depth can fall, take an [`Accumulator`](crate::Accumulator).
pub fn best_info_by_rank<I: Borrow<UciInfo>>(
    infos: impl IntoIterator<Item = I>,
) -> BTreeMap<u32, I> {
    // Of each rank, the best line for each first move. A later line has a greater number.
    let mut ranks = BTreeMap::<u32, HashMap<Option<UciMove>, (_, I)>>::new();
    for (number, item) in infos.into_iter().enumerate() {
        let info = item.borrow();
        let merit = (info.score.is_some() && info.bound.is_none(), info.depth, number);
        let (lines, first) = (ranks.entry(info.rank()).or_default(), info.best_move());
        if lines.get(&first).is_none_or(|(held, _)| *held < merit) {
            lines.insert(first, (merit, item));
        }
    }
    let mut taken = Vec::new();
    let best_free = |(rank, mut lines): (u32, HashMap<Option<UciMove>, (_, I)>)| {
        lines.retain(|first, _| first.is_none_or(|first| !taken.contains(&first)));
        let (first, (_, info)) = lines.into_iter().max_by_key(|(_, (merit, _))| *merit)?;
        taken.extend(first);
        Some((rank, info))
    };
    ranks.into_iter().filter_map(best_free).collect()
}

/// A line in SAN, cut before its first illegal move.
///
/// ```
/// use tabiya_uci_analysis::{parse_info, pv_to_san, shakmaty::Chess};
///
/// let info = parse_info("info pv g1f3 e7e5 f3f5 d7d5").unwrap();
/// let san = pv_to_san(&info.pv, &Chess::default());
/// assert_eq!(san, ["Nf3".parse()?, "e5".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "convertPVToSAN")]
pub fn pv_to_san(pv: &[UciMove], from: &(impl Position + Clone)) -> Vec<SanPlus> {
    let mut position = from.clone();
    pv.iter()
        .map_while(|m| {
            let legal = m.to_move(&position).ok()?;
            Some(SanPlus::from_move_and_play_unchecked(&mut position, legal))
        })
        .collect()
}
