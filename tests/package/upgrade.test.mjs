// A browser that has the last release installed, with scores and settings, moves to this one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { root } from "../../scripts/lib/shell.mjs";
import { dist } from "../../scripts/lib/site.mjs";
import { serve, settle, suite } from "../e2e/harness.mjs";
import { database, finishRun } from "../e2e/scores.mjs";

const RELEASE = "13846bb";
const { open } = await suite();

test(`release ${RELEASE} updates, and keeps its scores and settings`, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "jogcade-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync("git", ["clone", "--quiet", root, folder]);
  execFileSync("git", ["checkout", "--quiet", RELEASE], { cwd: folder });
  execFileSync("npm", ["run", "build"], { cwd: folder, stdio: "ignore" });
  const host = await serve(join(folder, "dist"));
  t.after(host.close);

  const page = await open("", { url: `${host.url}?game=racket`, serviceWorkers: "allow" });
  const isNew = () => page.evaluate(() => "loadTrack" in arcade);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Name").first().fill("ねこ");
  await page.keyboard.press("Tab");
  await page.getByLabel("Language").selectOption("日本語");
  await page.keyboard.press("Escape");
  await finishRun(page);
  const [before, settings] = [await database(page), await page.evaluate(() => localStorage["jogcade-settings"])];
  assert.deepEqual([before.book.runs.length, await isNew()], [1, false]);

  cpSync(dist, join(folder, "dist"), { recursive: true });
  await page.reload();
  await page
    .evaluate(() => navigator.serviceWorker.ready.then((registration) => registration.update()))
    .catch(() => {});
  await page.waitForFunction(() => "loadTrack" in (arcade ?? {}), undefined, { polling: 100 });
  host.close();
  await page.reload();
  await settle(page);
  assert.ok(await isNew());
  assert.deepEqual(
    [await database(page), await page.evaluate(() => localStorage["jogcade-settings"])],
    [before, settings],
  );
  await page.getByRole("button", { name: "ランキング" }).click();
  await page.getByRole("row", { name: "ねこ" }).waitFor();
});
