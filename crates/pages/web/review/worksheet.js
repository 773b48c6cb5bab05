// Exercises to print: six diagrams to a sheet, and the solutions on the last.

import { diagram } from "../shared/board.js";
import { byId, fieldById, html } from "../shared/dom.js";
import { numberInLine, other } from "../shared/position.js";
import { counted, dotted, figure } from "../shared/words.js";
import { loadTask } from "./exercises.js";
import { failuresFirst } from "./memory.js";
/** @import {Exercise, Task} from "./exercises.js" */

const PER_SHEET = 6;

/** @param {Task} task @param {number} number */
function problem({ line: [start], goal, source }, number) {
  const solver = other(start.mover);
  const board = diagram({ position: { ...start, move: null }, bottom: solver }, `Exercise ${number}`);
  const caption = html("figcaption", "", html("b", "", `${number}.`), html("span", `side ${solver}`), goal);
  return html("figure", "", caption, board, html("p", "name faint", source));
}

/** @param {Task} task */
function solution({ line, turns, themes }) {
  const moves = line.slice(1).map((position, index) => {
    const others = index % 2 === 0 ? turns[index / 2].accepted.slice(1) : [];
    return (
      numberInLine(position, index === 0) + position.move?.san + (others.length > 0 ? ` (or ${others.join(", ")})` : "")
    );
  });
  return html("li", "", dotted(moves.join(" "), themes.join(", ")));
}

/** Draws as many as the user has asked for, in the order of practice. @param {Exercise[]} exercises */
export async function drawWorksheet(exercises) {
  const wanted = failuresFirst(exercises).slice(0, Number(fieldById("most").value));
  const tasks = [];
  for (const exercise of wanted) tasks.push(await loadTask(exercise));
  const problems = tasks.map((task, index) => problem(task, index + 1));
  const sheets = [];
  for (let first = 0; first < problems.length; first += PER_SHEET) {
    sheets.push(html("section", "sheet problems", ...problems.slice(first, first + PER_SHEET)));
  }
  if (tasks.length > 0)
    sheets.push(html("section", "sheet", html("h2", "", "Solutions"), html("ol", "", ...tasks.map(solution))));
  const some = tasks.length < exercises.length ? `The first ${figure(tasks.length)} of ` : "";
  byId("sheet-count").textContent = some + counted(exercises.length, "exercise");
  byId("print").toggleAttribute("disabled", tasks.length === 0);
  byId("sheets").replaceChildren(...sheets);
}
