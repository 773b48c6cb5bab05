// What the board shows of a step, the players and the gauge around it, and the game's heading and totals.

import { byId, html } from "../shared/dom.js";
import { SIDES } from "../shared/position.js";
import { capital, dotted, resultText, rounded } from "../shared/words.js";
import { MARKS, sidesInFocus } from "./data.js";
import { betterLine, mainStep, pointOf, refutation, verdictOn } from "./game.js";
import { chancesAt } from "./scores.js";
import { clockText, dateOf, gameName, openingOf, playerName } from "./words.js";
/** @import {Arrow, Picture, Ring} from "../shared/board.js" */
/** @import {Side} from "../shared/position.js" */
/** @import {Counts, Entry} from "./data.js" */
/** @import {Game, Line, Step} from "./game.js" */

/** @typedef {{arrows: Arrow[], rings: Ring[]}} Drawing */

/**
 * The key move of a line and the men that it is aimed at, as seen from a step before it. A key move
 * that comes later is drawn paler, and only if its piece is already in place.
 * @param {Line} line @param {Step} step @returns {Drawing}
 */
function tacticAhead(line, step) {
  const { tactic } = pointOf(line);
  const key = tactic && line.steps[tactic.index];
  const isInPlace = (/** @type {string} */ square) => step.board.get(square) === key?.parent?.board.get(square);
  if (!tactic || !key?.move || !isInPlace(key.move.from)) return { arrows: [], rings: [] };
  const tone = key.parent === step ? line.kind : `${line.kind} later`;
  return {
    arrows: [{ move: key.move, tone }],
    rings: tactic.squares.filter(isInPlace).map((square) => ({ square, tone })),
  };
}

/**
 * The answer to a marked move, and the better move. An arrow is only drawn from a piece that could
 * follow it, so a better move by the piece that has moved gets a ring on its square.
 * @param {Step} step @returns {Drawing}
 */
function faultDrawing(step) {
  const answer = refutation(step);
  const { arrows, rings } = answer ? tacticAhead(answer, step) : { arrows: [], rings: [] };
  const first = answer?.steps[0].move;
  if (first && arrows[0]?.move !== first) arrows.push({ move: first, tone: "refutation" });
  const better = betterLine(step)?.steps[0].move;
  if (better && step.board.get(better.from) === step.parent?.board.get(better.from)) arrows.push({ move: better });
  else if (better) rings.push({ square: better.to });
  return { arrows, rings };
}

/** @param {Step} step @returns {Partial<Drawing>} */
function drawingAt(step) {
  const { line, next } = step;
  if (line) {
    const { tactic } = pointOf(line);
    const index = line.steps.indexOf(step);
    if (!tactic || index > tactic.index) return {};
    if (index < tactic.index) return tacticAhead(line, step);
    return { rings: tactic.squares.map((square) => ({ square, tone: line.kind })) };
  }
  if (step.notes.fault) return faultDrawing(step);
  const better = next && betterLine(next)?.steps[0].move;
  return next?.move && better ? { arrows: [{ move: next.move, tone: next.notes.fault?.mark }, { move: better }] } : {};
}

/** @param {Step} step @param {Side} bottom @returns {Picture} */
export function reviewedPicture(step, bottom) {
  const verdict = verdictOn(step);
  return { position: step, bottom, tone: verdict?.tone ?? step.line?.kind, badge: verdict?.glyph, ...drawingAt(step) };
}

/** @param {Entry} entry @param {Side} side */
export function playerParts(entry, side) {
  const rating = entry.tags[`${capital(side)}Elo`] ?? "";
  return [
    html("span", `side ${side}`),
    html("span", "name", playerName(entry, side)),
    html("span", "rating faint", rating),
  ];
}

/** @param {Game} game @param {Step} step @param {Side} bottom */
export function drawPlayers({ entry, detail, main }, step, bottom) {
  const isInPlaceOfMove = step.line !== null && step.line.kind !== "refutation";
  const played = main.slice(0, mainStep(step).id + (isInPlaceOfMove ? 0 : 1));
  for (const side of SIDES) {
    const ply = played.findLast(({ mover }) => mover === side)?.id ?? 0;
    const clock = detail.clocks?.[ply - 1] ?? null;
    const time = html("span", "clock", clock === null ? "" : clockText(clock));
    byId(side === bottom ? "bottom" : "top").replaceChildren(...playerParts(entry, side), time);
  }
  const scored = played.findLast(({ score }) => score !== null);
  byId("gauge").classList.toggle("flipped", bottom === "black");
  byId("level").style.height = `${(scored && chancesAt(scored)) ?? 50}%`;
}

/** @param {Game} game */
export function drawHeading({ entry, detail }) {
  const { totals, tags } = entry;
  const [white, black] = SIDES.map((side) => html("span", "name", playerName(entry, side)));
  byId("title").replaceChildren(
    white,
    html("span", "faint", "–"),
    black,
    html("span", "faint", resultText(entry.result)),
  );
  byId("details").textContent = byId("details").title = dotted(
    gameName(entry),
    tags.Event,
    dateOf(entry),
    openingOf(entry),
  );
  byId("engine").textContent = totals
    ? `Reviewed by Tabiya with ${detail.reviewer ?? "scores from the file"}`
    : "Not reviewed";
  byId("review").classList.toggle("unscored", !totals);
  byId("totals").replaceChildren(...(totals ? SIDES.map((side) => totalsRow(entry, side, totals[side])) : []));
}

/** @param {Entry} entry @param {Side} side @param {Counts} counts */
function totalsRow(entry, side, counts) {
  return html(
    "tr",
    sidesInFocus(entry).includes(side) ? "" : "other",
    html("th", "name", html("span", `side ${side}`), playerName(entry, side)),
    html("td", "", rounded(counts.accuracy, "%")),
    html("td", "", rounded(counts.acpl, "")),
    ...Object.entries(MARKS).map(([mark, { total }]) => html("td", counts[total] ? mark : "", `${counts[total]}`)),
  );
}
