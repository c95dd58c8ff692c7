import type { Entity, Hit } from "@footfall/client";
import { byId, make, nameOf } from "./dom.js";

const MAX_LINES = 4;
const LINE_MILLISECONDS = 6000;

/** `LeftUpperArm` as `left upper arm`. */
function inWords(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
}

/** A few passing lines: who hit whom, and where, and other news. */
export class Feed {
  readonly #list = byId("feed", HTMLElement);

  say(text: string): void {
    this.#add(make("li", "news", text), 2 * LINE_MILLISECONDS);
  }

  hit(
    { hitbox, cause, blocked }: Hit,
    victim: Entity,
    attacker: Entity | undefined,
    own: Entity | undefined,
  ): void {
    const who = (entity: Entity): HTMLElement =>
      make("bdi", entity === own ? "who own" : "who", nameOf(entity));
    const line = make(
      "li",
      "hit",
      make("bdi", "cause", blocked ? `${cause}, blocked` : cause),
      " ",
      who(victim),
    );
    if (attacker) line.prepend(who(attacker), " ");
    const limb = victim.character.hitboxes[hitbox];
    if (limb) line.append(" ", make("bdi", "limb", inWords(limb.name)));
    this.#add(line, LINE_MILLISECONDS);
  }

  #add(line: HTMLElement, milliseconds: number): void {
    this.#list.append(line);
    if (this.#list.childElementCount > MAX_LINES)
      (this.#list.querySelector(".hit") ?? this.#list.firstChild)?.remove();
    setTimeout(() => line.remove(), milliseconds);
  }
}
