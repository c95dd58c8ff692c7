// Joins a server, walks for two seconds, and prints its footsteps and where its head ends up.

import { setTimeout as sleep } from "node:timers/promises";
import { connect, JOINT_STRIDE } from "@footfall/client";
import { WebSocket } from "ws"; // Browsers have their own, and so has Node from 22.

const client = connect({ url: process.argv[2] ?? "http://127.0.0.1:7471", WebSocket });
client.input.moveY = 1;

for (let frames = 0; frames < 120;) {
  await sleep(1000 / 60);
  client.update();
  if ("reason" in client.state) throw new Error(client.state.reason);
  if (client.own) frames++;
  for (const { entity, name, weight } of client.events) {
    if (entity === client.own?.id && weight > 0.5) console.log(name);
  }
}

const { position, character, joints } = client.own!;
const head = character.skeleton.findIndex(({ name }) => name === "Head");
console.log(
  `at z = ${position.z.toFixed(2)}, with its head ${joints[head * JOINT_STRIDE + 1]!.toFixed(2)} m up`,
);
client.close();
