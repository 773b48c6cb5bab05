// The card that says all there is to say of the move on the board.

const LINE_NAMES = { better: "Better line", own: "Variation", older: "Earlier engine's line" };

/** @param {View} view */
function drawVerdict({ game, main, step }) {
  const title = step.move ? moveNumber(step) + moveText(step) : "Start";
  const heading = html("h2", "", html("span", "", title), html("span", "label", labelOf(step)));
  const change = step.review?.mark && step.parent?.score ? `${scoreText(step.parent.score)} → ` : "";
  heading.append(html("span", "score", html("span", "faint", change), scoreText(step.score)));

  const parts = [heading];
  if (step.line) {
    const played = main[step.line.ply];
    const back = button("control", leaveLine, "Back to the game");
    back.id = "leave";
    parts.push(html("p", "way-back", html("span", "", `In place of ${moveNumber(played)}${moveText(played)}`), back));
  } else {
    parts.push(adviceOn(step));
  }
  const before = step.line?.steps[0] === step ? step.line.comments : [];
  for (const comment of [...before, ...((step.move ?? game).comments ?? [])]) parts.push(html("p", "comment", comment));
  if (step.notes.older) parts.push(olderVerdict(step.notes.older));
  const line = step.line ?? betterLine(step);
  if (line) parts.push(lineElement(line, false));
  if (step.review) parts.push(html("p", "facts faint", factsOf(step.review)));

  const card = byId("verdict");
  // The button that was pressed is about to go, and the focus must not be lost with it.
  if (card.contains(document.activeElement)) byId("forward").focus({ preventScroll: true });
  card.className = `card ${step.review?.mark ?? step.line?.kind ?? ""}`;
  card.replaceChildren(...parts);
  card.querySelector(`[data-step="${step.id}"]`)?.setAttribute("aria-current", "true");
  byId("board").setAttribute("aria-label", step.move ? `The board after ${title}` : "The board at the start");
  byId("graph").setAttribute("aria-valuetext", `${title} ${scoreText(step.score)}`);
}

/** @param {Step} step */
function labelOf({ line, review }) {
  if (line) return LINE_NAMES[line.kind];
  if (!review) return "";
  if (review.mark) return MARKS[review.mark].label;
  if (review.forced) return "Forced";
  if (review.best?.uci === review.uci) return "Best";
  return review.book ? "Book" : "";
}

/**
 * A forced or best move gets no figure. Its score may fall as the engine sees further, but no
 * other move would have done better.
 * @param {Step} step
 */
function adviceOn(step) {
  const { review } = step;
  if (!review) return html("p", "", `${capital(other(step.mover))} to move.`);
  if (review.forced) return html("p", "", "The only legal move.");
  if (review.best?.uci === review.uci) return html("p", "", "The engine's first choice.");
  const advice = html("p", "");
  if (review.best) advice.append(html("b", "", review.best.san), review.mark ? " was best. " : " was the engine's choice. ");
  if (review.accuracy !== null) advice.append(`Accuracy ${rounded(review.accuracy, "%")}.`);
  return advice;
}

/** @param {ReviewedMove} move */
function factsOf({ phase, time_spent, clock }) {
  return dotted(
    phase && capital(phase),
    time_spent !== null && `${durationText(time_spent)} spent`,
    clock !== null && `${clockText(clock)} left`,
  );
}

/** @param {string} text */
function olderVerdict(text) {
  return html("p", "older-verdict faint", html("i", "", "Earlier engine: "), text);
}
