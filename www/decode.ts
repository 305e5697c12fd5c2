// Turns a file into samples with the browser's own decoders, or throws why it cannot.

import type { bindings } from "./core/core.js";

const MOST_BYTES = 200_000_000;
const MOST_SECONDS = 15 * 60;
/** So much of a file is looked at to judge the whole. */
const SAMPLE_BYTES = 1_000_000;
/** A length that is only estimated must be this many times too long to be refused. */
const ESTIMATE_MARGIN = 1.3;
const METADATA_MS = 3000;

export class Refused {
  constructor(readonly refusal: bindings.Refusal) {}
}

export async function decode(file: Blob, sampleRate: number): Promise<AudioBuffer> {
  if (file.size === 0) throw new Refused("empty");
  if (file.size > MOST_BYTES) throw new Refused("tooLarge");
  const seconds = (await statedSeconds(file)) ?? (await estimatedSeconds(file)) / ESTIMATE_MARGIN;
  if (Math.floor(seconds) > MOST_SECONDS) throw new Refused("tooLong");
  if (await isProtected(file)) throw new Refused("protected");
  const buffer = await decodeAt(file, sampleRate);
  if (!buffer) throw new Refused("undecodable");
  if (Math.floor(buffer.duration) > MOST_SECONDS) throw new Refused("tooLong");
  return buffer;
}

/** An offline context needs no click, and makes no sound. */
async function decodeAt(file: Blob, sampleRate: number): Promise<AudioBuffer | undefined> {
  try {
    return await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(await file.arrayBuffer());
  } catch {
    return undefined;
  }
}

/** The length in the file's header. A page whose policy lacks `media-src blob:` is not told. */
async function statedSeconds(file: Blob): Promise<number | undefined> {
  const [audio, url] = [new Audio(), URL.createObjectURL(file)];
  await new Promise((resolve) => {
    Object.assign(audio, { onloadedmetadata: resolve, onerror: resolve, preload: "metadata", src: url });
    setTimeout(resolve, METADATA_MS);
  });
  const { duration } = audio;
  audio.removeAttribute("src");
  audio.load();
  URL.revokeObjectURL(url);
  return Number.isFinite(duration) ? duration : undefined;
}

/** From the length of the file's opening, or 0 if that cannot be decoded alone. */
async function estimatedSeconds(file: Blob): Promise<number> {
  const opening = file.slice(0, SAMPLE_BYTES);
  return (((await decodeAt(opening, 8000))?.duration ?? 0) * file.size) / opening.size;
}

/** An MP4's index is at one end, and names FairPlay, Audible or Common Encryption as its codec. */
async function isProtected(file: Blob): Promise<boolean> {
  const ends = new Blob([file.slice(0, SAMPLE_BYTES), file.slice(-SAMPLE_BYTES)]);
  return /stsd.{12}(drms|aavd|enca)/s.test(
    new TextDecoder("latin1").decode(await ends.arrayBuffer().catch(() => undefined)),
  );
}
