// From one step of the wheel to the picture.

import { MODES, oneStepPictures } from "../tests/e2e/games.mjs";

const MOST_FRAMES = 4;

export default async function measure({ chromium }) {
  const { open } = await chromium();
  const rows = [];
  for (const hertz of [60, 144, 240]) {
    const delays = [];
    for (const game of Object.keys(MODES)) {
      let frames = 1;
      for (; frames < MOST_FRAMES; frames++) {
        const { still, again, stepped, page } = await oneStepPictures(open, game, hertz, frames);
        await page.context().close();
        if (again === still && stepped !== still) break;
      }
      delays.push([game, frames]);
    }
    const value = Math.max(...delays.map(([, frames]) => frames));
    const detail = delays.map((delay) => delay.join(" ")).join(", ");
    rows.push({ what: `Frames from a step to the picture at ${hertz} Hz`, value, atMost: 1, detail });
  }
  return rows;
}
