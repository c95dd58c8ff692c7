// Usage: crowd.bench.ts [DEMO OPTIONS]. Script time for each frame, with 100 characters in view, at the default
// quality: first playing, and then with the inspector open and every overlay on.
//
// Chromium's own count of CPU time in script is divided by the frames drawn, so it includes receiving,
// decoding and acknowledging snapshots, and sending inputs. Software rendering could not keep up, and fewer
// frames would each bear more snapshots. So every WebGL call is made, but draws and clears touch nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, until } from "../test/support/chromium.js";
import { startServer } from "../test/support/server.js";

const CHARACTERS = 100;
const WARM_UP_SECONDS = 5;
const RUNS = 2;
const RUN_SECONDS = 4;
const VIEW = { width: 320, height: 160 };
const DOCK_WIDTH = 290;

declare global {
  var tally: { frames: number; shown: number };
}

function prepare(): void {
  const { prototype } = WebGL2RenderingContext;
  /* eslint-disable @typescript-eslint/unbound-method -- Each is called with its context. */
  const { drawArrays, drawElements, drawElementsInstanced, clear } = prototype;
  /* eslint-enable @typescript-eslint/unbound-method */
  prototype.drawArrays = function (mode, first) {
    drawArrays.call(this, mode, first, 0);
  };
  prototype.drawElements = function (mode, _, type, offset) {
    drawElements.call(this, mode, 0, type, offset);
  };
  prototype.drawElementsInstanced = function (mode, _, type, offset, instances) {
    drawElementsInstanced.call(this, mode, 0, type, offset, instances);
  };
  prototype.clear = function () {
    clear.call(this, 0);
  };
  globalThis.tally = { frames: 0, shown: 0 };
  const count = (): void => {
    tally.frames++;
    if ("footfall" in globalThis) tally.shown += footfall.view.crowd.shown.length;
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
}

// The yard is wider than the default view, which would seldom hold them all.
const demo = await startServer(
  "demo",
  "--bots",
  `${CHARACTERS - 1}`,
  "--view-radius",
  "1000",
  ...process.argv.slice(2),
);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: VIEW });
  await page.addInitScript(prepare);
  await page.goto(demo.url);
  await until("all have joined", () =>
    page.evaluate((count) => "footfall" in globalThis && footfall.client.entities.size >= count, CHARACTERS),
  );
  // From far off, the whole yard is in view.
  await page.evaluate(() => {
    footfall.view.camera.zoomBy(Infinity);
    footfall.client.input.pitch = -0.7;
  });
  await sleep(1000 * WARM_UP_SECONDS);

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const metric = (wanted: string): number => metrics.find(({ name }) => name === wanted)!.value;
    const counts = await page.evaluate(() => ({ ...tally, snapshots: footfall.client.statistics.snapshots }));
    return {
      ...counts,
      time: metric("Timestamp"),
      script: metric("ScriptDuration"),
      tasks: metric("TaskDuration"),
    };
  };
  const rows = [];
  for (let run = 0; run < 2 * RUNS; run++) {
    if (run === RUNS) {
      await page.setViewportSize({ ...VIEW, width: VIEW.width + DOCK_WIDTH });
      await page.keyboard.press("i");
      const overlays = { skeleton: true, hitboxes: true, rootPath: true, footPlants: true, ghost: true };
      await page.evaluate((all) => void Object.assign(footfall.overlays, all), overlays);
      await sleep(1000 * WARM_UP_SECONDS);
    }
    const before = await read();
    await sleep(1000 * RUN_SECONDS);
    const after = await read();
    const per = (what: keyof typeof after, unit: keyof typeof after, factor = 1): number =>
      Number(((factor * (after[what] - before[what])) / (after[unit] - before[unit])).toFixed(2));
    rows.push({
      inspecting: run >= RUNS,
      "characters drawn": per("shown", "frames"),
      "frames/s": per("frames", "time"),
      "snapshots/s": per("snapshots", "time"),
      "script ms/frame": per("script", "frames", 1000),
      "main thread ms/frame": per("tasks", "frames", 1000),
    });
  }
  console.table(rows);
} finally {
  await browser.close();
  await demo.stop();
}
