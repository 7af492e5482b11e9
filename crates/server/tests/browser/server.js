// Runs the real binary on a loopback port, with a database of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.NIGHTRIDER ?? fileURLToPath(new URL("../../../../target/debug/nightrider", import.meta.url));

export class Server {
  folder = mkdtempSync(join(tmpdir(), "nightrider-"));
  data = join(this.folder, "games.sqlite");
  url = "";
  pid = 0;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** A restart takes the same port. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(BINARY, ["serve", "--port", port, "--data", this.data], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = child;
    const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    this.url = new URL(String(line).trim()).origin;
    this.pid = child.pid ?? 0;
    return this;
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async stop() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /**
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<any>}
   */
  async call(path, body) {
    const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
    return (await fetch(`${this.url}/api${path}`, options)).json();
  }
}
