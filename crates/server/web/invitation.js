// The inviter's panel: the link to the other seat, and the way to a new one.

import { byId, copy, onClick } from "./dom.js";
import { seatAt, updateSeat } from "./seats.js";

/** @import { Connection } from "./connection.js" */
/** @import { Game } from "./game.js" */

export class Invitation {
  #link = byId("invitation-link", HTMLInputElement);
  #id;
  #game;

  /**
   * @param {string} id
   * @param {Game} game
   * @param {Connection} connection
   */
  constructor(id, game, connection) {
    this.#id = id;
    this.#game = game;
    byId("loopback").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    onClick("copy-invitation", () => copy(this.#link));
    onClick("invite", () => this.#renew(connection));
    // Another tab may have made a new link.
    addEventListener("storage", () => this.show());
  }

  show() {
    const { now, sides, isWaiting } = this.#game;
    const invitation = isWaiting ? seatAt(this.#id)?.invitation : undefined;
    const mayInvite = sides.length === 1 && now.guest !== null && now.guest !== sides[0];
    byId("invitation").hidden = !mayInvite || now.result !== null;
    byId("open-invitation").hidden = !invitation;
    byId("guest-note").textContent = isWaiting ? "The other seat is open." : "Someone has taken the other seat.";
    this.#link.value = invitation ? `${location.origin}${location.pathname}#${invitation}` : "";
  }

  /** @param {Connection} connection */
  async #renew(connection) {
    const loss = this.#game.isWaiting ? "The old one stops working." : "Whoever has taken the seat loses it.";
    if (!confirm(`Make a new link? ${loss}`)) return;
    // If the reply is lost, the old link is dead all the same, and must not be shown.
    this.#keep(null);
    this.#keep((await connection.ask({ type: "invite" }, "invitation")).invitation);
  }

  /** @param {string | null} invitation */
  #keep(invitation) {
    updateSeat(this.#id, { invitation });
    this.show();
  }
}
