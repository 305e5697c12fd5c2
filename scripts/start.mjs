// npm start: builds the site, serves it on this computer and opens it.

import { root } from "./lib/shell.mjs";
import { buildSite, dist } from "./lib/site.mjs";

await buildSite({ quick: process.argv.includes("--dev") });
const { preview } = await import("vite");
const server = await preview({
  configFile: false,
  root,
  build: { outDir: dist },
  appType: "mpa",
  // A port of its own, or the page's service worker would answer for other Vite projects too.
  preview: { port: 4336, open: process.stdout.isTTY },
});
console.log(`\nJogcade is at ${server.resolvedUrls?.local[0]} (Ctrl+C stops it)`);
