import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, server, visit } from "./setup.js";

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

  await designer.press("Place pieces");
  await designer.drag("a3", "a2");
  await page.waitForFunction(() => document.querySelector("#text").value.includes('"1nn/n2/NNN w"'));
  await page.waitForSelector('#verdict[data-state="ready"]');
  const [file] = await Promise.all([page.waitForEvent("download"), designer.press("Download")]);
  assert.equal(await readFile(await file.path(), "utf8"), await page.inputValue("#text"));

  await designer.press("Play-test");
  await page.frameLocator("#report").getByText("Findings").waitFor();
  await page.keyboard.press("Escape");
  await designer.press("Play");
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

const chess = (title) => `name = "mine"\ntitle = "${title}"\nextends = "chess"\n`;
const TWO_GAMES =
  "# A private remark\n[camels:chess]\nknight = -\ncustomPiece1 = n:C\n\n[secret:chess]\ncastling = false\n";

const isReady = ({ page }) => page.waitForSelector('#verdict[data-state="ready"]');
const textOf = ({ page }) => page.inputValue("#text");

async function enter(designer, query = "") {
  await designer.page.goto(`${server.url}/design${query}`);
  await isReady(designer);
  return designer;
}

async function write(designer, text) {
  await designer.page.fill("#text", text);
  await isReady(designer);
}

async function openFile(designer, text) {
  const [chooser] = await Promise.all([designer.page.waitForEvent("filechooser"), designer.press("Open a file")]);
  await chooser.setFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await designer.page.waitForFunction((text) => document.querySelector("#text").value === text, text);
  await isReady(designer);
}

async function listed(designer) {
  await designer.press("My designs");
  const names = await designer.page.locator("#drafts b").allTextContents();
  await designer.page.keyboard.press("Escape");
  return names;
}

const item = ({ page }, name) => page.locator("#drafts li", { hasText: name });

async function openListed(designer, name) {
  await designer.press("My designs");
  await designer.aim(item(designer, name).locator(".draft"));
  await item(designer, name).locator(".draft").click();
  await isReady(designer);
}

test("designs are listed, opened, begun and deleted, on a phone too", async (t) => {
  const designer = await enter(await visit(t, PHONE));
  const starter = await textOf(designer);
  assert.deepEqual(await listed(designer), []);
  await write(designer, chess("One"));
  await designer.press("My designs");
  await designer.press("New design");
  assert.equal(await textOf(designer), starter);
  await write(designer, chess("<i>Two"));
  await openListed(designer, "One");
  await designer.page.reload();
  assert.equal(await textOf(designer), chess("One"));

  await designer.press("My designs");
  assert.match(await designer.answering(false, () => designer.press("Delete", item(designer, "One"))), /One/);
  assert.deepEqual(await designer.page.locator("#drafts b").allTextContents(), ["<i>Two", "One"]);
  await designer.answering(true, () => designer.press("Delete", item(designer, "One")));
  await item(designer, "One").waitFor({ state: "detached" });
  assert.equal(await textOf(designer), chess("<i>Two"));
});

test("the drafts of release 0.1.0 open where they did, and are listed", async (t) => {
  const drafts = { "draft:": chess("Own"), "draft:?from=shogi": '# Mine\nname = "my-shogi"\nextends = "shogi"\n' };
  const localStorage = Object.entries(drafts).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const designer = await enter(await visit(t, { storageState }));
  assert.equal(await textOf(designer), drafts["draft:"]);
  assert.deepEqual(await listed(designer), ["Own", 'name = "my-shogi"']);
  await enter(designer, "?from=shogi");
  await designer.page.reload();
  assert.equal(await textOf(designer), drafts["draft:?from=shogi"]);
  await enter(designer, "?from=shogi");
  assert.doesNotMatch(await textOf(designer), /my-shogi/);
  assert.equal((await listed(designer)).length, 2);
});

