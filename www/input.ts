// Forwards keys, pointers, dropped files and the toolbar's buttons to the core.

import { readText } from "./dom";
import type { Machine } from "./machine";

const POINTER_PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

export function listenForInput(machine: Machine): void {
  listenToKeys(machine);
  listenToPointers(machine);
  listenToToolbar(machine);
  listenToDrops(machine);

  const { signal, ui } = machine;
  for (const gesture of ["pointerup", "click", "keydown"]) {
    const unlock = () => machine.read((core) => core.unlockSound());
    ui.root.addEventListener(gesture, unlock, { signal, capture: true });
  }

  // This also fires when the whole window loses focus.
  ui.root.addEventListener(
    "focusout",
    ({ relatedTarget }) => {
      const staysInside = ui.root.contains(relatedTarget as Node | null);
      if (!staysInside) machine.call((core, now) => core.loseFocus(now));
    },
    { signal },
  );
}

function listenToKeys(machine: Machine): void {
  const { signal, ui } = machine;
  /** Returns whether the key is the cabinet's, and so is no business of the host's shortcuts. */
  const take = (event: KeyboardEvent): boolean => {
    const down = event.type === "keydown";
    const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const inDialog = !event.composedPath().includes(ui.play);
    const pressesButton = event.target !== ui.canvas && /Enter|Space/.test(event.code);
    const forControl = !chord && event.key !== "Tab" && (inDialog || pressesButton);
    if (event.type === "keypress" || (down && (chord || forControl || inDialog))) return forControl;
    // Out of sight, Space and the arrows scroll the page.
    if (down && !machine.visible) return false;
    // A key that went down in the game may come up in a dialog.
    const used = machine.call((core) => core.key(event.code, event.key, down, event.repeat, machine.timeOf(event)));
    if (used && down) event.preventDefault();
    return used || forControl;
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    ui.root.addEventListener(type, (event) => take(event) && event.stopPropagation(), { signal });
  }
}

/** Where a pointer is on the canvas, in its own CSS pixels. */
function positionOn(canvas: HTMLCanvasElement, event: PointerEvent): [number, number] {
  // The browser has undone every transform of the host's, but not its `zoom`.
  const zoom = canvas.currentCSSZoom ?? 1;
  if (event.target === canvas) return [event.offsetX / zoom, event.offsetY / zoom];
  const box = canvas.getBoundingClientRect();
  return [
    ((event.clientX - box.x) * canvas.clientWidth) / box.width,
    ((event.clientY - box.y) * canvas.clientHeight) / box.height,
  ];
}

function listenToPointers(machine: Machine): void {
  const { signal, ui } = machine;
  const { canvas } = ui;
  const inPlay = () => canvas.classList.contains("in-play");
  POINTER_PHASES.forEach((type, phase) => {
    const forward = (event: PointerEvent) => {
      const mouse = event.pointerType === "mouse";
      if (type === "pointermove" && !event.buttons && !(mouse && inPlay())) return;
      if (type === "pointerdown") {
        canvas.focus({ preventScroll: true });
        if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      }
      const [x, y] = positionOn(canvas, event);
      machine.call((core) =>
        core.pointer(phase, event.pointerId, x, y, mouse ? event.buttons : undefined, machine.timeOf(event)),
      );
    };
    // The first half of a double click may be on a dialog's button, and the second on the canvas.
    (type === "pointerup" ? ui.root : canvas).addEventListener(type, forward, { signal });
    // A quick mouse makes its last move outside the canvas.
    if (type === "pointermove") canvas.addEventListener("pointerleave", forward, { signal });
  });
  // A tap's click comes after it has ended, and would land on the dialog that it opened.
  canvas.addEventListener("touchend", (event) => ui.play.inert && event.preventDefault(), { signal });
  // The other buttons and the wheel belong to the game while it is played, and to the page otherwise.
  for (const type of ["contextmenu", "mousedown", "wheel"]) {
    canvas.addEventListener(type, (event) => inPlay() && event.preventDefault(), { signal, passive: false });
  }
}

/** A replay is known by its name. Anything else is taken for music. */
function listenToDrops(machine: Machine): void {
  const { signal, ui } = machine;
  const onFiles = async (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const files = [...event.dataTransfer.files];
    const replay = files.find(({ name }) => /\.jogcade\b/i.test(name));
    if (!replay) {
      machine.call((core, now) => core.showTracks(now));
      return machine.tracks.addAll(files);
    }
    // UTF-16 takes two bytes for each character.
    const text = await readText(replay.slice(0, 2 * (machine.read((core) => core.longestReplay()) ?? 0) + 4));
    machine.call((core, now) => core.openSent(text, false, now));
  };
  for (const type of ["dragover", "drop"] as const) ui.root.addEventListener(type, onFiles, { signal });
}

function listenToToolbar(machine: Machine): void {
  const { signal, ui, element } = machine;
  const { main, connect, rankings, tracks, sound, settings, fullscreen } = ui.buttons;
  const onClick = (button: HTMLElement, action: () => unknown) => {
    const clicked = ({ detail: clicks }: MouseEvent) => {
      ui.canvas.focus({ preventScroll: true });
      // The main button changes its meaning, and a double click is one action.
      if (button !== main || clicks < 2) action();
    };
    button.addEventListener("click", clicked, { signal });
    // Some browsers do not focus a button that is clicked, which would pause the game first.
    button.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
  };
  onClick(main, () => machine.call((core, now) => core.pressMainButton(now)));
  onClick(connect, () => machine.midi.connect());
  onClick(rankings, () => machine.call((core, now) => core.openRankings(now)));
  onClick(tracks, () => machine.call((core, now) => core.openTracks(now)));
  onClick(settings, () => machine.call((core, now) => core.openSettings(now)));
  onClick(sound, () => machine.call((core) => core.toggleSound()));
  onClick(fullscreen, () =>
    element.matches(":fullscreen") ? element.ownerDocument.exitFullscreen() : element.requestFullscreen(),
  );
  fullscreen.hidden = !element.ownerDocument.fullscreenEnabled;
}
