import assert from "node:assert/strict";
import { test } from "node:test";
import { relay, server, visit } from "./setup.js";

async function sitBehindRelay(t) {
  const [player, network] = await Promise.all([visit(t), relay(t)]);
  await player.sit({ rules: "chess" }, network.url);
  return { player, network };
}

const record = async (player) => (await player.state()).record.map((played) => played.san);

test("a move on a silent line is said to be waiting, and is sent again", async (t) => {
  const { player, network } = await sitBehindRelay(t);
  network.silence();
  await player.click("e2", "e4");
  await player.says("Reconnecting to send your move");
  assert.deepEqual(await record(player), []);
  network.mend();
  await player.says("Black to move");
  assert.deepEqual(await record(player), ["e4"]);
  assert.deepEqual(await player.moveList(), ["e4"]);
});

test("a typed move whose answer is lost is played once", async (t) => {
  const [player, network] = await Promise.all([visit(t), relay(t)]);
  // Here the same words would be a move for the other side too.
  await player.sit({ rules: "chess", fen: "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1" }, network.url);
  const lost = network.lose(/"type":"(done|update)"/);
  await player.page.fill("#typed-move", "Rh4");
  await player.page.keyboard.press("Enter");
  await lost;
  await player.says("Black to move");
  assert.deepEqual(await record(player), ["Rh4"]);
  assert.equal(await player.page.locator(".toast").count(), 0);
});

test("a move that the game has outrun meanwhile is said not to be played", async (t) => {
  const { player, network } = await sitBehindRelay(t);
  network.silence();
  await player.click("e2", "e4");
  await server.call(`/games/${player.id}`, { type: "resign", token: player.token });
  await player.says("Reconnecting");
  network.mend();
  await player.page.getByText("Your move was not played").waitFor();
  assert.deepEqual(await record(player), []);
  assert.equal((await player.squaresWith("piece")).e2, "P");
});

test("heartbeats keep an idle line, and find out that it has died", async (t) => {
  const [player, network] = await Promise.all([visit(t), relay(t)]);
  const opened = player.page.waitForEvent("websocket");
  await player.sit({ rules: "chess" }, network.url);
  const socket = await opened;
  for (let beat = 0; beat < 3; beat++) {
    await socket.waitForEvent("framereceived", ({ payload }) => JSON.parse(payload).type === "pong");
  }
  await network.lose(/"type":"pong"/);
  await server.call(`/games/${player.id}`, { type: "move", version: 0, move: "d4", token: player.token });
  await player.says("Black to move");
});
