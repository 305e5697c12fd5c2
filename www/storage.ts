// Where settings and scores live. The core decides what is written; this only reads and writes.

import { finished, isStorageFull } from "./database";
import type { Machine } from "./machine";
import { replayStore } from "./replay-store";

const SETTINGS = "jogcade-settings";
const DATABASE = "jogcade";
const STORE = "scores";
const BOOK = "book";

/** Those of every cabinet on this page. The `storage` event tells only other pages of a change. */
const neighbours = new Set<Storage>();

export class Storage {
  /** Transactions run one after another. It settles when the last has. */
  idle: Promise<void> = Promise.resolve();
  #warned = false;
  /** Tells every other cabinet of this origin that the scores have changed. */
  #news = openChannel();

  constructor(private readonly machine: Machine) {
    // Another tab has changed them.
    addEventListener("storage", ({ key }) => key === SETTINGS && this.loadSettings(), { signal: machine.signal });
    neighbours.add(this);
    this.#news?.addEventListener("message", () => this.syncScores({ quietly: true }), { signal: machine.signal });
    machine.signal.addEventListener("abort", () => {
      neighbours.delete(this);
      void this.idle.then(() => this.#news?.close());
    });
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
      for (const other of neighbours) if (other !== this) other.loadSettings();
    } catch (error) {
      this.#warn(error);
    }
  }

  /** Reads the score book, lets the core change it and writes it back, all in one transaction. */
  syncScores({ quietly = false } = {}): void {
    this.idle = this.idle.then(() => this.#sync()).catch((error) => void (quietly || this.#warn(error)));
  }

  async loadReplay(run: string, name: string): Promise<void> {
    const text = await replayStore.get(run).catch(() => undefined);
    this.machine.call((core, now) => core.watchRow(text, name, now));
  }

  /** Replays give way to scores, and one that cannot be kept is only not offered. */
  async #sync(): Promise<void> {
    try {
      await this.#transact();
    } catch (error) {
      if (isStorageFull(error) && (await replayStore.makeRoom().catch(() => false))) return this.#sync();
      throw error;
    }
    const runs = await replayStore.runs().catch(() => []);
    this.machine.read((core) => core.replaysStored(runs));
  }

  async #transact(): Promise<void> {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await finished(opening);
    try {
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      const stored: unknown = await finished(store.get(BOOK));
      const update = this.machine.finish((core) => core.updateScores(stored));
      if (update?.setAside) store.put(stored, `damaged-${Date.now()}`);
      if (!update?.write) return;
      store.put(update.write, BOOK);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const plan = this.machine.finish((core) => core.scoresSaved());
      if (plan && !update.setAside) await replayStore.follow(plan).catch(() => {});
      this.#news?.postMessage(null);
    } finally {
      database.close();
    }
  }

  #warn(error: unknown): void {
    const code = isStorageFull(error) ? "storage-full" : "storage-blocked";
    this.machine.call((core) => core.notSaved(code));
    if (this.#warned) return;
    this.#warned = true;
    this.machine.call((core) => core.reportTrouble(code));
  }
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("jogcade-scores");
  } catch {
    // Where storage is blocked this may be too, and there is no news to tell.
    return undefined;
  }
}
