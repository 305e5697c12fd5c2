// The recorded runs of tests/runs, played on the shipped bundle through its wheels and keys.
// The native tests play the same files, so the two targets agree to the last bit.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { suite } from "./harness.mjs";

const { open } = await suite();
const folder = new URL("../runs/", import.meta.url);

/** The default keys for the buttons l, r, p, s, t, f, d and x: alone, and then for each of two players. */
const KEYS = [
  "ArrowLeft ArrowRight Space KeyX KeyZ KeyC ArrowDown KeyA",
  "KeyA KeyD Space KeyW KeyQ KeyE KeyS KeyF",
  "ArrowLeft ArrowRight Slash ArrowUp Period Comma ArrowDown KeyM",
].map((set) => Object.fromEntries(set.split(" ").map((code, index) => ["lrpstfdx"[index], code])));

/** Runs in the page. Returns `state()` at each of `stops`. */
function play({ commands, keys, stops }) {
  const canvas = arcade.shadowRoot.querySelector("canvas");
  const down = new Set();
  const setKey = (code, wanted) => {
    if (down.has(code) === wanted) return;
    down[wanted ? "add" : "delete"](code);
    canvas.dispatchEvent(new KeyboardEvent(wanted ? "keydown" : "keyup", { code, bubbles: true }));
  };
  const states = [];
  arcade.start();
  commands.split(" ").forEach((words, index) => {
    rig.wait(1000 / 120);
    words.split("/").forEach((word, seat) => {
      const steps = Number.parseInt(word, 10);
      if (steps) rig.send([0xb0 + seat, 0x22, 0x40 + steps]);
      for (const press of word.match(/[A-Z]/g) ?? []) {
        for (const wanted of [false, true]) setKey(keys[seat][press.toLowerCase()], wanted);
      }
      for (const [letter, code] of Object.entries(keys[seat])) setKey(code, word.includes(letter));
    });
    // A frame draws, which is slow, and can catch up on several ticks.
    const stop = stops.includes(index + 1);
    if (stop || index % 5 === 4) {
      rig.discardPicture();
      rig.frames(1, 120);
    } else rig.wait(1000 / 120);
    if (stop) states.push(arcade.state());
  });
  return states;
}

for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
  test(`${file} plays as it does natively`, async () => {
    const { game, mode, players, seed, commands, states } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    const page = await open({ game, mode, players, seed, muted: 1 }, { viewport: { width: 240, height: 240 } });
    await page.evaluate(() => rig.feed());
    const keys = players === 1 ? KEYS.slice(0, 1) : KEYS.slice(1);
    const played = await page.evaluate(play, { commands, keys, stops: states.map(({ tick }) => tick) });
    // JSON has no negative zero.
    const shown = JSON.parse(JSON.stringify(played));
    const recordedFields = (state, index) =>
      Object.fromEntries(Object.keys(states[index]).map((key) => [key, state[key]]));
    assert.deepEqual(shown.map(recordedFields), states);
  });
}
