import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit } from "./setup.js";

const BUSY = { type: "error", code: "busy", message: "it has no room for that" };

/** Answers requests as a server at its limits does, until the returned function is called. */
async function refuse({ page }, address) {
  await page.route(address, (route) => route.fulfill({ status: 503, json: BUSY }));
  return () => page.unroute(address);
}

const isTold = ({ page }) => page.getByText("The server is busy, so try again in a moment (it has no room").waitFor();

test("the designer says that the server is busy, keeps the text, and tries again", async (t) => {
  const designer = await visit(t);
  const { page } = designer;
  await page.goto(`${server.url}/design`);
  await page.getByText("Ready to play").waitFor();
  const relent = await refuse(designer, "**/api/designs/check");
  await page.fill("#text", 'name = "mine"\nextends = "chess"\n');
  await isTold(designer);
  await relent();
  await designer.press("Try again");
  await page.getByText("Ready to play").waitFor();
  assert.equal((await designer.squaresWith("piece")).e8, "k");
  await refuse(designer, "**/api/games");
  await designer.press("Play");
  await isTold(designer);
});

test("a game that a busy server cannot open says so, and then opens by itself", async (t) => {
  const player = await visit(t);
  const { id } = await server.call("/games", { rules: "chess", opponent: "local" });
  let isFull = true;
  await player.page.routeWebSocket(/socket$/, (socket) => {
    if (!isFull) return socket.connectToServer();
    socket.send(JSON.stringify(BUSY));
    return socket.close();
  });
  const relent = await refuse(player, "**/look?*");
  await player.page.goto(`${server.url}/play/${id}`);
  await isTold(player);
  const refused = player.page.waitForResponse((response) => response.status() === 503);
  isFull = false;
  await refused;
  await isTold(player);
  await relent();
  await player.says("White to move");
});
