// Usage: screenshot.ts FILE.png. Plays the demo for a few seconds, and takes the picture that heads the README.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, PATIENCE_MILLISECONDS, until } from "../test/support/chromium.js";
import { startDemo } from "../test/support/demo.js";

const BOTS = 14;

const path = process.argv[2];
if (!path) throw new Error("Usage: screenshot.ts FILE.png");
const demo = await startDemo("--bots", `${BOTS}`);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 760 } });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await page.goto(`${demo.url}?name=Player`);

  // Drawing in software is too slow to play by, so only the last frame is drawn.
  await page.evaluate(() => {
    footfall.stage.render = () => undefined;
    Object.assign(footfall.overlays, { rootPath: true, footPlants: true });
  });
  await until("all have joined", () =>
    page.evaluate((count) => footfall.client.entities.size > count && !!footfall.view.scenery, BOTS),
  );
  await page.keyboard.press("i");
  await sleep(1500);

  // It backs out of the crowd, and then runs a curve past the camera, with the yard behind it.
  await page.keyboard.down("w");
  await page.keyboard.down("Shift");
  await page.evaluate(async () => {
    const { client, stage, view } = footfall;
    const frame = (): Promise<number> => new Promise(requestAnimationFrame);
    const steerTo = async (x: number, z: number): Promise<void> => {
      for (;;) {
        const { position } = client.own!;
        if (Math.hypot(x - position.x, z - position.z) < 0.8) return;
        const turn = Math.atan2(x - position.x, z - position.z) - client.input.look;
        client.input.look += 0.3 * Math.atan2(Math.sin(turn), Math.cos(turn));
        await frame();
      }
    };
    await steerTo(3, 1);
    await steerTo(1, -4);
    await steerTo(2.5, -8);
    await steerTo(6, -10);
    client.input.look = -0.25;
    client.input.pitch = -0.03;
    view.camera.zoomBy(1);
    Reflect.deleteProperty(stage, "render");
    const last = frame();
    window.requestAnimationFrame = () => 0;
    await last;
  });
  await page.screenshot({ path });
} finally {
  await browser.close();
  await demo.stop();
}
