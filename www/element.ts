// <jog-arcade>: the public face. It keeps a Machine running for as long as it is in a document.

import { FLAGS, VALUES } from "./attributes";
import { settleIn } from "./host";
import { CHOSEN, type Chosen, RECONNECT_MIDI } from "./internal";
import { Failure, instantiate, isBrowserRecent } from "./loader";
import { Machine } from "./machine";
import type { EventDetails, GameId, JogArcadeEventMap, ModeId, State, TrackInfo } from "./types.js";
import { STYLES, Ui } from "./ui";

/** Lets the module be imported where there is no DOM. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** The attributes whose property has the same name. */
const PLAIN = [...VALUES, ...FLAGS] as const;
/** A party that has crashed begins again after this long. */
const MENDING_MS = 3000;

/** Six arcade games for DJ controllers, keyboard, mouse, touch and gamepad. */
export class JogArcade extends Base {
  /** @internal */
  static observedAttributes = [...PLAIN, "lang", "wasm-url"];

  #ui = new Ui(this.attachShadow({ mode: "open", delegatesFocus: true }));
  #machine?: Machine;
  /** Aborted when the element is removed or its core fails. */
  #life?: AbortController;
  /** Aborted when it is removed. */
  #stay?: AbortController;
  #failed = false;
  #startWhenReady = false;
  #ready = deferred();

  /** Resolves when the cabinet can be played with its present attributes, or rejects with the cause. */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** The game to show. Null shows the picker. */
  get game(): GameId | null {
    return this.getAttribute("game") as GameId | null;
  }
  set game(value: GameId | null) {
    this.#reflect("game", value);
  }

  /** One of the game's modes. Null means its first. */
  get mode(): ModeId | null {
    return this.getAttribute("mode") as ModeId | null;
  }
  set mode(value: ModeId | null) {
    this.#reflect("mode", value);
  }

  /** How many people play. */
  get players(): 1 | 2 {
    return Number(this.getAttribute("players")) === 2 ? 2 : 1;
  }
  set players(value: 1 | 2) {
    this.#reflect("players", value);
  }

  /** 0 to 2³² - 1. The same seed and input give the same run, which is not ranked. Null is random. */
  get seed(): number | null {
    const seed = this.getAttribute("seed");
    return seed ? Number(seed) : null;
  }
  set seed(value: number | null) {
    this.#reflect("seed", value);
  }

  /** A breakout wall or a blocks board, as text. */
  get level(): string | null {
    return this.getAttribute("level");
  }
  set level(value: string | null) {
    this.#reflect("level", value);
  }

  /** With `game`, lets the player leave for the picker. */
  get picker(): boolean {
    return this.hasAttribute("picker");
  }
  set picker(value: boolean) {
    this.#flag("picker", value);
  }

  /** A bot plays, silently, until a person takes over. */
  get demo(): boolean {
    return this.hasAttribute("demo");
  }
  set demo(value: boolean) {
    this.#flag("demo", value);
  }

  /** Plays no sound. */
  get muted(): boolean {
    return this.hasAttribute("muted");
  }
  set muted(value: boolean) {
    this.#flag("muted", value);
  }

  /** The http(s) address of the online arena. */
  get server(): string | null {
    return this.getAttribute("server");
  }
  set server(value: string | null) {
    this.#reflect("server", value);
  }

  /** The name of a private room on that server. */
  get room(): string | null {
    return this.getAttribute("room");
  }
  set room(value: string | null) {
    this.#reflect("room", value);
  }

  /** A run to play back at once, as `gameover` gave it. It outranks `game`, `mode` and the like. */
  get replay(): string | null {
    return this.getAttribute("replay");
  }
  set replay(value: string | null) {
    this.#reflect("replay", value);
  }

  /** Today's run of `game`, which is the same for everyone. */
  get daily(): boolean {
    return this.hasAttribute("daily");
  }
  set daily(value: boolean) {
    this.#flag("daily", value);
  }