test("two tabs with one design each keep their own text", async (t) => {
  const first = await enter(await visit(t));
  await write(first, chess("One"));
  const second = await enter(await first.newTab());
  assert.equal(await textOf(second), chess("One"));
  await write(second, chess("Two"));
  await first.page.getByText("Another tab has changed this design").waitFor();
  await first.page.reload();
  assert.equal(await textOf(first), chess("One"));
  await write(first, chess("Three"));
  await second.page.reload();
  assert.equal(await textOf(second), chess("Two"));
  assert.deepEqual(await listed(second), ["Three", "Two"]);
});

test("two tabs with one file each keep their own choice of game", async (t) => {
  const first = await enter(await visit(t));
  await openFile(first, TWO_GAMES);
  await first.page.selectOption("#games", "secret");
  const second = await enter(await first.newTab());
  await second.page.selectOption("#games", "camels");
  await first.page.getByText("Another tab has changed this design").waitFor();
  for (const [tab, game] of [
    [first, "secret"],
    [second, "camels"],
  ]) {
    await tab.page.reload();
    await isReady(tab);
    assert.equal(await tab.page.inputValue("#games"), game);
  }
});

test("a tab that has missed another's change does not overwrite it", async (t) => {
  const designer = await enter(await visit(t));
  await write(designer, chess("One"));
  // A page hears nothing of its own writes, as one in the browser's history hears nothing of any.
  const key = `draft:${new URL(designer.page.url()).searchParams.get("draft")}`;
  await designer.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, chess("Unheard")]);
  await write(designer, chess("Two"));
  await openListed(designer, "One");
  assert.equal(await textOf(designer), chess("Unheard"));
});

test("a file, a shared game and a conversion each become a design of their own", async (t) => {
  const designer = await enter(await visit(t));
  await write(designer, chess("Typed"));
  await openFile(designer, chess("File"));
  await write(designer, chess("Edited file"));
  await openFile(designer, chess("File"));
  await enter(designer, "?from=chess");
  await write(designer, chess("From chess"));
  await enter(designer, "?from=chess");
  assert.deepEqual(await listed(designer), ["From chess", "File", "Edited file", "Typed"]);

  await openFile(designer, TWO_GAMES);
  await designer.page.selectOption("#games", "camels");
  await designer.page.reload();
  await isReady(designer);
  assert.equal(await designer.page.inputValue("#games"), "camels");
  await designer.press("Place pieces");
  await designer.page.getByText("The TOML is a new design").waitFor();
  await designer.page.waitForSelector(".palette");
  assert.doesNotMatch(await textOf(designer), /secret/);
  await designer.press("My designs");
  await designer.page.locator("#drafts .draft").nth(1).click();
  assert.equal(await textOf(designer), TWO_GAMES);
});

test("pieces placed during a fault outlast switching Place pieces off and on", async (t) => {
  const designer = await enter(await visit(t));
  const { page } = designer;
  const hasStart = (start) =>
    page.waitForFunction((start) => document.querySelector("#text").value.includes(start), start);
  await write(designer, `${chess("Placed")}start = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"\n`);
  await designer.press("Place pieces");
  await designer.click({ hand: "Q" });
  // Black is in check with White to move.
  await designer.doubleClick(designer.square("e4"), () => hasStart("/4Q3/"));
  await page.waitForSelector('#verdict[data-state="faulty"]');
  await designer.click("a2");
  await hasStart("/Q7/");
  await designer.press("Place pieces");
  assert.deepEqual(await designer.squaresWith("piece"), { e8: "k", e4: "Q", a2: "Q", e1: "K" });
  await designer.press("Place pieces");
  await designer.click({ hand: "p" }, "e7");
  await hasStart("4k3/4p3/8/8/4Q3/8/Q7/4K3");
  await isReady(designer);
});

