// Trying a move of one's own in place of a marked one.

import { byId } from "../shared/dom.js";
import { positionAfter, readMoves } from "../shared/position.js";
import { capital } from "../shared/words.js";
import { AnswerBox } from "./answer.js";
import { stepName } from "./card.js";
import { betterLine } from "./game.js";
import { scoreText } from "./scores.js";
/** @import {Offer, PlayingBoard} from "../shared/playing.js" */
/** @import {Move, Side} from "../shared/position.js" */
/** @import {Step} from "./game.js" */

/**
 * All that the review knows of a move in place of a marked one.
 * @param {Step} marked @param {Move} move
 * @returns {{grade: "best" | "playable" | "worse" | "played" | "unknown", text: string}}
 */
export function judgeMove(marked, { san }) {
  const { choices = [], before } = marked.notes.fault ?? {};
  const best = betterLine(marked)?.steps[0].move?.san;
  const choice = choices.find((choice) => choice.san === san);
  const score = choice?.score ?? (san === best ? before : undefined);
  const figure = score === undefined ? "" : ` (${scoreText(score)})`;
  if (san === marked.move?.san) return { grade: "played", text: `${san} is the move of the game.` };
  if (san.endsWith("#")) return { grade: "best", text: `${san} is checkmate.` };
  if (san === best) return { grade: "best", text: `${san} is the best move${figure}.` };
  if (choice?.grade === "best") return { grade: "best", text: `${san} is as good as the best${figure}.` };
  if (choice?.grade === "playable")
    return { grade: "playable", text: `${san} is playable${figure}, but there is better.` };
  if (choice)
    return { grade: "worse", text: `${san} is not among the engine's best moves: it is clearly worse${figure}.` };
  if (choices.length > 0) return { grade: "worse", text: `${san} is not among the engine's best moves.` };
  if (best)
    return { grade: "unknown", text: `${san} is not the engine's best move. This review has judged no others.` };
  return { grade: "unknown", text: `${san} is not the move of the game. This review has judged no others.` };
}

/** The colour of a tried move on the board. */
export const GRADE_TONES = {
  best: "better",
  playable: "inaccuracy",
  worse: "blunder",
  played: "blunder",
  unknown: "older",
};

export class Trial {
  #board;
  #box;
  /** @type {{marked: Step, before: Step, legal: Move[], bottom: Side} | null} */
  #open = null;

  /** @param {PlayingBoard} board */
  constructor(board) {
    this.#board = board;
    this.#box = new AnswerBox(byId("trial-answer"), {
      question: () => this.#open && { position: this.#open.before, legal: this.#open.legal },
      onMove: (move) => this.#play(move),
      say: (text) => byId("trial-verdict").replaceChildren(text),
    });
  }

  /** The move that is being replaced, if any. */
  get marked() {
    return this.#open?.marked;
  }

  /**
   * Shows the position before a marked move, with nothing that gives the answer away.
   * @param {Step} marked @param {Side} bottom
   */
  start(marked, bottom) {
    const before = marked.parent ?? marked;
    this.#open = { marked, before, legal: readMoves(marked.notes.fault?.legal ?? ""), bottom };
    byId("review").classList.add("trying");
    byId("trial").className = "card";
    byId("trial-task").textContent = `In place of ${stepName(marked)}`;
    byId("trial-verdict").textContent = `Play a move for ${capital(marked.mover)} on the board.`;
    this.#board.show({ position: before, bottom }, this.#offer());
    this.#box.reset();
  }

  stop() {
    const hadFocus = byId("trial").contains(document.activeElement);
    this.#open = null;
    byId("review").classList.remove("trying");
    if (hadFocus) byId("forward").focus({ preventScroll: true });
  }

  /** Takes the moves between two squares of the board. @param {Move[]} moves */
  take(moves) {
    this.#box.takeFromBoard(moves);
  }

  /** @returns {Offer | null} */
  #offer() {
    if (!this.#open) return null;
    const { before, bottom, legal } = this.#open;
    return { picture: { position: before, bottom }, moves: legal, onMove: (moves) => this.take(moves) };
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#open) return;
    const { marked, before, bottom } = this.#open;
    const { grade, text } = judgeMove(marked, move);
    const why = grade === "played" ? marked.notes.fault?.why : undefined;
    byId("trial").className = `card ${GRADE_TONES[grade]}`;
    byId("trial-verdict").textContent = [text, why].filter(Boolean).join(" ");
    this.#board.show({ position: positionAfter(before, move), bottom, tone: GRADE_TONES[grade] }, this.#offer());
  }
}
