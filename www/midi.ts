// Web MIDI: asking for access, following ports as they come and go, and passing bytes both ways.

import type { Machine } from "./machine";

/** After this long with no answer, the player is told to look for the browser's prompt. */
const PATIENCE_MS = 6000;

/** How often the lights are brought up to date. */
const LIGHTS_MS = 50;
/** Set once access has been granted, so that the standalone page may ask again by itself. */
const CONNECTED_BEFORE = "jogcade-midi";

/** With several cabinets on a page, the one that has the controller. */
let owner: Midi | undefined;

export class Midi {
  #access?: MIDIAccess;
  /** Aborted when the ports are given up. */
  #tenure?: AbortController;
  /** The name of each input that is attached, by its id. */
  #attached = new Map<string, string>();
  /** The outputs whose lights are being driven. */
  #lit = new Set<MIDIOutput>();
  #lightsTimer?: number;

  constructor(private readonly machine: Machine) {
    const { ui, signal } = machine;
    // An insecure page hides the function too, but there the button can at least say why.
    ui.buttons.connect.hidden = !navigator.requestMIDIAccess && isSecureContext;
    ui.root.addEventListener("focusin", () => this.#takeOver(), { signal });
    signal.addEventListener("abort", () => this.#giveUp());
    addEventListener("pagehide", () => this.#putOut(() => true), { signal });
  }

  async connect(): Promise<boolean> {
    if (!navigator.requestMIDIAccess) return this.#trouble(isSecureContext ? "midi-unsupported" : "midi-insecure");
    const waiting = setTimeout(() => this.#trouble("midi-waiting"), PATIENCE_MS);
    const stopWaiting = () => clearTimeout(waiting);
    this.machine.signal.addEventListener("abort", stopWaiting);
    try {
      this.#access ??= await requestAccess();
    } catch (error) {
      return this.#trouble(codeFor(error));
    } finally {
      stopWaiting();
    }
    try {
      localStorage.setItem(CONNECTED_BEFORE, "1");
    } catch {
      // Then the player clicks Connect next time too.
    }
    this.machine.ui.advise("");
    this.#takeOver();
    if (this.#attached.size === 0) this.#trouble("midi-no-controller");
    return true;
  }

  /** Connects if the player has done so before and no prompt can appear. It says nothing either way. */
  async reconnect(): Promise<void> {
    const grant = async (sysex: boolean) =>
      (await navigator.permissions.query({ name: "midi", sysex } as PermissionDescriptor)).state;
    try {
      if (!localStorage.getItem(CONNECTED_BEFORE) || (await grant(false)) !== "granted") return;
      this.#access ??= await navigator.requestMIDIAccess({ sysex: (await grant(true)) === "granted" });
    } catch {
      // The Connect button is still there, and it explains whatever is wrong.
    }
    this.#takeOver();
  }

  receive(port: string, bytes: Uint8Array, time: number): void {
    if (!document.hidden) this.machine.call((core) => core.midi(port, bytes, time));
  }

  #takeOver(): void {
    if (!this.#access || owner === this || this.machine.signal.aborted) return;
    if (owner) owner.#giveUp();
    owner = this;
    this.#tenure = new AbortController();
    this.#access.addEventListener("statechange", () => this.#attachPorts(), { signal: this.#tenure.signal });
    this.#attachPorts();
    this.#lightsTimer = setInterval(() => this.#updateLights(), LIGHTS_MS);
  }

  #giveUp(): void {
    if (owner !== this) return;
    owner = undefined;
    this.#tenure?.abort();
    clearInterval(this.#lightsTimer);
    this.#putOut(() => true);
    this.#detach(() => true);
    // The core takes this for an unplugging, and would say so.
    this.machine.ui.advise("");
  }

  /** One plug-in brings several events, so this only ever acts on the difference. */
  #attachPorts(): void {
    const inputs = [...(this.#access?.inputs.values() ?? [])].filter(isController);
    this.#detach((id) => !inputs.some((input) => input.id === id));
    this.#putOut((output) => !isController(output));
    for (const input of inputs.filter(({ id }) => !this.#attached.has(id))) {
      this.#attached.set(input.id, input.name ?? "");
      input.addEventListener("midimessage", this.#onMessage, { signal: this.#tenure?.signal });
      this.machine.call((core, now) => core.midiPort(input.name ?? "", true, now));
    }
  }

  #detach(isGone: (id: string) => boolean): void {
    for (const [id, name] of this.#attached) {
      if (!isGone(id)) continue;
      this.#attached.delete(id);
      this.machine.call((core, now) => core.midiPort(name, false, now));
    }
  }

  #updateLights(): void {
    for (const output of [...(this.#access?.outputs.values() ?? [])].filter(isController)) {
      this.#lit.add(output);
      const sysex = this.#access?.sysexEnabled ?? false;
      send(
        output,
        this.machine.read((core, now) => core.lights(output.name ?? "", true, sysex, now)),
      );
    }
  }

  #putOut(isChosen: (output: MIDIOutput) => boolean): void {
    for (const output of [...this.#lit].filter(isChosen)) {
      this.#lit.delete(output);
      send(
        output,
        this.machine.finish((core, now) => core.lights(output.name ?? "", false, false, now)),
      );
    }
  }

  /** One function for every port, so that adding it to a replugged port again does nothing. */
  #onMessage = ({ data, timeStamp, target }: MIDIMessageEvent): void => {
    if (data && this.machine.visible)
      this.receive((target as MIDIInput).name ?? "", data, timeStamp || performance.now());
  };

  #trouble(code: string): false {
    this.machine.call((core) => core.reportTrouble(code));
    return false;
  }
}

function send(output: MIDIOutput, messages: number[][] = []): void {
  try {
    if (output.state === "connected") for (const message of messages) output.send(message);
  } catch {
    // Some browsers throw for a port that has only just been unplugged.
  }
}

/** SysEx serves only the keep-alive, so a player who refuses it is asked for plain MIDI. */
function requestAccess(): Promise<MIDIAccess> {
  return navigator.requestMIDIAccess({ sysex: true }).catch(async (error: unknown) => {
    const plain = await navigator.permissions.query({ name: "midi" }).catch(() => undefined);
    if (codeFor(error) !== "midi-denied" || plain?.state === "denied") throw error;
    return navigator.requestMIDIAccess();
  });
}

/** Linux always offers a loopback port, which is no controller. */
function isController(port: MIDIPort): boolean {
  return port.state === "connected" && !/^Midi Through/i.test(port.name ?? "");
}

function codeFor(error: unknown): string {
  const { name, message } = error as DOMException;
  if (name === "SecurityError" && /policy/i.test(message)) return "midi-policy";
  return name === "NotAllowedError" || name === "SecurityError" ? "midi-denied" : "midi-unavailable";
}
