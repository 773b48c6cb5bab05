// Keys and buttons, and the start.

import { byId } from "../shared/dom.js";
import { TREE } from "./data.js";
import { Explorer } from "./explorer.js";
import { drawColumns } from "./lists.js";
import { Trail } from "./trail.js";

/** @type {{key: string, button?: string, run: (explorer: Explorer) => void}[]} */
const ACTIONS = [
  { key: "arrowleft", button: "back", run: (explorer) => explorer.back() },
  { key: "arrowright", button: "forward", run: (explorer) => explorer.forward() },
  { key: "arrowup", run: (explorer) => explorer.markNext(-1) },
  { key: "arrowdown", run: (explorer) => explorer.markNext(1) },
  { key: "home", button: "first", run: (explorer) => explorer.first() },
  { key: "end", run: (explorer) => explorer.last() },
  { key: "escape", button: "close", run: (explorer) => explorer.closeGame() },
  { key: "f", button: "flip", run: (explorer) => explorer.flip() },
];

function start() {
  const trail = new Trail();
  const explorer = new Explorer((place) => trail.record(place));
  for (const { button, run } of ACTIONS) if (button) byId(button).onclick = () => run(explorer);
  document.onkeydown = (event) => {
    const action = ACTIONS.find(({ key }) => key === event.key.toLowerCase());
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action.run(explorer);
  };
  byId("title").textContent = TREE.title ?? document.title;
  if (TREE.title) document.title = `${TREE.title} · ${document.title}`;
  drawColumns();
  trail.follow((place) => explorer.visit(place));
}

start();
