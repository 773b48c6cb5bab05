//! From a stream of `info` lines to one consistent picture.

use std::{cmp::Reverse, mem, time::Duration};

use shakmaty::{Chess, Move, Position};

use crate::{
    EngineAnalysis, EngineError, Fault, FaultKind, GameOver, History, Score, ScoredMove, UciInfo,
    UciMove, Wdl, missed::MOST_PIECES, protocol::BestMove,
};

/// More than any position has moves. Counting them could overflow shakmaty's list.
const MOST_LINES: usize = 300;
/// An engine that has begun this many depths and still gives too few lines has no more to give.
const DEPTHS_TO_FILL: u32 = 5;

/// Turns the `info` lines of one search into successive [`EngineAnalysis`] values.
///
/// An engine sends its lines one by one, and in between the list is short or out of order. So the
/// top moves change only when its last line has come, and are then sorted by score.
///
/// Only a line with an exact score and a legal first move can take a rank. The latest such line
/// wins, since Lc0's depth can fall. Probabilities come from the lines that Lc0 prints under
/// `VerboseMoveStats`. Pushing is cheap and memory is bounded: lines are replayed and put into SAN
/// only when you ask for the analysis.
///
/// ```
/// use tabiya_uci_analysis::{Accumulator, protocol::UciResponse, shakmaty::Chess};
///
/// let mut search = Accumulator::new(&Chess::default(), 2);
/// for line in [
///     "info depth 9 multipv 1 score cp 30 pv e2e4 c7c5",
///     "info depth 9 multipv 2 score cp 25 pv g1f3",
///     "info depth 10 nodes 52000",
///     "bestmove e2e4 ponder c7c5",
/// ] {
///     match line.parse()? {
///         UciResponse::Info(info) if search.push(&info) => println!("{:?}", search.analysis()),
///         UciResponse::BestMove(best) => {
///             let analysis = search.finish(&best)?;
///             assert_eq!((analysis.depth, analysis.nodes), (Some(9), Some(52000)));
///             assert_eq!(analysis.top_moves[1].notation.to_string(), "Nf3");
///         }
///         _ => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Accumulator {
    position: Chess,
    /// No first move stands at two ranks.
    ranks: Vec<Option<Line>>,
    /// The lines as they stood when the engine last finished its list, sorted by score.
    shown: Vec<Line>,
    /// How many lines a full list has.
    expected: usize,
    /// How often the first line has been deeper than before.
    depths_begun: u32,
    /// For engines that never give a score and a line together.
    lone_score: Option<Value>,
    /// Lines without a rank, one for each first move: bounds, and lines that were pushed out.
    /// The engine may yet choose one of these moves.
    unranked: Vec<(Move, Vec<UciMove>)>,
    policy: Vec<(Move, f64)>,
    seldepth: Option<u32>,
    hashfull: Option<u32>,
    tbhits: Option<u64>,
    /// With its number.
    current_move: Option<(UciMove, Option<u32>)>,
    nodes: Option<u64>,
    nps: Option<u64>,
    time: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    first: Move,
    pv: Vec<UciMove>,
    value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Value {
    score: Score,
    wdl: Option<Wdl>,
    depth: Option<u32>,
}

impl Accumulator {
    /// Follows a search of `position`, and keeps its best `lines` lines, or at least one.
    pub fn new(position: &Chess, lines: usize) -> Self {
        let lines = lines.clamp(1, MOST_LINES);
        let can_count = lines > 1 && position.us().count() <= MOST_PIECES;
        Self {
            position: position.clone(),
            ranks: vec![None; lines],
            shown: Vec::new(),
            expected: if can_count { position.legal_moves().len().clamp(1, lines) } else { lines },
            depths_begun: 0,
            lone_score: None,
            unranked: Vec::new(),
            policy: Vec::new(),
            seldepth: None,
            hashfull: None,
            tbhits: None,
            current_move: None,
            nodes: None,
            nps: None,
            time: None,
        }
    }

    /// Says that the engine will give at most this many lines, as when it has no `MultiPV` or few
    /// candidate moves. The first update then does not wait for more.
    #[must_use]
    pub fn expecting(self, lines: usize) -> Self {
        Self { expected: lines.clamp(1, self.expected), ..self }
    }

