import { Vector3 } from "three";
import type { Stage } from "../scene/stage.js";
import { setShown } from "./dom.js";

const projected = new Vector3();

/** Puts an element at a point of the world. It is hidden with no point, or one that is out of view. */
export function pin(element: HTMLElement, point: Vector3 | undefined, { camera, viewport }: Stage): void {
  const { x, y, z } = point ? projected.copy(point).project(camera) : projected.setScalar(Infinity);
  const inView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
  setShown(element, inView);
  if (!inView) return;
  const [left, top] = [((1 + x) * viewport.width) / 2, ((1 - y) * viewport.height) / 2];
  element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}
