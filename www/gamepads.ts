// Gamepads send no events for their buttons, so they are polled.

import type { Machine } from "./machine";

/** How often they are looked at while no frames are drawn. */
const IDLE_POLL_MS = 60;
/** The standard layout has this many, besides the one that belongs to the system. */
const BUTTONS = 16;

/** With several cabinets on a page, the one that was last touched. */
let owner: Gamepads | undefined;

export class Gamepads {
  #timer?: number;
  #polledAt = 0;

  constructor(private readonly machine: Machine) {
    const { signal } = machine;
    const claim = () => {
      owner = this;
    };
    machine.ui.root.addEventListener("focusin", claim, { signal });
    addEventListener("gamepadconnected", () => this.#watch(), { signal });
    addEventListener(
      "gamepaddisconnected",
      ({ gamepad }) => machine.call((core, now) => core.gamepadDisconnected(gamepad.index, now)),
      { signal },
    );
    signal.addEventListener("abort", () => {
      clearInterval(this.#timer);
      if (owner === this) owner = undefined;
    });
    if (connected().length > 0) this.#watch();
  }

  poll(time: number): void {
    this.#polledAt = performance.now();
    if (!this.#timer || !this.machine.visible) return;
    if (!owner?.machine.visible) owner = this;
    if (owner !== this) return;
    for (const { index, mapping, buttons, axes } of connected()) {
      const pressed = buttons
        .slice(0, BUTTONS)
        .reduce((bits, button, number) => bits | (Number(button.pressed) << number), 0);
      this.machine.call((core) => {
        core.setPageFocus(document.hasFocus());
        if (mapping === "") core.gamepadUnmapped(index);
        return core.gamepad(index, pressed, axes[0] ?? 0, axes[1] ?? 0, time);
      });
    }
  }

  #watch(): void {
    this.#timer ??= setInterval(() => {
      const now = performance.now();
      if (now - this.#polledAt >= IDLE_POLL_MS / 2) this.poll(now);
    }, IDLE_POLL_MS);
  }
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // An insecure page has no such function, and a permissions policy makes it throw.
    return [];
  }
}
