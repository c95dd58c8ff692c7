import type { Entity } from "@footfall/client";
import { Color, Ray, Vector3 } from "three";
import { Figure } from "../figure/figure.js";
import { makeShape, placePart } from "../figure/part.js";
import { UP, WorldPose } from "../figure/world-pose.js";
import type { Overlays } from "../panels/index.js";
import type { Scenery } from "./scenery.js";
import type { Stage } from "./stage.js";
import { type Trail, TRAIL_SECONDS } from "./trail.js";

const BONE = new Color("#ffffff");
const JOINT = new Color("#10151c");
const HITBOX = new Color("#19d96b");
const PATH = new Color("#ff7a1a");
const PRINTS = [new Color("#1877d6"), new Color("#d6337f")];
const GHOST = new Color("#19b6ff");
const RING_SEGMENTS = 32;

const pose = new WorldPose();
const shape = makeShape();
const down = new Ray(new Vector3(), new Vector3(0, -1, 0));
const from = new Vector3();
const to = new Vector3();

/** What is drawn over the selected entity. Bare numbers are metres, on a person. */
export class OverlayPainter {
  constructor(
    private readonly stage: Stage,
    private readonly shown: Readonly<Overlays>,
  ) {}

  /** `time` is the moment being shown, on the trail's clock. */
  draw(entity: Entity, trail: Trail, scenery: Scenery, time: number): void {
    const figure = Figure.of(entity.character);
    const size = figure.size * entity.scale;
    const { shells } = this.stage;
    pose.set(entity);
    if (this.shown.skeleton) this.#drawSkeleton(entity, size);
    if (this.shown.hitboxes) {
      for (const part of figure.hitboxes) shells.add(placePart(part, pose, shape, 1.02), HITBOX, 0.9);
    }
    if (this.shown.rootPath) this.#drawPath(entity, trail, time, size);
    if (this.shown.footPlants) this.#drawPlants(trail, scenery, time, size);
    if (this.shown.ghost) {
      pose.set(entity.newest);
      for (const part of figure.body) shells.add(placePart(part, pose, shape, 1.04), GHOST, 0.8);
    }
  }

  /** Marks the selected entity. */
  drawRing({ character, scale, position }: Entity): void {
    const size = Figure.of(character).size * scale;
    for (let i = 0; i <= RING_SEGMENTS; i++) {
      from.copy(to);
      to.setFromCylindricalCoords(0.55 * size, (2 * Math.PI * i) / RING_SEGMENTS, 0.01 * size).add(position);
      if (i > 0) this.stage.marks.addRod(from, to, 0.012 * size, BONE);
    }
  }

  #drawSkeleton({ character: { skeleton } }: Entity, size: number): void {
    const { xray } = this.stage;
    skeleton.forEach(({ parent }, joint) => {
      if (parent !== undefined)
        xray.addRod(pose.frame(parent).position, pose.frame(joint).position, 0.007 * size, BONE);
    });
    skeleton.forEach((_, joint) => {
      const { position } = pose.frame(joint);
      xray.addRod(position, position, 0.012 * size, JOINT);
    });
  }

  #drawPath(entity: Entity, { path }: Trail, time: number, size: number): void {
    to.copy(entity.position).y += 0.015 * size;
    for (let i = path.length - 1; i >= 0; i--) {
      const mark = path[i]!;
      from.copy(mark.position).y += 0.015 * size;
      if (mark.time > time || from.distanceTo(to) < 0.02 * size) continue;
      this.stage.marks.addRod(from, to, 0.024 * size * (1 - (time - mark.time) / TRAIL_SECONDS), PATH);
      to.copy(from);
    }
  }

  #drawPlants({ plants }: Trail, scenery: Scenery, time: number, size: number): void {
    shape.side.copy(UP);
    shape.stretch = 0.1;
    shape.fromRadius = 0.048 * size;
    shape.toRadius = 0.064 * size;
    for (const { time: planted, position, yaw, foot } of plants) {
      if (planted > time) break;
      down.origin.copy(position);
      down.at(scenery.cast(down, 0.3 * size), shape.from);
      shape.to.setFromCylindricalCoords(0.15 * size, yaw, 0).add(shape.from);
      this.stage.marks.add(shape, PRINTS[foot % PRINTS.length]!, 1 - ((time - planted) / TRAIL_SECONDS) ** 2);
    }
  }
}
