import type { Pose } from "./api.js";
import { Frame, wrapAngle } from "./frame.js";
import { addErrors, mixJoints, toModelSpace } from "./joints.js";

/** What was on screen when a late record came, and what should have been. */
export interface Mistake {
  readonly shown: Frame;
  readonly truth: Frame;
}

/** An entity at any moment. It notes how to blend its joints, and does so only if they are read. */
export class Sample extends Frame implements Pose {
  private from: Frame = this;
  private to: Frame = this;
  private share = NaN;
  private mistake: Mistake | undefined;
  private mistakeShare = NaN;
  private readonly model = new Float32Array(this.local.length);
  private stale = true;

  get joints(): Float32Array {
    if (this.stale) {
      this.writeLocal(this.model);
      toModelSpace(this.schema.parents, this.model);
      this.stale = false;
    }
    return this.model;
  }

  /** Exactly one record. */
  hold(record: Frame): void {
    this.copy(record);
    this.blendJoints(record, record, 0);
  }

  blendJoints(from: Frame, to: Frame, share: number): void {
    this.from = from;
    this.to = to;
    this.share = share;
    this.mistake = undefined;
    this.stale = true;
  }

  /** Stays off by a `share` of a past mistake, so that it shrinks and does not snap. */
  keep(mistake: Mistake, share: number): void {
    const { shown, truth } = mistake;
    this.position.x += (shown.position.x - truth.position.x) * share;
    this.position.y += (shown.position.y - truth.position.y) * share;
    this.position.z += (shown.position.z - truth.position.z) * share;
    this.yaw = wrapAngle(this.yaw + wrapAngle(shown.yaw - truth.yaw) * share);
    this.scale += (shown.scale - this.scale) * share;
    for (let i = 0; i < this.layers.length; i++) {
      this.layers[i]!.weight += (shown.layers[i]!.weight - this.layers[i]!.weight) * share;
    }
    this.mistake = mistake;
    this.mistakeShare = share;
  }

  /** Copies all of it, joints too. */
  saveTo(frame: Frame): void {
    this.writeLocal(this.model); // `frame` may be part of the mistake that this reads.
    frame.local.set(this.model);
    frame.copy(this);
    this.stale = true;
  }

  private writeLocal(out: Float32Array): void {
    if (this.share === 0) out.set(this.from.local);
    else mixJoints(this.from.local, this.to.local, this.share, out);
    if (!this.mistake) return;
    addErrors(this.mistake.shown.local, this.mistake.truth.local, out, this.local);
    mixJoints(out, this.local, this.mistakeShare, out);
  }
}
