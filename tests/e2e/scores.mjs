// What the tests of stored scores and of the rankings share.

import { readFileSync } from "node:fs";

/** The largest file that is imported, in bytes. */
export const LIMIT = 8_000_000;
export const QUICK = "game=racket&mode=classic";
export const SMALL = { viewport: { width: 640, height: 600 } };
export const FIXTURE = readFileSync(new URL("../fixtures/scores-v1.json", import.meta.url), "utf8");

export const finishRun = (page) => page.evaluate(() => [arcade.start(), rig.lose()]);

/** Everything in the store, by key, after putting `book` there if one is given. */
export function database(page, book) {
  return page.evaluate(async (book) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    await new Promise((resolve) => setTimeout(resolve, 300));
    const opened = await done(indexedDB.open("jogcade"));
    const store = opened.transaction("scores", "readwrite").objectStore("scores");
    if (book !== undefined) store.put(book, "book");
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    opened.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, book);
}

export async function importFile(page, buffer) {
  // The last outcome may be worded like the next, so this waits for the file to be read first.
  await page.evaluate(() => {
    const { readAsText } = FileReader.prototype;
    window.fileRead = new Promise((resolve) => {
      FileReader.prototype.readAsText = function (file) {
        this.addEventListener("loadend", resolve);
        readAsText.call(this, file);
      };
    });
  });
  await page.locator("input[type=file]").setInputFiles({ name: "scores.json", mimeType: "application/json", buffer });
  if (buffer.length <= LIMIT) await page.evaluate(() => fileRead.then(() => {}));
  return outcome(page);
}

export async function exported(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export" }).click(),
  ]);
  return readFileSync(await download.path());
}

/** What the dialog says of the last thing that was done, once that is saved. */
export async function outcome(page) {
  const status = page.getByRole("dialog").getByRole("status");
  await status.filter({ hasText: /[^…]$/ }).waitFor({ timeout: 120_000 });
  return status.textContent();
}

/** An export of `count` runs on a board, best first. `change` may alter each. */
export function book(count, board = "racket/classic", change = () => ({})) {
  const run = (_, n) => ({
    id: `${board}${n}`,
    revision: 0,
    board,
    name: `N${n}`,
    date: Date.UTC(2025, 11, 26, 12) / 1000,
    backspin: false,
    figures: { score: 1_000_000 - n },
    ...change(n),
  });
  const runs = Array.from({ length: count }, run);
  return Buffer.from(JSON.stringify({ format: "jogcade-scores", version: 1, runs, totals: [] }));
}
