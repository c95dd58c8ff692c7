import type { Entity } from "@footfall/client";
import { Box3, Ray, Vector3 } from "three";
import { Figure } from "../figure/figure.js";
import { WorldPose } from "../figure/world-pose.js";
import type { Scenery } from "../scene/scenery.js";
import type { Stage } from "../scene/stage.js";
import { byId, make, setText } from "./dom.js";
import { pin } from "./pin.js";

/** More would hide a crowd. */
const MAX_TAGS = 10;
/** Metres from the camera, for a person. */
const RANGE = 30;

const pose = new WorldPose();
const bounds = new Box3();
const sight = new Ray();
const point = new Vector3();

/** The names of the nearest other players, over their heads. */
export class NameTags {
  readonly #tags = Array.from({ length: MAX_TAGS }, () => make("bdi", "tag"));

  constructor(private readonly stage: Stage) {
    byId("tags", HTMLElement).append(...this.#tags);
  }

  update(shown: readonly Entity[], own: Entity | undefined, scenery: Scenery): void {
    const eye = this.stage.camera.position;
    const away = (entity: Entity): number => point.copy(entity.position).distanceToSquared(eye);
    const named = shown.filter((entity) => entity !== own && entity.player !== "");
    named.sort((first, second) => away(first) - away(second));
    this.#tags.forEach((tag, i) => {
      const entity = named[i];
      setText(tag, entity?.player ?? "");
      pin(tag, entity && this.#overHead(entity, scenery), this.stage);
    });
  }

  /** Nothing, if that is too far away, or behind the level. */
  #overHead(entity: Entity, scenery: Scenery): Vector3 | undefined {
    const figure = Figure.of(entity.character);
    const size = figure.size * entity.scale;
    point.copy(entity.position).y = figure.bounds(pose.set(entity), bounds).max.y + 0.06 * size;
    sight.origin.copy(this.stage.camera.position);
    const distance = point.distanceTo(sight.origin);
    return distance < RANGE * size && scenery.cast(sight.lookAt(point), distance) === distance
      ? point
      : undefined;
  }
}
