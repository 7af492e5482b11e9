// One game as this browser sees it: follows the server, and lets its seats move.

import { call, LOST } from "./api.js";
import { Art } from "./art.js";
import { attempt, button, byId, messageOf, toast } from "./dom.js";
import { isRoll } from "./frames.js";
import { Mover } from "./mover.js";
import { GameRecord } from "./record.js";
import { browserStore } from "./storage.js";
import { Table } from "./table.js";

/** @import { Colour, Happening, Played, Present, Proposal, Reply, Request } from "protocol" */
/** @import { Connection } from "./connection.js" */
/** @typedef {Extract<Reply, { type: "state" }>} State */
/**
 * A move of ours that the record does not show yet.
 * @typedef {object} Pending
 * @property {Extract<Request, { type: "move" }>} request
 * @property {number} index Its place in the record.
 * @property {string} fen The position that it is played in.
 * @property {boolean} shown It is on the board already.
 */
/** @typedef {{ onChange: () => void, onInspect: (square: string) => void }} Listener */

/** @type {Record<Proposal, string>} */
const OFFERS = { draw: "offers a draw", "take-back": "asks to take a move back" };

/**
 * @param {string} rules
 * @param {boolean} flipped
 * @param {AbortSignal} [signal]
 */
export async function fetchArt(rules, flipped, signal) {
  const latin = browserStore.get("latin") === "true";
  const path = `/api/rules/${rules}/look?flipped=${flipped}&latin=${latin}`;
  return new Art(await call(path, undefined, signal), flipped);
}

export class Game {
  connected = true;
  /** The index of the frame on the board. */
  viewed = 0;
  #connection;
  #listener;
  #mover;
  /** @type {Pending | undefined} */
  #pending;

