// The board with its players and its gauge, and the game's heading and totals.

/** The position after a step, with no advice on it. @param {Step} step @param {Side} bottom @returns {Picture} */
function plainPicture({ board, move, mover, path }, bottom) {
  return { board, bottom, path, checked: /[+#]$/.test(move?.san ?? "") ? other(mover) : null };
}

/**
 * An arrow is only drawn from a piece that could follow it. So the better move is shown before the
 * mistake, and after it too if its piece is still there. Otherwise its square gets a ring.
 * @param {Step} step @param {Side} bottom @returns {Picture}
 */
function reviewedPicture(step, bottom) {
  const picture = plainPicture(step, bottom);
  const { review, next, parent } = step;
  picture.arrows = [];
  if (review?.mark) {
    picture.tone = review.mark;
    picture.badge = MARKS[review.mark].glyph;
    const better = review.best?.uci;
    const from = better?.slice(0, 2) ?? "";
    if (better && step.board.get(from) === parent?.board.get(from)) picture.arrows.push({ uci: better });
    else if (better) picture.rings = [better.slice(2, 4)];
  } else if (next?.review?.mark && next.review.best) {
    picture.arrows.push({ uci: next.review.uci, tone: next.review.mark }, { uci: next.review.best.uci });
  } else if (step.line) {
    picture.tone = step.line.kind;
  }
  return picture;
}

/** @param {View} view */
function drawPlayers({ game, main, step, bottom }) {
  const played = main.slice(0, step.line ? step.line.ply : step.id + 1);
  for (const side of SIDES) {
    const clock = played.findLast(({ mover }) => mover === side)?.review?.clock ?? null;
    byId(side === bottom ? "bottom" : "top").replaceChildren(
      html("span", `side ${side}`),
      html("span", "name", playerName(game, side)),
      html("span", "rating faint", tag(game, `${capital(side)}Elo`)),
      html("span", "clock", clock === null ? "" : clockText(clock)),
    );
  }
  const scored = played.findLast(({ score }) => score !== null);
  byId("gauge").classList.toggle("flipped", bottom === "black");
  byId("level").style.height = `${(scored && chancesOf(scored)) ?? 50}%`;
}

/** @param {Game} game */
function drawHeading(game) {
  const [white, black] = SIDES.map((side) => html("span", "name", playerName(game, side)));
  byId("title").replaceChildren(white, html("span", "faint", "–"), black, html("span", "faint", resultOf(game)));
  byId("details").textContent = dotted(`Game ${game.game}`, tag(game, "Event"), dateOf(game), openingOf(game));
  const source = [game.engine ?? "scores from the file", game.limit].filter(Boolean).join(", ");
  byId("engine").textContent = `Reviewed by Tabiya with ${source}`;
  byId("totals").replaceChildren(...SIDES.map((side) => totalsRow(game, side)));
}

/** @param {Game} game @param {Side} side */
function totalsRow(game, side) {
  const totals = game[side];
  return html(
    "tr",
    inFocus(game, side) ? "" : "other",
    html("th", "name", html("span", `side ${side}`), playerName(game, side)),
    html("td", "", rounded(totals.accuracy, "%")),
    html("td", "", rounded(totals.acpl, "")),
    ...Object.entries(MARKS).map(([mark, { total }]) => html("td", totals[total] ? mark : "", `${totals[total]}`)),
  );
}
