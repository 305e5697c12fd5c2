// How far a note of Scratch is from its kick over five minutes, on the page's and the sound's real clocks.

import { recorderFor } from "../tests/e2e/audio.mjs";
import { median } from "./support/timing.mjs";

const SECONDS = 300;
/** Each stretch of the track that is judged, with a pause at 100 s and a stall at 200 s. */
const STRETCHES = { "at the start": 3, "after a pause": 101, "after a stall": 201, "at the end": 283 };
const STRETCH_SECONDS = 12;

/** Runs in the page. Notes when each kick leaves the output, and the game's time at each frame. */
function listen() {
  const [kicks, frames, notes] = [[], [], new Set()];
  window.probe = { kicks, frames, notes };
  // Frames at uneven times fall at every phase of a tick, so that the ticks' own times can be found.
  window.cancelAnimationFrame = clearTimeout.bind(window);
  window.requestAnimationFrame = (callback) =>
    setTimeout(
      () => {
        const now = performance.now();
        callback(now);
        const { time, status, notes: coming = [] } = arcade.state();
        if (status === "playing") frames.push({ now, time });
        for (const { at } of coming) notes.add(at);
      },
      10 + 8 * Math.random(),
    );

  const ear = `registerProcessor("ear", class extends AudioWorkletProcessor {
    last = -1;
    process([[samples = []]]) {
      const index = samples.findIndex((sample) => Math.abs(sample) > 0.15);
      if (index >= 0 && currentTime > this.last + 0.3) this.port.postMessage((this.last = currentTime + index / sampleRate));
      return true;
    }
  })`;
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    const { context } = this;
    if (target === context.destination) {
      context.audioWorklet.addModule(URL.createObjectURL(new Blob([ear], { type: "text/javascript" }))).then(() => {
        connect.call(this, new AudioWorkletNode(context, "ear", { numberOfOutputs: 0 })).port.onmessage = ({
          data,
        }) => {
          const { contextTime, performanceTime } = context.getOutputTimestamp();
          kicks.push(performanceTime + 1000 * (data - contextTime));
        };
      });
    }
    return connect.call(this, target);
  };
}

/** Runs in the page. */
async function play(seconds) {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const reach = async (time) => {
    while (arcade.state().time < time && arcade.state().status === "playing") await sleep(50);
  };
  await arcade.loadTrack(wav(seconds, groove));
  arcade.start();
  await reach(100);
  arcade.pause();
  await sleep(1234);
  arcade.resume();
  await reach(200);
  for (const end = performance.now() + 700; performance.now() < end; );
  await reach(seconds - 4);
  return { ...probe, notes: [...probe.notes] };
}

export default async function measure({ chromium }) {
  const settings = JSON.stringify({ format: "jogcade-settings", version: 1, dials: { music: 100, effects: 0 } });
  // Of the recorder, only its music is wanted.
  const init = `const Real = AudioContext; ${recorderFor(1)}; window.AudioContext = Real; (${listen})();
    localStorage.setItem("jogcade-settings", '${settings}')`;
  const options = { init, manualClock: false, viewport: { width: 240, height: 240 } };
  const page = await (await chromium()).open("game=scratch&mode=easy", options);
  await page.locator("canvas").press("Shift");
  const { kicks, frames, notes } = await page.evaluate(play, SECONDS);
  await page.context().close();

  const heard = kicks.flatMap((kick) => {
    const before = frames.filter(({ now }) => now > kick - 400 && now < kick);
    const origin = Math.min(...before.map(({ now, time }) => now - 1000 * time));
    const time = (kick - origin) / 1000;
    const note = notes.find((at) => Math.abs(at - time) < 0.12);
    return note === undefined ? [] : [{ time, late: 1000 * (time - note) }];
  });
  return Object.entries(STRETCHES).map(([when, from]) => {
    const lates = heard.filter(({ time }) => time > from && time < from + STRETCH_SECONDS).map(({ late }) => late);
    return {
      what: `Milliseconds between a note and its kick, ${when}`,
      value: Math.abs(median(lates)),
      atMost: 10,
      detail: `${lates.length} notes, from ${Math.min(...lates).toFixed(1)} to ${Math.max(...lates).toFixed(1)} late`,
    };
  });
}
