// Finds and orders games.

import { SIDES } from "../shared/position.js";
import { capital } from "../shared/words.js";
import { sidesInFocus } from "./data.js";
import { dateOf, familyOf, openingOf } from "./words.js";
/** @import {Side} from "../shared/position.js" */
/** @import {Counts, Entry} from "./data.js" */

/**
 * @typedef {object} Query
 * @property {string} search Words that a game must all have.
 * @property {string} color The side that the player had, or empty.
 * @property {string} family A row of the report's openings, or empty.
 * @property {string} order
 */

/**
 * The least of a figure over the sides in focus. A game that has none comes last.
 * @param {(counts: Counts) => number | null} figure
 */
function leastFirst(figure) {
  const least = (/** @type {Entry} */ entry) =>
    Math.min(...sidesInFocus(entry).map((side) => (entry.totals && figure(entry.totals[side])) ?? Number.MAX_VALUE));
  return (/** @type {Entry} */ a, /** @type {Entry} */ b) => least(a) - least(b);
}

/** @param {Entry} entry */
function momentOf(entry) {
  return `${dateOf(entry)} ${entry.tags.UTCTime ?? ""}`.trim();
}

/** @type {Record<string, ((a: Entry, b: Entry) => number) | undefined>} */
const ORDERS = {
  newest: (a, b) => momentOf(b).localeCompare(momentOf(a)),
  worst: leastFirst(({ accuracy }) => accuracy),
  best: leastFirst(({ accuracy }) => (accuracy === null ? null : -accuracy)),
  // A blunder outweighs any mistakes, and a mistake any inaccuracies.
  blunders: leastFirst(({ blunders, mistakes, inaccuracies }) => -(blunders * 1e6 + mistakes * 1e3 + inaccuracies)),
};

/** Without case, accents and apostrophes, with one kind of dash, and with `1/2` for `½`. @param {string} text */
function folded(text) {
  return text
    .replace(/['‘’ʼ`´′"“”]/g, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replaceAll("⁄", "/")
    .toLowerCase();
}

/** All that a search may find in a game. @param {Entry} entry */
function searchedText(entry) {
  const tags = ["White", "Black", "Event", "Site", "ECO", "Opening", "Variation"].map((name) => entry.tags[name]);
  const dates = ["-", ".", "/"].map((sign) => dateOf(entry).replaceAll("-", sign));
  return folded([`#${entry.name}`, ...tags, ...dates, openingOf(entry), entry.variant].join(" "));
}

/**
 * A result is a whole word, or else `1-0` would find the games of 2021-03.
 * @type {Record<string, string | undefined>}
 */
const RESULT_WORDS = { "1-0": "1-0", "0-1": "0-1", "1/2": "1/2-1/2", "1/2-1/2": "1/2-1/2", "*": "*" };

/**
 * On a page that has no player, the colour is that of a name in the search.
 * @param {Entry} entry @param {Side} side @param {string[]} words
 */
function wasPlayedAs(entry, side, words) {
  if (entry.focus) return sidesInFocus(entry).includes(side);
  const name = folded(entry.tags[capital(side)] ?? "");
  return words.some((word) => name.includes(word));
}

/** @param {Entry[]} entries @returns {(query: Query) => Entry[]} */
export function searchIn(entries) {
  /** Made at the first search, so that the page opens without it. @type {string[]} */
  const texts = [];
  return ({ search, color, family, order }) => {
    const words = folded(search).split(/\s+/).filter(Boolean);
    const side = SIDES.find((side) => side === color);
    const has = (/** @type {Entry} */ entry, /** @type {string} */ word) =>
      Object.hasOwn(RESULT_WORDS, word)
        ? entry.result === RESULT_WORDS[word]
        : (texts[entry.index] ??= searchedText(entry)).includes(word);
    const found = entries.filter(
      (entry) =>
        words.every((word) => has(entry, word)) &&
        (!side || wasPlayedAs(entry, side, words)) &&
        (!family || familyOf(entry) === family),
    );
    return ORDERS[order] ? found.sort(ORDERS[order]) : found;
  };
}
