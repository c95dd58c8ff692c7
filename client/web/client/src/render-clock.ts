import { clamp } from "./wire/bits.js";

/** Seconds that entities carry on by guesswork when snapshots stop. It covers one TCP retransmission. */
export const LONGEST_CARRY = 0.25;

const MARGIN_TICKS = 0.25; // Beyond the interval, which it interpolates across.
const LONGEST_JITTER = 0.2; // Seconds. Anything later is a stall, and not worth waiting for.
const FORGETTING = 0.02; // Seconds of either estimate given up in each second.
const LASTING = 0.5; // Seconds of nothing but stalled snapshots: that is the new normal.
const STEERING = 0.5; // An error is worked off over about so many seconds,
const MOST_RATE_CHANGE = 0.1; // at a speed that the eye does not catch.
const SKIP_AHEAD = 0.4; // More seconds behind than this, it jumps.

/**
 * Chooses the fractional tick to draw: far enough behind the server that the next snapshot has nearly always
 * come, and no further. It never runs backwards. Times are local seconds.
 */
export class RenderClock {
  /** 0 before the first snapshot. */
  tick = 0;

  private first = 0;
  private newest = 0;
  private lastArrival = 0;
  private lastFrame = 0;
  /** Server time less local time, judged by the promptest recent snapshot. */
  private offset = 0;
  /** How far recent snapshots fell behind that, at worst. */
  private lateness = 0;
  /** Snapshots that have all come too late for jitter to explain. */
  private lateRun: { since: number; offset: number } | undefined;

  /** Snapshots come in one tick of every `interval`. */
  constructor(
    private readonly tickRate: number,
    private readonly interval: number,
  ) {}

  observe(snapshot: number, arrival: number): void {
    const offset = snapshot / this.tickRate - arrival;
    if (this.newest === 0) {
      this.first = this.tick = snapshot;
      this.offset = offset;
      this.lastFrame = arrival;
    } else {
      const forgotten = FORGETTING * (arrival - this.lastArrival);
      this.offset = Math.max(this.offset - forgotten, offset);
      this.lateness = Math.max(this.lateness - forgotten, Math.min(this.offset - offset, LONGEST_JITTER));
      this.followLastingDelay(offset, arrival);
    }
    this.newest = snapshot;
    this.lastArrival = arrival;
  }

  advance(now: number): void {
    if (this.newest === 0 || now <= this.lastFrame) return;
    const elapsed = (now - this.lastFrame) * this.tickRate;
    this.lastFrame = now;

    const target = (now + this.offset - this.lateness) * this.tickRate - this.interval - MARGIN_TICKS;
    if (this.tick === this.first && target <= this.tick + elapsed) {
      this.tick = Math.max(this.tick, Math.min(target, this.newest)); // The buffer is still filling.
      return;
    }
    const behind = (target - this.tick - elapsed) / this.tickRate;
    const rate = 1 + clamp(behind / STEERING, -MOST_RATE_CHANGE, MOST_RATE_CHANGE);
    const next = behind > SKIP_AHEAD ? target : this.tick + elapsed * rate;
    // After a long frame, a tenth of it can be more than the whole error.
    const steered = behind > 0 ? Math.min(next, target) : Math.max(next, target);
    this.tick = Math.min(steered, this.newest + LONGEST_CARRY * this.tickRate);
  }

  /** The route got longer, or the server lost time. Forgetting alone would take 50 s for each second of it. */
  private followLastingDelay(offset: number, arrival: number): void {
    if (this.offset - offset <= LONGEST_JITTER) {
      this.lateRun = undefined;
      return;
    }
    this.lateRun ??= { since: arrival, offset };
    this.lateRun.offset = Math.max(this.lateRun.offset, offset);
    if (arrival - this.lateRun.since < LASTING) return;
    this.offset = this.lateRun.offset;
    this.lateRun = undefined;
  }
}
