// Puts screenshots together, with ImageMagick.

import { findProgram, run, stop } from "./shell.mjs";

/**
 * Runs one of ImageMagick's tools. Version 7 has them all behind `magick`.
 * @param {"convert" | "montage"} tool @param {string[]} args
 */
export function magick(tool, args) {
  if (findProgram(["magick"])) run("magick", tool === "convert" ? args : [tool, ...args]);
  else if (findProgram(["montage"])) run(tool, args);
  else stop("ImageMagick is missing. Install it (apt install imagemagick, or brew install imagemagick).");
}
