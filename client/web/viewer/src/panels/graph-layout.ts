import { Graph, layout } from "@dagrejs/dagre";
import type { GraphLink, GraphNode, MachineGraph } from "./machine-graph.js";

export const NODE_HEIGHT = 24;
const GAP = 12;
const ASPECT = 1.5; // Of the panel's window on the graph.
const MAX_ROUTED_LINKS = 300; // Routing more would hold the page up for seconds. The rest are drawn straight.
const LONGEST_RANK = 12; // Nodes that hang off one hub, before they are spread over several ranks.

export interface Point {
  x: number;
  y: number;
}

/** By its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Map<GraphNode, Box>;
  routes: Map<GraphLink, Point[]>;
}

type Group = Pick<MachineGraph, "nodes" | "links">;

function connectedGroups({ nodes, links }: Group): Group[] {
  const groups = new Map<GraphNode, Group>(nodes.map((node) => [node, { nodes: [node], links: [] }]));
  for (const { from, to } of links) {
    const kept = groups.get(from)!;
    const merged = groups.get(to)!;
    if (kept === merged) continue;
    kept.nodes.push(...merged.nodes);
    for (const node of merged.nodes) groups.set(node, kept);
  }
  for (const link of links) groups.get(link.from)!.links.push(link);
  return [...new Set(groups.values())];
}

/** Counts one more for `node`, and returns how many came before. */
function tally(counts: Map<GraphNode, number>, node: GraphNode): number {
  const count = counts.get(node) ?? 0;
  counts.set(node, count + 1);
  return count;
}

function ranked({ nodes, links }: Group, widthOf: (node: GraphNode) => number, rankdir: "LR" | "TB"): Layout {
  const boxes = new Map(
    nodes.map((node) => [
      node,
      { x: widthOf(node) / 2, y: NODE_HEIGHT / 2, width: widthOf(node), height: NODE_HEIGHT },
    ]),
  );
  if (links.length === 0) return { width: widthOf(nodes[0]!), height: NODE_HEIGHT, boxes, routes: new Map() };

  const size = { rankdir, nodesep: GAP, edgesep: 5, ranksep: 24, width: 0, height: 0 };
  const graph = new Graph().setGraph(size);
  const ids = new Map(nodes.map((node, index) => [node, `${index}`]));
  for (const [node, box] of boxes) graph.setNode(ids.get(node)!, box);
  const routes = new Map<GraphLink, { points: Point[] }>();
  const leaving = new Map<GraphNode, number>();
  const arriving = new Map<GraphNode, number>();
  for (const link of links) {
    const earlier = Math.max(tally(leaving, link.from), tally(arriving, link.to));
    const edge = { points: [], minlen: 1 + (Math.floor(earlier / LONGEST_RANK) % 4) };
    graph.setEdge(ids.get(link.from)!, ids.get(link.to)!, edge);
    routes.set(link, edge);
  }
  layout(graph);
  return {
    width: size.width,
    height: size.height,
    boxes,
    routes: new Map([...routes].map(([link, { points }]) => [link, points])),
  };
}

/** Where a line from the centre of `box` to `toward` leaves it. */
export function edgeOf(box: Box, toward: Point): Point {
  const x = toward.x - box.x;
  const y = toward.y - box.y;
  const share = Math.min(box.width / 2 / Math.abs(x), box.height / 2 / Math.abs(y), 1);
  return { x: box.x + x * share, y: box.y + y * share };
}

/** Ranks each connected part, down or across as fits better, and packs the parts in rows. */
export function layOut(graph: Group, widthOf: (node: GraphNode) => number): Layout {
  const bulk = ({ width, height }: Layout): number => Math.max(width / ASPECT, height);
  const parts = connectedGroups({ nodes: graph.nodes, links: graph.links.slice(0, MAX_ROUTED_LINKS) })
    .map((group) => [ranked(group, widthOf, "LR"), ranked(group, widthOf, "TB")] as const)
    .map(([across, down]) => (bulk(across) <= bulk(down) ? across : down))
    .sort((a, b) => b.height - a.height);

  const area = parts.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const rowWidth = parts.reduce((most, { width }) => Math.max(most, width), Math.sqrt(area * ASPECT) * 1.15);
  const whole: Layout = { width: 0, height: 0, boxes: new Map(), routes: new Map() };
  const at = { x: 0, y: 0 };
  const moved = <Shape extends Point>(shape: Shape): Shape => ({
    ...shape,
    x: shape.x + at.x,
    y: shape.y + at.y,
  });
  for (const part of parts) {
    if (at.x + part.width > rowWidth) Object.assign(at, { x: 0, y: whole.height + GAP });
    for (const [node, box] of part.boxes) whole.boxes.set(node, moved(box));
    for (const [link, points] of part.routes) whole.routes.set(link, points.map(moved));
    whole.width = Math.max(whole.width, at.x + part.width);
    whole.height = Math.max(whole.height, at.y + part.height);
    at.x += part.width + GAP;
  }
  for (const link of graph.links.slice(MAX_ROUTED_LINKS)) {
    const from = whole.boxes.get(link.from)!;
    const to = whole.boxes.get(link.to)!;
    whole.routes.set(link, [edgeOf(from, to), edgeOf(to, from)]);
  }
  return whole;
}
