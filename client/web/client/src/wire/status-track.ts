import { type Frame, wrapAngle } from "../frame.js";
import { type BitReader, clamp } from "./bits.js";
import { Channel, readResiduals, STEP_LIMIT } from "./channel.js";
import type { Schema } from "./schema.js";

// The channels are the root, the scale, each parameter, each curve, and then four for each layer.
const [X, Y, Z, YAW, SCALE, FIRST_PARAMETER] = [0, 1, 2, 3, 4, 5];
const [WEIGHT, TIME, NEXT_TIME, PROGRESS, LAYER_CHANNELS] = [0, 1, 2, 3, 4];

const STEPS_PER_METRE = 2000;
const STEPS_PER_TURN = 32768;
const RADIANS_PER_STEP = (2 * Math.PI) / STEPS_PER_TURN;
const FLOAT_STEPS = 1024;
const SCALE_STEPS = 65536;
const MAX_TELEPORTS = 2 ** 32 - 1;

/** One entity's records in `packed_entities`. Each period takes one of `readResync`, `readUpdate` and `coast`. */
export class StatusTrack {
  private teleports = 0;
  private readonly shapes: { state: number; next: number }[];
  private readonly channels: Channel[];
  private readonly firstLayer: number;

  constructor(private readonly schema: Schema) {
    const { layers, curves } = schema.info;
    this.shapes = layers.map(() => ({ state: -1, next: -1 }));
    this.firstLayer = FIRST_PARAMETER + schema.isFloat.length + curves.length;
    this.channels = Array.from(
      { length: this.firstLayer + layers.length * LAYER_CHANNELS },
      (_, i) => new Channel(i !== SCALE && (schema.isFloat[i - FIRST_PARAMETER] ?? true)),
    );
  }

  readResync(reader: BitReader): void {
    this.teleports = reader.number(0, MAX_TELEPORTS);
    for (let layer = 0; layer < this.shapes.length; layer++) this.readLayer(reader, layer);
    for (const channel of this.channels) channel.readWhole(reader);
  }

  readUpdate(reader: BitReader): void {
    let wakes = reader.flag();
    if (wakes && reader.flag()) {
      this.readShape(reader);
      wakes = reader.flag();
    }
    readResiduals(reader, this.channels, wakes);
    this.wrapYaw();
  }

  coast(): void {
    for (const channel of this.channels) channel.advance(0);
    this.wrapYaw();
  }

  /** `seconds` pass from one record to the next. */
  write(frame: Frame, seconds: number): void {
    const { channels, schema } = this;
    frame.position.x = channels[X]!.value / STEPS_PER_METRE;
    frame.position.y = channels[Y]!.value / STEPS_PER_METRE;
    frame.position.z = channels[Z]!.value / STEPS_PER_METRE;
    frame.yaw = wrapAngle(channels[YAW]!.value * RADIANS_PER_STEP);
    frame.velocity.x = channels[X]!.slope / STEPS_PER_METRE / seconds;
    frame.velocity.y = channels[Y]!.slope / STEPS_PER_METRE / seconds;
    frame.velocity.z = channels[Z]!.slope / STEPS_PER_METRE / seconds;
    frame.turnRate = (channels[YAW]!.slope * RADIANS_PER_STEP) / seconds;
    frame.scale = channels[SCALE]!.value / SCALE_STEPS;
    frame.teleports = this.teleports;

    let at = FIRST_PARAMETER;
    for (let i = 0; i < frame.parameters.length; i++) {
      frame.parameters[i] = channels[at++]!.value / (schema.isFloat[i] ? FLOAT_STEPS : 1);
    }
    for (let i = 0; i < frame.curves.length; i++) frame.curves[i] = channels[at++]!.value / FLOAT_STEPS;

    const phaseSteps = 1 << schema.info.phaseBits;
    for (let i = 0; i < frame.layers.length; i++, at += LAYER_CHANNELS) {
      const layer = frame.layers[i]!;
      layer.state = this.shapes[i]!.state;
      layer.next = this.shapes[i]!.next;
      layer.weight = clamp(channels[at + WEIGHT]!.value / (1 << schema.info.weightBits), 0, 1);
      layer.time = channels[at + TIME]!.value / phaseSteps;
      layer.nextTime = channels[at + NEXT_TIME]!.value / phaseSteps;
      layer.progress = channels[at + PROGRESS]!.value / FLOAT_STEPS;
    }
  }

  private readShape(reader: BitReader): void {
    if (reader.flag()) {
      this.teleports = reader.number(0, MAX_TELEPORTS);
      for (let i = X; i <= YAW; i++) this.channels[i]!.jumpTo(reader.signed(16, STEP_LIMIT));
    }
    for (let layer = 0; layer < this.shapes.length; layer++) {
      if (!reader.flag()) continue;
      if (reader.flag()) this.channels[this.firstLayer + layer * LAYER_CHANNELS + TIME]!.readLock(reader);
      else this.readLayer(reader, layer);
    }
  }

  private readLayer(reader: BitReader, layer: number): void {
    const count = this.schema.info.layers[layer]!.states.length;
    const shape = { state: reader.optional(count), next: reader.optional(count) };
    const old = this.shapes[layer]!;
    const at = this.firstLayer + layer * LAYER_CHANNELS;
    if (shape.state === old.next && shape.next < 0) this.channels[at + TIME] = this.channels[at + NEXT_TIME]!;
    else if (shape.state !== old.state) this.channels[at + TIME]!.jumpTo(0);
    this.channels[at + NEXT_TIME] = new Channel();
    this.channels[at + PROGRESS] = new Channel();
    this.shapes[layer] = shape;
  }

  private wrapYaw(): void {
    const yaw = this.channels[YAW]!;
    yaw.jumpTo(yaw.value - STEPS_PER_TURN * Math.ceil(yaw.value / STEPS_PER_TURN - 0.5));
  }
}
