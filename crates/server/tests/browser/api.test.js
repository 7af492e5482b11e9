import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { after, before, test } from "node:test";
import { WebSocket } from "ws";
import { BINARY, Server } from "./server.js";

let server;
before(async () => (server = await new Server().start()));
after(() => server.stop());

async function create(options) {
  const game = await server.call("/games", { rules: "chess", opponent: "local", side: "white", ...options });
  return { ...game, send: (message) => server.call(`/games/${game.id}`, { token: game.token, ...message }) };
}

const move = (version, text, more) => ({ type: "move", version, move: text, ...more });

test("only the seat's token moves, and only once", async () => {
  const game = await create({ opponent: "friend" });
  const { invitation } = game;
  const guest = await game.send({ type: "join", invitation, token: undefined });
  assert.deepEqual(guest.sides, ["black"]);
  assert.equal((await game.send({ type: "join", invitation, token: undefined })).code, "forbidden");
  for (const token of [undefined, "", invitation, guest.token]) {
    assert.equal((await game.send(move(0, "e2e4", { token }))).code, "forbidden");
  }
  assert.equal((await game.send(move(0, "e2e5"))).code, "illegal");
  const doubled = await Promise.all([game.send(move(0, "e4")), game.send(move(0, "d4"))]);
  assert.deepEqual(doubled.map((reply) => reply.code ?? reply.type).sort(), ["done", "stale"]);
  assert.equal((await game.send(move(1, "e7e5"))).code, "forbidden");
  assert.ok(!JSON.stringify(await game.send({ type: "state" })).includes(game.token));

  await game.send({ type: "offer", of: "take-back" });
  assert.equal((await game.send({ type: "offer", of: "take-back" })).version, 1);
  assert.equal((await game.send({ type: "offer", of: "take-back", token: guest.token })).version, 2);
  assert.equal((await game.send(move(0, "e4"))).code, "stale");
  await game.send({ type: "resign" });
  assert.match((await game.send({ type: "pgn" })).pgn, /\[Result "0-1"\]/);
});

test("the server rolls the die, and a take-back keeps the roll", async () => {
  const game = await create({ rules: "marad" });
  const { record, now } = await game.send({ type: "state" });
  assert.match(record[0].move, /^roll[1-4]$/);
  assert.equal((await game.send(move(now.version, "roll4"))).code, "illegal");
  await game.send(move(now.version, now.legal[0].move));
  await game.send({ type: "offer", of: "take-back" });
  assert.deepEqual((await game.send({ type: "state" })).record, record);
});

test("every acknowledged move outlives kill -9, under the rules that its game began with", async () => {
  const design = (moves) => ({
    text: `name = "mine"\nextends = "chess"\n[pieces]\nn = { moves = "${moves}" }\n[ending]\nrepetition = { count = 0 }`,
  });
  const { rules } = await server.call("/designs", design("N"));
  const games = await Promise.all(Array.from({ length: 20 }, () => create({ rules })));
  assert.notEqual((await server.call("/designs", design("C"))).rules, rules);
  const cycle = ["g1f3", "g8f6", "f3g1", "f6g8"];
  const acknowledged = games.map(async (game, index) => {
    for (let version = 0; ; version++) {
      if (index === 0 && version === 10) await server.kill();
      const reply = await game.send(move(version, cycle[version % 4])).catch(() => null);
      if (reply?.type !== "done") return version;
    }
  });
  const counts = await Promise.all(acknowledged);
  assert.equal(counts[0], 10);
  await server.start();
  for (const [index, game] of games.entries()) {
    const { version } = (await game.send({ type: "state" })).now;
    assert.ok(version === counts[index] || version === counts[index] + 1);
    assert.equal((await game.send(move(version, cycle[version % 4]))).type, "done");
  }
});

test("a PGN is played by the game that it names", async () => {
  const game = await create({ pgn: '[Variant "Atomic"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxd7 1-0' });
  assert.equal((await game.send({ type: "state" })).now.result.winner, "white");
});

test("other hosts and origins are refused", async () => {
  const status = async (headers) => (await once(get(server.url, { headers }), "response"))[0].resume().statusCode;
  assert.equal(await status({ host: "localhost:1" }), 200);
  assert.equal(await status({ origin: server.url }), 200);
  assert.equal(await status({ host: "elsewhere.test" }), 403);
  assert.equal(await status({ origin: "http://elsewhere.test" }), 403);
  assert.equal(await status({ origin: "null" }), 403);
  const address = `${server.url.replace("http", "ws")}/api/games/${(await create()).id}/socket`;
  const [error] = await once(new WebSocket(address, { origin: "http://elsewhere.test" }), "error");
  assert.match(error.message, /403/);
});

test("bad input gets a clear refusal", async () => {
  const game = await create();
  assert.match((await server.call("/games", { rules: "ches" })).message, /did you mean/);
  assert.equal((await server.call("/games", { rules: "chess", fen: "9/9" })).code, "invalid");
  assert.equal((await server.call("/games", { rules: "chess", level: 11 })).code, "invalid");
  assert.equal((await server.call("/games/nothing")).code, "not-found");
  assert.equal((await game.send({ type: "dance" })).code, "invalid");
  assert.match((await game.send({ type: "test", move: "e".repeat(20_000) })).message, /limited to 16384 bytes/);
  assert.equal((await server.call("/designs/check", { text: "#".repeat(1 << 20) })).code, "too-large");
  const text = 'title = "♞𝒩"\nbord = "8x8"';
  const [marker] = (await server.call("/designs/check", { text })).markers.slice(-1);
  assert.equal(text.slice(marker.start, marker.end), "bord");
});

test("a database of a later version is refused and left alone", async () => {
  const other = await new Server().start();
  await other.kill();
  const bytes = readFileSync(other.data);
  const USER_VERSION_OFFSET = 60;
  bytes.writeUInt32BE(99, USER_VERSION_OFFSET);
  const file = `${other.folder}/later.sqlite`;
  writeFileSync(file, bytes);
  const { status, stderr } = spawnSync(BINARY, ["serve", "--port", "0", "--data", file], { timeout: 10_000 });
  assert.deepEqual(readFileSync(file), bytes);
  await other.stop();
  assert.equal(status, 2);
  assert.match(String(stderr), /schema version 99/);
});

test("every listed game has a rules page", async () => {
  for (const { name } of await server.call("/rules")) {
    assert.match(await (await fetch(`${server.url}/rules/${name}`)).text(), /How it ends<\/h2><ul><li>/, name);
  }
});
