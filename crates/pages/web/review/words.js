// The words for games, moves and times.

import { html } from "../shared/dom.js";
import { SIDES } from "../shared/position.js";
import { capital } from "../shared/words.js";
import { MARKS } from "./data.js";
import { verdictOn } from "./game.js";
/** @import {Side} from "../shared/position.js" */
/** @import {Counts, Entry} from "./data.js" */
/** @import {Step} from "./game.js" */

/** The signs of the NAGs that have one. @type {Record<number, string | undefined>} */
const SIGNS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  22: "⨀",
  23: "⨀",
  32: "⟳",
  33: "⟳",
  36: "↑",
  37: "↑",
  40: "→",
  41: "→",
  44: "=/∞",
  45: "=/∞",
  132: "⇆",
  133: "⇆",
  138: "⊕",
  139: "⊕",
  140: "∆",
  142: "⌓",
  146: "N",
};
/** The NAGs up to this one judge the move, and are written right after it. */
const LAST_MOVE_NAG = 6;

/** @param {Entry} entry @param {Side} side */
export function playerName({ tags }, side) {
  return tags[capital(side)] ?? capital(side);
}

/** @param {Entry} entry */
export function pairing(entry) {
  return SIDES.map((side) => playerName(entry, side)).join(" – ");
}

/** Such as 2024-12-07, or as much of that as is known. @param {Entry} entry */
export function dateOf({ tags }) {
  return (tags.Date ?? tags.UTCDate ?? "").replace(/(\.\?\?){1,2}$/, "").replaceAll(".", "-");
}

/** @param {Entry} entry */
export function openingOf({ opening, tags }) {
  return opening ?? `${tags.ECO ?? ""} ${tags.Opening ?? ""}`.trim();
}

/** The row of the report that has this game. @param {{family?: string | null, variant?: string | null}} game */
export function familyOf({ family, variant }) {
  return variant ?? family ?? "No named opening";
}

/** @param {Entry} entry */
export function gameName({ name, number }) {
  return name === number ? `Game ${name}` : `Game ${name} (number ${number} in its file)`;
}

/** Such as 1:05 or 1:30:00. @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const padded = (/** @type {number} */ part) => `${part % 60}`.padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`}:${padded(whole)}`;
}

/** @param {number} seconds */
export function durationText(seconds) {
  return seconds < 60 ? `${Number(seconds.toFixed(1))} s` : clockText(seconds);
}

/**
 * A move with its signs. Where the game and the review both judge it and disagree, the game's own
 * sign follows in brackets.
 * @param {Step} step
 */
export function moveText(step) {
  const ours = verdictOn(step)?.glyph ?? "";
  const signs = (step.notes.nags ?? []).map((nag) => {
    const sign = SIGNS[nag] ?? `$${nag}`;
    if (nag === 0 || nag > LAST_MOVE_NAG) return `\u00a0${sign}`;
    if (!ours) return sign;
    return sign === ours ? "" : `\u00a0(${sign})`;
  });
  return (step.move?.san ?? "") + ours + signs.join("");
}

/** The counts of the marks that there are, such as `2?!` and `1??`. @param {Counts} counts */
export function markCounts(counts) {
  const present = Object.entries(MARKS).filter(([, { total }]) => counts[total] > 0);
  return html(
    "span",
    "counts",
    ...present.map(([mark, { glyph, total }]) => html("span", mark, counts[total] + glyph)),
  );
}
