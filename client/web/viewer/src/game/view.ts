import type { Client, Entity } from "@footfall/client";
import { Ray, Raycaster, Vector2 } from "three";
import { Figure } from "../figure/figure.js";
import type { Overlays } from "../panels/index.js";
import { Crowd } from "../scene/crowd.js";
import { Effects } from "../scene/effects.js";
import { OverlayPainter } from "../scene/overlays.js";
import type { Scenery } from "../scene/scenery.js";
import type { Stage } from "../scene/stage.js";
import { Trail } from "../scene/trail.js";
import { lineOfFire } from "./aim.js";
import { FollowCamera } from "./follow-camera.js";

/** The clip event on which a weapon fires. */
const SHOT_EVENT = "Shot";

/** Draws the room as the client has it. */
export class View {
  readonly camera: FollowCamera;
  readonly crowd: Crowd;
  readonly #effects: Effects;
  readonly #overlays: OverlayPainter;
  readonly #trail = new Trail();
  #trailed: Entity | undefined;
  #scenery: Scenery | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly client: Client,
    overlays: Overlays,
  ) {
    this.camera = new FollowCamera(stage.camera);
    this.crowd = new Crowd(stage);
    this.#effects = new Effects(stage);
    this.#overlays = new OverlayPainter(stage, overlays);
  }

  get scenery(): Scenery | undefined {
    return this.#scenery;
  }

  useScenery(scenery: Scenery): void {
    this.#scenery?.dispose();
    this.#scenery = scenery;
    this.stage.scene.add(scenery.mesh);
  }

  /** Call it for each snapshot. */
  trace(selected: Entity | undefined, tick: number): void {
    if (selected !== this.#trailed) this.#trail.clear();
    this.#trailed = selected;
    if (selected) this.#trail.record(Figure.of(selected.character), selected.newest, this.#timeOf(tick));
  }

  draw(scenery: Scenery, selected: Entity | undefined, aiming: boolean, seconds: number): void {
    const { stage, camera, client } = this;
    const { own, entities, input } = client;
    const subject = own ?? selected;
    camera.update(subject, input, aiming, scenery, seconds);
    scenery.follow(camera.focus, camera.size);
    stage.begin(camera.focus, camera.size);
    this.crowd.draw(entities.values(), own, camera.inside ? subject : undefined);

    for (const { kind, name, entity } of client.events) {
      const shooter = kind === "clip" && name === SHOT_EVENT ? entities.get(entity) : undefined;
      if (shooter)
        this.#effects.shoot(
          shooter,
          shooter === own ? lineOfFire(own, input, new Ray()) : undefined,
          scenery,
        );
    }
    for (const hit of client.hits) this.#effects.hit(hit);
    this.#effects.draw(entities, seconds);

    if (selected) this.#overlays.draw(selected, this.#trail, scenery, this.#timeOf(client.renderTick));
    if (selected && selected !== subject) this.#overlays.drawRing(selected);
    stage.render();
  }

  /** The entity at a point of the canvas, in CSS pixels. */
  pick(x: number, y: number): Entity | undefined {
    const { camera, viewport } = this.stage;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / viewport.width - 1, 1 - (2 * y) / viewport.height), camera);
    return this.crowd.pick(caster.ray, this.#scenery?.cast(caster.ray, camera.far) ?? 0);
  }

  #timeOf(tick: number): number {
    return tick / (this.client.welcome?.tickRate ?? 1);
  }
}
