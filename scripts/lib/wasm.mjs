// Compiles the Rust core, and writes it with its bindings into a folder. docs/download.md says what
// each step saves.

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { output, root, run, say, stop } from "./shell.mjs";
import { WASM_TARGET } from "./toolchain.mjs";

const RELEASE_FLAGS = [
  // Loop strength reduction gives each loop extra counters, which browsers do not need.
  "-Cllvm-args=-disable-lsr",
  // For tools/bindgen/src/prune.rs: mark every address, and keep every constant apart.
  "-Clink-arg=--emit-relocs",
  "-Clink-arg=--no-merge-data-segments",
  "-Clink-arg=-O0",
];

const SHRINK_FLAGS = [
  // Rebuilding the control flow finds shorter code, but takes two more rounds to tidy up.
  ...["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"],
  // It trades repeated code, which compresses to nothing, for locals, which do not.
  "--skip-pass=local-cse",
  "--strip-debug",
  "--strip-target-features",
  "--low-memory-unused",
  "--zero-filled-memory",
  // These three make the file no shorter, but let it compress better. An alignment is only a hint.
  "--dealign",
  "--one-caller-inline-max-function-size=20",
  "--reorder-functions-by-name",
  "--minify-imports-and-exports-and-modules",
];

export const cargoTarget = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * Writes core.js, core.d.ts and core_bg.wasm. The default export of core.js takes the compiled
 * module and makes a fresh set of bindings, so every element has an instance, and a memory, of its own.
 * @param {string} folder
 * @param {{quick?: boolean, features?: string[]}} [options] `quick` skips all optimisation.
 */
export function buildWasm(folder, { quick = false, features = [] } = {}) {
  say("Compiling the core");
  const flags = [
    ...features.flatMap((name) => ["--features", name]),
    ...(quick ? [] : ["--release", "--", ...RELEASE_FLAGS]),
  ];
  // Asked for here, not in Cargo.toml: a crate that is also an rlib gets no link-time optimisation.
  run("cargo", ["rustc", "--quiet", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, ...flags]);
  const compiled = join(cargoTarget, WASM_TARGET, quick ? "debug" : "release", "jogcade.wasm");
  bindgen(quick ? "bind" : "prune-and-bind", compiled, folder);

  const glue = join(folder, "core.js");
  const bindings = asFactory(readFileSync(glue, "utf8"));
  writeFileSync(glue, quick ? bindings : renamed(bindings, shrink(join(folder, "core_bg.wasm"))));
  appendFileSync(
    join(folder, "core.d.ts"),
    `export type Core = wasm_bindgen.Core;
export default function bind(module: WebAssembly.Module): Promise<{ Core: typeof wasm_bindgen.Core }>;\n`,
  );
}

/** @param {string[]} args */
function bindgen(...args) {
  run("cargo", ["run", "--quiet", "--package", "bindgen", "--profile", "tool", "--", ...args]);
}

/**
 * Swaps wasm-bindgen's loader, which can fetch in several ways, for one that takes a module.
 * The bundler then drops the rest as unused.
 * @param {string} glue
 */
function asFactory(glue) {
  const parts = glue.match(/^\s*(class .*)return Object\.assign\(__wbg_init\b/ms);
  if (!parts) stop("wasm-bindgen's output has changed its form. Update asFactory in scripts/lib/wasm.mjs.");
  return `export default async function bind(module) {
    const exports = {};
    ${parts[1]}
    __wbg_finalize_init(await WebAssembly.instantiate(module, __wbg_get_imports()), module);
    return exports;
}\n`;
}

/**
 * Shrinks a module in place, and returns the short names that its imports and exports now have.
 * @param {string} wasm
 * @returns {Map<string, string>}
 */
function shrink(wasm) {
  say("Shrinking it");
  const wasmOpt = join(root, "node_modules/binaryen/bin/wasm-opt");
  const printed = output(process.execPath, [wasmOpt, wasm, ...SHRINK_FLAGS, "-o", wasm]) ?? stop("wasm-opt failed.");
  const { imports, exports } = JSON.parse(printed);
  /** @type {string[][]} An import's row starts with its module, which is now always "a". */
  const rows = [...imports, ...exports];
  return new Map([["./core_bg.js", "a"], ...rows.map((row) => /** @type {[string, string]} */ (row.slice(-2)))]);
}

/**
 * The bindings name an import as `name: function`, its module in quotes, and an export as `wasm.name`.
 * @param {string} glue @param {Map<string, string>} names
 */
function renamed(glue, names) {
  const places = /\w+(?=: function)|(?<=")\.\/core_bg\.js|(?<=\bwasm\.)\w+/g;
  return glue.replace(places, (name) => names.get(name) ?? name);
}
