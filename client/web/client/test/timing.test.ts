import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { arrivalTime, checkFaults, NO_FAULTS } from "../src/bad-link.js";
import { Driver } from "../src/driver.js";
import { CharacterInfoSchema, type PlayerInput } from "../src/generated/footfall/v1/play_pb.js";
import type { Input, LinkFaults } from "../src/index.js";
import { RenderClock } from "../src/render-clock.js";
import { assertNear } from "./support/expect.js";

const RATE = 30;
const STILL: Input = { moveX: 0, moveY: 0, look: 0, pitch: 0, axes: [], target: 0 };

function newDriver(): Driver {
  const buttons = ["jump", "attack", ...Array.from({ length: 30 }, (_, i) => `b${i + 2}`)];
  const driver = new Driver(7, create(CharacterInfoSchema, { buttons, axes: ["Lean"] }), RATE);
  driver.advance(0, STILL, 0, []);
  return driver;
}

function play(driver: Driver, seconds: number, frameRate = 60, input = STILL): PlayerInput[] {
  const inputs: PlayerInput[] = [];
  for (let frame = 1; frame <= seconds * frameRate; frame++)
    driver.advance(frame / frameRate, input, 12.5, inputs);
  return inputs;
}

test("there is one input for each tick, at any frame rate", () => {
  for (const frameRate of [2, 30, 144]) {
    const sequences = play(newDriver(), 10, frameRate).map(({ sequence }) => Number(sequence));
    assert.deepEqual(
      sequences,
      Array.from({ length: 10 * RATE }, (_, i) => i + 1),
    );
  }
});

test("each spare tick slows inputs by one a second, up to a tenth", () => {
  for (const [spare, perSecond] of [
    [1, 29],
    [-2, 32],
    [100, 27],
  ] as const) {
    const driver = newDriver();
    driver.hear(0, spare, 0);
    assert.equal(play(driver, 10).length, 10 * perSecond);
  }
});

test("an input is sent in degrees, within bounds, with the tick that was drawn", () => {
  const input = { moveX: 3e40, moveY: 4e40, look: 2.5 * Math.PI, pitch: -2, axes: [5, 1], target: 9 };
  const { entity, moveX, moveY, look, pitch, axes, target, viewTick } = play(newDriver(), 1, 1, input)[0]!;
  assertNear(
    [entity, moveX, moveY, look, pitch, ...axes, target, viewTick],
    [7, 0.6, 0.8, 90, -90, 1, 9, 12.5],
    1e-9,
  );
});

test("taps between two ticks are each sent, and different buttons share a tick", () => {
  const driver = newDriver();
  for (const down of [true, false, true, false]) driver.setButton("jump", down);
  driver.setButton("attack", true);
  driver.setButton("b31", true);
  assert.equal(driver.setButton("fly", true), false);
  const held = 2 + 2 ** 31;
  assert.deepEqual(
    play(driver, 1)
      .slice(0, 5)
      .map(({ buttons }) => buttons),
    [1, 0, 1, held, held],
  );
});

test("beyond eight taps, a button still ends as the player's did", () => {
  const driver = newDriver();
  for (let change = 0; change < 100; change++) driver.setButton("jump", change % 2 === 0);
  const buttons = play(driver, 1).map((input) => input.buttons);
  assert.equal(buttons.filter(Boolean).length, 8);
  assert.equal(buttons.at(-1), 0);
});

test("the round trip runs from an input's sending to its first report", () => {
  const driver = newDriver();
  play(driver, 1, RATE);
  assertNear([driver.hear(15, 0, 0.62)!], [0.12], 1e-9);
  assert.equal(driver.hear(15, 0, 0.7), undefined);
});

/** How many ticks of snapshots were ahead of each frame of the last ten seconds of twenty. */
function depths(faults: Partial<LinkFaults>, frameRate = 60): number[] {
  const clock = new RenderClock(RATE, 1);
  const arrival = (tick: number): number =>
    arrivalTime({ ...NO_FAULTS, ...faults }, tick / RATE, (tick * 0.618) % 1);
  const result: number[] = [];
  let [newest, arrived] = [0, 0];
  for (let frame = 1; frame <= 20 * frameRate; frame++) {
    const before = clock.tick;
    while (arrival(newest + 1) <= frame / frameRate)
      clock.observe(++newest, (arrived = Math.max(arrived, arrival(newest))));
    clock.advance(frame / frameRate);
    assert.ok(clock.tick >= before);
    result.push(newest - clock.tick);
  }
  return result.slice(10 * frameRate);
}

test("on a steady link, frames are at most a tick and a quarter behind the newest snapshot", () => {
  for (const frameRate of [60, 0.5]) {
    const steady = depths({ roundTrip: 0.1 }, frameRate);
    assert.ok(Math.min(...steady) >= 0 && Math.max(...steady) <= 1.25 + 1e-6);
  }
});

test("the buffer grows by the jitter, and no more", () => {
  const jittery = depths({ roundTrip: 0.1, jitter: 0.08 });
  assert.ok(Math.min(...jittery) >= 0 && Math.max(...jittery) <= 1.25 + 0.08 * RATE);
});

test("in a stall, the clock stops a quarter of a second past the newest snapshot", () => {
  assertNear([Math.min(...depths({ stall: 1, stallEvery: 4 }))], [-0.25 * RATE], 1e-9);
});

test("a stall holds a message until it ends, and senseless faults are named", () => {
  const faults = { roundTrip: 0.2, jitter: 0.04, stall: 0.5, stallEvery: 3 };
  assertNear([arrivalTime(faults, 1, 0.5), arrivalTime(faults, 3, 0.5)], [1.12, 3.5], 1e-9);
  assert.throws(() => checkFaults({ ...faults, jitter: NaN }), /jitter is NaN/);
  assert.throws(() => checkFaults({ ...faults, roundTrip: 100 }), /from 0 to 60 seconds/);
  assert.throws(() => checkFaults({ ...faults, stallEvery: 0 }), /less than stallEvery/);
});
