// One game on show, and the ways to move through it.

import { button, byId, choose, html, singleClick } from "../shared/dom.js";
import { PlayingBoard } from "../shared/playing.js";
import { SIDES, other, readMoves } from "../shared/position.js";
import { drawCard, stepName } from "./card.js";
import { playersSide, sidesInFocus } from "./data.js";
import { alternatives, betterLine, mainStep, refutation } from "./game.js";
import { drawCursor, drawGraph } from "./graph.js";
import { drawMoves } from "./moves.js";
import { scoreText } from "./scores.js";
import { drawHeading, drawPlayers, reviewedPicture } from "./stage.js";
import { Trial } from "./trial.js";
/** @import {Offer} from "../shared/playing.js" */
/** @import {Spot} from "./address.js" */
/** @import {Game, Line, Step} from "./game.js" */

/** The board and its trial outlast the games that are shown on them. */
export function viewerParts() {
  const board = new PlayingBoard(byId("board"));
  return { board, trial: new Trial(board) };
}

export class Viewer {
  #game;
  #board;
  #trial;
  #onChange;
  #step;
  #isFlipped;
  /** The sides whose marks "Next mistake" visits. */
  #sides;

  /**
   * @param {ReturnType<typeof viewerParts>} parts @param {Game} game @param {Spot} spot
   * @param {() => void} onChange
   */
  constructor({ board, trial }, game, { ply = game.entry.hit ?? 0, step, isTrying, isFlipped = false }, onChange) {
    this.#game = game;
    this.#board = board;
    this.#trial = trial;
    this.#onChange = onChange;
    this.#step = game.steps[step ?? -1] ?? this.#atPly(ply);
    this.#isFlipped = isFlipped;
    this.#sides = sidesInFocus(game.entry);
    byId("trial-stop").onclick = singleClick(() => this.leave());
    byId("train").hidden = !game.entry.exercises;
    drawHeading(game);
    drawMoves(game, (step) => this.show(step));
    this.#drawMarks();
    this.show(this.#step);
    if (isTrying) this.tryMove();
  }

  get entry() {
    return this.#game.entry;
  }

  /** @returns {Spot} */
  get spot() {
    const { marked } = this.#trial;
    const step = marked ?? this.#step;
    return {
      ply: mainStep(step).id,
      step: step.line ? step.id : undefined,
      isTrying: step === marked,
      isFlipped: this.#isFlipped,
    };
  }

  get #bottom() {
    const usual = playersSide(this.entry) ?? "white";
    return this.#isFlipped ? other(usual) : usual;
  }

