import type { LayerState } from "@footfall/client";
import { type Box, edgeOf, type Layout, layOut, type Point } from "./graph-layout.js";
import type { GraphNode, MachineGraph } from "./machine-graph.js";

const LONGEST_NAME = 36; // Characters. The whole is shown under the pointer.
const PADDING = 11;
const FONT_SIZE = 11;

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Long names mostly differ at their ends. */
function shorten(name: string): string {
  const letters = Array.from(name);
  if (letters.length <= LONGEST_NAME) return name;
  return `${letters.slice(0, LONGEST_NAME / 2 - 2).join("")}…${letters.slice(-LONGEST_NAME / 2 - 1).join("")}`;
}

function measurer(): (node: GraphNode) => number {
  const context = document.createElement("canvas").getContext("2d")!;
  context.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return ({ name, kind }) =>
    Math.ceil(context.measureText(shorten(name)).width) + PADDING * (kind === "state" ? 2 : 3);
}

/** From the first point to the last, rounding off those between. */
function curve(points: readonly Point[]): string {
  const steps = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2]!;
    const share = index + 3 === points.length ? 1 : 0.5;
    return `Q${point.x} ${point.y} ${point.x + (next.x - point.x) * share} ${point.y + (next.y - point.y) * share}`;
  });
  return `M${points[0]!.x} ${points[0]!.y}${steps.join("")}L${points.at(-1)!.x} ${points.at(-1)!.y}`;
}

function arrowhead(tip: Point, from: Point): SVGElement {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return svg("polygon", {
    points: "0,0 -6,-3 -6,3",
    transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})`,
  });
}

function drawNode(node: GraphNode, { x, y, width, height }: Box): SVGGElement {
  const [right, bottom] = [width / 2, height / 2];
  const shape =
    node.kind === "state"
      ? svg("rect", { class: "shape", x: -right, y: -bottom, width, height, rx: 5 })
      : svg("path", {
          class: "shape",
          d: `M${-right} 0l8 ${-bottom}h${width - 16}l8 ${bottom}l-8 ${bottom}h${16 - width}z`,
        });
  const mark = (name: string, cx: number, cy: number): SVGElement =>
    svg("circle", { class: name, cx, cy, r: 3.5 });
  const element = svg(
    "g",
    { class: `ins-node ${node.kind}${node.outside ? " outside" : ""}`, transform: `translate(${x} ${y})` },
    svg("title", {}, node.name),
    shape,
    svg("text", { y: 4, "font-size": FONT_SIZE }, shorten(node.name)),
  );
  if (node.entry) element.append(mark("entry", 8 - right, -bottom));
  if (node.fromAnyState) element.append(mark("any", 18 - right, -bottom));
  if (node.exits) element.append(mark("exit", right - 8, bottom));
  return element;
}

/** One machine as SVG, with what is playing in it. */
export class GraphDrawing {
  readonly element = svg("g", {});
  readonly layout: Layout;
  readonly #nodes = new Map<GraphNode, SVGGElement>();
  readonly #clock = svg("rect", { class: "ins-clock", height: 2, rx: 1 });
  readonly #route = svg("path", { class: "ins-route", pathLength: 1 });
  readonly #travelled = svg("path", { class: "ins-travelled", pathLength: 1 });
  #current: GraphNode | undefined;
  #next: GraphNode | undefined;

  constructor(
    readonly graph: MachineGraph,
    choose: (node: GraphNode) => void,
  ) {
    this.layout = layOut(graph, measurer());
    for (const { x, y, width, height } of this.layout.frames) {
      this.element.append(
        svg("rect", { class: "ins-frame", x: x - width / 2, y: y - height / 2, width, height, rx: 8 }),
      );
    }
    for (const [{ bothWays }, points] of this.layout.routes) {
      const link = svg(
        "g",
        { class: "ins-link" },
        svg("path", { d: curve(points) }),
        arrowhead(points.at(-1)!, points.at(-2)!),
      );
      if (bothWays) link.append(arrowhead(points[0]!, points[1]!));
      this.element.append(link);
    }
    this.element.append(this.#route, this.#travelled);
    for (const [node, box] of this.layout.boxes) {
      const element = drawNode(node, box);
      element.onclick = () => choose(node);
      this.#nodes.set(node, element);
      this.element.append(element);
    }
    this.element.append(this.#clock);
  }

  /** Returns the box in which things are happening, if it is in this machine. */
  show(live: Readonly<LayerState>, timeShare: number): Box | undefined {
    const current = this.graph.nodeOf(live.state);
    const next = this.graph.nodeOf(live.next);
    if (current !== this.#current || next !== this.#next) {
      this.#mark(false);
      this.#current = current;
      this.#next = next;
      this.#mark(true);
      const route = current && next && current !== next ? curve(this.#routeBetween(current, next)) : "";
      this.#route.setAttribute("d", route);
      this.#travelled.setAttribute("d", route);
    }
    if (next) this.#travelled.setAttribute("stroke-dasharray", `${live.progress} 1`);

    const box = current && this.layout.boxes.get(current);
    this.#clock.setAttribute("width", `${box ? (box.width - 16) * timeShare : 0}`);
    if (box)
      this.#clock.setAttribute(
        "transform",
        `translate(${box.x - box.width / 2 + 8} ${box.y + box.height / 2 - 4.5})`,
      );
    return (next && this.layout.boxes.get(next)) ?? box;
  }

  #mark(on: boolean): void {
    if (this.#current) this.#nodes.get(this.#current)?.classList.toggle("live", on);
    if (this.#next) this.#nodes.get(this.#next)?.classList.toggle("next", on);
  }

  /** Straight, if it goes by Any State or Exit and so has no link. */
  #routeBetween(from: GraphNode, to: GraphNode): Point[] {
    const link = this.graph.linkBetween(from, to);
    const points = link && this.layout.routes.get(link);
    if (points) return link.from === from ? points : [...points].reverse();
    const start = this.layout.boxes.get(from)!;
    const end = this.layout.boxes.get(to)!;
    return [edgeOf(start, end), edgeOf(end, start)];
  }
}
