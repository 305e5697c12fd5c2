// Registers the service worker, and moves to a new release when that can cost the player nothing.

import type { JogArcade } from "../jogcade";

/** Call once the cabinet has loaded, when the page needs no more files of its own release. */
export async function workOffline(arcade: JogArcade): Promise<void> {
  let untouched = true;
  const touch = () => {
    untouched = false;
  };
  for (const type of ["status", "pointerdown", "keydown"]) arcade.addEventListener(type, touch);
  // A player who has begun keeps this release until the next visit.
  navigator.serviceWorker.addEventListener("controllerchange", () => untouched && location.reload(), { once: true });

  const registration = await navigator.serviceWorker.register("sw.js");
  const inviteUpdate = () => {
    registration.installing?.addEventListener("statechange", inviteUpdate);
    registration.waiting?.postMessage("take over");
  };
  registration.onupdatefound = inviteUpdate;
  inviteUpdate();
}
