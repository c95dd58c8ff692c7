import { type BitReader, clamp } from "./bits.js";

/** No value is more steps than this from 0. */
export const STEP_LIMIT = 2 ** 44;

const ONE = 1 << 16; // In units of a fraction.
const FINE_LIMIT = 1n << 60n;
const SLOPE_LIMIT = 2 ** 35;
const MAX_ACTIVITY = 768;

/** The bit length of `value` as `signed` counts it. */
function signedLength(value: number): number {
  const code = value < 0 ? -2 * value - 1 : 2 * value;
  return code < 2 ** 32 ? 32 - Math.clz32(code) : 64 - Math.clz32(code / 2 ** 32);
}

/**
 * One integer that both ends predict from its past. With their fractions, its value takes 61 bits,
 * which no double holds. So value and slope are each kept as its floor and its fraction.
 */
export class Channel {
  private floor = 0;
  private fraction = 0;
  private slopeFloor = 0;
  private slopeFraction = 0;
  private activity = 0;

  /** One that does not ramp only ever jumps, and its slope stays 0. */
  constructor(private readonly ramps = true) {}

  /** In whole steps. */
  get value(): number {
    return this.floor + (this.fraction >> 15);
  }

  get slope(): number {
    return this.slopeFloor + (this.slopeFraction >> 15);
  }

  /** Moves the value, and leaves the slope. */
  jumpTo(steps: number): void {
    this.floor = clamp(steps, -STEP_LIMIT, STEP_LIMIT);
    this.fraction = 0;
  }

  advance(residual: number): void {
    const before = this.value;
    const fraction = this.fraction + this.slopeFraction;
    this.floor += this.slopeFloor + (fraction >> 16);
    this.fraction = fraction & (ONE - 1);
    if (this.floor >= STEP_LIMIT || this.floor < -STEP_LIMIT) this.jumpTo(this.floor);
    if (residual === 0) {
      this.activity >>= 1;
      return;
    }
    this.activity = (this.activity + 16 * signedLength(residual)) >> 1;
    this.jumpTo(this.value + residual);
    if (!this.ramps) return;
    this.slopeFloor = this.floor - before;
    this.slopeFraction = 0;
    this.clampBoth();
  }

  /** Advances by the residual in the stream, or by 0 if it is asleep. */
  readResidual(reader: BitReader): void {
    const order = Math.max(this.activity - 4, 0) >> 4;
    if (order < 2 || this.slope === 0) {
      this.advance(this.activity > 0 ? reader.signed(order, 2 * STEP_LIMIT) : 0);
      return;
    }
    const code = reader.number(order, 4 * STEP_LIMIT + 1);
    if (code === 0) this.stop();
    else this.advance(code % 2 === 1 ? (code - 1) / 2 : -code / 2);
  }

  readWhole(reader: BitReader): void {
    this.floor = this.fraction = this.slopeFloor = this.slopeFraction = 0;
    if (reader.flag()) {
      this.floor = reader.signed(8, STEP_LIMIT);
      if (reader.flag()) this.fraction = reader.bits(16);
    }
    if (this.ramps && reader.flag()) {
      this.slopeFloor = reader.signed(8, 2 * STEP_LIMIT);
      if (reader.flag()) this.slopeFraction = reader.bits(16);
    }
    this.activity = reader.flag() ? reader.number(6, MAX_ACTIVITY) : 0;
    this.clampBoth();
  }

  /** Corrects a clock's value and slope to the last bit of their fractions. */
  readLock(reader: BitReader): void {
    [this.floor, this.fraction] = corrected(reader, this.floor, this.fraction, FINE_LIMIT);
    [this.slopeFloor, this.slopeFraction] = corrected(
      reader,
      this.slopeFloor,
      this.slopeFraction,
      2n * FINE_LIMIT,
    );
    this.clampBoth();
  }

  private stop(): void {
    this.jumpTo(this.value);
    this.slopeFloor = this.slopeFraction = this.activity = 0;
  }

  private clampBoth(): void {
    if (this.floor >= STEP_LIMIT) this.jumpTo(this.floor);
    if (this.slopeFloor < SLOPE_LIMIT && this.slopeFloor >= -SLOPE_LIMIT) return;
    this.slopeFloor = clamp(this.slopeFloor, -SLOPE_LIMIT, SLOPE_LIMIT);
    this.slopeFraction = 0;
  }
}

function corrected(reader: BitReader, floor: number, fraction: number, limit: bigint): [number, number] {
  const sum = (BigInt(floor) << 16n) + BigInt(fraction) + reader.bigSigned(16, 2n * limit);
  const fine = sum > limit ? limit : sum < -limit ? -limit : sum;
  return [Number(fine >> 16n), Number(fine & 0xffffn)];
}

export function readResiduals(reader: BitReader, channels: readonly Channel[], wakes: boolean): void {
  for (let next = 0; ; wakes = reader.flag()) {
    const waking = wakes ? next + reader.index(channels.length - next) : channels.length;
    while (next < waking) channels[next++]!.readResidual(reader);
    if (!wakes) return;
    channels[next++]!.advance(reader.signed(8, 2 * STEP_LIMIT));
  }
}
