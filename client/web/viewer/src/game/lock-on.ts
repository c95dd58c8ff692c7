import type { Entity } from "@footfall/client";
import { Box3, MathUtils, Vector3 } from "three";
import { Figure } from "../figure/figure.js";
import { WorldPose } from "../figure/world-pose.js";
import { type Gaze, gazeAt } from "./aim.js";

/** Metres, for a person. A lock breaks a fifth further out. */
const RANGE = 25;
/** In choosing a target, a radian off the gaze counts as this many metres. */
const ANGLE_COST = 12;

const pose = new WorldPose();
const bounds = new Box3();

function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

/** In the sizes of `own`, so that a giant reaches further. */
function distanceBetween(own: Entity, other: Entity): number {
  const size = Figure.of(own.character).size * own.scale;
  return Math.hypot(other.position.x - own.position.x, other.position.z - own.position.z) / size;
}

/** Picks an entity to lock on to, and keeps the gaze on it. */
export class LockOn {
  /** 0 for none. */
  target = 0;
  /** The target's chest. */
  readonly point = new Vector3();

  toggle(own: Entity, entities: Iterable<Entity>, { look }: Gaze): void {
    const wasLocked = this.target !== 0;
    this.target = 0;
    if (wasLocked) return;
    let least = Infinity;
    for (const entity of entities) {
      const distance = distanceBetween(own, entity);
      const cost = distance + ANGLE_COST * Math.abs(turnBetween(look, gazeAt(own, entity.position).look));
      if (entity === own || distance > RANGE || cost >= least) continue;
      least = cost;
      this.target = entity.id;
    }
  }

  update(own: Entity | undefined, entities: ReadonlyMap<number, Entity>, gaze: Gaze, seconds: number): void {
    const target = entities.get(this.target);
    if (!own || !target || distanceBetween(own, target) > 1.2 * RANGE) {
      this.target = 0;
      return;
    }
    Figure.of(target.character).bounds(pose.set(target), bounds);
    this.point.copy(target.position).y = MathUtils.lerp(bounds.min.y, bounds.max.y, 0.74);
    const wanted = gazeAt(own, this.point);
    const share = 1 - Math.exp(-14 * seconds);
    gaze.look += share * turnBetween(gaze.look, wanted.look);
    gaze.pitch += share * (wanted.pitch - gaze.pitch);
  }
}
