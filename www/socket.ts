// The way to a server: one WebSocket, and its rankings. The core decides when each is used.

import type { bindings } from "./core/core.js";
import type { Machine } from "./machine";
import { tokenFor } from "./token";

/** Close codes: the player has left, or will be back on another socket. */
const LEFT = 1000;
const RETURNING = 4000;

/** An absolute http(s) address, or what is plainly a path. A bare host name would pass for a path. */
const ADDRESS = /^(https?:\/\/|\.{1,2}$|(\.{0,2}|[\w-]+)\/)/i;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** Whether the `server` attribute is something that no connection could be made to. */
export function isUnusableServer(element: Element): boolean {
  try {
    const { protocol, hostname, username, password } = serverOf(element);
    const isMixed = protocol === "http:" && location.protocol === "https:" && !LOOPBACK.test(hostname);
    const isWellFormed = ADDRESS.test(element.getAttribute("server")?.trim() ?? "") && !hostname.includes("%");
    return !isWellFormed || !/^https?:$/.test(protocol) || isMixed || username + password !== "";
  } catch {
    return true;
  }
}

function serverOf(element: Element): URL {
  return new URL(element.getAttribute("server") ?? "", document.baseURI);
}

export class Socket {
  #socket?: WebSocket;
  #timer?: ReturnType<typeof setTimeout>;
  /** Only the answer to the latest request for the rankings is shown. */
  #requests = 0;

  constructor(private readonly machine: Machine) {
    machine.signal.addEventListener("abort", () => this.open(null));
  }

  /** Closes the socket, and opens another unless `opening` is null. */
  open(opening: bindings.Opening | null): void {
    clearTimeout(this.#timer);
    this.#socket?.close(opening?.hello.resume ? RETURNING : LEFT);
    this.#socket = undefined;
    if (opening) this.#timer = setTimeout(() => this.#connect(opening.hello), opening.delay);
  }

  send(message: bindings.Outgoing | (bindings.Hello & { token: string })): void {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(Array.isArray(message) ? Uint8Array.from(message) : JSON.stringify(message));
  }

  async fetchRankings(): Promise<void> {
    const request = ++this.#requests;
    const ask = async () => (await fetch(this.#address("api/rankings"), { signal: this.machine.signal })).json();
    const answer: unknown = await ask().catch(() => null);
    if (request === this.#requests) this.machine.call((core) => core.showSharedRankings(answer));
  }

  #connect(hello: bindings.Hello): void {
    const { machine } = this;
    const closed = (code: number) => machine.call((core, now) => core.socketClosed(code, now));
    try {
      const address = this.#address("api/play");
      const socket = new WebSocket(address.href.replace(/^http/, "ws"));
      this.#socket = socket;
      socket.binaryType = "arraybuffer";
      socket.onopen = () => this.send({ ...hello, token: tokenFor(address.origin) });
      socket.onclose = ({ code }) => socket === this.#socket && closed(code);
      socket.onmessage = ({ data }) => {
        if (typeof data !== "string") return machine.call((core, now) => core.receive(new Uint8Array(data), now));
        const { recorded } = JSON.parse(data);
        if (recorded) machine.call((core) => core.runRecorded(recorded));
      };
    } catch {
      // The page's policy may forbid it.
      closed(0);
    }
  }

  #address(path: string): URL {
    const server = serverOf(this.machine.element);
    return new URL(server.pathname.replace(/\/?$/, `/${path}`), server);
  }
}
