// What is on show, and the ways to move through it.

/**
 * @typedef {object} View
 * @property {number} index
 * @property {Game} game
 * @property {Step[]} steps By their id.
 * @property {Step[]} main The start and the main line.
 * @property {Step} step
 * @property {Side} bottom
 */

/** @type {View} */
let view;

/** @param {Game} game @returns {Side} */
function usualBottom(game) {
  return game.focus === "black" ? "black" : "white";
}

/** @param {boolean} isReport */
function showReport(isReport) {
  byId("report").hidden = !isReport;
  byId("review").hidden = isReport;
  byId("open-report").setAttribute("aria-pressed", `${isReport}`);
}

function openReport() {
  if (!playerReport) return;
  showPractice(false);
  if (!byId("report").hasChildNodes()) drawReport(playerReport);
  document.title = `${playerReport.players.join(", ")} · Report`;
  showReport(true);
  markInLibrary(-1);
}

/** @param {number} index */
function openGame(index) {
  const game = loadGame(index);
  const steps = replay(game);
  view = { index, game, steps, main: steps.slice(0, game.moves.length + 1), step: steps[0], bottom: usualBottom(game) };
  document.title = `${SIDES.map((side) => playerName(game, side)).join(" – ")} · Game review`;
  showReport(false);
  byId("notice").hidden = true;
  drawHeading(game);
  drawGraph(view);
  drawMoves(view);
  markInLibrary(index);
  for (const id of ["mistake", "previous-mistake"]) byId(id).toggleAttribute("disabled", mistakes().length === 0);
  byId("train").hidden = tasksOfGame().length === 0;
  show(steps[0]);
}

/** @param {number} index */
function goToGame(index, ply = 0) {
  navigate(() => {
    openGame(index);
    showPly(ply);
  });
}

/** @param {Step | null | undefined} step */
function show(step) {
  if (!step) return;
  const isForward = step.parent === view.step;
  view.step = step;
  showPractice(false);
  const picture = reviewedPicture(step, view.bottom);
  drawBoard(byId("board"), picture);
  if (isForward) slide(byId("board"), picture);
  drawPlayers(view);
  drawVerdict(view);
  drawCursor(view);
  choose(byId("moves"), /** @type {HTMLElement | null} */ (byId("moves").querySelector(`[data-step="${step.id}"]`)));
  rememberSoon();
}

/** @param {number} ply */
function showPly(ply) {
  show(view.main[Math.max(0, Math.min(view.main.length - 1, ply))]);
}

/** Goes back to the move of the game that the line on the board replaces. */
function leaveLine() {
  if (view.step.line) showPly(view.step.line.ply);
}

/** Enters the better line for the move on the board or the next one, or leaves it again. */
function toggleBetterLine() {
  const { step } = view;
  if (step.line?.kind === "better") return leaveLine();
  const line = step.line ? betterLine(view.main[step.line.ply]) : (betterLine(step) ?? (step.next && betterLine(step.next)));
  show(line?.steps[0]);
}

/** Goes round the moves that could stand in place of the one on the board. */
function nextVariation() {
  const { step } = view;
  const rivals = [step.parent?.next, ...alternatives(step).map(({ steps }) => steps[0])];
  show(rivals[(rivals.indexOf(step) + 1) % rivals.length]);
}

/** The marked moves that are in focus. */
function mistakes() {
  return view.main.filter(({ review, mover }) => review?.mark && inFocus(view.game, mover));
}

/** Goes to the nearest marked move, round the end of the game if need be. @param {1 | -1} direction */
function seekMistake(direction) {
  const ply = view.step.line?.ply ?? view.step.id;
  const steps = direction > 0 ? mistakes() : mistakes().reverse();
  show(steps.find(({ id }) => (id - ply) * direction > 0) ?? steps[0]);
}

/** @param {1 | -1} direction */
function seekGame(direction) {
  const place = byId("report").hidden ? listed.findIndex(({ index }) => index === view.index) : -1;
  const entry = listed[place < 0 ? 0 : place + direction];
  if (entry) goToGame(entry.index);
}

function flip() {
  view.bottom = other(view.bottom);
  if (task) {
    drawPlayers(view);
    drawTask(task);
  } else {
    show(view.step);
  }
  remember();
}
