import { make, setText } from "../hud/dom.js";
import { Surface } from "./widgets.js";

export const SAMPLES_PER_SECOND = 10;
const SAMPLES = 15 * SAMPLES_PER_SECOND;
const TOP_MARGIN = 4; // Pixels.

export interface ChartStyle {
  title: string;
  unit: string;
  /** A CSS variable. What lies below 0 is always red. */
  colour: string;
  /** The scale never shrinks below this, so that noise does not look like trouble. */
  leastRange: number;
  hint: string;
}

/** The least of 1, 2, 5, 10, 20 … that holds `value`. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10);
}

/** One figure, and its last fifteen seconds. */
export class Chart {
  readonly element: HTMLElement;
  readonly #surface = new Surface("net-plot");
  readonly #figure = make("b", "");
  readonly #values: number[] = [];

  constructor(private readonly look: ChartStyle) {
    this.#surface.element.ariaLabel = `${look.title} over the last 15 seconds`;
    const head = make("figcaption", "", look.title, this.#figure);
    this.element = make("figure", "net-chart", head, this.#surface.element);
    this.element.title = look.hint;
  }

  add(value: number): void {
    if (this.#values.push(value) > SAMPLES) this.#values.shift();
  }

  draw(figure: string): void {
    setText(this.#figure, figure);
    const surface = this.#surface;
    const context = surface.begin();
    if (!context) return;
    const { width, height } = surface;
    const values = this.#values;
    const high = roundUp(Math.max(this.look.leastRange, ...values));
    const low = Math.min(0, ...values);
    const y = (value: number): number =>
      height - 1 - ((value - low) / (high - low)) * (height - 1 - TOP_MARGIN);
    const x = (index: number): number => width * (1 - (values.length - 1 - index) / (SAMPLES - 1));

    const line = new Path2D();
    values.forEach((value, index) => line.lineTo(x(index), y(value)));
    const area = new Path2D(line);
    area.lineTo(width, y(0));
    area.lineTo(x(0), y(0));
    const paint = (colour: string, top: number, bottom: number): void => {
      context.save();
      context.beginPath();
      context.rect(0, top, width, bottom - top);
      context.clip();
      context.fillStyle = context.strokeStyle = surface.style(colour);
      context.lineWidth = 1.5;
      context.lineJoin = "round";
      context.stroke(line);
      context.globalAlpha = 0.18;
      context.fill(area);
      context.restore();
    };
    context.fillStyle = surface.style("--line");
    context.fillRect(0, Math.round(y(0)), width, 1);
    paint(this.look.colour, 0, y(0) + 1);
    if (low < 0) paint("--bad", y(0) + 1, height);
    context.fillStyle = surface.style("--muted");
    context.fillText(`${high} ${this.look.unit}`, 6, 13);
  }
}
