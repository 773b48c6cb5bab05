// Scores as figures, as winning chances and in words.

import { other } from "../shared/position.js";
import { capital } from "../shared/words.js";
import { CHECKMATE, pointOf } from "./game.js";
/** @import {Side} from "../shared/position.js" */
/** @import {Score} from "./data.js" */
/** @import {Step} from "./game.js" */

/** The review's own curve, and the centipawns at which it levels off. */
const [SLOPE, CAP] = [0.00368208, 1000];
/** A lead in centipawns, and the words for having it and facing it. The review's sentences have the same. */
const LEADS = /** @type {const} */ ([
  [300, "winning", "losing"],
  [150, "clearly better", "clearly worse"],
  [50, "slightly better", "slightly worse"],
  [0, "level", "level"],
]);

/** Who can mate, and in how many moves. @param {string} score @returns {{winner: Side, moves: number}} */
function mateOf(score) {
  const moves = Number(score.slice(1));
  return { winner: moves > 0 ? "white" : "black", moves: Math.abs(moves) };
}

/** A side's winning chances, from 0 to 100. @param {Score} score @param {Side} side */
export function chances(score, side) {
  const lead = typeof score === "number" ? score : mateOf(score).winner === "white" ? CAP : -CAP;
  const forWhite = 100 / (1 + Math.exp(-SLOPE * Math.max(-CAP, Math.min(CAP, lead))));
  return side === "white" ? forWhite : 100 - forWhite;
}

/** White's chances after a step. @param {Step} step */
export function chancesAt({ score, mover }) {
  if (score === CHECKMATE) return mover === "white" ? 100 : 0;
  return score === null ? null : chances(score, "white");
}

/** Such as `+1.63`, or `Black mates in 2`. @param {Score | null | undefined} score */
export function scoreText(score) {
  if (typeof score === "number") return (score > 0 ? "+" : score < 0 ? "−" : "") + (Math.abs(score) / 100).toFixed(2);
  if (!score || score === CHECKMATE) return score ? "checkmate" : "";
  const { winner, moves } = mateOf(score);
  return `${capital(winner)} mates in ${moves}`;
}

/** A line of the review has one score. If that is a mate, it comes nearer along the line. @param {Step} step */
export function scoreAt(step) {
  const { line } = step;
  const score = step.score ?? (line && pointOf(line).score) ?? null;
  if (step.score !== null || !line || typeof score !== "string") return score;
  const { winner, moves } = mateOf(score);
  const made = line.steps.filter(({ id, mover }) => id <= step.id && mover === winner).length;
  return made < moves ? `#${winner === "white" ? "" : "-"}${moves - made}` : null;
}

/** How a side stands, such as `winning` or `facing mate in 2`. @param {Score} score @param {Side} side */
function standing(score, side) {
  if (typeof score === "string") {
    const { winner, moves } = mateOf(score);
    return `${winner === other(side) ? "facing" : "able to"} mate in ${moves}`;
  }
  const [, ahead, behind] = LEADS.find(([least]) => Math.abs(score) >= least) ?? LEADS[0];
  return chances(score, side) > 50 ? ahead : behind;
}

/** @param {Side} side @param {boolean} isPlayer */
function subject(side, isPlayer) {
  return isPlayer
    ? { who: "You", is: "are", whose: "Your" }
    : { who: capital(side), is: "is", whose: `${capital(side)}'s` };
}

/** Such as `You are winning.` @param {Score} score @param {Side} side @param {boolean} isPlayer */
export function standingText(score, side, isPlayer) {
  const { who, is } = subject(side, isPlayer);
  return score === CHECKMATE ? "Checkmate." : `${who} ${is} ${standing(score, side)}.`;
}

/**
 * What a move did to a side.
 * @param {Score} before @param {Score} after @param {Side} side @param {boolean} isPlayer
 */
export function changeText(before, after, side, isPlayer) {
  const { who, is, whose } = subject(side, isPlayer);
  const [earlier, now] = [before, after].map((score) => standing(score, side));
  const [from, to] = [before, after].map((score) => Math.round(chances(score, side)));
  const swing = from === to ? "" : `${whose} winning chances ${to < from ? "fell" : "rose"} from ${from}% to ${to}%. `;
  return `${swing}${who} ${is} ${earlier === now ? "still" : "now"} ${now}.`;
}
