// The line along which `footfall demo` shoots. docs/viewer.md has the rule.

import type { Entity, Vector3 as Point } from "@footfall/client";
import type { Ray, Vector3 } from "three";

// Metres from the root, at scale 1.
const STANDING_HEIGHT = 1.55;
const CROUCHED_HEIGHT = 1.1;
const RIGHTWARD = 0.5;

/** Radians, as in `Input`. */
export interface Gaze {
  look: number;
  pitch: number;
}

export function directionOf(look: number, pitch: number, out: Vector3): Vector3 {
  return out.set(Math.sin(look) * Math.cos(pitch), Math.sin(pitch), Math.cos(look) * Math.cos(pitch));
}

export function rightOf(look: number, out: Vector3): Vector3 {
  return out.set(-Math.cos(look), 0, Math.sin(look));
}

/** Metres above the root, and to the right of it, at which the line starts. */
export function shoulderOf({ character, parameters, scale }: Entity): { up: number; right: number } {
  const crouching = parameters[character.parameters.findIndex(({ name }) => name === "Crouching")];
  return { up: scale * (crouching ? CROUCHED_HEIGHT : STANDING_HEIGHT), right: scale * RIGHTWARD };
}

export function lineOfFire(shooter: Entity, { look, pitch }: Gaze, out: Ray): Ray {
  const { up, right } = shoulderOf(shooter);
  rightOf(look, out.origin).multiplyScalar(right).add(shooter.position).y += up;
  directionOf(look, pitch, out.direction);
  return out;
}

/** The gaze whose line of fire passes through `point`. */
export function gazeAt(shooter: Entity, point: Readonly<Point>): Gaze {
  const { up, right } = shoulderOf(shooter);
  const { x, y, z } = shooter.position;
  const distance = Math.max(Math.hypot(point.x - x, point.z - z), 1.5 * right);
  return {
    look: Math.atan2(point.x - x, point.z - z) + Math.asin(right / distance),
    pitch: Math.atan2(point.y - y - up, Math.sqrt(distance ** 2 - right ** 2)),
  };
}