  /** A cabinet that looks after itself: short turns, names from the deck, and a board for the night. */
  get party(): boolean {
    return this.hasAttribute("party");
  }
  set party(value: boolean) {
    this.#flag("party", value);
  }

  /** With `server`, posts finished runs there and shows its rankings. */
  get leaderboard(): boolean {
    return this.hasAttribute("leaderboard");
  }
  set leaderboard(value: boolean) {
    this.#flag("leaderboard", value);
  }

  /** `en` or `ja`. Null leaves it to the player, the page and the browser. */
  override get lang(): string {
    return super.lang;
  }
  override set lang(value: string | null | undefined) {
    this.#reflect("lang", value);
  }

  /** Where jogcade.wasm is, if not beside the module. */
  get wasmUrl(): string | null {
    return this.getAttribute("wasm-url");
  }
  set wasmUrl(value: string | null) {
    this.#reflect("wasm-url", value);
  }

  /** Begins a fresh run. Before `ready`, it begins as soon as it can. */
  start(): void {
    this.#startWhenReady = !this.#machine;
    this.#machine?.call((core, now) => core.start(now));
  }

  /** Pauses a run that is being played. */
  pause(): void {
    this.#startWhenReady = false;
    this.#machine?.call((core, now) => core.pause(now));
  }

  /** Goes on with a paused run. */
  resume(): void {
    this.#machine?.call((core, now) => core.resume(now));
  }

