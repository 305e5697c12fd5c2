// Makes a folder that holds the bundle into an npm package: its types, licence and package.json.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, runPackage } from "./shell.mjs";

const PUBLIC_TYPES = ["jogcade.d.ts", "element.d.ts", "types.d.ts"];

/** @param {string} folder */
export function writePackage(folder) {
  const types = join(folder, "types");
  // Checking the types is the linter's job.
  const flags = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--noCheck"];
  runPackage("typescript/bin/tsc", ["--project", "www", ...flags, "--outDir", types]);
  for (const name of readdirSync(types)) {
    if (!PUBLIC_TYPES.includes(name)) rmSync(join(types, name), { recursive: true });
  }
  copyFileSync(join(root, "www", "package", "react.d.ts"), join(types, "react.d.ts"));
  copyFileSync(join(root, "LICENSE"), join(folder, "LICENSE"));

  // The repository's own package.json serves `npm pack` and git URLs. This one serves the folder.
  const source = readFileSync(join(root, "package.json"), "utf8").replaceAll("./dist/", "./");
  const { name, version, description, license, type, exports } = JSON.parse(source);
  const manifest = { name, version, description, license, type, exports };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
