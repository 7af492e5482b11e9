// The designs that this browser keeps.

import { browserStore, randomName } from "./storage.js";

/** @typedef {{ game?: string, title?: string, edited?: number }} Notes */

const TEXT = "draft:";
/** Release 0.1.0 stored no notes, and its id for a draft was the query of the page's address. */
const NOTES = "draft-notes:";

export class Draft {
  /** @type {{ text: string, game?: string } | undefined} What was stored, as this tab last knew it. */
  #known;

  /**
   * A draft that is not stored until `keep` is called.
   * @param {string} text
   * @param {Notes} notes
   */
  constructor(text, { game, title, edited = 0 } = {}, id = randomName()) {
    this.id = id;
    this.text = text;
    /** The chosen game, of a text that has several. */
    this.game = game;
    /** The game's title when it last had no fault. */
    this.title = title;
    this.edited = edited;
  }

  /**
   * @param {string} id
   * @returns {Draft | undefined}
   */
  static find(id) {
    const text = browserStore.get(TEXT + id);
    if (text === undefined) return undefined;
    const draft = new Draft(text, JSON.parse(browserStore.get(NOTES + id) ?? "{}"), id);
    draft.#known = { text, game: draft.game };
    return draft;
  }

  /** The latest first. */
  static all() {
    const ids = browserStore.names(TEXT).sort();
    return ids.flatMap((id) => Draft.find(id) ?? []).sort((a, b) => b.edited - a.edited);
  }

  /** Its title, or else its first line that is no comment. */
  get name() {
    return this.title ?? this.text.match(/^[ \t]*([^#;\s].{0,60})/m)?.[1] ?? "Untitled";
  }

  get isKept() {
    return browserStore.get(TEXT + this.id) !== undefined;
  }

  /** Another tab has stored a different text, or choice of game, in its place. */
  get isOvertaken() {
    const stored = Draft.find(this.id);
    return stored !== undefined && (stored.text !== this.#known?.text || stored.game !== this.#known?.game);
  }

  /** Stores the draft. One that is overtaken becomes a copy, so that neither text is lost. */
  keep() {
    if (this.isOvertaken) this.id = randomName();
    if (!this.edited || this.text !== this.#known?.text) this.edited = Date.now();
    this.#known = { text: this.text, game: this.game };
    browserStore.set(TEXT + this.id, this.text);
    browserStore.set(NOTES + this.id, JSON.stringify({ game: this.game, title: this.title, edited: this.edited }));
  }

  delete() {
    browserStore.delete(TEXT + this.id);
    browserStore.delete(NOTES + this.id);
  }
}
