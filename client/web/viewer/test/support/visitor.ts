import type { Hit } from "@footfall/client";
import type { Browser, Page } from "playwright-core";
import { PATIENCE_MILLISECONDS, until } from "./chromium.js";

/** What the page's frames have shown. */
interface Seen {
  frames: number;
  /** As `player:state`. */
  entered: string[];
  hits: Hit[];
  /** Of the canvas, in the last frame. */
  pixels: ImageData | undefined;
  /** The middle of the reddest pixels, as shares of the canvas, in the frame that had most of them. */
  wound: { count: number; x: number; y: number };
}

declare global {
  var seen: Seen;
}

/** Runs in the page. Holding it to four frames a second spares the machine, and shows that input needs no more. */
function watchSlowly(): void {
  globalThis.seen = { frames: 0, entered: [], hits: [], pixels: undefined, wound: { count: 0, x: 0, y: 0 } };
  const look = (): void => {
    const { events, hits, entities } = footfall.client;
    seen.frames++;
    seen.hits.push(...structuredClone(hits));
    for (const { kind, entity, name } of events) {
      if (kind === "enter")
        seen.entered.push(`${entities.get(entity)?.player ?? ""}:${name.replace(/.*[./]/, "")}`);
    }
    const canvas = document.querySelector("canvas")!;
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    copy.drawImage(canvas, 0, 0);
    const { data } = (seen.pixels = copy.getImageData(0, 0, width, height));
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i]! < 200 || data[4 * i + 1]! > 90 || Math.abs(data[4 * i + 1]! - data[4 * i + 2]!) > 25)
        continue;
      [count, x, y] = [count + 1, x + (i % width), y + Math.floor(i / width)];
    }
    if (count > seen.wound.count) seen.wound = { count, x: x / count / width, y: y / count / height };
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
}

/** Someone at the page. */
export class Visitor {
  /** From the console, and uncaught. A breach of the Content-Security-Policy is one. */
  readonly errors: string[] = [];

  /** `prepare` runs in the page before the page's own script. */
  static async open(browser: Browser, address: string, prepare?: () => void): Promise<Visitor> {
    const visitor = new Visitor(await browser.newPage({ viewport: { width: 640, height: 360 } }));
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
        const { id, position, yaw, velocity, character, parameters } = entity;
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
        };
      }, name);
      return sighting && test(sighting) ? sighting : undefined;
    });
  }

  async seesEnter(name: string, state: string): Promise<void> {
    await until(`${name} enters ${state}`, () =>
      this.page.evaluate((entry) => seen.entered.includes(entry), `${name}:${state}`),
    );
  }

  async reads(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** How many pixels of the last frame are within 30 of that hue, in degrees, and strongly coloured. */
  countHue(hue: number): Promise<number> {
    return this.page.evaluate((wanted) => {
      const { data } = seen.pixels!;
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = [data[at]!, data[at + 1]!, data[at + 2]!];
        const [x, y] = [r - (g + b) / 2, (Math.sqrt(3) * (g - b)) / 2];
        const along = x * Math.cos((wanted * Math.PI) / 180) + y * Math.sin((wanted * Math.PI) / 180);
        if (along > 90 && along > Math.cos(Math.PI / 6) * Math.hypot(x, y)) count++;
      }
      return count;
    }, hue);
  }
}
