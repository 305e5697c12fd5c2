// A whole snake tick in wasm on the crowd scene, against sorting and sweeping in JavaScript.

import * as sweep from "./support/sweep.mjs";
import { busy, interleaved, median } from "./support/timing.mjs";

const ROUNDS = 80;
/** Fresh scenes in a round. The first meets the cold caches and the garbage that the baseline left. */
const SCENES = 7;

export default async function measure({ loadCore }) {
  const { SnakeCrowd } = await loadCore();
  const tickOnce = (snakes, seed) => {
    const scene = new SnakeCrowd(snakes, seed);
    const time = busy(() => scene.tick());
    scene.free();
    return time;
  };
  const tick = (snakes) => (round) =>
    median(Array.from({ length: SCENES }, (_, nth) => tickOnce(snakes, round * SCENES + nth)));
  // The baseline changes nothing, so one scene serves for every sample.
  const baseline = (snakes) => {
    const scene = sweep.crowd(snakes, 1);
    return () => busy(() => sweep.contacts(scene));
  };
  const ms = interleaved(ROUNDS, {
    tick500: tick(500),
    tick50: tick(50),
    baseline500: baseline(500),
    baseline50: baseline(50),
  });
  const show = (time) => `${time.toPrecision(3)} ms`;
  return [
    {
      what: "Snake tick, 500 snakes: times faster than the baseline",
      value: ms.baseline500 / ms.tick500,
      atLeast: 50,
      detail: `${show(ms.tick500)} against ${show(ms.baseline500)}`,
    },
    {
      what: "Snake tick: 500 snakes over 50",
      value: ms.tick500 / ms.tick50,
      atMost: 13,
      detail: `${show(ms.tick500)} over ${show(ms.tick50)}; the baseline's ratio is ${(ms.baseline500 / ms.baseline50).toFixed(1)}`,
    },
  ];
}
