// Lets a player enter a move at a table: lights the targets, previews, asks and reports the choice.

import { WALL } from "./art.js";
import { button, element, messageOf } from "./dom.js";
import { commonEvents, Entry } from "./entry.js";

/** @import { Click, LegalMove } from "protocol" */
/** @import { Answer, Choice, Target } from "./entry.js" */
/** @import { Handler, Place } from "./pointer.js" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {object} Listener
 * @property {(choice: Choice) => void} onMove Its events have already been shown.
 * @property {(move: string) => Promise<string>} explain Says why a move is not legal.
 * @property {(square: string) => void} [onInspect]
 * @property {(buttons: HTMLElement[]) => void} onIdle Nothing is being entered, and the prompt is free.
 */

/** @implements {Handler} */
export class Mover {
  #table;
  #listener;
  #entry = new Entry([]);
  #enabled = false;
  /** @type {Map<string, Target>} */
  #targets = new Map();
  /** @type {string | undefined} */
  #hovered;
  /** @type {HTMLElement | undefined} */
  #question;

  /**
   * @param {Table} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.#table = table;
    this.#listener = listener;
  }

  /** @param {LegalMove[] | null} legal `null` while it is not this player's turn. */
  offer(legal) {
    this.#enabled = legal !== null;
    this.#entry = new Entry(legal ?? []);
    this.#render();
  }

  /** Brings the prompt up to date, and keeps what has been entered. */
  refresh() {
    this.#render();
  }

