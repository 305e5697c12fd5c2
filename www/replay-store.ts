// Where replays are kept: those of personal bests, and those on their way to a server. Spare seeds
// from that server are kept with them, for a visit that begins offline.

import type { bindings } from "./core/core.js";
import { database } from "./database";

const transact = database("jogcade-replays", ["bests", "outbox", "seeds"]);
const MOST_BESTS = 500;

/** A run that a server has yet to take. */
export interface PendingRun extends bindings.Post {
  format: "jogcade-outbox";
  version: 1;
  server: string;
}

/** A server's answer, as it came at `date`, in milliseconds since 1970. */
export interface SpareSeeds {
  format: "jogcade-seeds";
  version: 1;
  date: number;
  answer: unknown;
}

export const replayStore = {
  /** The ids of the runs that have one, oldest first. */
  runs: () => transact("readonly", ({ bests }) => bests.getAllKeys()) as Promise<string[]>,
  get: (run: string) => transact<string | undefined>("readonly", ({ bests }) => bests.get(run)),

  async follow({ add, keep }: bindings.ReplayPlan): Promise<void> {
    const stored = new Set(await this.runs());
    const kept = new Set([...new Set(keep)].filter((run) => stored.has(run)).slice(0, MOST_BESTS - 1));
    await this.remove([...stored].filter((run) => !kept.has(run)));
    if (add) await transact("readwrite", ({ bests }) => bests.put(add.text, add.run));
  },

  /** Gives up the older half, to make room for scores. False once there is nothing to give. */
  async makeRoom(): Promise<boolean> {
    const runs = await this.runs();
    await this.remove(runs.slice(0, Math.ceil(runs.length / 2)));
    return runs.length > 0;
  },

  remove: (runs: string[]) =>
    transact("readwrite", ({ bests }) => {
      for (const run of runs) bests.delete(run);
      return bests.count();
    }),

  pending: () => transact<PendingRun[]>("readonly", ({ outbox }) => outbox.getAll()),
  addPending: (pending: PendingRun) => transact("readwrite", ({ outbox }) => outbox.put(pending, pending.run)),
  removePending: (run: string) => transact("readwrite", ({ outbox }) => outbox.delete(run)),

  putSeeds: (server: string, spare: SpareSeeds) => transact("readwrite", ({ seeds }) => seeds.put(spare, server)),
  /** Only one tab gets them. */
  takeSeeds: (server: string) =>
    transact<SpareSeeds | undefined>("readwrite", ({ seeds }) => {
      const spare = seeds.get(server);
      seeds.delete(server);
      return spare;
    }),
};
