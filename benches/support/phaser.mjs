// The baseline's library, which is installed when it is first needed.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/lib/shell.mjs";

const folder = join(root, "benches", "phaser");

/** The library, and a script that moves 1,000 rectangles with it. */
export function phaserScripts() {
  const library = join(folder, "node_modules", "phaser", "dist", "phaser.min.js");
  if (!existsSync(library)) run("npm", ["ci", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"]);
  return { "/phaser.js": readFileSync(library), "/baseline.js": readFileSync(join(folder, "baseline.js")) };
}

export const PHASER_PAGE =
  '<body style="margin:0"><script src="/phaser.js"></script><script src="/baseline.js"></script>';
