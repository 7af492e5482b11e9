// The strip for one side: its name, hand, captures, score and die.

import { element, wantsMotion } from "./dom.js";

/** @import { Colour } from "protocol" */
/** @import { Art } from "./art.js" */
/** @import { Frame } from "./frames.js" */

/** The spots of each face, on a grid of three by three. */
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const spots = SPOTS[face];
  const shown = spots
    ? Array.from({ length: 9 }, (_, index) => element("i", spots.includes(index) ? { class: "spot" } : {}))
    : [element("b", {}, String(face))];
  return element("span", { class: "die", role: "img", "aria-label": `Die: ${face}` }, ...shown);
}

export class Bar {
  #art;
  #side;
  #who = element("span", { class: "who" });
  #hand = element("div", { class: "hand", role: "group" });
  #captured = element("div", { class: "captured", role: "group" });
  #counters = element("div", { class: "counters" });
  #shownDie = "";

  /**
   * @param {Art} art
   * @param {Colour} side
   */
  constructor(art, side) {
    this.#art = art;
    this.#side = side;
    const name = art.look.sides[side];
    const shade = (side === "white") === art.look.darkFirst ? "dark" : "light";
    this.#hand.ariaLabel = `${name}'s hand`;
    this.#captured.ariaLabel = `Captured by ${name}`;
    const player = element("div", { class: "player" }, element("i", { class: shade }), element("b", {}, name));
    player.append(this.#who);
    const parts = [player, this.#hand, this.#captured, this.#counters];
    this.element = element("div", { class: "bar", "data-side": side }, ...parts);
  }

  /** @param {string} text */
  set who(text) {
    this.#who.textContent = text;
  }

  /** Where the pieces that this side captures arrive. */
  home() {
    return (this.#art.look.recycles ? this.#hand : this.#captured).getBoundingClientRect();
  }

  /**
   * @param {Frame} frame
   * @param {boolean} playing
   */
  show({ status, captured }, playing) {
    const { look } = this.#art;
    const side = this.#side;
    const keys = look.pieces.map((piece) => piece.key);
    const isOwn = (/** @type {string} */ key) => this.#art.piece(key)?.side === side;
    const active = playing && status.turn === side;
    this.element.classList.toggle("active", active);

    const held = keys.filter((key) => isOwn(key) && (status.hands[key] || look.supply.includes(key)));
    this.#hand.replaceChildren(...held.map((key) => this.#pile("button", key, status.hands[key])));
    const taken = look.recycles ? [] : keys.filter((key) => !isOwn(key) && captured.has(key));
    this.#captured.replaceChildren(...taken.map((key) => this.#pile("span", key, captured.get(key))));

    const counters = [];
    if (active && status.die !== null) counters.push(this.#die(status.die, `${status.number} ${status.die}`));
    if (status.checksLeft) {
      counters.push(element("span", { class: "counter" }, `Checks to give: ${status.checksLeft[side]}`));
    }
    if (look.hasScores) {
      const points = String(status.scores[side]);
      counters.push(element("span", { class: "score", role: "img", "aria-label": `Score: ${points}` }, points));
    }
    this.#counters.replaceChildren(...counters);
  }

  /** @param {string | undefined} picked */
  light(picked) {
    for (const pile of this.#hand.querySelectorAll("button")) {
      pile.ariaPressed = String(pile.dataset.hand === picked);
    }
  }

  /**
   * @param {number} face
   * @param {string} roll Tells one roll from the next.
   */
  #die(face, roll) {
    const shown = die(face);
    if (roll !== this.#shownDie && wantsMotion()) {
      shown.animate([{ transform: "rotate(-160deg) scale(0.4)" }, {}], { duration: 350, easing: "ease-out" });
    }
    this.#shownDie = roll;
    return shown;
  }

  /**
   * @param {"button" | "span"} tag
   * @param {string} key
   * @param {number | undefined} count
   */
  #pile(tag, key, count) {
    const label = `${this.#art.label(key)}${count ? `, ${count}` : ""}`;
    /** @type {Record<string, string>} */
    const role = tag === "button" ? { type: "button", "data-hand": key } : { role: "img" };
    const pile = element(tag, { class: "pile", title: label, "aria-label": label, ...role }, this.#art.image(key));
    if (count && count > 1) pile.append(element("b", {}, String(count)));
    return pile;
  }
}
