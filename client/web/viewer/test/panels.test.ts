import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import {
  Bundle_Condition_Comparison as Comparison,
  Bundle_ControllerSchema,
  Bundle_LayerSchema,
  Bundle_Motion_Kind as MotionKind,
  Bundle_Route_Kind as RouteKind,
} from "../src/generated/footfall/v1/bundle_pb.js";
import { BlendNode } from "../src/panels/blend-tree.js";
import { Controller, NONE } from "../src/panels/controller.js";
import { layOut } from "../src/panels/graph-layout.js";
import { MachineGraph } from "../src/panels/machine-graph.js";

const to = (target: number, kind = RouteKind.STATE) => ({ route: { kind, target } });

test("a machine's graph folds inner machines, joins opposite transitions, and marks the special ones", () => {
  const layer = create(Bundle_LayerSchema, {
    machines: [
      { parent: NONE, defaultState: 1 },
      { name: "Air", parent: 0, defaultState: 2 },
    ],
    states: [
      { name: "Walk", transitions: [to(1), to(1, RouteKind.MACHINE)] },
      { name: "Idle", transitions: [to(0), to(0)] },
      { name: "Rise", machine: 1, transitions: [to(3)] },
      { name: "Fall", machine: 1, transitions: [to(1), to(0, RouteKind.EXIT)] },
    ],
    anyState: [to(3)],
  });
  const spell = ({ nodes, links }: MachineGraph): string[] => [
    ...nodes.map((node) =>
      [
        node.name,
        ...(["entry", "fromAnyState", "exits", "outside"] as const).filter((mark) => node[mark]),
      ].join(" "),
    ),
    ...links.map((link) => `${link.from.name} ${link.bothWays ? "<>" : ">"} ${link.to.name}`),
  ];
  const top = new MachineGraph(layer, 0);
  assert.deepEqual(spell(top), [
    "Idle entry",
    "Walk",
    "Air fromAnyState",
    "Walk <> Idle",
    "Walk > Air",
    "Air > Idle",
  ]);
  assert.equal(top.nodeOf(3)?.name, "Air");
  assert.deepEqual(spell(new MachineGraph(layer, 1)), [
    "Rise entry",
    "Fall fromAnyState exits",
    "Idle outside",
    "Rise > Fall",
    "Fall > Idle",
  ]);
});

test("no two states overlap, in a hub, a chain or alone", () => {
  const states = Array.from({ length: 70 }, (_, i) => ({
    name: "s".repeat(3 + (i % 9)),
    transitions: i < 30 ? [to(0)] : i > 30 && i < 40 ? [to(i - 1)] : [],
  }));
  const graph = new MachineGraph(create(Bundle_LayerSchema, { machines: [{ parent: NONE }], states }), 0);
  const { boxes, frames, routes, width, height } = layOut(graph, ({ name }) => 20 + 7 * name.length);
  assert.deepEqual([boxes.size, frames.length, routes.size], [70, 1, 29 + 9]);
  for (const a of boxes.values()) {
    assert.ok(
      a.x >= a.width / 2 && a.x + a.width / 2 <= width && a.y >= a.height / 2 && a.y + a.height / 2 <= height,
    );
    for (const b of boxes.values()) {
      assert.ok(a === b || Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= a.height);
    }
  }
});

test("weights find their children through mirrors, overrides and repeats", () => {
  const children = [
    { motion: 0, x: -2 },
    { motion: 1, x: -1, mirror: true },
    { motion: 1, x: 1 },
    { motion: 0, x: 3 },
  ];
  const exceeds = { parameter: 1, comparison: Comparison.GREATER, threshold: 8 };
  const message = create(Bundle_ControllerSchema, {
    parameters: [{ name: "Turn" }, { name: "Speed" }],
    motions: [{ clip: 0 }, { clip: 1 }, { kind: MotionKind.LINEAR, xParameter: 0, children }],
    overrides: [{ clips: [3, 1, 2, 3] }],
    layers: [{ anyState: [{ route: { conditions: [exceeds] }, exitTime: 0.5 }] }],
  });
  const controller = new Controller(message, [NONE, 2, 1, NONE]);
  const tree = new BlendNode(controller, 2);
  const weights = (turn: number, mirrored: boolean, first: number, second: number): number[] => {
    tree.weigh(
      [
        { clip: first, weight: 0.375 },
        { clip: second, weight: 0.125 },
      ],
      [turn],
      mirrored,
    );
    return tree.children.map(({ weight }) => weight);
  };
  assert.deepEqual(weights(-0.5, false, 2, 1), [0, 0.75, 0.25, 0]);
  assert.deepEqual(weights(-0.5, true, 1, 2), [0, 0.75, 0.25, 0]);
  assert.deepEqual(weights(1.5, false, 1, 3), [0, 0, 0.75, 0.25]);
  assert.deepEqual(
    [controller.rangeOf(0), controller.rangeOf(1)],
    [
      [-2, 3],
      [0, 10],
    ],
  );
  assert.equal(controller.describe(message.layers[0]!.anyState[0]!), "Speed > 8, at 50%");
});
