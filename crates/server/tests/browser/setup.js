// Gives the importing file of tests a server and a browser.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launch, Visitor } from "./browser.js";
import { Relay } from "./relay.js";
import { Server } from "./server.js";

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } };

export const server = new Server();
let browser;
before(async () => ([browser] = await Promise.all([launch(), server.start()])));
after(() => Promise.all([browser.close(), server.stop()]));

/** A new person, whose pages must end the test without an error. */
export async function visit(t, options) {
  const visitor = await Visitor.arrive(browser, server, options);
  t.after(async () => {
    await visitor.page.context().close();
    assert.deepEqual(visitor.errors, []);
  });
  return visitor;
}

/** A way to the server that can go silent. */
export async function relay(t) {
  const made = await new Relay().start(server.url);
  t.after(() => made.stop());
  return made;
}
