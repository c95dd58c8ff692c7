// Any number of capsules in one draw call. The vertex shader moves each end of a unit capsule into place.

import {
  type BufferGeometry,
  CapsuleGeometry,
  type Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  type Vector3,
} from "three";
import { makeShape, type Shape } from "../figure/part.js";

const ATTRIBUTES = ["limbFrom", "limbTo", "limbSide", "limbColour"];
/** Floats for each limb: four for each attribute. */
export const LIMB_STRIDE = 4 * ATTRIBUTES.length;
const rod = makeShape();

export class LimbBatch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  readonly #unit: BufferGeometry;
  #buffer = new InstancedInterleavedBuffer(new Float32Array(0), LIMB_STRIDE);
  #count = 0;

  /** `sides` is a multiple of 4. */
  constructor(material: Material, sides: number) {
    this.#unit = new CapsuleGeometry(1, 1, sides / 4, sides);
    this.mesh = new Mesh(new InstancedBufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.#reserve(256);
  }

  /** Starts a frame. Points are stored relative to `origin`, so that floats hold them far out in a level. */
  begin(origin: Vector3): void {
    this.mesh.position.copy(origin);
    this.#count = 0;
  }

  get array(): Float32Array {
    return this.#buffer.array as Float32Array;
  }

  /** Adds limbs for the caller to write, and gives their place in `array`, which this may replace. */
  append(count: number): number {
    const first = this.#count;
    this.#count += count;
    if (this.#count > this.#buffer.count) this.#reserve(2 * this.#count);
    return LIMB_STRIDE * first;
  }

  add({ from, to, fromRadius, toRadius, side, stretch }: Shape, colour: Color, opacity = 1): void {
    const origin = this.mesh.position;
    const at = this.append(1);
    this.#put(at, from.x - origin.x, from.y - origin.y, from.z - origin.z, fromRadius);
    this.#put(at + 4, to.x - origin.x, to.y - origin.y, to.z - origin.z, toRadius);
    this.#put(at + 8, side.x, side.y, side.z, stretch);
    this.#put(at + 12, colour.r, colour.g, colour.b, opacity);
  }

  addRod(from: Vector3, to: Vector3, radius: number, colour: Color, opacity = 1): void {
    rod.from.copy(from);
    rod.to.copy(to);
    rod.fromRadius = rod.toRadius = radius;
    this.add(rod, colour, opacity);
  }

  end(): void {
    this.mesh.geometry.instanceCount = this.#count;
    // An empty batch stays visible, so that its shader is compiled before the first hit needs it.
    if (this.#count === 0) return;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, LIMB_STRIDE * this.#count);
    this.#buffer.needsUpdate = true;
  }

  #put(at: number, x: number, y: number, z: number, w: number): void {
    const { array } = this.#buffer;
    array[at] = x;
    array[at + 1] = y;
    array[at + 2] = z;
    array[at + 3] = w;
  }

  /** three.js fixes a geometry's capacity at its first draw, so growing takes a new one. */
  #reserve(capacity: number): void {
    const array = new Float32Array(LIMB_STRIDE * capacity);
    array.set(this.#buffer.array);
    this.#buffer = new InstancedInterleavedBuffer(array, LIMB_STRIDE).setUsage(DynamicDrawUsage);
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(this.#unit.getIndex());
    for (const name of ["position", "normal"]) geometry.setAttribute(name, this.#unit.getAttribute(name));
    ATTRIBUTES.forEach((name, i) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * i)),
    );
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }
}
