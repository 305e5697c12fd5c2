// Records what the built bundle plays: its AudioContext is replaced by an OfflineAudioContext whose
// clock is the rig's, so the real graph and the real scheduling are what is rendered.

export const RATE = 44_100;
/** The seconds from the recorder's clock to the ear that it claims. */
export const LATENCY = 0.05;

function installRecorder(rate, seconds, latency) {
  window.sources = [];
  window.AudioContext = class extends OfflineAudioContext {
    #began = performance.now();
    constructor() {
      super(2, rate * seconds, rate);
      window.recorder = this;
    }
    get currentTime() {
      return (performance.now() - this.#began) / 1000;
    }
    getOutputTimestamp() {
      return { contextTime: this.currentTime, performanceTime: performance.now() + 1000 * latency };
    }
    async resume() {}
    async close() {}
    createBufferSource() {
      const source = super.createBufferSource();
      const start = source.start.bind(source);
      source.start = (time) => {
        sources.push({ time, seconds: source.buffer.duration, isMusic: source.buffer.numberOfChannels === 2 });
        start(time);
      };
      return source;
    }
  };

  /** A WAV file of 16-bit samples, given as a function of the time. */
  window.wav = (seconds, sampleAt, name = "test.wav", rate = 44_100) => {
    const samples = Int16Array.from({ length: seconds * rate }, (_, n) => 32_767 * sampleAt(n / rate));
    const [size, words] = [samples.byteLength, (...values) => Uint32Array.from(values)];
    const format = words(16, 0x1_0001, rate, 2 * rate, 0x10_0002);
    return new File(["RIFF", words(36 + size), "WAVEfmt ", format, "data", words(size), samples], name);
  };
  /** Kicks at 120 BPM from a quarter of a second, with a hat between each two. */
  window.groove = (time) => {
    const [kick, hat] = [(time + 0.25) % 0.5, time % 0.5];
    return 0.7 * Math.sin(500 * kick) * Math.exp(-kick / 0.06) + 0.1 * Math.sin(5e4 * hat) * Math.exp(-hat / 0.02);
  };
}

/** An init script that gives a page the recorder, `wav()` and `groove()`. */
export const recorderFor = (seconds) => `(${installRecorder})(${RATE}, ${seconds}, ${LATENCY})`;

/** Runs `script` in the page, and returns the first `seconds` of sound and the buffers that made it. */
export async function record(open, query, seconds, script, dials = {}, options = {}) {
  const settings = JSON.stringify({
    format: "jogcade-settings",
    version: 1,
    dials: { music: 100, effects: 100, ...dials },
  });
  const init = `${recorderFor(seconds)}; localStorage.setItem("jogcade-settings", '${settings}')`;
  const page = await open(query, { init, connect: true, viewport: { width: 320, height: 240 }, ...options });
  await page.evaluate(() => arcade.shadowRoot.querySelector("canvas").focus());
  await page.keyboard.press("Shift");
  await page.evaluate(`(async () => { ${script} })()`);
  const { channels, sources } = await page.evaluate(async () => {
    const sound = await recorder.startRendering();
    return { channels: [0, 1].map((side) => new Uint8Array(sound.getChannelData(side).buffer).toBase64()), sources };
  });
  const [samples, right] = channels.map(
    (base64) => new Float32Array(new Uint8Array(Buffer.from(base64, "base64")).buffer),
  );
  return { samples, right, sources, page };
}

export const part = (samples, from, to) => samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
export const dot = (a, b, lag = 0) => a.reduce((sum, value, index) => sum + value * (b[index + lag] ?? 0), 0);
export const power = (samples) => dot(samples, samples) / samples.length;

/** The level of one frequency, in decibels. */
export function level(samples, hertz) {
  const wave = (shape) => samples.map((_, n) => shape((2 * Math.PI * hertz * n) / RATE));
  return 20 * Math.log10(Math.hypot(dot(samples, wave(Math.sin)), dot(samples, wave(Math.cos))) / samples.length);
}
