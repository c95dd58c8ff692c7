import type { Hit } from "@footfall/client";
import type { Browser, Page } from "playwright-core";
import { PATIENCE_MILLISECONDS, tryUntil, until } from "./chromium.js";

/** What the page's frames have shown. */
interface Seen {
  frames: number;
  /** As `player:state`. */
  entered: string[];
  hits: Hit[];
  /** Every line of the feed, where each stays for only seconds. */
  feed: string[];
  /** The canvas: in the first frame since this was cleared, and in the first with a hit. Reading it stalls. */
  pixels: ImageData | null | undefined;
  pixelsAtHit: ImageData | undefined;
}

declare global {
  var seen: Seen;
}

/** Runs in the page. Holding it to four frames a second spares the machine, and shows that input needs no more. */
function watchSlowly(): void {
  globalThis.seen = { frames: 0, entered: [], hits: [], feed: [], pixels: null, pixelsAtHit: undefined };
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target instanceof Element && target.id === "feed")
        addedNodes.forEach((line) => seen.feed.push(line.textContent ?? ""));
    }
  }).observe(document, { childList: true, subtree: true });
  const readCanvas = (): ImageData => {
    const canvas = document.querySelector("canvas")!;
    const { clientWidth: width, clientHeight: height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    copy.drawImage(canvas, 0, 0, width, height);
    return copy.getImageData(0, 0, width, height);
  };
  const look = (): void => {
    const { events, hits, entities } = footfall.client;
    seen.frames++;
    seen.hits.push(...structuredClone(hits));
    for (const { kind, entity, name } of events) {
      if (kind === "enter")
        seen.entered.push(`${entities.get(entity)?.player ?? ""}:${name.replace(/.*[./]/, "")}`);
    }
    if (seen.pixels === undefined) seen.pixels = readCanvas();
    if (hits.length > 0) seen.pixelsAtHit ??= readCanvas();
  };
  const nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    window.setTimeout(() => {
      nextFrame((now) => {
        callback(now);
        if ("footfall" in globalThis) look();
      });
    }, 250);
}

export interface Sighting {
  id: number;
  x: number;
  y: number;
  z: number;
  yaw: number;
  /** Metres a second, along the ground. */
  speed: number;
  parameters: Record<string, number>;
  /** Of each layer that is in no transition. */
  states: string[];
}

/** Someone at the page. */
export class Visitor {
  /** From the console, and uncaught. A breach of the Content-Security-Policy is one. */
  readonly errors: string[] = [];

  /** `prepare` runs in the page before the page's own script. */
  static async open(browser: Browser, address: string, prepare?: () => void): Promise<Visitor> {
    const visitor = new Visitor(
      await browser.newPage({
        viewport: { width: 640, height: 360 },
        deviceScaleFactor: 0.5,
        ignoreHTTPSErrors: true,
      }),
    );
    const { page, errors } = visitor;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await page.addInitScript(watchSlowly);
    if (prepare) await page.addInitScript(prepare);
    const url = new URL(address);
    url.searchParams.set("quality", "low");
    await page.goto(url.href);
    return visitor;
  }

  private constructor(readonly page: Page) {}

  async playing(): Promise<void> {
    await until("the room is shown", () =>
      this.page.evaluate(
        () => document.getElementById("notice")!.hidden && footfall.client.entities.size > 0,
      ),
    );
    await this.frames(1);
  }

  async frames(count: number): Promise<void> {
    const last = count + (await this.page.evaluate(() => seen.frames));
    await until("frames are drawn", () => this.page.evaluate((frame) => seen.frames >= frame, last));
  }

  /** Waits for a player's entity, as drawn, to pass a test. With no name, it is this visitor's own. */
  sees(
    what: string,
    name: string | undefined,
    test: (entity: Sighting) => unknown = () => true,
  ): Promise<Sighting> {
    return until(what, async () => {
      const sighting = await this.page.evaluate((wanted) => {
        const { own, entities } = footfall.client;
        const entity =
          wanted === undefined ? own : [...entities.values()].find(({ player }) => player === wanted);
        if (!entity) return undefined;
        const { id, position, yaw, velocity, character, parameters, layers } = entity;
        const named = character.parameters.map((parameter, i) => [parameter.name, parameters[i]!] as const);
        const speed = Math.hypot(velocity.x, velocity.z);
        return {
          id,
          x: position.x,
          y: position.y,
          z: position.z,
          yaw,
          speed,
          parameters: Object.fromEntries(named),
          states: layers
            .flatMap(({ state, next }, i) => (next < 0 ? (character.layers[i]!.states[state] ?? []) : []))
            .map((path) => path.replace(/.*[./]/, "")),
        };
      }, name);
      return sighting && test(sighting) ? sighting : undefined;
    });
  }

  async seesIn(name: string, state: string): Promise<void> {
    await this.sees(`${name} is in ${state}`, name, ({ states }) => states.includes(state));
  }

  /** For a state that soon passes, and which `act` leads to. */
  async seesEnter(name: string, state: string, act: () => Promise<unknown>): Promise<void> {
    await tryUntil(`${name} enters ${state}`, act, () =>
      this.page.evaluate((entry) => seen.entered.includes(entry), `${name}:${state}`),
    );
  }

  async isTold(news: RegExp): Promise<void> {
    await until(`the feed says ${news}`, async () =>
      (await this.page.evaluate(() => seen.feed)).some((line) => news.test(line)),
    );
  }

  async reads(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** How many pixels of the next frame have that hue. */
  async countHue(hue: number): Promise<number> {
    await this.page.evaluate(() => (seen.pixels = undefined));
    await until("the canvas is read", () => this.page.evaluate(() => !!seen.pixels));
    return (await this.findHue(hue, "pixels")).count;
  }

  /** Strongly coloured pixels within 15 degrees of a hue, and their middle as shares of the canvas. */
  findHue(hue: number, picture: "pixels" | "pixelsAtHit"): Promise<{ count: number; x: number; y: number }> {
    return this.page.evaluate(
      ([angle, key]) => {
        const { data, width, height } = seen[key]!;
        let [count, left, top] = [0, 0, 0];
        for (let i = 0; i < width * height; i++) {
          const [r, g, b] = [data[4 * i]!, data[4 * i + 1]!, data[4 * i + 2]!];
          const [x, y] = [r - (g + b) / 2, (Math.sqrt(3) * (g - b)) / 2];
          const along = x * Math.cos(angle) + y * Math.sin(angle);
          if (along < 70 || along < Math.cos(Math.PI / 12) * Math.hypot(x, y)) continue;
          [count, left, top] = [count + 1, left + (i % width), top + Math.floor(i / width)];
        }
        return { count, x: left / count / width, y: top / count / height };
      },
      [(hue * Math.PI) / 180, picture] as const,
    );
  }
}
