// A text area with line numbers, a little colour, and faults marked in place.

import { element } from "./dom.js";

/** @import { Marker } from "protocol" */

/** Comments, headings, strings and keys look much the same in all three formats. */
const TOKENS =
  /(?<comment>^\s*[#;].*|\s#[^"]*$)|(?<heading>^\s*\[.*\]\s*$)|(?<string>"[^"]*")|(?<key>[\w+.-]+(?=\s*=))/g;

/**
 * @param {string} line
 * @param {number} offset Where the line starts in the text.
 * @param {Marker[]} markers
 * @returns {[number, number, string][]} Stretches of the line, each with a style.
 */
function stretches(line, offset, markers) {
  /** @type {[number, number, string][]} */
  const found = [];
  for (const match of line.matchAll(TOKENS)) {
    const style = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0] ?? "";
    found.push([match.index, match.index + match[0].length, style]);
  }
  for (const { start, end, error } of markers) {
    // A fault at the end of a line has no width, and marks the character before it.
    const from = Math.max(0, Math.min(start - offset, line.length - 1));
    found.push([from, Math.min(Math.max(end - offset, from + 1), line.length), error ? "fault" : "warning"]);
  }
  return found;
}

/**
 * @param {string} line
 * @param {number} offset
 * @param {Marker[]} markers
 */
function paintLine(line, offset, markers) {
  const styled = stretches(line, offset, markers);
  const cuts = [...new Set([0, line.length, ...styled.flatMap((stretch) => [stretch[0], stretch[1]])])].sort(
    (a, b) => a - b,
  );
  const painted = element("div");
  for (const [index, from] of cuts.slice(0, -1).entries()) {
    const styles = styled.filter(([start, end]) => start <= from && from < end).map(([, , style]) => style);
    const text = line.slice(from, cuts[index + 1]);
    painted.append(styles.length > 0 ? element("span", { class: styles.join(" ") }, text) : text);
  }
  if (markers.length > 0) painted.className = markers.some((marker) => marker.error) ? "has-fault" : "has-warning";
  return painted;
}

export class Editor {
  #field;
  #backdrop;
  /** @type {string[]} What each line of the backdrop was painted from. */
  #painted = [];

  /**
   * @param {HTMLTextAreaElement} field
   * @param {HTMLElement} backdrop Lies under the field, and shows the same text.
   */
  constructor(field, backdrop) {
    this.#field = field;
    this.#backdrop = backdrop;
    field.addEventListener("input", () => this.mark([]));
    this.mark([]);
  }

  get text() {
    return this.#field.value;
  }

  /**
   * Shows another document, which Undo does not leave.
   * @param {string} text
   */
  load(text) {
    this.#field.value = text;
    this.#field.setSelectionRange(0, 0);
    this.mark([]);
  }

  /** Replaces the text as typing would, so that it can be undone. */
  set text(text) {
    const { activeElement } = document;
    this.#field.focus({ preventScroll: true });
    if (document.activeElement !== this.#field) {
      // Nothing can be typed behind an open dialog.
      this.load(text);
      this.#field.dispatchEvent(new Event("input"));
      return;
    }
    this.#field.select();
    document.execCommand("insertText", false, text);
    this.#field.setSelectionRange(0, 0);
    this.#field.blur();
    if (activeElement instanceof HTMLElement) activeElement.focus({ preventScroll: true });
  }

  /** @param {Marker} marker */
  goTo({ start, end, line }) {
    this.#field.focus({ preventScroll: true });
    this.#field.setSelectionRange(start, end);
    this.#backdrop.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Paints only the lines that have changed, since a pasted file can have thousands.
   * @param {Marker[]} markers
   */
  mark(markers) {
    let next = 0;
    const lines = this.text.split("\n").map((text) => {
      const offset = next;
      next += text.length + 1;
      const own = markers.filter(({ start, end }) => start < next && Math.max(end, start + 1) > offset);
      return { text, offset, own, key: own.length > 0 ? `${text}\n${JSON.stringify(own)}` : text };
    });
    const old = this.#painted;
    const shared = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === lines[head].key) head++;
    while (head + tail < shared && old.at(-1 - tail) === lines.at(-1 - tail)?.key) tail++;
    const rows = [...this.#backdrop.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    for (const { text, offset, own } of lines.slice(head, lines.length - tail)) {
      this.#backdrop.insertBefore(paintLine(text, offset, own), rows[old.length - tail] ?? null);
    }
    this.#painted = lines.map((line) => line.key);
  }
}
