// A game's pictures, names and geometry, as seen from one side.

import { element } from "./dom.js";

/** @import { Colour, Look } from "protocol" */
/** @typedef {[number, number]} Point Columns from the left and rows from the top. */

export const WALL = "*";

/**
 * Pictures are shown as images, where nothing in them can run.
 * @param {string} svg
 */
function imageUrl(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export class Art {
  #pieces;
  #urls;

  /**
   * @param {Look} look
   * @param {boolean} flipped
   */
  constructor(look, flipped) {
    this.look = look;
    this.flipped = flipped;
    this.boardUrl = imageUrl(look.board);
    this.#pieces = new Map(look.pieces.map((piece) => [piece.key, piece]));
    this.#urls = new Map(look.pieces.map((piece) => [piece.key, imageUrl(piece.picture)]));
    this.#urls.set(WALL, imageUrl(look.wall));
  }

  /** @param {string} key */
  piece(key) {
    return this.#pieces.get(key);
  }

  /** @param {string} key */
  url(key) {
    return this.#urls.get(key) ?? "";
  }

  /** @param {string} key */
  image(key) {
    return element("img", { src: this.url(key), alt: "", draggable: "false" });
  }

  /** @param {string} key */
  label(key) {
    const piece = this.piece(key);
    return piece ? `${this.look.sides[piece.side]} ${piece.name}` : "Wall";
  }

  /** @returns {[Colour, Colour]} The far side, then the near one. */
  get sides() {
    return this.flipped ? ["white", "black"] : ["black", "white"];
  }

  /**
   * @param {string} square
   * @returns {Point}
   */
  point(square) {
    const { files, ranks, firstRank } = this.look;
    const file = square.charCodeAt(0) - 97;
    const rank = Number(square.slice(1)) - firstRank;
    return this.flipped ? [files - 1 - file, rank] : [file, ranks - 1 - rank];
  }

  /**
   * @param {Point} point
   * @returns {string | undefined}
   */
  square([column, row]) {
    const { files, ranks, firstRank } = this.look;
    if (column < 0 || column >= files || row < 0 || row >= ranks) return undefined;
    const [file, rank] = this.flipped ? [files - 1 - column, row] : [column, ranks - 1 - row];
    return String.fromCharCode(97 + file) + (rank + firstRank);
  }
}
