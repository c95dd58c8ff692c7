import assert from "node:assert/strict";
import { test } from "node:test";
import { tryUntil, until } from "./support/chromium.js";
import { Scene } from "./support/scene.js";
import { wormFile } from "./support/worm.js";

// Hues, in degrees.
const AMBER = 33;
const GREEN = 145;
const MAGENTA = 300;

const HOSTILE = "<img src=x onerror=alert(1)>";

const FACING = `
boxes: [{ position: [0, -0.5, 0], size: [200, 1, 200] }]
spawns: [[0, 0, 0], { position: [2, 0, 1], yaw: 180 }]
`;

test("a click selects another player, whom the inspector and its overlays then follow", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo("--level", scene.write("level.yaml", FACING));
  const ada = await scene.join(`${address}?name=Ada`);
  const bo = await scene.join(`${address}?name=Bo`);
  const { id } = await ada.sees("Bo is there", "Bo");
  const tag = ada.page.locator(".tag", { hasText: "Bo" });
  await tag.waitFor();
  const { x, y, width } = (await tag.boundingBox())!;
  await ada.page.mouse.click(x + width / 2, y + 50);
  await until("Bo is chosen", async () => (await ada.page.inputValue("#chooser")) === `${id}`);
  await ada.reads(".ins-live", "Idle");
  await ada.reads(".ins-node", "Move");

  const crouch = async (): Promise<void> => {
    await bo.page.keyboard.up("c");
    await ada.seesIn("Bo", "Idle");
    await bo.page.keyboard.down("c");
    await ada.reads(".ins-live", "CrouchIdle");
  };
  await tryUntil("it is logged", crouch, () => ada.page.locator(".ins-events", { hasText: "Duck" }).count());
  const plain = await ada.countHue(GREEN);
  await ada.page.getByLabel("Hitboxes").check();
  await until("hitboxes are drawn", async () => (await ada.countHue(GREEN)) > plain + 100);
  await ada.page.getByRole("button", { name: "Close" }).click();
  assert.ok(await ada.page.isHidden("#dock"));
  scene.assertNoErrors();
});

test("the network panel adds latency, and the ghost then runs ahead", async (context) => {
  const scene = new Scene(context);
  const ada = await scene.join(`${await scene.demo("--level", "flat")}?name=Ada`);
  await ada.page.keyboard.press("n");
  await ada.reads("#network", /kB\/s in/);
  await ada.page.getByRole("slider", { name: "Latency" }).fill("600");
  await until("the round trip grows", () =>
    ada.page.evaluate(() => footfall.client.statistics.roundTrip > 0.6),
  );
  await ada.reads("#network", /Round trip\s*([6-9]\d\d|\d{4}) ms/);

  const shells = (): Promise<number> =>
    ada.page.evaluate(() => footfall.stage.shells.mesh.geometry.instanceCount);
  assert.equal(await shells(), 0);
  await ada.page.getByLabel("Ghost").check();
  await until("the ghost is drawn", shells);
  await ada.page.keyboard.down("w");
  await until("its first limb is drawn ahead of the body's", () =>
    ada.page.evaluate(() => {
      const [ghost, body] = [footfall.stage.shells, footfall.stage.solid].map(({ mesh }) =>
        mesh.geometry.getAttribute("limbFrom").getZ(0),
      );
      return ghost! > body! + 0.02;
    }),
  );
  scene.assertNoErrors();
});

test("a character with no controls is driven from the inspector", async (context) => {
  const scene = new Scene(context);
  const ada = await scene.join(`${await scene.demo("--no-controls", "--level", "flat")}?name=Ada`);
  await ada.page.getByRole("checkbox", { name: "Moving" }).click();
  await ada.reads("#keys", /^MouseLookWheelZoom$/);
  await ada.page.getByLabel("MoveY value").fill("1.5");
  await ada.page.keyboard.press("Enter");
  await ada.page.getByLabel("Blend space: MoveX 0.00, MoveY 1.50").waitFor();
  await ada.sees("it walks", "Ada", ({ speed }) => Math.abs(speed - 1.5) < 0.3);
  scene.assertNoErrors();
});

test("a character whose controls only move it keeps its keys", async (context) => {
  const file = `
model: mannequin
clips: { Idle: Idle }
states: { Idle: { clip: Idle } }
controls: [{ ground_velocity: move * 2 }]
`;
  const scene = new Scene(context);
  const ada = await scene.join(await scene.demo(scene.write("slider.yaml", file), "--level", "flat"));
  await ada.page.keyboard.down("w");
  await ada.sees("it slides", undefined, ({ speed }) => speed > 1.9);
  assert.ok(await ada.page.isHidden("#dock"));
  await ada.page.keyboard.press("i");
  await ada.reads(".ins-live", "Idle"); // So its bundle has been read.
  await ada.frames(2);
  await ada.reads("#keys li", "WASDMove");
  scene.assertNoErrors();
});

for (const height of [0.02, 200]) {
  test(`a skinned mesh ${height} m tall fills the view, and the names in its file are text`, async (context) => {
    const scene = new Scene(context);
    const ada = await scene.join(
      await scene.demo(scene.write("worm.gltf", wormFile(HOSTILE, height)), "--level", "flat"),
    );
    // It is half as wide as it is tall, and about half as tall as the view's 360 pixels.
    const area = await until("the mesh is drawn", () => ada.countHue(MAGENTA));
    assert.ok(area > 100 ** 2 / 2 && area < 250 ** 2 / 2, `it covers ${area} pixels`);
    assert.equal(await ada.countHue(AMBER), 0, "no limbs are drawn beside it");
    await ada.isTold(/give its file's unit/);
    await ada.reads(".ins-live", HOSTILE);
    assert.equal(await ada.page.locator("img[src=x]").count(), 0);
    scene.assertNoErrors();
  });
}

test("each player's copy of a mesh has its own pose", async (context) => {
  const scene = new Scene(context);
  const level = scene.write("level.yaml", FACING);
  const address = await scene.demo(scene.write("worm.gltf", wormFile("Middle", 1.8)), "--level", level);
  const ada = await scene.join(address);
  await until("her mesh is drawn", () => ada.countHue(MAGENTA));
  const alone = await ada.findHue(MAGENTA, "pixels");
  await scene.join(address);
  await until("another is drawn to her left", async () => {
    const count = await ada.countHue(MAGENTA);
    return count > 1.3 * alone.count && (await ada.findHue(MAGENTA, "pixels")).x < alone.x - 0.05;
  });
  scene.assertNoErrors();
});

test("a character's own buttons get keys, and its axes sliders", async (context) => {
  const file = `
model: mannequin
clips: { Idle: Idle }
parameters: { Waving: bool, Lean: float }
states: { Idle: { clip: Idle } }
controls: [{ Waving: held(wave), Lean: axis(lean) }]
`;
  const scene = new Scene(context);
  const ada = await scene.join(await scene.demo(scene.write("waver.yaml", file)));
  await ada.reads("#keys li", "1wave");
  await ada.page.keyboard.down("1");
  await ada.page.getByLabel("lean").fill("-0.5");
  await ada.sees("both arrive", undefined, ({ parameters }) => parameters.Waving && parameters.Lean === -0.5);
  scene.assertNoErrors();
});
