import { Frame } from "./frame.js";
import { LONGEST_CARRY } from "./render-clock.js";
import { type Mistake, Sample } from "./sample.js";
import { clamp } from "./wire/bits.js";
import type { Schema } from "./wire/schema.js";

const EASE_RATIO = 2; // An error is eased out over twice as long as the guess lasted,
const LONGEST_EASE = 0.3; // up to so many seconds.
const BRIEF_CARRY = 0.1; // Seconds to carry on with what soon turns back: a rise, a fall or a limb's swing.
const LAG_DRIFT = 0.25; // An entity plays this much slower or faster while its lag changes.

interface Guess extends Mistake {
  /** The render tick at which it was found out. */
  render: number;
  easeTicks: number;
  readonly scratch: Sample;
}

/**
 * One entity's recent records, and how to show it smoothly whatever their pace and however late they come.
 * It is drawn at `tickAt(render)`, which is behind the stream's render tick if the byte budget slows it.
 */
export class Playback {
  /** A ring, which grows to `capacity` and is then reused. */
  private readonly records: Frame[] = [];
  private head = -1;
  private guess: Guess | undefined;

  // In ticks: the lag was `lag` at the render tick `lagSince`, and heads for `wantedLag`.
  private lag = 0;
  private lagSince = 0;
  private wantedLag = 0;

  constructor(
    private readonly schema: Schema,
    private readonly tickRate: number,
    private readonly capacity: number,
  ) {}

  get empty(): boolean {
    return this.head < 0;
  }

  /** This and the ways to sample need it not to be empty. */
  get newest(): Frame {
    return this.back(0);
  }

  /**
   * Adds the record of a later tick, which `source` writes. The last frame was drawn at `render`.
   * Returns how many metres out that frame was, if this is the first record to show it.
   */
  append(tick: number, render: number, source: { write(frame: Frame): void }): number {
    const guessed = !this.empty && this.tickAt(render) > this.newest.tick;
    const isNew = guessed && this.guess?.render !== render; // A burst of records ends one guess.
    if (isNew) this.keepGuess(render);
    this.head = (this.head + 1) % this.capacity;
    const record = (this.records[this.head] ??= new Frame(this.schema));
    record.tick = tick;
    source.write(record);
    if (!guessed || !this.guess) return 0;

    this.easeFrom(this.guess, render);
    const { shown, truth } = this.guess;
    if (!isNew || shown.teleports !== truth.teleports) return 0;
    const { x, y, z } = shown.position;
    return Math.hypot(x - truth.position.x, y - truth.position.y, z - truth.position.z);
  }

  /** From `render` on, drifts toward being drawn `ticks` behind the stream. */
  fallBehind(render: number, ticks: number): void {
    this.lag = render - this.tickAt(render);
    this.lagSince = render;
    this.wantedLag = ticks;
  }

  /** The stream's clock jumped. If a guess was on screen, the entity eases from there instead. */
  skip(fromRender: number, toRender: number): void {
    if (this.guess?.render !== fromRender) return;
    this.guess.easeTicks = LONGEST_EASE * this.tickRate;
    this.easeFrom(this.guess, toRender);
  }

  tickAt(render: number): number {
    const drift = Math.max(render - this.lagSince, 0) * LAG_DRIFT;
    return render - clamp(this.wantedLag, this.lag - drift, this.lag + drift);
  }

  /** As the server had it at a fractional tick. Outside what is kept, and up to a teleport, a record holds. */
  sample(tick: number, out: Sample): void {
    const age = this.ageAt(tick);
    const from = this.back(age);
    const to = this.back(Math.max(age - 1, 0));
    out.hold(from);
    if (age === 0 || tick <= from.tick || from.teleports !== to.teleports) return;
    const share = (tick - from.tick) / (to.tick - from.tick);
    out.moveToward(to, share);
    out.blendJoints(from, to, share);
  }

  /** What to show: that, or a guess where records have not come, or the way back from a wrong guess. */
  draw(render: number, out: Sample): void {
    this.follow(this.tickAt(render), out);
    const { guess } = this;
    if (guess?.shown.teleports !== out.teleports) return;
    const t = Math.max(render - guess.render, 0) / guess.easeTicks;
    if (t < 1) out.keep(guess, 1 - t * t * (3 - 2 * t));
  }

  /** Like `sample`, but it carries on where that would hold still. */
  private follow(tick: number, out: Sample): void {
    const age = this.ageAt(tick);
    const last = this.back(age);
    const leadsOn = age > 0 && this.back(age - 1).teleports === last.teleports;
    if (tick <= last.tick || leadsOn || age + 1 === this.records.length) {
      this.sample(tick, out);
      return;
    }
    const before = this.back(age + 1);
    const span = (last.tick - before.tick) / this.tickRate;
    const seconds = Math.min(
      (tick - last.tick) / this.tickRate,
      LONGEST_CARRY + this.wantedLag / this.tickRate,
    );
    const briefly = Math.min(seconds, BRIEF_CARRY);
    out.copy(last);
    out.carryOn(before, span, seconds);
    out.position.y += last.velocity.y * briefly;
    out.blendJoints(before, last, 1 + briefly / span);
  }

  private keepGuess(render: number): void {
    const { schema } = this;
    const scratch = this.guess?.scratch ?? new Sample(schema);
    this.draw(render, scratch);
    const guess = (this.guess ??= {
      render,
      easeTicks: 0,
      shown: new Frame(schema),
      truth: new Frame(schema),
      scratch,
    });
    scratch.saveTo(guess.shown);
    const guessedTicks = this.tickAt(render) - this.newest.tick;
    const stillEasing = guess.render + guess.easeTicks - render;
    guess.easeTicks = clamp(
      Math.max(EASE_RATIO * guessedTicks, stillEasing),
      1,
      LONGEST_EASE * this.tickRate,
    );
  }

  private easeFrom(guess: Guess, render: number): void {
    this.follow(this.tickAt(render), guess.scratch);
    guess.scratch.saveTo(guess.truth);
    guess.render = render;
  }

  /** 0 is the newest. */
  private back(age: number): Frame {
    return this.records[age <= this.head ? this.head - age : this.head + this.records.length - age]!;
  }

  /** That of the newest record at or before `tick`, or else of the oldest. */
  private ageAt(tick: number): number {
    let age = 0;
    while (age + 1 < this.records.length && this.back(age).tick > tick) age++;
    return age;
  }
}
