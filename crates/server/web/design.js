// The designer page: checks the text as it is typed, and keeps the board and the rules in step with it.

import { call, openSocket } from "./api.js";
import { Art } from "./art.js";
import { attempt, button, byId, copy, download, element, messageOf, onClick, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { Sandbox } from "./sandbox.js";
import { startGame } from "./seats.js";

/** @import { Checked, Design, Marker, PlaytestNews, Rewritten, Saved, Tried } from "protocol" */

const TYPING_PAUSE_MS = 180;
const LISTED_MARKERS = 100;

const field = byId("text", HTMLTextAreaElement);
const games = byId("games", HTMLSelectElement);

// Each address has its own draft, so that opening a shared design never overwrites one's own work.
const draftKey = `draft:${location.search}`;
const original = field.value;
field.value = localStorage.getItem(draftKey) ?? original;
const editor = new Editor(field, byId("backdrop"));

/** @type {Sandbox | undefined} */
let sandbox;
/** @type {Checked | undefined} */
let checked;
let chosen = field.dataset.game || undefined;
/** The text that placing made last. Placing can go on from it, even if its position is not legal. */
let placed = "";
let timer = 0;
/** Counts edits, so that an answer about older text is dropped. */
let edits = 0;
/** @type {WebSocket | undefined} */
let playtest;

/** @returns {Design} */
function design() {
  return { text: editor.text, game: chosen };
}

async function check() {
  const [asked, edit] = [design(), edits];
  /** @type {Checked} */
  const answer = await call("/api/designs/check", asked);
  const valid = { text: asked.text, game: answer.game ?? undefined };
  /** @type {Tried | null} */
  const start = answer.look && (await call("/api/designs/try", { design: valid, moves: [] }));
  if (edit !== edits) return;
  checked = answer;
  showMarkers(answer.markers, answer.look !== null);
  games.replaceChildren(...answer.games.map((name) => new Option(name, name, false, name === answer.game)));
  games.hidden = answer.games.length < 2;
  byId("convert").hidden = answer.toml || !answer.look;
  byId("stage").classList.toggle("stale", !answer.look);
  for (const name of ["play", "playtest", "share"]) byId(name, HTMLButtonElement).disabled = !answer.look;
  if (!answer.look || !start) return;
  const art = new Art(answer.look, false);
  sandbox ??= new Sandbox(byId("table"), valid, art, start, (board) => attempt(() => place(board)));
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
  edits++;
  byId("verdict").dataset.state = "checking";
  byId("revert").hidden = editor.text === original;
  clearTimeout(timer);
  timer = window.setTimeout(() => check().catch((error) => showVerdict(messageOf(error), false)), TYPING_PAUSE_MS);
}

/** @param {Map<string, string>} board */
async function place(board) {
  const edit = ++edits;
  /** @type {Rewritten} */
  const { text } = await call("/api/designs/place", { design: sandbox?.design, board: Object.fromEntries(board) });
  if (edit === edits) editor.text = placed = text;
}

async function convert() {
  /** @type {Rewritten} */
  const { text } = await call("/api/designs/convert", design());
  editor.text = text;
  toast("Converted to TOML. Undo in the editor brings the old text back.");
}

async function save() {
  /** @type {Saved} */
  const { rules } = await call("/api/designs", design());
  return rules;
}

/** @param {boolean} placing */
function setPlacing(placing) {
  byId("place").ariaPressed = String(placing);
  sandbox?.setPlacing(placing);
}

async function runPlaytest() {
  const progress = byId("progress", HTMLProgressElement);
  const report = byId("report", HTMLIFrameElement);
  /** @type {(stage: PlaytestNews["type"], note: string) => void} */
  const show = (stage, note) => {
    byId("progress-note").textContent = note;
    progress.hidden = byId("report-now").hidden = stage !== "progress";
    report.hidden = byId("save-report").hidden = stage !== "report";
  };
  const rules = await save();
  progress.removeAttribute("value");
  show("progress", "Waiting for its turn…");
  byId("testing", HTMLDialogElement).showModal();
  playtest = openSocket(`/api/rules/${rules}/playtest`);
  playtest.onmessage = (event) => {
    /** @type {PlaytestNews} */
    const news = JSON.parse(event.data);
    if (news.type === "error") return show("error", messageOf(news.message));
    if (news.type === "report") {
      report.srcdoc = news.html;
      return show("report", "");
    }
    progress.value = news.done / news.total;
    show("progress", `${news.done} of ${news.total} games played`);
  };
  playtest.onclose = ({ target }) => {
    if (target === playtest && !progress.hidden) show("error", "The connection was lost.");
  };
}

field.addEventListener("input", () => {
  // Placing rewrites the last text without a fault, and would lose what is typed meanwhile.
  if (sandbox?.placing && editor.text !== placed) setPlacing(false);
  changed();
  localStorage.setItem(draftKey, editor.text);
});
games.addEventListener("change", () => {
  chosen = games.value;
  changed();
});
byId("file").addEventListener("change", async () => {
  const file = byId("file", HTMLInputElement).files?.[0];
  if (file) editor.text = await file.text();
});
byId("testing").addEventListener("close", () => playtest?.close());

onClick("open", () => byId("file").click());
onClick("revert", () => (editor.text = original));
onClick("convert", convert);
onClick("place", async () => {
  if (sandbox?.placing) return setPlacing(false);
  if (![sandbox?.design.text, placed].includes(editor.text)) throw new Error("Mend the faults first.");
  if (!checked?.toml) await convert();
  setPlacing(true);
});
onClick("play", async () => {
  const level = Number(localStorage.getItem("level")) || undefined;
  await startGame({ rules: await save(), opponent: "computer", side: "white", level });
});
onClick("playtest", runPlaytest);
onClick("report-now", () => playtest?.send("stop"));
onClick("save-report", () => download(`${checked?.game}-playtest.html`, byId("report", HTMLIFrameElement).srcdoc));
onClick("share", async () => {
  const address = `${location.origin}/rules/${await save()}`;
  byId("design-link", HTMLInputElement).value = address;
  byId("open-link", HTMLAnchorElement).href = address;
  byId("sharing", HTMLDialogElement).showModal();
});
onClick("copy-link", () => copy(byId("design-link", HTMLInputElement)));
onClick("download", () =>
  download(`${checked?.game ?? "game"}.${checked?.toml === false ? "txt" : "toml"}`, editor.text),
);
changed();
