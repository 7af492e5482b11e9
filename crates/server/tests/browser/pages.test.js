import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { launch, Visitor } from "./browser.js";
import { Server } from "./server.js";

let browser;
let server;
before(async () => ([browser, server] = await Promise.all([launch(), new Server().start()])));
after(() => Promise.all([browser.close(), server.stop()]));

async function visit(t, options) {
  const visitor = await Visitor.arrive(browser, server, options);
  t.after(async () => {
    await visitor.page.close();
    assert.deepEqual(visitor.errors, []);
  });
  return visitor;
}

const press = ({ page }, name) => page.getByRole("button", { name, exact: true }).click();

test("the gallery searches, and one click starts a game against the computer", async (t) => {
  const player = await visit(t);
  const { page } = player;
  await page.goto(server.url);
  await page.fill("#search", "draughts 10x10");
  assert.deepEqual(await page.$$eval(".cards a:not([hidden])", (cards) => cards.map((card) => card.dataset.name)), [
    "draughts",
  ]);
  await press(player, "Play Chess");
  await player.ready();
  await player.changing(() => player.drag("e2", "e4"));
  await page.waitForSelector('#table[data-version="2"]');
  await press(player, "Hint");
  await player.says("Hint:");
  await player.changing(() => press(player, "Take back"));
  assert.deepEqual(await player.moveList(), []);
});

test("a whole game of Jeson Mor", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "jesonmor" });
  await player.click("c1");
  assert.deepEqual(await player.squaresWith("target"), { a2: "quiet", b3: "quiet", d3: "quiet", e2: "quiet" });
  await player.click("c5");
  await player.page.waitForSelector('.prompt[data-tone="warning"]');
  for (const move of ["c1 d3", "c9 d7", "d3 e5", "d7 e5", "g1 f3", "a9 b7", "f3 e5", "b7 a9", "e5 c6"]) {
    await player.move(...move.split(" "));
  }
  await player.says("White wins");
  assert.equal(await player.page.locator(".captured .pile").count(), 2);
  await player.click("c6");
  await press(player, "Its history");
  await player.page.waitForSelector(".history .chip");
  assert.equal(await player.page.locator(".history .chip").count(), 3);
  await player.page.keyboard.press("Home");
  assert.equal(Object.keys(await player.squaresWith("piece")).length, 18);
});

test("a whole game of Marad", async (t) => {
  const player = await visit(t, { reducedMotion: "reduce" });
  await player.sit({ rules: "marad" });
  // Both sides work for White, by steering its pieces to where they can score.
  const worth = ({ events }) =>
    events.reduce((sum, event) => {
      if (event.type === "scored") return sum + (event.side === "white" ? 100 : -100);
      if (!event.to || event.piece !== event.piece.toUpperCase()) return sum;
      const inLine = (square) => Number(square !== "e5" && (square[0] === "e" || square[1] === "5"));
      return sum + inLine(event.to) - inLine(event.from) + (event.from === "e5" ? 2 : 0);
    }, 0);
  let { now } = await player.state();
  while (!now.result) {
    const best = now.legal.reduce((a, b) => (worth(b) > worth(a) ? b : a));
    await player.move(...best.clicks[0]);
    ({ now } = await player.state());
    assert.ok(now.version < 600);
  }
  await player.says("wins");
  assert.equal(await player.page.textContent(`[data-side="${now.result.winner}"] .score`), "15");
  assert.equal(Object.keys(await player.squaresWith("piece")).length, 14);
  assert.equal(await player.page.evaluate(() => document.getAnimations().length), 0);
});

test("a chu lion takes two pieces leg by leg, and is asked where it stops", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "chu", fen: "k11/12/12/12/6g5/5s6/5N6/12/12/12/12/K11 w -" });
  await player.click("f6", "f7");
  await player.says("Stop here");
  assert.equal((await player.squaresWith("target")).g8, "capture");
  await player.move("g8");
  assert.deepEqual(await player.squaresWith("piece"), { a12: "k", g8: "N", a1: "K" });
});

test("a draughts chain is clicked landing by landing, and crowns", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "checkers", fen: "1m6/6m1/8/4m3/8/2m5/1M6/8 w" });
  await player.click("b2", "d4", "f6");
  assert.deepEqual(Object.keys(await player.squaresWith("target")), ["h8"]);
  await player.move("h8");
  assert.deepEqual(await player.squaresWith("piece"), { b8: "m", h8: "K" });
});

test("shogi by touch: a promotion is asked about, and the capture is dropped", async (t) => {
  const player = await visit(t, { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });
  const tap = (...clicks) =>
    player.changing(async () => {
      for (const click of clicks) await player.page.touchscreen.tap(...(await player.centre(click)));
    });
  await player.sit({ rules: "shogi" });
  await tap("c3", "c4");
  await tap("g7", "g6");
  await tap("b2", "h8", { answer: "Stay Bishop" });
  await tap("g9", "h8");
  await tap({ hand: "B" }, "e5");
  assert.equal((await player.squaresWith("piece")).e5, "B");
  await player.changing(() => player.drag({ hand: "b" }, "d5"));
  assert.equal(await player.page.locator("[data-hand]").count(), 0);
});

