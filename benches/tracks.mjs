// Analysing five minutes of music in the page, after the browser has decoded it, while a demo plays.

import { recorderFor } from "../tests/e2e/audio.mjs";

const SECONDS = 300;

/** Runs in the page. */
async function analyse(seconds) {
  const stamps = [];
  const { decodeAudioData } = BaseAudioContext.prototype;
  const count = (stamp) => [stamps.push(stamp), requestAnimationFrame(count)];
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    return decodeAudioData.call(this, bytes).finally(() => count(performance.now()));
  };
  await arcade.loadTrack(wav(seconds, groove));
  stamps.push(performance.now());
  return {
    ms: stamps.at(-1) - stamps[0],
    stall: Math.max(...stamps.slice(1).map((stamp, index) => stamp - stamps[index])),
  };
}

export default async function measure({ chromium }) {
  const { open } = await chromium();
  const page = await open("game=breakout&demo", {
    init: recorderFor(1),
    manualClock: false,
    viewport: { width: 640, height: 480 },
  });
  const { ms, stall } = await page.evaluate(analyse, SECONDS);
  await page.context().close();
  const detail = `the longest frame took ${stall.toFixed(0)} ms`;
  return [{ what: "Analysing a track: times its playing speed", value: (1000 * SECONDS) / ms, atLeast: 200, detail }];
}
