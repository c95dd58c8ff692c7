// Packs the client, and compiles and loads it from the archive, as another project would.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.js";

// Inside the workspace, where the packages that it depends on are installed already.
const project = join(root, "dist/consumer");
const installed = join(project, "node_modules/@footfall/client");
const run = (cwd, program, ...options) => execFileSync(program, options, { cwd, stdio: "inherit" });

for (const folder of [project, join(root, "client/dist")]) rmSync(folder, { recursive: true, force: true });
mkdirSync(installed, { recursive: true });
run(root, "npm", "pack", "--workspace=client", "--loglevel=error", `--pack-destination=${project}`);
const archive = readdirSync(project).find((name) => name.endsWith(".tgz"));
run(project, "tar", "-xzf", archive, "--strip-components=1", "-C", installed);

writeFileSync(join(project, "package.json"), '{ "type": "module" }\n');
copyFileSync(join(root, "client/examples/walk.ts"), join(project, "walk.ts"));
run(
  project,
  join(root, "node_modules/.bin/tsc"),
  "--strict",
  "--module",
  "nodenext",
  "--types",
  "node",
  "--skipLibCheck",
  "walk.ts",
);
run(
  project,
  process.execPath,
  "--input-type=module",
  "--eval",
  'import { connect } from "@footfall/client";',
);
