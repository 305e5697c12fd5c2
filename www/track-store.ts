// Where the player's own tracks are kept. It is a database of its own, since released copies open
// the scores' at its first version.

import { database } from "./database";

const transact = database("jogcade-tracks", ["labels", "sounds"]);
const CHOSEN = "jogcade-track";

export interface Sound {
  file: Blob;
  analysis: object;
}

export const trackStore = {
  labels: () => transact<unknown[]>("readonly", ({ labels }) => labels.getAll()),
  sound: (id: string) => transact<Sound | undefined>("readonly", ({ sounds }) => sounds.get(id)),
  relabel: (id: string, label: object) => transact("readwrite", ({ labels }) => labels.put(label, id)),
  add: (id: string, label: object, sound: Sound) =>
    transact("readwrite", ({ labels, sounds }) => {
      labels.put(label, id);
      return sounds.put(sound, id);
    }),
  remove: (id: string) =>
    transact("readwrite", ({ labels, sounds }) => {
      labels.delete(id);
      return sounds.delete(id);
    }),

  /** The track that was on last. Where storage is blocked there is none. */
  get chosen(): string | null {
    try {
      return localStorage.getItem(CHOSEN);
    } catch {
      return null;
    }
  },
  set chosen(id: string | null) {
    try {
      if (id) localStorage.setItem(CHOSEN, id);
      else localStorage.removeItem(CHOSEN);
    } catch {
      // The next visit begins with the house tracks.
    }
  },
};
