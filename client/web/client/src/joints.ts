// Arithmetic on whole poses, laid out as `Pose.joints` is. These loops are most of a frame's work, so they are
// written out on plain numbers. In a *local* pose each position and rotation is along its parent's axes.

import { JOINT_STRIDE } from "./api.js";

/** Blends two local poses, so bones keep their lengths. A `share` above 1 goes on past `to`. */
export function mixJoints(from: Float32Array, to: Float32Array, share: number, out: Float32Array): void {
  const keep = 1 - share;
  for (let at = 0; at < out.length; at += JOINT_STRIDE) {
    out[at] = from[at]! * keep + to[at]! * share;
    out[at + 1] = from[at + 1]! * keep + to[at + 1]! * share;
    out[at + 2] = from[at + 2]! * keep + to[at + 2]! * share;
    out[at + 7] = from[at + 7]! * keep + to[at + 7]! * share;

    const ax = from[at + 3]!, ay = from[at + 4]!, az = from[at + 5]!, aw = from[at + 6]!; // prettier-ignore
    const bx = to[at + 3]!, by = to[at + 4]!, bz = to[at + 5]!, bw = to[at + 6]!; // prettier-ignore
    const take = ax * bx + ay * by + az * bz + aw * bw < 0 ? -share : share; // The short way round.
    const x = ax * keep + bx * take;
    const y = ay * keep + by * take;
    const z = az * keep + bz * take;
    const w = aw * keep + bw * take;
    const unit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    out[at + 3] = x * unit;
    out[at + 4] = y * unit;
    out[at + 5] = z * unit;
    out[at + 6] = w * unit;
  }
}

/** Turns a local pose into model space, in place. */
export function toModelSpace(parents: Int32Array, pose: Float32Array): void {
  for (let joint = 0; joint < parents.length; joint++) {
    const up = parents[joint]! * JOINT_STRIDE;
    if (up < 0) continue;
    const at = joint * JOINT_STRIDE;
    const x = pose[up + 3]!, y = pose[up + 4]!, z = pose[up + 5]!, w = pose[up + 6]!; // prettier-ignore
    const vx = pose[at]!, vy = pose[at + 1]!, vz = pose[at + 2]!; // prettier-ignore
    const tx = 2 * (y * vz - z * vy);
    const ty = 2 * (z * vx - x * vz);
    const tz = 2 * (x * vy - y * vx);
    pose[at] = pose[up]! + vx + w * tx + y * tz - z * ty;
    pose[at + 1] = pose[up + 1]! + vy + w * ty + z * tx - x * tz;
    pose[at + 2] = pose[up + 2]! + vz + w * tz + x * ty - y * tx;
    multiply(pose, up + 3, pose, at + 3, pose, at + 3);
  }
}

const turn = new Float32Array(4);

/** Makes `out` the local pose `truth`, with each joint as far off as `shown` was from `truthThen`. */
export function addErrors(
  shown: Float32Array,
  truthThen: Float32Array,
  truth: Float32Array,
  out: Float32Array,
): void {
  for (let at = 0; at < out.length; at += JOINT_STRIDE) {
    for (let i = 0; i < 3; i++) {
      out[at + i] = truth[at + i]! + shown[at + i]! - truthThen[at + i]!;
      turn[i] = -truthThen[at + 3 + i]!;
    }
    turn[3] = truthThen[at + 6]!;
    multiply(shown, at + 3, turn, 0, turn, 0);
    multiply(turn, 0, truth, at + 3, out, at + 3);
    out[at + 7] = truth[at + 7]!;
  }
}

/** The product of the quaternions at `a[i]` and `b[j]`, into `out[k]`, which may be either. */
function multiply(
  a: Float32Array,
  i: number,
  b: Float32Array,
  j: number,
  out: Float32Array,
  k: number,
): void {
  const ax = a[i]!, ay = a[i + 1]!, az = a[i + 2]!, aw = a[i + 3]!; // prettier-ignore
  const bx = b[j]!, by = b[j + 1]!, bz = b[j + 2]!, bw = b[j + 3]!; // prettier-ignore
  out[k] = aw * bx + ax * bw + ay * bz - az * by;
  out[k + 1] = aw * by + ay * bw + az * bx - ax * bz;
  out[k + 2] = aw * bz + az * bw + ax * by - ay * bx;
  out[k + 3] = aw * bw - ax * bx - ay * by - az * bz;
}
