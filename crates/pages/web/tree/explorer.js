// What is on show: a line of the tree, or one of its strongest games.

import { byId, choose, setNotice } from "../shared/dom.js";
import { PlayingBoard } from "../shared/playing.js";
import { other } from "../shared/position.js";
import { TREE, codeOf, follow, loadPositions, nodeAfter } from "./data.js";
import { drawBranches, drawGames, drawLine, gameRow } from "./lists.js";
/** @import {Move, Position} from "../shared/position.js" */
/** @import {Branch} from "./data.js" */
/** @import {Place} from "./trail.js" */

/** @param {Position} a @param {Position} b */
function isSamePosition(a, b) {
  return (
    a.mover === b.mover &&
    a.board.size === b.board.size &&
    [...a.board].every(([square, piece]) => b.board.get(square) === piece)
  );
}

export class Explorer {
  #board = new PlayingBoard(byId("board"));
  #onChange;
  /** The line, which goes on past the current node after going back. */
  #nodes = follow([]);
  #current = 0;
  /** The branch that has the arrow, and that the forward button plays. */
  #marked = 0;
  #bottom = TREE.bottom;
  /** @type {{index: number, positions: Position[], ply: number} | null} */
  #game = null;

  /** @param {(place: Place) => void} onChange Hears of each place that the user goes to. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get #node() {
    return this.#nodes[this.#current];
  }

  /** The codes of the line's moves. */
  get #codes() {
    return this.#nodes.flatMap(({ position: { move } }) => (move ? [codeOf(move)] : []));
  }

  /**
   * Shows as much of a place as the tree has, and says if that is not all. Gives the place reached.
   * @param {Place} place
   */
  async visit({ codes, game, ply }) {
    const known = this.#codes;
    if (!codes.every((code, index) => code === known[index])) this.#nodes = follow(codes);
    this.#current = Math.min(codes.length, this.#nodes.length - 1);
    this.#game = null;
    this.#draw();
    if (this.#current < codes.length) {
      setNotice(`This tree does not have the whole line of the address. It stops before ${codes[this.#current]}.`);
    } else if (game !== undefined && !(await this.#loadGame(game, ply))) {
      setNotice("This line no longer has the game of the address.");
    }
    return this.#place;
  }

  /**
   * Returns whether this line has the game. With no ply, it opens at the line's position.
   * @param {number} index @param {number} [ply]
   */
  async #loadGame(index, ply) {
    const node = this.#node;
    const place = node.top.includes(index) ? TREE.games[index].place : undefined;
    if (place === undefined) return false;
    const positions = await loadPositions(place);
    if (node !== this.#node) return true;
    const wanted = ply ?? positions.findIndex((position) => isSamePosition(position, node.position));
    this.#game = { index, positions, ply: wanted in positions ? wanted : 0 };
    this.#draw();
    return true;
  }

  /** @param {number} index */
  async #openGame(index) {
    await this.#loadGame(index);
    this.#record();
    byId("forward").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  closeGame() {
    if (!this.#game) return;
    this.#game = null;
    this.#draw();
    this.#record();
  }

  /** @returns {Place} */
  get #place() {
    return { codes: this.#codes.slice(0, this.#current), game: this.#game?.index, ply: this.#game?.ply };
  }

  #record() {
    this.#onChange(this.#place);
  }

  /** Goes to a position of the game, or else of the line. @param {number} index */
  #goTo(index, isOneForward = false) {
    if (this.#game) this.#game.ply = Math.max(0, Math.min(index, this.#game.positions.length - 1));
    else this.#current = Math.max(0, Math.min(index, this.#nodes.length - 1));
    this.#draw(isOneForward);
    this.#record();
  }

  first() {
    this.#goTo(0);
  }

  last() {
    this.#goTo(Infinity);
  }

  back() {
    this.#goTo((this.#game?.ply ?? this.#current) - 1);
  }

  forward() {
    if (!this.#game) this.#play(this.#node.branches[this.#marked]);
    else if (this.#game.ply + 1 in this.#game.positions) this.#goTo(this.#game.ply + 1, true);
  }

  /** @param {Branch | undefined} branch */
  #play(branch) {
    if (!branch) return;
    if (this.#codes[this.#current] !== branch.code) {
      this.#nodes = [...this.#nodes.slice(0, this.#current + 1), nodeAfter(this.#node, branch)];
    }
    this.#goTo(this.#current + 1, true);
  }

  /** @param {number} by */
  markNext(by) {
    const count = this.#node.branches.length;
    if (count > 0 && !this.#game) this.#mark((this.#marked + by + count) % count);
  }

  flip() {
    this.#bottom = other(this.#bottom);
    this.#drawBoard();
  }

  /** @param {number} index */
  #mark(index, isOneForward = false) {
    this.#marked = index;
    choose(byId("moves"), byId("moves").querySelectorAll("button")[index]);
    this.#drawBoard(isOneForward);
  }

  #drawBoard(isOneForward = false) {
    const game = this.#game;
    const branches = game ? [] : this.#node.branches;
    const position = game ? game.positions[game.ply] : this.#node.position;
    const picture = { position, bottom: this.#bottom, arrows: branches.slice(this.#marked, this.#marked + 1) };
    // Of several promotions, the most played comes first.
    const onMove = (/** @type {Move[]} */ [first]) => this.#play(branches.find(({ move }) => move === first));
    const offer = game ? null : { picture, moves: branches.map(({ move }) => move), onMove };
    if (isOneForward) this.#board.slideTo(picture, offer);
    else this.#board.show(picture, offer);
    byId("board").setAttribute(
      "aria-label",
      position.move ? `The position after ${position.move.san}` : "The first position",
    );
  }

  #draw(isOneForward = false) {
    const [game, node] = [this.#game, this.#node];
    const goTo = (/** @type {number} */ index) => this.#goTo(index);
    setNotice("");
    byId("panel").hidden = game !== null;
    byId("game").hidden = game === null;
    if (game) {
      byId("about").replaceChildren(gameRow(TREE.games[game.index]));
      drawLine(byId("score"), "Start", game.positions, game.ply, goTo);
      this.#drawBoard(isOneForward);
    } else {
      drawLine(
        byId("line"),
        TREE.lead || "Start",
        this.#nodes.map(({ position }) => position),
        this.#current,
        goTo,
      );
      drawBranches(
        node,
        (branch) => this.#play(branch),
        (pointed) => pointed === this.#marked || this.#mark(pointed),
      );
      drawGames(node, (index) => this.#openGame(index));
      // After going back, the move that was taken back is the one to play again.
      const again = this.#codes[this.#current];
      this.#mark(
        Math.max(
          0,
          node.branches.findIndex(({ code }) => code === again),
        ),
        isOneForward,
      );
    }
    for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", (game?.ply ?? this.#current) === 0);
    byId("forward").toggleAttribute(
      "disabled",
      game ? game.ply + 1 === game.positions.length : node.branches.length === 0,
    );
  }
}
