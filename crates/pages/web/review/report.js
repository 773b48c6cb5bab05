// The player's report.

import { diagram } from "../shared/board.js";
import { button, byId, html } from "../shared/dom.js";
import { SIDES, moveNumber, other, readFen } from "../shared/position.js";
import { capital, counted, dotted, figure, resultText, rounded } from "../shared/words.js";
import { gameAddress } from "./address.js";
import { adviceList, arrowOf, deviationList, practiceButton, themesTable } from "./advice.js";
import { MARKS, PHASES, sidesInFocus } from "./data.js";
import { figuresTable, per100, resultsText, rowName, scoreOf } from "./figures.js";
import { chances } from "./scores.js";
import { familyOf } from "./words.js";
/** @import {Child} from "../shared/dom.js" */
/** @import {Go} from "./address.js" */
/** @import {Entry} from "./data.js" */
/** @import {Filter} from "./exercises.js" */
/** @import {Eval, PlayerReport, ReportedGame, ReportedMove, Row} from "./figures.js" */

/**
 * @typedef {object} Ways The ways out of the report.
 * @property {Entry[]} entries By their place in the report, with gaps for the games that the page lacks.
 * @property {Go} go
 * @property {(filter: Filter) => number} count How many exercises fit.
 * @property {(family: string, color: string) => (() => void) | undefined} gamesOf Lists these games, if the page has any.
 */

/** The height in pixels of the trend's column for an accuracy of 100. */
const COLUMN_HEIGHT = 110;

/** @param {string} title @param {string} classes @param {Child[]} children */
function section(title, classes, ...children) {
  return html("section", `card ${classes}`, html("h2", "", title), ...children);
}

/** @param {PlayerReport} report */
function tiles(report) {
  const { games, moves, won_positions: won, lost_positions: lost } = report;
  /** @type {[isShown: boolean, value: string, label: string][]} */
  const all = [
    [true, figure(games), games === 1 ? "game" : "games"],
    [true, rounded(scoreOf(report), "%"), `score: ${resultsText(report)}`],
    [moves > 0, rounded(report.accuracy, "%"), `accuracy in ${counted(report.accuracy_count, "game")}`],
    [moves > 0, per100(report.blunders, report), "blunders per 100 moves"],
    [won.games > 0, rounded(won.percent, "%"), `of ${counted(won.games, "won position")} converted`],
    [lost.games > 0, rounded(lost.percent, "%"), `of ${counted(lost.games, "lost position")} saved`],
  ];
  const shown = all.filter(([isShown]) => isShown);
  return html(
    "div",
    "tiles",
    ...shown.map(([, value, label]) => html("div", "card", html("b", "", value), html("span", "faint", label))),
  );
}

function legend() {
  const marks = Object.entries(MARKS).map(([mark, { glyph, label }]) =>
    html("span", mark, `${glyph} ${label.toLowerCase()}`),
  );
  return html(
    "p",
    "legend faint",
    html("span", "counts", ...marks),
    "+ won, = drawn, − lost. Click a heading to sort by it.",
  );
}

/**
 * The table, under the opening whose losses most outnumber its wins.
 * @param {PlayerReport["by_opening"]} openings @param {Ways} ways
 */
function openingParts(openings, ways) {
  /** @type {Row[]} */
  const rows = openings.map((figures) => {
    const name = familyOf({ family: figures.name });
    return { name, side: figures.color, figures, open: ways.gamesOf(name, figures.color) };
  });
  const deficit = (/** @type {Row} */ { figures }) => figures.losses - figures.wins;
  const [worst] = rows.filter((row) => deficit(row) > 1).toSorted((a, b) => deficit(b) - deficit(a));
  const note = worst ? [html("p", "", "Most points lost: ", rowName(worst), `, ${resultsText(worst.figures)}`)] : [];
  return [...note, figuresTable(rows)];
}

/**
 * One column for each period, as high as its accuracy. If they scroll, it starts at the latest.
 * @param {PlayerReport["trend"]} periods
 */
function trendChart(periods) {
  const columns = periods.map((period) => {
    const fill = html("span", "fill");
    fill.style.height = `${((period.accuracy ?? 0) * COLUMN_HEIGHT) / 100}px`;
    const labels = [counted(period.games, "game"), resultsText(period)].map((text) => html("span", "faint", text));
    return html("li", "", html("b", "", rounded(period.accuracy, "%")), fill, html("span", "", period.name), ...labels);
  });
  const chart = html("div", "trend", html("ol", "columns", ...columns));
  chart.tabIndex = 0; // It may scroll.
  return chart;
}

/** @param {ReportedGame} game @param {Ways} ways */
function gameText({ index, game, color, opponent, date }, { entries }) {
  const text = html("span", "which", `#${entries[index]?.name ?? game} against ${opponent ?? capital(other(color))} `);
  text.append(html("span", "date faint", date ?? ""));
  return text;
}

