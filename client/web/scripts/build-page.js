// Usage: build-page.js FOLDER [DEPFILE]. Bundles the viewer into FOLDER, with the licences of the packages
// inside, and lists its sources in DEPFILE for the build system. It checks no types: `npm run check` does.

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

const [folder, depfile] = process.argv.slice(2);
if (!folder) throw new Error("Usage: build-page.js FOLDER [DEPFILE]");
const output = resolve(folder);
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
const inputs = Object.keys(metafile.inputs);
const statics = join(root, "viewer/public");
cpSync(statics, output, { recursive: true });
writeFileSync(join(output, "third-party-licences.txt"), notices(inputs));

if (depfile) {
  const own = inputs.filter((path) => !path.includes("node_modules/")).map((path) => join(root, path));
  const sources = [...own, statics, ...readdirSync(statics).map((name) => join(statics, name))];
  const escape = (path) => path.replace(/[ #]/g, "\\$&").replaceAll("$", "$$$$");
  writeFileSync(depfile, `${escape(join(output, "main.js"))}: ${sources.map(escape).join(" ")}\n`);
}
