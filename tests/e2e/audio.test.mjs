// The music and effects, rendered and measured.

import assert from "node:assert/strict";
import test from "node:test";
import { LATENCY, level, part, peak, power, RATE, record, recorderFor } from "./audio.mjs";
import { suite } from "./harness.mjs";

const { open } = await suite();
const MUSIC_ONLY = { effects: 0 };
const own = (sampleAt) => `await arcade.loadTrack(wav(8, ${sampleAt}))`;

/** The power of the differences between samples, which is mostly that of the high frequencies. */
const treble = (samples) => power(samples.subarray(1).map((sample, index) => sample - samples[index]));

test("a house track is in stereo, unclipped, and on the run's beat at the ear, after a pause too", async () => {
  const script = "rig.play(); rig.frames(45, 30); rig.play(); rig.frames(15, 30); rig.play(); rig.frames(60, 30)";
  const { samples, right } = await record(open, "game=breakout&seed=1", 4, script, MUSIC_ONLY);
  assert.ok(peak(samples) > 0.3 && peak(samples) < 0.95, `peak ${peak(samples)}`);
  assert.ok(power(samples.map((sample, n) => sample - right[n])) > power(samples) / 200);
  for (const [beat, paused] of [
    [1, 0],
    [2, 0],
    [5, 0.5],
    [6, 0.5],
  ]) {
    const due = (beat * 60) / 124 + paused - LATENCY;
    const rise = (ms) =>
      power(part(samples, due + ms / 1000, due + ms / 1000 + 0.01)) -
      power(part(samples, due + ms / 1000 - 0.01, due + ms / 1000));
    const late = Array.from({ length: 101 }, (_, n) => n - 50).reduce((best, ms) =>
      rise(ms) > rise(best) ? ms : best,
    );
    assert.ok(Math.abs(late) <= 15, `beat ${beat} is ${late} ms late`);
  }
});

test("each EQ kills its own band and leaves the others, and a closed fader is silent", async (t) => {
  const bands = [
    [60, 0x0f],
    [800, 0x0b],
    [10_000, 0x07],
  ];
  const turn = (control, value) => `rig.send([0xb0, ${control}, ${value}]); rig.send([0xb0, ${control + 32}, 0])`;
  const half = "rig.frames(15, 30)";
  const kills = bands.map(([, control]) => `${turn(control, 0)}; ${half}; ${turn(control, 64)}`).join(";");
  const chord = "(t) => [60, 800, 10000].reduce((sum, hertz) => sum + 0.25 * Math.sin(2 * Math.PI * hertz * t), 0)";
  const script = `${own(chord)}; rig.play(); ${half}; ${kills}; ${turn(0x13, 0)}; ${half}`;
  const { samples } = await record(open, "game=breakout", 2.5, script, MUSIC_ONLY);
  bands.forEach((_, killed) => {
    const changes = bands.map(
      ([hertz]) =>
        level(part(samples, 0.8 + killed / 2, 1 + killed / 2), hertz) - level(part(samples, 0.3, 0.5), hertz),
    );
    t.diagnostic(`band ${killed} killed: ${changes.map((change) => change.toFixed(1)).join(", ")} dB`);
    assert.ok(
      changes.every((change, band) => (band === killed ? change < -24 : Math.abs(change) < 1)),
      `${changes}`,
    );
  });
  assert.ok(peak(part(samples, 2.15, 2.5)) < 1e-6);
});

test("a wheel is heard within 30 ms, and a frame of 100 ms leaves no gap or click, under a hand or not", async (t) => {
  const drag = (frames) => `for (let n = 0; n < ${frames}; n++) [rig.jog(0, -2), rig.frames(1)]`;
  const script = `${own("(t) => 0.8 * Math.sin(2 * Math.PI * 400 * t)")}; rig.play(); rig.frames(40, 10);
    rig.cue(0, true); rig.frames(30, 30); ${drag(30)}; rig.jog(0, -12); rig.frames(1, 10); ${drag(24)}`;
  const { samples } = await record(open, "game=breakout", 6, script, MUSIC_ONLY);
  const delay = (1000 * part(samples, 5, 5.2).findIndex((sample) => Math.abs(sample) > 0.01)) / RATE;
  t.diagnostic(`from a message just after a frame to its sound: ${delay.toFixed(1)} ms`);
  assert.ok(delay > 0 && delay <= 30, `${delay} ms`);
  for (const [from, to] of [
    [0.2, 4],
    [5.2, 6],
  ]) {
    for (let time = from; time < to - 0.005; time += 0.005)
      assert.ok(peak(part(samples, time, time + 0.005)) > 0.3, `gap at ${time}`);
    const stretch = part(samples, from, to);
    const bends = stretch.subarray(2).map((sample, n) => sample - 2 * stretch[n + 1] + stretch[n]);
    assert.ok(peak(bends) < 0.01, `a click of ${peak(bends)} after ${from}`);
  }
});

test("the echo repeats three quarters of a beat later, and a stab waits for the next sixteenth", async () => {
  const blip = "(t) => groove(t) * (t > 2.5) + (t > 0.75 && t < 0.8) * 0.8 * Math.sin(5000 * t)";
  const script = `${own(blip)}; rig.play(); rig.pad(0, 4, true); rig.frames(50, 30); rig.pad(0, 7); rig.frames(3, 30)`;
  const { samples, sources } = await record(open, "game=breakout", 2, script, MUSIC_ONLY);
  const start = sources.find((source) => source.isMusic).time;
  assert.ok(
    peak(part(samples, start + 0.85, start + 1.1)) < 0.01 && peak(part(samples, start + 1.13, start + 1.17)) > 0.2,
  );
  const sixteenths = (sources.find((source) => !source.isMusic).time - start) / 0.125;
  assert.ok(Math.abs(sixteenths - 14) < 0.08, `${sixteenths}`);
});

test("an embed of two files under the documented policy has its sound", async () => {
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; base-uri 'none'; require-trusted-types-for 'script'";
  const host = { html: '<jog-arcade game="waves"></jog-arcade>', headers: { "content-security-policy": policy } };
  const script = "rig.play(); rig.frames(30, 30); await arcade.loadTrack(wav(8, groove)); rig.frames(30, 30)";
  const { samples } = await record(open, "", 2, script, MUSIC_ONLY, host);
  assert.ok(peak(part(samples, 0, 1)) > 0.2 && peak(part(samples, 1.2, 2)) > 0.2);
});

test("PLAY on the deck wakes sound that was suspended in a pause, or says that it cannot", async () => {
  const page = await open("game=breakout", {
    connect: true,
    init: `${recorderFor(1)}; navigator.audioSession = { type: "auto" }`,
  });
  await page.keyboard.press("Shift");
  const seen = await page.evaluate(() => {
    rig.play();
    rig.frames(3);
    rig.play();
    rig.frames(3);
    let resumes = 0;
    Object.defineProperties(recorder, {
      currentTime: { value: recorder.currentTime },
      resume: { value: async () => resumes++ },
    });
    rig.play();
    rig.frames(1);
    const atOnce = resumes;
    rig.skip(1.2);
    return {
      atOnce,
      advice: arcade.shadowRoot.querySelector(".advice").textContent,
      session: navigator.audioSession.type,
    };
  });
  assert.deepEqual([seen.atOnce, seen.session], [1, "playback"]);
  assert.match(seen.advice, /sound/i);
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
  const voices = sources.filter((source) => !source.isMusic);
  const soundingAt = (now) => voices.filter(({ time, seconds }) => time <= now && now < time + seconds).length;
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
