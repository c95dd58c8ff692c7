// The client against the real server, which FOOTFALL names.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test, type TestContext } from "node:test";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { startServer } from "../../viewer/test/support/server.js";
import { Encoding, type Entity as PlainEntity } from "../src/generated/footfall/v1/play_pb.js";
import { type Client, type ClientOptions, connect, type Pose } from "../src/index.js";
import { Replica } from "../src/replica.js";
import { assertNear, until } from "./support/expect.js";
import { RawStream } from "./support/raw-stream.js";

async function serve(context: TestContext, ...options: string[]): Promise<string> {
  const demo = await startServer("demo", ...options);
  context.after(() => demo.stop());
  return demo.url;
}

function join(context: TestContext, url: string, options: Partial<ClientOptions> = {}): Client {
  const client = connect({ url, WebSocket, ...options });
  context.after(() => client.close());
  return client;
}

function assertSame(pose: Pose, plain: PlainEntity, sameEncoder: boolean, where: string): void {
  const { x, y, z } = pose.position;
  const status = [
    plain.position!.x,
    plain.position!.y,
    plain.position!.z,
    (plain.yaw * Math.PI) / 180,
    plain.scale,
    plain.teleports,
  ];
  assertNear([x, y, z, pose.yaw, pose.scale, pose.teleports], status, 1e-9, where);
  assertNear([...pose.parameters, ...pose.curves], [...plain.parameters, ...plain.curves], 1e-9, where);
  const layersOf = ({ layers }: Pose | PlainEntity): number[] =>
    layers.flatMap(({ state = -1, next = -1, time, nextTime, progress, weight }) => [
      state,
      next,
      time,
      nextTime,
      progress,
      weight,
    ]);
  assertNear(layersOf(pose), layersOf(plain), 1e-9, where);
  // At another pace the joints come from another encoder, and each is within 5 mm and 2° of the truth.
  plain.joints.forEach((joint, i) => {
    const ours = [...pose.joints.subarray(8 * i, 8 * i + 8)];
    assertNear(ours.slice(0, 3), [joint.x, joint.y, joint.z], sameEncoder ? 1e-5 : 0.01, where);
    const turn = joint.rotation!;
    if (sameEncoder) assertNear(ours.slice(3), [turn.x, turn.y, turn.z, turn.w, joint.scale], 1e-5, where);
  });
}

test("packed streams decode to what the plain one says", async (context) => {
  const url = await serve(context, "--bots", "8", "--byte-budget", "0", "--view-radius", "1000");
  const plain = new RawStream(url, { encoding: Encoding.PLAIN });
  await until(() => plain.snapshots.at(-1)?.entities.length === 8);
  const streams = [{}, { snapshotInterval: 4 }, { byteBudget: 2000 }].map(
    (terms) => new RawStream(url, { encoding: Encoding.PACKED, ...terms }),
  );
  const paced = streams[2]!;
  await until(
    () =>
      streams[0]!.snapshots.length > 150 &&
      paced.snapshots.slice(0, -30).some(({ paces }) => paces.length > 0),
  );
  for (const stream of streams) stream.close();
  const last = Math.max(...streams.map(({ snapshots }) => Number(snapshots.at(-1)!.tick)));
  await until(() => plain.snapshots.at(-1)!.tick >= last);
  plain.close();

  const truths = new Map(plain.snapshots.map((snapshot) => [snapshot.tick, snapshot.entities]));
  for (const { welcome, snapshots } of streams) {
    const replica = new Replica(welcome!);
    const events: string[] = [];
    let compared = 0;
    for (const snapshot of snapshots) {
      for (const { tick, entity, name, weight } of replica.apply(snapshot))
        events.push(`${tick} ${entity} ${name} ${weight}`);
      for (const truth of truths.get(snapshot.tick) ?? []) {
        const remote = replica.find(truth.id)!;
        if (!remote.isDue(replica.newestTick)) continue;
        assertSame(
          remote.newest,
          truth,
          snapshots === streams[0]!.snapshots,
          `entity ${truth.id} at ${snapshot.tick}`,
        );
        compared++;
      }
    }
    const [from, to] = [snapshots[0]!.tick, snapshots.at(-1)!.tick];
    const expected = plain.snapshots
      .flatMap((snapshot) => snapshot.events)
      .filter(({ tick }) => tick > from && tick <= to);
    assert.ok(compared > 50 && expected.length > 0);
    assert.deepEqual(
      events.filter((event) => parseInt(event) > from),
      expected.map(({ tick, entity, name, weight }) => `${tick} ${entity} ${name} ${weight}`),
    );
  }
});

