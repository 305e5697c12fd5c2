// The standalone page: one cabinet that fills the window and takes its attributes from the address.

import type {} from "../jogcade";

const VALUES = ["game", "mode", "players", "seed", "level", "room", "lang"];
const FLAGS = ["demo", "muted"];

const query = new URLSearchParams(location.search);
const arcade = document.createElement("jog-arcade");
for (const name of VALUES) {
  const value = query.get(name);
  if (value) arcade.setAttribute(name, value);
}
for (const name of FLAGS) {
  arcade.toggleAttribute(name, !/^(0|false)$/i.test(query.get(name) ?? "0"));
}
arcade.picker = true;
// Jogcade's own server fills this in. On a static host it is empty.
const server = document.querySelector<HTMLMetaElement>("meta[name=jogcade-server]")?.content;
if (server) arcade.server = new URL(server, location.href).href;
// The page has no language of its own, so it takes the one that the cabinet would find next.
document.documentElement.lang = /^ja\b/i.test(query.get("lang") ?? navigator.language) ? "ja" : "en";
document.querySelector("main")?.append(arcade);
arcade.focus();
