// A board on which pieces can be clicked or dragged.

import { TILE, cornerOf, drawBoard, squareAt } from "./board.js";
import { movesBetween } from "./naming.js";
/** @import {Picture} from "./board.js" */
/** @import {Move} from "./position.js" */

/**
 * @typedef {object} Offer The moves that the user may make.
 * @property {Picture} picture Their position. It comes back at a touch, if another is on show.
 * @property {Move[]} moves
 * @property {(moves: Move[]) => void} onMove Gets the one or more moves between two squares.
 */

const SLIDE_MS = 140;

export class PlayingBoard {
  #element;
  /** @type {Offer | null} */
  #offer = null;
  /** The square of the piece in hand. @type {string | undefined} */
  #picked;
  /** While the pointer holds that piece. @type {{wasPicked: boolean} | null} */
  #drag = null;

  /** @param {HTMLElement} element An `<svg class="board">`. */
  constructor(element) {
    this.#element = element;
    element.onpointerdown = (event) => {
      // Moving a piece leaves the focus where it is, or where the move puts it.
      element.onmousedown = this.#offer && ((event) => event.preventDefault());
      this.#press(event);
    };
    element.onpointermove = (event) => this.#carry(event);
    element.onpointerup = (event) => this.#release(event);
    element.onpointercancel = () => this.#drag && this.#pick(undefined);
    // A finger on a piece drags it. Anywhere else it scrolls the page.
    element.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
  }

  /** @param {Picture} picture @param {Offer | null} [offer] */
  show(picture, offer = null) {
    this.#offer = offer;
    this.#picked = undefined;
    this.#drag = null;
    this.#element.classList.toggle("playable", offer !== null);
    drawBoard(this.#element, picture);
  }

  /** The same, and slides the piece that has just moved. @param {Picture} picture @param {Offer | null} [offer] */
  slideTo(picture, offer = null) {
    this.show(picture, offer);
    const { move } = picture.position;
    if (!move?.from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [from, to] = [cornerOf(move.from, picture.bottom), cornerOf(move.to, picture.bottom)];
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    this.#pieceOn(move.to)?.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** Whether the user has a piece in hand. */
  get isHeld() {
    return this.#picked !== undefined;
  }

  /** @param {string} square */
  #pieceOn(square) {
    return this.#element.querySelector(`[data-square="${square}"]`);
  }

  /** @param {string | undefined} picked */
  #pick(picked) {
    if (!this.#offer) return;
    const { picture, moves } = this.#offer;
    this.#picked = picked;
    this.#drag = null;
    const dots = [...new Set(moves.filter(({ from }) => from === picked).map(({ to }) => to))];
    drawBoard(this.#element, picked ? { ...picture, picked, dots, arrows: [] } : picture);
  }

  /** Returns whether the piece in hand could go there. @param {string | null} square */
  #putDown(square) {
    const moves = this.#offer && this.#picked && square ? movesBetween(this.#offer.moves, this.#picked, square) : [];
    if (moves.length === 0) return false;
    this.#pick(undefined);
    this.#offer?.onMove(moves);
    return true;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#offer || event.button !== 0) return;
    const square = squareAt(this.#element, event, this.#offer.picture.bottom);
    if (this.#putDown(square)) return;
    const wasPicked = square === this.#picked;
    const from = this.#offer.moves.find((move) => move.from === square)?.from;
    // The second half of a double click must not take back the move that the first half made.
    if (from || this.#picked) this.#pick(from);
    if (!from) return;
    this.#drag = { wasPicked };
    this.#element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry({ clientX, clientY }) {
    const piece = this.#drag && this.#picked && this.#pieceOn(this.#picked);
    if (!piece) return;
    const box = this.#element.getBoundingClientRect();
    const scale = (8 * TILE) / box.width;
    piece.setAttribute("x", `${(clientX - box.left) * scale - TILE / 2}`);
    piece.setAttribute("y", `${(clientY - box.top) * scale - TILE / 2}`);
    // What comes last is drawn on top.
    if (piece.nextSibling) this.#element.append(piece);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag || !this.#offer) return;
    const square = squareAt(this.#element, event, this.#offer.picture.bottom);
    const isFirstClick = square === this.#picked && !this.#drag.wasPicked;
    if (!this.#putDown(square)) this.#pick(isFirstClick ? this.#picked : undefined);
  }
}
