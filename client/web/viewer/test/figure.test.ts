import assert from "node:assert/strict";
import { test } from "node:test";
import type { CharacterInfo } from "@footfall/client";
import { Figure } from "../src/figure/figure.js";

type Row = [name: string, parent: number | undefined, x: number, y: number, scale?: number];

function figureOf(rows: Row[]): Figure {
  const skeleton = rows.map(([name, parent, x, y, scale = 1]) => ({
    name,
    parent,
    translation: { x, y, z: 0 },
    scale: { x: scale, y: scale, z: scale },
  }));
  return Figure.of({ skeleton, hitboxes: [], attachments: [] } as unknown as CharacterInfo);
}

/** In centimetres, under a root that makes each `unit` metres. */
function biped(unit: number): Figure {
  return figureOf([
    ["Root", undefined, 0, 0, unit],
    ["Hips", 0, 0, 100],
    ["Chest", 1, 0, 60],
    ["Foot.L", 1, 20, -95],
    ["Foot.R", 1, -20, -95],
    ["kneeIK.L", 1, 300, 0],
    ["Cape", 2, 0, -160],
  ]);
}

test("a skeleton's limbs leave out its root, its helpers and meshes at its origin", () => {
  const { body, feet } = biped(0.01);
  assert.deepEqual(
    body.map(({ fromJoint, toJoint }) => `${fromJoint}-${toJoint}`),
    ["1-2", "1-3", "1-4"],
  );
  assert.deepEqual(feet, [3, 4]);
});

test("a figure keeps its proportions at any scale", () => {
  const [person, giant] = [biped(0.01), biped(1)];
  assert.ok(1.8 * person.size > 1.55 && 1.8 * person.size < 1.7, "its bones span 1.55 m");
  assert.ok(Math.abs(giant.size / person.size - 100) < 1e-6);
  assert.ok(Math.abs(giant.body[0]!.fromRadius / person.body[0]!.fromRadius - 100) < 1e-6);
});

test("a character with no bones is a pawn as tall as a person", () => {
  for (const rows of [
    [],
    [["Cube", undefined, 0, 0]],
    [
      ["A", undefined, 0, 0],
      ["B", 0, 0, 0],
    ],
  ] as Row[][]) {
    assert.ok(Math.abs(figureOf(rows).size - 1) < 0.1);
  }
});
