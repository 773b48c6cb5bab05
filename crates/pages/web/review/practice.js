// Practice: the position before each mistake, in which the player looks for the better move.

/**
 * @typedef {{uci: string, san: string}} Choice
 * @typedef {object} Task
 * @property {Step} mistake
 * @property {Choice[]} choices The legal moves.
 * @property {string | null} picked The square of the piece in hand.
 * @property {boolean} isHinted
 * @property {boolean} isFirstTry Nothing wrong has been played, and no help taken.
 * @property {Choice | null} answer The better move, once it is found or shown.
 */

/** The task on show, if any. @type {Task | null} */
let task = null;
const tally = { found: 0, done: 0 };
const typedBox = /** @type {HTMLInputElement} */ (byId("typed"));

/** The mistakes of the open game whose better move is known. */
function tasksOfGame() {
  return view.main.filter(({ notes }) => notes.choices);
}

/** Starts at the mistake on the board or the next one, or else at the game's first. */
function practise() {
  const ply = view.step.line?.ply ?? view.step.id;
  const first = tasksOfGame().find(({ id }) => id >= ply) ?? tasksOfGame()[0];
  if (!first) return;
  tally.found = tally.done = 0;
  setTask(first);
}

function practiseAll() {
  const entry = [...listed, ...library].find(({ hasTasks }) => hasTasks);
  if (!entry) return;
  goToGame(entry.index);
  practise();
}

/** @param {Step} mistake */
function setTask(mistake) {
  const choices = (mistake.notes.choices ?? "").split(" ").map((pair) => {
    const [uci, san] = pair.split(":");
    return { uci, san };
  });
  view.bottom = mistake.mover;
  show(mistake.parent ?? mistake);
  task = { mistake, choices, picked: null, isHinted: false, isFirstTry: true, answer: null };
  showPractice(true);
  byId("task").textContent = `Find a better move for ${capital(mistake.mover)}`;
  drawTask(task, `In the game, ${moveNumber(mistake)}${moveText(mistake)} was played.`);
  byId("next-task").focus({ preventScroll: true });
}

/** The review is hidden meanwhile, since it gives the answers away. @param {boolean} isOn */
function showPractice(isOn) {
  byId("practice").hidden = !isOn;
  byId("panel").hidden = byId("controls").hidden = isOn;
  byId("review").classList.toggle("practising", isOn);
  if (!isOn) task = null;
}

/** Returns whether there was a task to stop. */
function stopPractice() {
  if (!task) return false;
  show(task.mistake);
  byId("train").focus({ preventScroll: true });
  return true;
}

/** The next game of the list that has something to practise. */
function nextGameWithTasks() {
  const place = listed.findIndex(({ index }) => index === view.index);
  return listed.slice(place + 1).find(({ hasTasks }) => hasTasks);
}

/** @param {Task} task */
function laterTask({ mistake }) {
  return tasksOfGame().find(({ id }) => id > mistake.id);
}

/** @param {Task} task */
function nextTask(task) {
  const [later, game] = [laterTask(task), nextGameWithTasks()];
  if (later) {
    setTask(later);
  } else if (game) {
    goToGame(game.index);
    setTask(tasksOfGame()[0]);
  } else {
    stopPractice();
  }
}

/** @param {Task} task */
function taskPicture({ mistake, choices, picked, isHinted, answer }) {
  const picture = plainPicture(mistake.parent ?? mistake, view.bottom);
  if (answer) {
    const board = new Map(picture.board);
    return { board, bottom: view.bottom, path: play(board, answer), tone: "better" };
  }
  if (isHinted) picture.rings = [mistake.review?.best?.uci.slice(0, 2) ?? ""];
  if (picked) {
    picture.path = [picked];
    picture.dots = [...new Set(choices.filter(({ uci }) => uci.startsWith(picked)).map(({ uci }) => uci.slice(2, 4)))];
  }
  return picture;
}

