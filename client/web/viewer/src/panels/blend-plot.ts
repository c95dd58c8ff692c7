import type { CharacterInfo } from "@footfall/client";
import { Bundle_Motion_Kind as MotionKind } from "../generated/footfall/v1/bundle_pb.js";
import type { BlendNode } from "./blend-tree.js";
import { fixed, Surface } from "./widgets.js";

const MAX_SPACES = 3;
const LINE_HEIGHT = 52; // Pixels, for a space of one dimension.
const CAPTION = 18;
const INSET = 16;
const HALO = 13; // The radius for a weight of 1.

/** The blend spaces on the way down to the heaviest clip. A direct tree has no space. */
export function spacesOf(root: BlendNode): BlendNode[] {
  const spaces: BlendNode[] = [];
  for (let node = root; node.children.length > 0;) {
    if (node.motion?.kind !== MotionKind.DIRECT) spaces.push(node);
    node = node.children.reduce((heaviest, child) => (child.weight > heaviest.weight ? child : heaviest));
  }
  return spaces.slice(0, MAX_SPACES);
}

/** Maps the range of `values` onto pixels, and keeps what lies outside it at the ends. */
function axis(values: readonly number[], from: number, to: number): (value: number) => number {
  const low = Math.min(...values);
  const span = Math.max(...values) - low;
  return (value) => from + (to - from) * (span > 0 ? Math.min(Math.max((value - low) / span, 0), 1) : 0.5);
}

/** Blend spaces, one under another: each child with a halo for its weight, and the sample point. */
export class BlendPlot {
  readonly #surface = new Surface("ins-plot");
  readonly element = this.#surface.element;

  draw(spaces: readonly BlendNode[], character: CharacterInfo, values: readonly number[]): void {
    const context = this.#surface.begin();
    if (!context) return;
    const isLine = (space: BlendNode): boolean => space.motion?.kind === MotionKind.LINEAR;
    const planes = spaces.filter((space) => !isLine(space)).length;
    const lineHeight = planes > 0 ? LINE_HEIGHT : this.#surface.height / spaces.length;
    const planeHeight = (this.#surface.height - (spaces.length - planes) * lineHeight) / planes;
    let top = 0;
    const captions = spaces.map((space) => {
      const height = isLine(space) ? lineHeight : planeHeight;
      top += height;
      return this.#drawSpace(context, space, character, values, top - height, top);
    });
    this.element.ariaLabel = `Blend space: ${captions.join("; ")}`;
  }

  /** Returns its caption. */
  #drawSpace(
    context: CanvasRenderingContext2D,
    space: BlendNode,
    character: CharacterInfo,
    values: readonly number[],
    top: number,
    bottom: number,
  ): string {
    const surface = this.#surface;
    const { kind, xParameter, yParameter } = space.motion!;
    const isLine = kind === MotionKind.LINEAR;
    const places = space.children.map(({ place }) => place!);
    const toX = axis(
      places.map(({ x }) => x),
      INSET,
      surface.width - INSET,
    );
    const toY = axis(
      places.map(({ y }) => (isLine ? 0 : y)),
      bottom - INSET,
      top + CAPTION + INSET - 4,
    );
    const disc = (x: number, y: number, radius: number, colour: string, alpha = 1): void => {
      context.beginPath();
      context.arc(toX(x), toY(y), radius, 0, 2 * Math.PI);
      context.fillStyle = surface.style(colour);
      context.globalAlpha = alpha;
      context.fill();
      context.globalAlpha = 1;
    };

    context.fillStyle = surface.style("--line");
    if (top > 0) context.fillRect(0, top, surface.width, 1);
    context.fillRect(INSET / 2, Math.round(toY(0)) - 0.5, surface.width - INSET, 1);
    if (!isLine)
      context.fillRect(Math.round(toX(0)) - 0.5, top + CAPTION + 4, 1, bottom - top - CAPTION - 12);
    for (const { place, weight } of space.children) {
      const { x, y } = place!;
      if (weight > 0) disc(x, y, 3 + (HALO - 3) * Math.sqrt(weight / space.weight), "--info", 0.3);
      disc(x, y, 2.5, weight > 0 ? "--info" : "--muted");
    }
    const valueOf = (parameter: number): number => values[parameter] ?? 0;
    disc(valueOf(xParameter), valueOf(yParameter), 5.5, "--well");
    disc(valueOf(xParameter), valueOf(yParameter), 4, "--accent");

    const caption = (isLine ? [xParameter] : [xParameter, yParameter])
      .map((parameter) => `${character.parameters[parameter]?.name ?? "?"} ${fixed(valueOf(parameter))}`)
      .join(", ");
    context.fillStyle = surface.style("--muted");
    context.fillText(caption, 8, top + 14, surface.width - 16);
    return caption;
  }
}
