// The designer's live board, where moves can be tried and pieces placed. The server keeps nothing of it.

import { call } from "./api.js";
import { button, messageOf } from "./dom.js";
import { firstFrame } from "./frames.js";
import { Mover } from "./mover.js";
import { Placer } from "./placer.js";
import { Table } from "./table.js";

/** @import { Attempt, Design, Happening, Tried } from "protocol" */
/** @import { Art } from "./art.js" */

export class Sandbox {
  placing = false;
  #mover;
  #placer;
  #start;
  /** @type {Map<string, string> | undefined} The pieces placed since the last text that had no fault. */
  #placed;

  /**
   * @param {HTMLElement} container
   * @param {Design} design
   * @param {Art} art
   * @param {Tried} start
   * @param {(board: Map<string, string>) => void} onPlace
   */
  constructor(container, design, art, start, onPlace) {
    /** The last text that had no fault. */
    this.design = design;
    this.tried = start;
    this.#start = start;
    /** @type {Table} */
    this.table = new Table(container, art, firstFrame(start.position), () =>
      this.placing ? this.#placer : this.#mover,
    );
    this.#placer = new Placer(this.table, (board) => {
      this.#placed = board;
      onPlace(board);
    });
    this.#mover = new Mover(this.table, {
      onMove: ({ move, wall }) => this.#play(move.move, wall, move.events),
      explain: async (move) => {
        await this.#try({ move });
        return "That move is entered with other clicks.";
      },
      onIdle: (buttons) => this.#prompt(buttons),
    });
  }

  /**
   * @param {Design} design
   * @param {Art} art
   * @param {Tried} start
   */
  load(design, art, start) {
    this.design = design;
    this.#start = start;
    this.#placed = undefined;
    this.table.art = art;
    this.#show(start, []);
  }

  /** @param {boolean} placing */
  setPlacing(placing) {
    this.placing = placing;
    this.#placer.close();
    this.#show(this.#start, []);
  }

  /**
   * @param {Partial<Attempt>} more
   * @returns {Promise<Tried>}
   */
  #try(more) {
    return call("/api/designs/try", { design: this.design, moves: this.tried.moves, ...more });
  }

  /**
   * @param {string} move
   * @param {string | undefined} wall
   * @param {Happening[]} events
   */
  async #play(move, wall, events) {
    const before = this.tried;
    try {
      const after = await this.#try({ move, wall });
      if (before === this.tried) this.#show(after, events);
    } catch (error) {
      this.#show(this.tried, []);
      this.#mover.remark(messageOf(error), "warning");
    }
  }

  /**
   * @param {Tried} tried
   * @param {Happening[]} last
   */
  #show(tried, last) {
    this.tried = tried;
    const frame = firstFrame(tried.position);
    const playing = !tried.result && !this.placing && !this.#placed;
    this.table.show({ ...frame, board: this.#placed ?? frame.board, last }, { playing });
    this.#mover.offer(playing ? tried.legal : null);
    if (this.placing) this.#placer.open();
  }

  /** @param {HTMLElement[]} buttons */
  #prompt(buttons) {
    if (this.#placed) return this.table.say("Moves can be tried once the position has no fault.");
    const { result, fault, position } = this.tried;
    const isStart = this.tried === this.#start;
    const restart = isStart ? [] : [button("Start again", () => this.#show(this.#start, []))];
    const turn = `${this.table.art.look.sides[position.status.turn]} to move.${isStart ? " Try it here." : ""}`;
    this.table.say(result?.text ?? messageOf(fault ?? turn), {
      tone: result ? "result" : "plain",
      buttons: [...buttons, ...restart],
    });
  }
}
