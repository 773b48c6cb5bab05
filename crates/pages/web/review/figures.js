// The report's figures, and tables of them that are also bar charts.

import { button, html } from "../shared/dom.js";
import { counted, figure, rounded } from "../shared/words.js";
import { MARKS } from "./data.js";
/** @import {Child} from "../shared/dom.js" */
/** @import {Side} from "../shared/position.js" */
/** @import {Counts, Mark, Phase} from "./data.js" */

/**
 * The report is as `tabiya report --json` writes it.
 * @typedef {{games: number, wins: number, draws: number, losses: number}} Results
 * @typedef {Counts & Results & {accuracy_count: number, moves: number}} Figures
 * @typedef {{cp: number} | {mate: number}} Eval
 * @typedef {{index: number, game: number, color: Side, opponent: string | null, date: string | null,
 *   result: string, accuracy: number | null, moves: number}} ReportedGame
 * @typedef {ReportedGame & {ply: number, number: number, fen: string, san: string, uci: string,
 *   mark: Mark, before: Eval, after: Eval, best: string | null}} ReportedMove
 * @typedef {Figures & {name: string | null, color: Side}} OpeningFigures
 * @typedef {{text: string, practice: string, kind: string, themes: string[], phase: Phase | null,
 *   opening: string | null, color: Side | null, max_seconds: number | null,
 *   examples: {index: number, ply: number, number: number}[]}} Advice
 * @typedef {Results & {color: Side, fen: string, line: string, number: number, san: string, uci: string,
 *   expected: string[], index: number, ply: number}} Deviation
 * @typedef {Figures & Breakdowns} PlayerReport
 * @typedef {object} Breakdowns
 * @property {string[]} players
 * @property {number} unscored
 * @property {Advice[]} advice
 * @property {Record<Side, Figures>} by_color
 * @property {OpeningFigures[]} by_opening
 * @property {Record<Phase, Figures>} by_phase
 * @property {(Figures & {name: string})[]} by_clock
 * @property {(Figures & {name: string | null})[]} by_time_control
 * @property {{name: string, words: string, allowed: number, missed: number}[]} by_theme
 * @property {Results & {percent: number | null}} won_positions
 * @property {Results & {percent: number | null}} lost_positions
 * @property {(Figures & {name: string})[]} trend
 * @property {ReportedGame[]} worst_games
 * @property {ReportedMove[]} worst_moves
 * @property {{games: number} | null} repertoire
 * @property {Deviation[]} deviations
 * @property {Deviation[]} unanswered
 *
 * @typedef {{name: string, side?: Side, figures: Figures, open?: () => void}} Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(figures: Figures) => number | null} badness The first click puts the highest first.
 * @property {(figures: Figures) => Child[]} cell
 */

/** The other rows come on request. */
const ROWS_SHOWN = 10;

/** @param {Results} results */
export function resultsText({ wins, draws, losses }) {
  return `+${wins}\u00a0=${draws}\u00a0−${losses}`;
}

/** The share of the points, from 0 to 100. @param {Results} results */
export function scoreOf({ wins, draws, losses }) {
  const finished = wins + draws + losses;
  return finished > 0 ? (100 * (wins + draws / 2)) / finished : null;
}

/** @param {number} count @param {Figures} figures */
export function per100(count, { moves }) {
  return moves > 0 ? ((100 * count) / moves).toFixed(1) : "–";
}

/** @param {Record<string, number>} parts Their sizes, by their class. */
export function stackedBar(parts) {
  const pieces = Object.entries(parts).map(([look, size]) => {
    const piece = html("span", look);
    piece.style.flex = `${size} 0 0`;
    return piece;
  });
  return html("span", "bar", ...pieces);
}

/** @param {string} noun What the accuracy is the mean of. @returns {Column[]} */
function columnsOf(noun) {
  return [
    { title: "Games", badness: ({ games }) => games, cell: ({ games }) => [figure(games)] },
    {
      title: "Score",
      badness: (figures) => (scoreOf(figures) === null ? null : -Number(scoreOf(figures))),
      cell: (figures) => [
        stackedBar({ won: figures.wins, drawn: figures.draws, lost: figures.losses }),
        html("b", "", rounded(scoreOf(figures), "%")),
        html("span", "faint", ` ${resultsText(figures)}`),
      ],
    },
    {
      title: "Accuracy",
      badness: ({ accuracy }) => (accuracy === null ? null : -accuracy),
      cell: ({ accuracy, accuracy_count }) => [
        stackedBar({ fill: accuracy ?? 0, rest: 100 - (accuracy ?? 0) }),
        html("b", "", rounded(accuracy, "%")),
        html("span", "faint", accuracy === null ? "" : ` in ${counted(accuracy_count, noun).replace(" ", "\u00a0")}`),
      ],
    },
    {
      title: "Marks per 100 moves",
      badness: ({ moves, blunders, mistakes, inaccuracies }) =>
        moves > 0 ? (blunders + mistakes + inaccuracies) / moves : null,
      cell: (figures) => {
        const rates = Object.entries(MARKS).map(([mark, { glyph, total, label }]) => {
          const rate = html("span", mark, per100(figures[total], figures) + glyph);
          rate.title = `${label}: ${figure(figures[total])} in ${counted(figures.moves, "move")}`;
          return rate;
        });
        return figures.moves > 0
          ? [html("span", "counts", ...rates), html("div", "faint", `in ${counted(figures.moves, "move")}`)]
          : ["–"];
      },
    },
  ];
}

/**
 * A row with no figure comes last either way, and of equals the more played first.
 * @param {Row[]} rows @param {Column} column @param {number} sign
 */
function sortedBy(rows, { badness }, sign) {
  const key = (/** @type {Row} */ { figures }) =>
    badness(figures) === null ? Number.MAX_VALUE : -sign * Number(badness(figures));
  return rows.toSorted((a, b) => key(a) - key(b) || b.figures.games - a.figures.games);
}

/** @param {Row} row */
export function rowName({ name, side, open }) {
  const swatch = html("span", `side ${side}`);
  swatch.title = side === "white" ? "With White" : "With Black";
  const parts = side ? [swatch, name] : [name];
  return open ? button("link", open, ...parts) : html("span", "", ...parts);
}

/** A table that sorts by any column. It leaves out those that need scores if no row has any. @param {Row[]} rows */
export function figuresTable(rows, noun = "game") {
  const columns = columnsOf(noun).slice(0, rows.some(({ figures }) => figures.moves > 0) ? undefined : 2);
  const body = html("tbody", "");
  let [ordered, most] = [rows, ROWS_SHOWN];
  const showAll = () => {
    most = Infinity;
    fill();
  };
  const more = button("control", showAll, `Show all ${rows.length}`);
  const fill = () => {
    const rowElement = (/** @type {Row} */ row) =>
      html("tr", "", html("th", "", rowName(row)), ...columns.map(({ cell }) => html("td", "", ...cell(row.figures))));
    body.replaceChildren(...ordered.slice(0, most).map(rowElement));
    more.hidden = rows.length <= most;
  };
  const headings = columns.map((column) => {
    const sort = html("button", "", column.title);
    const heading = html("th", "faint", sort);
    sort.title = "Sort by this";
    sort.onclick = () => {
      const sign = heading.dataset.sign === "1" ? -1 : 1;
      for (const { dataset } of headings) delete dataset.sign;
      heading.dataset.sign = `${sign}`;
      ordered = sortedBy(rows, column, sign);
      fill();
    };
    return heading;
  });
  fill();
  return html(
    "div",
    "",
    html("table", "figures", html("thead", "", html("tr", "", html("td", ""), ...headings)), body),
    more,
  );
}
