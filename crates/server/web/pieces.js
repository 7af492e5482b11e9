// The pieces on a board. Each keeps its element, and moves by transform.

import { element, wantsMotion } from "./dom.js";
import { applyEvents } from "./frames.js";

/** @import { Happening } from "protocol" */
/** @import { Art, Point } from "./art.js" */
/** @typedef {{ image: HTMLImageElement, key: string, at: Point }} Sprite */

const MOVE_MS = 200;
const LEG_MS = 110;
const LONGEST_MOVE_MS = 1100;
const EFFECT_MS = 320;

/** @param {Point} point */
function offset([column, row]) {
  return `${100 * column}% ${100 * row}%`;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export class Pieces {
  element = element("div", { class: "pieces", "aria-hidden": "true" });
  #art;
  #homeOf;
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();

  /**
   * @param {Art} art
   * @param {(key: string) => DOMRect} homeOf Where a captured piece goes.
   */
  constructor(art, homeOf) {
    this.#art = art;
    this.#homeOf = homeOf;
  }

  /**
   * Shows a board at once. Pieces that are already right are left alone, even in mid-flight.
   * @param {Map<string, string>} board
   */
  show(board) {
    for (const [square, sprite] of this.#sprites) {
      if (board.has(square)) continue;
      sprite.image.remove();
      this.#sprites.delete(square);
    }
    for (const [square, key] of board) {
      const sprite = this.#sprites.get(square) ?? this.#create(key, square);
      this.#sprites.set(square, sprite);
      this.#dress(sprite, key);
      this.#put(sprite, square);
      sprite.image.classList.remove("doomed", "fading", "lifted");
    }
  }

  /**
   * Shows a piece on another square, part of the way through its move.
   * @param {string} square
   * @param {string} shownOn
   * @param {boolean} glide
   */
  hold(square, shownOn, glide) {
    const sprite = this.#sprites.get(square);
    if (!sprite) return;
    const from = sprite.at;
    this.#put(sprite, shownOn);
    if (glide) this.#travel(sprite, [from, sprite.at]);
  }

  /**
   * Gives a style to just the pieces on these squares.
   * @param {"doomed" | "fading" | "lifted"} style
   * @param {string[]} squares
   */
  mark(style, squares) {
    for (const [square, { image }] of this.#sprites) image.classList.toggle(style, squares.includes(square));
  }

  /** @param {Happening[]} events */
  play(events) {
    const duration = Math.max(0, ...events.map((event) => this.#duration(this.#route(event))));
    const victims = events.filter((event) => event.type === "captured").length;
    let taken = 0;
    applyEvents(
      this.#sprites,
      events,
      (event, found) => {
        const square = "to" in event ? event.to : event.at;
        const sprite = found ?? this.#create(event.piece, square);
        if ("from" in event) this.#move(sprite, event, duration);
        else this.#appear(sprite, event, duration);
        return sprite;
      },
      (event, sprite) => {
        if (event.type === "captured") this.#carryOff(sprite, (0.8 * duration * ++taken) / victims);
        else sprite.image.remove();
      },
    );
  }

  /**
   * @param {Happening} event
   * @returns {Point[]} From where the piece is shown now, which a drag or an earlier leg may have changed.
   */
  #route(event) {
    if (!("from" in event)) return [];
    const squares = [event.from, ...("path" in event ? event.path : []), event.to];
    const points = squares.map((square) => this.#art.point(square));
    const shown = this.#sprites.get(event.from)?.at ?? points[0];
    return distance(shown, points[0]) === 0 ? points : [shown, points[points.length - 1]];
  }

  /** @param {Point[]} route */
  #duration(route) {
    if (route.every((point) => distance(point, route[0]) === 0)) return 0;
    return Math.min(MOVE_MS + LEG_MS * (route.length - 2), LONGEST_MOVE_MS);
  }

  /**
   * @param {Sprite} sprite
   * @param {Extract<Happening, { from: string }>} event
   * @param {number} duration
   */
  #move(sprite, event, duration) {
    const route = this.#route(event);
    this.#put(sprite, event.to);
    this.#dress(sprite, event.piece);
    this.#travel(sprite, route, duration);
  }

  /**
   * @param {Sprite} sprite
   * @param {Point[]} route
   * @param {number} duration
   */
  #travel(sprite, route, duration = MOVE_MS) {
    let total = 0;
    const lengths = route.map((point, index) => (total += distance(point, route[Math.max(0, index - 1)])));
    if (total === 0) return;
    const frames = route.map((point, index) => ({
      translate: offset(point),
      offset: lengths[index] / total,
      zIndex: 3,
    }));
    this.#animate(sprite, frames, { duration, easing: "ease-in-out" });
  }

  /**
   * @param {Sprite} sprite
   * @param {Extract<Happening, { piece: string }>} event
   * @param {number} delay
   */
  #appear(sprite, event, delay) {
    const frames =
      event.type === "transformed"
        ? [{ transform: "scaleX(0.1)" }, { transform: "none" }]
        : [{ transform: "scale(1.4)", opacity: 0 }, {}];
    this.#dress(sprite, event.piece);
    const fill = event.type === "transformed" ? "none" : "backwards";
    this.#animate(sprite, frames, { duration: MOVE_MS, delay, fill, easing: "ease-out" });
  }

  /**
   * @param {Sprite} sprite
   * @param {number} delay
   */
  #carryOff(sprite, delay) {
    const { image } = sprite;
    const [from, to] = [image.getBoundingClientRect(), this.#homeOf(sprite.key)];
    const [dx, dy] = [to.x - from.x - (from.width - to.height) / 2, to.y - from.y - (from.height - to.height) / 2];
    const end = { transform: `translate(${dx}px, ${dy}px) scale(${to.height / from.height})`, opacity: 0.2 };
    image.classList.add("leaving");
    const flight = this.#animate(sprite, [{}, end], { duration: EFFECT_MS, delay, easing: "ease-in" });
    if (flight) flight.onfinish = () => image.remove();
    else image.remove();
  }

  /**
   * @param {Sprite} sprite
   * @param {Keyframe[]} frames
   * @param {KeyframeAnimationOptions} options
   */
  #animate(sprite, frames, options) {
    return wantsMotion() ? sprite.image.animate(frames, options) : undefined;
  }

  /**
   * @param {string} key
   * @param {string} square
   * @returns {Sprite}
   */
  #create(key, square) {
    const sprite = { image: this.#art.image(key), key, at: this.#art.point(square) };
    this.#put(sprite, square);
    this.element.append(sprite.image);
    return sprite;
  }

  /**
   * @param {Sprite} sprite
   * @param {string} key
   */
  #dress(sprite, key) {
    if (sprite.key !== key) sprite.image.src = this.#art.url(key);
    sprite.key = key;
  }

  /**
   * @param {Sprite} sprite
   * @param {string} square
   */
  #put(sprite, square) {
    sprite.at = this.#art.point(square);
    sprite.image.style.translate = offset(sprite.at);
  }
}
