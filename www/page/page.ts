// The standalone page: one cabinet that fills the window and takes its attributes from the address.

import { el } from "../dom";
import { RECONNECT_MIDI } from "../internal";
import type { JogArcadeEventMap } from "../jogcade";
import { workOffline } from "./offline";
import { offerPickerOnError, reloadIfOutdated } from "./recovery";
import { offerSharing } from "./share";
import "./page.css";

const VALUES = ["game", "mode", "players", "seed", "level", "room", "replay", "lang"];
const FLAGS = ["demo", "muted", "daily", "party"];

const query = new URLSearchParams(location.search);
const arcade = document.createElement("jog-arcade");
for (const name of VALUES) {
  const value = query.get(name);
  if (value) arcade.setAttribute(name, value);
}
const isOn = (name: string, usually: string) => !/^(0|false)$/i.test(query.get(name) ?? usually);
for (const name of FLAGS) arcade.toggleAttribute(name, isOn(name, "0"));
arcade.picker = true;
// Jogcade's own server fills this in. On a static host it is empty.
const server = document.querySelector<HTMLMetaElement>("meta[name=jogcade-server]")?.content;
// A path is made absolute, for the embed code. The element complains of anything else that is wrong.
if (server) arcade.server = /^(\.|\/(?!\/)|[\w-]+\/)/.test(server) ? new URL(server, location.href).href : server;
arcade.leaderboard = Boolean(server) && isOn("leaderboard", "1");
// A challenge's link says all that it needs to, so it leaves this visit's query behind.
document.head.append(el("link", { rel: "canonical", href: location.pathname }));
// The page has no language of its own, so it takes the one that the cabinet would find next.
const lang = [query.get("lang") ?? "", ...navigator.languages].find((tag) => /^(en|ja)\b/i.test(tag));
document.documentElement.lang = lang?.slice(0, 2) ?? "en";
document.querySelector("main")?.append(arcade);
offerPickerOnError(arcade);
reloadIfOutdated(arcade);

// The single-file build has no manifest, and no files beside it to link to or to keep.
const isSite = document.querySelector("link[rel=manifest]") !== null;
if (isSite && "popover" in arcade) offerSharing(arcade);

// In another site's frame the page is an embed: it takes no focus, no controller and no cache.
if (window === top) {
  arcade.focus();
  const loaded = () => {
    arcade[RECONNECT_MIDI]();
    // Insecure pages and some private windows have no service workers. They play, online only.
    if (isSite) workOffline(arcade).catch(() => {});
  };
  arcade.ready.then(loaded, loaded);
  // Browsers evict what they have not been asked to keep. Firefox asks the player, so this waits for a score.
  const asked = new AbortController();
  const keepScores = ({ detail }: JogArcadeEventMap["gameover"]) => {
    if (detail.driver !== "player") return;
    asked.abort();
    navigator.storage?.persist?.().catch(() => {});
  };
  arcade.addEventListener("gameover", keepScores, { signal: asked.signal });
}
