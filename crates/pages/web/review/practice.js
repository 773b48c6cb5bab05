// A run of exercises, from the first to the summary.

import { button, byId, html, singleClick } from "../shared/dom.js";
import { PlayingBoard } from "../shared/playing.js";
import { capital, counted, dotted, figure } from "../shared/words.js";
import { AnswerBox } from "./answer.js";
import { Attempt } from "./attempt.js";
import { THEMES } from "./data.js";
import { loadTask } from "./exercises.js";
import { failuresFirst, forget, memorize, recall } from "./memory.js";
/** @import {Go} from "./address.js" */
/** @import {Exercise} from "./exercises.js" */
/** @import {Result} from "./memory.js" */

/**
 * @typedef {object} Run It is kept in the browser's history, and so outlasts a reload.
 * @property {string} keys Those of the exercises that it was made from.
 * @property {number[]} queue Places among these, in the order to be asked.
 * @property {number} at Where in the queue to go on.
 * @property {Record<number, Result | undefined>} results By place in the queue.
 *
 * @typedef {object} PracticeListener
 * @property {(action: () => void | Promise<void>) => void} inTurn Runs it after what is being loaded.
 * @property {() => void} onChange
 * @property {() => void} onLeave
 * @property {Go} go
 */

export class Practice {
  #listener;
  #board = new PlayingBoard(byId("practice-board"));
  #box;
  /** @type {Exercise[]} */
  #exercises = [];
  /** @type {Run} */
  #run = { keys: "", queue: [], at: 0, results: {} };
  /** None during the summary. @type {Attempt | null} */
  #attempt = null;
  #hasMemory = true;

