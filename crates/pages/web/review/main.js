// Keys and buttons, and the start.

/**
 * `anywhere` marks what also works during practice and on the report.
 * @type {{keys: string[], button?: string, anywhere?: true, run: () => void}[]}
 */
const ACTIONS = [
  { keys: ["arrowleft"], button: "back", run: () => show(view.step.parent) },
  { keys: ["arrowright"], button: "forward", run: () => show(view.step.next) },
  { keys: ["arrowup", "home"], button: "first", run: () => showPly(0) },
  { keys: ["arrowdown", "end"], button: "last", run: () => show((view.step.line?.steps ?? view.main).at(-1)) },
  { keys: ["n"], button: "mistake", run: () => seekMistake(1) },
  { keys: ["p"], button: "previous-mistake", run: () => seekMistake(-1) },
  { keys: ["b"], run: toggleBetterLine },
  { keys: ["v"], run: nextVariation },
  { keys: ["t"], button: "train", run: practise },
  { keys: ["f"], button: "flip", anywhere: true, run: flip },
  { keys: ["j"], anywhere: true, run: () => seekGame(1) },
  { keys: ["k"], anywhere: true, run: () => seekGame(-1) },
  { keys: ["r"], button: "open-report", anywhere: true, run: toggleReport },
];

function toggleReport() {
  if (!playerReport) return;
  closeDrawer();
  const { index, step } = view;
  const backToGame = () => {
    openGame(index);
    show(view.steps[step.id]);
  };
  navigate(byId("report").hidden ? openReport : backToGame);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    if (closeDrawer()) event.preventDefault();
    else if (event.target !== searchBox && !stopPractice()) leaveLine();
    return;
  }
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  const isReviewing = !task && byId("report").hidden;
  const action = ACTIONS.find(({ keys, anywhere }) => keys.includes(event.key.toLowerCase()) && (anywhere || isReviewing));
  if (action) event.preventDefault();
  action?.run();
}

function start() {
  fillLibrary();
  byId("app").hidden = false;
  byId("open-report").hidden = !playerReport;
  byId("library").hidden = library.length === 1 && !playerReport;
  for (const { button, run } of ACTIONS) if (button) byId(button).onclick = run;
  document.onkeydown = onKey;
  listenToLibrary();
  listenToGraph();
  listenToPractice();
  window.onpopstate = followAddress;
  followAddress();
}

if (sources.length > 0) start();
else byId("empty").hidden = false;
