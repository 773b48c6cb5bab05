// The list of moves, with the game's comments and every line.

/** Deeper variations are not indented any further. */
const DEEPEST_INDENT = 5;

/** @param {Step} step @param {string} classes @param {Child[]} children */
function stepButton(step, classes, ...children) {
  const element = button(classes, () => show(step), ...children);
  element.dataset.step = `${step.id}`;
  element.tabIndex = -1; // The arrow keys reach them.
  return element;
}

/** @param {Line} line @param {boolean} withComments */
function lineElement(line, withComments) {
  const element = html("p", `line ${line.kind}`);
  const addComments = (/** @type {string[]} */ comments) => {
    for (const comment of withComments ? comments : []) element.append(html("span", "remark", comment), " ");
  };
  if (withComments && line.kind === "older") element.append(html("i", "", "Earlier engine: "));
  addComments(line.comments);
  for (const step of line.steps) {
    const number = step.mover === "white" || step === line.steps[0] ? moveNumber(step) : "";
    element.append(stepButton(step, "", number + moveText(step)), " ");
    addComments(step.move?.comments ?? []);
  }
  return element;
}

/** Adds these lines, each followed by those within it. @param {DocumentFragment} list @param {Line[]} lines */
function addLines(list, lines) {
  const todo = lines.toReversed();
  for (let line = todo.pop(); line; line = todo.pop()) {
    const element = lineElement(line, true);
    element.style.marginLeft = `${4 + 12 * Math.min(line.depth, DEEPEST_INDENT)}px`;
    list.append(element);
    for (const inner of line.steps.flatMap((step) => step.branches).reverse()) todo.push(inner);
  }
}

/** @param {View} view */
function drawMoves({ game, main }) {
  const list = document.createDocumentFragment();
  let rowIsOpen = false;
  for (const step of main) {
    const { move, mover, review } = step;
    if (move) {
      if (mover === "white" || !rowIsOpen) list.append(html("span", "number", `${step.number}`));
      const text = [html("span", "", moveText(step)), html("span", "faint", scoreText(step.score))];
      list.append(stepButton(step, `move ${mover} ${review?.mark ?? ""}`, ...text));
    }
    const comments = (move ?? game).comments ?? [];
    for (const comment of comments) list.append(html("p", "comment", comment));
    addLines(list, alternatives(step));
    rowIsOpen = move !== null && comments.length + alternatives(step).length === 0;
  }
  list.append(html("p", "result", main.length > 1 ? resultOf(game) : "No moves"));
  byId("moves").replaceChildren(list);
}
