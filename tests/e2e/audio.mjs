// Records what the built bundle plays: its AudioContext is replaced by an OfflineAudioContext whose
// clock is the rig's, so the real graph and the real scheduling are what is rendered.

export const RATE = 48_000;

function installRecorder(rate, seconds) {
  window.sources = [];
  window.AudioContext = class extends OfflineAudioContext {
    #began = performance.now();
    constructor() {
      super(1, rate * seconds, rate);
      window.recorder = this;
    }
    get currentTime() {
      return (performance.now() - this.#began) / 1000;
    }
    async resume() {}
    async close() {}
    createBufferSource() {
      const source = super.createBufferSource();
      const start = source.start.bind(source);
      source.start = (time) => {
        sources.push({ time, samples: source.buffer.length });
        start(time);
      };
      return source;
    }
  };
}

/** Runs `script` in the page, and returns the first `seconds` of sound and the buffers that made it. */
export async function record(open, query, seconds, script, dials = {}) {
  const settings = JSON.stringify({
    format: "jogcade-settings",
    version: 1,
    dials: { music: 100, effects: 100, ...dials },
  });
  const init = `(${installRecorder})(${RATE}, ${seconds}); localStorage.setItem("jogcade-settings", '${settings}')`;
  const page = await open(query, { init, connect: true, viewport: { width: 320, height: 240 } });
  await page.keyboard.press("Shift");
  await page.evaluate(script);
  const { base64, sources } = await page.evaluate(async () => {
    const samples = (await recorder.startRendering()).getChannelData(0);
    return { base64: new Uint8Array(samples.buffer).toBase64(), sources };
  });
  return { samples: new Float32Array(new Uint8Array(Buffer.from(base64, "base64")).buffer), sources };
}