  /** @param {number} ply */
  #atPly(ply) {
    const { main } = this.#game;
    return main[Math.max(0, Math.min(main.length - 1, ply))];
  }

  /** @param {Step | null | undefined} step */
  show(step) {
    if (!step) return;
    const [game, picture] = [this.#game, reviewedPicture(step, this.#bottom)];
    this.#trial.stop();
    if (step.parent === this.#step) this.#board.slideTo(picture, this.#offerAt(step));
    else this.#board.show(picture, this.#offerAt(step));
    this.#step = step;
    byId("board").setAttribute(
      "aria-label",
      step.move ? `The board after ${stepName(step)}` : "The board at the start",
    );
    drawPlayers(game, step, this.#bottom);
    drawCard(game, step, { show: (step) => this.show(step), tryInstead: (marked) => this.#tryInstead(marked) });
    drawCursor(game.main, mainStep(step).id, `${stepName(step)} ${scoreText(step.score)}`);
    const buttonOf = (/** @type {Step} */ { id }) => byId("moves").querySelector(`[data-step="${id}"]`);
    choose(byId("moves"), buttonOf(step) ?? buttonOf(mainStep(step)));
    // On a small screen the card scrolls with the moves, and must come back into sight.
    byId("panel").scrollTop = 0;
    this.#onChange();
  }

  /** Before a marked move, the user may just play one. @param {Step} step @returns {Offer | null} */
  #offerAt(step) {
    const marked = step.next;
    if (!marked?.notes.fault) return null;
    return {
      picture: reviewedPicture(step, this.#bottom),
      moves: readMoves(marked.notes.fault.legal),
      onMove: (moves) => {
        this.#tryInstead(marked);
        this.#trial.take(moves);
      },
    };
  }

  /** @param {Step} marked */
  #tryInstead(marked) {
    this.show(marked.parent);
    this.#trial.start(marked, this.#bottom);
  }

  /** The marked move that is on the board, has its line there, or comes next. */
  get #marked() {
    const step = this.#step;
    return this.#trial.marked ?? [mainStep(step), step.next].find((candidate) => candidate?.notes.fault);
  }

  tryMove() {
    if (this.#marked) this.#tryInstead(this.#marked);
  }

  back() {
    this.show(this.#step.parent);
  }

  forward() {
    this.show(this.#step.next);
  }

  first() {
    this.show(this.#game.main[0]);
  }

  last() {
    this.show((this.#step.line?.steps ?? this.#game.main).at(-1));
  }

  flip() {
    const { marked } = this.#trial;
    this.#isFlipped = !this.#isFlipped;
    if (marked) this.#tryInstead(marked);
    else this.show(this.#step);
  }

  /** Goes back to the move of the game that the line or the trial on the board is about. */
  leave() {
    this.show(this.#trial.marked ?? this.#step.line?.about);
  }

  toggleBetterLine() {
    this.#toggle(this.#marked && betterLine(this.#marked));
  }

  toggleRefutation() {
    this.#toggle(this.#marked && refutation(this.#marked));
  }

  /** @param {Line | null | undefined} line */
  #toggle(line) {
    this.show(line === this.#step.line ? line?.about : line?.steps[0]);
  }

  /** Goes round the moves that could stand in place of the one on the board. */
  nextVariation() {
    const step = this.#step;
    const rivals = [step.parent?.next, ...alternatives(step).map(({ steps }) => steps[0])];
    this.show(rivals[(rivals.indexOf(step) + 1) % rivals.length]);
  }

  #drawMarks() {
    const game = this.#game;
    const dots = game.main.filter(({ notes, mover }) => notes.praise || (notes.fault && this.#sides.includes(mover)));
    drawGraph(game, dots, (ply) => this.show(this.#atPly(ply)));
    const hasMarks = game.main.some(({ notes }) => notes.fault);
    for (const id of ["mistake", "previous-mistake"]) byId(id).toggleAttribute("disabled", !hasMarks);
  }

  /** Goes to the nearest marked move, and says what it skips and when it starts over. @param {1 | -1} direction */
  seekMistake(direction) {
    const all = this.#game.main.filter(({ notes }) => notes.fault);
    if (all.length === 0) return;
    const visited = all.filter(({ mover }) => this.#sides.includes(mover));
    const inOrder = direction > 0 ? visited : visited.toReversed();
    const ply = mainStep(this.#step).id;
    const ahead = inOrder.find(({ id }) => (id - ply) * direction > 0);
    const target = ahead ?? inOrder[0];
    this.show(target ?? this.#step);

    const skipped = all.length - visited.length;
    const again = ahead ? "" : direction > 0 ? "No more: back at the first. " : "None earlier: on to the last. ";
    const place = `${again}${skipped > 0 ? "Your mistake" : "Mistake"} ${visited.indexOf(target) + 1} of ${visited.length}.`;
    const note = html("p", "tour faint", target ? place : "You made no mistake.");
    const includeAll = () => {
      this.#sides = [...SIDES];
      this.#drawMarks();
      this.show(this.#step);
    };
    if (skipped > 0) note.append(" ", button("link", includeAll, `Include the opponent's ${skipped}`));
    byId("verdict").prepend(note);
  }
}
