import type { AnimatorEvent } from "./api.js";
import type { Snapshot, Welcome } from "./generated/footfall/v1/play_pb.js";
import { Remote, type Terms } from "./remote.js";
import { LONGEST_CARRY } from "./render-clock.js";
import { expect } from "./wire/bits.js";
import { unpackEvents } from "./wire/events.js";
import { Records } from "./wire/records.js";
import { Schema } from "./wire/schema.js";

const MIN_TICK_RATE = 5;
const MAX_TICK_RATE = 240;
const NOTICEABLE_ERROR = 0.01; // Metres.

/** A client's copy of the part of a room that it sees, over the last second. */
export class Replica {
  readonly terms: Terms;
  /** Those in view, and those that left too lately to forget. */
  readonly remotes = new Map<number, Remote>();
  /** That of the last snapshot; 0 before the first. */
  newestTick = 0;
  renderTick = 0;
  /** Whether the last snapshot showed a guess to be visibly wrong. */
  corrected = false;

  private readonly schemas: Schema[];
  /** By rising id. */
  private inView: Remote[] = [];
  private eventCount = 0;
  private readonly statuses = new Records();
  private readonly joints = new Records();

  constructor({ tickRate, snapshotInterval: interval, characters }: Welcome) {
    expect(tickRate >= MIN_TICK_RATE && tickRate <= MAX_TICK_RATE, "the tick rate is out of range");
    expect(interval > 0 && interval <= tickRate / 2, "the snapshot interval is out of range");
    this.terms = { tickRate, interval };
    this.schemas = characters.map((info) => new Schema(info));
  }

  /** Returns its events. Throws MalformedError, after which it takes no more. */
  apply(snapshot: Snapshot): AnimatorEvent[] {
    const tick = Number(snapshot.tick);
    expect(tick > this.newestTick && tick % this.terms.interval === 0, "a snapshot is out of turn");
    if (this.newestTick === 0) this.renderTick = tick;
    this.addAppeared(snapshot, tick);
    const events = unpackEvents(snapshot.packedEvents, tick, (id) => this.remotes.get(id)?.character);
    expect(events.length === 0 || Number(snapshot.firstEvent) === this.eventCount, "events are missing");
    this.eventCount += events.length;
    this.removeVanished(snapshot, tick);
    this.changePaces(snapshot, tick);
    this.readRecords(snapshot, tick);
    this.newestTick = tick;
    if (this.remotes.size > this.inView.length) this.forgetTheLongGone();
    return events;
  }

  /** Moves to a frame's render tick, which never falls. */
  advance(renderTick: number): void {
    if (renderTick - this.renderTick > LONGEST_CARRY * this.terms.tickRate) {
      for (const remote of this.inView) remote.playback.skip(this.renderTick, renderTick);
    }
    this.renderTick = renderTick;
  }

  /** The fractional tick at which an entity is drawn. */
  drawnTick(id: number): number {
    return this.remotes.get(id)?.playback.tickAt(this.renderTick) ?? this.renderTick;
  }

  /** Undefined unless it was in view in the last snapshot. */
  find(id: number): Remote | undefined {
    const remote = this.remotes.get(id);
    return remote?.vanishedAt === Infinity ? remote : undefined;
  }

  private addAppeared({ appeared }: Snapshot, tick: number): void {
    for (const { entity, character, player } of appeared) {
      const schema = this.schemas[character];
      expect(schema !== undefined && !this.find(entity), "an entity appears twice, or with no character");
      const remote = new Remote(entity, player, schema, this.terms, tick);
      this.remotes.set(entity, remote);
      this.inView.push(remote);
    }
    if (appeared.length > 0) this.inView.sort((a, b) => a.id - b.id);
  }

  private removeVanished({ vanished }: Snapshot, tick: number): void {
    for (const id of vanished) {
      const remote = this.find(id);
      expect(remote !== undefined, "an entity vanishes that was not in view");
      remote.vanishedAt = tick;
    }
    if (vanished.length > 0) this.inView = this.inView.filter((remote) => remote.vanishedAt === Infinity);
  }

  private changePaces({ paces }: Snapshot, tick: number): void {
    const longest = Math.max((this.terms.tickRate * 8) / 15 / this.terms.interval, 1);
    for (const { entity, stride } of paces) {
      const remote = this.find(entity);
      expect(remote !== undefined, "a pace is for an entity that is not in view");
      expect(stride > 0 && stride <= longest && (stride & (stride - 1)) === 0, "a stride is out of range");
      remote.changePace(stride, this.renderTick);
      expect(remote.isDue(tick), "a pace changes when it is not due");
    }
  }

  private readRecords(snapshot: Snapshot, tick: number): void {
    this.statuses.start(snapshot.packedEntities);
    this.joints.start(snapshot.packedJoints);
    this.corrected = false;
    for (const remote of this.inView) {
      if (!remote.isDue(tick)) continue;
      const error = remote.read(tick, this.statuses, this.joints, this.renderTick);
      if (error > NOTICEABLE_ERROR) this.corrected = true;
    }
    this.statuses.finish();
    this.joints.finish();
  }

  private forgetTheLongGone(): void {
    for (const remote of this.remotes.values()) {
      if (this.newestTick - remote.vanishedAt > this.terms.tickRate) this.remotes.delete(remote.id);
    }
  }
}
