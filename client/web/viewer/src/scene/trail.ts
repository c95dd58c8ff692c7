import type { Pose } from "@footfall/client";
import { Vector3 } from "three";
import type { Figure } from "../figure/figure.js";
import { WorldPose } from "../figure/world-pose.js";

/** How long a trail lasts. */
export const TRAIL_SECONDS = 8;

// For a person. A foot is planted when it is slow and low, and lifted once it has moved off its print.
const PLANTED_SPEED = 0.6;
const PLANTED_HEIGHT = 0.3;
const LIFTED_DISTANCE = 0.25;

const pose = new WorldPose();

export interface Mark {
  /** Seconds, on the server's clock. */
  time: number;
  position: Vector3;
  yaw: number;
}

interface Foot {
  position: Vector3;
  plantedAt: Vector3 | undefined;
}

/** Where an entity's root has been, and where its feet came down. It takes ticks, and so needs no frames. */
export class Trail {
  readonly path: Mark[] = [];
  readonly plants: (Mark & { foot: number })[] = [];
  #feet: Foot[] = [];
  #teleports = 0;

  clear(): void {
    this.path.length = this.plants.length = this.#feet.length = 0;
  }

  record(figure: Figure, newest: Pose, time: number): void {
    if (newest.teleports !== this.#teleports) this.clear();
    this.#teleports = newest.teleports;
    const last = this.path.at(-1);
    if (last && time <= last.time) return;
    const { yaw } = newest;
    this.path.push({ time, position: new Vector3().copy(newest.position), yaw });

    pose.set(newest);
    const size = figure.size * newest.scale;
    this.#feet = figure.feet.map((joint, foot) => {
      const position = pose.frame(joint).position.clone();
      const before = this.#feet[foot];
      if (!before || !last) return { position, plantedAt: undefined };
      const { plantedAt } = before;
      if (plantedAt && plantedAt.distanceTo(position) < LIFTED_DISTANCE * size)
        return { position, plantedAt };
      const slow = position.distanceTo(before.position) < PLANTED_SPEED * size * (time - last.time);
      const low = position.y - newest.position.y < PLANTED_HEIGHT * size;
      if (!slow || !low) return { position, plantedAt: undefined };
      this.plants.push({ time, position, yaw, foot });
      return { position, plantedAt: position };
    });
    for (const marks of [this.path, this.plants]) {
      while (marks[0] && marks[0].time < time - TRAIL_SECONDS) marks.shift();
    }
  }
}
