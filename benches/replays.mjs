// Checking a long replay of each default mode natively, and finding any point of it in the page.

import { execFileSync } from "node:child_process";
import { root } from "../scripts/lib/shell.mjs";
import { MODES } from "../tests/e2e/games.mjs";

/** Runs in the page. The browse knob jumps to the very end, and then to and fro. Times are in ms. */
async function jumpAbout([replay, seconds]) {
  const reach = async (place, from) => {
    const start = performance.now();
    for (let clicks = (place - from) / 5; clicks !== 0; ) {
      const some = Math.max(-30, Math.min(clicks, 30));
      arcade.feedMidi("DDJ-FLX4", [0xb6, 0x40, some & 0x7f]);
      clicks -= some;
    }
    while (arcade.state().tick !== 60 * place) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  };
  arcade.replay = replay;
  arcade.pause();
  // The last seconds may be a last chance, in which no tick passes.
  const places = Array.from({ length: 40 }, (_, n) => 5 * Math.floor((1 - ((0.618 * n) % 1)) * (seconds / 5 - 1)));
  const times = [];
  for (const [n, place] of places.entries()) times.push(await reach(place, places[n - 1] ?? 0));
  return { first: times[0], longest: Math.max(...times.slice(1)) };
}

export default async function measure({ chromium }) {
  const boards = Object.entries(MODES).map(([game, [mode]]) => `${game}/${mode}`);
  const args = ["bench", "--quiet", "--profile", "server", "--bench", "replays", "--", ...boards];
  const lines = execFileSync("cargo", args, { cwd: root, encoding: "utf8", maxBuffer: 1e8 }).trim().split("\n");
  const { open } = await chromium();
  const rows = [];
  for (const [board, played, checked, replay] of lines.map((line) => line.split(" "))) {
    const page = await open("", { manualClock: false });
    const { first, longest } = await page.evaluate(jumpAbout, [replay, Number(played)]);
    await page.context().close();
    const detail = `${played} s in ${replay.length} characters; the first jump to its end took ${first.toFixed(0)} ms`;
    rows.push(
      { what: `${board}: checking, in times its playing speed`, value: played / checked, atLeast: 1000 },
      { what: `${board}: the longest jump, in ms`, value: longest, atMost: 100, detail },
    );
  }
  return rows;
}
