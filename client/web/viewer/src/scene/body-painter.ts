// `placePart` for a whole crowd. That is thousands of limbs in a frame, so it is written out on flat arrays.

import { JOINT_STRIDE, type Pose } from "@footfall/client";
import { Color } from "three";
import type { Finish, Part } from "../figure/part.js";
import { ROOT } from "../figure/world-pose.js";
import { LIMB_STRIDE, type LimbBatch } from "./limb-batch.js";

const FINISHES: Record<Finish, Color> = {
  paint: new Color(-1, -1, -1), // The entity's own takes its place.
  joint: new Color("#525c6b"),
  metal: new Color("#353b45"),
  light: new Color("#d5dde6"),
};

/** Of a frame: the rows of its rotation, each with its position; then its scale. */
const FRAME_STRIDE = 13;
const SCALE = 12;
const ROOT_JOINT = new Float32Array([0, 0, 0, 0, 0, 0, 1, 1]);

interface Packed {
  /** As a LimbBatch has them, but in their joints' spaces. */
  limbs: Float32Array;
  /** Where the frames of each limb's two ends start. */
  ends: Int32Array;
}

const packs = new WeakMap<readonly Part[], Packed>();

function packed(parts: readonly Part[]): Packed {
  let pack = packs.get(parts);
  if (pack) return pack;
  const limbs = parts.flatMap(
    ({ from, fromRadius, to, toRadius, side, stretch, finish }) =>
    [...from, fromRadius, ...to, toRadius, ...side, stretch, ...FINISHES[finish], 1], // prettier-ignore
  );
  const ends = parts.flatMap(({ fromJoint, toJoint }) => [fromJoint, toJoint]);
  pack = {
    limbs: new Float32Array(limbs),
    ends: Int32Array.from(ends, (joint) => FRAME_STRIDE * (joint - ROOT)),
  };
  packs.set(parts, pack);
  return pack;
}

export class BodyPainter {
  /** The root's and then each joint's, in the batch's space. */
  #frames = new Float32Array(0);

  constructor(private readonly batch: LimbBatch) {}

  /** Takes the pose on which `draw` puts parts. */
  pose(pose: Pose): void {
    const length = FRAME_STRIDE * (1 + pose.joints.length / JOINT_STRIDE);
    if (this.#frames.length < length) this.#frames = new Float32Array(length);
    this.#place(pose, ROOT_JOINT, 0);
    this.#place(pose, pose.joints, FRAME_STRIDE);
  }

  draw(parts: readonly Part[], { r, g, b }: Color): void {
    const { limbs, ends } = packed(parts);
    const frames = this.#frames;
    const rootScale = frames[SCALE]!;
    let to = this.batch.append(parts.length);
    const out = this.batch.array;
    for (let end = 0, at = 0; at < limbs.length; end += 2, at += LIMB_STRIDE, to += LIMB_STRIDE) {
      // Its two ends are points, and its side is a direction in the first one's frame.
      const first = ends[end]!, last = ends[end + 1]!; // prettier-ignore
      const firstScale = frames[first + SCALE]!, lastScale = frames[last + SCALE]!; // prettier-ignore
      const fromX = limbs[at]! * firstScale, fromY = limbs[at + 1]! * firstScale, fromZ = limbs[at + 2]! * firstScale; // prettier-ignore
      const toX = limbs[at + 4]! * lastScale, toY = limbs[at + 5]! * lastScale, toZ = limbs[at + 6]! * lastScale; // prettier-ignore
      const sideX = limbs[at + 8]!, sideY = limbs[at + 9]!, sideZ = limbs[at + 10]!; // prettier-ignore
      for (let axis = 0; axis < 3; axis++) {
        const row = first + 4 * axis, lastRow = last + 4 * axis; // prettier-ignore
        const x = frames[row]!, y = frames[row + 1]!, z = frames[row + 2]!; // prettier-ignore
        out[to + axis] = x * fromX + y * fromY + z * fromZ + frames[row + 3]!;
        out[to + 4 + axis] =
          frames[lastRow]! * toX + frames[lastRow + 1]! * toY + frames[lastRow + 2]! * toZ + frames[lastRow + 3]!; // prettier-ignore
        out[to + 8 + axis] = x * sideX + y * sideY + z * sideZ;
      }
      out[to + 3] = limbs[at + 3]! * rootScale;
      out[to + 7] = limbs[at + 7]! * rootScale;
      out[to + 11] = limbs[at + 11]!;
      const painted = limbs[at + 12]! < 0;
      out[to + 12] = painted ? r : limbs[at + 12]!;
      out[to + 13] = painted ? g : limbs[at + 13]!;
      out[to + 14] = painted ? b : limbs[at + 14]!;
      out[to + 15] = 1;
    }
  }

  #place({ position, yaw, scale }: Pose, joints: Float32Array, to: number): void {
    const frames = this.#frames;
    const origin = this.batch.mesh.position;
    const rootX = position.x - origin.x, rootY = position.y - origin.y, rootZ = position.z - origin.z; // prettier-ignore
    const cos = Math.cos(yaw / 2), sin = Math.sin(yaw / 2); // prettier-ignore
    const along = scale * (cos * cos - sin * sin), across = scale * 2 * sin * cos; // prettier-ignore
    for (let at = 0; at < joints.length; at += JOINT_STRIDE, to += FRAME_STRIDE) {
      const x = cos * joints[at + 3]! + sin * joints[at + 5]!;
      const y = cos * joints[at + 4]! + sin * joints[at + 6]!;
      const z = cos * joints[at + 5]! - sin * joints[at + 3]!;
      const w = cos * joints[at + 6]! - sin * joints[at + 4]!;
      frames[to] = 1 - 2 * (y * y + z * z);
      frames[to + 1] = 2 * (x * y - z * w);
      frames[to + 2] = 2 * (x * z + y * w);
      frames[to + 3] = rootX + along * joints[at]! + across * joints[at + 2]!;
      frames[to + 4] = 2 * (x * y + z * w);
      frames[to + 5] = 1 - 2 * (x * x + z * z);
      frames[to + 6] = 2 * (y * z - x * w);
      frames[to + 7] = rootY + scale * joints[at + 1]!;
      frames[to + 8] = 2 * (x * z - y * w);
      frames[to + 9] = 2 * (y * z + x * w);
      frames[to + 10] = 1 - 2 * (x * x + y * y);
      frames[to + 11] = rootZ + along * joints[at + 2]! - across * joints[at]!;
      frames[to + SCALE] = scale * joints[at + 7]!;
    }
  }
}
