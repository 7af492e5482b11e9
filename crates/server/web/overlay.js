// Draws what a move would do, over the board.

import { shape } from "./dom.js";

/** @import { Happening } from "protocol" */
/** @import { Art, Point } from "./art.js" */

const HEAD = 0.34;

export class Overlay {
  #art;

  /**
   * @param {Art} art
   * @param {"preview" | "hint"} style
   */
  constructor(art, style) {
    this.#art = art;
    const viewBox = `0 0 ${art.look.files} ${art.look.ranks}`;
    this.element = shape("svg", { class: `overlay ${style}`, viewBox, "aria-hidden": "true" });
  }

  /**
   * @param {Happening[]} events
   * @param {boolean} arrows Point out even a move that goes straight and alone.
   */
  draw(events, arrows = false) {
    const movers = events.filter((event) => "from" in event).length;
    /** @type {Map<string, string>} */
    const arrivals = new Map();
    /** @type {SVGElement[]} */
    const signs = [];
    let lastSquare = "";
    for (const event of events) {
      if ("from" in event) {
        const path = "path" in event ? event.path : [];
        if (arrows || movers > 1 || path.length > 0) signs.push(...this.#arrow([event.from, ...path, event.to]));
        if (!arrows) arrivals.set(event.to, event.piece);
        lastSquare ||= event.to;
      } else if (event.type === "placed" || event.type === "transformed") {
        arrivals.set(event.at, event.piece);
        if (arrows) signs.push(this.#ring(event.at));
        lastSquare ||= event.at;
      } else if (event.type === "scored" && lastSquare) {
        signs.push(this.#label(lastSquare, `+${event.points} ${this.#art.look.sides[event.side]}`));
      } else if ("at" in event) {
        arrivals.delete(event.at);
        signs.push(this.#cross(event.at));
      }
    }
    const ghosts = [...arrivals].map(([square, key]) => {
      const [x, y] = this.#art.point(square);
      return shape("image", { href: this.#art.url(key), x, y, width: 1, height: 1 });
    });
    this.element.replaceChildren(...ghosts, ...signs);
  }

  /**
   * @param {string} square
   * @returns {Point}
   */
  #centre(square) {
    const [x, y] = this.#art.point(square);
    return [x + 0.5, y + 0.5];
  }

  /** @param {string[]} squares */
  #arrow(squares) {
    const points = squares.map((square) => this.#centre(square));
    const [[x0, y0], [x, y]] = points.slice(-2);
    const length = Math.hypot(x - x0, y - y0);
    if (length === 0) return [this.#ring(squares[0])];
    const [dx, dy] = [(HEAD * (x - x0)) / length, (HEAD * (y - y0)) / length];
    const [baseX, baseY] = [x - 1.3 * dx, y - 1.3 * dy];
    const head = [x - 0.3 * dx, y - 0.3 * dy, baseX - 0.6 * dy, baseY + 0.6 * dx, baseX + 0.6 * dy, baseY - 0.6 * dx];
    const arrow = shape("g", { class: "arrow" });
    arrow.append(
      shape("polyline", { points: [...points.slice(0, -1), [baseX, baseY]].join(" ") }),
      shape("polygon", { points: head.join(" ") }),
    );
    return [arrow];
  }

  /** @param {string} square */
  #ring(square) {
    const [cx, cy] = this.#centre(square);
    return shape("circle", { class: "ring", cx, cy, r: 0.44 });
  }

  /** @param {string} square */
  #cross(square) {
    const [x, y] = this.#art.point(square);
    const cross = shape("g", { class: "cross", transform: `translate(${x + 0.78} ${y + 0.22})` });
    cross.append(shape("circle", { r: 0.19 }), shape("path", { d: "M-.08-.08.08.08M-.08.08.08-.08" }));
    return cross;
  }

  /**
   * @param {string} square
   * @param {string} text
   */
  #label(square, text) {
    const [x, y] = this.#centre(square);
    const label = shape("text", { x: 100 * x, y: 100 * y + 44, transform: "scale(0.01)" });
    label.textContent = text;
    return label;
  }
}
