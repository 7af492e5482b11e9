// The designer page: checks the text as it is typed, and keeps the board and the rules in step with it.

import { call, LOST } from "./api.js";
import { Art } from "./art.js";
import { attempt, button, byId, copy, download, element, messageOf, onClick, toast } from "./dom.js";
import { askToWithdraw, DraftList } from "./draft-list.js";
import { Draft } from "./drafts.js";
import { Editor } from "./editor.js";
import { Playtest } from "./playtest.js";
import { Sandbox } from "./sandbox.js";
import { startGame } from "./seats.js";
import { linkTo, share } from "./shares.js";
import { browserStore } from "./storage.js";

/** @import { Checked, Design, Marker, Rewritten, Tried } from "protocol" */

const TYPING_PAUSE_MS = 180;
const LISTED_MARKERS = 100;

const field = byId("text", HTMLTextAreaElement);
const games = byId("games", HTMLSelectElement);
const editor = new Editor(field, byId("backdrop"));
const playtest = new Playtest();
const list = new DraftList({
  current: () => draft,
  onOpen: (chosen) => {
    open(chosen);
    byId("listing", HTMLDialogElement).close();
  },
  onDelete: ({ id }) => (id === draft.id ? open(latestDraft()) : showKeeping()),
});

let draft = firstDraft();
/** @type {Sandbox | undefined} */
let sandbox;
/** @type {Checked | undefined} */
let checked;
/** @type {string | undefined} The text that the board shows. Placing can go on from it, even if it has a fault. */
let shown;
/** Settles when the latest request about the text has been answered, or has failed. */
let asking = Promise.resolve();
/** Calls off the requests about the present text, once that has changed. */
let requests = new AbortController();

function newDraft() {
  return new Draft(field.dataset.starter ?? "");
}

function latestDraft() {
  return Draft.all()[0] ?? newDraft();
}

/** The draft that the address asks for. */
function firstDraft() {
  const query = new URLSearchParams(location.search);
  const id = query.get("draft");
  // The first visit after release 0.1.0 shows what that would have shown. Later it is found in the list.
  const inherited = Draft.find(location.search);
  if (inherited && !inherited.edited) {
    inherited.keep();
    return inherited;
  }
  if (query.has("from")) return new Draft(field.value, { game: field.dataset.game });
  return id === null ? latestDraft() : (Draft.find(id) ?? newDraft());
}

/** @param {Draft} next */
function open(next) {
  draft = next;
  showDraft();
  showKeeping();
}

function showDraft() {
  checked = shown = undefined;
  setPlacing(false);
  editor.load(draft.text);
  for (const id of ["table", "rules", "games", "convert"]) byId(id).hidden = true;
  changed();
}

function keep() {
  if (draft.isOvertaken) toast("Another tab has changed this design. This tab goes on with a copy of its own.");
  draft.keep();
  showKeeping();
}

/** Points the address at the draft, so that a reload finds it, and warns if the browser has refused any work. */
function showKeeping() {
  const search = `?${new URLSearchParams({ draft: draft.id })}`;
  if (location.search !== search) history.replaceState(null, "", search);
  byId("unkept").hidden = browserStore.keepsAll;
}

/**
 * Opens a text as a design of its own, and leaves the present one in the list.
 * @param {string} text
 */
function add(text) {
  // A text area knows only one kind of line break.
  const typed = text.replace(/\r\n?/g, "\n");
  open(Draft.all().find((known) => known.text === typed) ?? new Draft(typed));
  keep();
}

/** @returns {Design} */
function design() {
  return { text: draft.text, game: draft.game };
}

/**
 * Calls off what was being asked about the text, and asks something else.
 * @param {(signal: AbortSignal) => Promise<void>} ask
 * @param {number} delay
 */
function askAnew(ask, delay) {
  requests.abort();
  const { signal } = (requests = new AbortController());
  byId("verdict").dataset.state = "checking";
  const retry = byId("retry");
  retry.hidden = true;
  retry.onclick = () => askAnew(ask, 0);
  /** @param {Error} error */
  const fail = (error) => {
    if (signal.aborted) return;
    showVerdict(messageOf(error), false);
    retry.hidden = error.cause !== "busy" && error.cause !== LOST;
  };
  asking = new Promise((resolve) => setTimeout(resolve, delay)).then(() => ask(signal)).catch(fail);
}

