import assert from "node:assert/strict";
import { test } from "node:test";
import type { Pose } from "@footfall/client";
import { Color, Euler, Material, Quaternion, Vector3 } from "three";
import { assertNear } from "../../client/test/support/expect.js";
import { makePart, makeShape, placePart } from "../src/figure/part.js";
import { ROOT, WorldPose } from "../src/figure/world-pose.js";
import { BodyPainter } from "../src/scene/body-painter.js";
import { LIMB_STRIDE, LimbBatch } from "../src/scene/limb-batch.js";

test("a crowd's limbs are where three.js's own arithmetic puts them, however many and far out", () => {
  const turn = (...angles: [number, number, number]) => new Quaternion().setFromEuler(new Euler(...angles));
  const joints = new Float32Array([
    0.1,
    1,
    -0.2,
    ...turn(0.3, -1, 2),
    0.5,
    0.4,
    1.5,
    0.3,
    ...turn(-2, 0.7, 0.1),
    3,
  ]);
  const pose = { position: { x: 1e6 + 2, y: 3, z: -4 }, yaw: 2.2, scale: 1.5, joints } as Pose;
  const sketch = {
    from: new Vector3(0.1, 0.2, 0.3),
    to: new Vector3(-0.4, 0.5, 0.6),
    radius: 0.07,
    toRadius: 0.05,
    side: new Vector3(2, 3, 6).normalize(),
    stretch: 1.3,
  };
  const parts = [makePart(ROOT, sketch), makePart(1, sketch), { ...makePart(0, sketch), toJoint: 1 }];
  const paint = new Color(0.1, 0.2, 0.3);

  const [fast, plain] = [new LimbBatch(new Material(), 4), new LimbBatch(new Material(), 4)];
  for (const batch of [fast, plain]) batch.begin(new Vector3(1e6, 1, 1));
  const painter = new BodyPainter(fast);
  painter.pose(pose);
  const world = new WorldPose().set(pose);
  const copies = 100; // More than a batch first has room for.
  for (let i = 0; i < copies; i++) {
    painter.draw(parts, paint);
    for (const part of parts) plain.add(placePart(part, world, makeShape()), paint);
  }
  fast.end();
  assert.equal(fast.mesh.geometry.instanceCount, copies * parts.length);
  const drawn = ({ array }: LimbBatch): number[] => [
    ...array.subarray(0, copies * parts.length * LIMB_STRIDE),
  ];
  assertNear(drawn(fast), drawn(plain), 1e-5);
});
