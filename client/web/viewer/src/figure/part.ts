import type { CharacterInfo } from "@footfall/client";
import { Vector3 } from "three";
import { ORIGIN, type WorldPose } from "./world-pose.js";

/** `paint` is the entity's own colour. */
export type Finish = "paint" | "joint" | "metal" | "light";

/** A capsule whose ends may differ in radius, and which may be wider than it is deep. */
export interface Shape {
  from: Vector3;
  to: Vector3;
  fromRadius: number;
  toRadius: number;
  /** Across the capsule: the direction in which its radius is multiplied by `stretch`. */
  side: Vector3;
  stretch: number;
}

/** A shape whose ends are each in a joint's space. `side` turns with `fromJoint`. Radii are metres. */
export interface Part extends Shape {
  fromJoint: number;
  toJoint: number;
  finish: Finish;
}

/** What is left out makes a plain, painted ball at `from`. */
export interface Sketch {
  from: Vector3;
  to?: Vector3;
  radius: number;
  toRadius?: number;
  side?: Vector3;
  stretch?: number;
  finish?: Finish;
}

export function makePart(joint: number, sketch: Sketch): Part {
  const { from, to = from, radius, toRadius = radius, side = new Vector3(1, 0, 0) } = sketch;
  const { stretch = 1, finish = "paint" } = sketch;
  return { from, to, fromRadius: radius, toRadius, side, stretch, fromJoint: joint, toJoint: joint, finish };
}

/** Fixes a sketch that was laid out on the rest pose to a joint, or stretches it between two. */
export function fixPart(rest: WorldPose, sketch: Sketch, fromJoint: number, toJoint = fromJoint): Part {
  const part = makePart(fromJoint, sketch);
  return {
    ...part,
    from: rest.frame(fromJoint).toLocal(part.from),
    to: rest.frame(toJoint).toLocal(part.to),
    side: rest.frame(fromJoint).directionToLocal(part.side),
    toJoint,
  };
}

export function hitboxPart({ joint, from, to, radius }: CharacterInfo["hitboxes"][number]): Part {
  const [start, end] = [new Vector3().copy(from ?? ORIGIN), new Vector3().copy(to ?? ORIGIN)];
  return makePart(joint, { from: start, to: end, radius });
}

export function makeShape(): Shape {
  const side = new Vector3(1, 0, 0);
  return { from: new Vector3(), to: new Vector3(), fromRadius: 0, toRadius: 0, side, stretch: 1 };
}

/** The part in world space. `swell` multiplies its radii. */
export function placePart(part: Part, pose: WorldPose, out: Shape, swell = 1): Shape {
  const frame = pose.frame(part.fromJoint);
  frame.toWorld(part.from, out.from);
  pose.frame(part.toJoint).toWorld(part.to, out.to);
  out.side.copy(part.side).applyQuaternion(frame.rotation);
  out.fromRadius = part.fromRadius * pose.root.scale * swell;
  out.toRadius = part.toRadius * pose.root.scale * swell;
  out.stretch = part.stretch;
  return out;
}
