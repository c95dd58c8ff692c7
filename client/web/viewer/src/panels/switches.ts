import { make } from "../hud/dom.js";

/** What the view draws over the scene. The panels' switches write it. */
export interface Overlays {
  skeleton: boolean;
  hitboxes: boolean;
  rootPath: boolean;
  footPlants: boolean;
  ghost: boolean;
}

export function defaultOverlays(): Overlays {
  return { skeleton: false, hitboxes: false, rootPath: false, footPlants: false, ghost: false };
}

export class Switch {
  readonly element: HTMLLabelElement;
  readonly #box = make("input", "");

  constructor(
    label: string,
    private readonly overlays: Overlays,
    private readonly key: keyof Overlays,
  ) {
    this.#box.type = "checkbox";
    this.#box.onchange = () => (overlays[key] = this.#box.checked);
    this.element = make("label", "pn-switch", this.#box, label);
  }

  update(): void {
    this.#box.checked = this.overlays[this.key];
  }
}
