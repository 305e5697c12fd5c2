// The wasm's memory over half an hour of each mode: a demo, and then run after run by wheel. Then the
// whole tab's, on the largest screen.

import { execFileSync } from "node:child_process";
import { BENCHMARKED, MODES } from "../tests/e2e/games.mjs";
import { watchMemory, withoutPixels } from "../tests/e2e/replays.mjs";

const MINUTES = 30;
/** Memory grows to fit the longest history, so it is called flat from here on. */
const SETTLED_MINUTES = 15;

function playMinute(byWheel) {
  for (let frame = 0; frame < 600; frame++) {
    if (byWheel) {
      if (frame % 50 === 0 && arcade.state().status !== "playing") arcade.start();
      rig.jog(0, Math.round(14 * Math.sin(frame / 4)));
      if (frame % 9 === 0) rig.pad(0, 1);
      if (frame % 200 === 150) rig.cue(0, true);
      if (frame % 200 === 160) rig.cue(0, false);
    }
    rig.frames(1, 10);
  }
  rig.discardPicture();
  return memory.buffer.byteLength / 1e6;
}

/** The most that its process holds. */
async function tabAtItsLargest(open, browser) {
  const page = await open("demo", {
    viewport: { width: 3840, height: 2160 },
    deviceScaleFactor: 2,
    manualClock: false,
    wait: false,
  });
  await page.evaluate(() => arcade.ready);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = [];
  for (const game of Object.keys(MODES)) {
    await page.evaluate((game) => void Object.assign(arcade, { game }), game);
    await page.waitForTimeout(5000);
    sizes.push(
      ...String(execFileSync("ps", ["-o", "rss=", "-p", ids.join()]))
        .trim()
        .split(/\s+/),
    );
  }
  await page.context().close();
  return (Math.max(...sizes) * 1024) / 1e6;
}

export default async function measure({ chromium }) {
  const { open, browser } = await chromium();
  const rows = [];
  for (const [game, mode] of BENCHMARKED) {
    const courses = [];
    for (const byWheel of [false, true]) {
      const page = await open(`game=${game}&mode=${mode}${byWheel ? "" : "&demo"}`, {
        init: `(${watchMemory})();(${withoutPixels})()`,
        connect: true,
      });
      await page.keyboard.press("Shift");
      const sizes = [];
      while (sizes.length < MINUTES) sizes.push(await page.evaluate(playMinute, byWheel));
      await page.context().close();
      courses.push([sizes[0], sizes[SETTLED_MINUTES - 1], sizes.at(-1)]);
    }
    const [demo, wheel] = courses.map((sizes) => sizes.map((size) => size.toFixed(2)).join(", "));
    rows.push(
      { what: `${game} ${mode}: wasm memory, in MB`, value: Math.max(...courses.flat()), atMost: 32 },
      {
        what: `${game} ${mode}: its growth in the second half, in MB`,
        value: Math.max(...courses.map(([, settled, last]) => last - settled)),
        atMost: 0.5,
        detail: `after 1, ${SETTLED_MINUTES} and ${MINUTES} minutes: demo ${demo}; by wheel ${wheel}`,
      },
    );
  }
  return [
    ...rows,
    {
      what: "The tab on an 8K screen, after every game, in MB",
      value: await tabAtItsLargest(open, browser),
      atMost: 500,
    },
  ];
}
