// What stands beside the board: the line so far, the moves to choose from, and the strongest games.

/** A part of a bar that is narrower than this, in percent, has no room for its figure. */
const LABELLED_PERCENT = 14;
/** Only the addresses of games on these sites become links. */
const GAME_ADDRESS = /^https:\/\/(lichess\.org|www\.chess\.com)\/[\w/]+$/;

/** @param {number} number */
function figure(number) {
  return number.toLocaleString("en-US");
}

/** @param {number} part @param {number} whole */
function percent(part, whole) {
  return (100 * part) / Math.max(1, whole);
}

/** A date without its unknown parts. @param {string | null} date */
function shortDate(date) {
  return date?.replace(/(\.\?\?)+$/, "") ?? "";
}

/** @param {[look: string, percent: number][]} parts */
function bar(parts) {
  const pieces = parts.map(([look, width]) => {
    const isLabelled = !TREE.is_book && width >= LABELLED_PERCENT;
    const piece = html("span", look, isLabelled ? `${Math.round(width)}%` : "");
    piece.style.width = `${width}%`;
    return piece;
  });
  return html("span", "bar", ...pieces);
}

/** @param {MoveRow} move @param {number} total @param {() => void} action */
function moveButton([san, , next, count, white, draws, black, rating, last], total, action) {
  const share = percent(count, total);
  const row = button("row", action, html("span", "san", san), html("span", "count", figure(count)));
  row.append(html("span", "faint", `${Math.round(share)}%`));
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

function drawColumns() {
  const names = TREE.is_book ? ["Move", "Weight", "", ""] : ["Move", "Games", "", "White, draw, Black", "Rating"];
  byId("columns").append(...names.map((name) => html("span", "", name)));
  if (!TREE.is_book) byId("columns").append(html("span", "last", "Last played"));
  document.body.classList.toggle("book", TREE.is_book);
}

/** @param {Step} step @param {(move: MoveRow) => void} onPlay @param {(index: number) => void} onPoint */
function drawMoves(step, onPlay, onPoint) {
  const moves = movesOf(step);
  const total = TREE.is_book ? moves.reduce((sum, [, , , weight]) => sum + weight, 0) : step.position[1];
  const rows = moves.map((move, index) => {
    const row = moveButton(move, total, () => onPlay(move));
    // A list that changes under a still pointer must not take the mark from the keys.
    row.onmousemove = row.onfocus = () => onPoint(index);
    return row;
  });
  byId("moves").replaceChildren(...(rows.length > 0 ? rows : [html("p", "faint", "The tree ends here.")]));
}

/** @param {Step[]} steps @param {number} current @param {(index: number) => void} onGo */
function drawLine(steps, current, onGo) {
  const buttons = steps.map(({ move }, index) => {
    if (!move) return button("", () => onGo(0), TREE.lead || "Start");
    const { turn, number } = steps[index - 1];
    const prefix = turn === "white" ? `${number}. ` : index === 1 ? `${number}… ` : "";
    return button("", () => onGo(index), prefix + move[0]);
  });
  byId("line").replaceChildren(...buttons);
  choose(byId("line"), buttons[current]);
}

/** @param {GameRow} game */
function gameRow([[white, black], result, [date, event, site]]) {
  const player = (/** @type {Player} */ [name, rating]) => [
    html("span", "name", name ?? "?"),
    html("span", "faint", `${rating ?? ""}`),
  ];
  const isLink = GAME_ADDRESS.test(site ?? "");
  const words = [shortDate(date), event, isLink ? null : site].filter(Boolean).join(" · ");
  const where = html("span", "where name faint", words);
  if (site && isLink) {
    const link = html("a", "", site.replace("https://", ""));
    Object.assign(link, { href: site, target: "_blank", rel: "noreferrer" });
    where.prepend(link, words ? " · " : "");
  }
  const players = html("span", "players", ...player(white), html("span", "faint", "–"), ...player(black));
  return html("div", "game", players, html("span", "", result.replaceAll("1/2", "½").replace("-", "–")), where);
}

/** @param {Step} step */
function drawGames({ position: [, games, top], name }) {
  const count = TREE.is_book ? "" : `${figure(games)} game${games === 1 ? "" : "s"}`;
  byId("opening").textContent = [count, name].filter(Boolean).join(" · ") || "\u00a0";
  byId("games").replaceChildren(...top.map((index) => gameRow(TREE.games[index])));
  byId("strongest").hidden = top.length === 0;
}
