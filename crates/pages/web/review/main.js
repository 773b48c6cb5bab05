// Keys and buttons, and the start.

import { byId } from "../shared/dom.js";
import { App } from "./app.js";
import { readEntries } from "./data.js";

/** @typedef {{keys: string[], button?: string, run: (app: App) => void | Promise<void>}} Action */

/** @type {Action[]} */
const ACTIONS = [
  { keys: ["arrowleft"], button: "back", run: ({ viewer }) => viewer?.back() },
  { keys: ["arrowright"], button: "forward", run: ({ viewer }) => viewer?.forward() },
  { keys: ["arrowup", "home"], button: "first", run: ({ viewer }) => viewer?.first() },
  { keys: ["arrowdown", "end"], button: "last", run: ({ viewer }) => viewer?.last() },
  { keys: ["n"], button: "mistake", run: ({ viewer }) => viewer?.seekMistake(1) },
  { keys: ["p"], button: "previous-mistake", run: ({ viewer }) => viewer?.seekMistake(-1) },
  { keys: ["b"], run: ({ viewer }) => viewer?.toggleBetterLine() },
  { keys: ["w"], run: ({ viewer }) => viewer?.toggleRefutation() },
  { keys: ["m"], run: ({ viewer }) => viewer?.tryMove() },
  { keys: ["v"], run: ({ viewer }) => viewer?.nextVariation() },
  { keys: ["f"], button: "flip", run: ({ viewer }) => viewer?.flip() },
  { keys: ["t"], button: "train", run: (app) => app.practiseGame() },
  { keys: ["j"], run: (app) => app.seekGame(1) },
  { keys: ["k"], run: (app) => app.seekGame(-1) },
  { keys: ["r"], button: "open-report", run: (app) => app.toggleReport() },
];

/** @param {App} app @param {KeyboardEvent} event */
function onKey(app, event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return app.inTurn(() => app.escape(target === byId("search")));
  // In an empty box the arrows have nothing else to do.
  const isTyping =
    target instanceof HTMLInputElement && (target.value !== "" || !/^Arrow(Left|Right)$/.test(event.key));
  if (isTyping || target instanceof HTMLSelectElement) return;
  // In practice a letter starts a move, wherever the focus is.
  if (app.isPractising && /^\w$/.test(event.key)) return byId("answer").querySelector("input")?.focus();
  const isInList = target instanceof Node && byId("games").contains(target);
  const key = (isInList && { ArrowDown: "j", ArrowUp: "k" }[event.key]) || event.key.toLowerCase();
  const action = ACTIONS.find(({ keys }) => keys.includes(key));
  if (!action) return;
  // Where no game is on show, the arrows and their like scroll as usual.
  if (app.viewer || key.length === 1) event.preventDefault();
  app.inTurn(() => action.run(app));
}

function start() {
  const entries = readEntries();
  byId("empty").hidden = entries.length > 0;
  if (entries.length === 0) return;
  const app = new App(entries);
  for (const { button, run } of ACTIONS) if (button) byId(button).onclick = () => app.inTurn(() => run(app));
  document.onkeydown = (event) => onKey(app, event);
  app.followBrowser();
}

start();