  /** @param {PracticeListener} listener */
  constructor(listener) {
    this.#listener = listener;
    const next = () => listener.inTurn(() => this.#next());
    this.#box = new AnswerBox(byId("answer"), {
      question: () => this.#attempt?.question ?? null,
      onMove: (move) => this.#attempt?.play(move),
      say: (text) => byId("feedback").replaceChildren(text),
      onEnter: next,
    });
    byId("next-task").onclick = singleClick(next);
    byId("hint").onclick = singleClick(() => this.#help((attempt) => attempt.hint()));
    byId("solution").onclick = singleClick(() => this.#help((attempt) => attempt.giveUp()));
    byId("stop").onclick = singleClick(() => this.stop());
  }

  get run() {
    return this.#run;
  }

  /**
   * Goes on with an earlier run if that is of the same exercises.
   * @param {Exercise[]} exercises @param {Run} [earlier]
   */
  async start(exercises, earlier) {
    const keys = exercises.map(({ key }) => key).join();
    const places = new Map(exercises.map((exercise, place) => [exercise, place]));
    const queue = failuresFirst(exercises).map((exercise) => places.get(exercise) ?? 0);
    this.#exercises = exercises;
    this.#run = earlier?.keys === keys ? earlier : { keys, queue, at: 0, results: {} };
    await this.#show();
  }

  /** Shows the summary of what was done, or else leaves. */
  stop() {
    if (this.#attempt && Object.keys(this.#run.results).length > 0) this.#summarize();
    else this.#listener.onLeave();
  }

  /** @param {(attempt: Attempt) => void} give */
  #help(give) {
    if (!this.#attempt?.question) return;
    this.#box.reset();
    give(this.#attempt);
  }

  async #next() {
    if (!this.#attempt) return;
    // A finished exercise is already behind the run, so that a reload does not ask it again.
    if (this.#attempt.question) this.#run.at += 1;
    await this.#show();
    this.#listener.onChange();
  }

  async #show() {
    const run = this.#run;
    const { at } = run;
    if (at >= run.queue.length) return this.#summarize();
    const exercise = this.#exercises[run.queue[at]];
    const [task, before] = [await loadTask(exercise), recall(exercise)];
    const isLast = at + 1 === run.queue.length;

    const drawState = (/** @type {boolean} */ isFinished) => {
      for (const id of ["hint", "solution"]) byId(id).toggleAttribute("disabled", isFinished);
      byId("next-task").textContent = isLast ? "Finish" : isFinished ? "Next" : "Skip";
      byId("next-task").classList.toggle("main", isFinished);
      const place = `Exercise ${figure(at + 1)} of ${figure(run.queue.length)}`;
      byId("tally").textContent = dotted(place, before && `${before} last time`, this.#score());
    };
    const onResult = (/** @type {Result} */ result) => {
      // A failure from before a reload stands.
      this.#hasMemory = memorize(exercise, (run.results[at] ??= result));
      this.#listener.onChange();
    };
    const onFinish = () => {
      const { address } = task;
      run.at = at + 1;
      drawState(true);
      if (address) byId("answer-line").append(button("link", () => this.#listener.go(address), "See it in the game"));
      if (!byId("answer").contains(document.activeElement)) byId("next-task").focus({ preventScroll: true });
      this.#listener.onChange();
    };

    this.#attempt?.cancel();
    byId("practising").classList.remove("over");
    byId("source").textContent = task.source;
    this.#attempt = new Attempt(task, this.#board, {
      onBoardMove: (moves) => this.#box.takeFromBoard(moves),
      onResult,
      onFinish,
    });
    drawState(false);
    this.#box.reset();
  }

  #score() {
    const results = Object.values(this.#run.results);
    const solved = results.filter((result) => result === "solved").length;
    return results.length > 0 && `${figure(solved)} of ${figure(results.length)} solved at the first try`;
  }

  /** @param {Run} run */
  #restart(run) {
    this.#listener.inTurn(async () => {
      await this.start(this.#exercises, run);
      this.#listener.onChange();
    });
  }

  #summarize() {
    const run = this.#run;
    const failed = run.queue.filter((_, at) => run.results[at] === "failed");
    const skipped = run.at - Object.keys(run.results).filter((at) => Number(at) < run.at).length;
    const left = run.queue.length - run.at;
    const themes = Object.keys(THEMES).flatMap((theme) => {
      const count = failed.filter((place) => this.#exercises[place].themes?.includes(theme)).length;
      return count > 0 ? [`${THEMES[theme]} (${count})`] : [];
    });
    const solvedEver = this.#exercises.filter((exercise) => recall(exercise) === "solved").length;
    const memory = this.#hasMemory
      ? `In all you have solved ${figure(solvedEver)} of ${counted(this.#exercises.length, "exercise")} here. Failed ones come first next time.`
      : "This browser refuses storage, so the page will not remember these.";
    const lines = [
      dotted(
        failed.length > 0 && `${figure(failed.length)} failed or needed help`,
        skipped > 0 && `${figure(skipped)} skipped`,
        left > 0 && `${figure(left)} left`,
      ),
      themes.length > 0 && `To work on: ${themes.join(", ")}.`,
      run.queue.length > 0 && memory,
    ];

    const anew = (/** @type {number[]} */ queue) => this.#restart({ ...run, queue, at: 0, results: {} });
    const startOver = () => {
      forget(this.#exercises);
      anew([...this.#exercises.keys()]);
    };
    const buttons = [
      left > 0 && button("control", () => this.#restart(run), "Go on"),
      failed.length > 0 && button("control", () => anew(failed), "Try the failed ones again"),
      button("control", this.#listener.onLeave, "Close"),
      run.queue.length > 0 && button("control", startOver, "Forget these results"),
    ].filter((element) => element !== false);
    buttons[0].classList.add("main");

    const title = run.queue.length === 0 ? "No exercise fits this choice" : this.#score() || "nothing was tried";
    const paragraphs = lines.flatMap((text) => (text ? [html("p", "", text)] : []));
    byId("outcome").replaceChildren(html("h2", "", capital(title)), ...paragraphs, html("div", "options", ...buttons));
    byId("source").textContent = "";
    byId("practising").classList.add("over");
    this.#attempt?.cancel();
    this.#attempt = null;
    buttons[0].focus({ preventScroll: true });
  }
}
