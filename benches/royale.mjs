// The opening of a 500-snake royale in the built bundle, in headless Chromium, in real time.

import { buildSite } from "../scripts/lib/site.mjs";
import { launch } from "../tests/e2e/harness.mjs";
import { median } from "./support/timing.mjs";

const WARM_UP_SECONDS = 2;
const SECONDS = 12;

/** Runs in the page: keeps the script time of every animation frame. */
function timeFrames() {
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((stamp) => {
      const start = performance.now();
      callback(stamp);
      frameTimes.push({ stamp, script: performance.now() - start });
    });
}

export default async function measure() {
  await buildSite();
  const chromium = await launch();
  try {
    const options = { manualClock: false, init: timeFrames };
    const page = await chromium.open("game=snake&mode=royale&seed=1&demo", options);
    await page.waitForTimeout(1000 * (WARM_UP_SECONDS + SECONDS));
    const all = await page.evaluate(() => frameTimes);
    const frames = all.filter(({ stamp }) => stamp > all.at(-1).stamp - 1000 * SECONDS);
    const script = median(frames.map((frame) => frame.script));
    return [
      {
        what: "Snake royale at 1280 x 720: frames a second",
        value: frames.length / SECONDS,
        atLeast: 58,
        detail: `${frames.length} frames in ${SECONDS} s; median script time ${script.toFixed(1)} ms`,
      },
    ];
  } finally {
    await chromium.close();
  }
}
