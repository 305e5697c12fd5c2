// Challenges and replays travel in the fragment of this page's address, which no server sees.

import { windowOf } from "./host";
import type { Machine } from "./machine";

const PREFIX = "#jogcade=";

/** A page that nobody else can open, such as a file, gives the bare text. */
export function linkTo(text: string, element: Element): string {
  const { location, document } = windowOf(element);
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const page = canonical?.startsWith(`${location.origin}/`) ? canonical : location.href;
  return /^https?:/.test(page) ? page.replace(/#.*/, "") + PREFIX + text : text;
}

/** Opens what the address holds, now and whenever it changes. */
export function followLinks(machine: Machine): void {
  const view = windowOf(machine.element);
  const open = () => {
    const { hash } = view.location;
    if (hash.startsWith(PREFIX)) machine.call((core, now) => core.openSent(hash, true, now));
  };
  view.addEventListener("hashchange", open, { signal: machine.signal });
  open();
}
