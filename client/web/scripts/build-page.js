// Usage: build-page.js FOLDER. Bundles the viewer into it, with the licences of the packages inside.
// It checks no types: `npm run check` does.

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { root } from "./root.js";

const APACHE_TEXT = "/usr/share/common-licenses/Apache-2.0";

const read = (...path) => readFileSync(resolve(root, ...path), "utf8");

/** For a package with no licence file: the notices that head its sources, and the text that they refer to. */
function headers(sources, license) {
  const found = new Set(sources.flatMap((source) => /^(\/\/.*\n)+/.exec(read(source))?.[0] ?? []));
  const texts = [...found].filter((text) => text.includes("Copyright"));
  if (license.includes("Apache-2.0") && existsSync(APACHE_TEXT)) texts.push(read(APACHE_TEXT));
  return texts.join("\n").replace(/^\/\/ ?/gm, "");
}

function notice(folder, inputs) {
  const { name, version, license } = JSON.parse(read(folder, "package.json"));
  const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  const sources = inputs.filter((path) => path.startsWith(`${folder}/`));
  const text = file ? read(folder, file) : headers(sources, license);
  if (!text) throw new Error(`${name} has no licence notice to pass on`);
  return `${name} ${version}: ${license}\n\n${text.trim()}\n`;
}

function notices(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => notice(folder, inputs))
    .join(`\n${"-".repeat(80)}\n\n`);
}

if (process.argv.length !== 3) throw new Error("Usage: build-page.js FOLDER");
const output = resolve(process.argv[2]);
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ["viewer/src/main.ts"],
  outdir: output,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  legalComments: "none",
  loader: { ".svg": "dataurl" },
  metafile: true,
  logLevel: "warning",
}).catch(() => process.exit(1)); // esbuild has said why.
cpSync(join(root, "viewer/public"), output, { recursive: true });
writeFileSync(join(output, "third-party-licences.txt"), notices(Object.keys(metafile.inputs)));
