// The client against a scripted server, which plays the pinned vectors.

import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { WebSocket, WebSocketServer } from "ws";
import {
  type ClientMessage,
  ClientMessageSchema,
  Encoding,
  HitSchema,
  PoseMode,
  ServerMessageSchema,
} from "../src/generated/footfall/v1/play_pb.js";
import { type ClientOptions, connect, type ConnectionState } from "../src/index.js";
import { until } from "./support/expect.js";
import { firstStream } from "./support/vectors.js";

type Kind = MessageInitShape<typeof ServerMessageSchema>["kind"];

const encode = (kind: Kind): Uint8Array =>
  toBinary(ServerMessageSchema, create(ServerMessageSchema, { kind }));

class Peer {
  readonly heard: ClientMessage[] = [];
  readonly stream = firstStream();
  closeCode = 0;

  constructor(readonly socket: WebSocket) {
    socket.on("message", (data: Buffer) => this.heard.push(fromBinary(ClientMessageSchema, data)));
    socket.on("close", (code) => (this.closeCode = code));
    this.stream.welcome.entities = [1];
  }

  welcome(): void {
    this.socket.send(encode({ case: "welcome", value: this.stream.welcome }));
  }

  snapshots(count: number): void {
    for (const value of this.stream.snapshots.splice(0, count))
      this.socket.send(encode({ case: "snapshot", value }));
  }
}

async function start(context: TestContext, options: Partial<ClientOptions> = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, path: "/play" });
  const peers: Peer[] = [];
  server.on("connection", (socket) => peers.push(new Peer(socket)));
  await once(server, "listening");
  const states: ConnectionState[] = [];
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = connect({ url, WebSocket, onState: (state) => states.push(state), ...options });
  context.after(() => {
    client.close();
    server.close();
  });
  /** The server's end of an attempt, once its Join has come. */
  const peer = async (index = 0): Promise<Peer> => (
    await until(() => peers[index]?.heard.length),
    peers[index]!
  );
  return { client, peers, peer, states };
}

test("it joins thin, takes a welcome in fragments, and leaves with 1000", async (context) => {
  const { client, peer } = await start(context, {
    room: "yard",
    character: "rig",
    token: "ticket",
    snapshotInterval: 2,
  });
  const server = await peer();
  const { room, spawns, token, player, pose, encoding, snapshotInterval } = server.heard[0]!.join!;
  assert.deepEqual(
    [room, spawns[0]?.character, token, player, pose, encoding, snapshotInterval],
    ["yard", "rig", "ticket", "", PoseMode.JOINTS, Encoding.PACKED, 2],
  );
  const whole = encode({ case: "welcome", value: server.stream.welcome });
  for (let at = 0; at < whole.length; at += 100) {
    server.socket.send(
      encode({
        case: "fragment",
        value: { data: whole.subarray(at, at + 100), last: at + 100 >= whole.length },
      }),
    );
  }
  server.snapshots(1);
  assert.equal((await until(() => client.own, client)).character.name, "rig");
  client.close();
  assert.equal(await until(() => server.closeCode), 1000);
  assert.deepEqual(client.state, { kind: "closed" });
});

test("a refusal gives its whole reason, and is not tried again", async (context) => {
  const { client, peers, peer } = await start(context);
  const { socket } = await peer();
  const reason = "there is no such room; ".repeat(10);
  socket.send(reason);
  socket.close(4005, reason.slice(0, 123));
  await until(() => client.state.kind !== "connecting");
  assert.deepEqual(client.state, { kind: "refused", code: "NOT_FOUND", reason });
  await sleep(600);
  assert.equal(peers.length, 1);
});

test("after drops it backs off, and comes back under the same name with its buttons held", async (context) => {
  const { client, peer, states } = await start(context);
  const first = await peer();
  first.welcome();
  first.snapshots(1);
  const before = await until(() => client.own, client);
  assert.ok(client.setButton("attack", true));
  first.socket.terminate();
  (await peer(1)).socket.close(4014, "shutting down");

  const third = await peer(2);
  assert.match(first.heard[0]!.join!.player, /^guest-/);
  assert.equal(third.heard[0]!.join!.player, first.heard[0]!.join!.player);
  assert.equal(client.own, before);
  third.stream.welcome.resumed = true;
  third.welcome();
  third.snapshots(1);
  await until(() => client.own !== before, client);
  assert.ok(client.vanished.includes(before) && client.appeared.includes(client.own));
  const input = await until(() => third.heard.flatMap(({ inputs }) => inputs)[0], client);
  assert.deepEqual([input.sequence, input.buttons], [1n, 2]);

  const [, lost, shut, back] = states;
  assert.ok(lost?.kind === "reconnecting" && shut?.kind === "reconnecting");
  assert.deepEqual(
    [lost.reason, lost.attempt, shut.reason, shut.attempt],
    ["the connection was lost", 1, "shutting down", 2],
  );
  assert.ok(lost.delay <= 0.25 && shut.delay > 0.25);
  assert.deepEqual(back, { kind: "playing", resumed: true });
});

