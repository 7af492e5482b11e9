import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, relay, server, visit } from "./setup.js";

/** Starts a game of chess as White, and gives the invitation. */
async function invite(host) {
  await host.page.goto(`${server.url}/rules/chess`);
  await host.press("Invite a friend");
  await host.ready();
  return host.page.inputValue("#invitation-link");
}

async function follow(visitor, link) {
  await visitor.page.goto(link);
  await visitor.ready();
}

const ownSide = ({ page }) => page.locator(".bar", { has: page.getByText("You") }).getAttribute("data-side");

async function seatTwo(t, moves) {
  const [host, guest] = await Promise.all([visit(t), visit(t)]);
  await follow(guest, await invite(host));
  for (const [index, move] of moves.entries()) {
    const mover = [host, guest][index % 2];
    await mover.says("Your move");
    await mover.move(...move.split(" "));
  }
  return [host, guest];
}

test("an inviter who opens the invitation stays who they are, and the seat stays open", async (t) => {
  const [host, guest] = await Promise.all([visit(t), visit(t)]);
  const link = await invite(host);
  const tab = await host.newTab();
  await follow(tab, link);
  assert.equal(await ownSide(tab), "white");
  assert.equal(await tab.page.inputValue("#invitation-link"), link);
  await follow(guest, link);
  assert.equal(await ownSide(guest), "black");
});

for (const how of ["by itself", "in a new tab"]) {
  test(`a join whose reply is lost seats the same person, ${how}`, async (t) => {
    const [host, network] = await Promise.all([visit(t), relay(t)]);
    let guest = await visit(t);
    const link = (await invite(host)).replace(server.url, network.url);
    await Promise.all([network.lose(/"type":"seat"/), guest.page.goto(link)]);
    if (how === "in a new tab") {
      await guest.page.close();
      guest = await guest.newTab();
      await guest.page.goto(link);
    }
    await guest.ready();
    await host.move("e2", "e4");
    await guest.says("Your move");
    await guest.move("e7", "e5");
  });
}

test("a new invitation ends the old one, and unseats a guest who has not played", async (t) => {
  const [host, stranger, friend] = await Promise.all([visit(t), visit(t), visit(t)]);
  const old = await invite(host);
  await follow(stranger, old);
  await host.page.getByText("Someone has taken the other seat").waitFor();
  assert.match(await host.answering(true, () => host.press("New link")), /loses it/);
  await stranger.page.waitForSelector("#watching");
  await host.page.waitForSelector("#invitation-link");
  const link = await host.page.inputValue("#invitation-link");
  await follow(friend, old);
  assert.ok(await friend.page.isVisible("#watching"));
  await Promise.all([friend.page.waitForEvent("load"), friend.page.goto(link)]);
  await host.move("e2", "e4");
  await friend.says("Your move");
  await friend.move("e7", "e5");
  await host.page.waitForSelector("#invitation", { state: "hidden" });
});

test("a browser that keeps nothing leaves the seat open, and can watch", async (t) => {
  const [host, guest] = await Promise.all([visit(t), visit(t)]);
  await guest.blockStorage();
  await follow(guest, await invite(host));
  await guest.page.getByText("cannot hold a seat").waitFor();
  assert.equal((await host.state()).now.seats.black.kind, "open");
});

test("after a win the loser's request is shown, and only Accept grants it", async (t) => {
  const [loser, winner] = await seatTwo(t, ["f2 f3", "e7 e5", "g2 g4", "d8 h4"]);
  await loser.says("Black wins");
  await loser.press("Take back");
  for (const player of [loser, winner]) await player.says("White asks to take a move back");
  assert.ok(await winner.button("Take back").isDisabled());
  assert.ok(await winner.page.isVisible("#result"));
  await winner.changing(() => winner.press("Accept"));
  assert.deepEqual(await winner.moveList(), ["f3", "e5"]);
});

test("two clicks on Accept, however far apart, ask for no new take-back", async (t) => {
  const [host, guest] = await seatTwo(t, ["e2 e4", "e7 e5", "g1 f3"]);
  await host.press("Take back");
  await guest.button("Accept").evaluate((button) => [button.click(), button.click()]);
  await guest.page.waitForSelector(".toast");
  const { record, now } = await host.state();
  assert.deepEqual([record.length, now.offer], [2, null]);
});

test("a double click on Pass or Take back counts once, and on a step twice", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "go" });
  await player.move("e5");
  await player.move("c3");
  await player.doubleClick(player.button("Pass"), () => player.says("White to move"));
  assert.equal((await player.state()).record.length, 3);
  await player.doubleClick(player.button("Take back"), () => player.says("Black to move"));
  assert.equal((await player.state()).record.length, 2);
  await player.doubleClick(player.button("Previous move"), () => player.says("An earlier position"));
  assert.deepEqual(await player.squaresWith("piece"), {});
});

test("a double tap on Pass counts once", async (t) => {
  const player = await visit(t, PHONE);
  await player.sit({ rules: "go" });
  await player.doubleClick(player.button("Pass"), () => player.says("White to move"), "touch");
  assert.equal((await player.state()).record.length, 1);
});

test("a double click neither ends a lion's move nor closes the dialog that it opens", async (t) => {
  const player = await visit(t);
  await player.sit({ rules: "chu", fen: "k11/12/12/12/6g5/5s6/5N6/12/12/12/12/K11 w -" });
  await player.click("f6");
  await player.doubleClick(player.square("f7"), () => player.says("Stop here"));
  assert.equal((await player.squaresWith("target")).g8, "capture");
  await player.move("f7");
  await player.doubleClick(player.button("Share, FEN, PGN"), () => player.page.waitForSelector("#sharing"));
  assert.ok(await player.page.isVisible("#sharing"));
  await player.page.mouse.click(5, 5);
  await player.page.waitForSelector("#sharing", { state: "hidden" });
});
