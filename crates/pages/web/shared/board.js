// Draws a chess board in SVG.

import { svg } from "./dom.js";
import { FILES } from "./position.js";
/** @import {Move, Position, Side} from "./position.js" */

/**
 * A tone is a class that sets `--solid`.
 * @typedef {{move: Move, tone?: string}} Arrow
 * @typedef {{square: string, tone?: string}} Ring
 * @typedef {object} Picture What a board shows.
 * @property {Position} position
 * @property {Side} bottom
 * @property {string} [tone] For the squares of the last move, and the badge.
 * @property {string} [badge] A sign on the square that the move reached.
 * @property {Arrow[]} [arrows]
 * @property {Ring[]} [rings]
 * @property {string} [picked] The square of the piece in hand.
 * @property {string[]} [dots] Squares that it can go to.
 */

/** The side of a square, in the units of the drawing. */
export const TILE = 100;

/** A square's top left corner. @param {string} square @param {Side} bottom */
export function cornerOf(square, bottom) {
  const x = FILES.indexOf(square[0]) * TILE;
  const y = (8 - Number(square[1])) * TILE;
  return bottom === "white" ? { x, y } : { x: 7 * TILE - x, y: 7 * TILE - y };
}

/** The square under a pointer, if any. @param {Element} element @param {MouseEvent} event @param {Side} bottom */
export function squareAt(element, { clientX, clientY }, bottom) {
  const box = element.getBoundingClientRect();
  const column = Math.floor((8 * (clientX - box.left)) / box.width);
  const row = Math.floor((8 * (clientY - box.top)) / box.height);
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
  return bottom === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
}

/** @param {Side} bottom */
function drawSquares(bottom) {
  // Each rank's dark squares are the dashes of one thick line.
  const ranks = [...FILES].map((_, row) => `M${row % 2 ? 0 : TILE} ${(row + 0.5) * TILE}h${7 * TILE}`);
  const labels = [...FILES].flatMap((file, index) => {
    const { x, y } = cornerOf(file + (index + 1), bottom);
    const shade = (/** @type {number} */ offset) => (offset % (2 * TILE) ? "dark" : "light");
    return [
      svg("text", { x: x + 86, y: 8 * TILE - 6, class: shade(x) }, file),
      svg("text", { x: 5, y: y + 19, class: shade(y + TILE) }, `${index + 1}`),
    ];
  });
  const light = svg("rect", { class: "light", width: 8 * TILE, height: 8 * TILE });
  return [light, svg("path", { class: "dark-squares", d: ranks.join("") }), ...labels];
}

/** @param {Arrow} arrow @param {Side} bottom */
function drawArrow({ move, tone = "" }, bottom) {
  const [from, to] = [cornerOf(move.from, bottom), cornerOf(move.to, bottom)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${tone}`,
    d: `M18 -9H${Math.hypot(dx, dy) - 40}v-16l40 25-40 25v-16H18z`,
    transform: `translate(${from.x + TILE / 2} ${from.y + TILE / 2}) rotate(${angle})`,
  });
}

/** @param {Element} element An `<svg class="board">`. @param {Picture} picture */
export function drawBoard(element, picture) {
  const { position, bottom, tone = "", badge, arrows = [], rings = [], picked, dots = [] } = picture;
  const { board, move, mover } = position;
  const tile = (/** @type {string} */ square, /** @type {string} */ look) =>
    svg("rect", { ...cornerOf(square, bottom), width: TILE, height: TILE, class: look });
  const circle = (/** @type {string} */ square, /** @type {string} */ look, /** @type {number} */ r) => {
    const { x, y } = cornerOf(square, bottom);
    return svg("circle", { cx: x + TILE / 2, cy: y + TILE / 2, r, class: look });
  };

  const parts = drawSquares(bottom);
  for (const square of [move?.from, move?.to]) if (square) parts.push(tile(square, `moved ${tone}`));
  if (picked) parts.push(tile(picked, "picked"));
  const checkedKing = /[+#]$/.test(move?.san ?? "") && (mover === "white" ? "k" : "K");
  for (const [square, letter] of board) {
    if (letter === checkedKing) parts.push(circle(square, "check", 42));
    const look = {
      href: `#piece-${letter.toLowerCase()}`,
      class: letter < "a" ? "white" : "black",
      "data-square": square,
    };
    parts.push(svg("use", { ...cornerOf(square, bottom), ...look }));
  }
  for (const ring of rings) parts.push(circle(ring.square, `ring ${ring.tone ?? ""}`, 44));
  for (const square of dots) parts.push(circle(square, "dot", 14));
  for (const arrow of arrows) if (board.has(arrow.move.from)) parts.push(drawArrow(arrow, bottom));
  if (badge && move?.to) {
    const { x, y } = cornerOf(move.to, bottom);
    const transform = `translate(${Math.min(x + 90, 778)} ${Math.max(y + 10, 22)})`;
    parts.push(svg("g", { class: `badge ${tone}`, transform }, svg("circle", { r: 19 }), svg("text", { y: 8 }, badge)));
  }
  element.setAttribute("viewBox", `0 0 ${8 * TILE} ${8 * TILE}`);
  element.replaceChildren(...parts);
}

/** A small board that stands by itself. @param {Picture} picture @param {string} label */
export function diagram(picture, label) {
  const element = svg("svg", { class: "board", role: "img", "aria-label": label });
  drawBoard(element, picture);
  return element;
}
