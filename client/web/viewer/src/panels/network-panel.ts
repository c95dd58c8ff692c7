import type { Client } from "@footfall/client";
import { make, setText } from "../hud/dom.js";
import { Chart, SAMPLES_PER_SECOND } from "./chart.js";
import { type Overlays, Switch } from "./switches.js";
import { button, fixed } from "./widgets.js";

const STALL_EVERY = 3; // Seconds.

/** Latency, jitter and stall, in milliseconds. */
const PRESETS = { Clean: [0, 0, 0], Broadband: [40, 10, 0], Mobile: [120, 40, 0], Awful: [250, 80, 400] };

class Slider {
  readonly element: HTMLElement;
  readonly #input = make("input", "");
  readonly #figure = make("b", "");

  constructor(name: string, max: number, step: number, hint: string, oninput: () => void) {
    Object.assign(this.#input, { type: "range", min: 0, max, step, ariaLabel: name });
    this.#input.oninput = () => {
      this.set(this.#input.valueAsNumber);
      oninput();
    };
    this.element = make("label", "net-slider", name, this.#input, this.#figure);
    this.element.title = hint;
    this.set(0);
  }

  get seconds(): number {
    return this.#input.valueAsNumber / 1000;
  }

  set(milliseconds: number): void {
    this.#input.valueAsNumber = milliseconds;
    setText(this.#figure, `${milliseconds} ms`);
  }
}

interface Reading {
  time: number;
  received: number;
  sent: number;
  corrections: number;
}

/** How the connection is doing, and ways to make it worse. */
export class NetworkPanel {
  readonly element: HTMLElement;
  readonly #traffic = new Chart({
    title: "Traffic",
    unit: "kB/s",
    colour: "--info",
    leastRange: 2,
    hint: "Bytes of messages, without the transport's own",
  });
  readonly #roundTrip = new Chart({
    title: "Round trip",
    unit: "ms",
    colour: "--accent",
    leastRange: 100,
    hint: "From sending an input to seeing it applied, with its wait for a tick",
  });
  readonly #buffer = new Chart({
    title: "Buffer depth",
    unit: "ms",
    colour: "--good",
    leastRange: 100,
    hint: "Snapshots ahead of what is drawn. Below 0, characters carry on by guesswork",
  });
  readonly #corrections = new Chart({
    title: "Corrections",
    unit: "a second",
    colour: "--bad",
    leastRange: 2,
    hint: "Guesses that were over a centimetre out, and were eased back",
  });
  readonly #latency = new Slider("Latency", 600, 10, "Added to the round trip", () => this.#simulate());
  readonly #jitter = new Slider("Jitter", 200, 5, "Up to this is added to each message", () =>
    this.#simulate(),
  );
  readonly #stalls = new Slider(
    "Stalls",
    1500,
    50,
    `Nothing arrives for this long, every ${STALL_EVERY} s`,
    () => this.#simulate(),
  );
  readonly #ghost: Switch;
  readonly #summary = make("p", "pn-note");

  /** The last second's, oldest first. */
  readonly #readings: Reading[] = [];
  #shallowest = Infinity;

  constructor(
    private readonly client: Client,
    overlays: Overlays,
  ) {
    this.#ghost = new Switch("Ghost at the newest server position", overlays, "ghost");
    const sliders = [this.#latency, this.#jitter, this.#stalls];
    const presets = Object.entries(PRESETS).map(([name, values]) =>
      button(name, () => {
        sliders.forEach((slider, index) => slider.set(values[index]!));
        this.#simulate();
      }),
    );
    this.element = make(
      "div",
      "net",
      ...[this.#traffic, this.#roundTrip, this.#buffer, this.#corrections].map(({ element }) => element),
      this.#summary,
      make("h3", "", "Make it worse"),
      ...sliders.map(({ element }) => element),
      make("div", "net-presets", ...presets),
      make("h3", "", "Overlay"),
      this.#ghost.element,
    );
  }

  /** Call it in every frame: the graphs fill while it is closed. */
  update(visible: boolean): void {
    const { statistics, state } = this.client;
    const time = performance.now() / 1000;
    const readings = this.#readings;
    this.#shallowest = Math.min(this.#shallowest, state.kind === "playing" ? statistics.bufferDepth : 0);
    const slot = (at: number): number => Math.floor(at * SAMPLES_PER_SECOND);
    const samples = Math.min(slot(time) - slot(readings.at(-1)?.time ?? 0), SAMPLES_PER_SECOND);
    if (samples === 0) return;

    const { bytesReceived: received, bytesSent: sent, corrections } = statistics;
    const now = { time, received, sent, corrections };
    readings.push(now);
    while (readings.length > 2 && time - readings[1]!.time >= 1) readings.shift();
    const then = readings[0]!;
    const rate = (key: keyof Reading): number =>
      now === then ? 0 : (now[key] - then[key]) / (time - then.time);
    const depth = this.#shallowest * 1000;
    this.#shallowest = Infinity;
    // A slow frame stands for several samples, so that the graphs keep to time.
    for (let left = samples; left > 0; left--) {
      this.#traffic.add(rate("received") / 1000);
      this.#roundTrip.add(statistics.roundTrip * 1000);
      this.#buffer.add(depth);
      this.#corrections.add(rate("corrections"));
    }
    if (!visible) return;

    this.#traffic.draw(`${fixed(rate("received") / 1000, 1)} kB/s in, ${fixed(rate("sent") / 1000, 1)} out`);
    this.#roundTrip.draw(
      statistics.roundTrip > 0 ? `${fixed(statistics.roundTrip * 1000, 0)} ms` : "no inputs",
    );
    this.#buffer.draw(`${fixed(depth, 0)} ms`);
    this.#corrections.draw(`${corrections} in all`);
    this.#ghost.update();
    setText(this.#summary, this.#summarise());
  }

  #summarise(): string {
    const { welcome, entities, statistics } = this.client;
    if (!welcome) return "Not joined.";
    return `${entities.size} in view · ${welcome.tickRate} Hz · a server tick takes ${fixed(statistics.serverTickSeconds * 1000)} ms`;
  }

  #simulate(): void {
    this.client.simulate({
      roundTrip: this.#latency.seconds,
      jitter: this.#jitter.seconds,
      stall: this.#stalls.seconds,
      stallEvery: STALL_EVERY,
    });
  }
}
