import { JOINT_STRIDE } from "../api.js";
import { type CharacterInfo, CharacterInfo_ParameterType } from "../generated/footfall/v1/play_pb.js";
import { expect } from "./bits.js";

const MAX_BUTTONS = 32;
const MAX_PHASE_BITS = 22;
const MAX_WEIGHT_BITS = 16;

/** A character as the decoder needs it: checked, and in flat arrays. */
export class Schema {
  /** For each parameter. */
  readonly isFloat: readonly boolean[];
  /** For each joint; -1 for a top joint. */
  readonly parents: Int32Array;
  readonly rotationSteps: Uint32Array;
  /** Laid out as joints are: its offset from its parent in metres, its rotation from there, and its size. */
  readonly rest: Float64Array;

  constructor(readonly info: CharacterInfo) {
    expect(info.skeleton.length === info.jointCount, "a character has no skeleton");
    expect(info.buttons.length <= MAX_BUTTONS, "a character has too many buttons");
    expect(info.phaseBits <= MAX_PHASE_BITS && info.weightBits <= MAX_WEIGHT_BITS, "a precision is too fine");
    const fittings = [...info.hitboxes, ...info.attachments.flatMap(({ sockets }) => sockets)];
    expect(
      fittings.every(({ joint }) => joint < info.jointCount),
      "a hitbox or socket is on no joint",
    );

    this.isFloat = info.parameters.map(({ type }) => type === CharacterInfo_ParameterType.FLOAT);
    this.parents = Int32Array.from(info.skeleton, ({ parent }) => parent ?? -1);
    this.rotationSteps = Uint32Array.from(info.skeleton, ({ rotationSteps }) => rotationSteps);
    this.rest = new Float64Array(info.jointCount * JOINT_STRIDE);
    info.skeleton.forEach(({ parent, translation: t, rotation: r, scale: s, rotationSteps }, joint) => {
      expect(parent === undefined || parent < joint, "a joint comes before its parent");
      expect(
        t !== undefined && r !== undefined && s !== undefined && rotationSteps > 0,
        "a joint is incomplete",
      );
      expect(Math.hypot(r.x, r.y, r.z, r.w) > 0, "a joint has no rotation");
      const inherited = parent === undefined ? 1 : this.rest[parent * JOINT_STRIDE + 7]!;
      const size = inherited * Math.max(Math.abs(s.x), Math.abs(s.y), Math.abs(s.z));
      const offset = [t.x * inherited, t.y * inherited, t.z * inherited];
      this.rest.set([...offset, r.x, r.y, r.z, r.w, size], joint * JOINT_STRIDE);
    });
    expect(this.rest.every(Number.isFinite), "a joint is not finite");
  }
}
