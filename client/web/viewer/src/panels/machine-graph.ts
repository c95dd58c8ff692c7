// What to draw for one state machine. As in Unity's editor, a machine inside it is one node. Unlike there, Entry,
// Exit and Any State are marks on nodes: as edges they are most of a real controller's tangle.

import {
  type Bundle_Layer,
  type Bundle_Route,
  Bundle_Route_Kind as RouteKind,
} from "../generated/footfall/v1/bundle_pb.js";
import { NONE } from "./controller.js";

export interface GraphNode {
  readonly kind: "state" | "machine";
  readonly index: number;
  readonly name: string;
  /** It lies outside this machine, and a transition leads to it. */
  readonly outside: boolean;
  entry: boolean;
  fromAnyState: boolean;
  exits: boolean;
}

/** All the transitions between two nodes. */
export interface GraphLink {
  readonly from: GraphNode;
  readonly to: GraphNode;
  bothWays: boolean;
}

export class MachineGraph {
  readonly nodes: GraphNode[] = [];
  readonly links: GraphLink[] = [];
  readonly #nodes = new Map<string, GraphNode>();
  readonly #links = new Map<string, GraphLink>();

  constructor(
    private readonly layer: Bundle_Layer,
    readonly machine: number,
  ) {
    const { states, machines, anyState } = layer;
    const own = machines[machine];
    const inside = (node: GraphNode | undefined, mark: "entry" | "fromAnyState"): void => {
      if (node) node[mark] = true;
    };
    // The default state comes first, and so the layout starts from it.
    inside(this.#holder("state", own?.defaultState ?? NONE), "entry");
    states.forEach((_, index) => this.#holder("state", index));
    machines.forEach((_, index) => this.#holder("machine", index));
    for (const route of own?.entries ?? []) inside(this.#holderOf(route), "entry");
    for (const { route } of anyState) inside(route && this.#holderOf(route), "fromAnyState");

    states.forEach((state, index) => {
      const from = this.#holder("state", index);
      for (const { route } of state.transitions)
        if (from && route) this.#add(from, route, state.machine === machine);
    });
    machines.forEach(({ exits, parent }, index) => {
      const from = this.#holder("machine", index);
      if (from) for (const route of exits) this.#add(from, route, parent === machine);
    });
  }

  /** The node that is this state, or else the nearest machine that it lies in. */
  nodeOf(state: number): GraphNode | undefined {
    let node = this.#nodes.get(`state ${state}`);
    for (let at = this.layer.states[state]?.machine ?? NONE; !node && at !== NONE; at = this.#parentOf(at)) {
      node = this.#nodes.get(`machine ${at}`);
    }
    return node;
  }

  linkBetween(a: GraphNode, b: GraphNode): GraphLink | undefined {
    return this.#links.get(`${keyOf(a)} ${keyOf(b)}`) ?? this.#links.get(`${keyOf(b)} ${keyOf(a)}`);
  }

  #parentOf(machine: number): number {
    const parent = this.layer.machines[machine]?.parent ?? NONE;
    return parent < machine ? parent : NONE;
  }

  #node(kind: GraphNode["kind"], index: number, outside: boolean): GraphNode {
    let node = this.#nodes.get(`${kind} ${index}`);
    if (node) return node;
    const machine = index === this.machine ? "Entry" : machineName(this.layer, index);
    const name = kind === "state" ? (this.layer.states[index]?.name ?? "") : machine;
    node = { kind, index, name, outside, entry: false, fromAnyState: false, exits: false };
    this.#nodes.set(keyOf(node), node);
    this.nodes.push(node);
    return node;
  }

  /** The node of this machine that is, or holds, a state or a machine. Undefined for what lies outside. */
  #holder(kind: GraphNode["kind"], index: number): GraphNode | undefined {
    const parent = kind === "state" ? (this.layer.states[index]?.machine ?? NONE) : this.#parentOf(index);
    if (parent === NONE) return undefined;
    return parent === this.machine ? this.#node(kind, index, false) : this.#holder("machine", parent);
  }

  #holderOf({ kind, target }: Bundle_Route): GraphNode | undefined {
    return kind === RouteKind.EXIT
      ? undefined
      : this.#holder(kind === RouteKind.STATE ? "state" : "machine", target);
  }

  /** `direct` unless the route starts deeper inside `from`. */
  #add(from: GraphNode, route: Bundle_Route, direct: boolean): void {
    if (route.kind === RouteKind.EXIT) {
      from.exits ||= direct;
      return;
    }
    const kind = route.kind === RouteKind.STATE ? "state" : "machine";
    const to = this.#holderOf(route) ?? this.#node(kind, route.target, true);
    if (to === from) return;
    const known = this.linkBetween(from, to);
    if (known) {
      known.bothWays ||= known.from !== from;
      return;
    }
    const link = { from, to, bothWays: false };
    this.#links.set(`${keyOf(from)} ${keyOf(to)}`, link);
    this.links.push(link);
  }
}

function keyOf({ kind, index }: GraphNode): string {
  return `${kind} ${index}`;
}

/** Machine 0 is the layer's own, and has its name. */
export function machineName(layer: Bundle_Layer, machine: number): string {
  return machine === 0 ? layer.name : (layer.machines[machine]?.name ?? "");
}
