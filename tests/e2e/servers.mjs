// A real server for one test.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildServer, startServer } from "../../scripts/lib/server.mjs";
import { dist } from "../../scripts/lib/site.mjs";

const program = buildServer({ quick: true });

/** `start` starts it again, on the same database. */
export async function host(t, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "jogcade-"));
  const common = ["--port", "0", "--log", "error", "--site", dist, "--database", join(folder, "db")];
  const server = {
    start: async () => Object.assign(server, await startServer([program, ...common, ...flags])),
    get: async (path) => (await fetch(server.url + path)).json(),
    runs: async (query = "") => (await server.get(`api/rankings${query}`)).rankings[0].entries,
  };
  t.after(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  return server.start();
}
