//! A game rewritten as PGN.

use std::io::Write;

use tabiya_pgn::{
    Format, Game, NodeId,
    shakmaty::{Position, uci::UciMove},
};

// Writing to memory cannot fail, and neither can an edit of a node that was just found.

pub(crate) fn write(out: &mut Vec<u8>, game: &Game, format: Format) {
    _ = write!(out, "{}", format.display(game));
}

/// The tags as in any PGN, then the main line and the result on one line.
pub(crate) fn write_uci(out: &mut Vec<u8>, mut game: Game, format: Format) {
    let mode = game.start().castles().mode();
    let moves = game.main_line().map(|node| node.mv().map_or(UciMove::Null, |mv| mv.to_uci(mode)));
    let moves: String = moves.map(|uci| format!("{uci} ")).collect();

    _ = game.remove(NodeId::ROOT);
    write(out, &game, format.without_comments());
    let ending = out.len() - game.result().as_str().len() - "\n\n".len();
    out.splice(ending..ending, moves.bytes());
}

/// Ends every line after so many plies from the start. The result stays.
pub(crate) fn cut(game: &mut Game, max_plies: usize) {
    if max_plies == usize::MAX {
        return;
    }
    let is_long = game.main_line().nth(max_plies).is_some();
    let (mut stack, mut beyond) = (vec![(game.root(), 0)], Vec::new());
    while let Some((node, plies)) = stack.pop() {
        if plies < max_plies {
            stack.extend(node.children().map(|child| (child, plies + 1)));
        } else {
            beyond.extend(node.children().map(|child| child.id()));
        }
    }
    // Else a variation that takes a removed move's place would leave its first comment behind.
    for &id in &beyond {
        if let Ok(mut node) = game.node_mut(id) {
            node.set_comments_before([""; 0]);
        }
    }
    for id in beyond {
        _ = game.remove(id);
    }
    if is_long && game.tags().get("PlyCount").is_some() {
        _ = game.set_tag("PlyCount", max_plies);
    }
}
