// Compiles the Rust core, and writes it with its bindings into a folder.

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run, runPackage, say } from "./shell.mjs";
import { WASM_TARGET } from "./toolchain.mjs";

const SHRINK_FLAGS = [
  "-Oz",
  "--strip-debug",
  "--strip-target-features",
  "--low-memory-unused",
  "--zero-filled-memory",
  // These two make the file no shorter, but let it compress better.
  "--one-caller-inline-max-function-size=20",
  "--reorder-functions-by-name",
];

export const cargoTarget = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * Writes core.js, core.d.ts and core_bg.wasm. The default export of core.js makes a fresh set of
 * bindings at each call, so every element has an instance, and a memory, of its own.
 * @param {string} folder
 * @param {{quick?: boolean, features?: string[]}} [options] `quick` skips all optimisation.
 */
export function buildWasm(folder, { quick = false, features = [] } = {}) {
  say("Compiling the core");
  const flags = [...(quick ? [] : ["--release"]), ...features.flatMap((name) => ["--features", name])];
  // Asked for here, not in Cargo.toml: a crate that is also an rlib gets no link-time optimisation.
  run("cargo", ["rustc", "--quiet", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, ...flags]);
  const compiled = join(cargoTarget, WASM_TARGET, quick ? "debug" : "release", "jogcade.wasm");
  run("cargo", ["run", "--quiet", "--package", "bindgen", "--profile", "tool", "--", compiled, folder]);

  const glue = join(folder, "core.js");
  writeFileSync(glue, `export default function bind() {\n${readFileSync(glue, "utf8")}\nreturn wasm_bindgen;\n}\n`);
  const types = "export type Core = wasm_bindgen.Core;\nexport default function bind(): typeof wasm_bindgen;\n";
  appendFileSync(join(folder, "core.d.ts"), types);

  if (!quick) {
    say("Shrinking it");
    const wasm = join(folder, "core_bg.wasm");
    runPackage("binaryen/bin/wasm-opt", [wasm, ...SHRINK_FLAGS, "-o", wasm]);
  }
}
