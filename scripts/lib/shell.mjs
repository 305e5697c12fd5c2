// Running programs, and stopping with one clear line.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} message */
export function say(message) {
  console.error(`> ${message}`);
}

/**
 * Runs a program with its output shown, and says whether it succeeded.
 * @param {string} program @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(program, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options }).status === 0;
}

/**
 * Runs a program, and stops if it fails.
 * @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [env] additions
 */
export function run(program, args, env = {}) {
  if (!attempt(program, args, { env: { ...process.env, ...env } })) {
    stop(`Failed: ${program} ${args.join(" ")}`);
  }
}

/**
 * Runs a command from an installed npm package.
 * @param {string} script its path within node_modules @param {string[]} args
 */
export function runPackage(script, args) {
  run(process.execPath, [join(root, "node_modules", script), ...args]);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program @param {string[]} args
 */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The full path of the first of these programs that is on the PATH.
 * @param {string[]} names
 */
export function findProgram(names) {
  const suffix = process.platform === "win32" ? ".exe" : "";
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}
