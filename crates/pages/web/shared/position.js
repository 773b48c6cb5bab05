// Positions and moves. A move comes with the squares that it changes, so no rule of chess is needed.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {Map<string, string>} Board FEN letters by square name.
 * @typedef {object} Move
 * @property {string} san
 * @property {string} from Empty for a null move or a drop.
 * @property {string} to
 * @property {string | null} changes Such as `e1-h1-g1Kf1R`. Null if one piece just goes from square to square.
 * @typedef {object} Position
 * @property {Board} board
 * @property {Move | null} move The one that led here.
 * @property {Side} mover The side that is not to move.
 * @property {number} number That of the move that led here.
 */

export const SIDES = /** @type {const} */ (["white", "black"]);
export const FILES = "abcdefgh";

/** @param {Side} side @returns {Side} */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {string} fen @returns {Position} */
export function readFen(fen) {
  const [placement, turn, ...counters] = fen.split(" ");
  // Crazyhouse adds the pockets, and marks promoted pieces.
  const rows = placement.split("[")[0].replaceAll("~", "").split("/").slice(0, 8);
  /** @type {Board} */
  const board = new Map();
  rows.forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((letter, file) => {
      if (letter !== " ") board.set(FILES[file] + (8 - index), letter);
    });
  });
  const number = counters.map(Number).findLast(Number.isInteger) ?? 1;
  return turn === "b"
    ? { board, move: null, mover: "white", number }
    : { board, move: null, mover: "black", number: number - 1 };
}

/**
 * Most moves are the square that the piece leaves, and then the SAN, which ends in the square that
 * it reaches: `g1Nf3`. Any other is spelled out: `O-O:e1:g1:e1-f1Rg1Kh1-`.
 * @param {string} text @returns {Move}
 */
export function readMove(text) {
  if (!text.includes(":")) {
    return { san: text.slice(2), from: text.slice(0, 2), to: text.replace(/[+#]$/, "").slice(-2), changes: null };
  }
  const [san, from, to, changes] = text.split(":");
  return { san, from, to, changes };
}

/** @param {string} text Moves with spaces between. */
export function readMoves(text) {
  return text ? text.split(" ").map(readMove) : [];
}

/** @param {Position} position @param {Move} move @returns {Position} */
export function positionAfter(position, move) {
  const board = new Map(position.board);
  const changes = move.changes ?? `${move.from}-${move.to}${board.get(move.from)}`;
  for (const [, square, letter] of changes.matchAll(/(..)(.)/g)) {
    if (letter === "-") board.delete(square);
    else board.set(square, letter);
  }
  const mover = other(position.mover);
  return { board, move, mover, number: position.number + (mover === "white" ? 1 : 0) };
}

/** The start, and the position after each move. @param {Position} start @param {Move[]} moves */
export function positionsAlong(start, moves) {
  const positions = [start];
  for (const move of moves) positions.push(positionAfter(positions[positions.length - 1], move));
  return positions;
}

/** Such as `12.` or `12…`, with a space that does not break. @param {{mover: Side, number: number}} position */
export function moveNumber({ mover, number }) {
  return `${number}${mover === "white" ? "." : "…"}\u00a0`;
}

/**
 * The number that a move has within a line: Black's has none, unless it is the first.
 * @param {Position} position @param {boolean} isFirst
 */
export function numberInLine(position, isFirst) {
  return position.mover === "white" || isFirst ? moveNumber(position) : "";
}
