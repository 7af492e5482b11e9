// A TCP proxy on loopback that can go silent, as a phone's network does: nothing arrives, and nothing is closed.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  url = "";
  #listener;
  #links = new Set();
  #isDown = false;
  #fatalReply;

  async start(serverUrl) {
    const { hostname, port } = new URL(serverUrl);
    this.#listener = createServer({ allowHalfOpen: true }, (client) => this.#link(client, connect(port, hostname)));
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#listener.address().port}`;
    return this;
  }

  /** Every connection dies for good, as does each new one until `mend`. */
  silence() {
    this.#isDown = true;
    for (const link of this.#links) link.isDead = true;
  }

  mend() {
    this.#isDown = false;
  }

  /** The next reply that matches is lost, and its connection dies. Resolves when that has happened. */
  lose(pattern) {
    return new Promise((resolve) => (this.#fatalReply = { pattern, resolve }));
  }

  stop() {
    for (const { sockets } of this.#links) for (const socket of sockets) socket.destroy();
    this.#listener.close();
  }

  #link(client, server) {
    const link = { sockets: [client, server], isDead: this.#isDown };
    this.#links.add(link);
    server.on("data", (bytes) => {
      if (link.isDead || !this.#fatalReply?.pattern.test(String(bytes))) return;
      link.isDead = true;
      this.#fatalReply.resolve();
      this.#fatalReply = undefined;
    });
    for (const [from, to] of [link.sockets, link.sockets.toReversed()]) {
      from.on("data", (bytes) => link.isDead || to.write(bytes));
      from.on("end", () => link.isDead || to.end());
      from.on("error", () => link.isDead || to.destroy());
    }
  }
}
