// What the board shows after each entry of a record, worked out from the server's events.

/** @import { Happening, Played, Snapshot, Status } from "protocol" */
/**
 * @typedef {object} Frame
 * @property {Map<string, string>} board The piece on each square.
 * @property {Status} status
 * @property {Happening[]} last The events of the last move, whatever has been rolled since.
 * @property {Map<string, number>} captured How many of each piece have been captured.
 */

/**
 * @param {Snapshot} snapshot
 * @returns {Frame}
 */
export function firstFrame({ board, status }) {
  return { board: new Map(Object.entries(board)), status, last: [], captured: new Map() };
}

/**
 * @param {Frame} frame
 * @param {Played} played
 * @returns {Frame}
 */
export function nextFrame(frame, played) {
  if (isRoll(played)) return { ...frame, status: played.after };
  const captured = new Map(frame.captured);
  for (const event of played.events) {
    if (event.type === "captured") captured.set(event.piece, (captured.get(event.piece) ?? 0) + 1);
  }
  const board = new Map(frame.board);
  applyEvents(board, played.events, (event) => event.piece);
  return { board, status: played.after, last: played.events, captured };
}

/** @param {Played | undefined} played */
export function isRoll(played) {
  return played?.events[0]?.type === "rolled";
}

/**
 * Moves whatever stands for the pieces as the events say.
 * @template Token
 * @param {Map<string, Token>} board
 * @param {Happening[]} events
 * @param {(event: Extract<Happening, { piece: string }>, token: Token | undefined) => Token} arrive
 * @param {(event: Happening, token: Token) => void} [leave]
 */
export function applyEvents(board, events, arrive, leave) {
  /** @type {[string, Token][]} */
  const lifted = [];
  const putDown = () => {
    for (const [square, token] of lifted.splice(0)) board.set(square, token);
  };
  for (const event of events) {
    if ("from" in event) {
      lifted.push([event.to, arrive(event, board.get(event.from))]);
      board.delete(event.from);
      continue;
    }
    putDown();
    if (event.type === "placed" || event.type === "transformed") {
      board.set(event.at, arrive(event, board.get(event.at)));
    } else if ("at" in event) {
      const token = board.get(event.at);
      if (token !== undefined) leave?.(event, token);
      board.delete(event.at);
    }
  }
  putDown();
}
