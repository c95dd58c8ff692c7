import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { test, type TestContext } from "node:test";
import { footfallSays } from "./support/server.js";
import { Scene } from "./support/scene.js";
import { wormFile } from "./support/worm.js";

const HOSTILE = `<img src=x onerror="document.title='owned'"><b>&amp;`;

/** A way to the server that can be cut, and mended. */
async function makeCable(context: TestContext, address: string) {
  const sockets = new Set<Socket>();
  let whole = true;
  const proxy = createServer((near) => {
    if (!whole) return void near.destroy();
    const far = connect(Number(new URL(address).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => undefined));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const cut = (): void => {
    whole = false;
    for (const socket of sockets) socket.destroy();
  };
  context.after(() => {
    cut();
    proxy.close();
  });
  return {
    address: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`,
    cut,
    mend: () => (whole = true),
  };
}

test("a guest gets the same character back after a lost link, and after a reload", async (context) => {
  const scene = new Scene(context);
  const cable = await makeCable(context, await scene.demo("--level", "flat"));
  const guest = await scene.join(cable.address);
  const start = await guest.sees("it is there", undefined);
  await guest.page.keyboard.down("w");
  const before = await guest.sees("it has walked", undefined, ({ z }) => z > start.z + 1);

  cable.cut();
  await guest.reads("#notice", /Disconnected[^]*Trying again.*could not connect/);
  assert.equal(await guest.page.textContent("#notice-reason"), "the connection was lost");
  cable.mend();
  await guest.isTold(/You have your character back/);
  const after = await guest.sees(
    "the key that is still held walks it on",
    undefined,
    ({ z }) => z > before.z + 4,
  );
  assert.equal(after.id, before.id);

  await guest.page.reload();
  await guest.playing();
  assert.equal((await guest.sees("it is back", undefined)).id, before.id);
  assert.deepEqual(
    guest.errors.filter((error) => !error.startsWith("WebSocket connection")),
    [],
  );
});

test("a refusal gives the server's reason, as text", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo();
  const lost = await scene.open(`${address}?room=${encodeURIComponent(HOSTILE)}`);
  await lost.reads("#notice-title", "Refused");
  await lost.reads("#notice-reason", HOSTILE);
  assert.equal(await lost.page.locator("#notice-reason *").count(), 0);
  await lost.page.getByRole("button", { name: "Try again" }).waitFor();

  await lost.page.goto(`${address}?character=nobody`);
  await lost.reads("#notice-reason", "nobody");
  await lost.page.goto(`${address}?token=abc`);
  await lost.reads("#notice-reason", "Put the token after a #");
  scene.assertNoErrors();
});

test("a page whose player joins from another says so, and does not fight back", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo();
  const first = await scene.join(`${address}?name=Ada`);
  await scene.join(`${address}?name=Ada`);
  await first.reads("#notice[data-kind=stopped]", /Disconnected[^]*\?name=/);
  scene.assertNoErrors();
});

test("a browser with no WebGL is told so", async (context) => {
  const scene = new Scene(context);
  const visitor = await scene.open(
    await scene.demo(),
    () => (HTMLCanvasElement.prototype.getContext = () => null),
  );
  await visitor.reads("#notice-title", "no WebGL");
  scene.assertNoErrors();
});

test("a hostile name is text wherever a spectator sees it", async (context) => {
  const scene = new Scene(context);
  const address = await scene.demo();
  const player = await scene.join(`${address}?name=${encodeURIComponent(HOSTILE)}`);
  await player.reads("#player", HOSTILE);
  const spectator = await scene.join(`${address}?spectate`);
  await spectator.reads("#player", "Spectating");
  await spectator.reads(".tag", HOSTILE);
  await spectator.page.keyboard.press("i");
  await spectator.reads("#chooser", HOSTILE);
  for (const { page } of [player, spectator])
    assert.equal(await page.locator("img[src=x], bdi b").count(), 0);
  scene.assertNoErrors();
});

test("a server with keys and TLS refuses a page with no token, and admits one with a token in its fragment", async (context) => {
  const scene = new Scene(context);
  const keys = scene.write("keys.txt", footfallSays("key"));
  const [certificate, secret] = [scene.write("cert.pem", ""), scene.write("key.pem", "")];
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost";
  execFileSync("openssl", [...request.split(" "), "-out", certificate, "-keyout", secret], { stdio: "pipe" });
  const address = await scene.start(
    "serve",
    scene.write("worm.gltf", wormFile("Middle", 1)),
    "--key-file",
    keys,
    ...["--tls-cert", certificate, "--tls-key", secret],
  );
  const ada = await scene.open(address);
  await ada.reads("#notice", /Refused[^]*token[^]*#token=/);

  const token = footfallSays("token", "--key-file", keys, "--player", "Ada").trim();
  const requested: string[] = [];
  ada.page.on("request", (request) => requested.push(request.url().replace(/#.*/, "")));
  const mesh = ada.page.waitForResponse(/models/);
  await ada.page.goto(`${ada.page.url()}#token=${token}`);
  assert.equal((await mesh).status(), 200);
  await ada.reads("#player", "Ada");
  assert.deepEqual(
    requested.filter(
      (url) => url.includes(token) || (!/^(blob:|data:)/.test(url) && !url.startsWith(address)),
    ),
    [],
  );
  scene.assertNoErrors();
});
