import { JOINT_STRIDE, type LayerState, type Vector3 } from "./api.js";
import type { Schema } from "./wire/schema.js";

/** Into (-π, π]. */
export function wrapAngle(radians: number): number {
  return radians - 2 * Math.PI * Math.ceil(radians / (2 * Math.PI) - 0.5);
}

/** A class of its own, so that the engine stores its fields as doubles and writes them in place. */
class Vector implements Vector3 {
  x = NaN;
  y = NaN;
  z = NaN;

  copy(other: Vector): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
  }
}

class Layer implements LayerState {
  state = -1;
  time = NaN;
  next = -1;
  nextTime = NaN;
  progress = NaN;
  weight = NaN;

  copy(other: Layer): void {
    this.state = other.state;
    this.time = other.time;
    this.next = other.next;
    this.nextTime = other.nextTime;
    this.progress = other.progress;
    this.weight = other.weight;
  }

  /** Whether the transition in progress here is over in `later`. */
  completesIn(later: Layer): boolean {
    return this.next >= 0 && later.state === this.next && later.next !== this.next;
  }
}

/** One entity at one tick. Its methods leave `local` alone: joints cost far more, and are blended on demand. */
export class Frame {
  tick = NaN;
  readonly position = new Vector();
  yaw = NaN;
  scale = NaN;
  readonly velocity = new Vector();
  /** Radians a second. */
  turnRate = NaN;
  teleports = 0;
  readonly parameters: Float64Array;
  readonly curves: Float64Array;
  readonly layers: readonly Layer[];
  /** Each joint's position and rotation along its parent's axes, and its scale in model space. */
  readonly local: Float32Array;

  constructor(protected readonly schema: Schema) {
    this.parameters = new Float64Array(schema.info.parameters.length);
    this.curves = new Float64Array(schema.info.curves.length);
    this.layers = schema.info.layers.map(() => new Layer());
    this.local = new Float32Array(schema.parents.length * JOINT_STRIDE);
  }

  copy(other: Frame): void {
    this.tick = other.tick;
    this.position.copy(other.position);
    this.yaw = other.yaw;
    this.scale = other.scale;
    this.velocity.copy(other.velocity);
    this.turnRate = other.turnRate;
    this.teleports = other.teleports;
    this.parameters.set(other.parameters);
    this.curves.set(other.curves);
    for (let i = 0; i < this.layers.length; i++) this.layers[i]!.copy(other.layers[i]!);
  }

  /** Moves a `share` of the way to the next record, as the server does to rewind. What cannot blend holds. */
  moveToward(to: Frame, share: number): void {
    const { position, parameters, curves } = this;
    position.x += (to.position.x - position.x) * share;
    position.y += (to.position.y - position.y) * share;
    position.z += (to.position.z - position.z) * share;
    this.yaw = wrapAngle(this.yaw + wrapAngle(to.yaw - this.yaw) * share);
    this.scale += (to.scale - this.scale) * share;
    this.velocity.copy(to.velocity); // That of the period being crossed.
    this.turnRate = to.turnRate;
    for (let i = 0; i < parameters.length; i++) {
      if (this.schema.isFloat[i]) parameters[i]! += (to.parameters[i]! - parameters[i]!) * share;
    }
    for (let i = 0; i < curves.length; i++) curves[i]! += (to.curves[i]! - curves[i]!) * share;

    for (let i = 0; i < this.layers.length; i++) {
      const layer = this.layers[i]!;
      const later = to.layers[i]!;
      layer.weight += (later.weight - layer.weight) * share;
      if (layer.completesIn(later)) {
        layer.nextTime += (later.time - layer.nextTime) * share;
        layer.progress += (1 - layer.progress) * share;
      } else if (layer.state === later.state) {
        layer.time += (later.time - layer.time) * share;
        if (layer.next !== later.next) continue;
        layer.nextTime += (later.nextTime - layer.nextTime) * share;
        layer.progress += (later.progress - layer.progress) * share;
      }
    }
  }

  /** Guesses `seconds` ahead, along the ground. `before` is the record of `span` seconds earlier. */
  carryOn(before: Frame, span: number, seconds: number): void {
    // Root motion turns with the body. The velocity is along a chord of the last span, and this is the next.
    const turn = (this.turnRate * (span + seconds)) / 2;
    const { x, z } = this.velocity;
    this.position.x += (x * Math.cos(turn) + z * Math.sin(turn)) * seconds;
    this.position.z += (z * Math.cos(turn) - x * Math.sin(turn)) * seconds;
    this.yaw = wrapAngle(this.yaw + this.turnRate * seconds);

    const spans = seconds / span;
    for (let i = 0; i < this.layers.length; i++) {
      const layer = this.layers[i]!;
      const earlier = before.layers[i]!;
      if (earlier.completesIn(layer)) {
        layer.time += (layer.time - earlier.nextTime) * spans;
      } else if (earlier.state === layer.state) {
        layer.time += (layer.time - earlier.time) * spans;
        if (earlier.next === layer.next) layer.nextTime += (layer.nextTime - earlier.nextTime) * spans;
      }
    }
  }
}