test("a player walks and jumps on a bad link, and another sees it and inspects it", async (context) => {
  const url = await serve(context, "--bots", "0");
  const player = join(context, url, { player: "<b>Ada</b>" });
  const watcher = join(context, url, { spectate: { x: 0, y: 0, z: 0 } });
  const { id } = await until(() => player.own, player, watcher);
  const seen = await until(() => watcher.entities.get(id), player, watcher);
  assert.equal(seen.player, "<b>Ada</b>");

  player.simulate({ roundTrip: 0.2, jitter: 0.02 });
  const start = seen.position.x;
  Object.assign(player.input, { moveY: 1, look: Math.PI / 2 });
  await until(() => seen.position.x > start + 1 && player.statistics.roundTrip > 0.2, player, watcher);
  watcher.inspect(id);
  await until(
    () => watcher.inspected?.entries.some(({ clip }) => seen.character.clips[clip!]?.name === "Walk"),
    player,
    watcher,
  );
  player.setButton("jump", true);
  player.setButton("jump", false);
  await until(
    () => watcher.events.some(({ kind, name }) => kind === "enter" && name === "Rise"),
    player,
    watcher,
  );

  const bundle = await watcher.fetchBundle(seen.character.bundleHash);
  assert.equal(new DataView(bundle.buffer).getBigUint64(16, true), seen.character.bundleHash);
  await assert.rejects(watcher.fetchBundle(1n), /0000000000000001: 404/);
  player.close();
  await until(() => watcher.vanished.includes(seen), watcher);
});

test("a dropped player gets the character back, and one who is replaced stays out", async (context) => {
  const url = await serve(context, "--bots", "0");
  const sockets: WebSocket[] = [];
  class Kept extends WebSocket {
    constructor(address: string) {
      super(address);
      sockets.push(this);
    }
  }
  const client = join(context, url, { player: "Ada", WebSocket: Kept });
  const before = await until(() => client.own, client);
  sockets[0]!.terminate();
  await until(() => client.own !== before, client);
  assert.deepEqual([client.state, client.own?.id], [{ kind: "playing", resumed: true }, before.id]);

  join(context, url, { player: "Ada" });
  await until(() => client.state.kind === "refused" && client.state.code === "ABORTED", client);
});

test("a refusal names its cause", async (context) => {
  const client = join(context, await serve(context, "--bots", "0"), { character: "dragon" });
  const state = await until(() => client.state.kind === "refused" && client.state);
  assert.ok(state);
  assert.equal(state.code, "NOT_FOUND");
  assert.match(state.reason, /dragon/);
});

test("a parameter is set by hand", async (context) => {
  const client = join(context, await serve(context, "--bots", "0", "--no-controls"));
  const { character, parameters } = await until(() => client.own, client);
  assert.throws(() => client.setParameter("Pace", 1), /no parameter "Pace"/);
  client.setParameter("MoveY", 1.25);
  await until(
    () => parameters[character.parameters.findIndex(({ name }) => name === "MoveY")] === 1.25,
    client,
  );
});

test("the example walks", async (context) => {
  const command = ["scripts/run.js", "client/examples/walk.ts", await serve(context, "--bots", "0")];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  assert.match(stdout, /Footstep\n[^]*with its head 1\.\d\d m up/);
});
