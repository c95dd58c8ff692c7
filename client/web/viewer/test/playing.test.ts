import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./support/chromium.js";
import { Scene } from "./support/scene.js";

// Hues, in degrees.
const RED = 0;
const AMBER = 33;

/** Ada starts at the origin, and Bo 4 m ahead of her, facing her. Her back is to a wall. */
const DUEL = `
boxes:
  - { position: [0, -0.5, 0], size: [200, 1, 200] }
  - { position: [0, 3, -1.5], size: [20, 6, 1] }
spawns: [[0, 0, 0], { position: [0, 0, 4], yaw: 180 }]
`;

test("a player walks, runs, crouches, jumps and attacks, and a second page sees it", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo("--level", "flat");
  const ada = await scene.join(`${address}?name=Ada`);
  const bo = await scene.join(`${address}?name=Bo`);
  const { keyboard } = ada.page;
  assert.ok((await ada.countHue(AMBER)) > 300, "her character is drawn");
  for (const text of [
    "WASDMove",
    "ShiftRun",
    "CCrouch",
    "SpaceJump",
    "FAttack",
    "QDraw",
    "RShoot",
    "ELock on",
  ]) {
    await ada.reads("#keys li", text);
  }

  // The speeds are those of examples/mannequin.yaml.
  const start = await bo.sees("Ada is there", "Ada");
  await keyboard.down("w");
  await bo.sees("she walks", "Ada", ({ speed }) => Math.abs(speed - 1.5) < 0.3);
  await keyboard.down("Shift");
  await bo.sees("she runs", "Ada", ({ speed }) => speed > 3.5);
  await keyboard.up("w");
  await keyboard.up("Shift");
  const end = await bo.sees("she stops", "Ada", ({ speed }) => speed === 0);
  const heading = Math.atan2(end.x - start.x, end.z - start.z);
  assert.ok(Math.cos(heading - start.yaw) > 0.99, "she went the way that she faced");

  await keyboard.down("c");
  await bo.sees("she crouches", "Ada", ({ states }) => states.includes("CrouchIdle"));
  await keyboard.up("c");
  await bo.seesIn("Ada", "Idle");

  // Each press is far shorter than a frame.
  await bo.seesEnter("Ada", "Rise", () => keyboard.press("Space"));
  await bo.seesIn("Ada", "Idle");
  await bo.seesEnter("Ada", "Attack", () => keyboard.press("f"));
  scene.assertNoErrors();
});

test("a shot lands under the crosshair, and shows on the limb that it hit", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo("--level", scene.write("duel.yaml", DUEL));
  const ada = await scene.join(`${address}?name=Ada`);
  const bo = await scene.join(`${address}?name=Bo`);
  const victim = await ada.sees("Bo is there", "Bo");
  await ada.reads(".tag", "Bo");
  const eye = await ada.page.evaluate(() => footfall.stage.camera.position.z);
  assert.ok(eye > -1 && eye < -0.5, `the camera, at z = ${eye}, stops short of the wall at -1`);

  assert.equal(await ada.countHue(RED), 0);
  await ada.page.keyboard.press("e");
  await ada.page.locator("#lock").waitFor();
  assert.equal(await ada.page.evaluate(() => footfall.client.input.target), victim.id);
  await ada.page.keyboard.press("q");
  await ada.page.locator("#crosshair").waitFor();
  await ada.seesIn("Ada", "Aim");
  await ada.frames(3);
  await ada.page.keyboard.press("e"); // Or the view would follow his flinch.
  await ada.page.keyboard.down("r");

  const hit = await until("Ada sees a hit", () => ada.page.evaluate(() => seen.hits[0]));
  assert.equal(hit.victim, victim.id);
  await ada.isTold(/^Ada Rifle Bo chest$/);
  const miss = await ada.page.evaluate((point) => {
    const { camera } = footfall.stage;
    const seenAt = camera.worldToLocal(camera.position.clone().copy(point));
    return Math.hypot(seenAt.x, seenAt.y);
  }, hit.point);
  assert.ok(miss < 0.01, `the server's hit is ${miss} m from the line through the crosshair`);
  const wound = await ada.findHue(RED, "pixelsAtHit");
  assert.ok(wound.count > 100 && Math.hypot(wound.x - 0.5, wound.y - 0.5) < 0.08, JSON.stringify(wound));
  await bo.isTold(/^Ada Rifle Bo /);
  assert.ok(
    !(await bo.page.evaluate(() => seen.entered)).includes("Bo:Turn"),
    "he looks the way that he spawned",
  );
  scene.assertNoErrors();
});

test("the mouse turns the view, and attacks once it is captured", async (context) => {
  const scene = new Scene(context);
  const ada = await scene.join(`${await scene.demo()}?name=Ada`);
  const { mouse } = ada.page;
  await mouse.move(100, 150);
  await mouse.down();
  await mouse.move(200, 150, { steps: 4 });
  await mouse.up();
  assert.ok(
    (await ada.page.evaluate(() => footfall.client.input.look)) < -0.2,
    "a drag to the right turns right",
  );

  await mouse.click(200, 150);
  await until("the pointer is captured", () => ada.page.evaluate(() => document.pointerLockElement !== null));
  await ada.page.locator("#hint", { hasText: "Click to attack or shoot" }).waitFor({ state: "attached" });
  const click = (): Promise<void> => mouse.down().then(() => mouse.up());
  await ada.seesEnter("Ada", "Attack", click);
  await mouse.down({ button: "right" });
  await ada.seesIn("Ada", "Aim");
  await ada.seesEnter("Ada", "Fire", click);
  scene.assertNoErrors();
});

declare global {
  var pad: { mapping: string; axes: number[]; buttons: { pressed: boolean }[] } | null;
}

test("a gamepad plays, shows its own buttons, and lets go when it is unplugged", async (context) => {
  const scene = new Scene(context);
  const ada = await scene.join(`${await scene.demo("--level", "flat")}?name=Ada`, () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    globalThis.pad = { mapping: "standard", axes: [0.1, -0.1, 0, 0], buttons };
    navigator.getGamepads = () => [null, pad as unknown as Gamepad];
  });
  assert.equal(await ada.page.evaluate(() => footfall.client.input.moveY), 0, "a resting stick is dead");
  await ada.seesEnter("Ada", "Land", async () => {
    await ada.page.evaluate(() => (pad!.buttons[0]!.pressed = false));
    await ada.frames(2);
    await ada.page.evaluate(() => (pad!.buttons[0]!.pressed = true));
  });
  await ada.reads("#keys li.down", "AJump");
  await ada.page.evaluate(() => (pad!.axes = [0, -1, 0, 0]));
  await ada.sees("she walks", "Ada", ({ speed, parameters }) => speed > 1 && parameters.MoveY! > 1);
  await ada.page.evaluate(() => (pad!.axes = [0, -1, 0.5, 0]));
  await ada.sees("she turns right", "Ada", ({ yaw }) => yaw < -0.3);
  await ada.page.evaluate(() => (globalThis.pad = null));
  await ada.sees("she stops", "Ada", ({ speed }) => speed === 0);
  scene.assertNoErrors();
});
