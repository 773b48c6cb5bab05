// One exercise while it is being solved.

import { button, byId, html, markCurrent } from "../shared/dom.js";
import { numberInLine, other, positionAfter } from "../shared/position.js";
import { GRADE_TONES } from "./trial.js";
/** @import {Picture} from "../shared/board.js" */
/** @import {Offer, PlayingBoard} from "../shared/playing.js" */
/** @import {Move, Position} from "../shared/position.js" */
/** @import {Task} from "./exercises.js" */
/** @import {Result} from "./memory.js" */

/**
 * @typedef {object} AttemptListener
 * @property {(moves: Move[]) => void} onBoardMove
 * @property {(result: Result) => void} onResult Called once, as soon as the result is certain.
 * @property {() => void} onFinish
 */

/** How long a move stays on the board before the reply, and before it is taken back. */
const PAUSE_MS = { reply: 500, wrong: 1500 };

export class Attempt {
  #task;
  #board;
  #listener;
  #bottom;
  /** How many of the solver's moves have been found. */
  #turn = 0;
  /** The hints given for this move. */
  #hints = 0;
  #hasFailed = false;
  #isFinished = false;
  #timer = 0;

  /** @param {Task} task @param {PlayingBoard} board @param {AttemptListener} listener */
  constructor(task, board, listener) {
    this.#task = task;
    this.#board = board;
    this.#listener = listener;
    this.#bottom = other(task.line[0].mover);
    byId("task").textContent = task.goal;
    byId("answer-line").replaceChildren();
    this.#say(task.story, "");
    this.#ask();
  }

  /** The position and its legal moves, until it is finished. */
  get question() {
    return this.#isFinished
      ? null
      : { position: this.#task.line[2 * this.#turn], legal: this.#task.turns[this.#turn].legal };
  }

  /** Stops what it was about to do on the board. */
  cancel() {
    clearTimeout(this.#timer);
  }

  /** @param {string} text @param {string} tone */
  #say(text, tone) {
    byId("feedback").textContent = text;
    byId("exercise").className = `card ${tone}`;
  }

  #bestMove() {
    return /** @type {Move} */ (this.#task.line[2 * this.#turn + 1].move);
  }

  /** Only the first move has a theme to hint at. */
  #hintedThemes() {
    return this.#turn === 0 ? this.#task.themes : [];
  }

  #isPieceHinted() {
    return this.#hints > Math.min(1, this.#hintedThemes().length);
  }

  /** @returns {Offer} */
  #offer() {
    const rings = this.#isPieceHinted() && this.#bestMove().from ? [{ square: this.#bestMove().from }] : [];
    const picture = { position: this.#task.line[2 * this.#turn], bottom: this.#bottom, rings };
    return { picture, moves: this.#task.turns[this.#turn].legal, onMove: this.#listener.onBoardMove };
  }

  #ask() {
    this.cancel();
    this.#board.show(this.#offer().picture, this.#offer());
  }

  /**
   * Shows a move for a while, and then the position in which to move. A touch ends the wait.
   * @param {Position} position @param {string} tone @param {number} pause
   */
  #showBriefly(position, tone, pause) {
    this.cancel();
    const offer = this.#offer();
    this.#board.show({ position, bottom: this.#bottom, tone }, offer);
    this.#timer = setTimeout(() => {
      if (this.#board.isHeld) return;
      if (pause === PAUSE_MS.reply) this.#board.slideTo(offer.picture, offer);
      else this.#ask();
    }, pause);
  }

  #fail() {
    if (!this.#hasFailed) this.#listener.onResult("failed");
    this.#hasFailed = true;
  }

  /** @param {Move} move */
  play(move) {
    const { line, turns, judge } = this.#task;
    const after = positionAfter(line[2 * this.#turn], move);
    const best = this.#bestMove().san;
    if (move.san === best && this.#turn + 1 < turns.length) {
      this.#turn += 1;
      this.#hints = 0;
      this.#say(`Yes, ${best}. The reply is ${line[2 * this.#turn].move?.san}. Go on.`, "better");
      this.#showBriefly(after, "better", PAUSE_MS.reply);
    } else if (turns[this.#turn].accepted.includes(move.san) || move.san.endsWith("#")) {
      if (!this.#hasFailed) this.#listener.onResult("solved");
      this.#finish(move.san === best ? `Yes! ${best} solves it.` : `Yes! ${move.san} is as good as ${best}.`, after);
    } else {
      const astray = /** @type {const} */ ({ grade: "worse", text: `${move.san} is not the way on.` });
      const { grade, text } = this.#turn === 0 ? judge(move) : astray;
      // A move that is nearly as good is no failure.
      if (grade !== "playable" && grade !== "best") this.#fail();
      this.#say(`${text} Try again.`, GRADE_TONES[grade]);
      this.#showBriefly(after, GRADE_TONES[grade], PAUSE_MS.wrong);
    }
  }

  /** First the theme, if there is one, and then the piece. */
  hint() {
    this.#fail();
    this.#hints += 1;
    const { from } = this.#bestMove();
    const piece = from ? `Move the piece on ${from}.` : "Drop a piece.";
    this.#say(this.#isPieceHinted() ? piece : `The theme: ${this.#hintedThemes().join(", ")}.`, "");
    this.#ask();
  }

  giveUp() {
    this.#fail();
    const others = this.#task.turns[this.#turn].accepted.slice(1);
    const also = others.length > 0 ? ` As good: ${others.join(", ")}.` : "";
    this.#finish(`The move is ${this.#bestMove().san}.${also}`, this.#task.line[2 * this.#turn + 1]);
  }

  /** The whole solution can then be played through. @param {string} text @param {Position} reached */
  #finish(text, reached) {
    const { line, lesson } = this.#task;
    this.#isFinished = true;
    this.cancel();
    this.#say(text, "better");
    /** @type {(position: Position) => Picture} */
    const picture = (position) => ({ position, bottom: this.#bottom, tone: "better" });
    const moves = html("p", "line better");
    line.slice(1).forEach((position, index) => {
      const show = () => {
        this.#board.slideTo(picture(position));
        markCurrent(moves, element);
      };
      const element = button("", show, numberInLine(position, index === 0) + position.move?.san);
      moves.append(element, " ");
    });
    byId("answer-line").replaceChildren(moves, ...(lesson ? [html("p", "faint", lesson)] : []));
    this.#board.show(picture(reached));
    this.#listener.onFinish();
  }
}
