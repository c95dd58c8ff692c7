import type { AnimatorEvent, Client, Entity, Hit } from "@footfall/client";
import { make, nameOf } from "../hud/dom.js";
import { fixed, label } from "./widgets.js";

const MAX_LINES = 60;

function detailOf({ kind, layer, subject, weight, payload }: AnimatorEvent, { character }: Entity): string {
  if (kind !== "clip") return character.layers[layer]?.name ?? "";
  const carried = [
    payload?.stringValue,
    payload?.objectName,
    payload?.intValue,
    Number(payload?.floatValue.toPrecision(6)),
  ];
  return [...carried.filter(Boolean), `${character.clips[subject]?.name ?? ""} ${fixed(weight)}`].join(" · ");
}

/** One entity's latest events and hits, the newest on top. */
export class EventLog {
  readonly element = make("div", "ins-events");

  constructor(private readonly client: Client) {}

  clear(): void {
    this.element.replaceChildren();
  }

  /** Call it in every frame, since each event is given once. */
  update(entity: Entity): void {
    for (const event of this.client.events) {
      if (event.entity === entity.id) this.#add(event.tick, event.kind, event.name, detailOf(event, entity));
    }
    for (const hit of this.client.hits) {
      if (hit.victim === entity.id || hit.attacker === entity.id) this.#addHit(hit, entity);
    }
  }

  #addHit({ tick, victim, attacker, hitbox, cause, blocked }: Hit, entity: Entity): void {
    const { entities } = this.client;
    const other = entities.get(victim === entity.id ? attacker : victim);
    const limb = entities.get(victim)?.character.hitboxes[hitbox]?.name;
    const whom = other && `${victim === entity.id ? "by" : "on"} ${nameOf(other)}`;
    this.#add(tick, "hit", cause, [limb, whom, blocked && "blocked"].filter(Boolean).join(" · "));
  }

  #add(tick: number, kind: string, name: string, detail: string): void {
    this.element.prepend(
      make("div", "", make("b", "", `${tick}`), make("i", kind, kind), label(name), label(detail)),
    );
    if (this.element.childElementCount > MAX_LINES) this.element.lastChild?.remove();
  }
}