  /**
   * Asks for MIDI access, as the Connect button does; call it from a click. Resolves to whether
   * access was granted. A refusal is also an `error` event, and the game stays playable.
   */
  async connectMidi(): Promise<boolean> {
    if (!this.#machine) await this.ready.catch(() => {});
    return (await this.#machine?.midi.connect()) ?? false;
  }

  /** @internal For the standalone page. An embed never connects by itself. */
  [RECONNECT_MIDI](): void {
    void this.#machine?.midi.reconnect();
  }

  /** @internal For the standalone page's links. */
  [CHOSEN](): Chosen | undefined {
    return this.#machine?.read((core) => core.chosen());
  }

  /** Hands over one MIDI message, for a page that already owns the ports. The name picks the profile. */
  feedMidi(portName: string, bytes: ArrayLike<number>): void {
    this.#machine?.midi.receive(String(portName), Uint8Array.from(bytes), performance.now());
  }

  /**
   * Analyses an audio file, keeps it in the player's crate and makes it the current track. A file that
   * cannot be played rejects with the cause, which is also the error `bad-track`.
   */
  async loadTrack(file: Blob): Promise<TrackInfo> {
    if (!(file?.size >= 0)) throw new TypeError("loadTrack takes a Blob or a File.");
    if (!this.#machine) await this.ready;
    if (!this.#machine) throw new Error("The element is not in a document.");
    return this.#machine.tracks.load(file);
  }

  /** A plain snapshot, for overlays, bots and tests. */
  state(): State {
    const state = this.#machine?.read((core) => core.state() as State);
    if (state?.game) return state;
    const status = state || this.#failed ? "error" : "loading";
    return {
      game: null,
      mode: null,
      status,
      driver: null,
      offers: [],
      tick: 0,
      hash: null,
      field: { width: 0, height: 0 },
      players: [],
    };
  }

  /** @internal */
  connectedCallback(): void {
    // It may have been removed again by now, or be in a document that nothing shows.
    if (!this.isConnected || !this.ownerDocument.defaultView) return;
    if (!isBrowserRecent()) {
      this.#ui.play.hidden = true;
      queueMicrotask(() => this.#fail(new Failure("old-browser")));
      return;
    }
    this.#stay?.abort();
    this.#stay = new AbortController();
    settleIn(this, STYLES, this.#stay.signal);
    // A property that was set before the element was defined hides the accessor.
    for (const name of [...PLAIN, "wasmUrl"] as const) {
      if (Object.hasOwn(this, name)) {
        const value = this[name];
        delete this[name];
        Object.assign(this, { [name]: value });
      }
    }
    void this.#boot();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#stay?.abort();
    this.#shutDown();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (this.#machine) {
      this.#machine.reconfigure();
      // This change may mend, or spoil, what `ready` last reported.
      if (this.#ready.settled) this.#ready = deferred();
      queueMicrotask(() => this.#settleReady());
    } else if (name === "wasm-url" && this.#life) void this.#boot();
  }

  async #boot(): Promise<void> {
    this.#shutDown();
    const life = new AbortController();
    this.#life = life;
    this.#failed = false;
    this.#ui.showLoading();
    try {
      const Core = await instantiate(this.wasmUrl);
      if (life.signal.aborted) return;
      const core = new Core(this.#ui.canvas, matchMedia("(pointer: coarse)").matches);
      this.#machine = new Machine(core, this, this.#ui, life.signal, (error) => this.#fail(error));
    } catch (error) {
      if (!life.signal.aborted) this.#fail(error);
      return;
    }
    this.#machine.begin();
    if (life.signal.aborted) return;
    if (this.#startWhenReady) this.start();
    await this.#settleReady();
  }

  async #settleReady(): Promise<void> {
    const machine = this.#machine;
    if (this.leaderboard) await machine?.server.dealt;
    if (!machine || machine !== this.#machine) return;
    if (this.state().status === "error") this.#ready.reject(new Error(this.#ui.message));
    else this.#ready.resolve();
  }

  #shutDown(): void {
    this.#life?.abort();
    this.#life = this.#machine = undefined;
    if (this.#ready.settled) this.#ready = deferred();
  }

  #fail(error: unknown): void {
    const failure = Failure.from(error);
    const { message, button } = failure.wordsFor(this);
    if (this.#machine?.isUnattended) setTimeout(() => this.#mend(), MENDING_MS);
    this.#life?.abort();
    this.#machine = undefined;
    this.#failed = true;
    this.#ui.showFailure(message, button, () => (failure.outdated ? location.reload() : this.connectedCallback()));
    if (this.#ready.settled) this.#ready = deferred();
    this.#ready.reject(new Error(message, { cause: error }));
    this.#emit("status", { status: "error" });
    this.#emit("error", { code: failure.code, message });
  }

  async #mend(): Promise<void> {
    if (!this.#failed || !this.isConnected) return;
    await this.#boot();
    this[RECONNECT_MIDI]();
    if (navigator.userActivation?.hasBeenActive) this.#machine?.read((core) => core.unlockSound());
  }

  #emit<Name extends keyof EventDetails>(name: Name, detail: EventDetails[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #reflect(name: string, value: string | number | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  /** Frameworks pass a bare attribute on to its property as the empty string. */
  #flag(name: string, value: unknown): void {
    this.toggleAttribute(name, value === "" || Boolean(value));
  }

  declare addEventListener: Listening<AddEventListenerOptions> & HTMLElement["addEventListener"];
  declare removeEventListener: Listening<EventListenerOptions> & HTMLElement["removeEventListener"];
}

type Listening<Options> = <Name extends keyof JogArcadeEventMap>(
  type: Name,
  listener: (this: JogArcade, event: JogArcadeEventMap[Name]) => unknown,
  options?: boolean | Options,
) => void;

function deferred() {
  const self = { settled: false } as {
    settled: boolean;
    promise: Promise<void>;
    resolve(): void;
    reject(error: Error): void;
  };
  self.promise = new Promise((resolve, reject) => {
    self.resolve = () => {
      self.settled = true;
      resolve();
    };
    self.reject = (error) => {
      self.settled = true;
      reject(error);
    };
  });
  // The failure is shown and sent as an event, so a host need not also handle the promise.
  self.promise.catch(() => {});
  return self;
}
