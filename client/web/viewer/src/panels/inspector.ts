import type { CharacterInfo, Client, Entity, EntityMessage } from "@footfall/client";
import { fetchController, messageOf } from "../game/assets.js";
import { make } from "../hud/dom.js";
import { BlendView } from "./blend-view.js";
import type { Controller } from "./controller.js";
import { EventLog } from "./event-log.js";
import { LayerList } from "./layer-list.js";
import { ParameterList } from "./parameter-list.js";
import { StateGraph } from "./state-graph.js";
import { type Overlays, Switch } from "./switches.js";
import { button, Throttle } from "./widgets.js";

const REDRAWS_PER_SECOND = 24;

function section(title: string, ...content: HTMLElement[]): HTMLElement {
  return Object.assign(
    make("details", "ins-section", make("summary", "", make("h3", "", title)), ...content),
    { open: true },
  );
}

/** The parts that are built for one character. */
class CharacterView {
  readonly element: HTMLElement;
  readonly #layers: LayerList;
  readonly #graphs = new Map<number, StateGraph>();
  readonly #graphSlot = make("div", "ins-graph-slot");
  readonly #blend: BlendView;
  readonly #parameters: ParameterList;

  constructor(
    client: Client,
    character: CharacterInfo,
    private readonly controller: Controller,
    editable: boolean,
  ) {
    this.#layers = new LayerList(character);
    this.#blend = new BlendView(controller);
    this.#parameters = new ParameterList(client, character, controller, editable);
    const playing = [
      section("Layers", this.#layers.element),
      section("States", this.#graphSlot),
      section("Blend", this.#blend.element),
    ];
    const parameters = section("Parameters", this.#parameters.element);
    // With no controls, parameters are the only way to drive it.
    const byHand =
      editable &&
      character.parameters.length > 0 &&
      !character.parameters.some(({ controlled }) => controlled);
    this.#parameters.element.classList.toggle("leading", byHand);
    this.element = make("div", "", ...(byHand ? [parameters, ...playing] : [...playing, parameters]));
  }

  update(entity: Entity, recipe: EntityMessage | undefined): void {
    this.#layers.update(entity);
    this.#parameters.update(entity);
    const layer = this.#layers.selected;
    if (recipe) this.#blend.update(entity, recipe, layer);

    const live = entity.layers[layer];
    const states = this.controller.graphOf(layer);
    if (!live || !states) return;
    const graph = this.#graphs.get(layer) ?? new StateGraph(this.controller, states);
    this.#graphs.set(layer, graph);
    if (!graph.element.parentNode) this.#graphSlot.replaceChildren(graph.element);
    const clip = recipe?.entries.find((entry) => entry.layer === layer)?.clip ?? -1;
    const loops = entity.character.clips[clip]?.loop ?? true;
    graph.update(live, loops ? live.time - Math.floor(live.time) : Math.min(Math.max(live.time, 0), 1));
  }
}

/** What the server's animator is doing for one entity. */
export class Inspector {
  readonly element: HTMLElement;
  readonly #switches: Switch[];
  readonly #body = make("div", "");
  readonly #events: EventLog;
  readonly #throttle = new Throttle(REDRAWS_PER_SECOND);
  #entity: Entity | undefined;
  #view: CharacterView | undefined;

  constructor(
    private readonly client: Client,
    overlays: Overlays,
  ) {
    this.#switches = [
      new Switch("Skeleton", overlays, "skeleton"),
      new Switch("Hitboxes", overlays, "hitboxes"),
      new Switch("Root path", overlays, "rootPath"),
      new Switch("Foot plants", overlays, "footPlants"),
    ];
    this.#events = new EventLog(client);
    const switches = make("div", "ins-switches", ...this.#switches.map(({ element }) => element));
    this.element = make("div", "ins", switches, this.#body, section("Events", this.#events.element));
  }

  /** Call it in every frame, with no entity while it is closed. */
  update(entity: Entity | undefined): void {
    if (entity !== this.#entity) {
      this.#entity = entity;
      this.client.inspect(entity?.id ?? 0);
      this.#events.clear();
      void this.#load(entity);
    }
    if (!entity) return;
    this.#events.update(entity);
    if (!this.#throttle.due) return;
    for (const each of this.#switches) each.update();
    this.#view?.update(entity, this.client.inspected);
  }

  async #load(entity: Entity | undefined): Promise<void> {
    this.#view = undefined;
    this.#body.replaceChildren(
      make("p", "pn-note", entity ? "Fetching its controller…" : "Nobody is in view."),
    );
    if (!entity) return;
    const { client } = this;
    try {
      const controller = await fetchController(client, entity.character);
      if (entity !== this.#entity) return;
      const editable = entity === client.own && client.welcome?.maySetParameters === true;
      this.#view = new CharacterView(client, entity.character, controller, editable);
      this.#body.replaceChildren(this.#view.element);
    } catch (error) {
      if (entity !== this.#entity) return;
      const note = make("p", "pn-note", `Could not read its controller: ${messageOf(error)}`);
      this.#body.replaceChildren(
        note,
        button("Try again", () => void this.#load(entity)),
      );
    }
  }
}
