// Lets a designer set the start position by hand.

import { WALL } from "./art.js";
import { element } from "./dom.js";

/** @import { Handler, Place } from "./pointer.js" */
/** @import { Table } from "./table.js" */

const ERASER = "";

/** @implements {Handler} */
export class Placer {
  #table;
  #onChange;
  #palette = element("div", { class: "palette", role: "group", "aria-label": "Pieces to place" });
  /** @type {string | undefined} What a tap puts down. */
  #brush;
  /** @type {Place | undefined} */
  #lifted;

  /**
   * @param {Table} table
   * @param {(board: Map<string, string>) => void} onChange
   */
  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
  }

  open() {
    const { art, container } = this.#table;
    const keys = art.sides.toReversed().flatMap((side) => art.look.pieces.filter((piece) => piece.side === side));
    const piles = [...keys.map((piece) => piece.key), WALL, ERASER].map((key) => {
      const label = key === ERASER ? "Remove" : art.label(key);
      const attributes = { type: "button", class: "pile", "data-hand": key, title: label, "aria-label": label };
      return element("button", attributes, key === ERASER ? "✕" : art.image(key));
    });
    this.#palette.replaceChildren(...piles);
    container.append(this.#palette);
    this.#table.say("Pick a piece and click squares, or drag pieces on and off.", { tone: "turn" });
    this.#render();
  }

  close() {
    this.#palette.remove();
  }

  press() {
    return false;
  }

  hover() {}

  cancel() {
    this.#lifted = undefined;
    this.#render();
  }

  /** @param {Place} place */
  lift(place) {
    const key = this.#pieceAt(place);
    if (!key) return undefined;
    this.#lifted = place;
    if (typeof place === "string") this.#table.board.pieces.mark("lifted", [place]);
    return key;
  }

  /** @param {string | undefined} square */
  drop(square) {
    const from = this.#lifted;
    this.#lifted = undefined;
    if (from === undefined) return;
    const key = this.#pieceAt(from);
    if (typeof from === "string") this.#table.frame.board.delete(from);
    this.#put(square, key);
  }

  /** @param {Place} place */
  tap(place) {
    if (typeof place !== "string") {
      this.#brush = place.hand;
      this.#render();
    } else if (this.#brush !== undefined) {
      this.#put(place, this.#pieceAt(place) === this.#brush ? ERASER : this.#brush);
    }
  }

  /** @param {Place} place */
  #pieceAt(place) {
    return typeof place === "string" ? this.#table.frame.board.get(place) : place.hand;
  }

  /**
   * @param {string | undefined} square
   * @param {string | undefined} key
   */
  #put(square, key) {
    const { frame, art } = this.#table;
    if (square && key && !art.look.holes.includes(square)) frame.board.set(square, key);
    else if (square) frame.board.delete(square);
    this.#render();
    this.#onChange(frame.board);
  }

  #render() {
    const { board, frame } = this.#table;
    board.pieces.show(frame.board);
    board.light(frame, { picked: [], targets: new Map(), movable: new Set(frame.board.keys()) });
    for (const pile of this.#palette.querySelectorAll("button")) {
      pile.ariaPressed = String(pile.dataset.hand === this.#brush);
    }
  }
}
