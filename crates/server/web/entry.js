// Narrows the server's legal moves down, click by click. It knows no rules.

/** @import { Click, Happening, LegalMove } from "protocol" */
/** @typedef {Extract<Click, { answer: string }>} Answer */
/** @typedef {{ move: LegalMove, clicks: Click[], shortcut: boolean }} Way */
/** @typedef {{ move: LegalMove, wall?: string }} Choice */
/** @typedef {"quiet" | "capture" | "special" | "wall"} TargetKind */
/** @typedef {{ kind: TargetKind, shortcut: boolean, moves: LegalMove[] }} Target */

/** @param {Click} click */
function keyOf(click) {
  return typeof click === "string" ? click : JSON.stringify(click);
}

/**
 * @param {Happening[]} events
 * @returns {TargetKind}
 */
function kindOf(events) {
  const victims = events.filter((event) => event.type === "captured").length;
  const mover = events.find((event) => event.type === "moved");
  const perishes = events.some((event) => event.type === "captured" && event.piece === mover?.piece);
  if (events.length - victims !== 1 || perishes) return "special";
  return victims > 0 ? "capture" : "quiet";
}

export class Entry {
  /** @type {Click[]} */
  clicks = [];
  /** @type {LegalMove | null} The move that waits for its wall. */
  walling = null;
  /** @type {Way[]} */
  #all;
  /** @type {Way[]} */
  #open;

  /** @param {LegalMove[]} legal */
  constructor(legal) {
    this.#all = legal.flatMap((move) => [
      ...move.clicks.map((clicks) => ({ move, clicks, shortcut: false })),
      ...(move.shortcuts ?? []).map((clicks) => ({ move, clicks, shortcut: true })),
    ]);
    this.#open = this.#all;
  }

  reset() {
    this.clicks = [];
    this.walling = null;
    this.#open = this.#all;
  }

  /** The pieces, on the board or in hand, that have a move. */
  origins() {
    return this.#all.map((way) => way.clicks[0]);
  }

  /** The last square clicked. */
  get head() {
    return this.clicks.findLast((click) => typeof click === "string");
  }

  /** @returns {Map<string, Target>} The squares that can be clicked next. */
  targets() {
    /** @type {Map<string, Target>} */
    const targets = new Map();
    for (const wall of this.walling?.walls ?? []) targets.set(wall, { kind: "wall", shortcut: false, moves: [] });
    for (const { move, clicks, shortcut } of this.#open) {
      const next = clicks[this.clicks.length];
      if (typeof next !== "string") continue;
      const kind = kindOf(move.events);
      const target = targets.get(next) ?? { kind, shortcut, moves: [] };
      if (kind === "special") target.kind = kind;
      target.shortcut &&= shortcut;
      target.moves.push(move);
      targets.set(next, target);
    }
    return targets;
  }

  /** @returns {Answer[]} The answers that can be given next. */
  answers() {
    const next = this.#open.map((way) => way.clicks[this.clicks.length]);
    const answers = next.filter((click) => typeof click === "object" && "answer" in click);
    return [...new Map(answers.map((answer) => [keyOf(answer), answer])).values()];
  }

  /** @returns {LegalMove[]} The moves that the clicks so far leave open. */
  moves() {
    return [...new Set(this.#open.map((way) => way.move))];
  }

  /**
   * Takes one more click. A piece with no move can be picked up too, and leaves nothing open.
   * @param {Click} click
   * @returns {Choice | null} The move, once it is complete.
   */
  push(click) {
    if (this.walling) return { move: this.walling, wall: keyOf(click) };
    const key = keyOf(click);
    const depth = this.clicks.length;
    this.#open = this.#open.filter((way) => keyOf(way.clicks[depth]) === key);
    this.clicks.push(click);
    const done = this.#open.find((way) => way.clicks.length === depth + 1);
    if (!done) return null;
    this.#open = [];
    if (!done.move.walls) return { move: done.move };
    this.walling = done.move;
    return null;
  }
}

/**
 * What all of these moves do.
 * @param {LegalMove[]} moves
 * @returns {Happening[]}
 */
export function commonEvents([first, ...others]) {
  let common = first?.events ?? [];
  for (const other of others) {
    if (common.length === 0) break;
    const theirs = new Set(other.events.map((event) => JSON.stringify(event)));
    common = common.filter((event) => theirs.has(JSON.stringify(event)));
  }
  return common;
}
