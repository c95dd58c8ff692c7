import type { CharacterInfo, Input } from "@footfall/client";
import type { Binding } from "../input/bindings.js";
import type { Controls } from "../input/controls.js";
import { byId, make } from "./dom.js";

const LABELS = { run: "Run", crouch: "Crouch", jump: "Jump", attack: "Attack", aim: "Draw", shoot: "Shoot" };

function chip(key: string, label: string): HTMLElement {
  return make("li", "", make("kbd", "", key), make("bdi", "", label));
}

function axisSlider(name: string, index: number, input: Input): HTMLElement {
  const slider = Object.assign(make("input", ""), { type: "range", min: "-1", max: "1", step: "0.01" });
  slider.valueAsNumber = input.axes[index] ?? 0;
  slider.oninput = () => (input.axes[index] = slider.valueAsNumber);
  return make("li", "", make("label", "", slider, make("bdi", "", name)));
}

/** The keys of the player's character, or the gamepad's buttons, which light up while they are down. */
export class KeyBar {
  readonly #list = byId("keys", HTMLElement);
  #chips = new Map<Binding, HTMLElement>();
  #listed:
    | { bindings: readonly Binding[]; onGamepad: boolean; steers: boolean; character?: CharacterInfo }
    | undefined;

  constructor(
    private readonly controls: Controls,
    private readonly input: Input,
  ) {}

  /** `character` is the player's own. */
  update(character: CharacterInfo | undefined): void {
    const { bindings, onGamepad, steers } = this.controls;
    const listed = this.#listed;
    if (
      listed?.bindings !== bindings ||
      listed.onGamepad !== onGamepad ||
      listed.steers !== steers ||
      listed.character !== character
    ) {
      this.#listed = { bindings, onGamepad, steers, character };
      this.#fill(character, onGamepad);
    }
    for (const [binding, element] of this.#chips)
      element.classList.toggle("down", this.controls.isDown(binding));
  }

  #fill(character: CharacterInfo | undefined, onGamepad: boolean): void {
    this.#chips = new Map(
      this.controls.bindings.map((binding) => [
        binding,
        chip(onGamepad ? binding.pad : binding.key, binding.role ? LABELS[binding.role] : binding.button),
      ]),
    );
    const look = onGamepad ? chip("RS", "Look") : chip("Mouse", "Look");
    if (!character) {
      this.#list.replaceChildren(look, chip("[ ]", "Follow another"));
      return;
    }
    if (!this.controls.steers) {
      this.#list.replaceChildren(look, chip("Wheel", "Zoom"));
      return;
    }
    this.input.axes = character.axes.map((_, i) => this.input.axes[i] ?? 0);
    this.#list.replaceChildren(
      chip(onGamepad ? "LS" : "WASD", "Move"),
      look,
      ...this.#chips.values(),
      chip(onGamepad ? "RB" : "E", "Lock on"),
      ...character.axes.map((name, i) => axisSlider(name, i, this.input)),
    );
  }
}
