// Limbs for any skeleton, from its shape alone.

import type { CharacterInfo } from "@footfall/client";
import { Box3, Vector3 } from "three";
import { fixPart, makePart, type Part } from "./part.js";
import { ROOT, type WorldPose } from "./world-pose.js";

/** Joints that riggers add for their own use, which are no part of a body. */
const HELPER =
  /(^|[^A-Za-z])(ik|IK)([^a-z]|$)|[a-z]IK|[Pp]ole|[Tt]arget|[Ss]ocket|[Ss]lot|[Cc]ontrol|[Cc]amera/;

/** The radius of a bone that carries the whole body, as a share of the body's size. */
const TRUNK_RADIUS = 0.062;

interface Bone {
  parent: number;
  child: number;
  length: number;
}

function findBones({ skeleton }: CharacterInfo, rest: WorldPose): Bone[] {
  const helpers = new Set<number>();
  const bones: Bone[] = [];
  skeleton.forEach(({ name, parent }, child) => {
    if (parent === undefined) return;
    if (HELPER.test(name) || helpers.has(parent)) helpers.add(child);
    else
      bones.push({
        parent,
        child,
        length: rest.frame(parent).position.distanceTo(rest.frame(child).position),
      });
  });
  // A joint at the origin is the rig's root, which stays on the ground: a bone from it would be a stilt.
  // That is not so where the body hangs below it, as it does from the hips of a motion capture.
  const heights = bones.map(({ child }) => rest.frame(child).position.y);
  const [low, high] = [Math.min(0, ...heights), Math.max(0, ...heights)];
  const near = 0.01 * Math.max(0, ...bones.map(({ length }) => length));
  const isRoot = (joint: number): boolean =>
    -low < 0.25 * high && rest.frame(joint).position.length() <= near;
  const body = bones.filter(({ parent }) => !isRoot(parent));
  return body.some(({ length }) => length > near) ? body : bones;
}

/** As in a tree, a bone is as thick as all that grows from it needs: so a trunk is stout and a finger thin. */
export function boneParts(character: CharacterInfo, rest: WorldPose): Part[] {
  const bones = findBones(character, rest);
  const carried = character.skeleton.map(() => 0);
  const bounds = new Box3();
  for (const { parent, child, length } of [...bones].reverse()) {
    carried[parent]! += carried[child]! + length;
    bounds.expandByPoint(rest.frame(parent).position).expandByPoint(rest.frame(child).position);
  }
  const total = Math.max(0, ...carried);
  if (total === 0) return [];
  const size = bounds.getSize(new Vector3()).length();
  const radiusFor = (load: number): number => TRUNK_RADIUS * size * (load / total) ** 0.45;
  return bones
    .filter(({ length }) => length > 1e-4 * size)
    .map(({ parent, child, length }) => {
      const [from, to] = [rest.frame(parent).position, rest.frame(child).position];
      const load = carried[child]!;
      const sketch = { from, to, radius: radiusFor(load + length), toRadius: radiusFor(load + 0.3 * length) };
      return fixPart(rest, sketch, parent, child);
    });
}

/** A stand-in for a character with no bones, such as a controller that has no model. It shows its facing. */
export function pawnParts(): Part[] {
  return [
    makePart(ROOT, {
      from: new Vector3(0, 0.32, 0),
      to: new Vector3(0, 1.05, 0),
      radius: 0.32,
      toRadius: 0.2,
    }),
    makePart(ROOT, { from: new Vector3(0, 1.5, 0), radius: 0.22 }),
    makePart(ROOT, {
      from: new Vector3(-0.08, 1.52, 0.15),
      to: new Vector3(0.08, 1.52, 0.15),
      radius: 0.08,
      finish: "metal",
    }),
  ];
}