/** @param {Task} task @param {string} [feedback] */
function drawTask(task, feedback) {
  const isDone = task.answer !== null;
  drawBoard(byId("board"), taskPicture(task));
  if (feedback) byId("feedback").textContent = feedback;
  byId("promotions").replaceChildren();
  byId("practice").classList.toggle("better", isDone);
  if (isDone) byId("next-task").focus({ preventScroll: true });
  byId("hint").hidden = byId("solution").hidden = byId("answer").hidden = isDone;
  const isLast = !laterTask(task) && !nextGameWithTasks();
  byId("next-task").textContent = isLast ? "Finish" : isDone ? "Next" : "Skip";
  const place = `Mistake ${tasksOfGame().indexOf(task.mistake) + 1} of ${tasksOfGame().length} in this game`;
  byId("tally").textContent = dotted(place, tally.done > 0 && `${tally.found} of ${tally.done} found at the first try`);
}

/** Any checkmate is as good as the engine's move. @param {Task} task @param {Choice} choice */
function attempt(task, choice) {
  const { review } = task.mistake;
  task.picked = null;
  if (choice.uci === review?.best?.uci || choice.san.endsWith("#")) return finishTask(task, choice, "Yes!");
  task.isFirstTry = false;
  const verdict = choice.uci === review?.uci ? "is the move of the game" : "is not the engine's move";
  drawTask(task, `${choice.san} ${verdict}. Try again.`);
}

/** @param {Task} task @param {Choice} answer @param {string} opening */
function finishTask(task, answer, opening) {
  task.answer = answer;
  tally.done += 1;
  if (task.isFirstTry) tally.found += 1;
  const line = answer.san.endsWith("#") ? [] : (betterLine(task.mistake)?.steps.slice(1) ?? []);
  const moves = line.map((step, index) => (step.mover === "white" || index === 0 ? moveNumber(step) : "") + moveText(step));
  drawTask(task, `${opening} ${answer.san} is best.${moves.length > 0 ? ` Then ${moves.join(" ")}` : ""}`.trim());
}

/** Picks a piece up, or puts the one in hand down. @param {Task} task @param {string | null} square */
function touchSquare(task, square) {
  if (task.answer) return;
  const moves = task.choices.filter(({ uci }) => uci.startsWith(`${task.picked}${square}`));
  if (moves.length === 1) return attempt(task, moves[0]);
  if (moves.length > 1) {
    byId("feedback").textContent = "Promote to which piece?";
    byId("promotions").replaceChildren(...moves.map((move) => button("control", () => attempt(task, move), move.san)));
    return;
  }
  task.picked = task.choices.some(({ uci }) => uci.slice(0, 2) === square) ? square : null;
  drawTask(task);
}

/** Takes SAN with or without its signs, or the two squares. @param {Task} task @param {string} text */
function attemptTyped(task, text) {
  const bare = (/** @type {string} */ move) => move.replaceAll("0", "O").replace(/[\s+#x=!?-]/g, "");
  // Case only matters where it tells a bishop from a pawn of the b-file.
  const choice =
    task.choices.find(({ san }) => bare(san) === bare(text)) ??
    task.choices.find(({ san, uci }) => [bare(san).toLowerCase(), uci].includes(bare(text).toLowerCase()));
  if (choice) attempt(task, choice);
  else drawTask(task, `${text} is no legal move here.`);
}

function listenToPractice() {
  const board = byId("board");
  board.onpointerdown = (event) => task && touchSquare(task, squareAt(board, event, view.bottom));
  // A drag ends on another square than it began.
  board.onpointerup = (event) => {
    const square = squareAt(board, event, view.bottom);
    if (task?.picked && square !== task.picked) touchSquare(task, square);
  };
  byId("answer").onsubmit = (event) => {
    event.preventDefault();
    if (task && typedBox.value.trim()) attemptTyped(task, typedBox.value.trim());
    typedBox.value = "";
  };
  byId("hint").onclick = () => {
    if (!task) return;
    task.isHinted = true;
    task.isFirstTry = false;
    const from = task.mistake.review?.best?.uci.slice(0, 2);
    drawTask(task, `Move the piece on ${from}.`);
  };
  byId("solution").onclick = () => {
    const best = task?.mistake.review?.best;
    if (!task || !best) return;
    task.isFirstTry = false;
    finishTask(task, best, "");
  };
  byId("next-task").onclick = () => task && nextTask(task);
  byId("stop").onclick = stopPractice;
}
