// What an address names.
//
// `#7/23` is game 7 at ply 23. `/v41` adds a position in one of its lines, `/try` asks for another
// move, and `/flip` turns the board. `#report` is the player's report. `#practice` and `#worksheet`
// take a choice of exercises, as in `#practice?theme=fork&phase=endgame`.

/** @import {Entry} from "./data.js" */
/** @import {Filter} from "./exercises.js" */

/**
 * @typedef {{ply?: number, step?: number, isTrying?: boolean, isFlipped?: boolean}} Spot A place within a game.
 * @typedef {{name: string, spot: Spot, filter: Filter}} Place
 * @typedef {(address: string) => void} Go Shows a place, so that Back returns from it.
 */

/** @param {string} address @returns {Place} */
export function readAddress(address) {
  const [path, query = ""] = address.replace(/^#/, "").split("?");
  const [name, ...parts] = path.split("/");
  const number = (/** @type {string} */ prefix) => {
    const part = parts.find((part) => new RegExp(`^${prefix}\\d+$`).test(part));
    return part === undefined ? undefined : Number(part.slice(prefix.length));
  };
  const spot = {
    ply: number(""),
    step: number("v"),
    isTrying: parts.includes("try"),
    isFlipped: parts.includes("flip"),
  };
  return { name, spot, filter: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {Entry} entry @param {Spot} [spot] */
export function gameAddress({ name }, { ply, step, isTrying, isFlipped } = {}) {
  const parts = [name, ply, step !== undefined && `v${step}`, isTrying && "try", isFlipped && "flip"];
  return `#${parts.filter((part) => part !== undefined && part !== false).join("/")}`;
}

/** @param {"practice" | "worksheet"} screen @param {Filter} filter */
export function exercisesAddress(screen, filter) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filter)) if (value) query.set(name, value);
  return query.size > 0 ? `#${screen}?${query}` : `#${screen}`;
}
