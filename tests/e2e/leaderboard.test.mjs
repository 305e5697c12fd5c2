// Shared rankings: real pages and a real server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { eventually } from "./browsers.mjs";
import { MODES } from "./games.mjs";
import { settle, state, suite } from "./harness.mjs";
import { withoutPixels } from "./replays.mjs";
import { SMALL } from "./scores.mjs";
import { host } from "./servers.mjs";

const { open, site } = await suite();
const OPTIONS = { ...SMALL, init: withoutPixels };

const visit = (url, options = {}) => open("", { ...OPTIONS, url, ...options });

/** Runs in the page. It flails, or follows a ball, and then lets the run end. */
function flail() {
  rig.feed();
  arcade.start();
  for (let frame = 0; arcade.state().status !== "over"; frame++) {
    const { balls = [], players } = arcade.state();
    if (frame < 100) rig.jog(0, balls[0] ? Math.round((balls[0].x - players[0].x) * 0.25) : frame % 10 < 5 ? 15 : -15);
    if (frame % 3 === 0 && arcade.state().players[0].lives > 0) rig.pad(0, 1);
    rig.frames(1, 10);
  }
  return arcade.state().players[0].score;
}

test("a run of each game is ranked by the server, and another browser watches it", async (t) => {
  const server = await host(t);
  const [ann, bob] = [await visit(server.url), await visit(server.url)];
  for (const [game, [mode]] of Object.entries(MODES)) {
    for (const page of [ann, bob]) await page.evaluate((game) => Object.assign(arcade, { game }).ready, game);
    const score = await ann.evaluate(flail);
    const [run] = await eventually(async () => {
      const runs = await server.runs(`?game=${game}&mode=${mode}`);
      return runs.length > 0 && runs;
    }, game);
    assert.equal(run.figures.score, score);

    await bob.getByRole("button", { name: "Rankings" }).click();
    await bob.getByLabel("Where").selectOption("The server");
    await bob.getByRole("row", { name: String(score) }).click();
    await eventually(async () => (await state(bob)).driver === "replay");
    await bob.evaluate(() => rig.lose());
    assert.equal((await state(bob)).players[0].score, score);
  }
  await eventually(async () => /#1 on this server/.test(await ann.locator(".unseen").textContent()));
});

test("a run that is played offline is posted on the next visit, under the name that it was given", async (t) => {
  const server = await host(t, "--allow-origin", site.url);
  const html = `<jog-arcade game="waves" server="${server.url}" leaderboard></jog-arcade>`;
  const page = await visit(undefined, { html });
  // A hotel's network answers everything with a page of its own.
  const headers = { "access-control-allow-origin": "*" };
  await page.route("**/api/**", (route) => route.fulfill({ body: "<h1>Sign in</h1>", headers }));
  await page.reload();
  await settle(page);
  await page.waitForTimeout(500);
  const score = await page.evaluate(flail);
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Name").first().fill("ANN");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Rankings" }).click();
  await page.getByLabel("Where").selectOption("The server");
  await page.getByText("does not answer").waitFor();
  assert.deepEqual(await server.runs("?game=waves&mode=arcade"), []);

  await page.goto("about:blank");
  await page.unrouteAll();
  await page.goBack();
  await settle(page);
  await eventually(async () => (await server.runs("?game=waves&mode=arcade")).length > 0);
  const runs = await server.runs("?game=waves&mode=arcade");
  assert.deepEqual(
    runs.map(({ name, figures }) => [name, figures.score]),
    [["ANN", score]],
  );
});

test("a pending run of the first format is posted, and a refusal is told and not tried again", async (t) => {
  const server = await host(t);
  const page = await visit(server.url);
  const run = {
    ...JSON.parse(readFileSync(new URL("../fixtures/outbox-v1.json", import.meta.url))),
    server: server.url,
  };
  const pending = (add) =>
    page.evaluate(async (add) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const outbox = (await done(indexedDB.open("jogcade-replays")))
        .transaction("outbox", "readwrite")
        .objectStore("outbox");
      if (add) outbox.put(add, add.run);
      return done(outbox.count());
    }, add);
  assert.equal(await pending(run), 1);
  await page.reload();
  await page.getByText(/did not count that run \(.*seed/).waitFor();
  await eventually(async () => (await pending()) === 0);
});

test("without the attribute an embed sends nothing", async (t) => {
  const server = await host(t, "--allow-origin", site.url);
  const page = await open("", {
    ...OPTIONS,
    html: `<jog-arcade game="waves" daily server="${server.url}"></jog-arcade>`,
  });
  await page.evaluate(flail);
  await page.getByRole("button", { name: "Rankings" }).click();
  await page.waitForTimeout(300);
  const asked = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.deepEqual(
    asked.filter((name) => name.startsWith(server.url)),
    [],
  );
});

test("spare seeds of the first format are played", async () => {
  const spare = JSON.parse(readFileSync(new URL("../fixtures/seeds-v1.json", import.meta.url)));
  const html = `<jog-arcade game="waves" server="/"></jog-arcade>`;
  const page = await open("", { ...OPTIONS, html });
  await page.route("**/api/**", (route) => route.abort());
  await page.waitForTimeout(300);
  await page.evaluate(async (spare) => {
    const opening = indexedDB.open("jogcade-replays");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const seeds = opening.result.transaction("seeds", "readwrite").objectStore("seeds");
    seeds.put({ ...spare, date: Date.now() }, `${location.origin}/`);
    arcade.leaderboard = true;
  }, spare);
  await page.waitForRequest("**/api/seeds");
  const [request] = await Promise.all([page.waitForRequest("**/api/runs"), page.evaluate(flail)]);
  assert.equal(request.postDataJSON().voucher, spare.answer.seeds[0].voucher);
});

test("a run that is started before the seeds have come waits for them, but not for a silent server", async (t) => {
  const server = await host(t, "--allow-origin", new URL(site.url).origin);
  const page = await open("", { ...OPTIONS, html: `<jog-arcade game="waves" server="${server.url}"></jog-arcade>` });
  const startAtOnce = (attributes) =>
    page.evaluate(async (attributes) => {
      Object.assign(arcade, attributes).start();
      const before = arcade.state().status;
      await arcade.ready;
      return [before, arcade.state().status];
    }, attributes);
  assert.deepEqual(await startAtOnce({ leaderboard: true }), ["ready", "playing"]);
  await page.evaluate(flail);
  await eventually(async () => (await server.runs("?game=waves&mode=arcade")).length > 0);

  await page.route("**/silent/**", () => {});
  assert.deepEqual(await startAtOnce({ server: "/silent/" }), ["ready", "playing"]);
});

test("a server that does not allow the site says so before anyone plays", async (t) => {
  const server = await host(t, "--allow-origin", "https://elsewhere.example");
  const page = await open("", { ...OPTIONS, html: `<jog-arcade game="waves" server="${server.url}"></jog-arcade>` });
  const code = await page.evaluate(() => {
    arcade.leaderboard = true;
    return new Promise((resolve) => arcade.addEventListener("error", ({ detail }) => resolve(detail.code)));
  });
  assert.equal(code, "server-origin");
});
