// The list of games: searching, sorting, and the drawer that holds it on a narrow screen.

/**
 * @typedef {object} Entry
 * @property {number} index
 * @property {string} name How an address names it: by its number, and `7.2` for a second file's game 7.
 * @property {HTMLElement} element
 * @property {string} text All that a search may find, in lower case.
 * @property {string} date
 * @property {Totals[]} sides Those in focus, each by itself.
 * @property {boolean} hasTasks Whether it has mistakes to practise.
 */

/** In the order of the file. @type {Entry[]} */
const library = [];
/** Those that match the search, in the order chosen. @type {Entry[]} */
let listed = [];

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const orderBox = /** @type {HTMLSelectElement} */ (byId("order"));

/** @param {Entry} entry @param {(totals: Totals) => number} figure */
const least = ({ sides }, figure) => Math.min(...sides.map(figure));
/** One side's marks as one number, in which a blunder outweighs any mistakes. @param {Totals} totals */
const gravity = ({ blunders, mistakes, inaccuracies }) => blunders * 1e6 + mistakes * 1e3 + inaccuracies;
/** @param {(totals: Totals) => number} figure @returns {(a: Entry, b: Entry) => number} */
const leastFirst = (figure) => (a, b) => least(a, figure) - least(b, figure);

/** A game with no accuracy comes last either way. @type {Record<string, (a: Entry, b: Entry) => number>} */
const ORDERS = {
  file: () => 0,
  newest: (a, b) => b.date.localeCompare(a.date),
  worst: leastFirst(({ accuracy }) => accuracy ?? 101),
  best: leastFirst(({ accuracy }) => -(accuracy ?? -1)),
  blunders: leastFirst((totals) => -gravity(totals)),
};

/** Without case and accents. @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Game} game @param {number} index */
function entryElement(game, index) {
  const points = resultOf(game).split("–");
  const rows = SIDES.map((side, row) => {
    const name = html(game.focus && inFocus(game, side) ? "b" : "span", "name", playerName(game, side));
    const accuracy = html("span", "accuracy", rounded(game[side].accuracy, "%"));
    return html("span", "row", html("span", "points", points[row] ?? ""), name, markCounts(game[side]), accuracy);
  });
  const about = html("span", "about name faint", dotted(`#${game.game}`, dateOf(game), openingOf(game) || tag(game, "Event")));
  const open = () => {
    closeDrawer();
    goToGame(index);
  };
  const element = button("", open, ...rows, about);
  element.tabIndex = -1;
  return element;
}

function fillLibrary() {
  /** @type {Map<number, number>} */
  const repeats = new Map();
  for (const index of sources.keys()) {
    const game = loadGame(index);
    const repeat = (repeats.get(game.game) ?? 0) + 1;
    repeats.set(game.game, repeat);
    const date = dateOf(game);
    const tags = ["White", "Black", "Event", "Site", "ECO", "Opening", "Variation"].map((name) => tag(game, name));
    const dates = ["-", ".", "/"].map((sign) => date.replaceAll("-", sign));
    library.push({
      index,
      name: repeat > 1 ? `${game.game}.${repeat}` : `${game.game}`,
      element: entryElement(game, index),
      text: folded([`#${game.game}`, ...tags, ...dates, openingOf(game), game.result].join(" ")),
      date: [date, tag(game, "UTCTime")].join(" ").trim(),
      sides: SIDES.filter((side) => inFocus(game, side)).map((side) => game[side]),
      hasTasks: Object.values(game.notes).some((notes) => notes?.choices),
    });
  }
}

/** Shows the games that hold every word of the search, in the order chosen. */
function drawLibrary() {
  const words = folded(searchBox.value).split(/\s+/);
  listed = library.filter(({ text }) => words.every((word) => text.includes(word)));
  listed.sort(ORDERS[orderBox.value] ?? ORDERS.file);
  const list = document.createDocumentFragment();
  for (const { element } of library) element.removeAttribute("aria-current");
  for (const { element } of listed) list.append(element);
  byId("games").replaceChildren(list);
  const some = listed.length < library.length ? `${listed.length} of ` : "";
  byId("count").textContent = some + counted(library.length, "game");
}

/** Marks the open game. The list is one stop for the Tab key, and the arrow keys move within it. @param {number} index */
function markInLibrary(index) {
  const hadFocus = byId("games").contains(document.activeElement);
  const current = listed.find((entry) => entry.index === index);
  const stop = current ?? listed[0];
  for (const entry of listed) entry.element.tabIndex = entry === stop ? 0 : -1;
  choose(byId("games"), current?.element);
  if (hadFocus) stop?.element.focus({ preventScroll: true });
}

function openDrawer() {
  byId("browse").setAttribute("aria-expanded", "true");
  markInLibrary(view.index);
}

/** Returns whether it was open. */
function closeDrawer() {
  const wasOpen = byId("browse").getAttribute("aria-expanded") === "true";
  if (wasOpen) byId("browse").focus();
  byId("browse").setAttribute("aria-expanded", "false");
  return wasOpen;
}

function listenToLibrary() {
  searchBox.oninput = orderBox.onchange = () => {
    drawLibrary();
    markInLibrary(view.index);
    rememberSoon();
  };
  byId("browse").onclick = () => closeDrawer() || openDrawer();
  byId("games").onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    event.stopPropagation();
    seekGame(event.key === "ArrowDown" ? 1 : -1);
  };
}
