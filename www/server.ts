// The requests that the core orders of a server. docs/online.md has the routes.

import type { bindings } from "./core/core.js";
import type { Machine } from "./machine";
import { type Letter, replayStore } from "./replay-store";
import { tokenFor } from "./token";

/** An absolute http(s) address, or what is plainly a path. A bare host name would pass for a path. */
const ADDRESS = /^(https?:\/\/|\.{1,2}$|(\.{0,2}|[\w-]+)\/)/i;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;
/** A request that takes longer has failed. A replay may be long, and wait its turn to be checked. */
const PATIENCE_MS = 10_000;
const POST_PATIENCE_MS = 120_000;
/** The waits between tries. The last is repeated for a run that is to be posted. */
const WAITS_MS = [300, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000];
/** Past this many runs that wait to be posted, the oldest is given up. */
const MOST_LETTERS = 100;

/** Whether the `server` attribute is something that no connection could be made to. */
export function isUnusableServer(element: Element): boolean {
  try {
    const { protocol, hostname, username, password } = addressOf(element, "");
    const isMixed = protocol === "http:" && location.protocol === "https:" && !LOOPBACK.test(hostname);
    const isWellFormed = ADDRESS.test(element.getAttribute("server")?.trim() ?? "") && !hostname.includes("%");
    return !isWellFormed || !/^https?:$/.test(protocol) || isMixed || username + password !== "";
  } catch {
    return true;
  }
}

export function addressOf(element: Element, path: string): URL {
  const server = new URL(element.getAttribute("server") ?? "", document.baseURI);
  return new URL(server.pathname.replace(/\/?$/, "/") + path, server);
}

export class Server {
  /** The latest order of each kind. What comes of an earlier one is dropped. */
  #latest = new Map<string, bindings.ServerOrder>();
  /** By run, oldest first. Storage has them too, for the next visit. */
  #outbox = new Map<string, Letter>();
  #isPosting = false;

  constructor(private readonly machine: Machine) {}

  async obey(order: bindings.ServerOrder): Promise<void> {
    const kind = order.order === "rankings" ? order.board : order.order;
    const isLatest = () => this.#latest.get(kind) === order && !this.machine.signal.aborted;
    this.#latest.set(kind, order);
    switch (order.order) {
      case "rankings": {
        const answer = await json(this.#ask(`api/rankings?${order.query}`));
        return void (isLatest() && this.machine.call((core) => core.takeRankings(order.board, answer)));
      }
      case "replay": {
        const response = await this.#ask(`api/replays/${encodeURIComponent(order.id)}`);
        const text = response?.ok ? await response.text().catch(() => undefined) : undefined;
        return void (isLatest() && this.machine.call((core, now) => core.watchRow(text, order.name, now)));
      }
      case "seeds": {
        void this.#takeUpLetters();
        const answer = await this.#persist(() => json(this.#ask("api/seeds", {})), isLatest);
        return void (isLatest() && this.machine.call((core) => core.takeSeeds(answer)));
      }
      case "lastRun": {
        const { number: ticket, after } = order.ticket;
        const ask = async (name: string | null) => {
          const run = await json(this.#ask("api/last-run", { ticket, name }));
          return run?.id === after ? null : run;
        };
        // The name waits until this run is saved, or it would go to the round before.
        const answer = await this.#persist(async () => (await ask(null)) && ask(order.name), isLatest);
        return this.machine.call((core) => core.takeLastRun(ticket, answer));
      }
      case "post": {
        const { order: _, ...post } = order;
        const letter: Letter = { format: "jogcade-outbox", version: 1, server: this.#name, ...post };
        this.#outbox.set(letter.run, letter);
        await replayStore.addLetter(letter).catch(() => {});
        return this.#postAll();
      }
    }
  }

  get #name(): string {
    return addressOf(this.machine.element, "").href;
  }

  /** Those that an earlier visit left. Another server's, or a later release's, are left alone. */
  async #takeUpLetters(): Promise<void> {
    for (const letter of await replayStore.letters().catch(() => [])) {
      const isOurs = letter.version === 1 && letter.server === this.#name;
      if (isOurs && !this.#outbox.has(letter.run)) this.#outbox.set(letter.run, letter);
    }
    await this.#postAll();
  }

  async #postAll(): Promise<void> {
    if (this.#isPosting) return;
    this.#isPosting = true;
    const { element, signal } = this.machine;
    for (let failures = 0; element.hasAttribute("leaderboard") && !signal.aborted; ) {
      const letter = [...this.#outbox.values()].find(({ server }) => server === this.#name);
      if (!letter) break;
      if (this.#outbox.size > MOST_LETTERS || (await this.#post(letter))) {
        failures = 0;
        // It may have been given a name meanwhile.
        if (this.#outbox.get(letter.run) !== letter) continue;
        this.#outbox.delete(letter.run);
        await replayStore.removeLetter(letter.run).catch(() => {});
      } else await this.#wait(failures++);
    }
    this.#isPosting = false;
  }

  /** False if it should be tried again. */
  async #post({ run, voucher, replay, names }: Letter): Promise<boolean> {
    const response = await this.#ask("api/runs", { voucher, replay, names }, POST_PATIENCE_MS);
    if (!response || response.status === 429 || response.status >= 500) return false;
    const answer = await response.json().catch(() => null);
    if (response.ok) this.machine.call((core) => core.runCounted(run, answer));
    else this.machine.call((core) => core.runRefused(String(answer?.error ?? response.status)));
    return true;
  }

  /** Asks until there is an answer, for about two minutes. */
  async #persist<Answer>(ask: () => Promise<Answer | null>, isWanted: () => boolean): Promise<Answer | null> {
    for (let failures = 0; failures < WAITS_MS.length && isWanted(); failures++) {
      const answer = await ask();
      if (answer) return answer;
      await this.#wait(failures);
    }
    return null;
  }

  /** The network's coming back cuts it short. */
  #wait(failures: number): Promise<unknown> {
    const timeout = AbortSignal.timeout(WAITS_MS[Math.min(failures, WAITS_MS.length - 1)] as number);
    return new Promise((resolve) => {
      timeout.onabort = resolve;
      addEventListener("online", resolve, { signal: timeout });
    });
  }

  /** With a body it is a post, which also carries the player's token. Undefined if nothing came. */
  async #ask(path: string, body?: object, patience = PATIENCE_MS): Promise<Response | undefined> {
    try {
      const address = addressOf(this.machine.element, path);
      const post = body && { method: "POST", body: JSON.stringify({ ...body, token: tokenFor(address.origin) }) };
      return await fetch(address, { ...post, signal: AbortSignal.timeout(patience) });
    } catch {
      return undefined;
    }
  }
}

async function json(asked: Promise<Response | undefined>): Promise<{ id?: string } | null> {
  const response = await asked;
  return response?.ok ? response.json().catch(() => null) : null;
}
