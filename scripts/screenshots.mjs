// npm run screenshots: the moving pictures of the README, filmed from the built bundle.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "../tests/e2e/harness.mjs";
import { magick } from "./lib/pictures.mjs";
import { root, say } from "./lib/shell.mjs";
import { buildSite } from "./lib/site.mjs";

const FRAMES_PER_SECOND = 20;

/** Chases the ball with the wheel for five seconds, lets it drop, spins back, and saves it. */
const SECOND_TRY = `
  const [ball] = arcade.state().balls;
  const chase = (miss) => ball && rig.jog(0, Math.round((ball.x + miss - arcade.state().players[0].x) * 0.12));
  const lost = arcade.state().players[0].lives < 3 && arcade.state().status === "playing";
  window.since = lost || window.since ? (window.since ?? 0) + 1 : 0;
  if (since === 20) rig.cue(0, true);
  if (since === 130) rig.cue(0, false);
  if (since > 30 && since < 115) rig.jog(0, -3);
  else if (since === 0 || since > 130) chase(since === 0 && arcade.state().tick > 260 ? 150 : 12);`;

/**
 * A shot starts `from` seconds into a run and lasts `seconds`. `eachTick` works the virtual
 * controller; without it the game's own bot plays.
 * @type {Record<string, {query: string, from: number, seconds: number, eachTick?: string}[]>}
 */
const FILMS = {
  play: [
    { query: "game=breakout&seed=3&demo", from: 16, seconds: 2.5 },
    { query: "game=waves&seed=3&demo", from: 43, seconds: 2.5 },
    { query: "game=blocks&seed=3&demo", from: 28, seconds: 2.5 },
    { query: "game=snake&seed=3&demo", from: 16, seconds: 2.5 },
    { query: "game=racket&seed=3&demo", from: 16, seconds: 2.5 },
  ],
  backspin: [{ query: "game=breakout&seed=3", from: 4.5, seconds: 7, eachTick: SECOND_TRY }],
};

await buildSite({ quick: true });
const chromium = await launch();
const pictures = join(root, "docs", "pictures");
mkdirSync(pictures, { recursive: true });

for (const [name, shots] of Object.entries(FILMS)) {
  const folder = mkdtempSync(join(tmpdir(), "jogcade-"));
  const files = [];
  for (const { query, from, seconds, eachTick = "" } of shots) {
    const page = await chromium.open(query, { viewport: { width: 880, height: 520 }, connect: true });
    const play = (/** @type {number} */ ticks) =>
      page.evaluate(`for (let n = 0; n < ${ticks}; n++) { ${eachTick}; rig.discardPicture(); rig.frames(1) }`);
    if (eachTick) await page.evaluate("rig.play(); rig.pad(0, 1)");
    await play(60 * from);
    for (let frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) {
      await play(60 / FRAMES_PER_SECOND);
      const url = await page.evaluate("arcade.shadowRoot.querySelector('canvas').toDataURL()");
      const file = join(folder, `${files.length}.png`);
      writeFileSync(file, Buffer.from(url.split(",")[1], "base64"));
      files.push(file);
    }
    await page.context().close();
  }
  const film = join(pictures, `${name}.webp`);
  magick("convert", ["-delay", `1x${FRAMES_PER_SECOND}`, "-loop", "0", ...files, "-quality", "55", film]);
  rmSync(folder, { recursive: true });
  say(film);
}
await chromium.close();