  /**
   * @param {Connection} connection
   * @param {State} state
   * @param {Colour[]} sides
   * @param {Art} art
   * @param {Listener} listener
   */
  constructor(connection, state, sides, art, listener) {
    this.#connection = connection;
    this.#listener = listener;
    this.rules = state.rules;
    this.sides = sides;
    this.now = state.now;
    this.record = new GameRecord(state.start, byId("moves"), (index) => this.view(index));
    /** @type {Table} */
    this.table = new Table(byId("table"), art, this.record.frames[0], () => this.#mover);
    this.#mover = new Mover(this.table, {
      onMove: ({ move, wall }) => this.#play(move.move, wall, true),
      explain: async (move) => (await connection.ask({ type: "test", move }, "tested")).message,
      onInspect: listener.onInspect,
      onIdle: (buttons) => this.#prompt(buttons),
    });
  }

  get status() {
    return this.record.frames[this.record.end].status;
  }

  get isWaiting() {
    return Object.values(this.now.seats).some((seat) => seat.kind === "open");
  }

  /** The opponent's offer, which waits for our answer. */
  get offerToUs() {
    const { offer } = this.now;
    return offer && this.sides.length === 1 && this.sides[0] !== offer.by ? offer : undefined;
  }

  get isSending() {
    return this.#pending !== undefined;
  }

  get isOurTurn() {
    return !this.now.result && !this.#pending && this.connected && this.sides.includes(this.status.turn);
  }

  /**
   * Takes the whole game, as each new connection begins with it.
   * @param {State} state
   */
  reset(state) {
    this.connected = true;
    this.now = state.now;
    this.record.update(0, state.record);
    if (this.#pending && this.#isAwaited(this.#pending)) {
      this.#refresh();
      this.#send(this.#pending);
    } else {
      this.#settle(this.record.end, []);
    }
  }

  /**
   * @param {number} keep
   * @param {Played[]} added
   * @param {Present} now
   */
  update(keep, added, now) {
    const moved = now.version !== this.now.version;
    const following = this.viewed === this.record.end || keep < this.record.end;
    const moves = added.filter((played) => !isRoll(played));
    const isNews = this.viewed === keep && moves.length === 1;
    this.now = now;
    this.record.update(keep, added);
    if (isNews) byId("announcer").textContent = this.record.label(keep);
    if (!moved && !now.result) return this.#refresh();
    this.#settle(following ? this.record.end : this.viewed, isNews && !this.#pending?.shown ? moves[0].events : []);
  }

  lose() {
    this.connected = false;
    if (this.#pending) this.#refresh();
    else this.view(this.viewed, []);
  }

  /**
   * @param {number} index
   * @param {Happening[]} [events] By default, those of a single step forward.
   */
  view(index, events) {
    const { record } = this;
    const isStep = index > this.viewed && record.before(index) === this.viewed;
    const atEnd = index === record.end;
    this.viewed = index;
    this.table.show(record.frames[index], {
      playing: !(atEnd && this.now.result),
      events: events ?? (isStep ? record.frames[index].last : []),
    });
    record.highlight(index);
    this.#describe();
    this.#mover.offer(atEnd && this.isOurTurn ? (this.now.legal ?? []) : null);
  }

  /** @param {boolean} flipped */
  async redraw(flipped) {
    this.table.art = await fetchArt(this.rules, flipped);
    this.view(this.viewed, []);
  }

  /**
   * @param {string} move Coordinates or SAN.
   * @returns {Promise<boolean>} False if the server has refused it.
   */
  async type(move) {
    if (this.#pending) throw new Error("Your last move is still on its way.");
    if (this.now.result) throw new Error(this.now.result.text);
    this.view(this.record.end);
    this.#mover.offer(null);
    return this.#play(move, undefined, false);
  }

  async hint() {
    this.view(this.record.end);
    this.table.say("Thinking about a hint…");
    const hint = await this.#connection.ask({ type: "hint" }, "hint").finally(() => this.#mover.refresh());
    if (hint.version !== this.now.version || this.viewed !== this.record.end) return;
    this.table.board.hint.draw(hint.events, true);
    this.#mover.remark(`Hint: ${hint.san}`, "turn");
  }

  /**
   * @param {"offer" | "accept" | "decline"} type
   * @param {Proposal} of
   */
  async negotiate(type, of) {
    await this.#connection.ask({ type, of, version: this.now.version }, "done").catch((error) => {
      throw error.cause === "stale" && !this.now.result ? new Error("The game has changed in the meantime.") : error;
    });
  }

  /**
   * @param {string} move
   * @param {string | undefined} wall
   * @param {boolean} shown
   */
  #play(move, wall, shown) {
    const { version } = this.now;
    this.#pending = {
      request: { type: "move", version, move, wall },
      index: this.record.end,
      fen: this.status.fen,
      shown,
    };
    this.#refresh();
    return this.#send(this.#pending);
  }

  /**
   * A move can be sent any number of times, since the server plays only one for each version.
   * @param {Pending} pending
   * @returns {Promise<boolean>} False if the server has refused it.
   */
  async #send(pending) {
    try {
      await this.#connection.ask(pending.request, "done");
    } catch (error) {
      // The next news tells what has become of the move.
      if (error instanceof Error && (error.cause === LOST || error.cause === "stale")) return true;
      if (pending !== this.#pending) return true;
      this.#pending = undefined;
      this.view(this.record.end, []);
      this.#mover.remark(messageOf(error), "warning");
      return false;
    }
    return true;
  }

  /**
   * The game still stands where the move was made.
   * @param {Pending} pending
   */
  #isAwaited({ request }) {
    return request.version === this.now.version && !this.now.result;
  }

  /**
   * Shows a game that has changed, and says so if it has changed without our move.
   * @param {number} frame
   * @param {Happening[]} events
   */
  #settle(frame, events) {
    const pending = this.#pending;
    this.#pending = undefined;
    this.view(frame, events);
    if (!pending) return;
    const before = pending.index < this.record.end ? this.record.frames[pending.index].status : undefined;
    const wasPlayed = before?.fen === pending.fen && this.sides.includes(before.turn);
    if (!wasPlayed) toast("Your move was not played: the game had changed before it arrived.");
  }

  /** Brings all up to date but the pieces, and what is being entered. */
  #refresh() {
    this.record.highlight(this.viewed);
    this.#describe();
    this.#mover.refresh();
  }

  #describe() {
    for (const side of this.table.art.sides) {
      const seat = this.now.seats[side];
      let who = this.sides.length === 1 && this.sides[0] === side ? "You" : "";
      if (seat.kind === "computer") who = `Computer, level ${seat.level}`;
      if (seat.kind === "open") who = "Not here yet";
      this.table.bars[side].who = who;
    }
    this.table.container.dataset.version = String(this.now.version);
    this.#listener.onChange();
  }

  /** @param {HTMLElement[]} buttons The answers that the board can take now. */
  #prompt(buttons) {
    const { table, status, offerToUs } = this;
    const { result, fault, offer, seats, legal } = this.now;
    const names = table.art.look.sides;
    const check = status.check.length > 0 ? "Check! " : "";
    if (!this.connected) {
      const why = this.#pending ? " to send your move" : "";
      table.say(`The connection is lost. Reconnecting${why}…`, { tone: "warning" });
    } else if (this.#pending) {
      table.say("Sending your move…");
    } else if (offerToUs) {
      const accept = button("Accept", () => attempt(() => this.negotiate("accept", offerToUs.of)), "primary");
      const decline = button("Decline", () => attempt(() => this.negotiate("decline", offerToUs.of)));
      table.say(this.#offerText(), { tone: "turn", buttons: [accept, decline, ...buttons] });
    } else if (this.viewed < this.record.end) {
      table.say("An earlier position.", { buttons: [button("Back to the game", () => this.view(this.record.end))] });
    } else if (result) {
      table.say(offer ? `${result.text}. ${this.#offerText()}` : result.text, { tone: "result" });
    } else if (fault) {
      table.say(messageOf(fault), { tone: "warning" });
    } else if (this.isOurTurn) {
      const whose = this.sides.length === 1 ? "Your move." : `${names[status.turn]} to move.`;
      const how = legal ? "" : " There are too many moves to light up: type yours.";
      table.say(`${check}${whose}${how} ${this.#offerText()}`.trim(), { tone: check ? "warning" : "turn", buttons });
    } else if (seats[status.turn].kind === "computer") {
      table.say(`${check}The computer is thinking…`);
    } else {
      table.say(`${check}${names[status.turn]} to move. ${this.#offerText()}`.trim());
    }
  }

  #offerText() {
    const { offer } = this.now;
    return offer ? `${this.table.art.look.sides[offer.by]} ${OFFERS[offer.of]}.` : "";
  }
}
