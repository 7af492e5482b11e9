// Drives the pages in Chromium as a player would.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** A little longer than the pages take for a double click. */
const PAUSE_MS = 550;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

function centre({ x, y, width, height }) {
  return [x + width / 2, y + height / 2];
}

/** One tab of one person's browser. Its errors, and any question that was not expected, are collected in `errors`. */
export class Visitor {
  /** The box of the button or square that was clicked last. */
  #clicked;
  #onQuestion;

  constructor(page, server, errors = []) {
    Object.assign(this, { page, server, errors });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => {
      if (this.#onQuestion) return this.#onQuestion(dialog);
      errors.push(`asked (${dialog.type()}): ${dialog.message()}`);
      return dialog.accept();
    });
  }

  static async arrive(browser, server, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    return new Visitor(await context.newPage(), server);
  }

  async newTab() {
    return new Visitor(await this.page.context().newPage(), this.server, this.errors);
  }

  /** As when a browser is set to keep no data of sites. */
  blockStorage() {
    return this.page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    });
  }

  /** Does something that must lead to a question, answers it, and gives its words. */
  async answering(yes, action) {
    const asked = new Promise((resolve) => {
      this.#onQuestion = async (dialog) => {
        this.#onQuestion = undefined;
        await (yes ? dialog.accept() : dialog.dismiss());
        resolve(dialog.message());
      };
    });
    return (await Promise.all([asked, action()]))[0];
  }

  /** Starts a game through the API, and takes its seat. */
  async sit(options, url = this.server.url) {
    const { id, token, message } = await this.server.call("/games", { opponent: "local", ...options });
    if (!id) throw new Error(message);
    Object.assign(this, { id, token });
    await this.page.addInitScript(
      ([id, token]) => sessionStorage.setItem(`seat:${id}`, JSON.stringify({ token })),
      [id, token],
    );
    await this.page.goto(`${url}/play/${id}`);
    await this.ready();
  }

  async ready() {
    await this.page.waitForSelector("#table[data-version]");
    this.id = new URL(this.page.url()).pathname.split("/").at(-1);
  }

  state() {
    return this.server.call(`/games/${this.id}`);
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  place(click) {
    if (typeof click === "string") return this.square(click);
    if (click.hand) return this.page.locator(`[data-hand="${click.hand}"]`);
    return this.button(click.answer);
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** The point to click. If that click would make a double click with the last, it waits first. */
  async aim(target) {
    await target.scrollIntoViewIfNeeded();
    const [last, box] = [this.#clicked, await target.boundingBox()];
    const [x, y] = centre(box);
    this.#clicked = box;
    if (last && x >= last.x && x <= last.x + last.width && y >= last.y && y <= last.y + last.height)
      await sleep(PAUSE_MS);
    return [x, y];
  }

  async press(name, within) {
    const button = this.button(name, within);
    await this.aim(button);
    await button.click();
  }

  async click(...clicks) {
    for (const click of clicks) await this.page.mouse.click(...(await this.aim(this.place(click))));
  }

  /**
   * The second click waits for the first to take effect. The events bear their own times, so that the page
   * sees a double click however slow the machine is.
   */
  async doubleClick(target, tookEffect, by = "mouse") {
    await sleep(PAUSE_MS);
    const [x, y] = await this.aim(target);
    const devtools = await this.page.context().newCDPSession(this.page);
    const click = async (clickCount, timestamp) => {
      if (by === "touch") {
        await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
        await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
        return;
      }
      for (const type of ["mousePressed", "mouseReleased"]) {
        await devtools.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount, timestamp });
      }
    };
    const start = Date.now() / 1000;
    await click(1, start);
    await tookEffect();
    await click(2, start + 0.2);
    await sleep(PAUSE_MS);
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.aim(this.place(from))));
    await this.page.mouse.down();
    await this.page.mouse.move(...centre(await this.place(to).boundingBox()), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Does something, and waits until the server has changed the game for it. */
  async changing(action) {
    const version = await this.page.getAttribute("#table", "data-version");
    await action();
    await this.page.waitForSelector(`#table:not([data-version="${version}"])`);
  }

  move(...clicks) {
    return this.changing(() => this.click(...clicks));
  }

  says(text) {
    return this.page.locator(".prompt", { hasText: text }).waitFor();
  }

  /** The value of a data attribute on each square that has it. */
  squaresWith(name) {
    return this.page.$$eval(
      `[data-square][data-${name}]`,
      (cells, name) => Object.fromEntries(cells.map((cell) => [cell.dataset.square, cell.dataset[name]])),
      name,
    );
  }

  moveList() {
    return this.page.locator("#moves button").allTextContents();
  }
}
