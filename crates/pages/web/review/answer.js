// Takes a move that the user types, and asks which is meant where several fit.

import { button, html } from "../shared/dom.js";
import { movesWritten } from "../shared/naming.js";
/** @import {Move, Position} from "../shared/position.js" */

/**
 * @typedef {object} Listener
 * @property {() => {position: Position, legal: Move[]} | null} question Null while no move is wanted.
 * @property {(move: Move) => void} onMove
 * @property {(text: string) => void} say
 * @property {() => void} [onEnter] For Enter while no move is wanted.
 */

export class AnswerBox {
  #listener;
  #input = document.createElement("input");
  #options = html("div", "options");
  #wasTyped = false;

  /** @param {HTMLElement} holder @param {Listener} listener */
  constructor(holder, listener) {
    this.#listener = listener;
    const hints = { placeholder: "Or type the move, such as Nf3", ariaLabel: "Your move" };
    Object.assign(this.#input, hints, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    const form = html("form", "", this.#input, html("button", "control", "Play"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    holder.append(this.#options, form);
  }

  /** Takes the moves between two squares of the board. @param {Move[]} moves */
  takeFromBoard(moves) {
    this.#wasTyped = false;
    this.#take(moves);
  }

  /** Empties it for a new question, and gives it the focus unless that would open a keyboard unasked. */
  reset() {
    this.#input.value = "";
    this.dropOptions();
    if (this.#wasTyped || matchMedia("(hover: hover)").matches) this.#input.focus({ preventScroll: true });
  }

  dropOptions() {
    this.#options.replaceChildren();
  }

  #submit() {
    const [text, question] = [this.#input.value.trim(), this.#listener.question()];
    this.#input.value = "";
    if (!question) return this.#listener.onEnter?.();
    if (!text) return;
    this.#wasTyped = true;
    const moves = movesWritten(question.legal, question.position.board, text);
    if (moves.length > 0) this.#take(moves);
    else this.#listener.say(`${text} is no legal move here.`);
  }

  /** @param {Move[]} moves */
  #take(moves) {
    if (this.#options.contains(document.activeElement)) this.reset();
    this.dropOptions();
    if (moves.length === 1) return this.#listener.onMove(moves[0]);
    this.#listener.say(moves[0].san.includes("=") ? "Promote to which piece?" : "Which of these?");
    this.#options.append(...moves.map((move) => button("control", () => this.#take([move]), move.san)));
  }
}
