import type { Entity, Pose } from "./api.js";
import type { Frame } from "./frame.js";
import type { CharacterInfo } from "./generated/footfall/v1/play_pb.js";
import { Playback } from "./playback.js";
import { Sample } from "./sample.js";
import { JointTrack } from "./wire/joint-track.js";
import type { Records } from "./wire/records.js";
import type { Schema } from "./wire/schema.js";
import { StatusTrack } from "./wire/status-track.js";

/** How one stream's snapshots are made. */
export interface Terms {
  readonly tickRate: number;
  /** Ticks from one snapshot to the next. */
  readonly interval: number;
}

/** An entity in view: its decoders and its history. As a `Sample`, it is what this frame draws. */
export class Remote extends Sample implements Entity {
  readonly playback: Playback;
  /** The tick in which it left the view. */
  vanishedAt = Infinity;

  private readonly status: StatusTrack;
  private readonly jointTrack: JointTrack;
  private stride = 1;
  /** When an update would follow on from its last record. */
  private nextRecord = 0;
  private newestSample: Sample | undefined;

  constructor(
    readonly id: number,
    readonly player: string,
    schema: Schema,
    private readonly terms: Terms,
    private readonly appearedAt: number,
  ) {
    super(schema);
    this.status = new StatusTrack(schema);
    this.jointTrack = new JointTrack(schema);
    this.playback = new Playback(schema, terms.tickRate, Math.ceil(terms.tickRate / terms.interval) + 2); // A second.
  }

  get character(): CharacterInfo {
    return this.schema.info;
  }

  get newest(): Pose {
    const record = this.playback.newest;
    this.newestSample ??= new Sample(this.schema);
    if (this.newestSample.tick !== record.tick) this.newestSample.hold(record);
    return this.newestSample;
  }

  isDue(tick: number): boolean {
    return (tick / this.terms.interval + this.id) % this.stride === 0;
  }

  isShownAt(render: number): boolean {
    const tick = this.playback.tickAt(render);
    return !this.playback.empty && tick >= this.appearedAt && tick < this.vanishedAt;
  }

  changePace(stride: number, render: number): void {
    this.stride = stride;
    this.nextRecord = 0;
    // Its lag must not take it back to before it appeared.
    this.playback.fallBehind(Math.max(render, this.appearedAt), (stride - 1) * this.terms.interval);
  }

  /** Takes its records from a snapshot in which it is due. Returns what `Playback.append` does. */
  read(tick: number, statuses: Records, joints: Records, render: number): number {
    const follows = this.nextRecord === tick;
    this.nextRecord = tick + this.stride * this.terms.interval;
    statuses.read(this.status, follows);
    joints.read(this.jointTrack, follows || this.local.length === 0); // With no joints, a resync is empty.
    return this.playback.append(tick, render, this);
  }

  /** Its decoders' state, for `Playback.append`. */
  write(frame: Frame): void {
    this.status.write(frame, (this.stride * this.terms.interval) / this.terms.tickRate);
    frame.local.set(this.jointTrack.local);
  }
}
