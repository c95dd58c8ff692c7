import {
  type Bundle_BlendChild,
  type Bundle_Motion,
  Bundle_Motion_Kind as MotionKind,
} from "../generated/footfall/v1/bundle_pb.js";
import { type Controller, NONE } from "./controller.js";

/** A state's motion, or one of the motions under it. */
export class BlendNode {
  readonly motion: Bundle_Motion | undefined;
  readonly children: BlendNode[];
  /** Its share of the state's weight, after `weigh`. */
  weight = 0;
  /** How far the parameters are from choosing it. */
  #distance = 0;

  constructor(
    private readonly controller: Controller,
    motion: number,
    /** Its place in its parent. */
    readonly place?: Bundle_BlendChild,
    /** By the trees above it. */
    private readonly mirrored = false,
  ) {
    this.motion = controller.message.motions[motion];
    this.children = (this.motion?.children ?? []).map(
      (child) => new BlendNode(controller, child.motion, child, mirrored !== child.mirror),
    );
  }

  /**
   * Shares out the server's weights. A recipe names clips and not children, so where one clip is in several
   * children, those nearest the sample point get its weights, the heaviest first.
   */
  weigh(
    entries: readonly { clip?: number; weight: number }[],
    parameters: ArrayLike<number>,
    mirrored: boolean,
  ): void {
    const leaves: BlendNode[] = [];
    this.#gather(0, parameters, leaves);
    leaves.sort((a, b) => a.#distance - b.#distance);
    const total = entries.reduce((sum, { weight }) => sum + weight, 0);
    for (const { clip = NONE, weight } of [...entries].sort((a, b) => b.weight - a.weight)) {
      const leaf = leaves.find((each) => each.weight === 0 && each.#plays(clip, mirrored));
      if (leaf) leaf.weight = weight / total;
    }
    this.#sum();
  }

  #gather(distance: number, parameters: ArrayLike<number>, leaves: BlendNode[]): void {
    this.weight = 0;
    this.#distance = distance;
    if (!this.motion) return;
    const { kind, xParameter, yParameter } = this.motion;
    if (kind === MotionKind.CLIP) leaves.push(this);
    for (const child of this.children) {
      const { x, y, weightParameter } = child.place!;
      const across = x - (parameters[xParameter] ?? 0);
      const up = kind === MotionKind.LINEAR ? 0 : y - (parameters[yParameter] ?? 0);
      const further =
        kind === MotionKind.DIRECT ? -(parameters[weightParameter] ?? 0) : Math.hypot(across, up);
      child.#gather(distance + further, parameters, leaves);
    }
  }

  /** Whether `clip` is this leaf's, as it stands or under any override. */
  #plays(clip: number, stateMirrored: boolean): boolean {
    const { message, mirrors } = this.controller;
    const own = this.motion?.clip ?? NONE;
    const matches = (cast = NONE): boolean => {
      const mirror = this.mirrored === stateMirrored ? NONE : (mirrors[cast] ?? NONE);
      return clip === (mirror === NONE ? cast : mirror);
    };
    return matches(own) || message.overrides.some(({ clips }) => matches(clips[own]));
  }

  #sum(): number {
    for (const child of this.children) this.weight += child.#sum();
    return this.weight;
  }
}
