import { make } from "../hud/dom.js";

/** Says yes at most so many times a second. */
export class Throttle {
  #last = -Infinity;

  constructor(private readonly rate: number) {}

  get due(): boolean {
    const now = performance.now();
    if (now - this.#last < 1000 / this.rate) return false;
    this.#last = now;
    return true;
  }
}

/** A bar that is filled from 0 to 1. */
export class Meter {
  readonly #fill = make("i", "");
  readonly element = make("span", "pn-meter", this.#fill);
  #percent = NaN;

  set(share: number): void {
    const percent = Math.round(100 * Math.min(Math.max(share, 0), 1));
    if (percent !== this.#percent) this.#fill.style.transform = `scaleX(${(this.#percent = percent) / 100})`;
  }
}

/** A name that is cut short where it does not fit, and shown whole under the pointer. */
export function label(name: string): HTMLElement {
  const element = make("span", "pn-name", name);
  element.title = name;
  return element;
}

export function button(text: string, onclick: () => void, className = ""): HTMLButtonElement {
  const element = make("button", className, text);
  element.type = "button";
  element.onclick = onclick;
  return element;
}

/** With no "-0.00". */
export function fixed(value: number, digits = 2): string {
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}

/** A canvas that is drawn on in CSS pixels, in the page's colours. */
export class Surface {
  readonly element: HTMLCanvasElement;
  width = 0;
  height = 0;
  readonly #styles = new Map<string, string>();

  constructor(className: string) {
    this.element = make("canvas", className);
    this.element.role = "img";
    new ResizeObserver(([entry]) => {
      this.width = entry?.contentRect.width ?? 0;
      this.height = entry?.contentRect.height ?? 0;
    }).observe(this.element);
  }

  /** A CSS variable's value. */
  style(name: string): string {
    if (!this.#styles.has(name))
      this.#styles.set(name, getComputedStyle(document.body).getPropertyValue(name));
    return this.#styles.get(name)!;
  }

  /** Clears it. Undefined while it has no size. */
  begin(): CanvasRenderingContext2D | undefined {
    const { element } = this;
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    const context = element.getContext("2d");
    if (!context || width === 0) return undefined;
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.font = `10px ${this.style("--font")}`;
    return context;
  }
}
