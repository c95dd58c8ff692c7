import type { Entity } from "@footfall/client";
import { Color, Frustum, Matrix4, type Ray, Sphere, Vector3 } from "three";
import { Figure, PERSON_HEIGHT } from "../figure/figure.js";
import { makeShape, placePart } from "../figure/part.js";
import { WorldPose } from "../figure/world-pose.js";
import { BodyPainter } from "./body-painter.js";
import type { Model } from "./model.js";
import type { Stage } from "./stage.js";

const OWN_PAINT = new Color("#ff9a33");
/** No amber, which is the player's, and no red, which is a hit's. */
const PAINTS = ["#3f8fe0", "#27b3a2", "#eef0f2", "#8a76e6", "#6dbb55", "#d976b4", "#4dbbe3"].map(
  (colour) => new Color(colour),
);

/** In heights of the character: room for a limb, a leap or a shadow to reach into view. */
const CULLING_RADIUS = 2;
/** Radians by which a click may miss. */
const PICKING_SLACK = 0.012;

const pose = new WorldPose();
const shape = makeShape();
const sphere = new Sphere();
const nearest = new Vector3();
const viewProjection = new Matrix4();

/** Draws every entity, as its mesh or as limbs. */
export class Crowd {
  /** By bundle hash. */
  readonly models = new Map<bigint, Model>();
  /** Those of the last frame that were in view, or nearly. */
  readonly shown: Entity[] = [];
  readonly #frustum = new Frustum();
  readonly #painter: BodyPainter;

  constructor(private readonly stage: Stage) {
    this.#painter = new BodyPainter(stage.solid);
  }

  /** `hidden` is one that the camera is inside. */
  draw(entities: Iterable<Entity>, own: Entity | undefined, hidden: Entity | undefined): void {
    const { camera } = this.stage;
    this.#frustum.setFromProjectionMatrix(
      viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    this.shown.length = 0;
    for (const model of this.models.values()) model.begin(this.stage.solid.mesh.position);
    for (const entity of entities) {
      const figure = Figure.of(entity.character);
      const model = this.models.get(entity.character.bundleHash);
      if (model) figure.fitMesh(model.top);
      sphere.center.copy(entity.position);
      sphere.radius = CULLING_RADIUS * PERSON_HEIGHT * figure.size * entity.scale;
      if (entity === hidden || !this.#frustum.intersectsSphere(sphere)) continue;
      this.shown.push(entity);
      this.#painter.pose(entity);
      const paint = entity === own ? OWN_PAINT : PAINTS[entity.id % PAINTS.length]!;
      if (!model?.add(pose.set(entity))) this.#painter.draw(figure.body, paint);
      for (let i = 0; i < entity.character.attachments.length; i++)
        this.#painter.draw(figure.prop(i, entity), paint);
    }
    for (const model of this.models.values()) model.end();
  }

  /** The first entity on the ray, within `limit` metres. */
  pick(ray: Ray, limit: number): Entity | undefined {
    let picked: Entity | undefined;
    for (const entity of this.shown) {
      pose.set(entity);
      for (const part of Figure.of(entity.character).body) {
        const { from, to, fromRadius } = placePart(part, pose, shape);
        const miss = Math.sqrt(
          from.equals(to) ? ray.distanceSqToPoint(from) : ray.distanceSqToSegment(from, to),
        );
        const distance = ray.closestPointToPoint(from, nearest).distanceTo(ray.origin);
        if (distance >= limit || miss > fromRadius + PICKING_SLACK * distance) continue;
        picked = entity;
        limit = distance;
      }
    }
    return picked;
  }
}