/** Waits until the board shows the text, so that a button acts on the game that its author sees. */
async function catchUp() {
  const meant = draft;
  for (let awaited; awaited !== asking;) await (awaited = asking);
  if (draft !== meant) throw new Error("Another design has been opened in the meantime.");
  if (editor.text === shown) return;
  throw new Error(byId("retry").hidden ? "Mend the faults first." : byId("verdict").textContent);
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const asked = design();
  /** @type {Checked} */
  const answer = await call("/api/designs/check", asked, signal);
  const valid = { text: asked.text, game: answer.game ?? undefined };
  /** @type {Tried | null} */
  const start = answer.look && (await call("/api/designs/try", { design: valid, moves: [] }, signal));
  checked = answer;
  showMarkers(answer.markers, answer.look !== null);
  games.replaceChildren(...answer.games.map((name) => new Option(name, name, false, name === answer.game)));
  games.hidden = answer.games.length < 2;
  byId("convert").hidden = answer.toml || !answer.look;
  byId("stage").classList.toggle("stale", !answer.look);
  for (const name of ["play", "playtest", "share"]) byId(name, HTMLButtonElement).disabled = !answer.look;
  if (!answer.look || !start) return;
  draft.title = answer.look.title;
  if (draft.isKept) keep();
  shown = asked.text;
  byId("table").hidden = byId("rules").hidden = false;
  const art = new Art(answer.look, false);
  sandbox ??= new Sandbox(byId("table"), valid, art, start, (board) => askAnew((signal) => place(board, signal), 0));
  sandbox.load(valid, art, start);
  // The server escapes every word of a definition when it writes this HTML.
  byId("rules").innerHTML = answer.rules ?? "";
}

/**
 * @param {Marker[]} markers
 * @param {boolean} playable
 */
function showMarkers(markers, playable) {
  editor.mark(markers);
  const items = markers.slice(0, LISTED_MARKERS).map((marker) => {
    const link = button(marker.message, () => editor.goTo(marker), marker.error ? "fault" : "warning");
    link.prepend(element("b", {}, `Line ${marker.line}`));
    return element("li", {}, link);
  });
  byId("markers").replaceChildren(...items);
  const faults = markers.filter((marker) => marker.error).length;
  const counted = faults === 1 ? "1 fault" : `${faults} faults`;
  showVerdict(playable ? "Ready to play" : counted, playable);
}

/**
 * @param {string} text
 * @param {boolean} playable
 */
function showVerdict(text, playable) {
  byId("verdict").textContent = text;
  byId("verdict").dataset.state = playable ? "ready" : "faulty";
}

function changed() {
  askAnew(check, TYPING_PAUSE_MS);
}

/**
 * @param {Map<string, string>} board
 * @param {AbortSignal} signal
 */
async function place(board, signal) {
  const placement = { design: sandbox?.design, board: Object.fromEntries(board) };
  /** @type {Rewritten} */
  const { text } = await call("/api/designs/place", placement, signal);
  editor.text = shown = text;
}

/** The TOML has only the chosen game and none of the comments, so it must not replace the text. */
async function convert() {
  keep();
  /** @type {Rewritten} */
  const { text } = await call("/api/designs/convert", design());
  add(text);
  toast("The TOML is a new design. The old text is still in My designs.");
}

/** Stores the game on the server. The draft is kept too, since the list is where to withdraw it. */
async function save() {
  await catchUp();
  keep();
  return share(draft, checked?.game ?? undefined).finally(showKeeping);
}

/** @param {boolean} placing */
function setPlacing(placing) {
  byId("place").ariaPressed = String(placing);
  sandbox?.setPlacing(placing);
}

field.addEventListener("input", () => {
  // Placing rewrites the last text without a fault, and would lose what is typed meanwhile.
  if (sandbox?.placing && editor.text !== shown) setPlacing(false);
  draft.text = editor.text;
  keep();
  changed();
});
games.addEventListener("change", () => {
  draft.game = games.value;
  shown = undefined;
  setPlacing(false);
  keep();
  changed();
});
byId("file").addEventListener("change", () =>
  attempt(async () => {
    const input = byId("file", HTMLInputElement);
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) add(await file.text());
  }),
);
addEventListener("storage", () => draft.isOvertaken && keep());
addEventListener("beforeunload", (event) => {
  if (!browserStore.keepsAll || playtest.isRunning) event.preventDefault();
});

onClick("designs", () => list.show());
onClick("new", () => {
  open(newDraft());
  byId("listing", HTMLDialogElement).close();
});
onClick("open", () => byId("file").click());
onClick("convert", convert);
onClick("place", async () => {
  if (sandbox?.placing) return setPlacing(false);
  await catchUp();
  if (!checked?.toml) await convert();
  setPlacing(true);
});
onClick("play", async () => {
  const level = Number(browserStore.get("level")) || undefined;
  await startGame({ rules: (await save()).rules, opponent: "computer", side: "white", level });
});
onClick("playtest", async () => playtest.open(await save()));
onClick("share", async () => {
  const made = await save();
  const dialog = byId("sharing", HTMLDialogElement);
  byId("shared-title").textContent = made.title;
  byId("design-link", HTMLInputElement).value = byId("open-link", HTMLAnchorElement).href = linkTo(made);
  byId("withdraw").onclick = () => attempt(async () => (await askToWithdraw(made)) && dialog.close());
  dialog.showModal();
});
onClick("copy-link", () => copy(byId("design-link", HTMLInputElement)));
onClick("download", () =>
  download(`${checked?.game ?? "game"}.${checked?.toml === false ? "txt" : "toml"}`, editor.text),
);
showDraft();
if (draft.isKept) showKeeping();
