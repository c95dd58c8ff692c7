import assert from "node:assert/strict";
import { test } from "node:test";
import { bind } from "../src/input/bindings.js";

test("each of 32 buttons gets keys of its own", () => {
  for (const usual of [[], ["Sprint", "run", "JUMP", "fire"]]) {
    const buttons = [...usual, ...Array.from({ length: 32 - usual.length }, (_, i) => `emote${i}`)];
    const bindings = bind(buttons);
    assert.deepEqual(bindings.map(({ button }) => button).sort(), [...buttons].sort());
    const codes = [
      ...bindings.flatMap((each) => [...each.codes, ...each.toggles]),
      ..."WASDEIN".split("").map((key) => `Key${key}`),
    ];
    assert.equal(new Set(codes).size, codes.length);
  }
});
