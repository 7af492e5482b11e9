// The connection to one game, which mends itself.

import { LOST, refusal } from "./api.js";
import { Line } from "./line.js";

/** @import { Reply, Request } from "protocol" */

const LONGEST_RETRY_MS = 2000;
/** How long a line may take to open, or to give a sign of life. */
const PATIENCE_MS = 4000;

export class Connection {
  /** @type {string | undefined} */
  token;
  #path;
  #listener;
  #line;
  #retry = 0;
  #nextId = 0;
  /** @type {Map<number, (reply: Reply | undefined) => void>} */
  #waiting = new Map();

  /**
   * @param {string} game
   * @param {{ onNews: (news: Reply) => void, onLost: () => void }} listener
   */
  constructor(game, listener) {
    this.#path = `/api/games/${game}/socket`;
    this.#listener = listener;
    this.#line = this.#open();
  }

  /**
   * A refusal is thrown.
   * @template {Reply["type"]} Type
   * @param {Request} request
   * @param {Type} expected
   * @returns {Promise<Extract<Reply, { type: Type }>>}
   */
  async ask(request, expected) {
    if (!this.#line.isOpen) throw new Error("Not connected: trying again.", { cause: LOST });
    const id = this.#nextId++;
    this.#line.send(JSON.stringify({ ...request, id, token: this.token }));
    /** @type {Reply | undefined} */
    const reply = await new Promise((settle) => this.#waiting.set(id, settle));
    if (!reply) throw new Error("The connection was lost.", { cause: LOST });
    if (reply.type === "error") throw refusal(reply);
    if (reply.type !== expected) throw new Error("Unexpected reply.");
    return /** @type {Extract<Reply, { type: Type }>} */ (reply);
  }

  /** Hangs up, so that the whole game is sent again after a pause. */
  restart() {
    if (!this.#line.isOpen) return;
    this.#line.close();
    this.#lose(LONGEST_RETRY_MS);
  }

  /** @returns {Line<Reply & { id?: number }>} */
  #open() {
    return new Line(this.#path, PATIENCE_MS, { onNews: (news) => this.#receive(news), onLost: () => this.#lose() });
  }

  /** @param {Reply & { id?: number }} message */
  #receive({ id = -1, ...reply }) {
    if (reply.type === "state") this.#retry = 0;
    (this.#waiting.get(id) ?? this.#listener.onNews)(reply);
    this.#waiting.delete(id);
  }

  #lose(pause = Math.min(2 * this.#retry + 100, LONGEST_RETRY_MS)) {
    for (const settle of this.#waiting.values()) settle(undefined);
    this.#waiting.clear();
    this.#listener.onLost();
    this.#retry = pause;
    setTimeout(() => (this.#line = this.#open()), pause);
  }
}
