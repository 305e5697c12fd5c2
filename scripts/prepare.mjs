// npm runs this before it packs the package, and when it installs it from a git URL.

import { buildSite } from "./lib/site.mjs";

await buildSite();