/**
 * A way to a game, if the page has it.
 * @param {ReportedGame} game @param {number} ply @param {Ways} ways @param {Child[]} children
 */
function gameLink({ index }, ply, { entries, go }, ...children) {
  return index in entries
    ? button("way", () => go(gameAddress(entries[index], { ply })), ...children)
    : html("div", "way", ...children);
}

/** @param {ReportedGame} game @param {Ways} ways */
function worstGame(game, ways) {
  const accuracy = html(
    "span",
    "",
    html("b", "", rounded(game.accuracy, "%")),
    html("span", "faint", ` in ${counted(game.moves, "move")}`),
  );
  return gameLink(
    game,
    0,
    ways,
    html("span", `side ${game.color}`),
    gameText(game, ways),
    html("span", "", resultText(game.result)),
    accuracy,
  );
}

/** @param {ReportedMove} move @param {Ways} ways */
function worstMove(move, ways) {
  const { color, mark } = move;
  const percent = (/** @type {Eval} */ score) =>
    rounded(chances("cp" in score ? score.cp : `#${score.mate}`, color), "%");
  return gameLink(
    move,
    move.ply,
    ways,
    diagram({ position: readFen(move.fen), bottom: color, arrows: [arrowOf(move, mark)] }, "The board before the move"),
    html("b", mark, moveNumber({ mover: color, number: move.number }) + move.san + MARKS[mark].glyph),
    html("div", "", `Chances ${percent(move.before)} → ${percent(move.after)}`),
    html("div", "", move.best ? `${move.best} was best` : ""),
    gameText(move, ways),
  );
}

/** @param {PlayerReport} report @param {Ways} ways */
function sectionsOf(report, ways) {
  const { by_color, by_phase, by_clock, by_theme, by_time_control, trend, worst_games, worst_moves, repertoire } =
    report;
  const hasScores = report.moves > 0;
  const named = (/** @type {PlayerReport["by_time_control"]} */ rows) =>
    rows.map((figures) => ({ name: capital(figures.name ?? "unknown"), figures }));
  const colors = SIDES.map((side) => ({ name: capital(side), figures: by_color[side], open: ways.gamesOf("", side) }));
  const drill = practiceButton(ways, { from: "repertoire" }, "control main", "Practise these");
  const columns = (/** @type {(HTMLElement | false | null)[]} */ ...sections) =>
    html("div", "sections", ...sections.flatMap((part) => part || []));
  return [
    repertoire &&
      columns(
        section("Where you left your repertoire", "", ...drill, ...deviationList(report.deviations, true, ways)),
        section("Moves that it has no answer to", "", ...deviationList(report.unanswered, false, ways)),
      ),
    hasScores && legend(),
    columns(
      section("By opening", "", ...openingParts(report.by_opening, ways)),
      by_theme.length > 0 && section("By theme", "", themesTable(by_theme, ways)),
      section("By colour", "", figuresTable(colors)),
      hasScores &&
        section(
          "By phase",
          "",
          figuresTable(PHASES.map((phase) => ({ name: capital(phase), figures: by_phase[phase] }))),
        ),
      by_time_control.some(({ name }) => name) && section("By time control", "", figuresTable(named(by_time_control))),
      by_clock.length > 0 && section("By time left", "", figuresTable(named(by_clock), "move")),
      worst_games.length > 0 && section("Worst games", "games", ...worst_games.map((game) => worstGame(game, ways))),
    ),
    trend.length > 1 && section(hasScores ? "Accuracy over time" : "Results over time", "", trendChart(trend)),
    worst_moves.length > 0 &&
      section("Worst moves", "", html("div", "diagrams", ...worst_moves.map((move) => worstMove(move, ways)))),
  ].flatMap((part) => part || []);
}

/** @param {PlayerReport} report @param {Ways} ways */
export function drawReport(report, ways) {
  const onPage = Object.values(ways.entries);
  const sidesOnPage = onPage.reduce((sum, entry) => sum + sidesInFocus(entry).length, 0);
  const limits = dotted(
    report.unscored > 0 && `${counted(report.unscored, "game")} without scores: only results and openings count there`,
    report.games > sidesOnPage && `Only ${counted(onPage.length, "game")} can be opened here`,
  );
  const title = html("div", "", html("h1", "", report.players.join(", ") || "Report"), html("p", "faint", limits));
  byId("report").replaceChildren(
    html("header", "", title, ...practiceButton(ways, {}, "control", "Practise my mistakes")),
    section("What to work on", "advice", adviceList(report, ways)),
    tiles(report),
    ...sectionsOf(report, ways),
  );
}
