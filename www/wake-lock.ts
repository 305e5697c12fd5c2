// Keeps the screen on while someone plays with a controller, which the system does not count as use.

export class WakeLock {
  #held?: Promise<WakeLockSentinel | undefined>;

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.keep(false));
  }

  keep(awake: boolean): void {
    if (awake) {
      // A low battery or a permissions policy may refuse, and play goes on without it.
      this.#held ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      void this.#held?.then((lock) => lock?.release());
      this.#held = undefined;
    }
  }
}
