// Turns mouse, touch and keys into taps, drags and hovers on places: squares, and pieces in a hand.

import { isSecondPress } from "./double-click.js";

/** @import { Click } from "protocol" */
/** @import { Board } from "./board.js" */
/** @typedef {Exclude<Click, { answer: string }>} Place */
/**
 * @typedef {object} Handler
 * @property {(place: Place) => boolean} press Says whether the press has done what a tap would.
 * @property {(place: Place) => string | undefined} lift Starts a drag, if there is a piece to name.
 * @property {(square: string | undefined) => void} drop
 * @property {(place: Place) => void} tap
 * @property {(square: string | undefined) => void} hover
 * @property {() => void} cancel
 */

const DRAG_PIXELS = 5;
const SMALLEST_DRAGGED_PIXELS = 40;

/**
 * @param {Event} event
 * @returns {Place | undefined}
 */
function placeOf({ target }) {
  const found = target instanceof Element ? target.closest("[data-square], [data-hand]") : null;
  if (!(found instanceof HTMLElement)) return undefined;
  return found.dataset.square ?? { hand: found.dataset.hand ?? "" };
}

export class Pointer {
  #board;
  #handler;
  /** @type {{ place: Place, x: number, y: number, handled: boolean, dragged?: HTMLElement } | undefined} */
  #press;

  /**
   * @param {HTMLElement} area
   * @param {() => Board} board
   * @param {() => Handler} handler
   */
  constructor(area, board, handler) {
    this.#board = board;
    this.#handler = handler;
    area.addEventListener("pointerdown", (event) => this.#down(event));
    area.addEventListener("pointerleave", () => this.#handler().hover(undefined));
    area.addEventListener("pointermove", (event) => {
      if (!this.#press) this.#handler().hover(this.#board().squareAt(event));
    });
    window.addEventListener("pointermove", (event) => this.#drag(event));
    window.addEventListener("pointerup", (event) => this.#up(event));
    window.addEventListener("pointercancel", () => this.#abandon());
    area.addEventListener("contextmenu", (event) => {
      if (!placeOf(event)) return;
      event.preventDefault();
      this.#abandon();
      this.#handler().cancel();
    });
    area.addEventListener("keydown", (event) => this.#key(event));
    area.addEventListener("click", (event) => {
      // A screen reader clicks without a pointer.
      const place = placeOf(event);
      if (place && event.detail === 0) this.#handler().tap(place);
    });
    area.addEventListener("focusin", (event) => {
      const place = placeOf(event);
      if (typeof place === "string") this.#handler().hover(place);
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const place = placeOf(event);
    if (event.key === "Escape") this.#handler().cancel();
    if (!place || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (!event.repeat) this.#handler().tap(place);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#abandon();
    const place = placeOf(event);
    if (!place || event.button !== 0 || !event.isPrimary) return;
    // Keeps the focus off the squares, so that the arrow keys go on stepping through the moves.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    // The second press of a double click is no tap, but it can still begin a drag.
    const handled = isSecondPress() || this.#handler().press(place);
    this.#press = { place, x: event.clientX, y: event.clientY, handled };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const square = this.#board().squareAt(event);
    if (!press.dragged) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PIXELS) return;
      // A slip of the hand within a square must not turn a click on a target into a drag.
      if (!press.handled && square === press.place) return;
      const key = this.#handler().lift(press.place);
      if (key === undefined) return;
      const { art, element } = this.#board();
      press.dragged = document.body.appendChild(art.image(key));
      press.dragged.className = "dragged";
      press.dragged.style.width = `${Math.max(element.clientWidth / art.look.files, SMALLEST_DRAGGED_PIXELS)}px`;
    }
    press.dragged.style.translate = `${event.clientX}px ${event.clientY}px`;
    this.#handler().hover(square);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press) return;
    this.#press = undefined;
    press.dragged?.remove();
    const square = this.#board().squareAt(event);
    const stayed = typeof press.place !== "string" || square === press.place;
    if (press.dragged) this.#handler().drop(square);
    else if (!press.handled && stayed) this.#handler().tap(press.place);
  }

  #abandon() {
    const dragged = this.#press?.dragged;
    this.#press = undefined;
    dragged?.remove();
    if (dragged) this.#handler().cancel();
  }
}
