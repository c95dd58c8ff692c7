// What the client costs with 100 mannequins in view: it records a real stream, and times playing it back.

import { startServer } from "../../viewer/test/support/server.js";
import { Encoding } from "../src/generated/footfall/v1/play_pb.js";
import { Replica } from "../src/replica.js";
import { Scene } from "../src/scene.js";
import { MessageReader } from "../src/wire/messages.js";
import { until } from "../test/support/expect.js";
import { RawStream } from "../test/support/raw-stream.js";

const CHARACTERS = 100;
const WARM_UP = 60; // Snapshots, in which the bots join.
const SNAPSHOTS = 300;
const RUNS = 5; // The first lets the engine compile.

const demo = await startServer("demo", "--bots", `${CHARACTERS}`, "--view-radius", "1000");
const stream = new RawStream(demo.url, { encoding: Encoding.PACKED });
await until(() => stream.snapshots.length >= WARM_UP + SNAPSHOTS);
stream.close();
await demo.stop();

const times = { snapshot: [] as number[], frame: [] as number[] };
let joints = 0;
for (let run = 0; run < RUNS; run++) {
  const [reader, replica, scene] = [new MessageReader(), new Replica(stream.welcome!), new Scene()];
  stream.messages.forEach((bytes, index) => {
    const start = performance.now();
    const kind = reader.read(bytes);
    if (kind?.case === "snapshot") for (const event of replica.apply(kind.value)) scene.events.add(event);
    const decoded = performance.now();
    replica.advance(Math.max(replica.newestTick - 0.75, replica.renderTick));
    scene.show(replica);
    joints = 0;
    for (const entity of scene.entities.values()) joints += entity.joints.length / 8;
    const drawn = performance.now();
    if (run === 0 || index < WARM_UP) return;
    times.snapshot.push(decoded - start);
    times.frame.push(drawn - decoded);
  });
}

const bytes = stream.messages
  .slice(WARM_UP, WARM_UP + SNAPSHOTS)
  .reduce((sum, { length }) => sum + length, 0);
console.log(`${CHARACTERS} characters, ${joints} joints, ${Math.round(bytes / SNAPSHOTS)} bytes a snapshot`);
for (const [name, list] of Object.entries(times)) {
  const at = (share: number): string =>
    list.sort((a, b) => a - b)[Math.floor(list.length * share)]!.toFixed(3);
  console.log(`ms for a ${name}: median ${at(0.5)}, 99th percentile ${at(0.99)}`);
}
