// The graph of winning chances, with the phases above it and the time spent below.

import { byId, html, svg } from "../shared/dom.js";
import { SIDES } from "../shared/position.js";
import { capital, dotted, rounded } from "../shared/words.js";
import { verdictOn } from "./game.js";
import { chancesAt } from "./scores.js";
import { durationText } from "./words.js";
/** @import {Game, Step} from "./game.js" */

const GRAPH_WIDTH = 1000;
/** How near, in pixels, a click or a finger must come to a dot to mean it. */
const REACH = { mouse: 8, touch: 22 };

/** @param {Step[]} main @param {number} ply */
function graphX(main, ply) {
  return (GRAPH_WIDTH * ply) / Math.max(1, main.length - 1);
}

/**
 * @param {Game} game @param {Step[]} dots The marked and praised moves that get one.
 * @param {(ply: number) => void} onPick
 */
export function drawGraph(game, dots, onPick) {
  const { main } = game;
  const point = (/** @type {Step} */ step) => `${graphX(main, step.id)} ${100 - (chancesAt(step) ?? 50)}`;
  // The curve bridges moves that have no score, and runs level to both edges.
  const scored = game.entry.totals ? main.filter(({ score }) => score !== null) : [];
  const start = 100 - ((scored[0] && chancesAt(scored[0])) ?? 50);
  const curve = scored.map((step) => `L${point(step)}`).join("");
  byId("area").setAttribute("d", `M0 100V${start}${curve}H${GRAPH_WIDTH}V100z`);
  byId("dots").replaceChildren(
    ...dots.map((step) => svg("path", { d: `M${point(step)}h0`, class: verdictOn(step)?.tone ?? "" })),
  );
  byId("graph").setAttribute("aria-valuemax", `${main.length - 1}`);
  byId("chart").hidden = scored.length === 0 || main.length === 1;
  drawPhases(game);
  drawTimes(game, dots);
  listenToGraph(main, dots, onPick);
}

/** Each phase has its name and both sides' accuracy in it. @param {Game} game */
function drawPhases({ detail, main }) {
  const labels = detail.phases.map(({ name, start, end, accuracy }) => {
    const known = SIDES.filter((side) => accuracy[side] !== null);
    const figures = known.flatMap((side) => [html("span", `side ${side}`), `${rounded(accuracy[side], "%")} `]);
    const label = html("div", "", html("div", "name", capital(name)), html("div", "name", ...figures));
    label.title = dotted(capital(name), ...known.map((side) => `${capital(side)} ${rounded(accuracy[side], "%")}`));
    label.style.flex = `${end - start} 0 0`;
    return label;
  });
  const borders = detail.phases.slice(1).map(({ start }) => `M${graphX(main, start)} 0v100`);
  byId("axis").setAttribute("d", `M0 50h${GRAPH_WIDTH}${borders.join("")}`);
  byId("phases").replaceChildren(...labels);
}

/**
 * White's bars go up and Black's down, by the root of the time so that quick moves still show.
 * @param {Game} game @param {Step[]} dots
 */
function drawTimes({ detail: { spent = [] }, main }, dots) {
  const longest = spent.reduce((/** @type {number} */ most, seconds) => Math.max(most, seconds ?? 0), 0);
  const width = 0.8 * graphX(main, 1);
  const bars = main.flatMap((step) => {
    const seconds = spent[step.id - 1];
    if (!seconds) return [];
    const height = 48 * Math.sqrt(seconds / longest);
    const place = { x: graphX(main, step.id) - width / 2, y: step.mover === "white" ? 50 - height : 50, width, height };
    return [svg("rect", { ...place, class: (dots.includes(step) && verdictOn(step)?.tone) || "" })];
  });
  byId("bars").replaceChildren(...bars);
  byId("longest").textContent = `Time spent, up to ${durationText(longest)}`;
  byId("times").hidden = longest === 0;
}

/** @param {Step[]} main @param {number} ply @param {string} description */
export function drawCursor(main, ply, description) {
  byId("cursor").setAttribute("d", `M${graphX(main, ply)} 0v100`);
  byId("graph").setAttribute("aria-valuenow", `${ply}`);
  byId("graph").setAttribute("aria-valuetext", description);
}

/**
 * A mouse can drag along the graph. A finger must tap, since it may only mean to scroll.
 * @param {Step[]} main @param {Step[]} dots @param {(ply: number) => void} onPick
 */
function listenToGraph(main, dots, onPick) {
  const pick = (/** @type {MouseEvent} */ { clientX }, /** @type {number} */ reach) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    const pixelsPerPly = width / (main.length - 1);
    const ply = (clientX - left) / pixelsPerPly;
    const distance = (/** @type {Step} */ step) => Math.abs(step.id - ply) * pixelsPerPly;
    const [nearest] = dots.toSorted((a, b) => distance(a) - distance(b));
    onPick(nearest && distance(nearest) <= reach ? nearest.id : Math.round(ply));
  };
  const chart = byId("chart");
  let isMouse = true;
  chart.onpointerdown = (event) => {
    isMouse = event.pointerType === "mouse";
  };
  chart.onpointermove = (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) pick(event, REACH.mouse);
  };
  chart.onclick = (event) => pick(event, isMouse ? REACH.mouse : REACH.touch);
}
