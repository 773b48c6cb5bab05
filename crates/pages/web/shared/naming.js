// Which of the moves on offer a person means. Several may fit, as promotions do.

/** @import {Board, Move} from "./position.js" */

/** The piece, the file and the rank that it leaves, its new square, and what it becomes. */
const WRITTEN_MOVE = /^([KQRBNP]?)([a-h]?)([1-8]?)([a-h][1-8])([QRBNK]?)$/i;

/** @param {Move} move */
function isCastling({ san }) {
  return san.startsWith("O-O");
}

/**
 * A king also castles by going to any other square that this changes, such as the rook's.
 * @param {Move[]} moves @param {string} from @param {string} to
 */
export function movesBetween(moves, from, to) {
  const ofPiece = from === to ? [] : moves.filter((move) => move.from === from);
  const direct = ofPiece.filter((move) => move.to === to);
  return direct.length > 0 ? direct : ofPiece.filter((move) => isCastling(move) && move.changes?.includes(to));
}

/**
 * Takes `Be7`, `Bf8-e7`, `f8e7`, `0-0` and the like, with or without signs and a move number. Case
 * only matters where it tells a bishop from a pawn of the b-file.
 * @param {Move[]} moves @param {Board} board @param {string} typed
 */
export function movesWritten(moves, board, typed) {
  const bare = (/** @type {string} */ text) =>
    text
      .replace(/^\s*\d+\s*[.…]+|e\.?p\.?\s*$/g, "")
      .replace(/[♔-♟]/g, (piece) => "KQRBNP"[(piece.charCodeAt(0) - "♔".charCodeAt(0)) % 6])
      .replace(/[\s+#xX×:=!?()–-]/g, "")
      .replace(/[0o]/g, "O");
  const text = bare(typed);
  const readings = [
    moves.filter(({ san }) => bare(san) === text),
    moves.filter(({ from, to }) => from + to === text),
    text.startsWith("b") ? movesFitting(moves, board, `P${text}`) : [],
    movesFitting(moves, board, text),
  ];
  return readings.find((found) => found.length > 0) ?? [];
}

/** @param {Move[]} moves @param {Board} board @param {string} text */
function movesFitting(moves, board, text) {
  const parts = WRITTEN_MOVE.exec(text.toLowerCase());
  if (!parts) return [];
  const [, letter, file, rank, to, promotion] = parts;
  const role = letter || (file && rank ? null : "p");
  // A pawn that is named by its new square alone goes straight on.
  const fromFile = file || (role === "p" ? to[0] : "");
  return moves.filter(
    (move) =>
      move.to === to &&
      move.from.startsWith(fromFile) &&
      move.from.endsWith(rank) &&
      (role === null || board.get(move.from)?.toLowerCase() === role) &&
      (!promotion || move.san.includes(`=${promotion.toUpperCase()}`)),
  );
}
