// The seats that this browser holds, and how it gets new ones.

import { call } from "./api.js";
import { browserStore, randomName, tabStore } from "./storage.js";

/** @import { Created, NewGame } from "protocol" */
/** @import { Connection } from "./connection.js" */
/**
 * @typedef {object} Seat
 * @property {string} [token]
 * @property {string} [secret] What an invitation is taken up with. It gets the same seat however often it is sent.
 * @property {string | null} [invitation] To the other seat.
 * @property {string} [title]
 * @property {string} [note]
 * @property {number} [seen]
 */

const PREFIX = "seat:";
const NO_STORAGE = "This browser keeps no data for this site, so it cannot hold a seat.";

/**
 * @param {typeof browserStore} store
 * @param {string} game
 * @returns {Seat | null}
 */
function read(store, game) {
  return JSON.parse(store.get(PREFIX + game) ?? "null");
}

/**
 * The browser's seat at a game, unless this tab holds another.
 * @param {string} game
 */
export function seatAt(game) {
  const [own, common] = [read(tabStore, game), read(browserStore, game)];
  return own?.token && own.token !== common?.token ? own : (common ?? own);
}

/**
 * @param {string} game
 * @param {Seat} changes
 * @returns {boolean} Whether the seat will outlive this page.
 */
export function updateSeat(game, changes) {
  const [old, common] = [seatAt(game), read(browserStore, game)];
  const stores = common?.token && common.token !== old?.token ? [tabStore] : [tabStore, browserStore];
  return stores.map((store) => store.set(PREFIX + game, JSON.stringify({ ...old, ...changes }))).includes(true);
}

/**
 * Takes up an invitation. One who has a seat already keeps it, and the invitation stays open.
 * @param {string} game
 * @param {string} invitation
 * @param {Connection} connection
 */
export async function join(game, invitation, connection) {
  // Kept before it is sent, so that even a new tab can ask again if the reply is lost.
  const secret = seatAt(game)?.secret ?? randomName();
  if (!updateSeat(game, { secret })) throw new Error(NO_STORAGE, { cause: "forbidden" });
  const { token } = await connection.ask({ type: "join", invitation, secret }, "seat");
  connection.token = token;
  updateSeat(game, { token });
}

/** @returns {(Seat & { game: string })[]} The latest first. */
export function allSeats() {
  return browserStore
    .names(PREFIX)
    .map((game) => ({ game, ...read(browserStore, game) }))
    .sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));
}

/**
 * Creates a game and goes to it.
 * @param {NewGame} options
 */
export async function startGame(options) {
  /** @type {Created} */
  const { id, token, invitation } = await call("/api/games", options);
  if (!updateSeat(id, { token, invitation })) throw new Error(NO_STORAGE);
  location.assign(`/play/${id}`);
}
