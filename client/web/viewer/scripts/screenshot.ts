// Usage: screenshot.ts FILE.png. Plays the demo for a few seconds, and takes the picture that heads the README.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, PATIENCE_MILLISECONDS, until } from "../test/support/chromium.js";
import { startServer } from "../test/support/server.js";

const BOTS = 12;

/** x and z: out of the crowd, and round toward the camera. */
const ROUTE: [number, number][] = [
  [2, 2],
  [-1, -1],
  [-1, -5],
  [1, -7],
  [5.5, -7.5],
];

/** Runs in the page. The last frame looks back at the yard, and is the only one that is drawn. */
async function runAndFreeze(route: [number, number][]): Promise<void> {
  const { client, stage } = footfall;
  const own = client.own!;
  for (const [x, z] of route) {
    for (let tries = 0; Math.hypot(x - own.newest.position.x, z - own.newest.position.z) > 1.5; tries++) {
      if (tries > 500) throw new Error(`The player did not reach ${x}, ${z}.`);
      const turn = Math.atan2(x - own.newest.position.x, z - own.newest.position.z) - client.input.look;
      client.input.look += 0.12 * Math.atan2(Math.sin(turn), Math.cos(turn));
      await new Promise((resume) => setTimeout(resume, 30));
    }
  }
  // In mid-stride, with the feet far apart.
  const feet = ["LeftFoot", "RightFoot"].map((foot) =>
    own.character.skeleton.findIndex(({ name }) => name === foot),
  );
  const spread = (): number => Math.abs(own.joints[8 * feet[0]! + 2]! - own.joints[8 * feet[1]! + 2]!);
  do await new Promise(requestAnimationFrame);
  while (spread() < 0.7);

  client.update = () => undefined;
  client.input.look = -0.2;
  client.input.pitch = -0.04;
  Reflect.deleteProperty(stage, "render");
  // That frame may take so long that the server drops the page.
  document.getElementById("notice")!.style.display = "none";
  const last = new Promise(requestAnimationFrame);
  window.requestAnimationFrame = () => 0;
  await last;
}

const path = process.argv[2];
if (!path) throw new Error("Usage: screenshot.ts FILE.png");
const demo = await startServer("demo", "--bots", `${BOTS}`);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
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

  await page.keyboard.down("w");
  await page.keyboard.down("Shift");
  await page.evaluate(runAndFreeze, ROUTE);
  await page.screenshot({ path });
} finally {
  await browser.close();
  await demo.stop();
}
