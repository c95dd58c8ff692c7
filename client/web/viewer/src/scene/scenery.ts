import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  DoubleSide,
  Float32BufferAttribute,
  type Material,
  Mesh,
  Plane,
  PlaneGeometry,
  Quaternion,
  type Ray,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";
import { UP } from "../figure/world-pose.js";
import type { Level } from "../generated/footfall/v1/level_pb.js";
import { levelMaterial } from "./level-material.js";

const LEVEL_FORMAT = 1;
const GROUND = new Plane(UP, 0);
/** Metres. Endless ground is a sheet that follows the camera, with its edge beyond the fog. */
const SHEET_WIDTH = 800;

function* shapesOf({ vertices, triangles, boxes, capsules }: Level): Generator<BufferGeometry> {
  if (triangles.length > 0) {
    const mesh = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(vertices, 3));
    const faceted = mesh.setIndex(triangles).toNonIndexed();
    faceted.computeVertexNormals();
    yield faceted;
  }
  for (let at = 0; at < boxes.length; at += 10) {
    const box = new BoxGeometry(...boxes.slice(at + 3, at + 6)).toNonIndexed();
    box.applyQuaternion(new Quaternion().fromArray(boxes, at + 6));
    yield box.translate(boxes[at]!, boxes[at + 1]!, boxes[at + 2]!);
  }
  for (let at = 0; at < capsules.length; at += 7) {
    const [from, to] = [new Vector3().fromArray(capsules, at), new Vector3().fromArray(capsules, at + 3)];
    const capsule = new CapsuleGeometry(capsules[at + 6], from.distanceTo(to), 6, 24).toNonIndexed();
    if (!from.equals(to)) {
      capsule.applyQuaternion(new Quaternion().setFromUnitVectors(UP, to.clone().sub(from).normalize()));
    }
    const { x, y, z } = from.lerp(to, 0.5);
    yield capsule.translate(x, y, z);
  }
}

/** A shape under half as wide as the widest is an obstacle, which is coloured to stand out from the walls. */
function markObstacles(shapes: readonly BufferGeometry[]): void {
  const widths = shapes.map((shape) => {
    shape.computeBoundingBox();
    return shape.boundingBox!.getSize(new Vector3()).setY(0).length();
  });
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  shapes.forEach((shape, i) => {
    const marks = new Float32Array(shape.getAttribute("position").count).fill(
      Number(widths[i]! < widest / 2),
    );
    shape.setAttribute("obstacle", new Float32BufferAttribute(marks, 1));
  });
}

/** A level, to draw and to cast rays at. */
export class Scenery {
  readonly mesh: Mesh<BufferGeometry, Material>;
  readonly #tree: MeshBVH | undefined;

  constructor(level: Level) {
    if (level.formatVersion !== LEVEL_FORMAT) {
      throw new Error(`it is in format ${level.formatVersion}, and this page reads format ${LEVEL_FORMAT}`);
    }
    const shapes = [...shapesOf(level)].map((shape) => shape.deleteAttribute("uv"));
    if (shapes.length > 0) {
      markObstacles(shapes);
      this.mesh = new Mesh(mergeGeometries(shapes), levelMaterial(level.spawns[1] ?? 0));
      this.mesh.castShadow = true;
      this.#tree = new MeshBVH(this.mesh.geometry);
    } else {
      const sheet = new PlaneGeometry(SHEET_WIDTH, SHEET_WIDTH, 16, 16).rotateX(-Math.PI / 2);
      this.mesh = new Mesh(sheet, levelMaterial(0));
    }
    this.mesh.receiveShadow = true;
  }

  follow(focus: Vector3, size: number): void {
    if (this.#tree) return;
    this.mesh.position.set(Math.round(focus.x), 0, Math.round(focus.z));
    this.mesh.scale.setScalar(Math.max(size, 0.3));
  }

  /** Metres along the ray to the level, or `limit` if that is nearer. */
  cast(ray: Ray, limit: number): number {
    if (this.#tree) return this.#tree.raycastFirst(ray, DoubleSide, 0, limit)?.distance ?? limit;
    return Math.min(ray.distanceToPlane(GROUND) ?? limit, limit);
  }

  dispose(): void {
    this.mesh.removeFromParent().geometry.dispose();
    this.mesh.material.dispose();
  }
}
