// npm run soak: bots and random input play every mode for an hour of game time.

import { run } from "./lib/shell.mjs";

run("cargo", ["test", "--lib", "soak", "--", "--nocapture"], { JOGCADE_SOAK_MINUTES: "60" });
