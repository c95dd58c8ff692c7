import type { Entity, Hit } from "@footfall/client";
import { Color, Ray, Vector3 } from "three";
import { Figure } from "../figure/figure.js";
import { makeShape, placePart } from "../figure/part.js";
import { tipOf } from "../figure/props.js";
import { WorldPose } from "../figure/world-pose.js";
import type { Scenery } from "./scenery.js";
import type { Stage } from "./stage.js";

const WOUND = new Color("#ff2b2b");
const BLOCK = new Color("#7fd8ff");
const FIRE = new Color("#ffe9a8");

// Seconds.
const WOUND_LIFE = 0.9;
const SPARK_LIFE = 0.3;
const TRACER_LIFE = 0.22;
/** A slow frame counts as no more than this, so that every effect is seen. */
const LONGEST_STEP = 0.1;

/** Of each kind. A tab that comes back from the background may bring any number at once. */
const MAX_EFFECTS = 64;
/** Metres. */
const TRACER_RANGE = 100;
const SPARKS = Array.from({ length: 9 }, () => new Vector3().randomDirection());

const pose = new WorldPose();
const shape = makeShape();
const barrel = new Ray();
const from = new Vector3();
const to = new Vector3();

interface Wound {
  hit: Hit;
  point: Vector3;
  age: number;
}

interface Tracer {
  shooter: number;
  from: Vector3;
  to: Vector3;
  size: number;
  age: number;
}

function keep<Effect extends { age: number }>(effects: Effect[], effect: Effect): void {
  if (effects.push(effect) > MAX_EFFECTS) effects.shift();
}

function grow(effects: { age: number }[], seconds: number, life: number): void {
  for (const effect of effects) effect.age += Math.min(seconds, LONGEST_STEP);
  while (effects[0] && effects[0].age >= life) effects.shift();
}

/** Tracers, sparks, and the glow of a limb that was hit. */
export class Effects {
  readonly #wounds: Wound[] = [];
  readonly #tracers: Tracer[] = [];

  constructor(private readonly stage: Stage) {}

  /** Only a player's own line of fire is known. Others' shots follow the barrel, unless they hit. */
  shoot(shooter: Entity, line: Ray | undefined, scenery: Scenery): void {
    const figure = Figure.of(shooter.character);
    const tip = tipOf(figure.prop(0, shooter));
    if (!tip) return;
    placePart(tip, pose.set(shooter), shape);
    barrel.origin.copy(shape.to);
    barrel.direction.subVectors(shape.to, shape.from).normalize();
    const ray = line ?? barrel;
    const end = ray.at(scenery.cast(ray, TRACER_RANGE), new Vector3());
    const size = figure.size * shooter.scale;
    keep(this.#tracers, { shooter: shooter.id, from: shape.to.clone(), to: end, size, age: 0 });
  }

  hit(hit: Hit): void {
    keep(this.#wounds, { hit: { ...hit }, point: new Vector3().copy(hit.point), age: 0 });
    for (const tracer of this.#tracers) if (tracer.shooter === hit.attacker) tracer.to.copy(hit.point);
  }

  draw(entities: ReadonlyMap<number, Entity>, seconds: number): void {
    for (const wound of this.#wounds) {
      const victim = entities.get(wound.hit.victim);
      if (victim) this.#drawWound(wound, victim);
    }
    for (const tracer of this.#tracers) this.#drawTracer(tracer);
    grow(this.#wounds, seconds, WOUND_LIFE);
    grow(this.#tracers, seconds, TRACER_LIFE);
  }

  #drawWound({ hit, point, age }: Wound, victim: Entity): void {
    const figure = Figure.of(victim.character);
    const limb = figure.hitboxes[hit.hitbox];
    const strength = 1 - (age / WOUND_LIFE) ** 2;
    const colour = hit.blocked ? BLOCK : WOUND;
    if (limb) {
      this.stage.marks.add(placePart(limb, pose.set(victim), shape, 1.12), colour, 0.85 * strength);
      // A mesh may be stouter than its hitboxes.
      this.stage.xray.add(placePart(limb, pose, shape), colour, 0.35 * strength);
    }
    this.#drawSparks(point, figure.size * victim.scale, age / SPARK_LIFE);
  }

  #drawTracer(tracer: Tracer): void {
    const { size, age } = tracer;
    const progress = age / TRACER_LIFE;
    from.lerpVectors(tracer.from, tracer.to, progress ** 2);
    this.stage.marks.addRod(from, tracer.to, 0.011 * size, FIRE, 1 - progress);
    this.#drawSparks(tracer.from, 0.5 * size, 2 * progress);
    this.#drawSparks(tracer.to, 0.7 * size, progress);
  }

  #drawSparks(centre: Vector3, size: number, progress: number): void {
    if (progress >= 1) return;
    for (const direction of SPARKS) {
      from.copy(centre).addScaledVector(direction, size * (0.03 + 0.35 * progress));
      to.copy(centre).addScaledVector(direction, size * (0.16 + 0.28 * progress));
      this.stage.marks.addRod(from, to, 0.008 * size, FIRE, 1 - progress);
    }
  }
}
