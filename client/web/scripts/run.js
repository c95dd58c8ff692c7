// Usage: run.js FILE.ts [ARGUMENTS]. Runs a test, benchmark or example, which Node 18 and 20 cannot do alone.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./root.js";

const [file, ...rest] = process.argv.slice(2);
if (!file) throw new Error("Usage: run.js FILE.ts [ARGUMENTS]");

// Inside the workspace, so that Node finds the packages that are left out of the bundle.
mkdirSync(join(root, "dist"), { recursive: true });
const folder = mkdtempSync(join(root, "dist/run-"));
try {
  const outfile = join(folder, "main.mjs");
  await build({
    entryPoints: [resolve(file)],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node18",
    external: ["esbuild", "playwright-core", "ws"],
    define: { "import.meta.url": JSON.stringify(pathToFileURL(resolve(file)).href) },
    sourcemap: "linked",
    sourcesContent: false,
    logLevel: "warning",
  });
  const { status } = spawnSync(process.execPath, ["--enable-source-maps", outfile, ...rest], {
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
