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
  /** The outputs whose lights are being driven, by id. */
  #lit = new Map<string, { output: MIDIOutput; name: string }>();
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
    let access: MIDIAccess;
    try {
      // Firefox looks for ports only when it is asked.
      access = await requestAccess(this.#access?.sysexEnabled ?? true);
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
    this.#use(access);
    if (!this.machine.read((core) => core.hasAController())) this.#trouble("midi-no-controller");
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

  /** A new request brings new port objects, which take the place of the old ones. */
  #use(access: MIDIAccess): void {
    this.#access = access;
    if (owner === this) this.#listen(access);
    else this.#takeOver();
  }

  #takeOver(): void {
    if (!this.#access || owner === this || this.machine.signal.aborted) return;
    if (owner) owner.#giveUp();
    owner = this;
    this.#listen(this.#access);
    this.#lightsTimer = setInterval(() => this.#updateLights(), LIGHTS_MS);
  }

  #listen(access: MIDIAccess): void {
    this.#tenure?.abort();
    this.#tenure = new AbortController();
    access.addEventListener("statechange", () => this.#attachPorts(), { signal: this.#tenure.signal });
    this.#attachPorts();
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
    for (const input of inputs) {
      input.addEventListener("midimessage", this.#onMessage, { signal: this.#tenure?.signal });
      if (this.#attached.has(input.id)) continue;
      const name = uniqueName(input, [...this.#attached.values()]);
      this.#attached.set(input.id, name);
      this.machine.call((core, now) => core.midiPort(name, true, now));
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
    if (!this.machine.visible) {
      this.#putOut(() => true);
      return;
    }
    const sysex = this.#access?.sysexEnabled ?? false;
    for (const output of [...(this.#access?.outputs.values() ?? [])].filter(isController)) {
      const names = [...this.#lit.values()].map(({ name }) => name);
      const name = this.#lit.get(output.id)?.name ?? uniqueName(output, names);
      this.#lit.set(output.id, { output, name });
      send(
        output,
        this.machine.read((core, now) => core.lights(name, true, sysex, now)),
      );
    }
  }

  #putOut(isChosen: (output: MIDIOutput) => boolean): void {
    for (const [id, { output, name }] of this.#lit) {
      if (!isChosen(output)) continue;
      this.#lit.delete(id);
      send(
        output,
        this.machine.finish((core, now) => core.lights(name, false, false, now)),
      );
    }
  }

  /** One function for every port, so that adding it to a port again does nothing. */
  #onMessage = ({ data, timeStamp, target }: MIDIMessageEvent): void => {
    const name = this.#attached.get((target as MIDIInput).id);
    if (name && data && this.machine.visible) this.receive(name, data, timeStamp || performance.now());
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

/**
 * SysEx serves only the keep-alive, so plain MIDI will do if that is already granted. Asking for it
 * otherwise would prompt twice, and Chrome blocks a site after three dismissals.
 */
async function requestAccess(sysex: boolean): Promise<MIDIAccess> {
  try {
    return await navigator.requestMIDIAccess({ sysex });
  } catch (error) {
    const plain = await navigator.permissions.query({ name: "midi" }).catch(() => undefined);
    if (!sysex || codeFor(error) !== "midi-denied" || plain?.state !== "granted") throw error;
    return navigator.requestMIDIAccess();
  }
}

/** The core tells ports apart by name, and two devices can have the same one, or none. */
function uniqueName(port: MIDIPort, taken: string[]): string {
  const own = port.name || port.manufacturer || "MIDI device";
  let name = own;
  for (let count = 2; taken.includes(name); count++) name = `${own} #${count}`;
  return name;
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
