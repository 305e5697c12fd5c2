// Script time a frame and frames a second, in the release bundle at 1280 x 720, against Phaser.

import { BENCHMARKED } from "../tests/e2e/games.mjs";
import { PHASER_PAGE, phaserScripts } from "./support/phaser.mjs";
import { median, quantile } from "./support/timing.mjs";

const SECONDS = 10;
/** One sample can be a third off on a shared machine, so each scene takes turns with the baseline. */
const ROUNDS = 3;
const WARM_UP_SECONDS = 2;
const SCOUTED_SECONDS = 180;
/** An isolated page gets a clock that is fine enough to time a frame. */
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** Runs in the page: the second at which the stretch with the most canvas calls begins. */
function findBusiest([scouted, length, warmUp]) {
  let calls = 0;
  // Counted instead of drawn.
  for (const name of ["drawImage", "fill", "fillRect", "fillText", "stroke"]) {
    CanvasRenderingContext2D.prototype[name] = () => calls++;
  }
  const totals = [];
  for (; totals.length < scouted && arcade.state().status === "playing"; rig.skip(1)) totals.push(calls);
  const within = totals.slice(length).map((total, second) => (second < warmUp ? 0 : total - totals[second]));
  return within.indexOf(Math.max(...within));
}

/** Runs in the page: plays one of the rig's frames in each real one, and times it. */
async function timeFrames([seconds, eachFrame]) {
  const act = new Function("frame", eachFrame);
  const frames = [];
  while (frames.length < 60 * seconds) {
    const stamp = await rig.real.frame();
    const start = rig.real.now();
    act(frames.length);
    rig.frames(1);
    frames.push({ stamp, script: rig.real.now() - start });
  }
  return frames;
}

async function summarise(page, eachFrame = "") {
  const frames = (await page.evaluate(timeFrames, [WARM_UP_SECONDS + SECONDS, eachFrame])).slice(60 * WARM_UP_SECONDS);
  const status = await page.evaluate(() => arcade?.state().status);
  await page.context().close();
  const times = frames.map((frame) => frame.script);
  const rate = (1000 * (frames.length - 1)) / (frames.at(-1).stamp - frames[0].stamp);
  return { median: median(times), worst: quantile(times, 0.99), rate, status };
}

async function phaser({ open, site }) {
  for (const [path, body] of Object.entries(phaserScripts())) site.routes[path] = { body };
  return summarise(await open("", { html: PHASER_PAGE, headers: ISOLATED, wait: false }));
}

export default async function measure({ chromium }) {
  const session = await chromium();
  session.site.routes["/"] = { headers: ISOLATED };

  /** @type {Record<string, number>} */
  const busiest = {};
  async function demo(query) {
    if (!(query in busiest)) {
      const scout = await session.open(`${query}&seed=1&demo`);
      busiest[query] = await scout.evaluate(findBusiest, [SCOUTED_SECONDS, SECONDS, WARM_UP_SECONDS]);
      await scout.context().close();
    }
    const page = await session.open(`${query}&seed=1&demo`);
    await page.evaluate((seconds) => [rig.skip(seconds), rig.discardPicture()], busiest[query] - WARM_UP_SECONDS);
    return { ...(await summarise(page)), note: `from second ${busiest[query]}` };
  }

  async function played(query, leadIn, eachFrame) {
    const page = await session.open(`${query}&seed=1`, { connect: true });
    await page.keyboard.press("Shift");
    await page.evaluate(`rig.play(); ${leadIn}; rig.discardPicture()`);
    const result = await summarise(page, eachFrame);
    return { ...result, note: `${result.status}, with sound` };
  }

  // Script time has a budget in these modes, and the frame rate everywhere.
  const sweep = "rig.jog(0, frame % 160 < 80 ? 2 : -2)";
  const circle = "for (let n = 0; n < 300; n++) [rig.jog(0, 5), rig.frames(1)]";
  const scenes = [
    ...BENCHMARKED.map(([game, mode]) => [`${game} ${mode}`, true, () => demo(`game=${game}&mode=${mode}`)]),
    ["waves by wheel", true, () => played("game=waves", "rig.pad(0, 1, true)", sweep)],
    ["snake royale", false, () => demo("game=snake&mode=royale")],
    [
      "scrubbing snake",
      false,
      () => played("game=snake", `${circle}; rig.cue(0, true)`, "rig.jog(0, frame % 140 < 70 ? -8 : 8)"),
    ],
  ];

  const baselines = [];
  const samples = scenes.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, , play]] of scenes.entries()) {
      if (index % 3 === 0) baselines.push((await phaser(session)).median);
      samples[index].push(await play());
    }
  }
  const results = scenes.map(([name, budgeted], index) => {
    const middle = (figure) => median(samples[index].map((sample) => sample[figure]));
    const { note } = samples[index][0];
    return { name, budgeted, note, median: middle("median"), worst: middle("worst"), rate: middle("rate") };
  });
  const baseline = median(baselines);
  const ms = (time) => `${time.toFixed(2)} ms`;
  return results.flatMap(({ name, budgeted, median, worst, rate, note }) => {
    const detail = `${note}: median ${ms(median)}, 99th percentile ${ms(worst)}; baseline ${ms(baseline)}`;
    const scriptTime = [
      { what: `${name}: median script time, of the baseline's`, value: median / baseline, atMost: 0.333 },
      { what: `${name}: 99th percentile, of the baseline's median`, value: worst / baseline, atMost: 1 },
    ];
    return [...(budgeted ? scriptTime : []), { what: `${name}: frames a second`, value: rate, atLeast: 59, detail }];
  });
}
