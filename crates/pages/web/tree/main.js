// What is shown, and the clicks and keys that change it. The address keeps the line, for a bookmark.

const view = {
  /** The line, which goes on past the current step after going back. */
  steps: [rootStep()],
  current: 0,
  /** The move that has the arrow, and that the forward button plays. */
  marked: 0,
  /** The square of the piece that has been clicked. @type {string | null} */
  picked: null,
  bottom: TREE.bottom,
};

function currentStep() {
  return view.steps[view.current];
}

/** The moves of the piece on a square. @param {string | null} square */
function movesFrom(square) {
  return movesOf(currentStep()).filter(([, uci]) => uci.slice(0, 2) === square);
}

/** @returns {Picture} */
function picture() {
  const step = currentStep();
  const marked = movesOf(step)[view.marked];
  return {
    board: step.board,
    bottom: view.bottom,
    path: step.path,
    checked: /[+#]$/.test(step.move?.[0] ?? "") ? step.turn : null,
    arrows: marked && !view.picked ? [{ uci: marked[1] }] : [],
    rings: view.picked ? [view.picked] : [],
    dots: movesFrom(view.picked).map(([, uci]) => uci.slice(2, 4)),
  };
}

/** @param {number} index */
function mark(index) {
  view.marked = index;
  choose(byId("moves"), byId("moves").querySelectorAll("button")[index]);
  drawBoard(byId("board"), picture());
}

/** @param {number} index */
function show(index) {
  view.current = Math.max(0, index);
  view.picked = null;
  const step = currentStep();
  drawLine(view.steps, view.current, show);
  drawMoves(step, playMove, (pointed) => pointed === view.marked || mark(pointed));
  drawGames(step);
  // After going back, the move that was taken back is the one to play again.
  const again = view.steps[view.current + 1]?.move;
  mark(again ? movesOf(step).indexOf(again) : 0);

  byId("board").setAttribute("aria-label", step.move ? `The position after ${step.move[0]}` : "The first position");
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", view.current === 0);
  byId("forward").toggleAttribute("disabled", movesOf(step).length === 0);
  const ucis = view.steps.slice(1, view.current + 1).map(({ move }) => move?.[1]);
  history.replaceState(null, "", `#${ucis.join(",")}`);
}

/** @param {MoveRow | undefined} move */
function playMove(move) {
  if (!move) return;
  if (view.steps[view.current + 1]?.move !== move) {
    view.steps = [...view.steps.slice(0, view.current + 1), stepAfter(currentStep(), move)];
  }
  show(view.current + 1);
  slide(byId("board"), picture());
}

/** @param {number} by */
function markNext(by) {
  const count = movesOf(currentStep()).length;
  view.picked = null;
  if (count > 0) mark((view.marked + by + count) % count);
}

function flip() {
  view.bottom = other(view.bottom);
  drawBoard(byId("board"), picture());
}

/** A first click picks a piece, and a second plays its most played move to that square. @param {MouseEvent} event */
function clickBoard(event) {
  const square = squareAt(byId("board"), event, view.bottom);
  const move = movesFrom(view.picked).find(([, uci]) => uci.slice(2, 4) === square);
  if (move) return playMove(move);
  view.picked = square !== view.picked && movesFrom(square).length > 0 ? square : null;
  drawBoard(byId("board"), picture());
}

function showAddress() {
  view.steps = follow(location.hash.slice(1).split(","));
  show(view.steps.length - 1);
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowleft: () => show(view.current - 1),
  arrowright: () => playMove(movesOf(currentStep())[view.marked]),
  arrowup: () => markNext(-1),
  arrowdown: () => markNext(1),
  home: () => show(0),
  f: flip,
};

for (const [id, key] of Object.entries({ flip: "f", first: "home", back: "arrowleft", forward: "arrowright" })) {
  byId(id).onclick = () => KEYS[key]?.();
}
byId("board").onclick = clickBoard;
window.onhashchange = showAddress;
document.onkeydown = (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};

byId("title").textContent = TREE.title ?? document.title;
if (TREE.title) document.title = `${TREE.title} · ${document.title}`;
drawColumns();
showAddress();
