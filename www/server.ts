// The requests that the core orders of a server. docs/online.md has the routes.

import type { bindings } from "./core/core.js";
import type { Machine } from "./machine";
import { type PendingRun, replayStore, type SpareSeeds } from "./replay-store";
import { tokenFor } from "./token";

/** An absolute http(s) address, or what is plainly a path. A bare host name would pass for a path. */
const ADDRESS = /^(https?:\/\/|\.{1,2}$|(\.{0,2}|[\w-]+)\/)/i;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;
/** A request that takes longer has failed. A replay may be long, and wait its turn to be checked. */
const PATIENCE_MS = 10_000;
const POST_PATIENCE_MS = 120_000;
/** The waits between tries. The last is repeated for a run that is to be posted. */
const WAITS_MS = [300, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000];
/** A server honours them for 30 days, some of which a run may need in order to be posted. */
const SEEDS_KEEP_MS = 20 * 86_400_000;
/** A run waits this long for its seed. After that it is played, and ranked only in this browser. */
const SEEDS_PATIENCE_MS = 1000;
/** Past this many runs that wait to be posted, the oldest is given up. */
const MOST_PENDING = 100;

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
  /** Settles once the core has the seeds that it last ordered, or has been told not to wait for them. */
  dealt?: Promise<unknown>;
  /** The latest order of each kind. What comes of an earlier one is dropped. */
  #latest = new Map<string, bindings.ServerOrder>();
  /** By run, oldest first. Storage has them too, for the next visit. */
  #outbox = new Map<string, PendingRun>();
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
      case "seeds":
        void this.#takeUpPending();
        return this.#fetchSeeds(isLatest);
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
        const pending: PendingRun = { format: "jogcade-outbox", version: 1, server: this.#name, ...post };
        this.#outbox.set(pending.run, pending);
        await replayStore.addPending(pending).catch(() => {});
        return this.#postAll();
      }
    }
  }

  get #name(): string {
    return addressOf(this.machine.element, "").href;
  }

  /** The core is given the spare seeds at once, if there are any, and others are put by. */
  async #fetchSeeds(isWanted: () => boolean): Promise<void> {
    const server = this.#name;
    const give = (seeds: unknown) => server === this.#name && this.machine.call((core) => core.takeSeeds(seeds));
    const first = replayStore
      .takeSeeds(server)
      .catch(() => undefined)
      .then((spare) => (isFresh(spare) ? spare.answer : this.#askForSeeds(isWanted)));
    this.dealt = new Promise((resolve) => {
      const patience = setTimeout(() => resolve(give(null)), SEEDS_PATIENCE_MS);
      void first.then((seeds) => {
        clearTimeout(patience);
        resolve(give(seeds));
      });
    });
    const answer = (await first) && (await this.#askForSeeds(isWanted));
    if (!answer || server !== this.#name) return;
    await replayStore
      .putSeeds(server, { format: "jogcade-seeds", version: 1, date: Date.now(), answer })
      .catch(() => {});
  }

  async #askForSeeds(isWanted: () => boolean): Promise<object | null> {
    const ask = async () => {
      const response = await this.#ask("api/seeds", {});
      return response?.ok || response?.status === 403 ? response : null;
    };
    const response = await this.#persist(ask, isWanted);
    if (response?.status === 403) this.machine.call((core) => core.reportTrouble("server-origin"));
    return json(response);
  }

  /** Those that an earlier visit left. Another server's, or a later release's, are left alone. */
  async #takeUpPending(): Promise<void> {
    for (const pending of await replayStore.pending().catch(() => [])) {
      const isOurs = pending.version === 1 && pending.server === this.#name;
      if (isOurs && !this.#outbox.has(pending.run)) this.#outbox.set(pending.run, pending);
    }
    await this.#postAll();
  }

  async #postAll(): Promise<void> {
    if (this.#isPosting) return;
    this.#isPosting = true;
    const { element, signal } = this.machine;
    for (let failures = 0; element.hasAttribute("leaderboard") && !signal.aborted; ) {
      const pending = [...this.#outbox.values()].find(({ server }) => server === this.#name);
      if (!pending) break;
      if (this.#outbox.size > MOST_PENDING || (await this.#post(pending))) {
        failures = 0;
        // It may have been given a name meanwhile.
        if (this.#outbox.get(pending.run) !== pending) continue;
        this.#outbox.delete(pending.run);
        await replayStore.removePending(pending.run).catch(() => {});
      } else await this.#wait(failures++);
    }
    this.#isPosting = false;
  }

  /** False if it should be tried again. */
  async #post({ run, voucher, replay, names }: PendingRun): Promise<boolean> {
    const response = await this.#ask("api/runs", { voucher, replay, names }, POST_PATIENCE_MS);
    if (!response || response.status === 429 || response.status >= 500) return false;
    // A proxy or a hotel's login page may answer in the server's place.
    const answer = await response.json().catch(() => null);
    if (answer?.ids) this.machine.call((core) => core.runCounted(run, answer));
    else if (answer?.error) this.machine.call((core) => core.runRefused(String(answer.error)));
    return Boolean(answer?.ids ?? answer?.error);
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

function isFresh(spare: SpareSeeds | undefined): spare is SpareSeeds {
  return spare?.version === 1 && Date.now() - spare.date < SEEDS_KEEP_MS;
}

async function json(asked: Promise<Response | undefined> | Response | null): Promise<{ id?: string } | null> {
  const response = await asked;
  return response?.ok ? response.json().catch(() => null) : null;
}
