// Challenges, replays and invitations travel in the fragment of this page's address, which no server sees.

import type { bindings } from "./core/core.js";
import { windowOf } from "./host";
import type { Machine } from "./machine";

const PREFIXES: Record<bindings.Linked, string> = { run: "#jogcade=", room: "#jogcade-room=" };

/** A page that nobody else can open, such as a file, gives the bare text. */
export function linkTo(to: bindings.Linked, text: string, element: Element): string {
  const { location, document } = windowOf(element);
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const page = canonical?.startsWith(`${location.origin}/`) ? canonical : location.href;
  return /^https?:/.test(page) ? page.replace(/#.*/, "") + PREFIXES[to] + encodeURIComponent(text) : text;
}

/** Opens what the address holds, now and whenever it changes. */
export function followLinks(machine: Machine): void {
  const view = windowOf(machine.element);
  const open = () => {
    const { hash } = view.location;
    const room = new URLSearchParams(hash.slice(1)).get(PREFIXES.room.slice(1, -1));
    if (hash.startsWith(PREFIXES.run)) machine.call((core, now) => core.openSent(hash, true, now));
    else if (room) machine.call((core, now) => core.acceptInvitation(room, now));
  };
  view.addEventListener("hashchange", open, { signal: machine.signal });
  open();
}
