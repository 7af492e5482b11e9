// Drives the pages in Chromium as a player would.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

/** One person's browser. Errors in its pages are collected in `errors`. */
export class Visitor {
  errors = [];

  static async arrive(browser, server, options = {}) {
    const visitor = new Visitor();
    visitor.server = server;
    visitor.page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    visitor.page.on("pageerror", (error) => visitor.errors.push(error.message));
    return visitor;
  }

  /** Starts a game through the API, and takes its seat. */
  async sit(options) {
    const { id, token, message } = await this.server.call("/games", { opponent: "local", ...options });
    if (!id) throw new Error(message);
    Object.assign(this, { id, token });
    await this.page.addInitScript(
      ([id, token]) => sessionStorage.setItem(`seat:${id}`, JSON.stringify({ token })),
      [id, token],
    );
    await this.page.goto(`${this.server.url}/play/${id}`);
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
    return this.page.getByRole("button", { name: click.answer, exact: true });
  }

  async centre(click) {
    const { x, y, width, height } = await this.place(click).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...clicks) {
    for (const click of clicks) await this.page.mouse.click(...(await this.centre(click)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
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
