// The TypeScript side of the pinned vectors. tests/client/web/wire_vectors_test.cpp is the other.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { AnimatorEvent, CharacterInfo, Pose } from "../src/index.js";
import { Replica } from "../src/replica.js";
import { Scene } from "../src/scene.js";
import { BitReader, MalformedError } from "../src/wire/bits.js";
import { assertNear } from "./support/expect.js";
import { firstStream, type Line, LINES, snapshotIn, welcomeIn } from "./support/vectors.js";

const TOLERANCE = 2e-5; // A twenty-fifth of the finest step of a position.
const FIELDS = ["packedEntities", "packedJoints", "packedEvents"] as const;

function poseNumbers(id: number, pose: Pose): number[] {
  const { position, yaw, scale, teleports, velocity, parameters, curves, joints } = pose;
  const layers = pose.layers.flatMap((each) => [
    each.state,
    each.time,
    each.next,
    each.nextTime,
    each.progress,
    each.weight,
  ]);
  const root = [
    position.x,
    position.y,
    position.z,
    yaw,
    scale,
    teleports,
    velocity.x,
    velocity.y,
    velocity.z,
  ];
  return [id, ...root, ...parameters, ...curves, ...layers, ...joints];
}

function eventNumbers(event: AnimatorEvent, { clips }: CharacterInfo): number[] {
  const { tick, entity, kind, layer, subject, payload, weight } = event;
  const index = payload ? clips[subject]!.events.indexOf(payload) : 0;
  return [tick, entity, ["clip", "enter", "exit"].indexOf(kind), layer, subject, index, weight];
}

/** Takes a stream's lines, and gives those that should follow each. */
class Follower {
  private readonly replica: Replica;
  private readonly scene = new Scene();
  private readonly character: CharacterInfo;

  constructor(line: Line) {
    const welcome = welcomeIn(line);
    this.replica = new Replica(welcome);
    this.character = welcome.characters[0]!;
  }

  snapshot(line: Line): [string, number[]][] {
    const { replica } = this;
    const events = replica.apply(snapshotIn(line));
    for (const event of events) this.scene.events.add(event);
    const due = [...replica.remotes.values()].filter((each) =>
      replica.find(each.id)?.isDue(replica.newestTick),
    );
    return [
      ...due.map(({ id, newest }): [string, number[]] => ["entity", poseNumbers(id, newest)]),
      ...events.map((event): [string, number[]] => ["event", eventNumbers(event, this.character)]),
    ];
  }

  frame(line: Line): [string, number[]][] {
    const { replica, scene } = this;
    replica.advance(Number(line.fields[0]));
    scene.show(replica);
    return [
      ...[...scene.entities].map(([id, entity]): [string, number[]] => ["drawn", poseNumbers(id, entity)]),
      ...scene.events.due.map((event): [string, number[]] => ["due", eventNumbers(event, this.character)]),
    ];
  }
}

test("snapshots decode, and frames are drawn, as the vectors have them", () => {
  let follower = new Follower(LINES[0]!);
  let owed: [string, number[]][] = [];
  for (const line of LINES) {
    const where = `line ${line.number}`;
    if (["entity", "event", "drawn", "due"].includes(line.word)) {
      const [word, numbers = []] = owed.shift() ?? [];
      assert.equal(word, line.word, where);
      assertNear(numbers, line.fields.map(Number), TOLERANCE, where);
      continue;
    }
    assert.deepEqual(owed, [], where);
    if (line.word === "welcome") follower = new Follower(line);
    else if (line.word === "snapshot") owed = follower.snapshot(line);
    else if (line.word === "frame") owed = follower.frame(line);
    else assert.equal(line.word, "malformed");
  }
  assert.deepEqual(owed, []);
});

test("the malformed vectors are refused", () => {
  let stream: Line[] = [];
  let refused = 0;
  for (const line of LINES) {
    if (line.word === "welcome") stream = [line];
    if (line.word === "snapshot") stream.push(line);
    if (line.word !== "malformed") continue;
    const follower = new Follower(stream[0]!);
    for (const earlier of stream.slice(1)) follower.snapshot(earlier);
    assert.throws(() => follower.snapshot(line), MalformedError, `line ${line.number}`);
    refused++;
  }
  assert.ok(refused > 0);
});

const { welcome, snapshots } = firstStream();

function replicaBefore(index: number): Replica {
  const replica = new Replica(welcome);
  for (const snapshot of snapshots.slice(0, index)) replica.apply(snapshot);
  return replica;
}

test("a packed field that is cut short anywhere is refused", () => {
  snapshots.forEach((snapshot, index) => {
    for (const field of FIELDS) {
      for (let length = 1; length < snapshot[field].length; length++) {
        const cut = { ...snapshot, [field]: snapshot[field].subarray(0, length) };
        assert.throws(
          () => replicaBefore(index).apply(cut),
          MalformedError,
          `${field} of ${index} at ${length}`,
        );
      }
    }
  });
});

test("a flipped bit is refused, or leaves finite poses", () => {
  for (const index of [0, 7, 14]) {
    for (const field of FIELDS) {
      for (let bit = 0; bit < 8 * snapshots[index]![field].length; bit++) {
        const bytes = Uint8Array.from(snapshots[index]![field]);
        bytes[bit >> 3]! ^= 1 << (bit & 7);
        const replica = replicaBefore(index);
        try {
          replica.apply({ ...snapshots[index]!, [field]: bytes });
        } catch (error) {
          assert.ok(error instanceof MalformedError, String(error));
          continue;
        }
        for (const { id, newest } of replica.remotes.values())
          assert.ok(poseNumbers(id, newest).every(Number.isFinite));
      }
    }
  }
});

test("numbers of every length read as the protocol spells them", () => {
  /** number(order), bit by bit, after one bit of padding. */
  const spelt = (value: bigint, order: number): BitReader => {
    const excess = value >> BigInt(order) ? (value >> BigInt(order)).toString(2).length : 0;
    const low = BigInt.asUintN(order + Math.max(excess - 1, 0), value);
    const word = ((low << 1n) | 1n) << BigInt(excess + 1);
    const reader = new BitReader().reset(
      Uint8Array.from({ length: 20 }, (_, i) => Number((word >> BigInt(8 * i)) & 255n)),
    );
    reader.flag();
    return reader;
  };
  for (const order of [0, 5, 16, 33]) {
    for (let bits = 0n; bits <= 62n; bits++) {
      for (const code of [(1n << bits) - 1n, 1n << bits]) {
        const signed = code % 2n ? -(code + 1n) / 2n : code / 2n;
        assert.equal(spelt(code, order).bigSigned(order, 1n << 62n), signed);
        if (code <= 1n << 46n) assert.equal(spelt(code, order).signed(order, 2 ** 45), Number(signed));
        else assert.throws(() => spelt(code, order).signed(order, 2 ** 45), MalformedError);
      }
    }
  }
});

test("a character with no joints, such as a bare Unity controller, has no joint records", () => {
  const replica = new Replica({
    ...welcome,
    characters: [{ ...welcome.characters[0]!, skeleton: [], jointCount: 0 }],
  });
  for (const snapshot of snapshots) replica.apply({ ...snapshot, packedJoints: new Uint8Array() });
  const { position, joints } = replica.find(1)!.newest;
  assert.deepEqual([position, joints.length], [replicaBefore(snapshots.length).find(1)!.newest.position, 0]);
});
