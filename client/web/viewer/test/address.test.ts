import assert from "node:assert/strict";
import { test } from "node:test";
import { readAddress } from "../src/address.js";

test("the address gives the room, name, character and token", () => {
  const read = (tail: string) => readAddress(new URL(tail, "http://127.0.0.1/"));
  assert.deepEqual(read("?room=a%20b&name=+Zo%C3%AB&character=&spectate#token=x.y-_z"), {
    room: "a b",
    name: "Zoë",
    character: undefined,
    token: "x.y-_z",
    spectate: true,
    quality: "high",
  });
  assert.equal(read("?spectate=false").spectate, false);
  assert.throws(() => read("#token=x&room=arena"), /Put 'room' before the #/);
  assert.throws(() => read("#token=x?room=arena"), /before the #/);
  assert.throws(() => read("?quality=constructor"), /'high' or 'low', not 'constructor'/);
});
