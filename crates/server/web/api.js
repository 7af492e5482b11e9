// Talks to the server.

/** @import { Reply, Request } from "protocol" */

/**
 * Posts JSON, or gets it if there is no body. A refusal is thrown with the server's words.
 * @template Answer
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Answer>}
 */
export async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body === undefined ? {} : post).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(location.origin.replace(/^http/, "ws") + path);
}

const LONGEST_RETRY_MS = 2000;

/** The line to one game, which mends itself. */
export class Connection {
  /** @type {string | undefined} */
  token;
  #path;
  #listener;
  #socket;
  #retry = 0;
  #nextId = 0;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();

  /**
   * @param {string} game
   * @param {{ onNews: (news: Reply) => void, onLost: () => void }} listener
   */
  constructor(game, listener) {
    this.#path = `/api/games/${game}/socket`;
    this.#listener = listener;
    this.#socket = this.#open();
  }

  #open() {
    const socket = openSocket(this.#path);
    socket.onmessage = (event) => {
      const { id, ...reply } = JSON.parse(event.data);
      if (reply.type === "state") this.#retry = 0;
      (this.#waiting.get(id) ?? this.#listener.onNews)(reply);
      this.#waiting.delete(id);
    };
    socket.onclose = () => {
      for (const settle of this.#waiting.values()) {
        settle({ type: "error", code: "internal", message: "The connection was lost." });
      }
      this.#waiting.clear();
      this.#listener.onLost();
      this.#retry = Math.min(2 * this.#retry + 100, LONGEST_RETRY_MS);
      setTimeout(() => (this.#socket = this.#open()), this.#retry);
    };
    return socket;
  }

  /**
   * @template {Reply["type"]} Type
   * @param {Request} request
   * @param {Type} expected
   * @returns {Promise<Extract<Reply, { type: Type }>>}
   */
  async ask(request, expected) {
    if (this.#socket.readyState !== WebSocket.OPEN) throw new Error("Not connected: trying again.");
    const id = this.#nextId++;
    this.#socket.send(JSON.stringify({ ...request, id, token: this.token }));
    /** @type {Reply} */
    const reply = await new Promise((settle) => this.#waiting.set(id, settle));
    if (reply.type === "error") throw new Error(reply.message, { cause: reply.code });
    if (reply.type !== expected) throw new Error("Unexpected reply.");
    return /** @type {Extract<Reply, { type: Type }>} */ (reply);
  }
}
