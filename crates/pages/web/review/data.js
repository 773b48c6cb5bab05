// The games and the report that the page holds as JSON.

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Mark
 * @typedef {"opening" | "middlegame" | "endgame"} Phase
 * @typedef {{cp: number} | {mate: number}} Eval From White's side.
 * @typedef {{nags?: number[], older?: string, choices?: string, board?: string}} Notes
 * @typedef {{san: string, uci: string, comments?: string[]}} PlainMove
 * @typedef {PlainMove & {eval: Eval | null, accuracy: number | null, mark: Mark | null,
 *   best: {san: string, uci: string} | null, phase: Phase | null, clock: number | null,
 *   time_spent: number | null, forced: boolean, book: boolean}} ReviewedMove
 * @typedef {{from: number, kind: "better" | "own" | "older", comments?: string[],
 *   moves: (PlainMove & Notes)[]}} StoredLine
 * @typedef {{accuracy: number | null, acpl: number | null, inaccuracies: number, mistakes: number,
 *   blunders: number}} Counts
 * @typedef {Counts & {accuracy_by_phase: Record<Phase, number | null>}} Totals
 * @typedef {{game: number, tags: Record<string, string | undefined>, fen: string, result: string,
 *   engine: string | null, limit: string | null, focus?: Side | "both", start_eval: Eval | null,
 *   comments: string[], opening: string | null, eco: string | null, white: Totals, black: Totals,
 *   moves: ReviewedMove[], notes: Record<number, Notes | undefined>, lines: StoredLine[]}} Game
 *
 * @typedef {Counts & {games: number, wins: number, draws: number, losses: number,
 *   accuracy_count: number, moves: number}} Figures
 * @typedef {{index: number, game: number, color: Side, opponent: string | null, date: string | null,
 *   result: string, accuracy: number | null, moves: number}} ReportedGame
 * @typedef {ReportedGame & {ply: number, number: number, fen: string, san: string, uci: string,
 *   mark: Mark, before: Eval, after: Eval, best: string | null}} ReportedMove
 * @typedef {Figures & {players: string[], unscored: number, by_color: Record<Side, Figures>,
 *   by_opening: (Figures & {name: string | null, color: Side})[], by_phase: Record<Phase, Figures>,
 *   by_clock: (Figures & {name: string})[], trend: (Figures & {name: string})[],
 *   worst_games: ReportedGame[], worst_moves: ReportedMove[]}} PlayerReport
 */

const MARKS = /** @type {const} */ ({
  inaccuracy: { glyph: "?!", label: "Inaccuracy", total: "inaccuracies" },
  mistake: { glyph: "?", label: "Mistake", total: "mistakes" },
  blunder: { glyph: "??", label: "Blunder", total: "blunders" },
});
const PHASES = /** @type {const} */ (["opening", "middlegame", "endgame"]);

const sources = [...document.querySelectorAll("script.game")];

/** @type {PlayerReport | null} */
const playerReport = JSON.parse(document.querySelector("script.report")?.textContent ?? "null");

const opensOnReport = document.querySelector("script.start") !== null;

/** Only the open game is kept, so memory stays near the size of the file. @param {number} index @returns {Game} */
function loadGame(index) {
  return JSON.parse(sources[index].textContent ?? "");
}

/** Whether this side's marks are visited and practised. @param {Game} game @param {Side} side */
function inFocus(game, side) {
  return game.focus !== other(side);
}
