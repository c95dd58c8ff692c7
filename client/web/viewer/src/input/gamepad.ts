import type { Controls, Stick } from "./controls.js";

/** Of a stick's travel: a worn one rests about this far out. */
const DEAD_ZONE = 0.18;
/** Of the standard mapping. */
const BUTTON_COUNT = 16;

/** Adds a stick's two axes to `out`, with the dead zone cut out and up made positive. */
function addStick(x = 0, y = 0, out: Stick): void {
  const length = Math.hypot(x, y);
  if (length <= DEAD_ZONE) return;
  const gain = Math.min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
  out.x += gain * x;
  out.y -= gain * y;
}

/** Gamepads send no events. All of them count as one, and one that is unplugged lets everything go. */
export function pollGamepads(controls: Controls): void {
  // Some browsers have no gamepads on a page that is neither HTTPS nor loopback.
  const pads =
    "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad?.mapping === "standard") : [];
  const { moveStick, lookStick } = controls;
  moveStick.x = moveStick.y = lookStick.x = lookStick.y = 0;
  for (const pad of pads) {
    addStick(pad?.axes[0], pad?.axes[1], moveStick);
    addStick(pad?.axes[2], pad?.axes[3], lookStick);
  }
  if (moveStick.x || moveStick.y || lookStick.x || lookStick.y) controls.onGamepad = true;
  for (let button = 0; button < BUTTON_COUNT; button++) {
    controls.set(
      `Pad${button}`,
      pads.some((pad) => pad?.buttons[button]?.pressed),
    );
  }
}
