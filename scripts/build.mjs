// npm run build. With --dev it skips optimisation, and takes seconds.

import { buildSite, checkSize } from "./lib/site.mjs";

const quick = process.argv.includes("--dev");
await buildSite({ quick });
if (!quick) checkSize();
