// Where replays are kept: those of personal bests, and those on their way to a server.

import type { bindings } from "./core/core.js";
import { database } from "./database";

const transact = database("jogcade-replays", ["bests", "outbox"]);

/** A run that a server has yet to take. */
export interface Letter extends bindings.Post {
  format: "jogcade-outbox";
  version: 1;
  server: string;
}

export const replayStore = {
  /** The ids of the runs that have one, oldest first. */
  runs: () => transact("readonly", ({ bests }) => bests.getAllKeys()) as Promise<string[]>,
  get: (run: string) => transact<string | undefined>("readonly", ({ bests }) => bests.get(run)),

  async follow({ add, keep }: bindings.ReplayPlan): Promise<void> {
    const kept = new Set(keep);
    await this.remove((await this.runs()).filter((run) => !kept.has(run)));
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

  letters: () => transact<Letter[]>("readonly", ({ outbox }) => outbox.getAll()),
  addLetter: (letter: Letter) => transact("readwrite", ({ outbox }) => outbox.put(letter, letter.run)),
  removeLetter: (run: string) => transact("readwrite", ({ outbox }) => outbox.delete(run)),
};
