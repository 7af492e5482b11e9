// Measures a server's memory while it holds many open games, each with a WebSocket and a move played.
//
//   NIGHTRIDER=target/release/nightrider node bench/memory.js

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { WebSocket } from "ws";
import { Server } from "../crates/server/tests/browser/server.js";

const MOVES = ["KNADcaK", "qN", "zB", "[F?R]", "NN", "mRcpR", "RmasR"];
const LEAPS = ["", "C", "Z", "G"];

/**
 * A design at the limits of size: 26x26 squares and 200 piece types.
 * @param {number} number
 */
function largeDesign(number) {
  const letter = (/** @type {number} */ index) => String.fromCharCode(97 + index);
  const ids = Array.from({ length: 199 }, (_, index) => letter(Math.floor(index / 26)) + letter(index % 26));
  const pieces = ids.map((id, index) => `${id} = "${MOVES[index % MOVES.length]}${LEAPS[index % LEAPS.length]}"`);
  const ranks = Array.from({ length: 7 }, (_, rank) => ids.slice(26 * rank, 26 * rank + 26));
  const black = ["k25", ...ranks.map((rank) => rank.map((id) => `(${id})`).join(""))];
  const white = black.map((rank) => rank.toUpperCase()).reverse();
  const start = [...black, ...Array(10).fill("26"), ...white].join("/");
  const head = [`name = "large${number}"`, 'board = "26x26"', `start = "${start}"`];
  return [...head, "[pieces]", 'k = { moves = "K", royal = true }', ...pieces].join("\n");
}

/**
 * @param {Server} server
 * @param {string} rules
 * @param {WebSocket[]} sockets Keeps the game open.
 * @returns {Promise<{ code?: string }>} The last answer, which may be a refusal.
 */
async function openGame(server, rules, sockets) {
  const game = await server.call("/games", { rules, opponent: "local" });
  if (game.code) return game;
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/games/${game.id}/socket`);
  sockets.push(socket);
  const state = JSON.parse((await once(socket, "message"))[0]);
  if (state.code) return state;
  const [{ move, walls }] = state.now.legal;
  const { version } = state.now;
  return server.call(`/games/${game.id}`, { type: "move", token: game.token, version, move, wall: walls?.[0] });
}

/**
 * @param {string} title
 * @param {number} count
 * @param {(server: Server, index: number) => Promise<{ rules: string, code?: string }>} choose
 */
async function measure(title, count, choose) {
  const server = await new Server().start();
  /** @type {WebSocket[]} */
  const sockets = [];
  try {
    let busy = 0;
    for (let index = 0; index < count; index++) {
      const chosen = await choose(server, index);
      const answer = chosen.code ? chosen : await openGame(server, chosen.rules, sockets);
      if (answer.code === "busy") busy++;
      else if (answer.code) throw new Error(JSON.stringify(answer));
    }
    const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024;
    const chess = (await openGame(server, "chess", sockets)).code ?? "plays";
    console.log(`${title}: ${count - busy} open, ${busy} busy, peak ${peak.toFixed(0)} MB; then chess ${chess}`);
  } finally {
    for (const socket of sockets) socket.terminate();
    await server.stop();
  }
}

await measure("chess", 1000, async () => ({ rules: "chess" }));
/** @type {{ name: string }[] | undefined} */
let listed;
await measure("the catalogue", 1000, async (server, index) => {
  const games = listed ?? (await server.call("/rules"));
  listed = games;
  return { rules: games[index % games.length].name };
});
await measure("large designs", 82, (server, index) => server.call("/designs", { text: largeDesign(index) }));
