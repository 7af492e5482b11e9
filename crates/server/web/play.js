// The game page: takes a seat, and wires the panel to the game.

import { refusal } from "./api.js";
import { Connection } from "./connection.js";
import { attempt, button, byId, copy, download, element, messageOf, onClick, toast } from "./dom.js";
import { fetchArt, Game } from "./game.js";
import { Invitation } from "./invitation.js";
import { join, seatAt, startGame, updateSeat } from "./seats.js";
import { browserStore } from "./storage.js";

/** @import { Colour, NewGame, Reply } from "protocol" */

const id = byId("table").dataset.game ?? "";
/** @type {Game | undefined} */
let game;
/** @type {Invitation | undefined} */
let invitation;
/** News is taken strictly in order, though the first piece of it has to wait for the pictures. */
let queue = Promise.resolve();
/** Calls off the request for the pictures, which a dead network would never answer. */
let loading = new AbortController();

const connection = new Connection(id, {
  onNews: (news) => (queue = queue.then(() => attempt(() => receive(news)))),
  onLost: () => {
    loading.abort(new Error("The connection was lost."));
    queue = queue.then(() => game?.lose());
  },
});

// An invitation that is pasted into this game's tab changes only the end of the address.
addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => {
  if (game?.isSending) event.preventDefault();
});

/** @param {Reply} news */
async function receive(news) {
  if (news.type === "error") showFailure(refusal(news));
  if (news.type === "update" && game) {
    game.update(news.keep, news.added, news.now);
    if (game.sides.some((side) => news.now.seats[side].kind === "open")) await checkSeat(game);
  }
  if (news.type !== "state") return;
  if (game) {
    game.reset(news);
    return checkSeat(game);
  }
  await begin(news).catch((error) => {
    showFailure(error);
    connection.restart();
  });
}

/** @param {Extract<Reply, { type: "state" }>} state */
async function begin(state) {
  const { signal } = (loading = new AbortController());
  const sides = await takeSeat();
  const art = await fetchArt(state.rules, sides.length === 1 && sides[0] === "black", signal);
  game = new Game(connection, state, sides, art, { onChange: showPanel, onInspect: inspect });
  invitation = new Invitation(id, game, connection);
  wire(game);
  game.reset(state);
}

/**
 * Until there is a board, the reason stands in its place.
 * @param {unknown} error
 */
function showFailure(error) {
  if (game) return toast(messageOf(error));
  const note = element("p", { class: "note" }, "This page keeps trying by itself.");
  byId("table").replaceChildren(element("div", { class: "card", role: "alert" }, messageOf(error), note));
}

/** @returns {Promise<Colour[]>} */
async function takeSeat() {
  connection.token = seatAt(id)?.token;
  const offered = location.hash.slice(1);
  if (offered) {
    await join(id, offered, connection).catch((error) => {
      // After a lost connection the invitation is tried again.
      if (error.cause !== "forbidden") throw error;
      toast(messageOf(error));
    });
    history.replaceState(null, "", location.pathname);
  }
  return (await connection.ask({ type: "seat" }, "seat")).sides;
}

/**
 * A guest who has not begun to play loses the seat when the invitation is made anew.
 * @param {Game} game
 */
async function checkSeat(game) {
  if (game.sides.length !== 1 || (await connection.ask({ type: "seat" }, "seat")).sides.length > 0) return;
  game.sides = [];
  game.view(game.viewed, []);
  toast("The seat has been offered to someone else, so you can only watch.");
}

function showPanel() {
  if (!game) return;
  const { now, sides, record, table } = game;
  const playing = sides.length > 0 && !now.result && game.connected;
  const hasPartner = sides.length === 1 && Object.values(now.seats).every((seat) => seat.kind !== "computer");
  const enabled = {
    first: game.viewed > record.settled(0),
    previous: game.viewed > record.settled(0),
    next: game.viewed < record.end,
    last: game.viewed < record.end,
    "take-back": sides.length > 0 && record.end > record.settled(0) && game.offerToUs?.of !== "take-back",
    hint: game.isOurTurn,
    draw: playing,
    resign: playing,
  };
  for (const [name, on] of Object.entries(enabled)) byId(name, HTMLButtonElement).disabled = !on;
  byId("actions").hidden = sides.length === 0;
  byId("typed").hidden = sides.length === 0 || now.result !== null;
  byId("watching").hidden = sides.length > 0;
  byId("latin").hidden = !table.art.look.hasCharacters;
  byId("result").hidden = !now.result;
  byId("score").textContent = now.result?.score.replaceAll("1/2", "½").replace("-", "–") ?? "";
  byId("cause").textContent = now.result?.text ?? "";
  byId("piece").hidden = true;

  invitation?.show();
  document.title = `${hasPartner && game.isOurTurn ? "Your move · " : ""}${table.art.look.title} · nightrider`;
  const note = now.result?.text ?? `Move ${game.status.number}`;
  if (sides.length > 0) updateSeat(id, { title: table.art.look.title, note, seen: Date.now() });
}

