// Limbs for any skeleton, from its shape alone.

import type { CharacterInfo } from "@footfall/client";
import { Box3, Vector3 } from "three";
import { fixPart, makePart, type Part } from "./part.js";
import { ROOT, type WorldPose } from "./world-pose.js";

/** Joints that riggers add for their own use, which are no part of a body. */
const HELPER =
  /(^|[^A-Za-z])(ik|IK)([^a-z]|$)|[a-z]IK|[Pp]ole|[Tt]arget|[Ss]ocket|[Ss]lot|[Cc]ontrol|[Cc]amera/;

// As shares of the body's size. The first is of a bone that carries the whole body.
const TRUNK_RADIUS = 0.062;
const HEAD_RADIUS = 0.042;

interface Bone {
  parent: number;
  child: number;
  length: number;
}

function findBones({ skeleton }: CharacterInfo, rest: WorldPose): readonly Bone[] {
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
  const body = withoutStilts(bones, rest);
  return body.some(({ length }) => length > 0) ? body : bones;
}

/** Leaves out bones from a rig's root, which stays on the ground, and to meshes that are placed at its origin. */
function withoutStilts(bones: readonly Bone[], rest: WorldPose): readonly Bone[] {
  const heights = bones.map(({ child }) => rest.frame(child).position.y);
  const [low, high] = [Math.min(0, ...heights), Math.max(0, ...heights)];
  // The body hangs below its origin, as it does from the hips of a motion capture, so that is no root.
  if (-low > 0.25 * high) return bones;
  const descendants = new Map<number, number>();
  const below = (joint: number): number => descendants.get(joint) ?? 0;
  for (const { parent, child } of [...bones].reverse())
    descendants.set(parent, below(parent) + below(child) + 1);
  const isRoot = (joint: number): boolean =>
    rest.frame(joint).position.y < 0.05 * high && below(joint) > bones.length / 2;
  const isMesh = (joint: number): boolean =>
    below(joint) === 0 && rest.frame(joint).position.length() < 0.01 * high;
  return bones.filter(({ parent, child }) => !isRoot(parent) && !isMesh(child));
}

/** A skeleton often ends at the base of the skull, so a head is a ball that carries on from the neck. */
function headParts(
  { skeleton }: CharacterInfo,
  rest: WorldPose,
  bones: readonly Bone[],
  size: number,
): Part[] {
  const neck = bones.find(({ child, length }) => length > 0 && /head/i.test(skeleton[child]!.name));
  if (!neck) return [];
  const base = rest.frame(neck.child).position;
  const radius = HEAD_RADIUS * size;
  const along = base
    .clone()
    .sub(rest.frame(neck.parent).position)
    .setLength(0.5 * radius);
  const from = base.clone().add(along);
  return [
    fixPart(rest, { from, to: from.clone().add(along), radius: 0.8 * radius, toRadius: radius }, neck.child),
  ];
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
  const limbs = bones
    .filter(({ length }) => length > 1e-4 * size)
    .map(({ parent, child, length }) => {
      const [from, to] = [rest.frame(parent).position, rest.frame(child).position];
      const load = carried[child]!;
      const sketch = { from, to, radius: radiusFor(load + length), toRadius: radiusFor(load + 0.3 * length) };
      return fixPart(rest, sketch, parent, child);
    });
  return [...limbs, ...headParts(character, rest, bones, size)];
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
