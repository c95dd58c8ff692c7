import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../../src/index.js";

const PATIENCE_MILLISECONDS = 60_000;

export function assertNear(
  actual: readonly number[],
  expected: readonly number[],
  tolerance: number,
  what = "",
): void {
  assert.equal(actual.length, expected.length, what);
  actual.forEach((value, i) => {
    assert.ok(
      Math.abs(value - expected[i]!) <= tolerance,
      `${what}: number ${i} is ${value}, not ${expected[i]!}`,
    );
  });
}

/** Asks until the answer is truthy, and gives that. Before each time, it runs a frame of each client. */
export async function until<Answer>(ask: () => Answer, ...clients: Client[]): Promise<NonNullable<Answer>> {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    for (const client of clients) client.update();
    const answer = ask();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `gave up waiting for ${ask.toString()}`);
    await sleep(15);
  }
}
