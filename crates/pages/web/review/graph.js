// The graph of winning chances, with the phases above it and the time spent below.

const GRAPH_WIDTH = 1000;
/** How near, in pixels, a click or a finger must come to a mistake's dot to mean it. */
const REACH = { mouse: 8, touch: 22 };

/** @param {Step[]} main @param {number} ply */
function graphX(main, ply) {
  return (GRAPH_WIDTH * ply) / Math.max(1, main.length - 1);
}

/** @param {View} view */
function drawGraph(view) {
  const { game, main } = view;
  const points = main.flatMap((step) => {
    const chances = chancesOf(step);
    const mark = inFocus(game, step.mover) ? step.review?.mark : null;
    return chances === null ? [] : [{ x: graphX(main, step.id), y: 100 - chances, mark }];
  });
  // The curve bridges moves that have no score, and runs level to both edges.
  const curve = points.map(({ x, y }) => `L${x} ${y}`).join("");
  byId("area").setAttribute("d", `M0 100V${points[0]?.y ?? 50}${curve}H${GRAPH_WIDTH}V100z`);
  const dots = points.flatMap(({ x, y, mark }) => (mark ? [svg("path", { d: `M${x} ${y}h0`, class: mark })] : []));
  byId("dots").replaceChildren(...dots);
  byId("graph").setAttribute("aria-valuemax", `${main.length - 1}`);
  byId("chart").hidden = points.length === 0 || main.length === 1;
  drawPhases(view);
  drawTimes(view);
}

/** Each phase has its name and both sides' accuracy in it. @param {View} view */
function drawPhases({ game, main }) {
  let rules = `M0 50h${GRAPH_WIDTH}`;
  const labels = PHASES.flatMap((phase) => {
    const first = game.moves.findIndex((move) => move.phase === phase);
    if (first < 0) return [];
    if (first > 0) rules += `M${graphX(main, first)} 0v100`;
    const figures = SIDES.flatMap((side) => {
      const accuracy = game[side].accuracy_by_phase[phase];
      return accuracy === null ? [] : [html("span", `side ${side}`), `${rounded(accuracy, "%")} `];
    });
    const label = html("div", "", html("div", "name", capital(phase)), html("div", "name", ...figures));
    const accuracies = SIDES.map((side) => `${capital(side)} ${rounded(game[side].accuracy_by_phase[phase], "%")}`);
    label.title = dotted(capital(phase), ...accuracies);
    label.style.flex = `${game.moves.filter((move) => move.phase === phase).length} 0 0`;
    return [label];
  });
  byId("axis").setAttribute("d", rules);
  byId("phases").replaceChildren(...labels);
}

/** White's bars go up and Black's down, by the root of the time so that quick moves still show. @param {View} view */
function drawTimes({ game, main }) {
  const longest = game.moves.reduce((most, move) => Math.max(most, move.time_spent ?? 0), 0);
  const width = 0.8 * graphX(main, 1);
  const bars = main.flatMap(({ id, mover, review }) => {
    if (!review?.time_spent) return [];
    const height = 48 * Math.sqrt(review.time_spent / longest);
    const look = inFocus(game, mover) && review.mark ? review.mark : "";
    const place = { x: graphX(main, id) - width / 2, y: mover === "white" ? 50 - height : 50, width, height };
    return [svg("rect", { ...place, class: look })];
  });
  byId("bars").replaceChildren(...bars);
  byId("longest").textContent = `Time spent, up to ${durationText(longest)}`;
  byId("times").hidden = longest === 0;
}

/** @param {View} view */
function drawCursor({ main, step }) {
  const ply = step.line?.ply ?? step.id;
  byId("cursor").setAttribute("d", `M${graphX(main, ply)} 0v100`);
  byId("graph").setAttribute("aria-valuenow", `${ply}`);
}

/** The ply under a pointer, or that of a mistake within `reach`. @param {MouseEvent} event @param {number} reach */
function plyAt({ clientX }, reach) {
  const { left, width } = byId("graph").getBoundingClientRect();
  const pixelsPerPly = width / (view.main.length - 1);
  const ply = (clientX - left) / pixelsPerPly;
  const distance = (/** @type {Step} */ step) => Math.abs(step.id - ply) * pixelsPerPly;
  const [nearest] = mistakes().sort((a, b) => distance(a) - distance(b));
  return nearest && distance(nearest) <= reach ? nearest.id : Math.round(ply);
}

/** A mouse can drag along the graph. A finger must tap, since it may only mean to scroll. */
function listenToGraph() {
  const chart = byId("chart");
  let isMouse = true;
  chart.onpointerdown = (event) => {
    isMouse = event.pointerType === "mouse";
  };
  chart.onpointermove = (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) showPly(plyAt(event, REACH.mouse));
  };
  chart.onclick = (event) => showPly(plyAt(event, isMouse ? REACH.mouse : REACH.touch));
}
