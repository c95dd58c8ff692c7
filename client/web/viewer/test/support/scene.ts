import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, type TestContext } from "node:test";
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { launchChromium } from "./chromium.js";
import { startServer } from "./server.js";
import { Visitor } from "./visitor.js";

let browser: Browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

/** The servers, pages and files of one test, which end with it. */
export class Scene {
  readonly #visitors: Visitor[] = [];
  readonly #endings: (() => unknown)[] = [];

  constructor(context: TestContext) {
    context.after(async () => {
      for (const { page, errors } of this.#visitors) {
        for (const error of errors) context.diagnostic(error);
        await page.context().close();
      }
      for (const end of this.#endings) await end();
    });
  }

  /** Gives the page's address. */
  async start(...command: string[]): Promise<string> {
    const server = await startServer(...command);
    this.#endings.push(() => server.stop());
    return server.url;
  }

  demo(...options: string[]): Promise<string> {
    return this.start("demo", ...options, "--bots", "0", "--grace", "600");
  }

  async open(address: string, prepare?: () => void): Promise<Visitor> {
    const visitor = await Visitor.open(browser, address, prepare);
    this.#visitors.push(visitor);
    return visitor;
  }

  async join(address: string, prepare?: () => void): Promise<Visitor> {
    const visitor = await this.open(address, prepare);
    await visitor.playing();
    return visitor;
  }

  /** Gives the file's path. */
  write(name: string, text: string): string {
    const folder = mkdtempSync(join(tmpdir(), "footfall-"));
    this.#endings.push(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  assertNoErrors(): void {
    assert.deepEqual(
      this.#visitors.flatMap(({ errors }) => errors),
      [],
    );
  }
}
