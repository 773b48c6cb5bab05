// The tree that the page holds, and the line of moves that is followed through it.

/**
 * @typedef {[san: string, uci: string, next: number, count: number, white: number, draws: number,
 *   black: number, rating: number | null, last: string | null]} MoveRow In a book, the count is a weight.
 * @typedef {[name: string | null, games: number, top: number[], moves: MoveRow[]]} PositionRow
 * @typedef {[name: string | null, rating: number | null]} Player
 * @typedef {[players: [Player, Player], result: string,
 *   where: [date: string | null, event: string | null, site: string | null]]} GameRow
 * @typedef {{title: string | null, bottom: Side, fen: string, lead: string, is_book: boolean,
 *   positions: PositionRow[], games: GameRow[]}} Tree
 * @typedef {object} Step The root, or a move and the position after it.
 * @property {MoveRow | null} move
 * @property {PositionRow} position
 * @property {Board} board
 * @property {string[]} path
 * @property {Side} turn
 * @property {number} number Of the next move.
 * @property {string | null} name The last one on the way here.
 */

/** @type {Tree} */
const TREE = JSON.parse(document.querySelector("script.tree")?.textContent ?? "");

/** @returns {Step} */
function rootStep() {
  const [, turn, , , , number] = TREE.fen.split(" ");
  const position = TREE.positions[0];
  return {
    move: null,
    position,
    board: readBoard(TREE.fen),
    path: [],
    turn: turn === "b" ? "black" : "white",
    number: Number(number),
    name: position[0],
  };
}

/** @param {Step} step */
function movesOf(step) {
  return step.position[3];
}

/** @param {Step} step @param {MoveRow} move @returns {Step} */
function stepAfter(step, move) {
  const [san, uci, next] = move;
  const board = new Map(step.board);
  const position = TREE.positions[next];
  return {
    move,
    position,
    board,
    path: play(board, { san, uci }),
    turn: other(step.turn),
    number: step.number + (step.turn === "black" ? 1 : 0),
    name: position[0] ?? step.name,
  };
}

/** The steps of as many of these moves as the tree has. @param {string[]} ucis */
function follow(ucis) {
  const steps = [rootStep()];
  for (const wanted of ucis) {
    const last = steps[steps.length - 1];
    const move = movesOf(last).find(([, uci]) => uci === wanted);
    if (!move) break;
    steps.push(stepAfter(last, move));
  }
  return steps;
}
