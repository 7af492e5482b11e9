import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, server, visit } from "./setup.js";

test("the gallery searches, and one click starts a game against the computer", async (t) => {
  const player = await visit(t);
  const { page } = player;
  await page.goto(server.url);
  await page.fill("#search", "draughts 10x10");
  assert.deepEqual(await page.$$eval(".cards a:not([hidden])", (cards) => cards.map((card) => card.dataset.name)), [
    "draughts",
  ]);
  await player.press("Play Chess");
  await player.ready();
  await player.changing(() => player.drag("e2", "e4"));
  await page.waitForSelector('#table[data-version="2"]');
  await player.press("Hint");
  await player.says("Hint:");
  await player.changing(() => player.press("Take back"));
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
  await player.press("Its history");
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
  const player = await visit(t, PHONE);
  const tap = (...clicks) =>
    player.changing(async () => {
      for (const click of clicks) await player.page.touchscreen.tap(...(await player.aim(player.place(click))));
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
  await host.press("Invite a friend");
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
  await guest.press("Offer draw");
  await host.press("Accept");
  for (const visitor of [host, guest, watcher]) {
    await visitor.says("Draw by agreement");
    assert.deepEqual(await visitor.moveList(), ["e4", "e5", "Nf3"]);
  }
  await host.press("Share, FEN, PGN");
  await host.press("Open it");
  await host.says("Black to move");
  assert.deepEqual(await host.moveList(), ["e4", "e5", "Nf3"]);
});
