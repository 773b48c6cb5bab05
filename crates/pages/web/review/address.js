// Keeps the address and the browser's history in step with what is on show.
//
// `#7/23` is game 7 at ply 23. `/v41` adds a position in one of its lines, and `/flip` turns the
// board. `#report` is the player's report. The search and the order are kept in the history.

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;
let addressTimer = 0;

function currentAddress() {
  if (!byId("report").hidden) return "#report";
  const { index, game, step, bottom } = view;
  const parts = [library[index].name, step.line?.ply ?? step.id];
  if (step.line) parts.push(`v${step.id}`);
  if (bottom !== usualBottom(game)) parts.push("flip");
  return `#${parts.join("/")}`;
}

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how) {
  clearTimeout(addressTimer);
  try {
    history[how]({ search: searchBox.value, order: orderBox.value }, "", currentAddress());
  } catch {
    // Past the browser's limit, or in a preview that has no history. The page works without.
  }
}

function remember() {
  writeAddress("replaceState");
}

function rememberSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(remember, ADDRESS_DELAY_MS);
}

/** Makes a change that Back takes back. @param {() => void} change */
function navigate(change) {
  remember();
  const before = currentAddress().split("/")[0];
  change();
  writeAddress(currentAddress().split("/")[0] === before ? "replaceState" : "pushState");
}

/** Shows what the address names, or says that the page has no such thing. */
function followAddress() {
  const [name, ply, ...extras] = location.hash.slice(1).split("/");
  searchBox.value = history.state?.search ?? searchBox.value;
  orderBox.value = history.state?.order ?? orderBox.value;
  drawLibrary();

  const entry = library.find((entry) => entry.name === name);
  openGame(entry?.index ?? 0);
  if (entry) {
    if (extras.includes("flip")) view.bottom = other(view.bottom);
    const inLine = view.steps[Number(extras.find((extra) => extra.startsWith("v"))?.slice(1))];
    if (inLine) show(inLine);
    else showPly(parseInt(ply, 10) || 0);
  } else if (playerReport && (name === "report" || (name === "" && opensOnReport))) {
    openReport();
  } else if (name) {
    const missing = name === "report" ? "report" : `game ${name}`;
    byId("notice").textContent = `This page has no ${missing}. This is its first game.`;
    byId("notice").hidden = false;
  }
  // The address stays as it was given, so that a wrong one can be seen and corrected.
  clearTimeout(addressTimer);
}
