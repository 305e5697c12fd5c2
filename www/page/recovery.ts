// Ways out of the errors that the page itself can mend.

import { el } from "../dom";
import type { JogArcade } from "../jogcade";

const RELOADED = "jogcade-reloaded";

/** The address is what is wrong, and a player cannot be expected to edit it. */
export function offerPickerOnError(arcade: JogArcade): void {
  const words = document.documentElement.lang === "ja" ? "ゲームを選ぶ" : "Choose a game";
  const link = el("a", { className: "way-out", href: location.pathname }, words);
  arcade.addEventListener("status", () => link.remove());
  arcade.addEventListener("error", ({ detail }) => {
    if (!detail.code.startsWith("bad-") || arcade.state().status !== "error" || !location.search) return;
    arcade.after(link);
    if (window === top) link.focus();
  });
}

/** The element has fetched a fresh script in place of a cached one. Nothing has been played yet. */
export function reloadIfOutdated(arcade: JogArcade): void {
  const reloadOnce = (error: Error) => {
    if (!(error.cause as { outdated?: boolean } | undefined)?.outdated || sessionStorage.getItem(RELOADED)) return;
    sessionStorage.setItem(RELOADED, "yes");
    location.reload();
  };
  // Without storage a loop could not be ruled out, and the element's own button remains.
  arcade.ready.then(() => sessionStorage.removeItem(RELOADED), reloadOnce).catch(() => {});
}
