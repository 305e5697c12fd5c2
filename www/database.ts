// One transaction on an IndexedDB database, as a promise.

type Stores<Name extends string> = Record<Name, IDBObjectStore>;

/** Gives the function that transacts on these stores. All of a transaction happens, or none. */
export function database<Name extends string>(name: string, storeNames: Name[]) {
  return async <Result>(mode: IDBTransactionMode, act: (stores: Stores<Name>) => IDBRequest<Result>) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      for (const store of storeNames) opening.result.createObjectStore(store);
    };
    const opened = await finished(opening);
    const transaction = opened.transaction(storeNames, mode);
    // It waits for the transaction.
    opened.close();
    return new Promise<Result>((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      try {
        const stores = storeNames.map((store) => [store, transaction.objectStore(store)]);
        const request = act(Object.fromEntries(stores));
        transaction.oncomplete = () => resolve(request.result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  };
}

export function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function isStorageFull(error: unknown): boolean {
  return (error as DOMException | null)?.name === "QuotaExceededError";
}
