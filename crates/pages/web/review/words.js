// Values as people read them.

/** The signs of the NAGs that have one. @type {Record<number, string | undefined>} */
const SIGNS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓",
  18: "+−", 19: "−+", 22: "⨀", 23: "⨀", 32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=/∞", 45: "=/∞",
  132: "⇆", 133: "⇆", 138: "⊕", 139: "⊕", 140: "∆", 142: "⌓", 146: "N",
};
/** The NAGs up to this one judge the move, and are written right after it. */
const LAST_MOVE_NAG = 6;

/** @param {string} word */
function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null} value @param {string} unit */
function rounded(value, unit) {
  return value === null ? "–" : Math.round(value) + unit;
}

/** @param {(string | null | undefined | false)[]} parts */
function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** A tag's value, or nothing if it is unknown. @param {Game} game @param {string} name */
function tag(game, name) {
  const value = game.tags[name] ?? "";
  return /^[?.\s-]*$/.test(value) ? "" : value;
}

/** @param {Game} game @param {Side} side */
function playerName(game, side) {
  return tag(game, capital(side)) || capital(side);
}

/** Such as 2024-12-07, or as much of that as is known. @param {Game} game */
function dateOf(game) {
  return (tag(game, "Date") || tag(game, "UTCDate")).replace(/(\.\?\?){1,2}$/, "").replaceAll(".", "-");
}

/** @param {Game} game */
function openingOf(game) {
  return (game.opening ? `${game.eco} ${game.opening}` : `${tag(game, "ECO")} ${tag(game, "Opening")}`).trim();
}

/** @param {{result: string}} game */
function resultOf({ result }) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/** @param {Eval | null} value */
function scoreText(value) {
  if (!value) return "";
  if ("mate" in value) return value.mate === 0 ? "mate" : `#${value.mate}`.replace("-", "−");
  return (value.cp > 0 ? "+" : value.cp < 0 ? "−" : "") + (Math.abs(value.cp) / 100).toFixed(2);
}

/** Such as 1:05 or 1:30:00. @param {number} seconds */
function clockText(seconds) {
  const whole = Math.floor(seconds);
  const padded = (/** @type {number} */ part) => `${part % 60}`.padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`}:${padded(whole)}`;
}

/** @param {number} seconds */
function durationText(seconds) {
  return seconds < 60 ? `${Number(seconds.toFixed(1))} s` : clockText(seconds);
}

/** @param {{mover: Side, number: number}} step */
function moveNumber({ mover, number }) {
  return `${number}${mover === "white" ? "." : "…"}\u00a0`;
}

/**
 * A move with its signs. Where the game and the review both judge it and disagree, the game's own
 * sign follows in brackets.
 * @param {Step} step
 */
function moveText({ move, review, notes }) {
  const ours = review?.mark ? MARKS[review.mark].glyph : "";
  const signs = (notes.nags ?? []).map((nag) => {
    const sign = SIGNS[nag] ?? `$${nag}`;
    if (nag === 0 || nag > LAST_MOVE_NAG) return `\u00a0${sign}`;
    if (!ours) return sign;
    return sign === ours ? "" : `\u00a0(${sign})`;
  });
  return (move?.san ?? "") + ours + signs.join("");
}

/** The counts of the marks that there are, such as `2?!` and `1??`. @param {Counts} counts */
function markCounts(counts) {
  const present = Object.entries(MARKS).filter(([, { total }]) => counts[total] > 0);
  return html("span", "counts", ...present.map(([mark, { glyph, total }]) => html("span", mark, counts[total] + glyph)));
}
