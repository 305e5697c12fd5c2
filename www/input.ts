// Forwards keys, pointers and the toolbar's buttons to the core.

import type { Machine } from "./machine";

const POINTER_PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

export function listenForInput(machine: Machine): void {
  listenToKeys(machine);
  listenToPointers(machine);
  listenToToolbar(machine);

  const { signal, frame } = machine;
  for (const gesture of ["pointerup", "click", "keydown"]) {
    const unlock = () => machine.read((core) => core.unlockSound());
    frame.root.addEventListener(gesture, unlock, { signal, capture: true });
  }

  // This also fires when the whole window loses focus.
  frame.root.addEventListener(
    "focusout",
    ({ relatedTarget }) => {
      const staysInside = frame.root.contains(relatedTarget as Node | null);
      if (!staysInside) machine.call((core, now) => core.loseFocus(now));
    },
    { signal },
  );
}

function listenToKeys(machine: Machine): void {
  const forward = (event: KeyboardEvent) => {
    const down = event.type === "keydown";
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const pressesButton = event.target !== machine.frame.canvas && /Enter|Space/.test(event.code);
    if (down && (chord || pressesButton)) return;
    if (machine.call((core) => core.key(event.code, down, event.repeat, event.timeStamp)) && down) {
      event.preventDefault();
    }
  };
  for (const type of ["keydown", "keyup"] as const) {
    machine.frame.play.addEventListener(type, forward, { signal: machine.signal });
  }
}

function listenToPointers(machine: Machine): void {
  const { signal, frame } = machine;
  const { canvas } = frame;
  const inPlay = () => canvas.classList.contains("in-play");
  POINTER_PHASES.forEach((type, phase) => {
    const forward = (event: PointerEvent) => {
      const mouse = event.pointerType === "mouse";
      if (type === "pointermove" && !event.buttons && !(mouse && inPlay())) return;
      if (type === "pointerdown") {
        canvas.focus({ preventScroll: true });
        if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      }
      // By the box on screen, so that a host's transform cannot put the pointer out of line.
      const box = canvas.getBoundingClientRect();
      const x = ((event.clientX - box.x) * canvas.clientWidth) / box.width;
      const y = ((event.clientY - box.y) * canvas.clientHeight) / box.height;
      machine.call((core) =>
        core.pointer(phase, event.pointerId, x, y, mouse ? event.buttons : undefined, event.timeStamp),
      );
    };
    canvas.addEventListener(type, forward, { signal });
  });
  // A tap's click comes after it has ended, and would land on the dialog that it opened.
  canvas.addEventListener("touchend", (event) => frame.play.inert && event.preventDefault(), { signal });
  // The other buttons and the wheel belong to the game while it is played, and to the page otherwise.
  for (const type of ["contextmenu", "mousedown", "wheel"]) {
    canvas.addEventListener(type, (event) => inPlay() && event.preventDefault(), { signal, passive: false });
  }
}

function listenToToolbar(machine: Machine): void {
  const { signal, frame, host } = machine;
  const { main, connect, rankings, sound, settings, fullscreen } = frame.buttons;
  const onClick = (button: HTMLElement, action: () => unknown) => {
    const clicked = () => {
      frame.canvas.focus({ preventScroll: true });
      action();
    };
    button.addEventListener("click", clicked, { signal });
    // Some browsers do not focus a button that is clicked, which would pause the game first.
    button.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
  };
  onClick(main, () => machine.call((core, now) => core.pressMainButton(now)));
  onClick(connect, () => machine.midi.connect());
  onClick(rankings, () => machine.call((core, now) => core.openRankings(now)));
  onClick(settings, () => machine.call((core, now) => core.openSettings(now)));
  onClick(sound, () => machine.call((core) => core.toggleSound()));
  onClick(fullscreen, () => (host.matches(":fullscreen") ? document.exitFullscreen() : host.requestFullscreen()));
  fullscreen.hidden = !document.fullscreenEnabled;
}
