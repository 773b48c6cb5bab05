// What the browser remembers of exercises. Where it refuses storage, every exercise is new.

/** @import {Exercise} from "./exercises.js" */

/** @typedef {"solved" | "failed"} Result Solved means at the first try, with no help. */

const PREFIX = "tabiya.exercise.";

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {Exercise} exercise */
export function recall({ key }) {
  return withStorage((storage) => storage.getItem(PREFIX + key));
}

/** Returns whether it could. @param {Exercise} exercise @param {Result} result */
export function memorize({ key }, result) {
  withStorage((storage) => storage.setItem(PREFIX + key, result));
  return withStorage((storage) => storage.getItem(PREFIX + key)) === result;
}

/** @param {Exercise[]} exercises */
export function forget(exercises) {
  for (const { key } of exercises) withStorage((storage) => storage.removeItem(PREFIX + key));
}

/** Those that were failed, then the new ones, then those that were solved. @param {Exercise[]} exercises */
export function failuresFirst(exercises) {
  const results = exercises.map((exercise) => recall(exercise) ?? "new");
  return ["failed", "new", "solved"].flatMap((result) => exercises.filter((_, index) => results[index] === result));
}
