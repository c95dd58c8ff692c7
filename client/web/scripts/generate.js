// Compiles the .proto files to TypeScript, with the protoc that is on PATH or named by PROTOC.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.js";

function generate(folder, names) {
  const output = join(root, folder, "src/generated");
  mkdirSync(output, { recursive: true });
  const options = [
    `--plugin=${join(root, "node_modules/.bin/protoc-gen-es")}`,
    `--proto_path=${join(root, "../../proto")}`,
    `--es_out=${output}`,
    "--es_opt=target=ts,import_extension=js",
  ];
  const files = names.map((name) => `footfall/v1/${name}.proto`);
  execFileSync(process.env.PROTOC ?? "protoc", [...options, ...files], { stdio: "inherit" });
}

generate("client", ["play"]);
generate("viewer", ["bundle", "level"]);
