// A cabinet that is paused, off screen or removed draws nothing.

const SECONDS = 5;
const RESTS = {
  paused: "arcade.pause()",
  "off screen": "scrollTo(0, 5000)",
  removed: "arcade.remove()",
};

function countFrames() {
  const request = requestAnimationFrame;
  window.drawn = 0;
  window.requestAnimationFrame = (callback) => request((stamp) => [drawn++, callback(stamp)]);
}

export default async function measure({ chromium }) {
  const { open } = await chromium();
  const html = '<jog-arcade game="snake"></jog-arcade><div style="height:9000px"></div>';
  const rows = [];
  for (const [name, script] of Object.entries(RESTS)) {
    const page = await open("", { html, manualClock: false, connect: true, init: countFrames });
    const drawnWithin = async (seconds) => {
      await page.evaluate("drawn = 0");
      await page.waitForTimeout(1000 * seconds);
      return page.evaluate("drawn");
    };
    await page.evaluate("arcade.start()");
    const playing = await drawnWithin(1);
    await page.evaluate(script);
    await drawnWithin(0.5);
    const detail = `${playing} in a second of play before it`;
    rows.push({ what: `Frames in ${SECONDS} s when ${name}`, value: await drawnWithin(SECONDS), atMost: 0, detail });
    await page.context().close();
  }
  return rows;
}
