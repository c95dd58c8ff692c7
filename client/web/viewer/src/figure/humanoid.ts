// An artist's mannequin, carved inside a humanoid's hitboxes: what is seen is what can be hit.

import type { CharacterInfo } from "@footfall/client";
import type { Vector3 } from "three";
import { fixPart, hitboxPart, makeShape, type Part, placePart, type Sketch } from "./part.js";
import type { WorldPose } from "./world-pose.js";

const SIDES = ["Left", "Right"];
const LIMBS = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"];
const NAMES = [
  "Head",
  "Neck",
  "Chest",
  "Spine",
  "Hips",
  ...SIDES.flatMap((side) => LIMBS.map((limb) => side + limb)),
];

/** A hitbox on the rest pose. */
interface Block {
  joint: number;
  from: Vector3;
  to: Vector3;
  centre: Vector3;
  radius: number;
}

class Carver {
  readonly parts: Part[] = [];
  readonly #left: Vector3;
  readonly #up: Vector3;
  readonly #ahead: Vector3;

  constructor(
    private readonly rest: WorldPose,
    private readonly blocks: ReadonlyMap<string, Block>,
  ) {
    this.#left = this.#block("LeftUpperArm").from.clone().sub(this.#block("RightUpperArm").from).normalize();
    this.#up = this.#block("Chest").centre.clone().sub(this.#block("Hips").centre).normalize();
    this.#ahead = this.#left.clone().cross(this.#up).normalize();
  }

  head(): void {
    const { joint, from, to, centre, radius } = this.#block("Head");
    const side = this.#left;
    const chin = from
      .clone()
      .addScaledVector(this.#ahead, 0.14 * radius)
      .addScaledVector(this.#up, -0.1 * radius);
    this.#add(joint, { from: chin, to, radius: 0.78 * radius, toRadius: radius, side, stretch: 0.92 });
    const brow = centre
      .clone()
      .addScaledVector(this.#ahead, 0.6 * radius)
      .addScaledVector(this.#up, 0.12 * radius);
    const temple = (sign: number): Vector3 => brow.clone().addScaledVector(side, sign * 0.3 * radius);
    const visor = { from: temple(-1), to: temple(1), radius: 0.48 * radius, side: this.#up, stretch: 0.66 };
    this.#add(joint, { ...visor, finish: "metal" });
    const neck = this.#block("Neck");
    this.#add(neck.joint, { from: neck.from, to: neck.to, radius: 0.72 * neck.radius, finish: "joint" });
  }

  trunk(): void {
    const [chest, spine, hips] = [this.#block("Chest"), this.#block("Spine"), this.#block("Hips")];
    const breadth = ({ from, to, radius }: Block): number => 1 + from.distanceTo(to) / (2 * radius);
    const side = this.#left;
    this.#add(chest.joint, {
      from: chest.centre.clone().lerp(spine.centre, 0.08),
      to: chest.centre.clone().lerp(spine.centre, 0.8),
      radius: chest.radius,
      toRadius: 0.8 * chest.radius,
      side,
      stretch: 0.92 * breadth(chest),
    });
    const waist = { from: hips.centre, to: spine.centre, radius: 0.72 * spine.radius, side, stretch: 1.3 };
    this.parts.push(fixPart(this.rest, { ...waist, finish: "joint" }, hips.joint, chest.joint));
    this.#add(hips.joint, {
      from: hips.centre.clone().addScaledVector(this.#up, -0.1 * hips.radius),
      to: hips.centre.clone().addScaledVector(this.#up, 0.16 * hips.radius),
      radius: 0.88 * hips.radius,
      toRadius: 0.8 * hips.radius,
      side,
      stretch: 1.04 * breadth(hips),
    });
  }

  limbs(side: string): void {
    this.#bone(`${side}UpperArm`, 1.0, 0.74, 1.06);
    this.#bone(`${side}LowerArm`, 0.98, 0.68, 0.92);
    this.#bone(`${side}UpperLeg`, 1.0, 0.7, 0.9);
    this.#bone(`${side}LowerLeg`, 1.04, 0.66, 0.98);
    const hand = this.#block(`${side}Hand`);
    const fist = { from: hand.from, to: hand.to, radius: 0.86 * hand.radius, toRadius: 0.76 * hand.radius };
    this.#add(hand.joint, { ...fist, finish: "joint" });
    const foot = this.#block(`${side}Foot`);
    const shoe = { from: foot.from, to: foot.to, radius: foot.radius, toRadius: 0.86 * foot.radius };
    this.#add(foot.joint, { ...shoe, side: this.#left, stretch: 1.1, finish: "joint" });
  }

  /** A tapering limb that hangs from a ball. The numbers are shares of its hitbox's radius. */
  #bone(name: string, top: number, bottom: number, ball: number): void {
    const { joint, from, to, radius } = this.#block(name);
    const inset = Math.min(radius / from.distanceTo(to), 0.25);
    const [start, end] = [from.clone().lerp(to, 1.05 * inset), to.clone().lerp(from, 0.7 * inset)];
    this.#add(joint, { from: start, to: end, radius: top * radius, toRadius: bottom * radius });
    this.#add(joint, { from, radius: ball * radius, finish: "joint" });
  }

  #block(name: string): Block {
    return this.blocks.get(name)!;
  }

  #add(joint: number, sketch: Sketch): void {
    this.parts.push(fixPart(this.rest, sketch, joint));
  }
}

/** Nothing, unless the character has all seventeen hitboxes of a humanoid. */
export function humanoidParts(character: CharacterInfo, rest: WorldPose): Part[] | undefined {
  const blocks = new Map<string, Block>();
  for (const hitbox of character.hitboxes) {
    const { from, to } = placePart(hitboxPart(hitbox), rest, makeShape());
    const centre = from.clone().lerp(to, 0.5);
    blocks.set(hitbox.name, { joint: hitbox.joint, from, to, centre, radius: hitbox.radius });
  }
  if (!NAMES.every((name) => blocks.has(name))) return undefined;
  const carver = new Carver(rest, blocks);
  carver.head();
  carver.trunk();
  for (const side of SIDES) carver.limbs(side);
  return carver.parts;
}
