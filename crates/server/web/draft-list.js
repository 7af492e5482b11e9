// The designer's list of drafts, each with its versions on the server.

import { attempt, button, byId, element, toast } from "./dom.js";
import { Draft } from "./drafts.js";
import { linkTo, sharesOf, withdraw } from "./shares.js";

/** @import { Share } from "./shares.js" */
/**
 * @typedef {object} Listener
 * @property {() => Draft} current The draft in the editor.
 * @property {(draft: Draft) => void} onOpen
 * @property {(draft: Draft) => void} onDelete
 */

/** @param {number} time */
function when(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Share[]} shares */
function versions(shares) {
  return shares.length === 1 ? "1 version on the server" : `${shares.length} versions on the server`;
}

/**
 * @param {Share} share
 * @returns {Promise<boolean>} Whether the author went through with it.
 */
export async function askToWithdraw(share) {
  const effect = "Its link stops working. Games already begun go on, and your own text stays.";
  if (!confirm(`Withdraw this version of “${share.title}”? ${effect}`)) return false;
  await withdraw(share);
  toast("Withdrawn.");
  return true;
}

export class DraftList {
  #dialog = byId("listing", HTMLDialogElement);
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("storage", () => this.#dialog.open && this.#render());
  }

  show() {
    this.#render();
    this.#dialog.showModal();
  }

  #render() {
    const drafts = Draft.all();
    byId("drafts").replaceChildren(...drafts.map((draft) => this.#item(draft)));
    byId("no-drafts").hidden = drafts.length > 0;
  }

  /** @param {Draft} draft */
  #item(draft) {
    const open = button("", () => this.#listener.onOpen(Draft.find(draft.id) ?? draft), "draft");
    open.append(
      element("b", {}, draft.name),
      element("span", { class: "note" }, draft.edited ? when(draft.edited) : ""),
    );
    open.ariaCurrent = String(draft.id === this.#listener.current().id);
    const remove = button("Delete", () => attempt(() => this.#delete(draft)), "quiet");
    const item = element("li", {}, element("div", { class: "row" }, open, remove));
    const shares = sharesOf(draft);
    if (shares.length > 0) {
      const rows = shares.map((share) => this.#shareRow(share));
      item.append(element("details", {}, element("summary", {}, versions(shares)), ...rows));
    }
    return item;
  }

  /** @param {Share} share */
  #shareRow(share) {
    const link = element("a", { href: linkTo(share), target: "_blank" }, `${share.title}, ${when(share.saved)}`);
    const remove = async () => (await askToWithdraw(share)) && this.#render();
    return element(
      "div",
      { class: "row" },
      link,
      button("Withdraw", () => attempt(remove), "quiet"),
    );
  }

  /**
   * Its versions are withdrawn first, since nothing could withdraw them afterwards.
   * @param {Draft} draft
   */
  async #delete(draft) {
    const shares = sharesOf(draft);
    const also = shares.length > 0 ? `, and withdraw its ${versions(shares)}` : "";
    if (!confirm(`Delete “${draft.name}” for good${also}?`)) return;
    for (const share of shares) await withdraw(share);
    draft.delete();
    this.#listener.onDelete(draft);
    this.#render();
  }
}
