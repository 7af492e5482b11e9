// One game as this browser sees it: follows the server, and lets its seats move.

import { call } from "./api.js";
import { Art } from "./art.js";
import { attempt, button, byId, messageOf } from "./dom.js";
import { isRoll } from "./frames.js";
import { Mover } from "./mover.js";
import { GameRecord } from "./record.js";
import { Table } from "./table.js";

/** @import { Colour, Happening, Played, Present, Proposal, Reply } from "protocol" */
/** @import { Connection } from "./api.js" */
/** @import { Choice } from "./entry.js" */
/** @typedef {Extract<Reply, { type: "state" }>} State */
/** @typedef {{ onChange: () => void, onInspect: (square: string) => void }} Listener */

/** @type {Record<Proposal, string>} */
const OFFERS = { draw: "offers a draw", "take-back": "asks to take a move back" };

/**
 * @param {string} rules
 * @param {boolean} flipped
 */
export async function fetchArt(rules, flipped) {
  const latin = localStorage.getItem("latin") === "true";
  return new Art(await call(`/api/rules/${rules}/look?flipped=${flipped}&latin=${latin}`), flipped);
}

export class Game {
  connected = true;
  /** The index of the frame on the board. */
  viewed = 0;
  #connection;
  #listener;
  #mover;
  /** A move of ours is on the board, and the server has not yet confirmed it. */
  #pending = false;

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
      onMove: (choice) => this.#send(choice),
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

  get isOurTurn() {
    return !this.now.result && !this.#pending && this.connected && this.sides.includes(this.status.turn);
  }

  /** @param {State} state */
  reset(state) {
    this.connected = true;
    this.#pending = false;
    this.now = state.now;
    this.record.update(0, state.record);
    this.view(this.record.end, []);
  }

  /**
   * @param {number} keep
   * @param {Played[]} added
   * @param {Present} now
   */
  update(keep, added, now) {
    const moved = now.version !== this.now.version;
    const undisturbed = !moved && (this.#pending || !now.result);
    const following = this.viewed === this.record.end || keep < this.record.end;
    const moves = added.filter((played) => !isRoll(played));
    const isNews = this.viewed === keep && moves.length === 1;
    this.now = now;
    this.record.update(keep, added);
    if (isNews) byId("announcer").textContent = this.record.label(keep);
    if (undisturbed) {
      this.#describe();
      this.#mover.refresh();
      return;
    }
    const events = isNews && !this.#pending ? moves[0].events : [];
    this.#pending = false;
    this.view(following ? this.record.end : this.viewed, events);
  }

  lose() {
    this.connected = false;
    this.view(this.viewed, []);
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

  /** @param {string} move Coordinates or SAN. */
  async type(move) {
    this.view(this.record.end);
    await this.#connection.ask({ type: "move", version: this.now.version, move }, "done");
  }

  async hint() {
    this.view(this.record.end);
    this.table.say("Thinking about a hint…");
    const hint = await this.#connection.ask({ type: "hint" }, "hint").finally(() => this.#mover.refresh());
    if (hint.version !== this.now.version || this.viewed !== this.record.end) return;
    this.table.board.hint.draw(hint.events, true);
    this.#mover.remark(`Hint: ${hint.san}`, "turn");
  }

  /** @param {Proposal} of */
  offer(of) {
    return this.#connection.ask({ type: "offer", of }, "done");
  }

  /** @param {Choice} choice */
  async #send({ move, wall }) {
    this.#pending = true;
    try {
      await this.#connection.ask({ type: "move", version: this.now.version, move: move.move, wall }, "done");
    } catch (error) {
      this.#pending = false;
      this.view(this.record.end, []);
      this.#mover.remark(messageOf(error), "warning");
    }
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
    const { table, status } = this;
    const { result, offer, seats, legal } = this.now;
    const names = table.art.look.sides;
    const check = status.check.length > 0 ? "Check! " : "";
    if (!this.connected) {
      table.say("The connection is lost. Reconnecting…", { tone: "warning" });
    } else if (this.viewed < this.record.end) {
      table.say("An earlier position.", { buttons: [button("Back to the game", () => this.view(this.record.end))] });
    } else if (result) {
      table.say(result.text, { tone: "result" });
    } else if (offer && this.sides.length === 1 && this.sides[0] !== offer.by) {
      const accept = button("Accept", () => attempt(() => this.offer(offer.of)), "primary");
      const decline = button("Decline", () => attempt(() => this.#connection.ask({ type: "decline" }, "done")));
      table.say(`${names[offer.by]} ${OFFERS[offer.of]}.`, { tone: "turn", buttons: [accept, decline, ...buttons] });
    } else if (this.isOurTurn) {
      const whose = this.sides.length === 1 ? "Your move." : `${names[status.turn]} to move.`;
      const how = legal ? "" : " There are too many moves to light up: type yours.";
      table.say(check + whose + how + this.#ownOffer(), { tone: check ? "warning" : "turn", buttons });
    } else if (seats[status.turn].kind === "computer") {
      table.say(`${check}The computer is thinking…`);
    } else {
      table.say(`${check}${names[status.turn]} to move.${this.#ownOffer()}`);
    }
  }

  #ownOffer() {
    const { offer } = this.now;
    return offer ? ` ${this.table.art.look.sides[offer.by]} ${OFFERS[offer.of]}.` : "";
  }
}
