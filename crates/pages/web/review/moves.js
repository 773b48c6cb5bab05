// The list of moves, with the game's comments and every line.

import { button, byId, html } from "../shared/dom.js";
import { numberInLine } from "../shared/position.js";
import { resultText } from "../shared/words.js";
import { alternatives, pointOf, verdictOn } from "./game.js";
import { scoreText } from "./scores.js";
import { moveText } from "./words.js";
/** @import {Child} from "../shared/dom.js" */
/** @import {Game, Line, Step} from "./game.js" */

/** @typedef {(step: Step) => void} Show */

/** Deeper variations are not indented any further. */
const DEEPEST_INDENT = 5;

/** @param {Step} step @param {Show} show @param {string} classes @param {Child[]} children */
function stepButton(step, show, classes, ...children) {
  const element = button(classes, () => show(step), ...children);
  element.dataset.step = `${step.id}`;
  element.tabIndex = -1; // The arrow keys reach them.
  return element;
}

/** A line of the review ends with its score. @param {Line} line @param {Show} show @param {boolean} withComments */
export function lineElement(line, show, withComments) {
  const element = html("p", `line ${line.kind}`);
  const addComments = (/** @type {string[]} */ comments) => {
    for (const comment of withComments ? comments : []) element.append(html("span", "remark", comment), " ");
  };
  if (withComments && line.kind === "older") element.append(html("i", "", "Earlier engine: "));
  addComments(line.comments);
  for (const step of line.steps) {
    element.append(stepButton(step, show, "", numberInLine(step, step === line.steps[0]) + moveText(step)), " ");
    addComments(step.notes.comments ?? []);
  }
  const { score } = pointOf(line);
  if (score !== undefined) element.append(html("span", "score", scoreText(score)));
  return element;
}

/**
 * Adds these lines, each followed by those within it.
 * @param {DocumentFragment} list @param {Line[]} lines @param {Show} show
 */
function addLines(list, lines, show) {
  const todo = lines.toReversed();
  for (let line = todo.pop(); line; line = todo.pop()) {
    const element = lineElement(line, show, true);
    element.style.marginLeft = `${4 + 12 * Math.min(line.depth, DEEPEST_INDENT)}px`;
    list.append(element);
    for (const inner of line.steps.flatMap((step) => step.branches).reverse()) todo.push(inner);
  }
}

/** @param {Game} game @param {Show} show */
export function drawMoves({ entry, main }, show) {
  const list = document.createDocumentFragment();
  let rowIsOpen = false;
  for (const step of main) {
    const { move, mover, notes } = step;
    if (move) {
      if (mover === "white" || !rowIsOpen) list.append(html("span", "number", `${step.number}`));
      const classes = `move ${mover} ${verdictOn(step)?.tone ?? ""} ${step.id === entry.hit ? "hit" : ""}`;
      const parts = [html("span", "", moveText(step)), html("span", "score", scoreText(step.score))];
      list.append(stepButton(step, show, classes, ...parts));
    }
    const comments = notes.comments ?? [];
    for (const comment of comments) list.append(html("p", "comment", comment));
    addLines(list, alternatives(step), show);
    rowIsOpen = move !== null && comments.length + alternatives(step).length === 0;
  }
  list.append(html("p", "result", main.length > 1 ? resultText(entry.result) : "No moves"));
  byId("moves").replaceChildren(list);
}
