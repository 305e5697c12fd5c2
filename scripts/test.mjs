// npm test: the native tests, the same rules in a browser, and the built bundle from end to end.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./lib/shell.mjs";
import { buildSite, checkSize } from "./lib/site.mjs";
import { CHROME_FLAGS, ensureTestRunner, findChrome, findChromeDriver, WASM_TARGET } from "./lib/toolchain.mjs";
import { cargoTarget } from "./lib/wasm.mjs";

const [chrome, driver] = [findChrome(), findChromeDriver()];
await buildSite();
checkSize();

say("Native tests");
run("cargo", ["test", "--workspace", "--exclude", "bindgen", "--quiet"]);

say("Tests in the browser");
const scratch = join(cargoTarget, "tmp");
const capabilities = join(scratch, "webdriver.json");
mkdirSync(scratch, { recursive: true });
writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: chrome, args: CHROME_FLAGS } }));
run("cargo", ["test", "--target", WASM_TARGET, "--test", "determinism"], {
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: ensureTestRunner(),
  CHROMEDRIVER: driver,
  JOGCADE_NATIVE_HASHES: readFileSync(join(scratch, "native-hashes.txt"), "utf8"),
  WASM_BINDGEN_TEST_TIMEOUT: "300",
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
});

say("End-to-end tests");
const folder = join(root, "tests", "e2e");
const files = readdirSync(folder).filter((name) => name.endsWith(".test.mjs"));
run(process.execPath, [
  "--test",
  "--test-concurrency=2",
  "--test-reporter=spec",
  ...files.map((name) => join(folder, name)),
]);
