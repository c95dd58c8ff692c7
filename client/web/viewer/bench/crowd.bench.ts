// Script time for each frame, with 100 characters in view.
//
// Chromium's own count of CPU time in script is divided by the frames drawn, so it includes receiving,
// decoding and acknowledging snapshots, and sending inputs. Software rendering could not keep up, and fewer
// frames would each bear more snapshots. So every WebGL call is made, but each draw is of no triangles.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, until } from "../test/support/chromium.js";
import { startServer } from "../test/support/server.js";

const CHARACTERS = 100;
const WARM_UP_SECONDS = 5;
const RUNS = 3;
const RUN_SECONDS = 4;

declare global {
  var tally: { frames: number; shown: number };
}

function prepare(): void {
  const { prototype } = WebGL2RenderingContext;
  /* eslint-disable @typescript-eslint/unbound-method -- Each is called with its context. */
  const { drawArrays, drawElements, drawElementsInstanced } = prototype;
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
  globalThis.tally = { frames: 0, shown: 0 };
  const count = (): void => {
    tally.frames++;
    if ("footfall" in globalThis) tally.shown += footfall.view.crowd.shown.length;
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
}

const demo = await startServer("demo", "--bots", `${CHARACTERS - 1}`, ...process.argv.slice(2));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 320, height: 160 } });
  await page.addInitScript(prepare);
  await page.goto(`${demo.url}?quality=low`);
  await until("all have joined", () =>
    page.evaluate((count) => "footfall" in globalThis && footfall.client.entities.size >= count, CHARACTERS),
  );
  // From high above, the whole yard is in view.
  await page.evaluate(() => {
    footfall.view.camera.zoomBy(Infinity);
    footfall.client.input.pitch = -1.2;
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
  for (let run = 0; run < RUNS; run++) {
    const before = await read();
    await sleep(1000 * RUN_SECONDS);
    const after = await read();
    const per = (what: keyof typeof after, unit: keyof typeof after, factor = 1): number =>
      Number(((factor * (after[what] - before[what])) / (after[unit] - before[unit])).toFixed(2));
    rows.push({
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
