// The exercises of a page: choosing among them, and getting one ready to solve.

import { moveNumber, positionsAlong, readFen, readMoves } from "../shared/position.js";
import { plainData } from "../shared/store.js";
import { capital, counted, dotted } from "../shared/words.js";
import { gameAddress } from "./address.js";
import { stepName } from "./card.js";
import { THEMES } from "./data.js";
import { loadGame } from "./game.js";
import { judgeMove } from "./trial.js";
import { dateOf, familyOf, gameName, pairing } from "./words.js";
/** @import {Move, Position} from "../shared/position.js" */
/** @import {Entry, ExerciseFacts} from "./data.js" */

/**
 * @typedef {object} Drill A position in which the player left the repertoire.
 * @property {ExerciseFacts} facts
 * @property {string} fen
 * @property {string} legal
 * @property {string[]} expected
 * @property {string} played
 * @property {number} games
 * @typedef {ExerciseFacts & {id: number, source: Drill | {entry: Entry, place: number}}} Exercise
 *
 * @typedef {object} Filter Each part that is given narrows the choice.
 * @property {string} [from] `repertoire`, or `list` for the games that the search has found.
 * @property {string} [game]
 * @property {string} [theme] Of the solution. Several have commas between.
 * @property {string} [allowed] A theme that the move of the game allowed.
 * @property {string} [phase]
 * @property {string} [color]
 * @property {string} [family]
 * @property {string} [under] The seconds that were left.
 *
 * @typedef {object} Task
 * @property {Position[]} line The start, and the position after each move of the solution.
 * @property {{legal: Move[], accepted: string[]}[]} turns One for each of the solver's moves.
 * @property {string[]} themes In words.
 * @property {string} goal
 * @property {string} source Where it is from.
 * @property {string} story What was played there.
 * @property {string} [lesson] What was wrong with that.
 * @property {string} [address] Of its game.
 * @property {(move: Move) => ReturnType<typeof judgeMove>} judge For a first move that is not accepted.
 */

/** @param {Entry[]} entries @returns {Exercise[]} */
export function readExercises(entries) {
  /** @type {Drill[]} */
  const drills = plainData("drills")[0] ?? [];
  const ofGames = entries.flatMap((entry) =>
    (entry.exercises ?? []).map((facts, place) => ({ ...facts, source: { entry, place } })),
  );
  return [...ofGames, ...drills.map((drill) => ({ ...drill.facts, source: drill }))].map((exercise, id) => ({
    ...exercise,
    id,
  }));
}

/** @param {Exercise[]} exercises @param {Filter} filter @param {Entry[]} listed */
export function chosen(exercises, { from, game, theme, allowed, phase, color, family, under }, listed) {
  const hasAny = (/** @type {string[]} */ themes = [], wanted = "") =>
    wanted.split(",").some((name) => themes.includes(name));
  const inList = new Set(from === "list" ? listed : []);
  return exercises.filter((exercise) => {
    const entry = "entry" in exercise.source ? exercise.source.entry : undefined;
    return (
      (entry ? from !== "repertoire" && (from !== "list" || inList.has(entry)) : from === "repertoire") &&
      (!game || `${entry?.name}` === game) &&
      (!theme || hasAny(exercise.themes, theme)) &&
      (!allowed || hasAny(exercise.allowed, allowed)) &&
      (!phase || exercise.phase === phase) &&
      (!color || exercise.side === color) &&
      (!family || (entry && familyOf(entry) === family)) &&
      (!under || (exercise.clock ?? Infinity) < Number(under))
    );
  });
}

/** @param {string} names With commas between. */
export function themeWords(names) {
  return names
    .split(",")
    .map((name) => THEMES[name] ?? name)
    .join(" or ");
}

/** Where a filter takes its exercises from, in words. The theme and the phase are left out. @param {Filter} filter */
export function scopeText({ from, game, allowed, color, family, under }) {
  const text = dotted(
    from === "repertoire" && "My repertoire",
    from === "list" && "The games in the list",
    game && `Game ${game}`,
    allowed && `Moves that allowed: ${themeWords(allowed)}`,
    family,
    color && `With ${capital(color)}`,
    under && `Under ${under} s left`,
  );
  return text || "All games";
}

/** @param {Exercise} exercise @returns {Promise<Task>} */
export async function loadTask({ source, side, themes = [] }) {
  if (!("entry" in source)) return drillTask(source);
  const { entry, place } = source;
  const { detail, main } = await loadGame(entry);
  const { ply, solution, turns, mate_in, is_checked } = (detail.exercises ?? [])[place];
  const marked = main[ply];
  return {
    line: positionsAlong(main[ply - 1], readMoves(solution)),
    turns: turns.map(({ legal, accepted }) => ({ legal: readMoves(legal), accepted })),
    themes: themes.map(themeWords),
    goal: mate_in ? `${capital(side)} mates in ${mate_in}` : `Find the best move for ${capital(side)}`,
    source: dotted(gameName(entry), pairing(entry), dateOf(entry)),
    story: `In the game, ${stepName(marked)} was played.${is_checked ? "" : " This review knows only one better move."}`,
    lesson: marked.notes.fault?.why && `${stepName(marked)} ${marked.notes.fault.why}`,
    address: gameAddress(entry, { ply }),
    judge: (move) => {
      const verdict = judgeMove(marked, move);
      return mate_in && verdict.grade === "best"
        ? { grade: "playable", text: `${move.san} wins too, but does not mate in ${mate_in}.` }
        : verdict;
    },
  };
}

/** @param {Drill} drill @returns {Task} */
function drillTask({ facts, fen, legal, expected, played, games }) {
  const moves = readMoves(legal);
  const line = positionsAlong(
    readFen(fen),
    moves.filter(({ san }) => san === expected[0]),
  );
  return {
    line,
    turns: [{ legal: moves, accepted: expected }],
    themes: [],
    goal: `Play your repertoire's move for ${capital(facts.side)}`,
    source: "Your repertoire",
    story: `You played ${moveNumber(line[1])}${played} here in ${counted(games, "game")}.`,
    judge: ({ san }) => ({ grade: "worse", text: `${san} is not in your repertoire.` }),
  };
}
