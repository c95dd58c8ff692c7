import { BitReader, expect } from "./bits.js";

export interface Track {
  readResync(reader: BitReader): void;
  readUpdate(reader: BitReader): void;
  coast(): void;
}

/** A packed field: one bit for each entity that is due, and then a record for each bit that is set. */
export class Records {
  private readonly bitmap = new BitReader();
  private readonly records = new BitReader();
  private empty = true;

  start(bytes: Uint8Array, due: number): void {
    const split = Math.ceil(due / 8);
    this.empty = bytes.length === 0;
    this.bitmap.reset(bytes.subarray(0, split));
    this.records.reset(bytes.subarray(split));
  }

  /** Advances the next entity's track. `follows` if it was last due one period ago. */
  read(track: Track, follows: boolean): void {
    const present = !this.empty && this.bitmap.flag();
    expect(present || follows, "an entity has no resync");
    if (!follows) track.readResync(this.records);
    else if (present) track.readUpdate(this.records);
    else track.coast();
    this.records.align();
  }

  finish(): void {
    expect(this.records.atEnd, "a packed field has bytes left over");
  }
}
