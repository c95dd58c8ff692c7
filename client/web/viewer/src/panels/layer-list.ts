import type { CharacterInfo, Entity } from "@footfall/client";
import { make, setText } from "../hud/dom.js";
import { fixed, label, Meter } from "./widgets.js";

/** Each layer with its weight, its state and any transition. The user picks the one to look into. */
export class LayerList {
  readonly element = make("div", "ins-layers");
  selected = 0;
  readonly #rows;

  constructor(character: CharacterInfo) {
    this.#rows = character.layers.map(({ name }, index) => {
      const state = make("span", "pn-name ins-live");
      const weight = make("b", "");
      const meter = new Meter();
      const element = make("button", "ins-layer", label(name), state, meter.element, weight);
      element.onclick = () => (this.selected = index);
      meter.element.title = weight.title = "Weight";
      this.element.append(element);
      return { element, state, weight, meter };
    });
  }

  update({ layers, character }: Entity): void {
    this.#rows.forEach((row, index) => {
      const { state, next, progress, weight } = layers[index]!;
      const { states } = character.layers[index]!;
      const onward = next < 0 ? "" : ` → ${states[next] ?? ""} ${Math.round(progress * 100)}%`;
      setText(row.state, (states[state] ?? "no states") + onward);
      setText(row.weight, fixed(weight));
      row.meter.set(weight);
      row.element.ariaPressed = String(index === this.selected);
    });
  }
}
