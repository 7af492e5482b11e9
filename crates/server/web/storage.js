// The browser's storage, which may be full or switched off. What it refuses lives on in memory until the page closes.

class Store {
  #area;
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
    // What another tab has stored is newer than anything that was refused here.
    addEventListener("storage", ({ key }) => this.#refused.delete(key ?? ""));
  }

  /** Everything that was set will outlive this page. */
  get keepsAll() {
    return this.#refused.size === 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? this.#use((storage) => storage.getItem(key)) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {boolean} Whether the browser has kept it.
   */
  set(key, text) {
    this.#refused.set(key, text);
    this.#flush();
    return !this.#refused.has(key);
  }

  /** @param {string} key */
  delete(key) {
    this.#refused.delete(key);
    this.#use((storage) => storage.removeItem(key));
    this.#flush();
  }

  /**
   * @param {string} prefix
   * @returns {string[]} What follows the prefix in each key that has it.
   */
  names(prefix) {
    const keys = new Set([...(this.#use(Object.keys) ?? []), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  #flush() {
    for (const [key, text] of this.#refused) {
      this.#use((storage) => {
        storage.setItem(key, text);
        this.#refused.delete(key);
      });
    }
  }

  /**
   * @template Answer
   * @param {(storage: Storage) => Answer} action
   * @returns {Answer | undefined}
   */
  #use(action) {
    try {
      return action(window[this.#area]);
    } catch (error) {
      if (error instanceof DOMException) return undefined;
      throw error;
    }
  }
}

/** Shared by all tabs, and kept when they close. */
export const browserStore = new Store("localStorage");
/** One tab's own, and kept when it reloads. */
export const tabStore = new Store("sessionStorage");

/** A name that nobody else will choose or guess. `crypto.randomUUID` is missing from pages without TLS. */
export function randomName() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
