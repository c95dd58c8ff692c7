import { svg } from "./graph-drawing.js";
import type { Box, Layout } from "./graph-layout.js";

const MARGIN = 12; // Pixels round a graph that is shown whole.
const LEGIBLE = 0.75; // The least scale at which names can be read.
const LARGEST_FIT = 1.2;
const [LEAST_SCALE, MOST_SCALE] = [0.05, 3];
const DRAG_THRESHOLD = 4; // Pixels, below which it is a click.

/** A window on a graph: drag to pan, and pinch or Ctrl and the wheel to zoom. */
export class GraphWindow {
  readonly #content = svg("g", { class: "ins-content" });
  readonly element = svg(
    "svg",
    { class: "ins-graph", role: "img", "aria-label": "State graph" },
    this.#content,
  );
  #width = 0;
  #height = 0;
  // A point of the graph is drawn at itself times the scale, plus x and y.
  #x = 0;
  #y = 0;
  #scale = 1;

  /** `onMove` is called when the user takes the view into their own hands. */
  constructor(onMove: () => void) {
    const { element } = this;
    new ResizeObserver(([entry]) => {
      this.#width = entry?.contentRect.width ?? 0;
      this.#height = entry?.contentRect.height ?? 0;
    }).observe(element);

    let dragged = 0;
    element.onpointerdown = () => (dragged = 0);
    element.onpointermove = ({ buttons, movementX, movementY, pointerId }) => {
      if (buttons !== 1 || (dragged += Math.hypot(movementX, movementY)) < DRAG_THRESHOLD) return;
      element.setPointerCapture(pointerId);
      onMove();
      this.#place(this.#x + movementX, this.#y + movementY, this.#scale, false);
    };
    const zoom = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return; // The wheel alone scrolls the panel.
      event.preventDefault();
      onMove();
      const { left, top } = element.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      const factor = Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 100);
      const scale = Math.min(Math.max(this.#scale * factor, LEAST_SCALE), MOST_SCALE);
      const growth = scale / this.#scale;
      this.#place(x - (x - this.#x) * growth, y - (y - this.#y) * growth, scale, false);
    };
    element.addEventListener("wheel", zoom, { passive: false });
  }

  set content(drawing: SVGElement) {
    this.#content.replaceChildren(drawing);
  }

  /** Shows the whole graph. With a `focus`, it shows only as much round that as can be read. */
  frame(layout: Layout, focus: Box | undefined, glide: boolean): void {
    if (this.#width === 0) return;
    const fit = Math.min(
      (this.#width - 2 * MARGIN) / layout.width,
      (this.#height - 2 * MARGIN) / layout.height,
      LARGEST_FIT,
    );
    const scale = focus ? Math.max(fit, LEGIBLE) : fit;
    const offset = (window: number, extent: number, centre = 0): number => {
      const spare = window - extent * scale;
      if (spare >= MARGIN) return spare / 2;
      return Math.min(Math.max(window / 2 - centre * scale, spare - MARGIN), MARGIN);
    };
    const x = offset(this.#width, layout.width, focus?.x);
    const y = offset(this.#height, layout.height, focus?.y);
    if (x !== this.#x || y !== this.#y || scale !== this.#scale) this.#place(x, y, scale, glide);
  }

  #place(x: number, y: number, scale: number, glide: boolean): void {
    [this.#x, this.#y, this.#scale] = [x, y, scale];
    this.#content.classList.toggle("gliding", glide);
    this.#content.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