test("a full storage is told, loses nothing without a question, and is used once there is room", async (t) => {
  const designer = await enter(await visit(t));
  const { page } = designer;
  await write(designer, `${chess("Big")}# ${"x".repeat(2000)}\n`);
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await openFile(designer, chess("Homeless"));
  assert.ok(await page.isVisible("#unkept"));
  await designer.answering(false, () => page.evaluate(() => location.reload()));
  await openListed(designer, "Big");
  await designer.press("My designs");
  await designer.answering(true, () => designer.press("Delete", item(designer, "Big")));
  await page.waitForSelector("#unkept", { state: "hidden" });
  await page.reload();
  assert.equal(await textOf(designer), chess("Homeless"));
});

test("the designer works without any storage, and asks before it is left", async (t) => {
  const designer = await visit(t);
  await designer.blockStorage();
  await enter(designer);
  await write(designer, chess("One"));
  assert.ok(await designer.page.isVisible("#unkept"));
  await openFile(designer, chess("Two"));
  assert.deepEqual(await listed(designer), ["Two", "One"]);
  await designer.answering(false, () => designer.page.evaluate(() => location.assign("/")));
  assert.equal(await textOf(designer), chess("Two"));
});

test("a play-test goes on behind its closed dialog, and its report stays", async (t) => {
  const designer = await enter(await visit(t));
  const { page } = designer;
  let runs = 0;
  page.on("websocket", () => runs++);
  const closeDialog = async () => {
    await page.mouse.click(5, 5);
    await page.waitForSelector("#testing", { state: "hidden" });
  };
  const hasReport = () => page.frameLocator("#report").getByText("Findings").waitFor({ timeout: 120_000 });
  await write(designer, chess("Slow"));
  await designer.press("Play-test");
  await page.waitForSelector("#testing");
  await closeDialog();
  await page.getByText(/Play-test: [1-9]/).click({ timeout: 120_000 });
  await designer.press("Report now");
  await hasReport();
  await closeDialog();
  await designer.press("Play-test");
  await hasReport();
  await page.reload();
  await designer.press("Last report");
  await hasReport();
  assert.equal(runs, 1);
  await designer.press("Run again");
  await designer.press("Cancel");
  await designer.press("Last report");
  await hasReport();
});

test("only the chosen game is shared, and its author can withdraw it", async (t) => {
  const designer = await enter(await visit(t));
  const { page } = designer;
  const share = async () => {
    await designer.press("Share");
    await page.waitForSelector("#sharing");
    return page.inputValue("#design-link");
  };
  const status = async (link) => (await fetch(link)).status;
  await write(designer, TWO_GAMES);
  await page.selectOption("#games", "camels");
  await isReady(designer);
  const first = await share();
  const reader = await enter(await visit(t), `?from=${first.split("/").at(-1)}`);
  assert.match(await textOf(reader), /camels/);
  assert.doesNotMatch(await textOf(reader), /secret|private/);
  await page.reload();
  await isReady(designer);
  assert.equal(await share(), first);
  await designer.answering(true, () => designer.press("Withdraw"));
  await page.waitForSelector("#sharing", { state: "hidden" });
  assert.equal(await status(first), 404);

  // Share is pressed before the new text has been checked.
  await page.fill("#text", chess("Shared"));
  const second = await share();
  assert.equal(await page.textContent("#shared-title"), "Shared");
  await page.keyboard.press("Escape");
  await write(designer, chess("Played"));
  await designer.press("Play");
  await designer.ready();
  const played = `${server.url}/rules/${(await designer.state()).rules}`;
  await enter(designer);
  await designer.press("My designs");
  await page.getByText("2 versions on the server").click();
  await designer.answering(true, () => designer.press("Withdraw", page.locator("#drafts .row", { hasText: "Shared" })));
  await page.getByText("1 version on the server").waitFor();
  assert.deepEqual([await status(second), await status(played)], [404, 200]);
  assert.match(await designer.answering(true, () => designer.press("Delete")), /withdraw its 1 version/);
  await page.waitForSelector("#no-drafts");
  assert.equal(await status(played), 404);
});
