//! A tree as a table on the terminal.

use std::io::{self, BufWriter, Write};

use anstream::AutoStream;
use tabiya::{
    openings::{Branch, Stats, TopGame, Tree, TreeMove},
    pgn::Date,
    shakmaty::{Chess, Color, EnPassantMode, fen::Fen},
};

use crate::terminal::{BOLD, DIM, count, escape};

/// How many characters a bar has.
const BAR: usize = 20;
/// The column of moves is as wide as the first so many need. A tree may have millions.
const MEASURED_ROWS: usize = 10_000;

struct Row<'a> {
    mv: TreeMove<'a>,
    depth: usize,
    /// Of the opening, or of the line that the move transposes to.
    name: String,
}

/// Unless `is_whole`, only the root's own moves are listed.
pub(super) fn print(tree: &Tree, is_whole: bool) -> io::Result<()> {
    let mut out = BufWriter::new(AutoStream::auto(io::stdout().lock()));
    write_heading(&mut out, tree)?;
    if is_whole {
        write_rows(&mut out, tree, tree.walk().map(|branch| row(tree, branch)))?;
    } else {
        let moves = tree.moves(tree.root()).into_iter();
        write_rows(&mut out, tree, moves.map(|mv| Row { name: name(&mv), depth: 1, mv }))?;
    }
    let mut games = tree.stats(tree.root()).top_games().peekable();
    if games.peek().is_some() {
        writeln!(out, "\n{DIM}Strongest games{DIM:#}")?;
    }
    games.try_for_each(|game| writeln!(out, "{}", describe(game)))?;
    out.flush()
}

fn write_heading(out: &mut impl Write, tree: &Tree) -> io::Result<()> {
    let mut root = tree.root_line().to_string();
    if root.is_empty() {
        root = match tree.root() {
            start if *start == Chess::new() => "Start position".to_owned(),
            other => Fen::from_position(other, EnPassantMode::Legal).to_string(),
        };
    }
    let opening = tree.opening().map(|opening| format!("  {opening}")).unwrap_or_default();
    writeln!(out, "{BOLD}{root}{BOLD:#}{opening}")?;
    if tree.is_book() {
        return Ok(());
    }
    let stats = tree.stats(tree.root());
    let games = count(stats.games().into(), "game");
    let [white, draws, black] = results(stats);
    match stats.games() - white - draws - black {
        _ if stats.games() == 0 => writeln!(out, "{games}"),
        0 => writeln!(out, "{games}: White won {white}, {draws} drawn, Black won {black}"),
        open => writeln!(
            out,
            "{games}: White won {white}, {draws} drawn, Black won {black}, {open} with no result"
        ),
    }
}

fn write_rows<'a>(
    out: &mut impl Write,
    tree: &Tree,
    mut rows: impl Iterator<Item = Row<'a>>,
) -> io::Result<()> {
    let measured: Vec<_> = rows.by_ref().take(MEASURED_ROWS).collect();
    let Some(width) = measured.iter().map(|row| label(row).len()).max() else {
        return writeln!(out, "\nNo moves here.");
    };
    let columns = match tree.is_book() {
        true => format!("  Weight  Share  {:BAR$}", ""),
        false => format!("   Games  Share  White  Draw Black  {:BAR$}  Rating  Last      ", ""),
    };
    writeln!(out, "\n{DIM}{:width$}{columns}  Opening{DIM:#}", "Move")?;
    for row in measured.into_iter().chain(rows) {
        let figures = if tree.is_book() { of_book(&row.mv) } else { of_games(&row.mv) };
        let line = format!("{:width$}{figures}  {}", label(&row), row.name);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The move with its number, indented by its depth.
fn label(Row { mv, depth, .. }: &Row<'_>) -> String {
    let dots = mv.mover().fold_wb(".", "...");
    format!("{}{}{dots} {}", "  ".repeat(depth - 1), mv.number(), mv.san())
}

fn row<'a>(tree: &Tree, Branch { mv, depth, transposes_to, .. }: Branch<'a>) -> Row<'a> {
    let name = match transposes_to {
        Some(line) if line.is_empty() => "back to the root".to_owned(),
        Some(line) => format!("transposes to {}", tree.numbered(&line)),
        None => name(&mv),
    };
    Row { mv, depth, name }
}

fn name(mv: &TreeMove<'_>) -> String {
    mv.opening().map(|opening| opening.to_string()).unwrap_or_default()
}

fn of_book(mv: &TreeMove<'_>) -> String {
    let bar = bar([('█', mv.share())]);
    format!("{:8}{:6.0}%  {bar}", mv.weight(), 100.0 * mv.share())
}

fn of_games(mv: &TreeMove<'_>) -> String {
    let stats = mv.stats();
    let shares = results(stats).map(|games| f64::from(games) / f64::from(stats.games()));
    let bar = bar(['█', '▒', '░'].into_iter().zip(shares));
    let [white, draws, black] = shares.map(|share| 100.0 * share);
    let rating = stats.rating().map(|rating| rating.to_string()).unwrap_or_default();
    let last = stats.last_date().map(known_part).unwrap_or_default();
    let (games, share) = (stats.games(), 100.0 * mv.share());
    format!(
        "{games:8}{share:6.0}% {white:5.0}%{draws:5.0}%{black:5.0}%  {bar}  {rating:>6}  {last:10}"
    )
}

/// White's wins, the draws and Black's wins.
fn results(stats: Stats<'_>) -> [u32; 3] {
    [stats.wins(Color::White), stats.draws(), stats.wins(Color::Black)]
}

/// Where each part ends is rounded, and not its length, so that whole shares fill the bar.
fn bar(parts: impl IntoIterator<Item = (char, f64)>) -> String {
    let (mut cells, mut sum) = (Vec::new(), 0.0);
    for (sign, share) in parts {
        sum += share;
        cells.resize((sum * BAR as f64).round() as usize, sign);
    }
    cells.resize(BAR, ' ');
    cells.into_iter().collect()
}

fn known_part(date: Date) -> String {
    date.to_string().trim_end_matches(".??").to_owned()
}

fn describe(game: TopGame<'_>) -> String {
    let [white, black] = [Color::White, Color::Black].map(|side| {
        let rating = game.rating(side).map(|rating| format!(" ({rating})")).unwrap_or_default();
        format!("{}{rating}", game.player(side).unwrap_or("?"))
    });
    let mut parts = vec![format!("{white} - {black}"), game.result().to_string()];
    parts.extend(game.date().map(known_part));
    parts.extend([game.event(), game.site()].into_iter().flatten().map(str::to_owned));
    escape(parts.join("  "))
}
