// The frame rate on a phone's screen, with the processor slowed.

import { MODES } from "../tests/e2e/games.mjs";
import { PHONE, SLOWDOWN } from "./support/timing.mjs";

const SECONDS = 10;
/** The largest wall that a page may give, all of it explosive. */
const POWDER_KEG = Array(48).fill("*".repeat(64)).join("\n");

/** Runs in the page: the milliseconds from each frame to the next, after the first. */
async function gaps(seconds) {
  const stamps = [];
  while (stamps.length < 3 || stamps.at(-1) - stamps[2] < 1000 * seconds)
    stamps.push(await new Promise(requestAnimationFrame));
  return stamps.slice(3).map((stamp, index) => stamp - stamps[index + 2]);
}

export default async function measure({ chromium }) {
  const { open } = await chromium();
  const scenes = [
    ["the picker", {}],
    ...Object.keys(MODES).map((game) => [game, { game, seed: 1, demo: 1 }]),
    ["an explosive wall", { game: "breakout", level: POWDER_KEG, seed: 1, demo: 1 }],
  ];
  const rows = [];
  for (const [name, query] of scenes) {
    const page = await open(query, { ...PHONE, manualClock: false });
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    const times = await page.evaluate(gaps, SECONDS);
    await page.context().close();
    const rate = (1000 * times.length) / times.reduce((sum, time) => sum + time);
    rows.push(
      { what: `${name}: frames a second`, value: rate, atLeast: 59 },
      { what: `${name}: the longest frame, in ms`, value: Math.max(...times), atMost: 50.1 },
    );
  }
  return rows;
}
