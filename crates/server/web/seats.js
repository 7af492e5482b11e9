// The seats that this browser holds, and how it gets new ones.

import { call } from "./api.js";

/** @import { Created, NewGame } from "protocol" */
/** @typedef {{ token: string, invitation?: string | null, title?: string, note?: string, seen?: number }} Seat */

const PREFIX = "seat:";

/**
 * A tab's own seat comes first, so that two tabs can play each other.
 * @param {string} game
 * @returns {Seat | null}
 */
export function seatAt(game) {
  return JSON.parse(sessionStorage.getItem(PREFIX + game) ?? localStorage.getItem(PREFIX + game) ?? "null");
}

/**
 * @param {string} game
 * @param {Seat} seat
 */
export function keepSeat(game, seat) {
  const text = JSON.stringify(seat);
  sessionStorage.setItem(PREFIX + game, text);
  const lasting = localStorage.getItem(PREFIX + game);
  if (!lasting || JSON.parse(lasting).token === seat.token) localStorage.setItem(PREFIX + game, text);
}

/** @returns {(Seat & { game: string })[]} The latest first. */
export function allSeats() {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => ({ game: key.slice(PREFIX.length), ...JSON.parse(text) }))
    .sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));
}

/**
 * Creates a game and goes to it.
 * @param {NewGame} options
 */
export async function startGame(options) {
  /** @type {Created} */
  const { id, token, invitation } = await call("/api/games", options);
  keepSeat(id, { token, invitation });
  location.assign(`/play/${id}`);
}
