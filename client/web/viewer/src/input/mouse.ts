import { AIMED_CLICK, CLICK, RIGHT_CLICK } from "./bindings.js";
import type { Controls } from "./controls.js";

const RADIANS_PER_PIXEL = 0.0028;
/** Pixels that a click may wander before it is a drag. */
const CLICK_SLACK = 5;

export interface MouseActions {
  /** Selects what is at that point of the canvas, if anything is. */
  select(x: number, y: number): boolean;
  zoomBy(factor: number): void;
}

/** A free pointer selects, and drags the view. A click on nothing captures it, and it then plays. */
export function listenToMouse(canvas: HTMLCanvasElement, controls: Controls, actions: MouseActions): void {
  const captured = (): boolean => document.pointerLockElement === canvas;
  let dragged: number | undefined;

  canvas.addEventListener("pointerdown", ({ pointerId }) => {
    if (captured()) return;
    dragged = 0;
    canvas.setPointerCapture(pointerId);
  });
  canvas.addEventListener("pointermove", ({ movementX, movementY }) => {
    if (dragged !== undefined) dragged += Math.hypot(movementX, movementY);
    else if (!captured()) return;
    const rate = RADIANS_PER_PIXEL * (controls.isActive("aim") ? 0.6 : 1);
    controls.turn(rate * movementX, -rate * movementY);
  });
  canvas.addEventListener("pointerup", ({ button, offsetX, offsetY, pointerType }) => {
    const clicked = button === 0 && dragged !== undefined && dragged < CLICK_SLACK;
    dragged = undefined;
    if (!clicked || actions.select(offsetX, offsetY) || pointerType !== "mouse") return;
    // Browsers refuse this for a moment after Escape. Dragging still works, and so will the next click.
    Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
  });
  canvas.addEventListener("pointercancel", () => (dragged = undefined));

  // Pointer events tell of only the first button to go down, so buttons come from mouse events.
  canvas.addEventListener("mousedown", ({ button }) => {
    if (button === 2) controls.set(RIGHT_CLICK, true);
    if (button === 0 && captured()) controls.set(controls.isActive("aim") ? AIMED_CLICK : CLICK, true);
  });
  addEventListener("mouseup", ({ button }) => {
    for (const code of button === 2 ? [RIGHT_CLICK] : button === 0 ? [CLICK, AIMED_CLICK] : [])
      controls.set(code, false);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", ({ deltaY }) => actions.zoomBy(1.12 ** Math.sign(deltaY)), {
    passive: true,
  });
}
