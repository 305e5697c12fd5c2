// Makes a clip or a result card of the replay that the core is playing for it.

import type { bindings } from "./core/core.js";
import { el } from "./dom";
import type { Machine } from "./machine";

/** Best first. Chat programs and phones prefer the first. */
const CLIP_TYPES = ["video/mp4;codecs=avc1,mp4a.40.2", "video/webm;codecs=vp8,opus", "video/mp4"];
const CLIP_BITS_PER_SECOND = 5_000_000;

export class Camera {
  /** The last that was made. */
  film?: Blob;
  #recorder?: MediaRecorder;

  constructor(private readonly machine: Machine) {
    machine.signal.addEventListener("abort", () => this.obey(null));
  }

  obey(order: bindings.Camera | null): void {
    const recorder = this.#recorder;
    try {
      if (order === "roll") this.#recorder = this.#roll();
      else if (order === "drawCard") this.#drawCard();
      else if (order === "cut" && !recorder) this.#deliver(null);
      else if (recorder) {
        this.#recorder = undefined;
        if (order === "cut") recorder.ondataavailable = ({ data }) => this.#deliver(data);
        recorder.stop();
      }
    } catch {
      // The browser cannot record a canvas, or not in any of these types.
      this.#deliver(null);
    }
  }

  #roll(): MediaRecorder {
    const stream = this.machine.ui.canvas.captureStream();
    const output = this.machine.read((core) => core.soundOutput());
    const context = output?.context as AudioContext | undefined;
    // A track that never starts would hold the picture back too.
    const sink = context?.state === "running" ? context.createMediaStreamDestination() : undefined;
    if (sink) output?.connect(sink);
    for (const track of sink?.stream.getTracks() ?? []) stream.addTrack(track);
    const mimeType = CLIP_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: CLIP_BITS_PER_SECOND });
    recorder.onerror = () => this.#deliver(null);
    recorder.onstop = () => {
      if (sink) output?.disconnect(sink);
      for (const track of stream.getTracks()) track.stop();
    };
    recorder.start();
    return recorder;
  }

  #drawCard(): void {
    const canvas = el("canvas");
    this.machine.read((core) => core.drawCard(canvas));
    canvas.toBlob((card) => this.#deliver(card));
  }

  #deliver(film: Blob | null): void {
    this.film = film?.size ? film : undefined;
    this.machine.call((core, now) => core.filmed(this.film !== undefined, now));
  }
}
