import type { Client, Entity } from "@footfall/client";
import { Inspector, NetworkPanel, type Overlays } from "../panels/index.js";
import { byId, nameOf } from "./dom.js";

export type Panel = "inspector" | "network";

/** Holds one panel at a time, beside the view, and knows which entity is selected. */
export class Dock {
  #open: Panel | undefined;
  /** An entity's id, or 0 for the player's own. */
  #selected = 0;
  #listed = false;
  readonly #inspector: Inspector;
  readonly #network: NetworkPanel;
  readonly #chooser = byId("chooser", HTMLSelectElement);

  constructor(
    private readonly client: Client,
    overlays: Overlays,
  ) {
    this.#inspector = new Inspector(client, overlays);
    this.#network = new NetworkPanel(client, overlays);
    byId("inspector", HTMLElement).append(this.#inspector.element);
    byId("network", HTMLElement).append(this.#network.element);
    for (const panel of ["inspector", "network"] as const) {
      byId(`${panel}-button`, HTMLElement).onclick = () => this.toggle(panel);
    }
    byId("dock-close", HTMLElement).onclick = () => this.show(undefined);
    this.#chooser.onchange = () => {
      this.select(Number(this.#chooser.value));
      if (this.#chooser.matches(":hover")) this.#chooser.blur(); // Chosen by mouse: give the keys back.
    };
  }

  get open(): Panel | undefined {
    return this.#open;
  }

  /** If that has gone, the player's own; for a spectator, the first there is. */
  get selected(): Entity | undefined {
    const { entities, own } = this.client;
    return entities.get(this.#selected) ?? own ?? entities.values().next().value;
  }

  select(id: number): void {
    this.#selected = id;
    this.#listed = false;
  }

  /** Selects the next entity, or with -1 the one before. */
  step(by: 1 | -1): void {
    const ids = [...this.client.entities.keys()].sort((first, second) => first - second);
    this.select(ids.at((ids.indexOf(this.selected?.id ?? 0) + by) % ids.length) ?? 0);
  }

  toggle(panel: Panel): void {
    this.show(panel === this.#open ? undefined : panel);
  }

  show(panel: Panel | undefined): void {
    this.#open = panel;
    const dock = byId("dock", HTMLElement);
    dock.hidden = !panel;
    dock.dataset.panel = panel;
    for (const each of ["inspector", "network"]) {
      byId(each, HTMLElement).hidden = each !== panel;
      byId(`${each}-button`, HTMLElement).ariaPressed = String(each === panel);
    }
    if (panel && document.pointerLockElement) document.exitPointerLock();
  }

  update(): void {
    const { appeared, vanished } = this.client;
    if (appeared.length > 0 || vanished.length > 0) this.#listed = false;
    const inspecting = this.#open === "inspector";
    // A list that changed while it was open would move under the pointer.
    if (inspecting && !this.#listed && document.activeElement !== this.#chooser) this.#list();
    this.#inspector.update(inspecting ? this.selected : undefined);
    this.#network.update(this.#open === "network");
  }

  #list(): void {
    this.#listed = true;
    const { entities, own } = this.client;
    const label = (entity: Entity): string => nameOf(entity) + (entity === own ? " (you)" : "");
    this.#chooser.replaceChildren(
      ...[...entities.values()].map((entity) => new Option(label(entity), `${entity.id}`)),
    );
    this.#chooser.value = `${this.selected?.id ?? 0}`;
  }
}
