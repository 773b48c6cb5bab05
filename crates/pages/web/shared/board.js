// A chess board in SVG. It plays moves that are known to be legal, and knows no other rule.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {Map<string, string>} Board FEN letters by square name.
 * @typedef {object} Picture What a board shows.
 * @property {Board} board
 * @property {Side} bottom
 * @property {string[]} [path] The squares of the last move, as `play` gives them.
 * @property {string} [tone] A class for those squares and the badge, which sets `--solid`.
 * @property {string} [badge] A sign on the square that the move reached.
 * @property {Side | null} [checked] Whose king is in check.
 * @property {{uci: string, tone?: string}[]} [arrows]
 * @property {string[]} [rings] Squares to circle.
 * @property {string[]} [dots] Squares that a piece can go to.
 */

const SIDES = /** @type {const} */ (["white", "black"]);
const FILES = "abcdefgh";
/** The side of a square, in the units of the drawing. */
const TILE = 100;

/** @param {Side} side @returns {Side} */
function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {string} fen A FEN, or its first field. @returns {Board} */
function readBoard(fen) {
  // Crazyhouse adds the pockets in brackets, and marks promoted pieces.
  const rows = fen.split(/[ []/)[0].replaceAll("~", "").split("/").slice(0, 8);
  const board = new Map();
  rows.forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((letter, file) => {
      if (letter !== " ") board.set(FILES[file] + (8 - index), letter);
    });
  });
  return board;
}

/**
 * Plays a move in place, and returns the squares that the piece left and reached.
 * @param {Board} board @param {{san: string, uci: string}} move
 */
function play(board, { san, uci }) {
  const [from, to, promotion] = [uci.slice(0, 2), uci.slice(2, 4), uci.slice(4)];
  const piece = board.get(from);
  if (!piece) return []; // A null move, or a drop.
  const own = (/** @type {string} */ role) => (piece < "a" ? role.toUpperCase() : role);
  board.delete(from);
  if (san.startsWith("O-O")) {
    const files = san.startsWith("O-O-O") ? "acd" : "hgf";
    const [corner, king, rook] = [...files].map((file) => file + from[1]);
    // In Chess960 the move names the rook's square.
    board.delete(board.has(to) ? to : corner);
    board.set(king, piece).set(rook, own("r"));
    return [from, king];
  }
  if (piece === own("p") && !board.has(to)) board.delete(to[0] + from[1]); // En passant.
  board.set(to, promotion ? own(promotion) : piece);
  return [from, to];
}

/** A square's top left corner. @param {string} square @param {Side} bottom */
function cornerOf(square, bottom) {
  const x = FILES.indexOf(square[0]) * TILE;
  const y = (8 - Number(square[1])) * TILE;
  return bottom === "white" ? { x, y } : { x: 7 * TILE - x, y: 7 * TILE - y };
}

/** The square under a pointer, if any. @param {Element} element @param {MouseEvent} event @param {Side} bottom */
function squareAt(element, { clientX, clientY }, bottom) {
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

/** @param {{uci: string, tone?: string}} arrow @param {Side} bottom */
function drawArrow({ uci, tone = "" }, bottom) {
  const from = cornerOf(uci.slice(0, 2), bottom);
  const to = cornerOf(uci.slice(2, 4), bottom);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${tone}`,
    d: `M18 -9H${Math.hypot(dx, dy) - 40}v-16l40 25-40 25v-16H18z`,
    transform: `translate(${from.x + TILE / 2} ${from.y + TILE / 2}) rotate(${angle})`,
  });
}

/** @param {Element} element An `<svg class="board">`. @param {Picture} picture */
function drawBoard(element, picture) {
  const { board, bottom, path = [], tone = "", badge, checked, arrows = [], rings = [], dots = [] } = picture;
  const tile = (/** @type {string} */ square) => ({ ...cornerOf(square, bottom), width: TILE, height: TILE });
  const circle = (/** @type {string} */ square, /** @type {string} */ look, /** @type {number} */ r) => {
    const { x, y } = cornerOf(square, bottom);
    return svg("circle", { cx: x + TILE / 2, cy: y + TILE / 2, r, class: look });
  };

  const parts = drawSquares(bottom);
  for (const square of path) parts.push(svg("rect", { ...tile(square), class: `moved ${tone}` }));
  for (const [square, letter] of board) {
    const side = letter < "a" ? "white" : "black";
    if (side === checked && letter.toLowerCase() === "k") parts.push(circle(square, "check", 42));
    const look = { href: `#piece-${letter.toLowerCase()}`, class: side, "data-square": square };
    parts.push(svg("use", { ...cornerOf(square, bottom), ...look }));
  }
  for (const square of rings) parts.push(circle(square, "ring", 44));
  for (const square of dots) parts.push(circle(square, "dot", 14));
  for (const arrow of arrows) if (board.has(arrow.uci.slice(0, 2))) parts.push(drawArrow(arrow, bottom));
  if (badge && path.length > 0) {
    const { x, y } = cornerOf(path[1], bottom);
    const transform = `translate(${Math.min(x + 90, 778)} ${Math.max(y + 10, 22)})`;
    parts.push(svg("g", { class: `badge ${tone}`, transform }, svg("circle", { r: 19 }), svg("text", { y: 8 }, badge)));
  }
  element.setAttribute("viewBox", `0 0 ${8 * TILE} ${8 * TILE}`);
  element.replaceChildren(...parts);
}

/** Slides the piece that has just moved. @param {Element} element @param {Picture} picture */
function slide(element, { path = [], bottom }) {
  if (path.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = path.map((square) => cornerOf(square, bottom));
  const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
  element.querySelector(`[data-square="${path[1]}"]`)?.animate({ transform }, { duration: 140, easing: "ease-out" });
}
