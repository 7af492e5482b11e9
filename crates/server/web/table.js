// A board between its two bars, with the line that speaks to the player.

import { Bar } from "./bar.js";
import { Board } from "./board.js";
import { element } from "./dom.js";
import { Pointer } from "./pointer.js";

/** @import { Colour, Happening } from "protocol" */
/** @import { Art } from "./art.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Handler } from "./pointer.js" */

export class Table {
  /** @type {Board} */
  board;
  /** @type {Record<Colour, Bar>} */
  bars;
  #words = element("p", { role: "status" });
  #buttons = element("div", { class: "buttons" });
  #prompt = element("div", { class: "prompt" }, this.#words, this.#buttons);

  /**
   * @param {HTMLElement} container
   * @param {Art} art
   * @param {Frame} frame
   * @param {() => Handler} handler
   */
  constructor(container, art, frame, handler) {
    this.container = container;
    this.frame = frame;
    [this.board, this.bars] = this.#build(art);
    new Pointer(container, () => this.board, handler);
  }

  get art() {
    return this.board.art;
  }

  /** Starts with an empty board, which `show` fills. */
  set art(art) {
    [this.board, this.bars] = this.#build(art);
  }

  /**
   * @param {Art} art
   * @returns {[Board, Record<Colour, Bar>]}
   */
  #build(art) {
    const bars = { white: new Bar(art, "white"), black: new Bar(art, "black") };
    const board = new Board(art, (key) => bars[art.piece(key)?.side === "white" ? "black" : "white"].home());
    const [far, near] = art.sides;
    this.container.style.setProperty("--files", String(art.look.files));
    this.container.style.setProperty("--ranks", String(art.look.ranks));
    this.container.replaceChildren(bars[far].element, board.element, bars[near].element, this.#prompt);
    return [board, bars];
  }

  /**
   * @param {Frame} frame
   * @param {{ playing: boolean, events?: Happening[] }} how `events` lead from what is shown now to the frame.
   */
  show(frame, { playing, events = [] }) {
    this.frame = frame;
    this.board.pieces.play(events);
    this.board.pieces.show(frame.board);
    this.board.hint.draw([]);
    this.board.preview.draw([]);
    for (const bar of Object.values(this.bars)) bar.show(frame, playing);
  }

  /**
   * @param {string} text
   * @param {{ tone?: "plain" | "turn" | "warning" | "result", buttons?: HTMLElement[] }} [how]
   */
  say(text, { tone = "plain", buttons = [] } = {}) {
    if (this.#words.textContent !== text) this.#words.textContent = text;
    this.#prompt.dataset.tone = tone;
    this.#buttons.replaceChildren(...buttons);
  }
}
