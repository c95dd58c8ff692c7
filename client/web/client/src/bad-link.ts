import type { LinkFaults } from "./api.js";

export const NO_FAULTS: LinkFaults = { roundTrip: 0, jitter: 0, stall: 0, stallEvery: 0 };

const LONGEST_DELAY = 60; // Seconds. It bounds what is held; both ends give up long before.

/** Throws RangeError if they make no sense. */
export function checkFaults(faults: LinkFaults): LinkFaults {
  for (const name of ["roundTrip", "jitter", "stall", "stallEvery"] as const) {
    const seconds = faults[name];
    if (seconds >= 0 && seconds <= LONGEST_DELAY) continue;
    throw new RangeError(`${name} is ${seconds}, but must be from 0 to ${LONGEST_DELAY} seconds`);
  }
  if (faults.stall > 0 && faults.stall >= faults.stallEvery)
    throw new RangeError("stall must be less than stallEvery");
  return faults;
}

/** When a message sent at `now` gets through. `chance` is from 0 to 1. */
export function arrivalTime(faults: LinkFaults, now: number, chance: number): number {
  const arrival = now + faults.roundTrip / 2 + faults.jitter * chance;
  return faults.stall > 0 ? arrival + Math.max(faults.stall - (arrival % faults.stallEvery), 0) : arrival;
}

export function seconds(): number {
  return performance.now() / 1000;
}

/** One direction of a connection as TCP makes it: late and in bursts, but whole and in order. */
export class Pipe {
  private readonly held: { arrival: number; bytes: Uint8Array }[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly deliver: (bytes: Uint8Array) => void) {}

  /** With NO_FAULTS, it and all before it are delivered at once. */
  send(bytes: Uint8Array, faults: LinkFaults): void {
    const now = seconds();
    this.held.push({ arrival: arrivalTime(faults, now, Math.random()), bytes });
    this.release(faults === NO_FAULTS ? Infinity : now);
  }

  clear(): void {
    clearTimeout(this.timer);
    this.held.length = 0;
  }

  private release(until: number): void {
    while (this.held[0] && this.held[0].arrival <= until) this.deliver(this.held.shift()!.bytes);
    clearTimeout(this.timer);
    if (!this.held[0]) return;
    this.timer = setTimeout(() => this.release(seconds()), (this.held[0].arrival - seconds()) * 1000);
  }
}
