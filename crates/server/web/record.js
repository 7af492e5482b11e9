// A game's record, the frame after each entry, and the list that shows them.

import { die } from "./bar.js";
import { button, element } from "./dom.js";
import { firstFrame, isRoll, nextFrame } from "./frames.js";

/** @import { Played, Snapshot } from "protocol" */

export class GameRecord {
  /** @type {Played[]} */
  entries = [];
  #list;
  #onChoose;
  /** @type {HTMLElement[]} */
  #items = [];

  /**
   * @param {Snapshot} start
   * @param {HTMLElement} list
   * @param {(index: number) => void} onChoose Gets the index of a frame.
   */
  constructor(start, list, onChoose) {
    this.frames = [firstFrame(start)];
    this.#list = list;
    this.#onChoose = onChoose;
    list.replaceChildren();
  }

  get end() {
    return this.entries.length;
  }

  /**
   * @param {number} keep
   * @param {Played[]} added
   */
  update(keep, added) {
    this.entries.length = keep;
    this.frames.length = keep + 1;
    for (const item of this.#items.splice(keep)) item.remove();
    while (this.#list.lastElementChild?.querySelector("button, .die") === null) this.#list.lastElementChild.remove();
    for (const played of added) {
      this.#append(played);
      this.frames.push(nextFrame(this.frames[this.end], played));
      this.entries.push(played);
    }
  }

  /**
   * The frame that a viewer stops at, which is never one that waits for a roll.
   * @param {number} index
   */
  settled(index) {
    return isRoll(this.entries[index]) ? index + 1 : Math.min(index, this.end);
  }

  /**
   * The frame one move earlier.
   * @param {number} index
   */
  before(index) {
    return this.settled(Math.max(0, index - (isRoll(this.entries[index - 1]) ? 2 : 1)));
  }

  /**
   * An entry with its move number, such as `3… Nf6`.
   * @param {number} index
   */
  label(index) {
    const { number, turn } = this.frames[index].status;
    return `${number}${turn === "white" ? "." : "…"} ${this.entries[index].san}`;
  }

  /** @param {number} frame */
  highlight(frame) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.#items[frame - (isRoll(this.entries[frame - 1]) ? 2 : 1)];
    item?.setAttribute("aria-current", "true");
    this.#list.scrollTop = item ? item.offsetTop - this.#list.clientHeight / 2 : 0;
  }

  /** @param {Played} played */
  #append(played) {
    const index = this.end;
    const { number, turn } = this.frames[index].status;
    let row = this.#list.lastElementChild;
    if (row?.firstElementChild?.textContent !== String(number)) {
      const cells = [element("span", {}, String(number)), element("div"), element("div")];
      row = this.#list.appendChild(element("li", {}, ...cells));
    }
    const [first] = played.events;
    const item =
      first?.type === "rolled" ? die(first.face) : button(played.san, () => this.#onChoose(this.settled(index + 1)));
    row.children[turn === "white" ? 1 : 2].append(item);
    this.#items.push(item);
  }
}
