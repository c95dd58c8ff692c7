import { BitReader, expect } from "./bits.js";

export interface Track {
  readResync(reader: BitReader): void;
  readUpdate(reader: BitReader): void;
  coast(): void;
}

/** A packed field: for each entity that is due, a flag and then any record. */
export class Records {
  private readonly records = new BitReader();
  private empty = true;

  start(bytes: Uint8Array): void {
    this.empty = bytes.length === 0;
    this.records.reset(bytes);
  }

  /** Advances the next entity's track. `follows` if it was last due one period ago. */
  read(track: Track, follows: boolean): void {
    const present = !this.empty && this.records.flag();
    expect(present || follows, "an entity has no resync");
    if (!follows) track.readResync(this.records);
    else if (present) track.readUpdate(this.records);
    else track.coast();
  }

  finish(): void {
    this.records.align();
    expect(this.records.atEnd, "a packed field has bytes left over");
  }
}
