// An attachment has a name and no mesh, so its name picks a shape. Each lies along its socket's +Z.

import { Vector3 } from "three";
import { type Finish, makePart, type Part } from "./part.js";

/** Up and along at each end, a radius at each end, breadth, and a finish: metres, on a person 1.8 m tall. */
type Piece = readonly [number, number, number, number, number, number, number, Finish];

const RIFLE: readonly Piece[] = [
  [0.045, -0.02, 0.045, 0.22, 0.042, 0.036, 0.6, "metal"],
  [0.04, -0.04, 0.02, -0.19, 0.024, 0.05, 0.5, "joint"],
  [0.045, 0.22, 0.045, 0.36, 0.03, 0.026, 0.9, "joint"],
  [0.052, 0.3, 0.052, 0.6, 0.011, 0.011, 1, "metal"],
  [0.052, 0.56, 0.052, 0.61, 0.017, 0.017, 1, "metal"],
  [0.02, 0.1, -0.07, 0.13, 0.028, 0.026, 0.5, "metal"],
  [0.105, 0.04, 0.105, 0.15, 0.016, 0.02, 1, "light"],
];
const SWORD: readonly Piece[] = [
  [0, -0.1, 0, 0.08, 0.018, 0.016, 1, "joint"],
  [-0.09, 0.09, 0.09, 0.09, 0.014, 0.014, 1, "metal"],
  [0, 0.12, 0, 0.9, 0.032, 0.016, 0.2, "light"],
];
const BATON: readonly Piece[] = [[0, -0.08, 0, 0.35, 0.02, 0.028, 1, "metal"]];

/** `size` is 1 on a person 1.8 m tall. `jointScale` is the socket's at rest, which the shape does not take. */
export function propParts(name: string, joint: number, size: number, jointScale: number): Part[] {
  const pieces = /rifle|gun|pistol|blaster/i.test(name)
    ? RIFLE
    : /sword|blade|katana/i.test(name)
      ? SWORD
      : BATON;
  const point = (up: number, along: number): Vector3 =>
    new Vector3(0, up, along).multiplyScalar(size / (jointScale || 1));
  return pieces.map(([fromUp, fromAlong, toUp, toAlong, radius, toRadius, stretch, finish]) =>
    makePart(joint, {
      from: point(fromUp, fromAlong),
      to: point(toUp, toAlong),
      radius: radius * size,
      toRadius: toRadius * size,
      stretch,
      finish,
    }),
  );
}

/** The part of a prop that reaches furthest along the socket: a rifle's barrel. */
export function tipOf(parts: readonly Part[]): Part | undefined {
  return [...parts].sort((first, second) => second.to.z - first.to.z)[0];
}
