import type { CharacterInfo, Pose } from "@footfall/client";
import { Box3, Vector3 } from "three";
import { boneParts, pawnParts } from "./bones.js";
import { humanoidParts } from "./humanoid.js";
import { hitboxPart, makeShape, type Part, placePart } from "./part.js";
import { propParts } from "./props.js";
import { WorldPose } from "./world-pose.js";

/** Metres. Lengths that suit such a person are multiplied by `Figure.size`. */
export const PERSON_HEIGHT = 1.8;

const NOTHING: readonly Part[] = [];
const shape = makeShape();

/** How one character is drawn. */
export class Figure {
  static readonly #made = new WeakMap<CharacterInfo, Figure>();

  readonly body: readonly Part[];
  readonly hitboxes: readonly Part[];
  /** Its longest side at rest, as a share of a person's height. */
  size: number;
  /** The joints that touch the ground. */
  readonly feet: readonly number[];
  /** For each attachment, its parts in each socket. */
  readonly #props: (readonly Part[])[][];
  /** Metres: the top of the limbs at rest, and how far a mesh stands above that. */
  readonly #top: number;
  #crown = 0;

  static of(character: CharacterInfo): Figure {
    let figure = Figure.#made.get(character);
    if (!figure) Figure.#made.set(character, (figure = new Figure(character)));
    return figure;
  }

  private constructor(readonly character: CharacterInfo) {
    const rest = WorldPose.atRest(character);
    const limbs = humanoidParts(character, rest) ?? boneParts(character, rest);
    this.body = limbs.length > 0 ? limbs : pawnParts();
    this.hitboxes = character.hitboxes.map(hitboxPart);
    const bounds = this.bounds(rest, new Box3());
    this.size = Math.max(...bounds.getSize(new Vector3()).toArray()) / PERSON_HEIGHT;
    this.#top = bounds.max.y;
    this.feet = findFeet(character, this.body, rest, bounds);
    this.#props = character.attachments.map(({ name, sockets }) =>
      sockets.map(({ joint }) => propParts(name, joint, this.size, rest.frame(joint).scale)),
    );
  }

  /** Takes in a mesh that is taller than its skeleton, as one with a large head is. `top` is at rest. */
  fitMesh(top: number): void {
    this.#crown = Math.max(top - this.#top, 0);
    this.size = Math.max(this.size, top / PERSON_HEIGHT);
  }

  /** The parts of an attachment, in the socket that now holds it. */
  prop(attachment: number, pose: Pose): readonly Part[] {
    const parameter = this.character.attachments[attachment]?.parameter ?? -1;
    return this.#props[attachment]?.[pose.parameters[parameter] ?? -1] ?? NOTHING;
  }

  bounds(pose: WorldPose, out: Box3): Box3 {
    out.makeEmpty();
    for (const part of this.body) {
      const { from, to, fromRadius, toRadius } = placePart(part, pose, shape);
      out.expandByPoint(from.addScalar(fromRadius)).expandByPoint(from.addScalar(-2 * fromRadius));
      out.expandByPoint(to.addScalar(toRadius)).expandByPoint(to.addScalar(-2 * toRadius));
    }
    out.max.y += this.#crown * pose.root.scale;
    return out;
  }
}

/** By hitbox, or else the first joint of each limb to come near the ground. */
function findFeet(
  { hitboxes }: CharacterInfo,
  body: readonly Part[],
  rest: WorldPose,
  bounds: Box3,
): number[] {
  const boxed = hitboxes.filter(({ name }) => /^(Left|Right)Foot$/.test(name)).map(({ joint }) => joint);
  if (boxed.length > 0) return boxed;
  const ankleHeight = bounds.min.y + 0.12 * (bounds.max.y - bounds.min.y);
  const isLow = (joint: number): boolean => rest.frame(joint).position.y < ankleHeight;
  return body
    .filter(({ fromJoint, toJoint }) => isLow(toJoint) && !isLow(fromJoint))
    .map(({ toJoint }) => toJoint);
}
