// The versions of designs that this browser has stored on the server, and the tokens that withdraw them.

import { call } from "./api.js";
import { browserStore } from "./storage.js";

/** @import { Saved } from "protocol" */
/** @import { Draft } from "./drafts.js" */
/** @typedef {Saved & { draft: string, title: string, saved: number }} Share */

/** Each share has a key of its own, so that no tab overwrites another's token. */
const PREFIX = "share:";

/**
 * Stores the draft's chosen game on the server.
 * @param {Draft} draft
 * @param {string | undefined} game The game that its author sees.
 * @returns {Promise<Share>}
 */
export async function share(draft, game) {
  // With its token, an unchanged design keeps its link.
  const token = sharesOf(draft)[0]?.token;
  /** @type {Saved} */
  const saved = await call("/api/designs", { text: draft.text, game, token });
  const made = { ...saved, draft: draft.id, title: draft.name, saved: Date.now() };
  browserStore.set(PREFIX + made.rules, JSON.stringify(made));
  return made;
}

/**
 * @param {Draft} draft
 * @returns {Share[]} The latest first.
 */
export function sharesOf(draft) {
  const all = browserStore.names(PREFIX).map((rules) => JSON.parse(browserStore.get(PREFIX + rules) ?? "{}"));
  return all.filter((share) => share.draft === draft.id).sort((a, b) => b.saved - a.saved);
}

/** @param {Share} share */
export async function withdraw({ rules, token }) {
  await call("/api/designs/withdraw", { rules, token }).catch((error) => {
    if (error.cause !== "not-found") throw error;
  });
  browserStore.delete(PREFIX + rules);
}

/** @param {Share} share */
export function linkTo({ rules }) {
  return `${location.origin}/rules/${rules}`;
}