/** @param {string} square */
function inspect(square) {
  const key = game?.table.frame.board.get(square);
  const piece = game?.table.art.piece(key ?? "");
  byId("piece").hidden = !piece;
  if (!game || !piece) return;
  const { art } = game.table;
  const history = element("div", { class: "history" });
  if (game.viewed === game.record.end) {
    history.append(button("Its history", () => attempt(() => showHistory(square, history)), "link"));
  }
  const title = element("h2", {}, `${art.label(piece.key)} on ${square}`);
  const words = element("div", {}, title, element("p", {}, piece.moves), history);
  byId("piece").replaceChildren(art.image(piece.key), words);
}

/**
 * @param {string} square
 * @param {HTMLElement} place
 */
async function showHistory(square, place) {
  const { entries } = await connection.ask({ type: "history", square }, "history");
  if (!game) return;
  const shown = game;
  const links = entries.map((index) =>
    button(shown.record.label(index), () => shown.view(shown.record.settled(index + 1)), "chip"),
  );
  place.replaceChildren(...(links.length > 0 ? links : ["It has not moved."]));
}

/**
 * The options for another game between the same players.
 * @param {Game} game
 * @returns {NewGame}
 */
function likeThis({ now, sides, rules }) {
  const computer = Object.values(now.seats).find((seat) => seat.kind === "computer");
  if (sides.length !== 1) return { rules, opponent: "local" };
  return { rules, side: sides[0], opponent: computer ? "computer" : "friend", level: computer?.level };
}

/** @param {Game} game */
function wire(game) {
  const { record } = game;
  const steps = {
    first: () => game.view(record.settled(0)),
    previous: () => game.view(record.before(game.viewed)),
    next: () => game.view(record.settled(game.viewed + 1)),
    last: () => game.view(record.end),
    flip: () => game.redraw(!game.table.art.flipped),
  };
  for (const [name, step] of Object.entries(steps)) onClick(name, step);
  /** @type {Record<string, () => unknown>} */
  const keys = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last, f: steps.flip };
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!(event.key in keys)) return;
    event.preventDefault();
    attempt(keys[event.key]);
  });

  onClick("latin", () => {
    browserStore.set("latin", String(browserStore.get("latin") !== "true"));
    return game.redraw(game.table.art.flipped);
  });
  onClick("hint", () => game.hint());
  onClick("take-back", () => game.negotiate("offer", "take-back"));
  onClick("draw", () => game.negotiate("offer", "draw"));
  onClick("resign", () => {
    const confirm = button("Resign", () => attempt(() => connection.ask({ type: "resign" }, "done")), "danger");
    const keep = button("Play on", () => game.view(record.end));
    game.table.say("Resign this game?", { tone: "warning", buttons: [confirm, keep] });
    keep.focus();
  });
  onClick("again", () => startGame(likeThis(game)));

  const typed = byId("typed-move", HTMLInputElement);
  byId("typed").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      if (await game.type(typed.value.trim())) typed.value = "";
    } catch (error) {
      game.table.say(messageOf(error), { tone: "warning" });
    }
  });
  wireSharing(game);
}

/** @param {Game} game */
function wireSharing(game) {
  const link = byId("watch-link", HTMLInputElement);
  const fen = byId("fen", HTMLInputElement);
  const pgn = byId("pgn", HTMLTextAreaElement);
  onClick("share", async () => {
    link.value = location.origin + location.pathname;
    fen.value = game.table.frame.status.fen;
    pgn.value = (await connection.ask({ type: "pgn" }, "pgn")).pgn;
    byId("sharing", HTMLDialogElement).showModal();
  });
  onClick("copy-link", () => copy(link));
  onClick("copy-fen", () => copy(fen));
  onClick("copy-pgn", () => copy(pgn));
  onClick("download-pgn", () => download(`${game.table.art.look.name}.pgn`, pgn.value));
  onClick("load-fen", () => startGame({ ...likeThis(game), fen: fen.value }));
  onClick("load-pgn", () => startGame({ rules: game.rules, opponent: "local", pgn: pgn.value }));
}
