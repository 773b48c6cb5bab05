// Shows the games that the page holds as JSON. Their text only ever goes into text nodes.
"use strict";

/**
 * @typedef {"white" | "black"} Side
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Mark
 * @typedef {{cp: number} | {mate: number}} Eval From White's side.
 * @typedef {{san: string, uci: string, eval: Eval | null, accuracy: number | null, mark: Mark | null,
 *   best: {san: string, uci: string} | null, line?: string[], comments?: string[]}} Move
 * @typedef {{accuracy: number | null, acpl: number | null, inaccuracies: number, mistakes: number,
 *   blunders: number}} Totals
 * @typedef {{game: number, tags: Record<string, string | undefined>, fen: string, result: string,
 *   engine: string | null, limit: string | null, focus?: Side | "both", start_eval: Eval | null,
 *   comments?: string[], white: Totals, black: Totals, moves: Move[]}} Game
 * @typedef {Map<string, string>} Board FEN letters by square name.
 * @typedef {object} Step The start of a game, or one move and the position after it.
 * @property {Board} board
 * @property {Move | null} move
 * @property {Side} mover For the start, the side that is not to move.
 * @property {number} number
 * @property {string[]} path The squares that the moving piece left and reached.
 * @property {string} score
 * @property {number | null} chances White's, from 0 to 100.
 */

const SIDES = /** @type {const} */ (["white", "black"]);
const MARKS = /** @type {const} */ ({
  inaccuracy: { glyph: "?!", label: "Inaccuracy", total: "inaccuracies" },
  mistake: { glyph: "?", label: "Mistake", total: "mistakes" },
  blunder: { glyph: "??", label: "Blunder", total: "blunders" },
});
const FILES = "abcdefgh";

// Elements

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} classes @param {(Node | string)[]} children */
function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Marks the current entry and scrolls its list, but never the page.
 * @param {HTMLElement} list @param {HTMLElement | undefined} entry
 */
function choose(list, entry) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry?.setAttribute("aria-current", "true");
  const [top, height] = entry ? [entry.offsetTop, entry.offsetHeight] : [0, 0];
  if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - (list.clientHeight - height) / 2;
  }
}

// Chess

/** @param {Side} side @returns {Side} */
function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {string} placement The first field of a FEN. @returns {Board} */
function readBoard(placement) {
  const board = new Map();
  placement.split("/").forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((letter, file) => {
      if (letter !== " ") board.set(FILES[file] + (8 - index), letter);
    });
  });
  return board;
}

