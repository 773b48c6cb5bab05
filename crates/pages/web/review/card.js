// The card that says all there is to say of the move on the board.

import { button, byId, html } from "../shared/dom.js";
import { moveNumber, other } from "../shared/position.js";
import { capital, dotted } from "../shared/words.js";
import { THEMES, playersSide } from "./data.js";
import { betterLine, pointOf, refutation, verdictOn } from "./game.js";
import { lineElement } from "./moves.js";
import { changeText, scoreAt, scoreText, standingText } from "./scores.js";
import { clockText, durationText, moveText } from "./words.js";
/** @import {Side} from "../shared/position.js" */
/** @import {Fault, Score} from "./data.js" */
/** @import {Game, Line, Step} from "./game.js" */

/**
 * @typedef {object} CardActions
 * @property {(step: Step) => void} show
 * @property {(marked: Step) => void} tryInstead Lets the user play a move in place of this one.
 */

const LINE_NAMES = {
  better: "Better line",
  refutation: "Refutation",
  own: "Variation",
  older: "Earlier engine's line",
};
const PRAISE_TEXTS = { great: "The only good move here.", brilliant: "A sacrifice that works." };

/** @param {Step} step */
export function stepName(step) {
  return step.move ? moveNumber(step) + moveText(step) : "Start";
}

/** @param {Game} game @param {Step} step @param {CardActions} actions */
export function drawCard(game, step, actions) {
  const { line, notes } = step;
  const heading = html("h2", "", html("span", "", stepName(step)), html("span", "label", labelOf(game, step)));
  heading.append(html("span", "score", scoreText(scoreAt(step))));

  const comments = [...(line?.steps[0] === step ? line.comments : []), ...(notes.comments ?? [])];
  const remarks = comments.map((comment) => html("p", "comment", comment));
  // With no engine of our own, the card already gives that verdict.
  if (notes.older && (game.detail.reviewer || !notes.fault))
    remarks.push(html("p", "older-verdict faint", html("i", "", "Earlier engine: "), notes.older));
  const parts = line
    ? [...aboutLine(game, step, line, actions), ...remarks, lineElement(line, actions.show, false)]
    : notes.fault
      ? [...aboutFault(game, step, notes.fault, actions), ...remarks, footerOf(game, step, actions)]
      : [adviceOn(game, step), ...remarks, footerOf(game, step, actions)];

  const card = byId("verdict");
  // The button that was pressed is about to go, and the focus must not be lost with it.
  if (card.contains(document.activeElement)) byId("forward").focus({ preventScroll: true });
  card.className = `card ${verdictOn(step)?.tone ?? line?.kind ?? ""}`;
  card.replaceChildren(heading, ...parts);
  card.querySelector(`[data-step="${step.id}"]`)?.setAttribute("aria-current", "true");
  card.scrollTop = 0;
}

/** @param {Game} game @param {Step} step */
function labelOf({ detail }, step) {
  if (step.line) return LINE_NAMES[step.line.kind];
  const label = verdictOn(step)?.label;
  if (label) return label;
  if (step.notes.forced) return "Forced";
  if (detail.best?.[step.id - 1] === "=") return "Best";
  return step.move && step.id <= detail.book ? "Book" : "";
}

/**
 * From the player's side if the page has one, and else from the mover's.
 * @param {Game} game @param {Score} score @param {Side} mover
 */
function standingFor({ entry }, score, mover) {
  const player = playersSide(entry);
  return standingText(score, player ?? mover, player !== undefined);
}

/** @param {Game} game @param {Step} step @param {Line} line @param {CardActions} actions */
function aboutLine(game, step, line, { show }) {
  const { about, kind } = line;
  const [score, { tactic }] = [scoreAt(step), pointOf(line)];
  const back = button("control", () => show(about), "Back to the game");
  const place = html("span", "", `${kind === "refutation" ? "After" : "In place of"} ${stepName(about)}`);
  const point = [score !== null && standingFor(game, score, about.mover), tactic && `Theme: ${THEMES[tactic.theme]}.`];
  return [html("p", "spread", place, back), html("p", "", point.filter(Boolean).join(" "))];
}

/** @param {Game} game @param {Step} step @param {Fault} fault @param {CardActions} actions */
function aboutFault({ entry }, step, { why, before, after }, { show }) {
  const player = playersSide(entry);
  const parts = why ? [html("p", "why", why)] : [];
  if (before !== undefined && after !== undefined) {
    parts.push(html("p", "", changeText(before, after, player ?? step.mover, player !== undefined)));
  }
  const addLine = (/** @type {Line | undefined} */ line, /** @type {string} */ label) => {
    if (!line) return;
    const element = lineElement(line, show, false);
    element.prepend(
      button("enter", () => show(line.steps[0]), label),
      " ",
    );
    parts.push(element);
  };
  addLine(refutation(step), "Refutation");
  addLine(betterLine(step), `${betterLine(step)?.steps[0].move?.san} was best`);
  return parts;
}

/** @param {Game} game @param {Step} step */
function adviceOn(game, step) {
  const { notes, score, mover } = step;
  if (!step.move) return html("p", "", `${capital(other(mover))} to move.`);
  const advice = html("p", "");
  const best = game.detail.best?.[step.id - 1];
  if (notes.praise) advice.append(PRAISE_TEXTS[notes.praise]);
  else if (notes.forced) advice.append("The only legal move.");
  else if (best === "=") advice.append("The engine's first choice.");
  else if (best) advice.append(html("b", "", best), " was the engine's choice.");
  if (score !== null) advice.append(` ${standingFor(game, score, mover)}`);
  return advice;
}

/**
 * The circumstances of a move, and the way to try another in place of a marked one.
 * @param {Game} game @param {Step} step @param {CardActions} actions
 */
function footerOf({ entry, detail }, step, { tryInstead }) {
  const index = step.id - 1;
  const [spent, clock] = [detail.spent?.[index] ?? null, detail.clocks?.[index] ?? null];
  const facts = dotted(
    step.id === entry.hit && "The search found this position",
    capital(detail.phases.find(({ start, end }) => start <= index && index < end)?.name ?? ""),
    spent !== null && `${durationText(spent)} spent`,
    clock !== null && `${clockText(clock)} left`,
  );
  const footer = html("p", "spread foot", html("span", "facts faint", facts));
  const marked = [step, step.next].find((candidate) => candidate?.notes.fault);
  if (marked)
    footer.append(button("control", () => tryInstead(marked), marked === step ? "Try another move" : "Try a move"));
  return footer;
}