test("keys alone move a piece and choose its promotion", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "chess", fen: "7k/P6p/8/8/8/8/8/K7 w - - 0 1" });
  await player.page.focus('[data-square][tabindex="0"]');
  await player.changing(async () => {
    for (const key of [...Array(6).fill("ArrowUp"), "Enter", "ArrowUp", "Enter", "Enter"])
      await player.page.keyboard.press(key);
  });
  assert.match(await player.square("a8").getAttribute("aria-label"), /^a8, White (Queen|Rook|Bishop|Knight)$/);
});

test("a wall is chosen after its move, and a stone takes one click", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "amazons" });
  await player.move("d1", "d6", "d1");
  const board = await player.squaresWith("piece");
  assert.deepEqual([board.d6, board.d1], ["Q", "*"]);
  await player.sit({ rules: "go" });
  await player.move("e5");
  await player.move({ answer: "Pass" });
  await player.move({ answer: "Pass" });
  await player.says("wins");
});

test("two browsers and a spectator, by link, across a crash", async (t) => {
  const [host, guest, watcher] = await Promise.all([visit(t), visit(t), visit(t)]);
  await host.page.goto(`${server.url}/rules/chess`);
  await press(host, "Invite a friend");
  await host.ready();
  const link = await host.page.inputValue("#invitation-link");
  await guest.page.goto(link);
  await guest.ready();
  await watcher.page.goto(link);
  await watcher.ready();
  assert.ok(await watcher.page.isVisible("#watching"));
  await host.move("e2", "e4");
  await guest.says("Your move");
  await guest.move("e7", "e5");

  await server.kill();
  await host.says("Reconnecting");
  await server.start();
  await host.says("Your move");
  await host.move("g1", "f3");
  await guest.says("Your move");
  await press(guest, "Offer draw");
  await press(host, "Accept");
  for (const visitor of [host, guest, watcher]) {
    await visitor.says("Draw by agreement");
    assert.deepEqual(await visitor.moveList(), ["e4", "e5", "Nf3"]);
  }
  await press(host, "Share, FEN, PGN");
  await press(host, "Open it");
  await host.says("Black to move");
  assert.deepEqual(await host.moveList(), ["e4", "e5", "Nf3"]);
});

const TINY = `name = "tiny"
title = "<img src=x onerror=alert(1)>"
board = "3x3"
start = "nnn/3/NNN w"
[pieces]
n = { name = "</text><script>alert(1)</script>", mvoes = "W" }
[[goals]]
win = { piece = "n", reaches = "last-rank" }
`;

test("the designer, from a typo to a played game", async (t) => {
  const designer = await visit(t);
  const { page } = designer;
  page.on("dialog", () => designer.errors.push("a name ran as a script"));
  await page.goto(`${server.url}/design`);
  await page.getByText("Ready to play").waitFor();
  await page.fill("#text", TINY);
  assert.equal(await page.textContent("#backdrop .fault"), "mvoes");
  assert.match(await page.textContent("#markers"), /Line 6.*moves/);
  assert.ok(await page.isDisabled("#play"));
  await page.click("#markers button");
  await page.keyboard.type("moves");
  await page.getByText("Ready to play").waitFor();
  assert.match(await page.textContent("#rules h3"), /<script>/);

  await press(designer, "Place pieces");
  await designer.drag("a3", "a2");
  await page.waitForFunction(() => document.querySelector("#text").value.includes('"1nn/n2/NNN w"'));
  await page.waitForSelector('#verdict[data-state="ready"]');
  const [file] = await Promise.all([page.waitForEvent("download"), press(designer, "Download")]);
  assert.equal(await readFile(await file.path(), "utf8"), await page.inputValue("#text"));

  await press(designer, "Play-test");
  await page.frameLocator("#report").getByText("Findings").waitFor();
  await page.keyboard.press("Escape");
  await press(designer, "Play");
  await designer.ready();
  assert.equal(await page.textContent("h1"), "<img src=x onerror=alert(1)>");
  await designer.move("a1", "a2");
  assert.equal(await page.locator("script:not([src])").count(), 0);
});

test("the designer takes variants.ini and Diagram text", async (t) => {
  const designer = await visit(t);
  const { page } = designer;
  await page.goto(`${server.url}/design`);
  await page.fill("#text", "[camels:chess]\nknight = -\ncustomPiece1 = n:C\n");
  await page.getByText("Convert to TOML").waitFor();
  await designer.click("b1");
  assert.deepEqual(Object.keys(await designer.squaresWith("target")), ["a4", "c4"]);
  await designer.click("c4");
  await designer.says("Black to move");
  await page.fill("#text", "files=5\nranks=5\nrook:R:R:rook:a1\nking:K:K:king:c1\n");
  await page.waitForSelector('[data-square="c1"][data-piece="K"]');
});
