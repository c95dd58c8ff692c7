import type { Client } from "@footfall/client";
import type { LockOn } from "../game/lock-on.js";
import type { View } from "../game/view.js";
import type { Role } from "../input/bindings.js";
import type { Controls } from "../input/controls.js";
import type { Scenery } from "../scene/scenery.js";
import type { Stage } from "../scene/stage.js";
import { byId, nameOf, setShown, setText } from "./dom.js";
import { Feed } from "./feed.js";
import { KeyBar } from "./key-bar.js";
import { NameTags } from "./name-tags.js";
import { pin } from "./pin.js";

/** All that is written over the view. */
export class Hud {
  readonly feed = new Feed();
  readonly #keys: KeyBar;
  readonly #tags: NameTags;
  readonly #room = byId("room", HTMLElement);
  readonly #player = byId("player", HTMLElement);
  readonly #hint = byId("hint", HTMLElement);
  readonly #crosshair = byId("crosshair", HTMLElement);
  readonly #lock = byId("lock", HTMLElement);
  readonly #flash = byId("flash", HTMLElement);

  constructor(
    private readonly stage: Stage,
    private readonly client: Client,
    private readonly controls: Controls,
  ) {
    this.#keys = new KeyBar(controls, client.input);
    this.#tags = new NameTags(stage);
    document.addEventListener("pointerlockchange", () => this.#showHint());
    this.#showHint();
  }

  update(view: View, scenery: Scenery, lockOn: LockOn): void {
    const { own, welcome } = this.client;
    setText(this.#room, welcome?.room ?? "");
    setText(this.#player, own ? nameOf(own) : "Spectating");
    this.#keys.update(own?.character);
    this.#tags.update(view.crowd.shown, own, scenery);
    const aiming = view.camera.aiming === 1;
    setShown(this.#crosshair, aiming);
    setShown(this.#hint, !this.controls.onGamepad);
    pin(this.#lock, lockOn.target && !aiming ? lockOn.point : undefined, this.stage);
    this.#showHits();
  }

  #showHint(): void {
    const has = (wanted: Role): boolean => this.controls.bindings.some(({ role }) => role === wanted);
    const clicks = (["attack", "shoot"] as const).filter(has).join(" or ");
    const captured = [
      clicks && `Click to ${clicks}`,
      has("aim") && "Right button to aim",
      "Esc frees the mouse",
    ];
    const hint = document.pointerLockElement
      ? captured.filter(Boolean).join(" · ")
      : "Click the view to play with the mouse, or a character to inspect it";
    setText(this.#hint, hint);
  }

  #showHits(): void {
    const { hits, entities, own } = this.client;
    for (const hit of hits) {
      const [victim, attacker] = [entities.get(hit.victim), entities.get(hit.attacker)];
      if (!victim) continue;
      this.feed.hit(hit, victim, attacker, own);
      if (victim === own) this.#flash.animate({ opacity: [1, 0] }, 500);
      if (own && attacker === own)
        this.#crosshair.animate([{ color: "#ff3b3b", scale: 1.5, offset: 0 }], 350);
    }
  }
}
