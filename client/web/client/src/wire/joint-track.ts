import { JOINT_STRIDE } from "../api.js";
import { type BitReader, expect } from "./bits.js";
import type { Schema } from "./schema.js";

const LIMIT = 1 << 28;
const MAX_ACTIVITY = 128;
const METRES_PER_STEP = 0.001;
const SCALE_STEPS = 1024;

/** Apart from `clamp`, so that the engine sees only integers here, and keeps to them. */
function limited(steps: number): number {
  return Math.min(Math.max(steps | 0, -LIMIT), LIMIT);
}

/** One entity's records in `packed_joints`. Each period takes one of `readResync`, `readUpdate` and `coast`. */
export class JointTrack {
  /** Each joint relative to its parent, as `Frame.local` has it. */
  readonly local: Float32Array;

  // Three integers for each group: every rotation, then every offset, then every scale, which uses only one.
  private readonly values: Int32Array;
  private readonly slopes: Int32Array;
  private readonly activities: Uint8Array;
  private readonly joints: number;

  constructor(private readonly schema: Schema) {
    this.joints = schema.parents.length;
    this.local = new Float32Array(this.joints * JOINT_STRIDE);
    this.values = new Int32Array(9 * this.joints);
    this.slopes = new Int32Array(9 * this.joints);
    this.activities = new Uint8Array(9 * this.joints);
  }

  readResync(reader: BitReader): void {
    this.values.fill(0);
    this.slopes.fill(0);
    this.activities.fill(0);
    for (let group = 0; group < 3 * this.joints; group++) {
      const end = reader.flag() ? this.endOf(group) : 0;
      for (let i = 3 * group; i < end; i++) {
        this.values[i] = reader.signed(5, LIMIT);
        this.activities[i] = reader.number(3, MAX_ACTIVITY);
        this.slopes[i] = reader.signed(this.orderOf(i), 2 * LIMIT);
      }
      this.convert(group);
    }
  }

  readUpdate(reader: BitReader): void {
    const groups = 3 * this.joints;
    let sleepersLeft = reader.number(2, groups);
    for (let group = 0; group < groups; group++) {
      const asleep = this.isAsleep(group);
      if (asleep && (sleepersLeft === 0 || --sleepersLeft > 0)) continue;
      for (let i = 3 * group, end = this.endOf(group); i < end; i++) {
        this.advance(i, reader.signed(this.orderOf(i), 2 * LIMIT));
      }
      this.convert(group);
      if (asleep) sleepersLeft = reader.number(2, groups);
    }
    expect(sleepersLeft === 0, "a joint that is to wake does not exist");
  }

  coast(): void {
    for (let group = 0; group < 3 * this.joints; group++) {
      if (this.isAsleep(group)) continue;
      for (let i = 3 * group, end = this.endOf(group); i < end; i++) this.advance(i, 0);
      this.convert(group);
    }
  }

  private endOf(group: number): number {
    return 3 * group + (group < 2 * this.joints ? 3 : 1);
  }

  private isAsleep(group: number): boolean {
    return (this.slopes[3 * group]! | this.slopes[3 * group + 1]! | this.slopes[3 * group + 2]!) === 0;
  }

  private orderOf(i: number): number {
    return Math.max(this.activities[i]! - 1, 0) >> 2;
  }

  private advance(i: number, residual: number): void {
    const before = this.values[i]!;
    const slope = this.slopes[i]!;
    const prediction = slope > 1 || slope < -1 ? limited(before + slope) : before;
    const value = limited(prediction + residual);
    this.values[i] = value;
    this.slopes[i] = value - before;
    const length = 32 - Math.clz32((residual << 1) ^ (residual >> 31));
    this.activities[i] = (this.activities[i]! + 4 * length) >> 1;
  }

  /** Brings `local` up to date with a group's integers. */
  private convert(group: number): void {
    const { local, values, joints } = this;
    const { rest } = this.schema;
    if (group < joints) {
      this.convertRotation(group);
    } else if (group < 2 * joints) {
      const at = (group - joints) * JOINT_STRIDE;
      for (let i = 0; i < 3; i++) local[at + i] = rest[at + i]! + values[3 * group + i]! * METRES_PER_STEP;
    } else {
      const at = (group - 2 * joints) * JOINT_STRIDE + 7;
      local[at] = rest[at]! + (values[3 * group]! * (rest[at]! || 1)) / SCALE_STEPS;
    }
  }

  private convertRotation(joint: number): void {
    const { local, values } = this;
    const { rest, rotationSteps } = this.schema;
    // The turn from rest is (2p, 1 - p·p), over a length that the end divides out.
    const step = 2 / rotationSteps[joint]!;
    const tx = values[3 * joint]! * step;
    const ty = values[3 * joint + 1]! * step;
    const tz = values[3 * joint + 2]! * step;
    const tw = 1 - (tx * tx + ty * ty + tz * tz) / 4;

    const at = joint * JOINT_STRIDE + 3;
    const rx = rest[at]!, ry = rest[at + 1]!, rz = rest[at + 2]!, rw = rest[at + 3]!; // prettier-ignore
    const x = rw * tx + rx * tw + ry * tz - rz * ty;
    const y = rw * ty + ry * tw + rz * tx - rx * tz;
    const z = rw * tz + rz * tw + rx * ty - ry * tx;
    const w = rw * tw - rx * tx - ry * ty - rz * tz;
    const unit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    local[at] = x * unit;
    local[at + 1] = y * unit;
    local[at + 2] = z * unit;
    local[at + 3] = w * unit;
  }
}
