// The parts of the report that say what to work on: the advice, the themes and the repertoire.

import { diagram } from "../shared/board.js";
import { button, html } from "../shared/dom.js";
import { moveNumber, other, readFen } from "../shared/position.js";
import { capital, counted, dotted, figure } from "../shared/words.js";
import { exercisesAddress, gameAddress } from "./address.js";
import { resultsText, stackedBar } from "./figures.js";
/** @import {Filter} from "./exercises.js" */
/** @import {Advice, Deviation, PlayerReport} from "./figures.js" */
/** @import {Ways} from "./report.js" */

/** The other deviations come on request. */
const DEVIATIONS_SHOWN = 6;

/** The arrow of a move that the report names. @param {{san: string, uci: string}} move @param {string} tone */
export function arrowOf({ san, uci }, tone) {
  return { move: { san, from: uci.slice(0, 2), to: uci.slice(2, 4), changes: null }, tone };
}

/**
 * A way into practice, if any exercise fits.
 * @param {Ways} ways @param {Filter} filter @param {string} classes @param {string} label
 */
export function practiceButton({ count, go }, filter, classes, label) {
  const found = count(filter);
  return found > 0
    ? [button(classes, () => go(exercisesAddress("practice", filter)), `${label} (${figure(found)})`)]
    : [];
}

/** The exercises that train what a piece of advice is about. @param {Advice} advice @returns {Filter} */
function filterFor({ kind, themes, phase, opening, color, max_seconds }) {
  if (kind === "repertoire") return { from: "repertoire" };
  return {
    [kind === "allowed" ? "allowed" : "theme"]: themes.join(),
    phase: phase ?? "",
    family: opening ?? "",
    color: color ?? "",
    under: `${max_seconds ?? ""}`,
  };
}

/** Where no exercise fits, the examples open at "Try a move". @param {Advice} advice @param {Ways} ways */
function adviceItem(advice, ways) {
  const { opening, color } = advice;
  const buttons = practiceButton(ways, filterFor(advice), "control", "Practise");
  const isTrying = buttons.length === 0;
  const openGames = opening && ways.gamesOf(opening, color ?? "");
  if (openGames) buttons.push(button("control", openGames, "See these games"));
  for (const { index, ply, number } of advice.examples.filter(({ index }) => index in ways.entries)) {
    const entry = ways.entries[index];
    const label = `${isTrying ? "Retry game" : "Game"} ${entry.name}, move ${number}`;
    buttons.push(button("control", () => ways.go(gameAddress(entry, { ply, isTrying })), label));
  }
  if (buttons.length === 0) buttons.push(...practiceButton(ways, {}, "control", "Practise all my mistakes"));
  buttons[0]?.classList.add("main");
  return html(
    "li",
    "",
    html("p", "", html("b", "", advice.text)),
    html("p", "", advice.practice),
    html("p", "options", ...buttons),
  );
}

/** @param {PlayerReport} report @param {Ways} ways */
export function adviceList({ advice, moves }, ways) {
  if (advice.length > 0) return html("ol", "", ...advice.map((item) => adviceItem(item, ways)));
  const more = moves > 0 ? "More games may show more." : "Run tabiya review on the games to learn of your mistakes.";
  return html("p", "", `Nothing stands out beyond what chance could explain. ${more}`);
}

/** @param {PlayerReport["by_theme"]} themes @param {Ways} ways */
export function themesTable(themes, ways) {
  const most = Math.max(...themes.flatMap(({ allowed, missed }) => [allowed, missed]));
  const cell = (/** @type {number} */ count, /** @type {Filter} */ filter) => {
    const way = count > 0 ? practiceButton(ways, filter, "link", "practise") : [];
    return html("td", "", stackedBar({ fill: count, rest: most - count }), html("b", "", figure(count)), " ", ...way);
  };
  const rows = themes.map(({ name, words, allowed, missed }) =>
    html("tr", "", html("th", "", capital(words)), cell(allowed, { allowed: name }), cell(missed, { theme: name })),
  );
  const headings = html(
    "tr",
    "",
    html("td", ""),
    html("th", "faint", "You allowed it"),
    html("th", "faint", "You missed it"),
  );
  return html("table", "", html("thead", "", headings), html("tbody", "", ...rows));
}

/** @param {Deviation} deviation @param {boolean} isOwn @param {Ways} ways */
function deviationItem(deviation, isOwn, { entries, go }) {
  const { color, fen, line, number, san, expected, games, index, ply } = deviation;
  const board = diagram(
    { position: readFen(fen), bottom: color, arrows: [arrowOf(deviation, "mistake")] },
    "The board before the move",
  );
  const known =
    expected.length > 0 ? `${isOwn ? "Your repertoire has" : "You have an answer to"} ${expected.join(", ")}.` : "";
  const text = html(
    "div",
    "",
    html("p", "", html("b", "", moveNumber({ mover: isOwn ? color : other(color), number }) + san)),
    html("p", "", known),
    html("p", "", dotted(counted(games, "game"), resultsText(deviation))),
    html("p", "faint", line && `After ${line}`),
  );
  if (index in entries)
    text.append(button("link", () => go(gameAddress(entries[index], { ply })), `Game ${entries[index].name}`));
  return html("li", "", board, text);
}

/**
 * @param {Deviation[]} deviations @param {boolean} areOwn The player's moves, and not the opponents'.
 * @param {Ways} ways
 */
export function deviationList(deviations, areOwn, ways) {
  const items = (/** @type {Deviation[]} */ some) => some.map((deviation) => deviationItem(deviation, areOwn, ways));
  const list = html("ul", "deviations", ...items(deviations.slice(0, DEVIATIONS_SHOWN)));
  const showAll = () => {
    list.append(...items(deviations.slice(DEVIATIONS_SHOWN)));
    more.remove();
  };
  const more = button("control", showAll, `Show all ${deviations.length}`);
  if (deviations.length === 0) return [html("p", "faint", "None in these games.")];
  return deviations.length > DEVIATIONS_SHOWN ? [list, more] : [list];
}
