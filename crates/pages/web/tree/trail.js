// The address, and a history in which Back takes back a move.
//
// `#e2e4,e7e5` is a line. `#e2e4,e7e5/7/23` is one of its strongest games, number 7 on the page, at ply 23.
//
// Each move forward is an entry of the history. A move back only rewrites the present entry, which
// leaves entries behind it that are no steps back from there. Back passes over those.

import { writeHistory } from "../shared/dom.js";

/** @typedef {{codes: string[], game?: number, ply?: number}} Place */

/** @param {string} address @returns {Place} */
function readPlace(address) {
  const [line, game, ply] = address.slice(1).split("/");
  const number = (/** @type {string | undefined} */ text) => (text ? Number(text) : undefined);
  return { codes: line.split(/,|%2C/i).filter(Boolean), game: number(game), ply: number(ply) };
}

/** Whether a place is on the way to another. @param {Place} place @param {Place} later */
function leadsTo({ codes, game }, later) {
  const isShorter = codes.length < later.codes.length || later.game !== undefined;
  return game === undefined && isShorter && codes.every((code, index) => code === later.codes[index]);
}

export class Trail {
  /** @type {Place} */
  #place = { codes: [] };
  /** How many entries of this page lie before the present one. */
  #depth = -1;

  /**
   * @param {(place: Place) => Promise<Place>} visit Gets the place of the address, now and whenever the browser changes it.
   */
  follow(visit) {
    const arrive = async () => {
      const place = readPlace(location.hash);
      const depth = history.state?.depth ?? this.#depth + 1;
      const isBack = depth < this.#depth;
      this.#depth = depth;
      if (isBack && depth > 0 && !leadsTo(place, this.#place)) return history.back();
      writeHistory("replaceState", { depth }, location.href);
      this.#place = await visit(place);
    };
    window.onpopstate = arrive;
    arrive();
  }

  /** @param {Place} place */
  record(place) {
    const isForward = leadsTo(this.#place, place);
    const { codes, game, ply } = place;
    this.#place = place;
    if (isForward) this.#depth += 1;
    const address = `#${codes.join(",")}${game === undefined ? "" : `/${game}/${ply}`}`;
    writeHistory(isForward ? "pushState" : "replaceState", { depth: this.#depth }, address);
  }
}
