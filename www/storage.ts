// Where settings and scores live. The core decides what is written; this only reads and writes.

import type { Machine } from "./machine";

const SETTINGS = "jogcade-settings";
const TOKEN = "jogcade-token";
const TOKEN_VERSION = 1;
const DATABASE = "jogcade";
const STORE = "scores";
const BOOK = "book";

interface Update {
  setAside: boolean;
  write: object | null;
}

export class Storage {
  /** Transactions run one after another. It settles when the last has. */
  idle: Promise<void> = Promise.resolve();
  #warned = false;

  constructor(private readonly machine: Machine) {
    // Another tab has changed them.
    addEventListener("storage", ({ key }) => key === SETTINGS && this.loadSettings(), { signal: machine.signal });
  }

  loadSettings(): void {
    try {
      const stored = localStorage.getItem(SETTINGS);
      if (stored !== null && this.machine.call((core) => core.loadSettings(stored)) === false) {
        localStorage.setItem(`${SETTINGS}-damaged-${Date.now()}`, stored);
        localStorage.removeItem(SETTINGS);
      }
    } catch {
      // Nothing is lost yet. The player is told when something cannot be kept.
    }
  }

  saveSettings(settings: object): void {
    try {
      localStorage.setItem(SETTINGS, JSON.stringify(settings));
    } catch (error) {
      this.#warn(error);
    }
  }

  /** Reads the score book, lets the core change it and writes it back, all in one transaction. */
  syncScores({ quietly = false } = {}): void {
    this.idle = this.idle.then(() => this.#transact()).catch((error) => void (quietly || this.#warn(error)));
  }

  async #transact(): Promise<void> {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await finished(opening);
    try {
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      const stored: unknown = await finished(store.get(BOOK));
      const update = this.machine.finish((core) => core.updateScores(stored) as Update);
      if (update?.setAside) store.put(stored, `damaged-${Date.now()}`);
      if (!update?.write) return;
      store.put(update.write, BOOK);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.machine.finish((core) => core.scoresSaved());
    } finally {
      database.close();
    }
  }

  #warn(error: unknown): void {
    if (this.#warned) return;
    this.#warned = true;
    const full = (error as DOMException | null)?.name === "QuotaExceededError";
    this.machine.call((core) => core.reportTrouble(full ? "storage-full" : "storage-blocked"));
  }
}

const tokens = new Map<string, string>();

/**
 * The secret that owns this browser's totals on one server. Each server gets its own, so none can
 * pose as the player on another. Where it cannot be stored, it lasts as long as the page.
 */
export function tokenFor(origin: string): string {
  const key = `${TOKEN}:${origin}`;
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const fresh = tokens.get(key) ?? digits.join("");
  tokens.set(key, fresh);
  try {
    const stored = localStorage.getItem(key);
    if (stored === null)
      localStorage.setItem(key, JSON.stringify({ format: TOKEN, version: TOKEN_VERSION, token: fresh }));
    const { version, token } = JSON.parse(stored ?? "{}");
    if (version === TOKEN_VERSION && /^[\da-f]{32}$/.test(token)) return token;
  } catch {
    // What is damaged or newer is left as it is.
  }
  return fresh;
}

function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
