import { readFileSync } from "node:fs";
import { fromBinary } from "@bufbuild/protobuf";
import { SnapshotSchema, WelcomeSchema } from "../../src/generated/footfall/v1/play_pb.js";

export interface Line {
  /** In the file. */
  number: number;
  word: string;
  fields: string[];
}

/** The pinned vectors. Tests run in client/web. */
export const LINES: Line[] = readFileSync("../../tests/versions/1/wire_vectors.txt", "utf8")
  .trimEnd()
  .split("\n")
  .map((text, index) => {
    const [word = "", ...fields] = text.split(" ");
    return { number: index + 1, word, fields };
  })
  .filter(({ word }) => word !== "#");

export const welcomeIn = ({ fields }: Line) => fromBinary(WelcomeSchema, Buffer.from(fields[0]!, "hex"));
export const snapshotIn = ({ fields }: Line) => fromBinary(SnapshotSchema, Buffer.from(fields[0]!, "hex"));

/** The stream with a snapshot in every tick, as new messages. */
export function firstStream() {
  const end = LINES.findIndex(({ word }, index) => index > 0 && word === "welcome");
  const snapshots = LINES.slice(0, end).filter(({ word }) => word === "snapshot");
  return { welcome: welcomeIn(LINES[0]!), snapshots: snapshots.map(snapshotIn) };
}
