import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium } from "playwright-core";

/** Generous, since drawing may be in software on a busy machine. */
export const PATIENCE_MILLISECONDS = 90_000;
const RETRY_MILLISECONDS = 10_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find((each) => existsSync(each));
  if (!path) throw new Error("No chromium is on PATH. Install it, or set CHROMIUM to its path.");
  return path;
}

export function launchChromium(): Promise<Browser> {
  const quiet = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  // With --disable-gpu, the page's own thread would wait for each frame to be drawn, and send no input.
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath: findChromium(), args: [...quiet, ...software] });
}

/** Asks until the answer is truthy, and gives that. */
export async function until<Answer>(what: string, ask: () => Promise<Answer>): Promise<NonNullable<Answer>> {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(50);
  }
}

/** The same, but it acts first, and again now and then: a page that freezes for 2 s misses that time's events. */
export function tryUntil<Answer>(
  what: string,
  act: () => Promise<unknown>,
  ask: () => Promise<Answer>,
): Promise<NonNullable<Answer>> {
  let actedAt = -Infinity;
  return until(what, async () => {
    const answer = await ask();
    if (answer || Date.now() - actedAt < RETRY_MILLISECONDS) return answer;
    await act();
    actedAt = Date.now();
    return answer;
  });
}
