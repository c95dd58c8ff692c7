// The codes of docs/protocol.md: bit streams, least significant bit first.

/** The server sent what the protocol does not allow. */
export class MalformedError extends Error {}

export function expect(condition: boolean, fault: string): asserts condition {
  if (!condition) throw new MalformedError(fault);
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

const PEEK_BITS = 25; // Of a 32-bit word, wherever in its first byte they start.
const PEEK_MASK = (1 << PEEK_BITS) - 1;
const PADDING = 4;
const EXACT_BITS = 53; // What a double holds.

export class BitReader {
  private buffer = new Uint8Array(PADDING);
  private view = new DataView(this.buffer.buffer);
  private position = 0;
  private end = 0;

  /** Starts on a copy of `bytes`, padded so that a word can be read anywhere. */
  reset(bytes: Uint8Array): this {
    if (bytes.length + PADDING > this.buffer.length) {
      this.buffer = new Uint8Array(2 * bytes.length + PADDING);
      this.view = new DataView(this.buffer.buffer);
    }
    this.buffer.set(bytes);
    this.view.setUint32(bytes.length, 0);
    this.position = 0;
    this.end = bytes.length * 8;
    return this;
  }

  get atEnd(): boolean {
    return this.position === this.end;
  }

  flag(): boolean {
    const word = this.peek();
    this.skip(1);
    return (word & 1) === 1;
  }

  /** Up to 53 of them. */
  bits(count: number): number {
    if (count > PEEK_BITS) return this.bits(PEEK_BITS) + this.bits(count - PEEK_BITS) * 2 ** PEEK_BITS;
    const word = this.peek();
    this.skip(count);
    return word & ((1 << count) - 1);
  }

  index(count: number): number {
    const value = this.bits(32 - Math.clz32(count - 1));
    expect(value < count, "an index is out of range");
    return value;
  }

  /** -1 for none. */
  optional(count: number): number {
    const value = this.index(count + 1);
    return value === count ? -1 : value;
  }

  number(order: number, limit: number): number {
    const word = this.peek();
    const zeros = 31 - Math.clz32(word & -word);
    const low = zeros > 0 ? order + zeros - 1 : order;
    let value: number;
    if (word !== 0 && zeros + 1 + low <= PEEK_BITS) {
      this.skip(zeros + 1 + low);
      value = ((word >>> (zeros + 1)) & ((1 << low) - 1)) | (zeros > 0 ? 1 << low : 0);
    } else {
      value = this.longNumber(order);
    }
    expect(value <= limit, "a number is out of range");
    return value;
  }

  /** Within `limit` of 0. */
  signed(order: number, limit: number): number {
    const code = this.number(order, 2 * limit);
    if (code < 2 ** 30) return (code >> 1) ^ -(code & 1);
    return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
  }

  /** The same, for the one field that can be too long for a double. */
  bigSigned(order: number, limit: bigint): bigint {
    const zeros = this.zeros(64 - order);
    const low = order + Math.max(zeros - 1, 0);
    const first = Math.min(low, 32);
    let code = BigInt(this.bits(first)) | (BigInt(this.bits(low - first)) << 32n);
    if (zeros > 0) code |= 1n << BigInt(low);
    expect(code <= 2n * limit, "a number is out of range");
    return (code >> 1n) ^ -(code & 1n);
  }

  /** Skips to the next byte. */
  align(): void {
    this.position = (this.position + 7) & ~7;
  }

  private longNumber(order: number): number {
    const zeros = this.zeros(EXACT_BITS - order);
    const low = order + Math.max(zeros - 1, 0);
    return this.bits(low) + (zeros > 0 ? 2 ** low : 0);
  }

  /** Counts them, and takes the one that ends them. */
  private zeros(limit: number): number {
    let count = 0;
    while (!this.flag()) expect(++count <= limit, "a number is out of range");
    return count;
  }

  private peek(): number {
    return (this.view.getInt32(this.position >>> 3, true) >>> (this.position & 7)) & PEEK_MASK;
  }

  private skip(count: number): void {
    this.position += count;
    expect(this.position <= this.end, "a packed field ends too soon");
  }
}