  /**
   * Says something in the prompt, until the next click.
   * @param {string} text
   * @param {"turn" | "warning"} tone
   */
  remark(text, tone) {
    if (this.#entry.clicks.length <= 1) this.#table.say(text, { tone, buttons: this.#answerButtons() });
  }

  cancel() {
    if (this.#entry.clicks.length === 0) return;
    this.#entry.reset();
    this.#table.board.pieces.show(this.#table.frame.board);
    this.#render();
  }

  /** @param {Place} place */
  press(place) {
    if (this.#isTarget(place) || this.#isHeld(place) || !this.#isOwn(place)) return false;
    this.#pick(place);
    return true;
  }

  /** @param {Place} place */
  lift(place) {
    if (this.#entry.walling || this.#question) return undefined;
    if (!this.#isHeld(place)) {
      if (!this.#isOwn(place)) return undefined;
      this.#pick(place);
    }
    const [origin] = this.#entry.clicks;
    if (typeof origin === "string") this.#table.board.pieces.mark("lifted", [origin]);
    return this.#pieceAt(origin);
  }

  /** @param {string | undefined} square */
  drop(square) {
    this.#table.board.pieces.mark("lifted", []);
    const [origin] = this.#entry.clicks;
    if (origin === undefined || square === this.#entry.head) return;
    if (square === undefined) this.cancel();
    else if (this.#isTarget(square)) this.#advance(square, true);
    else this.#refuse(square);
  }

  /** @param {Place} place */
  tap(place) {
    const answer = this.#entry.answers().find(({ square }) => square === place);
    if (this.#isTarget(place)) this.#advance(place, false);
    else if (answer) this.#advance(answer, false);
    else if (this.#isHeld(place) || this.#question) this.cancel();
    else if (this.#isOwn(place)) this.#pick(place);
    else if (typeof place === "string") this.#refuse(place);
  }

  /** @param {string | undefined} square */
  hover(square) {
    if (square === this.#hovered) return;
    const { board } = this.#table;
    board.cell(this.#hovered ?? "")?.removeAttribute("data-hovered");
    this.#hovered = square;
    const target = this.#targets.get(square ?? "");
    const events = commonEvents(target?.moves ?? []);
    board.pieces.mark(
      "fading",
      events.flatMap((event) => {
        if (event.type === "pushed") return [event.from];
        return event.type === "captured" || event.type === "transformed" ? [event.at] : [];
      }),
    );
    if (!square || !target) return board.preview.draw([]);
    board.cell(square)?.setAttribute("data-hovered", "");
    const wall = { type: /** @type {const} */ ("placed"), piece: WALL, at: square };
    board.preview.draw(target.kind === "wall" ? [wall] : events);
  }

  /** @param {Click} click */
  #pieceAt(click) {
    if (typeof click === "string") return this.#table.frame.board.get(click);
    return "hand" in click ? click.hand : undefined;
  }

  /** @param {Place} place */
  #isTarget(place) {
    return typeof place === "string" && this.#targets.has(place);
  }

  /** @param {Place} place */
  #isHeld(place) {
    const { clicks, head } = this.#entry;
    if (typeof place === "string") return place === head;
    return typeof clicks[0] === "object" && this.#pieceAt(clicks[0]) === place.hand;
  }

  /** @param {Place} place */
  #isOwn(place) {
    const key = this.#pieceAt(place);
    if (!this.#enabled || key === undefined) return false;
    return this.#table.art.piece(key)?.side === this.#table.frame.status.turn || this.#entry.origins().includes(place);
  }

  /** @param {Place} place */
  #pick(place) {
    this.cancel();
    if (typeof place === "string") this.#listener.onInspect?.(place);
    this.#advance(place, false);
  }

  /**
   * @param {Click} click
   * @param {boolean} dragged
   */
  #advance(click, dragged) {
    const { pieces } = this.#table.board;
    const [origin] = this.#entry.clicks;
    const shown = this.#entry.walling !== null;
    const choice = this.#entry.push(click);
    const move = choice?.move ?? this.#entry.walling;
    if (typeof origin === "string" && typeof click === "string" && !shown && (dragged || !move)) {
      pieces.hold(origin, click, !dragged);
    }
    if (move && !shown) pieces.play(move.events);
    if (choice) {
      this.offer(null);
      this.#listener.onMove(choice);
    } else {
      this.#render();
    }
  }

  /** @param {string} square */
  async #refuse(square) {
    const text = this.#attempted(square);
    this.cancel();
    if (text === undefined) return this.#listener.onInspect?.(square);
    const entry = this.#entry;
    const reason = await this.#listener.explain(text).catch(messageOf);
    // The player clicked, and never saw the text that the reason begins by quoting.
    const words = messageOf(reason.replace(`\`${text}\` is not legal`, "Not legal"));
    if (entry === this.#entry && entry.clicks.length === 0) this.remark(words, "warning");
  }

  /**
   * @param {string} square
   * @returns {string | undefined} The move that a click on a square that is no target seems to mean.
   */
  #attempted(square) {
    const { clicks, walling } = this.#entry;
    if (walling || clicks.length > 1) return undefined;
    const placed = this.#placements()[0]?.[1].moves[0].events.find((event) => event.type === "placed");
    const isEmpty = !this.#table.frame.board.has(square);
    const origin = clicks[0] ?? (isEmpty && placed && placed.piece !== WALL ? { hand: placed.piece } : undefined);
    if (typeof origin === "string") return origin + square;
    return origin && `${this.#pieceAt(origin)?.toUpperCase()}@${square}`;
  }

  /** The moves that take one click on an empty square. */
  #placements() {
    return this.#entry.clicks.length === 0 ? [...this.#targets] : [];
  }

  #render() {
    const { board, bars, frame, art } = this.#table;
    const { clicks, walling } = this.#entry;
    const idle = clicks.length === 0;
    this.#targets = this.#entry.targets();
    const origins = this.#entry.origins().filter((click) => typeof click === "string");
    const movable = new Set(idle ? origins.filter((square) => frame.board.has(square)) : []);
    for (const square of movable) this.#targets.delete(square);

    // Dots on nearly every point of an open board would only be noise.
    const vacant = art.look.files * art.look.ranks - art.look.holes.length - frame.board.size;
    board.element.classList.toggle("open", idle && 2 * this.#targets.size > vacant);
    const picked = clicks.filter((click) => typeof click === "string");
    board.light(frame, { picked, targets: this.#targets, movable });
    for (const bar of Object.values(bars)) bar.light(typeof clicks[0] === "object" ? this.#pieceAt(clicks[0]) : "");
    const certain = clicks.length > 1 ? commonEvents(this.#entry.moves()) : [];
    board.pieces.mark(
      "doomed",
      certain.flatMap((event) => (event.type === "captured" && event.at !== clicks[0] ? [event.at] : [])),
    );
    const hovered = this.#hovered;
    this.hover(undefined);
    this.hover(hovered);

    const buttons = this.#answerButtons();
    const mustAnswer = !idle && buttons.length > 0 && this.#targets.size === 0;
    this.#ask(mustAnswer ? buttons : []);
    const cancel = button("Cancel", () => this.cancel(), "quiet");
    if (mustAnswer) this.#table.say("Choose one.", { tone: "turn", buttons: [cancel] });
    else if (walling) this.#table.say("Now place the wall.", { tone: "turn", buttons: [cancel] });
    else if (clicks.length > 1) this.#table.say("Where next?", { tone: "turn", buttons: [...buttons, cancel] });
    else this.#listener.onIdle(buttons);
  }

  #answerButtons() {
    return this.#entry.answers().map((answer) => this.#answerButton(answer));
  }

  /** @param {Answer} answer */
  #answerButton(answer) {
    const made = button(answer.answer, () => this.#advance(answer, false), "answer");
    if (answer.piece) made.prepend(this.#table.art.image(answer.piece));
    return made;
  }

  /**
   * Puts a question on the board, beside the piece, or takes it away.
   * @param {HTMLElement[]} buttons
   */
  #ask(buttons) {
    const { board, art } = this.#table;
    const head = this.#entry.head;
    const byKeyboard = board.element.querySelector(":focus-visible") !== null;
    const returnTo = byKeyboard && this.#question?.dataset.from;
    this.#question?.remove();
    this.#question = undefined;
    if (returnTo) board.focus(returnTo);
    if (buttons.length === 0 || head === undefined) return;
    const question = element("div", { class: "question", role: "group", "aria-label": "Choose" }, ...buttons);
    question.dataset.from = head;
    this.#question = board.element.appendChild(question);
    const [column, row] = art.point(head);
    const size = board.element.clientWidth / art.look.files;
    const left = (column + 0.5) * size - question.offsetWidth / 2;
    const top = 2 * row < art.look.ranks ? (row + 1) * size : row * size - question.offsetHeight;
    question.style.left = `${Math.max(0, Math.min(left, board.element.clientWidth - question.offsetWidth))}px`;
    question.style.top = `${Math.max(0, top)}px`;
    if (byKeyboard) buttons[0].focus();
  }
}
