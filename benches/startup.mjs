// From following a link to the first frame, on a slow phone's network and processor, against Phaser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { DOWNLOADS, dist } from "../scripts/lib/site.mjs";
import { serve } from "../tests/e2e/harness.mjs";
import { PHASER_PAGE, phaserScripts } from "./support/phaser.mjs";
import { median, PHONE, SLOWDOWN } from "./support/timing.mjs";

const ROUNDS = 7;
const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };

/** Runs in the page. The frame is taken for shown when the one after it begins. */
function noteFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    for (const name of ["drawImage", "fillRect"]) {
      const draw = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...args) {
        if (this.canvas.isConnected) {
          CanvasRenderingContext2D.prototype[name] = draw;
          requestAnimationFrame(() => resolve(performance.now()));
        }
        return draw.apply(this, args);
      };
    }
  });
}

async function visit(browser, url) {
  const context = await browser.newContext({ ...PHONE, serviceWorkers: "block" });
  const page = await context.newPage();
  const inspector = await context.newCDPSession(page);
  await inspector.send("Network.enable");
  await inspector.send("Network.emulateNetworkConditions", NETWORK);
  await inspector.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript(noteFirstFrame);
  await page.goto(url, { waitUntil: "commit" });
  const times = await page.evaluate(async () => ({
    frame: await firstFrame,
    loaded: Math.max(...performance.getEntriesByType("resource").map((file) => file.responseEnd)),
  }));
  await context.close();
  return times;
}

export default async function measure({ chromium }) {
  const [{ browser }, site] = [await chromium(), await serve()];
  const files = DOWNLOADS.map((name) => [`/${name}`, readFileSync(join(dist, name))]);
  for (const [path, bytes] of [...files, ...Object.entries(phaserScripts()), ["/phaser.html", PHASER_PAGE]]) {
    site.routes[path] = { body: brotliCompressSync(bytes), headers: { "content-encoding": "br" } };
  }
  const samples = { "index.html": [], "phaser.html": [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, times] of Object.entries(samples)) times.push(await visit(browser, site.url + name));
  }
  site.close();
  const [ours, baseline] = Object.values(samples).map((times) => ({
    frame: median(times.map(({ frame }) => frame)),
    loaded: median(times.map(({ loaded }) => loaded)),
  }));
  const show = ({ frame, loaded }) => `${frame.toFixed(0)} ms, of which ${loaded.toFixed(0)} to load`;
  const detail = `${show(ours)}; the baseline ${show(baseline)}`;
  return [{ what: "Link to first frame, of the baseline's", value: ours.frame / baseline.frame, atMost: 0.45, detail }];
}
