// Keeps the screen on while someone plays with a controller, which the system does not count as use.

export class WakeLock {
  #wanted = false;
  #held?: Promise<WakeLockSentinel | undefined>;

  constructor(
    private readonly view: Window,
    signal: AbortSignal,
  ) {
    // The browser takes the lock away from a hidden tab, and an online game goes on meanwhile.
    view.document.addEventListener("visibilitychange", () => this.keep(this.#wanted), { signal });
    signal.addEventListener("abort", () => this.keep(false));
  }

  keep(awake: boolean): void {
    this.#wanted = awake;
    if (awake && !this.view.document.hidden) {
      // A low battery or a permissions policy may refuse, and play goes on without it.
      this.#held ??= this.view.navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      void this.#held?.then((lock) => lock?.release());
      this.#held = undefined;
    }
  }
}
