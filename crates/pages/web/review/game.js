// A game as a tree of positions.

import { positionAfter, readFen, readMoves } from "../shared/position.js";
import { MARKS, PRAISES, loadDetail } from "./data.js";
/** @import {Move, Position} from "../shared/position.js" */
/** @import {Detail, Entry, LineKind, Notes, Score} from "./data.js" */

/**
 * @typedef {Position & Links} Step The start of a game, or the position after a move.
 * @typedef {object} Links
 * @property {number} id On the main line, this is the ply.
 * @property {Step | null} parent
 * @property {Step | null} next In the same line.
 * @property {Line[]} branches The other lines that go on from here.
 * @property {Line | null} line None on the main line.
 * @property {Notes} notes
 * @property {Score | null} score
 * @typedef {object} Line
 * @property {LineKind} kind
 * @property {string[]} comments Those before its first move.
 * @property {Step[]} steps
 * @property {Step} about The move of the main line that it, or a line around it, replaces or refutes.
 * @property {number} depth How many lines are around it.
 * @typedef {object} Game
 * @property {Entry} entry
 * @property {Detail} detail
 * @property {Step[]} steps By their id.
 * @property {Step[]} main The start and the main line.
 */

/** The score of a checkmate on the board. Its mover tells who won. */
export const CHECKMATE = "#0";

/** @param {Entry} entry @returns {Promise<Game>} */
export async function loadGame(entry) {
  const detail = await loadDetail(entry);
  /** @type {Step[]} */
  const steps = [];

  /** @param {Position} position @param {Step | null} parent @param {Line | null} line */
  function add(position, parent, line) {
    const id = steps.length;
    const score = position.move?.san.endsWith("#") ? CHECKMATE : (detail.scores?.[id] ?? null);
    /** @type {Step} */
    const step = { ...position, id, parent, next: null, branches: [], line, notes: detail.notes[id] ?? {}, score };
    if (parent?.line === line) parent.next = step;
    line?.steps.push(step);
    steps.push(step);
    return step;
  }

  /** @param {Step} start @param {Move[]} moves @param {Line | null} line */
  function addAll(start, moves, line) {
    moves.reduce((parent, move) => add(positionAfter(parent, move), parent, line), start);
  }

  addAll(add(readFen(detail.fen), null, null), readMoves(detail.moves), null);
  const main = [...steps];
  for (const { from, kind, comments = [], moves } of detail.lines) {
    const outer = steps[from].line;
    const about = outer?.about ?? main[kind === "refutation" ? from : from + 1];
    /** @type {Line} */
    const line = { kind, comments, steps: [], about, depth: outer ? outer.depth + 1 : 0 };
    steps[from].branches.push(line);
    addAll(steps[from], readMoves(moves), line);
  }
  return { entry, detail, steps, main };
}

/** A step of the main line is its own. Any other has the move that its line is about. @param {Step} step */
export function mainStep(step) {
  return step.line?.about ?? step;
}

/** The lines that replace a move. @param {Step} step */
export function alternatives(step) {
  return step.parent?.branches.filter(({ kind }) => kind !== "refutation") ?? [];
}

/** The review's line in place of a marked move. @param {Step} step */
export function betterLine(step) {
  return step.notes.fault && alternatives(step).find(({ kind }) => kind === "better");
}

/** The answer that shows what is wrong with a marked move. @param {Step} step */
export function refutation(step) {
  return step.branches.find(({ kind }) => kind === "refutation");
}

/** The score that a line of the review leads to, and the tactic in it. @param {Line} line */
export function pointOf({ kind, about }) {
  const { fault } = about.notes;
  if (kind === "better") return { score: fault?.before, tactic: fault?.missed };
  return kind === "refutation" ? { score: fault?.after, tactic: fault?.allowed } : {};
}

/** A move's mark or praise, with the class that colours it. @param {Step} step */
export function verdictOn({ notes: { fault, praise } }) {
  if (fault) return { tone: fault.mark, ...MARKS[fault.mark] };
  return praise && { tone: praise, ...PRAISES[praise] };
}