    /// Takes in a line, and says whether the top moves have changed.
    pub fn push(&mut self, info: &UciInfo) -> bool {
        // Toga repeats old lines with their old counts.
        self.nodes = self.nodes.max(info.nodes);
        self.time = self.time.max(info.time);
        self.nps = info.nps.or(self.nps);
        self.tbhits = self.tbhits.max(info.tbhits);
        self.hashfull = info.hashfull.or(self.hashfull);
        if info.rank() == 1 {
            self.seldepth = info.seldepth.or(self.seldepth);
        }
        if let Some(m) = info.currmove {
            self.current_move = Some((m, info.currmovenumber));
        }
        if (info.bound.is_some() || info.score.is_none())
            && let Some(Ok(first)) = info.best_move().map(|m| m.to_move(&self.position))
        {
            self.keep_unranked(first, info.pv.clone());
        }
        let new_policy = info.string.as_deref().and_then(|text| self.push_policy(text));
        if info.pv.is_empty() {
            self.push_line(info);
            return new_policy.is_some();
        }

        // A new depth also ends a list, for an engine that left out the last line of it.
        let is_deeper = |first: &Line| info.rank() == 1 && info.depth > first.value.depth;
        let begins_a_depth = self.ranks[0].as_ref().is_some_and(is_deeper) && info.bound.is_none();
        self.depths_begun = self.depths_begun.saturating_add(begins_a_depth.into());
        let has_changed = begins_a_depth && self.expected > 1 && self.show();
        self.push_line(info);
        let is_last = info.rank() as usize >= self.expected;
        (is_last && self.show()) || has_changed || new_policy.is_some()
    }

    /// Shows the lines as they stand unless some are missing, and says whether that is a change.
    fn show(&mut self) -> bool {
        let mut lines: Vec<&Line> = self.ranks.iter().flatten().collect();
        lines.sort_by_key(|line| Reverse(line.value.score));
        let is_full = lines.len() >= self.expected || self.depths_begun >= DEPTHS_TO_FILL;
        let is_news = is_full && !lines.iter().copied().eq(&self.shown);
        if is_news {
            self.shown = lines.into_iter().cloned().collect();
        }
        is_news
    }

    fn push_line(&mut self, info: &UciInfo) -> Option<()> {
        let score = info.score.filter(|_| info.bound.is_none())?;
        let value = Value { score, wdl: info.wdl, depth: info.depth };
        let rank = usize::try_from(info.rank() - 1).ok().filter(|&r| r < self.ranks.len())?;
        if rank == 0 && info.pv.is_empty() {
            self.lone_score = Some(value);
        }
        let first = info.best_move()?.to_move(&self.position).ok()?;
        let line = Some(Line { first, pv: info.pv.clone(), value });
        if let Some((held, old)) = self.find(first) {
            // Ranks arrive best first, so a second, lower place for a move is a leftover.
            if held < rank && old.value.depth >= value.depth || self.ranks[rank] == line {
                return None;
            }
            // The line that is pushed out takes the freed rank, so the list never shrinks.
            self.ranks.swap(held, rank);
        }
        if let Some(old) = mem::replace(&mut self.ranks[rank], line)
            && old.first != first
        {
            self.keep_unranked(old.first, old.pv);
        }
        Some(())
    }

    /// The newer line wins, unless it is only the start of the one that is held.
    fn keep_unranked(&mut self, first: Move, pv: Vec<UciMove>) {
        match self.unranked.iter_mut().find(|(m, _)| *m == first) {
            Some((_, held)) if held.starts_with(&pv) => {}
            Some((_, held)) => *held = pv,
            None => self.unranked.push((first, pv)),
        }
    }

    /// Reads Lc0's `e2e4 (322 ) N: 41 (+ 0) (P: 12.30%) …`, whose other fields vary.
    fn push_policy(&mut self, text: &str) -> Option<()> {
        let mut words = text.split([' ', '\t', '(', ')', ':']).filter(|word| !word.is_empty());
        let m = words.next()?.parse::<UciMove>().ok()?.to_move(&self.position).ok()?;
        words.find(|&word| word == "P")?;
        let number = words.next()?;
        let number = number.strip_suffix('%').or((words.next() == Some("%")).then_some(number))?;
        let percent = number.parse::<f64>().ok().filter(|p| (0.0..=100.0).contains(p))?;
        self.policy.retain(|&(known, _)| known != m);
        self.policy.push((m, percent / 100.0));
        self.shown.iter().any(|line| line.first == m).then_some(())
    }

    fn find(&self, first: Move) -> Option<(usize, &Line)> {
        let mut lines = self.ranks.iter().enumerate();
        lines.find_map(|(rank, line)| Some((rank, line.as_ref().filter(|l| l.first == first)?)))
    }

