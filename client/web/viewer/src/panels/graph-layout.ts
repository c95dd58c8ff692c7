import { Graph, layout } from "@dagrejs/dagre";
import type { GraphLink, GraphNode, MachineGraph } from "./machine-graph.js";

export const NODE_HEIGHT = 24;
const GAP = 12;
const ASPECT = 1.5; // Of the panel's window on the graph.
const MAX_ROUTED_LINKS = 300; // Routing more would hold the page up for seconds. The rest are drawn straight.
const LEAST_BUNCH = 8; // Fewer states off one hub are as clear with an edge each.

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
  /** Each surrounds nodes whose links all follow the one route that reaches it. */
  frames: Box[];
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

/** The nodes in bunches: many that hang off one hub in the same way are one, and any other is alone. */
function bunches({ nodes, links }: Group): GraphNode[][] {
  const degrees = new Map<GraphNode, number>();
  for (const { from, to } of links)
    for (const end of [from, to]) degrees.set(end, (degrees.get(end) ?? 0) + 1);
  const alike = new Map<string, GraphNode[]>();
  for (const { from, to, bothWays } of links) {
    const [leaf, hub] = degrees.get(from) === 1 ? [from, to] : [to, from];
    const key = `${hub.kind} ${hub.index} ${bothWays ? "both" : leaf === from ? "in" : "out"}`;
    if (degrees.get(leaf) === 1) alike.set(key, [...(alike.get(key) ?? []), leaf]);
  }
  const large = [...alike.values()].filter(({ length }) => length >= LEAST_BUNCH);
  const bunched = new Set(large.flat());
  return [...nodes.filter((node) => !bunched.has(node)).map((node) => [node]), ...large];
}

/** A bunch as a grid, in a frame if it has more than one node. `cells` are relative to its top left. */
function gridOf(bunch: GraphNode[], widthOf: (node: GraphNode) => number): { box: Box; cells: Box[] } {
  const width = Math.max(...bunch.map(widthOf));
  const [across, down] = [width + GAP, NODE_HEIGHT + GAP];
  const columns = Math.min(Math.ceil(Math.sqrt((bunch.length * down) / across)), bunch.length);
  const inset = bunch.length > 1 ? GAP : 0;
  const cells = bunch.map((_, i) => ({
    x: inset + (i % columns) * across + width / 2,
    y: inset + Math.floor(i / columns) * down + NODE_HEIGHT / 2,
    width,
    height: NODE_HEIGHT,
  }));
  const size = {
    width: columns * across - GAP + 2 * inset,
    height: Math.ceil(bunch.length / columns) * down - GAP + 2 * inset,
  };
  return { box: { x: size.width / 2, y: size.height / 2, ...size }, cells };
}

function ranked(group: Group, widthOf: (node: GraphNode) => number, rankdir: "LR" | "TB"): Layout {
  const grids = bunches(group).map((nodes) => ({ nodes, ...gridOf(nodes, widthOf) }));
  const size = {
    rankdir,
    nodesep: GAP,
    edgesep: 5,
    ranksep: 24,
    width: grids[0]!.box.width,
    height: grids[0]!.box.height,
  };
  const graph = new Graph().setGraph(size);
  const ids = new Map(grids.flatMap(({ nodes }, id) => nodes.map((node) => [node, id] as const)));
  grids.forEach(({ box }, id) => graph.setNode(`${id}`, box));
  // A bunch's links share one edge.
  const edges = new Map<string, { points: Point[]; from: number }>();
  const pairOf = ({ from, to }: GraphLink): string => [ids.get(from), ids.get(to)].sort().join();
  for (const link of group.links) {
    if (edges.has(pairOf(link))) continue;
    const edge = { points: [], from: ids.get(link.from)! };
    graph.setEdge(`${edge.from}`, `${ids.get(link.to)!}`, edge);
    edges.set(pairOf(link), edge);
  }
  if (edges.size > 0) layout(graph); // It writes into the boxes, the edges and the size.

  const result: Layout = {
    width: size.width,
    height: size.height,
    boxes: new Map(),
    frames: [],
    routes: new Map(),
  };
  for (const { nodes, box, cells } of grids) {
    const [left, top] = [box.x - box.width / 2, box.y - box.height / 2];
    cells.forEach((cell, i) => result.boxes.set(nodes[i]!, { ...cell, x: left + cell.x, y: top + cell.y }));
    if (nodes.length > 1) result.frames.push(box);
  }
  for (const link of group.links) {
    const { points, from } = edges.get(pairOf(link))!;
    result.routes.set(link, from === ids.get(link.from) ? points : [...points].reverse());
  }
  return result;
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
  const whole: Layout = { width: 0, height: 0, boxes: new Map(), frames: [], routes: new Map() };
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
    whole.frames.push(...part.frames.map(moved));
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
