// Values as people read them.

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Such as 12,345. @param {number} number */
export function figure(number) {
  return number.toLocaleString("en-US");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null | undefined} value @param {string} unit */
export function rounded(value, unit) {
  return typeof value === "number" ? Math.round(value) + unit : "–";
}

/** @param {(string | null | undefined | false)[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} result As in PGN. */
export function resultText(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}