    /// The search as it stands, once it has a full list.
    pub fn analysis(&self) -> Option<EngineAnalysis> {
        self.analysis_of(self.shown.iter())
    }

    /// The latest line that the engine ranked first, even if the list is not yet full.
    pub fn first_line(&self) -> Option<&[UciMove]> {
        self.ranks.iter().flatten().next().map(|line| &line.pv[..])
    }

    fn analysis_of<'a>(&self, lines: impl Iterator<Item = &'a Line>) -> Option<EngineAnalysis> {
        self.assemble(lines.filter_map(|line| self.scored(&line.pv, Some(line.value))))
    }

    /// The result of the search. If the engine's choice is among the top moves it goes to the
    /// front, and if there are none it becomes the only one. An illegal ponder move is left out.
    ///
    /// # Errors
    /// [`EngineError::NoLegalMoves`] in a checkmate or stalemate, whatever the engine said.
    /// Otherwise [`EngineError::AnalysisFailed`] if the move is illegal, missing or unreadable.
    pub fn finish(&self, best: &BestMove) -> Result<EngineAnalysis, EngineError> {
        let played = best.best.ok_or_else(|| self.refuse(best))?;
        let chosen = played.to_move(&self.position).map_err(|_| self.refuse(best))?;
        let alone = [played];
        let unranked = self.unranked.iter().find(|(m, _)| *m == chosen);
        let unranked = unranked.map_or(&alone[..], |(_, pv)| pv);
        let mut analysis = self
            .analysis_of(self.ranks.iter().flatten())
            .or_else(|| self.assemble(self.scored(unranked, self.lone_score)))
            .ok_or_else(|| self.refuse(best))?;
        match analysis.top_moves.iter().position(|top| top.mv == chosen) {
            Some(rank) => {
                analysis.top_moves[..=rank].rotate_right(1);
                analysis.best_line.clone_from(&analysis.top_moves[0].line);
            }
            None => analysis.best_line = vec![chosen],
        }
        // The engine's own order holds only within one depth.
        if analysis.top_moves.iter().any(|top| top.depth != analysis.depth) {
            analysis.top_moves[1..].sort_by_key(|top| Reverse(top.score));
        }
        if unranked.len() > analysis.best_line.len()
            && let Some(longer) = ScoredMove::from_uci(&self.position, unranked)
            && longer.line.starts_with(&analysis.best_line)
        {
            analysis.best_line = longer.line;
        }
        (analysis.current_move, analysis.current_move_number) = (None, None);
        let mut after = self.position.clone();
        after.play_unchecked(chosen);
        analysis.best_move = chosen;
        analysis.ponder = best.ponder.and_then(|reply| reply.to_move(&after).ok());
        Ok(analysis)
    }

    fn refuse(&self, best: &BestMove) -> EngineError {
        let over = History::from(&self.position).game_over();
        if matches!(over, Some(GameOver::Checkmate | GameOver::Stalemate)) {
            return EngineError::NoLegalMoves;
        }
        EngineError::AnalysisFailed(match (best.best, &best.unreadable) {
            (Some(m), _) => {
                Fault::new(FaultKind::IllegalMove, format!("it played the illegal move {m}"))
            }
            (None, Some(_)) => Fault::new(FaultKind::Junk, "it wrote junk for its best move"),
            (None, None) => Fault::new(FaultKind::IllegalMove, "it gave no move, but has one"),
        })
    }

    fn scored(&self, pv: &[UciMove], value: Option<Value>) -> Option<ScoredMove> {
        let mut top = ScoredMove::from_uci(&self.position, pv)?;
        top.probability = self.policy.iter().find(|(m, _)| *m == top.mv).map(|&(_, p)| p);
        if let Some(Value { score, wdl, depth }) = value {
            (top.score, top.wdl, top.depth) = (Some(score), wdl, depth);
        }
        Some(top)
    }

    fn assemble(&self, top_moves: impl IntoIterator<Item = ScoredMove>) -> Option<EngineAnalysis> {
        let analysis = EngineAnalysis::new(&self.position, top_moves).ok()?;
        let Self { seldepth, hashfull, tbhits, nodes, nps, time, .. } = *self;
        let current_move = self.current_move.and_then(|(m, _)| m.to_move(&self.position).ok());
        let current_move_number = current_move.and(self.current_move).and_then(|(_, n)| n);
        Some(EngineAnalysis {
            seldepth,
            hashfull,
            tbhits,
            current_move,
            current_move_number,
            nodes,
            nps,
            time,
            ..analysis
        })
    }
}
