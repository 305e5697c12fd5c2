// npm test: the native tests, and then the release bundle from end to end.
//
// With arguments it runs only what they name, and makes no release build:
//   npm test -- waves                  the native tests whose path holds "waves"
//   npm test -- scores.test.mjs tabs   one file of browser tests, and of it those whose name holds "tabs"

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./lib/shell.mjs";
import { buildSite, reportSize } from "./lib/site.mjs";
import { ensureRust, findChrome } from "./lib/toolchain.mjs";

const folder = join(root, "tests", "e2e");
const browserFiles = readdirSync(folder).filter((name) => name.endsWith(".test.mjs"));

/** @param {string[]} files @param {string[]} [patterns] */
function testInBrowser(files, patterns = []) {
  say("Browser tests");
  const only = patterns.map((pattern) => `--test-name-pattern=${pattern}`);
  const paths = files.map((name) => join(folder, name));
  run(process.execPath, ["--test", "--test-concurrency=2", "--test-reporter=spec", ...only, ...paths]);
}

const [first, ...rest] = process.argv.slice(2);
ensureRust();
if (first === undefined) {
  findChrome();
  say("Native tests");
  run("cargo", ["test", "--workspace", "--exclude", "bindgen", "--quiet"]);
  await buildSite();
  reportSize();
  testInBrowser(browserFiles);
} else if (browserFiles.includes(first)) {
  await buildSite({ quick: true });
  testInBrowser([first], rest);
} else {
  run("cargo", ["test", "--lib", "--quiet", "--", first, ...rest]);
}