test("each attempt asks for a token, and one that cannot be had is tried again", async (context) => {
  let asked = 0;
  const token = () =>
    ++asked === 1 ? Promise.reject(new Error("no login")) : Promise.resolve(`ticket ${asked}`);
  const { peer, states } = await start(context, { token });
  assert.equal((await peer()).heard[0]!.join!.token, "ticket 2");
  assert.ok(states[0]?.kind === "reconnecting");
  assert.equal(states[0].reason, "could not get a token: no login");
});

test("a malformed message ends it, and says so", async (context) => {
  const { client, peer } = await start(context);
  (await peer()).snapshots(1);
  await until(() => client.state.kind !== "connecting");
  const reason = "the server sent a malformed message: it is a snapshot before the welcome";
  assert.deepEqual(client.state, { kind: "refused", code: "DATA_LOSS", reason });
});

test("a server that falls silent is dropped, and not left", async (context) => {
  const { peer, states } = await start(context);
  const server = await peer();
  const now = performance.now.bind(performance);
  context.mock.method(performance, "now", () => now() + 11_000);
  assert.equal(await until(() => server.closeCode), 4004);
  assert.ok(states[0]?.kind === "reconnecting");
  assert.equal(states[0].reason, "the server said nothing for 10 s");
});

test("hits and events wait for the frame that reaches their tick", async (context) => {
  const { client, peer } = await start(context);
  let time = performance.now();
  context.mock.method(performance, "now", () => time);
  const server = await peer();
  server.stream.snapshots[4]!.hits = [
    create(HitSchema, { tick: 5n, victim: 1, attacker: 2, cause: "Fist", point: { y: 1.5 } }),
  ];
  server.welcome();
  const seen: unknown[] = [];
  for (let tick = 1; tick <= 7; tick++) {
    server.snapshots(1);
    await until(() => client.statistics.snapshots === tick);
    client.update();
    for (const { name, payload } of client.events) seen.push([tick, name, payload?.intValue]);
    for (const { cause, point } of client.hits) seen.push([tick, cause, point]);
    time += 1000 / 30;
  }
  // Frames are a tick and a quarter behind.
  assert.deepEqual(seen, [
    [7, "Right", 7],
    [7, "Fist", { x: 0, y: 1.5, z: 0 }],
  ]);
});

test("with no frames it acknowledges, on any simulated link, and lets go of the controls", async (context) => {
  const { client, peer } = await start(context);
  const server = await peer();
  const now = performance.now.bind(performance);
  const clock = context.mock.method(performance, "now", () => now() + 3000);
  client.simulate({ roundTrip: 60 });
  client.input.moveY = 1;
  server.welcome();
  server.snapshots(14);
  await until(() => server.heard.at(-1)?.acknowledgedTick === 14n);
  assert.deepEqual(
    server.heard.flatMap(({ inputs }) => inputs),
    [],
  );

  clock.mock.mockImplementation(() => now() + 4000);
  client.update();
  assert.deepEqual(client.events, []); // None of the stale ones.
  assert.ok(client.own && client.renderTick >= 14);
});

test("what cannot work is refused at once", async (context) => {
  assert.throws(() => connect({ url: "localhost:7471", WebSocket }), /must start with http/);
  const { client, peer } = await start(context);
  assert.throws(() => client.setParameter("Speed", 1), /drives no entity/);
  const server = await peer();
  server.welcome();
  server.snapshots(1);
  await until(() => client.own, client);
  assert.throws(() => client.setParameter("Speed", 1), /does not let players/);
  assert.throws(() => client.inspect(-1), RangeError);
  client.input.look = NaN;
  assert.throws(() => client.update(), /NaN/);
});
