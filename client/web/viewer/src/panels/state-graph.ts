import type { LayerState } from "@footfall/client";
import {
  type Bundle_Layer,
  Bundle_Route_Kind as RouteKind,
  type Bundle_Transition,
} from "../generated/footfall/v1/bundle_pb.js";
import { make } from "../hud/dom.js";
import { type Controller, NONE } from "./controller.js";
import { GraphDrawing } from "./graph-drawing.js";
import { GraphWindow } from "./graph-window.js";
import { type GraphNode, MachineGraph, machineName } from "./machine-graph.js";
import { button, label } from "./widgets.js";

/** One layer's state machines: that in which the live state lies, or any that the user opens. */
export class StateGraph {
  readonly element: HTMLElement;
  readonly #window = new GraphWindow(() => (this.#mode = "free"));
  readonly #path = make("nav", "ins-path");
  readonly #ways = make("div", "ins-ways");
  readonly #follow = button("Follow", () => this.#resume());
  readonly #drawings = new Map<number, GraphDrawing>();

  #mode: "follow" | "whole" | "free" = "follow";
  #drawing: GraphDrawing | undefined;
  /** The state whose transitions are listed, and the one that the user has clicked on. */
  #listed = NaN;
  #chosen: number | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly layer: Bundle_Layer,
  ) {
    const enlarge = button("Enlarge", () => {
      enlarge.textContent = this.element.classList.toggle("large") ? "Shrink" : "Enlarge";
      if (this.#mode === "free") this.#mode = "whole";
    });
    this.#follow.title = "Keep the live state in sight";
    const key = (name: string, text: string): HTMLElement => make("span", name, text);
    const legend = make(
      "div",
      "ins-legend",
      key("entry", "Entry"),
      key("any", "From Any State"),
      key("exit", "Exit"),
    );
    legend.title = "Drag to pan. Pinch, or hold Ctrl and turn the wheel, to zoom.";
    const tools = make(
      "div",
      "ins-tools",
      this.#path,
      this.#follow,
      button("Fit", () => (this.#mode = "whole")),
      enlarge,
    );
    this.element = make("div", "ins-states", tools, this.#window.element, legend, this.#ways);
  }

  /** `timeShare` is how far through its cycle the live state is. */
  update(live: Readonly<LayerState>, timeShare: number): void {
    const following = this.#mode === "follow";
    const before = this.#drawing;
    const drawing = following || !before ? this.#open(this.layer.states[live.state]?.machine ?? 0) : before;
    const focus = drawing.show(live, timeShare);
    if (this.#mode !== "free")
      this.#window.frame(drawing.layout, following ? focus : undefined, following && drawing === before);
    this.#follow.ariaPressed = String(following);
    this.#list(this.#chosen ?? live.state);
  }

  #resume(): void {
    this.#mode = "follow";
    this.#chosen = undefined;
  }

  #choose({ kind, index }: GraphNode): void {
    if (kind === "machine") {
      this.#visit(index);
      return;
    }
    this.#chosen = index;
    if (this.#mode === "follow") this.#mode = "free";
  }

  #visit(machine: number): void {
    this.#mode = "whole";
    this.#open(machine);
  }

  #open(machine: number): GraphDrawing {
    if (this.#drawing?.graph.machine === machine) return this.#drawing;
    const { layer } = this;
    const drawing =
      this.#drawings.get(machine) ??
      new GraphDrawing(new MachineGraph(layer, machine), (node) => this.#choose(node));
    this.#drawings.set(machine, drawing);
    this.#window.content = drawing.element;
    this.#path.replaceChildren();
    for (let at = machine; at !== NONE; at = layer.machines[at]?.parent ?? NONE) {
      this.#path.prepend(button(machineName(layer, at), this.#visit.bind(this, at)));
    }
    return (this.#drawing = drawing);
  }

  /** The ways out of a state, and those into it from Any State. */
  #list(index: number): void {
    if (index === this.#listed) return;
    this.#listed = index;
    const { states, anyState } = this.layer;
    const state = states[index];
    const arrives = ({ route }: Bundle_Transition): boolean =>
      route?.kind === RouteKind.STATE && route.target === index;
    const rows = [
      ...(state?.transitions ?? []).map((transition) => this.#row(state?.name ?? "", transition)),
      ...anyState.filter(arrives).map((transition) => this.#row("Any State", transition)),
    ];
    this.#ways.replaceChildren(
      ...(rows.length > 0 ? rows : [make("p", "pn-note", "It has no transitions of its own.")]),
    );
  }

  #row(from: string, transition: Bundle_Transition): HTMLElement {
    const { kind, target = NONE } = transition.route ?? {};
    const inside =
      kind === RouteKind.STATE ? this.layer.states[target]?.name : machineName(this.layer, target);
    const to = kind === RouteKind.EXIT ? "Exit" : (inside ?? "");
    return make("div", "", label(`${from} → ${to}`), label(this.controller.describe(transition)));
  }
}
