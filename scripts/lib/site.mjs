// Builds dist/, which is both the static site and the npm package.

import { copyFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { root, say, stop } from "./shell.mjs";
import { ensurePackages, ensureRust } from "./toolchain.mjs";
import { buildWasm } from "./wasm.mjs";

export const dist = join(root, "dist");
const www = join(root, "www");

/** The most that a player may have to download, in bytes of brotli. */
const BUDGET = 150_000;
const DOWNLOADS = ["index.html", "page.css", "page.js", "icon.svg", "jogcade.js", "jogcade.wasm"];

/** @param {{quick?: boolean}} [options] `quick` skips all optimisation. */
export async function buildSite({ quick = false } = {}) {
  ensurePackages();
  ensureRust();
  buildWasm(join(www, "core"), { quick });

  say("Bundling the shell");
  rmSync(dist, { recursive: true, force: true });
  cpSync(join(www, "static"), dist, { recursive: true });
  copyFileSync(join(www, "core", "core_bg.wasm"), join(dist, "jogcade.wasm"));
  await bundle("jogcade", join(www, "jogcade.ts"), quick);
  await bundle("page", join(www, "page", "page.ts"), quick);
}

/** @param {string} name @param {string} entry @param {boolean} quick */
async function bundle(name, entry, quick) {
  const { build } = await import("vite");
  await build({
    configFile: false,
    logLevel: "error",
    build: {
      outDir: dist,
      emptyOutDir: false,
      target: "es2022",
      lib: { entry, formats: ["es"], fileName: () => `${name}.js` },
      rolldownOptions: { output: { minify: !quick } },
    },
  });
}

/** Prints the size of what a player downloads, and stops if it is past the budget. */
export function checkSize() {
  let total = 0;
  const kilobytes = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(1)} kB`;
  for (const name of DOWNLOADS) {
    const size = brotliCompressSync(readFileSync(join(dist, name))).length;
    console.error(`  ${name.padEnd(22)}${kilobytes(size).padStart(9)}`);
    total += size;
  }
  say(`The download is ${kilobytes(total)} with brotli; the budget is ${kilobytes(BUDGET)}`);
  if (total > BUDGET) stop("The download is over its budget.");
}
