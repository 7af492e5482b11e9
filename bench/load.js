// Plays many games at once against a server on loopback, each seat on a WebSocket of its own.
//
//   NIGHTRIDER=target/release/nightrider node bench/load.js [--games 1000] [--seconds 20] [--rules chess]

import { once } from "node:events";
import { closeSync, fdatasyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { loadavg } from "node:os";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { Server } from "../crates/server/tests/browser/server.js";

/** @import { Created, Present } from "protocol" */

const { values } = parseArgs({
  options: {
    games: { type: "string", default: "1000" },
    seconds: { type: "string", default: "20" },
    rules: { type: "string", default: "chess" },
  },
});
const [count, seconds] = [Number(values.games), Number(values.seconds)];

/** From the sending of a move until its acknowledgement and the next legal moves are both here. @type {number[]} */
const delays = [];

/** @param {Server} server */
async function seatPlayers(server) {
  /** @type {Created} */
  const { id, token, invitation } = await server.call("/games", {
    rules: values.rules,
    opponent: "friend",
    side: "white",
  });
  const guest = await server.call(`/games/${id}`, { type: "join", invitation });
  /** @param {string} token */
  const connect = async (token) => {
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/games/${id}/socket`);
    const [state] = await once(socket, "message");
    return { socket, token, state: JSON.parse(state) };
  };
  return { white: await connect(token), black: await connect(guest.token) };
}

/**
 * @param {WebSocket} socket
 * @param {number} version
 * @returns {Promise<any>} The update that follows this version, once the move is acknowledged too.
 */
function answer(socket, version) {
  return new Promise((resolve, reject) => {
    /** @type {Record<string, unknown>} */
    const seen = {};
    socket.on("message", function listen(data) {
      const message = JSON.parse(String(data));
      if (message.type === "error") reject(new Error(message.message));
      if (message.type === "done" || message.now?.version > version) seen[message.type] = message;
      if (!seen.done || !seen.update) return;
      socket.off("message", listen);
      resolve(seen.update);
    });
  });
}

/**
 * A move is due each second, however late the one before was answered.
 * @param {Awaited<ReturnType<typeof seatPlayers>>} seats
 * @param {number} firstDue
 */
async function play(seats, firstDue) {
  /** @type {{ now: Present, turn: "white" | "black" }} */
  let { now, turn } = { now: seats.white.state.now, turn: seats.white.state.start.status.turn };
  for (let move = 0; move < seconds && now.legal?.length; move++) {
    await sleep(Math.max(0, firstDue + 1000 * move - performance.now()));
    const { socket, token } = seats[turn];
    const chosen = now.legal[Math.floor(Math.random() * now.legal.length)];
    const sent = performance.now();
    socket.send(JSON.stringify({ type: "move", token, version: now.version, move: chosen.move }));
    const update = await answer(socket, now.version);
    delays.push(performance.now() - sent);
    [now, turn] = [update.now, update.added.at(-1).after.turn];
  }
}

/** @param {number[]} times */
function spread(times) {
  times.sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => times[Math.ceil(share * times.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, 99% ${at(0.99)} ms, most ${at(1)} ms`;
}

/**
 * What the disk alone takes to make a page durable: no answer can be quicker.
 * @param {string} file
 */
function diskDelays(file) {
  const handle = openSync(file, "w");
  const times = Array.from({ length: 200 }, () => {
    const start = performance.now();
    writeSync(handle, Buffer.alloc(4096));
    fdatasyncSync(handle);
    return performance.now() - start;
  });
  closeSync(handle);
  return times;
}

/** @param {number} pid */
function cpuSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

const server = await new Server().start();
try {
  const games = [];
  while (games.length < count) {
    games.push(
      ...(await Promise.all(Array.from({ length: Math.min(50, count - games.length) }, () => seatPlayers(server)))),
    );
  }
  const lag = monitorEventLoopDelay({ resolution: 1 });
  const [start, cpuBefore] = [performance.now(), cpuSeconds(server.pid)];
  lag.enable();
  await Promise.all(games.map((seats, index) => play(seats, start + (1000 * index) / count)));
  lag.disable();
  const cpu = cpuSeconds(server.pid) - cpuBefore;
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(
    `${count} games of ${values.rules}, ${delays.length} moves in ${((performance.now() - start) / 1000).toFixed(1)} s`,
  );
  console.log(`answers: ${spread(delays)} (target: 99% within 20 ms)`);
  console.log(
    `server: peak memory ${peak.toFixed(0)} MB (target: 300), CPU ${((1000 * cpu) / delays.length).toFixed(2)} ms a move`,
  );
  console.log(`disk alone: ${spread(diskDelays(`${server.folder}/probe`))}`);
  console.log(
    `this client: 99% of its own stalls within ${(lag.percentile(99) / 1e6).toFixed(1)} ms; load average ${loadavg()[0].toFixed(1)}`,
  );
} finally {
  await server.stop();
}
