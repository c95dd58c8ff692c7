import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import {
  type Bundle_Condition,
  Bundle_Condition_Comparison as Comparison,
  type Bundle_Controller,
  Bundle_ControllerSchema,
  Bundle_ClipSchema,
  Bundle_ControlsSchema,
  type Bundle_Layer,
  Bundle_Motion_Kind as MotionKind,
  type Bundle_Transition,
  BundleSchema,
} from "../generated/footfall/v1/bundle_pb.js";

/** An index that refers to nothing. */
export const NONE = 0xffff;

const HEADER_BYTES = 24;
const VERSION_OFFSET = 8;
const FORMAT_VERSION = 1;

/** Calls `read` at each field of a message. It returns false to have the field skipped. */
function scan(bytes: Uint8Array, read: (field: number, reader: BinaryReader) => boolean): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    if (!read(field, reader)) reader.skip(type);
  }
}

function mirrorOf(clip: Uint8Array): number {
  let mirror = 0;
  scan(clip, (field, reader) => {
    if (field !== Bundle_ClipSchema.field.mirrored.number) return false;
    mirror = reader.uint32();
    return true;
  });
  return mirror;
}

/** A character's states, transitions and blend trees. */
export class Controller {
  constructor(
    readonly message: Bundle_Controller,
    /** For each clip, its mirror image, or NONE. */
    readonly mirrors: readonly number[],
    /** Whether any rule turns input into anything. */
    readonly hasControls = false,
  ) {}

  /** Nearly all of a bundle is keys, which this steps over. */
  static fromBundle(bytes: Uint8Array): Controller {
    const version = new DataView(bytes.buffer, bytes.byteOffset).getUint32(VERSION_OFFSET, true);
    if (version !== FORMAT_VERSION)
      throw new Error(`the bundle has format ${version}, and this page reads ${FORMAT_VERSION}`);
    const { controller, clips, controls } = BundleSchema.field;
    let message: Uint8Array = new Uint8Array();
    const mirrors: number[] = [];
    let hasControls = false;
    scan(bytes.subarray(HEADER_BYTES), (field, reader) => {
      if (field === controller.number) message = reader.bytes();
      else if (field === clips.number) mirrors.push(mirrorOf(reader.bytes()));
      else if (field === controls.number)
        hasControls = fromBinary(Bundle_ControlsSchema, reader.bytes()).rules.length > 0;
      else return false;
      return true;
    });
    return new Controller(fromBinary(Bundle_ControllerSchema, message), mirrors, hasControls);
  }

  /** The layer whose states `layer` plays: its source if it is synced, otherwise itself. */
  graphOf(layer: number): Bundle_Layer | undefined {
    const { layers } = this.message;
    return layers[layers[layer]?.sync?.source ?? layer];
  }

  motionOf(layer: number, state: number): number {
    const sync = this.message.layers[layer]?.sync;
    return (sync ? sync.motions[state] : this.graphOf(layer)?.states[state]?.motion) ?? NONE;
  }

  parameterName(index: number): string {
    return this.message.parameters[index]?.name ?? "(missing)";
  }

  /** The values of a parameter that make a difference: from the least to the greatest that it is held against. */
  rangeOf(parameter: number): [number, number] {
    const { motions, layers, parameters } = this.message;
    const marks = [0, parameters[parameter]?.initial ?? 0];
    for (const { kind, xParameter, yParameter, children } of motions) {
      for (const { x, y, weightParameter } of children) {
        if (kind === MotionKind.DIRECT ? weightParameter === parameter : xParameter === parameter) {
          marks.push(kind === MotionKind.DIRECT ? 1 : x);
        }
        if (kind !== MotionKind.DIRECT && kind !== MotionKind.LINEAR && yParameter === parameter)
          marks.push(y);
      }
    }
    for (const { states, anyState, machines } of layers) {
      const transitions = [...anyState, ...states.flatMap((state) => state.transitions)];
      const routes = [
        ...transitions.map(({ route }) => route),
        ...machines.flatMap((each) => [...each.entries, ...each.exits]),
      ];
      for (const condition of routes.flatMap((route) => route?.conditions ?? [])) {
        if (condition.parameter !== parameter) continue;
        // A threshold has to be passed, and not only reached.
        const margin = Math.max(Math.abs(condition.threshold) / 4, 0.1);
        marks.push(condition.threshold + (condition.comparison === Comparison.LESS ? -margin : margin));
      }
    }
    const low = marks.reduce((a, b) => Math.min(a, b));
    return [low, marks.reduce((a, b) => Math.max(a, b), low < 0 ? 0 : 1)];
  }

  /** What it waits for, in the words of a character file. */
  describe({ route, exitTime }: Bundle_Transition): string {
    const parts = (route?.conditions ?? []).map((condition) => this.#describe(condition));
    if (exitTime !== undefined) parts.push(`at ${Math.round(exitTime * 100)}%`);
    return parts.join(", ");
  }

  #describe({ parameter, comparison, threshold }: Bundle_Condition): string {
    const name = this.parameterName(parameter);
    if (comparison === Comparison.IS_TRUE) return name;
    if (comparison === Comparison.IS_FALSE) return `!${name}`;
    const signs = {
      [Comparison.GREATER]: ">",
      [Comparison.LESS]: "<",
      [Comparison.EQUALS]: "==",
      [Comparison.NOT_EQUAL]: "!=",
    };
    return `${name} ${signs[comparison]} ${Number(threshold.toPrecision(6))}`;
  }
}
