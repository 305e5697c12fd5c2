// The music and effects, rendered and measured.

import assert from "node:assert/strict";
import test from "node:test";
import { RATE, record } from "./audio.mjs";
import { suite } from "./harness.mjs";

const { open } = await suite();
const MUSIC_ONLY = { effects: 0 };
const CHUNK = 1024;

const part = (samples, from, to) => samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const dot = (a, b, lag = 0) => a.reduce((sum, value, index) => sum + value * (b[index + lag] ?? 0), 0);
const power = (samples) => dot(samples, samples) / samples.length;
/** The power of the differences between samples, which is mostly that of the high frequencies. */
const treble = (samples) => power(samples.subarray(1).map((sample, index) => sample - samples[index]));

/** The tempo between 100 and 180 at which the loudness best repeats a bar later. */
function tempo(samples) {
  const levels = Array.from({ length: samples.length / 96 }, (_, n) => peak(samples.subarray(n * 96, n * 96 + 96)));
  const onsets = levels.map((level, n) => Math.max(0, level - Math.max(...levels.slice(Math.max(0, n - 8), n), 0)));
  const fit = (bpm) => dot(onsets, onsets, Math.round(((240 / bpm) * RATE) / 96));
  return Array.from({ length: 81 }, (_, n) => 100 + n).reduce((best, bpm) => (fit(bpm) > fit(best) ? bpm : best));
}

for (const [game, bpm] of Object.entries({
  picker: 118,
  breakout: 124,
  waves: 136,
  blocks: 130,
  snake: 172,
  racket: 114,
})) {
  test(`the ${game} track is at ${bpm} beats a minute, unbroken and unclipped`, async () => {
    const script = `${game === "picker" ? "rig.browse(1)" : "rig.play()"}; rig.frames(240, 30)`;
    const { samples, sources } = await record(
      open,
      game === "picker" ? "" : `game=${game}&seed=1`,
      8,
      script,
      MUSIC_ONLY,
    );
    assert.equal(tempo(samples), bpm);
    assert.ok(peak(samples) > 0.3 && peak(samples) < 0.95, `peak ${peak(samples)}`);
    const gaps = sources.slice(1).map(({ time }, index) => Math.round((time - sources[index].time) * RATE));
    assert.deepEqual([...new Set(gaps)], [CHUNK]);
  });
}

test("layers come in as the player does well", async () => {
  const play = (clears) => `
    rig.play();
    for (let piece = 0; piece < ${clears}; piece++) [rig.frames(30), rig.pad(0, 3), rig.pad(0, 1)];
    rig.frames(480 - 30 * ${clears})`;
  const query = `game=blocks&level=${encodeURIComponent(`queue: III\n${"#####.####\n".repeat(13)}`)}`;
  const [idle, hot] = [
    await record(open, query, 8, play(0), MUSIC_ONLY),
    await record(open, query, 8, play(3), MUSIC_ONLY),
  ];
  assert.deepEqual(part(hot.samples, 0, 1.5), part(idle.samples, 0, 1.5));
  assert.ok(treble(part(hot.samples, 4, 8)) > 1.5 * treble(part(idle.samples, 4, 8)));
});

test("a backspin is the music reversed, at the wheel's speed", async () => {
  // Two steps a tick is the speed of play, and four is twice that.
  for (const speed of [1, 2]) {
    const script = `rig.play(); rig.frames(300); rig.cue(0, true); for (let n = 0; n < 90; n++) [rig.jog(0, ${-2 * speed}), rig.frames(1)]`;
    const { samples } = await record(open, "game=breakout&seed=1", 7, script, MUSIC_ONLY);
    const envelope = (sound, hop) =>
      Array.from({ length: Math.floor(sound.length / hop) }, (_, n) =>
        Math.sqrt(power(sound.subarray(n * hop, (n + 1) * hop))),
      );
    const likeness = (scratch) => {
      const centred = (values) => values.map((value) => value - values.reduce((sum, v) => sum + v) / values.length);
      const [heard, played] = [centred(scratch), envelope(part(samples, 1.5, 5), 240 * speed)];
      const at = (lag) => {
        const stretch = centred(played.slice(lag, lag + heard.length));
        return dot(heard, stretch) / Math.sqrt(dot(heard, heard) * dot(stretch, stretch));
      };
      return Math.max(...Array.from({ length: played.length - heard.length }, (_, lag) => at(lag)));
    };
    const scratch = envelope(part(samples, 5.4, 6.4), 240);
    const [backwards, forwards] = [likeness(scratch.toReversed()), likeness(scratch)];
    assert.ok(backwards > 0.85 && backwards > forwards + 0.1, `backwards ${backwards}, forwards ${forwards}`);
  }
});

test("a pause brakes the record to silence", async () => {
  const { samples } = await record(
    open,
    "game=breakout",
    4,
    "rig.play(); rig.frames(120); rig.play(); rig.frames(9)",
    MUSIC_ONLY,
  );
  assert.ok(peak(part(samples, 2.1, 2.4)) > 0.02);
  assert.ok(peak(part(samples, 2.9, 4)) < 0.001);
});

test("the CFX knob cuts the highs one way and the lows the other", async () => {
  const turned = (value) => `rig.play(); rig.send([0xb6, 0x17, ${value}]); rig.frames(90, 30)`;
  const [left, centre, right] = await Promise.all(
    [0, 64, 127].map(async (value) => (await record(open, "game=waves", 3, turned(value), MUSIC_ONLY)).samples),
  );
  assert.ok(treble(left) < treble(centre) / 10 && power(left) > power(centre) / 3);
  assert.ok(power(right) < power(centre) / 10);
});

test("a busy passage does not clip, its effects cut through, and voices are capped and freed", async () => {
  const query = `game=breakout&seed=1&level=${encodeURIComponent(`${"*#".repeat(20)}\n${"*".repeat(40)}\n`.repeat(7))}`;
  const script = "rig.play(); rig.pad(0, 1); rig.frames(420)";
  const [{ samples, sources }, music] = [
    await record(open, query, 7, script),
    await record(open, query, 7, script, MUSIC_ONLY),
  ];
  assert.ok(peak(samples) > 0.7 && peak(samples) < 0.95, `peak ${peak(samples)}`);
  assert.ok(power(part(samples, 1, 2.5)) > 2 * power(part(music.samples, 1, 2.5)));
  const voices = sources.filter((source) => source.samples !== CHUNK);
  const soundingAt = (now) => voices.filter(({ time, samples }) => time <= now && now < time + samples / RATE).length;
  assert.ok(voices.length > 30 && Math.max(...voices.map(({ time }) => soundingAt(time))) <= 12);
});

test("it is silent when muted, in a demo, and soon after it is hidden", async () => {
  for (const [query, script] of [
    ["game=waves&muted", "rig.play()"],
    ["game=waves&demo", ""],
    ["demo", ""],
  ]) {
    assert.equal(peak((await record(open, query, 2, `${script}; rig.frames(120)`)).samples), 0, query);
  }
  const hide = `Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))`;
  const { samples } = await record(open, "game=waves", 3, `rig.play(); rig.frames(60); ${hide}; rig.frames(120)`);
  assert.ok(peak(part(samples, 0, 1)) > 0.3 && peak(part(samples, 1.9, 3)) < 0.001);
});
