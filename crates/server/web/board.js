// The board: its picture, its squares and what is lit on them. It knows no rules and takes no decisions.

import { element } from "./dom.js";
import { Overlay } from "./overlay.js";
import { Pieces } from "./pieces.js";

/** @import { Art } from "./art.js" */
/** @import { Target } from "./entry.js" */
/** @import { Frame } from "./frames.js" */

const TARGET_WORDS = { quiet: "move here", capture: "capture", special: "move with effects", wall: "wall here" };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} cell
 * @param {string} name
 * @param {string | undefined} value
 */
function setAttribute(cell, name, value) {
  if (value === undefined) cell.removeAttribute(name);
  else if (cell.getAttribute(name) !== value) cell.setAttribute(name, value);
}

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #grid = element("div", { class: "squares", role: "grid", "aria-label": "Board" });
  #cursor;

  /**
   * @param {Art} art
   * @param {(key: string) => DOMRect} homeOf Where a captured piece goes.
   */
  constructor(art, homeOf) {
    this.art = art;
    this.pieces = new Pieces(art, homeOf);
    this.preview = new Overlay(art, "preview");
    this.hint = new Overlay(art, "hint");
    const { files, ranks } = art.look;
    for (let row = 0; row < ranks; row++) {
      const line = this.#grid.appendChild(element("div", { role: "row" }));
      for (let column = 0; column < files; column++) {
        const square = art.square([column, row]) ?? "";
        const cell = element("div", { role: "gridcell", tabindex: "-1", "data-square": square });
        this.#cells.set(square, line.appendChild(cell));
      }
    }
    this.#cursor = art.square([0, ranks - 1]) ?? "";
    this.cell(this.#cursor)?.setAttribute("tabindex", "0");
    this.#grid.addEventListener("keydown", (event) => this.#steer(event));
    const picture = element("img", { class: "board-picture", src: art.boardUrl, alt: "", draggable: "false" });
    const layers = [picture, this.#grid, this.pieces.element, this.hint.element, this.preview.element];
    this.element = element("div", { class: "board" }, ...layers);
  }

  /** @param {string} square */
  cell(square) {
    return this.#cells.get(square);
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  squareAt({ clientX, clientY }) {
    const box = this.#grid.getBoundingClientRect();
    const column = Math.floor(((clientX - box.x) / box.width) * this.art.look.files);
    const row = Math.floor(((clientY - box.y) / box.height) * this.art.look.ranks);
    return this.art.square([column, row]);
  }

  /** @param {string} square */
  focus(square) {
    this.cell(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.cell(square)?.setAttribute("tabindex", "0");
    this.cell(square)?.focus();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const step = ARROWS[event.key];
    const from = event.target instanceof HTMLElement && event.target.dataset.square;
    if (!step || !from) return;
    event.preventDefault();
    const [column, row] = this.art.point(from);
    this.focus(this.art.square([column + step[0], row + step[1]]) ?? from);
  }

  /**
   * @param {Frame} frame
   * @param {{ picked: string[], targets: Map<string, Target>, movable: Set<string> }} lights
   */
  light(frame, { picked, targets, movable }) {
    const { holes, marks } = this.art.look;
    const last = new Set(
      frame.last.flatMap((event) => {
        if ("from" in event) return [event.from, event.to];
        return event.type === "placed" ? [event.at] : [];
      }),
    );
    for (const [square, cell] of this.#cells) {
      const piece = frame.board.get(square);
      const target = targets.get(square);
      const inCheck = frame.status.check.includes(square);
      const styles = {
        last: last.has(square),
        check: inCheck,
        occupied: piece !== undefined,
        movable: movable.has(square),
        shortcut: target?.shortcut,
      };
      const words = [
        square,
        piece ? this.art.label(piece) : holes.includes(square) ? "no square" : "empty",
        marks[square],
        inCheck && "in check",
        target && TARGET_WORDS[target.kind],
      ];
      const classes = Object.entries(styles).flatMap(([style, applies]) => (applies ? [style] : []));
      setAttribute(cell, "class", classes.join(" "));
      setAttribute(cell, "data-piece", piece);
      setAttribute(cell, "data-target", target?.kind);
      setAttribute(cell, "aria-selected", picked.includes(square) ? "true" : undefined);
      setAttribute(cell, "aria-label", words.filter(Boolean).join(", "));
    }
  }
}
