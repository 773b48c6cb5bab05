// What stands beside the board: the line so far, the moves to choose from, and the strongest games.

import { button, byId, choose, html } from "../shared/dom.js";
import { numberInLine } from "../shared/position.js";
import { counted, dotted, figure, resultText } from "../shared/words.js";
import { TREE } from "./data.js";
/** @import {Position} from "../shared/position.js" */
/** @import {Branch, Node, Player, TopGame} from "./data.js" */

/** A part of a bar that is narrower than this, in percent, has no room for its figure. */
const LABELLED_PERCENT = 14;
/** Only the addresses of games on these sites become links. */
const GAME_ADDRESS = /^https:\/\/(lichess\.org|www\.chess\.com)\/[\w/]+$/;

/** @param {number} part @param {number} whole */
function percent(part, whole) {
  return (100 * part) / Math.max(1, whole);
}

/** Only none is 0%, and only all is 100%. @param {number} share */
function shareText(share) {
  if (share > 0 && share < 1) return "<1%";
  return share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}

/** A date without its unknown parts. @param {string | null | undefined} date */
function shortDate(date) {
  return date?.replace(/(\.\?\?)+$/, "") ?? "";
}

/** @param {[look: string, percent: number][]} parts */
function bar(parts) {
  const pieces = parts.map(([look, width]) => {
    const piece = html("span", look, !TREE.is_book && width >= LABELLED_PERCENT ? shareText(width) : "");
    piece.style.width = `${width}%`;
    return piece;
  });
  return html("span", "bar", ...pieces);
}

/** @param {Branch} branch @param {number} total @param {() => void} action */
function branchButton({ move, next, count, white, draws, black, rating, last }, total, action) {
  const share = percent(count, total);
  const row = button("row", action, html("span", "san", move.san), html("span", "count", figure(count)));
  row.append(html("span", "faint", shareText(share)));
  if (TREE.is_book) {
    row.append(bar([["weight", share]]));
  } else {
    const results = bar([
      ["white", percent(white, count)],
      ["draws", percent(draws, count)],
      ["black", percent(black, count)],
    ]);
    results.title = `White won ${figure(white)}, ${figure(draws)} drawn, Black won ${figure(black)}`;
    row.append(results, html("span", "", `${rating ?? ""}`), html("span", "last faint", shortDate(last)));
  }
  const [name] = TREE.positions[next];
  if (name) row.append(html("span", "name faint", name));
  return row;
}

export function drawColumns() {
  const names = TREE.is_book ? ["Move", "Weight", "", ""] : ["Move", "Games", "", "White, draw, Black", "Rating"];
  byId("columns").append(...names.map((name) => html("span", "", name)));
  if (!TREE.is_book) byId("columns").append(html("span", "last", "Last played"));
  document.body.classList.toggle("book", TREE.is_book);
}

/** @param {Node} node @param {(branch: Branch) => void} onPlay @param {(index: number) => void} onPoint */
export function drawBranches({ branches, games }, onPlay, onPoint) {
  const total = TREE.is_book ? branches.reduce((sum, { count }) => sum + count, 0) : games;
  const rows = branches.map((branch, index) => {
    const row = branchButton(branch, total, () => onPlay(branch));
    // A list that changes under a still pointer must not take the mark from the keys.
    row.onmousemove = row.onfocus = () => onPoint(index);
    return row;
  });
  byId("moves").replaceChildren(...(rows.length > 0 ? rows : [html("p", "faint", "The tree ends here.")]));
}

/**
 * @param {HTMLElement} holder @param {string} start The name of the first position.
 * @param {Position[]} positions @param {number} current @param {(index: number) => void} onGo
 */
export function drawLine(holder, start, positions, current, onGo) {
  const buttons = positions.map((position, index) =>
    button("", () => onGo(index), position.move ? numberInLine(position, index === 1) + position.move.san : start),
  );
  holder.replaceChildren(...buttons);
  choose(holder, buttons[current]);
}

/** A game's players, result and place. @param {TopGame} game @param {() => void} [onOpen] */
export function gameRow({ white, black, result, date, event, site }, onOpen) {
  const player = (/** @type {Player} */ { name, rating }) => [
    html("span", "name", name ?? "?"),
    html("span", "faint", `${rating ?? ""}`),
  ];
  const isLink = GAME_ADDRESS.test(site ?? "");
  const words = dotted(shortDate(date), event, !isLink && site);
  const where = html("span", "where name faint", words);
  if (site && isLink) {
    const link = html("a", "", site.replace("https://", ""));
    Object.assign(link, { href: site, target: "_blank", rel: "noreferrer" });
    where.prepend(link, words ? " · " : "");
  }
  const parts = [
    ...player(white),
    html("span", "faint", "–"),
    ...player(black),
    html("span", "result", resultText(result)),
  ];
  const players = onOpen
    ? button("players", onOpen, ...parts, html("span", "link", "Play"))
    : html("span", "players", ...parts);
  return html("div", "game", players, where);
}

/** @param {Node} node @param {(game: number) => void} onOpen */
export function drawGames({ games, top, name }, onOpen) {
  byId("opening").textContent = dotted(!TREE.is_book && counted(games, "game"), name) || "\u00a0";
  const canOpen = (/** @type {number} */ index) => TREE.games[index].place !== undefined;
  const rows = top.map((index) => gameRow(TREE.games[index], canOpen(index) ? () => onOpen(index) : undefined));
  if (!top.every(canOpen)) rows.push(html("p", "where faint", "The page has no moves for a game without “Play”."));
  byId("games").replaceChildren(...rows);
  byId("strongest").hidden = top.length === 0;
}
