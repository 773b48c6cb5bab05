// The tree that the page holds, and lines of moves through it. `tabiya-review` writes it, in `page/tree.rs`.

import { positionAfter, positionsAlong, readFen, readMove, readMoves } from "../shared/position.js";
import { dataElements, plainData, unpack } from "../shared/store.js";
/** @import {Move, Position, Side} from "../shared/position.js" */

/**
 * Rows are arrays, since a page may have very many.
 * @typedef {[move: string, next: number, count: number, white: number, draws: number, black: number,
 *   rating: number | null, last: string | null]} MoveRow In a book, the count is a weight.
 * @typedef {[name: string | null, games: number, top: number[], moves: MoveRow[]]} PositionRow
 * @typedef {{name?: string, rating?: number}} Player
 * @typedef {object} TopGame
 * @property {Player} white
 * @property {Player} black
 * @property {string} result
 * @property {string} [date]
 * @property {string} [event]
 * @property {string} [site]
 * @property {number} [place] Of its moves among those that the page has.
 * @typedef {{title: string | null, bottom: Side, fen: string, lead: string, is_book: boolean,
 *   games_per_block: number, positions: PositionRow[], games: TopGame[]}} Tree
 *
 * @typedef {object} Node The root, or a move and the position after it.
 * @property {Position} position
 * @property {string | null} name The last one on the way here.
 * @property {number} games
 * @property {number[]} top
 * @property {Branch[]} branches
 * @typedef {{move: Move, code: string, next: number, count: number, white: number, draws: number,
 *   black: number, rating: number | null, last: string | null}} Branch Its code names it in an address.
 */

/** @type {Readonly<Tree>} */
export const TREE = plainData("tree")[0];

/** The two squares, and the piece of a promotion. @param {Move} move */
export function codeOf({ from, to, san }) {
  return from + to + (/=(.)/.exec(san)?.[1].toLowerCase() ?? "");
}

/** @param {number} index @param {Position} position @param {string | null} earlierName @returns {Node} */
function nodeAt(index, position, earlierName) {
  const [name, games, top, rows] = TREE.positions[index];
  const branches = rows.map(([text, next, count, white, draws, black, rating, last]) => {
    const move = readMove(text);
    return { move, code: codeOf(move), next, count, white, draws, black, rating, last };
  });
  return { position, name: name ?? earlierName, games, top, branches };
}

/** @param {Node} node @param {Branch} branch */
export function nodeAfter(node, { move, next }) {
  return nodeAt(next, positionAfter(node.position, move), node.name);
}

/** The root, and the nodes of as many of these moves as the tree has. @param {string[]} codes */
export function follow(codes) {
  const nodes = [nodeAt(0, readFen(TREE.fen), null)];
  for (const wanted of codes) {
    const last = nodes[nodes.length - 1];
    const branch = last.branches.find(({ code }) => code === wanted);
    if (!branch) break;
    nodes.push(nodeAfter(last, branch));
  }
  return nodes;
}

/** The start of a game and the position after each move. @param {number} place */
export async function loadPositions(place) {
  /** @type {{fen: string, moves: string}[]} */
  const block = await unpack(dataElements("moves")[Math.floor(place / TREE.games_per_block)]);
  const { fen, moves } = block[place % TREE.games_per_block];
  return positionsAlong(readFen(fen), readMoves(moves));
}
