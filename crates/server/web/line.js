// A WebSocket that notices when it has died. A browser can take minutes to see that a silent one has.

/** After so long a silence the server is asked for a sign of life. */
const QUIET_MS = 3000;
/** The first news can be a whole game, behind which the sign of life has to wait. */
const FIRST_ANSWER_MS = 30_000;

/** @template News */
export class Line {
  #socket;
  #listener;
  #timer = 0;
  #patience;
  #hasNews = false;

  /**
   * @param {string} path
   * @param {number} patience The milliseconds that it may take to open, or to give a sign of life.
   * @param {{ onNews: (news: News) => void, onLost: () => void }} listener
   */
  constructor(path, patience, listener) {
    this.#patience = patience;
    this.#listener = listener;
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    this.#socket.onopen = () => this.#after(QUIET_MS, () => this.#ping());
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#after(patience, () => this.#lose());
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {string} text */
  send(text) {
    this.#socket.send(text);
  }

  /** The listener hears nothing more. */
  close() {
    clearTimeout(this.#timer);
    this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {News & { type: string }} message */
  #receive(message) {
    this.#after(QUIET_MS, () => this.#ping());
    if (message.type === "pong") return;
    this.#hasNews = true;
    this.#listener.onNews(message);
  }

  #ping() {
    this.send(JSON.stringify({ type: "ping" }));
    this.#after(this.#hasNews ? this.#patience : FIRST_ANSWER_MS, () => this.#lose());
  }

  #lose() {
    this.close();
    this.#listener.onLost();
  }

  /**
   * Replaces whatever was to happen next.
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, delay);
  }
}
