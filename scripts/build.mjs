// npm run build: dist/, and the zip and single page in release/.
// With --dev it writes only dist/, skips optimisation, and takes seconds.

import { join } from "node:path";
import { writeRelease } from "./lib/release.mjs";
import { root, say } from "./lib/shell.mjs";
import { buildSite, reportSize } from "./lib/site.mjs";

const quick = process.argv.includes("--dev");
await buildSite({ quick });
if (!quick) {
  await writeRelease(join(root, "release"));
  say("Wrote dist/, release/jogcade.zip and release/jogcade.html");
  reportSize();
}
