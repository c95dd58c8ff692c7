import { type Entity, type EntityMessage, RecipeRole } from "@footfall/client";
import { make, setShown, setText } from "../hud/dom.js";
import { BlendPlot, spacesOf } from "./blend-plot.js";
import { BlendNode } from "./blend-tree.js";
import type { Controller } from "./controller.js";
import { label, Meter } from "./widgets.js";

const MAX_CLIPS = 7; // The heaviest. So many fit beside the plot.
const LEAST_WEIGHT = 0.005; // Less would read as 0%.

class ClipRow {
  readonly #name = label("");
  readonly #weight = make("b", "");
  readonly #meter = new Meter();
  readonly element = make("div", "ins-clip", this.#name, this.#weight, this.#meter.element);

  show(name: string, weight: number, leaving: boolean): void {
    setText(this.#name, name);
    this.#name.title = name;
    setText(this.#weight, `${Math.round(weight * 100)}%`);
    this.#meter.set(weight);
    this.element.classList.toggle("leaving", leaving);
  }
}

/** What one layer plays: the blend space of the state that it is in or heading for, and its clips. */
export class BlendView {
  readonly #plot = new BlendPlot();
  readonly #rows = Array.from({ length: MAX_CLIPS }, () => new ClipRow());
  readonly #silent = make("p", "pn-note", "This layer plays no clip.");
  readonly element = make(
    "div",
    "ins-blend",
    this.#plot.element,
    make("div", "ins-clips", this.#silent, ...this.#rows.map(({ element }) => element)),
  );
  readonly #trees = new Map<number, BlendNode>();

  constructor(private readonly controller: Controller) {
    this.element.classList.toggle(
      "clips-only",
      controller.message.motions.every(({ children }) => children.length === 0),
    );
  }

  update(entity: Entity, recipe: EntityMessage, layer: number): void {
    const live = recipe.layers[layer];
    const state = live?.next ?? live?.state ?? -1;
    const role = live?.next === undefined ? RecipeRole.SOURCE : RecipeRole.DESTINATION;
    const entries = recipe.entries
      .filter((entry) => entry.layer === layer && entry.role !== RecipeRole.HELD && entry.clip !== undefined)
      .sort((a, b) => b.weight - a.weight);
    this.#rows.forEach((row, index) => {
      const entry = entries[index];
      setShown(row.element, entry !== undefined && entry.weight >= LEAST_WEIGHT);
      if (entry) row.show(entity.character.clips[entry.clip!]?.name ?? "", entry.weight, entry.role !== role);
    });
    setShown(this.#silent, entries.length === 0);

    const motion = this.controller.motionOf(layer, state);
    const tree = this.#trees.get(motion) ?? new BlendNode(this.controller, motion);
    this.#trees.set(motion, tree);
    const { mirror = false, mirrorParameter = -1 } = this.controller.graphOf(layer)?.states[state] ?? {};
    const mirrored = (recipe.parameters[mirrorParameter] ?? Number(mirror)) !== 0;
    tree.weigh(
      entries.filter((entry) => entry.role === role),
      recipe.parameters,
      mirrored,
    );
    const spaces = spacesOf(tree);
    setShown(this.#plot.element, spaces.length > 0);
    if (spaces.length > 0) this.#plot.draw(spaces, entity.character, recipe.parameters);
  }
}
