import { create } from "@bufbuild/protobuf";
import type { Input } from "./api.js";
import { wrapAngle } from "./frame.js";
import { type CharacterInfo, type PlayerInput, PlayerInputSchema } from "./generated/footfall/v1/play_pb.js";
import { clamp } from "./wire/bits.js";

const DEGREES = 180 / Math.PI;
const MAX_CHANGES = 16; // Eight taps of a button. Beyond that taps are lost, but the buttons end as they should.
const MOST_SPEED_CHANGE = 0.1; // The eye does not catch it.
const LONGEST_PAUSE = 1; // Seconds. The rest of a longer one is not made up for.
const TIMED_INPUTS = 2048; // Over eight seconds at the highest tick rate.

/** Why it cannot be sent, if it cannot. */
export function faultIn({ moveX, moveY, look, pitch, axes, target }: Input): string | undefined {
  const finite = Number.isFinite(moveX + moveY + look + pitch) && axes.every(Number.isFinite);
  if (!finite) return "the input holds a NaN or an infinity";
  return target >>> 0 === target ? undefined : `the input's target is ${target}, which is no entity's id`;
}

/** Makes one entity's inputs: one for each tick, whatever the frame rate. Times are local seconds. */
export class Driver {
  private sequence = 0;
  private applied = 0;
  private readonly sentAt = new Float64Array(TIMED_INPUTS);

  private speed = 1;
  /** Of the tick in progress. From a half, frames that come at the tick rate end one tick each. */
  private fraction = 0.5;
  private lastTime: number | undefined;

  /** The buttons of the last input, and their changes that came faster than ticks. */
  private buttons = 0;
  private readonly changes: number[] = [];

  constructor(
    readonly entity: number,
    readonly character: CharacterInfo,
    private readonly tickRate: number,
  ) {}

  /** Each press and release is sent once, in order. Those of different buttons share a tick. */
  setButton(name: string, down: boolean): boolean {
    const index = this.character.buttons.indexOf(name);
    if (index < 0) return false;
    const { changes } = this;
    const newest = changes.at(-1) ?? this.buttons;
    const wanted = (down ? newest | (1 << index) : newest & ~(1 << index)) >>> 0;
    if (wanted === newest) return true;
    const undoes = ((wanted ^ newest) & (newest ^ (changes.at(-2) ?? this.buttons))) !== 0;
    if (changes.length === 0 || (undoes && changes.length < MAX_CHANGES)) changes.push(wanted);
    else changes[changes.length - 1] = wanted;
    return true;
  }

  /** Takes a snapshot's report. Returns the round trip of the input that it applied, if that is a new one. */
  hear(applied: number, spareTicks: number, now: number): number | undefined {
    this.speed = 1 - clamp(spareTicks / this.tickRate, -MOST_SPEED_CHANGE, MOST_SPEED_CHANGE);
    const isNew =
      applied > this.applied && applied <= this.sequence && this.sequence - applied < TIMED_INPUTS;
    this.applied = applied;
    return isNew ? now - this.sentAt[applied % TIMED_INPUTS]! : undefined;
  }

  /** Owes no inputs for the time until the next `advance`. */
  pause(): void {
    this.lastTime = undefined;
  }

  /** Appends an input for each tick that has ended. */
  advance(now: number, input: Input, viewTick: number, inputs: PlayerInput[]): void {
    this.fraction += clamp(now - (this.lastTime ?? now), 0, LONGEST_PAUSE) * this.tickRate * this.speed;
    this.lastTime = now;
    for (; this.fraction >= 1; this.fraction--) {
      this.buttons = this.changes.shift() ?? this.buttons;
      this.sentAt[++this.sequence % TIMED_INPUTS] = now;
      const length = Math.max(Math.hypot(input.moveX, input.moveY), 1);
      const message = create(PlayerInputSchema, {
        entity: this.entity,
        sequence: BigInt(this.sequence),
        moveX: input.moveX / length,
        moveY: input.moveY / length,
        look: wrapAngle(input.look % (2 * Math.PI)) * DEGREES,
        pitch: clamp(input.pitch * DEGREES, -90, 90),
        axes: input.axes.slice(0, this.character.axes.length).map((axis) => clamp(axis, -1, 1)),
        buttons: this.buttons,
        target: input.target,
        viewTick,
      });
      inputs.push(message);
    }
  }
}
