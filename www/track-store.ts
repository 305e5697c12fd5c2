// Where the player's own tracks are kept. It is a database of its own, since released copies open
// the scores' at its first version.

const DATABASE = "jogcade-tracks";
const [LABELS, SOUNDS] = ["labels", "sounds"];
const CHOSEN = "jogcade-track";

export interface Sound {
  file: Blob;
  analysis: object;
}

export const trackStore = {
  labels: () => transact<unknown[]>("readonly", (labels) => labels.getAll()),
  sound: (id: string) => transact<Sound | undefined>("readonly", (_, sounds) => sounds.get(id)),
  relabel: (id: string, label: object) => transact("readwrite", (labels) => labels.put(label, id)),
  add: (id: string, label: object, sound: Sound) =>
    transact("readwrite", (labels, sounds) => {
      labels.put(label, id);
      return sounds.put(sound, id);
    }),
  remove: (id: string) =>
    transact("readwrite", (labels, sounds) => {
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

/** All of it happens, or none. It settles when the transaction has. */
async function transact<Result>(
  mode: IDBTransactionMode,
  act: (labels: IDBObjectStore, sounds: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => {
      for (const name of [LABELS, SOUNDS]) opening.result.createObjectStore(name);
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = database.transaction([LABELS, SOUNDS], mode);
  // It waits for the transaction.
  database.close();
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    try {
      const request = act(transaction.objectStore(LABELS), transaction.objectStore(SOUNDS));
      transaction.oncomplete = () => resolve(request.result);
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
