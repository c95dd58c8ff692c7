import type { Entity } from "@footfall/client";
import { Box3, MathUtils, type PerspectiveCamera, Ray, Vector3 } from "three";
import { Figure } from "../figure/figure.js";
import { WorldPose } from "../figure/world-pose.js";
import type { Scenery } from "../scene/scenery.js";
import { directionOf, type Gaze, rightOf, shoulderOf } from "./aim.js";

// Metres, behind a person.
const FOLLOWING_DISTANCE = 4.6;
const AIMING_DISTANCE = 2.3;
/** Kept from walls. It is more than the near plane's corners reach. */
const CLEARANCE = 0.2;
const INSIDE_DISTANCE = 0.45;

/** Radians by which the following view looks down, so that a level gaze shows the feet. */
const TILT = 0.24;
const FOLLOWING_FOV = 48;
const AIMING_FOV = 40;
const MIN_ZOOM = 0.35;
const MAX_ZOOM = 8;

/** Along the view's right and up: its middle, and its corners. */
const FEELERS = [
  [0, 0],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
] as const;

const pose = new WorldPose();
const bounds = new Box3();
const ray = new Ray();
const ahead = new Vector3();
const right = new Vector3();
const up = new Vector3();
const middle = new Vector3();

/** Circles an entity. When that aims, the camera moves on to its line of fire, so the crosshair is exact. */
export class FollowCamera {
  /** The point that it circles. */
  readonly focus = new Vector3(0, 1.4, 0);
  /** Of what it follows: 1 for a person. */
  size = 1;
  /** 0 while following, and 1 on the line of fire. */
  aiming = 0;
  #zoom = 1;
  #distance = FOLLOWING_DISTANCE;
  #subject: Entity | undefined;
  /** From the root to the middle of the body, at the height of the shoulders. It trails the pose. */
  readonly #offset = new Vector3();
  #shoulderHeight = 0;

  constructor(private readonly camera: PerspectiveCamera) {}

  /** A wall has pushed it into what it follows. */
  get inside(): boolean {
    return this.#distance < INSIDE_DISTANCE * this.size;
  }

  zoomBy(factor: number): void {
    this.#zoom = MathUtils.clamp(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM);
  }

  update(subject: Entity | undefined, gaze: Gaze, aim: boolean, scenery: Scenery, seconds: number): void {
    this.aiming = MathUtils.clamp(this.aiming + (aim ? seconds : -seconds) / 0.25, 0, 1);
    const blend = MathUtils.smoothstep(this.aiming, 0, 1);
    rightOf(gaze.look, right);
    directionOf(gaze.look, Math.max(gaze.pitch - TILT * (1 - blend), -1.5), ahead);
    up.crossVectors(right, ahead);
    const isNew = subject !== undefined && subject !== this.#subject;
    if (subject) this.#follow(subject, blend, scenery, seconds);

    // It gives way to a wall at once, and comes back gently.
    const wanted = this.size * MathUtils.lerp(FOLLOWING_DISTANCE * this.#zoom, AIMING_DISTANCE, blend);
    this.#distance = this.#room(isNew ? wanted : MathUtils.damp(this.#distance, wanted, 9, seconds), scenery);

    const { camera } = this;
    camera.fov = MathUtils.lerp(FOLLOWING_FOV, AIMING_FOV, blend) * (camera.aspect < 1 ? 1.25 : 1);
    camera.position.copy(this.focus).addScaledVector(ahead, -this.#distance);
    camera.lookAt(middle.copy(this.focus).add(ahead));
  }

  #follow(subject: Entity, blend: number, scenery: Scenery, seconds: number): void {
    const figure = Figure.of(subject.character);
    this.size = Math.max(figure.size * subject.scale, 1e-3);
    const share = subject === this.#subject ? 1 - Math.exp(-5 * seconds) : 1;
    this.#subject = subject;

    // A clip may carry the body far from its root. Less than that is only the swing of its limbs.
    figure.bounds(pose.set(subject), bounds).getCenter(middle).sub(subject.position).setY(0);
    middle.setLength(Math.max(middle.length() - 0.5 * this.size, 0));
    middle.y = MathUtils.lerp(bounds.min.y, bounds.max.y, 0.68) - subject.position.y;
    this.#offset.lerp(middle, share);
    const shoulder = shoulderOf(subject);
    this.#shoulderHeight = MathUtils.lerp(this.#shoulderHeight, shoulder.up, Math.min(3 * share, 1));

    // The focus is reached from within the capsule, which no wall enters.
    ray.origin.copy(subject.position).y += 0.5 * Math.max(this.#offset.y, CLEARANCE * this.size);
    middle.copy(right).multiplyScalar(shoulder.right).setY(this.#shoulderHeight);
    this.focus.lerpVectors(this.#offset, middle, blend).add(subject.position);
    const reach = ray.direction.subVectors(this.focus, ray.origin).length();
    ray.direction.normalize();
    const margin = 0.5 * CLEARANCE * this.size;
    ray.at(Math.max(scenery.cast(ray, reach + margin) - margin, 0), this.focus);
  }

  /** How far back from the focus the camera fits, up to `distance`. */
  #room(distance: number, scenery: Scenery): number {
    const clearance = CLEARANCE * this.size;
    let share = 1;
    ray.origin.copy(this.focus);
    for (const [x, y] of FEELERS) {
      ray.direction.copy(ahead).multiplyScalar(-(distance + clearance));
      ray.direction.addScaledVector(right, x * clearance).addScaledVector(up, y * clearance);
      const length = ray.direction.length();
      ray.direction.divideScalar(length);
      share = Math.min(share, scenery.cast(ray, length) / length);
    }
    return Math.max(share * (distance + clearance) - clearance, 0);
  }
}