/** Plays a move in place and returns its path. @param {Board} board @param {Move} move */
function play(board, { san, uci }) {
  const [from, to, promotion] = [uci.slice(0, 2), uci.slice(2, 4), uci.slice(4)];
  const piece = board.get(from);
  if (!piece) return []; // A null move.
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

/** A score as text and as winning chances. @param {Eval | null} value @param {Side} mover */
function judge(value, mover) {
  if (!value) return { score: "", chances: null };
  const chances = (/** @type {number} */ cp) =>
    100 / (1 + Math.exp(-0.00368208 * Math.max(-1000, Math.min(1000, cp))));
  if ("cp" in value) {
    const sign = value.cp > 0 ? "+" : value.cp < 0 ? "−" : "";
    return { score: sign + (Math.abs(value.cp) / 100).toFixed(2), chances: chances(value.cp) };
  }
  if (value.mate === 0) return { score: "mate", chances: mover === "white" ? 100 : 0 };
  return { score: `#${value.mate}`.replace("-", "−"), chances: chances(value.mate * 1000) };
}

/** @param {Game} game @returns {Step[]} */
function replay(game) {
  const [placement, turn, , , , fullmoves] = game.fen.split(" ");
  let board = readBoard(placement);
  /** @type {Side} */
  let mover = turn === "b" ? "white" : "black";
  let number = (Number(fullmoves) || 1) - (turn === "b" ? 0 : 1);
  /** @type {Step[]} */
  const steps = [{ board, move: null, mover, number, path: [], ...judge(game.start_eval, mover) }];
  for (const move of game.moves) {
    board = new Map(board);
    mover = other(mover);
    if (mover === "white") number += 1;
    const value = move.san.endsWith("#") ? { mate: 0 } : move.eval;
    steps.push({ board, move, mover, number, path: play(board, move), ...judge(value, mover) });
  }
  return steps;
}

// Words

/** A tag's value, or nothing if it is unknown. @param {Game} game @param {string} name */
function tag(game, name) {
  const value = game.tags[name] ?? "";
  return /^[?.\s-]*$/.test(value) ? "" : value;
}

/** @param {Game} game @param {Side} side */
function player(game, side) {
  const colour = side === "white" ? "White" : "Black";
  const [name, elo] = [tag(game, colour) || colour, tag(game, `${colour}Elo`)];
  return { name, elo };
}

/** @param {Game} game */
function date(game) {
  return (tag(game, "Date") || tag(game, "UTCDate")).replace(/(\.\?\?){1,2}$/, "");
}

/** @param {Game} game */
function result(game) {
  return game.result.replaceAll("1/2", "½").replace("-", "–");
}

/** Whether this side's marks are counted and visited. @param {Game} game @param {Side} side */
function inFocus(game, side) {
  return game.focus !== other(side);
}

/** @param {number | null} value @param {string} unit */
function rounded(value, unit) {
  return value === null ? "–" : Math.round(value) + unit;
}

/** @param {Move} move */
function marked(move) {
  return move.san + (move.mark ? MARKS[move.mark].glyph : "");
}

/** Moves with their numbers, starting in place of a step. @param {Step} step @param {string[]} line */
function numbered({ mover, number }, line) {
  const words = line.map((san, index) => {
    const half = index + (mover === "white" ? 0 : 1);
    if (half % 2 === 0) return `${number + half / 2}.\u00a0${san}`;
    return index === 0 ? `${number}…\u00a0${san}` : san;
  });
  return words.join(" ");
}

// The board

/** A square's top left corner. @param {string} square @param {Side} bottom */
function corner(square, bottom) {
  const [x, y] = [FILES.indexOf(square[0]) * 100, (8 - Number(square[1])) * 100];
  return bottom === "white" ? { x, y } : { x: 700 - x, y: 700 - y };
}

/** @param {Side} bottom */
function coordinates(bottom) {
  return [...FILES].flatMap((file, index) => {
    const { x, y } = corner(file + (index + 1), bottom);
    const shade = (/** @type {number} */ offset) => (offset % 200 ? "dark" : "light");
    return [
      svg("text", { x: x + 86, y: 794, class: shade(x) }, file),
      svg("text", { x: 5, y: y + 19, class: shade(y + 100) }, `${index + 1}`),
    ];
  });
}

/** @param {string} uci @param {Side} bottom */
function arrow(uci, bottom) {
  const [from, to] = [corner(uci.slice(0, 2), bottom), corner(uci.slice(2, 4), bottom)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
  return svg("path", {
    id: "arrow",
    d: `M18 -9H${Math.hypot(dx, dy) - 40}v-16l40 25-40 25v-16H18z`,
    transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})`,
  });
}

/** @param {Step} step @param {Side} bottom */
function drawBoard({ board, move, mover, path }, bottom) {
  const tile = (/** @type {string} */ square) => ({ ...corner(square, bottom), width: 100, height: 100 });
  const parts = path.map((square) => svg("rect", { ...tile(square), class: `moved ${move?.mark ?? ""}` }));
  parts.push(...coordinates(bottom));
  const checked = /[+#]$/.test(move?.san ?? "") ? (mover === "white" ? "k" : "K") : null;
  for (const [square, letter] of board) {
    if (letter === checked) parts.push(svg("rect", { ...tile(square), fill: "url(#glow)" }));
    const look = { href: `#piece-${letter.toLowerCase()}`, class: letter < "a" ? "white" : "black" };
    parts.push(svg("use", { ...corner(square, bottom), ...look, "data-square": square }));
  }
  if (move?.mark && move.best) parts.push(arrow(move.best.uci, bottom));
  if (move?.mark && path.length > 0) {
    const { x, y } = corner(path[1], bottom);
    const transform = `translate(${Math.min(x + 90, 778)} ${Math.max(y + 10, 22)})`;
    const glyph = svg("text", { y: 8 }, MARKS[move.mark].glyph);
    parts.push(svg("g", { id: "badge", class: move.mark, transform }, svg("circle", { r: 19 }), glyph));
  }
  byId("position").replaceChildren(...parts);
}

/** Slides the piece that has just moved. @param {Step} step @param {Side} bottom */
function slide({ path }, bottom) {
  if (path.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = path.map((square) => corner(square, bottom));
  const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
  const piece = byId("position").querySelector(`[data-square="${path[1]}"]`);
  piece?.animate({ transform }, { duration: 140, easing: "ease-out" });
}

// The report

/** @param {Game} game */
function drawHeading(game) {
  const [white, black] = SIDES.map((side) => player(game, side).name);
  document.title = `${white} – ${black} · Game review`;
  const [dash, outcome] = ["–", result(game)].map((text) => html("span", "faint", text));
  byId("title").replaceChildren(html("span", "name", white), dash, html("span", "name", black), outcome);
  const details = [`Game ${game.game}`, tag(game, "Event"), date(game), tag(game, "Opening")];
  byId("details").textContent = details.filter(Boolean).join(" · ");
  const source = [game.engine ?? "scores from the file", game.limit].filter(Boolean).join(", ");
  byId("engine").textContent = `Reviewed by Tabiya with ${source}`;

  const rows = SIDES.map((side) => {
    const totals = game[side];
    return html(
      "tr",
      inFocus(game, side) ? "" : "other",
      html("th", "name", html("span", `side ${side}`), player(game, side).name),
      html("td", "", rounded(totals.accuracy, "%")),
      html("td", "", rounded(totals.acpl, "")),
      ...Object.entries(MARKS).map(([mark, { total }]) => html("td", totals[total] ? mark : "", `${totals[total]}`)),
    );
  });
  byId("totals").replaceChildren(...rows);
}

/** @param {Step[]} steps @param {number} ply */
function graphX(steps, ply) {
  return (1000 * ply) / Math.max(1, steps.length - 1);
}

/** @param {Game} game @param {Step[]} steps */
function drawGraph(game, steps) {
  const points = steps.flatMap(({ chances, move, mover }, ply) => {
    const mark = inFocus(game, mover) ? move?.mark : null;
    return chances === null ? [] : [{ x: graphX(steps, ply), y: 100 - chances, mark }];
  });
  // The curve bridges moves that have no score, and runs level to both edges.
  const curve = points.map(({ x, y }) => `L${x} ${y}`).join("");
  byId("area").setAttribute("d", `M0 100V${points[0]?.y ?? 50}${curve}H1000V100z`);
  const dots = points.flatMap(({ x, y, mark }) => (mark ? [svg("path", { d: `M${x} ${y}h0`, class: mark })] : []));
  byId("dots").replaceChildren(...dots);
  byId("graph").setAttribute("aria-valuemax", `${steps.length - 1}`);
  byId("graph").toggleAttribute("hidden", points.length === 0 || steps.length === 1);
}

/** @param {Game} game @param {Step[]} steps */
function drawMoves(game, steps) {
  const list = document.createDocumentFragment();
  let rowIsOpen = false;
  steps.forEach(({ move, mover, number, score }, ply) => {
    if (move) {
      if (mover === "white" || !rowIsOpen) list.append(html("span", "number", `${number}`));
      const button = html("button", `${mover} ${move.mark ?? ""}`, html("span", "", marked(move)));
      button.append(html("span", "faint", score));
      button.dataset.ply = `${ply}`;
      button.tabIndex = -1; // The arrow keys reach them.
      button.onclick = () => show(ply);
      list.append(button);
    }
    const comments = (move ?? game).comments ?? [];
    for (const comment of comments) list.append(html("p", "comment", comment));
    rowIsOpen = move !== null && comments.length === 0;
  });
  list.append(html("p", "result", steps.length > 1 ? result(game) : "No moves"));
  byId("moves").replaceChildren(list);
}

/** @param {Step} step @param {Step | undefined} before */
function drawVerdict(step, before) {
  const { move } = step;
  const title = move ? numbered(step, [marked(move)]) : "Start";
  const heading = html("h2", "", html("span", "", title));
  if (move?.mark) heading.append(html("span", "label", MARKS[move.mark].label));
  const change = move?.mark && before?.score ? `${before.score} → ` : "";
  heading.append(html("span", "score", html("span", "faint", change), step.score));

  const advice = html("p", "");
  if (!move) advice.append(step.mover === "white" ? "Black to move." : "White to move.");
  else if (move.best?.uci === move.uci) advice.append("The engine's first choice. ");
  else if (move.best) advice.append(html("b", "", move.best.san), move.mark ? " was best. " : " was the engine's choice. ");
  if (move && move.accuracy !== null) advice.append(`Accuracy ${rounded(move.accuracy, "%")}.`);

  byId("verdict").className = `card ${move?.mark ?? ""}`;
  byId("verdict").replaceChildren(heading, advice, html("p", "faint", numbered(step, move?.line ?? [])));
  byId("board").setAttribute("aria-label", move ? `The board after ${title}` : "The board at the start");
  byId("graph").setAttribute("aria-valuetext", `${title} ${step.score}`);
}

// The list of games

/** @param {Game} game @param {number} index */
function listEntry(game, index) {
  const counts = Object.entries(MARKS).flatMap(([mark, { glyph, total }]) => {
    const count = SIDES.reduce((sum, side) => sum + (inFocus(game, side) ? game[side][total] : 0), 0);
    return count ? [html("span", mark, `${count}${glyph}`)] : [];
  });
  const points = result(game).split("–");
  const rows = SIDES.map((side, row) => {
    const name = html(game.focus && inFocus(game, side) ? "b" : "span", "name", player(game, side).name);
    return html("span", "row", name, html("span", "", points[row] ?? ""));
  });
  const about = [`#${game.game}`, date(game), tag(game, "Event")].filter(Boolean).join(" · ");
  rows.push(html("span", "row", html("span", "faint", about), html("span", "counts", ...counts)));
  const entry = html("button", "", ...rows);
  entry.onclick = () => {
    byId("browse").ariaExpanded = "false";
    openGame(index);
  };
  const words = [...SIDES.map((side) => player(game, side).name), about, tag(game, "Opening")];
  return { entry, number: game.game, text: words.join(" ").toLowerCase() };
}

/** Keeps the games that hold every word. @param {string} query */
function filter(query) {
  const words = query.toLowerCase().split(/\s+/);
  for (const { entry, text } of library) entry.hidden = !words.every((word) => text.includes(word));
  const [shown, all] = [library.filter(({ entry }) => !entry.hidden).length, library.length];
  byId("count").textContent = `${shown < all ? `${shown} of ` : ""}${all} games`;
}

// What is on show

const sources = [...document.querySelectorAll("script.game")];
/** Only the open game is kept, so memory stays near the size of the file. @param {number} index @returns {Game} */
const load = (index) => JSON.parse(sources[index].textContent ?? "");
const library = sources.map((_, index) => listEntry(load(index), index));
/** @type {{index: number, game: Game, steps: Step[], ply: number, bottom: Side}} */
let view;
let bookmarkTimer = 0;

/** @param {number} index */
function openGame(index) {
  const game = load(index);
  view = { index, game, steps: replay(game), ply: 0, bottom: game.focus === "black" ? "black" : "white" };
  drawHeading(game);
  drawGraph(game, view.steps);
  drawMoves(game, view.steps);
  choose(byId("games"), library[index].entry);
  show(0);
}

/** @param {number} wanted */
function show(wanted) {
  const { game, steps, bottom, ply: previous } = view;
  const ply = (view.ply = Math.max(0, Math.min(steps.length - 1, wanted)));
  drawBoard(steps[ply], bottom);
  if (ply === previous + 1) slide(steps[ply], bottom);
  drawVerdict(steps[ply], steps[ply - 1]);
  for (const side of SIDES) {
    const { name, elo } = player(game, side);
    const parts = [html("span", `side ${side}`), html("span", "name", name), html("span", "faint", elo)];
    byId(side === bottom ? "bottom" : "top").replaceChildren(...parts);
  }
  byId("gauge").classList.toggle("flipped", bottom === "black");
  const scored = steps.slice(0, ply + 1).findLast(({ chances }) => chances !== null);
  byId("level").style.height = `${scored?.chances ?? 50}%`;
  byId("cursor").setAttribute("d", `M${graphX(steps, ply)} 0v100`);
  byId("graph").setAttribute("aria-valuenow", `${ply}`);
  byId("mistake").toggleAttribute("disabled", mistakes().length === 0);
  choose(byId("moves"), byId("moves").querySelectorAll("button")[ply - 1]);
  // Browsers limit how often the address may change.
  clearTimeout(bookmarkTimer);
  bookmarkTimer = setTimeout(() => history.replaceState(null, "", `#${game.game}/${ply}`), 300);
}

/** Opens the game and ply that the address names, as in `#7/23`. */
function openBookmark() {
  const [game, ply] = location.hash.slice(1).split("/").map((part) => parseInt(part, 10));
  openGame(Math.max(0, library.findIndex(({ number }) => number === game)));
  show(ply || 0);
}

/** The plies of the marked moves that are in focus. */
function mistakes() {
  return view.steps.flatMap(({ move, mover }, ply) => (move?.mark && inFocus(view.game, mover) ? [ply] : []));
}

/** Goes to the nearest marked move, round the end of the game if need be. @param {1 | -1} direction */
function seekMistake(direction) {
  const plies = direction > 0 ? mistakes() : mistakes().reverse();
  show(plies.find((ply) => (ply - view.ply) * direction > 0) ?? plies[0] ?? view.ply);
}

/** @param {1 | -1} direction */
function seekGame(direction) {
  let index = view.index + direction;
  while (library[index]?.entry.hidden) index += direction;
  if (library[index]) openGame(index);
}

function flip() {
  view.bottom = other(view.bottom);
  show(view.ply);
}

/** @type {{keys: string[], button?: string, run: () => void}[]} */
const ACTIONS = [
  { keys: ["arrowleft"], button: "back", run: () => show(view.ply - 1) },
  { keys: ["arrowright"], button: "forward", run: () => show(view.ply + 1) },
  { keys: ["arrowup", "home"], button: "first", run: () => show(0) },
  { keys: ["arrowdown", "end"], button: "last", run: () => show(Infinity) },
  { keys: ["f"], button: "flip", run: flip },
  { keys: ["n"], button: "mistake", run: () => seekMistake(1) },
  { keys: ["p"], run: () => seekMistake(-1) },
  { keys: ["j"], run: () => seekGame(1) },
  { keys: ["k"], run: () => seekGame(-1) },
];

function listen() {
  for (const { button, run } of ACTIONS) if (button) byId(button).onclick = run;
  const [search, graph, browse] = [/** @type {HTMLInputElement} */ (byId("search")), byId("graph"), byId("browse")];
  document.onkeydown = (event) => {
    if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ACTIONS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (action) event.preventDefault();
    action?.run();
  };
  graph.onpointerdown = graph.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const { left, width } = graph.getBoundingClientRect();
    show(Math.round(((event.clientX - left) / width) * (view.steps.length - 1)));
  };
  search.oninput = () => filter(search.value);
  browse.onclick = () => {
    browse.ariaExpanded = `${browse.ariaExpanded === "false"}`;
    choose(byId("games"), library[view.index].entry);
  };
  window.onhashchange = openBookmark;
}

if (library.length === 0) {
  byId("empty").textContent = "No games were reviewed.";
} else {
  byId("empty").hidden = true;
  byId("review").hidden = false;
  byId("library").hidden = library.length === 1;
  for (const { entry } of library) byId("games").append(entry);
  filter("");
  listen();
  openBookmark();
}
