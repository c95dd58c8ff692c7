import type { Client } from "@footfall/client";
import { MathUtils } from "three";
import { type Binding, bind, type Role } from "./bindings.js";

/** Radians a second, for an arrow key or a stick at its edge. */
const TURN_RATE = 2.4;
const PITCH_RATE = 1.4;
const MAX_PITCH = 1.35;

/** x is right, and y is forward or up. */
export interface Stick {
  x: number;
  y: number;
}

/** Turns what the devices hold into the client's input. Events and a timer drive it, so it needs no frames. */
export class Controls {
  bindings: readonly Binding[] = [];
  /** False for a character with no controls, which no key moves. */
  steers = true;
  /** What a press of each code does, apart from the character's buttons. */
  readonly commands = new Map<string, () => void>();
  /** The gamepad was used more lately than the keyboard. */
  onGamepad = false;
  readonly moveStick: Stick = { x: 0, y: 0 };
  readonly lookStick: Stick = { x: 0, y: 0 };
  readonly #held = new Set<string>();
  readonly #latched = new Set<string>();
  #turnedAt = performance.now();

  constructor(private readonly client: Client) {}

  useButtons(buttons: readonly string[]): void {
    this.bindings = bind(buttons);
    this.#sendButtons();
  }

  /** Whether a code does anything, so that the browser should not act on it too. */
  uses(code: string): boolean {
    const bound = ({ codes, toggles }: Binding): boolean => codes.includes(code) || toggles.includes(code);
    return /^(Key[WASD]|Arrow\w+)$/.test(code) || this.commands.has(code) || this.bindings.some(bound);
  }

  set(code: string, down: boolean): void {
    if (down === this.#held.has(code)) return;
    this.advance();
    if (down) {
      this.#held.add(code);
      this.onGamepad = code.startsWith("Pad");
      for (const { button, toggles } of this.bindings) {
        if (toggles.includes(code) && !this.#latched.delete(button)) this.#latched.add(button);
      }
      this.commands.get(code)?.();
    } else {
      this.#held.delete(code);
    }
    this.advance();
    this.#sendButtons();
  }

  releaseAll(): void {
    for (const code of this.#held) this.set(code, false);
  }

  isDown({ button, codes }: Binding): boolean {
    return this.#latched.has(button) || codes.some((code) => this.#held.has(code));
  }

  isActive(wanted: Role): boolean {
    return this.bindings.some((binding) => binding.role === wanted && this.isDown(binding));
  }

  /** Radians to the right, and up. */
  turn(right: number, up: number): void {
    const { input } = this.client;
    input.look -= right;
    input.pitch = MathUtils.clamp(input.pitch + up, -MAX_PITCH, MAX_PITCH);
  }

  /** Brings the stick and the gaze up to this moment. */
  advance(): void {
    const now = performance.now();
    const seconds = (now - this.#turnedAt) / 1000;
    this.#turnedAt = now;
    const pace = seconds * (this.isActive("aim") ? 0.4 : 1);
    this.turn(
      pace * TURN_RATE * (this.lookStick.x + this.#axis("ArrowLeft", "ArrowRight")),
      pace * PITCH_RATE * (this.lookStick.y + this.#axis("ArrowDown", "ArrowUp")),
    );
    const x = this.moveStick.x + this.#axis("KeyA", "KeyD");
    const y = this.moveStick.y + this.#axis("KeyS", "KeyW");
    const length = Math.max(Math.hypot(x, y), 1);
    this.client.input.moveX = x / length;
    this.client.input.moveY = y / length;
  }

  #axis(negative: string, positive: string): number {
    return Number(this.#held.has(positive)) - Number(this.#held.has(negative));
  }

  #sendButtons(): void {
    for (const binding of this.bindings) this.client.setButton(binding.button, this.isDown(binding));
  }
}
