// The list of games, and the drawer that holds it on a narrow screen.

import { button, byId, choose, fieldById, html, markCurrent } from "../shared/dom.js";
import { SIDES } from "../shared/position.js";
import { counted, dotted, figure, resultText, rounded } from "../shared/words.js";
import { sidesInFocus } from "./data.js";
import { searchIn } from "./search.js";
import { dateOf, markCounts, openingOf, playerName } from "./words.js";
/** @import {Entry} from "./data.js" */
/** @import {Query} from "./search.js" */

/** @typedef {Query & {scroll: number}} ListState */

/** @param {Entry} entry */
function entryParts(entry) {
  const points = resultText(entry.result).split("–");
  const rows = SIDES.map((side, row) => {
    const name = html(
      entry.focus && sidesInFocus(entry).includes(side) ? "b" : "span",
      "name",
      playerName(entry, side),
    );
    const counts = entry.totals?.[side];
    const figures = counts ? [markCounts(counts), html("span", "accuracy", rounded(counts.accuracy, "%"))] : [];
    return html("span", "row", html("span", "points", points[row] ?? ""), name, ...figures);
  });
  const about = html(
    "span",
    "about name faint",
    dotted(`#${entry.name}`, dateOf(entry), openingOf(entry) || entry.tags.Event),
  );
  about.title = about.textContent;
  return [...rows, about];
}

export class Library {
  #entries;
  /** The games that match a query, in its order. */
  find;
  /** By the index of their game. */
  #buttons;
  /** Those that are on show. @type {Entry[]} */
  #listed = [];
  /** @type {Entry | undefined} */
  #current;
  #family = "";
  #drawn = "";

  /** @param {Entry[]} entries @param {{onOpen: (entry: Entry) => void, onChange: () => void}} listener */
  constructor(entries, { onOpen, onChange }) {
    this.#entries = entries;
    this.find = searchIn(entries);
    this.#buttons = entries.map((entry) => {
      const open = () => {
        this.closeDrawer();
        onOpen(entry);
      };
      return button("", open, ...entryParts(entry));
    });
    const requery = () => {
      this.restore({ ...this.state, scroll: 0 });
      onChange();
    };
    byId("search").oninput = byId("order").onchange = byId("color").onchange = requery;
    byId("family").onclick = () => {
      this.#family = "";
      requery();
    };
    byId("games").onscroll = onChange;
    byId("browse").onclick = () => this.closeDrawer() || this.openDrawer();
    byId("shade").onclick = () => this.closeDrawer();
  }

  /** @returns {ListState} */
  get state() {
    const [search, color, order] = ["search", "color", "order"].map((id) => fieldById(id).value);
    return { search, color, order, family: this.#family, scroll: byId("games").scrollTop };
  }

  get listed() {
    return this.#listed;
  }

  /** @param {ListState} state */
  restore({ search, color, order, family, scroll }) {
    const query = { search, color, order, family };
    if (JSON.stringify(query) !== this.#drawn) this.#draw(query);
    byId("games").scrollTop = scroll;
  }

  /** @param {Query} query */
  #draw(query) {
    this.#drawn = JSON.stringify(query);
    for (const id of /** @type {const} */ (["search", "color", "order"])) {
      // Setting a box to its own text would move the caret.
      if (fieldById(id).value !== query[id]) fieldById(id).value = query[id];
    }
    this.#family = query.family;
    byId("family").hidden = !query.family;
    byId("family").textContent = `${query.family} ×`;

    this.#listed = this.find(query);
    markCurrent(byId("games"), null);
    const list = document.createDocumentFragment();
    for (const { index } of this.#listed) list.append(this.#buttons[index]);
    if (this.#listed.length === 0) {
      const needsName = query.color && !query.search.trim() && !this.#entries[0].focus;
      list.append(
        html("p", "faint", needsName ? "Type the name of the player who had this colour." : "No game matches."),
      );
    }
    byId("games").replaceChildren(list);
    const some = this.#listed.length < this.#entries.length ? `${figure(this.#listed.length)} of ` : "";
    byId("count").textContent = some + counted(this.#entries.length, "game");
    this.mark(this.#current);
  }

  /**
   * Marks the open game. The list is one stop for the Tab key, and the arrow keys move within it.
   * @param {Entry | undefined} entry
   */
  mark(entry) {
    this.#current = entry;
    const hadFocus = byId("games").contains(document.activeElement);
    const isListed = entry !== undefined && this.#listed.includes(entry);
    const stop = this.#buttons[(isListed ? entry : this.#listed[0])?.index];
    for (const element of this.#buttons) element.tabIndex = element === stop ? 0 : -1;
    markCurrent(byId("games"), isListed ? stop : null);
    if (hadFocus) stop?.focus({ preventScroll: true });
  }

  /** Scrolls to the open game, if it is listed and out of sight. */
  reveal() {
    const current = byId("games").querySelector("[aria-current]");
    if (current) choose(byId("games"), current);
  }

  /** The game before or after the open one. With none of the list open, it is the first. @param {1 | -1} direction */
  neighbour(direction) {
    const place = this.#current ? this.#listed.indexOf(this.#current) : -1;
    return /** @type {Entry | undefined} */ (this.#listed[place < 0 ? 0 : place + direction]);
  }

  /** On a wide screen the list has no drawer, and is always in sight. */
  openDrawer() {
    if (byId("browse").offsetParent) byId("browse").setAttribute("aria-expanded", "true");
  }

  /** Returns whether it was open. */
  closeDrawer() {
    const wasOpen = byId("browse").getAttribute("aria-expanded") === "true";
    if (wasOpen) byId("browse").focus();
    byId("browse").setAttribute("aria-expanded", "false");
    return wasOpen;
  }
}
