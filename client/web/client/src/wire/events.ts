import type { AnimatorEvent } from "../api.js";
import type { CharacterInfo } from "../generated/footfall/v1/play_pb.js";
import { BitReader, expect } from "./bits.js";

const KINDS = ["clip", "enter", "exit"] as const;
const MAX_INDEX = 0xffff;
const MAX_ID = 2 ** 32 - 1;
const WEIGHT_STEPS = 128;

const reader = new BitReader();

/** Decodes the `packed_events` of the snapshot for tick `now`. */
export function unpackEvents(
  bytes: Uint8Array,
  now: number,
  characterOf: (entity: number) => CharacterInfo | undefined,
): AnimatorEvent[] {
  const events: AnimatorEvent[] = [];
  if (bytes.length === 0) return events;
  reader.reset(bytes);
  let entity = 0;
  for (let left = reader.number(0, bytes.length * 8) + 1; left > 0; left--) {
    if (reader.flag()) entity += reader.signed(6, MAX_ID);
    const tick = now - reader.number(0, now);
    const kind = KINDS[reader.number(0, KINDS.length - 1)]!;
    const layer = reader.number(0, MAX_INDEX);
    const subject = reader.number(3, MAX_INDEX);
    const character = characterOf(entity);
    const states = character?.layers[layer]?.states;
    const index = kind === "clip" ? reader.number(0, MAX_INDEX) : undefined;
    const payload = index === undefined ? undefined : character?.clips[subject]?.events[index];
    const weight = kind === "clip" && reader.flag() ? reader.number(6, 2 ** 44) / WEIGHT_STEPS : 1;
    const name = kind === "clip" ? payload?.name : states?.[subject];
    expect(states !== undefined && name !== undefined, "an event is of nothing that is known");
    events.push({ tick, entity, kind, name, layer, subject, weight, payload });
  }
  reader.align();
  expect(reader.atEnd, "a packed field has bytes left over");
  return events;
}
