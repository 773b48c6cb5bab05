// The games as the page holds them. `tabiya-review` writes them, in `page/entry.rs` and `page/detail.rs`.

import { SIDES, other } from "../shared/position.js";
import { dataElements, plainData, unpack } from "../shared/store.js";
/** @import {Side} from "../shared/position.js" */

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Mark
 * @typedef {"great" | "brilliant"} Praise
 * @typedef {"opening" | "middlegame" | "endgame"} Phase
 * @typedef {number | string} Score From White's side: centipawns, or a mate such as `#-3`.
 * @typedef {{accuracy: number | null, acpl: number | null, inaccuracies: number, mistakes: number,
 *   blunders: number}} Counts
 *
 * @typedef {object} StoredEntry What the list needs of a game.
 * @property {number} number In its file.
 * @property {[block: number, place: number]} detail Where the rest of it is.
 * @property {Record<string, string | undefined>} tags Those that are shown or searched, and known.
 * @property {string} result
 * @property {string} [opening] With its ECO code.
 * @property {string} [family] The opening without its variation.
 * @property {string} [variant]
 * @property {Side | "both"} [focus] The player's side.
 * @property {number} [hit] The ply at which it opens.
 * @property {Record<Side, Counts>} [totals] None for a game with no scores.
 * @property {ExerciseFacts[]} [exercises]
 * @typedef {object} ExerciseFacts What an exercise is chosen and remembered by.
 * @property {string} key The same for its position on any page.
 * @property {Side} side
 * @property {string[]} [themes]
 * @property {string[]} [allowed] The themes of the answer to the move of the game.
 * @property {Phase} [phase]
 * @property {number} [clock] The seconds left after the move of the game.
 * @typedef {StoredEntry & {index: number, name: number}} Entry Its name is its number on this page.
 *
 * @typedef {object} Detail The rest of a game. Moves are text for `readMoves`.
 * @property {string} fen
 * @property {string} [reviewer]
 * @property {string} moves
 * @property {(Score | null)[]} [scores] By ply.
 * @property {(string | null)[]} [best] By move: the engine's choice in SAN, or `=` for the move itself.
 * @property {(number | null)[]} [clocks] By move, in seconds.
 * @property {(number | null)[]} [spent]
 * @property {number} book How many moves the named opening has.
 * @property {{name: Phase, start: number, end: number, accuracy: Record<Side, number | null>}[]} phases
 * @property {StoredLine[]} lines
 * @property {Record<number, Notes | undefined>} notes By position: the start, the main line's, then each line's.
 * @property {StoredExercise[]} [exercises] In the order of the entry's.
 * @typedef {"better" | "refutation" | "own" | "older"} LineKind
 * @typedef {{from: number, kind: LineKind, moves: string, comments?: string[]}} StoredLine
 * @typedef {object} Notes
 * @property {string[]} [comments]
 * @property {number[]} [nags]
 * @property {string} [older] The verdict of an engine that judged the game before.
 * @property {true} [forced]
 * @property {Praise} [praise]
 * @property {Fault} [fault]
 * @typedef {object} Fault What is known of a marked move.
 * @property {Mark} mark
 * @property {Score} [before]
 * @property {Score} [after]
 * @property {string} [why]
 * @property {Tactic} [allowed] In the refutation.
 * @property {Tactic} [missed] In the better line.
 * @property {string} legal The moves that could have been played.
 * @property {Choice[]} [choices] The engine's best of them.
 * @typedef {{san: string, score: Score, grade: "best" | "playable" | "worse"}} Choice
 * @typedef {{theme: string, index: number, squares: string[]}} Tactic The key move of a line, and the men in it.
 * @typedef {object} StoredExercise
 * @property {number} ply The move of the game that it replaces.
 * @property {string} solution
 * @property {{legal: string, accepted: string[]}[]} turns One for each of the solver's moves.
 * @property {number} [mate_in]
 * @property {boolean} is_checked Whether the engine has listed the other good moves.
 */

export const MARKS = /** @type {const} */ ({
  inaccuracy: { glyph: "?!", label: "Inaccuracy", total: "inaccuracies" },
  mistake: { glyph: "?", label: "Mistake", total: "mistakes" },
  blunder: { glyph: "??", label: "Blunder", total: "blunders" },
});
export const PRAISES = /** @type {const} */ ({
  great: { glyph: "!", label: "Great move" },
  brilliant: { glyph: "!!", label: "Brilliant" },
});
export const PHASES = /** @type {const} */ (["opening", "middlegame", "endgame"]);

/** The words for each theme, the most telling theme first. @type {Readonly<Record<string, string | undefined>>} */
export const THEMES = plainData("themes")[0];

/** The report may be of more games, whose places stay empty. @param {Entry[]} entries */
export function byPlaceInReport(entries) {
  /** @type {number[] | undefined} */
  const places = plainData("places")[0];
  /** @type {Entry[]} */
  const placed = [];
  for (const entry of entries) placed[places?.[entry.index] ?? entry.index] = entry;
  return placed;
}

/** Games keep the numbers that they have in their file, unless two files give the same. @returns {Entry[]} */
export function readEntries() {
  /** @type {StoredEntry[]} */
  const stored = plainData("game");
  const areDistinct = new Set(stored.map(({ number }) => number)).size === stored.length;
  return stored.map((entry, index) => ({ ...entry, index, name: areDistinct ? entry.number : index + 1 }));
}

/**
 * Only games in use are unpacked, so memory stays near the size of the file.
 * @param {Entry} entry @returns {Promise<Detail>}
 */
export async function loadDetail({ detail: [block, place] }) {
  return (await unpack(dataElements("details")[block]))[place];
}

/** The sides whose marks are visited and practised. @param {Entry} entry */
export function sidesInFocus({ focus }) {
  return SIDES.filter((side) => focus !== other(side));
}

/** The side that the page calls "you", if any. @param {Entry} entry */
export function playersSide({ focus }) {
  return focus === "both" ? undefined : focus;
}
